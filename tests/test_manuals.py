"""Python blocks are run. Commands are read here, and run by tests/benchmarks/documented.py."""

import re
from pathlib import Path

import pytest
import typer

from drillyard_app.cli import app
from drillyard_sim.files.folders import Kind, find
from drillyard_sim.rules import RULES
from tests.snippets import (
    PAGES,
    PLACEHOLDER,
    ROOT,
    blocks,
    bring_readers_files,
    commands,
    run_snippets,
    shell_lines,
)

OUTPUTS = {"out", "rival_out", "replay", "gif"}
NOT_FILES = {"milestone", "rules", "scheduler"}
OUTCOMES = {
    "python.md": lambda names: (
        names["result"].success_rate > 0.5 and names["veterans"].rules == "dowsers"
    ),
    "rtneat.md": lambda names: names["population"].size == 150,
    "rtneat-settings.md": lambda names: names["population"].size == 150,
    "formats.md": lambda names: names["replay"].scenario.name == "Pillars",
}


def pages_with(find_in):
    return pytest.mark.parametrize("page", [*filter(find_in, PAGES)], ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bring_readers_files(tmp_path)


@pages_with(lambda page: blocks(page, "python"))
def test_the_python_blocks_run(page):
    shipped_rules = set(RULES)
    try:
        names = run_snippets(page)
    finally:
        for name in set(RULES) - shipped_rules:
            del RULES[name]
    assert OUTCOMES.get(page.name, bool)(names)


@pages_with(commands)
def test_the_commands_parse_and_name_files_that_exist(page):
    known, written = typer.main.get_command(app).commands, []
    for words in commands(page):
        name, *words = words if words[0] in known else ["play", *words]
        if "--help" in words or any(word.startswith("[") for word in words):
            continue
        words = [re.sub(r"^(N|SEED)$", "1", word) for word in words]
        values = known[name].make_context(name, words).params
        for key, value in values.items():
            for each in value if isinstance(value, list | tuple) else [value]:
                is_file = isinstance(each, str | Path) and key not in NOT_FILES
                if key in OUTPUTS and each:
                    written.append(Path(each))
                elif is_file and not (PLACEHOLDER.search(str(each)) or Path(each).is_dir()):
                    is_written = any(Path(each).is_relative_to(path) for path in written)
                    assert is_written or find(str(each), *Kind.__args__)


def links_in(page):
    """Each as its file, and its heading or an empty string."""
    found = re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8"))
    return [((page.parent / (name or page.name)).resolve(), heading) for name, heading in found]


def headings_of(page):
    titles = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_benchmarks_exist(page):
    for target, heading in links_in(page):
        assert target.exists()
        assert not heading or heading in headings_of(target)
    for module in re.findall(r"python -m (tests[\w.]+)", "\n".join(shell_lines(page))):
        path = ROOT.joinpath(*module.split("."))
        assert path.is_dir() or path.with_suffix(".py").exists()


def test_the_readme_links_to_every_page():
    readme, *pages = PAGES
    assert {page.resolve() for page in pages} <= {target for target, _ in links_in(readme)}
