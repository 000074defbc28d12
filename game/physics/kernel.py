"""The decorators that compile a function."""

from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import Any, TypeVar, cast

import numba

import game.physics.compiler.references  # noqa: F401
from game.physics.compiler.cache import CachedKernel
from game.physics.compiler.linking import Link
from game.physics.compiler.pipeline import WholeProgram
from game.physics.compiler.signatures import signature_of

F = TypeVar("F", bound=Callable[..., Any])

# One element of a structured array. Fields are read as record["name"], which also works with
# NUMBA_DISABLE_JIT=1.
Record = Any

# These change only the last digit. NaN and infinity keep their meaning, which the kernels rely on.
_FASTMATH_FLAGS = {"contract", "arcp", "nsz"}


class _Kernel:
    """Called from another kernel, it becomes part of that one, with no door for Python."""

    def __init__(self, function: Callable[..., Any], inline: bool = False) -> None:
        update_wrapper(self, function)
        self.function, self._inline = function, inline

    @cached_property
    def _numba_type_(self) -> Any:
        part = _compiler(no_cpython_wrapper=True, forceinline=self._inline)(self.function)
        # numba would compile it afresh for each constant that it is called with.
        for_types = part.get_call_template
        part.get_call_template = lambda kinds, named: for_types(
            [numba.types.unliteral(kind) for kind in kinds], named
        )
        self._part = part  # the type holds it weakly
        return numba.typeof(part)

    @cached_property
    def cached(self) -> CachedKernel:
        return CachedKernel(self.function, _compiler()(self.function))

    @cached_property
    def linked(self) -> CachedKernel:
        for callee in self.callees:
            callee.link()
        return self.cached

    @cached_property
    def callees(self) -> list["_Apart"]:
        """Those compiled apart that it can reach."""
        found: list[_Apart] = []
        for name in self.function.__code__.co_names:
            if isinstance(callee := self.function.__globals__.get(name), _Kernel):
                found += [*callee.callees, callee] if isinstance(callee, _Apart) else callee.callees
        return list(dict.fromkeys(found))

    def __call__(self, *arguments: Any) -> Any:
        return self.linked(*arguments)


class _Apart(_Kernel):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._link = Link(function)

    @cached_property
    def _numba_type_(self) -> Any:
        return self._link.numba_type

    def link(self) -> None:
        if not self._link.address:
            self._link.address.value = self.cached.address_for(signature_of(self.function))


def _compiler(**options: bool) -> Any:
    # Without reference counts (_nrt), passing an array between kernels is free.
    options |= {"nogil": True, "_nrt": False, "no_cfunc_wrapper": True}
    return numba.njit(
        error_model="numpy", fastmath=_FASTMATH_FLAGS, pipeline_class=WholeProgram, **options
    )


def kernel(function: F) -> F:
    """Compile on first use. A kernel allocates nothing: its caller passes the arrays in."""
    return function if numba.config.DISABLE_JIT else cast(F, _Kernel(function))


def inlined(function: F) -> F:
    """A kernel that is copied into its callers, for the few that run for every strip or contact."""
    return function if numba.config.DISABLE_JIT else cast(F, _Kernel(function, inline=True))


def apart(function: F) -> F:
    """A large kernel, compiled once for all its callers. Its annotations must be exact types."""
    return function if numba.config.DISABLE_JIT else cast(F, _Apart(function))


def pinned(function: F, *like: Any) -> F:
    """A kernel for arguments of just the types of `like`, which it no longer checks.

    For a model and its state, checking takes longer than a step.
    """
    if not isinstance(function, _Kernel):
        return function
    return cast(F, function.linked.version_for(*like))


def compile_alone(function: Callable[..., Any]) -> None:
    """Put it in the cache, for the types in its annotations, without those that it links to."""
    if isinstance(function, _Kernel):
        function.cached.address_for(signature_of(function.function))
