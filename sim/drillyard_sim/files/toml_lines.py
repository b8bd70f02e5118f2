"""What tomllib doesn't tell of a TOML text: on which line a key stands, and how deep keys go."""

import re
import tomllib
from collections.abc import Iterator

from drillyard_sim.files.names import composed

Key = tuple[str | int, ...]  # names of tables and keys, and places in lists, counted from 0

# A string that never closes matches too, or each quote in it would start another search.
_STRING = "|".join(
    (
        r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}',
        r"'{3}(?:[^']++|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]++|\\.)*+"?',
        r"'[^'\n]*+'?",
    )
)
_TEXT = re.compile(rf"#[^\n]*|{_STRING}", re.DOTALL)
_WORD = r"(?:[^\s\[\]{},=#'\"]++| (?=\d\d:))++"  # a date and its time may have a space between
_TOKEN = re.compile(rf"{_TEXT.pattern}|[\[\]{{}},=\n]|{_WORD}", re.DOTALL)
_DEEP_KEY = re.compile(r"(?:\.[^.,=\n]*+){20}")


def has_deep_key(text: str) -> bool:
    """Such as `a.a.a.a` and so on, for which tomllib takes quadratic time and memory."""
    return bool(_DEEP_KEY.search(_TEXT.sub("", text)))


def line_of(text: str, key: Key) -> int | None:
    """In valid TOML, whatever the letter case. A missing key gets the line of its table."""
    wanted = tuple(part.lower() if isinstance(part, str) else part for part in key)
    best, place = 0, None
    for found, offset in _keys(text):
        shared = 0
        while shared < min(len(found), len(wanted)) and found[shared] == wanted[shared]:
            shared += 1
        if shared > best:
            best, place = shared, offset
        if best == len(wanted):
            break
    return None if place is None else 1 + text.count("\n", 0, place)


def _keys(text: str) -> Iterator[tuple[Key, int]]:
    """Every table, key and item of a list, with its offset."""
    tokens = (token for token in _TOKEN.finditer(text) if not token[0].startswith("#"))
    table: Key = ()
    lengths: dict[Key, int] = {}  # of the lists of tables so far

    def names(first: str, last: str) -> list[str]:
        for token in tokens:
            if token[0] == last:
                break
            first += token[0]
        return _names(first)

    def value(key: Key, first: str) -> Iterator[tuple[Key, int]]:
        if first not in ("[", "{"):
            return
        count = 0
        for token in tokens:
            if token[0] in ("]", "}"):
                return
            if token[0] in (",", "\n"):
                continue
            inner = (*key, count) if first == "[" else (*key, *names(token[0], "="))
            yield inner, token.start()
            yield from value(inner, token[0] if first == "[" else next(tokens)[0])
            count += 1

    for token in tokens:
        if token[0] == "[":
            first = next(tokens)[0]
            parts, table = names(first.strip("["), "]"), ()
            for depth, part in enumerate(parts, 1):
                table = (*table, part)
                if first == "[" and depth == len(parts):
                    lengths[table] = lengths.get(table, 0) + 1
                if table in lengths:
                    table = (*table, lengths[table] - 1)
            yield table, token.start()
        elif token[0] not in ("\n", "]"):
            key = (*table, *names(token[0], "="))
            yield key, token.start()
            yield from value(key, next(tokens)[0])


def _names(dotted: str) -> list[str]:
    if "'" not in dotted and '"' not in dotted:
        return composed(dotted).lower().split(".")
    names, inner = [], tomllib.loads(f"{dotted} = 0")
    while isinstance(inner, dict):
        [(name, inner)] = inner.items()
        names += composed(name).lower().split(".")  # `"a.b"` means the same as `a.b` in our files
    return names
