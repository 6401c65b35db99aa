"""Whatever sets a player's conditions apart from its rival's, or from those of its training."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...agents.bots import Training
from ...configs.games import GameSpec
from ...configs.interfaces import INTERFACES
from ...play.match import FIRST_VALIDATION_SEED, SELF
from ...play.players import Contender, classic
from ...play.seat.records.names import counted
from ...sim.checksum import RULES_VERSION
from ...sim.game import EVEN_DIFFICULTY
from .models import total_of, usage_in_words
from .plan import Contest, Row

HELPED_BY_CLASSIC = [row.id for row in INTERFACES.values() if row.helper == "classic"]


def _playing(contest: Contest) -> list[tuple[int, Contender]]:
    """A game for one side has no rival, unless that is put in the player's place."""
    return [
        (place, player)
        for place, player in enumerate(contest.players)
        if contest.sides > 1 or any(pair[0] == place for pair in contest.played_pairings)
    ]


def conditions_of(contest: Contest, rows: list[Row]) -> list[dict[str, Any]]:
    entries = []
    for place, player in _playing(contest):
        entry: dict[str, Any] = {"player": player.name, "sees": player.sees}
        if policy := player.policy:
            tallies = [
                tally
                for row in rows
                for side, tally in zip(contest.played_pairings[row["pairing"]], row["masked"], strict=True)
                if side == place
            ]
            masked, actions = (sum(column) for column in zip(*tallies, strict=True))
            entry |= {
                "sees": "its observations" if policy.fog else "the whole map, with fog off",
                "env_id": policy.env_id,
                "actions": actions,
                "masked_share": masked / actions if actions else 0.0,
            }
            if policy.training:
                entry["trained"] = _how_trained(policy.training)
        if usages := [each["usage"] for row in rows for each in row.get("models", []) if each["player"] == player.name]:
            entry |= total_of(usages)
        entries.append(entry)
    return entries


def in_words(summary: Mapping[str, Any]) -> list[str]:
    """A line for each player or method. Nothing, where all are scripts that see alike."""
    conditions = summary.get("conditions", [])
    if all(entry.keys() == {"player", "sees"} and entry["sees"] == conditions[0]["sees"] for entry in conditions):
        return []
    return list(dict.fromkeys(map(said_of, by_method(summary))))


def by_method(summary: Mapping[str, Any]) -> list[dict[str, Any]]:
    """A result's conditions, with those of a method's runs as one."""
    entries, merged = iter(summary["conditions"]), []
    for record in [summary["a"], summary["b"]] if "a" in summary else [summary]:
        runs = list(itertools.islice(entries, len(record.get("runs", [record]))))
        merged.append(together(runs) | {"player": record["player"].rstrip(",")} if "runs" in record else runs[0])
    return [*merged, *entries]


