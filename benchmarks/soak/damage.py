"""Damaged files, under a cap on memory. A reader refuses one with its own error, or reads it."""

import base64
import gzip
import json
import random
import warnings
import zlib
from functools import cache
from pathlib import Path

import numpy as np
from positions import MELEE
from sample_maps import NEW_SAV, OLD_SAV, TEXT_MAP, saved, zero_ad
from sample_positions import OWN_GAME, in_mid_turn
from seats import take_first_choices

import hegemon
from hegemon.configs.maps.reading import read_map
from hegemon.play.positions.files import _digest
from hegemon.sim.errors import InputError

HERE = Path()  # an empty folder, which the runner removes
NUMBERS = (-(1 << 63) + 1, -(1 << 31), -1000, -2, -1, 0, 1, 2, 7, 99, 10**4, 10**6, 1 << 31, 1 << 62, 1 << 63, 10**30)
STRANGERS = (None, True, 0, 0.5, float("nan"), "", "x" * 999, [], [[]], [None], {}, {"pairs": []}, {"given": "rules"})


def scrambled(sound, chance):
    content = bytearray(sound)
    for _ in range(chance.randint(1, 4)):
        at, source = chance.randrange(len(content) + 1), chance.randrange(len(sound))
        piece = chance.choice([chance.randbytes(2), b"", b"9" * 30, sound[source : source + 20]])
        content[at : at + chance.choice([0, 1, 4, 9999])] = piece
    return content


@cache
def sound_maps():
    zero_ad(HERE)
    texts = {"a.txt": TEXT_MAP.encode(), "old.sav": OLD_SAV.encode(), "new.sav": NEW_SAV.encode()}
    return texts | {name: (HERE / name).read_bytes() for name in ("ramp.pmp", "ramp.xml")}


def damaged_maps(case):
    chance = random.Random(case)
    name, sound = chance.choice(list(sound_maps().items()))
    try:
        read_map(saved(HERE, name, scrambled(sound, chance)))
    except InputError:
        return {"refused": 1}
    finally:
        saved(HERE, name, sound)
    return {"read": 1}


@cache
def sound_positions():
    """Small games, which between them hold every class of the state."""
    seats = [
        in_mid_turn(OWN_GAME, "classic", 25),
        in_mid_turn(OWN_GAME, "skirmish-rush", 25),
        in_mid_turn(OWN_GAME, "planner:rollouts=4", 20),
        in_mid_turn("campaign", None, 30),
        in_mid_turn(MELEE | {"barbarians": True}, "marshal", 2),
    ]
    contents = []
    for seat in seats:
        seat.save(HERE / "sound")
        contents.append((HERE / "sound").read_bytes())
    return contents


def forged_plane(kind, text, chance):
    values = np.frombuffer(zlib.decompress(base64.b64decode(text)), "<i8" if kind == "integers" else "u1").copy()
    if len(values) and chance.random() < 0.7:
        places = chance.choice([chance.randrange(len(values)), -1, slice(None)])
        values[places] = np.array(chance.choice(NUMBERS[:-2])).astype(values.dtype)
    else:
        values = np.resize(values, chance.choice([0, 1, len(values) // 2, len(values) + 1, 10**6]))
    return base64.b64encode(zlib.compress(values.tobytes(), 1)).decode()


def forged(value, chance, objects):
    """With one thing changed, somewhere inside it. Most changes keep its type, so as to pass the first checks."""
    if chance.random() < 0.1:
        return chance.choice([*STRANGERS, {"object": chance.randrange(objects)}])
    match value:
        case bool():
            return not value
        case int():
            return chance.choice([value - 1, value + 1, chance.choice(NUMBERS), chance.choice(NUMBERS)])
        case {"object": place}:
            return {"object": chance.choice([place + 1, chance.randrange(objects)])}
        case {"integers": text} | {"bytes": text}:
            return {kind: forged_plane(kind, text, chance) for kind in value}
        case list() if value:
            place = chance.randrange(len(value))
            changed = [forged(value[place], chance, objects)]
            return value[:place] + chance.choice([changed, changed, [], [value[place]] * 2]) + value[place + 1 :]
        case dict() if value:
            key = chance.choice(list(value))
            return value | {key: forged(value[key], chance, objects)}
    return chance.choice([*STRANGERS, *NUMBERS])


def forge(document, chance):
    """Each class is as likely to be hit as any other, though there are many units and only one game."""
    objects = document["state"]
    if chance.random() < 0.15:
        return forged(document, chance, len(objects))
    kind = chance.choice(sorted({each["class"] for each in objects}))
    victim = chance.choice([each for each in objects if each["class"] == kind])
    victim["fields"] = forged(victim["fields"], chance, len(objects))
    return document


def parsed(content):
    return json.loads(gzip.decompress(content))


def signed(document):
    return json.dumps(document | {"digest": _digest(document)} if isinstance(document, dict) else document)


def swollen(document, way):
    """Small when it is packed, and within the limit when it is not, but made to take as much memory as can be."""
    fields = next(each for each in document["state"] if each["class"] == "Notes")["fields"]
    if way == 0:
        document["game_document"]["map"] = {"width": 512, "height": 512}
        packer = zlib.compressobj(1)
        packed = b"".join(packer.compress(b"\1" * (1 << 20)) for _ in range(400)) + packer.flush()
        document["state"][0]["fields"]["agenda"] = {"integers": base64.b64encode(packed).decode()}
    else:
        fields["foes"] = [[[]] * 7_000_000, [[[[[]]]]] * 750_000, ["ab"] * 3_500_000][way - 1]
    return document


def damaged_positions(case):
    """One in five is damaged by accident. The rest are forged, and signed again so as to get past the digest."""
    chance, path = random.Random(case), HERE / "damaged"
    sound = chance.choice(sound_positions())
    if case % 5 == 0:
        path.write_bytes(scrambled(chance.choice([sound, gzip.decompress(sound)]), chance))
    else:
        path.write_text(signed(swollen(parsed(sound), case - 1) if case < 5 else forge(parsed(sound), chance)))
    try:
        with warnings.catch_warnings(action="always", record=True) as notes:
            seat = hegemon.take_seat(position=path)
    except InputError:
        return {"refused" if case % 5 == 0 else "forged and refused": 1}
    assert seat.view.text()
    take_first_choices(seat, 1)
    if seat.outcome is None:
        seat.play_out(turns=4)
    return {"played on with a note" if notes else "played on": 1}
