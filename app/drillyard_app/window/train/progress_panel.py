"""Charts of what the team really achieves. Fitness is relative, so it would show no progress."""

import math
from typing import NamedTuple

import numpy as np
from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui, implot

from drillyard_app.window.arena import palette
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.text import clock
from drillyard_app.window.gui.theme import Colour
from drillyard_app.window.gui.widgets import FULL_WIDTH, Widgets
from drillyard_sim.scenario import Goal, Scenario
from drillyard_sim.sliders import SLIDER_INFO, idle_reason
from drillyard_sim.training import Training

_CHART_HEIGHTS = (24.0, 150.0)
_CAPTION_HEIGHT = 16 + 2 * theme.GAP
_TIME_AXIS_HEIGHT = 18.0
_SHORTEST_SPAN = 60.0  # game seconds
_MOST_POINTS = 160  # about one for each pixel
_PLOT_FLAGS = implot.Flags_.canvas_only | implot.Flags_.no_inputs


class Series(NamedTuple):
    outcome: str
    label: str
    colour: Colour = palette.BLUE
    pattern: str = "{:,.0f}"


_SUCCESS = Series("success", "Success rate", theme.ACCENT, "{:.0%}")
_STYLES = {
    "hits": (theme.WARNING, "{:.1f}"),
    "damage": (theme.NEGATIVE, "{:.1f}"),
    "speed": (palette.BLUE, "{:.0f} units/s"),
}


def charted_series(scenario: Scenario) -> list[Series]:
    """Success if there is a goal, what the sliders ask for, and hits and damage where possible."""
    series = [_SUCCESS] if scenario.goal.is_set else []
    for info in SLIDER_INFO:
        wanted = getattr(scenario.fitness, info.name) or info.outcome in ("hits", "damage")
        if wanted and not idle_reason(scenario, info.name):
            style = _STYLES.get(info.outcome, (palette.BLUE, "{:,.0f} units"))
            series.append(Series(info.outcome, info.outcome_label, *style))
    return series


def goal_in_words(goal: Goal) -> str:
    target = "an enemy" if goal.reach == "enemy" else "the flag"
    conditions = [
        f"come within {goal.within:g} of {target}" if goal.reach else "",
        f"hit enemies {_times(goal.hits)}" if goal.hits is not None else "",
        f"be hit at most {_times(goal.max_damage)}" if goal.max_damage is not None else "",
    ]
    return f"Goal: {' and '.join(filter(None, conditions))}."


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count:,} times"


def draw_progress(ui: Widgets, training: Training) -> None:
    ui.heading(icons.ICON_FA_CHART_LINE, "Progress")
    scenario = training.scenario
    all_series = charted_series(scenario)
    if not all_series:
        ui.paragraph(
            "Nothing to measure yet. Place a dummy or the flag, and raise a slider: "
            "what you ask for is charted here."
        )
        return
    with ui.font(theme.SMALL):
        ui.paragraph(
            goal_in_words(scenario.goal) if scenario.goal.is_set else "This exercise has no goal."
        )
    history, latest = training.history(), training.recent_outcomes()
    room = imgui.get_content_region_avail().y - _TIME_AXIS_HEIGHT
    least, most = _CHART_HEIGHTS
    height = min(max(room // len(all_series) - _CAPTION_HEIGHT, least), most)
    aligned = implot.begin_aligned_plots("Progress")
    for series in all_series:
        value = latest[series.outcome]
        shown = "no life yet" if value is None else series.pattern.format(value)
        ui.reading(series.label, shown, "The average over the latest finished lives")
        is_last = series is all_series[-1]
        with ui.font(12):
            _plot(series, history, height + is_last * _TIME_AXIS_HEIGHT, show_time=is_last)
        ui.register(f"{series.label} chart", f"{series.label}, over game time")
    if aligned:
        implot.end_aligned_plots()


def _plot(series: Series, history: dict[str, np.ndarray], height: float, show_time: bool) -> None:
    known = np.flatnonzero(~np.isnan(history[series.outcome]))
    known = known[:: 1 + len(known) // _MOST_POINTS]
    seconds, values = history["seconds"][known], history[series.outcome][known]
    span = float(history["seconds"].max(initial=_SHORTEST_SPAN))
    top = 1.0 if series is _SUCCESS else _round_up(float(values.max(initial=1)))
    if not implot.begin_plot(series.outcome, (FULL_WIDTH, height), _PLOT_FLAGS):
        return
    time_flags = 0 if show_time else implot.AxisFlags_.no_tick_labels
    implot.setup_axes("", "", time_flags, 0)
    implot.setup_axes_limits(0, span, -0.04 * top, 1.06 * top, implot.Cond_.always)
    times = np.arange(0, 0.93 * span, _time_step(span)).tolist()
    implot.setup_axis_ticks(implot.ImAxis_.x1, times, [clock(time) for time in times], False)
    labels = ["0", "100%" if series is _SUCCESS else f"{top:g}"]
    implot.setup_axis_ticks(implot.ImAxis_.y1, [0.0, top], labels, False)
    look = implot.Spec(
        line_color=series.colour, line_weight=1.6, fill_color=series.colour, fill_alpha=0.3
    )
    implot.plot_shaded("area", seconds, values, 0, look)
    implot.plot_line("line", seconds, values, look)
    implot.end_plot()


def _round_up(value: float) -> float:
    """To one significant digit."""
    unit = 10.0 ** math.floor(math.log10(value))
    return math.ceil(value / unit) * unit


def _time_step(span: float) -> float:
    """A round time that divides the span into at most four parts."""
    steps = (15, 30, 60, 120, 300, 600, 900, 1800)
    return next((step for step in steps if span <= 4 * step), 3600 * _round_up(max(span / 1e4, 1)))
