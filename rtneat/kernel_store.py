"""Compiled kernels on disk, in place of numba's own cache.

That one runs a garbled file as machine code, raises on a cut one or a full disk, and won't read
from a folder that it can't write to.
"""

import hashlib
import logging
import os
import pickle
from functools import cache
from pathlib import Path
from typing import Any

from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from rtneat.atomic import replace_content
from rtneat.cache import KERNEL_SUFFIX, cache_root, cant_keep, read_sealed, sealed


def stored[Kernel](kernel: Kernel, digest: str) -> Kernel:
    """Keep what this numba function compiles to, in the cache's folder for `digest`."""
    if function := getattr(kernel, "py_func", None):  # unless the compiler is turned off
        name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
        vars(kernel)["_cache"] = _Store(digest, name)
    return kernel


class _Store(NullCache):
    def __init__(self, digest: str, name: str) -> None:
        self._digest, self._name = digest, name

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        path = self._path(signature, context)
        if data := read_sealed(path):
            return CompileResult._rebuild(context, *pickle.loads(data))
        if os.path.lexists(path):
            _warn_once(f"Compiled code in {cache_root()} is damaged, so it is compiled again.")
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # addresses that hold only in this process
            return
        try:
            path = self._path(signature, compiled.target_context)
            replace_content(path, sealed(dumps(compiled._reduce())))
        except OSError as error:
            _warn_once(cant_keep(error))

    def _path(self, signature: Any, context: Any) -> Path:
        facts = f"{signature} {context.codegen().magic_tuple()}"  # the types, and the processor
        key = hashlib.sha256(facts.encode()).hexdigest()[:16]
        return cache_root() / self._digest / f"{self._name}.{key}{KERNEL_SUFFIX}"


@cache
def _warn_once(message: str) -> None:
    logging.getLogger(__name__).warning(message)
