"""Teams that do exactly as a few lines of advice say, and have learned nothing."""

from msgspec.structs import replace

from drillyard_sim.coaching.advice import parse_advice
from drillyard_sim.coaching.advice_neurons import compiled
from drillyard_sim.coaching.grafting import grafted
from drillyard_sim.evolution import Evolution
from drillyard_sim.rules import STANDARD
from drillyard_sim.team import Brain, Team, new_team


def scripted_team(name: str, advice: str) -> Team:
    blank = new_team(1, settings=Evolution(first_weight=0.0))
    circuit = compiled(parse_advice(advice, STANDARD), STANDARD)
    return replace(
        blank, name=name, brains=(Brain(grafted(blank.brains[0].genome, circuit, STANDARD)),)
    )
