import gzip
import json

import numba
import numpy as np
import pytest

from drillyard_sim.errors import UserError
from drillyard_sim.files.opennero import parse_opennero
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.files.teams import load_team, save_team, team_files
from drillyard_sim.training import Training
from drillyard_sim.world import pool_of
from rtneat.core.networks import allocate_activations, think
from tests.benchmarks.opennero import FOLDER, agreement

needs_teams = pytest.mark.skipif(FOLDER is None, reason="DRILLYARD_OPENNERO isn't set")
compiled_think = numba.njit(think)

NODES = "".join(f"node {n} 1 1 {3 if n == 19 else 1} 0\n" for n in range(1, 20))
GENOME = (
    f"genomestart 7\ntrait 1 0 0 0 0 0 0 0 0\n{NODES}node 20 1 0 2 0\nnode 21 1 0 2 0\n"
    "node 30 1 0 0 0\nnode 30 1 0 0 0\n"
    "gene 1 19 30 17000 0 0 0 1\ngene 1 30 20 -2.5 0 0 0 1\ngene 1 30 20 1e-2 1 0 0 0\n"
    "genomeend 7\n"
)


@pytest.fixture
def loaded(tmp_path):
    def load(content, name="Équipe 1.pop.TXT"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_team(tmp_path / name)

    return load


def test_a_genome_is_read_with_its_oddities(loaded):
    team = loaded(GENOME)
    [genome] = [brain.genome for brain in team.brains]
    assert (team.name, team.rules, len(set(genome.hidden))) == ("Équipe 1", "opennero-2011", 2)
    assert (genome.sources, genome.targets) == ([18, 21, 21], [21, 19, 19])
    assert (genome.weights, genome.enabled) == ([17000, -2.5, 0.01], [True, True, False])


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress((GENOME * 2).encode()),
        "\ufeff" + (GENOME * 2).replace("\n", "\r\n"),
        (GENOME * 2).replace(" ", " \t"),
        GENOME.rstrip() + GENOME,
        (GENOME * 2).rstrip(),
    ],
    ids=["gzip", "windows", "tabs", "fused line", "no last line end"],
)
def test_other_spellings_give_the_same_team(loaded, content):
    assert loaded(content) == loaded(GENOME * 2)


def test_text_outside_genomes_is_skipped(loaded):
    assert len(loaded(f"My team\n\ngene pool of 2011\n{GENOME}\nnode notes\n").brains) == 1


def test_separate_files_do_not_share_neurons(loaded):
    first, second = (loaded(GENOME.replace("-2.5", w)).brains[0].genome for w in ("1", "2"))
    assert not set(first.hidden) & set(second.hidden)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            "22 serialization::archive 5 0 0 27 OpenNero::TableApproximator 1\n\n" + GENOME,
            "Q-learn",
        ),
        ('{"team_ai": "rtneat", "agents": []}', "2016"),
        (GENOME.replace("node 21 1 0 2 0\n", ""), "19 inputs and 1 outputs"),
        (GENOME.replace("19 30 17000", "19 31 17000"), "node 31"),
        (GENOME.replace("19 30 17000", "30 19 17000"), "an input"),
        (GENOME.replace("17000", "nan"), "line 26: a weight"),
        (GENOME.replace("17000", "big"), "line 26: this gene"),
        (GENOME + GENOME[:-30], "cut short|line"),
        (GENOME.replace("genomeend 7\n", "") * 2, "starts before"),
        (gzip.compress(GENOME.encode())[:-20], "cut short"),
        (gzip.compress(b" " * 2**20) * 257, "256 MB"),
        ("Dear diary", "isn't a Drillyard team"),
    ],
    ids=range(12),
)
def test_what_cannot_play_says_why(loaded, content, cause):
    with pytest.raises(UserError, match=rf"Équipe 1\.pop\.TXT: .*({cause})"):
        loaded(content)


def outputs_of(team, index, rows):
    pool = pool_of([team.brains[index]], team.rule_set)
    activations, outputs = allocate_activations(pool.genomes, 1), []
    for age, row in enumerate(rows):
        activations[0, :19] = row
        compiled_think(pool.networks, np.zeros(1, np.int64), activations, np.float32([age]))
        outputs.append(activations[0, pool.networks.columns[0, 19:21]])
    return np.array(outputs)


def test_a_neuron_sleeps_until_a_signal_reaches_it(loaded):
    team = loaded(GENOME.replace("17000", "0"))
    move, turn = outputs_of(team, 0, [[0.3] * 19] * 2).T
    assert move == pytest.approx([1 / (1 + np.exp(1.25))] * 2)
    assert turn.tolist() == [0, 0]


@needs_teams
def test_networks_match_the_original():
    golden = json.loads((FOLDER / "golden-networks.json").read_text())
    cases = [(load_team(FOLDER / "teams" / c["file"]), c["index"], c) for c in golden["cases"]]
    cases += [(parse_opennero(c["genome_text"], ""), 0, c) for c in golden["synthetic_cases"]]
    assert len(cases) == 23
    for team, index, case in cases:
        ours = outputs_of(team, index, golden["inputs"])
        assert ours == pytest.approx(np.array(case["outputs"]), abs=1e-3)


@needs_teams
def test_every_real_team_loads():
    sizes = {path.name: len(load_team(path).brains) for path in team_files(FOLDER / "teams")}
    assert len(sizes) >= 36
    assert (sizes["caipirinha_01_fnm.txt.gz"], sizes["EvilCowards.txt.gz"]) == (43, 70)


@needs_teams
def test_large_weights_survive_training_and_saving(tmp_path):
    def largest(team):
        return max(max(map(abs, brain.genome.weights)) for brain in team.brains)

    team = max(map(load_team, team_files(FOLDER / "teams")), key=largest)
    training = Training(shipped_scenario("shoot"), team.resized(50))
    training.advance(3000)
    save_team(training.team(), tmp_path / "a.team")
    assert training.births > 100
    assert largest(load_team(tmp_path / "a.team")) == pytest.approx(largest(team), abs=5)
    assert largest(team) > 10_000


@needs_teams
def test_a_sample_of_games_agrees_with_the_published_ones():
    result = agreement(every=21)
    assert result.same_winner >= 0.75
    assert result.same_decisive_winner >= 0.9
