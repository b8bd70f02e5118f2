import math
from types import SimpleNamespace

import msgspec
import numpy as np
import pytest

from drillyard_sim.courses.player import CoursePlayer
from drillyard_sim.engine.constants import SUCCESS
from drillyard_sim.errors import UserError
from drillyard_sim.exam import unseen_exam
from drillyard_sim.files.experiments import load_experiment
from drillyard_sim.files.folders import shipped
from drillyard_sim.files.manifests import encode_manifest, load_manifest
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.jobs.job import Blob
from drillyard_sim.lab.curves import learning_curve
from drillyard_sim.lab.intervals import compare, estimate
from drillyard_sim.lab.mastery import MasteryWatch
from drillyard_sim.lab.results import Mark, RunResult, Sample, StageResult
from drillyard_sim.lab.run import play_run
from drillyard_sim.lab.study import Study
from drillyard_sim.lab.summary import summarise
from drillyard_sim.training import Training

PLAIN = '[[conditions]]\nname = "Plain"\nscenario = "seek"\nseconds = 100\n'
OTHER = PLAIN.replace("Plain", "Other")
TWO_STAGES = '[[conditions]]\nname = "Two"\nstages = [{scenario="seek", ticks=9}, {ticks=9}]\n'


@pytest.fixture
def load(tmp_path):
    def loaded(text):
        (tmp_path / "trial.toml").write_bytes(text.encode())
        return load_experiment(tmp_path / "trial.toml")

    return loaded


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"seeds = 0\n{PLAIN}", "line 1: seeds"),
        (f"version = 2\n{PLAIN}", "line 1: .*newer"),
        (PLAIN.replace("conditions", "condition"), "nearest known one is `conditions`"),
        ("seeds = 3", "missing key `conditions`"),
        ('[[stages]]\nscenario = "seek"', "isn't an experiment but a course"),
        (PLAIN.replace("seek", "seak"), "line 3: conditions 1: scenario: .*Did you mean seek"),
        (PLAIN.replace("seconds", "secnds"), "line 4: conditions 1: unknown key `secnds`"),
        (f"{PLAIN}seeds = 3", "line 5: .*belongs at the top"),
        (f'{PLAIN}course = "x"', "line 3: .*`scenario` can't stand beside"),
        (f'{PLAIN}advice = "if wal > 1 then fire"', "line 5: .*wal"),
        (PLAIN + PLAIN, "line 5: conditions 2: `Plain` is given twice"),
        (PLAIN.replace("Plain", "a\\nb"), "one line"),
        (f'exams = [\n"seek",\n"sandbox"]\n{PLAIN}', r"line 3: exams 2: .*no \[goal\]"),
        (f"{PLAIN}[grid]\npopulation = 50", "line 6: .*needs a list"),
        (f"{PLAIN}[grid]\npopulation = [\n50,\n1]", "line 8: .*population"),
        (f"{PLAIN}[grid]\npopulation = [9, 9.0]", "line 6: .*twice"),
        (f"{PLAIN}[grid]\nevolution.nuge = [1]", "line 6: .*nearest known one is `nudge`"),
        (f"{PLAIN}[grid]\ngoal.at_least = [90]\ngoal.at_most = [10]", "line 5: grid: with "),
        (f"{PLAIN}[grid]\ndoubt={[*range(15)]}\narmy={[*range(1, 16)]}", "line 5: .*225 variants"),
        (f"seeds = 1000\n{PLAIN}[grid]\ndoubt = {[*range(11)]}", "line 1: .*11,000 runs"),
        (PLAIN.replace("100", "1e8"), "soldier-ticks"),
        (f"{PLAIN}[[battles]]\ngames = 1", "line 5: .*either a `team`"),
        (f'{PLAIN}[[battles]]\nteam = "rusher"', "line 6: .*Did you mean rushers"),
        (f'{PLAIN}[[battles]]\nearlier = "own"', "line 5: .*no earlier teams"),
        (f'{TWO_STAGES}[[battles]]\nearlier = "rival"', "line 4: .*no earlier rival"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(load, text, message):
    with pytest.raises(UserError, match=f"trial.toml: .*{message}"):
        load(text)


def test_a_file_means_the_same_however_it_is_spelt(load):
    plain = load(f'{PLAIN}[grid]\nevolution.selection = ["rank"]\npopulation = [10]')
    loud = PLAIN.replace("seconds", "Seconds").replace("conditions", "CONDITIONS")
    text = f'\ufeff{loud}[Grid]\n"Evolution.Selection" = ["Rank"]\nPopulation = [10.0]'
    assert load(text.replace("\n", "\r\n")) == plain


def test_the_grid_is_crossed_with_the_conditions(load):
    variants = load(f"{PLAIN}{TWO_STAGES}[grid]\nevolution.nudge = [1, 2]").variants()
    assert [(each.label, each.control) for each in variants] == [
        ("Plain, nudge = 1", None),
        ("Two, nudge = 1", 0),
        ("Plain, nudge = 2", 0),
        ("Two, nudge = 2", 2),
    ]
    assert [stage.settings for stage in variants[3].course.stages] == 2 * [{"evolution.nudge": 2}]


def test_shipped_experiments_have_twenty_seeds_and_survive_a_manifest(tmp_path):
    assert "selection" in shipped("experiment")
    for path in shipped("experiment").values():
        experiment = load_experiment(path)
        assert experiment.seeds >= 20
        (tmp_path / "m.json").write_bytes(encode_manifest(experiment))
        again = load_manifest(tmp_path / "m.json")
        assert (Blob.of(again.experiment), again.differences()) == (Blob.of(experiment), [])


def test_a_manifest_with_a_damaged_team_is_refused(load, tmp_path):
    data = msgspec.json.decode(encode_manifest(load(f'{PLAIN}[[battles]]\nteam = "rushers"')))
    data["experiment"]["trials"]["battles"][0]["opponent"]["senses"].append("smell")
    (tmp_path / "m.json").write_bytes(msgspec.json.encode(data))
    with pytest.raises(UserError, match="smell"):
        load_manifest(tmp_path / "m.json")


def test_only_its_own_folder_is_written_to(load, tmp_path):
    experiment, out = load(PLAIN), tmp_path / "out"
    with pytest.raises(UserError, match="aren't an experiment's"):
        Study(experiment, tmp_path)
    with pytest.raises(UserError, match="this is a file"):
        Study(experiment, tmp_path / "trial.toml")
    Study(experiment, out).folder.begin(experiment)
    Study(experiment, out).folder.write({"runs.csv": b"ours", "summary.csv": b"ours too"})
    (out / "summary.csv").write_bytes(b"annotated")
    Study(experiment, out).folder.begin(experiment)
    tables = {path.name: path.read_bytes() for path in out.glob("*.csv")}
    assert tables == {"summary (edited).csv": b"annotated"}
    Study(load(f"seeds = 40\n{PLAIN}"), out)
    with pytest.raises(UserError, match="another experiment, `trial`"):
        Study(load(f'name = "Else"\n{PLAIN}'), out)
    (out / "manifest.json").write_text('{"name": "My web app"}')
    with pytest.raises(UserError, match="isn't a Drillyard experiment"):
        Study(experiment, out)


def test_trials_come_before_the_next_stage_and_leave_the_run_alone(load):
    experiment = load(
        'exams = ["seek"]\nlayouts = 1\n[[conditions]]\nname = "Both"\nstages = [\n'
        '{ scenario = "seek", seconds = 30 },\n'
        '{ scenario = "wall", seconds = 5, advice = "always turn left", steps = [\n'
        "{ tick = 40, fitness.stand_ground = 1 }, { tick = 50, smite = 99999 } ] }]"
    )
    course = experiment.conditions[0].course
    run = play_run(Blob.of(course).data, Blob.of(experiment.trials).data, 4)
    whole = CoursePlayer.start(course, seed=4)
    whole.advance(course.most_ticks)
    assert run.state_hash == whole.training.state_hash()
    alone = Training(shipped_scenario("seek"), seed=4)
    alone.advance(900)
    first, second = run.stages
    assert first.marks == (Mark("seek", *unseen_exam(alone.team(), alone.scenario, 4, 1)),)
    assert first.success_rate == alone.success_rate > 0
    assert (second.started, second.seconds, len(second.refusals)) == (30, 5, 1)


@pytest.mark.parametrize("population", [50, 80])
def test_a_rate_that_slips_must_be_held_again(population):
    army = {"finished": 0, "count": population, "outcomes": np.zeros((SUCCESS + 1, 100))}
    training = SimpleNamespace(tick=300, world=SimpleNamespace(blue=army))
    watch = MasteryWatch(training)
    # The 45th success after the six failures, which is life 171, makes 90% again.
    for life, success in enumerate([1] * 120 + [0] * 6 + [1] * 145):
        assert watch.seconds is None
        army["outcomes"][SUCCESS, life % population] = success
        army["finished"] += 1
        training.tick += 30
        watch.look()
    assert watch.seconds == 171


def test_intervals_cover_the_truth_about_19_times_in_20():
    rng = np.random.default_rng(0)
    intervals = [estimate(rng.normal(3, 1, 30).tolist(), np.mean) for _ in range(300)]
    assert 0.90 < np.mean([each.low < 3 < each.high for each in intervals]) < 0.98


def test_comparisons_are_paired_by_seed():
    control = [float(n) for n in range(1, 21)]
    difference, _ = compare([n + 2 for n in control], control, np.mean)
    assert difference == pytest.approx((2, 2, 2))
    assert compare([n / 2 for n in control], control, np.median)[1] == (0.5, 0.5, 0.5)
    assert compare(control, [n - 10 for n in control], np.mean)[1] is None


def stage(learned=None, seconds=100.0, started=0.0, passes=0):
    return StageResult("", started, seconds, True, learned, 1, (Mark("A", 10, passes),), (), ())


def test_runs_that_never_learn_are_counted(load):
    slow = {seed: RunResult((stage(40 if seed < 2 else None),), (), "") for seed in range(5)}
    quick = {seed: RunResult((stage(25 if seed else None, 50),), (), "") for seed in range(5)}
    control, other, *_ = summarise(load(PLAIN + OTHER).variants(), [slow, quick])
    assert (control.failures, control.estimate.value) == (3, math.inf)
    assert (other.failures, other.estimate.value) == (1, 25)
    assert (other.ratio.value, other.difference.value, other.bound) == (0.25, -75, "at most")
    assert (other.ratio.low, other.ratio.high, other.difference.low) == (0, math.inf, -math.inf)
    assert summarise(load(PLAIN + OTHER).variants(), [slow, slow])[1].ratio is None


def test_a_run_in_which_no_life_ended_has_no_success_rate(load):
    rates = [stage()._replace(success_rate=rate) for rate in (None, 0.8)]
    runs = {seed: RunResult((each,), (), "") for seed, each in enumerate(rates)}
    findings = summarise(load(PLAIN).variants(), [runs])
    assert [f.estimate.value for f in findings if f.measure.name == "success_rate"] == [0.8]


def test_courses_are_compared_where_they_end(load):
    direct = RunResult((stage(80, passes=5),), (), "")
    staged = RunResult((stage(passes=9), stage(20, started=100, passes=6)), (), "")
    findings = summarise(load(PLAIN + TWO_STAGES).variants(), [{1: direct}, {1: staged}])
    last = {each.measure.name: each for each in findings if each.stage == 2}
    assert last["seconds_to_learn"].ratio.value == 0.25
    assert last["seconds_from_start"].ratio.value == 1.5
    assert last["exam"].difference.value == pytest.approx(0.1)
    assert last["exam_loss"].estimate == (pytest.approx(0.3), None, None)


def test_a_run_that_ends_early_keeps_its_rate_in_the_curve():
    def run(*rates):
        curve = tuple(Sample(time, 1, rate, 0, 0) for time, rate in enumerate(rates, 1))
        return RunResult((stage(),), curve, "")

    curve = learning_curve({1: run(None, None, 1.0), 2: run(None, 0.2, 0.0, 0.5)})
    np.testing.assert_allclose(curve.mean, [np.nan, 0.2, 0.5, 0.75])
    assert (curve.low[-1], curve.high[-1]) == (0.5, 1)
    assert learning_curve({1: run(None)}) is learning_curve({}) is None
