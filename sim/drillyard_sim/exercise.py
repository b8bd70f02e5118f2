"""Setting a world up as an exercise: a team on the blue side, scripted enemies on the red."""

import math
from itertools import accumulate

import numpy as np

from drillyard_sim.engine import constants as game
from drillyard_sim.engine.constants import BLUE, RED
from drillyard_sim.engine.state import CAPACITY
from drillyard_sim.scenario import Enemy, Scenario
from drillyard_sim.team import Brain, Team, check_same_rules, fighters_among
from drillyard_sim.world import World, pool_of, zone_radius
from rtneat.core.compiling import Record


def set_exercise(world: World, scenario: Scenario, restart: bool) -> None:
    """Bring the world in line with the scenario. Without `restart`, the unchanged carries on."""
    before = Scenario() if restart else world.scenario
    world.lay_out(scenario)
    army, collides = world.blue, scenario.team_collisions
    relayer = army.collides != collides
    army.collides = collides
    radius = zone_radius(army.count, collides, scenario.spawn_radius)
    world.set_home(BLUE, slice(army.count), scenario.spawn_point, radius)
    _set_task(army, scenario)
    world.red.lifetime, world.red.hit_points = scenario.lifetime, scenario.hit_points
    if restart or before.enemies != scenario.enemies:
        _set_enemies(world, before.enemies, scenario)
    for enemy, rows in _rows_of(scenario.enemies) if before.walls != scenario.walls else ():
        world.set_home(RED, slice(rows.start, rows.stop), enemy.at, world.red.home_radius[rows[0]])
    if restart:
        world.start_lives(BLUE)
    world.settle(rebuild=relayer)


def check_enemies(scenario: Scenario, team: Team) -> None:
    for enemies in scenario.teams.values():
        check_same_rules(team, enemies)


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


def _rows_of(enemies: tuple[Enemy, ...]) -> list[tuple[Enemy, range]]:
    ends = accumulate(enemy.count for enemy in enemies)
    return [
        (enemy, range(end - enemy.count, end)) for enemy, end in zip(enemies, ends, strict=True)
    ]


def _set_enemies(world: World, before: tuple[Enemy, ...], scenario: Scenario) -> None:
    army, count = world.red, sum(enemy.count for enemy in scenario.enemies)
    old_rows, new_rows = dict(_rows_of(before)), _rows_of(scenario.enemies)
    kept = [row for enemy, rows in new_rows if enemy in old_rows for row in rows]
    origins = [row for enemy, _ in new_rows if enemy in old_rows for row in old_rows[enemy]]
    for name in army.dtype.names:
        if army[name].shape[-1:] == (CAPACITY,):
            carried = army[name][..., origins]
            army[name][..., : army.count] = 0
            army[name][..., kept] = carried
    bodies = world.arena.motion[army.first_body :]
    bodies[kept] = bodies[origins]
    army.count = army.standing = count

    brains: list[Brain] = []
    for enemy, rows in new_rows:
        if enemy.team is not None:
            fighters = fighters_among(scenario.teams[enemy.team].brains, enemy.count)
            army.brain[rows] = len(brains) + np.arange(enemy.count) % len(fighters)
            brains += fighters
        if enemy not in old_rows:
            span = slice(rows.start, rows.stop)
            world.equip(RED, span, game.FROZEN)
            world.set_home(RED, span, enemy.at, zone_radius(enemy.count - 1, True, 0))
            if enemy.team is None:
                _write_script(world, rows.start, enemy)
    army.thinks = bool(brains)
    if brains:
        world.set_pool(RED, pool_of(brains, world.rules))
    world.start_lives(RED, sorted(set(range(count)) - set(kept)))


def _write_script(world: World, row: int, enemy: Enemy) -> None:
    army, turret = world.red, enemy.kind == "turret"
    army.controller[row] = game.SCRIPTED
    army.brain[row] = -1
    army.mortal[row] = False
    army.kind[row] = game.ENEMY_KINDS.index(enemy.kind)
    army.weapon[row] = game.RIFLE if turret else game.UNARMED
    army.home_heading[row] = math.radians(enemy.heading)
    army.arc[row] = math.radians(enemy.arc)
    turn_rate = math.radians(enemy.rate) / game.TICKS_PER_SECOND
    army.pace[row] = turn_rate if turret else min(enemy.speed / world.rules.top_speed, 1)
    route = np.ravel([*enemy.waypoints, (army.home_x[row], army.home_y[row])])
    army.waypoints[: len(route), row] = route
    army.waypoint_count[row] = len(route) // 2
