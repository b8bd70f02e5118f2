"""A team against many, on fresh seeds and both sides.

python -m tests.benchmarks.champion TEAM OPPONENT... [--games 10] [--jobs N]
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from drillyard_app.cli.arguments import team_named, team_source
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.jobs.job import Blob, Job
from drillyard_sim.jobs.journal import Journal
from drillyard_sim.jobs.runner import Crew, run_jobs
from drillyard_sim.sparring.bouts import Bout, fight
from drillyard_sim.tournament.entries import enrol


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("team")
    parser.add_argument("opponents", nargs="+")
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=0)  # sparring draws from 2**40
    parser.add_argument("--map")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    team, entries = team_named(options.team), enrol(list(map(team_source, options.opponents)))[0]
    blob, field = Blob.of(team), Blob.of(shipped_scenario(options.map or team.rule_set.battle_map))
    jobs = [
        Job(fight, (blob, entry.blob, field), (options.first_seed + number * options.games + game,))
        for number, entry in enumerate(entries)
        for game in range(options.games)
    ]
    with tempfile.TemporaryDirectory() as folder:
        bouts = run_jobs(jobs, Journal(Path(folder, "journal"), Bout), Crew(options.jobs))
    wins = np.reshape([bout.points == 1 for bout in bouts], (len(entries), options.games))
    for entry, row in sorted(zip(entries, wins, strict=True), key=lambda pair: pair[1].sum()):
        print(f"{row.sum():4} of {len(row)}  {entry.entrant.name}")
    print(f"{team.name} won {wins.sum():,} of {wins.size:,} games ({wins.mean():.1%}).")


if __name__ == "__main__":
    main()
