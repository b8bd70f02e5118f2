"""A run's history as series, for charts and for CSV."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from drillyard_sim.chronicle import Census, census_of
from drillyard_sim.commands import Edit, LoadScenario
from drillyard_sim.engine.constants import BLUE, TICKS_PER_SECOND
from drillyard_sim.files.tables import csv_text
from drillyard_sim.insight.names import species_name
from drillyard_sim.timeline import Entry, Timeline
from drillyard_sim.training import Training
from rtneat.core.compiling import Doubles


class Change(NamedTuple):
    seconds: float
    exercise: str | None  # the one that was loaded, or None for an edit


# By timeline: how many entries of its log have been read, the last of them, and what they held.
_READ: WeakKeyDictionary[Timeline, tuple[int, Entry, list[Change]]] = WeakKeyDictionary()


def exercise_changes(training: Training) -> list[Change]:
    """Up to the present, which after a rewind isn't the end of the log. A drag counts once."""
    timeline = training.timeline
    if not (log := timeline.log):
        return []
    # Charts ask on every frame, and driving an enemy makes a log long.
    count, last, changes = _READ.get(timeline, (0, log[0], []))
    if count > len(log) or log[count - 1] is not last:
        count, changes = 0, []
    changes += [
        Change(
            entry.tick / TICKS_PER_SECOND,
            entry.command.scenario.name if isinstance(entry.command, LoadScenario) else None,
        )
        for entry in log[count:]
        if entry.role != "more" and isinstance(entry.command, Edit)
    ]
    _READ[timeline] = len(log), log[-1], changes
    now = training.tick / TICKS_PER_SECOND
    return changes[: bisect_right(changes, now, key=lambda change: change.seconds)]


def censuses(training: Training) -> list[Census]:
    """Those of the past, then one of this moment."""
    tick = training.tick
    past = [census for census in training.chronicle.censuses if census.tick < tick]
    return [*past, census_of(training.world.pools[BLUE], tick)]


def sense_use(training: Training) -> Doubles:
    """Each sense's share in what makes soldiers act differently now.

    It is the size of the sense's weights times the spread of its readings over the team, so a
    sense with nothing to read counts for nothing, however it is wired.
    """
    world = training.world
    weights = np.array(census_of(world.pools[BLUE], training.tick).sense_weights)
    awake = np.flatnonzero(world.blue["age"][: training.population])  # the rest have read nothing
    readings = world.minds[BLUE].activations[awake, : len(weights)]
    use = weights * (readings.std(0, float) if len(awake) else 0)
    return use / use.sum() if use.sum() else use


def _readings(training: Training) -> Iterator[tuple[float, str, str, float]]:
    history, senses = training.history(), list(training.world.rules.senses)
    times = history.pop("seconds").tolist()
    for outcome, values in history.items():
        for seconds, value in zip(times, values.tolist(), strict=True):
            yield seconds, "outcome", outcome, value
    for census in censuses(training):
        seconds = census.tick / TICKS_PER_SECOND
        for id, members in census.species:
            yield seconds, "species", species_name(id), members
        yield seconds, "network", "hidden_neurons", census.hidden
        yield seconds, "network", "links", census.genes
        for sense, weight in zip(senses, census.sense_weights, strict=False):
            yield seconds, "sense_weight", sense, weight
    for sense, share in zip(senses, sense_use(training).tolist(), strict=True):
        yield training.tick / TICKS_PER_SECOND, "sense_use", sense, share


def history_csv(training: Training) -> str:
    """A row for each reading, with the exercise in which it was taken."""
    loads = [change for change in exercise_changes(training) if change.exercise is not None]
    snapshots = training.timeline.snapshots
    first = snapshots[0].moment.scenario if snapshots else training.scenario
    names, starts = [first.name, *(load.exercise for load in loads)], [s for s, _ in loads]
    rows = (
        (round(seconds, 2), names[bisect_right(starts, seconds)], measure, series, round(value, 4))
        for seconds, measure, series, value in sorted(_readings(training), key=lambda row: row[0])
        if not math.isnan(value)
    )
    return csv_text(("seconds", "exercise", "measure", "series", "value"), rows)
