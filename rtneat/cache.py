"""Where compiled kernels are kept, and the seal that shows a kept one to be intact."""

import hashlib
import os
import sys
from pathlib import Path
lazy from importlib.metadata import version

import platformdirs

CORE = Path(__file__).parent / "core"
KERNEL_SUFFIX = ".kernel"
_SEAL_BYTES = hashlib.sha256().digest_size


def cache_root() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("rtneat", False))


def source_digest(*source_folders: Path) -> str:
    """Stands for everything that the kernels in these folders are compiled from.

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
    return digest.hexdigest()[:16]


def cache_folder(*source_folders: Path) -> Path:
    return cache_root() / source_digest(*source_folders)


def sealed(data: bytes) -> bytes:
    return hashlib.sha256(data).digest() + data


def read_sealed(path: Path) -> bytes | None:
    """None if the file is missing, unreadable or damaged."""
    try:
        content = path.read_bytes()
    except OSError:
        return None
    data = content[_SEAL_BYTES:]
    return data if sealed(data) == content else None


def cant_keep(error: OSError) -> str:
    return (
        f"Compiled code can't be kept in {cache_root()} ({error.strerror}), so it is compiled "
        "at every start. NUMBA_CACHE_DIR can name another folder."
    )
