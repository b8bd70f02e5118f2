"""One sparring: its best team in the arena, and its figures beside that."""

from collections.abc import Callable

import numpy as np
from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import implot
from msgspec.structs import replace

from drillyard_app.window.battle.field import draw_field
from drillyard_app.window.battle.stage import LiveStage
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill
from drillyard_app.window.gui.widgets import FULL_WIDTH, Widgets
from drillyard_app.window.library import file_stem, write_team
from drillyard_app.window.services import Services
from drillyard_app.window.sparring.background import SparringRun
from drillyard_app.window.sparring.lineup import roughly
from drillyard_app.window.sparring.live_look import LiveLook
from drillyard_app.window.tournament import parts
from drillyard_sim.errors import UserError
from drillyard_sim.files.names import free_path
from drillyard_sim.sparring.folder import Record, SparringFolder
from drillyard_sim.sparring.verdict import verdict

_PANEL_WIDTH = 288.0
_CHART_HEIGHT = 130.0
_OPPONENTS_NAMED = 10


class SparringView:
    def __init__(self, services: Services, folder: SparringFolder, record: Record) -> None:
        self._services, self.folder, self.record = services, folder, record
        self.look = LiveLook(services, folder)
        self._problem = ""  # with the live look

    @property
    def stage(self) -> LiveStage | None:
        return self.look.stage if self.look.team and not self._problem else None

    def save_best(self) -> None:
        """Into the library, under a name that is free, unless it is there already."""
        record, kind = self.record, self._services.library.teams
        standing = record.standing
        if not standing.best or (record.saved_as and not standing.is_complete):
            return
        name = "Challenger" if record.start is None else f"{record.start[:50]} sparred"
        name += "" if standing.is_complete else f" (generation {standing.generation})"
        path = free_path(kind.own_folder, file_stem(name), kind.suffix)
        others = len(record.opponents) - _OPPONENTS_NAMED
        names = ", ".join(record.opponents[:_OPPONENTS_NAMED]) + f" and {others} more" * (
            others > 0
        )
        notes = f"Sparred {standing.matches:,} matches on {record.field.name} against {names}. "
        notes += verdict(standing)
        write_team(replace(standing.best, name=path.stem, author="", notes=notes), path)
        self.record = replace(record, saved_as=path.stem)
        self.folder.write(self.record)
        self._services.announce(f"{path.stem} is in your library")

    def draw(
        self, ui: Widgets, box: Rect, run: SparringRun | None, resume: Callable[[], None]
    ) -> None:
        self._show(lambda: self.look.keep_up(self.record, is_sparring=run is not None))
        with ui.panel("Sparring figures", box.right_strip(_PANEL_WIDTH)):
            self._draw_progress(ui, run)
            if not run:
                self._draw_actions(ui, resume)
            ui.heading(icons.ICON_FA_CHART_LINE, "Win rate")
            _draw_chart(ui, self.record)
            ui.heading(icons.ICON_FA_USERS, "Lately, against each")
            with ui.scrolling("Scores"):
                self._draw_scores(ui)
        box = box.inset(right=_PANEL_WIDTH)
        with ui.panel("Sparring field", box, padding=(0, 0)):
            if stage := self.stage:
                draw_field(ui, stage, box, "The best so far is blue. Watching changes nothing.")
            else:
                fill(box, theme.WELL)
                advice = self._problem or "The best will fight here after the first generation."
                parts.draw_welcome(ui, box, icons.ICON_FA_HAND_FIST, "Nobody to watch", advice)

    def _show(self, action: Callable[[], None]) -> None:
        """A dialog would come back with every frame."""
        try:
            if not self._problem:
                action()
        except UserError as error:
            self._problem = str(error)

    def _draw_progress(self, ui: Widgets, run: SparringRun | None) -> None:
        record, standing = self.record, self.record.standing
        if run:
            title, colour = "Stopping…" if run.is_stopping else "Sparring", theme.TEXT
        elif standing.is_complete:
            title, colour = "Finished", theme.ACCENT
        else:
            title, colour = "Unfinished", theme.WARNING
        with ui.font(theme.LARGE, bold=True):
            ui.label(title, colour)
        parts.draw_bar(ui, standing.matches, record.matches)
        ui.reading("Fought", f"{standing.matches:,} of {record.matches:,}", "Matches so far")
        ui.reading("Generations", f"{standing.generation:,}", "Each breeds from the one before")
        if run:
            left = run.seconds_left()
            ui.reading("Time left", "…" if left is None else roughly(left), "At the pace so far")
        else:
            ui.paragraph(verdict(standing), theme.TEXT)

    def _draw_actions(self, ui: Widgets, resume: Callable[[], None]) -> None:
        record = self.record
        if record.saved_as:
            ui.paragraph(f"Saved in your library as {record.saved_as}.", theme.ACCENT)
        elif record.standing.best:
            tip, icon = "Put the best so far in your library", icons.ICON_FA_FLOPPY_DISK
            if ui.button("Save the best", tip, icon=icon, width=FULL_WIDTH):
                self._services.dialogs.attempt("Can't save that team", self.save_best)
        if not record.standing.is_complete:
            tip, icon = "Go on from the last match", icons.ICON_FA_PLAY
            if ui.button("Resume sparring", tip, icon=icon, width=FULL_WIDTH, look="primary"):
                resume()

    def _draw_scores(self, ui: Widgets) -> None:
        record, look = self.record, self.look
        scores = [score for _, score in record.standing.points]
        for number, name in enumerate(record.opponents):
            is_pinned, has_score = number == look.pinned, number < len(scores)
            action = "go through them all again" if is_pinned else "watch only this one"
            if ui.row(
                f"Opponent {number + 1}",
                f"The share of the points that the best took from {name}. Click to {action}.",
                name,
                icon=icons.ICON_FA_THUMBTACK if is_pinned else icons.ICON_FA_USERS,
                note=f"{scores[number]:.0%}" if has_score else "",
                lit=self.stage is not None and number == look.opponent,
            ):
                self._show(lambda: look.pin(number, record))  # noqa: B023 (called at once)
        with ui.font(theme.SMALL):
            for message in record.skipped:
                ui.paragraph(f"Skipped {message}", theme.WARNING)


