"""The survey's Markdown table, printed a row at a time."""

from typing import NamedTuple

# Run before timing, or the first sparring would include the library's own compile.
COMPILE_LIBRARY = "import rtneat; rtneat.Population(1, 1).ask()"


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def print_head(interface, remark):
    print(f"\n## {interface}\n\n{remark}\n")
    print("| Feature | Scaled | Small | Large | Ratio | Memory, small | Memory, large |")
    print("|---|---" + "|--:" * 5 + "|", flush=True)


def print_row(feature, scaled, small, large=None):
    """What has no input to scale has only the small cost."""
    cells = [_time(small.seconds), "", "", f"{small.megabytes:,.0f} MB", ""]
    if large:
        cells[1:3] = _time(large.seconds), f"{large.seconds / small.seconds:.1f}"
        cells[4] = f"{large.megabytes:,.0f} MB"
    print(f"| {feature} | {scaled} | {' | '.join(cells)} |", flush=True)


def _time(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.{int(seconds < 0.01)}f} ms"
