"""Position files."""

import base64
import gzip
import json
import subprocess
import sys
import types
import warnings
import zlib

import pytest
from invariants import check_invariants
from paths import FIXTURES
from positions import MELEE
from sample_positions import OWN_GAME, in_mid_turn
from seats import all_of, game_of, sum_of, take_first_choices

import hegemon
from hegemon.configs.games import load_game
from hegemon.play.positions import files as positions
from hegemon.play.positions import migration, schema
from hegemon.play.positions.saved_state import MisfitError, Reader, Writer
from hegemon.play.positions.schema import storable_classes, stored_fields, stored_name
from hegemon.sim.fields import State, fields_of
from hegemon.sim.state.objects import Errand

STORED = sorted([*FIXTURES.glob("**/position*.json.gz"), *FIXTURES.glob("*/positions/*")])
RENAMED = """
from dataclasses import dataclass
from typing import Annotated, ClassVar

from hegemon.sim.bounds import StoredAs, below

@dataclass
class Voyage:
    STORED_AS: ClassVar[str] = "Trip"
    legs: Annotated[int, StoredAs("stages"), below(4)]
"""


def go_on(seat):
    take_first_choices(seat, 2)
    if seat.outcome is None:
        seat.play_out(turns=8)
    return sum_of(seat)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "position.json.gz"


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    path = tmp_path_factory.mktemp("position") / "sound.json.gz"
    in_mid_turn(OWN_GAME, "skirmish").save(path)
    return path.read_bytes()


def edited(path, content, edit, signed=True):
    document = json.loads(gzip.decompress(content))
    edit(document)
    path.write_text(json.dumps(document | ({"digest": positions._digest(document)} if signed else {})))
    return path


def plane(value, length=16 * 12 + 1):
    return {"integers": base64.b64encode(zlib.compress(value.to_bytes(8, "little") * length, 1)).decode()}


def first(document, name):
    return next(each for each in document["state"] if each["class"] == name)


@pytest.mark.parametrize(
    ("game", "opponent", "turns", "arguments"),
    [
        ("duel", "classic", 40, {"seat": 1, "difficulty": 4}),
        ("islands", "skirmish", 40, {}),
        ("alliance", "marshal", 20, {"fog": False}),
        ("campaign", None, 20, {}),
        ("defend", None, 1, {}),
        ("modern", "skirmish", 3, {}),
        pytest.param(MELEE, "marshal", 2, {}, id="melee"),
        pytest.param(OWN_GAME, "ppo-strategy", 10, {}, id="policy"),
        pytest.param(OWN_GAME, "ppo-empire", 10, {}, id="empire"),
    ],
)
def test_a_position_goes_on_as_the_original_would(path, game, opponent, turns, arguments):
    seat = in_mid_turn(game, opponent, turns, **arguments)
    seat.save(path)
    with warnings.catch_warnings(action="error"):
        loaded = hegemon.take_seat(position=path)
    assert all_of(loaded) == all_of(seat) and loaded.view.to_dict() == seat.view.to_dict()
    loaded.save(again := path.with_name("again"))
    assert again.read_bytes() == path.read_bytes()
    assert go_on(loaded) == go_on(seat)


def test_it_goes_on_in_another_process_and_without_the_maps_file(path):
    (drawing := path.with_name("map.txt")).write_text("\n".join(["g" * 12, "g0gggggggg1g", "g" * 12]))
    seat = in_mid_turn(opponent="skirmish-rush", turns=20, map=drawing)
    seat.save(path)
    drawing.unlink()
    code = f"import hegemon; s = hegemon.take_seat(position={str(path)!r}); s.play_out(turns=15); print(s.view.text())"
    seat.play_out(turns=15)
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == seat.view.text() + "\n"


def test_a_finished_game_can_be_saved(path):
    seat = hegemon.take_seat("settle")
    seat.play_out()
    seat.save(path)
    assert hegemon.take_seat(position=path).outcome == seat.outcome


def test_the_fields_of_a_class_are_known_without_an_instance():
    def states_in(value):
        if isinstance(value, State):
            yield value
            value = [getattr(value, name) for name in fields_of(value)]
        for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
            yield from states_in(each)

    states = {type(each): each for each in states_in(game_of(in_mid_turn("alliance", "skirmish", 20)))}
    assert len(states) > 20
    for kind, state in states.items():
        assert storable_classes()[stored_name(kind)] is kind
        assert sorted(field.attribute for field in stored_fields(kind).values()) == fields_of(state)


def test_a_users_player_is_not_imported_on_the_files_word(path, sound, monkeypatch):
    path.with_name("trap.py").write_text("raise SystemExit('imported')")
    monkeypatch.syspath_prepend(path.parent)
    edited(path, sound, lambda document: document.update(players=["seat", "trap:Bot"]))
    with pytest.raises(ValueError, match=r"played by 'trap:Bot'.* name it again with opponent="):
        hegemon.take_seat(position=path)
    seat = in_mid_turn(opponent="sample_commanders:Dabbler:among=1")
    seat.save(path)
    with pytest.warns(UserWarning, match=r"has lost what it kept in self\.chance"):
        loaded = hegemon.take_seat(position=path, opponent="sample_commanders:Dabbler:among=1")
    assert go_on(loaded) == go_on(seat)


