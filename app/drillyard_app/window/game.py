"""The game: its screens, and the bar above them."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from drillyard_app.window import busy, transport
from drillyard_app.window.arena.painter import Painter
from drillyard_app.window.armoury.screen import ArmouryScreen
from drillyard_app.window.battle.screen import BattleScreen
from drillyard_app.window.campaign.bout import BoutExits
from drillyard_app.window.campaign.card import MissionCard
from drillyard_app.window.campaign.missions import Missions
from drillyard_app.window.campaign.record import Record
from drillyard_app.window.campaign.screen import CampaignScreen
from drillyard_app.window.campaign.welcome import Welcome
from drillyard_app.window.coach.course_control import (
    tell_of_course,
)
from drillyard_app.window.coach.opening import offer_coaching
from drillyard_app.window.editing.tools import Tool
from drillyard_app.window.gui import theme
from drillyard_app.window.gui.rect import Rect
from drillyard_app.window.gui.text import fill, width_of
from drillyard_app.window.gui.widgets import CONTROL_HEIGHT, Look, Widgets, shortcut
from drillyard_app.window.help import open_help_on_f1
from drillyard_app.window.importing import import_file
from drillyard_app.window.library import Choice, scenario_file
from drillyard_app.window.services import Screen, Services
from drillyard_app.window.teams.library_view import Exits
from drillyard_app.window.teams.screen import TeamsScreen
from drillyard_app.window.tournament.screen import TournamentScreen
from drillyard_app.window.train.reopening import open_run, resume_latest
from drillyard_app.window.train.screen import TrainScreen
from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.commands import Arm
from drillyard_sim.replays.replay import Replay
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team

_BAR_HEIGHT = 44.0
_LOGO_WIDTH = 112.0
_TAB_MARGINS = 16.0


class Game:
    def __init__(self, painter: Painter, file: Path | None, seed: int | None) -> None:
        self.services = services = Services(
            painter, seed, self._watch_battle, lambda: self.train.session.scenario, self._train_in
        )
        self.has_quit = False
        self._drilled_in: str | None = None  # the exercise that a lost ladder battle led to
        self.train: TrainScreen = TrainScreen(services, self._fight_now)
        trainees = Choice("The team in training", self.train.session.team)
        self.battle = BattleScreen(services, trainees, lambda: self._show(self.train))
        open_file = partial(self._open, at_start=False)
        exits = Exits(self._train, self._send_to_battle, open_file, self._spar)
        self.teams = TeamsScreen(services, exits)
        self.tournament = TournamentScreen(services, trainees)
        self.armoury = ArmouryScreen(services, self._arm_team, open_file)
        record = Record(services)
        self.missions = Missions(record, self.train, self.teams, self._show)
        ways_out = BoutExits(self._drill, self._watch_replay)
        self.campaign = CampaignScreen(
            services, self.missions, trainees, self.battle.sounds, ways_out
        )
        self._card = MissionCard(self.missions, lambda: self._show(self.campaign))
        self.train.banner = partial(self._card.draw, self.train)
        self._screens: list[Screen] = [
            self.train,
            self.teams,
            self.armoury,
            self.battle,
            self.tournament,
            self.campaign,
        ]
        self.screen: Screen = self.train
        self._laid_out: Screen = self.screen
        self.welcome = Welcome(self.missions)
        if seed is None and not file:
            self.welcome.offer_if_first_launch(services.library)
        if seed is None:
            resume_latest(self.train.session)
        if file:
            self.open_files([file], at_start=True)
        if seed is None:
            self.missions.resume()

    def open_files(self, files: Sequence[Path], *, at_start: bool = False) -> None:
        for file in files:
            action = partial(self._open, file, at_start=at_start)
            self.services.dialogs.attempt("Can't open that file", action)

    def update(self, elapsed: float, draw_seconds: float) -> None:
        self.services.armoury.read_ahead()
        self.tournament.update()
        if not self.train.session.is_winding:
            tell_of_course(self.train.session)
        self.train.session.update(elapsed, draw_seconds)
        self.missions.update(elapsed)
        if self.screen is self.train:
            self.train.update()
            if self.train.session.is_winding:
                return
        # Time stands still behind a dialog, so what it asks about stays true.
        if (stage := self.screen.stage) and not self.services.dialogs.is_open:
            # A drag must follow the pointer, so the sim doesn't get the time of skipped frames.
            stage.pacer.update(stage, elapsed, 0 if imgui.is_any_mouse_down() else draw_seconds)

    def draw(self, ui: Widgets, area: Rect) -> None:
        self._draw_bar(ui, area.top_strip(_BAR_HEIGHT))
        self._laid_out = self.screen  # which may hand over to another as it draws
        screen, body = self.screen, area.inset(top=_BAR_HEIGHT)
        screen.draw(ui, self._card.draw(screen, ui, body) if screen is self.teams else body)
        if screen is self.train:
            self.welcome.draw(ui, body)
        if notice := self.services.notice:
            ui.toast(notice, area)
        if shortcut(imgui.Key.q, ctrl=True):
            self.ask_to_quit()
        open_help_on_f1(self.services.dialogs)
        covered = set(ui.controls) if self.services.dialogs.is_open else set()
        self.services.dialogs.draw(ui, area)
        self._card.point_the_way(screen, ui, covered)

    def paint_arena(self) -> None:
        if stage := self._laid_out.stage:
            stage.paint()

    def close(self) -> None:
        self.train.session.close()
        self.train.close()
        self.missions.close()
        self.armoury.range.close()
        self.tournament.close()
        self.teams.library.shelf.close()
        self.teams.library.card.close()

    def ask_to_quit(self) -> None:
        self.services.dialogs.close_all()
        self.train.session.protect_training(partial(self.teams.protect_army, self._quit))

    def _quit(self) -> None:
        self.has_quit = True

    def _open(self, file: Path, *, at_start: bool) -> None:
        """Import a file and show it. At the start, a team or an exercise begins a new run."""
        if os.path.isdir(file):  # noqa: PTH112 (never raises)
            self._show_in_library(lambda: self.teams.library.show(file))
            return
        if self.services.library.runs.is_native(file.name):
            open_run(self.train.session, file)
            self._show(self.train)
            return
        path, content, is_new = busy.cancellable(
            f"Opening {file.name}", import_file, self.services.library, file
        )
        if isinstance(content, Weapon):
            self._add_weapon(content)
            return
        if not isinstance(content, Team | Scenario | Replay):
            self._show(self.train)
            offer_coaching(self.train.session, path, content, at_start=at_start)
            return
        if isinstance(content, Team):
            if at_start:
                self.train.session.replace_team(content, path)
            self._show_in_library(lambda: self.teams.library.reveal(path))
        elif isinstance(content, Replay):
            self._watch_replay(content, is_news=True)
        elif isinstance(content, Scenario) and content.is_battle_map:
            self._show(self.battle)
            self.battle.match.change(map=scenario_file(path))
        elif isinstance(content, Scenario):
            label = self.services.library.label_of(path, content)
            self.train.session.open_exercise(content, label, afresh=at_start)
            self._show(self.train)
        if is_new:
            self.services.announce(f"Imported as {path.name}")
        elif not at_start:
            self.services.announce(f"You have this already, as {path.name}")

    def _add_weapon(self, weapon: Weapon) -> None:
        armoury = self.services.armoury
        busy.uninterrupted("Reading your weapons", armoury.refresh)
        news = "You have this already, as" if armoury.holds(weapon) else "Added as"
        weapon = armoury.keep(weapon)
        self.armoury.reveal(weapon)
        self.screen = self.armoury
        self.services.announce(f"{news} {weapon.name}")

    def _arm_team(self, weapon: Weapon) -> None:
        session = self.train.session
        session.send(Arm(weapon))
        if all(each == weapon for each in session.training.weapons):
            self._show(self.train)
            self.services.announce(f"The team in training now fires {weapon.name}")

    def _show_in_library(self, go_there: Callable[[], None]) -> None:
        go_there()
        self.screen = self.teams
        self.teams.close_editor()

    def _train(self, team: Team) -> None:
        self.train.session.replace_team(team, self.teams.library.selected)
        self._show(self.train)

    def _train_in(self, scenario: Scenario) -> None:
        self.train.session.open_exercise(scenario, None)
        self._show(self.train)

    def _drill(self, scenario: Scenario, team: Team | None) -> None:
        """After a battle on the ladder. Without a team, it is for the one in training."""

        def show() -> None:
            self.missions.put_away()
            self.train.editor.pick_up(Tool.SELECT)
            self.train.session.stage.pacer.paused = False
            self._drilled_in = self.train.session.scenario.name
            self.services.announce("When the team is ready, Fight now takes it back to that rival")
            self._show(self.train)

        if team:
            self.train.session.start_run(scenario, team, show)
        else:
            self.train.session.open_exercise(scenario, None)
            show()

    def _watch_replay(self, replay: Replay, is_news: bool = False) -> None:
        self.battle.view(replay, is_news)
        self.screen = self.battle

    def _send_to_battle(self, team: Team) -> None:
        self.battle.send_in(team)
        self.screen = self.battle

    def _spar(self, team: Team) -> None:
        self.tournament.spar(team)
        self.screen = self.tournament

    def _show(self, screen: Screen) -> None:
        if screen is not self.screen:
            self.screen = screen
            screen.enter()

    def _watch_battle(self, blue: Team, red: Team, scenario: Scenario, seed: int) -> None:
        self.battle.watch(blue, red, scenario, seed)
        self.screen = self.battle

    def _fight_now(self) -> None:
        is_drilling = self.train.session.scenario.name == self._drilled_in
        if is_drilling and self.campaign.rivals.fight_again():
            self._show(self.campaign)
        elif self.services.dialogs.attempt("Can't start the battle", self.battle.fight_now):
            self.screen = self.battle

    def _draw_bar(self, ui: Widgets, bar: Rect) -> None:
        with ui.panel("Bar", bar, padding=(theme.PADDING, (bar.height - CONTROL_HEIGHT) / 2)):
            fill(bar.bottom_strip(1), theme.BORDER)
            # The tabs' icons give way first, and then the game's name.
            room = bar.width - 2 * theme.PADDING - transport.WIDTH - _LOGO_WIDTH - theme.GAP
            captions = [f"{screen.icon}  {screen.name}" for screen in self._screens]
            if _width_of_tabs(captions) > room:
                captions = [screen.name for screen in self._screens]
            if _width_of_tabs(captions) <= room:
                with ui.font(theme.LARGE, bold=True):
                    ui.write("DRILLYARD", ui.reserve(CONTROL_HEIGHT, _LOGO_WIDTH), theme.ACCENT)
                imgui.same_line()
            for screen, caption in zip(self._screens, captions, strict=True):
                look: Look = "chosen" if screen is self.screen else "quiet"
                width = width_of(caption) + _TAB_MARGINS
                if ui.button(screen.name, screen.tip, text=caption, width=width, look=look):
                    self._show(screen)
                imgui.same_line()
            if stage := self.screen.stage:
                imgui.same_line(bar.width - theme.PADDING - transport.WIDTH)
                transport.draw_transport(ui, stage.pacer, stage)


def _width_of_tabs(captions: Sequence[str]) -> float:
    return sum(width_of(caption) + _TAB_MARGINS + theme.GAP for caption in captions)
