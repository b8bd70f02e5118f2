import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from drillyard_app.cli import plans
from drillyard_app.pictures import time_lapse
from drillyard_sim.errors import UserError
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.team import new_team
from drillyard_sim.training import Training


@pytest.mark.parametrize(("planned", "pictured"), [(600, range(0, 601, 75)), (10**6, None)])
def test_pictures_span_the_run_evenly_and_leave_it_alone(planned, pictured, monkeypatch):
    ticks = []
    monkeypatch.setattr(time_lapse, "MOST_PICTURES", 9)
    monkeypatch.setattr(time_lapse, "_picture", lambda moment: moment.frame.tick)
    monkeypatch.setattr(time_lapse, "gif_of", lambda pictures, _: ticks.extend(pictures))
    filmed, plain = (Training(shipped_scenario("wall"), new_team(10), 1) for _ in range(2))
    film = time_lapse.TimeLapse(filmed, filmed.advance, planned)
    for step in (1, 7, 292, 300):
        film.advance(step)
    film.gif()
    plain.advance(600)
    assert filmed.state_hash() == plain.state_hash()
    assert (ticks[0], ticks[-1]) == (0, 600)
    assert ticks == list(pictured) if pictured else 5 <= len(ticks) <= 10


def test_train_draws_a_gif_without_the_window(tmp_path):
    command = ["-X", "importtime", "-m", "drillyard_app", "train", "flag", "--ticks", "5"]
    command += ["--out", "a.team", "--gif", "a.gif"]
    done = subprocess.run([sys.executable, *command], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0
    assert not any(name in done.stderr for name in ("arcade", "imgui"))
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == 6
        assert (245, 230, 99) in {colour for _, colour in gif.convert("RGB").getcolors()}  # flag


@pytest.mark.parametrize(("gif", "cause"), [("b.team", "ends in .gif"), ("a.gif", "a file each")])
def test_a_gif_never_takes_the_place_of_a_team(gif, cause):
    with pytest.raises(UserError, match=cause):
        plans.check_gif(Path(gif), Path("a.gif"), None)
