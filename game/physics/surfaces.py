"""Loads on the strips of lifting surfaces, for unit density."""

import math

from numpy import uint64

from game.physics.airfoil import coefficients, lift_of
from game.physics.compiler.intrinsics import one_at_a_time
from game.physics.kernel import Record, inlined, kernel
from game.physics.records import SHELTER_ANGLES, Floats, Model, State
from game.physics.vector import (
    ZERO,
    Vector,
    add,
    add_scaled,
    angle_of,
    clamp,
    cross,
    dot,
    length,
    scale,
    store,
    vector,
)

_MOST_INDUCED_RAD = 0.3
_SEPARATION_CHORDS = 4.0


@kernel
def surface_loads(
    model: Model, state: State, airflow_m_s: Vector, rates_rad_s: Vector
) -> tuple[Vector, Vector]:
    air, coupled, count = state.air[0], len(model.coupling) > 0, len(model.strips)
    # Short loops, so that the processor works on the next strip while it waits for a square root.
    for index in range(count):
        one_at_a_time()
        _sample_flow(model.strips[index], state.flow[index], airflow_m_s, rates_rad_s, coupled)
    for index in range(count):
        strip, flow = model.strips[index], state.flow[index]
        upwash_m_s = _meet_flow(strip, flow, air, coupled)
        state.wakes_m_s[3 * count + index] = 0.0 if _is_lost(strip, state) else upwash_m_s
    _spread_wakes(model.coupling, state.wakes_m_s)
    for index in range(len(model.coupling)):
        one_at_a_time()
        _feel_wakes(model, state, index)

    in_plane = airflow_m_s[0] ** 2 + airflow_m_s[2] ** 2
    place = (angle_of(airflow_m_s[0], airflow_m_s[2]) / math.tau + 0.5) * (SHELTER_ANGLES - 1)
    slot = int(place) if place < SHELTER_ANGLES - 1 else SHELTER_ANGLES - 2
    force, moment, wing_m2, stalled_m2 = ZERO, ZERO, 1e-300, 0.0
    for index in range(len(model.strips)):
        strip, flow = model.strips[index], state.flow[index]
        if _is_lost(strip, state):
            continue
        loads = _strip_loads(strip, flow, air, airflow_m_s, rates_rad_s)
        before, after = strip["shelter"][slot], strip["shelter"][slot + 1]
        exposure = 1.0
        if coupled and before + after < 2.0:
            # Sideways flow and propeller wash sweep a wake away.
            wash_m_s = vector(flow["wash_m_s"])
            sweeping = airflow_m_s[1] ** 2 + dot(wash_m_s, wash_m_s) + 1e-6
            sheltering = in_plane / (in_plane + sweeping)
            exposure += sheltering * (before + (after - before) * (place - slot) - 1.0)
        force, moment = (
            add_scaled(force, loads[0], exposure),
            add_scaled(moment, loads[1], exposure),
        )
        store(flow["force_per_density"], scale(loads[0], exposure))
        if strip["of_wing"]:
            wing_m2 += strip["area_m2"]
            stalled_m2 += strip["area_m2"] * flow["stalled"]
    air["stalled_share"] = stalled_m2 / wing_m2
    return force, moment


@kernel
def let_flow_follow(model: Model, state: State) -> None:
    """Move separation and the wakes on by a step, toward what the last loads asked for."""
    dt_s = state.air[0]["dt_s"]
    for index in range(len(model.strips)):
        one_at_a_time()
        strip, flow = model.strips[index], state.flow[index]
        share = _caught_up(_SEPARATION_CHORDS * strip["chord_m"], flow, dt_s)
        flow["separation"] += share * (flow["separating"] - flow["separation"])
        flow["wake_m_s"] = flow["arriving_m_s"]


@inlined
def _caught_up(lag_m: float, flow: Record, dt_s: float) -> float:
    """The share of a change that arrives in one step, when the air must travel `lag_m`."""
    run_m = (flow["speed_m_s"] + 0.1) * min(dt_s, 1e30)
    return float(run_m / (run_m + lag_m))


@inlined
def _is_lost(strip: Record, state: State) -> bool:
    return bool(strip["piece"] >= 0 and state.lost[strip["piece"]])


@inlined
def _local_flow(strip: Record, flow: Record, velocity_m_s: Vector) -> tuple[float, float]:
    """The flow along the chord and toward the lift side."""
    washed = add(velocity_m_s, vector(flow["wash_m_s"]))
    across = flow["swirl_m_s"] - dot(washed, vector(strip["normal"]))
    return dot(washed, vector(strip["forward"])), across


@inlined
def _sample_flow(
    strip: Record, flow: Record, airflow_m_s: Vector, rates_rad_s: Vector, coupled: bool
) -> None:
    """Note the flow along the chord and across it."""
    point_m = vector(strip["control_point_m"]) if coupled else vector(strip["quarter_chord_m"])
    along, across = _local_flow(strip, flow, add(airflow_m_s, cross(rates_rad_s, point_m)))
    slip = airflow_m_s[1] / (length((along, across, airflow_m_s[1])) + 1e-9)
    across += strip["slip_upwash"] * slip * max(along, 0.0)
    flow["windward"] = strip["outboard"] * slip
    flow["along_m_s"], flow["across_m_s"] = along, across


