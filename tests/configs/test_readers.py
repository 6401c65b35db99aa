import bz2
import gzip
import itertools
import lzma
import math
import random
import shutil
import struct

import numpy as np
import pytest
from paths import FIXTURES
from PIL import Image
from positions import played
from sample_maps import NEW_SAV, OLD_SAV, TEXT_MAP, saved, zero_ad
from xopen import xopen

from hegemon.configs.games import load_game
from hegemon.configs.maps.reading import read_map
from hegemon.configs.recipe_files import load_recipe
from hegemon.configs.teams import load_personality
from hegemon.sim.errors import InputError
from hegemon.sim.rules import rows

RELEASED = FIXTURES / "release-0.1.0"
SAV_TERRAIN = [rows.OCEAN, rows.RIVER, rows.PLAINS, rows.OCEAN, rows.OCEAN, rows.HILLS, rows.FOREST, rows.OCEAN]
GAME_FILE = """format: 1
map:
  text: |
    .g0pggg.
    .hfggg1.
seats:
  - cities: [{size: 2, buildings: [City Walls]}]
    advances: [The Wheel]
  - units: [{unit: Settlers, count: 2}]
max_turns: 30
"""


def as_people_save_it(text):
    return [
        "\ufeff" + text,
        text.replace("\n", "\r\n"),
        text.replace("\n", "\r"),
        text.replace("\n", "  \n"),
        "\n\n" + text + "\n\n",
        text.rstrip(),
    ]


def freeciv(folder, topology, lines, starts=()):
    text = f'[settings]\nset={{"name","value"\n"topology","{topology}"\n}}\n[map]\n'
    text += "".join(f't{y:04}="{line}"\n' for y, line in enumerate(lines))
    text += 'startpos={"x","y"\n' + "".join(f"{x},{y}\n" for x, y in starts) + "}\n"
    return saved(folder, "world.sav", text)


def freeciv_neighbours(x, y, width, height, topology):
    """As that game finds them: a step in its own coordinates, then back to the file's."""
    steps = set(itertools.product((-1, 0, 1), repeat=2)) - {(0, 0)}
    if "HEX" in topology:
        steps -= {(1, -1), (-1, 1)} if "ISO" in topology else {(1, 1), (-1, -1)}
    for dx, dy in steps:
        there_x, there_y = x + dx, y + dy
        if "ISO" in topology or "HEX" in topology:
            there_y = y + dx + dy
            there_x = x + math.ceil(y / 2) + dx - math.ceil(there_y / 2)
        if 0 <= there_y < height and ("WRAPX" in topology or 0 <= there_x < width):
            yield there_x % width, there_y


def test_a_text_map_however_it_is_saved(tmp_path):
    clean = read_map(saved(tmp_path, "a.txt", TEXT_MAP))
    assert (clean.width, clean.height, clean.wrap, clean.starts) == (5, 2, True, [(2, 0), (4, 1)])
    assert clean.terrain[5:9] == [rows.OCEAN, rows.HILLS, rows.FOREST, rows.SHALLOWS]
    for text in [*as_people_save_it(TEXT_MAP), TEXT_MAP.upper(), "wrap: yes # round\n. g 0 p .\n\n.\th f ~ 1"]:
        assert read_map(saved(tmp_path, "a.txt", text)) == clean


@pytest.mark.parametrize("text", [OLD_SAV, NEW_SAV], ids=["old", "new"])
def test_both_freeciv_layouts_however_they_are_packed(tmp_path, text):
    with xopen(tmp_path / "a.sav.zst", "wb") as file:
        file.write(text.encode())
    packed = [(tmp_path / "a.sav.zst").read_bytes(), *(codec.compress(text.encode()) for codec in (gzip, lzma, bz2))]
    quoted = text.replace("height=2", 'height="2"')
    for content in [text, quoted, text.encode("latin-1"), *as_people_save_it(text), *packed]:
        read = read_map(saved(tmp_path, "a.sav", content))
        assert (read.width, read.height, read.wrap, read.starts, read.terrain) == (4, 2, True, [(1, 0)], SAV_TERRAIN)


