"""Whether a life meets the exercise's goal. Its distances are always straight lines."""

from drillyard_sim.engine.constants import HITS
from drillyard_sim.engine.state import Span
from rtneat.core.compiling import Record, inner, single
from rtneat.core.lanes import WIDTH, load, store, where


@inner
def watch_goal(army: Record, rows: Span) -> None:
    for row in range(rows[0], rows[1] if army.goal_reach >= 0 else 0, WIDTH):
        near = load(army.distance[army.goal_reach], row) <= single(army.goal_within)
        store(army.reached, row, where(near, 1.0, load(army.reached, row)))
    for row in range(rows[0], rows[1] if army.goal_keep >= 0 else 0, WIDTH):
        distance = load(army.distance[army.goal_keep], row)
        inside = (distance >= single(army.goal_least)) & (distance <= single(army.goal_most))
        strays = ~inside & (load(army.age, row) >= single(army.goal_from))
        store(army.strayed, row, where(strays, 1.0, load(army.strayed, row)))


@inner
def meets_goal(army: Record, row: int, damage: float) -> bool:
    reached = army.goal_reach < 0 or army.reached[row] > 0
    # Dying early is no way to keep a distance.
    kept = army.goal_keep < 0 or (army.strayed[row] == 0 and army.age[row] >= army.lifetime)
    return (
        reached and kept and army.total[HITS, row] >= army.goal_hits and damage <= army.goal_damage
    )
