"""What the public functions take: values, paths or shipped names, checked before any work."""

import os
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace

from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.commands import LoadScenario, Set, Together
from drillyard_sim.editing import edited
from drillyard_sim.errors import UserError
from drillyard_sim.files import folders, scenarios, teams, weapons
from drillyard_sim.rules import RULES, SHIPPED_RULES, STANDARD, Rules
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team
from rtneat import checks

Name = str | os.PathLike[str]
_MAX_SEED = 2**32 - 1


def whole_number(name: str, value: Any, least: int, most: float = float("inf")) -> int:
    try:
        return checks.whole_number(name, value, least, most)
    except ValueError as error:
        raise UserError(str(error)) from None


def seed_of(seed: Any) -> int:
    return whole_number("seed", seed, 0, _MAX_SEED)


def path_of(name: Any, kind: str) -> Path:
    if not isinstance(name, str | os.PathLike):
        raise UserError(f"Expected {kind}, and got {type(name).__name__}.")
    return Path(name).expanduser()


def find(name: Name, kind: folders.Kind) -> Path:
    return folders.find(str(path_of(name, f"the {kind}'s path or shipped name")), kind)


def rules_of(rules: Rules | str) -> Rules:
    name = rules.name if isinstance(rules, Rules) else rules
    if not (isinstance(name, str) and name in RULES):
        raise UserError(f"There are no rules {name!r:.60}. Known rules: {', '.join(RULES)}.")
    return RULES[name]


def load_team(team: Team | Name, rules: Rules | str | None = None) -> Team:
    """A team, by path or shipped name. With `rules`, it is converted and keeps its skill."""
    if not isinstance(team, Team):
        team = teams.load_team(find(team, "team"))
    return team.under(rules_of(team.rules if rules is None else rules))


def load_weapon(weapon: Weapon | Name) -> Weapon:
    """A weapon, by path or shipped name."""
    return weapon if isinstance(weapon, Weapon) else weapons.load_weapon(find(weapon, "weapon"))


def weapon_or_rifle(weapon: Weapon | Name | None) -> Weapon | None:
    is_rifle = isinstance(weapon, str) and weapons.means_rifle(weapon)
    return None if weapon is None or is_rifle else load_weapon(weapon)


def load_scenario(scenario: Scenario | Name, **changes: Any) -> Scenario:
    """A scenario, by path or shipped name. Each keyword replaces the key of that name."""
    if not isinstance(scenario, Scenario):
        scenario = scenarios.load_scenario(find(scenario, "scenario"))
    sets = tuple(Set(key, plain(value)) for key, value in changes.items())
    return edited(edited(scenario, LoadScenario(scenario)), Together(sets))


def plain(value: Any) -> Any:
    """The value as a file would hold it, with numpy's numbers as Python's."""

    def from_numpy(item: Any) -> Any:
        if not isinstance(item, np.generic | np.ndarray):
            raise UserError(f"A scenario or a command can't hold {item!r:.60}")
        return item.tolist()

    return msgspec.to_builtins(value, enc_hook=from_numpy)


def adopted(team: Team, rules: Rules) -> Team:
    """A standard team can meet one of a user's own rules, by leaving their senses unwired."""
    is_own = rules.name not in SHIPPED_RULES
    return team.under(rules) if is_own and team.rules == STANDARD.name else team


def exercise_for(scenario: Scenario | Name, rules: Rules) -> Scenario:
    scenario = load_scenario(scenario)
    return replace(scenario, teams={k: adopted(team, rules) for k, team in scenario.teams.items()})
