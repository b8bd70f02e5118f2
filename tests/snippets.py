import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def run_snippets(page):
    """Run a manual's Python blocks in order, as one program, and return its names."""
    path, names = ROOT / "docs" / page, {"__name__": "snippets"}
    text = path.read_text()
    blocks = list(re.finditer(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL))
    assert blocks
    for block in blocks:
        lines_above = "\n" * text.count("\n", 0, block.start(1))  # so that tracebacks fit the page
        exec(compile(lines_above + block[1], str(path), "exec"), names)
    return names
