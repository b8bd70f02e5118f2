"""Where compiled kernels are kept."""

import hashlib
import os
import sys
from importlib.metadata import version
from pathlib import Path

import platformdirs

CORE = Path(__file__).parent / "core"


def cache_folder(*source_folders: Path) -> Path:
    """A folder named after everything that the kernels in these folders are compiled from.

    numba watches only a kernel's own file, so it would serve stale code after a change to a
    callee, a constant or a record layout.
    """
    digest = hashlib.sha256()
    for fact in (sys.version, version("numba"), os.environ.get("NUMBA_BOUNDSCHECK", "")):
        digest.update(fact.encode())
    for folder in source_folders:
        digest.update(os.fsencode(folder))
        for path in sorted(folder.glob("*.py")):
            digest.update(path.read_bytes())
    base = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("rtneat", False)
    return Path(base) / digest.hexdigest()[:16]
