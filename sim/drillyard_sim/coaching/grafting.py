"""Advice as neurons, added to the living team."""

from drillyard_sim.world import World


def advise(world: World, text: str) -> None:
    raise NotImplementedError
