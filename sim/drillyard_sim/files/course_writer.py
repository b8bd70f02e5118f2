"""Writing a recorded course, laid out so that a person can read and edit it."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from msgspec.structs import replace

from drillyard_sim import commands
from drillyard_sim.coaching.example import Example
from drillyard_sim.courses.course import Course, Stage, Step
from drillyard_sim.courses.recording import parts_of
from drillyard_sim.engine.constants import TICKS_PER_SECOND
from drillyard_sim.files.course_tables import NOTHING, VERSION
from drillyard_sim.files.courses import is_advice_text
from drillyard_sim.files.disk import blaming, write_atomically
from drillyard_sim.files.folders import shipped
from drillyard_sim.files.names import shelve
from drillyard_sim.files.packing import WeaponShelf, packed_table
from drillyard_sim.files.scenarios import load_scenario
from drillyard_sim.files.schema import check_size
from drillyard_sim.files.teams import encode_team
from drillyard_sim.scenario import Enemy, Scenario
from drillyard_sim.team import Team, new_team

_LISTS = ("walls", "enemies", "steps")  # which get a line for each item


def save_course(course: Course, path: Path) -> None:
    """Its edits must be as `record_course` and `load_course` give them."""
    text = _Writer(course).text()
    with blaming(path):
        check_size(text)
    write_atomically(path, text.encode())


class _Writer:
    def __init__(self, course: Course) -> None:
        self._course = course
        self._teams: dict[str, Team] = {}
        self._weapons = WeaponShelf()
        self._examples: dict[str, Example] = {}
        self._shipped = {name: load_scenario(path) for name, path in shipped("scenario").items()}

    def text(self) -> str:
        course = self._course
        head = {
            "version": VERSION,
            "name": course.name,
            "description": course.description or None,
            "seed": course.seed,
            "team": course.team and shelve(self._teams, course.team.name, course.team),
            "rules": None if course.team else course.rules,
        }
        text = _lines(head) + "".join(map(self._stage, course.stages))
        teams = {name: encode_team(team) for name, team in self._teams.items()}
        examples = {name: msgspec.json.encode(each) for name, each in self._examples.items()}
        text += self._weapons.text()
        return text + packed_table("teams", teams) + packed_table("examples", examples)

    def _stage(self, stage: Stage) -> str:
        shipped_name = stage.scenario and self._shipped_name(stage)
        seconds, odd_ticks = divmod(stage.ticks, TICKS_PER_SECOND)
        table = {
            "name": stage.name,
            "scenario": shipped_name,
            **self._changes(stage),
            **({"ticks": stage.ticks} if odd_ticks else {"seconds": seconds}),
            "success": stage.success,
            "hold_seconds": stage.success and stage.hold / TICKS_PER_SECOND,
            "milestone": stage.milestone,
            "steps": [self._step(step) for step in stage.steps] or None,
        }
        text = f"\n[[stages]]\n{_lines(table)}"
        if stage.scenario and not shipped_name:
            text += f"\n[stages.scenario]\n{_lines(self._scenario(stage.scenario))}"
        return text

    def _shipped_name(self, stage: Stage) -> str | None:
        """A scenario's `population` counts only where it sizes the recruits."""
        recruits = stage is self._course.stages[0] and self._course.team is None
        for name, known in self._shipped.items():
            if stage.scenario and not recruits:
                known = replace(known, population=stage.scenario.population)
            if known == stage.scenario:
                return name
        return None

    def _scenario(self, scenario: Scenario) -> dict[str, Any]:
        table = msgspec.to_builtins(replace(scenario, enemies=(), teams={}))
        enemies = [self._enemy(enemy, scenario.teams) for enemy in scenario.enemies]
        table = {"name": scenario.name} | table | {"enemies": enemies or None}
        return {key: value for key, value in table.items() if value != {}}

    def _enemy(self, enemy: Enemy, teams: Mapping[str, Team]) -> Any:
        if enemy.team is not None and enemy.team in teams:
            enemy = replace(enemy, team=shelve(self._teams, enemy.team, teams[enemy.team]))
        return self._weapons.enemy_table(enemy)

    def _changes(self, stage: Stage) -> dict[str, Any]:
        sliders, others = {}, {}
        for key, value in stage.settings.items():
            if key.startswith("fitness."):
                sliders[key.removeprefix("fitness.")] = value
            else:
                others[key] = NOTHING if value is None else value
        advice, example = stage.advice, stage.example
        table = {
            "fitness": sliders,
            "set": others,
            "walls": msgspec.to_builtins(stage.walls),
            "enemies": [self._enemy(enemy, stage.teams) for enemy in stage.enemies],
            "weapon": stage.arming and self._weapons.name_of(stage.arming.weapon),
            "advice": advice and advice + "\n" * (not is_advice_text(advice)),
            "example": example and shelve(self._examples, example.exercise, example),
        }
        return {key: value for key, value in table.items() if value}

    def _step(self, step: Step) -> dict[str, Any]:
        table: dict[str, Any]
        match command := step.command:
            case commands.Together():
                changes, removed = parts_of(command)
                table = self._changes(changes) | {"remove": removed or None}
            case commands.Arm(weapon):
                table = {"weapon": self._weapons.name_of(weapon)}
            case commands.Advise(text):
                table = self._changes(Stage(advice=text, ticks=0))
            case commands.Imitate(example):
                table = self._changes(Stage(example=example, ticks=0))
            case commands.Smite(birth):
                table = {"smite": birth}
            case commands.Converge(birth):
                table = {"converge": birth}
            case commands.Revive(brain):
                alone = new_team(1, rules=self._course.rule_set)
                alone = replace(alone, brains=(replace(brain, squad=0),))
                table = {"revive": shelve(self._teams, f"Champion {brain.birth}", alone)}
            case commands.Drive(id, aim, move, fire):
                table = {"drive": {"id": id, "aim": aim, "move": move, "fire": fire}}
            case commands.Release(id):
                table = {"release": id}
            case commands.SetMilestone(name):
                table = {"milestone": name}
            case commands.DropMilestone(name):
                table = {"drop_milestone": name}
            case _:
                raise TypeError(f"A step can't hold {type(command).__name__}")
        return {"tick": step.tick} | table


def _lines(table: Mapping[str, Any]) -> str:
    text = ""
    for key, value in table.items():
        if key in _LISTS and value:
            text += f"{key} = [\n" + "".join(f"  {_inline(each)},\n" for each in value) + "]\n"
        elif isinstance(value, str):
            text += tomli_w.dumps({key: value}, multiline_strings=True)
        elif value is not None:
            text += f"{key} = {_inline(value)}\n"
    return text


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{_key(key)} = {_inline(v)}" for key, v in value.items() if v is not None)
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")


def _key(key: str) -> str:
    return key if re.fullmatch(r"\w+(\.\w+)*", key, re.ASCII) else _inline(key)
