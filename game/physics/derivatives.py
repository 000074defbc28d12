"""Loads from stability derivatives, for unit density, with a stall and any attitude added."""

import math

from game.physics.air import wave_drag
from game.physics.kernel import Record, apart, kernel
from game.physics.records import AILERON, AIRBRAKE, ELEVATOR, FLAPS, RUDDER, Model, State
from game.physics.vector import ZERO, Vector, clamp, length, scale

# Estimates for a wing of a usual aspect ratio, of which such a file says nothing.
_STALL_WIDTH_RAD = math.radians(12.0)
_PLATE_NORMAL = 1.25
# Past the stall each half of the wing counts alone, as if it lay this share of the span out, which
# is a tapered half's radius of gyration. No two halves are quite alike; by how much is an estimate.
_HALF_ARM, _UNLIKE_RAD = 0.26, math.radians(0.25)
_LOST_PANEL_LIFT, _LOST_PANEL_ARM = 0.17, 0.38  # estimated shares of the lift and the span


@apart
def derivative_loads(
    model: Model, state: State, airflow_m_s: Vector, rates_rad_s: Vector
) -> tuple[Vector, Vector]:
    given, air = model.derivatives[0], state.air[0]
    speed = length(airflow_m_s)
    air["stalled_share"] = 0.0
    if speed < 1e-9:
        return ZERO, ZERO
    u, v, w = _pitched(airflow_m_s, given["alpha_rad"])
    p, q, r = _pitched(rates_rad_s, given["alpha_rad"])
    span_m, chord_m = given["span_m"], given["chord_m"]
    p, q, r = 0.5 * p * span_m / speed, 0.5 * q * chord_m / speed, 0.5 * r * span_m / speed
    # α means nothing in a pure crosswind, so what follows from it fades out there.
    in_plane = math.sqrt(u * u + w * w) / speed
    alpha_rad = math.atan2(w, u)
    lift, drag, pitching, stalled = _by_alpha(given, alpha_rad, air["free_air"])
    drag += wave_drag(air["mach"] - given["critical_mach"])
    air["stalled_share"] = stalled
    ahead = max(u / speed, 0.0) * (1.0 - 0.5 * stalled)

    first = given["first_actuator"]
    elevator = state.actuators[first + ELEVATOR] * ahead
    aileron = state.actuators[first + AILERON] * ahead * (1.0 - 0.6 * stalled)
    rudder = state.actuators[first + RUDDER] * ahead
    flaps = state.actuators[first + FLAPS] * ahead
    alpha_rate = clamp(0.5 * air["alpha_rate_m_s2"] * chord_m / speed**2, -0.1, 0.1) * ahead
    faster = clamp(speed / given["airspeed_m_s"] - 1.0, -0.5, 0.5) * ahead

    lift = lift * in_plane + given["CL_q"] * q * ahead + given["CL_alphadot"] * alpha_rate
    lift += given["CL_de"] * elevator + given["CL_flaps"] * flaps + given["CL_u"] * faster
    more_drag = given["CD_de"] * elevator + given["CD_flaps"] * flaps + given["CD_u"] * faster
    more_drag += given["CD_gear"] * state.motion[0]["gear"]
    more_drag += given["CD_airbrake"] * state.actuators[first + AIRBRAKE]
    drag = (drag + max(more_drag, -0.8 * drag)) * in_plane
    pitching = pitching * in_plane**2 + given["Cm_q"] * q + given["Cm_alphadot"] * alpha_rate
    pitching += given["Cm_de"] * elevator + given["Cm_flaps"] * flaps + given["Cm_u"] * faster

    beta = v / speed
    side = given["CY_beta"] * beta + (given["CY_p"] * p + given["CY_r"] * r) * ahead
    side += given["CY_da"] * aileron + given["CY_dr"] * rudder
    rolling = given["Cl_beta"] * beta + given["Cl_r"] * r * ahead
    rolling += given["Cl_p"] * p * (1.0 - stalled) + in_plane * _wing_drop(given, alpha_rad, p)
    rolling += given["Cl_da"] * aileron + given["Cl_dr"] * rudder
    yawing = given["Cn_beta"] * beta + given["Cn_p"] * p * ahead + given["Cn_r"] * r
    yawing += given["Cn_da"] * aileron + given["Cn_dr"] * rudder
    for half in range(min(len(state.lost), 2)):
        if state.lost[half]:
            rolling += (1 - 2 * half) * _LOST_PANEL_LIFT * _LOST_PANEL_ARM * lift
            lift *= 1.0 - _LOST_PANEL_LIFT

    size = 0.5 * given["area_m2"] * speed * speed
    force = ((lift * w - drag * u) / speed, side, -(lift * u + drag * w) / speed)
    moment = (rolling * span_m, pitching * chord_m, yawing * span_m)
    back_rad = -given["alpha_rad"]
    return scale(_pitched(force, back_rad), size), scale(_pitched(moment, back_rad), size)


