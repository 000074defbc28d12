"""The tables of a challenge's file that give an aircraft work to do."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.files.schema import AnyCase, Name, Table, Whole, numbers
from game.missions.tables.common import Length, Spot
from game.world.description import Bearing, Distance


class LoadTable(Table):
    cabin_kg: Annotated[float, Field(ge=0, le=1e6)] = 0.0
    drops: Annotated[Whole, Field(ge=0, le=20)] = 0
    drop_kg: Annotated[float, Field(ge=1e-4, le=1e5)] = 15.0

    @property
    def mass_kg(self) -> float:
        return self.cabin_kg + self.drops * self.drop_kg


class PassengersTable(Table):
    """What they put up with."""

    names: Annotated[list[Name], Field(max_length=20)] = Field(default=[])
    bank_deg: Annotated[float, Field(ge=5, le=90)] = 30.0
    g: Annotated[float, Field(ge=0.05, le=10)] = 0.4  # more or less than 1
    sink_m_s: Annotated[float, Field(ge=0.5, le=100)] = 5.0


class PhotoTable(Spot):
    name: Name = ""
    range_m: Length = 700.0
    side: Annotated[Literal["left", "right", "either"], AnyCase] = "either"


class SearchTable(Spot):
    lost: Annotated[Literal["boat", "walker"], AnyCase] = "boat"
    radius_m: Length = 1200.0
    offset_m: Annotated[list[Distance], numbers("north", "east")] = Field(default=[0.0, 0.0])
    sight_m: Length = 500.0

    @model_validator(mode="after")
    def _is_in_its_area(self) -> Self:
        if abs(complex(*self.offset_m)) > self.radius_m:
            raise ValueError("`offset_m` lies outside the area; shorten it, or raise `radius_m`")
        return self


class SprayTable(Spot):
    heading_deg: Bearing = 0.0
    length_m: Annotated[float, Field(ge=10, le=5000)] = 400.0
    width_m: Annotated[float, Field(ge=1, le=500)] = 24.0
    height_m: Annotated[float, Field(ge=0.5, le=100)] = 3.0


class FireTable(Spot):
    heading_deg: Bearing = 0.0
    radius_m: Annotated[float, Field(ge=2, le=1000)] = 100.0
    sight: bool = False


class TowTable(Spot):
    glider: Name
    radius_m: Length = 800.0
