"""What a release stored opens, whole, in every later one. docs/formats.md has the rule."""

import gzip
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import msgspec
import numpy as np
import pytest

from drillyard_app.cli import checkpoints
from drillyard_sim.armoury.range_record import load_record
from drillyard_sim.campaign.progress import load_progress
from drillyard_sim.commands import Command, Smite
from drillyard_sim.courses.course import Course
from drillyard_sim.courses.player import Progress
from drillyard_sim.errors import UserError
from drillyard_sim.files import pasts
from drillyard_sim.files.collection import Collection
from drillyard_sim.files.disk import blaming
from drillyard_sim.files.kinds import load_any
from drillyard_sim.files.manifests import load_manifest
from drillyard_sim.files.versions import earlier_versions
from drillyard_sim.insight.sitting import Sitting
from drillyard_sim.jobs.journal import Journal
from drillyard_sim.jobs.runner import Crew
from drillyard_sim.lab.results import RunResult
from drillyard_sim.sparring.bouts import Bout
from drillyard_sim.sparring.folder import SparringFolder
from drillyard_sim.tournament.folder import ResultsFolder
from drillyard_sim.tournament.results import Outcome
from rtneat import Network, Population
from tests.sim.test_runs import repack
from tests.snippets import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
DIGESTS = {"0.1": "cd98ed39928cf065"}  # of each release's folder


@pytest.fixture(autouse=True)
def among_copies(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FIXTURES / "0.1", tmp_path / "stored"))
    monkeypatch.setattr(pasts, "ENGINE", "of a later release")


def opened(name):
    return load_any(Path(name))


def weight_of(brains):
    return round(sum(sum(brain.genome.weights) for brain in brains), 3)


def test_no_fixture_has_been_changed():
    def digest(folder):
        files = sorted(
            (p.relative_to(folder).as_posix(), p) for p in folder.rglob("*") if p.is_file()
        )
        data = b"".join(name.encode() + path.read_bytes() for name, path in files)
        return hashlib.sha256(data).hexdigest()[:16]

    assert {folder.name: digest(folder) for folder in FIXTURES.iterdir()} == DIGESTS


def test_a_team_and_its_earlier_version():
    team, [army] = opened("kept.team"), map(load_any, earlier_versions(Path("kept.team")))
    assert (team.name, team.colour, team.notes) == ("Éclaireurs", "#33aa77", "Two\nlines")
    assert (team.trained_ticks, team.births, weight_of(team.brains)) == (2460, 104, 16.037)
    assert team.weapon == opened("serpent.weapon")
    [milestone] = team.milestones
    assert (milestone.name, len(milestone.memories), weight_of(milestone.brains)) == (
        "Flag",
        256,
        7.355,
    )
    assert [(squad.name, squad.place) for squad in army.squads] == [
        ("Left", (-0.5, 0)),
        ("Right", (0, 0)),
    ]
    assert [weapon and weapon.name for weapon in army.weapons] == ["Ember Dart", None]


def test_a_scenario_with_a_team_and_a_weapon_in_it():
    scenario = opened("scenario.toml")
    assert (scenario.name, scenario.size, scenario.flag) == ("Übungsplatz", (400, 400), (50, 350))
    assert (scenario.goal.within, scenario.fitness.hit_target) == (300, 0.5)
    assert [(wall.start, wall.end) for wall in scenario.walls] == [((100, 200), (200, 200))]
    turret, soldier = scenario.enemies
    assert (turret.weapon.name, weight_of(scenario.teams[soldier.team].brains)) == (
        "Ember Dart",
        5.207,
    )
    # The file leaves these out, so their defaults are part of the format.
    assert (scenario.hit_points, scenario.spawn_radius, turret.arc, turret.rate) == (10, 20, 45, 45)


def test_a_recorded_course_with_advice_and_an_example():
    course, example = opened("course.toml"), opened("drive.example")
    assert (course.seed, [stage.ticks for stage in course.stages]) == (
        5,
        [1200, 420, 140, 490, 210],
    )
    assert course.stages[0].scenario == opened("scenario.toml")
    advise, imitate, arm, smite, *_ = (step.command for step in course.stages[3].steps)
    assert (advise.text, imitate.example) == ("if wall_ahead > 0.4 then turn left", example)
    assert (arm.weapon.name, smite) == ("Mint Serpent", Smite(92))
    samples = example.read(example.lives[0], course.rule_set)
    assert (example.ticks, samples.actions[-1, 1:].tolist()) == (30, [1, 1])
    assert "else if wall_ahead_right > 0.8 then turn left" in opened("advice.txt").text


