"""What 5,000 pellets in flight add to a tick, beside the same battle with rifles and with no fire.

python -m tests.benchmarks.armoury.speed
"""

import numpy as np
from msgspec.structs import replace

from drillyard_sim.armoury.patterns import patterns_of, streaks_of
from drillyard_sim.battle import Battle
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.files.weapons import shipped_weapons
from drillyard_sim.team import Squad
from tests.benchmarks.timing import seconds
from tests.sim.helpers import wired_team

PELLETS, TICKS = 5000, 600


def battle_of(field, army, weapons, fires=True):
    """Soldiers stand all over the map and spin. Nobody falls, so the load is steady."""
    team = wired_team(len(weapons), turn={"bias": 0.1}, fire={"bias": 1 if fires else -1})
    team = replace(
        team,
        squads=tuple(Squad(str(n), 1, weapon=weapon) for n, weapon in enumerate(weapons)),
        brains=tuple(replace(brain, squad=n) for n, brain in enumerate(team.brains)),
    )
    field = replace(field, army=army, hit_points=10_000, custom_weapons=True)
    battle = Battle(team, team, field)
    for side in range(2):
        battle.world.set_home(side, slice(army), (400, 370), 400)
        battle.world.start_lives(side)
    battle.advance(60)
    return battle


def in_flight(battle):
    counts = []
    for _ in range(10):
        battle.advance(1)
        frame = battle.world.frame()
        counts.append(len(streaks_of(frame.volleys, frame.patterns, 1).points))
    return np.mean(counts)


def microseconds(battle):
    return min(seconds(lambda: battle.advance(TICKS)) for _ in range(3)) / TICKS * 1e6


def main():
    weapons = shipped_weapons()
    print("| Map | A side | Pellets | Tick, us | With rifles | With no fire | Pellets' cost |")
    print("|---" * 7 + "|")
    for name in ("open-field", "pillars"):
        field, army = shipped_scenario(name), 100
        while (pellets := in_flight(armed := battle_of(field, army, weapons))) < PELLETS:
            army += 10
        tick, rifles = microseconds(armed), microseconds(battle_of(field, army, [None]))
        idle = microseconds(battle_of(field, army, [None], fires=False))
        print(
            f"| `{name}` | {army} | {pellets:,.0f} | {tick:,.0f} | {rifles:,.0f} | {idle:,.0f} "
            f"| {tick - idle:,.0f} |"
        )
    print(f"Taking a weapon up: {seconds(lambda: patterns_of(weapons[:1])) * 1e3:.1f} ms")


if __name__ == "__main__":
    main()
