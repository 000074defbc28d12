"""Wheels and airframe meeting the ground."""

from game.physics.air import GRAVITY_M_S2
from game.physics.damage import strike_propellers, take_hit
from game.physics.environment import Environment
from game.physics.ground import clearance, surface_at
from game.physics.impulses import Twist, aim_row, row_speed, solve_contacts
from game.physics.kernel import Record, apart, inlined, kernel
from game.physics.quaternion import quaternion, to_body, to_world
from game.physics.records import ROLL, SIDE, STOP, Floats, Model, State
from game.physics.vector import (
    Vector,
    add,
    add_scaled,
    cross,
    dot,
    length,
    store,
    subtract,
    unit,
    vector,
)
from game.physics.wheels import follow_tire, reach_wheel, set_tire

_HULL_GRIP = (0.45, 0.55, 1.0)  # estimates, on pavement, grass and water
# Farther above the ground than this many radii, no slope can reach the hull.
_CLEAR_RADII = 4.0
_SLOP_PER_RADIUS = 3e-4


@kernel
def near_ground(model: Model, motion: Record, height_m: float, dt_s: float) -> bool:
    travel_m = 3.0 * dt_s * length(vector(motion["velocity_ned_m_s"]))
    return bool(height_m < _CLEAR_RADII * model.airframe[0]["radius_m"] + travel_m)


@apart
def meet_ground(
    model: Model,
    state: State,
    environment: Environment,
    demands: Floats,
    velocity_ned_m_s: Vector,
    rates_rad_s: Vector,
    dt_s: float,
) -> tuple[Vector, Vector, bool]:
    """Takes the velocities after all other forces. Returns them changed, and whether it touched."""
    motion, wheels = state.motion[0], len(model.wheels)
    attitude = quaternion(motion["attitude"])
    before = to_body(attitude, velocity_ned_m_s), rates_rad_s
    last = to_body(attitude, vector(motion["velocity_ned_m_s"])), vector(motion["rates_body_rad_s"])
    strike_propellers(model, state, environment)
    for index in range(len(state.contacts)):
        if index < wheels:
            reaches = reach_wheel(model, state, environment, index, before, dt_s)
            if reaches:
                set_tire(model, state, demands, index, last, dt_s)
        else:
            reaches = _reach_hull(model, state, environment, index, before, dt_s)
        _ready(state, index, reaches, dt_s)

    after = solve_contacts(state, wheels, before, dt_s)
    touched = False
    for index in range(len(state.contacts)):
        contact, rows = state.contacts[index], state.rows[index]
        if contact["active"] and contact["load_n"] > 0.0:
            touched = True
            along, across = row_speed(rows[ROLL], before), row_speed(rows[SIDE], before)
            contact["sliding_m_s"] = length((along, across, 0.0))
            take_hit(model, state, index, before[0], dt_s)
            if index < wheels:
                follow_tire(model.wheels[index], state.legs[index], contact, rows, after, dt_s)
    _lift_out(model, state)
    return (to_world(attitude, after[0]) if touched else velocity_ned_m_s), after[1], touched


@kernel
def leave_ground(state: State) -> None:
    for index in range(len(state.contacts)):
        _ready(state, index, False, 0.0)


@inlined
def _ready(state: State, index: int, active: bool, dt_s: float) -> None:
    contact, rows = state.contacts[index], state.rows[index]
    if active:
        # A contact may close its gap within the step, and no more, so nothing tunnels.
        rows[STOP]["bias_m_s"] = max(contact["gap_m"], 0.0) / dt_s
    if not active and not contact["active"]:
        return
    # An impact's impulse is a bad first guess for the next step, and could add energy.
    most_n_s = 2.0 * GRAVITY_M_S2 * state.balance[0]["mass_kg"] * dt_s
    if not active or rows[STOP]["impulse_n_s"] > most_n_s:
        contact["load_n"], contact["sliding"] = 0.0, 0
        for kind in range(4):
            rows[kind]["impulse_n_s"] = 0.0
    contact["active"] = active


@inlined
def _reach_hull(
    model: Model, state: State, environment: Environment, index: int, twist: Twist, dt_s: float
) -> bool:
    point, contact = model.hull[index - len(model.wheels)], state.contacts[index]
    if point["piece"] >= 0 and state.lost[point["piece"]]:
        return False
    motion, balance, rows = state.motion[0], state.balance[0], state.rows[index]
    attitude = quaternion(motion["attitude"])
    arm_m = subtract(vector(point["position_m"]), vector(balance["center_m"]))
    point_ned_m = add(vector(motion["position_ned_m"]), to_world(attitude, arm_m))
    gap_m, up_ned = clearance(environment, point_ned_m)
    # Another contact's impulse can swing this point down faster than it now moves.
    fastest_m_s = abs(dot(to_world(attitude, twist[0]), up_ned)) + length(twist[1]) * length(arm_m)
    if gap_m > 3.0 * dt_s * fastest_m_s + 0.005 * model.airframe[0]["radius_m"]:
        return False

    up = to_body(attitude, up_ned)
    ahead = unit(cross(up, (0.0, 1.0, 0.0)), (1.0, 0.0, 0.0))
    aim_row(rows[STOP], balance, arm_m, up)
    aim_row(rows[ROLL], balance, arm_m, ahead)
    aim_row(rows[SIDE], balance, arm_m, cross(ahead, up))
    contact["surface"] = surface_at(environment, point_ned_m[0], point_ned_m[1])
    contact["gap_m"], contact["closing_m_s"] = gap_m, -row_speed(rows[STOP], twist)
    contact["grip"] = _HULL_GRIP[contact["surface"]]
    contact["side_share"], contact["resistance"] = 1.0, 2.0
    return True


@kernel
def _lift_out(model: Model, state: State) -> None:
    """What has sunk in is moved out. Pushing it out would leave it with the speed."""
    motion = state.motion[0]
    slop_m = _SLOP_PER_RADIUS * model.airframe[0]["radius_m"]
    deepest_m, up = 0.0, (0.0, 0.0, 0.0)
    for index in range(len(state.contacts)):
        contact = state.contacts[index]
        if contact["active"] and -contact["gap_m"] - slop_m > deepest_m:
            deepest_m, up = -contact["gap_m"] - slop_m, vector(state.rows[index, STOP]["direction"])
    up_ned = to_world(quaternion(motion["attitude"]), up)
    store(motion["position_ned_m"], add_scaled(vector(motion["position_ned_m"]), up_ned, deepest_m))
