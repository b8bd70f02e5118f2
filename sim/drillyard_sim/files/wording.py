"""Words for messages about files, and other people's text made fit to stand in them."""

import unicodedata
from collections.abc import Collection

_LONGEST_QUOTE = 40


def one(kind: str) -> str:
    """Such as "an example"."""
    return kind if kind == "advice" else f"{'an' if kind[0] in 'aeio' else 'a'} {kind}"


def listed(words: Collection[str], conjunction: str) -> str:
    """Such as "a, b or c"."""
    *most, last = words
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def printable(text: str, longest: int = _LONGEST_QUOTE) -> str:
    """On one line, with invisible characters spelt out. What is too long loses its middle."""
    if len(text) > longest:
        text = f"{text[: longest // 2]}...{text[-longest // 2 :]}"
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def spot(text: str, offset: int) -> str:
    """Where a parser stopped, and what stands there. A look-alike character is named."""
    line, column = 1 + text.count("\n", 0, offset), offset - text.rfind("\n", 0, offset)
    found = text[offset : offset + _LONGEST_QUOTE // 2].partition("\n")[0]
    name = "" if found[:1].isascii() else unicodedata.name(found[0], "").lower()
    what = f"at `{printable(found)}`" if found else "at the end of the line"
    return f"line {line}, column {column}, {what}{f' ({name})' * bool(name)}"
