"""Manifests: a whole experiment as JSON, with the versions that ran it."""

import contextlib
import platform
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from drillyard_sim.courses.course import Course
from drillyard_sim.files.disk import MAX_FILE_BYTES, blaming, check_version, read_text
from drillyard_sim.files.schema import plainly
from drillyard_sim.jobs.job import code_digest
from drillyard_sim.lab.checks import check_experiment
from drillyard_sim.lab.experiment import Experiment
from drillyard_sim.rules import RULES
from drillyard_sim.team import Team

MANIFEST_NAME = "manifest.json"
FORMAT = "drillyard-experiment"
VERSION = 1


class _Envelope(msgspec.Struct):
    """Read first, so that a newer file is refused for its version and not for its content."""

    format: Any = None
    version: Any = None
    versions: dict[str, str] = {}
    experiment: msgspec.Raw = msgspec.Raw(b"null")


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
    envelope = {"format": FORMAT, "version": VERSION, "versions": current_versions()}
    data = msgspec.json.encode(envelope | {"experiment": experiment}) + b"\n"
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(f"with its teams, it is larger than {MAX_FILE_BYTES // 2**20} MB")
    return data


def load_manifest(path: Path) -> Manifest:
    with blaming(path):
        envelope = _envelope(path)
        try:
            experiment = _validated(msgspec.json.decode(envelope.experiment, type=Experiment))
        except msgspec.ValidationError as error:
            raise ValueError(f"the manifest is damaged: {plainly(error)}") from None
        check_experiment(experiment)
        return Manifest(experiment, envelope.versions)


def _validated(value: Any) -> Any:
    """With every team in it checked and wired to today's senses, wherever it lies."""
    match value:
        case Team():
            return value.validated()
        case Course(rules=rules) if rules not in RULES:
            raise ValueError(f"its rules are {rules!r}; known rules: {', '.join(RULES)}")
        case msgspec.Struct():
            fields = msgspec.structs.asdict(value)
            return msgspec.structs.replace(value, **_validated(fields))
        case dict():
            return {key: _validated(each) for key, each in value.items()}
        case tuple() if value and isinstance(value[0], msgspec.Struct):
            return tuple(map(_validated, value))
    return value


def manifest_name(path: Path) -> str:
    """That of its experiment."""
    with blaming(path):
        return msgspec.json.decode(_envelope(path).experiment, type=_Named).name


def _envelope(path: Path) -> _Envelope:
    envelope = _Envelope()
    with contextlib.suppress(msgspec.DecodeError):
        envelope = msgspec.json.decode(read_text(path), type=_Envelope)
    if envelope.format != FORMAT:
        raise ValueError("this isn't the manifest of a Drillyard experiment, or it is damaged")
    check_version(envelope.version, VERSION)
    return envelope
