"""What an edit makes of a scenario, and the edit that undoes it."""

from typing import Any

import msgspec
from msgspec.structs import replace

from drillyard_sim.commands import Edit, LoadScenario, PutEnemy, PutWall, Remove, Set, Together
from drillyard_sim.errors import UserError
from drillyard_sim.files.names import shelve
from drillyard_sim.files.schema import plainly
from drillyard_sim.scenario import Enemy, Scenario, Wall

_CONTENTS = ("walls", "enemies", "teams")


def edited(scenario: Scenario, edit: Edit) -> Scenario:
    """The scenario after an edit. Raises UserError if a file couldn't hold the result."""
    try:
        if isinstance(edit, LoadScenario):
            items = edit.scenario
            if len(items.items()) < len(items.walls) + len(items.enemies):  # some share an id
                items = items.renumbered()
            puts: Any = (*map(PutWall, items.walls), *map(PutEnemy, items.enemies))
            return _applied(replace(items, walls=(), enemies=()), Together(puts))
        return _applied(scenario, edit if isinstance(edit, Together) else Together((edit,)))
    except msgspec.ValidationError as error:
        raise UserError(f"That change can't be made: {plainly(error)}") from None
    except ValueError as error:
        raise UserError(f"That change can't be made: {error}") from None


def checked[T](value: T) -> T:
    """The value, or ValueError if it breaks its type's limits, which constructing doesn't test."""
    return msgspec.convert(msgspec.to_builtins(value), type(value))


def _applied(scenario: Scenario, together: Together) -> Scenario:
    items, teams = scenario.items(), dict(scenario.teams)
    keys = msgspec.to_builtins(replace(scenario, walls=(), enemies=(), teams={}))
    for edit in together.edits:
        match edit:
            case PutWall(wall):
                items[wall.id] = checked(wall)
            case PutEnemy(enemy, team):
                if team and enemy.team:  # other soldiers keep their brains
                    enemy = replace(enemy, team=shelve(teams, enemy.team, team))
                items[enemy.id] = checked(enemy)
            case Remove(id):
                items.pop(id, None)
            case Set(key, value):
                table, _, name = key.rpartition(".")
                holder = keys.setdefault(table, {}) if table else keys
                if name in _CONTENTS or not isinstance(holder, dict):
                    raise ValueError(f"`{key}` can't be set")
                holder[name] = msgspec.to_builtins(value)
    ordered = [items[id] for id in sorted(items)]
    enemies = tuple(item for item in ordered if isinstance(item, Enemy))
    if missing := [e.team for e in enemies if e.team is not None and e.team not in teams]:
        raise ValueError(f"there is no team `{missing[0]}`")
    return replace(
        msgspec.convert(keys, Scenario),
        walls=tuple(item for item in ordered if isinstance(item, Wall)),
        enemies=enemies,
        teams={enemy.team: teams[enemy.team] for enemy in enemies if enemy.team is not None},
    )


def difference(start: Scenario, goal: Scenario) -> Together:
    """The edits that turn one scenario into the other."""
    had, wanted = start.items(), goal.items()
    edits: list[Any] = [Remove(id) for id in had if id not in wanted]
    for id, item in wanted.items():
        if item == had.get(id):
            continue
        if isinstance(item, Wall):
            edits.append(PutWall(item))
        else:
            is_new = item.team is not None and item.team not in start.teams
            edits.append(PutEnemy(item, goal.teams[item.team or ""] if is_new else None))
    for key in Scenario.__struct_fields__:
        if key not in _CONTENTS and getattr(start, key) != getattr(goal, key):
            edits.append(Set(key, msgspec.to_builtins(getattr(goal, key))))
    return Together(tuple(edits))
