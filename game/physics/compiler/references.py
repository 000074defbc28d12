"""Passing a Model, a State or an Environment from kernel to kernel as one pointer.

Left alone, numba spells out every word of every array in every call: 270 arguments for a step.
"""

from functools import cache
from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numba.core.datamodel import models
from numba.core.imputils import lower_getattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import NativeValue, register_model, typeof_impl, unbox

from game.physics.compiler.signatures import (
    BY_REFERENCE,
    Reference,
    annotated_types,
    element_and_axes,
)

# Each array has a slot for numba's record of it: five words, then its shape and its strides.
SLOT_WORDS = 5 + 2 * 4
_COUNT, _ITEM_BYTES, _DATA, _SHAPE = range(2, 6)
_WORD = ir.IntType(64)

_arrays_in = cache(annotated_types)


class _Pointer(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Reference) -> None:
        super().__init__(manager, kind, _WORD.as_pointer())


class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = Reference

    def generic_resolve(self, kind: Reference, name: str) -> Any:
        return _arrays_in(kind.named_tuple).get(name)


def _type_of(value: Any, context: Any) -> Reference:
    kind = Reference(type(value))
    for name, hint in kind.named_tuple.__annotations__.items():
        array = getattr(value, name)
        if (array.dtype, array.ndim) != element_and_axes(hint) or not array.flags.carray:
            found, declared = typeof_impl(array, context), _arrays_in(kind.named_tuple)[name]
            raise TypeError(f"{kind}.{name} is {found}, but must be {declared}")
    return kind


def _from_python(kind: Reference, value: Any, context: Any) -> Any:
    builder, python, count = context.builder, context.pyapi, len(_arrays_in(kind.named_tuple))
    slots = cgutils.alloca_once(builder, _WORD, count * SLOT_WORDS)
    read = ir.FunctionType(python.pyobj, [python.pyobj, _WORD])
    read = cgutils.get_or_insert_function(builder.module, read, "PyTuple_GetItem")
    with cgutils.for_range(builder, _WORD(count)) as loop:
        slot = builder.gep(slots, [builder.mul(loop.index, _WORD(SLOT_WORDS))])
        array = builder.call(read, [value, loop.index])
        python.numba_array_adaptor(array, builder.bitcast(slot, cgutils.voidptr_t))
    return NativeValue(slots)


def _field(context: Any, builder: Any, kind: Reference, slots: Any, name: str) -> Any:
    arrays = _arrays_in(kind.named_tuple)
    first, axes = list(arrays).index(name) * SLOT_WORDS, arrays[name].ndim
    array = context.get_value_type(arrays[name])(None)

    def word(place: int, like: Any = _WORD) -> Any:
        address = builder.gep(slots, [_WORD(first + place)], inbounds=True)
        value = builder.load(builder.bitcast(address, like.as_pointer()))
        # It can't change while a kernel runs, so a loop needn't read it again. The slots are filled
        # in numba's wrapper for Python, which never has the kernel inlined into it.
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    for place in (_COUNT, _ITEM_BYTES, _DATA):
        array = builder.insert_value(array, word(place, array.type.elements[place]), place)
    for place in range(2 * axes):
        shape_or_stride = _SHAPE + place // axes, place % axes
        array = builder.insert_value(array, word(_SHAPE + place), shape_or_stride)
    return array


register_model(Reference)(_Pointer)
infer_getattr(_Fields)
unbox(Reference)(_from_python)
lower_getattr_generic(Reference)(_field)
for _named_tuple in BY_REFERENCE:
    typeof_impl.register(_named_tuple, _type_of)
