"""Struts, tires, brakes, steering and drive."""

import math

from game.physics.environment import Environment
from game.physics.ground import clearance, surface_at
from game.physics.impulses import Twist, aim_row, row_speed, soften_row
from game.physics.kernel import Record, kernel
from game.physics.quaternion import quaternion, to_body, to_world
from game.physics.records import (
    BRAKE_LEFT,
    BRAKE_RIGHT,
    FLYING,
    GEAR,
    REVERSE,
    ROLL,
    SIDE,
    SPRING,
    STEERING,
    STOP,
    Floats,
    Model,
    Records,
    State,
)
from game.physics.stores import drive_throttle
from game.physics.vector import (
    add,
    add_scaled,
    clamp,
    cross,
    dot,
    length,
    store,
    subtract,
    unit,
    vector,
)

# Estimates, on pavement, grass and water.
GRIP_SHARE = (1.0, 0.6, 0.3)
ADDED_RESISTANCE = (0.0, 0.04, 0.3)

_STEERING_PER_S = 4.0  # an estimate
# A brake of no given strength reaches the tire's grip a little before full pedal.
_USUAL_BRAKE = 1.1
_WHEELSPIN_M_S = 6.0  # an estimate
_SQUAT_SWITCH_S = 1.0  # longer than a skip on the take-off roll
_DOWN = (0.0, 0.0, 1.0)


@kernel
def move_gear(model: Model, state: State, demands: Floats, dt_s: float) -> None:
    """Retract and steer, and let wheels that touch nothing hang and run down."""
    motion = state.motion[0]
    reach = model.airframe[0]["gear_per_s"] * dt_s
    bound = _gear_bound_for(model, state, demands[GEAR])
    motion["gear"] = clamp(bound, motion["gear"] - reach, motion["gear"] + reach)
    for index in range(len(model.wheels)):
        wheel, leg = model.wheels[index], state.legs[index]
        if wheel["steer_rad"] != 0.0:
            reach = _STEERING_PER_S * abs(wheel["steer_rad"]) * dt_s
            wanted_rad = _ackermann(wheel, demands[STEERING] * wheel["steer_rad"])
            leg["steer_rad"] += clamp(wanted_rad - leg["steer_rad"], -reach, reach)
        if state.contacts[index]["load_n"] == 0.0:
            leg["rise_m"] = (1.0 - motion["gear"]) * wheel["stowage_m"]
            leg["swivel_rad"], leg["anchored"] = leg["steer_rad"], 0
            store(leg["stretch_m"], (0.0, 0.0))
            leg["spin_rad_s"] /= 1.0 + dt_s * (0.3 + 20.0 * _pedal(wheel, demands))
        leg["spin_rad"] += leg["spin_rad_s"] * dt_s


@kernel
def _gear_bound_for(model: Model, state: State, lever: float) -> float:
    """A squat switch keeps locked gear down. Its motors can't lift or hold the aircraft."""
    motion = state.motion[0]
    if motion["gear"] == 1.0:
        return lever if motion["airborne_s"] > _SQUAT_SWITCH_S else 1.0
    for index in range(len(model.wheels)):
        if model.wheels[index]["stowage_m"] > 0.0 and state.contacts[index]["load_n"] > 0.0:
            return 0.0
    return min(lever, float(motion["gear"])) if motion["on_ground"] else lever


@kernel
def _ackermann(wheel: Record, middle_rad: float) -> float:
    """The inner wheel turns further, so that all roll round one point."""
    tangent = math.tan(clamp(middle_rad, -1.5, 1.5))
    return math.atan2(tangent, 1.0 - wheel["bottom_m"][1] * tangent / wheel["wheelbase_m"])


@kernel
def _pedal(wheel: Record, demands: Floats) -> float:
    left = wheel["left_share"]
    pedal: float = left * demands[BRAKE_LEFT] + (1.0 - left) * demands[BRAKE_RIGHT]
    return pedal if wheel["brake_n"] > 0.0 else 0.0


