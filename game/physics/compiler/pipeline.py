"""Optimizing a kernel and all that it calls once, as a whole.

Left alone, numba optimizes each function and makes its machine code, and then does both again
inside every caller.
"""

from functools import cache
from types import BuiltinFunctionType, SimpleNamespace
from typing import Any

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

# They look for what no kernel has: `with`, closures and whole-array expressions.
_IDLE_PASSES = {"with_lifting", "inline_closure_likes", "nopython_rewrites"}


class _Library(JITCodeLibrary):  # type: ignore[misc]
    def add_llvm_module(self, module: Any) -> None:
        self._final_module.link_in(module)


class _Part(_Library):
    """Code that only other kernels call. It waits, as it was written, to be linked into them."""

    codegen = SimpleNamespace(set_env=lambda *_: None)  # there is no machine code to tell

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class _Whole(_Library):
    def finalize(self) -> None:
        module = self._final_module
        own = {each.name for each in _defined_in(module)}
        # Callers first, since the linker takes only what is wanted so far.
        for library in reversed(_called_from(self, {})):
            module.link_in(library._get_module_for_linking(), preserve=True)
        for each in _defined_in(module):
            if each.name not in own:
                each.linkage = llvm.Linkage.internal
        passes, builder = self._codegen._module_pass_manager()
        passes.run(module, builder)
        self._finalize_final_module()

    def _get_module_for_linking(self) -> Any:
        """It is cached beside the machine code. Nothing links to it, so its names are enough."""
        defined = _defined_in(self._final_module)
        names = [each.name for each in defined if each.linkage != llvm.Linkage.internal]
        return llvm.parse_assembly("\n".join(f'@"{name}" = global i8 0' for name in names))


def _defined_in(module: Any) -> list[Any]:
    both = *module.functions, *module.global_variables
    return [each for each in both if not each.is_declaration]


def _called_from(library: Any, found: dict[Any, None]) -> dict[Any, None]:
    """Each comes after those that it calls."""
    for callee in library._linking_libraries:
        if callee not in found:
            if isinstance(callee, _Part):
                _called_from(callee, found)
            found[callee] = None
    return found


class _Remembering:
    """A typing context that works out what `float + float` gives only once."""

    def __init__(self, context: Any) -> None:
        self._context = context

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def resolve_function_type(self, function: Any, arguments: Any, named: Any) -> Any:
        if isinstance(getattr(function, "typing_key", function), BuiltinFunctionType) and not named:
            return _builtin_signature(self._context, function, tuple(arguments))
        return self._context.resolve_function_type(function, arguments, named)


@cache
def _builtin_signature(context: Any, function: Any, arguments: tuple[Any, ...]) -> Any:
    return context.resolve_function_type(function, arguments, {})


class WholeProgram(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        state = self.state
        library = _Part if state.flags.no_cpython_wrapper else _Whole
        state.library = library(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        state.typingctx = _Remembering(state.typingctx)
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [each for each in pipeline.passes if each[0].name() not in _IDLE_PASSES]
        return [pipeline]
