"""The cost of a match beside pymunk alone, and whether the maps favour a side.

python -m tests.benchmarks.battles speed
python -m tests.benchmarks.battles balance [--games 400] [MAP...]
"""

import argparse
import math
from collections import Counter

from msgspec.structs import replace

from drillyard_sim.battle import Battle
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.rules import OPENNERO_2011, STANDARD
from drillyard_sim.scenario import Enemy, Fitness, Scenario
from drillyard_sim.team import new_team
from drillyard_sim.training import Training
from tests.benchmarks.timing import pymunk_seconds, record_scene, seconds

STANDARD_MAPS = ("open-field", "great-wall", "pillars", "corridors", "hold-the-flag")
MATCH_TICKS = 2000


def fighters(rules, field):
    """A team that has learned to find an enemy on this map and to shoot, or to take its flag."""
    exercise = Scenario(
        spawn=field.spawn,
        walls=field.walls,
        flag=field.flag,
        lifetime=600,
        enemies=(Enemy(kind="dummy", at=field.red_spawn),),
        fitness=Fitness(approach_flag=1) if field.flag else Fitness(approach_enemy=1, hit_target=1),
    )
    training = Training(exercise, new_team(seed=1, rules=rules), seed=1)
    training.advance(18_000)
    return training.team()


def time_matches():
    print("| Rules | A side | Match, s | Cost against pymunk alone (s) |\n" + "|---" * 4 + "|")
    for rules in (STANDARD, OPENNERO_2011):
        field = shipped_scenario(rules.battle_map)
        team = fighters(rules, field)
        for army in (50, 500):
            # Nobody dies, so that all of them sense, think and move on every tick.
            endless = replace(field, army=army, hit_points=10**6)

            def match(team=team, endless=endless):
                Battle(team, team, endless).advance(MATCH_TICKS)

            ours = min(seconds(match) for _ in range(3 if army == 50 else 1))
            world = Battle(team, team, endless).world
            scene = record_scene(world, MATCH_TICKS)
            alone = MATCH_TICKS * pymunk_seconds(world, scene)
            ratio = f"{ours / alone:.2f}x ({alone:.2f})"
            print(f"| `{rules.name}` | {army} | {ours:.2f} | {ratio} |", flush=True)


def balance(name, games):
    field = shipped_scenario(name)
    # Under the 2011 rules the trained team never meets its twin, but recruits fire by themselves.
    team = new_team(rules=OPENNERO_2011) if name == "opennero-2011" else fighters(STANDARD, field)
    return Counter(Battle(team, team, field, seed).finish().winner for seed in range(games))


def report_balance(names, games):
    print("| Map | Blue wins | Red wins | Draws | Standard errors from even |\n" + "|---" * 5 + "|")
    for name in names:
        wins = balance(name, games)
        errors = abs(wins["blue"] - wins["red"]) / math.sqrt(max(games - wins["draw"], 1))
        print(
            f"| `{name}` | {wins['blue']} | {wins['red']} | {wins['draw']} | {errors:.1f} |",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["speed", "balance"])
    parser.add_argument("maps", nargs="*", default=[*STANDARD_MAPS, "opennero-2011"])
    parser.add_argument("--games", type=int, default=400)
    options = parser.parse_args()
    if options.what == "speed":
        time_matches()
    else:
        report_balance(options.maps, options.games)


if __name__ == "__main__":
    main()
