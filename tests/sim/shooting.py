"""A soldier that stands still and fires along +x, in the real arena."""

import cmath
import math

import numpy as np

from drillyard_sim.armoury.weapon import INPUTS, OUTPUTS, Weapon
from drillyard_sim.engine.constants import BLUE, DAMAGE, EXTERNAL, VOLLEY_TICKS
from drillyard_sim.exercise import set_exercise
from drillyard_sim.rules import STANDARD
from drillyard_sim.scenario import Enemy, Scenario
from drillyard_sim.world import World
from rtneat.core.chance import new_stream
from rtneat.genome import wired_genome

MUZZLE = 400.0, 400.0


def wired_weapon(**links):
    """Written as `output={"input": weight}`."""
    weights = np.zeros((len(INPUTS), len(OUTPUTS)))
    for output, inputs in links.items():
        for name, weight in inputs.items():
            weights[list(INPUTS).index(name), list(OUTPUTS).index(output)] = weight
    return Weapon("Wired", wired_genome(weights, "clamped"))


def shooter(weapon, targets=(), walls=()):
    """`targets` are complex offsets from the muzzle."""
    places = [(MUZZLE[0] + each.real, MUZZLE[1] + each.imag) for each in targets]
    dummies = tuple(Enemy(kind="dummy", at=at) for at in places)
    scenario = Scenario(spawn=MUZZLE, spawn_radius=0, enemies=dummies, walls=walls).renumbered()
    world = World(scenario, STANDARD, new_stream(0))
    world.enlist(BLUE, world.pools[BLUE], [0], EXTERNAL)
    set_exercise(world, scenario, restart=True)
    world.arm(BLUE, slice(1), weapon)
    world.blue.facing_x[0], world.blue.facing_y[0] = 1, 0
    world.blue.orders[:, 0] = 800, MUZZLE[1], 0, True
    return world


def damage_after(world, ticks):
    """To each target, from this many ticks of fire."""
    world.advance(ticks)
    world.blue.orders[3, 0] = False
    world.advance(VOLLEY_TICKS)
    return world.red.total[DAMAGE, : world.red.count]


def fence(distance=100, degrees=45):
    """Targets shoulder to shoulder, on an arc to each side of the line of fire."""
    count = int(math.radians(degrees) * distance / 10)
    return [cmath.rect(distance, step * 10 / distance) for step in range(-count, count + 1)]