@pytest.mark.filterwarnings("ignore:.*is approximated")
@pytest.mark.parametrize("topology", ["", "WRAPX", "HEX", "WRAPX|HEX", "ISO|HEX", "WRAPX|ISO|HEX", "ISO", "WRAPX|ISO"])
def test_freeciv_neighbours_stay_neighbours(tmp_path, topology):
    lines = ["gpf  a", "hmd  j", "stg  p", "fhm  d", "jst  g", "pfh  m", "dga  s", "tjp  f"]
    tiles = list(itertools.product(range(6), range(8)))
    read = read_map(freeciv(tmp_path, topology, lines, tiles))  # a start on every tile shows where each went
    went = dict(zip(tiles, read.starts, strict=True))
    plain = read_map(freeciv(tmp_path, "", lines)).terrain
    assert [read.terrain[y * read.width + x] for x, y in read.starts] == [plain[y * 6 + x] for x, y in tiles]
    assert len(set(read.starts)) == len(read.terrain) - read.terrain.count(rows.VOID) == 48

    def touch(here, there):
        across, down = abs(went[here][0] - went[there][0]), abs(went[here][1] - went[there][1])
        return max(min(across, read.width - across) if read.wrap else across, down) == 1

    theirs = {(tile, other) for tile in tiles for other in freeciv_neighbours(*tile, 6, 8, topology)}
    ours = {(tile, other) for tile in tiles for other in tiles if touch(tile, other)}
    cut = topology == "WRAPX|ISO"  # along the coast, and not through the land at the file's edge
    assert theirs - ours == {pair for pair in theirs if cut and {pair[0][0], pair[1][0]} == {2, 3}}
    assert "HEX" in topology or ours <= theirs


@pytest.mark.parametrize(
    ("topology", "said"),
    [
        ("WRAPX", []),
        ("WRAPY", ["north-south wrap"]),
        ("WRAPX|ISO", ["turned by 45 degrees", "east-west wrap was cut"]),
        ("WRAPX|WRAPY|ISO|HEX", ["hexes became squares", "north-south wrap"]),
        ("9", ["hexes became squares"]),
    ],
)
def test_what_was_approximated_is_said(tmp_path, cli, recwarn, topology, said):
    path = freeciv(tmp_path, topology, ["gggg"] * 4)
    listed = cli("map", path, "--json").json["approximations"]
    assert all(words in note for words, note in zip(said, listed, strict=True))
    recwarn.clear()
    load_game(map=shutil.copy(path, tmp_path / "played.sav"))
    warned = "".join(str(warning.message) for warning in recwarn)
    assert len(recwarn) == bool(said) and all(note in warned for note in listed)


@pytest.mark.parametrize(
    ("names", "row"),
    [
        ('specials="Road","Irrigation","Railroad","Mine","Pollution","Hut","Obsolete","River"', "spe01_00"),
        ('specials_vector="Road","Irrigation","Railroad","Mine","Pollution","Hut","Obsolete","River"', "spe01_000"),
        ('specials_vector="River"\nroads_vector="Road","Railroad","Maglev","River"', "r00_000"),
    ],
    ids=["2.2", "2.4", "2.5"],
)
def test_freeciv_rivers_of_every_age(tmp_path, names, row):
    text = OLD_SAV[: OLD_SAV.index("n000")] + f'{row}0="0970"\n{row}1="0000"\nspe00_0000="0ff0"\n[savefile]\n{names}\n'
    assert read_map(saved(tmp_path, "a.sav", text)).terrain == SAV_TERRAIN