def _draw_chart(ui: Widgets, record: Record) -> None:
    flags = implot.Flags_.canvas_only | implot.Flags_.no_inputs
    ticks: list[float] = [0, record.matches // 2, record.matches]
    with ui.font(12):
        if implot.begin_plot("Win rate", (FULL_WIDTH, _CHART_HEIGHT), flags):
            implot.setup_axes("", "")
            implot.setup_axes_limits(0, 1.04 * record.matches, -0.06, 1.06, implot.Cond_.always)
            implot.setup_axis_ticks(implot.ImAxis_.x1, ticks, [f"{n:,}" for n in ticks], False)
            implot.setup_axis_ticks(implot.ImAxis_.y1, [0, 0.5, 1], ["0", "50%", "100%"], False)
            _plot("Lately", record.history, theme.ACCENT, 2)
            if record.standing.is_complete:
                _plot("Fresh", ((record.matches, record.standing.win_rate or 0),), theme.TEXT, 4)
            implot.end_plot()
    tip = "What the best have lately scored, by matches fought. A white dot is the fresh games."
    ui.register("Win rate chart", tip)


def _plot(
    name: str, points: tuple[tuple[int, float], ...], colour: theme.Colour, dot: float
) -> None:
    if points:
        matches, rates = np.array(points, float).T.copy()
        marker = implot.Marker_.circle
        look = implot.Spec(line_color=colour, line_weight=1.6, marker=marker, marker_size=dot)
        implot.plot_line(name, matches, rates, look)
