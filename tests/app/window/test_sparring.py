from drillyard_sim.files.folders import shipped
from drillyard_sim.files.scenarios import save_scenario
from drillyard_sim.files.teams import load_team
from tests.app.window.test_tournaments import wait_for
from tests.sim.test_sparring import RING


def test_sparring_is_watched_cancelled_kept_and_offered_again(player, home, tmp_path):
    from drillyard_app.window.sparring.pane import SparringPane

    save_scenario(RING, tmp_path / "ring.toml")
    (home / "teams").mkdir(parents=True, exist_ok=True)
    taken = [home / "teams" / f"Challenger (generation {n}).team" for n in range(1, 30)]
    for path in taken:
        path.write_text("mine")
    player.click("Tournament")
    player.click("Sparring")
    player.pick_file("Add team", shipped("team")["marksmen"])
    player.click("Sparring map")
    player.pick_file("Sparring map: Open a file…", tmp_path / "ring.toml")
    player.choose("Squads", "2 squads")
    player.choose("Matches", "20,000 matches")
    player.click("Start sparring")
    screen = player.game.tournament
    pane = screen.sparring
    wait_for(player, lambda: screen.stage and screen.stage.tick)
    assert player.sees("Best of generation")
    player.click("Cancel sparring")
    wait_for(player, lambda: not pane.run)
    record = pane.view.record
    kept = load_team(home / "teams" / f"{record.saved_as}.team")
    assert (kept.brains, len(kept.squads)) == (record.standing.best.brains, 2)
    assert {path.read_text() for path in taken} == {"mine"}

    screen.sparring = pane = SparringPane(player.game.services, None)  # as after a new launch
    player.click("Sparring")
    assert player.sees("Unfinished")
    player.click("Resume sparring")
    assert pane.run.folder.read() == record
    assert "Time left" in player.controls
