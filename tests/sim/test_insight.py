import csv
import io
import math

import numpy as np
import pytest
from msgspec.structs import replace

from drillyard_sim.commands import LoadScenario, Set
from drillyard_sim.evolution import Evolution
from drillyard_sim.exam import ExamResult, unseen_exam
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.files.teams import save_team
from drillyard_sim.insight import papers
from drillyard_sim.insight.heredity import mutation_of
from drillyard_sim.insight.names import species_name
from drillyard_sim.insight.records import exercise_changes, history_csv, sense_use
from drillyard_sim.insight.replacement import run_to_replacement
from drillyard_sim.insight.selections import how_parents_are_drawn
from drillyard_sim.insight.sight import sight_of
from drillyard_sim.insight.sitting import Sitting
from drillyard_sim.insight.soldiers import Standings, find_slot
from drillyard_sim.insight.stall import diagnose
from drillyard_sim.rules import RULES, STANDARD
from drillyard_sim.scenario import Enemy, Fitness, Wall
from drillyard_sim.team import new_team
from drillyard_sim.training import Training
from rtneat.core.settings import SELECTIONS
from rtneat.genome import wired_genome

SEEK = shipped_scenario("seek")
under_both_rules = pytest.mark.parametrize("rules", RULES.values(), ids=RULES)


def trained(ticks, scenario=SEEK, rules=STANDARD, size=50):
    training = Training(scenario, new_team(size, 1, rules=rules), seed=1)
    training.advance(ticks)
    return training


@under_both_rules
def test_replacements_are_told_truly_and_change_nothing(rules):
    scenario = replace(SEEK, lifetime=30, evolution=Evolution(add_node=0.2, delete_per_node=0.1))
    training, told = trained(0, scenario, rules), set()
    for _ in range(150):
        event = run_to_replacement(training, 100)
        assert find_slot(training.world, event.left.birth) is None
        assert tuple(parent.birth for parent in event.parents) == event.child.parents
        told.add(event.mutation.words[:12])
    assert {"A new neuron", "A new link g", "A hidden neu", "Nothing: eve"} <= told
    assert training.state_hash() == trained(training.tick, scenario, rules).state_hash()


@pytest.mark.parametrize("selection", SELECTIONS)
def test_births_are_explained_under_any_selection_and_switch(selection):
    settings = Evolution(selection=selection, species=False, add_node=0.5, new_node_links=3)
    training = Training(replace(SEEK, lifetime=30, evolution=settings))
    for _ in range(20):
        assert "species" not in run_to_replacement(training, 100).why
    assert "species" not in how_parents_are_drawn(settings)


def test_nobody_is_replaced_before_two_lives_have_ended():
    training = trained(0)
    assert run_to_replacement(training, 10) is None
    assert training.tick == 10


def test_what_is_inherited_is_no_mutation():
    weights = np.ones((len(STANDARD.senses), len(STANDARD.actions)))
    mother, father, child = (wired_genome(weights * n, "tanh") for n in (1, 3, 2))
    assert mutation_of(child, mother, father, STANDARD).genes == ()
    child.weights[1] += 0.1
    assert "from “wall left” to “move”" in mutation_of(child, mother, father, STANDARD).words
    child.enabled[0] = False
    assert "switched off" in mutation_of(child, mother, father, STANDARD).words


def test_the_champion_ranks_first_and_its_scores_add_up():
    training = trained(900, replace(SEEK, fitness=Fitness(approach_enemy=1, hit_target=0.5)))
    slot = training.champion()
    profile = Standings(training.world).profile(slot)
    assert profile.rank == 1
    assert sum(profile.scores.values()) == pytest.approx(training.brain(slot).fitness, abs=1e-5)


