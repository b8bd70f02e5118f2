"""A private X server, so that windows and synthetic input stay off the user's desktop."""

import atexit
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager


def has_xvfb():
    return sys.platform == "linux" and shutil.which("Xvfb") is not None


@contextmanager
def virtual_display(size="1280x800"):
    """Yields the display's name."""
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", f"{size}x24", "-noreset"]
    server = subprocess.Popen(
        [*command, "-nolisten", "tcp"], pass_fds=[writer], stderr=subprocess.DEVNULL
    )
    os.close(writer)
    try:
        # The server picks a free number, and writes it when it is ready.
        with os.fdopen(reader) as pipe:
            number = pipe.readline().strip()
        yield f":{number}"
    finally:
        # pyglet has a hidden window, and closing that after its server would end this process.
        if windows := sys.modules.get("pyglet.window"):
            atexit.unregister(windows._shadow_window.close)
        server.terminate()
        server.wait()
