"""Scenario files: TOML that a person can type."""

import base64
import gzip
import re
import tomllib
from pathlib import Path

import msgspec
import tomli_w
from msgspec.structs import replace

from drillyard_sim.errors import UserError
from drillyard_sim.files.disk import blaming, check_version, read_text, text_of, write_atomically
from drillyard_sim.files.folders import shipped_scenarios
from drillyard_sim.files.schema import convert
from drillyard_sim.files.teams import decode_team, encode_team, load_team
from drillyard_sim.scenario import Scenario
from drillyard_sim.team import Team

SCENARIO_SUFFIX = ".toml"
VERSION = 1
_MOST_BYTES = 4 * 2**20  # several times the largest scenario; TOML is slow to parse
_PACKED_TEAM = re.compile(r"'[A-Za-z0-9+/]{200,}+")


def shipped_scenario(name: str) -> Scenario:
    return load_scenario(shipped_scenarios()[name])


def load_scenario(path: Path) -> Scenario:
    with blaming(path):
        text = read_text(path)
        if len(_PACKED_TEAM.sub("", text)) > _MOST_BYTES:
            raise ValueError(f"apart from its teams, it is larger than {_MOST_BYTES // 2**20} MB")
        try:
            tables = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise ValueError(f"this isn't a scenario in TOML: {error}") from None
        for key in [key for key in tables if key.lower() == "version"]:
            check_version(tables.pop(key), VERSION)
        packed = [tables.pop(key) for key in list(tables) if key.lower() == "teams"]
        scenario = convert(tables, Scenario)
        names = dict.fromkeys(enemy.team for enemy in scenario.enemies if enemy.team is not None)
        packed_teams = convert(packed[0], dict[str, str]) if packed else {}
        teams = {name: _team_of(name, packed_teams, path.parent) for name in names}
    name = scenario.name if "name" in map(str.lower, tables) else path.stem
    return replace(scenario, name=name, teams=teams).renumbered()


def _team_of(name: str, packed: dict[str, str], folder: Path) -> Team:
    """An enemy's team is packed into the scenario, or else its name is a file beside it."""
    try:
        if name in packed:
            return decode_team(text_of(base64.b64decode(packed[name])))
        if not (folder / name).is_file():
            raise ValueError("it is neither in [teams] nor a file beside the scenario")
        return load_team(folder / name)
    except (ValueError, UserError) as error:
        raise ValueError(f"the enemy team `{name}`: {error}") from None


def save_scenario(scenario: Scenario, path: Path) -> None:
    content = msgspec.to_builtins(replace(scenario, teams={}))
    tables = {"version": VERSION, "name": scenario.name} | content
    items = {key: tables.pop(key, ()) for key in ("walls", "enemies")}
    text = tomli_w.dumps({key: value for key, value in tables.items() if value != {}})
    for key, entries in items.items():
        for entry in entries:
            entry.pop("id", None)
            text += f"\n[[{key}]]\n{tomli_w.dumps(entry)}"
    # tomli-w gives each number of a point its own line.
    text = re.sub(r"\[\n +([-+\d.e]+),\n +([-+\d.e]+),\n *\]", r"[\1, \2]", text)
    text += "\n[teams]\n" * bool(scenario.teams)
    for name, team in scenario.teams.items():
        packed = base64.b64encode(gzip.compress(encode_team(team), mtime=0)).decode()
        # In single quotes, which TOML reads far faster than double ones.
        text += tomli_w.dumps({name: ""}).removesuffix('""\n') + f"'{packed}'\n"
    write_atomically(path, text.encode())
