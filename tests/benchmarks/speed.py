"""The cost of a training tick beside pymunk alone and the plain baseline, and memory over time.

python -m tests.benchmarks.speed [--memory] [POPULATION...]
"""

import argparse

import psutil
from msgspec.structs import replace

from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.scenario import Fitness
from drillyard_sim.training import SNAPSHOT_TICKS, Training
from tests.benchmarks.baseline import PlainWorld
from tests.benchmarks.timing import one_core, pymunk_seconds, record_scene, seconds

TEN_MINUTES = 18_000


def scenes():
    wall = shipped_scenario("wall")
    roaming = replace(wall, spawn=(100, 400), spawn_radius=800, fitness=Fitness(stand_ground=-1))
    return {"crowded": wall, "spread out": roaming}


def baseline_seconds(training):
    plain = PlainWorld(training.scenario, training.team())
    ticks = max(10, 10_000 // training.population)
    # It starts from where the trained soldiers are, so that it meets the same crowd.
    frame = training.world.frame()
    for soldier, x, y, heading in zip(plain.soldiers, frame.x, frame.y, frame.heading):  # noqa: B905
        soldier.body.position, soldier.body.angle = (float(x), float(y)), float(heading)
    for _ in range(20):
        plain.tick()
    elapsed = seconds(lambda: [plain.tick() for _ in range(ticks)])
    plain.close()
    return elapsed / ticks


def time_tick(scenario, population, label):
    training = Training(replace(scenario, population=population), seed=1)
    training.advance(TEN_MINUTES)
    with one_core():
        tick = seconds(lambda: training.advance(SNAPSHOT_TICKS)) / SNAPSHOT_TICKS
    shared = "unused"
    if training.world.physics.layers.second_space:
        shared = f"{seconds(lambda: training.advance(SNAPSHOT_TICKS)) / SNAPSHOT_TICKS * 1e6:,.0f}"
    scene = record_scene(training.world, 2 * scenario.lifetime)
    layered = pymunk_seconds(training.world, scene)
    plain = pymunk_seconds(training.world, scene, one_layer=True)
    baseline = baseline_seconds(training)
    print(
        f"| {population:,} | {label} | {tick * 1e6:,.0f} | {shared} "
        f"| {tick / plain:.2f}x ({plain * 1e6:,.0f}) "
        f"| {tick / layered:.2f}x ({layered * 1e6:,.0f}) "
        f"| {baseline / tick:.0f}x ({baseline * 1e6:,.0f}) |",
        flush=True,
    )


def watch_memory():
    training = Training(replace(shipped_scenario("wall"), population=500), seed=1)
    print(
        "| Ticks | Memory, MB | Tick, us | Mean hidden neurons | Mean genes |\n" + "|---" * 5 + "|"
    )
    for _ in range(10):
        elapsed = seconds(lambda: training.advance(100_000))
        megabytes = psutil.Process().memory_info().rss / 2**20
        hidden, genes = training.network_size()
        print(
            f"| {training.tick:,} | {megabytes:.0f} | {elapsed * 10:.0f} | {hidden:.1f} "
            f"| {genes:.0f} |",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("populations", nargs="*", type=int, default=[50, 500, 2000])
    parser.add_argument("--memory", action="store_true", help="a million ticks of 500 soldiers")
    options = parser.parse_args()
    if options.memory:
        return watch_memory()
    print(
        "| Soldiers | Scene | Tick, us | With a second core "
        "| Cost against one plain pymunk space (us) "
        "| Cost against our layered space (us) | Speed against the baseline (us) |\n"
        + "|---" * 7
        + "|"
    )
    for population in options.populations:
        for label, scenario in scenes().items():
            time_tick(scenario, population, label)


if __name__ == "__main__":
    main()
