"""How often each rival is drawn: the scripts, earlier stages and past selves."""

from collections.abc import Iterable, Sequence

from .collecting.rollouts import Episode

TICKETS = 1000  # in all, about. Nobody is left with none
MEMORY = 30  # games, over which a score against a rival is averaged
UNTRIED = 0.5  # the score against one that has not been met
LEAST_WEIGHT = 0.02  # of one that always loses, lest the learner forget how to beat it


class League:
    """If it `favours_winners`, a rival's weight grows with the square of what it wins, as in AlphaStar."""

    def __init__(self, scores: dict[str, float], favours_winners: bool, self_play: float) -> None:
        """`scores` are the learner's, and are kept up to date in place."""
        self.scores = scores
        self.favours_winners = favours_winners
        self.self_play = self_play

    def note(self, episodes: Iterable[Episode]) -> None:
        for episode in episodes if self.favours_winners else ():
            for key in (_key(episode.name, rival) for rival in episode.rivals):
                score = self.scores.get(key, UNTRIED)
                self.scores[key] = round(score + (episode.points - score) / MEMORY, 4)

    def tickets(self, games: Sequence[str], selves: Sequence[str], rivals: Sequence[str]) -> list[int]:
        """For each of the selves, which together keep their share, and then for each of the rivals."""
        own = self.self_play if selves else 0
        return self._dealt(games, selves, own) + self._dealt(games, rivals, 1 - own)

    def _dealt(self, games: Sequence[str], names: Sequence[str], share: float) -> list[int]:
        weights = [sum(self._weight(game, name) for game in games) for name in names]
        return [max(share > 0, round(TICKETS * share * weight / sum(weights))) for weight in weights]

    def _weight(self, game: str, name: str) -> float:
        return LEAST_WEIGHT + (1 - self.scores.get(_key(game, name), UNTRIED)) ** 2 if self.favours_winners else 1


def _key(game: str, rival: str) -> str:
    return f"{game} against {rival}"
