"""Checking decoded data against a schema, with messages for people who type files."""

import difflib
import re
from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

T = TypeVar("T")


def convert(data: Any, schema: type[T]) -> T:
    """The data as the schema's type, or ValueError that says where it is wrong, and how."""
    try:
        return msgspec.convert(_normalised(data, inspect.type_info(schema), ""), schema)
    except msgspec.ValidationError as error:
        raise ValueError(plainly(error)) from None


def plainly(error: msgspec.ValidationError) -> str:
    """msgspec's message, with the place first, and lists counted from 1."""
    cause, _, place = str(error).partition(" - at `$")
    place = re.sub(r"\[(\d+)\]", lambda item: f" {int(item[1]) + 1}", place.strip(".`"))
    for term, plain in _TERMS.items():
        cause = cause.replace(term, plain)
    return f"{place.replace('.', ', ')}: {cause}" if place else cause


_TERMS = {
    "Expected": "expected",
    "Object missing required field": "missing key",
    "Object contains unknown field": "unknown key",
    "`float`": "a number",
    "`int`": "a whole number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    "`float | null`": "a number",
    "`int | null`": "a whole number",
    "`array | null`": "a list",
}


def _normalised(data: Any, kind: inspect.Type, place: str, top: Sequence[str] = ()) -> Any:
    """Forgive letter case in keys and choices, and `50.0` for `50`. Refuse what is unknown."""
    match kind, data:
        case inspect.UnionType(types=[only, inspect.NoneType()]), _:
            return _normalised(data, only, place, top)
        case inspect.StructType(fields=fields), dict():
            top = top or [field.encode_name for field in fields]
            known = {field.encode_name: field.type for field in fields}
            table = {}
            for key, value in data.items():
                if key.lower() in top and key.lower() not in known:
                    raise ValueError(f"{place}`{key}` belongs at the top, above the first [table]")
                name = _known(key, list(known), "key", place)
                if name in table:
                    raise ValueError(f"{place}the key `{name}` is given twice")
                table[name] = _normalised(value, known[name], f"{place}{name}: ", top)
            return table
        case inspect.VarTupleType(item_type=item), list():
            start = place.removesuffix(": ")
            return [
                _normalised(each, item, f"{start} {n}, ", top) for n, each in enumerate(data, 1)
            ]
        case inspect.LiteralType(values=choices), str():
            return _known(data, [str(choice) for choice in choices], "choice", place)
        case inspect.IntType(), float() if data.is_integer():
            return int(data)
    return data


def _known(word: str, known: list[str], what: str, place: str) -> str:
    name = word.strip().lower()
    if name not in known:
        [nearest] = difflib.get_close_matches(name, known, n=1, cutoff=0)
        raise ValueError(f"{place}unknown {what} `{word}`; the nearest known one is `{nearest}`")
    return name
