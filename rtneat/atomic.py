"""Writing a file without risk to what it held."""

import errno
import os
import secrets
from pathlib import Path


def replace_content(path: Path, data: bytes) -> None:
    """Whatever happens, the path then holds either its old content or all of the new."""
    target = path.resolve()  # through a link, as an ordinary write would go
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{secrets.token_hex(6)}.draft")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
