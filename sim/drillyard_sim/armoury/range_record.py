"""What the firing range remembers between launches."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from drillyard_sim.armoury.rack import FIRST_FITNESS, LEAST_FITNESS, MOST_FITNESS, SLOTS
from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.files.disk import blaming, read_text, write_atomically
from drillyard_sim.files.envelopes import Envelope
from drillyard_sim.files.weapons import MOST_BYTES

Fitness = Annotated[float, Meta(ge=LEAST_FITNESS, le=MOST_FITNESS)]


class RangeRecord(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    held: Annotated[tuple[Weapon, ...], Meta(max_length=SLOTS)] = ()
    best_score: Annotated[int, Meta(ge=0, le=10**15)] = 0
    fitness: tuple[Fitness, Fitness, Fitness] = (FIRST_FITNESS, FIRST_FITNESS, FIRST_FITNESS)
    undecided: tuple[Weapon, ...] = ()


_RECORD = Envelope("range", 1, RangeRecord)


def load_record(path: Path) -> RangeRecord:
    with blaming(path):
        return _RECORD.unwrap(read_text(path, MOST_BYTES))


def save_record(record: RangeRecord, path: Path) -> None:
    write_atomically(path, _RECORD.wrap(record))
