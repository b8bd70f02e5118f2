"""Do soldiers learn to dodge a weapon, and to use one? The figures of docs/exercises.md.

python -m tests.benchmarks.armoury.learning
"""

import numpy as np
from msgspec.structs import replace

import drillyard_sim as drillyard
from drillyard_sim.engine.constants import BLUE, TICKS_PER_SECOND
from drillyard_sim.exam import frozen_world
from drillyard_sim.exercise import advance_exercise
from drillyard_sim.lab.intervals import compare, estimate
from drillyard_sim.layouts import unseen_layout
from drillyard_sim.learners import recent_outcomes

SEEDS = range(801, 821)  # the exercise and the weapons were chosen on the seeds 1 to 4
LAYOUTS = 8
HOLLOW = "mint-serpent"  # none of its pellets hits what stands well ahead on the line of fire


def trained(scenario, seed, seconds, weapon=None):
    training = drillyard.Training(scenario, seed=seed)
    training.arm(weapon)
    training.advance(seconds * TICKS_PER_SECOND)
    return training.team()


def examined(team, scenario, seed):
    """As `unseen_exam`, with the means of every outcome."""
    layouts = []
    for number in range(seed * LAYOUTS, (seed + 1) * LAYOUTS):
        layout = unseen_layout(scenario, number)
        world = frozen_world(team.brains, team.rule_set, layout, number, lives_each=1)
        world.arm_squads(BLUE, 0, team, [brain.squad for brain in team.brains])
        advance_exercise(world, layout.lifetime)
        layouts.append(recent_outcomes(world.blue))
    return {key: np.mean([each[key] for each in layouts]) for key in ("success", "hits", "damage")}


def report(scenario, measure, teams):
    """`teams` makes each row's team from a seed. The first two rows are compared, seed by seed."""
    exams = {row: [examined(make(s), scenario, s) for s in SEEDS] for row, make in teams.items()}
    keys = "success", measure
    rows = {row: [[exam[key] for exam in each] for key in keys] for row, each in exams.items()}
    figures = {row: [estimate(each, np.mean) for each in rows[row]] for row in rows}
    pairs = zip(*list(rows.values())[:2], strict=True)
    figures["First less second"] = [compare(*pair, np.mean)[0] for pair in pairs]
    print(f"\n| {scenario.name} | success | {measure} |")
    for row, intervals in figures.items():
        cells = ("{:.2f} [{:.2f}, {:.2f}]".format(*each) for each in intervals)
        print(f"| {row} | {' | '.join(cells)} |", flush=True)


def dodging():
    armed = drillyard.load_scenario("dodge")
    plain = replace(armed, enemies=(replace(armed.enemies[0], weapon=None),))
    teams = {
        "Trained against the weapon": lambda seed: trained(armed, seed, 600),
        "Trained against a rifle": lambda seed: trained(plain, seed, 600),
        "Trained in seek": lambda seed: trained("seek", seed, 120),
        "Recruits": lambda seed: trained(armed, seed, 0),
    }
    report(armed, "damage", teams)


def using(exercise, seconds):
    scenario = drillyard.load_scenario(exercise)
    riflemen = {seed: trained(scenario, seed, seconds) for seed in SEEDS}
    teams = {
        "Trained with the weapon": lambda seed: trained(scenario, seed, seconds, HOLLOW),
        "Trained with a rifle, and handed it": lambda seed: drillyard.arm(riflemen[seed], HOLLOW),
        "Trained with a rifle, and keeps that": riflemen.get,
    }
    report(scenario, "hits", teams)


if __name__ == "__main__":
    dodging()
    using("shoot", 300)
    using("distance", 600)
