"""The Battle screen while it shows a replay."""

from collections.abc import Callable

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.arena.viewport import FOOTER_HEIGHT
from drillyard_app.window.battle import report_panel
from drillyard_app.window.battle.field import draw_field
from drillyard_app.window.battle.report_panel import ReportPanel
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import clock
from drillyard_app.window.gui.widgets import CONTROL_HEIGHT, FULL_WIDTH, Widgets, shortcut
from drillyard_app.window.replay.export import ask_to_export
from drillyard_app.window.replay.saving import draw_save_button
from drillyard_app.window.replay.stage import ReplayStage
from drillyard_app.window.services import Services
from drillyard_app.window.sounds import Sounds
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.replays.replay import HITS, Replay

_TIMELINE_HEIGHT = 38.0
_CLOCK_WIDTH = 84.0


class Viewer:
    def __init__(
        self, services: Services, sounds: Sounds, replay: Replay, close: Callable[[], None]
    ) -> None:
        self.replay = replay
        self.stage = ReplayStage(services.painter, sounds, replay)
        self._services, self._close = services, close
        self._report = ReportPanel(replay)
        self.hides_result = False  # until it has been played to its end

    def draw(self, ui: Widgets, left: Rect, rest: Rect) -> None:
        with ui.panel("Replay", left):
            self._draw_controls(ui)
        with ui.panel("Report", rest.right_strip(report_panel.WIDTH)):
            self._draw_report(ui)
        box = rest.inset(right=report_panel.WIDTH)
        with ui.panel("Field", box, padding=(0, 0)):
            draw_field(ui, self.stage, box, footer_extra=_TIMELINE_HEIGHT)
            strip = box.inset(bottom=FOOTER_HEIGHT).bottom_strip(CONTROL_HEIGHT)
            self._draw_timeline(ui, strip.inset(left=theme.PADDING, right=theme.PADDING))

    def _draw_report(self, ui: Widgets) -> None:
        self.hides_result &= not self.stage.is_over
        if self.hides_result:
            ui.heading(icons.ICON_FA_TROPHY, "Result")
            ui.paragraph("It is shown when the battle ends.")
            tip, icon = "Show who won, and the report", icons.ICON_FA_EYE
            self.hides_result = not ui.button("Show it now", tip, icon=icon, width=FULL_WIDTH)
        else:
            self._report.draw_verdict(ui)
            self._report.draw(ui, self.stage)

    def _draw_controls(self, ui: Widgets) -> None:
        billing = self.replay.billing
        ui.heading(icons.ICON_FA_FILM, "Replay")
        with ui.font(bold=True):
            ui.label(billing.ground.name)
        ui.reading("Rules", billing.rules, "The rules that both teams played under")
        ui.reading("Seed", f"{billing.seed}", "With the teams and the map, it decided this battle")
        ui.reading("Length", clock(self.replay.ticks / TICKS_PER_SECOND), "In game time")

        ui.heading(icons.ICON_FA_VIDEO, "Follow")
        for side, name in enumerate(("blue", "red")):
            tip = f"Follow the {name} soldier with most hits"
            if ui.button(f"Best of {name}", tip, width=ui.share(2) if side == 0 else FULL_WIDTH):
                hits = self.replay.poses[-1, HITS] + 1.0
                self.stage.follow(int((hits * (self.replay.side == side)).argmax()))
            if side == 0:
                imgui.same_line()
        with ui.font(theme.SMALL):
            ui.paragraph("Or click any soldier. For slow motion, lower the speed at the top.")

        ui.heading(icons.ICON_FA_SHARE_NODES, "Share")
        draw_save_button(ui, self._services, self.replay, FULL_WIDTH)
        tip = "Save an animated picture of the battle, as the camera now sees it"
        if ui.button("Export a GIF", tip, icon=icons.ICON_FA_IMAGE, width=FULL_WIDTH):
            ask_to_export(self._services, self.stage)
        ui.reserve(10)
        tip = "Go back to the teams and the map"
        if ui.button("Close replay", tip, icon=icons.ICON_FA_ARROW_LEFT, width=FULL_WIDTH):
            self._close()

    def _draw_timeline(self, ui: Widgets, strip: Rect) -> None:
        stage, ticks = self.stage, self.replay.ticks
        imgui.set_cursor_screen_pos((strip.x, strip.y))
        if ui.button(
            "From the start",
            "Play from the start (Home)",
            icon=icons.ICON_FA_BACKWARD_STEP,
            text="",
            width=36,
            look="primary" if stage.is_over else "plain",
        ) or shortcut(imgui.Key.home):
            stage.seek(0)
            stage.pacer.paused = False
        imgui.same_line()
        held = ui.track(
            "Timeline",
            "Drag to any moment. The left and right arrows jump a second.",
            stage.time / max(ticks, 1),
            width=max(strip.width - 36 - theme.GAP - _CLOCK_WIDTH, 20),
            height=CONTROL_HEIGHT,
        )
        if held is not None:
            stage.seek(round(held * ticks))
            stage.pacer.paused = True
        back, on = (shortcut(k, repeat=True) for k in (imgui.Key.left_arrow, imgui.Key.right_arrow))
        stage.seek(stage.time + (on - back) * TICKS_PER_SECOND)
        now, end = (clock(time / TICKS_PER_SECOND) for time in (stage.time, ticks))
        ui.write(f"{now} / {end}", strip.right_strip(_CLOCK_WIDTH), align=1)
