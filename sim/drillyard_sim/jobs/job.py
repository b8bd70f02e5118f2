"""A job, and what the runner asks of whoever does it."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import msgspec

import rtneat


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


@cache
def code_digest() -> str:
    """Stands for the code that decides a result, on any system."""
    packages = Path(rtneat.__file__).parent, Path(__file__).parents[1]
    sources = (
        path.read_bytes().replace(b"\r\n", b"\n")
        for package in packages
        for path in sorted(package.rglob("*.py"), key=Path.as_posix)
    )
    return digest_of(b"".join(sources))


def _spelt_out(value: Any) -> Any:
    """With every field. msgspec omits defaults by identity, so equal values could differ."""
    if isinstance(value, msgspec.Struct) and not value.__struct_config__.array_like:
        fields = map(_spelt_out, msgspec.structs.astuple(value))
        config = value.__struct_config__
        tag = {config.tag_field: config.tag} if config.tag else {}
        return tag | dict(zip(value.__struct_encode_fields__, fields, strict=True))
    if isinstance(value, dict):
        return {key: _spelt_out(each) for key, each in value.items()}
    if isinstance(value, tuple):  # an item at a time, so that other threads can run in between
        return [msgspec.Raw(msgspec.json.encode(_spelt_out(each))) for each in value]
    return value


class Blob(NamedTuple):
    """A large input that many jobs share. It travels with them, so workers need no shared disk."""

    digest: str
    data: bytes

    @classmethod
    def of(cls, value: object) -> Blob:
        data = msgspec.json.encode(_spelt_out(value))
        return cls(digest_of(data), data)


class Job(NamedTuple):
    """The call `function(*data of the blobs, *arguments)`, whose result depends on nothing else.

    Workers import the function by name. Its arguments and result must be fit for JSON.
    """

    function: Callable[..., Any]
    blobs: tuple[Blob, ...] = ()
    arguments: tuple[Any, ...] = ()

    @property
    def key(self) -> str:
        """Changes with anything that could change the result."""
        name = f"{self.function.__module__}.{self.function.__qualname__}"
        facts = code_digest(), name, [blob.digest for blob in self.blobs], self.arguments
        return digest_of(msgspec.json.encode(facts))


class Pending(Protocol):
    def add_done_callback(self, callback: Callable[[Any], object], /) -> None: ...

    def result(self) -> Any: ...


class Workers(Protocol):
    @property
    def capacity(self) -> int:
        """How many unfinished jobs keep every worker busy."""

    def submit(self, job: Job) -> Pending: ...

    def collect(self, finished: Pending) -> Any:
        """The job's result. Raises what the job raised, or a UserError if it was lost."""

    def close(self) -> None:
        """Drop the unfinished jobs."""
