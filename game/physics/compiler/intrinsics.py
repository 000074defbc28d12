"""What kernels need that Python can't say: states by their addresses, and a shared count."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any, TypeVar

import numba
import numpy as np
from numba.core import cgutils, types
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

from game.physics.compiler.references import SLOT_WORDS

T = TypeVar("T", bound=tuple[Any, ...])
Shelf = Any  # a row of words for each tuple, or with NUMBA_DISABLE_JIT=1 a list for each


def new_shelf(count: int, like: Sequence[Sequence[NDArray[Any]]]) -> Shelf:
    """Room for so many tuples of states and the like. Whoever stows them keeps them alive."""
    if numba.config.DISABLE_JIT:
        return [[None] for _ in range(count)]
    return np.zeros((count, SLOT_WORDS * sum(map(len, like))), np.int64)


def stow(shelf: Shelf, index: int, value: T) -> None:
    """In a kernel. The arrays are referred to, not copied."""
    shelf[index][0] = value


def fetch(shelf: Shelf, index: int, like: T) -> T:
    """In a kernel, what was stowed there."""
    value: T = shelf[index][0]
    return value


def take_number(counter: NDArray[np.int64]) -> int:
    """In a kernel, count on by one. No two threads get the same number."""
    counter[0] += 1
    return int(counter[0]) - 1


def with_attributes(record: Any) -> Any:
    """In a kernel a record's fields are attributes already. In numpy they aren't."""
    return SimpleNamespace(**dict(zip(record.dtype.names, record.item(), strict=True)))


# How numba types each of those in a kernel, and the machine code for it.
type_callable(stow)(lambda _: lambda shelf, index, value: types.none)
type_callable(fetch)(lambda _: lambda shelf, index, like: like)
type_callable(take_number)(lambda _: lambda counter: types.int64)
type_callable(with_attributes)(lambda _: lambda record: record)


def _places(context: Any, builder: Any, signature: Any, values: Any) -> list[tuple[Any, int]]:
    """Where each member of the tuple begins in its row, and how many words it takes."""
    kind, places, first = signature.args[0], [], 0
    shelf = context.make_array(kind)(context, builder, values[0])
    for member in signature.args[2]:
        indices = values[1], context.get_constant(types.intp, first)
        words = SLOT_WORDS * len(member.named_tuple._fields)
        places.append((cgutils.get_item_pointer(context, builder, kind, shelf, indices), words))
        first += words
    return places


def _stow(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    for index, (place, words) in enumerate(_places(context, builder, signature, values)):
        cgutils.memcpy(
            builder, place, builder.extract_value(values[2], index), cgutils.intp_t(words)
        )
    return context.get_dummy_value()


def _fetch(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    places = [place for place, _ in _places(context, builder, signature, values)]
    return context.make_tuple(builder, signature.return_type, places)


def _take_number(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    counter = context.make_array(signature.args[0])(context, builder, values[0])
    one = context.get_constant(types.int64, 1)
    return builder.atomic_rmw("add", counter.data, one, "monotonic")


lower_builtin(stow, types.Array, types.int64, types.BaseTuple)(_stow)
lower_builtin(fetch, types.Array, types.int64, types.BaseTuple)(_fetch)
lower_builtin(take_number, types.Array)(_take_number)
lower_builtin(with_attributes, types.Record)(lambda context, builder, signature, values: values[0])
