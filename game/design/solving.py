"""What every cure does: try a change on the real model, close in on a value, and round it."""

import math
from collections.abc import Callable

from game.aircraft.aircraft import Aircraft
from game.aircraft.loading import build_aircraft
from game.design.edits import Edits, edited
from game.errors import UserError


def rebuilt(aircraft: Aircraft, edits: Edits) -> Aircraft:
    if not edits:
        return aircraft
    try:
        file = edited(aircraft.file, edits)
    except ValueError:
        raise UserError("That would take a change past what an aircraft's file allows.") from None
    return build_aircraft(aircraft.path, file)


def rounded_m(length_m: float, scale_m: float) -> float:
    """To the last of three figures of `scale_m`, so that a place near the datum is no finer."""
    return round(float(length_m), 2 - math.floor(math.log10(scale_m))) + 0.0


def secant_root(
    miss: Callable[[float], float],
    start: tuple[float, float],
    slope: float,
    tolerance: float,
    limits: tuple[float, float],
) -> float | None:
    """It starts from a value with its miss, and a guess at the slope, since every try
    builds an aircraft. None if no value within the limits will do.
    """
    value, missed = start
    for _ in range(8):
        if abs(missed) <= tolerance:
            return value
        tried = min(max(value - missed / slope, limits[0]), limits[1])
        if tried == value:
            break
        new = miss(tried)
        measured = (new - missed) / (tried - value)
        value, missed, slope = tried, new, measured if measured / slope > 0.05 else slope
    return value if abs(missed) <= 3 * tolerance else None
