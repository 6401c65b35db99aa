"""Trying a plan in an imagined game."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from ...sim.decisions import ORDER
from ...sim.fields import copy_of
from ...sim.game import Brain, Game, Question
from ...sim.mechanics.orders import FORTIFY
from ...sim.numbers import NONE, SeatNumber, has_bit
from ...sim.rules.records import FIRST_BUILDING
from ...sim.rules.rows import SS_MODULE
from ...sim.state.player import Player
from ...sim.turn import run
from ...staff.imagining import imagine_with_staff
from ...staff.knowledge.notes import Staff
from ..marshal.player import Marshal
from .plans import Follower, Playbook
from .value import neighbours_of, value_of

MOST_NEIGHBOURS: Final = 2  # that are played
SLEEP_SAVES: Final = 4  # it is about so many times cheaper than play


@final
@mypyc_attr(serializable=True)
class Sleeper(Brain):
    """Stands in for a civilization that is too far away to matter soon. It makes nothing, and its units stay put."""

    def begin(self, game: Game, player: Player) -> None:
        player.intel = None
        for city in player.cities:
            city.item = FIRST_BUILDING + SS_MODULE  # which takes longer than a rollout

    def commands(self) -> bool:
        return True

    def puts_off(self, question: Question) -> bool:
        return True

    def propose(self, game: Game, player: Player) -> i64:
        return FORTIFY if game.decision == ORDER else NONE


def imagine_for_plans(staff: Staff, seed: i64, playbook: Playbook, barbarians: Brain, prey: i64) -> Game:
    """`marshal` plays the `prey`, a bit for each, the nearest neighbours, and whoever raids or has begun a ship."""
    view = staff.view
    follower = Follower(playbook)
    brains: list[Brain] = [Marshal(follower.doctrine) for _ in range(view.civilizations)]
    brains[view.seat] = follower
    game = imagine_with_staff(staff, seed, [*brains, copy_of(barbarians)], {})
    me = game.players[view.seat]
    neighbours = [other for other in neighbours_of(game, me) if other.alive]
    by_distance = sorted([(game.grid.distance(me.start, other.start), other.seat) for other in neighbours])
    nearest = [seat for _, seat in by_distance[:MOST_NEIGHBOURS]]
    raiders = [seen.owner for seen in staff.notes.menaces] if staff.notes.threatened else []
    for other in game.players[: game.civilizations]:
        matters = other is me or other.seat in nearest or has_bit(prey, other.seat) or other.spaceship.is_begun()
        if other.cities and not matters and other.seat not in raiders:
            game.brains[other.seat] = Sleeper()
            game.brains[other.seat].begin(game, other)
    return game


def holdings_in_play(imagined: Game) -> i64:
    """Units and cities, by which the cost of a rollout goes."""
    holdings: i64 = 0
    for player in imagined.players[: imagined.civilizations]:
        count: i64 = len(player.units) + len(player.cities)
        holdings += count // SLEEP_SAVES if isinstance(imagined.brains[player.seat], Sleeper) else count
    return holdings


def rollout(imagined: Game, plan: str, prey: SeatNumber) -> i64:
    """The value that comes of holding the plan up to the horizon. The game itself is left as it is."""
    game = copy_of(imagined)
    seat = game.seat
    follower = game.brains[seat]
    assert isinstance(follower, Follower)
    until = game.turn + follower.playbook.horizon
    follower.hold(plan, prey, until)
    run(game, until)
    return value_of(game, seat, follower.playbook.weights)
