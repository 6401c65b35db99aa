"""Giving a seat to another script in the middle of a game."""

from ..sim.decisions import COMMAND
from ..sim.game import Brain, Game
from ..sim.mechanics.units import dissolve_team
from ..sim.state.objects import Errand
from ..staff.brain import StaffedBrain


def hand_over(game: Game, seat: int, brain: Brain) -> None:
    """From one staff to another the missions go on."""
    before = game.brains[seat]
    if isinstance(before, StaffedBrain) and isinstance(brain, StaffedBrain):
        brain.notes, brain.chance = before.notes, before.chance
        game.brains[seat] = brain
        brain.begin(game, game.players[seat])
    else:
        begin_afresh(game, seat, brain)


def begin_afresh(game: Game, seat: int, brain: Brain) -> None:
    """The script remembers nothing. It gets the seat's random stream, and the teams that the game file names."""
    player = game.players[seat]
    named = {prototype.name for plan in game.scenario.seats[seat : seat + 1] for prototype in plan.prototypes}
    manned = {unit.team for unit in player.units} | {city.team for city in player.cities}
    for team in list(game.teams.values()):
        if team.owner == seat != team.id and not (team.name in named and team.id in manned):
            dissolve_team(game, team)
    for unit in player.units:
        unit.errand = Errand()
    brain.chance = game.brains[seat].chance
    game.brains[seat] = brain
    brain.begin(game, player)
    if game.decision == COMMAND and game.seat == seat:
        brain.take_stock(game, player)