def test_an_experiment_with_its_manifest_and_journal():
    experiment, versions = load_manifest(Path("experiment/manifest.json"))
    assert experiment == opened("experiment.toml")
    assert experiment.grid == {"evolution.selection": ("truncation", "rank")}
    assert versions["drillyard"] == "0.1.0"
    runs = Journal(Path("experiment/journal.jsonl"), RunResult).results.values()
    assert [run.stages[0][:3] for run in runs] == [("Seek", 0, 20)] * 2


@pytest.mark.parametrize(
    ("name", "ending", "place", "volleys"),
    [
        ("rifles.replay", ("red", 907, 2429), [384, 278], 0),
        ("volleys.replay", ("red", 371, 283), [129, 83], 2),
    ],
)
def test_a_replay(name, ending, place, volleys):
    replay = opened(name)
    frame = replay.frame(100)
    assert (replay.winner, replay.ticks, len(replay.shots)) == ending
    assert ([round(frame.x[0]), round(frame.y[0])], len(frame.volleys)) == (place, volleys)


def test_a_run_that_was_left_rewound():
    run = opened("rewound.run")
    training, tick = run.resume(0)
    assert (tick, training.tick, training.scenario.name) == (2460, 2460, "Duel")
    assert {type(entry.command) for entry in training.timeline.log} == set(get_args(Command))
    team = training.team()
    assert (team.name, team.trained_ticks, team.births, weight_of(team.brains)) == (
        "Éclaireurs",
        2460,
        104,
        28.003,
    )
    kept = opened("kept.team")  # its best two, saved before the rewind
    assert (team.resized(2).brains, team.weapon) == (kept.brains, kept.weapon)
    assert team.milestones == kept.milestones
    assert weight_of(training.rival_team().brains) == -0.863
    assert weight_of(each.brain for each in training.chronicle.champions) == 9.844
    assert (len(training.chronicle.censuses), len(training.history()["success"])) == (17, 82)
    assert run.desk.drafts == {"Mine": opened("scenario.toml")}
    course, progress = msgspec.json.decode(run.desk.course, type=tuple[Course, Progress])
    assert (course.name, progress.tick) == ("Drill", tick)
    training.redo()
    assert training.scenario.lifetime == 90
    training.advance(300)
    assert training.team().births > team.births
    assert training.rival_team().births > run.red_team.births


LATER_RELEASE = """
import json, pathlib
from drillyard_sim.files.runs import load_run
training, _ = load_run(pathlib.Path("rewound.run")).resume(0)
senses = training.team().senses
brains = *training.team().brains, *(each.brain for each in training.chronicle.champions)
sources = [[(*senses, *["neuron"] * 999)[node] for node in b.genome.sources] for b in brains]
training.advance(2)
print(json.dumps([len(senses), training.tick, [sorted(each) for each in sources]]))
"""


def test_a_run_opens_in_an_engine_with_other_arrays_and_one_more_sense(tmp_path):
    """That engine runs as plain Python, which saves compiling it."""
    package = shutil.copytree(ROOT / "sim" / "drillyard_sim", tmp_path / "later" / "drillyard_sim")
    for name, old, new in (
        ("state.py", "    squad=_ints(),", "    morale=_floats(3),\n    squad=_floats(),"),
        ("walls.py", "_CELLS = 32", "_CELLS = 2"),
        ("constants.py", '    "wounds":', '    "morale": "New",\n    "wounds":'),
    ):
        text = (package / "engine" / name).read_text("utf-8")
        assert old in text
        (package / "engine" / name).write_text(text.replace(old, new), "utf-8")
    env = os.environ | {"PYTHONPATH": str(package.parent), "NUMBA_DISABLE_JIT": "1"}
    answer = subprocess.check_output([sys.executable, "-c", LATER_RELEASE], env=env)

    run = opened("rewound.run")
    names = np.array([*run.team.senses, *["neuron"] * 999])
    brains = *run.team.brains, *(each.brain for each in run.memoir.chronicle.champions)
    sources = [sorted(names[brain.genome.sources]) for brain in brains]
    assert json.loads(answer) == [len(run.team.senses) + 1, 2462, sources]


def read_places(path):
    with blaming(path):
        return checkpoints._PLACES.unwrap(path.read_text("utf-8"))


