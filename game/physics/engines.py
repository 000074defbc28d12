"""Jets, and piston and electric engines with their propellers."""

import math

from game.physics.air import SEA_LEVEL_DENSITY_KG_M3
from game.physics.kernel import Record, apart, kernel
from game.physics.records import (
    FAIL_ENGINE,
    FEATHER,
    FLYING,
    IGNITION,
    JET,
    PISTON,
    THROTTLE,
    TURBOPROP,
    Floats,
    Model,
    State,
)
from game.physics.stores import fuel_kg
from game.physics.vector import (
    ZERO,
    Vector,
    add,
    add_scaled,
    clamp,
    cross,
    dot,
    scale,
    store,
    subtract,
    vector,
)

BLADE_STATION = 0.75  # the share of the radius at which a propeller's tables are reckoned

# Shares of a piston engine's rated torque. The friction gives Gagg and Ferrar's lapse with height.
_FRICTION, _PUMPING, _IDLE_POWER = 0.132, 0.08, 0.04
_GOVERNOR_GAIN = 8.0  # an estimate
_JET_LAPSE_POWER = 0.75  # of the density ratio; an estimate for a small turbofan
# Shares of a jet's full thrust and fuel flow. ICAO's engine tests take 7% of the thrust as idle,
# and find about a tenth of the fuel flow there. Less thrust stands in for the intake's ram drag.
_JET_IDLE_THRUST, _JET_IDLE_FUEL = 0.05, 0.1
# Estimates for a small free turbine: its idle's share of the power and the fuel, and its friction.
_TURBINE_IDLE_POWER, _TURBINE_IDLE_FUEL, _TURBINE_FRICTION = 0.025, 0.28, 0.01
_FEATHERING_S = 3.0  # an estimate
# A propeller's efficiency falls so much for each Mach number by which its tips pass this one
# (Raymer, "Aircraft Design", for blades 6% thick).
_TIP_LOSS, _TIP_MACH = 0.53, 0.89

# The throttle, negative for off; the inflow; the density; and how far the blades are feathered.
Setting = tuple[float, float, float, float]


@apart
def engine_loads(
    model: Model, state: State, demands: Floats, airflow_m_s: Vector, rates_rad_s: Vector
) -> tuple[Vector, Vector]:
    """Run the engines for a step, and spread their wash."""
    air, force, moment = state.air[0], ZERO, ZERO
    fed = demands[IGNITION] > 0.0 and state.motion[0]["outcome"] == FLYING
    fed = fed and fuel_kg(model, state) > 0.0
    for index in range(len(model.engines)):
        engine, running = model.engines[index], state.engines[index]
        arm_m = subtract(vector(engine["position_m"]), vector(state.balance[0]["center_m"]))
        running["stopped"] = not fed or demands[FAIL_ENGINE] == engine["number"]
        throttle, sideways = -1.0 if running["stopped"] else demands[THROTTLE], ZERO
        shaft = vector(engine["direction"])
        if running["wrecked"] or state.motion[0]["outcome"] != FLYING:
            running["rev_s"], running["thrust_n"], running["output"] = 0.0, 0.0, 0.0
            running["wash_m_s"], running["swirl_rad_s"], running["fuel_kg_s"] = 0.0, 0.0, 0.0
        elif engine["kind"] == JET:
            _run_jet(engine, running, air, throttle)
        else:
            flow_m_s = add(airflow_m_s, cross(rates_rad_s, arm_m))
            table = model.propellers[index]
            _feather(engine, running, demands[FEATHER], air["dt_s"])
            sideways, turning = _run_propeller(engine, table, running, air, throttle, flow_m_s)
            spin_n_m_s = engine["spin"] * engine["inertia_kg_m2"] * math.tau * running["rev_s"]
            moment = add(moment, add(turning, cross(scale(shaft, spin_n_m_s), rates_rad_s)))
        thrust = add_scaled(sideways, shaft, running["thrust_n"])
        force, moment = add(force, thrust), add(moment, cross(arm_m, thrust))
    _spread_wash(model, state)
    return force, moment


