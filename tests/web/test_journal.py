"""The news of a served game, and Marshal's service in it."""

import pytest
from seats import drawn, game_of
from serving import serving

import hegemon
from hegemon.sim.mechanics.diplomacy import bind_to_peace, provoke
from hegemon.web.play.panels import handback
from hegemon.web.play.panels.standing import standing_in


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def news_of(tab):
    return [item["text"] for item in tab.get("/api/news").json()["news"]]


def leave(tab, matter, wanted=True):
    tab.give({"do": "delegate", "matter": matter, "wanted": wanted})


def test_a_war_that_the_rival_began_is_said_to_be_its_doing():
    seat = drawn("ggg", [("Militia", 0, 0)], theirs={"units": [("Legion", 1, 0)]})
    game = game_of(seat)
    bind_to_peace(game, *game.players[:2])
    provoke(game, game.players[1].units[0], 0, 0)
    seat._view = None
    assert seat.view.events[-1].text == "Player 1 attacked you at (0, 0), and so broke the peace."


def test_the_news_outlasts_a_restart_and_catches_up_after_a_kill():
    with serving("ages") as tab:
        tab.give("hand_over", 7)
        journal = tab.game.save.folder / "journal.json"
        behind, earlier = journal.read_bytes(), news_of(tab)
        while len(news_of(tab)) == len(earlier):
            behind = journal.read_bytes()
            tab.give("end_turn")
        news = news_of(tab)
    assert any("founded" in text for text in news) and any("finished" in text for text in news)
    journal.write_bytes(behind)
    with serving("ages") as tab:
        assert news_of(tab) == news


def test_marshal_follows_the_goal_says_what_it_changed_and_leaves_the_delegation_as_it_was():
    with serving("ages") as tab:
        tab.give({"do": "aim_for", "advance": "Chivalry"})
        way, city = tab.game.seat.way_to("Chivalry"), tab.state["cities"][0]
        tab.give({"do": "set_rates", "science": 1, "luxury": 9})
        leave(tab, city["subject"])
        tab.give({"do": "hand_over", "goes_on": True}, 12)
        assert tab.game.seat.view.researching in way and tab.state["delegated"] == []
        assert [each["title"] for each in tab.state["cities"] if each["is_delegated"]] == [city["title"]]
        report = tab.state["handback"]
        assert report["since"] == 0 and "You had science 10%, gold 0%, luxuries 90%." in report["changes"][0]
        assert any(text.startswith("Marshal set science") for text in news_of(tab))
        tab.give(report["offers"][0]["order"])
        assert (tab.state["science_rate"], tab.state["luxury_rate"], tab.state["handback"]) == (1, 9, None)

        leave(tab, city["subject"], False)
        assert [line.split()[0] for line in tab.state["handback"]["changes"]] == [city["title"]]


def test_science_that_is_handed_back_at_nothing_is_warned_of_whoever_set_it():
    seat = hegemon.take_seat("ages")
    seat.set_rates(0, 0)
    standing = standing_in(seat.view)
    assert "Science is at 0%" in handback.report(handback.EVERYTHING, standing, standing)["warnings"][0]
    assert handback.report("units", standing, standing) is None


def test_each_portfolio_is_left_and_taken_back_alone_in_every_seat_of_the_side():
    with serving("alliance", "idle", ally="self") as tab:
        for matter in ("gold", "state"):
            leave(tab, matter)
        assert tab.state["delegated"] == ["gold", "state"]
        leave(tab, "state", False)
        tab.give("end_turn")
        assert (tab.state["seat"], tab.state["delegated"]) == (2, ["gold"])
        tab.give("hand_over")
        assert (tab.state["seat"], tab.state["turn"], tab.state["delegated"]) == (0, 1, ["gold"])


def test_the_aim_chooses_the_style_that_advises_and_that_decides():
    twin = hegemon.take_seat("ages")
    twin.play_out("marshal-war", 6)
    with serving("ages") as tab:
        assert not tab.state["is_briefed"]
        tab.give({"do": "brief", "style": "marshal-space", "leaves": ["units", "cities", "gold", "research", "state"]})
        tab.give({"do": "restyle", "style": "marshal-war"})
        tab.give("end_turn", 6)
        assert tab.game.seat.view.units == twin.view.units and tab.game.seat.view.cities == twin.view.cities
        tab.give("new_game")
        assert (tab.state["is_briefed"], tab.state["style"], tab.state["delegated"]) == (False, "marshal", [])
