"""The table of a challenge's file that has the player design its aircraft."""

from typing import Annotated, Literal

from pydantic import Field

from game.aircraft.values import Kilograms, Length
from game.files.schema import AnyCase, Table, Whole, numbers

EngineKind = Annotated[Literal["piston", "turboprop", "electric", "jet"], AnyCase]


class DesignTable(Table):
    """Each size is the most that is allowed, except the cabin, which is the least."""

    span_m: Length | None = None
    length_m: Length | None = None
    height_m: Length | None = None
    mass_kg: Kilograms | None = None  # without the challenge's `load`
    power_kw: Annotated[float, Field(gt=0, le=1e6)] | None = None  # of all its engines
    engines: Annotated[list[EngineKind], Field(max_length=4)] | None = None  # none, if it is empty
    cabin_m: Annotated[list[Length], numbers("length", "width", "height")] | None = None
    cost: Annotated[Whole, Field(ge=1, le=10**12)] | None = None
