"""The readings in a MOTION record."""

import math

from game.physics.air import GRAVITY_M_S2, density_at
from game.physics.environment import Environment
from game.physics.ground import height_above_ground
from game.physics.kernel import Record, apart, kernel
from game.physics.quaternion import quaternion, to_body
from game.physics.records import Model, State
from game.physics.stores import ballast_kg, fuel_kg
from game.physics.vector import Vector, angle_of, length, subtract, vector
from game.physics.wind import wind_at

# Below this the angle of attack means nothing, and the warning stays quiet.
_QUIET_BELOW_M_S = 1.0
_VARIO_LAG_S = 1.0


@kernel
def airflow(motion: Record, velocity_ned_m_s: Vector, wind_ned_m_s: Vector) -> Vector:
    """Velocity through the air, in body axes."""
    return to_body(quaternion(motion["attitude"]), subtract(velocity_ned_m_s, wind_ned_m_s))


@apart
def read_instruments(
    model: Model, state: State, environment: Environment, force_body_n: Vector
) -> None:
    airframe, motion = model.airframe[0], state.motion[0]
    position_m = vector(motion["position_ned_m"])
    wind_m_s = wind_at(environment, position_m, motion["time_s"])
    forward, right, down = airflow(motion, vector(motion["velocity_ned_m_s"]), wind_m_s)
    airspeed_m_s = length((forward, right, down))
    motion["height_m"] = height_above_ground(environment, position_m)
    motion["airspeed_m_s"] = airspeed_m_s
    motion["alpha_rad"] = angle_of(forward, down) if airspeed_m_s > 1e-4 else 0.0
    in_plane_m_s = math.sqrt(forward * forward + down * down)
    motion["beta_rad"] = angle_of(in_plane_m_s, right) if airspeed_m_s > 1e-4 else 0.0
    motion["load_factor"] = -force_body_n[2] / (state.balance[0]["mass_kg"] * GRAVITY_M_S2)
    motion["side_m_s2"] = force_body_n[1] / state.balance[0]["mass_kg"]
    motion["damping_per_s"] = airframe["damping_m2_kg"] * density_at(-position_m[2]) * airspeed_m_s
    if airframe["flap_actuator"] >= 0:
        motion["flaps"] = state.actuators[airframe["flap_actuator"]]
    motion["mass_kg"], motion["fuel_kg"] = state.balance[0]["mass_kg"], fuel_kg(model, state)
    motion["ballast_kg"], motion["thrust_n"] = ballast_kg(model, state), 0.0
    for index in range(len(model.engines) - 1, -1, -1):
        motion["thrust_n"] += state.engines[index]["thrust_n"]
        motion["rpm"] = 60.0 * state.engines[index]["rev_s"] * model.engines[index]["reduction"]
    if airframe["warning_margin_rad"] > 0:
        _read_stall(model, state)


@kernel
def read_variometer(motion: Record, last_airspeed_m_s: float, dt_s: float) -> None:
    gain_m = (motion["airspeed_m_s"] ** 2 - last_airspeed_m_s**2) / (2.0 * GRAVITY_M_S2)
    rising_m_s = gain_m / dt_s - motion["velocity_ned_m_s"][2]
    motion["vario_m_s"] += (rising_m_s - motion["vario_m_s"]) * dt_s / (dt_s + _VARIO_LAG_S)


@kernel
def _read_stall(model: Model, state: State) -> None:
    airframe, motion = model.airframe[0], state.motion[0]
    clean_rad = airframe["stall_clean_rad"]
    full_rad = airframe["stall_flaps_rad"] if motion["flaps"] > 0 else airframe["stall_reflex_rad"]
    stall_rad = clean_rad + abs(motion["flaps"]) * (full_rad - clean_rad)
    margin_rad = airframe["warning_margin_rad"]
    safe = (
        airframe["stall_inverted_rad"] + margin_rad < motion["alpha_rad"] < stall_rad - margin_rad
    )
    moving = motion["airspeed_m_s"] > _QUIET_BELOW_M_S and not motion["on_ground"]
    motion["stall_alpha_rad"] = stall_rad
    motion["stalled_share"] = state.air[0]["stalled_share"] if moving else 0.0
    motion["stall_warning"] = 1 if moving and not safe else 0
