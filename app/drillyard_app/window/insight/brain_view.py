"""A network as a diagram: senses on the left, actions on the right, and live signals between."""

import math
from collections.abc import Collection

import numpy as np
from imgui_bundle import imgui

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill, paint, width_of
from drillyard_app.window.gui.widgets import Widgets
from drillyard_sim.coaching.advice_neurons import advice_nodes, comparison_at
from drillyard_sim.insight.names import node_names
from drillyard_sim.rules import Rules
from rtneat.core.compiling import Floats
from rtneat.genome import Genome

_LEVELS = 12  # of brightness, to each side of zero
_MARGIN, _CAPTION = 6.0, 18.0
_AREA_PER_LINK = 2000  # window units squared; more links than this would only make a fog
_ADVICE = theme.colour("#b79cff")
_FEW_LINKS = 30  # up to here the wiring itself is readable, so silent links show plainly too


def _shades(ground: theme.Colour | None, faintest: float = 0.1) -> list[int]:
    """From the most negative to the most positive: solid on `ground`, or else see-through."""
    shades = []
    for level in range(-_LEVELS, _LEVELS + 1):
        ink, share = theme.ACCENT if level > 0 else theme.NEGATIVE, abs(level) / _LEVELS
        if ground:
            shades.append(tuple(a + (b - a) * share for a, b in zip(ground, ink, strict=True)))
        else:
            opacity = faintest + (0.85 - faintest) * share
            shades.append(theme.faded(ink if level else theme.MUTED, opacity))
    return [theme.packed(shade) for shade in shades]


def _levels(values: np.ndarray) -> list[int]:
    return (np.nan_to_num(values).clip(-1, 1) * _LEVELS + _LEVELS + 0.5).astype(int).tolist()


