from pathlib import Path

from rtneat.cache import cache_folder
from rtneat.core.compiling import kernel
from rtneat.core.realtime import replace_worst


def test_any_source_change_moves_the_cache(tmp_path):
    callee = tmp_path / "callee.py"
    callee.write_text("LIMIT = 1")
    before = cache_folder(tmp_path)
    assert cache_folder(tmp_path) == before
    callee.write_text("LIMIT = 2")
    assert cache_folder(tmp_path) != before


def test_numba_uses_our_folder():
    assert Path(replace_worst.stats.cache_path).parent == kernel.folder
