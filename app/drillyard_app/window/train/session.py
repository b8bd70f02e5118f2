"""The team in training and its exercise: changing, loading and saving them without losing any."""

import contextlib
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from drillyard_app.window import busy
from drillyard_app.window.arena.scenery import exercise_scenery
from drillyard_app.window.coach.course_stage import CourseStage
from drillyard_app.window.gui.dialogs import CANCEL, Answer, Question
from drillyard_app.window.gui.file_picker import FilePicker
from drillyard_app.window.library import file_stem, named_after, write_team
from drillyard_app.window.services import Services
from drillyard_app.window.train.autosave import Autosave, Progress
from drillyard_app.window.train.exercises import Exercises
from drillyard_app.window.train.run_shelf import Claim, RunShelf
from drillyard_app.window.train.winding import Winding, game_clock
from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.commands import Advise, Command, Converge, Imitate, LoadScenario, Set
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.errors import UserError
from drillyard_sim.files import runs
from drillyard_sim.files.runs import Capture, Desk
from drillyard_sim.rules import Rules
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team, new_team
from drillyard_sim.training import Training, hand_over
from drillyard_sim.waypoint import way_back
from rtneat.core.settings import Start

CANT_OPEN = "Can't open that scenario"
_TRIFLING_TICKS = 10 * TICKS_PER_SECOND  # too little to be kept as a run of its own

_LONG_WORK = {
    Advise: "Grafting the advice",
    Imitate: "Teaching the example",
    Converge: "Rebuilding the team",
}


def _long_work_of(command: Command) -> str:
    """The title of a command that may take long enough to be worth cancelling, or nothing."""
    if isinstance(command, Set) and command.key == "population":
        return "Resizing the team"
    return _LONG_WORK.get(type(command), "")


