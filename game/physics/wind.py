"""The wind: its gradient over the ground, gusts, lift over slopes, rotors and thermals."""

import math

from game.physics.environment import Environment
from game.physics.ground import ground_altitude
from game.physics.kernel import Record, apart, inlined, kernel
from game.physics.quaternion import quaternion, to_body, to_world
from game.physics.rotor import Lee, eddies_at, lee_at, parted_flow
from game.physics.thermals import rising_air
from game.physics.vector import ZERO, Vector, add, add_scaled, clamp, dot, scale, subtract, vector

# Open farmland's roughness (Davenport), and the height at which wind is reported (WMO).
_ROUGHNESS_M, _REPORTED_AT_M, _GRADIENT_TOP_M = 0.03, 10.0, 200.0
WIND_ALOFT = math.log1p(_GRADIENT_TOP_M / _ROUGHNESS_M) / math.log1p(_REPORTED_AT_M / _ROUGHNESS_M)
# The rest, and the gradient's top, are estimates.
_GUST_DEPTH_M = 60.0
_SLOPE_LIFT_DEPTH_M, _SHORTEST_SLOPE_M = 320.0, 25.0


@kernel
def wind_at(environment: Environment, position_ned_m: Vector, time_s: float) -> Vector:
    if _is_calm(environment):
        return ZERO
    lee = lee_at(environment, position_ned_m[0], position_ned_m[1])
    return _wind_in(environment, lee, position_ned_m, time_s)


@inlined
def _is_calm(environment: Environment) -> bool:
    north_m_s, east_m_s, _ = vector(environment.site[0]["wind_ned_m_s"])
    return not (north_m_s or east_m_s or len(environment.gusts) or len(environment.thermals))


@apart
def _wind_in(environment: Environment, lee: Lee, position_ned_m: Vector, time_s: float) -> Vector:
    site = environment.site[0]
    north_m_s, east_m_s, _ = reported = vector(site["wind_ned_m_s"])
    speed_m_s = math.sqrt(north_m_s * north_m_s + east_m_s * east_m_s)
    north_m, east_m, down_m = position_ned_m
    height_m = max(-down_m - ground_altitude(environment, north_m, east_m), 0.0)
    gradient = WIND_ALOFT
    if height_m < _GRADIENT_TOP_M:
        gradient = math.log1p(height_m / _ROUGHNESS_M) / math.log1p(_REPORTED_AT_M / _ROUGHNESS_M)

    rising_m_s = 0.0
    if speed_m_s > 0.0:
        # Air follows the slope beneath it, averaged over a distance that grows with height.
        reach_s = max(height_m, _SHORTEST_SLOPE_M) / speed_m_s
        north_step_m, east_step_m = north_m_s * reach_s, east_m_s * reach_s
        rise_m = ground_altitude(environment, north_m + north_step_m, east_m + east_step_m)
        rise_m -= ground_altitude(environment, north_m - north_step_m, east_m - east_step_m)
        climb_m_s = clamp(rise_m / (2.0 * reach_s), -speed_m_s, speed_m_s)
        if climb_m_s:
            rising_m_s = gradient * climb_m_s * math.exp(-height_m / _SLOPE_LIFT_DEPTH_M)

    gusts = ZERO
    if lee.strength > 0.0 or lee.speed_up > 0.0:
        open_m_s = gradient * speed_m_s
        share, climb, rough = parted_flow(lee, -down_m, height_m, rising_m_s / max(open_m_s, 1e-9))
        gradient, rising_m_s = share * gradient, climb * open_m_s
        if rough > 0.0:  # they roll along at the mean of the two streams
            eddies = eddies_at(add_scaled(position_ned_m, reported, -0.5 * WIND_ALOFT * time_s))
            gusts = scale(eddies, rough * open_m_s)

    # Gusts and thermals drift with the air aloft.
    in_air_m = add_scaled(position_ned_m, reported, -WIND_ALOFT * time_s)
    rising_m_s += rising_air(environment, position_ned_m, in_air_m, height_m, time_s)
    for index in range(len(environment.gusts)):
        gust = environment.gusts[index]
        angle = dot(vector(gust["wave_ned_rad_m"]), in_air_m)
        angle += gust["frequency_rad_s"] * time_s + gust["phase_rad"]
        gusts = add_scaled(gusts, vector(gust["amplitude_ned_m_s"]), _sine(angle))
    # Air can't blow through the ground.
    sinking_m_s = gusts[2] * min(height_m / _GUST_DEPTH_M, 1.0) - rising_m_s
    return (gradient * north_m_s + gusts[0], gradient * east_m_s + gusts[1], sinking_m_s)


@kernel
def wind_rates(environment: Environment, motion: Record, reach_m: float) -> Vector:
    """The turning of the air across the airframe, from the wind at its tips, nose and tail."""
    if _is_calm(environment):
        return ZERO
    attitude, position_m = quaternion(motion["attitude"]), vector(motion["position_ned_m"])
    # One search for the crest serves them all, and each still has its own place in the shear.
    lee, time_s = lee_at(environment, position_m[0], position_m[1]), motion["time_s"]
    changes = ZERO, ZERO
    for arm_m in ((reach_m, 0.0, 0.0), (0.0, reach_m, 0.0)):
        offset_m = to_world(attitude, arm_m)
        change = _wind_in(environment, lee, add(position_m, offset_m), time_s)
        change = subtract(
            change, _wind_in(environment, lee, subtract(position_m, offset_m), time_s)
        )
        changes = changes[1], to_body(attitude, change)
    lengthwise, spanwise = changes
    span_m = 2.0 * reach_m
    return (spanwise[2] / span_m, -lengthwise[2] / span_m, -spanwise[0] / span_m)


@inlined
def _sine(angle_rad: float) -> float:
    """Taylor's series, within a quarter turn. It is good to 1e-13, and several times as fast."""
    half_turns = math.floor(angle_rad / math.pi + 0.5)
    x = angle_rad - half_turns * math.pi
    x2 = x * x
    x4, x8 = x2 * x2, (x2 * x2) ** 2
    low = 1 - x2 / 6 + x4 * (1 / 120 - x2 / 5040)
    high = 1 / 362_880 - x2 / 39_916_800 + x4 * (1 / 6_227_020_800 - x2 / 1_307_674_368_000)
    return (1 - 2 * (half_turns & 1)) * x * (low + x8 * (high + x8 / 355_687_428_096_000))
