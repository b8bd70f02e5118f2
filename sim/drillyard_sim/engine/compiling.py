"""The decorator for the engine's kernels, whose cache also follows the rtneat code they call."""

from pathlib import Path

from rtneat.cache import CORE
from rtneat.core.compiling import KernelCompiler

kernel = KernelCompiler(CORE, Path(__file__).parent, nogil=True)
