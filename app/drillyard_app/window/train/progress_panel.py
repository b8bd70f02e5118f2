"""Charts of what the team really achieves. Fitness is relative, so it would show no progress."""

from collections.abc import Callable

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.insight.charts import outcome_charts
from drillyard_app.window.insight.plots import draw_charts
from drillyard_sim.training import Training


def draw_progress(ui: Widgets, training: Training, room: Callable[[], float]) -> None:
    """`room` tells the height that is left."""
    goal, charts = training.scenario.goal, outcome_charts(training)
    if not charts:
        ui.paragraph(
            "Nothing to measure yet. Place a dummy or the flag, and raise a slider: "
            "what you ask for is charted here."
        )
        return
    with ui.font(theme.SMALL):
        ui.paragraph(goal.in_words() if goal.is_set else "This exercise has no goal.")
    draw_charts(ui, training, charts, room(), "The average over the latest finished lives")
