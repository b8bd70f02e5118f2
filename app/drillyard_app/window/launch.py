"""Opens the game, or says what this machine lacks. Nothing heavy is imported until then."""

import contextlib
import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from drillyard_sim.errors import UserError

if TYPE_CHECKING:
    from drillyard_app.window.game_window import GameWindow

_WITHOUT_WINDOW = "The other commands work without a window: see drillyard --help."
_LINUX_LIBRARIES = (
    "On Debian or Ubuntu: sudo apt install libgl1 libegl1 libfontconfig1 libxrender1 libxext6"
)


def open_game(file: Path | None, seed: int | None) -> None:
    """Play until the window is closed."""
    window = create_window(file, seed)
    from drillyard_app.window.guard import Guard, rescue_run

    with Guard(window), contextlib.closing(window):
        try:
            window.run()
        except KeyboardInterrupt:
            if window.game:
                logging.getLogger(__name__).warning(rescue_run(window.game))
        except Exception as error:
            if window.game:
                window.game.train.session.stage.pacer.paused = True  # or it might fail alike
                error.add_note(rescue_run(window.game))
                error.add_note("If the next launch fails too, `drillyard --seed 1` starts anew.")
            raise


def create_window(file: Path | None, seed: int | None) -> GameWindow:
    try:
        import pyglet

        # Checking for errors after every OpenGL call would double the cost of a frame.
        pyglet.options.debug_api = False
        from drillyard_app.window.game_window import GameWindow
    except (ImportError, AttributeError, OSError) as error:
        # pyglet reports some missing libraries as a missing attribute.
        advice = _LINUX_LIBRARIES if sys.platform == "linux" else "Try installing Drillyard again."
        raise _refusal(f"a graphics library is missing ({error})", advice) from error
    except Exception as error:
        raise _explained(error) from error
    try:
        return GameWindow(file, seed)
    except Exception as error:
        raise _explained(error) from error


def _explained(error: Exception) -> UserError:
    # Each platform's driver layer has exception types of its own, so go by name.
    kind = type(error).__name__
    if kind == "NoSuchDisplayException":
        advice = "Start it from a desktop. Over SSH, connect with `ssh -X`."
        return _refusal("there is no display", advice)
    advice = "Update the graphics driver. In a virtual machine, turn on 3D acceleration."
    if sys.platform == "linux":
        advice += "\nWith Mesa, LIBGL_ALWAYS_SOFTWARE=1 draws without a graphics card."
    return _refusal(f"it needs OpenGL 3.3, which didn't start ({kind}: {error})", advice)


def _refusal(cause: str, advice: str) -> UserError:
    return UserError(f"Drillyard can't open its window: {cause}.\n{advice}\n{_WITHOUT_WINDOW}")
