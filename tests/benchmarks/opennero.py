"""How well the `opennero-2011` rules reproduce the published games of that tournament.

DRILLYARD_OPENNERO=FOLDER python -m tests.benchmarks.opennero [--seed 0] [--every 1]

The folder holds `teams/` and `published-games-54.csv`. Every published game between two of its
teams is played once.
"""

import argparse
import csv
import os
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

from drillyard_sim.battle import Battle
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.files.teams import load_team, team_files

FOLDER = Path(os.environ["DRILLYARD_OPENNERO"]) if os.environ.get("DRILLYARD_OPENNERO") else None
DECISIVE_MARGIN = 200


class Agreement(NamedTuple):
    games: int
    same_winner: float
    decisive_games: int
    same_decisive_winner: float
    spearman: float


def published_margins(names):
    with (FOLDER / "published-games-54.csv").open(newline="") as file:
        return {
            (row["blue_file"], row["red_file"]): int(row["blue_score"]) - int(row["red_score"])
            for row in csv.DictReader(file)
            if row["blue_file"] in names and row["red_file"] in names
        }


def win_share_ranks(margins):
    results = defaultdict(list)
    for (blue, red), margin in margins.items():
        results[blue].append(np.sign(margin))
        results[red].append(-np.sign(margin))
    shares = np.array([np.mean(results[name]) for name in sorted(results)])
    return np.sign(shares[:, None] - shares).sum(axis=1)  # tied teams share a rank


def agreement(seed=0, every=1):
    teams = {path.name: load_team(path) for path in team_files(FOLDER / "teams")}
    everything, field = published_margins(teams), shipped_scenario("opennero-2011")
    published = dict(list(everything.items())[::every])
    ours = {}
    for number, (blue, red) in enumerate(published):
        score = Battle(teams[blue], teams[red], field, seed * 10_000 + number).finish()
        ours[blue, red] = score.blue_score - score.red_score
    same = {game: np.sign(ours[game]) == np.sign(margin) for game, margin in published.items()}
    decisive = [
        same[game]
        for game, margin in published.items()
        if min(abs(margin), -np.sign(margin) * everything.get(game[::-1], 0)) >= DECISIVE_MARGIN
    ]
    spearman = np.corrcoef(win_share_ranks(published), win_share_ranks(ours))[0, 1]
    return Agreement(
        len(same), np.mean([*same.values()]), len(decisive), np.mean(decisive), spearman
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--every", type=int, default=1, help="play only every Nth game")
    options = parser.parse_args()
    if FOLDER is None:
        return print("Skipped: DRILLYARD_OPENNERO isn't set.")
    result = agreement(options.seed, options.every)
    print(
        f"Same winner: {result.same_winner:.1%} of {result.games:,} games, and "
        f"{result.same_decisive_winner:.1%} of {result.decisive_games} decisive ones. "
        f"Spearman's rho of win shares: {result.spearman:.3f}"
    )


if __name__ == "__main__":
    main()
