"""One fixed step of a flight."""

import math

from game.physics.actuators import move_actuators
from game.physics.aerodynamics import air_loads
from game.physics.air import density_at, wind_at
from game.physics.engines import engine_loads
from game.physics.ground import stop_at_ground
from game.physics.instruments import airflow, read_instruments
from game.physics.kernel import Record, kernel
from game.physics.records import (
    AUTO,
    DIVERGED,
    FLYING,
    PLAIN,
    Environment,
    Floats,
    Model,
    Records,
    State,
)
from game.physics.rigid_body import move, velocities_after
from game.physics.vector import ZERO, Vector, add, clamp, length, mean, subtract, vector

# Each stepping is stable while z = λ·dt stays under its limit.
PLAIN_LIMIT = 2.0
AVERAGED_LIMIT = 4.0

_MOST_SUBSTEPS = 2000.0
_UNSTABLE_MEMORY_S = 3.0
_ABSURD_SPEED_M_S = 20_000.0


@kernel
def advance(
    model: Model,
    state: State,
    environment: Environment,
    demands: Floats,
    stepping: int,
    dt_s: float,
    log: Records,
) -> int:
    """Take a step for each row of `log`, whose times are filled in, and write the motion there.

    Returns the number of steps taken, which is smaller if the flight ends.
    """
    for index in range(len(log)):
        motion = state.motion[0]
        if motion["outcome"] != FLYING:
            return index
        end_s = log[index]["time_s"]
        substeps = _substeps(model.airframe[0], motion, dt_s) if stepping == AUTO else 1
        force_n = ZERO
        for _ in range(substeps):
            if motion["outcome"] == FLYING:
                force_n = _step(model, state, environment, demands, stepping, dt_s / substeps)
        motion["time_s"] = end_s
        if motion["outcome"] != DIVERGED:
            read_instruments(model, state, environment, force_n)
        log[index] = motion
    return len(log)


@kernel
def _step(
    model: Model,
    state: State,
    environment: Environment,
    demands: Floats,
    stepping: int,
    dt_s: float,
) -> Vector:
    """Returns the force that was applied, without gravity."""
    airframe, motion = model.airframe[0], state.motion[0]
    position = vector(motion["position_ned_m"])
    density = density_at(-position[2])
    wind = wind_at(environment, position, motion["time_s"])
    flow = airflow(motion, vector(motion["velocity_ned_m_s"]), wind)
    move_actuators(model, state, demands, dt_s)
    thrust, thrust_moment = engine_loads(model, state, demands, flow[0], density)

    # 1. Forces and torques at the present velocities.
    force, moment = air_loads(model, state, flow, vector(motion["rates_body_rad_s"]), density)
    if stepping != PLAIN:
        # 2. The velocities half a step on, with thrust and gravity.
        velocity, rates = velocities_after(
            airframe, motion, add(force, thrust), add(moment, thrust_moment), 0.5 * dt_s
        )
        # 3. Forces and torques there, with the pose unchanged.
        ahead = air_loads(model, state, airflow(motion, velocity, wind), rates, density)
        # 4. The mean of the two.
        force, moment = mean(force, ahead[0]), mean(moment, ahead[1])
    force, moment = add(force, thrust), add(moment, thrust_moment)
    velocity, rates = velocities_after(airframe, motion, force, moment, dt_s)

    z = airframe["damping_m2_kg"] * density * _tip_speed(airframe, motion, length(flow)) * dt_s
    unstable = z > (PLAIN_LIMIT if stepping == PLAIN else AVERAGED_LIMIT)
    remaining_s = clamp(motion["unstable_s"] - dt_s, 0.0, math.inf)
    motion["unstable_s"] = _UNSTABLE_MEMORY_S if unstable else remaining_s
    if _runs_away(airframe, motion, velocity, rates, length(flow), unstable):
        motion["outcome"] = DIVERGED  # and the last sound state stands
        return force
    move(motion, velocity, rates, dt_s)
    motion["time_s"] += dt_s
    stop_at_ground(model, environment, motion, position)
    return force


@kernel
def _tip_speed(airframe: Record, motion: Record, airspeed_m_s: float) -> float:
    """A typical strip's speed through the air: in a tumble, rotation gives most of it."""
    turning_m_s = 0.5 * airframe["radius_m"] * length(vector(motion["rates_body_rad_s"]))
    return math.sqrt(airspeed_m_s * airspeed_m_s + turning_m_s * turning_m_s)


@kernel
def _substeps(airframe: Record, motion: Record, dt_s: float) -> int:
    """Enough to keep z under 2, where `averaged` is at its best."""
    damping_per_m = airframe["damping_m2_kg"] * density_at(-motion["position_ned_m"][2])
    per_m = clamp(damping_per_m, airframe["swing_per_m"], math.inf)
    z = per_m * _tip_speed(airframe, motion, motion["airspeed_m_s"]) * dt_s
    return math.ceil(clamp(0.5 * z, 1.0, _MOST_SUBSTEPS))


@kernel
def _runs_away(
    airframe: Record,
    motion: Record,
    velocity_ned_m_s: Vector,
    rates_rad_s: Vector,
    airspeed_m_s: float,
    unstable: bool,
) -> bool:
    """Whether the new velocities are the step's error, with no physics left in them."""
    if not length(velocity_ned_m_s) + length(rates_rad_s) < _ABSURD_SPEED_M_S:
        return True  # written so that NaN ends here too
    jump_m_s = length(subtract(velocity_ned_m_s, vector(motion["velocity_ned_m_s"])))
    jump_rad_s = length(subtract(rates_rad_s, vector(motion["rates_body_rad_s"])))
    # Stalled tips hold a zigzag in check for a while, which is worth seeing. Not past this.
    return unstable and jump_m_s + jump_rad_s * airframe["radius_m"] > 8.0 * airspeed_m_s
