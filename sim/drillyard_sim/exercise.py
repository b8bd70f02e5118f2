"""Setting a world up as an exercise: a team on the blue side, scripted enemies on the red."""

import math

import numpy as np

from drillyard_sim.engine import constants as game
from drillyard_sim.engine.constants import BLUE, RED
from drillyard_sim.engine.state import CAPACITY, NEVER
from drillyard_sim.scenario import Enemy, Scenario
from drillyard_sim.world import World
from rtneat.core.compiling import Record


def set_exercise(world: World, scenario: Scenario, restart: bool) -> None:
    """Bring the world in line with the scenario. Without `restart`, the unchanged carries on."""
    before = () if restart else world.scenario.enemies
    world.lay_out(scenario)
    world.set_spawn(BLUE, scenario.spawn_point, scenario.team_collisions)
    _set_task(world.blue, scenario)
    _set_enemies(world, before, scenario.enemies)
    if restart:
        world.start_lives(BLUE)
    world.settle()


def _set_task(army: Record, scenario: Scenario) -> None:
    goal = scenario.goal
    army.lifetime, army.hit_points = scenario.lifetime, scenario.hit_points
    army.porous = not scenario.team_collisions
    army.sliders[:] = [getattr(scenario.fitness, name) for name in game.SLIDERS]
    distances = [getattr(scenario.preferred, n) for n in game.SLIDERS[: game.DISTANCE_SLIDERS]]
    army.preferred[:] = [-1 if distance is None else distance for distance in distances]
    army.goal_within[:] = math.inf
    if goal.reach:
        army.goal_within[game.ENEMY if goal.reach == "enemy" else game.FLAG] = goal.within
    army.goal_hits = (goal.hits or 0) if goal.is_set else math.inf
    army.goal_damage = math.inf if goal.max_damage is None else goal.max_damage


def _set_enemies(world: World, before: tuple[Enemy, ...], enemies: tuple[Enemy, ...]) -> None:
    if before and before == enemies:
        return
    army = world.red
    old_rows = {enemy: row for row, enemy in enumerate(before)}
    kept = [row for row, enemy in enumerate(enemies) if enemy in old_rows]
    origins = [old_rows[enemies[row]] for row in kept]
    for name in army.dtype.names:
        if army[name].shape[-1:] == (CAPACITY,):
            carried = army[name][..., origins]
            army[name][..., : army.count] = 0
            army[name][..., kept] = carried
    bodies = world.arena.motion[army.first_body :]
    bodies[kept] = bodies[origins]
    world.arena.forces[army.first_body + len(enemies)] = 0

    army.count = army.standing = len(enemies)
    fresh = [row for row, enemy in enumerate(enemies) if enemy not in old_rows]
    for row in fresh:
        _write_script(world, row, enemies[row])
    world.start_lives(RED, fresh)


def _write_script(world: World, row: int, enemy: Enemy) -> None:
    army, turret = world.red, enemy.kind == "turret"
    army.controller[row] = game.SCRIPTED
    army.brain[row] = -1
    army.born_at[row] = NEVER
    army.kind[row] = game.ENEMY_KINDS.index(enemy.kind)
    army.weapon[row] = game.RIFLE if turret else game.UNARMED
    army.home_x[row], army.home_y[row] = home = world.clear_place(enemy.at)
    army.home_heading[row] = math.radians(enemy.heading)
    army.arc[row] = math.radians(enemy.arc)
    turn_rate = math.radians(enemy.rate) / game.TICKS_PER_SECOND
    army.pace[row] = turn_rate if turret else enemy.speed / game.TOP_SPEED
    route = np.ravel([*enemy.waypoints, home])
    army.waypoints[: len(route), row] = route
    army.waypoint_count[row] = len(route) // 2
