"""The world of Drillyard, with no window. docs/python.md is the manual for the names below."""

# Imported on first use, so that the light modules of this package don't wait for numba.
lazy from drillyard_sim import commands
lazy from drillyard_sim.armoury.weapon import Weapon
lazy from drillyard_sim.errors import UserError
lazy from drillyard_sim.scenario import Enemy, Scenario, Wall
lazy from drillyard_sim.scripting.actions import arm, examine, fight, parallel_env, save
lazy from drillyard_sim.scripting.arguments import load_scenario, load_team, load_weapon
lazy from drillyard_sim.scripting.own_rules import define_rules
lazy from drillyard_sim.scripting.training import Training
lazy from drillyard_sim.team import Team
lazy from drillyard_sim.view import View

__all__ = [
    "Enemy",
    "Scenario",
    "Team",
    "Training",
    "UserError",
    "View",
    "Wall",
    "Weapon",
    "arm",
    "commands",
    "define_rules",
    "examine",
    "fight",
    "load_scenario",
    "load_team",
    "load_weapon",
    "parallel_env",
    "save",
]
