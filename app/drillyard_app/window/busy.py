"""Long work that reads like a plain call, while the window stays alive.

The work runs on a thread, and its caller waits. The game is neither advanced nor drawn from
meanwhile, so the work may use anything but ImGui and OpenGL.
"""

import ctypes
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from drillyard_sim.errors import UserError

_LONGEST_HOLD = 0.1  # seconds


class CancelledError(UserError):
    def __init__(self) -> None:
        super().__init__("It was cancelled.")


class _Interruption(BaseException):
    """As Ctrl-C is on the command line: it can come anywhere, and only `finally` sees it."""


class Task[R](threading.Thread):
    def __init__(self, title: str, work: Callable[[], R], can_cancel: bool) -> None:
        super().__init__(name=title, daemon=True)
        self.title, self.can_cancel = title, can_cancel
        self.share: float | None = None  # that is done, if the work tells
        self.ended = threading.Event()
        self._work = work
        self._results: list[R] = []
        self._error: BaseException = CancelledError()
        self._gate, self._is_working = threading.Lock(), False

    def run(self) -> None:
        try:
            try:
                self._is_working = True
                self._results.append(self._work())
            finally:
                with self._gate:
                    self._is_working = False
                    self._raise_in_thread(None)  # withdraws one that hasn't arrived
        except _Interruption:
            pass
        except BaseException as error:
            self._error = error
        finally:
            self.ended.set()

    def cancel(self) -> None:
        """Only once, so that the work can tidy up in peace."""
        with self._gate:
            if self.can_cancel and self._is_working:
                self.can_cancel = False
                self._raise_in_thread(ctypes.py_object(_Interruption))

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep the work waiting, for a moment at most, in case it has a lock that we need.

        Work with small arrays lets go of the interpreter and takes it again too quickly for
        another thread to get in, and a whole picture needs it back hundreds of times.
        """
        released = threading.Event()

        def wait(*_: object) -> None:
            if threading.current_thread() is self:
                released.wait(_LONGEST_HOLD)
            sys.setprofile(None)

        threading.setprofile_all_threads(wait)
        try:
            yield
        finally:
            threading.setprofile_all_threads(None)
            released.set()

    def result(self) -> R:
        if not self._results:
            raise self._error
        return self._results[0]

    def _raise_in_thread(self, kind: object) -> None:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self.ident or 0), kind)


# The window sets this to something that keeps it alive until a task has ended.
attendant: Callable[[Task[object]], None] | None = None


def cancellable[**P, R](title: str, work: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """For work that may stop anywhere without harm. It then raises `CancelledError`."""
    return _wait_for(Task(title, partial(work, *args, **kwargs), can_cancel=True))


def uninterrupted[**P, R](title: str, work: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """For short work that must not be left half done. Without a title it never gets a dialog."""
    return _wait_for(Task(title, partial(work, *args, **kwargs), can_cancel=False))


def report(share: float) -> None:
    """Work may tell how much of it is done."""
    if isinstance(task := threading.current_thread(), Task):
        task.share = share


def _wait_for[R](task: Task[R]) -> R:
    if attendant is None or threading.current_thread() is not threading.main_thread():
        return task._work()
    task.start()
    try:
        attendant(task)  # type: ignore[arg-type]
    finally:
        task.cancel()  # if the program is ending
        task.ended.wait()
    return task.result()