@inlined
def _meet_flow(strip: Record, flow: Record, air: Record, coupled: bool) -> float:
    """Returns the upwash that its wake follows from."""
    along, across = flow["along_m_s"], flow["across_m_s"]
    speed = math.sqrt(along * along + across * across)
    flow["speed_m_s"], flow["per_m_s"], flow["load_rad"] = speed, 1.0 / (speed + 1e-300), 0.0
    flow["alpha_rad"] = angle_of(along, across)
    if not (coupled and along > 0.0 and speed > 0.0):
        return 0.0
    # The wake model holds for flow from ahead, so it fades with cos² α.
    lift = lift_of(strip, flow, air, flow["alpha_rad"])
    return float(lift * strip["rad_per_lift"] * (along * along * flow["per_m_s"]))


@inlined
def _spread_wakes(coupling: Floats, wakes_m_s: Floats) -> None:
    """Along the rows, which the processor can do several numbers at once, and four at a pass."""
    felt, count = uint64(coupling.shape[1]), uint64(len(coupling))  # unsigned: no index can wrap
    for index in range(felt):
        wakes_m_s[index] = 0.0
    one, odd = uint64(1), count % uint64(4)
    for source in range(odd):
        upwash_m_s = wakes_m_s[felt + source]
        for index in range(felt):
            wakes_m_s[index] += coupling[source, index] * upwash_m_s
    for first in range(odd, count, uint64(4)):
        second, third, fourth = first + one, first + one + one, first + one + one + one
        a, b = wakes_m_s[felt + first], wakes_m_s[felt + second]
        c, d = wakes_m_s[felt + third], wakes_m_s[felt + fourth]
        for index in range(felt):
            near = coupling[first, index] * a + coupling[second, index] * b
            wakes_m_s[index] += near + (coupling[third, index] * c + coupling[fourth, index] * d)


@inlined
def _feel_wakes(model: Model, state: State, index: int) -> None:
    """Add what the other strips' wakes, the ground and the Mach number do to this one's angle."""
    strip, flow, air = model.strips[index], state.flow[index], state.air[0]
    wakes_m_s, count = state.wakes_m_s, len(model.strips)
    own, upwash_m_s = wakes_m_s[index], wakes_m_s[3 * count + index]
    if air["free_air"] < 1.0 and strip["of_wing"]:
        induced = upwash_m_s * strip["lift_slope"] / (math.pi * strip["aspect_ratio"])
        own += (1.0 - air["free_air"]) * induced
    change = wakes_m_s[count + index] * air["free_air"] - flow["wake_m_s"]
    flow["arriving_m_s"] = flow["wake_m_s"] + change * _caught_up(
        strip["wake_m"], flow, air["dt_s"]
    )
    felt_m_s, per_m_s = own + flow["arriving_m_s"], flow["per_m_s"]
    felt_m_s += strip["compressible"] * air["compression"] * (upwash_m_s + felt_m_s)
    angle_rad = clamp(felt_m_s * per_m_s, -_MOST_INDUCED_RAD, _MOST_INDUCED_RAD)
    flow["load_rad"] = strip["slender"] * angle_rad
    flow["alpha_rad"] += angle_rad - flow["load_rad"]
    downwash_rad = wakes_m_s[2 * count + index] * per_m_s
    flow["downwash_rad"] = clamp(downwash_rad, -_MOST_INDUCED_RAD, _MOST_INDUCED_RAD)


@inlined
def _strip_loads(
    strip: Record, flow: Record, air: Record, airflow_m_s: Vector, rates_rad_s: Vector
) -> tuple[Vector, Vector]:
    lift, drag, pitching = coefficients(strip, flow, air, flow["alpha_rad"])
    # Directions come from the flow where the force acts, or lift could do work.
    position_m = vector(strip["quarter_chord_m"])
    velocity = add(airflow_m_s, cross(rates_rad_s, position_m))
    along, across = _local_flow(strip, flow, velocity)
    speed = math.sqrt(along * along + across * across)
    size = 0.5 * strip["area_m2"] * speed
    forward, normal = vector(strip["forward"]), vector(strip["normal"])
    spanwise = cross(normal, forward)
    # Part of a swept strip's bound vortex runs fore and aft, and lifts in a sideslip.
    # Camber's lies farther aft, where a tapered surface has another sweep.
    camber = pitching * (1.0 - flow["separation"])
    skew = -size * (lift * strip["sweep"] + camber * strip["taper"])
    upward = size * (lift * along + drag * across) + skew * dot(velocity, spanwise)
    force = add_scaled(ZERO, normal, upward)
    force = add_scaled(force, forward, size * (lift * across - drag * along))
    force = add_scaled(force, spanwise, skew * across)
    # A pitching strip meets curved flow, which acts as camber (thin-airfoil theory).
    curving = math.pi / 8 * strip["chord_m"] * dot(rates_rad_s, spanwise)
    twisting = size * strip["chord_m"] * (speed * pitching + curving)
    return force, add_scaled(cross(position_m, force), spanwise, -twisting)
