"""A course: stages that a team trains through. It carries content, never paths, and is immutable.

It can travel as JSON: `msgspec.json.decode(msgspec.json.encode(course), type=Course)`.
"""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta, field
from msgspec.structs import replace

from drillyard_sim import commands
from drillyard_sim.coaching.example import Example
from drillyard_sim.commands import Command, Edit, PutEnemy, PutWall, Set, Together
from drillyard_sim.editing import edited
from drillyard_sim.errors import UserError
from drillyard_sim.rules import RULES, STANDARD, Rules
from drillyard_sim.scenario import Enemy, Scenario, Wall
from drillyard_sim.sliders import training_warnings
from drillyard_sim.team import Team, new_team

MAX_STAGES, MAX_TICKS = 1000, 10**10
Ticks = Annotated[int, Meta(ge=0, le=MAX_TICKS)]


class Step(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    tick: Ticks  # since the stage began
    command: Command


class Stage(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str = ""
    scenario: Scenario | None = None  # None keeps the arena
    settings: dict[str, Any] = field(default_factory=dict)  # by dotted key, sliders among them
    walls: tuple[Wall, ...] = ()  # added, or put in place of what has the same id
    enemies: tuple[Enemy, ...] = ()
    teams: dict[str, Team] = field(default_factory=dict)  # those that `enemies` come from
    arming: commands.Arm | None = None  # None keeps the team's weapons
    advice: str | None = None
    example: Example | None = None
    steps: tuple[Step, ...] = ()  # by rising tick
    milestone: str | None = None  # set when the stage ends
    ticks: Ticks  # its length, or with `success` its time limit
    success: float | None = None  # it ends once the success rate has been at least this ...
    hold: Ticks = 0  # ... for so many ticks

    def changes(self, arena: Scenario) -> Together:
        """What the stage changes in its own scenario, or else in the one that it finds."""
        edits: list[Any] = [Set(key, value) for key, value in self.settings.items()]
        items: list[Wall | Enemy] = [*self.walls, *self.enemies]
        free = max(arena.next_id(), *(item.id + 1 for item in items)) if items else 0
        for number, item in enumerate(items):
            item = replace(item, id=item.id or free + number)
            if isinstance(item, Wall):
                edits.append(PutWall(item))
            else:
                edits.append(PutEnemy(item, self.teams.get(item.team or "")))
        return Together(tuple(edits))

    def arranged(self, arena: Scenario) -> Scenario:
        """The scenario that the stage opens with, when it follows `arena`."""
        arena = self.scenario or arena
        return edited(arena, self.changes(arena))

    def edits(self, arena: Scenario) -> list[Command]:
        """The commands that take a run in `arena` to this stage."""
        if self.scenario is None:
            changes = self.changes(arena)
            return [changes] if changes.edits else []
        load = commands.LoadScenario(self.arranged(arena))
        # Loading a scenario keeps the team's size.
        size = self.settings.get("population")
        return [load] if size is None else [load, Set("population", size)]

    def coaching(self) -> list[Command]:
        advice = None if self.advice is None else commands.Advise(self.advice)
        imitation = None if self.example is None else commands.Imitate(self.example)
        return [each for each in (self.arming, advice, imitation) if each is not None]

    def without_arming(self) -> Stage:
        steps = tuple(step for step in self.steps if not isinstance(step.command, commands.Arm))
        return replace(self, arming=None, steps=steps)


class Course(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str = "Untitled"
    description: str = ""
    seed: int | None = None
    team: Team | None = None  # None begins with recruits ...
    rules: str = STANDARD.name  # ... who play under these rules
    stages: Annotated[tuple[Stage, ...], Meta(min_length=1, max_length=MAX_STAGES)]

    @property
    def rule_set(self) -> Rules:
        return self.team.rule_set if self.team else RULES[self.rules]

    @property
    def most_ticks(self) -> int:
        """How long it takes if no stage ends early."""
        return sum(stage.ticks for stage in self.stages)

    def scenarios(self) -> Iterator[tuple[int, Scenario]]:
        """Every state that the exercise goes through, with the number of its stage, from 0."""
        arena = Scenario()
        for number, stage in enumerate(self.stages):
            yield number, (arena := stage.arranged(arena))
            for step in stage.steps:
                if isinstance(step.command, Edit):
                    yield number, (arena := edited(arena, step.command))

    def warnings(self) -> list[str]:
        """What would keep a team from learning in a stage, as its steps leave it."""
        return [
            f"{f'Stage {number + 1}: ' * (len(self.stages) > 1)}{warning}"
            for number, scenario in dict(self.scenarios()).items()
            if self.stages[number].ticks
            for warning in training_warnings(scenario) + scenario.wall_warnings()
        ]

    def first_scenario(self) -> Scenario:
        if self.stages[0].scenario is None:
            raise UserError("The first stage of a course needs a `scenario`.")
        return self.stages[0].arranged(Scenario())

    def first_team(self, seed: int, given: Team | None = None) -> Team:
        """The given team, or the course's own, or recruits; of the size that stage 1 sets."""
        scenario = self.first_scenario()
        if team := given or self.team:
            sets_size = "population" in self.stages[0].settings
            return team.resized(scenario.population) if sets_size else team
        return new_team(scenario.population, seed, scenario.evolution, self.rule_set)
