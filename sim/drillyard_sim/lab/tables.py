"""An experiment's results as tidy CSV: a row for each observation."""

import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath

from drillyard_sim.files.tables import csv_text
from drillyard_sim.lab.experiment import Variant, spelt
from drillyard_sim.lab.intervals import Interval
from drillyard_sim.lab.results import Game, RunResult, Sample
from drillyard_sim.lab.summary import Finding, Runs

TABLE_NAMES = ("curves.csv", "runs.csv", "exams.csv", "battles.csv", "summary.csv")

_Row = Iterable[object]
_RUN_COLUMNS = (
    *("stage", "stage_name", "started", "seconds", "learned", "seconds_to_learn"),
    *("success_rate", "state_hash", "course_file"),
)
_SUMMARY_COLUMNS = (
    *("stage", "measure", "subject", "statistic", "runs", "failures", "value", "low", "high"),
    *("control", "difference", "difference_low", "difference_high"),
    *("ratio", "ratio_low", "ratio_high", "bound"),
)


def course_file(variant: Variant, seed: int) -> PurePosixPath:
    """Within the folder. It is named by numbers, as users' names may not suit a file system."""
    return PurePosixPath("runs", f"variant-{variant.number + 1}-seed-{seed}.toml")


def tables(
    variants: Sequence[Variant], runs: Sequence[Runs], findings: Sequence[Finding]
) -> dict[str, str]:
    def table(columns: Sequence[str], rows: Iterable[tuple[Variant, _Row]]) -> str:
        header = ["variant", "condition", *variants[0].point, *columns]
        return csv_text(header, (map(_cell, (*_identity(v), *row)) for v, row in rows))

    every = [(v, seed, run) for v in variants for seed, run in runs[v.number].items()]
    stages = [(v, seed, n, each) for v, seed, run in every for n, each in enumerate(run.stages, 1)]
    texts = (
        table(
            ["seed", *Sample._fields],
            ((v, (seed, *sample)) for v, seed, run in every for sample in run.curve),
        ),
        table(
            ["seed", *_RUN_COLUMNS],
            ((v, row) for v, seed, run in every for row in _run_rows(v, seed, run)),
        ),
        table(
            ["seed", "stage", "exam", "lives", "successes", "success_rate"],
            (
                (v, (seed, number, *mark, mark.successes / mark.lives))
                for v, seed, number, stage in stages
                for mark in stage.marks
            ),
        ),
        table(
            ["seed", "stage", *Game._fields],
            ((v, (seed, n, *game)) for v, seed, n, stage in stages for game in stage.games),
        ),
        table(_SUMMARY_COLUMNS, ((each.variant, _summary_row(each)) for each in findings)),
    )
    return dict(zip(TABLE_NAMES, texts, strict=True))


def finding_facts(finding: Finding) -> dict[str, object]:
    """A row of the summary, fit for JSON, which has no infinity."""
    variant = finding.variant
    cells = (
        None if cell in (-math.inf, math.inf) else _cell(cell) for cell in _summary_row(finding)
    )
    identity = {"variant": variant.number + 1, "condition": variant.condition}
    return identity | variant.point | dict(zip(_SUMMARY_COLUMNS, cells, strict=True))


def _identity(variant: Variant) -> _Row:
    values = (v if type(v) in (int, float) else spelt(v) for v in variant.point.values())
    return variant.number + 1, variant.condition, *values


def _cell(value: object) -> object:
    return float(f"{value:.8g}") if isinstance(value, float) else value


def _run_rows(variant: Variant, seed: int, run: RunResult) -> Iterator[_Row]:
    for number, stage in enumerate(run.stages, 1):
        learned = int(stage.seconds_to_learn is not None) if stage.has_goal else None
        yield (
            *(seed, number, stage.name, stage.started, stage.seconds, learned),
            *(stage.seconds_to_learn, stage.success_rate),
            run.state_hash if number == len(run.stages) else None,
            str(course_file(variant, seed)),
        )


def _summary_row(finding: Finding) -> _Row:
    def cells(interval: Interval | None) -> _Row:
        return interval or (None, None, None)

    measure, control = finding.measure, finding.control
    return (
        *(finding.stage, measure.name, measure.subject, measure.statistic.__name__),
        *(finding.runs, finding.failures, *finding.estimate),
        control.number + 1 if control else None,
        *cells(finding.difference),
        *cells(finding.ratio),
        finding.bound,
    )
