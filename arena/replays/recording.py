"""Recording a match as a replay. It does not change the game that is played."""

import functools
import importlib.metadata
from typing import Any

import numpy as np

from ...baselines.classic.mind import Mind
from ...baselines.team.memory import Memory
from ...configs.games import GameSpec
from ...play.match import Match, play_on
from ...play.seat.arguments import advance_name
from ...sim.checksum import RULES_VERSION, checksum
from ...sim.decisions import STRATEGY
from ...sim.fields import copy_of
from ...sim.fog.view import View
from ...sim.game import TICKS_TO_A_TURN, Game
from ...sim.map.regions import ISLETS
from ...sim.mechanics.endings import goal_progress
from ...sim.mechanics.research import research_cost
from ...sim.mechanics.score import score_of
from ...sim.mechanics.sight import survey
from ...sim.numbers import NONE, has_bit
from ...sim.rules.records import BUILDINGS, FIRST_BUILDING, ITEMS
from ...sim.rules.rows import CITY_WALLS, PALACE
from ...sim.state.intel import Intel
from ...sim.state.player import Player
from ...sim.state.scenario import NO_GOAL
from ...sim.state.teams import MISSIONS
from ...sim.turn import CITY_PHASE, ECONOMY
from ...staff.brain import StaffedBrain
from ...staff.knowledge.mission import MISSION_NAMES
from .replay import Decision, Frame, Replay, SeatFrame, ViewFrame
from .sides import Rows, Side, tiles_of


def record(match: Match, spec: GameSpec) -> Replay:
    """Play a new match to its end."""
    recorder = Recorder(match)
    recorder.frame()
    while not match.game.is_over():
        play_on([match], match.game.turn + 1)
        recorder.frame()
    return recorder.replay(spec)


