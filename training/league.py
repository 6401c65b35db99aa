"""How often each rival is drawn: the scripts, earlier stages and past selves."""

from collections.abc import Iterable, Sequence

import numpy as np

from .collecting.rollouts import Episode

SHARES = 1000  # that of self-play is rounded to so many, but never to none or to all
MEMORY = 30  # games, over which a score against a rival is averaged
UNTRIED = 0.5  # the score against one that has not been met
LEAST_WEIGHT = 0.02  # of one that always loses, lest the learner forget how to beat it


class League:
    """If it `favours_winners`, a rival's weight grows with the square of what it wins, as in AlphaStar."""

    def __init__(self, scores: dict[str, float], favours_winners: bool, self_play: float) -> None:
        """`scores` are the learner's, and are kept up to date in place."""
        self.scores = scores
        self.favours_winners = favours_winners
        self.own_shares = min(max(round(SHARES * self_play), self_play > 0), SHARES - (self_play < 1))

    def note(self, episodes: Iterable[Episode]) -> None:
        for episode in episodes if self.favours_winners else ():
            for key in (_key(episode.name, rival) for rival in episode.rivals):
                score = self.scores.get(key, UNTRIED)
                self.scores[key] = round(score + (episode.points - score) / MEMORY, 4)

    def tickets(self, games: Sequence[str], selves: Sequence[str], rivals: Sequence[str]) -> list[int]:
        """For each of the selves, which together keep their share, and then for each of the rivals."""
        own = self.own_shares if selves else 0
        to_a_share = max(1, len(selves)) * len(rivals)  # so that equals can have as many
        return self._dealt(games, selves, own * to_a_share) + self._dealt(games, rivals, (SHARES - own) * to_a_share)

    def _dealt(self, games: Sequence[str], names: Sequence[str], tickets: int) -> list[int]:
        """One to each, and the rest by weight."""
        if not tickets:
            return [0] * len(names)
        marks = np.cumsum([0, *(sum(self._weight(game, name) for game in games) for name in names)])
        return [1 + int(count) for count in np.diff(np.rint(marks * (tickets - len(names)) / marks[-1]))]

    def _weight(self, game: str, name: str) -> float:
        return LEAST_WEIGHT + (1 - self.scores.get(_key(game, name), UNTRIED)) ** 2 if self.favours_winners else 1


def _key(game: str, rival: str) -> str:
    return f"{game} against {rival}"
