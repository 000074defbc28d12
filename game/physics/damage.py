"""What breaks, and when."""

import math

from game.physics.air import GRAVITY_M_S2, SEA_LEVEL_DENSITY_KG_M3
from game.physics.environment import Environment
from game.physics.ground import clearance
from game.physics.kernel import Record, kernel
from game.physics.quaternion import quaternion, to_body, to_world
from game.physics.records import (
    FLYING,
    HIT_GROUND,
    HIT_WATER,
    LEG_COLLAPSE,
    OVERSPEED,
    OVERSTRESSED,
    OVERTURNED,
    PANEL_LOSS,
    PROPELLER_STRIKE,
    STOP,
    TAIL_STRIKE,
    WATER,
    Model,
    State,
)
from game.physics.vector import Vector, add, cross, dot, length, subtract, vector

# A hit is its speed into the ground, plus a little of its speed along it. These are estimates,
# for a light airframe.
_SLIDING_SHARE = 0.04
_PANEL_BREAKS_M_S = 4.5
_BODY_BREAKS_M_S = 6.0
_TAIL_BREAKS_M_S = 10.0
_NOTHING_SURVIVES_M_S = 8.0
_BUCKLED_M_S = 2.0
_RESTING_M_S = 0.05  # lying on the ground leaves no mark
_STRAIN_LAG_S = 0.1  # an estimate of how long a wing takes to bend


@kernel
def end_flight(motion: Record, outcome: int, value: float) -> None:
    if motion["outcome"] == FLYING:
        motion["outcome"], motion["ending_value"] = outcome, value


@kernel
def take_hit(model: Model, state: State, index: int, velocity_m_s: Vector, dt_s: float) -> None:
    """For a contact that has touched in this step. The velocity is from before, in body axes."""
    motion, contact = state.motion[0], state.contacts[index]
    up = vector(state.rows[index, STOP]["direction"])
    # One step of gravity is in that velocity, and is no impact.
    falling_m_s = GRAVITY_M_S2 * dt_s
    closing_m_s, speed_m_s = contact["closing_m_s"] - falling_m_s, length(velocity_m_s)
    fatal = -dot(velocity_m_s, up) - falling_m_s > _NOTHING_SURVIVES_M_S
    if contact["surface"] == WATER:
        end_flight(motion, HIT_WATER, speed_m_s)
    if index < len(model.wheels):
        leg = state.legs[index]
        leg["buckling"] |= closing_m_s > model.wheels[index]["strongest_m_s"]
        # A leg soaks up most of the blow before it gives way.
        if leg["buckling"] and closing_m_s < _BUCKLED_M_S:
            leg["collapsed"] = 1
            motion["damage"] |= LEG_COLLAPSE
    else:
        point = model.hull[index - len(model.wheels)]
        hit_m_s = closing_m_s + _SLIDING_SHARE * contact["sliding_m_s"]
        if max(closing_m_s, contact["sliding_m_s"]) > _RESTING_M_S:
            motion["damage"] |= point["scrape"]
        if point["piece"] >= 0 and hit_m_s > _PANEL_BREAKS_M_S:
            state.lost[point["piece"]] = True
            motion["damage"] |= PANEL_LOSS
        breaks_m_s = _TAIL_BREAKS_M_S if point["scrape"] == TAIL_STRIKE else _BODY_BREAKS_M_S
        fatal = fatal or (point["piece"] < 0 and hit_m_s > breaks_m_s)
        if up[2] > -0.17 and not fatal:  # past 80° from upright
            end_flight(motion, OVERTURNED, speed_m_s)
    if fatal:
        end_flight(motion, HIT_GROUND, speed_m_s)


@kernel
def strike_propellers(model: Model, state: State, environment: Environment) -> None:
    motion = state.motion[0]
    attitude = quaternion(motion["attitude"])
    for index in range(len(model.engines)):
        engine, running = model.engines[index], state.engines[index]
        if running["rev_s"] == 0.0 or engine["radius_m"] == 0.0:
            continue
        arm_m = subtract(vector(engine["position_m"]), vector(state.balance[0]["center_m"]))
        hub_ned_m = add(vector(motion["position_ned_m"]), to_world(attitude, arm_m))
        gap_m, up_ned = clearance(environment, hub_ned_m)
        # The sine of the disc's tilt from the ground's plane.
        tilt = length(cross(to_body(attitude, up_ned), vector(engine["direction"])))
        if gap_m < engine["radius_m"] * tilt:
            running["wrecked"] = 1
            motion["damage"] |= PROPELLER_STRIKE


@kernel
def strain_airframe(
    model: Model, state: State, lift_n: float, airspeed_m_s: float, density: float, dt_s: float
) -> None:
    airframe, motion = model.airframe[0], state.motion[0]
    load_g = lift_n / (state.balance[0]["mass_kg"] * GRAVITY_M_S2)
    motion["strain_g"] += (load_g - motion["strain_g"]) * dt_s / (dt_s + _STRAIN_LAG_S)
    if motion["unstable_s"] > 0.0:
        return  # the loads are the step's error
    if not airframe["strongest_negative_g"] <= motion["strain_g"] <= airframe["strongest_g"]:
        end_flight(motion, OVERSTRESSED, motion["strain_g"])
    equivalent_m_s = airspeed_m_s * math.sqrt(density / SEA_LEVEL_DENSITY_KG_M3)
    if equivalent_m_s > airframe["strongest_m_s"]:
        end_flight(motion, OVERSPEED, equivalent_m_s)
    if motion["outcome"] in (OVERSTRESSED, OVERSPEED) and len(state.lost):
        state.lost[0] = True
