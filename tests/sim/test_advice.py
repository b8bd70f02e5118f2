import pickle

import numpy as np
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from drillyard_sim import interventions
from drillyard_sim.coaching import grafting
from drillyard_sim.coaching.advice import AdviceError, load_advice, parse_advice
from drillyard_sim.coaching.advice_neurons import (
    advice_nodes,
    advised_members,
    comparison_at,
    compiled,
)
from drillyard_sim.commands import Advise
from drillyard_sim.engine.constants import BLUE
from drillyard_sim.errors import UserError
from drillyard_sim.files.folders import shipped
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.files.teams import load_team, save_team
from drillyard_sim.rules import OPENNERO_2011, STANDARD
from drillyard_sim.team import new_team
from drillyard_sim.training import Training
from rtneat.genome import wired_genome
from tests.sim.helpers import influence

RUN_AWAY = "always move forward\nif enemy_side > 0 then turn right else turn left"


def advised(exercise, text=None):
    training = Training(shipped_scenario(exercise), seed=1)
    training.send(Advise(text or load_advice(shipped("advice")[exercise], STANDARD)))
    return training


def genomes(training):
    return [brain.genome for brain in training.team().brains]


def test_case_spacing_comments_and_line_ends_make_no_difference():
    plain = "if wall_ahead > 0.5 and threat <= 1 then turn left 0.5 and fire else move back"
    odd = (
        "\ufeffVersion = 1\r\nIF Wall Ahead>.50 # né\r\n"
        "\tAND threat<=1 Then TURN left .5 and fire\rELSE move backwards"
    )
    assert parse_advice(odd, STANDARD) == parse_advice(plain, STANDARD)


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("always fire\r\nif wal_ahead > 0 then fire", (2, 4), "nearest known one is `wall_ahead`"),
        ("if threat > 50 then fire", (1, 13), "out of range"),
        ("if threat > 0,5 then fire", (1, 14), "with a point"),
        ("if threat > nan then fire", (1, 13), "a number"),
        ("if threat = 1 then fire", (1, 11), "`threat > 0.5`"),
        ("if threat > 0 or wounds > 0 then fire", (1, 15), "no `or`"),
        ("if threat > 0 than fire", (1, 15), "did you mean `then`"),
        ("if threat > 0 then # later\n\n", (1, 19), "found the end"),
        ("if threat > 0 then fire\n  turn left", (2, 3), "put `and` or `always`"),
        ("if threat > 0 then fire else\nif wounds > 0 then fire", (2, 1), "same line"),
        ("always turn lft", (1, 13), "did you mean `left`"),
        ("always turn left 2", (1, 18), "from 0 to 1"),
        ("always turn left and turn right", (1, 22), "already has an order"),
        ("always fire else fire", (1, 13), "no `if`"),
        ("version 2\nalways fire", (1, 9), "newer Drillyard"),
        ("# nothing", (1, 1), "no rule"),
        ("always fire\n" * 41, (41, 8), "at most 40"),
        ("if " + "threat > 0 and " * 9, (1, 124), "at most 8"),
        ("#" * 20_001, (1, 20_001), "20,000 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_named_with_its_place(text, place, cause):
    with pytest.raises(AdviceError, match=cause) as caught:
        parse_advice(text, STANDARD)
    error = pickle.loads(pickle.dumps(caught.value))  # as it comes back from a worker
    assert (error.line, error.column) == place


def test_a_file_is_checked_against_the_teams_own_rules(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_bytes(b"\xef\xbb\xbfalways move forward\r\nalways fire\r\n")
    assert load_advice(path, STANDARD) == "always move forward\nalways fire\n"
    with pytest.raises(UserError, match=r"mine\.txt: line 2, column 8: .* fires by itself"):
        load_advice(path, OPENNERO_2011)


_VALID = (
    "if threat > 0.5 and wounds <= 1 then turn left 0.3 and fire "
    "else if threat < 0 then hold fire else move back \n always move forward"
)
_CHARACTERS = st.text(" \t\n#.-+<=>019eé_İ٣\0\u2028\ufeff\U0001f600", max_size=5)
_PIECES = st.sampled_from([*_VALID.split(" "), "#", "\r", "version", "forget", "-", ",", ""])


@seed(6)
@settings(max_examples=150, database=None, deadline=None)
@given(st.dictionaries(st.integers(0, _VALID.count(" ")), _PIECES | _CHARACTERS, max_size=4))
def test_any_text_compiles_or_is_refused_at_a_place_within_it(changes):
    text = " ".join(changes.get(place, word) for place, word in enumerate(_VALID.split(" ")))
    try:
        parsed = parse_advice(text, STANDARD)
    except AdviceError as error:
        line = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")[error.line - 1]
        assert 1 <= error.column <= len(line) + 2 - error.length
        assert str(error).isprintable()
    else:
        brain = grafting.grafted(blank(STANDARD), compiled(parsed, STANDARD), STANDARD)
        brain.validate(len(STANDARD.senses), len(STANDARD.actions))


def blank(rules):
    return wired_genome(np.zeros((len(rules.senses), len(rules.actions))), rules.function)


@pytest.mark.parametrize(
    ("rules", "a", "b"),
    [(STANDARD, "threat", "enemy_side"), (OPENNERO_2011, "flag_left", "enemy_left")],
    ids=["standard", "2011"],
)
def test_the_neurons_do_what_the_rules_say(rules, a, b):
    text = f"""if {a} > 0.5 and {b} < 0.3 then turn left
        else if {b} > 0 then turn right and move forward
        else if {a} >= 1 then move forward else move back"""
    genome = grafting.grafted(blank(rules), compiled(parse_advice(text, rules), rules), rules)
    low, high = rules.output_range
    for readings, orders in {
        (0.7, 0.1): (1, 0),
        (0.7, 0.5): (-1, 1),
        (0.2, 0.1): (-1, 1),
        (0.5, 0.0): (0, -1),
    }.items():
        senses = dict.fromkeys(rules.senses, 0.0) | dict(zip((a, b), readings, strict=True))
        senses["bias"] = 1.0 if rules is STANDARD else 0.3
        outputs = dict(zip(rules.actions, settled(genome, rules, senses), strict=True))
        actions = [2 * (outputs[name] - low) / (high - low) - 1 for name in ("turn", "move")]
        assert actions == pytest.approx(orders, abs=0.25), readings
    test = comparison_at(genome, rules, advice_nodes(genome, rules)[1])
    assert test == (b, "<", pytest.approx(0.3))


def settled(genome, rules, senses):
    """The outputs, once signals have had time to pass every layer."""
    values = np.array([*senses.values(), *[0.0] * len(genome.functions)])
    slopes = {"sigmoid": 1, "steep-sigmoid": 4.9, "tanh": 5}
    for _ in range(8):
        sums = np.zeros(len(values))
        for source, target, weight in genome.enabled_links():
            sums[target] += weight * values[source]
        for node, function in enumerate(genome.functions, len(senses)):
            tanh = np.tanh(slopes[function] * sums[node] / 2)
            values[node] = tanh if function == "tanh" else (1 + tanh) / 2
    return values[len(senses) :][: len(rules.actions)]


@pytest.mark.parametrize("exercise", shipped("advice"))
def test_shipped_advice_lets_most_of_a_new_team_succeed_at_once(exercise):
    training = advised(exercise)
    training.advance(training.scenario.lifetime + 1)
    assert training.success_rate > 0.5


def test_advice_steers_a_team_of_the_2011_rules():
    def distance_after(text):
        scenario = replace(shipped_scenario("seek"), spawn=(400, 350))
        training = Training(scenario, new_team(50, 1, scenario.evolution, OPENNERO_2011))
        training.send(Advise(text))
        training.advance(scenario.lifetime + 1)
        return training.recent_outcomes()["enemy_distance"]

    steering = "if enemy_left > 0 then turn left else if enemy_right > 0 then turn right"
    steering += " else if enemy_behind > 0 then turn left\n"
    assert 2 * distance_after(steering + "always move forward") < distance_after("forget")


def test_a_trained_team_unlearns_wrong_advice():
    training = Training(shipped_scenario("seek"), seed=1)
    training.advance(3000)
    training.send(Advise(RUN_AWAY))
    at_first = sum(influence(genome, STANDARD) for genome in genomes(training))
    training.advance(training.scenario.lifetime + 1)
    assert training.success_rate < 0.4
    training.advance(3000)
    assert training.success_rate >= 0.9
    assert sum(influence(genome, STANDARD) for genome in genomes(training)) < at_first / 4


def test_all_share_the_neurons_and_descend_from_their_former_selves(tmp_path):
    training = advised("wall")
    save_team(training.team(), tmp_path / "advised.team")
    brains = load_team(tmp_path / "advised.team").brains
    assert len({tuple(brain.genome.hidden) for brain in brains}) == 1
    assert [brain.parents for brain in brains] == [
        (old.birth,) for old in training.first_team.brains
    ]
    assert advised_members(training.world.pools[BLUE].genomes) == 50


def test_advice_is_not_doubled_and_can_be_forgotten():
    before = genomes(Training(shipped_scenario("seek"), seed=1))
    training = advised("seek", RUN_AWAY)
    once = genomes(training)
    training.send(Advise(RUN_AWAY.upper()))
    assert genomes(training) == once != before
    training.send(Advise("forget"))
    assert genomes(training) == before
    assert advised_members(training.world.pools[BLUE].genomes) == 0


def test_refused_advice_changes_nothing(monkeypatch):
    training = advised("seek")
    before = training.state_hash()
    monkeypatch.setattr(interventions, "MAX_NEURONS", 6)
    for text, cause in (("always fly", "line 1"), ("if threat > 0 then fire", "7 neurons")):
        with pytest.raises(UserError, match=cause):
            training.send(Advise(text))
    assert (training.state_hash(), len(training.timeline.log)) == (before, 1)


def test_a_rewind_gives_the_advice_again():
    training = Training(shipped_scenario("wall"), seed=1)
    training.advance(500)
    training.send(Advise(RUN_AWAY))
    training.advance(500)
    expected = training.state_hash()
    training.rewind(0)
    training.advance(1000)
    assert training.state_hash() == expected
