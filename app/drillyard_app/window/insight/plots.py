"""Charts in the window, one above another on a shared axis of game time."""

from collections.abc import Callable, Sequence

import numpy as np
from imgui_bundle import imgui, implot

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.text import clock
from drillyard_app.window.gui.widgets import FULL_WIDTH, Widgets
from drillyard_app.window.insight.charts import Chart, time_axis
from drillyard_sim.insight.records import Change, exercise_changes
from drillyard_sim.training import Training

NEW_EXERCISE, EDIT = theme.faded(theme.TEXT, 0.9), theme.faded(theme.TEXT, 0.25)

_HEIGHTS = (40.0, 150.0)
_CAPTION_HEIGHT = 16 + 2 * theme.GAP
_TIME_AXIS_HEIGHT = 18.0
_PLACES_FOR_MARKS = 100
_FLAGS = implot.Flags_.canvas_only | implot.Flags_.no_inputs


def marks_of(training: Training) -> list[Change]:
    """Where the exercise changed, thinned to what can be told apart. A new exercise wins."""
    span = time_axis(training)[0]
    changes = sorted(exercise_changes(training), key=lambda change: change.exercise is not None)
    return list({int(each.seconds / span * _PLACES_FOR_MARKS): each for each in changes}.values())


def draw_charts(
    ui: Widgets,
    training: Training,
    charts: Sequence[Chart],
    room: float,
    tip: str,
    describe: Callable[[float], str] | None = None,
) -> None:
    """`describe` gives the tooltip for a time that is pointed at."""
    least, most = _HEIGHTS
    height = min(max((room - _TIME_AXIS_HEIGHT) // len(charts) - _CAPTION_HEIGHT, least), most)
    axis, marks = time_axis(training), marks_of(training)
    aligned = implot.begin_aligned_plots(charts[0].title)
    for chart in charts:
        ui.reading(chart.title, chart.reading, tip)
        is_last = chart is charts[-1]
        with ui.font(12):
            pointed = _plot(chart, axis, marks, height + is_last * _TIME_AXIS_HEIGHT, is_last)
        near = [mark for mark in marks if abs(mark.seconds - pointed) < axis[0] / 60]
        if near:
            what = f"changed to {near[-1].exercise}" if near[-1].exercise else "was edited"
            note = f"At {clock(near[-1].seconds)} the exercise {what}"
        elif describe and imgui.is_item_hovered():
            note = describe(pointed)
        else:
            note = f"{chart.title}, over game time. Upright lines mark changes to the exercise."
        ui.register(f"{chart.title} chart", note)
    if aligned:
        implot.end_aligned_plots()


def _plot(
    chart: Chart, axis: tuple[float, list[float]], marks: list[Change], height: float, timed: bool
) -> float:
    """Returns the time under the pointer."""
    (span, times), top = axis, chart.top
    if not implot.begin_plot(chart.title, (FULL_WIDTH, height), _FLAGS):
        return 0.0
    implot.setup_axes("", "", 0 if timed else implot.AxisFlags_.no_tick_labels, 0)
    implot.setup_axes_limits(0, span, -0.04 * top, 1.06 * top, implot.Cond_.always)
    implot.setup_axis_ticks(implot.ImAxis_.x1, times, [clock(time) for time in times], False)
    implot.setup_axis_ticks(implot.ImAxis_.y1, [0.0, top], ["0", chart.top_label], False)
    for number, (colour, low, high) in enumerate(chart.bands):
        alpha = 0.9 if chart.is_stacked else 0.3
        look = implot.Spec(line_color=colour, line_weight=1.6, fill_color=colour, fill_alpha=alpha)
        implot.plot_shaded(f"area {number}", chart.seconds, low, high, look)
        if not chart.is_stacked:
            implot.plot_line("line", chart.seconds, high, look)
    for is_new, colour in ((False, EDIT), (True, NEW_EXERCISE)):
        if at := [mark.seconds for mark in marks if (mark.exercise is not None) == is_new]:
            implot.plot_inf_lines(f"marks {is_new}", np.array(at), implot.Spec(line_color=colour))
    pointed = implot.get_plot_mouse_pos().x
    implot.end_plot()
    return pointed
