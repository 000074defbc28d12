"""One fixed step of a flight."""

import math
from typing import Annotated

from game.physics.actuators import move_actuators
from game.physics.aerodynamics import air_loads, set_air
from game.physics.air import density_at
from game.physics.cable import cable_loads
from game.physics.contact import leave_ground, meet_ground, near_ground
from game.physics.damage import end_flight, strain_airframe
from game.physics.engines import engine_loads
from game.physics.environment import Environment
from game.physics.ground import clear_share, clearance, height_above_ground, surface_at
from game.physics.instruments import airflow, read_instruments, read_variometer
from game.physics.kernel import Record, apart, kernel
from game.physics.landing import note_landing
from game.physics.quaternion import quaternion, to_body, to_world, turned_against
from game.physics.records import (
    ADAMS,
    AUTO,
    DIVERGED,
    FLYING,
    HIT_GROUND,
    HIT_WATER,
    MOTION,
    PLAIN,
    WATER,
    Floats,
    Model,
    Records,
    State,
)
from game.physics.rigid_body import move, velocities_after
from game.physics.scenery import scenery_hit
from game.physics.stores import use_stores
from game.physics.surfaces import let_flow_follow
from game.physics.vector import (
    ZERO,
    Vector,
    add,
    add_scaled,
    clamp,
    dot,
    length,
    mean,
    scale,
    store,
    subtract,
    transform,
    vector,
)
from game.physics.wheels import move_gear
from game.physics.wind import wind_at, wind_rates

# Each stepping is stable while z = λ·dt stays under its limit.
PLAIN_LIMIT = 2.0
AVERAGED_LIMIT = 4.0
LIMITS = (PLAIN_LIMIT, AVERAGED_LIMIT, AVERAGED_LIMIT, 1.0)  # in the order of their codes

_MOST_SUBSTEPS = 2000.0
_LEAST_GROUND_HZ = 30.0
_UNSTABLE_MEMORY_S = 3.0
_ABSURD_SPEED_M_S = 20_000.0


@apart
def advance(
    model: Model,
    state: State,
    environment: Environment,
    demands: Floats,
    stepping: int,
    dt_s: float,
    log: Annotated[Records, MOTION],
) -> int:
    """Take a step for each row of `log`, whose times are filled in, and write the motion there.

    Returns the number of steps taken, which is smaller if the flight ends. A later call lets
    the wreck tumble on.
    """
    motion = state.motion[0]
    outcome = motion["outcome"]
    for index in range(len(log)):
        if motion["outcome"] != outcome or outcome == DIVERGED:
            return index
        end_s = log[index]["time_s"]
        substeps = _substeps(model, motion, dt_s) if stepping == AUTO else 1
        force_n = ZERO
        for _ in range(substeps):
            if motion["outcome"] == outcome:
                force_n = _step(model, state, environment, demands, stepping, dt_s / substeps)
        motion["time_s"] = end_s
        if motion["outcome"] != DIVERGED:
            airspeed_m_s = motion["airspeed_m_s"]
            read_instruments(model, state, environment, force_n)
            read_variometer(motion, airspeed_m_s, dt_s)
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
    airframe, motion, balance = model.airframe[0], state.motion[0], state.balance[0]
    use_stores(model, state, environment, demands, dt_s)
    position = vector(motion["position_ned_m"])
    density = density_at(-position[2])
    wind = wind_at(environment, position, motion["time_s"])
    flow = airflow(motion, vector(motion["velocity_ned_m_s"]), wind)
    move_actuators(model, state, demands, dt_s)
    move_gear(model, state, demands, dt_s)
    wing_m = add(position, to_world(quaternion(motion["attitude"]), vector(airframe["wing_m"])))
    set_air(model, state, flow, density, height_above_ground(environment, wing_m), dt_s)
    rates = vector(motion["rates_body_rad_s"])
    thrust, thrust_moment = engine_loads(model, state, demands, flow, rates)

    cable, cable_moment = cable_loads(state, demands, dt_s)
    thrust, thrust_moment = add(thrust, cable), add(thrust_moment, cable_moment)
    swirl = wind_rates(environment, motion, 0.6 * airframe["radius_m"])

    # 1. Forces and torques at the present velocities.
    force, moment = air_loads(model, state, flow, subtract(rates, swirl))
    if stepping == ADAMS:
        force, moment = _extrapolated(motion, force, moment)
    elif stepping != PLAIN:
        # 2. The velocities half a step on, with thrust, gravity and the ground's last push.
        push, twisting = vector(motion["ground_force_n"]), vector(motion["ground_moment_nm"])
        push, twisting = add(add(force, thrust), push), add(add(moment, thrust_moment), twisting)
        velocity, rates = velocities_after(balance, motion, push, twisting, 0.5 * dt_s)
        # 3. Forces and torques there. The nose has turned too, or its swings would gain energy.
        met = turned_against(airflow(motion, velocity, wind), scale(rates, 0.5 * dt_s))
        ahead = air_loads(model, state, met, subtract(rates, swirl))
        # 4. The mean of the two.
        force, moment = mean(force, ahead[0]), mean(moment, ahead[1])
    force, moment = add(force, thrust), add(moment, thrust_moment)
    velocity, rates = velocities_after(balance, motion, force, moment, dt_s)

    z = airframe["damping_m2_kg"] * density * _tip_speed(airframe, motion, length(flow)) * dt_s
    unstable = z > LIMITS[stepping]
    remaining_s = clamp(motion["unstable_s"] - dt_s, 0.0, math.inf)
    motion["unstable_s"] = _UNSTABLE_MEMORY_S if unstable else remaining_s
    if _runs_away(airframe, motion, velocity, rates, length(flow), unstable):
        motion["outcome"] = DIVERGED  # and the last sound state stands
        return force
    let_flow_follow(model, state)
    strain_airframe(model, state, -force[2], length(flow), density, dt_s)
    motion["time_s"] += dt_s
    _move_over_ground(model, state, environment, demands, velocity, rates, dt_s)
    return add(force, vector(motion["ground_force_n"]))


