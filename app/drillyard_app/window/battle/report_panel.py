"""The report on a finished battle: damage over time, accuracy, squads and where soldiers fell."""

import numpy as np
from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui, implot

from drillyard_app.window import busy
from drillyard_app.window.arena import palette
from drillyard_app.window.battle.scoreboard import COLOURS
from drillyard_app.window.battle.stage import BattleStage
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.text import clock, hit_count
from drillyard_app.window.gui.theme import Colour
from drillyard_app.window.gui.widgets import FULL_WIDTH, Widgets
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.replays.replay import Replay
from drillyard_sim.replays.report import Result, report_on, verdict

WIDTH = 300.0

_CHART_HEIGHT = 130.0
_MOST_POINTS = 200
_COLUMNS = {"Standing": 62.0, "Hits": 48.0, "Accuracy": 60.0}


class ReportPanel:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.headline, self._reason = verdict(replay)
        self._report = report = busy.uninterrupted("", report_on, replay)
        shown = np.unique(np.linspace(0, len(report.seconds) - 1, _MOST_POINTS).astype(int))
        self._seconds = report.seconds[shown]
        self._damage = np.ascontiguousarray(report.damage[:, shown])

    def draw_verdict(self, ui: Widgets) -> None:
        ui.heading(icons.ICON_FA_TROPHY, "Result")
        with ui.font(theme.LARGE, bold=True):
            ui.label(self.headline, COLOURS[self.replay.winner])
        ui.register("Winner", self.headline)
        with ui.font(theme.SMALL):
            ui.paragraph(self._reason, theme.TEXT)
            if self.replay.volleys:
                ui.paragraph("Fought with custom weapons.")

    def draw(self, ui: Widgets, stage: BattleStage) -> None:
        ui.heading(icons.ICON_FA_CHART_LINE, "Damage dealt")
        with ui.font(12):
            self._plot_damage(None if stage.is_over else stage.time / TICKS_PER_SECOND)
        ui.register("Damage chart", "The damage that each side had dealt, over game time")
        ui.heading(icons.ICON_FA_LOCATION_DOT, "Where soldiers fell")
        self._draw_falls(ui, stage)
        ui.heading(icons.ICON_FA_CROSSHAIRS, "Sides and squads")
        with ui.font(theme.SMALL):
            self._draw_table(ui)

    def _plot_damage(self, now: float | None) -> None:
        flags = implot.Flags_.canvas_only | implot.Flags_.no_inputs
        if not implot.begin_plot("damage", (FULL_WIDTH, _CHART_HEIGHT), flags):
            return
        span, top = max(float(self._seconds[-1]), 1), float(self._damage.max(initial=1))
        implot.setup_axes_limits(0, span, -0.04 * top, 1.08 * top, implot.Cond_.always)
        times = sorted({float(int(span * share)) for share in (0, 0.3, 0.6, 0.9)})
        implot.setup_axis_ticks(implot.ImAxis_.x1, times, [clock(time) for time in times], False)
        implot.setup_axis_ticks(implot.ImAxis_.y1, [0.0, top], ["0", f"{top:,.0f}"], False)
        for side, colour in enumerate(palette.SIDES):
            look = implot.Spec(line_color=colour, line_weight=2)
            implot.plot_line(f"side {side}", self._seconds, self._damage[side], look)
        if now is not None:
            implot.plot_inf_lines("now", np.array([now]), implot.Spec(line_color=theme.TEXT))
        implot.end_plot()

    def _draw_falls(self, ui: Widgets, stage: BattleStage) -> None:
        falls = self._report.falls
        with ui.font(theme.SMALL):
            if not len(falls.side):
                ui.paragraph("Nobody fell.")
                return
            blue, red = np.bincount(falls.side, minlength=2).tolist()
            first = clock(falls.tick.min() / TICKS_PER_SECOND)
            ui.paragraph(f"Blue lost {blue:,} and red {red:,}. The first fell at {first}.")
        if ui.button(
            "Light up the fallen",
            "Make each place where a soldier fell glow in its side's colour",
            icon=icons.ICON_FA_EYE if stage.lights_falls else icons.ICON_FA_EYE_SLASH,
            width=FULL_WIDTH,
            look="chosen" if stage.lights_falls else "plain",
        ):
            stage.lights_falls = not stage.lights_falls

    def _draw_table(self, ui: Widgets) -> None:
        tip = "Soldiers left at the end, shots that hit an enemy, and their share of all shots"
        tip += ". A volley is one shot, and each pellet an eighth of a hit." * bool(
            self.replay.volleys
        )
        _draw_row(ui, "Columns", tip, ["", *_COLUMNS], theme.MUTED)
        for side, total in enumerate(self._report.sides):
            with ui.font(theme.SMALL, bold=True):
                _draw_result(ui, total, palette.SIDES[side])
            squads = [squad for squad in self._report.squads if squad.side == side]
            for squad in squads if len(squads) > 1 else ():
                _draw_result(ui, squad, theme.TEXT, indent=10)


def _draw_result(ui: Widgets, result: Result, colour: Colour, indent: float = 0) -> None:
    accuracy = "no shots" if result.accuracy is None else f"{result.accuracy:.0%}"
    hits = hit_count(result.hits if result.hits < 100 else round(result.hits))
    cells = [result.name, f"{result.standing}/{result.soldiers}", hits, accuracy]
    tip = f"{hit_count(result.hits)} of {result.fired:,} shots hit: {result.name}"
    _draw_row(ui, f"Result: {result.name}", tip, cells, colour, indent)


def _draw_row(
    ui: Widgets, name: str, tip: str, cells: list[str], colour: Colour, indent: float = 0
) -> None:
    box = ui.reserve(15)
    if not imgui.is_item_visible():
        return
    ui.register(name, tip)
    for cell, width in zip(cells[:0:-1], reversed(_COLUMNS.values()), strict=True):
        ui.write(cell, box.right_strip(width), colour, align=1)
        box = box.inset(right=width)
    ui.write(cells[0], box.inset(left=indent), colour)