def test_zero_ad_has_a_start_to_an_owner_and_no_forest_of_scenery(tmp_path):
    plain = read_map(zero_ad(tmp_path))
    entities = [
        ("structures/gaul_civil_centre", 2, 80, 20),
        ("structures/gaul_civil_centre", 2, 70, 100),
        ("structures/spart_civil_centre", 1, 70, 40),
        ("actor|structures/civil_centre.xml", 3, 80, 80),
        ("actor|flora/trees/palm_date.xml", 0, 100, 80),
        ("other/street_lamp", 0, 100, 90),
    ]
    read = read_map(zero_ad(tmp_path, entities=entities))
    assert (read.starts, read.terrain) == ([(22, 15), (20, 5)], plain.terrain)
    assert read_map(zero_ad(tmp_path, entities=[("gaia/tree/olive", 0, 100, 80)])).terrain[20 * 32 + 25] == rows.FOREST


@pytest.mark.parametrize(("version", "units"), [(5, 732), (7, 92)])
def test_a_zero_ad_map(tmp_path, version, units):
    read = read_map(zero_ad(tmp_path, version, units))
    row = read.terrain[15 * 32 : 16 * 32]
    assert row[:13] == [rows.VOID] * 3 + [rows.OCEAN] * 5 + [rows.SHALLOWS] * 4 + [rows.GRASSLAND]
    assert (row[25], read.starts) == (rows.FOREST, [(22, 15)])
    assert read_map(zero_ad(tmp_path, circular=True)).terrain[4 * 32 + 4] == rows.VOID


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "ggg\n\ngg\n", "line 3 has 2 tiles"),
        ("a.txt", "ggg\ngqg\n", "line 2, tile 2: unknown letter 'q'"),
        ("a.txt", "g0g0", "start 0 is given twice"),
        ("a.txt", "g1g2", "numbered from 0"),
        ("a.txt", "", "no rows"),
        ("a.txt", "g" * 513, "over the limit of 512"),
        ("a.txt", TEXT_MAP.encode("utf-16"), "not UTF-8"),
        ("a.sav", NEW_SAV.replace('"WRAPX",', '"WRAPX|KLEIN",'), "unknown flag 'KLEIN'"),
        ("a.sav", f'[map]\ntopology_id=12\nt000="{"g" * 300}"\n', "599 x 1, over the limit of 512"),
        ("a.sav", OLD_SAV[: OLD_SAV.index(":hf") + 2], "line 9 is cut off"),
        ("a.sav", OLD_SAV[: OLD_SAV.index("t001")], "cut off after terrain row 0"),
        ("a.sav", OLD_SAV.replace(":hf+", ":hf"), "row 1 has 3 tiles"),
        ("a.sav", OLD_SAV.replace(":hf+", ":hQ+"), "unknown terrain 'Q'"),
        ("a.sav", OLD_SAV.replace("r0sx=1", "r0sx=9"), "off the 4 x 2 map"),
        ("a.sav", "[game]\nversion=1\n", "no terrain rows"),
        ("a.sav.gz", gzip.compress(OLD_SAV.encode())[:40], "damaged or cut off"),
        ("a.sav.gz", gzip.compress(bytes(65 << 20), 1), "unpacks to more than"),
        ("a.pmp", b"PSMP" + struct.pack("<III", 7, 99, 64), "1024 x 1024, over the limit"),
        ("a.pmp", b"PSMP" + struct.pack("<III", 7, 99, 2), "cut off"),
        ("a.pmp", b"PSMP" + struct.pack("<III", 9, 99, 2), "version 9"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 36 else "",
)
def test_a_bad_map_is_refused_with_its_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read_map(saved(tmp_path, name, content))


