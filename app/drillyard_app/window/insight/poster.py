"""All of a run's charts as one PNG, at a size that doesn't depend on the window's."""

from drillyard_app.pictures.sheet import TITLE, Axes, Sheet
from drillyard_app.window.arena.palette import SpeciesColours
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import clock, printable
from drillyard_app.window.insight import charts
from drillyard_app.window.insight.plots import EDIT, NEW_EXERCISE, marks_of
from drillyard_sim.insight.names import node_names, species_name
from drillyard_sim.insight.records import censuses, sense_use
from drillyard_sim.training import Training

_CELL_WIDTH, _CELL_HEIGHT, _HEADER, _MARGIN = 800, 270, 80, 30


def render_poster(training: Training, team_name: str, colours: SpeciesColours) -> bytes:
    record = censuses(training)
    timed = [
        *charts.outcome_charts(training),
        *charts.size_charts(record),
        charts.species_chart(record, colours),
    ]
    rows = max(len(timed) + 4, 8) // 2  # the senses take two cells, and the species' key one
    sheet = Sheet(2 * _CELL_WIDTH, _HEADER + rows * _CELL_HEIGHT, theme.PANEL, theme.TEXT)
    title = printable(f"{team_name[:40]} in {training.scenario.name[:60]}")
    sheet.text(title, _MARGIN, _HEADER / 2, size=TITLE)

    def cell(number: int, tall: int = 1) -> Rect:
        column, row = divmod(number, rows)
        box = Rect(
            column * _CELL_WIDTH, _HEADER + row * _CELL_HEIGHT, _CELL_WIDTH, tall * _CELL_HEIGHT
        )
        return box.inset(_MARGIN, 0, _MARGIN, _MARGIN / 2)

    for number, chart in enumerate(timed):
        _draw_chart(sheet, chart, cell(number), training)
    largest = sorted(record[-1].species, key=lambda each: -each[1])[:8]
    species = [
        (species_name(id), n / training.population, colours.colour_of(id)) for id, n in largest
    ]
    _draw_bars(sheet, "Living species", species, cell(len(timed)))
    uses = zip(node_names(training.world.rules, 0), sense_use(training).tolist(), strict=False)
    senses = [(name, share, theme.ACCENT) for name, share in uses]
    first = max(len(timed) + 1, rows)
    _draw_bars(sheet, "Senses in use", senses, cell(first, tall=2 * rows - first))
    return sheet.png()


def _draw_chart(sheet: Sheet, chart: charts.Chart, cell: Rect, training: Training) -> None:
    sheet.text(chart.title, cell.x, cell.y + 12)
    sheet.text(chart.reading, cell.right, cell.y + 12, anchor="rm")
    plot = cell.inset(left=50, top=32, bottom=26)
    span, times = charts.time_axis(training)
    sheet.fill(plot, theme.WELL)
    for label, y in ((chart.top_label, plot.y), ("0", plot.bottom)):
        sheet.text(label, plot.x - 8, y, theme.MUTED, "rm")
    axes = Axes(plot, span, chart.top)
    for time in times:
        sheet.text(clock(time), axes.x(time), plot.bottom + 14, theme.MUTED, "mm")
    for colour, *edges in chart.bands if len(chart.seconds) > 1 else ():
        low, high = (axes.points(chart.seconds, edge) for edge in edges)
        sheet.band(low, high, theme.faded(colour, 0.9 if chart.is_stacked else 0.2))
        if not chart.is_stacked:
            sheet.line(high, colour)
    for number, (seconds, exercise) in enumerate(marks_of(training)):
        x = axes.x(seconds)
        sheet.fill(Rect(x, plot.y, 1, plot.height), EDIT if exercise is None else NEW_EXERCISE)
        if exercise and not chart.is_stacked:
            shift, anchor = (6, "lm") if seconds < span / 2 else (-6, "rm")
            y = plot.bottom - 14 - 20 * (number % 4)
            sheet.text(printable(exercise[:30]), x + shift, y, anchor=anchor)


def _draw_bars(
    sheet: Sheet, title: str, bars: list[tuple[str, float, theme.Colour]], cell: Rect
) -> None:
    sheet.text(title, cell.x, cell.y + 12)
    area, most = cell.inset(left=170, top=32, right=50), max(share for _, share, _ in bars) or 1
    pitch = min(area.height / len(bars), 28)
    for row, (name, share, colour) in enumerate(bars):
        bar = Rect(area.x, area.y + pitch * (row + 0.15), area.width * share / most, 0.7 * pitch)
        sheet.fill(bar, colour)
        sheet.text(name, bar.x - 8, bar.centre[1], theme.MUTED, "rm")
        sheet.text(f"{share:.0%}", bar.right + 8, bar.centre[1])