@kernel
def reach_wheel(
    model: Model, state: State, environment: Environment, index: int, twist: Twist, dt_s: float
) -> bool:
    """Whether a wheel can touch in this step. If so, aim its rows and set its spring."""
    wheel, leg, contact = model.wheels[index], state.legs[index], state.contacts[index]
    motion, balance, rows = state.motion[0], state.balance[0], state.rows[index]
    if leg["collapsed"] or (wheel["stowage_m"] > 0.0 and motion["gear"] == 0.0):
        return False
    attitude, position_m = quaternion(motion["attitude"]), vector(motion["position_ned_m"])
    stowed_m = (1.0 - motion["gear"]) * wheel["stowage_m"]
    bottom_m = subtract(vector(wheel["bottom_m"]), vector(balance["center_m"]))
    hub_m = add_scaled(bottom_m, _DOWN, -stowed_m - wheel["radius_m"])
    hub_ned_m = add(position_m, to_world(attitude, hub_m))
    hub_clear_m, up_ned = clearance(environment, hub_ned_m)
    up = to_body(attitude, up_ned)
    axle = (-math.sin(leg["steer_rad"]), math.cos(leg["steer_rad"]), 0.0)
    spoke = unit(add_scaled(up, axle, -dot(up, axle)), (0.0, 0.0, -1.0))
    tread_m = add_scaled(hub_m, spoke, -wheel["radius_m"])
    depth_m = dot(subtract(hub_m, tread_m), up) - hub_clear_m
    contact["closing_m_s"] = -dot(add(twist[0], cross(twist[1], tread_m)), up)
    if depth_m + 0.1 * wheel["travel_m"] + 2.0 * dt_s * max(contact["closing_m_s"], 0.0) < 0.0:
        return False

    upright = max(-up[2], 0.5)
    squeeze_m = clamp(depth_m / upright, 0.0, wheel["travel_m"])
    arm_m = add_scaled(tread_m, _DOWN, -squeeze_m)
    leg["rise_m"], leg["slack_m"] = stowed_m + squeeze_m, depth_m / upright - squeeze_m
    foot_m = add_scaled(bottom_m, _DOWN, -leg["rise_m"])
    store(leg["foot_ned_m"], add(position_m, to_world(attitude, foot_m)))
    contact["surface"] = surface_at(environment, hub_ned_m[0], hub_ned_m[1])
    contact["gap_m"] = wheel["travel_m"] * upright - depth_m

    # Implicit, so that no spring is too stiff for the step.
    spring_n_m = wheel["spring_n_m"] / (upright * upright)
    damper_n_s_m = wheel["damper_n_s_m"] / (upright * upright) if depth_m > 0.0 else 0.0
    aim_row(rows[SPRING], balance, arm_m, up)
    aim_row(rows[STOP], balance, arm_m, up)
    soften_row(rows[SPRING], spring_n_m * depth_m, spring_n_m * dt_s + damper_n_s_m, dt_s)

    ahead = unit(cross(up, axle), (1.0, 0.0, 0.0))
    slip_ned_m = subtract(vector(leg["foot_ned_m"]), vector(leg["anchor_ned_m"]))
    anchor_ned_m = vector(leg["foot_ned_m"])
    for way, tangent in enumerate((ahead, cross(ahead, up))):
        # The wheel slides freely along its strut, so friction reaches the body across it.
        contact["lean"][way] = clamp(tangent[2] / upright, -0.4, 0.4)
        aim_row(rows[ROLL + way], balance, arm_m, add_scaled(tangent, up, contact["lean"][way]))
        tangent_ned = to_world(attitude, tangent)
        if leg["anchored"]:
            leg["stretch_m"][way] = dot(slip_ned_m, tangent_ned)
        anchor_ned_m = add_scaled(anchor_ned_m, tangent_ned, -leg["stretch_m"][way])
    store(leg["anchor_ned_m"], anchor_ned_m)
    return True


