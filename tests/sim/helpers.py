import math
from functools import cache

import numpy as np
from msgspec.structs import replace

from drillyard_sim.coaching.advice_neurons import advice_nodes
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.lab.mastery import MasteryWatch
from drillyard_sim.rules import STANDARD
from drillyard_sim.team import Brain, new_team
from drillyard_sim.training import Training
from rtneat.genome import wired_genome

SENSES = list(STANDARD.senses)


def wired_team(size=2, rules=STANDARD, **links):
    """Clones of a brain written as `action={"sense": weight}`."""
    weights = np.zeros((len(rules.senses), len(rules.actions)))
    for action, senses in links.items():
        for sense, weight in senses.items():
            weights[list(rules.senses).index(sense), rules.actions.index(action)] = weight
    return replace(
        new_team(2, rules=rules), brains=(Brain(wired_genome(weights, rules.function)),) * size
    )


def chargers(size=2, **more):
    return wired_team(size, turn={"enemy_side": 2}, move={"bias": 5}, **more)


def snipers(size=2):
    return wired_team(size, turn={"enemy_side": 2}, fire={"on_target": 5})


@cache
def trained(exercise, seconds=200, seed=0):
    training = Training(shipped_scenario(exercise), seed=seed)
    training.advance(30 * seconds)
    return training.team()


def crossings(starts, ends, walls):
    """How many of the moves from starts to ends cut the centre line of a wall."""

    def side(a, b, c):
        ab, ac = b - a, c - a
        return np.sign(ab[..., 0] * ac[..., 1] - ab[..., 1] * ac[..., 0])

    a, b = (np.array([getattr(wall, end) for wall in walls])[:, None] for end in ("start", "end"))
    straddles = side(a, b, starts) * side(a, b, ends) < 0
    return int((straddles & (side(starts, ends, a) * side(starts, ends, b) < 0)).sum())


def wall_distances(points, walls):
    """From each point to the nearest wall's centre line."""
    a, b = (np.array([getattr(wall, end) for wall in walls])[:, None] for end in ("start", "end"))
    along = (((points - a) * (b - a)).sum(-1) / ((b - a) ** 2).sum(-1)).clip(0, 1)
    return np.linalg.norm(points - a - along[..., None] * (b - a), axis=-1).min(axis=0)


def places(frame):
    return np.column_stack([frame.x, frame.y]).astype(float)


def seconds_to_learn(training, limit):
    """Train until the exercise is learned, or else until `limit` game seconds: infinity."""
    watch = MasteryWatch(training)
    while watch.seconds is None and training.tick < limit * TICKS_PER_SECOND:
        training.advance(TICKS_PER_SECOND)
        watch.look()
    return math.inf if watch.seconds is None else watch.seconds


def influence(genome, rules):
    """How hard advice can push the actions: the sum of its links' sizes."""
    nodes, inputs = set(advice_nodes(genome, rules)), len(rules.senses)
    return sum(
        abs(weight)
        for source, target, weight in genome.enabled_links()
        if source in nodes and target < inputs + len(rules.actions)
    )
