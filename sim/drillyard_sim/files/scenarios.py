"""Scenario files: TOML that a person can type."""

import re
import sys
from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from msgspec.structs import replace

from drillyard_sim.files.disk import blaming, write_atomically
from drillyard_sim.files.folders import shipped
from drillyard_sim.files.names import composed
from drillyard_sim.files.packing import Source, WeaponShelf, packed_table
from drillyard_sim.files.schema import (
    BadKeyError,
    check_size,
    convert,
    normalised,
    toml_file,
    under,
)
from drillyard_sim.files.teams import encode_team
from drillyard_sim.scenario import Scenario

SCENARIO_SUFFIX = ".toml"
VERSION = 1


def shipped_scenario(name: str) -> Scenario:
    return load_scenario(shipped("scenario")[name])


def load_scenario(path: Path) -> Scenario:
    with toml_file(path, "a scenario", VERSION) as tables:
        if (kind := kind_of_tables(tables)) != "a scenario":
            raise ValueError(f"this isn't a scenario but {kind}")
        packed = {title: _take_packed(tables, title) for title in ("teams", "weapons")}
        source = Source(path.parent, **packed)
        return read_scenario(tables, source, composed(path.stem)).renumbered()


def _take_packed(tables: dict[str, Any], title: str) -> dict[str, str]:
    packed = [tables.pop(key) for key in list(tables) if key.lower() == title]
    with under(title):
        if len(packed) > 1:
            raise ValueError("this table is given twice")
        return convert(packed[0], dict[str, str]) if packed else {}


def kind_of_toml(path: Path) -> str:
    with toml_file(path, "a scenario, course or experiment", sys.maxsize) as tables:
        return kind_of_tables(tables)


def kind_of_tables(tables: dict[str, Any]) -> str:
    """What a TOML file holds: "a scenario", "a course", "an experiment" or "a mission"."""
    keys = {key.lower() for key in tables}
    if keys & {"conditions", "condition", "grid"}:  # the singulars get their own kind's hint
        return "an experiment"
    if "papers" in keys:
        return "a mission"
    return "a course" if keys & {"stages", "stage"} else "a scenario"


def read_scenario(tables: dict[str, Any], source: Source, name: str) -> Scenario:
    """From parsed TOML. It gets this name unless it has one."""
    tables = {"name": name} | normalised(source.with_weapons(tables), Scenario)
    try:
        scenario = convert(tables, Scenario)
    except BadKeyError as error:
        raise BadKeyError(error.key or _culprit(tables, str(error)), str(error)) from None
    teams = {}
    for number, enemy in enumerate(scenario.enemies):
        if enemy.team is not None:
            with under("enemies", number, "team", say=False):
                teams[enemy.team] = source.team(enemy.team)
    return replace(scenario, teams=teams)


def _culprit(tables: dict[str, Any], message: str) -> tuple[str | int, ...]:
    """The key or item that alone breaks a rule of the whole scenario, such as lying outside it."""
    size = {"size": tables["size"]} if "size" in tables else {}
    for key, value in tables.items():
        parts: list[tuple[tuple[str | int, ...], Any]] = [((key,), value)]
        if key in ("walls", "enemies"):
            parts = [((key, number), [item]) for number, item in enumerate(value)] + parts
        for place, part in parts:
            try:
                msgspec.convert(size | {key: part}, Scenario)
            except msgspec.ValidationError as error:
                if str(error) == message:
                    return place
    return ()


def save_scenario(scenario: Scenario, path: Path) -> None:
    content = msgspec.to_builtins(replace(scenario, enemies=(), teams={}))
    tables = {"version": VERSION, "name": scenario.name} | content
    weapons = WeaponShelf()
    enemies = [weapons.enemy_table(enemy) for enemy in scenario.enemies]
    items = {"walls": tables.pop("walls", ()), "enemies": enemies}
    text = tomli_w.dumps({key: value for key, value in tables.items() if value != {}})
    for key, entries in items.items():
        for entry in entries:
            entry.pop("id", None)
            text += f"\n[[{key}]]\n{tomli_w.dumps(entry)}"
    # tomli-w gives each number of a point its own line.
    text = re.sub(r"\[\n +([-+\d.e]+),\n +([-+\d.e]+),\n *\]", r"[\1, \2]", text)
    teams = {name: encode_team(team) for name, team in scenario.teams.items()}
    with blaming(path):
        check_size(text := text + weapons.text() + packed_table("teams", teams))
        data = text.encode()
    write_atomically(path, data)
