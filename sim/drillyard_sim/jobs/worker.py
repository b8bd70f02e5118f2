"""A local worker. It reads calls from stdin and answers on stdout, until its parent goes."""

import contextlib
import gc
import os
import pickle
import sys
import traceback
from typing import Any

from drillyard_sim import second_core


def _answer(function: Any, arguments: tuple[Any, ...]) -> tuple[Any, Exception | None]:
    try:
        return function(*arguments), None
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        return None, error


def _serve() -> None:
    gc.set_threshold(50_000)  # at Python's usual pace, importing numba takes half as long again
    second_core.is_enabled = False
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # or a stray print would garble an answer
    with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError), answers:
        while True:
            pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), answers)
            answers.flush()


if __name__ == "__main__":
    _serve()
    gc.freeze()  # or the exit would search it all once more
