"""The programs and commands of the manual."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PLACEHOLDER = re.compile(r"\b[A-Z][A-Z_]*\b")
# What the manual supposes a reader to have, and a shipped file that can stand in for each.
READERS_FILES = {
    "mine.team": "assets/teams/rookies.team",
    "pillars.replay": "tests/fixtures/0.1/rifles.replay",
    "class/a.team": "assets/teams/rookies.team",
    "class/b.team": "assets/teams/rushers.team",
    "my-class/a.team": "assets/teams/rookies.team",
    "my-course.toml": "scenarios/courses/basic-training.toml",
    "my-exercise.toml": "scenarios/seek.toml",
    "teams/synth.pop.txt.gz": "assets/teams/champion-2011.team",
    "teams/Tut.txt.gz": "assets/teams/champion-2011.team",
}


def blocks(page, language):
    """Each with as many empty lines before it as the page has lines, so that tracebacks fit."""
    text = page.read_text("utf-8")
    found = re.finditer(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    return ["\n" * text.count("\n", 0, block.start(1)) + block[1] for block in found]


def run_snippets(page):
    """Run a page's Python blocks in order, as one program, and return its names."""
    names = {"__name__": "snippets"}
    for block in blocks(page, "python"):
        exec(compile(block, str(page), "exec"), names)
    return names


def commands(page):
    """The arguments of each `drillyard` line, be it in a block or in a sentence, in order."""
    text = page.read_text("utf-8").replace("\\\n", "")
    lines = re.findall(r"(?:^|`)(?:uv run )?drillyard +([^`\n]+)", text, re.MULTILINE)
    found = [shlex.split(line, comments=True) for line in lines]
    return [words for words in found if words[1:] or "." in "".join(words)]  # not mere mentions


def bring_readers_files(folder):
    for name, stand_in in READERS_FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes((ROOT / stand_in).read_bytes())
