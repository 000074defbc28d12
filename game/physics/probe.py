"""The loads on a model held in a steady airflow, as in a wind tunnel."""

import math

from game.physics.actuators import move_actuators
from game.physics.aerodynamics import air_loads
from game.physics.engines import engine_loads
from game.physics.kernel import kernel
from game.physics.records import Floats, Model, State
from game.physics.vector import Vector, add


def airflow_from_angles(airspeed_m_s: float, alpha_rad: float, beta_rad: float = 0.0) -> Vector:
    in_plane_m_s = airspeed_m_s * math.cos(beta_rad)
    return (
        in_plane_m_s * math.cos(alpha_rad),
        airspeed_m_s * math.sin(beta_rad),
        in_plane_m_s * math.sin(alpha_rad),
    )


@kernel
def steady_loads(
    model: Model,
    state: State,
    demands: Floats,
    airflow_m_s: Vector,
    rates_rad_s: Vector,
    density_kg_m3: float,
) -> tuple[Vector, Vector]:
    """Force and moment of air and engines, in body axes, with the controls at their demands."""
    move_actuators(model, state, demands, math.inf)
    force, moment = air_loads(model, state, airflow_m_s, rates_rad_s, density_kg_m3)
    thrust, thrust_moment = engine_loads(model, state, demands, airflow_m_s[0], density_kg_m3)
    return add(force, thrust), add(moment, thrust_moment)