class BrainView:
    """One genome, laid out in one box."""

    def __init__(self, genome: Genome, rules: Rules, box: Rect) -> None:
        self.box = box
        self._senses = list(rules.senses.values())
        self._inputs, self._fixed = len(rules.senses), len(rules.senses) + len(rules.actions)
        self._names = node_names(rules, len(genome.hidden))
        self._genome, self._rules, self._advice = genome, rules, advice_nodes(genome, rules)
        for node in self._advice:
            self._names[node] = f"advice {self._names[node]}"
        self._genes = np.flatnonzero(genome.enabled)
        self._sources = np.array(genome.sources, int)[self._genes]
        self._targets = np.array(genome.targets, int)[self._genes]
        self._weights = np.array(genome.weights)[self._genes]
        # A comparison's weights are so large that they would dim every other link.
        self._sets_scale = ~np.isin(self._targets, self._advice)
        self._link_shades = _shades(None, 0.4 if len(self._genes) <= _FEW_LINKS else 0.1)
        self._node_shades = _shades(theme.CONTROL)
        self._lay_out(box.inset(_MARGIN, _MARGIN, _MARGIN, _CAPTION + 2))

    def _lay_out(self, area: Rect) -> None:
        inputs, fixed, count = self._inputs, self._fixed, len(self._names)
        pitch = area.height / inputs
        self._is_large = area.width > 400
        self._font = float(min(int(pitch) - 1, theme.BODY if self._is_large else 12))
        labels = max(map(width_of, self._names[:inputs])) * self._font / imgui.get_font_size()
        left = area.x + labels + (46 if self._is_large else 12)
        right = area.right - 1.4 * self._font
        places = np.zeros((count, 2))
        places[:inputs] = [(left, area.y + pitch * (row + 0.5)) for row in range(inputs)]
        heights = np.linspace(area.y, area.bottom, fixed - inputs + 2)[1:-1]
        places[inputs:fixed] = [(right, y) for y in heights]

        # Hidden neurons fill columns in order of depth, each near the height of what feeds it.
        hidden, width = self._by_depth(), right - left - self._font
        rows = max(4, math.ceil(math.sqrt(len(hidden) * area.height / width)))
        columns = [hidden[start : start + rows] for start in range(0, len(hidden), rows)]
        places[fixed:, 1] = area.centre[1]
        for number, column in enumerate(columns, 1):
            feeders = {node: places[self._sources[self._targets == node], 1] for node in column}
            column.sort(key=lambda node: feeders[node].mean() if len(feeders[node]) else 0)
            shift = 0.3 + 0.4 * (number % 2)  # staggered, so that links miss the next column
            for row, node in enumerate(column):
                x = left + width * number / (len(columns) + 1)
                places[node] = x, area.y + area.height * (row + shift) / len(column)
        gap = min(width / (len(columns) + 1), area.height / rows)
        sizes = (
            min(0.36 * pitch, 7),
            0.62 * self._font,
            min(max(0.28 * gap, 1.5), 0.6 * pitch, 11),
        )
        self._radii = np.repeat(sizes, (inputs, fixed - inputs, count - fixed)).tolist()
        self._places, self._points = places, [imgui.ImVec2(x, y) for x, y in places.tolist()]
        self._rows = [
            Rect(area.x, y - pitch / 2, labels + 2, pitch) for y in places[:inputs, 1].tolist()
        ]

    def _by_depth(self) -> list[int]:
        depth = np.where(np.arange(len(self._names)) < self._inputs, 0, np.inf)
        depth[self._inputs - 1] = 1  # the bias feeds every layer of advice
        while True:
            before = depth.copy()
            np.minimum.at(depth, self._targets, before[self._sources] + 1)
            if np.array_equal(depth, before):
                return (np.argsort(depth[self._fixed :], kind="stable") + self._fixed).tolist()

    def draw(self, ui: Widgets, values: Floats, marked: Collection[int]) -> None:
        """Call this just after reserving the box. `marked` genes are drawn to stand out."""
        node = self._pointed_at() if imgui.is_item_hovered() else None
        rings = " Violet rings mark advice." * bool(self._advice)
        tip = (
            f"Teal is positive and orange negative.{rings} Point at a neuron to see only its links."
        )
        ui.register("Brain", tip if node is None else self._describe(node, float(values[node])))
        fill(self.box, theme.WELL, theme.ROUNDING)
        shown = self._draw_links(values, node, marked)
        canvas, rim = imgui.get_window_draw_list(), theme.packed(theme.CONTROL_HELD)
        for point, radius, level in zip(self._points, self._radii, _levels(values), strict=True):
            if radius > 6:
                canvas.add_circle_filled(point, radius + 1, rim)
            canvas.add_circle_filled(point, radius, self._node_shades[level])
        for each in self._advice:
            ring = self._radii[each] + 2
            canvas.add_circle(self._points[each], ring, theme.packed(_ADVICE), thickness=2)
        if node is not None:
            canvas.add_circle(self._points[node], self._radii[node] + 2, theme.packed(theme.TEXT))
        with ui.font(self._font):
            self._draw_labels(values.tolist(), node)
        if self._is_large and self._radii[-1] >= 9:
            with ui.font(12):
                self._draw_numbers(values.tolist())
        links = len(self._genes)
        advice = f" ({len(self._advice)} advice)" * bool(self._advice)
        caption = f"{len(self._names) - self._fixed} hidden{advice}, {links:,} live link"
        caption += "s" * (links != 1)
        if shown < links:
            caption += f", {shown} strongest shown" if node is None else f", {shown} of them here"
        with ui.font(12):
            ui.write(caption, self.box.bottom_strip(_CAPTION + 2), theme.MUTED, align=0.5)

    def _draw_links(self, values: Floats, node: int | None, marked: Collection[int]) -> int:
        signals = self._weights * values[self._sources]
        if node is None:
            most = int(self.box.width * self.box.height / _AREA_PER_LINK) + 40
            chosen = np.argsort(abs(signals), kind="stable")[-most:]
            strengths = signals[chosen] / abs(signals[self._sets_scale]).max(initial=1)
        else:  # its weights, so that a silent link shows too
            chosen = np.flatnonzero((self._sources == node) | (self._targets == node))
            weights = self._weights[chosen]
            strengths = np.sign(weights) * (0.4 + 0.6 * abs(weights) / abs(weights).max(initial=1))
        for link, level in zip(chosen.tolist(), _levels(strengths), strict=True):
            self._draw_link(link, self._link_shades[level], 1 + abs(level - _LEVELS) // 8)
        for link in np.flatnonzero(np.isin(self._genes, list(marked))).tolist() if marked else ():
            self._draw_link(link, theme.packed(theme.WARNING), 3)
        return len(chosen)

    def _draw_link(self, link: int, colour: int, thickness: float) -> None:
        canvas, source, target = (
            imgui.get_window_draw_list(),
            self._sources[link],
            self._targets[link],
        )
        start, end = self._points[source], self._points[target]
        if source == target:
            radius = self._radii[source]
            canvas.add_circle((start.x + radius, start.y - radius), radius, colour)
        elif start.x < end.x:
            canvas.add_line(start, end, colour, thickness)
        else:  # it feeds back, and a curve tells it from a link the other way
            bend = ((start.x + end.x) / 2 - 18, (start.y + end.y) / 2 - 12)
            canvas.add_bezier_quadratic(start, bend, end, colour, thickness, 8)

    def _draw_labels(self, values: list[float], pointed_at: int | None) -> None:
        for node, row in enumerate(self._rows):
            ink = theme.TEXT if abs(values[node]) > 0.05 or node == pointed_at else theme.MUTED
            paint(self._names[node], row, ink, align=1)
            if self._is_large:
                paint(f"{values[node]:z.1f}", Rect(row.right, row.y, 31, row.height), ink, align=1)
        for node in range(self._inputs, self._fixed):
            point, size = self._points[node], self._font
            label = Rect(point.x - 1.8 * size, point.y + 0.8 * size, 3.6 * size, size)
            paint(self._names[node], label, align=0.5)
            if self._is_large:
                paint(f"{values[node]:+z.2f}", label._replace(y=label.bottom), theme.MUTED, 0.5)

    def _draw_numbers(self, values: list[float]) -> None:
        for number, node in enumerate(range(self._fixed, len(values)), 1):
            point, ink = self._points[node], theme.WELL if abs(values[node]) > 0.55 else theme.TEXT
            paint(str(number), Rect(point.x - 14, point.y - 6, 29, 13), ink, align=0.5)

    def _pointed_at(self) -> int | None:
        pointer = imgui.get_mouse_pos()
        x = max(pointer.x, self._places[0, 0])  # a sense's name counts as the sense
        distances = np.hypot(*(self._places - (x, pointer.y)).T)
        node = int(distances.argmin())
        return node if distances[node] <= self._radii[node] + 6 else None

    def _describe(self, node: int, value: float) -> str:
        reading = f"{self._names[node]} = {value:z.2f}"
        if node < self._inputs:
            return f"{reading}. {self._senses[node]}"
        if node in self._advice and (test := comparison_at(self._genome, self._rules, node)):
            return f"{reading}. It tests {test.sense} {test.sign} {test.threshold:z.2f}"
        links = np.flatnonzero(self._targets == node)
        strongest = links[np.argsort(-abs(self._weights[links]))[:3]]
        feeds = [f"{self._names[self._sources[n]]} ({self._weights[n]:+.1f})" for n in strongest]
        return (
            f"{reading}. Fed most by {', '.join(feeds)}"
            if feeds
            else f"{reading}. Nothing feeds it"
        )
