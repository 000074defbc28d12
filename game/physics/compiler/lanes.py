"""Working on four records at once, with the processor's vector instructions.

A field of a `group` is `Lanes`: four numbers that do arithmetic as one. The functions below say in
numpy what each does, and run so with NUMBA_DISABLE_JIT=1. Their machine code follows them.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.datamodel import models
from numba.core.typing.templates import AbstractTemplate, infer
from numba.extending import lower_builtin, register_model, type_callable
from numpy.typing import NDArray

from game.physics.records import LANES

Lanes = Any


class Group:
    def __init__(self, records: NDArray[Any], first: int) -> None:
        self._records, wanted = records, np.arange(first, first + LANES)
        self._places = np.minimum(wanted, len(records) - 1)

    def __getitem__(self, field: str) -> Any:
        """A field of three numbers is a vector of `Lanes`."""
        return self._records[field][self._places].T

    def __setitem__(self, field: str, value: Any) -> None:
        self._records[field][self._places] = np.transpose(value)


def group(records: NDArray[Any], first: int) -> Group:
    """Past the end, the last record is repeated."""
    return Group(records, first)


def lanes_in(numbers: NDArray[np.float32]) -> Lanes:
    """From a record's field of `LANES` numbers in single precision."""
    return numbers.astype(float)


def first_lanes(count: int) -> Lanes:
    """1 in so many, and 0 in the rest."""
    return 1.0 * (np.arange(LANES) < count)


def root(values: Lanes) -> Lanes:
    return np.sqrt(values)


def clamp_lanes(values: Lanes, lowest: float, highest: float) -> Lanes:
    return np.clip(values, lowest, highest)


def totals(vector: tuple[Lanes, Lanes, Lanes]) -> tuple[float, float, float]:
    x, y, z = np.sum(vector, axis=1)
    return x, y, z


class _LanesType(types.Type):  # type: ignore[misc]
    pass


class _GroupType(types.Type):  # type: ignore[misc]
    def __init__(self, record: Any) -> None:
        self.record = record
        super().__init__(f"Group({record})")

    def field(self, name: str) -> Any:
        kind = self.record.typeof(name)
        if kind == types.float64:
            return _LANES
        assert kind.dtype == types.float64
        return types.UniTuple(_LANES, kind.nitems)


_LANES, _FOUR, _LANE = _LanesType("Lanes"), ir.VectorType(ir.DoubleType(), LANES), ir.IntType(32)
_ADDRESSES = ir.ArrayType(cgutils.voidptr_t, LANES)
_ARITHMETIC = {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}


class _GetField(AbstractTemplate):  # type: ignore[misc]
    key = "static_getitem"

    def generic(self, kinds: Any, named: Any) -> Any:
        owner, name = kinds
        if isinstance(owner, _GroupType):
            return owner.field(name)(owner, types.literal(name))
        return None


class _SetField(AbstractTemplate):  # type: ignore[misc]
    key = "static_setitem"

    def generic(self, kinds: Any, named: Any) -> Any:
        owner, name, _ = kinds
        if isinstance(owner, _GroupType):
            return types.none(owner, types.literal(name), owner.field(name))
        return None


def _addresses(builder: Any, kind: _GroupType, records: Any, name: str, axis: int) -> list[Any]:
    offset = cgutils.intp_t(kind.record.offset(name) + 8 * axis)
    starts = cgutils.unpack_tuple(builder, records)
    places = [builder.gep(start, [offset], inbounds=True) for start in starts]
    return [builder.bitcast(place, _FOUR.element.as_pointer()) for place in places]


def _lanes_of(builder: Any, numbers: list[Any]) -> Any:
    lanes = _FOUR(ir.Undefined)
    for lane, number in enumerate(numbers):
        lanes = builder.insert_element(lanes, number, _LANE(lane))
    return lanes


