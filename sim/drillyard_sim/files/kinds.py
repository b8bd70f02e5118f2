"""Opening a file of any of the game's kinds."""

from collections.abc import Callable
from pathlib import Path

from drillyard_sim.files.replays import REPLAY_SUFFIX, load_replay
from drillyard_sim.files.runs import RUN_SUFFIX, WITHOUT_PAST, Run, load_run
from drillyard_sim.files.scenarios import SCENARIO_SUFFIX, load_scenario
from drillyard_sim.files.teams import load_team
from drillyard_sim.replays.replay import Replay
from drillyard_sim.scenario import Scenario
from drillyard_sim.sliders import training_warnings
from drillyard_sim.team import Team

Content = Team | Scenario | Replay | Run

_LOADERS: dict[str, Callable[[Path], Content]] = {
    SCENARIO_SUFFIX: load_scenario,
    REPLAY_SUFFIX: load_replay,
    RUN_SUFFIX: load_run,
}


def load_any(path: Path) -> Content:
    """Anything else is taken for a team, as OpenNERO's go by many endings."""
    return _LOADERS.get(path.suffix.lower(), load_team)(path)


def describe(content: Content) -> str:
    if isinstance(content, Team):
        return f"a valid team, {content.name}: {len(content.brains)} brains, {content.rules} rules"
    if isinstance(content, Replay):
        blue, red = content.billing.armies
        return f"a valid replay, {blue.name} against {red.name}: {content.ticks:,} ticks"
    if isinstance(content, Run):
        team, ticks = content.team, content.team.trained_ticks
        note = "" if content.past else f"\n  Note: {WITHOUT_PAST}"
        return f"a valid run, {team.name} in {content.scenario.name}: {ticks:,} ticks{note}"
    kind = "battle map" if content.is_battle_map else "exercise"
    notes = [] if content.is_battle_map else training_warnings(content)
    enemies = sum(enemy.count for enemy in content.enemies)
    summary = f"{content.name}: walls {len(content.walls)}, enemies {enemies}"
    return "\n  Note: ".join([f"a valid {kind}, {summary}", *notes])
