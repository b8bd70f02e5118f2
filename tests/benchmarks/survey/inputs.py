"""Random inputs in two sizes, ten times apart. Another seed gives ones that nobody has tuned to."""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from drillyard_sim.scenario import Enemy, Fitness, Goal, Scenario, Wall
from drillyard_sim.team import Brain, new_team
from rtneat.genome import Genome


class Size(NamedTuple):
    """The large one is at the game's limits. A feature is tried with one of these at a time."""

    soldiers: int
    walls: int
    enemies: int
    neurons: int
    times: int  # for whatever else should grow: ticks, files, edits
    seed: int


def sizes(seed):
    return Size(500, 200, 100, 50, 1, seed), Size(5000, 2000, 1000, 500, 10, seed)


def random_team(seed, soldiers=50, neurons=0):
    """Recruits, each with so many hidden neurons of three links in and one out."""
    team, rng = new_team(soldiers, seed), np.random.default_rng(seed)
    inputs, outputs = len(team.senses), len(team.actions)
    hidden = np.arange(neurons) + inputs + outputs
    sources = [*rng.integers(inputs + outputs + neurons, size=3 * neurons), *hidden]
    targets = [*hidden.repeat(3), *rng.integers(inputs, inputs + outputs, size=neurons)]

    def grown(genome):
        return Genome(
            list(range(1000, 1000 + neurons)),
            genome.functions + genome.functions[:1] * neurons,
            genome.sources + list(map(int, sources)),
            genome.targets + list(map(int, targets)),
            genome.weights + rng.normal(0, 0.3, 4 * neurons).astype(np.float32).tolist(),
            genome.enabled + [True] * 4 * neurons,
        )

    brains = tuple(Brain(grown(brain.genome), brain.birth) for brain in team.brains)
    return replace(team, name=f"Random {seed}", brains=brains).validated()


def random_exercise(seed, soldiers=50, walls=2, enemies=1):
    """Short walls and mixed enemies, scattered. The arena grows so that walls never fill it."""
    rng, side = np.random.default_rng(seed), max(800, 50 * walls**0.5 // 1)
    starts = rng.uniform(40, side - 40, (walls, 2)).round()
    ends = starts + rng.integers(8, 30, (walls, 2)) * rng.choice([-1, 1], (walls, 2))
    places = rng.uniform(40, side - 40, (enemies, 2)).round().tolist()
    kinds = rng.choice(["dummy", "turret", "chaser"], enemies).tolist()
    return Scenario(
        name=f"Random {seed}",
        size=(side, side),
        population=soldiers,
        goal=Goal(reach="enemy"),
        fitness=Fitness(approach_enemy=1.0, hit_target=0.3),
        walls=tuple(
            Wall(start=tuple(start), end=tuple(end))
            for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
        ),
        enemies=tuple(Enemy(kind=k, at=tuple(at)) for k, at in zip(kinds, places, strict=True)),
    )