def _as_lanes(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    """A plain number stands in every lane."""
    return [
        value
        if kind == _LANES
        else _lanes_of(builder, LANES * [context.cast(builder, value, kind, types.float64)])
        for kind, value in zip(signature.args, values, strict=True)
    ]


def _get(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    def gathered(axis: int) -> Any:
        places = _addresses(builder, signature.args[0], values[0], values[1], axis)
        return _lanes_of(builder, [builder.load(place) for place in places])

    if (kind := signature.return_type) == _LANES:
        return gathered(0)
    return context.make_tuple(builder, kind, [gathered(axis) for axis in range(len(kind))])


def _set(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    records, name, value = values
    axes = [value] if signature.args[2] == _LANES else cgutils.unpack_tuple(builder, value)
    for axis, lanes in enumerate(axes):
        for lane, place in enumerate(_addresses(builder, signature.args[0], records, name, axis)):
            builder.store(builder.extract_element(lanes, _LANE(lane)), place)
    return context.get_dummy_value()


def _group(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.args[0]
    array = context.make_array(kind)(context, builder, values[0])
    last, starts = builder.sub(array.nitems, cgutils.intp_t(1)), []
    for lane in range(LANES):
        index = builder.add(values[1], cgutils.intp_t(lane))
        index = builder.select(builder.icmp_signed("<", index, last), index, last)
        start = cgutils.get_item_pointer(context, builder, kind, array, [index])
        starts.append(builder.bitcast(start, cgutils.voidptr_t))
    return cgutils.pack_array(builder, starts)


def _first_lanes(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    (count,) = _as_lanes(context, builder, signature, values)
    inside = builder.fcmp_ordered("<", _FOUR([float(lane) for lane in range(LANES)]), count)
    return builder.uitofp(inside, _FOUR)


def _root(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    shape, name = ir.FunctionType(_FOUR, [_FOUR]), f"llvm.sqrt.v{LANES}f64"
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), values)


def _clamp(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    lanes, lowest, highest = _as_lanes(context, builder, signature, values)
    lanes = builder.select(builder.fcmp_ordered("<", lanes, lowest), lowest, lanes)
    return builder.select(builder.fcmp_ordered(">", lanes, highest), highest, lanes)


def _lanes_in(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    singles = builder.bitcast(array.data, ir.VectorType(ir.FloatType(), LANES).as_pointer())
    return builder.fpext(builder.load(singles, align=4), _FOUR)


def _totals(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    sums = [
        reduce(builder.fadd, [builder.extract_element(each, _LANE(lane)) for lane in range(LANES)])
        for each in cgutils.unpack_tuple(builder, values[0])
    ]
    return cgutils.pack_array(builder, sums)


def _arithmetic(instruction: str) -> Callable[..., Any]:
    return lambda context, builder, signature, values: getattr(builder, instruction)(
        *_as_lanes(context, builder, signature, values)
    )


register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FOUR))
register_model(_GroupType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _ADDRESSES))
infer(_GetField)
infer(_SetField)
type_callable(group)(lambda _: lambda records, first: _GroupType(records.dtype))
type_callable(first_lanes)(lambda _: lambda count: _LANES)
type_callable(root)(lambda _: lambda values: _LANES)
type_callable(clamp_lanes)(lambda _: lambda values, lowest, highest: _LANES)
type_callable(lanes_in)(lambda _: lambda numbers: _LANES)
type_callable(totals)(lambda _: lambda vector: types.UniTuple(types.float64, 3))
lower_builtin("static_getitem", _GroupType, types.StringLiteral)(_get)
lower_builtin("static_setitem", _GroupType, types.StringLiteral, types.Any)(_set)
lower_builtin(group, types.Array, types.int64)(_group)
lower_builtin(first_lanes, types.Integer)(_first_lanes)
lower_builtin(root, _LanesType)(_root)
lower_builtin(clamp_lanes, _LanesType, types.Float, types.Float)(_clamp)
lower_builtin(lanes_in, types.Array)(_lanes_in)
lower_builtin(totals, types.UniTuple)(_totals)
for _name, _instruction in _ARITHMETIC.items():
    for _operator in (getattr(operator, _name), getattr(operator, f"i{_name}")):
        type_callable(_operator)(lambda _: lambda a, b: _LANES if _LANES in (a, b) else None)
        for _kinds in [(_LANES, _LANES), (_LANES, types.Number), (types.Number, _LANES)]:
            lower_builtin(_operator, *_kinds)(_arithmetic(_instruction))
