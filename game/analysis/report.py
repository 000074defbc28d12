"""Everything that `chandelle check` finds out."""

import math
from dataclasses import dataclass, field
from typing import Any

from game.aircraft.aircraft import Aircraft
from game.analysis import advice, engine_out, ground_runs, performance, spins
from game.analysis.balance import Airframe, Condition
from game.analysis.derivatives import measure_derivatives
from game.analysis.drag import drag_areas_m2
from game.analysis.modes import MODE_NAMES, find_roots, name_modes
from game.physics.air import SEA_LEVEL_DENSITY_KG_M3, density_at
from game.sim.workload import overload

PERFORMANCE_NAMES = (
    *("stall_clean_m_s", "stall_flaps_m_s", "best_climb_m_s", "best_climb_speed_m_s"),
    *("max_level_speed_m_s", "best_glide_ratio", "best_glide_speed_m_s", "min_sink_m_s"),
    *("takeoff_roll_m", "landing_roll_m", "roll_rate_deg_s", "ceiling_m"),
    *("single_engine_climb_m_s", "minimum_control_m_s", "spin_recovery_turns"),
)
_DERIVATIVE_NAMES = (
    *("CL", "CD", "Cm", "static_margin", "CD_alpha", "CD_u", "CD_de"),
    *(f"{name}_{by}" for name in ("CL", "Cm") for by in ("alpha", "alphadot", "q", "u", "de")),
    *(f"{name}_{by}" for name in ("CY", "Cl", "Cn") for by in ("beta", "p", "r", "da", "dr")),
)
_MOST_CONTROL_STALLS = 1.2  # as the airworthiness rules for light twins have it
_MOST_RECOVERY_TURNS = 2.0
Figures = dict[str, float | None]


@dataclass
class Report:
    aircraft: Aircraft
    altitude_m: float  # of the derivatives and modes
    field_altitude_m: float  # of the performance
    condition: Condition | None = None
    derivatives: Figures = field(default_factory=lambda: dict.fromkeys(_DERIVATIVE_NAMES))
    modes: Figures = field(default_factory=lambda: dict.fromkeys(MODE_NAMES))
    performance: Figures = field(default_factory=lambda: dict.fromkeys(PERFORMANCE_NAMES))
    glide_polar: list[tuple[float, float]] = field(default_factory=list)
    climb_curve: list[tuple[float, float]] = field(default_factory=list)
    drag_m2: dict[str, float] = field(default_factory=dict)  # by part, at `condition`
    roots: list[complex] = field(default_factory=list)
    faults: list[advice.Fault] = field(default_factory=list)
    absences: list[str] = field(default_factory=list)  # why a figure doesn't apply

    @property
    def warnings(self) -> list[str]:
        return [fault.warning for fault in self.faults]

    def as_json(self) -> dict[str, Any]:
        reference, at = self.aircraft.reference, self.condition
        return {
            "name": self.aircraft.name,
            "condition": {
                "mass_kg": self.aircraft.mass_kg,
                "altitude_m": self.altitude_m,
                "airspeed_m_s": at and at.airspeed_m_s,
                "alpha_deg": at and math.degrees(at.alpha_rad),
                "elevator": at and at.elevator,
            },
            "reference": {
                name: getattr(reference, name, None) for name in ("area_m2", "span_m", "chord_m")
            },
            "derivatives": self.derivatives,
            "drag": [{"part": part, "area_m2": area_m2} for part, area_m2 in self.drag_m2.items()],
            "modes": self.modes,
            "performance": {**self.performance, "glide_polar": self.glide_polar or None},
            "warnings": self.warnings + self.absences,
        }


def usual_altitude_m(aircraft: Aircraft) -> float:
    """Where stability is tested, unless another height is asked for."""
    return given.reference.altitude_m if (given := aircraft.file.derivatives) else 0.0


