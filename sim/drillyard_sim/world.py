"""Two armies in an arena: the arrays that the tick works on, and the Python around its loop."""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from drillyard_sim import second_core
from drillyard_sim.armoury.patterns import patterns_of
from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.engine import constants as game
from drillyard_sim.engine.constants import BLUE, RED
from drillyard_sim.engine.fitness import judge_brains
from drillyard_sim.engine.spawning import deploy, make_way
from drillyard_sim.engine.state import ARENA, ARMY, CAPACITY, FOREVER, NEVER, SCRATCH_ROWS, Minds
from drillyard_sim.engine.tick import (
    EVERYONE,
    FIRST_HALF,
    FORK,
    JOIN,
    SECOND_HALF,
    SENSED,
    STEP,
    TELEPORT_AND_STEP,
    run_ticks,
)
from drillyard_sim.engine.walls import index_walls, nearest_clear, with_edges
from drillyard_sim.evolution import Evolution
from drillyard_sim.frame import Frame, frame_of
from drillyard_sim.physics import Layers, Physics
from drillyard_sim.rules import Rules
from drillyard_sim.scenario import Point, Scenario
from drillyard_sim.team import Brain, Team
from drillyard_sim.view import OwnMeasures, View
from rtneat.core.chance import Stream, new_stream
from rtneat.core.compiling import Ints, Record, copy_into
from rtneat.core.lanes import WIDTH, padded
from rtneat.core.networks import allocate_activations
from rtneat.core.pool import NOBODY, Pool
from rtneat.core.realtime import replace_worst
from rtneat.genome import wired_genome
from rtneat.pools import create_pool, with_room

# One seed gives each of these its own random stream.
WORLD_STREAM, EVOLUTION_STREAM, EXAM_STREAM = range(3)
_SOLDIER_FIELDS = [
    name for name in ARMY.names or () if ARMY[name].shape[-1:] == (CAPACITY,) and name != "outcomes"
]
_SENSING = 50  # nanoseconds for each soldier
_SHARED_FROM = 700_000  # nanoseconds of sensing and thinking; with less, handing over is a loss
_ROOM_EACH = 8.0  # a zone of this radius times the root of their number holds colliding soldiers


def pool_of(
    brains: Sequence[Brain], rules: Rules, seed: int = 0, threshold: float | None = None
) -> Pool:
    genomes = [brain.genome for brain in brains]
    shape = len(rules.senses), len(rules.actions)
    stream = new_stream(seed, EVOLUTION_STREAM)
    return create_pool(genomes, *shape, rules.plan, Evolution(), stream, threshold)


def _write_rules(arena: Record, rules: Rules) -> None:
    arena.rules = rules.engine
    arena.shows_senses = bool(rules.own_senses or rules.own_sliders)
    arena.thrust = rules.top_speed * Physics.thrust(rules.inertia)
    arena.reverse_share = rules.reverse_share
    bearings = np.radians(np.resize(game.RAY_BEARINGS, WIDTH))
    arena.ray_cos[:], arena.ray_sin[:] = np.cos(bearings), np.sin(bearings)
    arena.ray_range, arena.ray_at_touch = rules.ray_range, rules.ray_at_touch
    outputs = {action: output for output, action in enumerate(rules.actions)}
    arena.action_outputs[:] = [outputs.get(action, -1) for action in game.ACTIONS]
    low, high = rules.output_range
    arena.output_gain, arena.output_offset = 2 / (high - low), -(high + low) / (high - low)


def zone_radius(soldiers: int, collides: bool, at_least: float) -> float:
    """The radius of a starting zone, widened to hold soldiers that collide."""
    return max(at_least, _ROOM_EACH * math.sqrt(soldiers) * collides)


