"""Stability derivatives, measured by nudging the model."""

import math

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.analysis.balance import Airframe, Condition, stability_axes
from game.physics.aerodynamics import air_loads
from game.physics.probe import airflow_from_angles
from game.physics.records import Floats
from game.physics.vector import ZERO

_NUDGE = 1e-4
_LONGITUDINAL = {"CL": (2, -1), "CD": (0, -1), "Cm": (4, 1)}
_LATERAL = {"CY": (1, 1), "Cl": (3, 1), "Cn": (5, 1)}
# The usual signs: positive is trailing edge down, right wing down and trailing edge left.
_CONTROLS = {"de": ("elevator", -1), "da": ("aileron", 1), "dr": ("rudder", -1)}


def alpha_rate_loads(airframe: Airframe, at: Condition) -> Floats:
    """The body-axis force and moment for each rad/s of α̇."""
    tunnel, (airspeed_m_s, alpha_rad, elevator) = airframe.tunnel, at
    flow, air = tunnel.state.flow, tunnel.state.air
    tunnel.loads(airspeed_m_s, alpha_rad - _NUDGE, elevator=elevator)
    earlier_m_s = flow["wake_m_s"].copy()
    steady = np.concatenate(tunnel.loads(airspeed_m_s, alpha_rad, elevator=elevator))
    # Wakes arrive as they were shed a moment ago. Freeze them there, and measure again.
    lags_s = tunnel.model.strips["wake_m"] / airspeed_m_s
    flow["wake_m_s"] -= (flow["wake_m_s"] - earlier_m_s) * lags_s
    air["dt_s"], air["alpha_rate_m_s2"] = 1e-12, _NUDGE * airspeed_m_s
    airflow_m_s = airflow_from_angles(airspeed_m_s, alpha_rad)
    moving = np.concatenate(air_loads(tunnel.model, tunnel.state, airflow_m_s, ZERO))
    loads: Floats = (moving - steady) / _NUDGE
    return loads


def travel_rad(aircraft: Aircraft, control: str) -> float:
    if aircraft.file.derivatives:
        return math.radians(getattr(aircraft.file.derivatives.travel_deg, control))
    for surface in aircraft.file.surface:
        for given in surface.control:
            if given.input == control:
                return math.radians(given.max_deg + (given.max_down_deg or given.max_deg)) / 2
    return 0.0


def measure_derivatives(airframe: Airframe, at: Condition) -> dict[str, float | None]:
    """In stability axes, per radian, with rates scaled by b/2V or c/2V."""
    aircraft, tunnel, speed_m_s = airframe.aircraft, airframe.tunnel, at.airspeed_m_s
    assert aircraft.reference
    area_m2, span_m, chord_m = aircraft.reference
    sizes = area_m2 * np.array([1, 1, 1, span_m, chord_m, span_m]) * tunnel.density_kg_m3 / 2

    def scaled(loads: Floats, alpha_rad: float, airspeed_m_s: float) -> Floats:
        turned: Floats = (loads.reshape(2, 3) @ stability_axes(alpha_rad).T).ravel()
        turned /= sizes * airspeed_m_s**2
        return turned

    def coefficients(by: str, step: float) -> Floats:
        airspeed_m_s = speed_m_s * (1 + step * (by == "u"))
        alpha_rad = at.alpha_rad + step * (by == "alpha")
        rates = [
            2 * speed_m_s * step * (by == "pqr"[i]) / (span_m, chord_m)[i % 2] for i in range(3)
        ]
        demands = {"elevator": at.elevator, "aileron": 0.0, "rudder": 0.0}
        if by in _CONTROLS:
            control, sign = _CONTROLS[by]
            demands[control] += sign * step / (travel_rad(aircraft, control) or math.inf)
        rates_rad_s = np.array(rates) @ stability_axes(at.alpha_rad)
        loads = tunnel.loads(airspeed_m_s, alpha_rad, step * (by == "beta"), rates_rad_s, **demands)
        return scaled(np.concatenate(loads), alpha_rad, airspeed_m_s)

    lag = scaled(alpha_rate_loads(airframe, at), at.alpha_rad, speed_m_s) * 2 * speed_m_s / chord_m
    results = {
        name: sign * coefficients("", 0)[slot] for name, (slot, sign) in _LONGITUDINAL.items()
    }
    for names, variables in (
        (_LONGITUDINAL, ("alpha", "alphadot", "q", "u", "de")),
        (_LATERAL, ("beta", "p", "r", "da", "dr")),
    ):
        for by in variables:
            slopes = (coefficients(by, _NUDGE) - coefficients(by, -_NUDGE)) / (2 * _NUDGE)
            for name, (slot, sign) in names.items():
                results[f"{name}_{by}"] = sign * (lag if by == "alphadot" else slopes)[slot]
    del results["CD_alphadot"], results["CD_q"]
    rounded = {name: round(float(value), 8) + 0.0 for name, value in results.items()}
    margin = -rounded["Cm_alpha"] / rounded["CL_alpha"] if rounded["CL_alpha"] > 1e-6 else None
    return {**rounded, "static_margin": margin}
