"""Where compiled kernels are kept. Asking doesn't import numba, which takes a while."""

import contextlib
import hashlib
import os
import shutil
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

from game.files.folders import cache_folder

_VERSIONS_KEPT = 6


@cache
def kernels_folder() -> Path:
    """numba misses a change in a called function's module, so the folder is named for them all."""
    physics = Path(__file__).parents[1]
    digest = hashlib.sha256(os.fsencode(f"{sys.version} {version('numba')} {physics}"))
    for source in sorted(physics.rglob("*.py")):
        digest.update(source.read_bytes())
    folder = cache_folder() / "kernels" / digest.hexdigest()[:16]
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
        for old in sorted(folder.parent.iterdir(), key=os.path.getmtime)[:-_VERSIONS_KEPT]:
            shutil.rmtree(old, ignore_errors=True)
    return folder


def checksum_path(module: str, name: str) -> Path:
    """It lies beside a kernel's files, once they are whole."""
    return kernels_folder() / f"{module.rpartition('.')[2]}.{name}" / "checksum"