class World:
    """It starts empty. `enlist` fills an army, and `settle` then readies the bodies."""

    def __init__(self, scenario: Scenario, rules: Rules, stream: Stream) -> None:
        self.rules = rules
        self.arenas, self.armies = np.zeros(1, ARENA), np.zeros(2, ARMY)
        self.arena: Record = self.arenas[0]
        self.blue: Record = self.armies[BLUE]
        self.red: Record = self.armies[RED]
        self.arena.stream[:] = stream
        _write_rules(self.arena, rules)
        self.armies["hit_points"] = self.armies["lifetime"] = math.inf
        self.armies["lives_each"] = FOREVER
        self.armies["history_interval"] = game.TICKS_PER_SECOND
        self.armies["round_size"] = 1

        unwired = wired_genome(np.zeros((len(rules.senses), len(rules.actions))), rules.function)
        self.pools = [pool_of([Brain(unwired)], rules)] * 2
        self.minds = (self._minds_for(BLUE), self._minds_for(RED))
        self.before_breeding: Callable[[], None] | None = None  # for those who only watch
        self.after_breeding: Callable[[int], None] | None = None  # may alter that side's newborns
        self.weapons: tuple[Weapon, ...] = ()  # from FIRST_PATTERN on
        self.patterns = patterns_of(())
        self.physics: Physics | None = None
        self._segments = with_edges(np.zeros(0), *scenario.size)
        self.walls = self._edges = index_walls(self._segments, *scenario.size)
        self.scenario = Scenario()
        self.lay_out(scenario)

    @property
    def tick(self) -> int:
        return int(self.arenas["tick"][0])

    def lay_out(self, scenario: Scenario) -> None:
        """Take over the scenario's walls and flag."""
        if (scenario.flag, scenario.flag_zone) != (self.scenario.flag, self.scenario.flag_zone):
            self.arena.has_flag = scenario.flag is not None
            self.arena.flag_x, self.arena.flag_y = scenario.flag or (0, 0)
        self.scenario = scenario
        self.arena.friendly_fire = scenario.friendly_fire
        for row, name in enumerate(self.rules.own_sliders, len(game.SLIDERS)):
            self.blue.sliders[row] = scenario.own_sliders.get(name, 0.0)
        ends = np.array([(*wall.start, *wall.end) for wall in scenario.walls])
        segments = with_edges(ends, *scenario.size)
        if not np.array_equal(segments, self._segments):
            walls = index_walls(segments, *scenario.size)
            make_way(self.arenas, self.armies, walls, self.walls)
            self._segments, self.walls = segments, walls
            self._edges = index_walls(segments[:4], *scenario.size)

    def clear_place(self, point: Point) -> Point:
        """The point, or the nearest one where a soldier fits."""
        edge, (width, height) = game.RADIUS + game.WALL_HALF_WIDTH, self.scenario.size
        x, y = min(max(point[0], edge), width - edge), min(max(point[1], edge), height - edge)
        return nearest_clear(self.walls, self._edges, float(x), float(y))

    def set_home(self, side: int, rows: slice, point: Point, radius: float) -> None:
        """Say where these soldiers' lives start."""
        army: Record = self.armies[side]
        army["home_x"][rows], army["home_y"][rows] = self.clear_place(point)
        army["home_radius"][rows] = radius

    def enlist(self, side: int, pool: Pool, brains: Sequence[int], controller: int) -> None:
        """Fill an army with a soldier for each of these slots of the pool. Blue comes first."""
        army: Record = self.armies[side]
        army.count = army.standing = count = len(brains)
        army.thinks = True
        is_scored = side == BLUE and controller != game.FROZEN
        army.own_sliders = len(self.rules.own_sliders) * is_scored
        self.equip(side, slice(count), controller)
        army.brain[:count] = brains
        self.red.first_body = self.blue.count
        self.set_pool(side, pool)

    def equip(self, side: int, rows: slice, controller: int) -> None:
        """Make these rows ordinary soldiers."""
        army: Record = self.armies[side]
        army["controller"][rows] = controller
        army["weapon"][rows] = game.RIFLE
        army["mortal"][rows] = True
        army["kind"][rows] = game.NOT_AN_ENEMY
        army["born_at"][rows] = np.where(army["alive"][rows] > 0, army["born_at"][rows], NEVER)

    def arm(self, side: int, rows: slice | Ints, weapon: Weapon | None) -> None:
        """Give these soldiers a weapon, or else the rifle. What they have fired flies on."""
        if weapon and weapon not in self.weapons:
            self.set_weapons(self._with_place_for(weapon))
        number = game.FIRST_PATTERN + self.weapons.index(weapon) if weapon else game.RIFLE
        self.armies[side]["weapon"][rows] = number

    def arm_squads(self, side: int, start: int, team: Team, squads: Sequence[int] | Ints) -> None:
        """Give the soldiers from row `start` on the weapons of these squads of their team."""
        for number, weapon in enumerate(team.weapons):
            if len(rows := np.flatnonzero(np.equal(squads, number))):
                self.arm(side, start + rows, weapon)

    def set_weapons(self, weapons: tuple[Weapon, ...]) -> None:
        old = dict(zip(self.weapons, np.split(self.patterns, len(self.weapons) or 1), strict=False))
        patterns = [old[each] if each in old else patterns_of([each]) for each in weapons]
        self.weapons, self.patterns = weapons, np.concatenate([self.patterns[:0], *patterns])

    def _with_place_for(self, weapon: Weapon) -> tuple[Weapon, ...]:
        """It takes the number of one that nobody holds or has in the air, if there is one."""
        flying = self.armies["volley_pattern"][self.armies["volley_live"] > 0] // game.BEATS
        in_use = {*np.unique(self.armies["weapon"]) - game.FIRST_PATTERN, *np.unique(flying)}
        place = min(set(range(len(self.weapons) + 1)) - in_use)
        return (*self.weapons[:place], weapon, *self.weapons[place + 1 :])

    def rearrange(self, side: int, count: int, rows: Sequence[int], origins: Sequence[int]) -> None:
        """Give an army `count` rows: these take over the soldiers at `origins`; others are new."""
        army: Record = self.armies[side]
        blue, red = np.split(self.arena.motion[: self.armies["count"].sum()], [self.blue.count])
        bodies = [blue.copy(), red.copy()]
        moved = np.zeros((count, 4))
        targets, sources = np.array(rows, np.int64), np.array(origins, np.int64)
        moved[targets] = bodies[side][sources]
        bodies[side] = moved
        copy_into(self.arena.motion, np.concatenate(bodies))
        old_end = padded(army.count)
        for name in _SOLDIER_FIELDS:
            field = self.armies[name][side]
            carried = field[..., sources]
            field[..., :old_end] = 0
            field[..., targets] = carried
        army.count = army.standing = count
        self.red.first_body = self.blue.count

    def set_pool(self, side: int, pool: Pool) -> None:
        """Give a side's soldiers this pool's networks. They keep their activations."""
        self.pools[side] = pool
        minds = self._minds_for(side)
        rows, columns = np.minimum(minds.activations.shape, self.minds[side].activations.shape)
        copy_into(minds.activations, self.minds[side].activations[: rows - SCRATCH_ROWS, :columns])
        self.minds = (minds, self.minds[RED]) if side == BLUE else (self.minds[BLUE], minds)

    def _minds_for(self, side: int) -> Minds:
        pool = self.pools[side]
        activations = allocate_activations(
            pool.genomes, padded(self.armies[side]["count"]) + SCRATCH_ROWS - 1
        )
        return Minds(pool.networks, activations, pool.genomes.inputs)

    def start_lives(
        self, side: int, rows: Sequence[int] | None = None, newborn: bool = False
    ) -> None:
        """Put these soldiers, or all, at their starting places."""
        chosen = np.array(range(self.armies[side]["count"]) if rows is None else rows, np.int64)
        deploy(
            self.arenas,
            self.armies,
            side,
            self.walls,
            self.minds[side].activations,
            chosen,
            newborn,
        )

    def settle(self, rebuild: bool = False) -> None:
        """Bring pymunk's space up to date with the arrays.

        A rebuilt space has no hidden state, so from there the arrays alone decide what follows.
        """
        solid = np.repeat(self.armies["collides"] > 0, self.armies["count"]).tolist()
        counts = solid.count(False), solid.count(True)
        layers = Layers.for_scene(*counts, len(self._segments), self.scenario.size[0])
        if rebuild or self.physics is None or self.physics.layers != layers:
            for army in (self.blue, self.red):
                rows = np.arange(army.count)
                shifts = rows % layers.copies * layers.spacing * (not army.collides)
                moves = (shifts - army.layer[rows]) * army.alive[rows]
                self.arena.motion[army.first_body + rows, 0] += moves
                army.layer[rows] = shifts
            old = self.physics
            self.physics = Physics(self.arena.motion, self.arena.forces, self.rules.inertia, layers)
            if old:
                self.physics.take_over_from(old)
        self.physics.arrange([tuple(row) for row in self._segments.tolist()], solid)
        self.arena.teleported = True

    @property
    def is_over(self) -> bool:
        return bool(self.arenas["decided"][0])

    def advance(self, ticks: int) -> None:
        """Run this many ticks, or until nobody is left to run."""
        for _ in self.run(ticks):
            pass

    def get_ready(self, seconds: float = math.inf) -> bool:
        """Spend about this long on what must precede the next tick, and say if that is done."""
        assert self.physics is not None
        return self.physics.get_ready(seconds)

    def run(self, ticks: int) -> Iterator[None]:
        """As `advance`. With `arena.shows_senses`, it pauses between sensing and thinking."""
        assert self.physics is not None
        end = self.tick + ticks
        while self.tick < end and not self.is_over:
            self.get_ready()
            step, teleport = self.physics.step, self._teleporter(self.physics)
            self.arenas["stop_at"] = end
            # The loop holds no references, so these must outlive it even if a pool is replaced.
            state = self.arenas, self.armies, self.walls, self.minds, self.patterns
            measures, is_shared = self._own_measures(), self._is_worth_sharing()
            other_half = run_ticks(*state, SECOND_HALF).__next__ if is_shared else int
            for request in run_ticks(*state, FIRST_HALF if is_shared else EVERYONE):
                if request == STEP:
                    step()
                elif request == TELEPORT_AND_STEP:
                    teleport()
                    step()
                elif request == FORK:
                    forked = second_core.Offer(other_half)
                elif request == JOIN:
                    forked.finish()
                elif request == SENSED:
                    for measure in measures:
                        measure()
                    yield
                else:
                    self._breed(request)
            for side, pool in enumerate(self.pools):
                if pool.networks is not self.minds[side].networks:
                    self.set_pool(side, pool)

    def _teleporter(self, physics: Physics) -> Callable[[], None]:
        all_moved, count = self.arenas["teleported"].data, self.arenas["move_count"].data
        moves = self.arenas["moves"][0].data
        return lambda: physics.teleport(None if all_moved[0] else moves[: count[0]])

    def _is_worth_sharing(self) -> bool:
        """Whether a second core should sense and think for half of the soldiers."""
        counts, thinks = self.armies["count"].tolist(), self.armies["thinks"].tolist()
        nanoseconds = sum(  # about one for each gene of a soldier, and for each of its enemies
            counts[side] * (_SENSING + counts[1 - side] + pool.genomes.gene_count.item(0))
            for side, pool in enumerate(self.pools)
            if thinks[side]
        )
        if nanoseconds < _SHARED_FROM or not second_core.is_enabled:
            return False
        return not (self.arena["shows_senses"] or self.armies["by_path"].any())

    def view(self, side: int) -> View:
        army, foes, senses = self.armies[side], self.armies[1 - side], self.minds[side].activations
        return View(self.rules, self.scenario, self.arena, army, foes, senses)

    def _own_measures(self) -> list[OwnMeasures]:
        rules = self.rules
        return [
            OwnMeasures(self.view(side), rules, self.armies[side], self.minds[side].activations)
            for side in (BLUE, RED)
            if (rules.own_senses or rules.own_sliders) and self.armies[side]["thinks"]
        ]

    def judge(self, side: int) -> None:
        judge_brains(self.armies, side, self.pools[side].members)

    def _breed(self, side: int) -> None:
        armies, pool = self.armies, self.pools[side]  # a record's fields are slower to reach
        self.judge(side)
        if self.before_breeding:
            self.before_breeding()
        cradles = armies["born"][side, : armies["round_size"][side]]
        armies["born_count"][side] = replace_worst(pool, cradles, NOBODY)
        if pool.state["needs_room"][0]:
            self.pools[side] = with_room(pool)
        if self.after_breeding:
            self.after_breeding(side)
        if self.pools[side] is not pool:
            self.arena["stop_at"] = 0  # finish this tick, then start again with the new arrays

    def frame(self) -> Frame:
        return frame_of(self.arena, self.armies, self.pools, self.patterns)
