"""Starting and leaving missions, and the exam of the one that is under way."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from drillyard_app.window.campaign.record import Record
from drillyard_app.window.services import Screen
from drillyard_app.window.teams.roster import Roster
from drillyard_app.window.teams.screen import TeamsScreen
from drillyard_app.window.train.reopening import open_run
from drillyard_app.window.train.screen import TrainScreen
from drillyard_sim.campaign.exams import exam_jobs, score_of
from drillyard_sim.campaign.files import shipped_missions
from drillyard_sim.campaign.guide import Guide
from drillyard_sim.campaign.mission import Mission
from drillyard_sim.files.disk import blaming, write_atomically
from drillyard_sim.files.names import numbered
from drillyard_sim.files.teams import encode_team
from drillyard_sim.insight.sitting import Sitting
from drillyard_sim.team import Team


class Missions:
    """A mission has a run of its own, so the player's run waits on disk meanwhile."""

    def __init__(
        self, record: Record, train: TrainScreen, teams: TeamsScreen, show: Callable[[Screen], None]
    ) -> None:
        self.record, self.train, self._teams, self._show = record, train, teams, show
        self._session, self._services = train.session, train.session.services
        self.guide: Guide | None = None
        self.exam: Sitting | None = None
        self.score: float | None = None  # in the latest exam
        self._own_run = self._mission_run = ""  # the names of their files
        self._roster: Roster | None = None  # it outlasts its editor, which saving closes

    @cached_property
    def all(self) -> list[Mission]:
        return shipped_missions()

    @property
    def mission(self) -> Mission | None:
        return self.guide.mission if self.guide else None

    @property
    def first_unpassed(self) -> Mission | None:
        return next(
            (each for each in self.all if each.key not in self.record.progress.scores), None
        )

    @property
    def has_passed(self) -> bool:
        return bool(self.mission and (self.score or 0) >= self.mission.pass_mark)

    @property
    def has_candidate(self) -> bool:
        if self.mission and self.mission.exercise:
            return True
        return bool(self._roster and len(self._roster.members) > 1)

    @property
    def is_armed(self) -> bool:
        """The exam is taken with rifles all the same, as its pass mark was set for them."""
        if self._roster:
            return any(squad.weapon for squad in self._roster.squads)
        return bool(self.mission and self.mission.exercise and any(self._session.training.weapons))

    def screen_of(self, mission: Mission) -> Screen:
        return self.train if mission.exercise else self._teams

    def go_to(self, mission: Mission) -> None:
        """Start it, unless it is the one under way."""
        if mission is self.mission:
            self._show(self.screen_of(mission))
        else:
            self.start(mission)

    def start(self, mission: Mission) -> None:
        own_run = self._own_run if self.guide else self._run.name

        def begun() -> None:
            self._follow(mission)
            self._own_run = own_run
            self._session.stage.pacer.set_notch(0)  # or recruits would age while the card is read
            self.record.change(mission=mission.key, mission_run=self._run.name, own_run=own_run)
            self._show(self.screen_of(mission))

        def hand_out_teams() -> None:
            for step in mission.steps:
                if step.squad:
                    self._add_to_library(mission.teams[step.squad])
            begun()

        if mission.exercise:
            recruits = mission.recruits(self._services.next_seed())
            team = replace(recruits, name=f"Mission {self.all.index(mission) + 1} recruits")
            self.train.left.examples.studio = None
            self._session.start_run(mission.exercise, team, begun)
        else:
            self._services.dialogs.attempt("Can't start that mission", hand_out_teams)

    def resume(self) -> None:
        """At launch, if the run that was continued is a mission's."""
        progress = self.record.progress
        if progress.mission and progress.mission_run == self._run.name:
            self._own_run = progress.own_run
            self._follow(next((each for each in self.all if each.key == progress.mission), None))

    def leave(self) -> None:
        """Back to the player's own run. One in which nothing had happened wasn't kept."""
        own_run = self._run.parent / Path(self._own_run).name
        self.put_away()
        if own_run.is_file():
            open_run(self._session, own_run)

    def put_away(self) -> None:
        """Close the card, and keep the run."""
        if self.guide:
            self._follow(None)
            self.record.change(mission="", mission_run="", own_run="")

    def take_exam(self) -> None:
        assert self.mission
        mission, roster = self.mission, None if self.mission.exercise else self._roster

        def sit() -> None:
            team = roster.army(roster.name) if roster else self._session.team()
            self.exam = Sitting(lambda: exam_jobs(mission, team.armed_with(None)))
            self.score = None

        self._services.dialogs.attempt("Can't start the exam", sit)

    def update(self, elapsed: float) -> None:
        if not (guide := self.guide):
            return
        if self._run.name != self._mission_run:  # as after New team
            if self._run.name == self._own_run:
                self.put_away()
                return
            self._mission_run = self._run.name
            self.record.change(mission_run=self._mission_run)
        if guide.mission.exercise:
            guide.follow_training(self._session.training, elapsed)
        else:
            self._roster = self._teams.editor.roster if self._teams.editor else self._roster
            members = self._roster.members if self._roster else []
            guide.follow_army([team.name for team, _ in members], elapsed)
        if self.exam and self.exam.is_complete and self.score is None:
            self.score = score_of(self.exam.results.values())
            if self.has_passed:
                self.record.add_pass(guide.mission.key, self.score)

    def close(self) -> None:
        if self.exam:
            self.exam.stop()

    @property
    def _run(self) -> Path:
        return self._session.autosave.claim.path

    def _follow(self, mission: Mission | None) -> None:
        self.close()
        self.guide = Guide(mission) if mission else None
        self._mission_run = self._run.name
        self.exam = self.score = self._roster = None

    def _add_to_library(self, team: Team) -> None:
        """Once, and never over a team of the player's."""
        kind, data = self._services.library.teams, encode_team(team)

        def path_of(name: str) -> Path:
            return kind.own_folder / f"{name}{kind.suffix}"

        def is_another(name: str) -> bool:
            return path_of(name).exists() and path_of(name).read_bytes() != data

        with blaming(kind.own_folder):
            write_atomically(path_of(numbered(team.name, is_another)), data)
        self._teams.library.refresh()
