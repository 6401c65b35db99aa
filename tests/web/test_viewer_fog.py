"""Under one player's fog the viewer shows what that player knew, and no more. In a real browser."""

import json
import random

import pytest
from paths import FIXTURES
from talks import space_age
from viewing import recorded

import hegemon
from hegemon.arena.replays.recording import Recorder
from hegemon.arena.replays.replay import Replay, read_replay
from hegemon.sim.map.regions import ISLETS
from hegemon.sim.map.world import SHIELD
from hegemon.web.map.scene import scene_of

# Of every tab and overlay: all the page's markup, and the map's picture.
EVERY_SCREEN = """() => {
  const screen = () => picture() + [...document.querySelectorAll("header, main, aside")].map((part) => part.outerHTML);
  const overlays = [...$("overlay").options].map(({ value }) => [value, (viewer.choose(0, value), screen())]);
  const tabs = Object.keys(PANELS).map((tab) => [`tab ${tab}`, (viewer.openTab(tab), screen())]);
  return Object.fromEntries([...overlays, ...tabs]);
}"""
# The words of each frame's tables and tabs.
SHOWN = """(frames) => [...Array(frames).keys()].map((place) => {
  const all = (selector, read = (node) => node.textContent) => [...document.querySelectorAll(selector)].map(read);
  const rows = (selector) => all(`${selector} tr:has(td)`, (row) => [...row.cells].map((cell) => cell.textContent));
  const tab = (name, read) => (viewer.openTab(name), read());
  viewer.show(place);
  const knownBy = (seat) => all(`.tree-box:has([title="${viewer.scene.players[seat]} knows it"])`, (box) => box.name);
  return {
    players: rows("#players"),
    events: viewer.log.filter((entry) => entry.place === place).map(({ what, seat, detail }) => [what, seat, detail]),
    cities: tab("cities", () => rows("#panel")),
    ...tab("race", () => ({ ships: rows("#panel .race:first-of-type"), waiting: all("#panel .entry:has(.note)") })),
    ...tab("advances", () => ({ studies: rows("#panel"), known: [0, 1].map(knownBy) })),
  };
})"""


def test_a_side_is_the_seats_own_view(view):
    seat = hegemon.take_seat(game="duel", opponent="skirmish-rush", seed=1, seat=0)
    recorder, views = Recorder(seat._host.match), []
    while seat.outcome is None and len(views) < 110:
        recorder.frame()
        views.append(seat.view)
        seat.play_out("classic", 1)
    page = view(recorder.replay(), "player=0&fog")
    scenes = page.evaluate(
        """(frames) => [...Array(frames).keys()].map((place) => JSON.stringify(
          viewer.position.seek(place).scene(), (_, value) => (ArrayBuffer.isView(value) ? [...value] : value)))""",
        len(views),
    )

    def essence(scene):
        def listed(things, *keys):
            return sorted(json.dumps([thing.get(key) for key in ("at", "owner", "seen", *keys)]) for thing in things)

        cities = listed(scene["cities"], "name", "size", "walls", "making", "defenders")
        features = [bits & ~SHIELD for bits in scene["features"]]  # which is not drawn
        return scene["terrain"], features, scene["in_sight"], cities, listed(scene["units"], "type")

    for scene, truth in zip(scenes, views, strict=True):
        assert essence(json.loads(scene)) == essence(scene_of(truth)), truth.turn
    for foreign in ("foreign_units", "foreign_cities"):
        assert {thing.in_sight for each in views for thing in getattr(each, foreign)} == {True, False}


