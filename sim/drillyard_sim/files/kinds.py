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
from drillyard_sim.files.examples import EXAMPLE_SUFFIX, load_example
from drillyard_sim.files.experiments import load_experiment
from drillyard_sim.files.replays import REPLAY_SUFFIX, load_replay
from drillyard_sim.files.runs import RUN_SUFFIX, Run, load_run
from drillyard_sim.files.scenarios import SCENARIO_SUFFIX, kind_of_toml, load_scenario
from drillyard_sim.files.signs import real_kind
from drillyard_sim.files.teams import TEAM_SUFFIX, load_team
from drillyard_sim.files.weapons import WEAPON_SUFFIX, load_weapon
from drillyard_sim.files.wording import printable
from drillyard_sim.lab.experiment import Experiment
from drillyard_sim.replays.replay import Replay
from drillyard_sim.rules import RULES, STANDARD
from drillyard_sim.scenario import Scenario
from drillyard_sim.sliders import training_warnings
from drillyard_sim.team import Team

_NOTE, _LONGEST_LINE = "\n  Note: ", 500


class AdviceFile(NamedTuple):
    text: str
    rules: str  # under which it is valid


Content = Team | Scenario | Replay | Run | Course | AdviceFile | Example | Experiment | Weapon


def _load_toml(path: Path) -> Content:
    kind = kind_of_toml(path)
    if kind == "an experiment":
        return load_experiment(path)
    return load_course(path) if kind == "a course" else load_scenario(path)


def _load_advice(path: Path) -> AdviceFile:
    for rules in RULES.values():
        with contextlib.suppress(UserError):
            return AdviceFile(load_advice(path, rules), rules.name)
    return AdviceFile(load_advice(path, STANDARD), STANDARD.name)  # which says what is wrong


def _load_text(path: Path) -> Team | AdviceFile:
    """OpenNERO's teams are .txt files too."""
    try:
        return _load_advice(path)
    except UserError as error:
        with contextlib.suppress(UserError):
            return load_team(path)
        raise UserError(f"{error}. (It isn't a team, so it was read as advice.)") from None


_BY_ENDING: dict[str, Callable[[Path], Content]] = {
    SCENARIO_SUFFIX: _load_toml,
    TEAM_SUFFIX: load_team,
    REPLAY_SUFFIX: load_replay,
    RUN_SUFFIX: load_run,
    EXAMPLE_SUFFIX: load_example,
    WEAPON_SUFFIX: load_weapon,
    ".advice": _load_advice,
}
_TOML_ENDINGS = dict.fromkeys(("scenario", "course", "experiment", "mission"), SCENARIO_SUFFIX)


def load_any(path: Path) -> Content:
    """By its ending. One that isn't ours, such as the .txt that Notepad adds, tells nothing."""
    ending = path.suffix.lower()
    if ending not in _BY_ENDING and (kind := real_kind(path)):
        return _BY_ENDING.get(_TOML_ENDINGS.get(kind, f".{kind}"), load_team)(path)
    return _BY_ENDING.get(ending, _load_text if ending == ".txt" else load_team)(path)


def describe(content: Content) -> str:
    summary, *notes = _summary(content).split(_NOTE)
    return _NOTE.join(printable(line, _LONGEST_LINE) for line in (summary, *notes))


def _summary(content: Content) -> str:
    if isinstance(content, Team):
        size = f"{len(content.brains):,} brain{'s' * (len(content.brains) > 1)}"
        names = dict.fromkeys(each.name if each else "the rifle" for each in content.weapons)
        arms = f", armed with {' and '.join(names)}" * any(content.weapons)
        return f"a valid team, {content.name}: {size}, {content.rules} rules{arms}"
    if isinstance(content, Weapon):
        size = f"hidden neurons {len(content.genome.hidden)}, links {sum(content.genome.enabled)}"
        return f"a valid weapon, {content.name}: generation {content.generation:,}, {size}"
    if isinstance(content, Replay):
        blue, red = content.billing.armies
        return f"a valid replay, {blue.name} against {red.name}: {content.ticks:,} ticks"
    if isinstance(content, Run):
        team, ticks = content.team, content.team.trained_ticks
        note = _NOTE + content.note if content.note else ""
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
        return _NOTE.join([f"a valid course, {summary}", *content.warnings()])
    kind = "battle map" if content.is_battle_map else "exercise"
    notes = [] if content.is_battle_map else training_warnings(content)
    enemies = sum(enemy.count for enemy in content.enemies)
    summary = f"{content.name}: walls {len(content.walls)}, enemies {enemies}"
    return _NOTE.join([f"a valid {kind}, {summary}", *notes, *content.wall_warnings()])
