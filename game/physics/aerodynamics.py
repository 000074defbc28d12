"""The air's force and moment on the whole aircraft, in body axes."""

import math

from game.physics.airfoil import coefficients
from game.physics.kernel import Record, kernel
from game.physics.records import Model, State
from game.physics.vector import (
    ZERO,
    Vector,
    add,
    add_scaled,
    clamp,
    cross,
    dot,
    length,
    scale,
    vector,
)

_MOST_INDUCED_RAD = 0.3


@kernel
def air_loads(
    model: Model, state: State, airflow_m_s: Vector, rates_rad_s: Vector, density_kg_m3: float
) -> tuple[Vector, Vector]:
    """Force and moment, where `airflow_m_s` is the center of mass's velocity through the air."""
    coupled = len(model.coupling) > 0
    for index in range(len(model.strips)):
        _sample_flow(model.strips[index], state.flow[index], airflow_m_s, rates_rad_s, coupled)
        if _is_lost(model.strips[index], state):
            state.flow[index]["upwash_m_s"], state.flow[index]["stalled"] = 0.0, 0

    body_drag = 0.5 * density_kg_m3 * model.airframe[0]["drag_area_m2"] * length(airflow_m_s)
    force, moment = scale(airflow_m_s, -body_drag), ZERO
    for index in range(len(model.strips)):
        strip, flow = model.strips[index], state.flow[index]
        if _is_lost(strip, state):
            continue
        if coupled:
            flow["alpha_rad"] += _induced_angle(model, state, index)
        strip_force, strip_moment = _strip_loads(strip, flow, airflow_m_s, rates_rad_s)
        force = add_scaled(force, strip_force, density_kg_m3)
        moment = add_scaled(moment, strip_moment, density_kg_m3)
    return force, moment


@kernel
def _is_lost(strip: Record, state: State) -> bool:
    return bool(strip["piece"] >= 0 and state.lost[strip["piece"]])


@kernel
def _local_flow(
    strip: Record, flow: Record, point_m: Vector, airflow_m_s: Vector, rates_rad_s: Vector
) -> tuple[float, float]:
    """The flow along the chord and toward the lift side. The spanwise part does nothing."""
    velocity = add(add(airflow_m_s, cross(rates_rad_s, point_m)), (flow["wash_m_s"], 0.0, 0.0))
    return dot(velocity, vector(strip["forward"])), -dot(velocity, vector(strip["normal"]))


@kernel
def _sample_flow(
    strip: Record, flow: Record, airflow_m_s: Vector, rates_rad_s: Vector, coupled: bool
) -> None:
    point_m = vector(strip["control_point_m"]) if coupled else vector(strip["quarter_chord_m"])
    along, across = _local_flow(strip, flow, point_m, airflow_m_s, rates_rad_s)
    speed = math.sqrt(along * along + across * across)
    flow["speed_m_s"] = speed
    flow["alpha_rad"] = math.atan2(across, along)
    flow["upwash_m_s"] = 0.0
    if coupled and along > 0.0 and speed > 0.0:
        # The wake model holds for flow from ahead, so it fades with cos² α.
        lift = coefficients(strip, flow, flow["alpha_rad"])[0]
        flow["upwash_m_s"] = lift / strip["lift_slope"] * along * along / speed


@kernel
def _induced_angle(model: Model, state: State, index: int) -> float:
    """What the other strips' wakes add to this strip's angle of attack."""
    speed = state.flow[index]["speed_m_s"]
    if speed == 0.0:
        return 0.0
    upwash = 0.0
    for other in range(len(model.strips)):
        upwash += model.coupling[index, other] * state.flow[other]["upwash_m_s"]
    return clamp(upwash / speed, -_MOST_INDUCED_RAD, _MOST_INDUCED_RAD)


@kernel
def _strip_loads(
    strip: Record, flow: Record, airflow_m_s: Vector, rates_rad_s: Vector
) -> tuple[Vector, Vector]:
    """Force and moment for unit density."""
    lift, drag, pitching = coefficients(strip, flow, flow["alpha_rad"])
    # Directions come from the flow where the force acts, or lift could do work.
    position_m = vector(strip["quarter_chord_m"])
    along, across = _local_flow(strip, flow, position_m, airflow_m_s, rates_rad_s)
    speed = math.sqrt(along * along + across * across)
    size = 0.5 * strip["area_m2"] * speed
    forward, normal = vector(strip["forward"]), vector(strip["normal"])
    force = scale(normal, size * (lift * along + drag * across))
    force = add_scaled(force, forward, size * (lift * across - drag * along))
    twisting = size * speed * strip["chord_m"] * pitching
    return force, add_scaled(cross(position_m, force), cross(forward, normal), twisting)
