"""What two genomes have in common: the child that they make, and how far apart they are."""

import numpy as np

from rtneat.core.chance import Stream, happens, uniform
from rtneat.core.compiling import Record, inner
from rtneat.core.genomes import Genomes


@inner
def cross_into(genomes: Genomes, child: int, mate: int, settings: Record, stream: Stream) -> None:
    """Mix the mate's matching genes into a copy of the fitter parent, whose structure stays."""
    blending, blend = uniform(stream) < settings.average_genes, 0.5
    if happens(stream, settings.extrapolate):
        # The way from the worse parent to the better is a good guess at the way up.
        blending, blend = True, -settings.reach * uniform(stream)
    theirs, their_count = genomes.genes[mate], genomes.gene_count[mate]
    other = 0
    for index in range(genomes.gene_count[child]):
        gene: Record = genomes.genes[child, index]
        while other < their_count and theirs[other].innovation < gene.innovation:
            other += 1
        if other < their_count and theirs[other].innovation == gene.innovation:
            share = blend if blending else np.float64(uniform(stream) < 0.5)
            ours, mates = gene.weight, theirs[other].weight
            limit = max(settings.weight_limit, abs(ours), abs(mates))
            gene.weight = min(max((1.0 - share) * ours + share * mates, -limit), limit)
            if gene.enabled != theirs[other].enabled:
                gene.enabled = uniform(stream) >= settings.inherit_disabled
            elif not gene.enabled:
                gene.enabled = happens(stream, settings.revive_disabled)
            other += 1


@inner
def distance(genomes: Genomes, first: int, second: int, settings: Record, enough: float) -> float:
    """Unmatched genes, plus the mean weight gap of the matched ones, each with its factor.

    Once the unmatched genes alone come to `enough`, the answer is `enough`.
    """
    ours, theirs = genomes.genes[first], genomes.genes[second]
    our_count = np.uint64(genomes.gene_count[first])
    their_count = np.uint64(genomes.gene_count[second])
    one = np.uint64(1)
    mine = other = np.uint64(0)
    matched, gap = 0, 0.0
    while mine < our_count and other < their_count:
        if ours[mine].innovation == theirs[other].innovation:
            gap += abs(ours[mine].weight - theirs[other].weight)
            matched += 1
            mine += one
            other += one
            continue
        if ours[mine].innovation < theirs[other].innovation:
            mine += one
        else:
            other += one
        if settings.structure_distance * (np.int64(mine + other) - 2 * matched) >= enough:
            return enough
    unmatched = np.int64(our_count + their_count) - 2 * matched
    mean_gap = gap / max(matched, 1)
    return settings.structure_distance * unmatched + settings.weight_distance * mean_gap
