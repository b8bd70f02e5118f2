"""A row of a form for any key of a scenario. Its kind and its limits come from the schema."""

from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from drillyard_app.window.gui import fields
from drillyard_app.window.gui.widgets import Widgets

_UNLIMITED = 1e6


class Row(NamedTuple):
    key: str
    label: str
    tip: str
    unit: str = ""
    digits: int = 0
    speed: float = 0.5
    first: float = 1  # what an optional number is when it is switched on
    live: bool = True
    per_unit: float = 1  # such as ticks in a second


@cache
def _kinds(schema: type) -> dict[str, tuple[inspect.Type, bool]]:
    """Each key's type, and whether it may be None."""
    kinds = {}
    table: Any = inspect.type_info(schema)
    for field in table.fields:
        optional = isinstance(field.type, inspect.UnionType)
        kinds[field.name] = field.type.types[0] if optional else field.type, optional
    return kinds


def rows_for(schema: type, described: tuple[Row, ...]) -> list[Row]:
    """A row for every key, so that a new one is never out of the player's reach."""
    known = {row.key: row for row in described}
    return [known.get(key) or _plain_row(key, kind) for key, (kind, _) in _kinds(schema).items()]


def _plain_row(key: str, kind: inspect.Type) -> Row:
    name = name_of(key)
    is_share = isinstance(kind, inspect.FloatType) and kind.le == 1
    return (
        Row(key, name, name, digits=2, speed=0.01, first=0.5) if is_share else Row(key, name, name)
    )


def draw_row(ui: Widgets, table: msgspec.Struct, row: Row) -> dict[str, Any]:
    """Returns the key with its new value, or nothing."""
    (kind, optional), value = _kinds(type(table))[row.key], getattr(table, row.key)
    wanted = value
    if isinstance(kind, inspect.BoolType):
        wanted = value != fields.switch_row(ui, row.label, row.tip, value)
    elif isinstance(kind, inspect.LiteralType):
        options = [None] * optional + list(kind.values)
        names = list(map(name_of, options))
        if (picked := fields.choice_row(ui, row.label, row.tip, name_of(value), names)) is not None:
            wanted = options[picked]
    elif isinstance(kind, inspect.IntType | inspect.FloatType):
        wanted = _draw_number(ui, row, kind, optional, value)
    return {} if wanted == value else {row.key: wanted}


def name_of(choice: object) -> str:
    return str(choice).replace("-", " ").replace("_", " ").capitalize()


def _draw_number(
    ui: Widgets, row: Row, kind: inspect.IntType | inspect.FloatType, optional: bool, value: Any
) -> float | None:
    low, high = (limit / row.per_unit for limit in (kind.ge or 0, kind.le or _UNLIMITED))
    scale = fields.Scale(low, high, row.unit, row.digits, row.speed, row.live)
    shown = value and value / row.per_unit
    if optional:
        wanted = fields.optional_row(ui, row.label, row.tip, shown, scale, row.first)
    elif (wanted := fields.number_row(ui, row.label, row.tip, shown, scale)) is None:
        wanted = shown
    if wanted == shown or wanted is None:
        return wanted and value
    wanted *= row.per_unit
    return round(wanted) if isinstance(kind, inspect.IntType) else float(wanted)
