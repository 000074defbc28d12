"""Flight with the worst engine stopped."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.analysis.performance import best_climb_m_s
from game.sim.trim import engine_out_climb_m_s, engine_out_travel

# Toward the live engine. The airworthiness rules allow 5°, but weak ailerons may need less.
_BANKS_RAD = math.radians(5), math.radians(3)


def single_engine_climb_m_s(
    aircraft: Aircraft, altitude_m: float, stall_m_s: float
) -> float | None:
    climbs = [
        best_climb_m_s(
            partial(engine_out_climb_m_s, aircraft, altitude_m=altitude_m, engine=number), stall_m_s
        )
        for number, _ in _outermost(aircraft)
    ]
    return None if None in climbs else min(each for each in climbs if each is not None)


def minimum_control_m_s(aircraft: Aircraft, altitude_m: float, stall_m_s: float) -> float | None:
    """It is the stall speed if control lasts down to that."""

    def slowest_m_s(number: int, roll_rad: float) -> float:
        return _slowest_m_s(
            lambda speed: engine_out_travel(aircraft, speed, altitude_m, number, roll_rad),
            stall_m_s,
        )

    found = [
        min(slowest_m_s(number, -side * bank_rad) for bank_rad in _BANKS_RAD)
        for number, side in _outermost(aircraft)
    ]
    return max(stall_m_s, *found) if max(found) < math.inf else None


def holds_straight(aircraft: Aircraft, airspeed_m_s: float) -> bool:
    """At sea level, whichever outer engine stops."""
    return all(
        any(
            engine_out_travel(aircraft, airspeed_m_s, 0.0, number, -side * bank_rad) is not None
            for bank_rad in _BANKS_RAD
        )
        for number, side in _outermost(aircraft)
    )


def _slowest_m_s(travel: Callable[[float], float | None], stall_m_s: float) -> float:
    lost_m_s = stall_m_s
    for held_m_s in (stall_m_s * np.geomspace(1.1, 3, 9)).tolist():
        if (share := travel(held_m_s)) is not None:
            break
        lost_m_s = held_m_s
    else:
        return math.inf
    while held_m_s > 1.002 * lost_m_s:
        if (slower := travel(middle_m_s := (held_m_s + lost_m_s) / 2)) is None:
            lost_m_s = middle_m_s
        else:
            held_m_s, share = middle_m_s, slower
    # If the wing's first stall ended the search, the rudder has this much left.
    return float(held_m_s * math.sqrt(share))


def _outermost(aircraft: Aircraft) -> list[tuple[int, float]]:
    """The numbers of the engines at the far left and right, each with its side."""
    engines = aircraft.model.engines
    right_m = engines["position_m"][:, 1]
    ends = {int(right_m.argmin()), len(right_m) - 1 - int(right_m[::-1].argmax())}
    return [(int(engines[at]["number"]), float(np.sign(right_m[at]))) for at in sorted(ends)]
