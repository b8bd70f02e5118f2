import errno
import os

import numba
import pytest

from rtneat.cache import cache_folder
from rtneat.core.compiling import KernelCompiler
from rtneat.kernel_store import stored


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def doubled(number):
    return 2 * number


def compiles(number=21):
    """How often a new process would have to."""
    function = stored(numba.njit(doubled), "digest")
    assert repr(function(number)) == repr(2 * number)
    return function.stats.cache_misses.total()


def fail(*_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_any_source_change_moves_the_cache(tmp_path):
    callee = tmp_path / "callee.py"
    callee.write_text("LIMIT = 1")
    before = cache_folder(tmp_path)
    assert cache_folder(tmp_path) == before
    callee.write_text("LIMIT = 2")
    assert cache_folder(tmp_path) != before


def test_kernels_are_kept_in_their_sources_folder(root):
    assert KernelCompiler(root)(doubled)(2) == 4
    assert len([*cache_folder(root).glob("*.doubled.*.kernel")]) == 1


def test_each_signature_is_compiled_once(root):
    assert [compiles(1), compiles(0.5), compiles(2), compiles(1.5)] == [1, 1, 0, 0]


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda data: data[:-9], lambda data: data[:999] + b"?!" + data[1001:]]
)
def test_a_damaged_kernel_is_compiled_again(root, caplog, damage):
    compiles()
    (path,) = root.glob("*/*")
    path.write_bytes(damage(path.read_bytes()))
    assert [compiles(), compiles()] == [1, 0]
    assert f"{root} is damaged" in caplog.text


def test_a_cache_that_cannot_be_written_is_still_read(root, caplog, monkeypatch):
    compiles(1)
    monkeypatch.setattr(os, "fsync", fail)
    assert [compiles(1), compiles(0.5), compiles(0.5)] == [0, 1, 1]
    assert caplog.text.count(f"can't be kept in {root} (No space left") == 1
