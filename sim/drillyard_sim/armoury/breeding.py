"""New weapons, made by `rtneat`'s crossover and mutations."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from drillyard_sim.armoury.patterns import patterns_of
from drillyard_sim.armoury.traits import name_of, traits_of, unlikeness
from drillyard_sim.armoury.weapon import INPUTS, MAX_GENES, MAX_HIDDEN, OUTPUTS, Weapon
from rtneat.core.chance import new_stream
from rtneat.core.pool import NOBODY
from rtneat.core.realtime import replace_worst
from rtneat.core.settings import Settings, settings_record
from rtneat.genome import Genome, read_genome, wired_genome
from rtneat.pools import create_pool

# A player sees a few dozen children, not millions, so each must differ boldly.
SETTINGS = Settings(
    species=False,
    selection="roulette",
    scaling="raw",
    fitness_floor=0.0,
    hidden_functions=("sine", "gaussian", "tanh", "clamped"),
    two_parents=0.5,
    mutate_after_crossover=1.0,
    extrapolate=0.0,
    inherit_disabled=0.3,
    add_node=0.25,
    add_link=0.2,
    new_node_links=1,
    split_weight=1.5,
    keep_split_link=0.7,
    new_link_weight=0.7,
    first_weight=0.7,
    weight_limit=4.0,
    nudge=0.5,
    nudge_share=0.5,
    nudge_variety=0.5,
    toggle_link=0.03,
    delete_per_node=0.012,
    delete_per_link=0.003,
)
_MUTATIONS, _FOUNDER_MUTATIONS = 3, 6
_MOST_TRIES = 6
_PLAINLY_NEW = 8.0
_SHAPE = len(INPUTS), len(OUTPUTS)
# The links that every founder has, and the limits of their weights.
_FIRST_LINKS = {
    ("place", "flare"): (-0.2, 0.6),
    ("distance", "flare"): (-0.6, 0.6),
    ("outward", "flare"): (-1.0, 0.2),
    ("place", "speed"): (-1.0, 1.0),
    ("distance", "speed"): (-1.0, 1.0),
    ("bias", "speed"): (-0.6, 0.6),
    ("bias", "hue"): (-0.8, 0.8),
    ("place", "hue"): (-0.3, 0.3),
    ("distance", "hue"): (-0.5, 0.5),
    ("distance", "glow"): (-1.0, 1.0),
}
# A founder also has a wave: a sine neuron from one of these inputs to that output.
_WAVES = (("distance", "flare"), ("ahead", "flare"), ("distance", "sway"), ("beat", "sway"))


class _Child(NamedTuple):
    genome: Genome
    parents: tuple[Weapon, ...] = ()


def founder(rng: np.random.Generator) -> Weapon:
    """A weapon with no parents."""
    return _worth_offering(lambda: _Child(_mutated(_first_genome(rng), _FOUNDER_MUTATIONS, rng)))


def offspring(
    weapons: Sequence[Weapon], fitness: Sequence[float], rng: np.random.Generator
) -> Weapon:
    """A child of one or two of these, which are chosen in proportion to their positive fitness."""

    def bred() -> _Child:
        genome, parents = _birth([weapon.genome for weapon in weapons], fitness, rng)
        return _Child(_mutated(genome, _MUTATIONS - 1, rng), tuple(weapons[n] for n in parents))

    return _worth_offering(bred, unlike=weapons)


def _worth_offering(make: Callable[[], _Child], unlike: Sequence[Weapon] = ()) -> Weapon:
    """The first child that is usable and looks new, or else the nearest to that of a few."""
    litter = []
    for _ in range(_MOST_TRIES):
        weapon = _weapon(make())
        pattern, *others = np.split(patterns_of([weapon, *unlike]), 1 + len(unlike))
        novelty = min([_PLAINLY_NEW, *(unlikeness(pattern, other) for other in others)])
        worth = traits_of(pattern).is_usable, novelty
        litter.append((worth, replace(weapon, name=name_of(pattern))))
        if worth == (True, _PLAINLY_NEW):
            break
    return max(litter, key=lambda child: child[0])[1]


def _weapon(child: _Child) -> Weapon:
    generation = max((parent.generation + 1 for parent in child.parents), default=0)
    parents = tuple(parent.fingerprint for parent in child.parents)
    return Weapon("Unnamed", child.genome, generation, parents)


def _birth(
    genomes: Sequence[Genome], fitness: Sequence[float], rng: np.random.Generator
) -> tuple[Genome, list[int]]:
    """A child, and which of the genomes are its parents."""
    stream, cradle = new_stream(int(rng.integers(2**63))), len(genomes)
    pool = create_pool([*genomes, genomes[0]], *_SHAPE, "feed-forward", SETTINGS, stream)
    if max(len(genome.hidden) for genome in genomes) >= MAX_HIDDEN:
        pool.settings[:] = settings_record(replace(SETTINGS, add_node=0.0))
    pool.state["max_genes"] = MAX_GENES
    pool.members["fitness"][:cradle], pool.members["eligible"][:cradle] = fitness, True
    replace_worst(pool, np.zeros(1, np.int64), cradle)
    parents = int(pool.members["mother"][cradle]), int(pool.members["father"][cradle])
    return read_genome(pool.genomes, cradle), [each for each in parents if each != NOBODY]


def _mutated(genome: Genome, times: int, rng: np.random.Generator) -> Genome:
    for _ in range(times):
        genome, _ = _birth([genome], [1.0], rng)
    return genome


def _first_genome(rng: np.random.Generator) -> Genome:
    inputs, outputs = list(INPUTS), list(OUTPUTS)
    weights = np.zeros(_SHAPE)
    for (source, target), limits in _FIRST_LINKS.items():
        weights[inputs.index(source), outputs.index(target)] = rng.uniform(*limits)
    plain, number = wired_genome(weights, "clamped"), int(rng.integers(len(_WAVES)))
    (source, target), wave = _WAVES[number], sum(_SHAPE)
    return Genome(
        hidden=[number],
        functions=[*plain.functions, "sine"],
        sources=[*plain.sources, inputs.index(source), wave],
        targets=[*plain.targets, wave, len(inputs) + outputs.index(target)],
        weights=[*plain.weights, rng.uniform(0.3, 3.5), rng.uniform(-0.7, 0.7)],
        enabled=[*plain.enabled, True, True],
    )
