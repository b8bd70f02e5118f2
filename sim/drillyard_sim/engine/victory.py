"""Holding the flag, and whether there is any point in running on."""

from drillyard_sim.engine.constants import FLAG, HOLD_RADIUS
from rtneat.core.compiling import Record, inner


@inner
def _holders(army: Record) -> int:
    count = 0
    for row in range(army.count):
        count += army.alive[row] > 0 and army.distance[FLAG, row] <= HOLD_RADIUS
    return count


@inner
def is_decided(arena: Record, blue: Record, red: Record) -> bool:
    """Credit this tick to the side with more soldiers at the flag, and say if the run is over."""
    if not arena.is_battle:
        return blue.standing == 0
    if not arena.hold_target:
        return blue.standing == 0 or red.standing == 0
    lead = _holders(blue) - _holders(red)
    blue.held += lead > 0
    red.held += lead < 0
    # Those who are wiped out keep their time, and the others must still overtake it.
    blue_lost = blue.standing == 0 and (red.held > blue.held or red.standing == 0)
    red_lost = red.standing == 0 and blue.held > red.held
    return blue_lost or red_lost or max(blue.held, red.held) >= arena.hold_target
