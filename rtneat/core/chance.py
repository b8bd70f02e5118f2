"""Random streams (SplitMix64) whose whole state is one number in an array.

numpy's generators cost ten microseconds to hand to a kernel, and need numba's runtime.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rtneat.core.compiling import inner, whole

type Stream = NDArray[np.uint64]

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MULTIPLIER = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MULTIPLIER = np.uint64(0x94D049BB133111EB)


def new_stream(seed: int, purpose: int = 0) -> Stream:
    """One seed gives an independent stream for each purpose."""
    return np.random.SeedSequence([seed, purpose]).generate_state(1, np.uint64).astype(np.uint64)


@inner
def scramble(bits: Any) -> Any:
    """A well-mixed hash of a uint64, or of each in an array."""
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST_MULTIPLIER
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND_MULTIPLIER
    return bits ^ (bits >> np.uint64(31))


@inner
def uniform(stream: Stream) -> float:
    """A draw from [0, 1)."""
    stream[0] += _STEP
    return whole(scramble(stream[0]) >> np.uint64(11)) * 2.0**-53


@inner
def signed(stream: Stream) -> float:
    """A draw from [-1, 1)."""
    return 2.0 * uniform(stream) - 1.0


@inner
def happens(stream: Stream, chance: float) -> bool:
    """What is certain either way takes no draw, so an unused option doesn't change a run."""
    return chance >= 1 or (chance > 0 and uniform(stream) < chance)


@inner
def below(stream: Stream, count: int) -> int:
    return int(uniform(stream) * count)
