import time

import pytest
from PIL import Image

from drillyard_sim.commands import Set
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.insight import papers
from drillyard_sim.insight.soldiers import find_slot
from drillyard_sim.rules import OPENNERO_2011
from drillyard_sim.team import new_team
from drillyard_sim.training import Training


@pytest.fixture
def coach(player):
    """Paused, with a team that has had some births and a champion."""
    player.click("Pause")
    player.training.advance(1300)
    return player


def selection(player):
    return player.game.train.right.selection


def place_of_soldier(player, slot):
    army = player.training.world.blue
    return player.on_map(army.x[slot], army.y[slot])


def test_inspecting_following_and_stepping_leave_the_run_as_it_was(coach):
    army = coach.training.world.blue
    slot = int(abs(army.y[:50] - 350).argmin())  # far from anything that the editor would pick
    coach.drag(place_of_soldier(coach, slot))
    assert selection(coach).slot == slot
    assert coach.sees(f"#{coach.training.brain(slot).birth}")

    coach.click("Champion")
    coach.click("Follow")
    coach.click("Enlarge")
    coach.training.advance(5)
    coach.wait()
    centre = coach.game.train.stage.camera.frame.centre
    assert place_of_soldier(coach, selection(coach).slot) == pytest.approx(centre, abs=0.1)
    assert coach.controls["Brain"].width > 500

    births = coach.training.births
    coach.press("N")
    coach.wait_until(lambda: coach.sees("CHILD"))
    assert coach.training.births == births + 1
    coach.click("Close")
    assert "Exercise" in coach.controls

    headless = Training(shipped_scenario("seek"), seed=1)
    headless.advance(coach.training.tick)
    assert coach.training.state_hash() == headless.state_hash()


def test_smite_converge_and_a_return_from_the_hall_of_fame(coach):
    training = coach.training
    coach.press("C")
    champion = selection(coach).birth
    coach.click("Smite")
    assert find_slot(training.world, champion) is None

    chosen = selection(coach).birth
    coach.click("Converge")
    coach.click("Rebuild the team")
    assert [brain.parents for brain in training.team().brains].count((chosen,)) == 49

    famous = training.chronicle.champions[-1].brain
    coach.click("Fame tab")
    coach.click(f"Bring back #{famous.birth}")
    assert training.brain(selection(coach).slot).genome == famous.genome


def test_every_tab_draws_for_a_new_team_of_the_2011_rules_and_after_it_shrinks(coach):
    coach.press("C")
    coach.game.train.session.replace_team(new_team(rules=OPENNERO_2011))
    for tab in ("Progress", "Soldier", "Brains", "Exams", "Fame", "Species"):
        coach.click(f"{tab} tab")
    assert selection(coach).slot is None
    coach.training.advance(500)
    coach.wait()
    coach.click(next(name for name in coach.controls if name.startswith("Species: ")))
    assert "Brain" in coach.controls
    coach.training.send(Set("population", 2))
    coach.wait(2)


def test_charts_export(coach, home):
    coach.pick_file("Export CSV", "run")
    assert "success" in (home / "charts" / "run.csv").read_text()
    coach.pick_file("Export PNG", "run")
    with Image.open(home / "charts" / "run.png") as image:
        assert image.width == 1600


def test_a_stall_is_announced(coach):
    coach.training.send(Set("lifetime", 30))
    coach.training.advance(120)
    coach.wait()
    assert coach.sees("Learning has stalled. A life of 1 s is too short")


def test_exam_and_report_card_and_the_card_in_the_library(coach, monkeypatch):
    def wait_for(sitting):
        deadline = time.monotonic() + 120
        while sitting.is_running and time.monotonic() < deadline:
            sitting.wait(0.5)
            coach.wait()
        coach.wait(2)

    monkeypatch.setattr(papers, "standard_drills", lambda rules: [shipped_scenario("seek")])
    coach.pick_file("Save team", "Scouts")
    before, exams = coach.training.state_hash(), coach.game.train.right.exams
    coach.click("Exams tab")
    coach.click("Sit the exam")
    coach.click("Run the drills")
    wait_for(exams.exam)
    wait_for(exams.card.sitting)
    assert coach.sees(papers.verdict(exams.exam.results))
    assert coach.training.state_hash() == before

    coach.click("Teams")
    library = coach.game.teams.library
    library.reveal(coach.game.train.session.team_path)
    coach.wait_for_library()
    wait_for(library.card.sitting)
    assert "Drill: Seek" in coach.controls
    assert library.card.sitting.results == exams.card.sitting.results
