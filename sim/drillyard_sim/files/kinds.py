"""Opening a file of any of the game's kinds."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.coaching.advice import load_advice
from drillyard_sim.coaching.example import Example
from drillyard_sim.courses.course import Course
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.errors import UserError
from drillyard_sim.files.courses import load_course
from drillyard_sim.files.disk import blaming, read_text
from drillyard_sim.files.examples import EXAMPLE_SUFFIX, load_example
from drillyard_sim.files.experiments import load_experiment
from drillyard_sim.files.replays import REPLAY_SUFFIX, load_replay
from drillyard_sim.files.runs import RUN_SUFFIX, WITHOUT_PAST, Run, load_run
from drillyard_sim.files.scenarios import SCENARIO_SUFFIX, kind_of_toml, load_scenario
from drillyard_sim.files.teams import load_team
from drillyard_sim.files.weapons import WEAPON_SUFFIX, load_weapon
from drillyard_sim.lab.experiment import Experiment
from drillyard_sim.replays.replay import Replay
from drillyard_sim.rules import RULES, STANDARD
from drillyard_sim.scenario import Scenario
from drillyard_sim.sliders import training_warnings
from drillyard_sim.team import Team


class AdviceFile(NamedTuple):
    text: str
    rules: str  # under which it is valid


Content = Team | Scenario | Replay | Run | Course | AdviceFile | Example | Experiment | Weapon


def _load_toml(path: Path) -> Content:
    kind = kind_of_toml(path)
    if kind == "an experiment":
        return load_experiment(path)
    return load_course(path) if kind == "a course" else load_scenario(path)


def _load_text(path: Path) -> Team | AdviceFile:
    """OpenNERO's teams are .txt files too."""
    with blaming(path):
        text = read_text(path)
    if "genomestart" in text.lower() or text.lstrip().startswith("{"):
        return load_team(path)
    try:
        return AdviceFile(load_advice(path, STANDARD), STANDARD.name)
    except UserError as error:
        for rules in RULES.values():
            with contextlib.suppress(UserError):
                return AdviceFile(load_advice(path, rules), rules.name)
        raise UserError(f"{error}. (It isn't a team, so it was read as advice.)") from None


_LOADERS: dict[str, Callable[[Path], Content]] = {
    SCENARIO_SUFFIX: _load_toml,
    REPLAY_SUFFIX: load_replay,
    RUN_SUFFIX: load_run,
    EXAMPLE_SUFFIX: load_example,
    WEAPON_SUFFIX: load_weapon,
    ".txt": _load_text,
    ".advice": _load_text,
}


def load_any(path: Path) -> Content:
    """Anything else is taken for a team, as OpenNERO's go by many endings."""
    return _LOADERS.get(path.suffix.lower(), load_team)(path)


def describe(content: Content) -> str:
    if isinstance(content, Team):
        return f"a valid team, {content.name}: {len(content.brains)} brains, {content.rules} rules"
    if isinstance(content, Weapon):
        size = f"hidden neurons {len(content.genome.hidden)}, links {sum(content.genome.enabled)}"
        return f"a valid weapon, {content.name}: generation {content.generation:,}, {size}"
    if isinstance(content, Replay):
        blue, red = content.billing.armies
        return f"a valid replay, {blue.name} against {red.name}: {content.ticks:,} ticks"
    if isinstance(content, Run):
        team, ticks = content.team, content.team.trained_ticks
        note = "" if content.past else f"\n  Note: {WITHOUT_PAST}"
        return f"a valid run, {team.name} in {content.scenario.name}: {ticks:,} ticks{note}"
    if isinstance(content, AdviceFile):
        return f"valid advice, for the {content.rules} rules"
    if isinstance(content, Example):
        return f"a valid example, {content.describe()}"
    if isinstance(content, Experiment):
        size = f"variants {content.variant_count}, seeds {content.seeds}"
        return f"a valid experiment, {content.name}: {size}"
    if isinstance(content, Course):
        seconds = content.most_ticks / TICKS_PER_SECOND
        summary = (
            f"{content.name}: stages {len(content.stages)}, at most {seconds:,.0f} game seconds"
        )
        return "\n  Note: ".join([f"a valid course, {summary}", *content.warnings()])
    kind = "battle map" if content.is_battle_map else "exercise"
    notes = [] if content.is_battle_map else training_warnings(content)
    enemies = sum(enemy.count for enemy in content.enemies)
    summary = f"{content.name}: walls {len(content.walls)}, enemies {enemies}"
    return "\n  Note: ".join([f"a valid {kind}, {summary}", *notes])
