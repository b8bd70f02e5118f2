"""A weapon's family tree: ancestors above it and children below, as pictures joined by lines."""

from itertools import pairwise
from typing import NamedTuple

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.arena import palette
from drillyard_app.window.armoury.preview import draw_preview, outline
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill, paint
from drillyard_app.window.gui.widgets import Widgets
from drillyard_sim.armoury.family import TREE_DEPTH, parents_of
from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.files.collection import Collection

_KIN = {-1: "Child", 0: "Selected", 1: "Parent", 2: "Grandparent", 3: "Great-grandparent"}
_MOST_CHILDREN = 2**TREE_DEPTH - 1  # in a row, beside the button for more
_LINE_ROOM, _SMALLEST, _LARGEST = 14.0, 24.0, 72.0
_NAME_WIDTH, _NARROWEST_NAMED = 124.0, 100.0


class _Node(NamedTuple):
    weapon: Weapon | None  # or it is unknown
    level: int  # a key of _KIN
    along: float  # its centre, as a share of the width
    joined_to: int = 0  # the next node on the way to the selected one


class FamilyTree:
    def __init__(self, armoury: Collection) -> None:
        self._armoury = armoury
        self._page = 0  # of the children
        self._shown: Weapon | None = None

    def draw(self, ui: Widgets, weapon: Weapon) -> Weapon | None:
        """Fills the rest of the panel. Returns a relative that is clicked."""
        if weapon != self._shown:
            self._shown, self._page = weapon, 0
        children = self._armoury.children_of(weapon)
        if not children and not self._parents_of(weapon):
            origin = (
                "You don't have its parents" if weapon.parents else "It is the first of its line"
            )
            ui.paragraph(
                f"{origin}. Take it to the range and fire it, and fallen enemies will drop its "
                "children. Those that you keep appear here."
            )
            return None
        pages = -(-len(children) // _MOST_CHILDREN)
        first = self._page % max(pages, 1) * _MOST_CHILDREN
        nodes = self._ancestors(weapon) + _children(children[first : first + _MOST_CHILDREN])
        area = ui.reserve(max(imgui.get_content_region_avail().y - 1, 1))
        boxes = _boxes(nodes, area)
        for node, box in zip(nodes[1:], boxes[1:], strict=True):
            _join(*sorted([box, boxes[node.joined_to]], key=lambda each: each.y))
        clicked = [_draw_node(ui, *each) for each in enumerate(zip(nodes, boxes, strict=True))]
        if pages > 1:
            imgui.set_cursor_screen_pos((area.right - 24, boxes[-1].y))
            tip = f"It has {len(children):,} children. Show the next ones."
            icon, height = icons.ICON_FA_CHEVRON_RIGHT, boxes[-1].height
            if ui.button("More children", tip, icon=icon, text="", width=24, height=height):
                self._page += 1
        return next(filter(None, clicked), None)

    def _parents_of(self, weapon: Weapon) -> list[Weapon | None]:
        """One that is unknown shows only beside one that is known."""
        parents = [self._armoury.find(each) for each in parents_of(weapon)]
        return parents if any(parents) else []

    def _ancestors(self, weapon: Weapon) -> list[_Node]:
        """The weapon first. The ends of the branches are evenly spaced."""
        nodes: list[_Node] = []
        ends = 0

        def add(weapon: Weapon | None, level: int, joined_to: int) -> float:
            nonlocal ends
            index = len(nodes)
            nodes.append(_Node(weapon, level, 0, joined_to))
            parents = self._parents_of(weapon) if weapon and level < TREE_DEPTH else []
            above = [add(each, level + 1, index) for each in parents]
            along = sum(above) / len(above) if above else ends + 0.5
            ends += not above
            nodes[index] = nodes[index]._replace(along=along)
            return along

        add(weapon, 0, 0)
        columns = max(ends, 2)
        return [node._replace(along=0.5 + (node.along - ends / 2) / columns) for node in nodes]


def _children(children: list[Weapon]) -> list[_Node]:
    columns, middle = len(children) + 1, (len(children) - 1) / 2
    return [_Node(child, -1, 0.5 + (n - middle) / columns) for n, child in enumerate(children)]


def _boxes(nodes: list[_Node], area: Rect) -> list[Rect]:
    top = max(node.level for node in nodes)
    rows = top - min(node.level for node in nodes) + 1
    gap = _LINE_ROOM if area.height > 44 * rows else _LINE_ROOM * 0.6
    height = min(max((area.height + gap) / rows - gap, _SMALLEST), _LARGEST) // 1
    gap = min(max((area.height - rows * height) / max(rows - 1, 1), gap), 2 * _LINE_ROOM) // 1
    boxes = []
    for node in nodes:
        row = sorted(each.along for each in nodes if each.level == node.level)
        room = min((b - a for a, b in pairwise(row)), default=1) * area.width
        room = min(room, 2 * min(node.along, 1 - node.along) * area.width)
        width = min(1.3 * height + _NAME_WIDTH, room - theme.GAP) // 2 * 2
        x, y = area.x + node.along * area.width, area.y + (top - node.level) * (height + gap)
        boxes.append(Rect((x - width / 2) // 1, y, width, height))
    return boxes


def _join(parent: Rect, child: Rect) -> None:
    (x1, _), (x2, _), middle = parent.centre, child.centre, (parent.bottom + child.y) // 2
    corners = (x1, parent.bottom), (x1, middle), (x2, middle), (x2, child.y)
    for start, end in pairwise(corners):
        imgui.get_window_draw_list().add_line(start, end, theme.packed(theme.CONTROL_HELD))


def _draw_node(ui: Widgets, index: int, placed: tuple[_Node, Rect]) -> Weapon | None:
    (weapon, level, *_), box = placed
    imgui.set_cursor_screen_pos((box.x, box.y))
    clicked = imgui.invisible_button(f"relative {index}", imgui.ImVec2(box.width, box.height))
    hovered = imgui.is_item_hovered() and weapon is not None
    picture, kin = box, _KIN[level]
    fill(box, palette.GROUND, theme.ROUNDING)
    if box.width >= _NARROWEST_NAMED:
        picture = box.left_strip(min(1.3 * box.height, 0.36 * box.width) // 1)
        ink = theme.ACCENT if level == 0 else theme.TEXT if weapon else theme.MUTED
        with ui.font(theme.SMALL):
            ui.fit(weapon.name if weapon else "Unknown", box.inset(picture.width + 4, 0, 2, 0), ink)
    if weapon:
        name = f"{kin}: {weapon.name}"
        ui.register(name, f"{name}, generation {weapon.generation:,}")
        draw_preview(ui, picture, weapon, moving=hovered)
    else:
        ui.register(f"{kin}: unknown", f"A {kin.lower()} that you don't have")
        paint(icons.ICON_FA_QUESTION, picture, theme.MUTED, align=0.5)
    outline(box, lit=level == 0, hovered=hovered)
    return weapon if clicked else None