@under_both_rules
def test_rays_end_on_walls_and_radars_point_at_the_enemy(rules):
    wall, dummy = Wall(start=(0, 180), end=(800, 180)), Enemy(kind="dummy", at=(500, 60))
    scenario = replace(SEEK, spawn=(400, 150), walls=(wall,), enemies=(dummy,)).renumbered()
    training = trained(0, scenario, rules)
    army, touching = training.world.blue, 0
    places = (army.x + 1j * army.y)[:50]
    facings = (army.facing_x + 1j * army.facing_y)[:50]
    training.advance(1)
    for slot, (place, facing) in enumerate(zip(places, facings, strict=True)):
        sight = sight_of(training.world, slot)
        for ray in sight.rays:
            end = place + facing * ray.length * np.exp(1j * ray.bearing)
            if ray.touches and end.imag > 100:
                touching += 1
                assert end.imag == pytest.approx(180, abs=2.5)
        bearing = np.angle((complex(*dummy.at) - place) / facing)
        for radar in sight.radars:
            covers = abs(math.remainder(bearing - radar.bearing, math.tau)) < radar.half_width
            assert (radar.reading > 0) == (covers and radar.subject == "enemy")
    assert touching > 20


def test_species_names_never_repeat():
    assert len({species_name(id) for id in range(3000)}) == 3000


def test_senses_with_nothing_to_read_are_unused():
    use = dict(zip(STANDARD.senses, sense_use(trained(500)), strict=True))
    assert use["flag_side"] == use["bias"] == 0 < use["enemy_side"]


def test_changes_follow_a_rewind_and_names_stay_text_in_csv():
    training = trained(600)
    training.send(LoadScenario(replace(SEEK, name='=1+1,"x"')))
    training.advance(600)
    rows = list(csv.DictReader(io.StringIO(history_csv(training))))
    assert (rows[0]["exercise"], rows[-1]["exercise"]) == ("Seek", '\'=1+1,"x"')
    assert {"outcome", "species", "network", "sense_use"} <= {row["measure"] for row in rows}
    assert exercise_changes(training) == [(20, '=1+1,"x"')]
    training.rewind(0)
    assert exercise_changes(training) == []
    training.send(Set("lifetime", 300))
    assert exercise_changes(training) == [(0, None)]


@pytest.mark.parametrize(
    ("change", "lives", "cause"),
    [
        ({"lifetime": 60}, 4, "too short"),
        ({"fitness": Fitness()}, 4, "sliders are at zero"),
        ({"fitness": Fitness(stand_ground=1)}, 45, "Raise Approach enemy"),
        ({"walls": (Wall(start=(0, 350), end=(800, 350), id=9),)}, 45, "wall is in the way"),
    ],
)
def test_a_stall_is_given_its_cause_until_the_next_edit(change, lives, cause):
    scenario = replace(SEEK, **change)
    training = trained(lives * scenario.lifetime, scenario, size=24)
    assert cause in diagnose(training)
    training.send(Set("hit_points", 9))
    assert diagnose(training) is None


def test_a_team_that_learns_never_stalls():
    training = trained(0)
    for _ in range(35):
        training.advance(SEEK.lifetime)
        assert diagnose(training) is None


def test_a_gap_between_the_exams_is_called_overfitting():
    results = {papers.TRAINED: ExamResult(100, 95), papers.UNSEEN: ExamResult(100, 40)}
    assert "Overfitted" in papers.verdict(results)


def test_a_report_card_is_kept_by_brains_and_survives_damage(tmp_path, monkeypatch):
    monkeypatch.setattr(papers, "standard_drills", lambda rules: [SEEK])
    team, older, folder = trained(3000, size=12).team(), tmp_path / "old.team", tmp_path / "kept"
    save_team(new_team(12), older)

    def sit(team, only_recall):
        sitting = Sitting(lambda: papers.card_papers(team, older), folder, only_recall=only_recall)
        sitting.wait(120)
        return sitting

    results = sit(team, only_recall=False).results
    assert results["Seek", papers.NOW] == unseen_exam(team, SEEK)
    assert results["Seek", papers.BEFORE] == unseen_exam(new_team(12), SEEK)
    assert sit(replace(team, name="Renamed"), only_recall=True).results == results
    next(folder.iterdir()).write_text("{")
    assert len(sit(team, only_recall=True).results) == 1
    older.write_text("damaged")
    assert sit(team, only_recall=True).papers == [("Seek", papers.NOW)]
