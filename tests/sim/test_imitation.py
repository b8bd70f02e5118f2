import gzip
import json

import numpy as np
import pytest
from msgspec.structs import replace

from drillyard_sim.coaching.example import MAX_TICKS, STRIDE, Life, Samples
from drillyard_sim.coaching.imitation import FORMULAS
from drillyard_sim.coaching.rehearsal import Controls, Rehearsal
from drillyard_sim.commands import Advise, Imitate
from drillyard_sim.engine.constants import BLUE
from drillyard_sim.errors import UserError
from drillyard_sim.exam import exam
from drillyard_sim.files.examples import load_example, save_example
from drillyard_sim.files.folders import shipped
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.rules import OPENNERO_2011, STANDARD
from drillyard_sim.team import new_team
from drillyard_sim.training import Training
from rtneat.core.functions import FUNCTIONS
from rtneat.genome import wired_genome
from rtneat.network import Network

SEEK = replace(shipped_scenario("seek"), population=20)
NEAR_SEEK = replace(SEEK, spawn=(400, 350))  # within the radars of 2011
DUMMY = SEEK.enemies[0].at


def live(rehearsal, aim, fire=False):
    rehearsal.controls = Controls(aim)
    rehearsal.advance(1)
    rehearsal.controls = Controls(aim, 1.0, fire)
    rehearsal.advance(10_000)


def recorded(scenario, rules=STANDARD, aims=(DUMMY,) * 4):
    rehearsal = Rehearsal(scenario, rules)
    for aim in aims:
        live(rehearsal, aim)
    return rehearsal.example()


def rate_of(training):
    return exam(training.team(), training.scenario, lives_each=1).success_rate


@pytest.fixture(scope="module")
def seeking():
    return recorded(SEEK)


@pytest.fixture(scope="module")
def maze():
    return load_example(shipped("example")["maze"])


def test_a_rehearsal_waits_for_the_player_and_judges_each_life():
    rehearsal = Rehearsal(SEEK, STANDARD)
    rehearsal.advance(100)
    assert rehearsal.world.tick == 0
    live(rehearsal, DUMMY)
    assert rehearsal.world.tick == SEEK.lifetime  # the key is still down, and starts no other
    live(rehearsal, (0, 0))
    assert [life.met_goal for life in rehearsal.lives] == [True, False]
    example = rehearsal.example()
    senses, actions = example.read(example.lives[0], STANDARD)
    assert senses[20, list(STANDARD.senses).index("enemy_front")] > 0.99
    assert actions[20] == pytest.approx([0, 1, 0], abs=0.05)


def test_a_life_that_is_cut_short_has_not_kept_its_distance():
    rehearsal = Rehearsal(shipped_scenario("chaser"), STANDARD)
    rehearsal.controls = Controls((0, 0), 1.0)
    rehearsal.advance(5)
    rehearsal.end_life()
    assert [life.met_goal for life in rehearsal.lives] == [False]


def test_a_rehearsal_stops_at_the_limit_of_an_example(monkeypatch):
    monkeypatch.setattr("drillyard_sim.coaching.rehearsal.MAX_TICKS", 30)
    rehearsal = Rehearsal(SEEK, STANDARD)
    live(rehearsal, DUMMY)
    live(rehearsal, DUMMY)
    assert rehearsal.example().ticks == 30


def test_recruits_get_through_the_maze_at_once_and_all_differ(maze):
    training = Training(shipped_scenario("maze"), seed=5)
    assert rate_of(training) < 0.1
    training.send(Imitate(maze))
    assert rate_of(training) > 0.6
    assert len({tuple(brain.genome.weights) for brain in training.team().brains}) == 50


@pytest.mark.parametrize(
    ("rules", "start"), [(STANDARD, "one-link"), (OPENNERO_2011, None)], ids=["sparse", "2011"]
)
def test_other_teams_learn_too(rules, start):
    training = Training(NEAR_SEEK, new_team(20, 1, rules=rules, start=start))
    assert rate_of(training) < 0.4
    training.send(Imitate(recorded(NEAR_SEEK, rules, [DUMMY] * 8)))
    assert rate_of(training) > 0.8


