"""Every measure of every variant, with its interval and its comparison to the control."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Literal, NamedTuple

import numpy as np

from drillyard_sim.lab.experiment import Variant
from drillyard_sim.lab.intervals import Interval, Statistic, compare, estimate
from drillyard_sim.lab.results import RunResult

Runs = Mapping[int, RunResult]  # one variant's, by seed

_IN_WORDS = {
    "seconds_to_learn": "Game seconds to a held 90%",
    "seconds_from_start": "Game seconds to a held 90%, earlier stages included",
    "success_rate": "Success in training, at the end",
    "exam": "Exam on unseen layouts: {}",
    "exam_loss": "Loss on the exam during the stage: {}",
    "battle_points": "Share of the points against {}",
}


class Measure(NamedTuple):
    # Counted from the end, so that courses of different lengths are compared where they finish.
    stages_left: int
    name: str
    subject: str = ""  # the exam or the opponent

    @property
    def is_time(self) -> bool:
        return self.name.startswith("seconds")

    @property
    def statistic(self) -> Statistic:
        return np.median if self.is_time else np.mean

    @property
    def in_words(self) -> str:
        return _IN_WORDS[self.name].format(self.subject)


class Finding(NamedTuple):
    variant: Variant
    measure: Measure
    runs: int
    failures: int | None  # runs that never learned, for a time
    estimate: Interval
    control: Variant | None = None
    difference: Interval | None = None
    ratio: Interval | None = None
    bound: Literal["at least", "at most"] | None = None  # when one side's median is "never"

    @property
    def stage(self) -> int:
        return len(self.variant.course.stages) - self.measure.stages_left


class _Reading(NamedTuple):
    value: float
    limit: float = math.inf  # how long a time was waited for


def summarise(variants: Sequence[Variant], runs: Sequence[Runs]) -> list[Finding]:
    """By stage, then by measure, then by variant."""
    has_stages = any(len(variant.course.stages) > 1 for variant in variants)
    tables: list[dict[Measure, dict[int, _Reading]]] = [defaultdict(dict) for _ in variants]
    for table, of_variant in zip(tables, runs, strict=True):
        for seed, run in of_variant.items():
            for measure, reading in _readings(run, has_stages):
                table[measure][seed] = reading
    measures = dict.fromkeys(measure for table in tables for measure in table)
    kinds = list(_IN_WORDS)
    findings = []
    for measure in sorted(measures, key=lambda m: (-m.stages_left, kinds.index(m.name))):
        for variant, table in zip(variants, tables, strict=True):
            if ours := table.get(measure):
                finding = _finding(variant, measure, ours)
                if variant.control is not None:
                    theirs = tables[variant.control].get(measure, {})
                    finding = _compared(finding, ours, variants[variant.control], theirs)
                findings.append(finding)
    return findings


def _readings(run: RunResult, has_stages: bool) -> Iterator[tuple[Measure, _Reading]]:
    before: dict[str, float] = {}
    for left, stage in zip(reversed(range(len(run.stages))), run.stages, strict=True):
        if stage.has_goal:
            time = math.inf if stage.seconds_to_learn is None else stage.seconds_to_learn
            yield Measure(left, "seconds_to_learn"), _Reading(time, stage.seconds)
            if has_stages and not left:
                total = _Reading(stage.started + time, stage.started + stage.seconds)
                yield Measure(left, "seconds_from_start"), total
            if stage.success_rate is not None:  # or else no life has ended yet
                yield Measure(left, "success_rate"), _Reading(stage.success_rate)
        rates = {mark.exam: mark.successes / mark.lives for mark in stage.marks}
        for exam, rate in rates.items():
            yield Measure(left, "exam", exam), _Reading(rate)
            if exam in before:
                yield Measure(left, "exam_loss", exam), _Reading(before[exam] - rate)
        before = rates
        points = defaultdict(list)
        for game in stage.games:
            points[game.battle].append(game.points)
            if game.opponent_stage and len(run.stages) - left > 2:
                points[f"{game.battle}, stage {game.opponent_stage}"].append(game.points)
        for opponent, each in points.items():
            yield Measure(left, "battle_points", opponent), _Reading(fmean(each))


def _finding(variant: Variant, measure: Measure, readings: Mapping[int, _Reading]) -> Finding:
    values = [reading.value for reading in readings.values()]
    failures = values.count(math.inf) if measure.is_time else None
    return Finding(variant, measure, len(values), failures, estimate(values, measure.statistic))


def _compared(
    finding: Finding, ours: Mapping[int, _Reading], control: Variant, theirs: Mapping[int, _Reading]
) -> Finding:
    """A run that never learned counts as the longest time that either side was given."""
    if not (seeds := [seed for seed in ours if seed in theirs]):
        return finding
    statistic = finding.measure.statistic
    we_fail, they_fail = (
        statistic([side[seed].value for seed in seeds]) == math.inf for side in (ours, theirs)
    )
    if we_fail and they_fail:
        return finding
    limit = max(side[seed].limit for side in (ours, theirs) for seed in seeds)
    mine, other = ([side[seed].value for seed in seeds] for side in (ours, theirs))
    difference, ratio = compare(mine, other, statistic, limit)
    bound: Literal["at least", "at most"] | None = None
    if we_fail or they_fail:
        bound = "at least" if we_fail else "at most"
    return finding._replace(control=control, difference=difference, ratio=ratio, bound=bound)
