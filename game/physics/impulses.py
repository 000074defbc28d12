"""Finding the impulses of all contacts together, by Gauss-Seidel sweeps. All in body axes.

Friction constrains a contact's velocity with a bounded impulse, so a parked vehicle has no
leftover speed to drift with, and sticking and sliding need no modes.
"""

import math

from game.physics.kernel import Record, kernel
from game.physics.records import ROLL, SIDE, SPRING, STOP, Records, State
from game.physics.vector import Vector, add_scaled, clamp, cross, dot, store, transform, vector

Twist = tuple[Vector, Vector]  # linear and angular velocity

_SWEEPS = 12
# A spinning or hard-braked tire keeps this much of its grip for side force.
_LEAST_SIDE_SHARE = 0.35


@kernel
def aim_row(row: Record, balance: Record, arm_m: Vector, direction: Vector) -> None:
    """Make it a rigid row that pushes along `direction`, at `arm_m` from the center of mass."""
    lever_m = cross(arm_m, direction)
    turning = transform(balance["inverse_inertia"], lever_m)
    store(row["direction"], direction)
    store(row["lever_m"], lever_m)
    store(row["turning"], turning)
    row["mobility"] = dot(direction, direction) / balance["mass_kg"] + dot(lever_m, turning)
    row["softness"], row["bias_m_s"] = 0.0, 0.0


@kernel
def soften_row(row: Record, force_n: float, damping_n_s_m: float, dt_s: float) -> None:
    """Make its force `force_n` less `damping_n_s_m` times its speed at the end of the step."""
    row["softness"] = 1.0 / (damping_n_s_m * dt_s)
    row["bias_m_s"] = -force_n / damping_n_s_m


@kernel
def row_speed(row: Record, twist: Twist) -> float:
    return dot(vector(row["direction"]), twist[0]) + dot(vector(row["lever_m"]), twist[1])


@kernel
def solve_contacts(state: State, wheels: int, twist: Twist, dt_s: float) -> Twist:
    """The velocities after the contacts act. The sweeps start from the last step's impulses."""
    per_kg = 1.0 / state.balance[0]["mass_kg"]
    for index in range(len(state.contacts)):
        if state.contacts[index]["active"]:
            for kind in range(4):
                row = state.rows[index, kind]
                twist = _pushed(row, row["impulse_n_s"], per_kg, twist)
    for _ in range(_SWEEPS):
        for index in range(len(state.contacts)):
            if not state.contacts[index]["active"]:
                continue
            for kind in range(SPRING if index < wheels else STOP, STOP + 1):
                row = state.rows[index, kind]
                wanted = _wanted(row, row["mobility"] + row["softness"], twist)
                twist = _set_impulse(row, max(wanted, 0.0), per_kg, twist)
            twist = _rub(state.contacts[index], state.rows[index], per_kg, twist, dt_s)
    return twist


@kernel
def _pushed(row: Record, impulse_n_s: float, per_kg: float, twist: Twist) -> Twist:
    return (
        add_scaled(twist[0], vector(row["direction"]), impulse_n_s * per_kg),
        add_scaled(twist[1], vector(row["turning"]), impulse_n_s),
    )


@kernel
def _set_impulse(row: Record, impulse_n_s: float, per_kg: float, twist: Twist) -> Twist:
    change_n_s = impulse_n_s - row["impulse_n_s"]
    row["impulse_n_s"] = impulse_n_s
    return _pushed(row, change_n_s, per_kg, twist)


@kernel
def _wanted(row: Record, mobility: float, twist: Twist) -> float:
    error_m_s = row_speed(row, twist) + row["bias_m_s"] + row["softness"] * row["impulse_n_s"]
    return float(row["impulse_n_s"] - error_m_s / mobility)


@kernel
def _rub(contact: Record, rows: Records, per_kg: float, twist: Twist, dt_s: float) -> Twist:
    """Friction along and across, inside one circle."""
    roll, side = rows[ROLL], rows[SIDE]
    load_n_s = rows[SPRING]["impulse_n_s"] + rows[STOP]["impulse_n_s"]
    if load_n_s > 0.0:
        load_n_s += contact["lean"][0] * roll["impulse_n_s"]
        load_n_s = max(load_n_s + contact["lean"][1] * side["impulse_n_s"], 0.0)
    grip_n_s = contact["grip"] * load_n_s
    # One mobility for both rows makes a sliding tire's force oppose its motion exactly.
    mobility = max(roll["mobility"] + roll["softness"], side["mobility"] + side["softness"])
    along, across = _wanted(roll, mobility, twist), _wanted(side, mobility, twist)

    swivel_n_s = contact["side_share"] * grip_n_s
    contact["swivelling"] = contact["side_share"] < 1.0 and abs(across) > swivel_n_s
    if contact["swivelling"]:
        across = math.copysign(swivel_n_s, across)
    size = math.sqrt(along * along + across * across)
    shrink = grip_n_s / size if size > grip_n_s else 1.0
    # The wheel turns when the ground asks for more than the brake and the bearings can hold.
    hold_n_s = contact["resistance_n_s"] + contact["resistance"] * load_n_s
    held = clamp(along * shrink, contact["drive_n_s"] - hold_n_s, contact["drive_n_s"] + hold_n_s)
    contact["rolling"] = held != along * shrink
    if contact["rolling"]:
        spare_n_s = math.sqrt(max(grip_n_s**2 - held**2, (_LEAST_SIDE_SHARE * grip_n_s) ** 2))
        contact["sliding"] = held * held + across * across > grip_n_s * grip_n_s
        along, across = held, clamp(across, -spare_n_s, spare_n_s)
        size = math.sqrt(along * along + across * across)
        shrink = grip_n_s / size if size > grip_n_s else 1.0
    else:
        contact["sliding"] = shrink < 1.0
    contact["load_n"] = load_n_s / dt_s
    twist = _set_impulse(roll, along * shrink, per_kg, twist)
    return _set_impulse(side, across * shrink, per_kg, twist)