@kernel
def _spread_wash(model: Model, state: State) -> None:
    flow, washes = state.flow, state.washes
    for index in range(len(flow)):
        store(flow[index]["wash_m_s"], ZERO)
        flow[index]["swirl_m_s"] = 0.0
    for index in range(len(washes)):
        store(washes[index]["wash_m_s"], ZERO)
    for number in range(len(model.engines)):
        running, shares = state.engines[number], model.wash[number]
        stream_m_s = scale(vector(model.engines[number]["direction"]), running["wash_m_s"])
        for index in range(len(flow)):
            _add_wash(flow[index], stream_m_s, shares[index, 0])
            flow[index]["swirl_m_s"] += shares[index, 1] * running["swirl_rad_s"]
        for index in range(len(washes)):
            _add_wash(washes[index], stream_m_s, shares[len(flow) + index, 0])


@kernel
def _add_wash(place: Record, stream_m_s: Vector, share: float) -> None:
    store(place["wash_m_s"], add_scaled(vector(place["wash_m_s"]), stream_m_s, share))


@kernel
def _feather(engine: Record, running: Record, lever: float, dt_s: float) -> None:
    wanted = 1.0 if lever >= 0.5 and running["stopped"] and engine["feathers"] else 0.0
    reach = dt_s / _FEATHERING_S
    running["feathered"] = clamp(wanted, running["feathered"] - reach, running["feathered"] + reach)


@kernel
def _run_jet(engine: Record, running: Record, air: Record, throttle: float) -> None:
    """A negative throttle means off."""
    lapse = (air["density_kg_m3"] / SEA_LEVEL_DENSITY_KG_M3) ** _JET_LAPSE_POWER
    share = 1.0 / (1.0 + engine["spool_s"] / air["dt_s"])
    lit = 1.0 if throttle >= 0.0 else 0.0
    running["output"] += share * (lit * max(throttle, _JET_IDLE_THRUST) * lapse - running["output"])
    running["thrust_n"] = engine["thrust_n"] * running["output"]
    running["fuel_kg_s"] = (
        lit * engine["fuel_kg_s"] * max(running["output"], _JET_IDLE_FUEL * lapse)
    )


