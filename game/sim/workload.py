"""Whether an aircraft can be flown in real time."""

import math

from game.aircraft.aircraft import Aircraft
from game.physics.air import SEA_LEVEL_DENSITY_KG_M3

# These take about a fifth of one core. A step's cost grows with the square of the strips.
_MOST_STEPS_HZ, _STRIPS_THAT_DOUBLE_IT, _USUAL_HZ = 20_000.0, 50, 120.0
_BRISK_M_S = 30.0  # a dive or a gale gives anything this airspeed
_SLEEK_DRAG = 0.02  # as a coefficient


def overload(aircraft: Aircraft) -> str:
    """Why `auto` stepping would need more substeps than there is time for, if it would."""
    airframe, strips = aircraft.model.airframe[0], len(aircraft.model.strips)
    damping_per_m = airframe["damping_m2_kg"] * SEA_LEVEL_DENSITY_KG_M3
    speed_m_s = min(_top_speed_m_s(aircraft), airframe["strongest_m_s"])
    needed_hz = 0.5 * speed_m_s * max(damping_per_m, airframe["swing_per_m"])
    most_hz = max(_MOST_STEPS_HZ / (1 + (strips / _STRIPS_THAT_DOUBLE_IT) ** 2), _USUAL_HZ)
    if not needed_hz > most_hz:
        return ""
    cause, cure = "is too light for its size", "Raise `mass_kg` or `inertia_kg_m2`"
    if airframe["swing_per_m"] > damping_per_m:
        cause, cure = "has almost no damping in pitch or yaw", "Give it a tail, or more of one"
    cure += ", or lower `strips`" * (strips > _STRIPS_THAT_DOUBLE_IT)
    return (
        f"{aircraft.name} {cause}, so it can't be flown in real time: at {speed_m_s:.0f} m/s it "
        f"needs {needed_hz:,.0f} steps a second, and the limit is {most_hz:,.0f}. {cure}."
    )


def _top_speed_m_s(aircraft: Aircraft) -> float:
    area_m2 = aircraft.reference.area_m2 if aircraft.reference else math.inf
    drag_kg_m = 0.5 * SEA_LEVEL_DENSITY_KG_M3 * _SLEEK_DRAG * area_m2
    engines = aircraft.file.engine
    thrust_n = sum((each.thrust_n or 0) * (1 + each.mirror) for each in engines)
    power_w = sum(1000 * (each.power_kw or 0) * (1 + each.mirror) for each in engines)
    driven_m_s = max(math.sqrt(thrust_n / drag_kg_m), math.cbrt(power_w / drag_kg_m))
    return max(_BRISK_M_S, aircraft.cruise_m_s, driven_m_s)
