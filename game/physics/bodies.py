"""Loads on fuselages, wheels and struts, for unit density."""

import math

from game.physics.compiler.lanes import Group, clamp_lanes, first_lanes, group, root, totals
from game.physics.kernel import inlined, kernel
from game.physics.records import LANES, Model, State
from game.physics.vector import ZERO, Vector, add, add_scaled, cross, dot, scale


@kernel
def body_loads(
    model: Model, state: State, airflow_m_s: Vector, rates_rad_s: Vector
) -> tuple[Vector, Vector]:
    force = moment = scale(ZERO, first_lanes(0))
    for first in range(0, len(model.elements), LANES):
        elements = group(model.elements, first)
        position_m, wash_m_s = elements["position_m"], group(state.washes, first)["wash_m_s"]
        flow_m_s = add(add(airflow_m_s, wash_m_s), cross(rates_rad_s, position_m))
        own = _force_on(elements, flow_m_s, state.motion[0]["gear"])
        own = scale(own, first_lanes(len(model.elements) - first))
        force, moment = add(force, own), add(moment, cross(position_m, own))
    return totals(force), totals(moment)


@inlined
def _force_on(elements: Group, flow_m_s: Vector, gear: float) -> Vector:
    forward, right, down = flow_m_s
    square_m2_s2, out = dot(flow_m_s, flow_m_s), 1.0 + (gear - 1.0) * elements["retracts"]
    force = scale(flow_m_s, -0.5 * out * elements["drag_area_m2"] * root(square_m2_s2))
    side_m2, belly_m2 = elements["cross_area_m2"]
    crossing = -0.5 * root(right * right + down * down)
    force = add_scaled(force, (first_lanes(0), right * side_m2, down * belly_m2), crossing)
    # Slender-body lift. With all its suction it leans back by half the flow's angle (Ward).
    side_m2, belly_m2 = elements["growth_m2"]
    sideways, upward, ahead = right * side_m2, down * belly_m2, clamp_lanes(forward, 0.0, math.inf)
    pulling = 0.5 * elements["suction"] * (sideways * right + upward * down)
    lift = (pulling, -1.0 * sideways * forward, -1.0 * upward * forward)
    return add_scaled(force, lift, ahead * ahead / (square_m2_s2 + 1e-300))