@kernel
def _run_propeller(
    engine: Record, table: Floats, running: Record, air: Record, throttle: float, flow_m_s: Vector
) -> tuple[Vector, Vector]:
    """Returns its force across the shaft, and its moment. A negative throttle means off."""
    shaft = vector(engine["direction"])
    across_m_s = add_scaled(flow_m_s, shaft, -dot(flow_m_s, shaft))
    density, inflow_m_s = air["density_kg_m3"], max(dot(flow_m_s, shaft), 0.0)
    if engine["kind"] == TURBOPROP:  # the propeller gets what the gas generator has spooled up to
        wanted = _TURBINE_IDLE_POWER + (1.0 - _TURBINE_IDLE_POWER) * throttle
        share = 1.0 / (1.0 + engine["spool_s"] / air["dt_s"])
        running["spool"] += share * (wanted * (throttle >= 0.0) - running["spool"])
        throttle = running["spool"]
    setting = throttle, inflow_m_s, density, running["feathered"]
    rated_rad_s = math.tau * engine["rated_rev_s"]
    rated_nm = engine["power_w"] / rated_rad_s
    if air["dt_s"] == math.inf:
        speed = _steady_speed(engine, table, setting)
    else:
        # Implicit, since a small propeller finds its speed within a step.
        speed = running["rev_s"] / engine["rated_rev_s"]
        spare = _spare_torque(engine, table, setting, speed)
        slope = (_spare_torque(engine, table, setting, speed + 0.01) - spare) / 0.01
        lag = engine["inertia_kg_m2"] * rated_rad_s / (rated_nm * air["dt_s"])
        speed = clamp(speed + clamp(spare / (lag - min(slope, 0.0)), -0.2, 0.2), 0.0, 3.0)

    torque = _shaft_torque(engine, throttle, speed, density)
    thrust_n, blades_nm = _blade_loads(engine, table, setting, speed, torque)
    tip_m_s = speed * rated_rad_s * engine["radius_m"]
    tip_mach = math.sqrt(tip_m_s**2 + inflow_m_s**2) / air["sound_m_s"]
    thrust_n -= max(thrust_n, 0.0) * clamp(_TIP_LOSS * (tip_mach - _TIP_MACH), 0.0, 0.5)
    _burn(engine, running, torque, speed)
    running["rev_s"] = speed * engine["rated_rev_s"]
    running["thrust_n"] = thrust_n + engine["thrust_n"] * running["output"]
    # Momentum theory. A windmill slows the stream by half at most.
    gain_m2_s2 = 2.0 * thrust_n / (density * engine["disc_area_m2"])
    wake_m_s = math.sqrt(max(inflow_m_s**2 + gain_m2_s2, 0.25 * inflow_m_s**2))
    running["wash_m_s"] = 0.5 * (wake_m_s - inflow_m_s)
    stream_kg_s = density * engine["disc_area_m2"] * (0.5 * (wake_m_s + inflow_m_s) + 0.1)
    running["swirl_rad_s"] = (
        2.0 * engine["spin"] * blades_nm / (stream_kg_s * engine["radius_m"] ** 2)
    )

    # In flow from below or the side, the blade that advances into it pulls harder: P-factor.
    lopsided = 1.5 * engine["spin"] * thrust_n * engine["radius_m"] * tip_m_s
    lopsided /= tip_m_s**2 + dot(across_m_s, across_m_s) + inflow_m_s**2 + 1e-6
    reaction_nm = torque * rated_nm if speed > 0.0 else blades_nm
    moment = add_scaled(scale(shaft, -engine["spin"] * reaction_nm), across_m_s, -lopsided)
    # The same blade drags harder too, so the disc acts as a small fin.
    blade_m_s = math.sqrt((BLADE_STATION * tip_m_s) ** 2 + inflow_m_s**2) + 1e-6
    fin_kg_s = density * engine["blade_area_m2"] * inflow_m_s**2 / blade_m_s
    fin_kg_s += 2.0 * max(blades_nm, 0.0) / (engine["radius_m"] * blade_m_s)
    return scale(across_m_s, -fin_kg_s), moment


@kernel
def _burn(engine: Record, running: Record, torque: float, speed: float) -> None:
    lit = 0.0 if running["stopped"] else 1.0
    burning = running["output"] = lit * max(torque + _FRICTION, 0.0) * speed / (1 + _FRICTION)
    if engine["kind"] != PISTON:
        running["output"] = lit * max(torque * speed, 0.0)
    if engine["kind"] == TURBOPROP:
        burning = lit * _TURBINE_IDLE_FUEL + (1.0 - _TURBINE_IDLE_FUEL) * running["output"]
    running["fuel_kg_s"] = engine["fuel_kg_s"] * burning