def test_the_tables_and_tabs_say_what_the_seats_view_does(view):
    """The seat loses an outpost, haggles and studies, while its rival builds a ship and launches it."""
    game = space_age(max_turns=60, pace={"production": 20, "research": 10})
    own, theirs = game["seats"]
    own |= {"advances": ["Alphabet", "Monarchy"], "cities": [*own["cities"], {"at": [20, 1], "size": 4}]}
    theirs["units"] = [{"unit": "Armor", "at": [20, 2], "count": 2}]
    seat = hegemon.take_seat(game=game, opponent="skirmish-boom", seed=1, seat=0)
    recorder, views, news, caused = Recorder(seat._host.match), [], [], []
    while seat.outcome is None:
        recorder.frame()
        views.append(now := seat.view)
        news.append([*caused, *now.events])
        caused = []
        if now.rivals[0].can_offer:
            caused += seat.offer(
                1, give=5, ask=next(name for name in now.rivals[0].advances if name not in now.advances)
            )
        if now.researching is None:
            caused += seat.research(now.can_research[0])
        seat.end_turn()

    shown = view(recorder.replay(), "player=0&fog").evaluate(SHOWN, len(views))
    for page, truth, events in list(zip(shown, views, news, strict=True))[1:]:
        (rival,), race = truth.rivals, truth.spaceship
        seen = [sum(each.owner == 1 for each in things) for things in (truth.foreign_cities, truth.foreign_units)]
        assert [row[1:] for row in page["players"]] == [
            [str(each) for each in (truth.score, len(truth.cities), len(truth.units), len(truth.advances), truth.gold)],
            ["?", *(f"{count}?" for count in seen), f"{len(rival.advances) if rival.advances else ''}?", "?"],
        ]
        kinds = {"hostile_contact": "contact", "provoked": "war"}
        assert [(kinds.get(what, what), *rest) for what, *rest in page["events"]] == [
            (event.kind, event.seat, event.detail) for event in events
        ]
        garrisons = {city.name: sum(unit.at == city.at for unit in truth.units) for city in truth.cities}
        garrisons |= {city.name: city.defenders for city in truth.foreign_cities}
        assert len(page["cities"]) == len(garrisons)
        assert all(
            any(row[0].startswith(name) and row[2] == str(units) for row in page["cities"])
            for name, units in garrisons.items()
        )
        assert page["known"][0] and set(page["known"][0]) == set(truth.advances)
        assert set(page["known"][1]) == set(rival.advances or ())
        study = (
            f"{truth.researching}: {truth.bulbs} of {truth.bulbs_needed}" if truth.researching else "studies nothing"
        )
        assert page["studies"][0][1] == study and ":" not in page["studies"][1][1]
        assert len(page["waiting"]) == len(truth.offers) + (rival.offered is not None)
        for ship in race.launches:
            assert f"to arrive on turn {ship.arrives_on}" in page["ships"][ship.seat][1]
        for ship in race.building:
            assert all(f"{name[3:]} {count}/" in page["ships"][ship.seat][1] for name, count in ship.parts.items())
        assert ("flight" in str(page["ships"]), "parts" in page["ships"][0][1]) == (bool(race.launches), race.can_build)
    assert {"captured", "offer", "deal", "no_deal", "advance", "part", "launch"} <= {
        event.kind for events in news for event in events
    }


def with_all_else_scrambled(replay, seat, place):
    """The same for the seat up to that frame, and another game in every other way, which ends sooner."""
    stored, chance, tiles = json.loads(replay.model_dump_json()), random.Random(0), len(replay.terrain)
    rival, frames = 1 - seat, stored["frames"]
    seen = {change[0] for frame in frames[: place + 1] for change in frame["seats"][seat]["view"]["tiles"]}
    frames[place + 2 :] = []
    stored.update(winners=[1 - replay.winners[0]], cause="score", features=[1] * tiles)
    for tile in range(tiles):
        stored["terrain"][tile] = chance.randrange(13)
        for plane in ("land_regions", "water_regions"):
            number = stored[plane][tile]
            stored[plane][tile] = number and (9 - number if tile in seen else chance.randrange(9))
        if tile not in seen:
            stored["passability"][tile] = chance.randrange(128)
    for number, frame in enumerate(frames):
        felt = [event for event in frame["events"] if event[1] == seat or (event[2] == seat and event[0] != "war")]
        frame["events"] = [*(felt if number <= place else []), ["wonder", rival, -1, 5, "Colossus"]]
        frame["events"].append(["advance", rival, -1, -1, "Plastics"])
        frame["buildings"].append([5, 30, 31])
        frame["tiles"] = [[chance.randrange(tiles), 3, 5, 2]]
        frame["cities"] = [city for city in frame["cities"] if city[1] == seat] + [[5, rival, 9, 1, True, True, True]]
        frame["units"] = [
            [*unit[:5], 5] if unit[2] == seat else [unit[0], chance.randrange(tiles), rival, 7, unit[4], 5]
            for unit in frame["units"]
        ]
        for each, told in enumerate(frame["seats"]):
            told["targets"] = told["targets"] and [[chance.randrange(tiles), 1, 3]]
            told["tables"] = [[*land[:4], land[4] and 2] for land in told["tables"]]
            if each != seat or number > place:
                told.update(score=777, gold=777, advances=77, government="Democracy", regard=[1, 1], fog_map=[[0, 3]])
                told.update(study=["Writing", 7, 77], known=["Robotics"], units_made=777)
                told["view"] = told["view"] and {}
    return Replay.model_validate(stored)


