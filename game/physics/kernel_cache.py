"""Keeping compiled kernels between runs, so that they are never stale or damaged."""

import contextlib
import hashlib
import os
import shutil
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba

from game.files.folders import cache_folder

_VERSIONS_KEPT = 6


@cache
def _folder() -> Path:
    """numba misses a change in a called function's module, so the folder is named for them all."""
    here = Path(__file__).parent
    digest = hashlib.sha256(numba.__version__.encode() + os.fsencode(here))
    for source in sorted(here.glob("*.py")):
        digest.update(source.read_bytes())
    folder = cache_folder() / "kernels" / digest.hexdigest()[:16]
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
        for old in sorted(folder.parent.iterdir(), key=os.path.getmtime)[:-_VERSIONS_KEPT]:
            shutil.rmtree(old, ignore_errors=True)
    return folder


class CachedKernel:
    """numba runs whatever it finds in its cache, so each kernel's files carry a checksum."""

    def __init__(self, function: Callable[..., Any], compiled: Any) -> None:
        self._compiled, self._versions = compiled, 0
        self._folder = _folder() / f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
        self._stamp = self._folder / "checksum"
        with contextlib.suppress(OSError):
            if not (self._stamp.exists() and self._stamp.read_bytes() == self._checksum()):
                for path in self._files():
                    path.unlink()
        others_folder = numba.config.CACHE_DIR
        try:
            self._folder.mkdir(exist_ok=True)
            numba.config.CACHE_DIR = str(self._folder)
            compiled.enable_caching()
        except (OSError, RuntimeError):
            pass  # With nowhere to write, every start compiles.
        finally:
            numba.config.CACHE_DIR = others_folder

    def __call__(self, *arguments: Any) -> Any:
        try:
            result = self._compiled(*arguments)
        except OSError:  # it was compiled, but couldn't be saved
            result = self._compiled(*arguments)
        if len(self._compiled.overloads) != self._versions:
            self._versions = len(self._compiled.overloads)
            if self._compiled.stats.cache_misses:
                with contextlib.suppress(OSError):
                    self._stamp.write_bytes(self._checksum())
        return result

    def version_for(self, *arguments: Any) -> Any:
        """It calls the kernel with them once."""
        self(*arguments)
        if len(self._compiled.overloads) == 1:  # finding a model's types takes 20 ms
            return self._compiled.get_overload(next(iter(self._compiled.overloads)))
        return self._compiled.get_overload(tuple(map(numba.typeof, arguments)))

    def _files(self) -> list[Path]:
        return sorted(self._folder.glob("*/*.nb?"))

    def _checksum(self) -> bytes:
        return repr([zlib.crc32(path.read_bytes()) for path in self._files()]).encode()
