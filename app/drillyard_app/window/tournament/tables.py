"""The standings, the head-to-head matrix and the list of games."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np
from imgui_bundle import imgui
from numpy.typing import NDArray

from drillyard_app.window.arena import palette
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.clipping import rows_in_view
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import clock, fill, paint
from drillyard_app.window.gui.widgets import ROW_HEIGHT, Widgets
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.tournament.results import Game, Results

Column = tuple[str, float, float]  # its title, its share of the width, and its alignment

_STANDINGS: Sequence[Column] = (
    ("#", 5, 0.5),
    ("Team", 30, 0),
    ("Rating", 8, 1),
    ("", 7, 0),
    ("95% interval", 29, 0.5),
    *(("Won", 7, 1), ("Drawn", 7, 1), ("Lost", 7, 1)),
)
_GAMES: Sequence[Column] = (
    ("Blue", 30, 1),
    ("Score", 16, 0.5),
    ("Red", 30, 0),
    ("Length", 10, 1),
    ("Seed", 14, 1),
)
_NAMES_WIDTH = 190.0
_LARGEST_CELL, _SMALLEST_CELL, _SMALLEST_NUMBERED = 56.0, 13.0, 34.0


def draw_standings(ui: Widgets, results: Results) -> int | None:
    """Returns the entrant whose row was clicked."""
    clicked, (low, high) = None, results.rating_span()
    for index in _table_rows(ui, "Standings", _STANDINGS, len(results.standings)):
        each = results.standings[index]
        team = results.entrants[each.entrant]
        if ui.row(f"Standing {index + 1}", f"Click to list the games of {team.file}", ""):
            clicked = each.entrant
        cells = _cells(_STANDINGS)
        name = team.name + "  (duplicate)" * bool(team.duplicate_of)
        texts = each.rank, name, f"{each.rating:.0f}", f"± {each.margin:.0f}", ""
        ink = theme.WARNING if team.duplicate_of else theme.TEXT
        colours = theme.ACCENT if each.rank == 1 else theme.MUTED, ink, theme.TEXT, theme.MUTED
        counts = each.wins, each.draws, each.losses
        _write(ui, _STANDINGS, cells, (*texts, *counts), colours)
        scale = cells[4]
        left, dot, right = (
            scale.x + scale.width * (rating - low) / (high - low)
            for rating in (each.low, each.rating, each.high)
        )
        y = scale.centre[1]
        fill(Rect(left, y - 2, right - left, 4), theme.faded(theme.ACCENT, 0.4), 2)
        fill(Rect(dot - 4, y - 4, 8, 8), theme.ACCENT, 4)
    return clicked


def draw_games(ui: Widgets, results: Results, games: Sequence[Game]) -> Game | None:
    """Returns the game that was clicked."""
    clicked = None
    for index in _table_rows(ui, "Games", _GAMES, len(games)):
        game = games[index]
        if ui.row(f"Game {index + 1}", "Click to watch this game. The winner is in colour.", ""):
            clicked = game
        outcome = game.outcome
        texts = (
            results.entrants[game.blue].name,
            f"{outcome.blue_score:,} : {outcome.red_score:,}",
            results.entrants[game.red].name,
            clock(outcome.ticks / TICKS_PER_SECOND),
            game.seed,
        )
        blue = palette.BLUE if outcome.winner == "blue" else theme.MUTED
        red = palette.RED if outcome.winner == "red" else theme.MUTED
        _write(ui, _GAMES, _cells(_GAMES), texts, (blue, theme.TEXT, red, theme.MUTED, theme.MUTED))
    return clicked


def draw_matrix(
    ui: Widgets, results: Results, points: NDArray[np.float64]
) -> tuple[int, int] | None:
    """Returns the two entrants whose cell was clicked."""
    order = [each.entrant for each in results.standings]
    names = [results.entrants[entrant].name for entrant in order]
    with ui.font(theme.SMALL):
        legend = "The share of the points that the row's team took from the column's."
        ui.label(f"{legend} Green is a lead. Click a cell to list its games.", theme.MUTED)
    with ui.scrolling("Matrix", flags=imgui.WindowFlags_.horizontal_scrollbar):
        room, count = imgui.get_content_region_avail(), len(order)
        width = min(max((room.x - _NAMES_WIDTH) // count, _SMALLEST_CELL), 2 * _LARGEST_CELL)
        height = min(max((room.y - ROW_HEIGHT) // count, _SMALLEST_CELL), _LARGEST_CELL)
        corner = imgui.get_cursor_screen_pos()
        grid = Rect(corner.x + _NAMES_WIDTH, corner.y + ROW_HEIGHT, width * count, height * count)

        def cell(row: int, column: int) -> Rect:
            return Rect(grid.x + column * width, grid.y + row * height, width - 1, height - 1)

        imgui.set_cursor_screen_pos((grid.x, grid.y))
        clicked = imgui.invisible_button("cells", (grid.width, grid.height))
        pair, tip, mouse = None, None, imgui.get_mouse_pos()
        if imgui.is_item_hovered():
            at = (mouse.y - grid.y) // height, (mouse.x - grid.x) // width
            row, column = (min(max(int(place), 0), count - 1) for place in at)
            if row != column:
                pair = order[row], order[column]
                tip = f"{names[row]}  {points[pair]:g} : {points[pair[::-1]]:g}  {names[column]}"
                fill(cell(row, column).inset(-1, -1, -1, -1), theme.TEXT)
                fill(cell(row, column), theme.WELL)
        ui.register("Matrix", tip)
        rows = _in_view(imgui.get_scroll_y() - ROW_HEIGHT, room.y + 12, height, count)
        columns = _in_view(imgui.get_scroll_x() - _NAMES_WIDTH, room.x + 12, width, count)
        with ui.font(min(theme.SMALL, height - 2)):
            for column in columns:
                title = names[column] if width > _LARGEST_CELL else str(column + 1)
                box = cell(0, column)._replace(y=corner.y, height=ROW_HEIGHT)
                paint(title, box, theme.MUTED, 0.5)
            for row in rows:
                box = cell(row, 0)._replace(x=corner.x, width=_NAMES_WIDTH)
                paint(str(row + 1), box.left_strip(24), theme.MUTED, 1)
                ui.write(names[row], box.inset(left=32, right=6))
                won, lost = points[order[row]].tolist(), points[:, order[row]].tolist()
                for column in columns:
                    _draw_cell(cell(row, column), won[order[column]], lost[order[column]])
    return pair if clicked else None


def _draw_cell(box: Rect, won: float, lost: float) -> None:
    if not won + lost:
        return
    share = won / (won + lost)
    colour = theme.ACCENT if share > 0.5 else theme.NEGATIVE
    fill(
        box, theme.CONTROL if won == lost else theme.faded(colour, 0.1 + round(abs(share - 0.5), 2))
    )
    if box.width >= _SMALLEST_NUMBERED:
        paint(f"{share:.0%}", box, theme.TEXT, 0.5)


def _in_view(start: float, length: float, step: float, count: int) -> range:
    return range(max(int(start // step), 0), min(int((start + length) // step) + 1, count))


def _table_rows(ui: Widgets, name: str, columns: Sequence[Column], count: int) -> Iterator[int]:
    """Draw the titles, then yield the rows that are in view."""
    imgui.indent(6)
    ui.reserve(16, imgui.get_content_region_avail().x - 6 - imgui.get_style().scrollbar_size)
    imgui.unindent(6)
    with ui.font(theme.SMALL, bold=True):
        for (title, _, align), box in zip(columns, _cells(columns), strict=True):
            paint(title, box, theme.MUTED, align)
    with ui.scrolling(name, flags=imgui.WindowFlags_.always_vertical_scrollbar):
        yield from rows_in_view(count, ROW_HEIGHT)


def _cells(columns: Sequence[Column]) -> list[Rect]:
    """The last item's box, cut into columns."""
    corner, size = imgui.get_item_rect_min(), imgui.get_item_rect_size()
    widths = [size.x * share / 100 for _, share, _ in columns]
    starts = accumulate(widths, initial=corner.x)
    return [Rect(x + 4, corner.y, w - 8, size.y) for x, w in zip(starts, widths, strict=False)]


def _write(
    ui: Widgets,
    columns: Sequence[Column],
    cells: Sequence[Rect],
    texts: Sequence[object],
    colours: Sequence[theme.Colour],
) -> None:
    for index, (text, box) in enumerate(zip(texts, cells, strict=True)):
        colour = colours[index] if index < len(colours) else theme.TEXT
        ui.write(str(text), box, colour, columns[index][2])