def test_nothing_on_the_page_tells_what_the_player_cannot_know(view, page, war):
    place = len(war.frames) - 12
    other, link = with_all_else_scrambled(war, 0, place), f"turn={place - 1}&player=0&fog"
    screens, scrambled = (view(replay, link).evaluate(EVERY_SCREEN) for replay in (war, other))
    assert len(screens) == 14 and [name for name in screens if screens[name] != scrambled[name]] == []
    assert "attacked" in screens["tab log"] and "reads the true map" in screens["targets"]
    page.uncheck("#fog")
    assert "777" in page.inner_text("#players")


def test_the_timeline_and_the_maps_voice_keep_the_ending(view, war):
    page = view(war, "turn=2000")
    page.keyboard.press("m")
    assert page.inner_text("[aria-live]") and page.get_attribute("#scrubber", "max") == str(len(war.frames) - 1)
    for key in ("Escape", "Home", "f"):
        page.keyboard.press(key)
    assert page.inner_text("[aria-live]") == "" and page.get_attribute("#scrubber", "max") == "200" != str(
        len(war.frames) - 1
    )
    page.fill("#scrubber", "200")
    assert page.inner_text("h1") == "The game is over, and classic did not win."


def test_units_that_were_once_seen_on_a_citys_tile_are_not_its_garrison(view):
    replay = recorded("ages", "idle", "idle", max_turns=2)
    page = view(replay, "turn=1&fog&tab=cities")
    before = page.inner_text("#panel"), page.evaluate("picture()")
    replay.frames[1].seats[0].view.units = [(1, replay.frames[1].cities[0][0], 1, 3, 0)]
    page = view(replay, "turn=1&fog&tab=cities")
    assert page.evaluate("viewer.scene.units.at(-1).seen") == 0
    assert (page.inner_text("#panel"), page.evaluate("picture()")) == before


@pytest.mark.parametrize("fog", ["", "&fog"])
def test_a_plan_is_shown_only_where_the_player_has_something(view, fog):
    game = {"map": {"text": "ggg.g.g\n" * 3}, "seats": [{"cities": [{"at": [4, 1]}]}, {"cities": [{"at": [0, 1]}]}]}
    replay = recorded(game, "classic", "idle", max_turns=1).model_copy(update={"policies": {0: "Hegemon/Strategy-v0"}})
    replay.land_regions = [land and ISLETS + land for land in replay.land_regions]  # so that all share one plan
    replay.frames[1].seats[0].tables = [(ISLETS, 0, 0, 1, 2)]
    page = view(replay, f"turn=0&overlay=plans{fog}")
    assert page.evaluate("[2, 4, 6].map((x) => viewer.overlay.about(7 + x) || null)") == [None, "Plan: defend", None]


def test_a_city_that_an_older_view_dropped_stays_under_its_new_owner(view):
    replay = read_replay(FIXTURES / "replay-1.replay")
    place, (_, captor, loser, tile, _) = next(
        (place, event) for place, frame in enumerate(replay.frames) for event in frame.events if event[0] == "captured"
    )
    page = view(replay, f"turn={place - 1}&player={loser}&fog")
    assert page.evaluate("(tile) => viewer.map.at(viewer.position.xy(tile)).city.owner", tile) == captor


def test_what_classic_would_have_done_is_kept_from_a_policys_side(view):
    page = view(recorded("duel", "sample_bots:Wanderer", "classic", max_turns=30), "turn=29&tab=decisions&show=all")
    assert "classic would have chosen" in page.inner_text("#panel")
    page.keyboard.press("f")
    assert "Chose" in page.inner_text("#panel") and "would have" not in page.inner_text("#panel")
