import errno
import importlib
import sys

import numba
import pytest

from game.physics.compiler import cache, folders


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Calls a small kernel as a new run of the game would, and says whether it was compiled."""
    (tmp_path / "small.py").write_text("def twice(x):\n    return 2 * x\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "small", raising=False)
    monkeypatch.setattr(folders, "kernels_folder", lambda: tmp_path)
    twice = importlib.import_module("small").twice

    def start():
        compiled = numba.njit(twice)
        kernel = cache.CachedKernel(twice, compiled)
        assert (kernel(2.5), kernel(4)) == (5, 8)
        return bool(compiled.stats.cache_misses)

    return start


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc", "checksum"])
@pytest.mark.parametrize("damage", [lambda raw: b"", lambda raw: raw[:9] + b"\0" * 9 + raw[18:]])
def test_a_damaged_kernel_is_compiled_again_once(start, tmp_path, pattern, damage):
    assert [start(), start()] == [True, False]
    path = next(tmp_path.rglob(pattern))
    path.write_bytes(damage(path.read_bytes()))
    assert [start(), start()] == [True, False]


def test_a_full_disk_only_costs_time(start, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("numba.core.caching.IndexDataCacheFile.save", full)
    assert [start(), start()] == [True, True]
