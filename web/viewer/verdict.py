"""Who won a recorded game and why, in words."""

from collections import Counter

from ...arena.replays.replay import Replay
from ...play.seat.records.names import counted
from ...sim.state.teams import ALLIES
from ..premise import premise_of


def names_of(replay: Replay) -> list[str]:
    """By seat. A name that several seats share is followed by the seat's number."""
    names = [name if replay.players.count(name) == 1 else f"{name} {seat}" for seat, name in enumerate(replay.players)]
    return [*names, "Barbarians", "Nomads"]


def verdict_on(replay: Replay) -> tuple[str, list[str]]:
    """One sentence, and the reasons."""
    last = replay.frames[-1]
    if not replay.cause:
        return _on_a_stop(replay), []
    if replay.cause in ("goal", "time", "defeat"):
        return _on_the_goal(replay), [_holdings(replay, [0]), _fighting(replay, [0])]
    if replay.cause == "score":
        return _on_points(replay)
    if replay.cause == "spaceship":
        return _on_an_arrival(replay)
    if not replay.winners:
        return f"A draw: on turn {last.turn} nobody had a city or Settlers left.", []
    headline = f"{_named(replay, replay.winners)} won by conquest on turn {last.turn}."
    losers = set(range(len(replay.players))) - set(replay.winners)
    fallen = sum(
        other in losers if what == "captured" else what == "destroyed" and seat in losers
        for frame in replay.frames
        for what, seat, other, *_ in frame.events
    )
    reason = (
        f"Conquest means that no rival has a city left, or Settlers to found one. The others lost {_cities(fallen)}."
    )
    return headline, [reason, _fighting(replay, replay.winners), _holdings(replay, replay.winners)]


def _on_a_stop(replay: Replay) -> str:
    """A game in the browser stops when the person is out."""
    last = replay.frames[-1]
    if out := [seat for what, seat, *_ in last.events if what == "eliminated"]:
        fate = f"{_named(replay, out)} {'were' if len(out) > 1 else 'was'} knocked out"
        return f"The record stops on turn {last.turn}, when {fate}. The game had not ended."
    return f"The record stops on turn {last.turn}, before the game has ended."


def _on_the_goal(replay: Replay) -> str:
    name, turn = names_of(replay)[0], replay.frames[-1].turn
    premise = premise_of(replay.game_settings, int(replay.seed))
    aim = f"its goal (to {premise.goal.words()})" if premise and premise.goal else "its goal"
    if replay.cause == "goal":
        return f"{name} won: it reached {aim} on turn {turn}."
    if replay.cause == "time":
        return f"{name} lost: it had not reached {aim} after {counted(turn, 'turn')}."
    fate = "was knocked out" if 0 in _eliminated(replay) else "lost a city"
    return f"{name} lost: it {fate} on turn {turn}, and so missed {aim}."


def _on_an_arrival(replay: Replay) -> tuple[str, list[str]]:
    last = replay.frames[-1]
    arrived = [seat for what, seat, *_ in last.events if what == "arrival" and seat < len(replay.players)]
    reasons = ["The first spaceship to arrive wins. Rivals can stop one only by taking its owner's capital."]
    reasons += ["Of ships that arrive together the largest wins, and equals go by points."] * (len(arrived) > 1)
    if not replay.winners:
        return f"A draw: the spaceships of {_named(replay, arrived)} arrived together on turn {last.turn}.", reasons
    headline = f"{_named(replay, replay.winners)} won by spaceship on turn {last.turn}."
    return headline, [*reasons, _holdings(replay, replay.winners), _fighting(replay, replay.winners)]


def _on_points(replay: Replay) -> tuple[str, list[str]]:
    last = replay.frames[-1]

    def points(side: list[int]) -> int:
        return sum(last.seats[seat].score for seat in side)

    living = [side for side in _sides(replay) if set(side) - _eliminated(replay)]
    ranked = sorted(living, key=lambda side: (side != replay.winners, -points(side)))
    sides = ranked[:2] if replay.winners else [side for side in ranked if points(side) == points(ranked[0])]
    tally = " to ".join(str(points(side)) for side in sides)
    opening = f"{_named(replay, replay.winners)} won on points" if replay.winners else "A draw on points"
    if not replay.winners and len(sides) < len(_sides(replay)):
        opening += f" between {' and '.join(_named(replay, side, ' with ') for side in sides)}"
    reasons = [
        "When the turns run out, the most points win. They come from content citizens, advances and wonders.",
        *(_holdings(replay, side) for side in sides),
        *(_fighting(replay, side) for side in sides[:1]),
    ]
    return f"{opening}, {'with ' * (len(sides) < 2)}{tally}, after {counted(last.turn, 'turn')}.", reasons


def _sides(replay: Replay) -> list[list[int]]:
    """As the game ends. A side is those that have the very same allies."""
    seats, told = range(len(replay.players)), replay.frames[-1].seats
    regards = [dict(enumerate(told[seat].regard)) for seat in seats]
    sides: dict[frozenset[int], list[int]] = {}
    for seat in seats:
        allies = {other for other in seats if regards[seat].get(other) == regards[other].get(seat) == ALLIES}
        sides.setdefault(frozenset({seat, *allies}), []).append(seat)
    return list(sides.values())


def _eliminated(replay: Replay) -> set[int]:
    return {seat for frame in replay.frames for what, seat, *_ in frame.events if what == "eliminated"}


def _named(replay: Replay, side: list[int], joint: str = " and ") -> str:
    return joint.join(names_of(replay)[seat] for seat in side)


def _cities(number: int) -> str:
    return "1 city" if number == 1 else f"{number} cities"


def _holdings(replay: Replay, side: list[int]) -> str:
    last = replay.frames[-1]
    sizes = [size for _, owner, size, *_ in last.cities if owner in side]
    advances = sum(last.seats[seat].advances for seat in side)
    wonders: Counter[int] = Counter()  # by tile
    for what, _, _, tile, _ in (event for frame in replay.frames for event in frame.events):
        wonders[tile] = 0 if what == "destroyed" else wonders[tile] + (what == "wonder")
    held = sum(wonders[tile] for tile, owner, *_ in last.cities if owner in side)
    amounts = f"{_cities(len(sizes))}, {counted(sum(sizes), 'citizen')} and {counted(advances, 'advance')}"
    built = f" Those cities had built {counted(held, 'wonder')}." if held else ""
    return f"{_named(replay, side)} ended with {amounts}.{built}"


def _fighting(replay: Replay, side: list[int]) -> str:
    did = Counter(what for frame in replay.frames for what, seat, *_ in frame.events if seat in side)
    suffered = Counter(what for frame in replay.frames for what, _, other, *_ in frame.events if other in side)
    won, lost = did["won"] + suffered["lost"], did["lost"] + suffered["won"]
    battles = f"won {won} of {counted(won + lost, 'battle')}" if won + lost else "fought no battle"
    return (
        f"{_named(replay, side)} {battles}, founded {_cities(did['founded'])}, captured {did['captured']} and lost "
        f"{suffered['captured'] + did['destroyed']}."
    )
