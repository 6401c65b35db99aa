"""`AISkirmishPlayer`: an `AIPlayer` that picks its own enemy."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from ...sim.game import EVEN_DIFFICULTY, Game
from ...sim.mechanics.diplomacy import PEACE, WAR, commands_respect, turns_bound
from ...sim.numbers import FAR, NONE, SeatNumber
from ...sim.state.player import Player
from ...sim.state.teams import ALLIES
from ..space import is_getting_away
from .ai_player import AIPlayer
from .conditions import nearest_city_of
from .memory import Memory, Personality

CRIPPLED: Final = 1_000_000  # added to a rival's squared distance, so that it comes last
OVERSEAS: Final = 900
ALREADY_HUNTED: Final = 100
HUNTING_US: Final = 50


@final
@mypyc_attr(serializable=True)
class AISkirmishPlayer(AIPlayer):
    def __init__(self, personalities: list[Personality]) -> None:
        """Given several personalities, it draws one for each game."""
        super().__init__(personalities[0])
        self.personalities = personalities

    def begin(self, game: Game, player: Player) -> None:
        self.personality = self.personalities[self.chance.below(len(self.personalities))]
        super().begin(game, player)

    def is_skirmish_ai(self) -> bool:
        return True

    def team_cool_down(self, game: Game, player: Player) -> i64:
        return max(1, super().team_cool_down(game, player) + 3 * (EVEN_DIFFICULTY - game.scenario.difficulty))

    def update(self, game: Game, player: Player) -> None:
        if self.enemy == NONE or not self._is_worth_keeping(game, player, game.players[self.enemy]):
            self.enemy = self._pick_enemy(game, player)
        super().update(game, player)

    def _is_worth_keeping(self, game: Game, player: Player, enemy: Player) -> bool:
        return len(enemy.units) > 0 and len(enemy.cities) > 0 and self._is_fair_game(game, player, enemy)

    def _is_fair_game(self, game: Game, player: Player, rival: Player) -> bool:
        """One that it is not at peace with, or would break the peace with."""
        if not rival.alive or player.regard[rival.seat] == ALLIES:
            return False
        if not player.covered_by_peace(rival.seat):
            return True
        return game.scenario.diplomacy and self._wants_a_war(game, player, rival)

    def _wants_a_war(self, game: Game, player: Player, rival: Player) -> bool:
        if turns_bound(game, player, rival.seat) > 0:
            return False
        if is_getting_away(player, rival) or (2 * game.turn > game.scenario.max_turns and player.score < rival.score):
            return True
        return game.turn >= self.personality.war_from and not commands_respect(game, rival)

    def _pick_enemy(self, game: Game, player: Player) -> i64:
        """The nearest, but spreading out over the rivals that other skirmish players have picked."""
        enemy: i64 = NONE
        lowest: i64 = FAR
        for rival in game.players[: game.civilizations]:
            if not self._is_fair_game(game, player, rival):
                continue
            base = nearest_city_of(game, rival, player.start, False)
            distance = game.grid.distance(player.start, rival.start if base == NONE else base)
            score = distance * distance + (CRIPPLED if base == NONE or not rival.units else 0)
            score += 0 if game.world.regions.can_walk(player.start, base) else OVERSEAS
            for seat, brain in enumerate(game.brains):
                # A brain that only advises a policy must leave no trace in the game.
                if isinstance(brain, Memory) and brain is not self and game.players[seat].outside == 0:
                    score += ALREADY_HUNTED if brain.get_ai_enemy() == rival.seat else 0
                    score -= HUNTING_US if seat == rival.seat and brain.get_ai_enemy() == player.seat else 0
            if score < lowest:
                enemy, lowest = rival.seat, score
        return enemy

    def stance_for(self, game: Game, player: Player, other: SeatNumber) -> i64:
        return WAR if other == self.enemy and self._wants_a_war(game, player, game.players[other]) else PEACE
