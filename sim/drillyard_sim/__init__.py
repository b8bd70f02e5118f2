"""The world of Drillyard, with no window. docs/python.md is the manual for the names below."""

from typing import TYPE_CHECKING

from rtneat.lazy import lazy_exports

if TYPE_CHECKING:
    from drillyard_sim import commands as commands
    from drillyard_sim.armoury.weapon import Weapon as Weapon
    from drillyard_sim.errors import UserError as UserError
    from drillyard_sim.scenario import Enemy as Enemy
    from drillyard_sim.scenario import Scenario as Scenario
    from drillyard_sim.scenario import Wall as Wall
    from drillyard_sim.scripting.actions import arm as arm
    from drillyard_sim.scripting.actions import examine as examine
    from drillyard_sim.scripting.actions import fight as fight
    from drillyard_sim.scripting.actions import parallel_env as parallel_env
    from drillyard_sim.scripting.actions import save as save
    from drillyard_sim.scripting.arguments import load_scenario as load_scenario
    from drillyard_sim.scripting.arguments import load_team as load_team
    from drillyard_sim.scripting.arguments import load_weapon as load_weapon
    from drillyard_sim.scripting.own_rules import define_rules as define_rules
    from drillyard_sim.scripting.training import Training as Training
    from drillyard_sim.team import Team as Team
    from drillyard_sim.view import View as View

# Imported on first use, so that the light modules of this package don't wait for numba.
_HOMES = {
    "commands": "",
    "UserError": "errors",
    **dict.fromkeys(("Enemy", "Scenario", "Wall"), "scenario"),
    **dict.fromkeys(("arm", "examine", "fight", "parallel_env", "save"), "scripting.actions"),
    **dict.fromkeys(("load_scenario", "load_team", "load_weapon"), "scripting.arguments"),
    "define_rules": "scripting.own_rules",
    "Training": "scripting.training",
    "Team": "team",
    "View": "view",
    "Weapon": "armoury.weapon",
}
__all__ = list(_HOMES)
__getattr__, __dir__ = lazy_exports(__name__, _HOMES)
