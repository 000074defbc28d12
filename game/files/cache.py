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


def cached_array(source: str, settings: object, make: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    """The result of `make`, which depends only on the module file `source` and on `settings`."""
    digest = hashlib.sha256(Path(source).read_bytes() + repr(settings).encode()).hexdigest()
    path = cache_folder() / "arrays" / f"{Path(source).stem}-{digest[:16]}.npy"
    with contextlib.suppress(Exception):  # however it is missing or damaged, it is made again
        return np.asarray(np.load(path, allow_pickle=False))
    array = make()
    unfinished = path.with_suffix(f".{os.getpid()}.npy")
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(unfinished, array)
        unfinished.replace(path)
    return array
