"""Findings as text for people."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from drillyard_sim.lab.intervals import Interval
from drillyard_sim.lab.summary import Finding


def estimate_in_words(finding: Finding) -> str:
    return _interval(finding.estimate, _seconds if finding.measure.is_time else "{:.2f}".format)


def failures_in_words(finding: Finding) -> str:
    return f"{finding.failures} of {finding.runs} never" if finding.failures else ""


def comparison_in_words(finding: Finding) -> str:
    """Times and losses as a ratio, and rates as a difference."""
    if finding.ratio and (finding.measure.is_time or finding.measure.name == "exam_loss"):
        sign = {"at least": ">= ", "at most": "<= ", None: ""}[finding.bound]
        return f"ratio {sign}{_interval(finding.ratio, '{:.2f}'.format)}"
    return _interval(finding.difference, "{:+z.2f}".format) if finding.difference else ""


def blocks(findings: Sequence[Finding]) -> Iterator[tuple[str, list[Finding]]]:
    """The findings of each measure, under its title."""
    has_stages = any(finding.measure.stages_left for finding in findings)
    for measure, group in groupby(findings, lambda finding: finding.measure):
        block = list(group)
        numbers = " or ".join(map(str, sorted({finding.stage for finding in block})))
        stage = f"Stage {numbers}. " if has_stages else ""
        yield f"{stage}{measure.in_words} ({'median' if measure.is_time else 'mean'})", block


def summary_text(findings: Sequence[Finding]) -> str:
    def cells(finding: Finding) -> list[str]:
        parts = estimate_in_words, comparison_in_words, failures_in_words
        return [finding.variant.label, *(part(finding) for part in parts)]

    widths = [max(map(len, column)) for column in zip(*map(cells, findings), strict=True)]
    lines = []
    for title, block in blocks(findings):
        rows = (
            "   ".join(map(str.ljust, cells(finding), widths, strict=True)) for finding in block
        )
        lines += ["", title, *(f"  {row.rstrip()}" for row in rows)]
    return "\n".join(lines)


def _seconds(seconds: float) -> str:
    return "never" if seconds == math.inf else f"{seconds:,.0f}"


def _interval(interval: Interval, show: Callable[[float], str]) -> str:
    value, low, high = interval
    if low is None or high is None or low == math.inf:
        return show(value)
    return f"{show(value)} [{show(low)}, {show(high)}]"
