"""The mission card: what to do, the goal and the exam. It also points at what to click."""

import math
from collections.abc import Callable, Set

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.campaign.missions import Missions
from drillyard_app.window.campaign.ornaments import draw_stars
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill, paint, width_of
from drillyard_app.window.gui.widgets import CONTROL_HEIGHT, Widgets
from drillyard_app.window.services import Screen
from drillyard_sim.campaign.guide import Guide
from drillyard_sim.campaign.mission import Mission, Step

_EXAM_WIDTH, _LEAST_EXAM_WIDTH = 216.0, 150.0
_TITLE, _LINE, _NOTE, _MARGIN = 28.0, 19.0, 26.0, 6.0
_LEAST_LINES, _MOST_LINES = 3, 5
_BRISK_NOTCH = 2  # from here, the player has found the speed
_DASHES = 15
_ARMED = "The exam is taken with rifles. Set Weapon back to Rifle to prepare for it."
_RUT = "Evolution can get stuck in a rut. Restart with new recruits, at the top right of this card."


class MissionCard:
    def __init__(self, missions: Missions, show_campaign: Callable[[], None]) -> None:
        self._missions, self._show_campaign = missions, show_campaign

    def draw(self, screen: Screen, ui: Widgets, area: Rect) -> Rect:
        """At the top of `area`, if the mission is played on this screen. Returns the rest."""
        if not (guide := self._guide_on(screen)):
            return area
        lines = max(len(_sayings(guide.mission)), _LEAST_LINES + len(guide.mission.papers) - 1)
        box = area.top_strip(_TITLE + lines * _LINE + _NOTE + 3 * _MARGIN)
        with ui.panel("Mission", box, padding=(0, 0)):
            card = box.inset(_MARGIN, _MARGIN, _MARGIN, 0)
            fill(card, theme.RAISED, 8)
            inner = card.inset(12, 4, 8, 2)
            body = inner.inset(top=_TITLE, bottom=_NOTE)
            exam = body.right_strip(_EXAM_WIDTH if box.width > 640 else _LEAST_EXAM_WIDTH)
            self._draw_steps(ui, guide, body.inset(right=exam.width + theme.GAP))
            self._draw_note(ui, guide, inner.bottom_strip(_NOTE))
            self._draw_exam(ui, guide, exam.inset(right=4))
            self._draw_title(ui, guide.mission, inner.top_strip(_TITLE))
        return area.inset(top=box.height)

    def point_the_way(self, screen: Screen, ui: Widgets, covered: Set[str]) -> None:
        """Frame the next control to use. Those that are `covered` lie behind a dialog."""
        guide = self._guide_on(screen)
        if not (guide and (step := guide.step)) or self._missions.has_passed:
            return
        if "Mission step 1" not in ui.controls:  # something else has the card's place
            return
        ink = theme.packed(
            theme.faded(theme.WARNING, round(0.75 + math.sin(4 * imgui.get_time()) / 4, 1))
        )
        names = [name for name in step.point if name in ui.controls and name not in covered]
        is_brisk = self._missions.train.stage.pacer.notch >= _BRISK_NOTCH
        # An open list may lie over any control but its own rows, whose names have a colon.
        if imgui.is_popup_open("", imgui.PopupFlags_.any_popup) and not covered:
            names = [name for name in names if ":" in name]
        if names and not (step.success and is_brisk):
            box = ui.controls[names[-1]]
            corners = (box.x - 3, box.y - 3), (box.right + 3, box.bottom + 3)
            imgui.get_foreground_draw_list().add_rect(*corners, ink, 7, thickness=2)
        if not covered and guide.mission.exercise:
            self._mark_the_map(step, ui.controls["Arena"], ink)

    def _guide_on(self, screen: Screen) -> Guide | None:
        guide = self._missions.guide
        return guide if guide and self._missions.screen_of(guide.mission) is screen else None

    def _mark_the_map(self, step: Step, view: Rect, ink: int) -> None:
        layer, place = imgui.get_foreground_draw_list(), self._missions.train.stage.camera.to_window
        layer.push_clip_rect((view.x, view.y), (view.right, view.bottom))
        if step.flag:
            layer.add_circle(place(step.flag), 14, ink, thickness=2)
        if step.wall:
            start, end = (complex(*place(at)) for at in (step.wall.start, step.wall.end))
            for dash in range(0, _DASHES, 2):
                a, b = (start + (end - start) * each / _DASHES for each in (dash, dash + 1))
                layer.add_line((a.real, a.imag), (b.real, b.imag), ink, 2)
        layer.pop_clip_rect()

    def _draw_title(self, ui: Widgets, mission: Mission, row: Rect) -> None:
        missions = self._missions
        with ui.font(theme.SMALL, bold=True):
            number = f"MISSION {missions.all.index(mission) + 1} OF {len(missions.all)}"
            ui.write(number, row, theme.ACCENT)
            name = row.inset(left=width_of(number) + 10, right=130)
        with ui.font(theme.LARGE, bold=True):
            ui.write(mission.name, name)
        if missions.has_passed:
            draw_stars(row.inset(right=66), mission.stars(missions.score or 0))
        imgui.set_cursor_screen_pos((row.right - 52 - theme.GAP, row.y))
        tip, icon = "Start this mission again, with new recruits", icons.ICON_FA_ROTATE_LEFT
        if _small_button(ui, "Restart the mission", tip, icon):
            missions.start(mission)
        imgui.same_line()
        tip = "Leave, and go back to your own run. This one is kept under History."
        if _small_button(ui, "Leave the mission", tip, icons.ICON_FA_XMARK):
            missions.leave()
            self._show_campaign()

    def _draw_steps(self, ui: Widgets, guide: Guide, box: Rect) -> None:
        sayings = _sayings(guide.mission)
        done = len(sayings) if self._missions.has_passed else guide.done
        with ui.font(theme.BODY if box.width > 440 else theme.SMALL):
            for number, say in enumerate(sayings):
                line = Rect(box.x, box.y + number * _LINE, box.width, _LINE)
                if number < done:
                    paint(icons.ICON_FA_CHECK, line, theme.ACCENT)
                elif number == done:
                    paint(icons.ICON_FA_ARROW_RIGHT, line, theme.WARNING)
                ink = theme.TEXT if number == done else theme.MUTED
                _write_line(ui, f"Mission step {number + 1}", say, line.inset(left=22), ink)

    def _draw_note(self, ui: Widgets, guide: Guide, line: Rect) -> None:
        missions, mission = self._missions, guide.mission
        icon, note, ink = icons.ICON_FA_CIRCLE_INFO, mission.brief, theme.MUTED
        if missions.has_passed:
            icon, note, ink = icons.ICON_FA_MEDAL, f"Passed! {mission.lesson}", theme.ACCENT
        elif missions.exam and missions.exam.problem:
            icon, note, ink = (
                icons.ICON_FA_TRIANGLE_EXCLAMATION,
                missions.exam.problem,
                theme.WARNING,
            )
        elif missions.is_armed:
            icon, note, ink = icons.ICON_FA_TRIANGLE_EXCLAMATION, _ARMED, theme.WARNING
        elif guide.is_in_a_rut and (guide.step or missions.score is not None):
            icon, note, ink = icons.ICON_FA_ROTATE_LEFT, _RUT, theme.WARNING
        elif guide.hint and guide.step and guide.step.success and missions.train.right.stall:
            icon, note, ink = icons.ICON_FA_LIGHTBULB, missions.train.right.stall, theme.WARNING
        elif guide.hint:
            icon, note, ink = icons.ICON_FA_LIGHTBULB, guide.hint, theme.WARNING
        elif missions.score is not None:
            icon, note, ink = icons.ICON_FA_LIGHTBULB, f"Not yet. {mission.hint}", theme.WARNING
        fill(line.inset(top=2).top_strip(1), theme.BORDER)
        with ui.font(theme.SMALL):
            paint(icon, line.inset(top=3), ink)
            _write_line(ui, "Mission note", note, line.inset(left=22, top=3), ink)

    def _draw_exam(self, ui: Widgets, guide: Guide, box: Rect) -> None:
        missions, mission = self._missions, guide.mission
        results = missions.exam.results if missions.exam else {}
        with ui.font(theme.SMALL):
            _write_line(ui, "Mission goal", f"Exam: {mission.goal}", box.top_strip(14), theme.TEXT)
            for number, paper in enumerate(mission.papers):
                line = Rect(box.x, box.y + 15 * (number + 1), box.width, 14)
                result = results.get((paper.name, ""))
                _draw_mark(ui, line, paper.name, result.success_rate if result else None, mission)
        imgui.set_cursor_screen_pos((box.x, box.bottom - CONTROL_HEIGHT + 4))
        if missions.has_passed:
            self._draw_onward(ui, box.width)
            return
        is_running = bool(missions.exam and missions.exam.is_running)
        tip = (
            "Test a frozen copy of the team on the mission's own layouts. Try as often as you like."
        )
        if ui.button(
            "Take the exam",
            tip if missions.has_candidate else "First build an army of at least two squads",
            icon=icons.ICON_FA_HOURGLASS_HALF if is_running else icons.ICON_FA_GRADUATION_CAP,
            text="Marking…" if is_running else None,
            width=box.width,
            height=24,
            look="plain" if guide.step else "primary",
            enabled=missions.has_candidate and not is_running,
        ):
            missions.take_exam()

    def _draw_onward(self, ui: Widgets, width: float) -> None:
        following = self._missions.first_unpassed
        name = "Next mission" if following else "To the ladder"
        tip = following.name if following else "Boot camp is over, and the rivals are waiting"
        icon = icons.ICON_FA_ARROW_RIGHT
        if not ui.button(name, tip, icon=icon, width=width, height=24, look="primary"):
            return
        if following:
            self._missions.start(following)
        else:
            self._missions.leave()
            self._show_campaign()


