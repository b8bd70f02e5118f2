"""An experiment's pictures, on white so that they can be printed."""

import math
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from drillyard_app.colours import colour
from drillyard_app.pictures.sheet import SMALL, TITLE, Axes, Sheet, width_of
from drillyard_app.window.gui.rect import Rect
from drillyard_sim.lab import wording
from drillyard_sim.lab.curves import Curve, learning_curve
from drillyard_sim.lab.experiment import Experiment, Variant
from drillyard_sim.lab.folder import CURVES_PICTURE, SUMMARY_PICTURE
from drillyard_sim.lab.mastery import RATE
from drillyard_sim.lab.study import Report
from drillyard_sim.lab.summary import Finding

_PAPER, _INK, _MUTED, _GRID = map(colour, ("ffffff", "1c2530", "66727f", "e4e8ec"))
# Okabe and Ito's colours. Each line also has a marker of its own: its corners, and its turn.
_STYLES = [
    ("333333", 24, 0),
    ("0072b2", 4, 0),
    ("d55e00", 3, 0),
    ("009e73", 4, 45),
    ("cc79a7", 3, 180),
    ("e69f00", 5, 0),
    ("56b4e9", 3, 90),
]
_WIDTH, _MARGIN, _HEADER, _PANEL, _ROW = 1200, 36, 96, 460, 26
_MOST_ROWS, _ROWS_BETWEEN = 400, 2.5


def pictures(report: Report) -> dict[str, bytes]:
    """By file name. There are no curves if no stage has a goal."""
    drawn = {CURVES_PICTURE: _curves(report), SUMMARY_PICTURE: _summary(report)}
    return {name: sheet.png() for name, sheet in drawn.items() if sheet}


def _titled(report: Report, subtitle: str, height: int) -> Sheet:
    sheet, room = Sheet(_WIDTH, _HEADER + height, _PAPER, _INK), _WIDTH - 2 * _MARGIN
    sheet.text(report.experiment.name, _MARGIN, 36, size=TITLE, room=room)
    seeds = f"{report.experiment.seeds} seeds" if report.is_complete else "the runs so far"
    sheet.text(subtitle.format(seeds), _MARGIN, 68, _MUTED, room=room)
    return sheet


def _panels(experiment: Experiment, variants: list[Variant]) -> list[list[Variant]]:
    """All together if they can be told apart. Otherwise each panel repeats its control."""
    if len(variants) <= len(_STYLES):
        return [variants]
    size = len(experiment.conditions) if len(experiment.conditions) > 1 else len(variants)
    step = len(_STYLES) - 1
    return [
        [variants[start], *variants[first : min(first + step, start + size)]]
        for start in range(0, len(variants), size)
        for first in range(start + 1, start + size, step)
    ]


def _curves(report: Report) -> Sheet | None:
    curves = [learning_curve(runs) for runs in report.runs]
    span = max((curve.seconds[-1] for curve in curves if curve), default=0)
    if not span:
        return None
    panels = _panels(report.experiment, report.variants)
    pitch = _PANEL if len(panels) == 1 else 300 if len(panels) <= 20 else 220
    subtitle = "Lives that meet the goal in training: the mean over {}, with its 95% interval"
    sheet = _titled(report, subtitle, pitch * len(panels))
    key_width = min(420, 50 + max(width_of(variant.label) for variant in report.variants))
    for number, panel in enumerate(panels):
        cell = Rect(_MARGIN, _HEADER + number * pitch, _WIDTH - 2 * _MARGIN, pitch)
        axes = Axes(cell.inset(48, 14, key_width + 24, 62), span, 1)
        _draw_axes(sheet, axes)
        drawn = [(n, v, curve) for n, v in enumerate(panel) if (curve := curves[v.number])]
        for start in sorted({start for *_, curve in drawn for start in curve.stage_starts}):
            sheet.fill(Rect(axes.x(start), axes.box.y, 0.5, axes.box.height), _MUTED)
        for style, _, curve in drawn:
            _draw_band(sheet, axes, curve, style)
        for row, (style, variant, curve) in enumerate(drawn):
            _draw_line(sheet, axes, curve, style, len(panel))
            x, y = axes.box.right + 24, axes.box.y + 8 + row * _ROW
            sheet.line([(x, y), (x + 32, y)], colour(_STYLES[style][0]))
            _draw_marker(sheet, x + 16, y, style)
            sheet.text(variant.label, x + 42, y, room=key_width - 42)
    return sheet


def _round_steps(span: float) -> list[float]:
    """From 0 up to `span`, in at most eight steps."""
    power = 10 ** math.floor(math.log10(span / 8))
    step = next(power * each for each in (1, 2, 5, 10) if span / (power * each) <= 8)
    return [step * number for number in range(int(span / step + 1e-9) + 1)]


