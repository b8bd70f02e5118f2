import time
import webbrowser
from queue import SimpleQueue

from drillyard_sim.files.folders import shipped


def wait_for(player, condition):
    """The games take real time, in other processes."""
    player.wait_until(lambda: condition() or time.sleep(0.1), frames=1200)
    player.wait(3)


def test_a_tournament_is_played_studied_watched_and_reopened(start, tmp_path, monkeypatch):
    folder = tmp_path / "class"
    folder.mkdir()
    for name in ("marksmen", "rushers"):
        (folder / f"{name}.team").write_bytes(shipped("team")[name].read_bytes())
    (folder / "broken.team").write_text("{")
    player = start()
    player.click("Tournament")
    assert player.sees("Enter two teams or more")
    player.pick_file("Add folder", folder)
    player.choose("Tournament army", "5 soldiers a side")
    player.click("Start tournament")
    screen = player.game.tournament.round_robin
    wait_for(player, lambda: not screen.run)
    assert player.sees("2 teams, 4 games")
    player.click("Notes")
    assert player.sees("broken.team")
    opened = SimpleQueue()
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.put(address) or True)
    player.click("Open page")
    assert opened.get(timeout=10) == screen.view.folder.page.as_uri()

    (folder / "rushers.team").unlink()
    player.click("Head to head")
    box = player.controls["Matrix"]
    player.drag((box.right - 5, box.y + 5))
    assert player.sees(" against ")
    player.click("Game 2")
    assert player.game.screen is player.game.battle
    score, outcome = player.game.battle.match.battle.finish(), screen.view.results.games[1].outcome
    assert all(getattr(score, key) == getattr(outcome, key) for key in outcome.__struct_fields__)

    name, screen.view = screen.view.folder.path.name, None
    player.click("Tournament")
    player.choose("Earlier", name)
    assert player.sees("2 teams, 4 games")


def test_a_cancelled_tournament_keeps_its_games_and_resumes(player):
    player.click("Tournament")
    player.click("Add library")
    player.choose("Seeds", "100 seeds: 200 games a pair")
    player.choose("Tournament army", "200 soldiers a side")
    player.click("Start tournament")
    screen = player.game.tournament.round_robin
    wait_for(player, lambda: screen.run.done)
    assert player.sees("games played")
    player.click("Cancel tournament")
    wait_for(player, lambda: not screen.run)
    assert player.sees("Unfinished")
    kept = len(screen.view.results.games)
    player.click("Resume")
    wait_for(player, lambda: screen.run.total)
    assert screen.run.done >= kept > 0
