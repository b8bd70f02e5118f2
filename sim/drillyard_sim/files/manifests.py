"""Manifests: a whole experiment as JSON, with the versions that ran it."""

import platform
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import msgspec

from drillyard_sim.files.disk import blaming, read_text
from drillyard_sim.files.envelopes import Envelope
from drillyard_sim.files.soundness import validated
from drillyard_sim.jobs.job import code_digest
from drillyard_sim.lab.checks import check_experiment
from drillyard_sim.lab.experiment import Experiment

MANIFEST_NAME = "manifest.json"
VERSION = 1
_MANIFEST = Envelope("experiment", VERSION, Experiment)


class _Provenance(msgspec.Struct):
    versions: dict[str, str] = {}


class _Named(msgspec.Struct):
    name: str


class Manifest(NamedTuple):
    experiment: Experiment
    versions: dict[str, str]

    def differences(self) -> list[str]:
        """What is no longer as it was, and so might change a result."""
        return [
            f"{name} was {self.versions.get(name, 'unknown')}, and is {now}"
            for name, now in current_versions().items()
            if self.versions.get(name) != now
        ]


def current_versions() -> dict[str, str]:
    return {name: version(name) for name in ("drillyard", "numba", "numpy", "pymunk")} | {
        "code": code_digest(),
        "python": platform.python_version(),
        "machine": f"{platform.system()} {platform.machine()}",
    }


def encode_manifest(experiment: Experiment) -> bytes:
    return _MANIFEST.wrap(experiment, versions=current_versions())


def load_manifest(path: Path) -> Manifest:
    with blaming(path):
        text = read_text(path)
        experiment = validated(_MANIFEST.unwrap(text))
        check_experiment(experiment)
        return Manifest(experiment, msgspec.json.decode(text, type=_Provenance).versions)


def manifest_name(path: Path) -> str:
    """That of its experiment."""
    with blaming(path):
        return Envelope("experiment", VERSION, _Named).unwrap(read_text(path)).name
