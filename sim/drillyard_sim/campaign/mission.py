"""A mission: an exercise, the steps that its card asks for, and the exam that ends it."""

from functools import cache
from typing import Annotated

from msgspec import Meta, field

from drillyard_sim.coaching.advice_neurons import advised_members
from drillyard_sim.engine.constants import BLUE
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.scenario import Point, Scenario, Slider, Table, Wall
from drillyard_sim.team import Team, new_team
from drillyard_sim.training import Training

Share = Annotated[float, Meta(gt=0, le=1)]


class Step(Table, frozen=True, kw_only=True):
    """One line of the card, with what it asks for as data."""

    say: str
    hint: str = ""
    point: tuple[str, ...] = ()  # controls that lead there; the last one in view is lit
    sliders: dict[str, Slider] = field(default_factory=dict)
    wall: Wall | None = None
    flag: Point | None = None
    milestone: str | None = None
    exercise: str | None = None  # a shipped one to change to
    advice: str | None = None  # shipped advice to give
    squad: str | None = None  # one of the mission's teams, to add to an army
    success: Share | None = None  # wait for this success rate

    def is_done_in(self, training: Training) -> bool:
        """Roughly is enough, as only the exam judges. Waiting is left to `Guide`."""
        scenario = training.scenario
        return (
            all(getattr(scenario.fitness, key) / to >= 0.5 for key, to in self.sliders.items())
            and (not self.wall or bool(scenario.walls))
            and (not self.flag or scenario.flag is not None)
            and (not self.milestone or bool(training.milestones))
            and (not self.exercise or scenario.name == _name_of(self.exercise))
            and (not self.advice or advised_members(training.world.pools[BLUE].genomes) > 0)
        )


@cache
def _name_of(exercise: str) -> str:
    return shipped_scenario(exercise).name


class Paper(Table, frozen=True, kw_only=True):
    """One part of an exam. Nothing that the player does changes it."""

    name: str
    scenario: Scenario
    turned: bool = True  # whether it is sat on rotated and mirrored layouts
    rival: Team | None = None  # with one, it is a few battles on the scenario as a map


class Mission(Table, frozen=True, kw_only=True):
    key: str  # under which progress is saved
    name: str
    idea: str
    brief: str
    goal: str
    hint: str  # after a failed exam
    lesson: str  # after a passed one
    pass_mark: Share = 0.8  # in every paper
    steps: Annotated[tuple[Step, ...], Meta(min_length=1, max_length=5)]
    exercise: Scenario | None = None  # None in a mission about building an army
    papers: tuple[Paper, ...] = ()
    teams: dict[str, Team] = field(default_factory=dict)

    def recruits(self, seed: int) -> Team:
        assert self.exercise
        return new_team(self.exercise.population, seed, self.exercise.evolution)

    def stars(self, score: float) -> int:
        """One for a pass, two from half way to full marks, and three for nearly full marks."""
        return sum(score >= least for least in (self.pass_mark, (1 + self.pass_mark) / 2, 0.98))
