"""Setting a world up as an exercise: a team on the blue side, and its enemies on the red."""

import cmath
import math
from itertools import accumulate

import numpy as np
from msgspec.structs import replace

from drillyard_sim.commands import Drive, Release
from drillyard_sim.engine import constants as game
from drillyard_sim.engine.constants import BLUE, RED
from drillyard_sim.evolution import Evolution
from drillyard_sim.rules import Rules
from drillyard_sim.scenario import Enemy, Point, Scenario
from drillyard_sim.team import Brain, Team, check_same_rules, fighters_among, new_team
from drillyard_sim.world import World, pool_of, zone_radius
from rtneat.core.compiling import Record

_DISTANCES = {None: -1, "enemy": game.ENEMY, "flag": game.FLAG, "team": game.FRIENDS}
_FARTHEST = 1e9


def set_exercise(world: World, scenario: Scenario, restart: bool) -> None:
    """Bring the world in line with the scenario. Without `restart`, the unchanged carries on."""
    before = Scenario() if restart else world.scenario
    army, collides = world.blue, scenario.team_collisions
    spawn = float(army.home_x[0]), float(army.home_y[0])
    if restart or (before.spawn_point, before.spawn_zone) != (
        scenario.spawn_point,
        scenario.spawn_zone,
    ):
        spawn = scenario.spawn_point
    world.scenario = before
    world.arena.has_flag = before.flag is not None
    world.lay_out(scenario)
    world.arena.new_walls |= restart or (before.walls, before.size) != (
        scenario.walls,
        scenario.size,
    )
    relayer, army.collides = army.collides != collides, collides
    radius = zone_radius(army.count, collides, scenario.spawn_radius)
    world.set_home(BLUE, slice(army.count), spawn, radius)
    _set_task(army, BLUE, scenario)
    world.red.lifetime, world.red.hit_points = scenario.lifetime, scenario.hit_points
    if scenario.red_team:
        relayer |= _set_red_team(world, before, scenario.red_team, restart)
    elif restart or before.enemies != scenario.enemies:
        red = world.red
        red.birth_rate = red.births_owed = red.porous = red.collides = red.by_path = 0
        _set_enemies(world, before.enemies, scenario)
    if before.walls != scenario.walls:
        xs, ys = world.red.home_x, world.red.home_y
        for _, rows in rows_of(scenario.enemies):
            if world.clear_place(home := (float(xs[rows[0]]), float(ys[rows[0]]))) != home:
                _move_home(world, RED, rows, home)
    if restart:
        world.start_lives(BLUE)
    world.settle(rebuild=relayer)


def red_team_is_placed_anew(before: Scenario, after: Scenario, restart: bool) -> bool:
    old, new = before.red_team, after.red_team
    if new is None or old is None or restart:
        return new is not None
    return (old.count, before.red_origin) != (new.count, after.red_origin)


def first_red_team(scenario: Scenario, rules: Rules, seed: int) -> Team:
    """The scenario's starting team, or else fully wired recruits."""
    assert scenario.red_team
    return scenario.red_origin or replace(
        new_team(scenario.red_team.count, seed, scenario.evolution, rules, Evolution().start),
        name="Red team",
    )


def _set_red_team(world: World, before: Scenario, red_team: Enemy, restart: bool) -> bool:
    """It is placed frozen, on blue's terms. Returns whether the bodies must be dealt again."""
    army, scenario, count = world.red, world.scenario, red_team.count
    is_new = red_team_is_placed_anew(before, scenario, restart)
    relayer = is_new or army.collides != scenario.team_collisions
    home, old = red_team.at, before.red_team
    if is_new:
        team = first_red_team(scenario, world.rules, int(world.arena.stream[0]))
        fighters = fighters_among(team.brains, count)
        world.rearrange(RED, count, [], [])
        slots = [row % len(fighters) for row in range(count)]
        world.enlist(RED, pool_of(fighters, world.rules), slots, game.FROZEN)
        world.arm_squads(RED, 0, team, [fighters[slot].squad for slot in slots])
    elif old and (old.at, old.zone) == (red_team.at, red_team.zone):
        home = float(army.home_x[0]), float(army.home_y[0])
    army.collides = scenario.team_collisions
    radius = zone_radius(count, scenario.team_collisions, scenario.spawn_radius)
    world.set_home(RED, slice(count), home, radius)
    _set_task(army, RED, scenario)
    if is_new:
        world.start_lives(RED)
    return bool(relayer)


def _move_home(world: World, side: int, rows: range, home: Point) -> None:
    radius = world.armies[side]["home_radius"][rows[0]]
    world.set_home(side, slice(rows.start, rows.stop), home, radius)


