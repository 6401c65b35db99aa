"""A policy's place in a game, and stepping or observing many of them in one call."""

import copy
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from ...sim.game import Game
from ...sim.mechanics.sight import lift_fog
from ...sim.numbers import filled
from ...sim.setup.opening import hand_to_policy
from ...sim.state.intel import Intel
from ...sim.turn import run
from .encoder import Agreement, Encoder, is_asked
from .potential import potential
from .subject import subject_number

# The columns of `numbers`, which the expert's action follows.
TURN: Final = 0
TURNS_ELAPSED: Final = 1
POTENTIAL: Final = 2
SUBJECT: Final = 3
EXPERT: Final = 4


@final
@mypyc_attr(serializable=True)
class Seating:
    def __init__(self, game: Game, seat: i64, encoder: Encoder, fog: bool) -> None:
        hand_to_policy(game, seat, encoder.kinds(), fog)
        self.game = game
        self.seat = seat
        self.encoder = encoder
        self.acted_on: i64 = 0  # the turn of its last action
        self.illegal_actions: i64 = 0
        self.is_compared = False  # with its script, for a report
        self.agreement = Agreement()

    def intel(self) -> Intel:
        intel = self.game.players[self.seat].intel
        assert intel is not None
        return intel

    def is_asked(self) -> bool:
        return is_asked(self.game, self.game.players[self.seat])

    def unfogged(self) -> bytes:
        """The observation as it would be with the whole map in sight. The continents keep their slots."""
        game = self.game
        player = game.players[self.seat]
        intel = Intel(game.world, self.seat, player.start, False)
        intel.continents = self.intel().continents.copy()
        lift_fog(game, intel)
        pages: list[object] = []
        self.encoder.observe(game, player, intel, pages)
        return _joined(pages)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Seating":
        twin = Seating.__new__(Seating)
        twin.game = copy.deepcopy(self.game, memo)
        twin.seat = self.seat
        twin.encoder = self.encoder
        twin.acted_on = self.acted_on
        twin.illegal_actions = self.illegal_actions
        twin.is_compared = self.is_compared
        twin.agreement = self.agreement.copy()
        return twin


def _joined(pages: list[object]) -> bytes:
    return b"".join(pages)  # type: ignore[arg-type]  # each page is a vec, which is a buffer


def act_all(seatings: list[Seating], actions: list[int], until_turn: i64) -> list[int]:
    """Answer each seat and run its game on. Returns the places of those that are not asked again at once."""
    flat = vec[i64](actions)
    waiting: list[int] = []
    for place in range(i64(len(seatings))):
        seating = seatings[place]
        game = seating.game
        seating.acted_on = game.turn
        if seating.is_asked():
            at = place * seating.encoder.parts()
            player = game.players[seating.seat]
            if seating.is_compared:
                seating.encoder.compare(game, player, seating.intel(), flat, at, seating.agreement)
            if not seating.encoder.act(game, player, seating.intel(), flat, at):
                seating.illegal_actions += 1
            run(game, until_turn)
        if not seating.is_asked():
            waiting.append(place)
    return waiting


def observe_all(seatings: list[Seating]) -> tuple[bytes, bytes, vec[i64]]:
    """Observations, masks and numbers, a row for each seating. All must have the same encoder and map size."""
    pages: list[object] = []
    masks: list[object] = []
    width = EXPERT + seatings[0].encoder.parts()
    numbers = filled(width * len(seatings), 0)
    for place in range(i64(len(seatings))):
        seating = seatings[place]
        game = seating.game
        player = game.players[seating.seat]
        intel = seating.intel()
        seating.encoder.observe(game, player, intel, pages)
        masks.append(seating.encoder.mask(game, player, intel))
        numbers[place * width + TURN] = game.turn
        numbers[place * width + TURNS_ELAPSED] = game.turn - seating.acted_on
        numbers[place * width + POTENTIAL] = potential(game, player)
        if seating.is_asked():
            numbers[place * width + SUBJECT] = subject_number(game)
            seating.encoder.expert(game, player, intel, numbers, place * width + EXPERT)
    return _joined(pages), _joined(masks), numbers
