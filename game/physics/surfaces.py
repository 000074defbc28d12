"""Loads on the strips of lifting surfaces, for unit density."""

import math

from numpy import uint64

from game.physics.airfoil import coefficients, lift_of
from game.physics.compiler.lanes import (
    Group,
    Lanes,
    clamp_lanes,
    first_lanes,
    group,
    lanes_in,
    root,
    totals,
)
from game.physics.kernel import Record, inlined, kernel
from game.physics.records import LANES, SHELTER_ANGLES, Model, Records, State
from game.physics.vector import (
    ZERO,
    Vector,
    add,
    add_scaled,
    angle_of,
    cross,
    dot,
    is_small_angle,
    scale,
    small_angle,
    store,
    subtract,
    vector,
)

_MOST_INDUCED_RAD = 0.3  # the wake model is linear, and means nothing past this
_SEPARATION_CHORDS = 4.0  # an estimate of how far the air travels while it parts or reattaches


@kernel
def surface_loads(
    model: Model, state: State, airflow_m_s: Vector, rates_rad_s: Vector
) -> tuple[Vector, Vector]:
    air, coupled, count = state.air[0], len(model.coupling) > 0, len(model.strips)
    # Geometry is the same sum for every strip, so it is done for several at once.
    for first in range(0, count, LANES):
        strips, flows = group(model.strips, first), group(state.flow, first)
        _sample_flow(strips, flows, airflow_m_s, rates_rad_s, coupled)
    for index in range(count):
        strip, flow = model.strips[index], state.flow[index]
        upwash_m_s = _meet_flow(strip, flow, air, coupled)
        flow["upwash_m_s"] = 0.0 if _is_lost(strip, state) else upwash_m_s
    for index in range(len(model.coupling)):
        strips, flows = group(model.strips, LANES * index), group(state.flow, LANES * index)
        _feel_wakes(strips, flows, air, _wakes_at(model.coupling[index], state.flow))
    _find_coefficients(model, state, airflow_m_s)
    force = moment = scale(ZERO, first_lanes(0))
    for first in range(0, count, LANES):
        strips, flows = group(model.strips, first), group(state.flow, first)
        loads, real = (
            _strip_loads(strips, flows, airflow_m_s, rates_rad_s),
            first_lanes(count - first),
        )
        force, moment = add_scaled(force, loads[0], real), add_scaled(moment, loads[1], real)
    return totals(force), totals(moment)


@inlined
def _find_coefficients(model: Model, state: State, airflow_m_s: Vector) -> None:
    """Note each strip's, and how exposed it is."""
    air, coupled = state.air[0], len(model.coupling) > 0
    in_plane = airflow_m_s[0] ** 2 + airflow_m_s[2] ** 2
    place = (angle_of(airflow_m_s[0], airflow_m_s[2]) / math.tau + 0.5) * (SHELTER_ANGLES - 1)
    slot = uint64(place) if place < SHELTER_ANGLES - 1 else uint64(SHELTER_ANGLES - 2)
    wing_m2, stalled_m2 = 1e-300, 0.0
    for index in range(len(model.strips)):
        strip, flow = model.strips[index], state.flow[index]
        if _is_lost(strip, state):
            flow["exposure"] = 0.0
            continue
        store(flow["coefficients"], coefficients(strip, flow, air, flow["alpha_rad"]))
        before, after = strip["shelter"][slot], strip["shelter"][slot + uint64(1)]
        flow["exposure"] = 1.0
        if coupled and before + after < 2.0:
            # Sideways flow and propeller wash sweep a wake away.
            wash_m_s = vector(flow["wash_m_s"])
            sweeping = airflow_m_s[1] ** 2 + dot(wash_m_s, wash_m_s) + 1e-6
            sheltering = in_plane / (in_plane + sweeping)
            flow["exposure"] += sheltering * (before + (after - before) * (place - slot) - 1.0)
        if strip["of_wing"]:
            wing_m2 += strip["area_m2"]
            stalled_m2 += strip["area_m2"] * flow["stalled"]
    air["stalled_share"] = stalled_m2 / wing_m2


@kernel
def let_flow_follow(model: Model, state: State) -> None:
    """Move separation and the wakes on by a step, toward what the last loads asked for."""
    dt_s = state.air[0]["dt_s"]
    for first in range(0, len(model.strips), LANES):
        strips, flows = group(model.strips, first), group(state.flow, first)
        share = _caught_up(_SEPARATION_CHORDS * strips["chord_m"], flows, dt_s)
        flows["separation"] += share * (flows["separating"] - flows["separation"])
        flows["wake_m_s"] = flows["arriving_m_s"]


@inlined
def _caught_up(lag_m: Lanes, flows: Group, dt_s: float) -> Lanes:
    """The share of a change that arrives in one step, when the air must travel `lag_m`."""
    run_m = (flows["speed_m_s"] + 0.1) * min(dt_s, 1e30)
    return run_m / (run_m + lag_m)


@inlined
def _is_lost(strip: Record, state: State) -> bool:
    return bool(strip["piece"] >= 0 and state.lost[strip["piece"]])


@inlined
def _local_flow(strips: Group, flows: Group, velocity_m_s: Vector) -> tuple[Lanes, Lanes]:
    """The flow along the chord and toward the lift side."""
    washed = add(velocity_m_s, flows["wash_m_s"])
    return dot(washed, strips["forward"]), flows["swirl_m_s"] - dot(washed, strips["normal"])