class Recorder:
    """Ask it for a frame whenever a turn has gone by. Given a replay of the match so far, it goes on from that."""

    def __init__(self, match: Match, earlier: Replay | None = None) -> None:
        self.match = match
        self.game = game = match.game
        game.events = (earlier and game.events) or []  # a position may bring some from before the first frame
        for player in game.players[: game.civilizations]:
            # Scripts that read the true map have no view until now, and never look at the one that they get.
            player.intel = player.intel or Intel(game.world, player.seat, player.start, True)
        for driver in match.drivers.values():
            driver.decisions = []

        self.frames: list[Frame] = []
        self.first_tiles = np.array(
            self._tiles() if earlier is None else [earlier.terrain, earlier.features, earlier.passability]
        )
        # What the frames have told so far.
        self.tiles = self.first_tiles.copy()
        self.units = Rows()
        self.buildings = Rows()
        self.sides = [Side(game.grid.tiles) for _ in range(game.civilizations)]
        self.missions = [Rows() for _ in range(game.civilians)]
        self.fog_maps = np.zeros((game.civilians, game.grid.blocks), np.int64)
        for frame in earlier.frames if earlier else []:
            self._absorb(frame)

    def frame(self) -> Frame:
        game = self.game
        tiles = np.array(self._tiles())
        changed = np.flatnonzero((tiles != self.tiles).any(0))
        units = self.units.changes_to(self._units())
        frame = Frame(
            turn=game.turn,
            tiles=np.vstack([changed, tiles[:, changed]]).T.tolist(),
            cities=[
                (city.tile, city.owner, city.size, city.item, city.has(CITY_WALLS), city.has(PALACE), city.rioting)
                for player in game.players
                for city in player.cities
            ],
            units=[row for row in units if len(row) > 1],
            gone=[row[0] for row in units if len(row) == 1],
            seats=[self._seat(seat) for seat in range(game.civilians)],
            events=[(event.what, event.seat, event.other, event.tile, event.detail) for event in game.events or []],
            buildings=self.buildings.changes_to(self._buildings()),
            goal_progress=None if game.scenario.goal == NO_GOAL else goal_progress(game),
            is_race_open=game.apollo_builder != NONE,
        )
        game.events = []
        for driver in self.match.drivers.values():
            driver.decisions = []
        self._absorb(frame)
        return frame

    def replay(self, spec: GameSpec | None = None) -> Replay:
        """Of the frames so far. `spec` is the game as it was asked for, if the match was drawn from that."""
        match, game = self.match, self.game
        rules, regions, spec = game.rules, game.world.regions, spec or match.spec
        terrain, features, passability = self.first_tiles.tolist()
        return Replay(
            hegemon=importlib.metadata.version("hegemon"),
            rules_version=RULES_VERSION,
            game=spec.name,
            game_hash=spec.fingerprint,
            game_settings=dict(spec.settings),
            seed=str(game.seed),
            players=match.names,
            policies={seat: driver.policy.env_id for seat, driver in match.drivers.items()},
            winners=[seat for seat in range(game.civilizations) if match.outcome(seat) == "win"],
            cause=game.cause,
            checksum=checksum(game),
            width=game.grid.width,
            height=game.grid.height,
            wrap=game.grid.wrap,
            terrain_names=[ground.name for ground in rules.terrain],
            item_names=[rules.item_name(item) for item in range(ITEMS)],
            unit_types=[(kind.name, kind.role, kind.attack, kind.defence, kind.sight) for kind in rules.units],
            land_regions=tiles_of(regions.land.of).tolist(),
            water_regions=tiles_of(regions.water.of).tolist(),
            frames=self.frames,
            terrain=terrain,
            features=features,
            passability=passability,
        )

    def _absorb(self, frame: Frame) -> None:
        self.frames.append(frame)
        for tile, *values in frame.tiles:
            self.tiles[:, tile] = values
        self.units.absorb([*frame.units, *((number,) for number in frame.gone)])
        self.buildings.absorb(frame.buildings)
        for seat, told in enumerate(frame.seats):
            self.missions[seat].absorb(told.missions)
            for block, marks in told.fog_map:
                self.fog_maps[seat, block] = marks
            if told.view:
                self.sides[seat].absorb(told.view)

    def _tiles(self) -> list[np.ndarray]:
        world = self.game.world
        return [tiles_of(plane) for plane in (world.terrain, world.features, world.passability)]

    def _units(self) -> dict[int, tuple[int, ...]]:
        rows: dict[int, tuple[int, ...]] = {}
        for player in self.game.players:
            is_scripted = player.seat not in self.match.drivers  # a script beside a policy has errands too
            for unit in player.units:
                goal = unit.errand.destination if unit.goal == NONE and is_scripted else unit.goal
                rows[unit.id] = unit.id, unit.tile, unit.owner, unit.kind.id, unit.team, goal
        return rows

    def _buildings(self) -> dict[int, tuple[int, ...]]:
        return {
            city.tile: (city.tile, *_items_in(city.buildings))
            for player in self.game.players
            for city in player.cities
            if city.buildings
        }

    def _seat(self, seat: int) -> SeatFrame:
        game = self.game
        player, brain, driver = game.players[seat], game.brains[seat], self.match.drivers.get(seat)
        tables = player.tables
        # Of the script beside a policy, only the plans that a Strategy policy sets are the policy's own.
        has_plans = driver is None or has_bit(player.outside, STRATEGY)
        plans = brain.plans if isinstance(brain, Mind) and has_plans else None
        fog_map = np.frombuffer(tables.fog_map, np.int64)  # type: ignore[call-overload]
        return SeatFrame(
            score=score_of(game, player) if game.turn == 0 else player.score,  # its first turn may be yet to come
            gold=player.gold,
            advances=player.advances,
            might=tables.military_table,
            government=player.government.name,
            regard=[player.regard[other] if player.has_met(other) else NONE for other in range(game.civilizations)],
            tables=[
                (land, defence, attack, towns, NONE if plans is None else plans[land])
                for land, (defence, attack, towns) in enumerate(
                    zip(tables.defence, tables.attack, tables.towns, strict=True)
                )
                if 1 <= land <= ISLETS and defence + attack + towns
            ],
            fog_map=[(block, fog_map[block]) for block in np.flatnonzero(fog_map != self.fog_maps[seat]).tolist()],
            targets=brain.targets.entries() if isinstance(brain, Mind) and player.alive and driver is None else [],
            teams=[
                (
                    force.team,
                    game.teams[force.team].name,
                    ("building", "gathering", MISSIONS[force.mission])[force.stage],
                    force.target,
                )
                for force in (brain.forces if isinstance(brain, Memory) and player.alive else [])
            ],
            view=self._view(seat) if seat < game.civilizations else None,
            missions=self.missions[seat].changes_to(self._missions(seat)),
            decisions=[Decision(*each) for each in (driver and driver.decisions) or []],
            units_made=player.units_made,
            known=[] if self.frames else [each.name for each in game.rules.advances if player.knows(each.id)],
            study=_study_of(game, player),
            ship=_ship_of(player),
        )

    def _missions(self, seat: int) -> dict[int, tuple[Any, ...]]:
        brain = self.game.brains[seat]
        missions = brain.notes.missions.values() if isinstance(brain, StaffedBrain) else ()
        return {
            mission.unit.id: (mission.unit.id, MISSION_NAMES[mission.kind], mission.tile)
            for mission in missions
            if mission.unit.alive and mission.unit.owner == seat
        }

    def _view(self, seat: int) -> ViewFrame:
        game = self.game
        if (game.turn, game.seat, game.phase) == (0, 0, ECONOMY):
            game = _after_a_first_look(game, seat)
        has_looked = (game.seat, game.phase) > (seat, CITY_PHASE)
        turn = game.turn if has_looked else game.turn - 1
        intel = game.players[seat].intel
        assert intel is not None
        return self.sides[seat].changes_to(View(game, intel), turn, max(0, TICKS_TO_A_TURN * turn + seat))


@functools.lru_cache(maxsize=1024)
def _items_in(buildings: int) -> tuple[int, ...]:
    return tuple(FIRST_BUILDING + building for building in range(BUILDINGS) if has_bit(buildings, building))


def _study_of(game: Game, player: Player) -> tuple[str, int, int] | None:
    if player.researching == NONE or not player.alive:
        return None
    return advance_name(game.rules, player.researching), player.bulbs, research_cost(game, player)


def _ship_of(player: Player) -> tuple[int, int, int, int, int] | None:
    ship = player.spaceship
    return (ship.structurals, ship.components, ship.modules, ship.arrives_on, ship.site) if ship.is_begun() else None


def _after_a_first_look(game: Game, seat: int) -> Game:
    """A seat takes stock when its turn comes. Before the first, it is shown what it would find now."""
    twin = copy_of(game)
    survey(twin, twin.players[seat])
    return twin
