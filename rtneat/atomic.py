"""Writing a file without risk to what it held."""

import contextlib
import errno
import os
import secrets
import shutil
import time
from functools import lru_cache
from pathlib import Path

_DRAFTS = f".{'[0-9a-f]' * 12}.draft"
_ABANDONED_SECONDS = 600


def replace_content(path: Path, data: bytes) -> None:
    """Whatever happens, the path then holds either its old content or all of the new."""
    target = Path(os.path.realpath(path))  # through a link, as an ordinary write would go
    check_replaceable(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    _sweep(target.parent)
    draft = target.with_name(f".{secrets.token_hex(6)}.draft")
    try:
        with draft.open("xb") as file:
            with contextlib.suppress(OSError):  # a private file stays private
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _rename(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def check_replaceable(path: Path) -> None:
    """A rename would replace even a device, or a file that its owner has made read-only."""
    if path.is_dir():
        raise OSError(errno.EISDIR, "this is a folder; name a file to write", str(path))
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "this isn't an ordinary file", str(path))
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "this file is read-only", str(path))


def _rename(draft: Path, target: Path) -> None:
    """Windows refuses while anyone reads the target, be it only a virus scanner."""
    for seconds in (0.01, 0.05, 0.2, 1.0) if os.name == "nt" else ():
        with contextlib.suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(seconds)
    draft.replace(target)


@lru_cache
def _sweep(folder: Path) -> None:
    """Remove the drafts of killed programs. Once is enough, and a folder may be huge."""
    with contextlib.suppress(OSError):
        for draft in folder.glob(_DRAFTS):
            if draft.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                draft.unlink()
