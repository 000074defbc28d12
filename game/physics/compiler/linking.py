"""Calling a kernel that is compiled apart, through a place that holds its address."""

import ctypes
from collections.abc import Callable
from functools import cached_property
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing.templates import make_concrete_template
from numba.extending import lower_builtin

from game.physics.compiler.signatures import signature_of


class Link:
    """Callers need only the kernel's annotations, so they and it can be compiled side by side."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function, self._symbol = function, f"{function.__module__}.{function.__name__}"
        self.address = ctypes.c_void_p()
        llvm.add_symbol(self._symbol, ctypes.addressof(self.address))

    @cached_property
    def numba_type(self) -> Any:
        signature = signature_of(self._function)
        lower_builtin(self, *signature.args)(self._call)
        return types.Function(make_concrete_template(self._symbol, self, [signature]))

    def _call(self, context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention, shape = context.call_conv, (signature.return_type, signature.args)
        place = builder.module.globals.get(self._symbol) or ir.GlobalVariable(
            builder.module, convention.get_function_type(*shape).as_pointer(), self._symbol
        )
        status, result = convention.call_function(builder, builder.load(place), *shape, values)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result
