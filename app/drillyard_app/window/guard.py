"""Keeping the run safe from whatever goes wrong, and telling the player."""

import contextlib
import logging
import signal
import threading
import traceback
from contextlib import ExitStack
from logging.handlers import QueueHandler
from queue import SimpleQueue
from types import FrameType

import pyglet

from drillyard_app.rescue import save_elsewhere
from drillyard_app.window.gui.dialogs import Answer, Question
lazy from drillyard_app.window.game import Game
lazy from drillyard_app.window.game_window import GameWindow
lazy from drillyard_sim.files.runs import save_run

_SECONDS_BETWEEN_LOOKS = 0.1
_REQUESTS_TO_END = ("SIGINT", "SIGTERM", "SIGHUP")  # Ctrl-C, a log-out, a closed terminal


class Guard(ExitStack):
    """Until it is closed, signals, warnings and other threads' errors are heard between frames."""

    def __init__(self, window: GameWindow) -> None:
        super().__init__()
        self._window, self._must_end = window, False
        self._warnings: SimpleQueue[logging.LogRecord] = SimpleQueue()
        self._errors: SimpleQueue[str] = SimpleQueue()
        handler = QueueHandler(self._warnings)
        for logger in map(logging.getLogger, ("rtneat", "drillyard_sim")):
            logger.addHandler(handler)
            self.callback(logger.removeHandler, handler)
        for number in filter(None, (getattr(signal, name, None) for name in _REQUESTS_TO_END)):
            if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                self.callback(signal.signal, number, signal.signal(number, self._hear_signal))
        self.callback(setattr, threading, "excepthook", threading.excepthook)
        threading.excepthook = self._hear_error
        pyglet.clock.schedule_interval(self.look, _SECONDS_BETWEEN_LOOKS)
        self.callback(pyglet.clock.unschedule, self.look)

    def look(self, elapsed: float = 0.0) -> None:
        if self._must_end:
            raise KeyboardInterrupt
        if not (game := self._window.game):
            return
        while not self._warnings.empty():
            game.services.announce(self._warnings.get().getMessage())
        if not self._errors.empty() and not game.services.dialogs.is_open:
            text = f"{self._errors.get()}\n\n{rescue_run(game)}"
            answers = [Answer("OK", "Close this message (Enter)")]
            game.services.dialogs.open(Question("Background work has failed", text, answers))

    def _hear_signal(self, number: int, frame: FrameType | None) -> None:
        if self._must_end:  # a second one doesn't wait for a frame that may never end
            raise KeyboardInterrupt
        self._must_end = True

    def _hear_error(self, failure: threading.ExceptHookArgs) -> None:
        threading.__excepthook__(failure)
        self._errors.put(traceback.format_exception_only(failure.exc_value)[0].strip())


def rescue_run(game: Game) -> str:
    """Save the run wherever it can be saved, and say how that went."""
    session = game.train.session
    path = session.autosave.claim.path
    try:
        session.autosave.flush()
    except Exception as error:
        failure = f"The run couldn't be saved in its file ({error})."
    else:
        return f"Your run is saved in {path}"
    with contextlib.suppress(Exception):  # its state may be what is broken
        if spare := save_elsewhere(lambda to: save_run(session.capture(), to), path.name):
            return f"{failure} It is saved as {spare}, which `drillyard FILE` continues."
    return f"{failure} The next launch takes its last autosave."
