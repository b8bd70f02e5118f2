"""Opening a file of any of the game's kinds."""

from pathlib import Path

from drillyard_sim.files.scenarios import SCENARIO_SUFFIX, load_scenario
from drillyard_sim.files.teams import load_team
from drillyard_sim.scenario import Scenario
from drillyard_sim.sliders import training_warnings
from drillyard_sim.team import Team


def load_any(path: Path) -> Team | Scenario:
    return load_scenario(path) if path.suffix.lower() == SCENARIO_SUFFIX else load_team(path)


def describe(content: Team | Scenario) -> str:
    if isinstance(content, Team):
        return f"a valid team, {content.name}: {len(content.brains)} brains, {content.rules} rules"
    kind = "battle map" if content.is_battle_map else "exercise"
    notes = [] if content.is_battle_map else training_warnings(content)
    summary = f"{content.name}: walls {len(content.walls)}, enemies {len(content.enemies)}"
    return "\n  Note: ".join([f"a valid {kind}, {summary}", *notes])