@kernel
def set_tire(
    model: Model, state: State, demands: Floats, index: int, twist: Twist, dt_s: float
) -> None:
    """Give a wheel's friction rows their stiffness and bounds. `twist` is from the last step."""
    wheel, leg, contact = model.wheels[index], state.legs[index], state.contacts[index]
    rows = state.rows[index]
    rolling_m_s = 0.0 if leg["locked"] or leg["anchored"] else abs(row_speed(rows[ROLL], twist))
    # Rolling lays down fresh tread, which relaxes the side stretch. So side force grows with
    # slip angle in motion, and is a plain spring at rest.
    leg["relaxing"] = 1.0 / (1.0 + dt_s * rolling_m_s / wheel["relaxation_m"])
    damper_n_m = wheel["tire_n_s_m"] / dt_s
    # By the step's end the wheel has yawed. Without that, cornering would depend on the rate.
    yaw_rad = -dot(twist[1], vector(rows[STOP]["direction"])) * dt_s
    leg["veer_m"] = -yaw_rad * row_speed(rows[ROLL], twist) * dt_s
    for way, kept in enumerate((1.0, leg["relaxing"])):
        stiffness_n_m = (wheel["tire_n_m"] + damper_n_m) * kept
        force_n = (damper_n_m - stiffness_n_m) * leg["stretch_m"][way]
        force_n -= way * stiffness_n_m * leg["veer_m"]
        soften_row(rows[ROLL + way], force_n, stiffness_n_m * dt_s, dt_s)
        if wheel["forces_only"]:
            row = rows[ROLL + way]
            row["softness"], row["bias_m_s"] = 0.0, -row_speed(row, twist)

    grip = wheel["kinetic_grip"] if contact["sliding"] else wheel["static_grip"]
    contact["grip"] = grip * GRIP_SHARE[contact["surface"]]
    contact["side_share"] = wheel["side_share"]
    contact["resistance"] = wheel["rolling_resistance"] + ADDED_RESISTANCE[contact["surface"]]
    pedal = 1.0 if wheel["skid"] or state.motion[0]["outcome"] != FLYING else _pedal(wheel, demands)
    contact["resistance_n_s"] = 0.0
    if wheel["brake_n"] == math.inf:
        contact["resistance"] += pedal * _USUAL_BRAKE * wheel["static_grip"]
    else:
        contact["resistance_n_s"] = pedal * wheel["brake_n"] * dt_s

    tread_m_s = max(abs(leg["spin_rad_s"]) * wheel["radius_m"], 1e-6)
    drive_n = min(wheel["drive_n"], model.airframe[0]["drive_power_w"] / tread_m_s)
    fed = state.motion[0]["outcome"] == FLYING and state.motion[0]["fuel_kg"] > 0.0
    drive_n *= drive_throttle(model, demands) * (1.0 - 2.0 * demands[REVERSE]) * fed
    contact["drive_n_s"] = drive_n * dt_s


@kernel
def follow_tire(
    wheel: Record, leg: Record, contact: Record, rows: Records, twist: Twist, dt_s: float
) -> None:
    """After the impulses are found: the tire's stretch, and how the wheel turns."""
    along_m_s, across_m_s = row_speed(rows[ROLL], twist), row_speed(rows[SIDE], twist)
    slips = contact["sliding"], contact["sliding"] or contact["swivelling"]
    leg["stretch_m"][0] += along_m_s * dt_s
    leg["stretch_m"][1] = leg["relaxing"] * (
        leg["stretch_m"][1] + across_m_s * dt_s + leg["veer_m"]
    )
    for way, slipped in enumerate((slips[0] or contact["rolling"], slips[1])):
        if slipped:
            leg["stretch_m"][way] = -rows[ROLL + way]["impulse_n_s"] / (dt_s * wheel["tire_n_m"])
    leg["anchored"] = not (contact["rolling"] or slips[1])
    leg["locked"] = contact["sliding"] and not contact["rolling"]

    tread_m_s = along_m_s if contact["rolling"] else 0.0
    hold_n_s = contact["resistance_n_s"] + contact["resistance"] * contact["load_n"] * dt_s
    if abs(contact["drive_n_s"]) - hold_n_s > contact["grip"] * contact["load_n"] * dt_s:
        tread_m_s += math.copysign(_WHEELSPIN_M_S, contact["drive_n_s"])
    # For the picture: where the wheel rides once the body has moved.
    sinking_m = row_speed(rows[STOP], twist) * dt_s / min(rows[STOP]["direction"][2], -0.5)
    leg["rise_m"] = max(leg["rise_m"] + leg["slack_m"] + sinking_m, 0.0)
    leg["spin_rad_s"] = tread_m_s / wheel["radius_m"]
    leg["swivel_rad"] = leg["steer_rad"]
    if contact["swivelling"] and length((along_m_s, across_m_s, 0.0)) > 0.05:
        leg["swivel_rad"] += math.atan2(across_m_s, along_m_s)
