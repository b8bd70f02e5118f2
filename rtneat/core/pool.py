"""The whole state of an evolving population, as kernels see it."""

from typing import NamedTuple

import numpy as np

from rtneat.core.chance import Stream
from rtneat.core.compiling import Doubles, Ints, Records, record_type
from rtneat.core.genomes import Genomes
from rtneat.core.networks import Networks, Workspace

NOBODY = -1
UNTESTED = -np.inf  # the fitness of a member that has never been judged

MEMBER = record_type(
    birth=np.int64,  # a serial number, since slots are reused; NOBODY marks a vacant slot
    mother=np.int64,  # the fitter parent's birth number, or NOBODY
    father=np.int64,
    fitness=np.float64,  # any finite number once eligible; set by the caller
    species=np.int64,  # a row of Pool.species
    eligible=np.bool_,  # has been judged, so may breed or be removed; set by the caller
)
SPECIES = record_type(
    id=np.int64,  # never reused, unlike the row
    total=np.float64,  # the shifted fitness of its ranked members, summed
    headcount=np.int64,  # members of any age; 0 marks a free row
    example=np.int64,  # the slot that candidates are compared with
    start=np.int64,  # its ranked members are Ranking.slots[start : start + ranked], best first
    ranked=np.int64,
    best=np.float64,  # the highest fitness that it has had at the end of a generation
    idle=np.int64,  # generations since then
)
STATE = record_type(
    threshold=np.float64,
    next_birth=np.int64,
    next_species=np.int64,
    species_rows=np.int64,  # rows of Pool.species from here on have never been used
    births_since_moving=np.int64,  # the threshold
    resort_slot=np.int64,  # the member whose species was last checked again
    cradle=np.int64,  # the species of the latest child's parents, which takes it if no row is free
    max_genes=np.int64,  # per genome
    needs_room=np.bool_,  # some genome is within one mutation of the arrays' capacity
)


class Ranking(NamedTuple):
    """The eligible members in order. It is valid from `rank` until a fitness changes."""

    slots: Ints  # (slots,); grouped by species
    order: Ints  # (slots,); all of them, worst first
    shifted: Doubles  # (slots,); fitness, made positive
    odds: Doubles  # (slots,); beside `slots`, the running sum of a species' odds to be a parent


class Pool(NamedTuple):
    genomes: Genomes
    networks: Networks
    work: Workspace
    members: Records  # (slots,)
    species: Records  # (most species,)
    ranking: Ranking
    state: Records  # (1,)
    settings: Records  # (1,)
    stream: Stream