def test_a_checkpoint():
    [path] = Path("checkpoint").glob("*.run")
    assert read_places(path.with_suffix(".json")) == {500: Progress(0, 500)}
    assert load_any(path).team.trained_ticks == 500


def test_a_tournament():
    folder = ResultsFolder(Path("tournament"))
    results, outcomes = folder.read(), [Outcome(0, 2, "red", 281), Outcome(1, 0, "blue", 201)]
    assert [game.outcome for game in results.games] == outcomes
    assert list(Journal(folder.journal, Outcome).results.values()) == outcomes
    winner = results.standings[0]
    assert (winner.rating, folder.team(results.entrants[winner.entrant]).name) == (1723, "Rushers")


def test_an_unfinished_sparring_keeps_its_best_until_it_has_caught_up():
    folder = SparringFolder(Path("sparring"))
    record = folder.read()
    assert (record.matches, record.start, folder.opponent(0).name) == (5000, "Marksmen", "Rushers")
    assert (record.standing.generation, weight_of(record.standing.best.brains)) == (1, 5.269)
    assert len(Journal(Path("sparring/journal.jsonl"), Bout).results) == 138
    folder.spar(Crew(1), lambda record: None, should_stop=lambda: True)
    assert folder.read() == record


def test_the_players_progress_and_weapons():
    progress, record = load_progress(Path("campaign.toml")), load_record(Path("range.json"))
    assert (progress.scores, progress.beaten) == ({"1-sliders": 0.9}, ("Rookies",))
    assert (progress.mission, progress.mission_run, progress.own_run) == (
        "2-flag",
        "b.run",
        "a.run",
    )
    assert (record.held, record.best_score) == ((opened("serpent.weapon"),), 4200)
    assert [weapon.name for weapon in record.undecided] == ["Ember Dart"]
    collection = Collection(Path("weapons"))
    [heir] = collection.weapons
    assert (heir.name, heir.fingerprint) == ("Heir", "c08ab6db9558c317")
    assert collection.find(heir.parents[0]).generation == 0


def test_a_report_cards_result():
    [path] = Path("report-cards").iterdir()
    plan = {("row", "column"): type("Job", (), {"key": path.stem})}
    sitting = Sitting(lambda: plan, path.parent, only_recall=True)
    sitting.wait()
    assert list(sitting.results.values()) == [(16, 2)]


def test_the_librarys_population_and_network():
    population, network = Population.load("population.json"), Network.load("network.json")
    assert (population.size, population.evaluations) == (6, 60)
    assert population.best.genome == network.genome
    assert network([0, 1]) == pytest.approx([0.8042], abs=1e-4)
    population.tell(population.ask(), 0.0)
    assert population.evaluations == 61


READERS = {
    **dict.fromkeys(["*.team", "*.weapon", "*.replay", "*.run", "*.example", "*.txt"], load_any),
    **dict.fromkeys(["scenario.toml", "course.toml", "experiment.toml"], load_any),
    "campaign.toml": load_progress,
    "range.json": load_record,
    "checkpoint/*.json": read_places,
    "*/manifest.json": load_manifest,
    "*/journal.jsonl": lambda path: Journal(path, object),
    "*/tournament.json": lambda path: ResultsFolder(path.parent).read(),
    "*/sparring.json": lambda path: SparringFolder(path.parent).read(),
    "population.json": Population.load,
    "network.json": Network.load,
}


@pytest.mark.parametrize("pattern", READERS)
def test_a_newer_version_is_refused_by_name(pattern):
    def newer(data):
        if data.startswith(b"\x1f\x8b"):
            return gzip.compress(newer(gzip.decompress(data)))
        return re.sub(rb'(version[":= ]+)\d+', rb"\g<1>99", data, count=1)

    path = min(Path().glob(pattern))
    if path.suffix == ".run":
        repack(path, "run.json", newer)
    else:
        path.write_bytes(newer(path.read_bytes()))
    with pytest.raises((UserError, ValueError), match=f"{path.name}.*version 99.* needs a newer"):
        READERS[pattern](path)


@pytest.mark.parametrize("kind", ["tournament", "sparring"])
def test_a_cut_record_is_refused_by_name(kind):
    path = Path(kind, f"{kind}.json")
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(UserError, match=f"{path.name}: the {kind} is damaged or cut short"):
        READERS[f"*/{path.name}"](path)
