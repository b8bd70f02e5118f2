"""Populations and networks as versioned JSON. Nothing in a file is run, or trusted unchecked."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta

from rtneat.atomic import replace_content
from rtneat.checks import LARGEST_FITNESS
from rtneat.core.births import enrol
from rtneat.core.genomes import MAX_GENES, MAX_INPUTS, MAX_NEURONS
from rtneat.core.networks import Plan
from rtneat.core.pool import NOBODY, UNTESTED, Pool
from rtneat.core.realtime import round_size
from rtneat.core.settings import Settings, settings_record
from rtneat.genome import Genome, read_genome, write_genome
from rtneat.pools import empty_pool

VERSION = 1

Serial = Annotated[int, Meta(ge=0, lt=2**53)]
Parent = Annotated[int, Meta(ge=NOBODY, lt=2**53)]
Fitness = Annotated[float, Meta(ge=-LARGEST_FITNESS, le=LARGEST_FITNESS)]
Inputs = Annotated[int, Meta(ge=0, le=MAX_INPUTS)]

fields_of = msgspec.structs.astuple
in_full = msgspec.structs.asdict  # with its defaults, which a later release may change


class _Heading(msgspec.Struct):
    format: str
    version: Annotated[int, Meta(ge=1)]


class _File(msgspec.Struct, kw_only=True, tag_field="format", forbid_unknown_fields=True):
    version: int = VERSION


class StoredNetwork(_File, tag="rtneat-network"):
    inputs: Inputs
    recurrent: bool
    genome: Genome


class Famous(msgspec.Struct):
    birth: Serial
    species: Serial
    fitness: Fitness
    genome: Genome


class _Member(msgspec.Struct):
    slot: Serial
    birth: Serial
    mother: Parent
    father: Parent
    fitness: Fitness | None
    species: Serial  # a place in the list of species
    genome: Genome


class _Species(msgspec.Struct):
    id: Serial
    example: Serial
    best: Fitness | None
    idle: Serial


class _State(msgspec.Struct):
    threshold: Annotated[float, Meta(ge=0)]
    next_birth: Serial
    next_species: Serial
    births_since_moving: Serial
    resort_slot: Serial


class StoredPopulation(_File, tag="rtneat-population"):
    inputs: Inputs
    outputs: Annotated[int, Meta(ge=1, le=MAX_NEURONS)]
    size: Annotated[int, Meta(ge=2)]
    recurrent: bool
    settings: dict[str, Any]
    evaluations: Serial
    started_at: Serial
    stream: Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]
    state: _State
    waiting: list[Serial]
    species: list[_Species]
    hall_places: Annotated[int, Meta(ge=1)]
    hall_of_fame: list[Famous]
    members: list[_Member]


def write(path: str | Path, stored: _File) -> None:
    replace_content(Path(path).expanduser(), msgspec.json.encode(stored) + b"\n")


@contextmanager
def reading[F: _File](path: str | Path, kind: type[F]) -> Iterator[F]:
    """A ValueError, from the file or from the use made of it, names the file."""
    wanted = kind.__struct_config__.tag
    try:
        try:
            text = Path(path).expanduser().read_text("utf-8-sig")
            heading = msgspec.json.decode(text, type=_Heading)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise ValueError(f"it is damaged, or no {wanted} file ({error})") from None
        if heading.format != wanted:
            raise ValueError(f"its format is {heading.format!r}, not {wanted!r}")
        if heading.version > VERSION:
            raise ValueError(
                f"it is of format version {heading.version}, which needs a newer rtneat"
            )
        yield msgspec.json.decode(text, type=kind)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _known(fitness: float) -> float | None:
    return None if fitness == UNTESTED else fitness


def pool_fields(pool: Pool) -> dict[str, Any]:
    """The fields of a StoredPopulation that come from its arrays."""
    members = pool.members[["birth", "mother", "father", "fitness", "species"]].tolist()
    species = pool.species[["id", "example", "best", "idle"]][: pool.state[0].species_rows]
    return {
        "stream": f"{int(pool.stream[0]):016x}",
        "state": _State(*pool.state[list(_State.__struct_fields__)][0].tolist()),
        "species": [
            _Species(n, slot, _known(best), idle) for n, slot, best, idle in species.tolist()
        ],
        "members": [
            _Member(
                slot, birth, mother, father, _known(score), row, read_genome(pool.genomes, slot)
            )
            for slot, (birth, mother, father, score, row) in enumerate(members)
            if birth != NOBODY
        ],
    }


def _check(stored: StoredPopulation, settings: Settings) -> None:
    """Kernels index without checks, so everything that they rely on must hold."""
    members, size = {member.slot: member for member in stored.members}, stored.size
    untold = sorted(slot for slot, member in members.items() if member.fitness is None)
    rows = {member.species for member in stored.members}
    births = {member.birth for member in stored.members}
    most = size if settings.scheduler == "generational" else 2 * size
    if not size <= len(members) == len(stored.members) <= most or max(members) >= 2 * size:
        raise ValueError(f"its members don't fit a population of {size}")
    if len(births) != len(members) or max(births) >= stored.state.next_birth:
        raise ValueError("its members' birth numbers clash")
    if untold != sorted(stored.waiting) or len(untold) >= size + round_size(size):
        raise ValueError("its waiting list doesn't match its members")
    if stored.evaluations and not stored.hall_of_fame:
        raise ValueError("its hall of fame doesn't match its evaluations")
    if not max(rows) < len(stored.species) <= settings.most_species(size) or any(
        getattr(members.get(stored.species[row].example), "species", None) != row for row in rows
    ):
        raise ValueError("its species don't match its members")
    for member in stored.members:
        try:
            member.genome.validate(stored.inputs + 1, stored.outputs, not stored.recurrent)
        except ValueError as error:
            raise ValueError(f"member {member.birth} is damaged: {error}") from None


def restored(stored: StoredPopulation, plan: Plan) -> tuple[Pool, Settings]:
    settings = msgspec.convert(stored.settings, Settings)
    _check(stored, settings)
    inputs, size = stored.inputs + 1, stored.size
    genes = max(len(member.genome.weights) for member in stored.members)
    nodes = inputs + max(len(member.genome.functions) for member in stored.members)
    pool = empty_pool(
        2 * size, genes, nodes, inputs, stored.outputs, plan, settings.most_species(size)
    )
    for slot, birth, mother, father, fitness, row, genome in map(fields_of, stored.members):
        write_genome(pool.genomes, slot, genome)
        told = fitness is not None
        pool.members[slot] = birth, mother, father, fitness if told else UNTESTED, row, told
        pool.species[row].headcount += 1
    for row, (number, example, best, idle) in enumerate(map(fields_of, stored.species)):
        group = pool.species[row]
        group.id, group.example, group.idle = number, example, idle
        group.best = UNTESTED if best is None else best
    for name, value in in_full(stored.state).items():
        pool.state[name] = value
    pool.state["species_rows"], pool.state["max_genes"] = len(stored.species), MAX_GENES
    pool.settings[:] = settings_record(settings)
    pool.stream[0] = np.uint64(int(stored.stream, 16))
    enrol(pool, 0, 2 * size)
    return pool, settings
