"""The speed and slope of an aircraft's best glide, found quickly enough for a hint."""

from functools import lru_cache
from typing import NamedTuple

from game.aircraft.aircraft import Aircraft
from game.sim.trim import steady_climb_m_s


class BestGlide(NamedTuple):
    speed_m_s: float
    slope: float


@lru_cache(maxsize=8)
def best_glide(aircraft: Aircraft) -> BestGlide:
    glides = [
        BestGlide(speed_m_s, -climb_m_s / speed_m_s)
        for speed_m_s in (stalls * aircraft.traits.stall_m_s for stalls in (1.35, 1.5))
        if speed_m_s and (climb_m_s := steady_climb_m_s(aircraft, speed_m_s, 0.0, None))
    ]
    usual = BestGlide(1.4 * aircraft.traits.stall_m_s, 0.1)
    return min(glides, key=lambda each: each.slope, default=usual)