def together(entries: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """Of one player in several contests, or of several runs, whose training differs in nothing but its steps."""
    entry = dict(entries[0])
    if actions := sum(each.get("actions", 0) for each in entries):  # only a policy has any
        masked = sum(each["actions"] * each["masked_share"] for each in entries)
        entry |= {"actions": actions, "masked_share": masked / actions}
    if "usage" in entry:
        entry |= total_of(each.get("usage", {}) for each in entries)
    if "control" in entry:
        entry["control"] = {"score": sum(each["control"]["score"] for each in entries) / len(entries)}
    if "trained" in entry:
        words = zip(*(each["trained"].split(" ") for each in entries), strict=False)
        entry["trained"] = " ".join(" or ".join(dict.fromkeys(choices)) for choices in words)
    return entry


def said_of(entry: dict[str, Any]) -> str:
    line = f"{entry['player']} sees {entry['sees']}."
    if "env_id" in entry:
        helped = ", and classic does the rest from the true map" if entry["env_id"] in HELPED_BY_CLASSIC else ""
        line += f" It acts in {entry['env_id']}{helped}."
        line += f" Of its {counted(entry['actions'], 'action')}, {_share(entry['masked_share'])} were masked."
    if "usage" in entry:
        line += usage_in_words(entry)
    if "trained" in entry:
        line += f" It was trained {entry['trained']}."
    return line


def _share(share: float) -> str:
    return "none" if share == 0 else "under 0.1%" if share < 0.001 else f"{share:.1%}"


def _how_trained(training: Training) -> str:
    own = f"{counted(training.steps, 'step')} on {_training_game(training)} against {_training_rivals(training)}"
    if not (start := training.recipe.get("start_from")):
        return f"for {own}"
    if training.earlier_steps is None:
        return f"for {own}, starting from the weights of {start}, whose steps are not known"
    total = counted(training.earlier_steps + training.steps, "step")
    return f"for {total} in all, the last {own}, starting from the weights of {start}"


def _stages_of(training: Training) -> list[Mapping[str, Any]]:
    return [{**training.recipe, **stage} for stage in training.recipe.get("stages") or [{}]]


def _games_of(stage: Mapping[str, Any]) -> list[str | Mapping[str, Any]]:
    game = stage.get("game", "duel")
    return game if isinstance(game, list) else [game]


def _training_game(training: Training) -> str:
    recipe = training.recipe
    changes = [f"{key} {recipe[key]}" for key in ("map", "max_turns", "difficulty") if recipe.get(key) is not None]
    if recipe.get("curriculum"):
        changes.append(f"difficulties {recipe['curriculum']}")
    *others, last = dict.fromkeys(_game_in_recipe(game) for stage in _stages_of(training) for game in _games_of(stage))
    name = f"{', '.join(others)} and {last}" if others else last
    return f"{name} ({', '.join(changes)})" if changes else name


def _game_in_recipe(game: str | Mapping[str, Any]) -> str:
    if not isinstance(game, Mapping):
        return game
    return str(game["base"]) if game.keys() - {"opponent"} == {"base"} else "a game of its recipe's own"


def _training_rivals(training: Training) -> str:
    stages = _stages_of(training)
    rivals = dict.fromkeys(rival for stage in stages for rival in _rivals_in(stage))
    selves = rivals.keys() & {stage.get("name") for stage in stages}
    met_itself = selves or any(stage.get("self_play") for stage in stages)
    return ", ".join(rival for rival in rivals if rival not in selves) + (" and itself" if met_itself else "")


def _rivals_in(stage: Mapping[str, Any]) -> Iterator[str]:
    games, listed = _games_of(stage), stage.get("opponents") or []
    is_by_game = any(isinstance(each, list) for each in listed)
    for game, names in zip(games, listed if is_by_game else [listed] * len(games), strict=False):
        yield from names or [(isinstance(game, Mapping) and game.get("opponent")) or "the game's own rival"]


def player_notes(player: Contender, spec: GameSpec) -> Iterator[str]:
    policy = player.policy
    if policy is None:
        return
    if not policy.fog:
        yield f"{player.name} plays with fog off, as it was trained: it sees the whole map."
    if training := policy.training:
        if training.rules_version != RULES_VERSION:
            yield (
                f"{player.name} was trained under version {training.rules_version} of the rules, "
                f"and plays under version {RULES_VERSION}."
            )
        if spec.fingerprint not in training.game_hash.split("+"):
            yield f"{player.name} was trained on {_training_game(training)}, whose settings differ from this game's."
    for note in policy.notes:
        yield f"{player.name} {note}"


def notes_of(contest: Contest) -> list[str]:
    spec, notes = contest.spec, []
    if spec.has_fixed_map:
        notes.append("Every game was played on one map, so the seed is the sample and the map was not held out.")
    elif contest.seeds[-1] >= FIRST_VALIDATION_SEED:
        notes.append("Seeds from 2^20 up are those of validation and training, so these maps were not held out.")
    rival, difficulty = contest.players[-1], spec.scenario.difficulty
    if contest.command != "tournament" and contest.sides > 1:
        if "difficulty" in spec.ranges:
            notes.append(f"The difficulty differs from map to map, and only {EVEN_DIFFICULTY} is even.")
        elif difficulty != EVEN_DIFFICULTY:
            pace = "faster" if difficulty > EVEN_DIFFICULTY else "more slowly"
            notes.append(
                f"At difficulty {difficulty} the rival grows, builds and learns {pace} than the player; "
                f"{EVEN_DIFFICULTY} is even."
            )
        if spec.seats > 2 and rival.brain is classic:
            notes.append('With more than two seats, classic treats the player as "the human", and no other seat so.')
    names = [method.name for method in contest.methods for _ in method.players]  # so that its runs share their notes
    playing = [replace(each, name=names[place]) if place < len(names) else each for place, each in _playing(contest)]
    notes += _ally_notes(contest, playing)
    return list(
        dict.fromkeys(notes + [note for each in (*playing, *contest.allies) for note in player_notes(each, spec)])
    )


def _ally_notes(contest: Contest, playing: list[Contender]) -> Iterator[str]:
    whose = "each player's side" if contest.command == "tournament" else "the player's side"
    for ally in contest.allies:
        yield f"{ally.name} plays the other seats of {whose}."
    if contest.sides == contest.spec.seats:
        return
    for player in playing:
        training = player.policy.training if player.policy else None
        if training and contest.spec.fingerprint in training.game_hash.split("+"):
            trained = training.recipe.get("ally", SELF)
            played = contest.ally_name if contest.command == "tournament" or player is not contest.players[-1] else SELF
            if trained != played:
                yield f"{player.name} was trained with the ally {trained}, and here its ally is {played}."
