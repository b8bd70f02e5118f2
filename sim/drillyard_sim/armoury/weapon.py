"""A weapon: a small pattern network that steers and colours the pellets of a volley."""

import hashlib
from typing import Annotated

import msgspec
from msgspec import Meta

from rtneat.genome import Genome

# name: what it reads, for one pellet on one tick. A file's genes count on this order.
INPUTS = {
    "place": "Its place in the volley, from 0 in the middle to 1 at either edge",
    "ahead": "How far it is ahead of the muzzle, as a share of the range",
    "outward": "How far it is to its own side of the line of fire, as a share of half the range",
    "distance": "How far it is from the muzzle, as a share of the range",
    "beat": "Where its volley comes in a burst: it swings between -1 and 1",
    "side": "1 in the volley's left half and -1 in the right",
    "bias": "Always 1",
}
OUTPUTS = {
    "flare": "Its bearing to its own side, so that the two halves mirror each other",
    "sway": "Its bearing to the left, whichever half it is in",
    "speed": "From a third of a rifle shot's speed to all of it",
    "hue": "Its place on the colour wheel",
    "glow": "From pure colour to almost white",
}
MAX_HIDDEN, MAX_GENES, MAX_WEIGHT, MAX_NAME = 32, 160, 100.0, 60

Fingerprint = Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]


class Weapon(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Every one that exists is valid, wherever it was read from."""

    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    genome: Genome
    generation: Annotated[int, Meta(ge=0, le=10**9)] = 0
    parents: Annotated[tuple[Fingerprint, ...], Meta(max_length=2)] = ()

    def __post_init__(self) -> None:
        genome = self.genome
        for what, count, limit in (
            ("hidden neurons", len(genome.hidden), MAX_HIDDEN),
            ("genes", len(genome.weights), MAX_GENES),
        ):
            if count > limit:
                raise ValueError(f"it has {count:,} {what}, and a weapon's limit is {limit}")
        if not all(abs(weight) <= MAX_WEIGHT for weight in genome.weights):
            raise ValueError(f"a weapon's weights must be from -{MAX_WEIGHT:g} to {MAX_WEIGHT:g}")
        genome.validate(len(INPUTS), len(OUTPUTS), acyclic=True)

    @property
    def fingerprint(self) -> str:
        """The same under any name, and in any armoury."""
        return hashlib.sha256(msgspec.json.encode(self.genome)).hexdigest()[:16]

    def __hash__(self) -> int:
        return hash((self.name, *self.genome.weights[:4]))
