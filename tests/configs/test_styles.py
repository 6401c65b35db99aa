"""Styles of `marshal` as files: what they change, and what is refused."""

from dataclasses import asdict, fields

import pytest

import hegemon
from hegemon.baselines.marshal.style import AIMS, Doctrine, Style
from hegemon.configs.files import packaged
from hegemon.configs.styles import FOLDER, STYLE_NAMES, changed, constants_of, load_style, shipped_doctrine, style_text
from hegemon.play.players import find_player


def doctrine_in(tmp_path, text):
    (tmp_path / "mine.yaml").write_text(text)
    return find_player(tmp_path / "mine.yaml").brain().doctrine


@pytest.mark.parametrize("name", STYLE_NAMES)
def test_a_shipped_file_spells_out_every_constant_and_a_copy_of_it_is_the_same_player(name, tmp_path):
    text = (packaged(FOLDER) / f"{name}.yaml").read_text()
    record = Doctrine if name == "marshal" else Style
    assert list(load_style(name).constants) == [each.name for each in fields(record) if each.metadata]
    assert style_text(load_style(name)) == text
    assert asdict(doctrine_in(tmp_path, text)) == asdict(shipped_doctrine(name))


def test_marshal_plays_by_the_three_styles():
    assert [asdict(each) for each in shipped_doctrine().styles] == [
        asdict(shipped_doctrine(f"marshal-{aim}").styles[0]) for aim in AIMS
    ]


def test_a_file_changes_only_what_it_names(tmp_path):
    [mine] = doctrine_in(tmp_path, "Base: Marshal-War\nconstants: {Storm Odds: 5}\nforgo: Wonders").styles
    assert asdict(mine) == asdict(shipped_doctrine("marshal-war").styles[0]) | {"storm_odds": 5, "forgone": 0b10}


def test_under_marshal_a_bare_name_means_every_style_and_a_prefix_one(tmp_path):
    styles = doctrine_in(tmp_path, "base: marshal\nconstants: {space.muster: 16, muster: 1}").styles
    assert [each.muster for each in styles] == [1, 1, 16]


def test_a_changed_style_is_read_back_as_it_was_written(tmp_path):
    form = changed(load_style("marshal"), {"war.army": 0}).model_copy(update={"description": 'a: "b" # c\n'})
    (tmp_path / "mine.yaml").write_text(style_text(form))
    assert load_style(tmp_path / "mine.yaml") == form and constants_of(form)["war.army"].value == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("base: marshall", "did you mean 'marshal'"),
        ("constants: {army: 3}", "base: field required"),
        ("base: marshal-war\nconstants: {armey: 3}", "did you mean 'army'"),
        ("base: marshal-war\nconstants: {war.army: 3}", "unknown constant of marshal-war"),
        ("base: marshal\nconstants: {army: 400}", "constants.army is from 0 to 40, not 400"),
        ("base: marshal\nconstants: {army: 2.5}", "constants.army: input should be a valid integer"),
        ("base: marshal\nconstants: {army: true}", "not true or false"),
        ("base: marshal\nforgo: [building]", "did you mean 'buildings'"),
        ("base: marshal\ncities: 3", "cities: unknown key"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(text, cause, tmp_path):
    with pytest.raises(ValueError, match=cause):
        doctrine_in(tmp_path, text)


def test_a_style_keeps_its_constants_and_its_missions_across_a_position(tmp_path):
    (tmp_path / "mine.yaml").write_text("base: marshal-war\nconstants: {rush_until: 0}")
    seat = hegemon.take_seat("duel", tmp_path / "mine.yaml", 1)
    seat.play_out("idle", 10)
    seat.save(tmp_path / "p.json.gz")
    twin = hegemon.take_seat(position=tmp_path / "p.json.gz", opponent=tmp_path / "mine.yaml")
    for each in (seat, twin):
        each.play_out("classic", 20)
        each.save(tmp_path / f"{each is seat}.json.gz")
    assert (tmp_path / "True.json.gz").read_bytes() == (tmp_path / "False.json.gz").read_bytes()
