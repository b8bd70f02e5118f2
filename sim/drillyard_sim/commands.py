"""Every change to a running world, as a small value that carries content and ids, never paths."""

from bisect import bisect
from operator import attrgetter
from typing import Any

import msgspec
from msgspec.structs import replace

from drillyard_sim.errors import UserError
from drillyard_sim.scenario import Enemy, Scenario, Wall
from drillyard_sim.team import Team


class _Command(msgspec.Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    pass


class PutWall(_Command, frozen=True):
    """Add a wall, or replace the one with its id. `Scenario.next_id` gives a free id."""

    wall: Wall


class PutEnemy(_Command, frozen=True):
    """Add an enemy, or replace the one with its id. Soldiers of a new team bring that team."""

    enemy: Enemy
    team: Team | None = None


class Remove(_Command, frozen=True):
    """Delete the wall or enemy with this id."""

    id: int


class Set(_Command, frozen=True):
    """Set a key of the scenario, such as `spawn`, `flag`, `lifetime` or `fitness.hit_target`."""

    key: str
    value: Any


class LoadScenario(_Command, frozen=True):
    """Change the exercise and keep the team. Everyone starts a new life, and is judged anew."""

    scenario: Scenario


Command = PutWall | PutEnemy | Remove | Set | LoadScenario


def edited(scenario: Scenario, command: Command) -> Scenario:
    """The scenario after a command. Raises UserError if a file couldn't hold the result."""
    teams = scenario.teams
    if isinstance(command, LoadScenario):
        teams = command.scenario.teams
        command = LoadScenario(replace(command.scenario, teams={}))
    elif isinstance(command, PutEnemy) and command.team and command.enemy.team:
        name = command.enemy.team
        while teams.get(name, command.team) != command.team:  # other soldiers keep their brains
            name += "'"
        teams = teams | {name: command.team}
        command = PutEnemy(replace(command.enemy, team=name))
    try:
        changed = _applied(
            replace(scenario, teams={}), command
        )  # teams are large, and were checked
        result = msgspec.convert(msgspec.to_builtins(changed), Scenario)
        return replace(result, teams={e.team: teams[e.team] for e in result.enemies if e.team})
    except KeyError as error:
        raise UserError(f"That change can't be made: there is no team {error}") from None
    except ValueError as error:
        raise UserError(f"That change can't be made: {error}") from None


def _applied(scenario: Scenario, command: Command) -> Any:
    match command:
        case PutWall(wall):
            scenario = _applied(scenario, Remove(wall.id))
            return replace(scenario, walls=_with(scenario.walls, wall))
        case PutEnemy(enemy):
            scenario = _applied(scenario, Remove(enemy.id))
            return replace(scenario, enemies=_with(scenario.enemies, enemy))
        case Remove(id):
            return replace(
                scenario,
                walls=tuple(wall for wall in scenario.walls if wall.id != id),
                enemies=tuple(enemy for enemy in scenario.enemies if enemy.id != id),
            )
        case Set(key, value):
            table, _, name = key.rpartition(".")
            tables = msgspec.to_builtins(scenario)
            (tables.setdefault(table, {}) if table else tables)[name] = value
            return tables
        case LoadScenario(loaded):
            return loaded


def _with(items: tuple[Wall | Enemy, ...], item: Wall | Enemy) -> tuple[Wall | Enemy, ...]:
    place = bisect(items, item.id, key=attrgetter("id"))
    return (*items[:place], item, *items[place:])
