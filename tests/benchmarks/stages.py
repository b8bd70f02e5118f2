"""Where a training tick goes, stage by stage: python -m tests.benchmarks.stages [POPULATION...]

The tick loop is compiled again, with the processor's cycle counter read round each stage.
"""

import sys
import time
import types
from collections import Counter
from unittest import mock

import numba
import numpy as np
from llvmlite import ir
from msgspec.structs import replace
from numba.core import cgutils
from numba.extending import intrinsic

from drillyard_sim import world
from drillyard_sim.engine import tick
from drillyard_sim.training import SNAPSHOT_TICKS, Training
from tests.benchmarks.speed import TEN_MINUTES, scenes
from tests.benchmarks.timing import one_core, seconds

STAGES = {
    "Wall rays": ["sense_walls"],
    "Other senses": ["sense_enemies", "sense_flag_friends_and_self"],
    "Networks": ["think", "read_actions"],
    "Steering and following bodies": ["follow_scripts", "steer", "follow_bodies"],
    "Shots": ["fire", "fly_shots", "fly_volleys"],
    "Scoring and lives": ["watch_goal", "measure_distances", "end_lives", "record_history"],
}
CYCLES = np.zeros(len(STAGES), np.int64)
compiled = numba.njit(_nrt=False, error_model="numpy")


@intrinsic
def cycles(_):
    def emit(context, builder, signature, values):
        kind = ir.FunctionType(ir.IntType(64), [])
        counter = cgutils.get_or_insert_function(builder.module, kind, "llvm.readcyclecounter")
        return builder.call(counter, [])

    return numba.int64(), emit


@intrinsic
def add_at(_, address, amount):
    def emit(context, builder, signature, values):
        place = builder.inttoptr(values[0], ir.IntType(64).as_pointer())
        builder.store(builder.add(builder.load(place), values[1]), place)

    return numba.void(numba.int64, numba.int64), emit


def counted(stage, address):
    def run(*arguments):
        started = cycles()
        stage(*arguments)
        add_at(address, cycles() - started)

    return compiled(run)


def counting_loop():
    names = dict(vars(tick))
    for row, functions in enumerate(STAGES.values()):
        names |= {name: counted(names[name], CYCLES[row:].ctypes.data) for name in functions}
    return compiled(types.FunctionType(tick.run_ticks.py_func.__code__, names))


def timed(function, label, spent):
    def run(*arguments):
        started = time.perf_counter()
        function(*arguments)
        spent[label] += time.perf_counter() - started

    return run


def profile(scenario, loop, per_second):
    training, spent = Training(scenario, seed=1), Counter()
    with mock.patch.object(world, "run_ticks", loop):
        training.advance(TEN_MINUTES + 1)
        physics, ticks = training.world.physics, SNAPSHOT_TICKS - 2
        physics.step = timed(physics.step, "pymunk", spent)
        physics.teleport = timed(physics.teleport, "Moving respawned bodies", spent)
        training.world._breed = timed(training.world._breed, "Ranking and breeding", spent)
        CYCLES[:] = 0
        total = seconds(lambda: training.advance(ticks))
    parts = {**spent, **dict(zip(STAGES, CYCLES / per_second, strict=True))}
    parts["The rest, and these timers"] = total - sum(parts.values())
    return {
        label: f"{part / ticks * 1e6:,.1f} ({part / total:.0%})" for label, part in parts.items()
    }


def main(populations):
    now = compiled(lambda: cycles())
    first = now()
    elapsed = seconds(lambda: time.sleep(0.5))
    per_second, loop = (now() - first) / elapsed, counting_loop()
    scenario = scenes()["spread out"]
    with one_core():
        columns = [profile(replace(scenario, population=n), loop, per_second) for n in populations]
    print(f"| Microseconds | {' | '.join(f'{n:,} soldiers' for n in populations)} |")
    print("|---" * (len(columns) + 1) + "|")
    for label in columns[0]:
        print(f"| {label} | {' | '.join(column[label] for column in columns)} |")


if __name__ == "__main__":
    main([int(each) for each in sys.argv[1:]] or [50, 500])
