"""What the charts hold. The window and the PNG export both draw these."""

import math
from typing import NamedTuple

import numpy as np

from drillyard_app.window.arena import palette
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.theme import Colour
from drillyard_sim.chronicle import Census
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.scenario import Scenario
from drillyard_sim.sliders import SLIDER_INFO, idle_reason
from drillyard_sim.training import Training
from rtneat.core.compiling import Doubles

_SHORTEST_SPAN = 60.0  # game seconds
_MOST_POINTS = 160  # about one for each pixel


class Band(NamedTuple):
    colour: Colour
    low: Doubles
    high: Doubles


class Chart(NamedTuple):
    title: str
    reading: str  # the latest value
    seconds: Doubles
    bands: list[Band]
    top: float
    top_label: str
    is_stacked: bool = False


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
        if wanted and info.outcome != _SUCCESS.outcome and not idle_reason(scenario, info.name):
            pattern = "{:,.0f} units" if info.outcome.endswith("distance") else "{:,.2f}"
            style = _STYLES.get(info.outcome, (palette.BLUE, pattern))
            series.append(Series(info.outcome, info.outcome_label, *style))
    return series


def outcome_charts(training: Training) -> list[Chart]:
    history, latest = training.history(), training.recent_outcomes()
    charts = []
    for series in charted_series(training.scenario):
        known = np.flatnonzero(~np.isnan(history[series.outcome]))
        known = known[:: 1 + len(known) // _MOST_POINTS]
        value = latest[series.outcome]
        reading = "no life yet" if value is None else series.pattern.format(value)
        seconds, values = history["seconds"][known], history[series.outcome][known]
        chart = _line_chart(series.label, reading, seconds, values, series.colour)
        charts.append(chart._replace(top=1.0, top_label="100%") if series is _SUCCESS else chart)
    return charts


def size_charts(censuses: list[Census]) -> list[Chart]:
    seconds, now = _seconds(censuses), censuses[-1]
    links, hidden = np.array([(each.genes, each.hidden) for each in censuses]).T.copy()
    return [
        _line_chart("Links", f"{now.genes:,.1f}", seconds, links, palette.BLUE),
        _line_chart("Hidden neurons", f"{now.hidden:,.1f}", seconds, hidden, theme.WARNING),
    ]


def species_chart(censuses: list[Census], colours: palette.SpeciesColours) -> Chart:
    """Species of one colour share a band, so a long run costs no more than a short one."""
    shown = censuses[:: -1 - len(censuses) // _MOST_POINTS][::-1]
    members = [[0] * len(shown) for _ in palette.SPECIES]
    for column, census in enumerate(shown):
        swatches = colours.swatches([id for id, _ in census.species])
        for swatch, (_, count) in zip(swatches, census.species, strict=True):
            members[swatch][column] += count
    highs = np.cumsum(members, axis=0, dtype=float)
    bands = [
        Band(colour, high - row, high)
        for colour, high, row in zip(palette.SPECIES, highs, members, strict=True)
        if any(row)
    ]
    top, living = highs.max(), f"{len(censuses[-1].species)} living"
    return Chart("Species", living, _seconds(shown), bands, top, f"{top:,.0f}", is_stacked=True)


def time_axis(training: Training) -> tuple[float, list[float]]:
    """The span that the charts share, and round times that divide it into at most four parts."""
    span = max(training.tick / TICKS_PER_SECOND, _SHORTEST_SPAN)
    steps = (15, 30, 60, 120, 300, 600, 900, 1800)
    step = next((step for step in steps if span <= 4 * step), 3600 * _round_up(max(span / 1e4, 1)))
    return span, np.arange(0, 0.93 * span, step).tolist()


def _seconds(censuses: list[Census]) -> Doubles:
    return np.array([census.tick for census in censuses]) / TICKS_PER_SECOND


def _line_chart(title: str, reading: str, seconds: Doubles, values: Doubles, ink: Colour) -> Chart:
    top = _round_up(float(values.max(initial=1)))
    return Chart(
        title, reading, seconds, [Band(ink, np.zeros(len(values)), values)], top, f"{top:g}"
    )


def _round_up(value: float) -> float:
    """To one significant digit."""
    unit = 10.0 ** math.floor(math.log10(value))
    return math.ceil(value / unit) * unit