@pytest.mark.parametrize("name", ["a.txt", "old.sav", "new.sav", "ramp.pmp", "ramp.xml", "game.yaml"])
def test_damaged_files_are_read_or_refused_but_never_crash(tmp_path, name):
    zero_ad(tmp_path)
    texts = {"a.txt": TEXT_MAP, "old.sav": OLD_SAV, "new.sav": NEW_SAV, "game.yaml": GAME_FILE}
    sound = texts[name].encode() if name in texts else (tmp_path / name).read_bytes()
    chance, refused = random.Random(0), 0
    for _ in range(300):
        content = bytearray(sound)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(16 if name == "ramp.pmp" else len(content))
            content[at : at + chance.randint(0, 3)] = bytes(
                chance.choices(b'09-"{}[]$,=\n\0\xff&*:e ', k=chance.randint(0, 3))
            )
        try:
            (load_game if name == "game.yaml" else read_map)(saved(tmp_path, name, content))
        except InputError:
            refused += 1
    assert refused > 50


def test_a_game_file_however_it_is_saved(tmp_path):
    clean = load_game(saved(tmp_path, "game.yaml", GAME_FILE)).fingerprint
    for content in [
        *as_people_save_it(GAME_FILE),
        GAME_FILE.upper(),
        GAME_FILE.encode("utf-16"),
        GAME_FILE.replace(" ", "\xa0"),
        GAME_FILE.replace(" ", "\xa0").encode("utf-16"),
        GAME_FILE.replace(": ", ":\t").replace("\n", "\t\n") + "\t\n\t# the end\n",
        *(GAME_FILE.replace("30", number) for number in ("030", "3e1", "3_0", "30.0", "+30")),
        *(GAME_FILE + f"huts: {word}" for word in ("no", "No", "OFF", "false")),
        GAME_FILE.replace("max_turns", "max-turns"),
        GAME_FILE.replace("format: 1", 'format: "1"'),
        GAME_FILE.replace("The Wheel", "the_wheel"),
    ]:
        assert load_game(saved(tmp_path, "game.yaml", content)).fingerprint == clean
    assert load_game(saved(tmp_path, "game.yaml", GAME_FILE.replace("hf", "hh"))).fingerprint != clean
    game = played(saved(tmp_path, "game.yaml", GAME_FILE), 0, "idle", until=0)
    assert (game.players[0].cities[0].size, game.players[0].advances, len(game.players[1].units)) == (2, 1, 2)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("max_turns", "max_turn", "max_turn: unknown key"),
        ("Settlers", "Setlers", r"seats.1.units.0.unit: unknown unit 'Setlers': did you mean 'Settlers'"),
        ("Settlers", "Legion", "no city and no Settlers"),
        ("count: 2}]", "count: 2", "line 1[01]"),
        ("size: 2", "at: [9, 9]", r"\(9, 9\) is off the 8 x 2 map"),
        ("format: 1", "format: 2", "reads format 1, not 2"),
        ("format: 1", "max_turns: 9", "line 10: the key 'max_turns' is given twice"),
        ("format: 1", "max-turns: 9", "line 10: the key 'max_turns' is given twice"),
        ("30", "yes", "max_turns: input should be a valid integer"),
        ("30", "true", "max_turns: input should be a number, not true"),
        ("30", "1:30", "max_turns: input should be a valid integer"),
        ("size: 2", "at: [true, 0]", "at: input should be a number, not true"),
        ("    advances", "\tadvances", "line 8 is indented with a tab"),
        ("    .hf", "\t.hf", "line 5 is indented with a tab"),
        ("format: 1", "```yaml", "line 1 is a Markdown fence"),
        ("format: 1", "[format]: 1", "line 1: a key must be a word"),
        ("30", "3\a", "line 10 holds the unprintable character U.0007"),
        ("format: 1", "alliances: [[0, 5]]", "no seat 5"),
        (".hfggg1.", ".hfg1.", "map.text: line 2 has 6 tiles"),
        (
            "format: 1",
            "a: &a [x, x, x, x, x, x, x, x, x]\n"
            + "".join(f"{b}: &{b} [{f'*{a}, ' * 9}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True)),
            "limit",
        ),
        ("format: 1", "a: " + "[" * 100, "nested too deeply"),
    ],
    ids=itertools.count(),
)
def test_a_bad_game_file_names_the_line_or_field(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        load_game(saved(tmp_path, "game.yaml", GAME_FILE.replace(old, new)))


def test_a_key_given_twice_in_a_dict_is_refused():
    with pytest.raises(InputError, match="'max-turns' is given twice"):
        load_game({"max_turns": 9, "max-turns": 10})


def test_released_yaml_files_keep_their_meaning(tmp_path):
    game = load_game(RELEASED / "game.yaml")
    assert (game.scenario.huts, game.scenario.diplomacy, game.scenario.seats[0].gold) == (True, False, 1000)
    assert game.fingerprint == "60df1162523c37af"  # as version 0.1.0 gave it
    assert load_personality(RELEASED / "personality.yaml").prototypes[0].reinforce is True
    assert load_recipe(RELEASED / "recipe.yaml").steps == 1024
    for steps in ("2_000_000", "2e6"):
        assert load_recipe(saved(tmp_path, "r.yaml", f"env: Hegemon/Orders-v0\nsteps: {steps}")).steps == 2_000_000


def test_a_map_with_too_few_starts_gets_more_or_is_refused():
    game = played({"map": {"text": "g0gggggggggg\ngggggggggggg"}}, 0, "idle", until=0)
    assert game.players[0].start == 1 and game.grid.distance(1, game.players[1].start) >= 4
    with pytest.raises(InputError, match="too little open land for 2 starts"):
        played({"map": {"text": ".g."}}, 0, "idle")


SHARED = [
    # file, size, wrap, land, water, regions with 8 neighbours and with 4, rivers or fords and border, starts, the first
    ("earth-80x50-v2.sav", [80, 50], True, 1390, 2610, [38, 6], [56, 12], {"river_tiles": 116}, 18, [36, 17]),
    ("japan-88x100-v1.3.sav.gz", [88, 100], False, 1183, 7617, [19, 3], [24, 9], {"river_tiles": 204}, 8, [37, 78]),
    ("british-isles.sav", [73, 81], False, 1319, 4594, [19, 10], [28, 18], {"river_tiles": 249}, 5, [24, 53]),
    (
        "Arcadia 02.pmp",
        [192, 192],
        False,
        32736,
        1310,
        [1, 13],
        [3, 15],
        {"shallow_tiles": 665, "border_tiles": 2268},
        2,
        [151, 159],
    ),
    (
        "coastline_2.pmp",
        [192, 192],
        False,
        15240,
        10976,
        [5, 1],
        [9, 1],
        {"shallow_tiles": 284, "border_tiles": 9672},
        2,
        [24, 115],
    ),
]


@pytest.mark.parametrize("row", SHARED, ids=lambda row: row[0])
def test_real_maps_give_their_known_figures_and_can_be_played(shared_maps, cli, row):
    name, size, wrap, land, water, eight, four, more, starts, first = row
    for neighbours, regions in ((8, eight), (4, four)):
        figures = cli("map", shared_maps / name, "--neighbours", neighbours, "--json").json
        assert list(figures.values())[:7] == [*size, wrap, land, water, *regions]
        assert more.items() <= figures.items() and (len(figures["starts"]), figures["starts"][0]) == (starts, first)
    game = played("duel", 0, "classic", "skirmish", map=shared_maps / name, max_turns=100)
    assert sum(len(player.cities) for player in game.players) >= 4


def test_arcadia_as_the_hannibal_bot_saw_it(shared_maps, cli):
    figures = cli("map", shared_maps / "Arcadia 02.pmp", "--classes", "hannibal", "--neighbours", 4, "--json").json
    assert (figures["land_regions"], figures["water_regions"]) == (3, 2)
    dump = np.flipud(np.array(Image.open(shared_maps / "Arcadia 02.png").convert("L"))) // 2
    assert np.array_equal(np.array(read_map(shared_maps / "Arcadia 02.pmp").words) & 124, dump.ravel() & 124)
