import bz2
import gzip
import json
import lzma
import random
import struct

import numpy as np
import pytest
from PIL import Image
from positions import played
from xopen import xopen

from hegemon.configs.games import load_game
from hegemon.configs.maps.reading import read_map
from hegemon.sim.errors import InputError
from hegemon.sim.rules import rows

TEXT_MAP = "wrap: true\n.g0p.\n.hf~1\n"
OLD_SAV = """[game]
version=11105
[map]
width=4
height=2
r0sx=1
r0sy=0
t000=" gp "
t001=":hf+"
n000="0200"
n001="0000"
"""
NEW_SAV = """[scenario]
description=_("A \\"map\\"
[map]
t0000=of lies")
[savefile]
extras_vector="Irrigation","Mine","Hut","Road",
  "Railroad","River"
terrident={"name","identifier"
"Ocean"," "
"Deep Ocean",":"
"Lake","+"
"Grassland","G"
"Plains","p"
"Hills","h"
"Forest","f"
}
[script]
code=$
[map] t0000="x"
$
[settings]
set={"name","value","gamestart"
"topology","WRAPX","WRAPX|ISO"
"xsize",4,64
"ysize",2,64
}
[map]
t0000=" Gp "  ; the north
t0001=":hf+"
startpos={"x","y","exclude","nations"
1,0,FALSE,"Müller#Irish"
}
e01_0000="0200"
e01_0001="0000"
[player0]
t0000="uuuu"
"""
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


def saved(folder, name, content):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def as_people_save_it(text):
    return [
        "\ufeff" + text,
        text.replace("\n", "\r\n"),
        text.replace("\n", "  \n"),
        "\n\n" + text + "\n\n",
        text.rstrip(),
    ]


def zero_ad(folder, version=7, units=92, circular=False):
    """A ramp 32 tiles long, rising eastwards by a quarter of a metre a tile out of water 4 m deep."""
    heights = np.tile(np.arange(33) * units // 4, (33, 1)).astype("<u2").tobytes()
    saved(folder, "ramp.xml", f"""<Scenario>
        <Environment><Water><WaterBody><Height>4</Height></WaterBody></Water></Environment>
        <ScriptSettings><![CDATA[{json.dumps({"CircularMap": circular})}]]></ScriptSettings><Entities>
        <Entity><Template>a/civil_centre</Template><Player>1</Player><Position x="90.5" z="62"/></Entity>
        <Entity><Template>gaia/flora_tree</Template><Player>0</Player><Position x="100" z="60"/></Entity>
        </Entities></Scenario>""")  # fmt: skip
    return saved(folder, "ramp.pmp", struct.pack("<4sIII", b"PSMP", version, 4 + len(heights), 2) + heights)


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
    for content in [text, text.encode("latin-1"), "\ufeff" + text, text.replace("\n", "\r\n"), *packed]:
        read = read_map(saved(tmp_path, "a.sav", content))
        assert (read.width, read.height, read.wrap, read.starts, read.terrain) == (4, 2, True, [(1, 0)], SAV_TERRAIN)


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
        ("a.sav", NEW_SAV.replace('"WRAPX",', '"WRAPX|ISO",'), "isometric"),
        ("a.sav", OLD_SAV + "topology_id=9\n", "hex"),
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
        ("format: 1", "alliances: [[0, 5]]", "no seat 5"),
        (".hfggg1.", ".hfg1.", "map.text: line 2 has 6 tiles"),
        (
            "format: 1",
            "a: &a [x, x, x, x, x, x, x, x, x]\n"
            + "".join(f"{b}: &{b} [{f'*{a}, ' * 9}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True)),
            "limit",
        ),
        ("format: 1", "a: " + "[" * 5000, "nested too deeply"),
    ],
    ids=range(11),
)
def test_a_bad_game_file_names_the_line_or_field(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        load_game(saved(tmp_path, "game.yaml", GAME_FILE.replace(old, new)))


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
