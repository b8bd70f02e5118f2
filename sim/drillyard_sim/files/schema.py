"""Checking decoded data against a schema, with messages for people who type files."""

import difflib
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from drillyard_sim.errors import UserError
from drillyard_sim.files.disk import blaming, check_version, read_text
from drillyard_sim.files.toml_lines import Key, line_of

T = TypeVar("T")
MOST_TOML_BYTES = 4 * 2**20  # several times the largest scenario; TOML is slow to parse
_PACKED = re.compile(r"'[A-Za-z0-9+/]{200,}+")


class BadKeyError(ValueError):
    """A mistake that belongs to one key, so that `toml_file` can tell its line."""

    def __init__(self, key: Key, message: str) -> None:
        super().__init__(message)
        self.key = key


@contextmanager
def toml_file(path: Path, what: str, newest: int) -> Iterator[dict[str, Any]]:
    """The tables of a file that should be `what`, such as "a course", without its `version`.

    A ValueError in the block becomes a UserError that names the file. If it comes from `convert`
    or from within `under`, the message also names the line.
    """
    with blaming(path):
        text = read_text(path)
        check_size(text)
        try:
            tables = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise ValueError(f"this isn't {what} in TOML: {error}") from None
        try:
            for key in [key for key in tables if key.lower() == "version"]:
                with under(key, say=False):
                    check_version(tables.pop(key), newest)
            yield tables
        except BadKeyError as error:
            line = line_of(text, error.key)
            raise ValueError(f"line {line}: {error}" if line else str(error)) from None


def check_size(toml: str) -> None:
    if len(_PACKED.sub("", toml)) > MOST_TOML_BYTES:
        raise ValueError(f"apart from its teams, it is larger than {MOST_TOML_BYTES // 2**20} MB")


@contextmanager
def under(*key: str | int, say: bool = True) -> Iterator[None]:
    """Blame this key, such as `"stages", 2`, for a ValueError or UserError. Blocks may be nested.

    With `say`, the message begins with it, as in "stages 3: ".
    """
    try:
        yield
    except (ValueError, UserError) as error:
        inner = error.key if isinstance(error, BadKeyError) else ()
        place = "".join(f" {p + 1}" if isinstance(p, int) else f", {p}" for p in key)
        message = f"{place.lstrip(', ')}: {error}" if say else str(error)
        raise BadKeyError((*key, *inner), message) from None


def convert(data: Any, schema: type[T]) -> T:
    """The data as the schema's type, or BadKeyError that says where it is wrong, and how."""
    try:
        return msgspec.convert(normalised(data, schema), schema)
    except msgspec.ValidationError as error:
        parts = re.findall(r"\.([^.\[`]+)|\[(\d+)\]", str(error).partition(" - at `$")[2])
        key = tuple(name or int(number) for name, number in parts)
        raise BadKeyError(key, plainly(error)) from None


def leaves(table: Mapping[str, Any]) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each value that isn't a table, with the parts of its key, whether nested or dotted."""
    for key, value in table.items():
        parts = tuple(key.split("."))
        if isinstance(value, dict):
            yield from ((parts + inner, leaf) for inner, leaf in leaves(value))
        else:
            yield parts, value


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
    "`str | null`": "text",
    "`object | null`": "a table",
}


def normalised(data: Any, schema: type) -> Any:
    """Forgive letter case in keys and choices, and `50.0` for `50`. Refuse what is unknown."""
    return _normalised(data, _type_info(schema), "")


_type_info = cache(inspect.type_info)


def _normalised(data: Any, kind: inspect.Type, place: str, top: Sequence[str] = ()) -> Any:
    match kind, data:
        case inspect.UnionType(types=[only, inspect.NoneType()]), _:
            return _normalised(data, only, place, top)
        case inspect.StructType(fields=fields), dict():
            top = top or [field.encode_name for field in fields]
            known = {field.encode_name: field.type for field in fields}
            table = {}
            for key, value in data.items():
                with under(key, say=False):
                    if key.lower() in top and key.lower() not in known:
                        advice = "belongs at the top, above the first [table]"
                        raise ValueError(f"{place}`{key}` {advice}")
                    name = _known(key, list(known), "key", place)
                    if name in table:
                        raise ValueError(f"{place}the key `{name}` is given twice")
                    table[name] = _normalised(value, known[name], f"{place}{name}: ", top)
            return table
        case inspect.VarTupleType(item_type=item), list():
            start, items = place.removesuffix(": "), []
            for number, each in enumerate(data):
                with under(number, say=False):
                    items.append(_normalised(each, item, f"{start} {number + 1}, ", top))
            return items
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
