"""The main figures of a flight test, found quickly enough to follow a drag of the mouse."""

import math
from dataclasses import dataclass

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.aircraft.tunnel import Tunnel
from game.analysis.balance import Airframe, Condition, stability_axes
from game.analysis.performance import Climb, climb_of, glide_of
from game.analysis.report import usual_altitude_m, usual_speed_m_s
from game.physics.air import GRAVITY_M_S2, SEA_LEVEL_DENSITY_KG_M3
from game.physics.records import Floats

_NUDGE, _TOLERANCE = 1e-4, 1e-4
_LONGEST_STEPS = np.array([0.1, 0.5])  # of the angle of attack, and of the elevator


@dataclass(frozen=True)
class QuickFigures:
    """At sea level, with flaps and gear up. One that doesn't apply or can't be found is None."""

    neutral_point_m: float | None = None  # forward of the file's datum
    static_margin: float | None = None
    stall_m_s: float | None = None
    climb_m_s: float | None = None
    glide_ratio: float | None = None
    top_speed_m_s: float | None = None


def quick_figures(aircraft: Aircraft) -> QuickFigures:
    if not (aircraft.reference and aircraft.traits.stall_m_s):
        return QuickFigures()
    margin, neutral_m = static_margin(aircraft), None
    if margin is not None:
        neutral_m = aircraft.file.mass.center_m[0] - margin * aircraft.reference.chord_m
    stall_m_s = float(Airframe(aircraft, 0.0).stall_m_s(0.0)[0])
    if not math.isfinite(stall_m_s):
        return QuickFigures(neutral_m, margin)
    glide = glide_of(_PitchTrim(aircraft).climb_m_s, stall_m_s)
    climb = Climb([])
    if len(aircraft.model.engines):
        climb = climb_of(_PitchTrim(aircraft).climb_m_s, stall_m_s)
    return QuickFigures(
        neutral_m, margin, stall_m_s, climb.best_m_s, glide.best_ratio, climb.top_speed_m_s
    )


def cruising(aircraft: Aircraft) -> tuple[Airframe, Condition]:
    """Where the flight test takes its derivatives."""
    airframe = Airframe(aircraft, usual_altitude_m(aircraft))
    speed_m_s = usual_speed_m_s(airframe)
    return airframe, airframe.level(speed_m_s) or Condition(speed_m_s, 0.0)


def static_margin(aircraft: Aircraft) -> float | None:
    assert aircraft.reference
    airframe, at = cruising(aircraft)
    lift_n, pitch_nm = np.subtract(
        airframe.lift_and_pitch(at._replace(alpha_rad=at.alpha_rad + _NUDGE)),
        airframe.lift_and_pitch(at._replace(alpha_rad=at.alpha_rad - _NUDGE)),
    )
    return float(-pitch_nm / (lift_n * aircraft.reference.chord_m)) if lift_n > 0 else None


class _PitchTrim:
    """Steady flight with roll and yaw left unbalanced, which costs little drag. Each search starts
    from the last one's answer and slopes, so a rising series of speeds takes few measurements.
    """

    def __init__(self, aircraft: Aircraft) -> None:
        self._tunnel = Tunnel(aircraft.model, SEA_LEVEL_DENSITY_KG_M3)
        self._weight_n = aircraft.mass_kg * GRAVITY_M_S2
        self._radius_m = aircraft.shape.radius_m
        self._last: tuple[Floats, Floats] | None = None

    def climb_m_s(self, speed_m_s: float, throttle: float | None) -> float | None:
        levers = {"throttle": throttle or 0.0, "ignition": float(throttle is not None)}
        sine = 0.0

        def errors(guess: Floats) -> Floats:
            nonlocal sine
            alpha_rad, elevator = guess.tolist()
            force_n, moment_nm = self._tunnel.loads(
                speed_m_s, alpha_rad, 0.0, None, elevator=elevator, **levers
            )
            sine, _, down = (stability_axes(alpha_rad) @ force_n / self._weight_n).tolist()
            carried = math.sqrt(max(1 - sine**2, 0))
            return np.array([down + carried, moment_nm[1] / (self._weight_n * self._radius_m)])

        guess, inverse = self._last or (np.zeros(2), None)
        self._last, error, before = None, errors(guess), math.inf
        for _ in range(12):
            if not math.isfinite(size := math.hypot(*error)):
                break
            if size < _TOLERANCE and inverse is not None:
                if abs(guess[1]) > 1 or self._tunnel.wing_is_stalled():
                    break
                self._last = guess, inverse
                return speed_m_s * min(sine, 1) if sine > -1 else None
            if inverse is None or size > 0.25 * before:
                slopes = [(errors(guess + step) - error) / _NUDGE for step in _NUDGE * np.eye(2)]
                inverse = np.linalg.pinv(np.nan_to_num(slopes).T, rcond=1e-9).astype(float)
            change = -inverse @ error
            guess = guess + change / max(np.abs(change / _LONGEST_STEPS).max(), 1)
            error, before = errors(guess), size
        pull_n = self._tunnel.loads(speed_m_s, 0.0, 0.0, None, **levers)[0][0]
        return speed_m_s if pull_n > self._weight_n else None  # straight up
