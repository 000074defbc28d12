"""The kinds of value in an aircraft file."""

from typing import Annotated

from PIL import ImageColor
from pydantic import AfterValidator, Field

from game.files.schema import Share, numbers

SMALLEST_M = 1e-4


def _known_color(text: str) -> str:
    try:
        ImageColor.getrgb(text)
    except ValueError:
        raise ValueError(f'is "{text}", but must be a color such as "#d8402f" or "navy"') from None
    return text


def _rising(pair: list[float]) -> list[float]:
    if pair[0] >= pair[1]:
        raise ValueError(f"is {pair}, which covers nothing; the first number must be the smaller")
    return pair


Coordinate = Annotated[float, Field(ge=-1000, le=1000)]
Position = Annotated[list[Coordinate], numbers("forward", "right", "down")]
Length = Annotated[float, Field(ge=SMALLEST_M, le=1000)]
Extent = Annotated[float, Field(ge=0, le=1000)]
Stretch = Annotated[list[Share], numbers("from", "to"), AfterValidator(_rising)]
Color = Annotated[str, AfterValidator(_known_color)]
Moment = Annotated[float, Field(ge=1e-12, le=1e13)]
Travel = Annotated[float, Field(ge=0, le=90)]
Grip = Annotated[float, Field(ge=0, le=5)]
Torque = Annotated[float, Field(gt=0, le=1e9)]
Area = Annotated[float, Field(ge=0, le=1e4)]
Kilograms = Annotated[float, Field(gt=0, le=1e8)]
