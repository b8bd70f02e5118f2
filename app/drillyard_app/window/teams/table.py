"""The library's table: a row for each team file."""

from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.clipping import rows_in_view
from drillyard_app.window.gui.file_picker import FileKind
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import clock, fill, paint, width_of
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.teams.colours import team_colour
from drillyard_app.window.teams.shelf import Card, Shelf
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.team import Team

_ROW_HEIGHT = 34.0
_INDENT = 30.0
# Each column's title, its share of the width, and its alignment.
_COLUMNS = (
    ("Name", 0.37, 0),
    ("Author", 0.17, 0),
    ("Rules", 0.21, 0),
    ("Brains", 0.10, 1),
    ("Trained", 0.15, 1),
)


def training_time(team: Team) -> str:
    return clock(team.trained_ticks / TICKS_PER_SECOND) if team.trained_ticks else "\N{EN DASH}"


def draw_table(
    ui: Widgets, kind: FileKind, shelf: Shelf, selected: Path | None, *, reveal: bool
) -> Path | None:
    """Returns the file that was clicked. `reveal` scrolls to the selected one."""
    header = ui.reserve(20)
    with ui.scrolling("Rows"):
        inner = header._replace(x=header.x + 6, width=imgui.get_content_region_avail().x)
        if reveal and selected in shelf.paths:
            top = shelf.paths.index(selected) * _ROW_HEIGHT
            imgui.set_scroll_y(max(top - imgui.get_window_height() / 2, 0))
        clicked = None
        for index in rows_in_view(len(shelf.paths), _ROW_HEIGHT):
            path = shelf.paths[index]
            tag = "shipped" if path in kind.shipped else ""
            imgui.push_id(index)
            if _draw_row(ui, path, shelf.card(path), tag, lit=path == selected):
                clicked = path
            imgui.pop_id()
    with ui.font(theme.SMALL, bold=True):
        for (title, _, align), cell in zip(_COLUMNS, _cells(inner), strict=True):
            paint(title.upper(), cell, theme.MUTED, align)
    return clicked


def _draw_row(ui: Widgets, path: Path, card: Card, tag: str, *, lit: bool) -> bool:
    control = f"Team: {path.name}"
    clicked = ui.row(control, card.problem or str(path), "", lit=lit, height=_ROW_HEIGHT)
    if not imgui.is_item_visible():
        return False
    box, team = ui.controls[control], card.team
    title, *cells = _cells(box)
    if team is None:
        ink = theme.WARNING if card.problem else theme.MUTED
        icon = icons.ICON_FA_TRIANGLE_EXCLAMATION if card.problem else icons.ICON_FA_HOURGLASS
        paint(icon, box.inset(left=8), ink)
        ui.write(path.name, title, theme.MUTED)
        ui.write(card.problem or "Reading…", box.inset(left=cells[0].x - box.x, right=8), ink)
        return clicked
    fill(Rect(box.x + 9, box.centre[1] - 6, 12, 12), team_colour(team), 6)
    # A file that was numbered to keep a namesake shows its number.
    name = path.stem if path.stem.startswith(f"{team.name} (") else team.name
    tag = ", ".join(filter(None, (tag or "army" * bool(team.squads), "armed" * any(team.weapons))))
    with ui.font(theme.SMALL):
        room = width_of(tag) + 8 if tag else 0
    ui.write(name, title.inset(right=room), theme.ACCENT if lit else theme.TEXT)
    after_name = title.inset(left=min(width_of(name[:200]), title.width - room) + 6)
    with ui.font(theme.SMALL):
        paint(tag, after_name, theme.MUTED)
    values = team.author, team.rules, f"{card.size:,}", training_time(team)
    for value, cell, (_, _, align) in zip(values, cells, _COLUMNS[1:], strict=True):
        ui.write(value, cell, theme.MUTED, align)
    return clicked


def _cells(row: Rect) -> list[Rect]:
    cells, x = [], row.x + _INDENT
    for _, share, _ in _COLUMNS:
        width = (row.width - _INDENT) * share
        cells.append(Rect(x, row.y, width - 10, row.height))
        x += width
    return cells
