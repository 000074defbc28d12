"""The table of a soaring task's observation zone."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from game.files.schema import Name
from game.missions.tables.common import Length, Spot
from game.world.description import Bearing


class ZoneTable(Spot):
    """A cylinder, a sector or a line, of any height."""

    name: Name = ""
    radius_m: Length = 500.0  # of a line, half its length
    toward_deg: Bearing = 0.0  # the way that a sector opens, or that a line is crossed
    half_angle_deg: Annotated[float, Field(ge=1, le=180)] = 180.0
    core_m: Length | None = None  # a cylinder that counts too, which makes a sector a keyhole
    from_m: Length | None = None  # a sector begins this far out
    line: bool = False

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        if self.line and (self.half_angle_deg < 180 or self.core_m or self.from_m):
            raise ValueError("a `line` takes no `half_angle_deg`, `core_m` or `from_m`")
        if (self.from_m or 0) >= self.radius_m:
            raise ValueError("`from_m` must be less than `radius_m`")
        return self
