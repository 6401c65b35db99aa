"""What places and players are called."""

from textwrap import wrap
from typing import TypeAlias

from ....sim.map.grid import Grid
from ....sim.state.scenario import GOAL_WORDS

At: TypeAlias = tuple[int, int]

HEADS = wrap(
    "BalBelBorBurCalCamCarCorDalDanDelDorDunFalFenFerGalGarGilGorHalHarHelHolJalJorKalKelKirKorLanLem"
    "LinLorMarMelMirMonNarNelNorPalPelPorRanRenRomSalSelSilSorTalTarTelTorValVenVerVorWalWenYarZanZel",
    3,
)
VOWELS = "aeio"
MIDDLES = [vowel + consonant for consonant in "bcdfhklmnprstvwz" for vowel in VOWELS]
TAILS = [vowel + end for end in wrap("dadolalomamonanerarysatathvavoza", 2) for vowel in VOWELS]
SHORT_NAMES = len(HEADS) * len(TAILS)
STRIDE = 1597  # odd, so that no two tiles share a name; and large, so that neighbours' names differ at both ends


def city_name(tile: int) -> str:
    """Made from the tile alone, so it tells nothing of how many cities there are, and outlasts a conquest."""
    long, short = divmod(tile, SHORT_NAMES)
    tail, head = divmod(short * STRIDE % SHORT_NAMES, len(HEADS))
    return HEADS[(head + 5 * tail) % len(HEADS)] + (MIDDLES[long] if long else "") + TAILS[tail]


def at_of(grid: Grid, tile: int) -> At:
    return grid.xs[tile], grid.ys[tile]


def player_name(seat: int, barbarians: int) -> str:
    return f"player {seat}" if seat < barbarians else "the barbarians" if seat == barbarians else "the Nomads"


def goal_words(kind: str, amount: int) -> str:
    """Such as "have 7 cities"."""
    return GOAL_WORDS[kind].format(amount=amount, cities="a city" if amount == 1 else f"{amount} cities")


def counted(number: float, noun: str) -> str:
    return f"{number:.3g} {noun}{'' if number == 1 else 's'}" if number < 1000 else f"{number:,} {noun}s"
