"""Thrust from jets and propellers. It acts straight ahead."""

import math

from game.physics.air import SEA_LEVEL_DENSITY_KG_M3
from game.physics.kernel import Record, kernel
from game.physics.records import FLYING, IGNITION, JET, PISTON, THROTTLE, Floats, Model, State
from game.physics.vector import ZERO, Vector, add, clamp, cross, vector

_IDLE_TORQUE_SHARE = 0.07
# A fixed-pitch propeller's torque, as a share of the rated one, is 1.4 n² − 0.4 v², with n the
# share of rated rpm and v the share of pitch speed. Standing still, that gives 85% of rated rpm.
_STATIC_LOAD = 1.4
# The share of shaft power that accelerates air. Fixed blades are partly stalled at low speed.
_BEST_BLADE_EFFICIENCY = 0.85
_FIXED_STATIC_EFFICIENCY = 0.45
# Cambered blades stop lifting when they advance this many pitches a turn.
_ZERO_THRUST_ADVANCE = 1.35


@kernel
def engine_loads(
    model: Model, state: State, demands: Floats, forward_m_s: float, density_kg_m3: float
) -> tuple[Vector, Vector]:
    force, moment = ZERO, ZERO
    for index in range(len(model.engines)):
        engine, running = model.engines[index], state.engines[index]
        if demands[IGNITION] == 0.0 or running["wrecked"] or state.motion[0]["outcome"] != FLYING:
            thrust_n, rev_s = 0.0, 0.0
        elif engine["kind"] == JET:
            thrust_n, rev_s = engine["thrust_n"] * demands[THROTTLE], 0.0
        else:
            thrust_n, rev_s = propeller(engine, demands[THROTTLE], forward_m_s, density_kg_m3)
        running["rev_s"], running["wash_m_s"] = rev_s, 0.0
        if rev_s > 0.0:
            inflow_m_s = max(forward_m_s, 0.0)
            gain_m2_s2 = 2.0 * thrust_n / (density_kg_m3 * engine["disc_area_m2"])
            running["wash_m_s"] = 0.5 * (math.sqrt(inflow_m_s**2 + gain_m2_s2) - inflow_m_s)
        force = add(force, (thrust_n, 0.0, 0.0))
        moment = add(moment, cross(vector(engine["position_m"]), (thrust_n, 0.0, 0.0)))
    for index in range(len(model.strips)):
        wash_m_s = 0.0
        for number in range(len(model.engines)):
            wash_m_s += model.wash[number, index] * state.engines[number]["wash_m_s"]
        state.flow[index]["wash_m_s"] = wash_m_s
    return force, moment


@kernel
def propeller(
    engine: Record, throttle: float, forward_m_s: float, density_kg_m3: float
) -> tuple[float, float]:
    """Thrust and revolutions a second, once engine and propeller torque have balanced."""
    inflow_m_s = clamp(forward_m_s, 0.0, math.inf)
    density_ratio = density_kg_m3 / SEA_LEVEL_DENSITY_KG_M3
    torque_share = throttle
    if engine["kind"] == PISTON:
        # Gagg and Ferrar's lapse, for an engine with no supercharger.
        lapse = clamp(1.132 * density_ratio - 0.132, 0.0, 2.0)
        torque_share = lapse * (_IDLE_TORQUE_SHARE + (1.0 - _IDLE_TORQUE_SHARE) * throttle)

    if engine["pitch_m"] > 0.0:
        pitch_speed_share = inflow_m_s / (engine["pitch_m"] * engine["rated_rev_s"])
        rpm_share, efficiency = _fixed_pitch(torque_share / density_ratio, pitch_speed_share)
    else:
        # The governor holds rated rpm until the blades reach their fine stop.
        rpm_share = math.sqrt(clamp(2.5 * torque_share, 0.0, 1.0))
        efficiency = _BEST_BLADE_EFFICIENCY
    shaft_w = engine["power_w"] * torque_share * clamp(rpm_share, 0.0, 1.0)
    thrust_n = disc_thrust(efficiency * shaft_w, inflow_m_s, density_kg_m3 * engine["disc_area_m2"])
    return thrust_n, rpm_share * engine["rated_rev_s"]


@kernel
def _fixed_pitch(load_share: float, pitch_speed_share: float) -> tuple[float, float]:
    """The share of rated rpm, and the blades' efficiency."""
    unloading = (_STATIC_LOAD - 1.0) * pitch_speed_share * pitch_speed_share
    rpm_share = math.sqrt((load_share + unloading) / _STATIC_LOAD)
    if not rpm_share > 0.0:
        return 0.0, 0.0
    advance = pitch_speed_share / rpm_share
    if advance < 1.0:
        loss = (_BEST_BLADE_EFFICIENCY - _FIXED_STATIC_EFFICIENCY) * (1.0 - advance) ** 2.0
    else:
        overrun = clamp((advance - 1.0) / (_ZERO_THRUST_ADVANCE - 1.0), 0.0, 1.0)
        loss = _BEST_BLADE_EFFICIENCY * overrun * overrun
    return clamp(rpm_share, 0.0, 2.0), _BEST_BLADE_EFFICIENCY - loss


@kernel
def disc_thrust(power_w: float, inflow_m_s: float, density_area_kg_m: float) -> float:
    """Momentum theory: solve P = 2ρA·u²(u − V) for the speed u through the disc."""
    if not power_w > 0.0:
        return 0.0
    third = inflow_m_s / 3.0
    cube = third * third * third
    half_load = power_w / (4.0 * density_area_kg_m)
    root: float = (cube + half_load + math.sqrt(half_load * (half_load + 2.0 * cube))) ** (
        1.0 / 3.0
    )
    return power_w / (third + root + third * third / root)
