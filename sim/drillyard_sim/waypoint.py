"""A way back from a command that is cut short."""

from collections import deque
from collections.abc import Callable, Iterator
from copy import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drillyard_sim.training import Training


def way_back(training: Training) -> Callable[[], None]:
    """A call that makes the training as it is now. It holds until the next tick is prepared.

    Unlike a snapshot it keeps pymunk's space, which commands only leave chores for.
    """
    world, past = training.world, training.past()
    holders = training, training.red_teams, world, world.physics
    attributes = [(vars(holder), _copied(vars(holder))) for holder in holders]
    activations = [minds.activations for minds in world.minds]
    in_use = _memory_in((world.arenas, world.armies, *world.pools, *activations))
    contents = [(memory, memory.copy()) for memory in in_use]

    def go_back() -> None:
        for present, kept in attributes:
            present.update(kept)
        training.timeline, training.chronicle = past.timeline, past.chronicle
        for memory, content in contents:
            memory[...] = content

    return go_back


def _copied(attributes: dict[str, Any]) -> dict[str, Any]:
    return {
        name: copy(value) if isinstance(value, list | deque) else value
        for name, value in attributes.items()
    }


def _memory_in(value: object) -> Iterator[NDArray[np.uint8]]:
    """As plain bytes: numpy would copy records field by field, which is many times slower."""
    if isinstance(value, np.ndarray):
        yield np.asarray(value).view(np.uint8)
    elif isinstance(value, tuple):
        for part in value:
            yield from _memory_in(part)
