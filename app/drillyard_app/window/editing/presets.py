"""Ready-made rewards, and the exercise that a battle line-up makes."""

from typing import NamedTuple

from msgspec.structs import replace

from drillyard_sim.scenario import Enemy, Fitness, Goal, Preferred, Scenario
from drillyard_sim.team import Team

# A whole army would shoot recruits down before they could learn anything.
_MOST_SPARRING_PARTNERS = 10


class Preset(NamedTuple):
    name: str
    tip: str
    fitness: Fitness
    preferred: Preferred = Preferred()


RUSHER = Preset("Rusher", "Close in and shoot", Fitness(approach_enemy=1.0, hit_target=0.7))
SNIPER = Preset(
    "Sniper",
    "Shoot from 200 away, and avoid being hit",
    Fitness(approach_enemy=0.5, hit_target=1.0, avoid_fire=0.5),
    Preferred(approach_enemy=200.0),
)
GUARD = Preset(
    "Guard",
    "Stay by the flag, and shoot whoever comes",
    Fitness(approach_flag=1.0, hit_target=0.7, stand_ground=0.2),
)
PRESETS = (RUSHER, SNIPER, GUARD)


def exercise_against(opponent: Team, field: Scenario) -> Scenario:
    """A battle map with the opponent's best soldiers where red starts."""
    name, for_flag = opponent.name or "Unnamed", field.victory == "flag"
    count = min(field.army, _MOST_SPARRING_PARTNERS)
    squad = Enemy(kind="soldier", at=field.red_spawn_point, team=name, count=count)
    preset = GUARD if for_flag else RUSHER
    return replace(
        field,
        name=f"{field.name} against {name}",
        description=f"{'Reach the flag and hit' if for_flag else 'Hit'} {name} 5 times in a life.",
        red_spawn=None,
        victory="rules",
        goal=Goal(reach="flag" if for_flag else None, hits=5),
        fitness=preset.fitness,
        preferred=preset.preferred,
        enemies=(squad,),
        teams={name: opponent},
    ).renumbered()
