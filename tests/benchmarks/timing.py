"""Timing pymunk alone, on exactly the scene that a world goes through."""

import time
from unittest import mock

import numpy as np

from drillyard_sim import second_core
from drillyard_sim.engine.walls import with_edges
from drillyard_sim.physics import Layers, Physics


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def one_core():
    return mock.patch.object(second_core, "is_enabled", False)


def record_scene(world, ticks):
    """Advance the world, keeping what it hands pymunk on each tick."""
    bodies = int(world.armies["count"].sum()) + 1
    physics, arena, scene = world.physics, world.arena, []
    step = physics.step

    def recording_step():
        scene.append((arena.motion[:bodies].copy(), arena.forces[:bodies].copy()))
        step()

    physics.step = recording_step
    world.advance(ticks)
    physics.step = step
    return scene


def pymunk_seconds(world, scene, one_layer=False):
    """The mean time of setting forces, stepping and reading back, in a space of its own."""
    layers = Layers(1, 0.0) if one_layer else world.physics.layers
    shifts = np.zeros_like(scene[0][0])
    if one_layer:
        shifts[:-1, 0] = np.concatenate([a.layer[: a.count] for a in (world.blue, world.red)])
    motion, forces = np.zeros_like(world.arena.motion), np.zeros_like(world.arena.forces)
    motion[: len(shifts)] = scene[0][0] - shifts
    physics = Physics(motion, forces, world.rules.inertia, layers)
    ends = np.array([(*wall.start, *wall.end) for wall in world.scenario.walls])
    solid = [bool(army.collides) for army in (world.blue, world.red) for _ in range(army.count)]
    physics.arrange(list(map(tuple, with_edges(ends, *world.scenario.size).tolist())), solid)
    physics.get_ready()
    total = 0.0
    for places, pushes in scene:
        motion[: len(places)], forces[: len(pushes)] = places - shifts, pushes
        physics.teleport()
        with one_core():
            total += seconds(physics.step)
    return total / len(scene)