def advance_exercise(world: World, ticks: int) -> None:
    """Run on, and at every `zone_ticks` place anew whatever has a zone."""
    end, every = world.tick + ticks, world.scenario.zone_ticks
    if not world.scenario.has_zones:
        world.advance(ticks)
    while (tick := world.tick) < end and not world.is_over:
        world.advance(min(end, (tick // every + 1) * every) - tick)
        if world.tick % every == 0:
            shuffle_zones(world)


def begin_exercise(world: World, scenario: Scenario) -> None:
    """Start a short run, in which zones would otherwise never be used."""
    set_exercise(world, scenario, restart=True)
    if scenario.has_zones:
        shuffle_zones(world)
        world.start_lives(BLUE)


def shuffle_zones(world: World) -> None:
    scenario = world.scenario
    rng = np.random.default_rng([int(world.arena.stream[0]), world.tick])

    def within(centre: Point, radius: float) -> Point:
        offset = cmath.rect(radius * math.sqrt(rng.random()), math.tau * rng.random())
        return centre[0] + offset.real, centre[1] + offset.imag

    if scenario.spawn_zone:
        spawn = within(scenario.spawn_point, scenario.spawn_zone)
        _move_home(world, BLUE, range(world.blue.count), spawn)
    if scenario.flag and scenario.flag_zone:
        flag = world.clear_place(within(scenario.flag, scenario.flag_zone))
        world.arena.flag_x, world.arena.flag_y = flag
    for enemy, rows in rows_of(scenario.enemies):
        if enemy.zone and world.red.controller[rows[0]] != game.EXTERNAL:
            _move_home(world, RED, rows, within(enemy.at, enemy.zone))
            world.start_lives(RED, rows)


def drive(world: World, order: Drive | Release) -> None:
    found = [pair for pair in rows_of(world.scenario.enemies) if pair[0].id == order.id]
    if not found or not found[0][0].is_scripted:
        raise ValueError("there is no such scripted enemy")
    (enemy, (row,)), army = found[0], world.red
    if isinstance(order, Drive):
        if not all(abs(value) <= 1e6 for value in order.aim):
            raise ValueError("it must aim at a place")
        army.controller[row], army.weapon[row] = game.EXTERNAL, max(army.weapon[row], game.RIFLE)
        army.orders[:, row] = *order.aim, order.move, order.fire
    else:
        _write_script(world, row, enemy)


def check_enemies(scenario: Scenario, team: Team) -> None:
    team.rule_set.check_own_sliders(scenario.own_sliders)
    for enemies in scenario.teams.values():
        check_same_rules(team, enemies)


def _set_task(army: Record, side: int, scenario: Scenario) -> None:
    goal, (fitness, preferred) = scenario.goal, scenario.rewards_of(side)
    army.lifetime, army.hit_points = scenario.lifetime, scenario.hit_points
    army.porous = not scenario.team_collisions
    army.sliders[: len(game.SLIDERS)] = [getattr(fitness, name) for name in game.SLIDERS]
    distances = [getattr(preferred, n) for n in game.SLIDERS[: game.DISTANCE_SLIDERS]]
    army.preferred[:] = [-1 if distance is None else distance for distance in distances]
    army.lives_remembered, army.doubt = scenario.lives_remembered, scenario.doubt
    army.by_path = scenario.score_by_path
    army.goal_reach, army.goal_within = _DISTANCES[goal.reach], goal.within
    army.goal_keep, army.goal_least = _DISTANCES[goal.keep], goal.at_least
    # An absent enemy or flag is infinitely far, which must not count as keeping away from it.
    army.goal_most = _FARTHEST if goal.at_most is None else goal.at_most
    army.goal_from = min(scenario.lifetime * (1 - goal.for_last), scenario.lifetime - 1)
    army.goal_hits = (goal.hits or 0) if goal.is_set else math.inf
    army.goal_damage = math.inf if goal.max_damage is None else goal.max_damage


def rows_of(enemies: tuple[Enemy, ...]) -> list[tuple[Enemy, range]]:
    ends = accumulate(enemy.count for enemy in enemies)
    return [
        (enemy, range(end - enemy.count, end)) for enemy, end in zip(enemies, ends, strict=True)
    ]


def _set_enemies(world: World, before: tuple[Enemy, ...], scenario: Scenario) -> None:
    army, count = world.red, sum(enemy.count for enemy in scenario.enemies)
    old_rows, new_rows = dict(rows_of(before)), rows_of(scenario.enemies)
    kept = [row for enemy, rows in new_rows if enemy in old_rows for row in rows]
    origins = [row for enemy, _ in new_rows if enemy in old_rows for row in old_rows[enemy]]
    world.rearrange(RED, count, kept, origins)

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
            else:
                squads = [brains[slot].squad for slot in army.brain[rows]]
                world.arm_squads(RED, rows.start, scenario.teams[enemy.team], squads)
    army.thinks = bool(brains)
    if brains:
        world.set_pool(RED, pool_of(brains, world.rules))
    world.start_lives(RED, sorted(set(range(count)) - set(kept)))


def _write_script(world: World, row: int, enemy: Enemy) -> None:
    """By key, as a record's attributes are slow and there may be a thousand enemies."""
    army, turret = world.red, enemy.is_turret
    army["controller"][row] = game.SCRIPTED
    army["brain"][row] = -1
    army["mortal"][row] = False
    army["kind"][row] = game.ENEMY_KINDS.index(enemy.kind)
    army["weapon"][row] = game.RIFLE if turret else game.UNARMED
    if enemy.weapon:
        world.arm(RED, slice(row, row + 1), enemy.weapon)
    army["home_heading"][row] = math.radians(enemy.heading)
    army["arc"][row] = math.radians(enemy.arc)
    turn_rate = math.radians(enemy.rate) / game.TICKS_PER_SECOND
    army["pace"][row] = turn_rate if turret else min(enemy.speed / world.rules.top_speed, 1)
    route = np.ravel([*enemy.waypoints, (army["home_x"][row], army["home_y"][row])])
    army["waypoints"][: len(route), row] = route
    army["waypoint_count"][row] = len(route) // 2
