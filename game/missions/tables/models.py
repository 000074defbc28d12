"""The tables of a challenge's file for what model gliders do."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from game.choices import LONGEST_FLIGHT_S
from game.files.schema import Table, Whole
from game.missions.tables.common import Length, Spot


class LapsTable(Spot):
    radius_m: Annotated[float, Field(ge=10, le=2000)] = 80.0
    clockwise: bool = False
    count: Annotated[Whole, Field(ge=0, le=10_000)] = 0
    speed_m_s: Annotated[float, Field(ge=0, le=2000)] = 0.0
    for_s: Annotated[float, Field(ge=0, le=LONGEST_FLIGHT_S)] = 0.0

    @model_validator(mode="after")
    def _has_an_end(self) -> Self:
        if not (self.count or self.speed_m_s or self.for_s):
            raise ValueError("needs a `count`, a `speed_m_s` or a `for_s`, to say when it is done")
        return self


class AloftTable(Table):
    radius_m: Length = 40.0  # round the start, within which it must come down
