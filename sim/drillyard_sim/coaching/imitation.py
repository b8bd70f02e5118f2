"""Training a team to do as an example does.

For each reading of the example, a logistic regression finds the best reflex: weights straight from
the senses to the actions. Each brain then takes one more Newton step from there, in which its own
hidden neurons count as further senses and its own weights pull a little.
"""

from collections.abc import Callable

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from drillyard_sim.coaching.example import Example
from drillyard_sim.coaching.example_readings import READINGS, Rows, lonely_senses, read_as, rows_of
from drillyard_sim.engine.constants import BLUE
from drillyard_sim.interventions import best_first, check_brain, check_genes, seat_children
from drillyard_sim.rules import Rules
from drillyard_sim.world import World
from rtneat.core.compiling import Doubles, Ints
from rtneat.core.functions import Function
from rtneat.genome import MAX_WEIGHT, Genome, read_genome

SPARED_SHARE = 0.1  # of the team, so that a poor example can't wipe out what it knew
_NEWTON_STEPS = 6
_RIDGE = 2e-4
_SURE = 0.98  # a full action would take infinite weights
# Fitted weights are so small that a mutation would drown them. Scaled up, they make the same
# choices, more sharply.
_BOLDNESS = 12.0
# The next three are in the unit of the fit: the argument of tanh, before that scaling.
_MOST_PULL = 1.0  # a brain's weights are pulled towards a random share of its own, within this
_SCATTER = 0.05  # the largest spread of a brain's random errors
_WORTH_A_LINK = 0.02  # the least effect for which a missing link is added
_SETTLING_PASSES = 4
_MOST_HIDDEN = 32  # that are fitted in one brain; any further ones are cut off from the actions
# Multiplications at a time. For more BLAS wakes its threads, ten times slower on a busy machine.
_BLOCK = 250_000
_GRAIN = 2.0**-12  # weights are rounded, so that a last digit of the linear algebra decides nothing

_SLOPES: dict[Function, float] = {"tanh": 2.5, "sigmoid": 0.5}  # an action is tanh(slope * sum)
FORMULAS: dict[Function, Callable[[Doubles], Doubles]] = {
    "tanh": lambda total: np.tanh(2.5 * total),
    "sigmoid": lambda total: 0.5 + 0.5 * np.tanh(0.5 * total),
    "steep-sigmoid": lambda total: 0.5 + 0.5 * np.tanh(2.45 * total),
    "gaussian": lambda total: np.exp(-5 * total * total),
    "sine": lambda total: np.sin(5 * total),
    "clamped": lambda total: np.clip(total, -1, 1),
}


def imitate(world: World, example: Example) -> None:
    """All but the few best are replaced by taught copies of themselves, which are judged anew."""
    rules, pool = world.rules, world.pools[BLUE]
    example.check_fits(rules)
    rows, size = rows_of(example, rules), len(pool.members)
    lessons = [_Lesson(read_as(reading, rows, rules), rules) for reading in READINGS]
    spared = best_first(world)[: int(SPARED_SHARE * size)]
    pupils = np.setdiff1d(range(size), spared).tolist()
    rng = np.random.default_rng([int(pool.stream[0]), world.tick])
    taught = [
        lessons[number % len(lessons)].teach(read_genome(pool.genomes, slot), rng)
        for number, slot in enumerate(pupils)
    ]
    check_brain(max(taught, key=lambda genome: len(genome.weights)))
    genes = sum(len(genome.weights) for genome in taught)
    check_genes(genes + int(pool.genomes.gene_count[spared].sum()))
    seat_children(world, zip(pupils, taught, strict=True))


