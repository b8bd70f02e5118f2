"""The game's `Training`, with arguments as a person would write them."""

import warnings
from typing import cast

import msgspec
from msgspec.structs import replace

from drillyard_sim import commands, training
from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.coaching.advice import load_advice
from drillyard_sim.commands import Command
from drillyard_sim.courses.player import CoursePlayer
from drillyard_sim.engine.constants import BLUE, SLIDERS
from drillyard_sim.errors import UserError
from drillyard_sim.files.courses import is_advice_text, load_course
from drillyard_sim.files.examples import load_example
from drillyard_sim.files.runs import load_run
from drillyard_sim.files.schema import plainly
from drillyard_sim.rules import STANDARD, Rules
from drillyard_sim.scenario import Scenario
from drillyard_sim.scripting.arguments import (
    Name,
    adopted,
    exercise_for,
    find,
    load_scenario,
    load_team,
    path_of,
    plain,
    rules_of,
    seed_of,
    weapon_or_rifle,
    whole_number,
)
from drillyard_sim.team import Team, new_team
from drillyard_sim.view import View


class Training(training.Training):
    """A team that learns in an exercise. Without `team`, recruits start under `rules`."""

    def __init__(
        self,
        scenario: Scenario | Name,
        team: Team | Name | None = None,
        seed: int = 0,
        *,
        rules: Rules | str | None = None,
        red_team: Team | Name | None = None,
    ) -> None:
        scenario, seed = load_scenario(scenario), seed_of(seed)
        if team is None:
            recruits_rules = rules_of(STANDARD if rules is None else rules)
            team = new_team(scenario.population, seed, scenario.evolution, recruits_rules)
        else:
            team = load_team(team, rules)
        red = None if red_team is None else adopted(load_team(red_team), team.rule_set)
        super().__init__(exercise_for(scenario, team.rule_set), team, seed, red)

    @classmethod
    def load(cls, path: Name) -> Training:
        """A saved run, which goes on exactly as it would have if this release saved it."""
        resumed, tick = load_run(path_of(path, "a run's path")).resume(0, cls)
        resumed.advance(tick - resumed.tick)
        return cast("Training", resumed)

    @classmethod
    def from_course(
        cls,
        course: Name,
        team: Team | Name | None = None,
        seed: int | None = None,
        *,
        rules: Rules | str | None = None,
    ) -> Training:
        """The run at the end of a course. `team`, `seed` and `rules` override the course's."""
        given = None if team is None else load_team(team, rules)
        rule_set = given.rule_set if given else None if rules is None else rules_of(rules)
        plan = load_course(find(course, "course"), rule_set)
        rule_set, first = rule_set or plan.rule_set, given or plan.team
        plan = replace(plan, rules=rule_set.name, team=first and first.under(rule_set))
        player = CoursePlayer.start(plan, seed=None if seed is None else seed_of(seed))
        player.advance(plan.most_ticks)
        for refusal in player.refusals:
            warnings.warn(refusal, stacklevel=2)
        finished = cls.__new__(cls)  # this class adds no state
        vars(finished).update(vars(player.training))
        return finished

    def advance(self, ticks: int) -> None:
        """Train for this many ticks, of which a game second has 30."""
        super().advance(whole_number("ticks", ticks, 0))

    def send(self, command: Command, continuing: bool = False) -> None:
        """Apply one of `commands` now. If it raises UserError, nothing has changed."""
        if not isinstance(command, Command):
            raise UserError(f"Expected one of drillyard_sim.commands, and got {command!r:.60}")
        try:
            command = msgspec.convert(plain(command), type(command))
        except msgspec.ValidationError as error:
            raise UserError(f"{type(command).__name__}: {plainly(error)}") from None
        super().send(command, continuing)

    def set_sliders(self, **weights: float) -> None:
        """Move these sliders, each to a weight from -1 to 1. The others stay."""
        tables = dict.fromkeys(SLIDERS, "fitness")
        tables |= dict.fromkeys(self.world.rules.own_sliders, "own_sliders")
        if unknown := [name for name in weights if name not in tables]:
            raise UserError(f"There is no slider `{unknown[0]}`. Sliders: {', '.join(tables)}.")
        moves = (commands.Set(f"{tables[name]}.{name}", weights[name]) for name in weights)
        self.send(commands.Together(tuple(moves)))

    def switch_to(self, scenario: Scenario | Name) -> None:
        """Change the exercise, and keep the team."""
        self.send(commands.LoadScenario(exercise_for(scenario, self.world.rules)))

    def arm(self, weapon: Weapon | Name | None) -> None:
        """Give the whole team this weapon from now on. None or "rifle" disarms it."""
        self.send(commands.Arm(weapon_or_rifle(weapon)))

    def set_milestone(self, name: str) -> None:
        self.send(commands.SetMilestone(name))

    def advise(self, advice: Name) -> None:
        """Graft advice onto the team: its text, its path or the name of shipped advice."""
        if not (isinstance(advice, str) and is_advice_text(advice)):
            advice = load_advice(find(advice, "advice"), self.world.rules)
        self.send(commands.Advise(advice))

    def imitate(self, example: Name) -> None:
        """Train the team to do as a recording does, given by its path or shipped name."""
        self.send(commands.Imitate(load_example(find(example, "example"))))

    def view(self) -> View:
        """The world as own senses and sliders see it. It holds until the next command or tick."""
        return self.world.view(BLUE)

    def own_outcomes(self) -> dict[str, float | None]:
        """Each own slider's measure, as a mean over the living brains' recent lives."""
        army, outcomes = self.world.blue, {}
        for row, name in enumerate(self.world.rules.own_sliders, len(SLIDERS)):
            tallies = army.tally[row, : army.count][army.tallied[row, : army.count] > 0]
            outcomes[name] = float(tallies.mean()) if len(tallies) else None
        return outcomes
