"""Fuel that burns, water that drains and payloads that drop, with the balance following."""

import math

from game.physics.air import GRAVITY_M_S2
from game.physics.environment import Environment
from game.physics.ground import height_above_ground
from game.physics.kernel import Record, apart, kernel
from game.physics.quaternion import quaternion, to_world
from game.physics.records import (
    DUMP,
    FAIL_ENGINE,
    FLYING,
    IGNITION,
    RELEASE,
    THROTTLE,
    Floats,
    Model,
    State,
)
from game.physics.vector import (
    ZERO,
    Vector,
    add,
    add_scaled,
    cross,
    dot,
    length,
    scale,
    solve,
    store,
    subtract,
    vector,
)
from game.physics.wind import wind_at


@kernel
def fuel_kg(model: Model, state: State) -> float:
    """Infinite with no tanks."""
    total_kg, tanks = 0.0, 0
    for index in range(len(model.stores)):
        if model.stores[index]["is_fuel"]:
            total_kg, tanks = total_kg + state.stores[index]["mass_kg"], tanks + 1
    return total_kg if tanks else math.inf


@kernel
def ballast_kg(model: Model, state: State) -> float:
    total_kg = 0.0
    for index in range(len(model.stores)):
        if model.stores[index]["dump_kg_s"] > 0.0:
            total_kg += state.stores[index]["mass_kg"]
    return total_kg


@apart
def use_stores(
    model: Model, state: State, environment: Environment, demands: Floats, dt_s: float
) -> None:
    if not len(model.stores):
        return
    motion = state.motion[0]
    driving = drive_throttle(model, demands) if motion["outcome"] == FLYING else 0.0
    burnt_kg = model.airframe[0]["drive_fuel_kg_s"] * driving * dt_s
    for index in range(len(model.engines)):
        burnt_kg += state.engines[index]["fuel_kg_s"] * dt_s
    kept = max(1.0 - burnt_kg / max(fuel_kg(model, state), 1e-12), 0.0)
    payloads = 0
    on_cable = motion["winch_m_s"] + motion["rope_m"] > 0.0
    releases = demands[RELEASE] - (1.0 if on_cable else motion["cable_releases"])
    for index in range(len(model.stores)):
        fitted, carried = model.stores[index], state.stores[index]
        if fitted["is_fuel"]:
            carried["mass_kg"] *= kept
            continue
        if fitted["dump_kg_s"] > 0.0:
            drained_kg = fitted["dump_kg_s"] * demands[DUMP] * dt_s
            carried["mass_kg"] = max(carried["mass_kg"] - drained_kg, 0.0)
            continue
        payloads += 1
        if carried["dropped"]:
            _fall(fitted, carried, state, environment, dt_s)
        elif releases >= payloads:
            carried["mass_kg"], carried["dropped"] = 0.0, 1
            _motion_at(state, vector(fitted["position_m"]), carried)
    _rebalance(model, state)


@kernel
def _motion_at(state: State, point_m: Vector, result: Record) -> None:
    """Write the position and velocity of a point of the airframe."""
    motion = state.motion[0]
    attitude = quaternion(motion["attitude"])
    arm_m = subtract(point_m, vector(state.balance[0]["center_m"]))
    swing_m_s = to_world(attitude, cross(vector(motion["rates_body_rad_s"]), arm_m))
    store(
        result["position_ned_m"], add(vector(motion["position_ned_m"]), to_world(attitude, arm_m))
    )
    store(result["velocity_ned_m_s"], add(vector(motion["velocity_ned_m_s"]), swing_m_s))


@kernel
def _fall(
    fitted: Record, carried: Record, state: State, environment: Environment, dt_s: float
) -> None:
    if carried["landed"]:
        return
    position_m = vector(carried["position_ned_m"])
    wind = wind_at(environment, position_m, state.motion[0]["time_s"])
    flow = subtract(add(vector(carried["velocity_ned_m_s"]), (0.0, 0.0, GRAVITY_M_S2 * dt_s)), wind)
    drag_kg_s = 0.5 * state.air[0]["density_kg_m3"] * fitted["drag_area_m2"] * length(flow)
    velocity = add_scaled(wind, flow, 1.0 / (1.0 + drag_kg_s * dt_s / fitted["mass_kg"]))
    position_m = add_scaled(position_m, velocity, dt_s)
    height_m = height_above_ground(environment, position_m)
    carried["landed"] = height_m <= 0.0
    store(carried["position_ned_m"], add(position_m, (0.0, 0.0, min(height_m, 0.0))))
    store(carried["velocity_ned_m_s"], ZERO if height_m <= 0.0 else velocity)


@kernel
def _rebalance(model: Model, state: State) -> None:
    """Take what has gone from the full aircraft, as point masses."""
    full, balance = model.balance[0], state.balance[0]
    inertia, mass_kg = balance["inertia_kg_m2"], full["mass_kg"]
    moment_kg_m = scale(vector(full["center_m"]), mass_kg)
    for row in range(3):
        store(inertia[row], vector(full["inertia_kg_m2"][row]))
    _take_point(inertia, -mass_kg, vector(full["center_m"]))
    for index in range(len(model.stores)):
        position_m = vector(model.stores[index]["position_m"])
        gone_kg = model.stores[index]["mass_kg"] - state.stores[index]["mass_kg"]
        mass_kg, moment_kg_m = mass_kg - gone_kg, add_scaled(moment_kg_m, position_m, -gone_kg)
        _take_point(inertia, gone_kg, position_m)
    center_m = scale(moment_kg_m, 1.0 / mass_kg)
    _take_point(inertia, mass_kg, center_m)
    rows = vector(inertia[0]), vector(inertia[1]), vector(inertia[2])
    for row, axis in enumerate(((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))):
        store(balance["inverse_inertia"][row], solve(rows, axis))
    # The airframe stays where it is, so the center of mass moves through it.
    _motion_at(state, center_m, state.motion[0])
    store(balance["center_m"], center_m)
    balance["mass_kg"] = mass_kg


@kernel
def _take_point(inertia: Floats, mass_kg: float, position_m: Vector) -> None:
    for row in range(3):
        inertia[row, row] -= mass_kg * dot(position_m, position_m)
        for column in range(3):
            inertia[row, column] += mass_kg * position_m[row] * position_m[column]


@kernel
def drive_throttle(model: Model, demands: Floats) -> float:
    """Of the engines that turn the wheels, which stop together."""
    numbers = model.airframe[0]["drive_numbers"]
    failed = 0 < numbers[0] <= demands[FAIL_ENGINE] <= numbers[1]
    return 0.0 if failed else float(demands[IGNITION] * demands[THROTTLE])
