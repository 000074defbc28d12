"""Climb, glide, top speed and roll rate, from trimmed flight."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.analysis.balance import Airframe, Condition, stability_axes
from game.physics.air import true_per_indicated
from game.sim.trim import steady_climb_m_s

Curve = list[tuple[float, float]]
# The rate of climb at a speed and a throttle, if it can be trimmed. No throttle means engines off.
Climbing = Callable[[float, float | None], float | None]

_SPEED_OF_SOUND_M_S = 340.0
_CEILING_CLIMB_M_S, HIGHEST_CEILING_M = 0.508, 25_000.0  # 100 ft/min, for a service ceiling


class Climb(NamedTuple):
    curve: Curve  # speed and rate of climb
    best_m_s: float | None = None
    best_speed_m_s: float | None = None
    top_speed_m_s: float | None = None


class Glide(NamedTuple):
    polar: Curve  # speed and sink
    best_ratio: float | None = None
    best_speed_m_s: float | None = None
    least_sink_m_s: float | None = None


def _trimmed(aircraft: Aircraft, altitude_m: float) -> Climbing:
    return lambda speed_m_s, throttle: steady_climb_m_s(aircraft, speed_m_s, altitude_m, throttle)


def measure_glide(aircraft: Aircraft, altitude_m: float, stall_m_s: float) -> Glide:
    return glide_of(_trimmed(aircraft, altitude_m), stall_m_s)


def measure_climb(aircraft: Aircraft, altitude_m: float, stall_m_s: float) -> Climb:
    return climb_of(_trimmed(aircraft, altitude_m), stall_m_s)


def glide_of(climbing: Climbing, stall_m_s: float) -> Glide:
    """With engines off and propellers windmilling."""
    polar = []
    for speed_m_s in (stall_m_s * np.geomspace(1.01, 4, 36)).tolist():
        climb_m_s = climbing(speed_m_s, None)
        if climb_m_s is not None and climb_m_s < -1e-9:
            polar.append((speed_m_s, -climb_m_s))
    if not polar:
        return Glide([])
    ratios = [(speed, math.sqrt(max(speed**2 - sink**2, 0)) / sink) for speed, sink in polar]
    speed_m_s, ratio = _peak(ratios)
    return Glide(polar, ratio, speed_m_s, -_peak([(speed, -sink) for speed, sink in polar])[1])


def climb_of(climbing: Climbing, stall_m_s: float) -> Climb:
    """At full throttle."""

    def climb_m_s(speed_m_s: float) -> float | None:
        return climbing(speed_m_s, 1.0)

    curve: Curve = []
    speed_m_s, top_m_s = 1.03 * stall_m_s, None
    while speed_m_s < _SPEED_OF_SOUND_M_S and speed_m_s < 15 * stall_m_s:
        if (rate_m_s := climb_m_s(speed_m_s)) is not None:
            curve.append((speed_m_s, rate_m_s))
            if len(curve) > 2 and rate_m_s < min(curve[-2][1], 0):
                if curve[-2][1] > 0:
                    top_m_s = _crossing(climb_m_s, *curve[-2:])
                break
        speed_m_s *= 1.06
    if not curve:
        return Climb([])
    return Climb(curve, *_peak(curve)[::-1], top_m_s)


def measure_ceiling_m(aircraft: Aircraft, stall_m_s: float) -> float | None:
    """The service ceiling. `stall_m_s` is at sea level. It is infinite past the highest."""

    def spare_m_s(altitude_m: float) -> float:
        slowest_m_s = stall_m_s * true_per_indicated(altitude_m)
        best = best_climb_m_s(
            lambda speed: steady_climb_m_s(aircraft, speed, altitude_m, 1.0), slowest_m_s
        )
        return -stall_m_s if best is None else best - _CEILING_CLIMB_M_S

    if (low := (0.0, spare_m_s(0.0)))[1] <= 0:
        return None
    for altitude_m in (3000.0, 6000.0, 10_000.0, 15_000.0, 20_000.0, HIGHEST_CEILING_M):
        if (high := (altitude_m, spare_m_s(altitude_m)))[1] <= 0:
            return _crossing(spare_m_s, low, high)
        low = high
    return math.inf


def best_climb_m_s(climb_m_s: Callable[[float], float | None], stall_m_s: float) -> float | None:
    """It looks no faster than it takes to find the top of the curve."""
    curve: Curve = []
    for speed_m_s in (stall_m_s * np.geomspace(1.05, 6, 19)).tolist():
        if speed_m_s < _SPEED_OF_SOUND_M_S and (rate_m_s := climb_m_s(speed_m_s)) is not None:
            curve.append((speed_m_s, rate_m_s))
            if len(curve) > 1 and rate_m_s < curve[-2][1]:
                break
    return _peak(curve)[1] if curve else None


def roll_rate_rad_s(airframe: Airframe, at: Condition) -> float | None:
    """Steady, at full aileron, with no sideslip."""
    along = stability_axes(at.alpha_rad)[0]

    def moment_nm(rate_rad_s: float) -> float:
        flow = at.airspeed_m_s, at.alpha_rad, 0.0, along * rate_rad_s
        return float(along @ airframe.tunnel.loads(*flow, elevator=at.elevator, aileron=1.0)[1])

    rates = np.linspace(0, at.airspeed_m_s / airframe.aircraft.shape.radius_m, 40).tolist()
    before = (0.0, moment_nm(0.0))
    for rate_rad_s in rates[1:]:
        after = rate_rad_s, moment_nm(rate_rad_s)
        if before[1] > 0 >= after[1]:
            return _crossing(moment_nm, before, after)
        before = after
    return None


def _peak(curve: Curve) -> tuple[float, float]:
    """The top of a parabola through the highest point and its neighbors."""
    xs, ys = np.transpose(curve)
    best = int(ys.argmax())
    if not 0 < best < len(curve) - 1:
        return curve[best]
    parabola = np.polyfit(xs[best - 1 : best + 2] - xs[best], ys[best - 1 : best + 2], 2)
    offset = -parabola[1] / (2 * parabola[0])
    # A climb can't be steeper than vertical, where the curve has a corner.
    top = np.polyval(parabola, offset)
    return float(xs[best] + offset), float(min(top, ys[best] + 0.01 * abs(ys[best])))


def _crossing(
    function: Callable[[float], float | None],
    above: tuple[float, float],
    below: tuple[float, float],
) -> float:
    for _ in range(4):
        x = above[0] - above[1] * (below[0] - above[0]) / (below[1] - above[1])
        if not (y := function(x)):
            break
        above, below = ((x, y), below) if y > 0 else (above, (x, y))
    return x
