"""`experiment`."""

import os
from typing import Annotated

import typer

from drillyard_app.cli import output
from drillyard_app.cli.arguments import AsJson, FolderOut, Jobs, Scheduler, ready_crew
from drillyard_app.places import locate
from drillyard_sim.errors import UserError
lazy from drillyard_app.pictures.experiments import pictures
lazy from drillyard_sim.files.experiments import load_experiment
lazy from drillyard_sim.files.manifests import load_manifest
lazy from drillyard_sim.lab.experiment import Experiment
lazy from drillyard_sim.lab.study import Study
lazy from drillyard_sim.lab.tables import finding_facts
lazy from drillyard_sim.lab.wording import summary_text


def experiment(
    file: Annotated[
        str, typer.Argument(help="An experiment file, a manifest, or a shipped experiment's name.")
    ],
    out: FolderOut,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Train under several conditions on many seeds, and compare them."""
    plan = _experiment_named(file)
    study, total = Study(plan, out), plan.run_count
    crew = ready_crew(jobs, scheduler)
    with output.interruptible() as interrupted, output.progress("Running", total) as show:
        report = study.run(
            crew,
            lambda done: show(done, f"{done:,} of {total:,} runs"),
            interrupted.is_set,
            pictures,
        )
    for refusal in report.refusals():
        output.note(refusal)
    facts = {
        "name": plan.name,
        "runs": report.run_count,
        "reused": study.reused,
        "complete": report.is_complete,
        "summary": [finding_facts(each) for each in report.findings],
    }
    reused = f", {study.reused:,} of them from before" if study.reused else ""
    lines = [
        f"{plan.name}: {report.run_count:,} of {total:,} runs{reused}.",
        "Brackets hold 95% intervals. A ratio or a signed difference is to the control"
        + (", at the same point of the grid." if plan.grid else "."),
        summary_text(report.findings),
        f"\nThe tables, pictures and runs are in {out}",
    ]
    output.report(as_json, facts, "\n".join(lines))
    if not report.is_complete:
        output.stop_early("The same command does the remaining runs.")


def _experiment_named(name: str) -> Experiment:
    try:
        path = locate(name, "experiment")
    except UserError as error:
        if os.path.isdir(name):  # noqa: PTH112 (it takes overlong names calmly)
            raise UserError(f"{error}; to run it again, name its manifest.json") from None
        raise
    if path.suffix.lower() != ".json":
        return load_experiment(path)
    manifest = load_manifest(path)
    if differences := manifest.differences():
        output.note(f"The results may differ from the first time: {'; '.join(differences)}.")
    return manifest.experiment
