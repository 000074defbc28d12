"""Arrays that are slow to make, kept between runs."""

import contextlib
import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.files.folders import cache_folder

Arrays = dict[str, NDArray[Any]]

_MOST_KEPT = 16


def _path(name: str, source: str, settings: object) -> Path:
    digest = hashlib.sha256(repr(settings).encode())
    for module in sorted(Path(source).parent.glob("*.py")):
        digest.update(module.read_bytes())
    return cache_folder() / "arrays" / f"{name}-{digest.hexdigest()[:16]}.npz"


def is_cached(name: str, source: str, settings: object) -> bool:
    return os.path.isfile(_path(name, source, settings))  # noqa: PTH113 (Path's version can raise)


def cached_arrays(name: str, source: str, settings: object, make: Callable[[], Arrays]) -> Arrays:
    """The result of `make`, which depends only on `settings` and the modules beside `source`."""
    path = _path(name, source, settings)
    # However it is missing or damaged, it is made again.
    with contextlib.suppress(Exception), np.load(path, allow_pickle=False) as stored:
        arrays = dict(stored)
        with contextlib.suppress(OSError):
            path.touch()
        return arrays
    arrays = make()
    unfinished = path.with_suffix(f".{os.getpid()}.npz")
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez(unfinished, **arrays)  # type: ignore[arg-type]
        unfinished.replace(path)
        for old in sorted(path.parent.iterdir(), key=os.path.getmtime)[:-_MOST_KEPT]:
            old.unlink()
    return arrays
