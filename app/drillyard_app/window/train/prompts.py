"""Asking the player which team or exercise to train, and where to save an exercise."""

from pathlib import Path

from msgspec.structs import replace

from drillyard_app.window import busy
from drillyard_app.window.gui.file_picker import FilePicker
from drillyard_app.window.library import Choice, file_stem, named_after, read_team, scenario_file
from drillyard_app.window.train.new_team_dialog import NewTeamDialog
from drillyard_app.window.train.session import CANT_OPEN, Session
from drillyard_sim.commands import Set
from drillyard_sim.files.scenarios import save_scenario
from drillyard_sim.rules import Rules
from drillyard_sim.scenario import Scenario
from rtneat.core.settings import Start


def ask_for_new_team(session: Session) -> None:
    services = session.services

    def recruit(rules: Rules, start: Start) -> None:
        session.seed = services.next_seed()
        services.dialogs.attempt(
            "Can't recruit that team",
            lambda: session.replace_team(session.recruits(session.scenario, rules, start)),
        )

    start = session.scenario.evolution.start
    services.dialogs.open(NewTeamDialog(session.first_team.rule_set, start, recruit))


def ask_to_load_team(session: Session) -> None:
    def use(path: Path) -> None:
        session.replace_team(read_team(path), path)

    session.services.dialogs.open(FilePicker("Load a team", session.services.library.teams, use))


def choose_exercise(session: Session, choice: Choice[Scenario]) -> None:
    dialogs = session.services.dialogs
    dialogs.attempt(CANT_OPEN, lambda: session.open_exercise(choice.load(), choice.label))


def ask_to_load_exercise(session: Session) -> None:
    def use(path: Path) -> None:
        choice = scenario_file(path)
        session.open_exercise(choice.load(), choice.label)

    kind = session.services.library.scenarios
    session.services.dialogs.open(FilePicker("Load a scenario", kind, use))


def ask_to_save_exercise(session: Session) -> None:
    def use(path: Path) -> None:
        before, name = session.scenario, named_after(path, session.scenario.name)
        busy.cancellable("Saving the scenario", save_scenario, replace(before, name=name), path)
        if name != before.name:
            session.send(Set("name", name))
        session.exercises.mark_saved(before, scenario_file(path).label, session.scenario)
        session.services.announce(f"Saved {path.name}")

    kind, stem = session.services.library.scenarios, file_stem(session.scenario.name)
    session.services.dialogs.open(FilePicker("Save the scenario", kind, use, save_as=stem))
