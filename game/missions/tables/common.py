"""What several tables share."""

from typing import Annotated

from pydantic import AfterValidator, Field

from game.files.schema import Table, numbers
from game.world.description import Distance


def _in_order(ends: list[float]) -> list[float]:
    if ends[0] > ends[1]:
        raise ValueError("must run from the least to the most")
    return ends


Range = Annotated[list[Distance], numbers("least", "most"), AfterValidator(_in_order)]
Length = Annotated[float, Field(gt=0, le=100_000)]


class Spot(Table):
    north_m: Distance
    east_m: Distance
