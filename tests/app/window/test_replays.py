import json
import subprocess
import sys

import pytest
from PIL import Image

from drillyard_sim.files.replays import load_replay
from tests.app.window.player import endless


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """A replay from the command line, and the score that was printed."""
    path = tmp_path_factory.mktemp("replays") / "skirmish.replay"
    command = ["battle", "marksmen", "rushers", "--army", "4", "--replay", str(path), "--json"]
    output = subprocess.check_output([sys.executable, "-m", "drillyard_app", *command], timeout=120)
    return path, json.loads(output)


@pytest.fixture
def viewer(start, recorded):
    return start(recorded[0])


def test_the_command_line_records_the_battle_that_it_reports(recorded):
    path, score = recorded
    replay = load_replay(path)
    assert replay.billing.soldiers == 8
    assert (replay.winner, replay.ticks) == (score["winner"], score["ticks"])
    assert replay.tally(replay.ticks)[0].damage == score["blue_damage"]


def test_a_battle_is_saved_and_opened_again_and_a_damaged_replay_is_refused(player, home):
    player.click("Battle")
    player.choose("Army", "1 a side")
    player.choose("Blue", "Rushers (shipped)")
    player.click("Fight")
    player.click("Speed", along=1)
    player.wait_until(lambda: "Save replay" in player.controls)
    player.pick_file("Save replay", "duel")
    saved = home / "replays" / "duel.replay"
    saved.with_stem("torn").write_bytes(saved.read_bytes()[:-20])
    player.pick_file("Open a replay", "torn")
    assert player.sees("torn.replay: the replay is damaged or cut short")
    player.click("OK")
    player.click("Cancel")
    player.pick_file("Open a replay", "duel")
    assert player.game.battle.viewer.replay.ticks == player.game.battle.match.battle.tick
    player.click("Close replay")
    player.click("Watch replay")
    assert "Timeline" in player.controls


def test_scrub_slow_down_and_follow(viewer):
    stage = viewer.game.battle.stage
    viewer.click("Timeline", along=1)
    assert viewer.sees("finished")
    viewer.click("Timeline", along=0.5)
    assert stage.time == pytest.approx(stage.replay.ticks / 2, abs=1)
    viewer.click("Speed", along=0)
    viewer.click("From the start")
    before = stage.time
    viewer.wait(16)
    assert stage.time - before == pytest.approx(2, abs=0.1)
    viewer.click("Pause")
    viewer.drag(viewer.on_map(*stage.replay.places(stage.time)[5]))
    assert viewer.sees("Soldier 2 of Rushers")
    viewer.click("Timeline", along=0.3)
    followed = viewer.on_map(*stage.replay.places(stage.time)[5])
    assert followed == pytest.approx(stage.camera.frame.centre, abs=0.1)
    viewer.click("Fit")
    assert "Stop following" not in viewer.controls


def test_a_gif_is_exported_and_a_cancelled_one_is_not(viewer, home, monkeypatch):
    viewer.click("Export a GIF")
    viewer.wait()
    with monkeypatch.context() as patch, viewer.cancelling() as seen:
        patch.setattr("drillyard_app.window.replay.gif._picture", endless)
        viewer.pick_file("Whole battle", "cancelled")
    assert "Drawing cancelled.gif" in seen
    assert any(text.startswith("0% done") for text in seen)
    viewer.click("Cancel")
    viewer.click("Timeline", along=0.97)
    viewer.click("Export a GIF")
    viewer.wait()
    viewer.pick_file("From here", "ending")
    viewer.wait_until(lambda: viewer.sees("Saved ending.gif"))
    assert [path.name for path in home.rglob("*.gif")] == ["ending.gif"]
    with Image.open(home / "replays" / "ending.gif") as gif:
        assert gif.n_frames > 1
        assert (86, 180, 249) in {colour for _, colour in gif.convert("RGB").getcolors()}


def test_a_replay_from_a_file_keeps_its_result_until_the_end(viewer):
    assert "Winner" not in viewer.controls
    viewer.click("Timeline", along=1)
    viewer.wait(2)
    assert "Winner" in viewer.controls
    viewer.click("From the start")
    assert "Winner" in viewer.controls