@inlined
def _sample_flow(
    strips: Group, flows: Group, airflow_m_s: Vector, rates_rad_s: Vector, coupled: bool
) -> None:
    """Note the flow along the chord and across it, and its angle as if that were small."""
    point_m = strips["control_point_m"] if coupled else strips["quarter_chord_m"]
    along, across = _local_flow(strips, flows, add(airflow_m_s, cross(rates_rad_s, point_m)))
    sideways = airflow_m_s[1]
    slip = sideways / (root(along * along + across * across + sideways * sideways) + 1e-9)
    across += strips["slip_upwash"] * slip * clamp_lanes(along, 0.0, math.inf)
    speed = root(along * along + across * across)
    flows["windward"] = strips["outboard"] * slip
    flows["along_m_s"], flows["across_m_s"] = along, across
    flows["speed_m_s"], flows["per_m_s"] = speed, 1.0 / (speed + 1e-300)
    flows["alpha_rad"] = small_angle(across / clamp_lanes(along, 1e-9, math.inf))


@inlined
def _meet_flow(strip: Record, flow: Record, air: Record, coupled: bool) -> float:
    """Returns the upwash that its wake follows from."""
    along, across, flow["load_rad"] = flow["along_m_s"], flow["across_m_s"], 0.0
    if not is_small_angle(along - 1e-9, across):
        flow["alpha_rad"] = math.atan2(across, along)
    if not (coupled and along > 0.0):
        return 0.0
    # The wake model holds for flow from ahead, so it fades with cos² α.
    lift = lift_of(strip, flow, air, flow["alpha_rad"])
    return float(lift * strip["rad_per_lift"] * (along * along * flow["per_m_s"]))


@inlined
def _wakes_at(coupling: Records, flow: Records) -> Vector:
    """What a group of strips feels of all the others. Two sums don't wait for each other."""
    even = odd = scale(ZERO, first_lanes(0))
    pairs = len(flow) // 2
    for source in range(pairs):
        even = _add_wake(even, coupling, flow, uint64(2 * source))
        odd = _add_wake(odd, coupling, flow, uint64(2 * source + 1))
    if len(flow) % 2:
        even = _add_wake(even, coupling, flow, uint64(2 * pairs))
    return add(even, odd)


@inlined
def _add_wake(felt_m_s: Vector, coupling: Records, flow: Records, source: uint64) -> Vector:
    """An unsigned index needn't be checked for counting from the end."""
    own = coupling[source]
    effects = lanes_in(own["joined"]), lanes_in(own["apart"]), lanes_in(own["downwash"])
    return add_scaled(felt_m_s, effects, flow[source]["upwash_m_s"])


@inlined
def _feel_wakes(strips: Group, flows: Group, air: Record, wakes_m_s: Vector) -> None:
    """Add what the other strips' wakes, the ground and the Mach number do to these ones' angles."""
    own, others, downwash_m_s = wakes_m_s
    upwash_m_s, per_m_s, last_m_s = flows["upwash_m_s"], flows["per_m_s"], flows["wake_m_s"]
    if air["free_air"] < 1.0:
        induced = upwash_m_s * strips["lift_slope"] / (math.pi * strips["aspect_ratio"])
        own += (1.0 - air["free_air"]) * induced * strips["of_wing"]
    change = others * air["free_air"] - last_m_s
    arriving_m_s = last_m_s + change * _caught_up(strips["wake_m"], flows, air["dt_s"])
    felt_m_s = own + arriving_m_s
    felt_m_s += strips["compressible"] * air["compression"] * (upwash_m_s + felt_m_s)
    angle_rad = clamp_lanes(felt_m_s * per_m_s, -_MOST_INDUCED_RAD, _MOST_INDUCED_RAD)
    load_rad = strips["slender"] * angle_rad
    flows["arriving_m_s"], flows["load_rad"] = arriving_m_s, load_rad
    flows["alpha_rad"] += angle_rad - load_rad
    downwash_rad = downwash_m_s * per_m_s
    flows["downwash_rad"] = clamp_lanes(downwash_rad, -_MOST_INDUCED_RAD, _MOST_INDUCED_RAD)


@inlined
def _strip_loads(
    strips: Group, flows: Group, airflow_m_s: Vector, rates_rad_s: Vector
) -> tuple[Vector, Vector]:
    lift, drag, pitching = flows["coefficients"]
    # Directions come from the flow where the force acts, or lift could do work.
    position_m = strips["quarter_chord_m"]
    velocity = add(airflow_m_s, cross(rates_rad_s, position_m))
    along, across = _local_flow(strips, flows, velocity)
    speed = root(along * along + across * across)
    size = 0.5 * strips["area_m2"] * flows["exposure"] * speed
    forward, normal, chord_m = strips["forward"], strips["normal"], strips["chord_m"]
    spanwise = cross(normal, forward)
    # Part of a swept strip's bound vortex runs fore and aft, and lifts in a sideslip.
    # Camber's lies farther aft, where a tapered surface has another sweep.
    camber = pitching * (1.0 - flows["separation"])
    skew = size * (lift * strips["sweep"] + camber * strips["taper"])
    force = scale(normal, size * (lift * along + drag * across) - skew * dot(velocity, spanwise))
    force = add_scaled(force, forward, size * (lift * across - drag * along))
    force = subtract(force, scale(spanwise, skew * across))
    flows["force_per_density"] = force
    # A pitching strip meets curved flow, which acts as camber (thin-airfoil theory).
    curving = math.pi / 8 * chord_m * dot(rates_rad_s, spanwise)
    twisting = size * chord_m * (speed * pitching + curving)
    return force, subtract(cross(position_m, force), scale(spanwise, twisting))