@pytest.mark.parametrize("opponent", ["marshal", "classic", "skirmish-naval", "sample_bots:Wanderer"])
def test_another_opponent_can_take_over(path, sound, opponent):
    path.write_bytes(sound)
    seat = hegemon.take_seat(position=path, opponent=opponent)
    assert go_on(seat) != go_on(hegemon.take_seat(position=path))
    check_invariants(game_of(seat))
    with pytest.raises(ValueError, match="a position has its own seed"):
        hegemon.take_seat(position=path, seed=1)


@pytest.mark.parametrize(
    ("edit", "note"),
    [
        (lambda document: document.update(rules_version=1), "saved under version 1 of the rules"),
        (lambda document: first(document, "AISkirmishPlayer")["fields"].pop("enemy"), "skirmish .* begins afresh"),
        (lambda document: first(document, "Notes")["fields"].update(mood=1), "seat .* begins afresh"),
        (lambda document: first(document, "AISkirmishPlayer")["fields"].update(skillset=99), "skirmish .* afresh"),
        (lambda document: first(document, "Notes")["fields"].update(sent={"pairs": []}), "seat .* begins afresh"),
        (lambda document: first(document, "Mission")["fields"].update(tile=10**6), "seat .* begins afresh"),
        (lambda document: first(document, "BarbarianPlayer").update({"class": "Gone"}), "barbarians .* afresh"),
    ],
)
def test_an_older_position_plays_on_with_a_note(path, sound, edit, note):
    with pytest.warns(UserWarning, match=note):
        seat = hegemon.take_seat(position=edited(path, sound, edit))
    go_on(seat)
    check_invariants(game_of(seat))


