"""One number for a position. The scripts' memories, teams and streams, and what a policy has seen, are left out."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .game import Game
from .state.objects import City, Unit
from .state.player import Player

# Raised whenever a change to the rules or the scripts moves a pinned checksum.
RULES_VERSION: Final = 1

MASK: Final = (1 << 31) - 1


@final
class Digest:
    """Two 31-bit multiplicative hashes, so that no product leaves 63 bits."""

    def __init__(self) -> None:
        self.low: i64 = 1
        self.high: i64 = 2

    def add(self, value: i64) -> None:
        self.low = ((self.low ^ (value & MASK)) * 16777619 + (self.high >> 13)) & MASK
        self.high = ((self.high ^ ((value >> 31) & MASK)) * 1103515245 + (self.low >> 11)) & MASK

    def add_all(self, values: vec[i64]) -> None:
        for value in values:
            self.add(value)


def checksum(game: Game) -> str:
    digest = Digest()
    digest.add_all(vec[i64]([game.turn, game.seat, game.phase, game.winners, game.drawn, game.wonders_built]))
    for chance in (game.world_chance, game.combat_chance):
        digest.add_all(vec[i64]([chance.a, chance.b, chance.c, chance.counter]))
    digest.add_all(game.world.terrain)
    digest.add_all(game.world.features)
    for player in game.players:
        _add_player(digest, player)
    return f"{digest.high:08x}{digest.low:08x}"


def _add_player(digest: Digest, player: Player) -> None:
    digest.add_all(
        vec[i64](
            [
                i64(player.alive),
                player.gold,
                player.science_rate,
                player.luxury_rate,
                player.government.id,
                player.next_government,
                player.researching,
                player.bulbs,
                player.discoveries,
                player.met,
                player.wants_peace,
                player.cancel_planned,
                player.tiles_scouted,
                player.cities_captured,
                player.collateral,
            ]
        )
    )
    digest.add_all(player.known)
    digest.add_all(player.regard)
    for city in player.cities:
        _add_city(digest, city)
    for unit in player.units:
        _add_unit(digest, unit)


def _add_city(digest: Digest, city: City) -> None:
    digest.add_all(
        vec[i64](
            [
                city.tile,
                city.size,
                city.food_store,
                city.shield_store,
                city.item,
                city.buildings,
                city.entertainers,
                i64(city.rioting),
                i64(city.celebrating),
            ]
        )
    )
    digest.add_all(city.worked)
    digest.add_all(city.routes)


def _add_unit(digest: Digest, unit: Unit) -> None:
    digest.add_all(
        vec[i64](
            [
                unit.id,
                unit.kind.id,
                unit.tile,
                unit.home,
                i64(unit.veteran),
                unit.moves,
                unit.fuel,
                unit.activity,
                unit.job,
                unit.work_done,
                unit.goal,
            ]
        )
    )