def _blocks(rows: int, products_each: int) -> list[slice]:
    step = max(1, _BLOCK // products_each)
    return [slice(at, at + step) for at in range(0, rows, step)]


def _over_rows(left: Doubles, right: Doubles) -> Doubles:
    blocks = _blocks(len(right), left.shape[-2] * right.shape[1])
    return np.asarray(sum(left[..., rows] @ right[rows] for rows in blocks))


def _each_row(left: Doubles, right: Doubles) -> Doubles:
    return np.concatenate([left[rows] @ right for rows in _blocks(len(left), right.size)])


def _solve(matrices: Doubles, vectors: Doubles) -> Doubles:
    ridge = _RIDGE * np.eye(vectors.shape[-1])
    return np.asarray(np.linalg.solve(matrices + ridge, vectors[..., None])[..., 0], float)


class _Lesson:
    """The regression at its optimum. Arrays have an action on their first axis."""

    def __init__(self, rows: Rows, rules: Rules) -> None:
        self._function, self._slope = rules.function, _SLOPES[rules.function]
        self._senses = senses = rows.senses
        wanted, importance = _SURE * rows.wanted.T, rows.importance
        reflex = np.zeros((len(wanted), senses.shape[1]))
        for _ in range(_NEWTON_STEPS):
            sums = reflex @ senses.T
            actions = np.tanh(sums)
            # With a floor, a step can't overshoot where the actions are saturated.
            self._curvature = importance * np.maximum(1 - actions * actions, 0.02)
            self._pull = self._curvature * sums + importance * (wanted - actions)
            self._gram = _over_rows(senses.T * self._curvature[:, None], senses)
            reflex = _solve(self._gram, self._pull @ senses)
        self._sense_pull = self._pull @ senses
        self._sizes = np.sqrt((senses * senses).mean(0))
        # The example says nothing of a sense that never stirred, so its links stay as they are.
        self._is_silent = self._sizes == 0
        self._is_silent[lonely_senses(rules)] = False

    def teach(self, genome: Genome, rng: np.random.Generator) -> Genome:
        outputs, inputs = self._gram.shape[:2]
        first_hidden = inputs + outputs
        sources, targets = np.array([genome.sources, genome.targets], int)
        weights, enabled = np.array(genome.weights), np.array(genome.enabled, bool)
        # Fed its own last action, a network would learn to repeat that and ignore its senses.
        weights[(inputs <= sources) & (sources < first_hidden)] = 0
        links = np.zeros((inputs + len(genome.functions), len(genome.functions)))
        np.add.at(links, (sources, targets - inputs), weights * enabled)

        feeders = first_hidden + np.flatnonzero(links[first_hidden:, :outputs].any(1))
        feeders = feeders[:_MOST_HIDDEN]
        hidden = self._settled(genome, links, feeders, _SETTLING_PASSES)
        fitted = np.concatenate([np.arange(inputs), feeders])
        own = links[fitted, :outputs].T * self._slope / _BOLDNESS
        new = np.zeros((len(links), outputs))
        new[fitted] = _BOLDNESS * self._fit(hidden, own, rng).T / self._slope
        new = np.clip(np.round(new / _GRAIN) * _GRAIN, -MAX_WEIGHT, MAX_WEIGHT)

        is_needed = np.zeros(new.shape, bool)
        effects = abs(new[:inputs]) * self._sizes[:, None] * self._slope / _BOLDNESS
        is_needed[:inputs] = effects > _WORTH_A_LINK
        new[np.flatnonzero(self._is_silent)] = np.nan
        functions = [self._function] * outputs + genome.functions[outputs:]
        genome = replace(genome, functions=functions, weights=weights.tolist())
        return _rewired(genome, inputs, new, is_needed)

    def _settled(self, genome: Genome, links: Doubles, nodes: Ints, passes: int) -> Doubles:
        """For each row, these hidden neurons' values after so many passes in which its senses hold.

        It works backwards, so that in a large brain only the neurons that matter are computed.
        """
        if not len(nodes):
            return self._senses[:, :0]
        outputs, inputs = self._gram.shape[:2]
        feeds, first_hidden = links[:, nodes - inputs], inputs + outputs
        totals = _each_row(self._senses, feeds[:inputs])
        earlier = first_hidden + np.flatnonzero(feeds[first_hidden:].any(1))
        if passes > 1 and len(earlier):
            totals += _each_row(self._settled(genome, links, earlier, passes - 1), feeds[earlier])
        functions = [genome.functions[node - inputs] for node in nodes]
        for function in (kinds := set(functions)):
            chosen = [each == function for each in functions] if len(kinds) > 1 else slice(None)
            totals[:, chosen] = FORMULAS[function](totals[:, chosen])
        return totals

    def _fit(self, hidden: Doubles, own: Doubles, rng: np.random.Generator) -> Doubles:
        """The weights into each action, from the senses and then from these hidden neurons."""
        gram, pull = self._gram, self._sense_pull
        if hidden.size:
            weighted = hidden.T * self._curvature[:, None]
            across, among = _over_rows(weighted, self._senses), _over_rows(weighted, hidden)
            gram = np.block([[gram, across.transpose(0, 2, 1)], [across, among]])
            pull = np.hstack([pull, self._pull @ hidden])
        kept, scatter = rng.random(), rng.random() * _SCATTER
        pull = pull + _RIDGE * kept * np.clip(own, -_MOST_PULL, _MOST_PULL)
        return _solve(gram, pull) + rng.normal(0, scatter, own.shape)


def _rewired(genome: Genome, inputs: int, new: Doubles, is_needed: NDArray[np.bool_]) -> Genome:
    """With `new[node, output]` as the weights into its outputs, except where that is NaN.

    A link that is missing or disabled is made only if it is needed.
    """
    sources, targets = np.array([genome.sources, genome.targets], int)
    weights, enabled = np.array(genome.weights), np.array(genome.enabled, bool)
    outputs = new.shape[1]
    genes = np.flatnonzero((targets < inputs + outputs) & ~np.isnan(new[sources, 0]))
    weights[genes[enabled[genes]]] = 0
    # Of parallel genes one takes the whole weight, and an enabled one if there is any.
    genes = genes[np.argsort(~enabled[genes], kind="stable")]
    genes = genes[np.unique(sources[genes] * outputs + targets[genes], return_index=True)[1]]
    places = sources[genes], targets[genes] - inputs
    enabled[genes] |= is_needed[places]
    weights[genes] = np.where(enabled[genes], new[places], weights[genes])
    is_missing = is_needed.copy()
    is_missing[places] = False
    more_sources, more_outputs = np.nonzero(is_missing)
    return replace(
        genome,
        sources=genome.sources + more_sources.tolist(),
        targets=genome.targets + (more_outputs + inputs).tolist(),
        weights=weights.tolist() + new[is_missing].tolist(),
        enabled=enabled.tolist() + [True] * len(more_sources),
    )
