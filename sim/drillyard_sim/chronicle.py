"""What a team was like over time: its species, its networks and its champions. All is bounded."""

from itertools import pairwise

import msgspec
import numpy as np

from drillyard_sim.team import Brain
from rtneat.core.genomes import Genomes
from rtneat.core.pool import Pool

_MOST_CENSUSES = 256
_MOST_CHAMPIONS = 24


class Census(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    tick: int
    species: tuple[tuple[int, int], ...]  # id and members, oldest first
    hidden: float  # neurons in the mean genome
    genes: float
    sense_weights: tuple[float, ...]  # by sense, the mean summed size of its enabled weights


class Champion(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    tick: int
    exercise: str
    team_success: float | None
    brain: Brain


class Chronicle(msgspec.Struct, forbid_unknown_fields=True):
    """It only watches, so it has no part in a run's outcome."""

    interval: int = 150  # ticks between censuses; it doubles whenever they are too many
    censuses: list[Census] = msgspec.field(default_factory=list)
    champions: list[Champion] = msgspec.field(default_factory=list)  # the hall of fame

    def add_census(self, census: Census) -> None:
        self.censuses.append(census)
        if len(self.censuses) > _MOST_CENSUSES:
            self.interval *= 2
            self.censuses = [each for each in self.censuses if each.tick % self.interval == 0]

    def add_champion(self, champion: Champion) -> None:
        """When the hall is full, one leaves who was soon followed in the same exercise."""
        hall = self.champions
        if any(each.brain.genome == champion.brain.genome for each in hall):
            return
        hall.append(champion)
        if len(hall) > _MOST_CHAMPIONS:
            worth = [
                (
                    one.exercise != after.exercise,
                    (after.tick - one.tick) / (1 + champion.tick - one.tick),
                )
                for one, after in pairwise(hall)
            ]
            del hall[worth.index(min(worth))]

    def forget_after(self, tick: int) -> None:
        """Champions of an abandoned future stay in the hall."""
        self.censuses = [census for census in self.censuses if census.tick <= tick]


def living_species(pool: Pool) -> tuple[tuple[int, int], ...]:
    """The id and the members of each, oldest first."""
    living = pool.species[pool.species["headcount"] > 0]
    return tuple(sorted(zip(living["id"].tolist(), living["headcount"].tolist(), strict=True)))


def mean_network_size(genomes: Genomes) -> tuple[float, float]:
    """Hidden neurons, and genes."""
    hidden = float(genomes.node_count.mean()) - genomes.inputs - genomes.outputs
    return hidden, float(genomes.gene_count.mean())


def census_of(pool: Pool, tick: int) -> Census:
    genomes, size = pool.genomes, len(pool.members)
    hidden, mean_genes = mean_network_size(genomes)
    sample = slice(0, size, 1 + size // 64)  # of genomes, for the weights
    genes = genomes.genes[sample]
    in_use = (np.arange(genes.shape[1]) < genomes.gene_count[sample, None]) & genes["enabled"]
    sums = np.bincount(genes["source"][in_use], abs(genes["weight"][in_use]), genomes.inputs)
    return Census(
        tick=tick,
        species=living_species(pool),
        hidden=hidden,
        genes=mean_genes,
        sense_weights=tuple((sums[: genomes.inputs] / len(genes)).round(3).tolist()),
    )
