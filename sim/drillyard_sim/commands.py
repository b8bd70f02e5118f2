"""Every change to a running world, as a small value that carries content and ids, never paths."""

from bisect import bisect
from operator import attrgetter
from typing import Any

import msgspec
from msgspec.structs import replace

from drillyard_sim.errors import UserError
from drillyard_sim.scenario import Enemy, Scenario, Wall


class _Command(msgspec.Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    pass


class PutWall(_Command, frozen=True):
    """Add a wall, or replace the one with its id. `Scenario.next_id` gives a free id."""

    wall: Wall


class PutEnemy(_Command, frozen=True):
    """Add an enemy, or replace the one with its id."""

    enemy: Enemy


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
    try:
        return msgspec.convert(msgspec.to_builtins(_applied(scenario, command)), Scenario)
    except (ValueError, msgspec.ValidationError) as error:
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
