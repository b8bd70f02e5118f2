"""The team in training and its exercise: changing, loading and saving them without losing any."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from drillyard_app.window.arena.scenery import exercise_scenery
from drillyard_app.window.coach.course_stage import CourseStage
from drillyard_app.window.gui.dialogs import CANCEL, Answer, Question
from drillyard_app.window.gui.file_picker import FilePicker
from drillyard_app.window.library import Choice, file_stem, named_after, scenario_file
from drillyard_app.window.services import Services
from drillyard_app.window.train.autosave import Autosave, Progress
from drillyard_app.window.train.exercises import Exercises
from drillyard_app.window.train.new_team_dialog import NewTeamDialog
from drillyard_app.window.train.run_shelf import Claim, RunShelf
from drillyard_app.window.train.winding import Winding, game_clock
from drillyard_sim.armoury.weapon import Weapon
from drillyard_sim.commands import Command, LoadScenario, Set
from drillyard_sim.courses.course import Course
from drillyard_sim.courses.player import CoursePlayer
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.errors import UserError
from drillyard_sim.files import runs
from drillyard_sim.files.runs import Capture, Desk
from drillyard_sim.files.scenarios import save_scenario
from drillyard_sim.files.teams import load_team, save_team
from drillyard_sim.rules import STANDARD, Rules
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team, new_team
from drillyard_sim.training import Training
from rtneat.core.settings import Start

_CANT_OPEN = "Can't open that scenario"
_CANT_PLAY = "Can't play that course"
_TRIFLING_TICKS = 10 * TICKS_PER_SECOND  # too little to be kept as a run of its own


class Session:
    training: Training
    team_name: str
    team_path: Path | None  # the file that the team was last loaded from or saved to
    autosave: Autosave
    _saved_births: int | None
    _saved_weapons: list[Weapon | None]
    _winding: Winding | None
    _before_rewind: Capture | None  # with the team as it was at the timeline's end

    def __init__(self, services: Services) -> None:
        self.services = services
        self._dialogs, self._library = services.dialogs, services.library
        self.shelf = RunShelf(self._library.runs)
        self._seed = services.next_seed()
        self._stages_told = 0  # of the course in play
        first = self._library.shipped_scenarios(battle_maps=False)[0].load()
        self._take_up(Training(first, self._recruits(first, STANDARD), self._seed))
        self.stage = CourseStage(services.painter, exercise_scenery, self.training)
        self._exercises = Exercises(self._library, Desk())
        self._exercises.switch(None, first.name, self.scenario)

    @property
    def scenario(self) -> Scenario:
        return self.training.scenario

    @property
    def first_team(self) -> Team:
        """As it was when this run began."""
        return self.training.first_team

    def team(self) -> Team:
        return replace(self.training.team(), name=self.team_name)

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

    def send(self, command: Command, continuing: bool = False) -> None:
        """With `continuing`, one undo takes back both this edit and the one before."""
        self._change("Can't do that", lambda: self.training.send(command, continuing))

    def undo(self) -> None:
        self._change("Can't undo that", self.training.undo)

    def redo(self) -> None:
        self._change("Can't redo that", self.training.redo)

    def _change(self, failure_title: str, change: Callable[[], None]) -> bool:
        """After a rewind a change branches off, and the future that it ends becomes a run."""
        if self.is_winding:  # it would land at some tick on the way
            return False
        timeline = self.training.timeline
        end, future = timeline.end, None
        if end - self.training.tick > _TRIFLING_TICKS:
            future = self._before_rewind or self.capture().at(end)
        is_done = self._dialogs.attempt(failure_title, change)
        self.stage.follow_branch()
        if timeline.end < end:
            self._before_rewind = None
        if future and timeline.end < end:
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
        if self.training.tick == self.training.timeline.end:
            self._before_rewind = self.capture()
        self.training.rewind(tick)
        self._winding = Winding(self.training, self.stage, tick)

    def update(self, elapsed: float, draw_seconds: float) -> None:
        if not self._winding:
            self._tell_of_course()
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
            self._exercises.desk(self.scenario),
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
            self.autosave.flush()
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

    def resume_latest(self) -> None:
        """Go on with the newest run that no other window has open."""
        self.shelf.tidy()
        if claim := self.shelf.claim_latest():
            self._dialogs.attempt("Can't continue the last run", lambda: self._resume(claim))

    def open_run(self, path: Path) -> None:
        """One of the player's own goes on in its file. Any other is left as it is."""

        def resume() -> None:
            if self.shelf.holds(path):
                self._resume(self.shelf.claim(path))
            else:
                run = runs.load_run(path)
                self._continue(run._replace(desk=run.desk.shareable()), None)

        if path.resolve() != self.autosave.claim.path.resolve():
            self.protect_training(lambda: self._dialogs.attempt("Can't open that run", resume))

    def _resume(self, claim: Claim) -> None:
        try:
            run, stood_in = runs.load_newest_intact(claim.path)
            self._continue(run, claim)
        except UserError:
            claim.release()
            raise
        if stood_in:
            self.services.announce("The newest autosave was damaged, so this is the one before it")
        elif run.past:
            with contextlib.suppress(OSError):
                os.utime(claim.path)  # which makes it the one for the next launch
                self.autosave.mark_saved()

    def _continue(self, run: runs.Run, claim: Claim | None) -> None:
        training, tick = run.resume(self._seed)
        self._switch_to(training, claim)
        desk, self.team_name = run.desk, run.team.name
        self.team_path = Path(os.fsdecode(desk.team_path)) if desk.team_path else None
        self._saved_births, self.stage.pacer.paused = desk.saved_births, desk.paused
        self._saved_weapons = run.team.weapons
        self._exercises = Exercises(self._library, desk)
        self.stage.species_colours.remember(desk.swatches)
        if run.past:
            self.stage.open_at(desk.course)
        self._stages_told = len(player.progress.ends) if (player := self.stage.player) else 0
        self._winding = Winding(training, self.stage, tick, resuming=True)
        self.stage.camera.fit()
        place = (
            f" at {game_clock(tick)}" if run.past else ". In this release its timeline starts anew."
        )
        self.services.announce(f"Continuing {self.team_name}{place}")

    def _switch_to(self, training: Training, claim: Claim | None = None) -> None:
        """Ask `protect_training` first."""
        timeline, drafts = self.training.timeline, self._desk().drafts
        is_trifling = timeline.end <= _TRIFLING_TICKS and not (timeline.log or drafts)
        self.autosave.close()
        if is_trifling and not self.has_unsaved_training:
            self.autosave.claim.discard()
        if self._winding:
            self._dialogs.close(self._winding)
        self._take_up(training, claim)
        self.stage.show(training)

    def _take_up(self, training: Training, claim: Claim | None = None) -> None:
        self.training, self.team_name, self.team_path = training, training.first_team.name, None
        self._saved_births, self._winding, self._before_rewind = self.births, None, None
        self._saved_weapons = training.weapons
        claim = claim or self.shelf.claim(self.shelf.new_path())
        self.autosave = Autosave(claim, self._progress, self.capture, self.services.announce)

    def _recruits(self, scenario: Scenario, rules: Rules, start: Start | None = None) -> Team:
        return new_team(scenario.population, self._seed, scenario.evolution, rules, start)

    def ask_for_new_team(self) -> None:
        def recruit(rules: Rules, start: Start) -> None:
            self._seed = self.services.next_seed()
            self.replace_team(self._recruits(self.scenario, rules, start))

        start = self.scenario.evolution.start
        self._dialogs.open(NewTeamDialog(self.first_team.rule_set, start, recruit))

    def ask_to_load_team(self) -> None:
        def use(path: Path) -> None:
            self.replace_team(load_team(path), path)

        self._dialogs.open(FilePicker("Load a team", self._library.teams, use))

    def ask_to_save_team(self) -> None:
        self._save_team(lambda: None)

    def _save_team(self, then: Callable[[], object]) -> None:
        def use(path: Path) -> None:
            name = named_after(path, self.team_name)
            save_team(replace(self.team(), name=name), path)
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
            self._exercises.carry_over(before, self.scenario)

        failure = "Can't train that team in this exercise"
        self.protect_training(lambda: self._dialogs.attempt(failure, begin))

    def start_run(self, scenario: Scenario, team: Team, then: Callable[[], object]) -> None:
        """Another team in another exercise. `then` follows only if that works."""

        def begin() -> None:
            left = self.scenario
            self._begin(scenario, team, team.name)
            self._exercises.switch(left, scenario.name, self.scenario)
            self.stage.camera.fit()
            self.stage.pacer.paused = False
            then()

        self.protect_training(lambda: self._dialogs.attempt(_CANT_OPEN, begin))

    def _begin(self, scenario: Scenario, team: Team, trainees: str) -> None:
        kept = ". The team before is kept under History." * self.has_unsaved_training
        ended = ". The course has stopped" * bool(
            self.stage.player and not self.stage.player.is_over
        )
        self._switch_to(Training(scenario, team, self._seed))
        self.services.announce(f"Now training {trainees}{ended}{kept}")

    def join_course(self, course: Course) -> None:
        """Put the team in training through it."""
        left = self.scenario

        def join() -> None:
            self._play_course(CoursePlayer.join(course, self.training), left)

        self._change(_CANT_PLAY, join)

    def start_course(self, course: Course) -> None:
        """In a new run, with the course's own seed and team where it has them."""
        left = self.scenario

        def begin() -> None:
            seed = self.services.next_seed() if course.seed is None else course.seed
            player = CoursePlayer.start(course, seed=seed)
            self._switch_to(player.training)
            self._play_course(player, left)

        self.protect_training(lambda: self._dialogs.attempt(_CANT_PLAY, begin))

    def _play_course(self, player: CoursePlayer, left: Scenario) -> None:
        self.stage.player, self._stages_told, self.stage.pacer.paused = player, -1, False
        self._tell_of_course(left)

    def skip_stage(self) -> None:
        if player := self.stage.player:
            self._change("Can't skip that stage", player.skip)

    def _tell_of_course(self, left: Scenario | None = None) -> None:
        """Announce a new stage, and list its exercise."""
        if not (player := self.stage.player):
            return
        told, self._stages_told = self._stages_told, len(player.progress.ends)
        if self._stages_told > told:
            stages = player.course.stages
            if any(stage.scenario for stage in stages[told + 1 : self._stages_told + 1]):
                self._exercises.switch(left, self.scenario.name, self.scenario)
                self.stage.camera.fit()
            self.services.announce(
                f"{player.course.name} is finished"
                if player.is_over
                else f"Stage {player.stage_number + 1} of {len(stages)}: {player.stage.name}"
            )
        if player.refusals:
            self.services.announce(f"Left out. {player.refusals[-1]}")
            player.refusals.clear()

    @property
    def exercise_label(self) -> str:
        return self._exercises.label_of(self.scenario)

    @property
    def exercises(self) -> list[Choice[Scenario]]:
        return self._exercises.choices(self.scenario)

    def open_exercise(self, scenario: Scenario, label: str | None, *, afresh: bool = False) -> None:
        """The team stays, unless `afresh` or the exercise's soldiers are of other rules.

        An exercise that has no file comes without a label.
        """
        left, present = self.scenario, self.first_team.rule_set
        rules = next((team.rule_set for team in scenario.teams.values()), present)

        def show() -> None:
            self._exercises.switch(left, label, self.scenario)
            self.stage.camera.fit()

        def begin() -> None:
            recruits = self._recruits(scenario, rules)
            self._begin(scenario, recruits, f"recruits of the {rules.name} rules")
            show()

        if afresh or rules is not present:
            self.protect_training(lambda: self._dialogs.attempt(_CANT_OPEN, begin))
        elif self._change(_CANT_OPEN, lambda: self.training.send(LoadScenario(scenario))):
            show()

    def choose_exercise(self, choice: Choice[Scenario]) -> None:
        self._dialogs.attempt(_CANT_OPEN, lambda: self.open_exercise(choice.load(), choice.label))

    def ask_to_load_exercise(self) -> None:
        def use(path: Path) -> None:
            choice = scenario_file(path)
            self.open_exercise(choice.load(), choice.label)

        self._dialogs.open(FilePicker("Load a scenario", self._library.scenarios, use))

    def ask_to_save_exercise(self) -> None:
        def use(path: Path) -> None:
            before, name = self.scenario, named_after(path, self.scenario.name)
            save_scenario(replace(before, name=name), path)
            if name != before.name:
                self.send(Set("name", name))
            self._exercises.mark_saved(before, scenario_file(path).label, self.scenario)
            self.services.announce(f"Saved {path.name}")

        kind, stem = self._library.scenarios, file_stem(self.scenario.name)
        self._dialogs.open(FilePicker("Save the scenario", kind, use, save_as=stem))
