"""The figures of a report that people read, with their names and units."""

import math
from collections.abc import Callable
from typing import NamedTuple

from game.analysis.modes import root_of
from game.analysis.report import Report
from game.units import FOOT_M, KNOT_M_S, significant

# Each has its unit, then a pilot's own and how many of that make one.
_SPEED = "m/s", "kt", 1 / KNOT_M_S
_RATE = "m/s", "ft/min", 60 / FOOT_M
_LENGTH = "m", "ft", 1 / FOOT_M


class Measure(NamedTuple):
    label: str
    of: Callable[[Report], float | None]
    unit: str = ""
    other_unit: str = ""
    others: float = 0.0

    def words(self, value: float | None) -> str:
        if value is None:
            return "-"
        return (
            f"{figure(value)}{self.unit}"
            if self.unit == "%"
            else f"{figure(value)} {self.unit}".strip()
        )

    def other_words(self, value: float | None) -> str:
        known = self.other_unit and value is not None
        return f"{(value or 0) * self.others:.0f} {self.other_unit}" if known else ""

    def change_words(self, first: float | None, second: float | None) -> tuple[str, str]:
        """The difference, and its share of the first where that has a meaning."""
        if first is None or second is None:
            return "", ""
        if figure(first) == figure(second):
            return "same", ""
        change = second - first
        words = "+" * (change > 0) + self.words(significant(change, 3))
        if self.unit == "%":
            return words.replace("%", " points"), ""
        comparable = min(first, second) > 0 and self.unit != "deg"
        return words.removesuffix(" to 1"), _share_words(change / first) if comparable else ""


def figure(value: float) -> str:
    return f"{value:.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _share_words(share: float) -> str:
    return f"{share:+.{int(abs(share) < 0.01)}%}"


def _elevator(report: Report) -> float | None:
    """Only one that could be trimmed has modes."""
    return _percent(report.condition.elevator) if report.condition and report.roots else None


def _flown(label: str, key: str, unit: str, other: str = "", others: float = 0.0) -> Measure:
    return Measure(label, lambda report: report.performance[key], unit, other, others)


def _wing(label: str, unit: str, of: Callable[[float, float, float], float]) -> Measure:
    """`of` takes its area, its span and the mass."""

    def measure(report: Report) -> float | None:
        wing = report.aircraft.reference
        return of(wing.area_m2, wing.span_m, report.aircraft.mass_kg) if wing else None

    return Measure(label, measure, unit)


def _percent(share: float | None) -> float | None:
    return None if share is None else round(100 * share, 1) + 0.0


def _period_s(report: Report, mode: str) -> float | None:
    root = root_of(report.modes, mode)
    return math.tau / root.imag if root and root.imag else None


def _swing(label: str, mode: str) -> dict[str, Measure]:
    return {
        f"{mode}_s": Measure(label, lambda report: _period_s(report, mode), "s"),
        f"{mode}_zeta": Measure("  damping", lambda report: report.modes[f"{mode}_zeta"]),
    }


def _derivative(name: str) -> Measure:
    def measure(report: Report) -> float | None:
        value = report.derivatives.get(name)
        return None if value is None else round(value, 4) + 0.0

    return Measure(name, measure)


SIZE = {
    "mass": Measure("Mass", lambda report: report.aircraft.mass_kg, "kg"),
    "span": _wing("Span", "m", lambda area_m2, span_m, mass_kg: span_m),
    "area": _wing("Wing area", "m2", lambda area_m2, span_m, mass_kg: area_m2),
    "aspect": _wing("Aspect ratio", "", lambda area_m2, span_m, mass_kg: span_m**2 / area_m2),
    "loading": _wing("Wing loading", "kg/m2", lambda area_m2, span_m, mass_kg: mass_kg / area_m2),
}
PERFORMANCE = {
    key: _flown(label, key, *units)
    for key, label, units in (
        ("stall_clean_m_s", "Stall", _SPEED),
        ("stall_flaps_m_s", "Stall with flaps", _SPEED),
        ("max_level_speed_m_s", "Top speed", _SPEED),
        ("best_climb_m_s", "Best climb", _RATE),
        ("best_climb_speed_m_s", "  at", _SPEED),
        ("ceiling_m", "Service ceiling", _LENGTH),
        ("single_engine_climb_m_s", "Climb, an engine out", _RATE),
        ("minimum_control_m_s", "Least control speed", _SPEED),
        ("best_glide_ratio", "Best glide", ("to 1", "", 0)),
        ("best_glide_speed_m_s", "  at", _SPEED),
        ("min_sink_m_s", "Least sink", _RATE),
        ("takeoff_roll_m", "Take-off roll", _LENGTH),
        ("landing_roll_m", "Landing roll", _LENGTH),
        ("roll_rate_deg_s", "Roll rate", ("deg/s", "", 0)),
        ("spin_recovery_turns", "Spin recovery", ("turns", "", 0)),
    )
}
BALANCE = {
    "airspeed": Measure("Airspeed", lambda it: it.condition and it.condition.airspeed_m_s, *_SPEED),
    "alpha": Measure(
        "Angle of attack",
        lambda it: it.condition and round(math.degrees(it.condition.alpha_rad), 1) + 0.0,
        "deg",
    ),
    "elevator": Measure("Elevator, nose up", _elevator, "%"),
    "margin": Measure("Static margin", lambda it: _percent(it.derivatives["static_margin"]), "%"),
    "drag": Measure("Drag area", lambda it: sum(it.drag_m2.values()) or None, "m2"),
}
MODES = {
    **_swing("Short period", "short_period"),
    **_swing("Phugoid", "phugoid"),
    **_swing("Dutch roll", "dutch_roll"),
    "roll": Measure("Roll, growth", lambda it: it.modes["roll_root_per_s"], "/s"),
    "spiral": Measure("Spiral, growth", lambda it: it.modes["spiral_root_per_s"], "/s"),
}
DERIVATIVES = {
    name: _derivative(name)
    for name in (
        *("CL_alpha", "Cm_alpha", "Cm_q", "Cm_de", "CY_beta", "Cl_beta", "Cl_p", "Cl_r"),
        *("Cl_da", "Cn_beta", "Cn_p", "Cn_r", "Cn_da", "Cn_dr"),
    )
}
