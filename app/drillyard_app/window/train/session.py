"""The team in training and its exercise: changing, loading and saving them without losing any."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from drillyard_app.window.arena.scenery import exercise_scenery
from drillyard_app.window.arena.stage import Stage
from drillyard_app.window.gui.dialogs import CANCEL, Answer, Question
from drillyard_app.window.gui.file_picker import FilePicker
from drillyard_app.window.gui.text import clock
from drillyard_app.window.library import Choice, file_stem, in_memory, named_after, scenario_file
from drillyard_app.window.services import Services
from drillyard_app.window.train.new_team_dialog import NewTeamDialog
from drillyard_sim.commands import Command, LoadScenario, Set
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.files.scenarios import save_scenario
from drillyard_sim.files.teams import load_team, save_team
from drillyard_sim.rules import STANDARD, Rules
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team, new_team
from drillyard_sim.training import Training

_CANT_OPEN = "Can't open that scenario"


class Session:
    training: Training
    first_team: Team  # as it was when this training began
    team_name: str
    team_path: Path | None  # the file that the team was last loaded from or saved to

    def __init__(self, services: Services) -> None:
        self._services = services
        self._dialogs, self._library = services.dialogs, services.library
        self._drafts: dict[str, Scenario] = {}
        self._seed = services.next_seed()
        first = self._library.shipped_scenarios(battle_maps=False)[0].load()
        self._begin(first, self._recruits(first, STANDARD))
        self.stage = Stage(services.painter, exercise_scenery, self.training)
        self._mark_unedited(self.scenario.name)

    @property
    def scenario(self) -> Scenario:
        return self.training.scenario

    def send(self, command: Command, continuing: bool = False) -> None:
        """With `continuing`, one undo takes back both this edit and the one before."""
        self._dialogs.attempt("Can't do that", lambda: self.training.send(command, continuing))

    def undo(self) -> None:
        self._dialogs.attempt("Can't undo that", self.training.undo)

    def redo(self) -> None:
        self._dialogs.attempt("Can't redo that", self.training.redo)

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
        return self.training.births > self._births_when_saved

    def protect_training(self, verb: str, action: Callable[[], object]) -> None:
        """Do something that ends this team's training, but offer to save it first."""
        if not self.has_unsaved_training:
            action()
            return
        unsaved = clock((self.training.tick - self._tick_when_saved) / TICKS_PER_SECOND)
        answers = [
            Answer(
                "Save first", "Save the team, then go on", lambda: self.ask_to_save_team(action)
            ),
            Answer("Don't save", "Go on, and lose this training", action),
            CANCEL,
        ]
        text = f"{self.team_name} has trained for {unsaved} of game time that isn't saved."
        self._dialogs.open(Question(f"{verb} without saving?", text, answers))

    def ask_for_new_team(self) -> None:
        def recruit(rules: Rules) -> None:
            self._seed = self._services.next_seed()
            self.replace_team(self._recruits(self.scenario, rules))

        dialog = NewTeamDialog(self.first_team.rule_set, recruit)
        self.protect_training("Start a new team", lambda: self._dialogs.open(dialog))

    def ask_to_load_team(self) -> None:
        def use(path: Path) -> None:
            team = load_team(path)
            self.protect_training("Load another team", lambda: self.replace_team(team, path))

        self._dialogs.open(FilePicker("Load a team", self._library.teams, use))

    def ask_to_save_team(self, then: Callable[[], object] = lambda: None) -> None:
        def use(path: Path) -> None:
            name = named_after(path, self.team_name)
            save_team(replace(self.team(), name=name), path)
            self.team_name, self.team_path = name, path
            self._mark_saved()
            self._services.announce(f"Saved {path.name}")
            then()

        stem = file_stem(self.team_name)
        self._dialogs.open(FilePicker("Save the team", self._library.teams, use, save_as=stem))

    def replace_team(self, team: Team, path: Path | None = None) -> None:
        """Train this team from now on. Ask `protect_training` first."""

        def begin() -> None:
            self._begin(self.scenario, team)
            self.team_path = path
            self.stage.show(self.training)
            self._services.announce(f"Now training {self.team_name}")

        self._dialogs.attempt("Can't train that team in this exercise", begin)

    def open_exercise(self, choice: Choice[Scenario], *, afresh: bool = False) -> None:
        """The team stays, unless `afresh` or the exercise's soldiers are of other rules."""
        scenario, present = choice.load(), self.first_team.rule_set
        rules = next((team.rule_set for team in scenario.teams.values()), present)

        def begin() -> None:
            drafts = self._unsaved_exercises
            self._begin(scenario, self._recruits(scenario, rules))
            self._drafts = drafts
            self._mark_unedited(choice.label)
            self.stage.show(self.training)
            self._services.announce(f"Now training recruits of the {rules.name} rules")

        if afresh or rules is not present:
            verb = f"Start a team of the {rules.name} rules"
            self.protect_training(verb, lambda: self._dialogs.attempt(_CANT_OPEN, begin))
        else:
            self._set_exercise(choice._replace(load=lambda: scenario))

    def _recruits(self, scenario: Scenario, rules: Rules) -> Team:
        return new_team(scenario.population, self._seed, scenario.evolution, rules)

    def _begin(self, scenario: Scenario, team: Team) -> None:
        self.training = Training(scenario, team, self._seed)
        self.first_team, self.team_name, self.team_path = team, team.name, None
        self._mark_saved()

    def _mark_saved(self) -> None:
        self._tick_when_saved, self._births_when_saved = self.training.tick, self.training.births

    @property
    def exercise_label(self) -> str:
        """Its row in `exercises`. Each edited exercise gets one of its own."""
        if self.scenario == self._unedited or self._source in self._drafts:
            return self._source
        labels = (f"{self.scenario.name} (edited{f' {n}' * (n > 1)})" for n in count(1))
        return next(label for label in labels if label not in self._drafts)

    @property
    def _unsaved_exercises(self) -> dict[str, Scenario]:
        edited = self.scenario != self._unedited
        return self._drafts | ({self.exercise_label: self.scenario} if edited else {})

    @property
    def exercises(self) -> list[Choice[Scenario]]:
        drafts = [in_memory(label, draft) for label, draft in self._unsaved_exercises.items()]
        return [*self._library.shipped_scenarios(battle_maps=False), *drafts, *self._own_exercises]

    def protect_exercises(self, action: Callable[[], object]) -> None:
        """Quit, but ask first if that would lose edits."""
        if not (unsaved := self._unsaved_exercises):
            action()
            return
        text = f"Not saved: {', '.join(unsaved)}. To keep one, pick it and press Save."
        answers = [Answer("Quit anyway", "Quit, and lose these edits", action), CANCEL]
        self._dialogs.open(Question("Quit without saving the exercise?", text, answers))

    def choose_exercise(self, choice: Choice[Scenario]) -> None:
        self._dialogs.attempt(_CANT_OPEN, lambda: self.open_exercise(choice))

    def train_in(self, scenario: Scenario) -> None:
        """Load an exercise that has no file."""
        self.open_exercise(in_memory(scenario.name, scenario))

    def ask_to_load_exercise(self) -> None:
        def use(path: Path) -> None:
            self.open_exercise(scenario_file(path))

        self._dialogs.open(FilePicker("Load a scenario", self._library.scenarios, use))

    def ask_to_save_exercise(self) -> None:
        def use(path: Path) -> None:
            name = named_after(path, self.scenario.name)
            save_scenario(replace(self.scenario, name=name), path)
            self._drafts.pop(self.exercise_label, None)
            self.send(Set("name", name))
            self._mark_unedited(scenario_file(path).label)
            self._services.announce(f"Saved {path.name}")

        kind, stem = self._library.scenarios, file_stem(self.scenario.name)
        self._dialogs.open(FilePicker("Save the scenario", kind, use, save_as=stem))

    def _set_exercise(self, choice: Choice[Scenario]) -> None:
        """Keeps the team. An edited exercise stays on offer, so that its edits aren't lost."""
        drafts = self._unsaved_exercises
        self.training.send(LoadScenario(choice.load()))
        self._drafts = drafts
        self._mark_unedited(choice.label)
        self.stage.camera.fit()

    def _mark_unedited(self, source: str) -> None:
        self._unedited, self._source = self.scenario, source
        self._own_exercises = self._library.own_scenarios()
