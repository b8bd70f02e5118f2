import pytest

from drillyard_sim.rules import RULES
from tests.snippets import run_snippets


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_python_manual_runs():
    try:
        names = run_snippets("python.md")
    finally:
        RULES.pop("dowsers", None)
    assert names["result"].success_rate > 0.5
    assert names["veterans"].rules == "dowsers"


@pytest.mark.parametrize("page", ["rtneat.md", "rtneat-settings.md"])
def test_the_library_manuals_run(page):
    assert run_snippets(page)["population"].size == 150
