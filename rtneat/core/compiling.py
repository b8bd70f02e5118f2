"""The decorators for compiled code, and the record types that it works on."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.typing.templates import infer_global
from numpy.typing import NDArray

from rtneat.cache import CORE, source_digest
from rtneat.kernel_store import stored

type Record = Any
type Records = NDArray[Any]
type Floats = NDArray[np.float32]
type Doubles = NDArray[np.float64]
type Ints = NDArray[np.int64]

# Casts. In a kernel, int() and float() keep a narrow number narrow, and a function that is passed
# both kinds is compiled twice.
whole: Any = np.int64
single: Any = np.float32
double: Any = np.float64

# Kernels never allocate. Without numba's runtime they skip an atomic reference count for every
# array that they touch, which would cost more than the arithmetic.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_config: Any = numba.config


def inner[**P, R](function: Callable[P, R], **options: Any) -> Callable[P, R]:
    """Compile a function into the kernels that call it. Called from Python, it stays Python."""
    if not _config.DISABLE_JIT:
        # Unlike `register_jitable`, this compiles it once for all callers, which saves a quarter.
        compiled = numba.njit(**_OPTIONS, **options, no_cpython_wrapper=True)(function)  # type: ignore[call-overload]
        infer_global(function, numba.typeof(compiled))
        vars(function)["compiled"] = compiled  # numba holds it only weakly
    return function


def inlined[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """As `inner`, for a long function that is hot in each of several callers."""
    return inner(function, forceinline=True)


class KernelCompiler:
    """A decorator for the functions that Python calls, cached on disk under their sources' hash."""

    def __init__(self, *source_folders: Path, nogil: bool = False) -> None:
        self._digest, self._nogil = source_digest(*source_folders), nogil

    def __call__[**P, R](self, function: Callable[P, R]) -> Callable[P, R]:
        return stored(numba.njit(nogil=self._nogil, **_OPTIONS)(function), self._digest)


kernel = KernelCompiler(CORE)


def record_type(**fields: Any) -> np.dtype[Any]:
    """A structured dtype whose fields read as attributes, both compiled and interpreted."""
    return np.dtype((np.record, np.dtype(list(fields.items()), align=True)))


def copy_into(larger: NDArray[Any], array: NDArray[Any]) -> NDArray[Any]:
    """Copy the array into the leading corner of one that is nowhere smaller; return that one."""
    larger[tuple(slice(length) for length in array.shape)] = array
    return larger
