"""Keeping compiled kernels between runs, so that they are never stale or damaged."""

import contextlib
import threading
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache

from game.physics.compiler.folders import checksum_path

_SETTING = threading.Lock()


class _Files(FunctionCache):  # type: ignore[misc]
    def load_overload(self, signature: Any, context: Any) -> Any:
        """numba would first set up its compiler, which takes 0.2 s and 50 MB."""
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


def _files_in(folder: Path, function: Callable[..., Any]) -> _Files:
    """numba takes the folder only from a setting that all threads share."""
    with _SETTING:
        others_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            return _Files(function)
        finally:
            numba.config.CACHE_DIR = others_folder


class CachedKernel:
    """numba runs whatever it finds in its cache, so each kernel's files carry a checksum."""

    def __init__(self, function: Callable[..., Any], compiled: Any) -> None:
        self._compiled, self._versions = compiled, 0
        self._stamp = checksum_path(function.__module__, function.__name__)
        self._folder = self._stamp.parent
        with contextlib.suppress(OSError):
            if not (self._stamp.exists() and self._stamp.read_bytes() == self._checksum()):
                for path in self._files():
                    path.unlink()
        with contextlib.suppress(OSError, RuntimeError):  # with nowhere to write, it is compiled
            self._folder.mkdir(exist_ok=True)
            compiled._cache = _files_in(self._folder, function)

    def __call__(self, *arguments: Any) -> Any:
        return self._saving(self._compiled, arguments)

    def address_for(self, signature: Any) -> int:
        """Where other kernels can call it."""
        self._saving(self._compiled.compile, [signature.args])
        version = self._compiled.overloads[signature.args]
        if version.signature != signature:
            raise TypeError(f"{self._folder.name} is {version.signature}, not as it is annotated")
        return int(version.library.get_pointer_to_function(version.fndesc.llvm_func_name))

    def _saving(self, action: Callable[..., Any], arguments: Sequence[Any]) -> Any:
        try:
            result = action(*arguments)
        except OSError:  # it was compiled, but couldn't be saved
            result = action(*arguments)
        if len(self._compiled.overloads) != self._versions:
            self._versions = len(self._compiled.overloads)
            if self._compiled.stats.cache_misses:
                with contextlib.suppress(OSError):
                    self._stamp.write_bytes(self._checksum())
        return result

    def version_for(self, *arguments: Any) -> Any:
        """It calls the kernel with them once."""
        self(*arguments)
        if len(self._compiled.overloads) == 1:  # finding a model's types is slow
            return self._compiled.get_overload(next(iter(self._compiled.overloads)))
        return self._compiled.get_overload(tuple(map(numba.typeof, arguments)))

    def _files(self) -> list[Path]:
        return sorted(self._folder.glob("*/*.nb?"))

    def _checksum(self) -> bytes:
        return repr([zlib.crc32(path.read_bytes()) for path in self._files()]).encode()
