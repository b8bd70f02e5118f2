"""The Coach tab's section on courses."""

from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window import busy
from drillyard_app.window.coach.course_control import (
    skip_stage,
)
from drillyard_app.window.coach.course_dialog import CourseDialog, contents_of
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.file_picker import FilePicker
from drillyard_app.window.gui.text import fill
from drillyard_app.window.gui.widgets import Widgets
from drillyard_app.window.library import file_stem, named_after
from drillyard_app.window.train.session import Session
from drillyard_app.window.train.winding import game_clock
from drillyard_sim.courses.player import CoursePlayer
from drillyard_sim.courses.recording import record_course
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.files.course_writer import save_course

_PLAY_WIDTH = 84.0


class CoursesSection:
    def __init__(self, session: Session) -> None:
        self._session = session

    def draw(self, ui: Widgets) -> None:
        player = self._session.stage.player
        if player and not player.is_over:
            self._draw_playing(ui, player)
            return
        ui.heading(icons.ICON_FA_ROUTE, "Courses")
        ui.label(
            f"Finished: {player.course.name}" if player else "Train stage by stage.", theme.MUTED
        )
        tip = "Choose a course that changes the exercise as the team learns"
        if ui.button("Play course", tip, text="Play…", icon=icons.ICON_FA_PLAY, width=_PLAY_WIDTH):
            self._session.services.dialogs.open(CourseDialog(self._session))
        imgui.same_line()
        tip = "Save all that you did in this run as a course, which gives the same team again"
        if ui.button("Save as course", tip, width=ui.share(1)):
            self._ask_to_save()

    def _draw_playing(self, ui: Widgets, player: CoursePlayer) -> None:
        session, stage = self._session, player.stage
        place = f"Stage {player.stage_number + 1} of {len(player.course.stages)}"
        ui.heading(icons.ICON_FA_ROUTE, place, theme.ACCENT)
        imgui.push_style_var_y(imgui.StyleVar_.item_spacing, 3)
        ui.label(stage.name or player.course.name)
        ui.register("Course stage", f"{player.course.name}. {contents_of(stage)}.")
        with ui.font(theme.SMALL):
            ui.label(_waiting_for(player), theme.MUTED)
        imgui.pop_style_var()
        bar = ui.reserve(3)
        fill(bar, theme.CONTROL)
        done = min(max(player.stage_tick, 0) / max(stage.ticks, 1), 1)
        fill(bar.left_strip(bar.width * done), theme.ACCENT)
        width, icon = ui.share(2), icons.ICON_FA_FORWARD_STEP
        tip, has_begun = "End this stage now, and go on to the next", player.stage_tick >= 0
        if ui.button("Skip stage", tip, text="Skip", icon=icon, width=width, enabled=has_begun):
            skip_stage(session)
        imgui.same_line()
        tip = "Leave the course. The team and the exercise stay as they are."
        if ui.button("Stop course", tip, text="Stop", icon=icons.ICON_FA_STOP, width=width):
            session.stage.player = None

    def _ask_to_save(self) -> None:
        session, services = self._session, self._session.services

        def use(path: Path) -> None:
            name, title = named_after(path, session.team_name), "Saving the course"
            busy.cancellable(
                title, lambda: save_course(record_course(session.training, name), path)
            )
            services.announce(f"Saved {path.name}")

        files, stem = services.library.courses, file_stem(session.team_name)
        services.dialogs.open(FilePicker("Save this run as a course", files, use, save_as=stem))


def _waiting_for(player: CoursePlayer) -> str:
    stage, now = player.stage, player.stage_tick
    if now < 0:
        return f"The course begins in {game_clock(-now)}"
    left = game_clock(stage.ticks - now)
    if stage.success is None:
        return f"Moves on in {left}"
    if player.held_ticks:
        held, hold = (ticks // TICKS_PER_SECOND for ticks in (player.held_ticks, stage.hold))
        return f"Holding {stage.success:.0%}: {held} of {hold} s"
    return f"Waits for {stage.success:.0%} success, or {left}"