@kernel
def _wing_drop(given: Record, alpha_rad: float, roll_rate: float) -> float:
    """The rolling moment of the lift that each half has lost to the stall. The falling one meets
    the air more steeply and loses more, so that a roll feeds itself.
    """
    if given["CL_alpha"] == 0.0:
        return 0.0
    falling = 2.0 * _HALF_ARM * roll_rate - _UNLIKE_RAD
    margin_rad = min(alpha_rad - given["stall_low_rad"], given["stall_high_rad"] - alpha_rad)
    if margin_rad > 1.1 * abs(falling):
        return 0.0
    unequal, counted = 0.0, 1.0 - _stalled_share(given, alpha_rad)
    for side in (-1.0, 1.0):
        along, across = math.cos(alpha_rad), math.sin(alpha_rad) + side * falling
        own_rad = math.atan2(across, along)
        lift, drag, _, stalled = _by_alpha(given, own_rad, 1.0)
        # What is left of Cl_p already counts the unstalled lift.
        lift -= counted * (given["CL"] + given["CL_alpha"] * own_rad)
        unequal += side * math.hypot(along, across) * (lift * along + stalled * drag * across)
    # Scaled so that unstalled halves would give the file's own roll damping.
    return float(unequal * given["Cl_p"] / (4.0 * _HALF_ARM * given["CL_alpha"]))


@kernel
def _stalled_share(given: Record, alpha_rad: float) -> float:
    if given["CL_alpha"] == 0.0:
        return 0.0
    held_rad = clamp(alpha_rad, given["stall_low_rad"], given["stall_high_rad"])
    return min(abs(alpha_rad - held_rad) / _STALL_WIDTH_RAD, 1.0)


@kernel
def _pitched(a: Vector, alpha_rad: float) -> Vector:
    """In axes whose forward lies `alpha_rad` below the present one."""
    sine, cosine = math.sin(alpha_rad), math.cos(alpha_rad)
    return (a[0] * cosine + a[2] * sine, a[1], a[2] * cosine - a[0] * sine)


@kernel
def _by_alpha(
    given: Record, alpha_rad: float, free_air: float
) -> tuple[float, float, float, float]:
    """CL, CD and Cm, and how far the stall has gone."""
    if given["CL_alpha"] == 0.0:
        return given["CL"], given["CD"], given["Cm"] + given["Cm_alpha"] * math.sin(alpha_rad), 0.0
    held_rad = clamp(alpha_rad, given["stall_low_rad"], given["stall_high_rad"])
    change = given["CL_alpha"] * held_rad
    lift = given["CL"] + change
    drag = given["CD"] + change * (given["drag_per_lift"][0] + change * given["drag_per_lift"][1])
    induced = lift * lift * given["area_m2"] / (math.pi * given["span_m"] ** 2)
    drag -= (1.0 - free_air) * min(induced, 0.7 * drag)
    pitching = given["Cm"] + given["Cm_alpha"] * held_rad
    stalled = _stalled_share(given, alpha_rad)

    # A plate, whose center of pressure moves aft, so that the nose drops.
    from_no_lift_rad = alpha_rad + given["CL"] / given["CL_alpha"]
    sine, cosine = math.sin(from_no_lift_rad), math.cos(from_no_lift_rad)
    normal = _PLATE_NORMAL * sine / (0.45 + 0.55 * abs(sine))
    nose_down = 0.15 + 0.25 * abs(given["Cm_alpha"])
    lift += stalled * (normal * cosine - lift)
    drag += stalled * (normal * sine + 0.03 - drag)
    pitching += stalled * (-nose_down * normal * (1.0 + abs(sine)) - pitching)
    return lift, drag, pitching, stalled
