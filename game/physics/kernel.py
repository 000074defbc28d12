"""The decorator that compiles a function, with a cache that can't go stale."""

import hashlib
from collections.abc import Callable
from functools import cache, cached_property, update_wrapper
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from game.files.folders import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

# One element of a structured array. Fields are read as record["name"], which also works with
# NUMBA_DISABLE_JIT=1.
Record = Any


@cache
def _kernel_cache() -> Path:
    """numba misses a change in a called function's module, so the folder is named for them all."""
    digest = hashlib.sha256(numba.__version__.encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    return cache_folder() / "kernels" / digest.hexdigest()[:16]


class _Kernel:
    """Called from another kernel, it is compiled without the door that Python needs.

    That door is most of a small kernel's code, so leaving it out saves a third of the first start.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self._function = function

    @cached_property
    def _numba_type_(self) -> Any:
        self._inner = _compiler(no_cpython_wrapper=True)(self._function)  # the type holds it weakly
        return numba.typeof(self._inner)

    @cached_property
    def _outer(self) -> Any:
        compiled, others_folder = _compiler()(self._function), numba.config.CACHE_DIR
        try:
            _kernel_cache().mkdir(parents=True, exist_ok=True)
            numba.config.CACHE_DIR = str(_kernel_cache())
            compiled.enable_caching()
        except (OSError, RuntimeError):
            pass  # With nowhere to write, every start compiles.
        finally:
            numba.config.CACHE_DIR = others_folder
        return compiled

    def __call__(self, *arguments: Any) -> Any:
        return self._outer(*arguments)


def _compiler(**options: bool) -> Any:
    # Without reference counts (_nrt), passing a tuple of arrays between kernels is free.
    return numba.njit(error_model="numpy", nogil=True, _nrt=False, no_cfunc_wrapper=True, **options)


def kernel(function: F) -> F:
    """Compile on first use. A kernel allocates nothing: its caller passes the arrays in."""
    return function if numba.config.DISABLE_JIT else cast(F, _Kernel(function))
