"""Which games a measurement consists of, and playing some of them."""

import itertools
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from ...configs.games import GameSpec
from ...observations.encoders.encoder import TOPICS
from ...play.match import SELF, Match, fair_seats, line_up, play_on, sides_of
from ...play.players import Contender
from ...sim.checksum import checksum
from ...sim.game import Game
from ...sim.mechanics.score import rank_of, score_of
from ...sim.state.player import Player
from ...sim.state.strength import Tables
from .annals import annals_of
from .methods import Method
from .models import Transcripts, is_served, models_of

Row = dict[str, Any]

# Games are played in chunks that do not depend on the number of workers. A network then always
# sees the same batches, so not even its rounding can differ.
MAPS_PER_CHUNK = 25
MOST_MAPS = 100_000
SAMPLES = 20
MEASURES = ("cities", "strength", "advances", "points")  # of a row's history: the player's, and then the rival's


@dataclass(frozen=True)
class Chunk:
    pairing: int
    seeds: range


@dataclass(frozen=True)
class Contest:
    """Each pairing is a player and a rival, as places in `players`, and plays every map."""

    command: str
    spec: GameSpec
    players: tuple[Contender, ...]
    pairings: tuple[tuple[int, int], ...]
    seeds: range
    greedy: bool
    ally: Contender | None = None  # none: a player fills its whole side
    methods: tuple[Method, ...] = ()  # whose runs the players are, up to the rival. A tournament has none
    transcripts: Transcripts | None = None

    @property
    def is_served(self) -> bool:
        """Whether a language model's server takes part."""
        return any(map(is_served, (*self.players, *self.allies)))

    @property
    def maps_per_chunk(self) -> int:
        """A language model's games are slow, so each map is stored, and shared out, by itself."""
        return 1 if self.is_served else MAPS_PER_CHUNK

    @property
    def ally_name(self) -> str:
        return self.ally.name if self.ally else SELF

    @property
    def allies(self) -> tuple[Contender, ...]:
        """The ally, if one is named and the game has a seat for it."""
        return (self.ally,) if self.ally and any(len(side) > 1 for side in sides_of(self.spec)) else ()

    def seats_of_the_ally(self, seat: int) -> list[int]:
        """A tournament has no side that is studied, so there it stands by both players."""
        if self.command == "tournament":
            return [each for side in sides_of(self.spec) for each in side[1:] if self.ally]
        return [each for each in self.spec.side_of(seat) if each != seat and self.ally]

    @property
    def sides(self) -> int:
        return len(sides_of(self.spec))

    @property
    def share_of_a_side(self) -> float:
        """Of the games, over the maps."""
        if "players" not in self.spec.ranges:
            return 1 / self.sides
        return fmean(1 / len(sides_of(self.spec.drawn(seed))) for seed in self.seeds)

    @property
    def has_control(self) -> bool:
        """Where the sides cannot change places, only the rival in the player's place can show what an equal scores."""
        overlapping = sum(map(len, sides_of(self.spec))) > self.spec.seats
        return self.command != "tournament" and (self.spec.fixed_seat is not None or overlapping or bool(self.allies))

    @property
    def played_pairings(self) -> tuple[tuple[int, int], ...]:
        """The control comes last."""
        rival = self.pairings[0][1]
        return (*self.pairings, (rival, rival)) if self.has_control else self.pairings

    def is_mirrored(self, pairing: int) -> bool:
        """A script that meets itself on even terms plays the very same game, whichever of two seats is studied."""
        player, rival = (self.players[place] for place in self.played_pairings[pairing])
        is_itself = (player.name, player.fingerprint) == (rival.name, rival.fingerprint)
        return is_itself and not (player.policy or player.commander) and self.spec.seats == 2 and self.spec.is_even

    def chunks(self) -> list[Chunk]:
        return [
            Chunk(pairing, self.seeds[first : first + self.maps_per_chunk])
            for first in range(0, len(self.seeds), self.maps_per_chunk)
            for pairing in range(len(self.played_pairings))
        ]

    def deal(self, pairing: int, seed: int, seat: int) -> Match:
        player, rival = (self.players[place] for place in self.played_pairings[pairing])
        contenders = line_up(self.spec, seat, player, rival)
        for each in self.seats_of_the_ally(seat):
            contenders[each] = self.allies[0]
        match = Match(self.spec, seed, contenders, None if self.command == "tournament" else seat)
        if self.transcripts:
            self.transcripts.attach(match, f"{pairing}-{seed}-{seat}")
        return match