@kernel
def _extrapolated(motion: Record, force: Vector, moment: Vector) -> tuple[Vector, Vector]:
    """Half a step on, along the line from the last step's loads."""
    last_force, last_moment = vector(motion["last_force_n"]), vector(motion["last_moment_nm"])
    store(motion["last_force_n"], force)
    store(motion["last_moment_nm"], moment)
    lead = 0.5 if length(last_force) > 0.0 else 0.0
    return add_scaled(force, subtract(force, last_force), lead), add_scaled(
        moment, subtract(moment, last_moment), lead
    )


@kernel
def _move_over_ground(
    model: Model,
    state: State,
    environment: Environment,
    demands: Floats,
    free_velocity: Vector,
    free_rates: Vector,
    dt_s: float,
) -> None:
    """Move as far as the ground allows."""
    motion, balance = state.motion[0], state.balance[0]
    velocity, rates, touched = free_velocity, free_rates, False
    gap_m, up = clearance(environment, vector(motion["position_ned_m"]))
    if near_ground(model, motion, gap_m, dt_s):
        velocity, rates, touched = meet_ground(
            model, state, environment, demands, velocity, rates, dt_s
        )
    elif motion["airborne_s"] < 1.0:
        leave_ground(state)
    note_landing(motion, environment, touched, -dot(vector(motion["velocity_ned_m_s"]), up), dt_s)
    change = to_body(quaternion(motion["attitude"]), subtract(velocity, free_velocity))
    store(motion["ground_force_n"], scale(change, balance["mass_kg"] / dt_s))
    momentum = transform(balance["inertia_kg_m2"], subtract(rates, free_rates))
    store(motion["ground_moment_nm"], scale(momentum, 1.0 / dt_s))

    start_m = vector(motion["position_ned_m"])
    move(motion, velocity, rates, touched, dt_s)
    end_m = vector(motion["position_ned_m"])
    share = clear_share(environment, start_m, end_m)
    if share < 1.0:  # a slope that no contact saw coming
        store(motion["position_ned_m"], add_scaled(start_m, subtract(end_m, start_m), share))
        store(motion["velocity_ned_m_s"], ZERO)
        wet = surface_at(environment, end_m[0], end_m[1]) == WATER
        end_flight(motion, HIT_WATER if wet else HIT_GROUND, length(velocity))
        motion["on_ground"] = 1
    if motion["outcome"] == FLYING:
        end_flight(motion, scenery_hit(model, environment, motion, start_m), length(velocity))
        if motion["outcome"] != FLYING:
            store(motion["velocity_ned_m_s"], scale(velocity, 0.15))


@kernel
def _tip_speed(airframe: Record, motion: Record, airspeed_m_s: float) -> float:
    """A typical strip's speed through the air: in a tumble, rotation gives most of it."""
    turning_m_s = 0.5 * airframe["radius_m"] * length(vector(motion["rates_body_rad_s"]))
    return math.sqrt(airspeed_m_s * airspeed_m_s + turning_m_s * turning_m_s)


@kernel
def _substeps(model: Model, motion: Record, dt_s: float) -> int:
    """Enough to keep z under 2, where `averaged` is at its best, and to follow the struts."""
    airframe = model.airframe[0]
    run_m = _tip_speed(airframe, motion, motion["airspeed_m_s"]) * dt_s
    z = airframe["damping_m2_kg"] * run_m
    if z > 1.0:  # else no air is dense enough to matter, and the density is slow to find
        z *= density_at(-motion["position_ned_m"][2])
    z = clamp(z, airframe["swing_per_m"] * run_m, math.inf)
    least = _LEAST_GROUND_HZ * dt_s if near_ground(model, motion, motion["height_m"], dt_s) else 1.0
    return math.ceil(clamp(max(0.5 * z, least - 1e-9), 1.0, _MOST_SUBSTEPS))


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
