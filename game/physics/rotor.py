"""The flow that parts from a steep crest: a shear layer, over a sheltered bubble with a rotor.

It follows from the ground upwind alone. A point is in a crest's lee when it looks up at it by more
than one in six, which is how far behind a step the flow comes down again.
"""

import math
from typing import NamedTuple

from game.physics.environment import Environment
from game.physics.ground import ground_altitude
from game.physics.kernel import apart, kernel
from game.physics.vector import ZERO, Vector, add_scaled, clamp, dot, ease, vector

# Behind a step the flow reattaches 6 heights on, and runs back at a fifth of the stream's speed
# (Le, Moin and Kim, J. Fluid Mech. 330, 1997).
REATTACHES_HEIGHTS, _BACKFLOW = 6.0, 0.2
# A rough ridge's flow parts at a slope of about 0.3 (Wood, Boundary-Layer Meteorology 76, 1995).
_PARTING_SLOPE = 0.3
# From 10% to 90% of the stream is 0.12 of the distance run, which is the sharpest of the measured
# mixing layers (Pope, Turbulent Flows, 5.4). The whole of this profile is 0.2 of it.
_HALF_SPREAD, _FIRST_HALF_M = 0.1, 1.0
# Estimates. Jackson and Hunt's speed-up of 2H/L would be 0.6 or more on such a ridge, but parted
# flow gains less. The eddies are milder than a mixing layer's, which pass a tenth of the stream.
_SPEED_UP, _CREST_REACH_M, _EDDIES = 0.4, 150.0, 0.06
_SHALLOWEST_M = 4.0
# Each wave's direction over its length, and the way that it moves the air, which is square to that.
_WAVES = (
    ((0.8 / 19, 0.0, 0.6 / 19), (0.4, 0.6, -0.533)),
    ((0.6 / 47, -0.8 / 47, 0.0), (0.72, 0.54, 0.9)),
    ((0.0, 0.6 / 113, 0.8 / 113), (1.15, -1.1, 0.825)),
)
_STATIONS, _DOUBLINGS = 16, 4


class Lee(NamedTuple):
    """The air over one place on the ground."""

    strength: float  # 0 where the flow follows the ground, and 1 where it has fully parted
    layer_m: float  # the altitude of the shear layer's middle
    half_m: float  # of its thickness
    slope: float  # at which it sinks downwind
    speed_up: float  # of the stream just over the crest or the layer, as a share


@apart
def lee_at(environment: Environment, north_m: float, east_m: float) -> Lee:
    site = environment.site[0]
    north, east, _ = vector(site["wind_ned_m_s"])
    if not site["rotor"] or (north == 0.0 and east == 0.0) or site["period_m"] == math.inf:
        return Lee(0.0, 0.0, 0.0, 0.0, 0.0)
    speed_m_s = math.sqrt(north * north + east * east)
    north, east = north / speed_m_s, east / speed_m_s
    ground_m = ground_altitude(environment, north_m, east_m)
    crest_m, run_m = _crest_upwind(environment, north_m, east_m, north, east, ground_m)
    fall_m = crest_m - ground_m
    strength = slope = depth_m = 0.0
    if REATTACHES_HEIGHTS * fall_m > run_m > 0.0:
        # A parabola, level at the crest, that would reattach on ground as low as this.
        sunk_m = run_m * run_m / (REATTACHES_HEIGHTS**2 * fall_m)
        depth_m, slope = fall_m - sunk_m, 2.0 * sunk_m / run_m
        strength = _steepness(fall_m / run_m) * ease(depth_m / _SHALLOWEST_M)

    north, east = north * _CREST_REACH_M, east * _CREST_REACH_M
    around_m = ground_altitude(environment, north_m - north, east_m - east)
    around_m += ground_altitude(environment, north_m + north, east_m + east)
    proud_m = ground_m + strength * depth_m - 0.5 * around_m
    speed_up = _SPEED_UP * _steepness(proud_m / _CREST_REACH_M)
    return Lee(strength, ground_m + depth_m, _FIRST_HALF_M + _HALF_SPREAD * run_m, slope, speed_up)


@kernel
def _crest_upwind(
    environment: Environment,
    north_m: float,
    east_m: float,
    north: float,
    east: float,
    ground_m: float,
) -> tuple[float, float]:
    """The altitude and distance of the ground whose shadow, sloping at one in six, is highest here.

    The stations stand still as the place moves downwind, so that they never slide over a crest.
    Farther off, every second one fades out, and near ties are blended, so that nothing jumps.
    """
    cell_m = environment.site[0]["cell_m"]
    along_m = north_m * north + east_m * east
    station, stride, reach_m = math.floor(along_m / cell_m), 1, _STATIONS * cell_m
    shadow_m, crest_m, run_m = ground_m, ground_m, 0.0
    for doubling in range(_DOUBLINGS + 1):
        back_m = along_m - station * cell_m
        while back_m < reach_m:
            there_m = ground_altitude(environment, north_m - back_m * north, east_m - back_m * east)
            over_m, tie_m = there_m - back_m / REATTACHES_HEIGHTS - shadow_m, 0.5 + 0.01 * back_m
            if over_m > -tie_m:
                stays = doubling < _DOUBLINGS and not station & stride
                weight = 1.0 if stays else min(4.0 * (1.0 - back_m / reach_m), 1.0)
                share = weight * min(0.5 + 0.5 * over_m / tie_m, 1.0)
                shadow_m += weight * max(over_m, 0.0)
                crest_m += share * (there_m - crest_m)
                run_m += share * (back_m - run_m)
            station -= stride
            back_m = along_m - station * cell_m
        station -= station & stride
        stride, reach_m = 2 * stride, 2.0 * reach_m
    return crest_m, run_m


@kernel
def parted_flow(
    lee: Lee, altitude_m: float, height_m: float, ground_slope: float
) -> tuple[float, float, float]:
    """The air's speed downwind, its climb and its roughness, as shares of the undisturbed wind.

    `ground_slope` is that at which the undisturbed wind would climb.
    """
    over_m = altitude_m - lee.layer_m
    clear_m = max(height_m + lee.strength * (over_m - height_m), 0.0)
    stream = 1.0 + lee.speed_up * math.exp(-clear_m / _CREST_REACH_M)
    if lee.strength == 0.0:
        return stream, stream * ground_slope, 0.0
    # The stream rides on the bubble. Under it the air runs back along the ground, up the slope.
    free = ease(0.5 + 0.5 * over_m / lee.half_m)
    depth_m = max(height_m - over_m, _SHALLOWEST_M)
    back = _BACKFLOW * (1.0 - free) * clamp(-2.0 * over_m / depth_m, 0.0, 1.0)
    riding = -lee.slope * math.exp(-max(over_m, 0.0) / (depth_m + _CREST_REACH_M))
    speed = 1.0 + lee.strength * (free - back - 1.0)
    climb = ground_slope + lee.strength * (free * riding - back * ground_slope - ground_slope)
    rough = lee.strength * _EDDIES * (1.0 - ease(over_m / lee.half_m))
    return stream * speed, stream * climb, stream * rough


@kernel
def eddies_at(in_air_m: Vector) -> Vector:
    """Swirls that squeeze no air, with a deviation of about 1 along each axis."""
    eddies = ZERO
    for per_m, way in _WAVES:
        eddies = add_scaled(eddies, way, math.sin(math.tau * dot(per_m, in_air_m)))
    return eddies


@kernel
def _steepness(slope: float) -> float:
    gentle = 1.0 / REATTACHES_HEIGHTS
    return ease((slope - gentle) / (_PARTING_SLOPE - gentle))
