"""Saying why a flight is over."""

import math
from typing import NamedTuple

from game.choices import Stepping
from game.physics.kernel import Record
from game.physics.records import DIVERGED
from game.units import KNOT_M_S


class Ending(NamedTuple):
    title: str
    message: str
    by_rate: bool = False


def explain_ending(name: str, motion: Record, rate_hz: float, stepping: Stepping) -> Ending:
    # Hitting the ground counts too, if the steps were too long to follow the aircraft.
    if motion["outcome"] == DIVERGED or motion["unstable_s"] > 0:
        message = (
            f"The physics rate of {rate_hz:g} Hz is too low for {name} with {stepping} stepping."
        )
        return Ending("The physics blew up", message, by_rate=True)
    speed_kt = math.hypot(*motion["velocity_ned_m_s"]) / KNOT_M_S
    return Ending("Crashed", f"{name} hit the ground at {speed_kt:.0f} kt.")
