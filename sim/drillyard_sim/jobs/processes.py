"""Workers on this machine: child processes that are replaced when they die.

`ProcessPoolExecutor` won't do: one death breaks the whole pool, a running job can't be dropped,
and its workers outlive a killed parent.
"""

import contextlib
import logging
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from drillyard_sim import warmup
from drillyard_sim.errors import UserError
from drillyard_sim.jobs import worker
from drillyard_sim.jobs.job import Job, Pending

_ATTEMPTS = 3
_ADVICE = "If memory is short, use fewer workers. What was done is kept."
_log = logging.getLogger(__name__)


def ensure_compiled() -> None:
    """Call this once on a machine before its workers start, or each would do the first compile."""
    if not warmup.is_warm():
        _log.warning(warmup.prepare())
        warmup.warm_up(lambda step: None)


class Processes:
    """A thread waits on each child, because Windows can't poll a pipe."""

    def __init__(self, count: int) -> None:
        ensure_compiled()
        self.capacity = 2 * count
        self._threads = ThreadPoolExecutor(count)
        self._children: dict[int, subprocess.Popen[bytes]] = {}  # by thread
        self._lock = threading.Lock()
        self._is_closed = False

    def submit(self, job: Job) -> Future[Any]:
        return self._threads.submit(self._do, job)

    def collect(self, finished: Pending) -> Any:
        return finished.result()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for child in self._children.values():
                child.kill()
        self._threads.shutdown(cancel_futures=True)
        for child in self._children.values():
            _bury(child)

    def _do(self, job: Job) -> Any:
        call = pickle.dumps((job.function, (*(blob.data for blob in job.blobs), *job.arguments)))
        for attempt in range(_ATTEMPTS):
            child = self._child()
            if attempt:
                _log.warning("A worker died. Another is doing its job again.")
            assert child.stdin and child.stdout
            try:
                child.stdin.write(call)
                child.stdin.flush()
                result, error = pickle.load(child.stdout)
            except OSError, EOFError, pickle.UnpicklingError:
                _bury(child)
                continue
            if error:
                raise error
            return result
        raise UserError(
            f"{_ATTEMPTS} workers in a row died on one job, the last with status "
            f"{child.returncode}. {_ADVICE}"
        )

    def _child(self) -> subprocess.Popen[bytes]:
        thread = threading.get_ident()
        with self._lock:
            if self._is_closed:
                raise RuntimeError("the workers have been dismissed")
            if thread not in self._children or self._children[thread].returncode is not None:
                try:
                    self._children[thread] = _spawn()
                except OSError as error:
                    cause = f"A worker can't be started ({error.strerror})."
                    raise UserError(f"{cause} {_ADVICE}") from None
            return self._children[thread]


def _spawn() -> subprocess.Popen[bytes]:
    # Apart from the terminal's group or console, so that Ctrl-C reaches the parent alone.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", worker.__name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
        process_group=0,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _bury(child: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError), child:  # which closes its pipes and waits for it
        child.kill()