def _draw_axes(sheet: Sheet, axes: Axes) -> None:
    box = axes.box
    for share in (0, 0.25, 0.5, 0.75, 1):
        sheet.fill(Rect(box.x, axes.y(share), box.width, 0.5), _GRID if share else _MUTED)
        sheet.text(f"{share:.0%}", box.x - 10, axes.y(share), _MUTED, "rm", SMALL)
    for x in np.arange(box.x, box.right - 4, 10):
        sheet.fill(Rect(x, axes.y(RATE), 4, 0.5), _MUTED)
    sheet.text(f"{RATE:.0%}", box.x - 10, axes.y(RATE), _MUTED, "rm", SMALL)
    for seconds in _round_steps(axes.right):
        sheet.fill(Rect(axes.x(seconds), box.bottom, 0.5, 5), _MUTED)
        sheet.text(f"{seconds:,.8g}", axes.x(seconds), box.bottom + 17, _MUTED, "mm", SMALL)
    sheet.text("Game seconds", box.centre[0], box.bottom + 40, _MUTED, "mm", SMALL)


def _stretches(curve: Curve) -> list[list[int]]:
    """The runs of samples that have a value."""
    groups = groupby(range(len(curve.mean)), lambda sample: math.isnan(curve.mean[sample]))
    return [part for is_gap, group in groups if len(part := list(group)) > 1 and not is_gap]


def _draw_band(sheet: Sheet, axes: Axes, curve: Curve, style: int) -> None:
    for part in _stretches(curve):
        low, high = (axes.points(curve.seconds[part], e[part]) for e in (curve.low, curve.high))
        sheet.band(low, high, colour(_STYLES[style][0], 0.15))


def _draw_line(sheet: Sheet, axes: Axes, curve: Curve, style: int, lines: int) -> None:
    for part in _stretches(curve):
        sheet.line(axes.points(curve.seconds[part], curve.mean[part]), colour(_STYLES[style][0]))
    for sixth in range(6):  # staggered, so that lines which coincide still show their markers
        sample = int(len(curve.mean) * (sixth + (style + 0.5) / lines) / 6)
        if not math.isnan(rate := curve.mean[sample]):
            _draw_marker(sheet, axes.x(curve.seconds[sample]), axes.y(rate), style)


def _draw_marker(sheet: Sheet, x: float, y: float, style: int) -> None:
    code, corners, turn = _STYLES[style]
    sheet.marker(x, y, corners, colour(code), turn)


def _summary(report: Report) -> Sheet | None:
    """The last stage's findings, as many measures as fit."""
    blocks: list[tuple[str, list[Finding]]] = []
    rows = 0.0
    for title, block in wording.blocks(report.findings):
        if not block[0].measure.stages_left and rows + len(block) <= _MOST_ROWS:
            blocks.append((title, block))
            rows += len(block) + _ROWS_BETWEEN
    if not blocks:
        return None
    subtitle = "Over {}, with 95% intervals. On the right, the comparison with the control."
    sheet = _titled(report, subtitle, round(rows * _ROW) + 8)
    names = min(340, 24 + max(width_of(variant.label, SMALL) for variant in report.variants))
    styles = {
        variant.number: style
        for panel in _panels(report.experiment, report.variants)
        for style, variant in enumerate(panel)
    }
    y = _HEADER + 8.0
    for title, block in blocks:
        sheet.text(title, _MARGIN, y + _ROW / 2, room=_WIDTH - 2 * _MARGIN)
        area = Rect(_MARGIN, y + _ROW, _WIDTH - 2 * _MARGIN, len(block) * _ROW)
        _draw_findings(sheet, block, area, names, [styles[each.variant.number] for each in block])
        y = area.bottom + (_ROWS_BETWEEN - 1) * _ROW
    return sheet


def _draw_findings(
    sheet: Sheet, block: Sequence[Finding], area: Rect, names: float, styles: Sequence[int]
) -> None:
    plot = area.inset(left=names + 12, right=490)
    known = [n for each in block for n in each.estimate if n is not None and math.isfinite(n)]
    least = min([0, *known])
    most = 1.1 * max([1, *known]) if block[0].measure.is_time else 1
    axes = Axes(plot, most - least, 1)

    def x(value: float) -> float:
        return axes.x(min(value, most) - least)

    steps = _round_steps(most) if known else []
    for step in [*steps, *(-each for each in steps[1:] if -each >= least)]:
        sheet.fill(Rect(x(step), plot.y, 0.5, plot.height), _GRID if step else _MUTED)
        sheet.text(f"{step:,.8g}", x(step), plot.bottom + 10, _MUTED, "mm", SMALL)
    for row, (finding, style) in enumerate(zip(block, styles, strict=True)):
        y, (value, low, high) = plot.y + (row + 0.5) * _ROW, finding.estimate
        sheet.text(finding.variant.label, area.x + 12, y, _MUTED, size=SMALL, room=names - 12)
        if low is not None and high is not None and math.isfinite(low):
            sheet.line([(x(low), y), (x(high), y)], colour(_STYLES[style][0]))
        if math.inf in (value, high):  # it goes on beyond the edge
            tip = plot.right
            sheet.line([(tip - 7, y - 5), (tip, y), (tip - 7, y + 5)], colour(_STYLES[style][0]))
        if math.isfinite(value):
            _draw_marker(sheet, x(value), y, style)
        sheet.text(wording.estimate_in_words(finding), plot.right + 24, y, size=SMALL)
        sheet.text(wording.failures_in_words(finding), plot.right + 175, y, _MUTED, size=SMALL)
        sheet.text(wording.comparison_in_words(finding), plot.right + 300, y, size=SMALL)