def test_a_damaged_or_foreign_file_is_refused(path, sound):
    flipped = bytearray(sound)
    flipped[len(sound) // 2] ^= 1
    for content, reason in [
        (sound[:-20], "damaged or cut off"),
        (bytes(flipped), "damaged"),
        (b"", "not a position"),
        (b"\x80\x04K\x01.", "not a position"),
        (gzip.compress(b"[" * 100_000), "not a position"),
        (gzip.compress(b'{"kind": "replay", "format": 1}'), "not a position"),
        (gzip.compress(bytes(positions.LARGEST_POSITION + 1), 1), "more than the limit of 32 MB"),
        (gzip.compress(b"[" + b"[]," * 2_000_000 + b"[]]", 1), "more than the limit of 4,000,000 values"),
    ]:
        path.write_bytes(content)
        with pytest.raises(ValueError, match=reason):
            hegemon.take_seat(position=path)
    with pytest.raises(ValueError, match="cannot read"):
        hegemon.take_seat(position=path.with_name("missing"))
    with pytest.raises(ValueError, match="has been edited"):
        hegemon.take_seat(position=edited(path, sound, lambda it: first(it, "Player")["fields"].update(gold=9), False))


def test_a_file_with_the_right_digest_must_still_hang_together(path, sound):
    for edit, reason in [
        (lambda it: it.update(format=positions.FORMAT + 1), "upgrade"),
        (lambda it: it.update(rules_version=99), "upgrade"),
        (lambda it: it.update(seat=5), "seat 5"),
        (lambda it: it.update(state=[]), "state"),
        (lambda it: it["game_document"].update(map={"File": "map.txt"}), "names a file"),
        (lambda it: it["game_document"]["map"].update(width=18), "impossible"),
        (lambda it: first(it, "Unit").update({"class": "Popen"}), "has no 'Popen'"),
        (lambda it: first(it, "Unit")["fields"].pop("fuel"), "its Unit differs from this Hegemon's in fuel"),
        (lambda it: first(it, "Unit")["fields"].update(tile=-1), "a Unit in it has an impossible tile"),
        (lambda it: first(it, "Unit")["fields"].update(tile=10**6), "damaged"),
        (lambda it: first(it, "Unit")["fields"].update(moves=0.5), "damaged"),
        (lambda it: first(it, "City")["fields"].update(item=999), "impossible item"),
        (lambda it: first(it, "Game")["fields"].update(world={"object": 0}), "damaged"),
        (lambda it: first(it, "World")["fields"].update(site={"integers": "?"}), "damaged"),
        (lambda it: first(it, "World")["fields"].update(continent=plane(99)), "impossible continent"),
        (lambda it: first(it, "Labels")["fields"].update(of=plane(99)), "impossible of"),
        (lambda it: first(it, "Game")["fields"].update(cities=[None]), "impossible cities"),
        (lambda it: first(it, "City")["fields"].update(size=1 << 62), "impossible size"),
    ]:
        with pytest.raises(ValueError, match=reason):
            hegemon.take_seat(position=edited(path, sound, edit))


def test_a_known_city_must_be_where_it_is_filed(path):
    in_mid_turn(OWN_GAME, fog=False).save(path)
    edited(path, path.read_bytes(), lambda it: first(it, "KnownCity")["fields"].update(tile=0))
    with pytest.raises(ValueError, match="the chart of seat 0 is amiss"):
        hegemon.take_seat(position=path)


def test_no_one_plane_may_take_all_the_room_of_a_large_map(path, sound):
    def swell(document):
        document["game_document"]["map"].update(width=128, height=128)
        first(document, "Game")["fields"].update(agenda=plane(0, 3_000_000))

    with pytest.raises(ValueError, match="planes are too large"):
        hegemon.take_seat(position=edited(path, sound, swell))


def test_the_formats_names_change_only_through_the_migration():
    """A field that is added or dropped needs a line in `migration.CHANGES`. One that is renamed needs `StoredAs`."""
    for name, fields in json.loads((FIXTURES / "position-1-names.json").read_text()).items():
        changes = migration.changes_of(name)
        expected = {key for key in [*fields.split(), *changes] if changes.get(key) is not migration.DROPPED}
        assert stored_fields(storable_classes()[name]).keys() == expected, name


def test_the_migration_adds_drops_and_pads_fields(path, sound, monkeypatch):
    def as_if_older(document):
        document["format"] = 1
        for unit in (each["fields"] for each in document["state"] if each["class"] == "Unit"):
            unit["morale"] = unit.pop("errand")
        first(document, "Game")["fields"].update(wonder_city={"integers": plane(0, 0)["integers"]})
        del first(document, "AISkirmishPlayer")["fields"]["luxury"]

    path.write_bytes(sound)
    wonders = len(game_of(hegemon.take_seat(position=path)).wonder_city)
    changes = {
        "Unit": {"morale": migration.DROPPED, "errand": lambda old, spec: Errand()},
        "Game": {"wonder_city": migration.padded("wonder_city", wonders, -1)},
        "Memory": {"luxury": 3},
    }
    monkeypatch.setattr(migration, "CHANGES", changes)
    with warnings.catch_warnings(action="error"):
        game = game_of(hegemon.take_seat(position=edited(path, sound, as_if_older)))
    units = [unit for player in game.players for unit in player.units]
    assert len({id(unit.errand) for unit in units}) == len(units) > 1
    assert list(game.wonder_city) == [-1] * wonders and game.brains[1].luxury == 3


def test_a_renamed_class_and_field_keep_their_stored_names(tmp_path, monkeypatch, request):
    source = tmp_path / "sim" / "voyage.py"
    source.parent.mkdir()
    source.write_text(RENAMED)
    module = sys.modules["hegemon.sim.voyage"] = types.ModuleType("hegemon.sim.voyage")
    request.addfinalizer(storable_classes.cache_clear)
    request.addfinalizer(lambda: sys.modules.pop(module.__name__))
    exec(RENAMED, vars(module))
    monkeypatch.setattr(schema, "ROOT", tmp_path)
    storable_classes.cache_clear()

    spec, objects = load_game("duel"), [{"fields": {"cities": []}}]
    written = Writer(spec, objects).written(module.Voyage(legs=3))
    assert objects[1] == {"class": "Trip", "fields": {"stages": 3}}
    assert Reader(spec, objects).read(written) == module.Voyage(legs=3)
    objects[1]["fields"]["stages"] = 4
    with pytest.raises(MisfitError, match="a Trip in it has an impossible stages"):
        Reader(spec, objects).read(written)


@pytest.mark.parametrize("stored", STORED, ids=lambda path: str(path.relative_to(FIXTURES)))
def test_a_position_of_an_earlier_release_opens_whole_and_plays_on(stored, path):
    before = json.loads(gzip.decompress(stored.read_bytes()))
    with warnings.catch_warnings(action="error"):
        warnings.filterwarnings("ignore", ".* was saved under version 2 of the rules")
        seat = hegemon.take_seat(position=stored)
    seat.save(path)
    after = json.loads(gzip.decompress(path.read_bytes()))
    assert_kept(before["state"], after["state"], {"object": 0}, {"object": 0}, set())
    assert after["memories"] == before["memories"]
    seat.play_out(turns=3)
    assert seat.view.turn > before["turn"]
    check_invariants(game_of(seat))


def assert_kept(before, after, old, new, seen):
    """All that the old file's objects hold is in the new one's, but for what the migration changes and who plays."""
    match old:
        case {"object": place} if place not in seen:
            seen.add(place)
            old, new = before[place], after[new["object"]]
            assert old["class"] == new["class"]
            for name in old["fields"].keys() - migration.changes_of(old["class"]).keys() - {"outside"}:
                assert_kept(before, after, old["fields"][name], new["fields"][name], seen)
        case {"object": _}:
            pass
        case {"pairs": pairs}:
            assert_kept(before, after, pairs, new["pairs"], seen)
        case list():
            for pair in zip(old, new, strict=True):
                assert_kept(before, after, *pair, seen)
        case {"integers": packed} | {"bytes": packed}:
            assert zlib.decompress(base64.b64decode(packed)) == zlib.decompress(base64.b64decode(*new.values()))
        case _:
            assert old == new
