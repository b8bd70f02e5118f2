import json

import pytest

from drillyard_sim.files.folders import shipped
from drillyard_sim.files.teams import load_team
from tests.app.test_cli import drillyard  # noqa: F401 (a fixture)


@pytest.fixture
def rivals(tmp_path):
    (tmp_path / "rivals").mkdir()
    (tmp_path / "rivals" / "a.team").write_bytes(shipped("team")["rushers"].read_bytes())
    (tmp_path / "rivals" / "broken.team").write_text("{")


def test_a_team_is_sparred_against_names_and_folders(drillyard, rivals, tmp_path):  # noqa: F811
    line = "spar --against marksmen rivals --out new/b.team --army 2 --squads 2 --matches 10"
    status, out, err = drillyard(f"{line} --map hold-the-flag --jobs 1 --json")
    facts = json.loads(out)
    assert (status, facts["matches"], facts["fresh_games"]) == (0, 10, 2)
    assert "Skipped rivals" in err
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["b.team"]
    assert len(load_team(tmp_path / "new" / "b.team").squads) == 2


def test_mistakes_are_refused_before_any_match(drillyard, rivals, tmp_path):  # noqa: F811
    for line, cause in {
        f"--against {tmp_path}/rivals/a.team --out rivals/a.team": "also an input",
        "--against rivals/broken.team --out b.team": "no team to spar against",
        "--against rivals --out rivals/a.team/b.team": "isn't a folder",
        "--against rivals --out b.team --army 2 --squads 3": "only 2 of the 3 squads",
    }.items():
        status, _, err = drillyard(f"spar {line}")
        assert status == 1
        assert cause in err
    assert not list(tmp_path.rglob("*.sparring"))