def test_evolved_brains_keep_their_neurons_and_the_best_are_spared(seeking):
    fleeing = replace(
        SEEK,
        fitness=replace(SEEK.fitness, approach_enemy=-1.0),
        evolution=replace(SEEK.evolution, add_node=0.5, add_link=0.5),
    )
    training = Training(fleeing, seed=2)
    training.advance(4000)
    training.send(Advise("if enemy_front > 0 then turn left"))
    training.advance(2 * SEEK.lifetime)
    best, before = training.champion(), training.team().brains
    assert rate_of(training) < 0.2
    training.send(Imitate(seeking))
    after = training.team().validated().brains
    assert [b.genome.hidden for b in after] == [b.genome.hidden for b in before]
    assert all(brain.genome.hidden for brain in after)
    assert after[best].genome == before[best].genome
    assert rate_of(training) > 0.7


def test_misses_are_left_out_and_silent_senses_keep_their_links(seeking):
    plain, mixed = Training(SEEK), Training(SEEK)
    misses = recorded(SEEK, aims=[(0, 0)]).lives
    plain.send(Imitate(seeking))
    mixed.send(Imitate(replace(seeking, lives=misses + seeking.lives)))
    assert plain.state_hash() == mixed.state_hash()

    def from_flag(team):
        flag = list(STANDARD.senses).index("flag_side")
        return sorted(link for link in team.brains[0].genome.enabled_links() if link[0] == flag)

    assert from_flag(plain.team()) == from_flag(plain.first_team) != []


def test_senses_bind_by_name(seeking):
    def backwards(life):
        senses, actions = seeking.read(life, STANDARD)
        return Life.of(Samples(senses[:, ::-1], actions), life.met_goal)

    lives = tuple(map(backwards, seeking.lives))
    plain, other = Training(SEEK), Training(SEEK)
    plain.send(Imitate(seeking))
    other.send(Imitate(replace(seeking, senses=seeking.senses[::-1], lives=lives)))
    assert plain.state_hash() == other.state_hash()


def test_a_rewind_imitates_in_the_same_way(seeking):
    training = Training(SEEK, seed=3)
    training.advance(500)
    training.send(Imitate(seeking))
    training.advance(300)
    end = training.state_hash()
    training.rewind(0)
    training.advance(800)
    assert training.state_hash() == end


def test_an_example_of_other_rules_changes_nothing(seeking):
    training = Training(SEEK, new_team(20, rules=OPENNERO_2011))
    before, pool = training.state_hash(), training.world.pools[BLUE]
    with pytest.raises(UserError, match="recorded under the standard rules"):
        training.send(Imitate(seeking))
    assert (training.state_hash(), training.world.pools[BLUE] is pool) == (before, True)


@pytest.mark.parametrize("function", FUNCTIONS)
def test_the_formulas_are_those_of_the_network_kernel(function):
    network = Network(wired_genome(np.array([[1.0], [0.0]]), function), inputs=1)
    totals = np.linspace(-2, 2, 9)
    assert [network([x])[0] for x in totals] == pytest.approx(FORMULAS[function](totals), abs=1e-3)


def test_files(tmp_path, seeking):
    path = tmp_path / "mine.example"
    save_example(seeking, path)
    assert load_example(path) == seeking
    packed = path.read_bytes()
    whole = json.loads(gzip.decompress(packed))

    def with_(**changes):
        return json.dumps(whole | {"example": whole["example"] | changes}).encode()

    def one_life(table):
        return with_(
            senses=["bias"], actions=["a", "b"], lives=[{"met_goal": None, "table": table}]
        )

    for content, cause in [
        (packed[:-20], "cut short"),
        (b"name = 'A scenario'", "isn't a Drillyard example"),
        (json.dumps(whole | {"version": 2}).encode(), "needs a newer Drillyard"),
        (with_(lives=[]), "lives: expected"),
        (with_(senses=["bias", "bias"]), "names a sense twice"),
        (one_life("AAAA"), "life 1 doesn't hold a whole number"),
        (one_life("////////"), "life 1 holds a number that is out of range"),
        (one_life("AAAAAAAA" * (MAX_TICKS // STRIDE + 1)), "limit of 10 minutes"),
    ]:
        path.write_bytes(content)
        with pytest.raises(UserError, match=f"mine.example: .*{cause}"):
            load_example(path)
