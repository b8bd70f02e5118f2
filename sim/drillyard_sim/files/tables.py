"""CSV in which users' text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def csv_text(header: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    # `./` defuses a formula too, and leaves a path that still opens.
    guards = ["./" if column.endswith("file") else "'" for column in header]
    text = io.StringIO()
    csv.writer(text).writerow(header)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        map(_inert, r, guards, strict=True) for r in rows
    )
    return text.getvalue()


def _inert(cell: object, guard: str) -> object:
    """A spreadsheet would run text that starts like a formula."""
    is_risky = isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS)
    return f"{guard}{cell}" if is_risky else cell
