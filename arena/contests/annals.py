"""What one side of a finished game came to, and when. The game must have kept its events."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ...sim.game import Game
from ...sim.numbers import has_bit
from ...sim.rules.records import ADVANCES

MILESTONES = ("captured", "part", "launch", "ship_lost", "arrival")  # kinds of event


def annals_of(game: Game, seats: Sequence[int]) -> dict[str, Any]:
    """`firsts` has the turn of each milestone that one of the seats reached, of their win by its cause, and of `out`.

    `learnt_on` has a turn for each row of the table of advances: 0 for one that they began with, and None for never.
    """
    players = [game.players[seat] for seat in seats]
    events = [event for event in reversed(game.events or []) if event.seat in seats]  # so that the earliest prevails
    firsts = {event.what: event.turn for event in events if event.what in MILESTONES}
    if any(has_bit(game.winners, seat) for seat in seats):
        firsts[game.cause] = game.turn
    if players and not any(player.alive for player in players):
        firsts["out"] = max(player.out_on for player in players)
    learnt = {event.detail: event.turn for event in events if event.what == "advance"}
    known = {advance for player in players for advance in range(ADVANCES) if player.knows(advance)}
    counts = Counter(event.what for event in events)
    return {
        "firsts": firsts,
        "offers": counts["offer"],
        "deals": counts["deal"],
        "learnt_on": [learnt.get(row.name, 0) if row.id in known else None for row in game.rules.advances[:ADVANCES]],
    }
