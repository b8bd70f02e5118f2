import csv
import json
import subprocess
import sys

from PIL import Image

from drillyard_sim.files.experiments import load_experiment
from drillyard_sim.files.scenarios import save_scenario, shipped_scenario
from drillyard_sim.jobs.processes import Processes
from drillyard_sim.jobs.runner import Crew
from drillyard_sim.lab.study import Study
from drillyard_sim.lab.tables import TABLE_NAMES
from tests.app.test_cli import drillyard  # noqa: F401 (a fixture)

EXPERIMENT = """
seeds = 2
exams = ["mine"]
layouts = 1

[[conditions]]
name = "=Café"
stages = [{ scenario = "mine", seconds = 20 }, { seconds = 10, fitness.stand_ground = 0.5 }]

[grid]
population = [6, 10]

[[battles]]
earlier = "own"
army = 2
games = 1
map = { size = [100, 100], hit_points = 1 }
"""


def test_stop_resume_rerun_and_replay(drillyard, tmp_path, monkeypatch):  # noqa: F811
    source, first, second = tmp_path / "trial.toml", tmp_path / "first", tmp_path / "second"
    source.write_text(EXPERIMENT, encoding="utf-8")
    save_scenario(shipped_scenario("seek"), tmp_path / "mine.toml")
    counts, in_a_child = [], Processes._do
    monkeypatch.setattr(Processes, "_do", in_this_process)  # a worker takes a second to start
    stopped = Study(load_experiment(source), first).run(Crew(1), counts.append, lambda: any(counts))
    assert (stopped.run_count, stopped.is_complete) == (1, False)
    assert len(rows_of(first / "runs.csv")) == 2

    status, out, _ = drillyard("experiment trial.toml --out first --jobs 1 --json")
    facts = json.loads(out, parse_constant=lambda word: 1 / 0)
    assert (status, facts["runs"], facts["reused"], facts["complete"]) == (0, 4, 1, True)
    assert len(facts["summary"]) == len(rows_of(first / "summary.csv"))
    assert len(rows_of(first / "battles.csv")) == len(rows_of(first / "exams.csv")) == 8
    for name in ("curves.png", "summary.png"):
        with Image.open(first / name) as picture:
            assert (0, 114, 178) in {colour for _, colour in picture.getcolors(10**6)}

    monkeypatch.setattr(Processes, "_do", in_a_child)
    source.unlink()
    (tmp_path / "mine.toml").unlink()
    _, out, _ = drillyard("experiment first/manifest.json --out second --jobs 2")
    assert "Stage 2. Exam on unseen layouts: mine" in out
    for name in TABLE_NAMES:
        assert (first / name).read_bytes() == (second / name).read_bytes()

    last = rows_of(first / "runs.csv")[-1]
    assert (last["condition"], last["population"]) == ("'=Café", "10")
    trained = json.loads(drillyard(f"train first/{last['course_file']} --out a.team --json")[1])
    assert trained["state_hash"] == last["state_hash"]


def test_pictures_need_no_window():
    code = (
        "import sys, drillyard_app.pictures.experiments as e; e.width_of('a'); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"arcade", "pyglet", "imgui_bundle"} & set(modules)


def in_this_process(_, job):
    return job.function(*(blob.data for blob in job.blobs), *job.arguments)


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))
