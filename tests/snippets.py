"""The programs and commands of the manual."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PLACEHOLDER = re.compile(r"\b[A-Z][A-Z_]*\b")
INLINE_COMMAND = re.compile(r"(drillyard|python|uv|pip|dask|sh) ")
MERE_MENTION = re.compile(r"drillyard [a-z]+|uv run( python -m)?")
# What the manual supposes a reader to have, and a shipped file that can stand in for each.
READERS_FILES = {
    "mine.team": "assets/teams/rookies.team",
    "pillars.replay": "tests/fixtures/0.1/rifles.replay",
    "class/a.team": "assets/teams/rookies.team",
    "class/b.team": "assets/teams/rushers.team",
    "my-advice.txt": "scenarios/advice/wall.txt",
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


def shell_lines(page):
    """Each shell command, be it in a block or in a sentence, in order and without its comment."""
    text = page.read_text("utf-8").replace("\\\n", "")
    lines = []
    for block, span in re.findall(r"^```(\w*\n.*?)^```|`([^`\n]+)`", text, re.M | re.S):
        if block.startswith("sh\n"):
            lines += [" ".join(line.partition(" #")[0].split()) for line in block.splitlines()[1:]]
        elif span.startswith("tests.benchmarks."):
            lines.append(f"uv run python -m {span}")
        elif INLINE_COMMAND.match(span) and not MERE_MENTION.fullmatch(span):
            lines.append(span)
    return lines


def commands(page):
    """The arguments of each `drillyard` command that has any."""
    return [shlex.split(line)[1:] for line in shell_lines(page) if line.startswith("drillyard ")]


def bring_readers_files(folder):
    for name, stand_in in READERS_FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes((ROOT / stand_in).read_bytes())
