"""Testing a whole team, frozen, with fresh spawn positions and headings."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from drillyard_sim.engine.constants import BLUE, FROZEN
from drillyard_sim.errors import UserError
from drillyard_sim.exercise import advance_exercise, begin_exercise, check_enemies
from drillyard_sim.layouts import unseen_layout
from drillyard_sim.rules import Rules
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Brain, Team
from drillyard_sim.world import EXAM_STREAM, World, pool_of
from rtneat.core.chance import new_stream

LIVES_EACH = 4
_TICKS_AT_A_TIME = 100

OnProgress = Callable[[float], object]  # it gets the share that is done


class ExamResult(NamedTuple):
    lives: int
    successes: int

    @property
    def success_rate(self) -> float:
        return self.successes / self.lives

    @classmethod
    def total(cls, results: Iterable[ExamResult]) -> ExamResult:
        return cls(*map(sum, zip(*results, strict=True)))


def frozen_world(
    brains: Sequence[Brain], rules: Rules, scenario: Scenario, seed: int, lives_each: int
) -> World:
    world = World(scenario, rules, new_stream(seed, EXAM_STREAM))
    world.enlist(BLUE, pool_of(brains, rules), range(len(brains)), FROZEN)
    world.blue.lives_each = lives_each
    begin_exercise(world, scenario)
    return world


def exam(
    team: Team,
    scenario: Scenario,
    seed: int = 0,
    lives_each: int = LIVES_EACH,
    on_progress: OnProgress = lambda share: None,
) -> ExamResult:
    """Every brain, newborns too, lives this many lives. Nobody learns."""
    if not scenario.goal.is_set:
        raise UserError(f"{scenario.name} has no [goal], so an exam has nothing to count.")
    check_enemies(scenario, team)
    world = frozen_world(team.brains, team.rule_set, scenario, seed, lives_each)
    world.arm_squads(BLUE, 0, team, [brain.squad for brain in team.brains])
    ticks = lives_each * scenario.lifetime
    for done in range(0, ticks, _TICKS_AT_A_TIME):
        on_progress(done / ticks)
        advance_exercise(world, min(_TICKS_AT_A_TIME, ticks - done))
    return ExamResult(int(world.blue.finished), int(world.blue.successes))


def unseen_exam(
    team: Team,
    scenario: Scenario,
    seed: int = 0,
    layouts: int = 8,
    on_progress: OnProgress = lambda share: None,
) -> ExamResult:
    """One life for every brain on each of several rotated, mirrored and shifted layouts."""

    def sit(number: int) -> ExamResult:
        own_seed = seed * layouts + number
        layout = unseen_layout(scenario, own_seed)
        return exam(
            team, layout, own_seed, 1, lambda share: on_progress((number + share) / layouts)
        )

    return ExamResult.total(map(sit, range(layouts)))
