"""Autosave, earlier runs and versions, and the timeline."""

from drillyard_app.window.train import autosave
from drillyard_app.window.train.run_shelf import Claim
from drillyard_sim.commands import Set
from drillyard_sim.files import pasts
from drillyard_sim.files.runs import load_run
from drillyard_sim.files.teams import load_team
from drillyard_sim.files.versions import earlier_versions


def train(player, ticks=1000):
    if not player.game.train.stage.pacer.paused:
        player.click("Pause")
    player.training.advance(ticks)
    player.wait()
    return player.training.state_hash()


def reopened(player, start):
    player.quit()
    assert player.window.closed
    player = start(seed=None)
    player.wait_for_timeline()
    return player


def test_the_next_launch_continues_even_past_a_damaged_autosave(player, start, monkeypatch):
    monkeypatch.setattr(autosave, "_LOOK_SECONDS", 0)
    monkeypatch.setattr(autosave, "_REST_PER_WORK", 0)
    first = train(player)
    player = reopened(player, start)
    assert player.training.state_hash() == first
    assert player.sees("unsaved")

    path = player.session.autosave.claim.path
    player.session.send(Set("flag", (90, 90)))
    player.wait_until(lambda: load_run(path).scenario.flag, frames=2000)
    player.quit()
    path.write_bytes(path.read_bytes()[:-50])
    player = start(seed=None)
    assert player.sees("The newest autosave was damaged")
    player.wait_for_timeline()
    assert (player.training.state_hash(), player.training.scenario.flag) == (first, None)

    team = player.session.team()
    player.quit()
    monkeypatch.setattr(pasts, "ENGINE", "another")
    assert start(seed=None).session.team() == team


def test_a_run_that_another_window_has_open_is_left_alone(player, start):
    train(player)
    player.quit()
    other = Claim(player.session.autosave.claim.path)
    assert other.take()
    before = other.path.read_bytes()
    player = start(seed=None)
    assert player.session.births == 0
    player.click("History")
    player.click("Continue")
    assert player.sees("open in another Drillyard window")
    player.quit()
    other.release()
    assert other.path.read_bytes() == before


def test_starting_something_else_keeps_the_run(player, home, tmp_path):
    first = train(player)
    player.click("New team")
    player.click("Recruit")
    player.pick_file("Load team", player.game.services.library.teams.shipped[0])
    player.click("History")
    assert "History row 2" not in player.controls  # the recruits had learned nothing
    player.click("Continue")
    player.wait_for_timeline()
    assert player.training.state_hash() == first

    player.click("History")
    player.pick_file("Export", tmp_path / "shared")
    train(player, 500)
    player.drop(tmp_path / "shared.run")
    player.wait_for_timeline()
    assert player.training.state_hash() == first
    player.click("History")
    player.click("Delete run")
    assert load_run(*(home / "trash").iterdir()).past.tick > player.training.tick


def test_a_run_that_cannot_be_kept_is_not_lost_silently(start, home):
    home.mkdir()
    (home / "runs").write_text("in the way")
    player = start()
    train(player)
    player.quit()
    assert player.sees("This run can't be kept")
    player.pick_file("Save the team", "Kept")
    assert player.window.closed
    assert load_team(home / "teams" / "Kept.team").births > 0


def test_an_earlier_version_of_a_team_is_restored(player, home):
    path = home / "teams" / "Ants.team"
    train(player, 0)
    player.pick_file("Save team", "Ants")
    first = load_team(path)
    train(player)
    player.pick_file("Save team", "Ants")
    player.click("Replace")
    second = load_team(path)
    player.click("History")
    player.click("Team versions")
    player.click("Restore")
    assert [load_team(each) for each in (path, *earlier_versions(path))] == [first, second, first]


def test_the_timeline_rewinds_replays_and_keeps_an_abandoned_future(player):
    train(player)
    edited_at = player.training.tick
    player.choose("Exercise", "Shoot")
    last = train(player, edited_at)

    player.drag(player.place_of("Timeline", 1), player.place_of("Timeline", 0.5))
    player.wait_for_timeline()
    assert (player.training.tick, player.session.exercise_label) == (edited_at - 1, "Seek")
    player.click("Timeline", 1)
    player.wait_for_timeline()
    assert (player.training.state_hash(), player.session.exercise_label) == (last, "Shoot")

    player.click("Timeline", 0.25)
    player.wait_for_timeline()
    player.choose("Exercise", "Sandbox")
    assert player.training.timeline.end < edited_at
    player.session.autosave.flush()
    player.click("History")
    player.click("Continue")
    player.wait_for_timeline()
    assert player.training.state_hash() == last
    # Another release would open this team.
    assert load_run(player.session.autosave.claim.path).team == player.session.team()
