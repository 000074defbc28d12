"""Holding an attitude, a climb and a speed, with gains found from the aircraft's own model."""

import math
from typing import NamedTuple

from game.aircraft.aircraft import Aircraft
from game.physics import attitude
from game.physics.air import GRAVITY_M_S2, SEA_LEVEL_DENSITY_KG_M3, density_at
from game.physics.kernel import Record


def limit(value: float, most: float) -> float:
    return min(max(value, -most), most)


def turn_between(from_rad: float, to_rad: float) -> float:
    return (to_rad - from_rad + math.pi) % math.tau - math.pi


class Senses(NamedTuple):
    """What a pilot sees and feels."""

    roll_rad: float
    pitch_rad: float
    heading_rad: float
    p_rad_s: float
    q_rad_s: float
    r_rad_s: float
    true_m_s: float
    indicated_m_s: float
    beta_rad: float
    climb_m_s: float
    ground_m_s: float
    track_rad: float


def sense(motion: Record) -> Senses:
    roll, pitch, heading = map(float, attitude.to_angles(motion["attitude"]))
    p, q, r = motion["rates_body_rad_s"].tolist()
    north, east, down = motion["velocity_ned_m_s"].tolist()
    true_m_s = max(float(motion["airspeed_m_s"]), 0.1)
    thinness = density_at(-float(motion["position_ned_m"][2])) / SEA_LEVEL_DENSITY_KG_M3
    speeds = true_m_s, true_m_s * math.sqrt(thinness)
    path = -down, math.hypot(north, east), math.atan2(east, north)
    return Senses(roll, pitch, heading, p, q, r, *speeds, float(motion["beta_rad"]), *path)


class Autopilot:
    """Each method returns a control's position, or a wish for the method above it."""

    def __init__(self, aircraft: Aircraft, trim: float = 0.0, throttle: float = 0.5) -> None:
        self.traits = aircraft.traits
        self.trim, self.throttle = trim, throttle
        self.pitch_rad: float | None = None
        self._aileron_trim = self._rudder_trim = 0.0
        # A small aircraft answers sooner, and can be flown more tightly.
        self._pace = min(max(math.sqrt(5.5 / aircraft.shape.radius_m), 0.45), 2.0)

    def aileron(self, now: Senses, roll_rad: float, dt_s: float) -> float:
        error_rad = turn_between(now.roll_rad, roll_rad)
        wanted_rad_s = limit(2.0 * self._pace * error_rad, 0.4 * self._pace)
        full_rad_s = max(self.traits.roll_per_aileron_rad_m * now.true_m_s, 0.05)
        self._aileron_trim += limit(error_rad, 0.05) * self._pace**2 * dt_s / full_rad_s
        self._aileron_trim = limit(self._aileron_trim, 0.6)
        lead_rad_s = 0.5 * (wanted_rad_s - now.p_rad_s) * min(1 / self._pace**2, 3)
        return limit((wanted_rad_s + lead_rad_s) / full_rad_s + self._aileron_trim, 1)

    def elevator(self, now: Senses, pitch_rad: float, dt_s: float) -> float:
        per_rad = 1 / max(self.traits.alpha_per_elevator_rad, 0.05)
        ease = min(1.5 * self.traits.stall_m_s / now.indicated_m_s, 1.3)
        error_rad = limit(pitch_rad - now.pitch_rad, 0.15)
        pitching_rad_s = now.q_rad_s * math.cos(now.roll_rad) - now.r_rad_s * math.sin(now.roll_rad)
        self.trim = limit(self.trim + 0.6 * self._pace * ease * per_rad * error_rad * dt_s, 1)
        change_rad = 1.3 * error_rad - 0.35 / self._pace * pitching_rad_s
        return limit(self.trim + ease * per_rad * change_rad, 1)

    def rudder(self, now: Senses, dt_s: float) -> float:
        """For no sideslip."""
        turning_rad_s = GRAVITY_M_S2 * math.sin(now.roll_rad) / now.true_m_s
        self._rudder_trim = limit(self._rudder_trim + self._pace * now.beta_rad * dt_s, 0.8)
        damping = 1.2 / self._pace * (turning_rad_s - now.r_rad_s)
        return limit(2.0 * now.beta_rad + damping + self._rudder_trim, 1)

    def rudder_for_heading(self, now: Senses, heading_rad: float, dt_s: float) -> float:
        error_rad = turn_between(now.heading_rad, heading_rad)
        self._rudder_trim = limit(self._rudder_trim + 2.0 * self._pace * error_rad * dt_s, 0.8)
        return limit(6.0 * error_rad - 3.0 / self._pace * now.r_rad_s + self._rudder_trim, 1)

    def pitch_for_climb(self, now: Senses, climb_m_s: float, dt_s: float) -> float:
        return self._pitch(now, (climb_m_s - now.climb_m_s) / now.true_m_s, dt_s)

    def pitch_for_speed(self, now: Senses, indicated_m_s: float, dt_s: float) -> float:
        excess_m_s = now.indicated_m_s - indicated_m_s
        return self._pitch(now, 0.3 * self._pace * excess_m_s / GRAVITY_M_S2, dt_s, 0.15)

    def _pitch(self, now: Senses, error_rad: float, dt_s: float, learning: float = 0.5) -> float:
        held_rad = now.pitch_rad if self.pitch_rad is None else self.pitch_rad
        held_rad += learning * self._pace * limit(error_rad, 0.1) * dt_s
        self.pitch_rad = limit(held_rad, 0.4)
        return self.pitch_rad + limit(error_rad, 0.12)

    def throttle_for_speed(self, now: Senses, indicated_m_s: float, dt_s: float) -> float:
        lack = (indicated_m_s - now.indicated_m_s) / indicated_m_s
        self.throttle = min(max(self.throttle + 0.8 * self._pace * lack * dt_s, 0), 1)
        return min(max(self.throttle + 4 * lack, 0), 1)

    def roll_for_track(self, now: Senses, track_rad: float, most_rad: float = 0.45) -> float:
        turning_rad_s = 0.45 * self._pace * turn_between(now.track_rad, track_rad)
        return limit(math.atan(turning_rad_s * now.ground_m_s / GRAVITY_M_S2), most_rad)

    def track_for_line(self, now: Senses, line_rad: float, right_m: float) -> float:
        """The track that joins a line which lies `right_m` to the left."""
        return line_rad - math.atan2(right_m, 6.5 / self._pace * max(now.ground_m_s, 1.0))
