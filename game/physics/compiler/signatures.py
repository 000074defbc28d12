"""Reading annotations as numba's types, so that a kernel can be compiled before it is called."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numba
import numpy as np
from numba.core import types

from game.physics.environment import Environment
from game.physics.records import Model, State

BY_REFERENCE = Model, State, Environment
_NUMBERS = {float: types.float64, int: types.int64, bool: types.boolean, type(None): types.none}
_type_of_element = cache(numba.from_dtype)


class Reference(types.Type):  # type: ignore[misc]
    """The type of a pointer to a named tuple's arrays."""

    def __init__(self, named_tuple: type) -> None:
        self.named_tuple = named_tuple
        super().__init__(named_tuple.__name__)


def signature_of(function: Callable[..., Any]) -> Any:
    *arguments, result = annotated_types(function).values()
    return result(*arguments)


def annotated_types(owner: Any) -> dict[str, Any]:
    hints = get_type_hints(owner, include_extras=True)
    return {name: _type_for(hint) for name, hint in hints.items()}


def element_and_axes(hint: Any) -> tuple[np.dtype[Any], int]:
    """Those of an `Annotated` array. One record has no axes."""
    dtype, axes = None, 1
    for detail in hint.__metadata__:
        dtype, axes = (dtype, detail) if isinstance(detail, int) else (detail, axes)
    return np.dtype(dtype), axes


def _type_for(hint: Any) -> Any:
    if hint in BY_REFERENCE:
        return Reference(hint)
    if get_origin(hint) is Annotated:
        dtype, axes = element_and_axes(hint)
        element = _type_of_element(dtype)
        return types.Array(element, axes, "C") if axes else element
    if get_origin(hint) is tuple:
        return types.BaseTuple.from_types([_type_for(each) for each in get_args(hint)])
    if hasattr(hint, "_fields"):
        return types.BaseTuple.from_types(list(annotated_types(hint).values()), hint)
    return _NUMBERS[hint]
