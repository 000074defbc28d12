"""A motion as a row of the CSV, and a step that ends in one. sim/columns.py lays a row out."""

import math

from game.physics.compiler.intrinsics import with_attributes
from game.physics.demands import demands_of
from game.physics.environment import Environment
from game.physics.kernel import Record, kernel
from game.physics.quaternion import Quaternion, quaternion
from game.physics.records import FLYING, Floats, Model, Records, State
from game.physics.step import advance
from game.physics.vector import Vector, length, store, vector, wrapped

_demands_of = kernel(demands_of)


@kernel
def step_to_row(
    model: Model,
    state: State,
    environment: Environment,
    engine_on: bool,
    stepping: int,
    end_s: float,
    rows: Records,
    demands: Floats,
    log: Records,
) -> None:
    """One step, with the controls and the rate of the one row. The last two are to work in."""
    row = rows[0]
    set_demands(demands, row, engine_on)
    log[0]["time_s"] = end_s
    advance(model, state, environment, demands, stepping, 1.0 / row["rate_hz"], log)
    _fill(row, state.motion[0])


@kernel
def set_demands(demands: Floats, row: Record, engine_on: bool) -> None:
    store(demands, _demands_of(with_attributes(row), engine_on))


@kernel
def fill_rows(rows: Records, log: Records) -> None:
    """All but the controls and the rate."""
    for index in range(len(log)):
        _fill(rows[index], log[index])


@kernel
def angles_of(attitude: Quaternion) -> Vector:
    """As attitude.to_angles gives them."""
    w, x, y, z = attitude
    total, difference = math.atan2(z + x, w - y), math.atan2(z - x, w + y)
    above, below = length((w + y, z - x, 0.0)), length((w - y, z + x, 0.0))
    pitch = 2 * math.atan2(above, below) - math.pi / 2
    return wrapped(total - difference), pitch, wrapped(total + difference)


@kernel
def _fill(row: Record, motion: Record) -> None:
    north_m, east_m, down_m = vector(motion["position_ned_m"])
    north_m_s, east_m_s, down_m_s = vector(motion["velocity_ned_m_s"])
    roll_rad, pitch_rad, heading_rad = angles_of(quaternion(motion["attitude"]))
    p_rad_s, q_rad_s, r_rad_s = vector(motion["rates_body_rad_s"])
    heading_deg = math.degrees(heading_rad)
    row["time_s"], row["north_m"], row["east_m"] = motion["time_s"], _plain(north_m), _plain(east_m)
    row["altitude_m"], row["height_m"] = _plain(-down_m), _plain(motion["height_m"])
    row["airspeed_m_s"] = motion["airspeed_m_s"]
    row["alpha_deg"], row["beta_deg"] = _deg(motion["alpha_rad"]), _deg(motion["beta_rad"])
    row["roll_deg"], row["pitch_deg"] = _deg(roll_rad), _deg(pitch_rad)
    row["heading_deg"] = abs(heading_deg) if heading_deg > -1e-9 else heading_deg + 360
    row["p_deg_s"], row["q_deg_s"], row["r_deg_s"] = _deg(p_rad_s), _deg(q_rad_s), _deg(r_rad_s)
    row["load_factor"] = _plain(motion["load_factor"])
    row["stall_warning"], row["on_ground"] = motion["stall_warning"], motion["on_ground"]
    row["crashed"], row["damage"] = motion["outcome"] != FLYING, motion["damage"]
    row["mass_kg"], row["thrust_n"] = motion["mass_kg"], _plain(motion["thrust_n"])
    row["rpm"], row["vario_m_s"] = _plain(motion["rpm"]), _plain(motion["vario_m_s"])
    row["ground_speed_m_s"], row["climb_m_s"] = (
        length((north_m_s, east_m_s, 0.0)),
        _plain(-down_m_s),
    )
    row["stall_alpha_deg"] = _deg(motion["stall_alpha_rad"])
    row["stalled_share"], row["cable_n"] = motion["stalled_share"], motion["cable_n"]
    row["ballast_kg"] = motion["ballast_kg"]


@kernel
def _deg(angle_rad: float) -> float:
    return _plain(math.degrees(angle_rad))


@kernel
def _plain(value: float) -> float:
    """With no minus before a zero. The compiler would leave out an added 0."""
    return math.copysign(value, -1.0 if value < 0.0 else 1.0)
