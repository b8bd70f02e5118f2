"""Whether training pays off in battle.

python -m tests.benchmarks.payoff [--seeds 20] [--battles 10]
"""

import argparse

import numpy as np
from msgspec.structs import replace

from drillyard_sim.battle import Battle
from drillyard_sim.commands import LoadScenario, PutEnemy, Set
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.scenario import Enemy
from drillyard_sim.team import new_team
from drillyard_sim.training import Training

MINUTE = 1800


def coached(seed):
    """Fifteen game minutes of what a player can do with the mouse."""
    training = Training(shipped_scenario("seek"), seed=seed)
    training.send(LoadScenario(shipped_scenario("shoot")))
    training.advance(5 * MINUTE)
    for id, x in enumerate((300, 500), start=2):
        training.send(PutEnemy(Enemy(kind="turret", at=(x, 600), id=id)))
    training.send(Set("fitness.approach_enemy", 0.0))
    training.advance(10 * MINUTE)
    return training.team()


def drilled(scenario, seed):
    training = Training(scenario, seed=seed)
    training.advance(15 * MINUTE)
    return training.team()


def win_rate(team, rival, field, battles):
    """Over games on alternate sides. A draw is not a win."""
    wins = 0
    for game in range(battles):
        sides = (team, rival) if game % 2 else (rival, team)
        wins += Battle(*sides, field, game).finish().winner == ("blue" if game % 2 else "red")
    return wins / battles


def win_rates(seed, battles):
    team, field = coached(seed), shipped_scenario("open-field")
    rivals = new_team(seed=seed + 10_000), drilled(shipped_scenario("seek"), seed + 10_000)
    return [win_rate(team, rival, field, battles) for rival in rivals]


def wall_win_rate(seed, battles):
    """`shoot` with the wall map's wall across the way, against `shoot` as it is, on that map."""
    field, shoot = shipped_scenario("great-wall"), shipped_scenario("shoot")
    with_walls = drilled(replace(shoot, walls=field.walls), seed)
    return win_rate(with_walls, drilled(shoot, seed + 10_000), field, battles)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=201)
    parser.add_argument("--battles", type=int, default=10)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    rates = np.array(
        [[*win_rates(s, options.battles), wall_win_rate(s, options.battles)] for s in seeds]
    )
    rivals = "untrained", "trained on seek", "trained without walls, on great-wall"
    for rival, column in zip(rivals, rates.T, strict=True):
        print(f"Against teams {rival}: {column.mean():.1%} won; worst seed {column.min():.0%}")


if __name__ == "__main__":
    main()