def _sayings(mission: Mission) -> list[str]:
    return [*(step.say for step in mission.steps), "Take the exam."][:_MOST_LINES]


def _draw_mark(ui: Widgets, line: Rect, name: str, rate: float | None, mission: Mission) -> None:
    ink = theme.ACCENT if (rate or 0) >= mission.pass_mark else theme.WARNING
    paint(name, line.left_strip(80), theme.MUTED)
    bar = line.inset(left=82, top=5, right=36, bottom=4)
    fill(bar, theme.CONTROL_HOVERED, 2)
    if rate is not None:
        fill(bar.left_strip(bar.width * rate), ink, 2)
        ui.write(f"{math.floor(100 * rate + 1e-9)}%", line, ink, align=1)
    fill(Rect(bar.x + bar.width * mission.pass_mark, bar.y - 2, 1, bar.height + 4), theme.TEXT)


def _write_line(ui: Widgets, name: str, text: str, line: Rect, ink: theme.Colour) -> None:
    """What doesn't fit is in a tooltip."""
    imgui.set_cursor_screen_pos((line.x, line.y))
    ui.write(text, ui.reserve(line.height, line.width), ink)
    ui.register(name, text if width_of(text) > line.width else None)


def _small_button(ui: Widgets, name: str, tip: str, icon: str) -> bool:
    return ui.button(name, tip, icon=icon, text="", width=26, height=24, look="quiet")
