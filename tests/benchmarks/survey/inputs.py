"""Random inputs in two sizes, ten times apart. Another seed gives ones that nobody has tuned to."""

from itertools import permutations
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from drillyard_sim.commands import PutWall, Set
from drillyard_sim.scenario import Enemy, Fitness, Goal, Scenario, Wall
from drillyard_sim.team import Brain, new_team
from drillyard_sim.tournament.results import Game, Outcome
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


def scene(size, axis):
    """An exercise and a team that are large in one way: soldiers, walls, enemies or neurons."""
    counts = {"soldiers": 50, "walls": 2, "enemies": 1, "neurons": 0, axis: getattr(size, axis)}
    neurons = counts.pop("neurons")
    return random_exercise(size.seed, **counts), random_team(size.seed, counts["soldiers"], neurons)


def opennero_text(seed, soldiers):
    """A team as OpenNERO saved them in 2011: 19 inputs, 2 outputs and a few hidden neurons."""
    rng, roles, lines = np.random.default_rng(seed), [*[1] * 18, 3, 2, 2, 0, 0, 0], []
    for number in range(soldiers):
        lines.append(f"genomestart {number}")
        lines += [f"node {id} 1 0 {role} 0" for id, role in enumerate(roles, 1)]
        genes = rng.integers(1, 25, 60), rng.integers(20, 25, 60), rng.normal(0, 2, 60)
        lines += ["gene 1 {} {} {:.5f} 0 0 0 1".format(*gene) for gene in zip(*genes, strict=True)]
        lines.append(f"genomeend {number}")
    return "\n".join(lines)


def random_edits(seed, exercise, count):
    """Walls that are drawn and drawn again, and sliders that move."""
    rng, first = np.random.default_rng(seed), exercise.next_id()
    for number in range(count):
        start = rng.uniform(40, 700, 2).round()
        ends = {"start": tuple(start.tolist()), "end": tuple((start + 20).tolist())}
        wall = PutWall(Wall(**ends, id=first + number % 40))
        yield Set("fitness.stand_ground", round(rng.uniform(-1, 1), 2)) if number % 2 else wall


def made_up_games(seed, teams):
    """A round robin in which each team has a strength, and luck does the rest."""
    rng = np.random.default_rng(seed)
    strengths = rng.normal(0, 1, teams)
    wins = rng.logistic(strengths[:, None] - strengths) > 0
    outcomes = Outcome(0, 9, "red", 900), Outcome(9, 0, "blue", 900)
    pairs = permutations(range(teams), 2)
    return tuple(Game(blue, red, 0, outcomes[int(wins[blue, red])]) for blue, red in pairs)


def experiment_text(seed, seeds):
    condition = '[[conditions]]\nname = "{}"\nscenario = "wall"\nseconds = 30\n'.format
    head = f'seeds = {seeds}\nfirst_seed = {seed}\nexams = ["wall"]\n'
    return head + condition("Plain") + condition("Advised") + 'advice = "wall"\n'