class Session:
    training: Training
    team_name: str
    team_path: Path | None  # the file that the team was last loaded from or saved to
    autosave: Autosave
    _saved_births: int | None
    _saved_weapons: list[Weapon | None]
    _winding: Winding | None

    def __init__(self, services: Services) -> None:
        self.services = services
        self._dialogs, self._library = services.dialogs, services.library
        self.shelf = RunShelf(self._library.runs)
        self.seed = services.next_seed()
        first = self._library.shipped_scenarios(battle_maps=False)[0].load()
        self._take_up(Training(first, seed=self.seed))
        self.stage = CourseStage(services.painter, exercise_scenery, self.training)
        self.exercises = Exercises(self._library, Desk())
        self.exercises.switch(None, first.name, self.scenario)

    @property
    def scenario(self) -> Scenario:
        return self.training.scenario

    @property
    def first_team(self) -> Team:
        """As it was when this run began."""
        return self.training.first_team

    def team(self) -> Team:
        return replace(
            busy.cancellable("Copying the team", self.training.team), name=self.team_name
        )

    @property
    def trained_seconds(self) -> float:
        return (self.first_team.trained_ticks + self.training.tick) / TICKS_PER_SECOND

    @property
    def births(self) -> int:
        return self.first_team.births + self.training.births

    @property
    def has_unsaved_training(self) -> bool:
        return self.births != self._saved_births or self._is_rearmed

    @property
    def _is_rearmed(self) -> bool:
        return self.training.weapons != self._saved_weapons

    def send(self, command: Command, continuing: bool = False) -> bool:
        """With `continuing`, one undo takes back both this edit and the one before."""
        title = _long_work_of(command)
        wait_for = self.all_or_nothing if title else busy.uninterrupted
        work = partial(self.training.send, command, continuing)
        return self.change("Can't do that", lambda: wait_for(title, work))

    def undo(self) -> None:
        self.change("Can't undo that", lambda: busy.uninterrupted("Undoing", self.training.undo))

    def redo(self) -> None:
        self.change("Can't redo that", lambda: busy.uninterrupted("Redoing", self.training.redo))

    def all_or_nothing[Result](self, title: str, commanding: Callable[[], Result]) -> Result:
        """Long work that sends commands. If it is cancelled, the training is as it was."""
        go_back = busy.uninterrupted("", way_back, self.training)
        try:
            return busy.cancellable(title, commanding)
        except busy.CancelledError, KeyboardInterrupt:
            go_back()
            raise

    def change(self, failure_title: str, change: Callable[[], None]) -> bool:
        """After a rewind a change branches off, and the future that it ends becomes a run."""
        if self.is_winding:  # it would land at some tick on the way
            return False
        end, future = self.training.timeline.end, None
        if end - self.training.tick > _TRIFLING_TICKS:
            future = self.capture().at(end)
        is_done = self._dialogs.attempt(failure_title, change)
        self.stage.follow_branch()
        if future and self.training.timeline.end < end:
            self.autosave.write(future, self.shelf.new_path())
            self.services.announce(f"The way to {game_clock(end)} is kept under History")
        return is_done

    @property
    def is_winding(self) -> bool:
        return self._winding is not None and not self._winding.is_over

    @property
    def tick(self) -> int:
        """Where the run is, or is on its way to."""
        return self._winding.target if self._winding else self.training.tick

    def go_to(self, tick: int) -> None:
        """Anywhere on the timeline. It takes as many frames as it needs."""
        busy.uninterrupted("Rewinding", self.training.rewind, tick)
        self._winding = Winding(self.training, self.stage, tick)

    def update(self, elapsed: float, draw_seconds: float) -> None:
        if not self._winding:
            self.autosave.update()
            return
        self._winding.update(self._dialogs, elapsed, draw_seconds)
        if self._winding.is_over:
            self._dialogs.close(self._winding)
            self._winding = None

    def capture(self) -> Capture:
        living = [species.id for species in self.training.species()]
        swatches = dict(zip(living, self.stage.species_colours.swatches(living), strict=True))
        desk = replace(self._desk(), swatches=swatches, course=self.stage.bookmark())
        return runs.capture(self.training, self.team_name, desk).at(self.tick)

    def _desk(self) -> Desk:
        return replace(
            self.exercises.desk(self.scenario),
            team_path=os.fsencode(self.team_path) if self.team_path else None,
            saved_births=None if self._is_rearmed else self._saved_births,
            paused=self.stage.pacer.paused,
        )

    def _progress(self) -> Progress:
        log = self.training.timeline.log
        course = (player := self.stage.player) and player.stage_number
        return Progress(self.tick, (len(log), log[-1:], self.team_name, self._desk(), course))

    def protect_training(self, action: Callable[[], object]) -> None:
        """Do something that ends this run, once it is safe on disk. If it can't be, ask."""
        try:
            busy.cancellable("Saving the run", self.autosave.flush)
        except busy.CancelledError:
            pass
        except UserError as error:
            answers = [
                Answer(
                    "Save the team",
                    "Save it elsewhere, then go on",
                    lambda: self._save_team(action),
                ),
                Answer("Go on anyway", "Lose what couldn't be saved", action),
                CANCEL,
            ]
            self._dialogs.open(Question("This run can't be kept", str(error), answers))
        else:
            action()

    def close(self) -> None:
        with contextlib.closing(self.autosave), contextlib.suppress(UserError):
            self.autosave.flush()  # quitting has already asked what to do if this fails

    def continue_run(self, run: runs.Run, claim: Claim | None) -> None:
        training, tick = busy.cancellable("Opening the run", run.resume, self.seed)
        self.switch_to(training, claim)
        desk, self.team_name = run.desk, run.team.name
        self.team_path = Path(os.fsdecode(desk.team_path)) if desk.team_path else None
        self._saved_births, self.stage.pacer.paused = desk.saved_births, desk.paused
        self._saved_weapons = run.team.weapons
        self.exercises = Exercises(self._library, desk)
        self.stage.species_colours.remember(desk.swatches)
        self.stage.open_at(desk.course)
        self._winding = Winding(training, self.stage, tick, resuming=True)
        self.stage.camera.fit()
        news = f"Continuing {self.team_name} at {game_clock(tick)}. {run.note}"
        self.services.announce(news.rstrip(". "))

    def switch_to(self, training: Training, claim: Claim | None = None) -> None:
        """Ask `protect_training` first."""
        timeline, drafts = self.training.timeline, self._desk().drafts
        is_trifling = timeline.end <= _TRIFLING_TICKS and not (timeline.log or drafts)
        self.autosave.close()
        if is_trifling and not self.has_unsaved_training:
            self.autosave.claim.discard()
        if self._winding:
            self._dialogs.close(self._winding)
        hand_over(self.training.world, training.world)
        self._take_up(training, claim)
        self.stage.show(training)

    def _take_up(self, training: Training, claim: Claim | None = None) -> None:
        self.training, self.team_name, self.team_path = training, training.first_team.name, None
        self._saved_births, self._winding = self.births, None
        self._saved_weapons = training.weapons
        claim = claim or self.shelf.claim(self.shelf.new_path())
        self.autosave = Autosave(claim, self._progress, self.capture, self.services.announce)

    def recruits(self, scenario: Scenario, rules: Rules, start: Start | None = None) -> Team:
        size, evolution = scenario.population, scenario.evolution
        return busy.cancellable("Recruiting", new_team, size, self.seed, evolution, rules, start)

    def ask_to_save_team(self) -> None:
        self._save_team(lambda: None)

    def _save_team(self, then: Callable[[], object]) -> None:
        def use(path: Path) -> None:
            name = named_after(path, self.team_name)
            write_team(replace(self.team(), name=name), path)
            self.team_name, self.team_path, self._saved_births = name, path, self.births
            self._saved_weapons = self.training.weapons
            self.services.announce(f"Saved {path.name}")
            then()

        stem = file_stem(self.team_name)
        self._dialogs.open(FilePicker("Save the team", self._library.teams, use, save_as=stem))

    def replace_team(self, team: Team, path: Path | None = None) -> None:
        """Train this team from now on, in a new run."""

        def begin() -> None:
            before = self.scenario
            self._begin(before, team, team.name)
            self.team_path = path and path.absolute()
            self.exercises.carry_over(before, self.scenario)

        failure = "Can't train that team in this exercise"
        self.protect_training(lambda: self._dialogs.attempt(failure, begin))

    def start_run(self, scenario: Scenario, team: Team, then: Callable[[], object]) -> None:
        """Another team in another exercise. `then` follows only if that works."""

        def begin() -> None:
            left = self.scenario
            self._begin(scenario, team, team.name)
            self.exercises.switch(left, scenario.name, self.scenario)
            self.stage.camera.fit()
            self.stage.pacer.paused = False
            then()

        self.protect_training(lambda: self._dialogs.attempt(CANT_OPEN, begin))

    def _begin(self, scenario: Scenario, team: Team, trainees: str) -> None:
        kept = ". The team before is kept under History." * self.has_unsaved_training
        ended = ". The course has stopped" * bool(
            self.stage.player and not self.stage.player.is_over
        )
        self.switch_to(busy.cancellable("Mustering the team", Training, scenario, team, self.seed))
        self.services.announce(f"Now training {trainees}{ended}{kept}")

    @property
    def exercise_label(self) -> str:
        return self.exercises.label_of(self.scenario)

    def open_exercise(self, scenario: Scenario, label: str | None, *, afresh: bool = False) -> None:
        """The team stays, unless `afresh` or the exercise's soldiers are of other rules.

        An exercise that has no file comes without a label.
        """
        left, present = self.scenario, self.first_team.rule_set
        rules = next((team.rule_set for team in scenario.teams.values()), present)

        def show() -> None:
            self.exercises.switch(left, label, self.scenario)
            self.stage.camera.fit()

        def begin() -> None:
            recruits = self.recruits(scenario, rules)
            self._begin(scenario, recruits, f"recruits of the {rules.name} rules")
            show()

        def load() -> None:
            work = partial(self.training.send, LoadScenario(scenario))
            self.all_or_nothing("Laying out the exercise", work)

        if afresh or rules is not present:
            self.protect_training(lambda: self._dialogs.attempt(CANT_OPEN, begin))
        elif self.change(CANT_OPEN, load):
            show()
