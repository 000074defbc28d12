"""Holding an attitude, a climb and a speed, with gains found from the aircraft's own model."""

import math
from typing import NamedTuple

from game.aircraft.aircraft import Aircraft
from game.physics.air import GRAVITY_M_S2, SEA_LEVEL_DENSITY_KG_M3, density_at
from game.physics.readings import Readings
from game.sim.pilot import Rewindable


def limit(value: float, most: float) -> float:
    value = -most if value < -most else value  # min and max take four times as long
    return most if value > most else value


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


def sense(motion: Readings) -> Senses:
    w, x, y, z = motion.attitude.tolist()
    roll = math.atan2(2 * (y * z + w * x), 1 - 2 * (x * x + y * y))
    pitch = math.asin(limit(2 * (w * y - x * z), 1))
    heading = math.atan2(2 * (x * y + w * z), 1 - 2 * (y * y + z * z))
    p, q, r = motion.rates_body_rad_s.tolist()
    north, east, down = motion.velocity_ned_m_s.tolist()
    true_m_s = max(motion.airspeed_m_s, 0.1)
    density_ratio = density_at(-float(motion.position_ned_m[2])) / SEA_LEVEL_DENSITY_KG_M3
    speeds = true_m_s, true_m_s * math.sqrt(density_ratio)
    path = -down, math.hypot(north, east), math.atan2(east, north)
    return Senses(roll, pitch, heading, p, q, r, *speeds, motion.beta_rad, *path)


class Autopilot(Rewindable):
    """Each method returns a control's position, or a wish for the method above it."""

    def __init__(self, aircraft: Aircraft, trim: float = 0.0, throttle: float = 0.5) -> None:
        self.traits = aircraft.traits
        self.trim, self.throttle = trim, throttle
        self.pitch_rad: float | None = None
        self._aileron_trim = self._rudder_trim = 0.0
        self.pace = aircraft.pace
        self._damping_s = min(0.35 / self.pace, self.traits.lift_lag_s)

    def aileron(self, now: Senses, roll_rad: float, dt_s: float, haste: float = 1.0) -> float:
        error_rad = turn_between(now.roll_rad, roll_rad)
        self._aileron_trim += limit(error_rad, 0.05) * self.pace**2 * dt_s / self._full_rad_s(now)
        self._aileron_trim = limit(self._aileron_trim, 0.6)
        return self._rolling_at(now, limit(2.0 * self.pace * error_rad, 0.4 * haste * self.pace))

    def aileron_to_stop_at(self, now: Senses, roll_rad: float) -> float:
        return self._rolling_at(now, 2.0 * self.pace * (roll_rad - now.roll_rad))

    def _rolling_at(self, now: Senses, wanted_rad_s: float) -> float:
        lead_rad_s = 0.5 * (wanted_rad_s - now.p_rad_s) * min(1 / self.pace**2, 3)
        return limit((wanted_rad_s + lead_rad_s) / self._full_rad_s(now) + self._aileron_trim, 1)

    def _full_rad_s(self, now: Senses) -> float:
        return max(self.traits.roll_per_aileron_rad_m * now.true_m_s, 0.05)

    def elevator_for_bank(self, now: Senses) -> float:
        """The added pull that a level turn needs."""
        added_g = 1 / max(math.cos(now.roll_rad), 0.25) - 1
        per_g_rad = (
            self.traits.stall_lift_rad * min(self.traits.stall_m_s / now.indicated_m_s, 1) ** 2
        )
        return added_g * per_g_rad / max(self.traits.alpha_per_elevator_rad, 0.1)

    def elevator(self, now: Senses, pitch_rad: float, dt_s: float) -> float:
        per_rad = 1 / max(self.traits.alpha_per_elevator_rad, 0.05)
        ease = min(1.5 * self.traits.stall_m_s / now.indicated_m_s, 1.3)
        error_rad = limit(pitch_rad - now.pitch_rad, 0.15)
        pitching_rad_s = now.q_rad_s * math.cos(now.roll_rad) - now.r_rad_s * math.sin(now.roll_rad)
        self.trim = limit(self.trim + 0.6 * self.pace * ease * per_rad * error_rad * dt_s, 1)
        change_rad = 1.3 * error_rad - self._damping_s * pitching_rad_s
        return limit(self.trim + ease * per_rad * change_rad, 1)

    def rudder(self, now: Senses, dt_s: float) -> float:
        """For no sideslip."""
        turning_rad_s = GRAVITY_M_S2 * math.sin(now.roll_rad) / now.true_m_s
        self._rudder_trim = limit(self._rudder_trim + self.pace * now.beta_rad * dt_s, 0.8)
        damping = 1.2 / self.pace * (turning_rad_s - now.r_rad_s)
        return limit(2.0 * now.beta_rad + damping + self._rudder_trim, 1)

    def rudder_for_heading(self, now: Senses, heading_rad: float, dt_s: float) -> float:
        error_rad = turn_between(now.heading_rad, heading_rad)
        self._rudder_trim = limit(self._rudder_trim + 2.0 * self.pace * error_rad * dt_s, 0.8)
        return limit(6.0 * error_rad - 3.0 / self.pace * now.r_rad_s + self._rudder_trim, 1)

    def pitch_for_climb(self, now: Senses, climb_m_s: float, dt_s: float) -> float:
        return self.pitch_for_path(now, (climb_m_s - now.climb_m_s) / now.true_m_s, dt_s)

    def pitch_for_speed(self, now: Senses, indicated_m_s: float, dt_s: float) -> float:
        excess_m_s = now.indicated_m_s - indicated_m_s
        return self.pitch_for_path(now, 0.3 * self.pace * excess_m_s / GRAVITY_M_S2, dt_s, 0.15)

    def pitch_for_path(
        self, now: Senses, error_rad: float, dt_s: float, learning: float = 0.5
    ) -> float:
        held_rad = now.pitch_rad if self.pitch_rad is None else self.pitch_rad
        held_rad += learning * self.pace * limit(error_rad, 0.1) * dt_s
        self.pitch_rad = limit(held_rad, 0.4)
        return self.pitch_rad + limit(error_rad, 0.12)

    def throttle_for_speed(self, now: Senses, indicated_m_s: float, dt_s: float) -> float:
        lack = (indicated_m_s - now.indicated_m_s) / indicated_m_s
        self.throttle = min(max(self.throttle + 0.8 * self.pace * lack * dt_s, 0), 1)
        return min(max(self.throttle + 4 * lack, 0), 1)

    def roll_for_track(
        self, now: Senses, track_rad: float, most_rad: float = 0.45, haste: float = 1.0
    ) -> float:
        turning_rad_s = 0.45 * haste * self.pace * turn_between(now.track_rad, track_rad)
        return limit(math.atan(turning_rad_s * now.ground_m_s / GRAVITY_M_S2), most_rad)

    def track_for_line(self, now: Senses, line_rad: float, right_m: float) -> float:
        """The track that joins a line which lies `right_m` to the left."""
        return line_rad - math.atan2(right_m, 6.5 / self.pace * max(now.ground_m_s, 1.0))
