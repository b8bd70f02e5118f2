"""Checking decoded data against a schema, with messages for people who type files."""

import difflib
import math
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect

from drillyard_sim.errors import UserError
from drillyard_sim.files.disk import check_version, read_text, reading
from drillyard_sim.files.names import composed
from drillyard_sim.files.toml_lines import Key, has_deep_key, line_of
from drillyard_sim.files.wording import printable, spot

MOST_TOML_BYTES = 4 * 2**20  # several times the largest scenario; TOML is slow to parse
_TOML_KINDS = ("scenario", "course", "experiment", "mission")
_PACKED = re.compile(r"'[A-Za-z0-9+/]{200,}+")
_CURES = {
    "invalid value": '. Values look like "text", 1.5, true or [400, 150]',
    "cannot overwrite a value": ". Is a key given twice, or a [[heading]] missing?",
}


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
    with reading(path, what.partition(" ")[2], *_TOML_KINDS):
        text = read_text(path)
        check_size(text)
        try:
            tables = _tidied(_parsed(text), ())
            for key in [key for key in tables if key.lower() == "version"]:
                with under(key, say=False):
                    check_version(tables.pop(key), newest)
            yield tables
        except BadKeyError as error:
            line = line_of(text, error.key)
            raise ValueError(f"line {line}: {error}" if line else str(error)) from None


def check_size(toml: str) -> None:
    typed = _PACKED.sub("'", toml)
    if len(typed) > MOST_TOML_BYTES:
        raise ValueError(f"apart from its teams, it is larger than {MOST_TOML_BYTES // 2**20} MB")
    if has_deep_key(typed):
        raise ValueError("it isn't TOML, or its keys are nested too deeply")


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause = error.msg[:1].lower() + error.msg[1:]
        if error.pos < len(text):
            cause += _CURES.get(cause, "")
            raise ValueError(f"{spot(text, error.pos)}: this isn't valid TOML: {cause}") from None
        raise ValueError(f"its TOML is cut short, or leaves something open: {cause}") from None
    except ValueError:
        raise ValueError("it has a number of thousands of digits") from None


def _tidied(data: Any, key: Key) -> Any:
    """Parsed TOML with one spelling of each accent and of each number, `400` for `400.0`."""
    match data:
        case str():
            return composed(data)
        case float() if data.is_integer() and abs(data) < 2**53:
            return int(data)
        case int() | float() if not abs(data) < 2**63:
            what = data if isinstance(data, float) and not math.isfinite(data) else "this"
            raise _fault(key, f"{what} isn't a number that the game can use")
        case list():
            return [_tidied(item, (*key, number)) for number, item in enumerate(data)]
        case dict():
            table = {composed(name): _tidied(item, (*key, name)) for name, item in data.items()}
            if len(table) < len(data):
                raise _fault(key, "a key is given twice, with two forms of one accent")
            return table
    return data


def _fault(key: Key, cause: str) -> BadKeyError:
    return BadKeyError(key, _at(key, cause))


def _at(key: Key, cause: object) -> str:
    """Such as "stages 3, walls 1: " and the cause."""
    place = "".join(f" {part + 1}" if isinstance(part, int) else f", {part}" for part in key)
    return f"{place.lstrip(', ')}: {cause}" if key else str(cause)


@contextmanager
def under(*key: str | int, say: bool = True) -> Iterator[None]:
    """Blame this key, such as `"stages", 2`, for a ValueError or UserError. Blocks may be nested.

    With `say`, the message begins with it, as in "stages 3: ".
    """
    try:
        yield
    except (ValueError, UserError) as error:
        inner = error.key if isinstance(error, BadKeyError) else ()
        raise BadKeyError((*key, *inner), _at(key if say else (), error)) from None


def convert[T](data: Any, schema: type[T]) -> T:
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


def plainly(error: msgspec.DecodeError) -> str:
    """msgspec's message, with the place first, and lists counted from 1."""
    cause, _, place = str(error).partition(" - at `$")
    place = re.sub(r"\[(\d+)\]", lambda item: f" {int(item[1]) + 1}", place.strip(".`"))
    for term, plain in _TERMS.items():
        cause = cause.replace(term, plain)
    cause = re.sub(r"([<>]=? -?\d+)\.0$", r"\1", cause)
    if longest := re.fullmatch(r"expected a list of length <= (\d+)", cause):
        cause = f"there are more than the limit of {int(longest[1]):,}"
    return f"{place.replace('.', ', ')}: {cause}" if place else cause


_TERMS = {
    "Expected": "expected",
    "Number out of range": "this number is too large",
    "Invalid enum value": "unknown choice",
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
    "got a number": "got a number with a fraction",
}


def normalised(data: Any, schema: type, is_toml: bool = True) -> Any:
    """Forgive letter case in keys and choices. Refuse what is unknown, and lists past a limit."""
    kind = _type_info(schema)
    top = [field.encode_name for field in getattr(kind, "fields", ())] if is_toml else []
    return _normalised(data, kind, (), top)


_type_info = cache(inspect.type_info)


def _normalised(data: Any, kind: inspect.Type, key: Key, top: Sequence[str]) -> Any:
    match kind, data:
        case inspect.UnionType(types=[only, inspect.NoneType()]), _:
            return _normalised(data, only, key, top)
        case inspect.StructType(fields=fields, forbid_unknown_fields=True, tag=None), dict():
            known = {field.encode_name: field.type for field in fields}
            table = {}
            for given, value in data.items():
                if (name := given.strip().lower()) in table or name not in known:
                    if name in table:
                        cause = f"the key `{name}` is given twice"
                    elif name in top:
                        cause = f"`{given}` belongs at the top, above the first [table]"
                    else:
                        cause = _unknown("key", given, list(known))
                    raise BadKeyError((*key, given), _at(key, cause))
                table[name] = _normalised(value, known[name], (*key, name), top)
            return table
        case inspect.VarTupleType() | inspect.ListType(), list():
            if kind.max_length is not None and len(data) > kind.max_length:
                raise _fault(key, f"there are {len(data):,}, and the limit is {kind.max_length:,}")
            items = enumerate(data)
            return [_normalised(each, kind.item_type, (*key, place), top) for place, each in items]
        case inspect.VarTupleType(item_type=inspect.StructType()), dict() if top and len(key) == 1:
            raise _fault(key, f"expected a list, got a table; write [[{key[0]}]]")
        case inspect.LiteralType(values=choices), str():
            if (name := data.strip().lower()) not in choices:
                raise _fault(key, _unknown("choice", data, list(map(str, choices))))
            return name
    return data


def _unknown(what: str, word: str, known: list[str]) -> str:
    word = printable(word)
    [nearest] = difflib.get_close_matches(word.lower(), known, n=1, cutoff=0)
    return f"unknown {what} `{word}`; the nearest known one is `{nearest}`"
