"""What the Train screen shows while the player records an example."""

from collections.abc import Callable

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.arena.viewport import draw_footer, take_pointer
from drillyard_app.window.coach.example_stage import RehearsalStage
from drillyard_app.window.editing.driving import read_controls
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import hit_count
from drillyard_app.window.gui.widgets import CONTROL_HEIGHT, ROW_HEIGHT, Widgets, shortcut
from drillyard_sim.coaching.example import MAX_LIVES, MAX_MINUTES
from drillyard_sim.engine.constants import DAMAGE, HITS, TICKS_PER_SECOND

_HEADER_HEIGHT = 40.0
_VERDICTS = {
    True: (icons.ICON_FA_CHECK, "Met the goal", theme.ACCENT),
    False: (icons.ICON_FA_XMARK, "Missed the goal", theme.NEGATIVE),
    None: (icons.ICON_FA_CIRCLE_DOT, "Recorded", theme.TEXT),
}


class Studio:
    def __init__(
        self, stage: RehearsalStage, leave: Callable[[], None], teach: Callable[[], None]
    ) -> None:
        self.stage, self.rehearsal = stage, stage.rehearsal
        self._leave, self._teach = leave, teach
        self._lives_shown = 0

    def draw(self, ui: Widgets, side: Rect, arena: Rect) -> None:
        with ui.panel("Studio arena", arena, padding=(0, 0)):
            self._draw_arena(ui, arena)
        with ui.panel("Studio", side):
            self._draw_life(ui)
            self._draw_lives(ui)
            self._draw_exits(ui)

    def _draw_arena(self, ui: Widgets, box: Rect) -> None:
        stage, rehearsal = self.stage, self.rehearsal
        pointer = take_pointer(ui, stage.camera, stage.frame_arena(box, _HEADER_HEIGHT))
        rehearsal.controls = read_controls(pointer, rehearsal.controls.aim)
        if rehearsal.is_full:
            prompt = (
                f"An example holds {MAX_LIVES} lives or {MAX_MINUTES} minutes, and this is full."
            )
        elif stage.pacer.paused:
            prompt = "Paused. Space carries on."
        elif rehearsal.age:
            prompt = f"{icons.ICON_FA_CIRCLE}  Recording"
        else:
            prompt = "Point where you want to go, and hold W to begin a life."
        with ui.font(theme.LARGE):
            ink = theme.NEGATIVE if rehearsal.age else theme.TEXT
            ui.write(prompt, box.top_strip(_HEADER_HEIGHT), ink, align=0.5)
        firing = (
            "a click fires" if "fire" in rehearsal.world.rules.actions else "it fires by itself"
        )
        advice = f"W and S move, the pointer aims, {firing}. The speed slider gives slow motion."
        draw_footer(ui, stage.camera, box, advice)

    def _draw_life(self, ui: Widgets) -> None:
        rehearsal, scenario = self.rehearsal, self.stage.scenario
        ui.heading(icons.ICON_FA_GAMEPAD, "Record an example")
        ui.label(scenario.name)
        has_goal = scenario.goal.is_set
        ui.paragraph(scenario.goal.in_words() if has_goal else "Do what the team should do.")
        ui.heading(icons.ICON_FA_STOPWATCH, "This life")
        left, army = (scenario.lifetime - rehearsal.age) / TICKS_PER_SECOND, rehearsal.world.blue
        ui.reading("Time left", f"{left:.1f} s", "A life is judged when it ends, as the team's are")
        ui.reading("Hits taken", hit_count(army.total[DAMAGE, 0]), "In this life")
        ui.reading("Hits scored", hit_count(army.total[HITS, 0]), "In this life")
        width, is_alive = ui.share(2), rehearsal.age > 0
        tip = "End this life now, and keep it (E)"
        if ui.button("End life", tip, width=width, enabled=is_alive) or shortcut(imgui.Key.e):
            rehearsal.end_life()
        imgui.same_line()
        tip = "Forget this life, and go back to the start (R)"
        if ui.button("Start over", tip, width=width, enabled=is_alive) or shortcut(imgui.Key.r):
            rehearsal.restart_life()

    def _draw_lives(self, ui: Widgets) -> None:
        rehearsal, doomed = self.rehearsal, None
        ui.heading(icons.ICON_FA_LIST, "Your lives")
        with ui.scrolling("Lives", -(CONTROL_HEIGHT + 2 * theme.SMALL + 2 * theme.GAP + 2)):
            if not rehearsal.lives:
                ui.paragraph("None yet. Drive about five good lives, all by the same way.")
            for number, life in enumerate(rehearsal.lives):
                icon, verdict, ink = _VERDICTS[life.met_goal]
                row = ui.reserve(ROW_HEIGHT, ui.share(1) - ROW_HEIGHT - theme.GAP)
                ui.write(icon, row.left_strip(22), ink, align=0.5)
                ui.write(verdict, row.inset(left=26), ink)
                ui.write(f"{rehearsal.seconds_of(number):.0f} s", row, theme.MUTED, align=1)
                imgui.same_line()
                if ui.button(
                    f"Discard life {number + 1}",
                    "Leave this life out of the example",
                    icon=icons.ICON_FA_TRASH,
                    text="",
                    width=ROW_HEIGHT,
                    height=ROW_HEIGHT,
                    look="quiet",
                ):
                    doomed = number
            if len(rehearsal.lives) > self._lives_shown:
                imgui.set_scroll_here_y(1)
            self._lives_shown = len(rehearsal.lives)
        if doomed is not None:
            rehearsal.discard(doomed)

    def _draw_exits(self, ui: Widgets) -> None:
        lives = self.rehearsal.lives
        good = sum(bool(life.met_goal) for life in lives)
        if good:
            note = f"The team will learn from what met the goal: {good} of {len(lives)}."
        elif any(life.met_goal is False for life in lives):
            note = "No life has met the goal yet, so the team would copy your misses."
        else:
            note = "Training waits while you drive. The team will learn from your lives."
        with ui.font(theme.SMALL):
            ui.paragraph(note)
        width, tip = ui.share(2), "Train the team to do as you did, and let evolution carry on"
        if ui.button("Teach", tip, width=width, look="primary", enabled=bool(lives)):
            self._teach()
        imgui.same_line()
        tip = "Go back to training without teaching. Your lives are kept. (Esc)"
        if ui.button("Back", tip, width=width) or shortcut(imgui.Key.escape):
            self._leave()
