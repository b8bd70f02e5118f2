"""Running an experiment into a folder."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from drillyard_sim.jobs.job import Blob, Job
from drillyard_sim.jobs.journal import Journal
from drillyard_sim.jobs.runner import Crew, run_jobs
from drillyard_sim.lab.experiment import Experiment, Variant
from drillyard_sim.lab.folder import LabFolder
from drillyard_sim.lab.results import RunResult
from drillyard_sim.lab.run import play_run
from drillyard_sim.lab.summary import Finding, Runs, summarise
from drillyard_sim.lab.tables import tables


class Report(NamedTuple):
    experiment: Experiment
    variants: list[Variant]
    runs: list[Runs]  # for each variant
    findings: list[Finding]

    @property
    def run_count(self) -> int:
        return sum(map(len, self.runs))

    @property
    def is_complete(self) -> bool:
        return self.run_count == self.experiment.run_count

    def refusals(self) -> list[str]:
        """The first command in each stage of each variant that a run had to leave out."""
        firsts: dict[str, str] = {}
        for variant, runs in zip(self.variants, self.runs, strict=True):
            for run in runs.values():
                for number, stage in enumerate(run.stages, 1):
                    if stage.refusals:
                        firsts.setdefault(f"{variant.label}, stage {number}", stage.refusals[0])
        return [f"{place}: a step was left out. {cause}" for place, cause in firsts.items()]


class Study:
    """Making one checks the folder. Nothing is written until `run`."""

    def __init__(self, experiment: Experiment, out: Path) -> None:
        self.experiment, self.folder = experiment, LabFolder(out)
        self.folder.check_is_for(experiment)
        self.reused = 0  # runs that were done before

    def run(
        self,
        crew: Crew,
        progress: Callable[[int], object] = lambda done: None,
        should_stop: Callable[[], bool] = lambda: False,
        draw: Callable[[Report], Mapping[str, bytes]] = lambda report: {},
    ) -> Report:
        """Do the runs that the folder lacks, and write what there is, however this ends."""
        experiment, variants = self.experiment, self.experiment.variants()
        trials, courses = Blob.of(experiment.trials), [Blob.of(each.course) for each in variants]
        # Seed by seed, so that a stopped experiment is as fair as it can be.
        jobs = {
            (number, seed): Job(play_run, (course, trials), (seed,))
            for seed in experiment.all_seeds
            for number, course in enumerate(courses)
        }
        keys = {place: job.key for place, job in jobs.items()}
        self.folder.begin(experiment)
        journal = Journal(self.folder.journal, RunResult)
        self.reused = sum(key in journal.results for key in keys.values())
        try:
            run_jobs(list(jobs.values()), journal, crew, progress, should_stop)
        finally:
            done: list[dict[int, RunResult]] = [{} for _ in variants]
            for (number, seed), key in keys.items():
                if key in journal.results:
                    done[number][seed] = journal.results[key]
            report = Report(experiment, variants, list(done), summarise(variants, done))
            texts = tables(variants, done, report.findings)
            self.folder.write({name: text.encode() for name, text in texts.items()})
            self.folder.write(draw(report))
            self.folder.write_courses(variants, done)
        return report