def usual_speed_m_s(airframe: Airframe) -> float:
    aircraft = airframe.aircraft
    if (given := aircraft.file.derivatives) and given.reference.airspeed_m_s:
        return given.reference.airspeed_m_s
    true_per_indicated = math.sqrt(SEA_LEVEL_DENSITY_KG_M3 / airframe.tunnel.density_kg_m3)
    return max(aircraft.cruise_m_s, 1.2 * aircraft.traits.stall_m_s * true_per_indicated)


def flight_test(
    aircraft: Aircraft,
    airspeed_m_s: float | None = None,
    altitude_m: float | None = None,
    alpha_rad: float | None = None,
) -> Report:
    given = aircraft.file.derivatives
    usual_m = usual_altitude_m(aircraft)
    report = Report(aircraft, usual_m if altitude_m is None else altitude_m, altitude_m or 0.0)
    report.faults += advice.wheel_advice(aircraft) + advice.shape_advice(aircraft)
    if why := overload(aircraft):
        report.faults.append(advice.Fault("too light", why, why, ("mass",)))
    airframe = Airframe(aircraft, report.altitude_m)
    speed_m_s = airspeed_m_s or (given.reference.airspeed_m_s if given else None)
    if aircraft.traits.stall_m_s:
        _test_stability(report, airframe, airspeed_m_s or usual_speed_m_s(airframe))
        _test_performance(report)
    else:
        report.absences.append("It has no wing to fly on, so it has no performance or modes.")
    if aircraft.reference and (alpha_rad is not None or not aircraft.traits.stall_m_s):
        report.condition = Condition(speed_m_s or aircraft.cruise_m_s or 30.0, alpha_rad or 0.0)
        report.derivatives = measure_derivatives(airframe, report.condition)
    if report.condition:
        report.drag_m2 = drag_areas_m2(aircraft, airframe.tunnel, report.condition)
    return report


def _test_stability(report: Report, airframe: Airframe, airspeed_m_s: float) -> None:
    aircraft, level = report.aircraft, airframe.level(airspeed_m_s)
    report.condition = level or Condition(airspeed_m_s, 0.0)
    report.derivatives = measure_derivatives(airframe, report.condition)
    report.faults += advice.balance_advice(aircraft, report.derivatives)
    report.faults += advice.control_advice(aircraft)
    if not aircraft.file.body and not aircraft.file.derivatives and len(aircraft.file.surface) > 2:
        report.faults.append(advice.NO_BODY)
    if level is None:
        slow = (
            airspeed_m_s < 1.1 * airframe.stall_m_s(0)[0]
            or airspeed_m_s < aircraft.traits.stall_m_s
        )
        report.faults.append(advice.untrimmed(airspeed_m_s, slow))
        return
    report.faults += advice.elevator_advice(level.elevator, airspeed_m_s)
    longitudinal, lateral = find_roots(airframe, level)
    report.roots, report.modes = longitudinal + lateral, name_modes(longitudinal, lateral)
    report.faults += advice.mode_advice(report.modes)
    if rate_rad_s := aircraft.has("aileron") and performance.roll_rate_rad_s(airframe, level):
        report.performance["roll_rate_deg_s"] = math.degrees(rate_rad_s)
    else:
        report.absences.append("It reaches no steady roll rate.")


