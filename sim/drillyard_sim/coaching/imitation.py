"""Training a team to do as an example does."""

from drillyard_sim.coaching.example import Example
from drillyard_sim.world import World


def imitate(world: World, example: Example) -> None:
    raise NotImplementedError