def pairings_of(command: str, players: int) -> tuple[tuple[int, int], ...]:
    """Outside a tournament the last player is the rival."""
    if command == "tournament":
        return tuple(itertools.combinations(range(players), 2))
    return tuple((place, players - 1) for place in range(players - 1))


def sample_turns(max_turns: int) -> list[int]:
    return sorted({max(1, max_turns * sample // SAMPLES) for sample in range(SAMPLES + 1)})


def play_chunk(contest: Contest, chunk: Chunk) -> list[Row]:
    games = [(seed, seat) for seed in chunk.seeds for seat in fair_seats(contest.spec, seed)]
    # A model's server keeps one conversation in its cache, and would read each anew if two games took turns.
    batches = [[game] for game in games] if contest.is_served else [games]
    return [row for batch in batches for row in _play_together(contest, chunk, batch)]


def _play_together(contest: Contest, chunk: Chunk, games: list[tuple[int, int]]) -> list[Row]:
    if contest.is_mirrored(chunk.pairing):
        by_seed = {seed: contest.deal(chunk.pairing, seed, seat) for seed, seat in dict(games).items()}
        matches = [by_seed[seed] for seed, _ in games]
    else:
        matches = [contest.deal(chunk.pairing, seed, seat) for seed, seat in games]
    histories: list[list[list[float]]] = [[] for _ in games]
    for match in matches:
        match.game.events = []  # for the annals
    for turn in sample_turns(contest.spec.scenario.max_turns):
        play_on(dict.fromkeys(matches), turn)
        for match, (_, seat), history in zip(matches, games, histories, strict=True):
            side = contest.spec.side_of(seat)
            players = match.game.players[: match.game.civilizations]
            history.append(
                _mean_measures(match.game, [players[each] for each in side])
                + _mean_measures(match.game, [p for p in players if p.seat not in side])
            )
    return [
        _row(contest, chunk.pairing, match, seat) | {"history": history}
        for match, (_, seat), history in zip(matches, games, histories, strict=True)
    ]


def _mean_measures(game: Game, players: list[Player]) -> list[float]:
    """Counted afresh, since a player's own tables and score are of its turn's beginning."""
    table = [
        (
            len(each.cities),
            Tables(game.world, each.units, each.cities).military_table,
            each.advances,
            score_of(game, each),
        )
        for each in players
    ]
    return [round(sum(column) / len(table), 2) for column in zip(*table, strict=True)] or [0.0] * len(MEASURES)


def _row(contest: Contest, pairing: int, match: Match, seat: int) -> Row:
    game, player = match.game, match.game.players[seat]
    agreement = {}
    if seat in match.drivers:
        tally = match.drivers[seat].policy_seat.agreement
        agreement = {
            topic: [agreed, asked]
            for topic, agreed, asked in zip(TOPICS, tally.agreed, tally.asked, strict=True)
            if asked
        }
    masked = [[0, 0], [0, 0]]  # the player's and the rival's: masked actions, and all
    for each in match.drivers.keys() - contest.seats_of_the_ally(seat):
        driver = match.drivers[each]
        counts = masked[each not in contest.spec.side_of(seat)]
        counts[0] += driver.policy_seat.illegal_actions
        counts[1] += driver.actions
    first, second = contest.played_pairings[pairing]
    side = contest.spec.side_of(seat)
    halves = [[each for each in range(game.civilizations) if (each in side) == is_own] for is_own in (True, False)]
    return {
        "pairing": pairing,
        "player": contest.players[first].name,
        "rival": contest.players[second].name if len(contest.spec.side_of(seat)) < contest.spec.seats else "",
        "seed": game.seed,
        "seat": seat,
        "outcome": match.outcome(seat),
        "points": match.points(seat),
        "cause": game.cause,
        "turns": game.turn,
        "out_on": None if player.alive else player.out_on,
        "rank": rank_of(game, seat),
        "score": player.score,
        "cities": len(player.cities),
        "advances": player.advances,
        "cities_captured": player.cities_captured,
        "checksum": checksum(game),
        "agreement": agreement,
        "masked": masked,
        "annals": [annals_of(game, seats) for seats in halves],
        "models": models_of(match),
    }