def _test_performance(report: Report) -> None:
    aircraft, altitude_m, found = report.aircraft, report.field_altitude_m, report.performance
    airframe = Airframe(aircraft, altitude_m)
    clean_m_s, limited = airframe.stall_m_s(0.0)
    if math.isnan(clean_m_s):
        report.faults.append(advice.NO_BALANCE)
        return
    if limited:
        report.faults.append(advice.short_of_the_stall(clean_m_s))

    def stall_m_s(flaps: float) -> float:
        speed_m_s = airframe.stall_m_s(flaps)[0] if flaps and aircraft.has("flaps") else clean_m_s
        return clean_m_s if math.isnan(speed_m_s) else speed_m_s

    found["stall_clean_m_s"], landing_m_s = clean_m_s, stall_m_s(1.0)
    if aircraft.has("flaps"):
        found["stall_flaps_m_s"] = landing_m_s
    else:
        report.absences.append("It has no flaps, so no stall speed with flaps.")
    glide = performance.measure_glide(aircraft, altitude_m, clean_m_s)
    report.glide_polar, found["best_glide_ratio"] = glide.polar, glide.best_ratio
    found["best_glide_speed_m_s"] = glide.best_speed_m_s
    found["min_sink_m_s"] = glide.least_sink_m_s
    if not glide.polar:
        report.faults.append(advice.NO_GLIDE)
    if len(aircraft.model.engines):
        _test_climb(report, clean_m_s)
    else:
        report.absences.append("It has no engine, so no climb, top speed or take-off roll.")
    if len(aircraft.model.engines) > 1:
        _test_engine_out(report, clean_m_s)
    if overload(aircraft):  # the other tests are flown
        return
    _test_spins(report)

    if not aircraft.file.wheel:
        report.absences.append("It has no wheels, so no take-off or landing roll.")
        return
    if len(aircraft.model.engines):
        found["takeoff_roll_m"] = ground_runs.takeoff_roll_m(aircraft, altitude_m, stall_m_s)
        if found["takeoff_roll_m"] is None:
            report.faults.append(advice.NO_TAKEOFF)
    found["landing_roll_m"] = ground_runs.landing_roll_m(aircraft, altitude_m, landing_m_s)
    if found["landing_roll_m"] is None:
        report.faults.append(advice.NO_LANDING)


def _test_climb(report: Report, stall_m_s: float) -> None:
    climb = performance.measure_climb(report.aircraft, report.field_altitude_m, stall_m_s)
    report.climb_curve, found = climb.curve, report.performance
    found["best_climb_m_s"], found["best_climb_speed_m_s"] = climb.best_m_s, climb.best_speed_m_s
    found["max_level_speed_m_s"] = climb.top_speed_m_s
    if climb.best_m_s is None:
        report.faults.append(advice.THRUST_LINE)
    elif climb.best_m_s <= 0:
        report.faults.append(advice.NO_POWER)
    elif climb.top_speed_m_s is None:
        report.absences.append("Its top speed lies past what this subsonic model covers.")
    if climb.best_m_s is not None:
        thinning = math.sqrt(density_at(report.field_altitude_m) / SEA_LEVEL_DENSITY_KG_M3)
        ceiling_m = performance.measure_ceiling_m(report.aircraft, stall_m_s * thinning)
        if ceiling_m == math.inf:
            report.absences.append(f"Its ceiling is over {performance.HIGHEST_CEILING_M:.0f} m.")
        else:
            found["ceiling_m"] = ceiling_m


def _test_engine_out(report: Report, stall_m_s: float) -> None:
    where, found = (report.aircraft, report.field_altitude_m, stall_m_s), report.performance
    found["single_engine_climb_m_s"] = engine_out.single_engine_climb_m_s(*where)
    found["minimum_control_m_s"] = slowest_m_s = engine_out.minimum_control_m_s(*where)
    if slowest_m_s == stall_m_s:
        report.absences.append("With an engine out, it stalls before its rudder runs out.")
    elif slowest_m_s is None or slowest_m_s > _MOST_CONTROL_STALLS * stall_m_s:
        report.faults.append(advice.ENGINE_OUT)


def _test_spins(report: Report) -> None:
    aircraft = report.aircraft
    if not (aircraft.has("elevator") and aircraft.has("rudder")):
        report.absences.append("It lacks a rudder or an elevator, so no spin was tried.")
        return
    flown = [spin for side in (-1, 1) if (spin := spins.fly_spin(aircraft, side))]
    if not flown:
        report.absences.append("It broke up, or couldn't be trimmed, before it could spin.")
        return
    turns = max(spin.recovery_turns for spin in flown)
    report.performance["spin_recovery_turns"] = turns if turns < math.inf else None
    if not any(spin.stalled and spin.turns > 1 for spin in flown):
        report.absences.append("It won't stay in a spin, with full rudder and the stick back.")
    if turns > _MOST_RECOVERY_TURNS:
        report.faults.append(advice.slow_recovery(turns))
