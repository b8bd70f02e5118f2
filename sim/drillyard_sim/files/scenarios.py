"""Scenario files: TOML that a person can type."""

import re
import tomllib
from pathlib import Path

import msgspec
import tomli_w
from msgspec.structs import replace

from drillyard_sim.files.disk import blaming, check_version, read_text, write_atomically
from drillyard_sim.files.folders import shipped_scenarios
from drillyard_sim.files.schema import convert
from drillyard_sim.scenario import Scenario

SCENARIO_SUFFIX = ".toml"
VERSION = 1
_MOST_BYTES = 4 * 2**20  # several times the largest scenario; TOML is slow to parse


def shipped_scenario(name: str) -> Scenario:
    return load_scenario(shipped_scenarios()[name])


def load_scenario(path: Path) -> Scenario:
    with blaming(path):
        text = read_text(path, _MOST_BYTES)
        try:
            tables = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise ValueError(f"this isn't a scenario in TOML: {error}") from None
        for key in [key for key in tables if key.lower() == "version"]:
            check_version(tables.pop(key), VERSION)
        scenario = convert(tables, Scenario)
    walls = [replace(wall, id=id) for id, wall in enumerate(scenario.walls, 1)]
    enemies = [replace(each, id=id) for id, each in enumerate(scenario.enemies, 1 + len(walls))]
    name = scenario.name if "name" in map(str.lower, tables) else path.stem
    return replace(scenario, name=name, walls=tuple(walls), enemies=tuple(enemies))


def save_scenario(scenario: Scenario, path: Path) -> None:
    tables = {"version": VERSION, "name": scenario.name} | msgspec.to_builtins(scenario)
    items = {key: tables.pop(key, ()) for key in ("walls", "enemies")}
    text = tomli_w.dumps({key: value for key, value in tables.items() if value != {}})
    for key, entries in items.items():
        for entry in entries:
            entry.pop("id", None)
            text += f"\n[[{key}]]\n{tomli_w.dumps(entry)}"
    # tomli-w gives each number of a point its own line.
    text = re.sub(r"\[\n +([-+\d.e]+),\n +([-+\d.e]+),\n *\]", r"[\1, \2]", text)
    write_atomically(path, text.encode())
