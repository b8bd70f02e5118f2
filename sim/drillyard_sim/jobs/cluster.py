"""Workers on other machines, through a Dask scheduler. Only this module imports Dask."""

import secrets
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any

from distributed import Client, Future, KilledWorker
from distributed.comm import get_address_host

from drillyard_sim.errors import UserError
from drillyard_sim.jobs.job import Blob, Job, Pending, code_digest
from drillyard_sim.jobs.processes import ensure_compiled

_CONNECT_SECONDS = 10
_SECONDS_BETWEEN_COUNTS = 5
_JOBS_PER_THREAD = 8  # enough to hide the network's delay


class Cluster:
    def __init__(self, address: str) -> None:
        self._address = address
        try:
            get_address_host(address)  # a client made with a malformed address never closes
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise UserError(f"{address}: no Dask scheduler answers there ({error})") from None
        self._blobs: dict[str, Future] = {}
        self._threads, self._next_count = 0, 0.0
        # One worker on each machine does the first compile, and the jobs wait for that.
        members = self._client.scheduler_info(n_workers=-1)["workers"]
        one_per_host = {facts["host"]: name for name, facts in members.items()}
        self._compiles = [
            self._client.submit(ensure_compiled, workers=[w], allow_other_workers=True, pure=False)
            for w in one_per_host.values()
        ]

    @property
    def capacity(self) -> int:
        if time.monotonic() >= self._next_count:  # workers come and go
            self._next_count = time.monotonic() + _SECONDS_BETWEEN_COUNTS
            self._threads = sum(self._guarded(self._client.nthreads).values())
        return _JOBS_PER_THREAD * max(self._threads, 1)

    def submit(self, job: Job) -> Pending:
        def send() -> Pending:
            inputs = (*map(self._sent, job.blobs), *job.arguments)
            return self._client.submit(
                _call, code_digest(), self._compiles, job.function, *inputs, pure=False
            )

        return self._guarded(send)

    def collect(self, finished: Pending) -> Any:
        return self._guarded(finished.result)

    def close(self) -> None:
        self._client.close()

    def _sent(self, blob: Blob) -> Future:
        # Scattered data would die with its worker. The scheduler keeps a task, and can redo it.
        if blob.digest not in self._blobs:
            key = f"blob-{secrets.token_hex(16)}"
            self._blobs[blob.digest] = self._client.submit(bytes, blob.data, key=key)
        return self._blobs[blob.digest]

    def _guarded(self, action: Callable[[], Any]) -> Any:
        try:
            return action()
        except KilledWorker:
            cause = "several workers in a row died on one job"
        except ImportError as error:
            cause = f"Drillyard must be installed on the scheduler and on every worker ({error})"
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, CancelledError | OSError):
                raise
            cause = "the connection to the scheduler was lost"
        raise UserError(f"{self._address}: {cause}. What was done is kept.")


def _call(code: str, _compiles: object, function: Callable[..., Any], *arguments: Any) -> Any:
    if code != code_digest():
        raise UserError("A Dask worker has another version of Drillyard. Install the same on all.")
    return function(*arguments)
