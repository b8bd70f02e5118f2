"""The Train screen's right panel, and the board that its larger views open on."""

import time
from collections.abc import Callable
from enum import Enum

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.widgets import Widgets, shortcut
from drillyard_app.window.insight import export, population
from drillyard_app.window.insight.exams import Exams
from drillyard_app.window.insight.inspector import Inspector
from drillyard_app.window.insight.lesson import Lesson
from drillyard_app.window.insight.selection import Selection
from drillyard_app.window.services import Services
from drillyard_app.window.train.progress_panel import draw_progress
from drillyard_app.window.train.session import Session
from drillyard_app.window.train.team_panel import draw_facts, draw_team
from drillyard_sim.commands import Revive
from drillyard_sim.engine.constants import BLUE
from drillyard_sim.insight.stall import diagnose
from drillyard_sim.interventions import best_first
from drillyard_sim.scenario import Point

_LESSON_WIDTH = 500.0
_BRAIN_SHARE = 0.66  # of the room that it shares with the arena
_SECONDS_BETWEEN_DIAGNOSES = 0.5


class Tab(Enum):
    PROGRESS = "Progress", icons.ICON_FA_CHART_LINE, "What the team achieves, over time"
    SOLDIER = "Soldier", icons.ICON_FA_LOCATION_ARROW, "One soldier's record and live brain"
    SPECIES = "Species", icons.ICON_FA_DNA, "Species over time, and evolution one birth at a time"
    BRAINS = "Brains", icons.ICON_FA_BRAIN, "How large the networks are, and which senses they use"
    EXAMS = "Exams", icons.ICON_FA_GRADUATION_CAP, "Test the team on what it hasn't seen"
    FAME = "Fame", icons.ICON_FA_TROPHY, "The hall of fame, from which a past champion can return"


class RightSide:
    def __init__(self, services: Services, session: Session, fight_now: Callable[[], None]) -> None:
        self._services, self._session, self._fight_now = services, session, fight_now
        self.tab = Tab.PROGRESS
        self.selection = Selection(session)
        self.inspector = Inspector(services, session, self.selection)
        self.lesson, self.exams = Lesson(session), Exams(session)
        self._networks = population.Networks(session)
        self._stall: str | None = None
        self._diagnosed = session.scenario, 0.0
        session.stage.annotate = self.selection.picture

    @property
    def stall(self) -> str | None:
        """The likely cause, while learning has stalled."""
        scenario, due = self._diagnosed
        if scenario is not self._session.scenario or time.monotonic() > due:
            self._stall = diagnose(self._session.training)
            self._diagnosed = self._session.scenario, time.monotonic() + _SECONDS_BETWEEN_DIAGNOSES
        return self._stall

    def pick(self, point: Point) -> None:
        """A click on bare ground keeps the selection, as moving soldiers are easily missed."""
        if self.selection.pick(point):
            self.tab = Tab.SOLDIER

    def update(self) -> None:
        self.exams.update()
        if not self._services.dialogs.is_open and (event := self.lesson.update()):
            self._inspect_birth(event.child.birth)
            self.inspector.marked = event.child.birth, event.mutation.genes
            self.inspector.is_enlarged = False

    def _inspect_birth(self, birth: int) -> None:
        self.selection.select_birth(birth)
        self.tab = Tab.SOLDIER

    def board_width(self, room: float) -> float:
        """Zero while no view needs the board. It takes the place of the left panel."""
        self.selection.update()
        if self.selection.slot is None:
            self.inspector.is_enlarged = False
        if self.inspector.is_enlarged:
            return room * _BRAIN_SHARE // 1
        return _LESSON_WIDTH if self.lesson.is_open else 0

    def draw_board(self, ui: Widgets, box: Rect) -> None:
        is_brain = self.inspector.is_enlarged
        with ui.panel("Board", box):
            with ui.font(theme.LARGE, bold=True):
                title = f"The brain of #{self.selection.birth}" if is_brain else "One replacement"
                ui.write(title, ui.reserve(28, ui.share(1) - 84))
            imgui.same_line()
            tip = "Put this away, and show the exercise's panel again (Esc)"
            closed = ui.button("Close", tip, icon=icons.ICON_FA_XMARK, width=78, look="quiet")
            (self.inspector.draw_enlarged if is_brain else self.lesson.draw)(ui)
        if closed or shortcut(imgui.Key.escape):
            self.inspector.is_enlarged = False
            if not is_brain:
                self.lesson.close()

    def draw(self, ui: Widgets, box: Rect) -> None:
        if shortcut(imgui.Key.n):
            self.lesson.step()
        if shortcut(imgui.Key.c):
            self.selection.go_to_champion()
            self.tab = Tab.SOLDIER
        with ui.panel("Team", box, padding=(theme.PADDING, 10)):
            draw_team(ui, self._session, self._fight_now)
            self._draw_tabs(ui)
            self.selection.update()
            # Each tab scrolls on its own, if it must, under a head that stays.
            imgui.push_style_color(imgui.Col_.child_bg, theme.CLEAR)
            imgui.begin_child(self.tab.name)
            imgui.pop_style_color()
            self._draw_tab(ui)
            imgui.end_child()

    def _draw_tabs(self, ui: Widgets) -> None:
        width = ui.share(3)
        imgui.push_style_var_y(imgui.StyleVar_.item_spacing, 2)
        with ui.font(theme.SMALL):
            for number, tab in enumerate(Tab):
                name, icon, tip = tab.value
                if number % 3:
                    imgui.same_line()
                if ui.button(
                    f"{name} tab",
                    tip,
                    icon=icon,
                    text=name,
                    width=width,
                    height=24,
                    look="chosen" if tab is self.tab else "quiet",
                ):
                    self.tab = tab
        imgui.pop_style_var()
        ui.reserve(0)

    def _draw_tab(self, ui: Widgets) -> None:
        session, training = self._session, self._session.training

        def room() -> float:
            return imgui.get_content_region_avail().y - export.HEIGHT - theme.GAP

        match self.tab:
            case Tab.PROGRESS:
                draw_facts(ui, session)
                draw_progress(ui, training, room)
            case Tab.SOLDIER:
                self.inspector.draw(ui)
            case Tab.SPECIES:
                self.lesson.draw_button(ui, "Next replacement")
                if (species := population.draw_species(ui, session, room())) is not None:
                    pool = training.world.pools[BLUE]
                    ids = pool.species["id"][pool.members["species"]]
                    slot = next(slot for slot in best_first(training.world) if ids[slot] == species)
                    self._inspect_birth(int(pool.members["birth"][slot]))
                    return
            case Tab.BRAINS:
                self._networks.draw(ui, room())
            case Tab.EXAMS:
                self.exams.draw(ui)
            case Tab.FAME:
                if champion := population.draw_hall_of_fame(ui, session):
                    session.send(Revive(champion.brain))
                    self._inspect_birth(int(training.world.pools[BLUE].members["birth"].max()))
        if self.tab in (Tab.PROGRESS, Tab.SPECIES, Tab.BRAINS):
            imgui.set_cursor_pos_y(imgui.get_cursor_pos_y() + max(room() + theme.GAP, 0))
            export.draw_exports(ui, self._services, session)
