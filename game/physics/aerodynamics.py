"""The air's force and moment on the whole aircraft, in body axes."""

import math

from game.physics.air import REYNOLDS_POWER, SEA_LEVEL_DENSITY_KG_M3, sound_m_s, viscosity_ratio
from game.physics.bodies import body_loads
from game.physics.derivatives import derivative_loads
from game.physics.kernel import apart, kernel
from game.physics.records import Model, State
from game.physics.surfaces import surface_loads
from game.physics.vector import Vector, add, clamp, cross, length, scale, store, subtract, vector

_SLOWEST_M_S = 1.0
_MOST_SUBSONIC_MACH = 0.85  # the lift slope is held from here
# In a sideslip the windward tip stalls later, and the other sooner. Fitted to Knight and Wenzinger
# (NACA TR 379), who found that from 5° it rolls a stalled wing about as hard as autorotation does.
# It fades in a deep stall; that is fitted to the spins' recoveries.
_STALL_DELAY_RAD, _FULL_SLIP_RAD = math.radians(1.4), math.radians(5)


@kernel
def set_air(
    model: Model,
    state: State,
    airflow_m_s: Vector,
    density_kg_m3: float,
    wing_height_m: float,
    dt_s: float,
) -> None:
    air, span_m = state.air[0], model.airframe[0]["span_m"]
    air["density_kg_m3"], air["dt_s"] = density_kg_m3, dt_s
    density_ratio = density_kg_m3 / SEA_LEVEL_DENSITY_KG_M3
    speed_m_s = length(airflow_m_s) + 1e-9
    reynolds_m_s = speed_m_s * density_ratio / viscosity_ratio(density_ratio)
    air["friction"] = max(reynolds_m_s, _SLOWEST_M_S) ** REYNOLDS_POWER
    air["sound_m_s"] = sound_m_s(density_ratio)
    air["mach"] = speed_m_s / air["sound_m_s"]
    air["compression"] = 1.0 / math.sqrt(1.0 - min(air["mach"], _MOST_SUBSONIC_MACH) ** 2) - 1.0
    slipping = clamp(airflow_m_s[1] / (speed_m_s * _FULL_SLIP_RAD), -1.0, 1.0)
    air["stall_delay_rad"] = _STALL_DELAY_RAD * slipping * (airflow_m_s[0] / speed_m_s) ** 4
    air["free_air"] = 1.0
    if wing_height_m < 3.0 * span_m:
        # A fit to Wieselsberger's image-vortex result.
        air["free_air"] -= math.exp(-2.48 * max(2.0 * wing_height_m / span_m, 0.06) ** 0.768)
    forward, _, down = airflow_m_s
    last = air["last_flow_m_s"]
    turning = down * last[0] - forward * last[2]
    air["alpha_rate_m_s2"] = turning / (dt_s * math.sqrt(forward**2 + down**2 + 1e-6))
    store(last, airflow_m_s)


@apart
def air_loads(
    model: Model, state: State, airflow_m_s: Vector, rates_rad_s: Vector
) -> tuple[Vector, Vector]:
    """Force and moment, where `airflow_m_s` is the center of mass's velocity through the air."""
    center_m = vector(state.balance[0]["center_m"])
    airflow_m_s = subtract(airflow_m_s, cross(rates_rad_s, center_m))
    if len(model.derivatives):
        force, moment = derivative_loads(model, state, airflow_m_s, rates_rad_s)
    else:
        force, moment = surface_loads(model, state, airflow_m_s, rates_rad_s)
        more = body_loads(model, state, airflow_m_s, rates_rad_s)
        force, moment = add(force, more[0]), add(moment, more[1])
    density = state.air[0]["density_kg_m3"]
    return scale(force, density), scale(subtract(moment, cross(center_m, force)), density)