@kernel
def _shaft_torque(engine: Record, throttle: float, speed: float, density_kg_m3: float) -> float:
    """Torque and speed are shares of the rated ones."""
    # A supercharger, or a turbine's reserve, keeps the power up to the critical altitude.
    breath = density_kg_m3 / engine["critical_kg_m3"]
    if engine["critical_kg_m3"] < SEA_LEVEL_DENSITY_KG_M3:
        breath = min(breath, 1.0)
    if engine["kind"] == TURBOPROP:
        # A free turbine's torque doubles as it is held still.
        driving = throttle * breath**_JET_LAPSE_POWER * (2.0 - speed)
        return float((1.0 + _TURBINE_FRICTION) * driving - _TURBINE_FRICTION)
    if engine["kind"] != PISTON:
        # A motor's torque falls as its back voltage nears the throttle's; it coasts past that.
        driving = clamp(5.0 * throttle - 4.0 * speed, 0.0, 1.0 / max(speed, 0.6))
        return driving - 0.02 * (1.0 - clamp(throttle, 0.0, 1.0))
    opening = max(throttle, 0.0)
    losses = _FRICTION * (0.5 + 0.5 * speed) + _PUMPING * (1.0 - opening) * min(2.0 * speed, 1.0)
    if throttle < 0.0:
        return -losses
    # The cylinders fill a little better below rated speed, and choke past it.
    filling = clamp(1.3 - 0.3 * speed, 0.0, 1.05) - 2.0 * max(speed - 1.02, 0.0)
    charge = opening * filling + (1.0 - opening) * _IDLE_POWER / max(speed, 0.1)
    return float((1 + _FRICTION) * charge * breath - losses)


@kernel
def _blade_loads(
    engine: Record, table: Floats, setting: Setting, speed: float, torque: float
) -> tuple[float, float]:
    """Thrust and torque. A governor picks the pitch that takes up the engine's torque."""
    _, inflow_m_s, density_kg_m3, feathered = setting
    radius_m, rated_rad_s = engine["radius_m"], math.tau * engine["rated_rev_s"]
    around_m_s = BLADE_STATION * radius_m * rated_rad_s * speed
    size_n = density_kg_m3 * (inflow_m_s**2 + around_m_s**2) * radius_m**2
    place = math.atan2(inflow_m_s, around_m_s) / (math.pi / 2) * (table.shape[1] - 1)
    slot = int(place) if place < table.shape[1] - 1 else table.shape[1] - 2
    near, far = (1.0 - place + slot) * size_n, (place - slot) * size_n
    wanted_nm = (torque + _GOVERNOR_GAIN * (speed - 1.0)) * engine["power_w"] / rated_rad_s
    thrust_n, blades_nm = 0.0, 0.0
    for pitch in range(engine["pitches"] - 1, -1, -1):
        coarser_n, coarser_nm = thrust_n, blades_nm
        thrust_n = near * table[pitch, slot, 0] + far * table[pitch, slot + 1, 0]
        blades_nm = (near * table[pitch, slot, 1] + far * table[pitch, slot + 1, 1]) * radius_m
        if blades_nm <= wanted_nm:
            if pitch < engine["pitches"] - 1:
                share = (wanted_nm - blades_nm) / (coarser_nm - blades_nm)
                thrust_n, blades_nm = thrust_n + share * (coarser_n - thrust_n), wanted_nm
            break
    edge_on_n = near * table[-1, slot, 0] + far * table[-1, slot + 1, 0]
    edge_on_nm = (near * table[-1, slot, 1] + far * table[-1, slot + 1, 1]) * radius_m
    return (
        thrust_n + feathered * (edge_on_n - thrust_n),
        blades_nm + feathered * (edge_on_nm - blades_nm),
    )


@kernel
def _spare_torque(engine: Record, table: Floats, setting: Setting, speed: float) -> float:
    torque = _shaft_torque(engine, setting[0], speed, setting[2])
    blades_nm = _blade_loads(engine, table, setting, speed, torque)[1]
    return float(torque - blades_nm * math.tau * engine["rated_rev_s"] / engine["power_w"])


@kernel
def _steady_speed(engine: Record, table: Floats, setting: Setting) -> float:
    """The highest speed at which the torques balance."""
    slower = 3.0
    while slower > 0.0 and _spare_torque(engine, table, setting, slower) <= 0.0:
        slower -= 0.0625
    faster = slower + 0.0625
    for _ in range(44):
        middle = 0.5 * (slower + faster)
        if _spare_torque(engine, table, setting, middle) > 0.0:
            slower = middle
        else:
            faster = middle
    return slower
