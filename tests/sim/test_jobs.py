import pickle

import msgspec
import psutil
import pytest

from drillyard_sim.errors import UserError
from drillyard_sim.files.folders import shipped
from drillyard_sim.files.scenarios import shipped_scenario
from drillyard_sim.jobs.job import Blob, Job
from drillyard_sim.jobs.journal import Journal
from drillyard_sim.jobs.runner import Crew, run_jobs
from tests.sim import chores


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal.jsonl"


def multiples(number):
    return [Job(chores.scaled, (Blob.of(number),), (factor,)) for factor in range(6)]


def test_results_come_in_order_and_only_unchanged_jobs_are_reused(path):
    assert run_jobs(multiples(7), Journal(path, int), Crew(3)) == [0, 7, 14, 21, 28, 35]
    path.write_bytes(path.read_bytes()[:-3])  # as a kill would leave it
    counts = []
    results = run_jobs(multiples(7) + multiples(1), Journal(path, int), Crew(1), counts.append)
    assert results == [0, 7, 14, 21, 28, 35, 0, 1, 2, 3, 4, 5]
    assert (counts[0], counts[-1]) == (5, 12)
    assert len(Journal(path, int).results) == 12


@pytest.mark.parametrize("name", shipped("scenario"))
def test_equal_values_make_equal_blobs(name):
    scenario = shipped_scenario(name)
    blob = Blob.of(scenario)
    assert blob == Blob.of(pickle.loads(pickle.dumps(scenario)))
    assert msgspec.json.decode(blob.data, type=type(scenario)) == scenario


def test_a_malformed_address_is_refused(path):
    with pytest.raises(UserError, match="scheduler"):
        run_jobs(multiples(1), Journal(path, int), Crew(scheduler="nonsense://127.0.0.1"))


def test_a_dead_worker_is_replaced(path, tmp_path, caplog):
    jobs = [Job(chores.die_once, (), (str(tmp_path / "died"),)), *multiples(2)]
    assert run_jobs(jobs, Journal(path, int), Crew(1)) == [1, 0, 2, 4, 6, 8, 10]
    assert caplog.text.count("A worker died") == 1


@pytest.mark.parametrize(("chore", "message"), [(chores.die, "died"), (chores.refuse, "luck")])
def test_a_hopeless_job_ends_the_run_and_the_rest_is_kept(path, chore, message):
    with pytest.raises(UserError, match=message):
        run_jobs([*multiples(2), Job(chore)], Journal(path, int), Crew(1))
    assert len(Journal(path, int).results) == 6


def test_stopping_drops_the_job_in_progress_and_leaves_no_worker(path):
    before = set(psutil.Process().children())
    journal, jobs = Journal(path, int), [Job(chores.nap, (), (seconds,)) for seconds in (0, 9999)]
    assert run_jobs(jobs, journal, Crew(2), should_stop=lambda: bool(journal.results)) == [0, None]
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize(
    ("content", "message"),
    [("my diary", "isn't a"), ('{"format": "drillyard-journal", "version": 2}', "newer")],
)
def test_a_foreign_journal_is_left_alone(path, content, message):
    path.write_text(content)
    with pytest.raises(UserError, match=message):
        Journal(path, int)
    assert path.read_text() == content
