"""Help with flying. It moves the controls, and never changes the physics."""

import math
from collections.abc import Callable

from game.aircraft.aircraft import Aircraft
from game.choices import AssistLevel
from game.physics.air import GRAVITY_M_S2
from game.physics.readings import Readings
from game.pilots.autopilot import Autopilot, Senses, limit, sense, turn_between
from game.pilots.stall_guard import StallGuard
from game.sim.commands import Controls
from game.sim.pilot import HeldControls, Pilot

_LEAST_RATE_HZ = 30.0
_TOUCH = 0.01  # of a stick's travel
_STEEPEST_HELD_BANK_RAD, _STEEPEST_HELD_PITCH_RAD = 1.3, 0.5
_GUARDED_BANK_RAD, _EASY_BANK_RAD, _NEARLY_LEVEL_RAD = map(math.radians, (58, 45, 9))
_SLOWEST_STALLS = 1.2


class Assists(Pilot):
    """It wraps another pilot, and takes what that one does for the stick."""

    def __init__(
        self,
        aircraft: Aircraft,
        controls: Controls,
        level: AssistLevel,
        flying: Pilot | None = None,
    ) -> None:
        self.level, self._flying = level, flying or HeldControls(controls)
        self.in_its_place: Callable[[Controls], Controls] | None = None  # other help, for a time
        self._given, self._given_for_s = controls, 0.0
        self.levelling = self.resting = False
        self.heading_rad: float | None = None
        self.altitude_m: float | None = None
        self.aim_rad: tuple[float, float] | None = None  # a track, and an angle of climb
        self.guarding = ""  # the guard that is holding the pilot back
        self._aircraft = aircraft
        self._pilot, self._guard = Autopilot(aircraft, controls.trim), StallGuard(aircraft)
        self._trim, self._engaged, self._unsettled_s = controls.trim, False, 0.0
        self._path_rad: float | None = None
        self._bank_rad: float | None = None
        self._course_rad: float | None = None  # on the ground

    def steps_to_hold(self, time_s: float, rate_hz: float) -> int:
        return 1

    def fly(self, motion: Readings, dt_s: float) -> Controls:
        if self._given_for_s < dt_s / 2:
            self._given_for_s = dt_s * self._flying.steps_to_hold(motion.time_s, 1 / dt_s)
            self._given = self._flying.fly(motion, self._given_for_s)
        self._given_for_s = (self._given_for_s - dt_s) * (self._given_for_s > 1.5 * dt_s)
        if self.in_its_place:
            self.guarding, self.resting, self._engaged = "", False, False
            return self.in_its_place(self._given)
        controls = self._apply(self._given, motion, dt_s)
        if controls.trim != self._given.trim:
            self._given = self._given.but(trim=controls.trim)
            self._flying.take_trim(controls.trim)
        return controls

    @property
    def idle(self) -> bool:
        holds = self.heading_rad, self.altitude_m, self.aim_rad
        wanted = self.level != "none" or self.levelling or holds != (None, None, None)
        return not (wanted and self._aircraft.traits.stall_m_s)

    def _apply(self, given: Controls, motion: Readings, dt_s: float) -> Controls:
        self.guarding = ""
        # Where steps are long enough to jitter, the assists' own loops would shake too.
        self.resting = dt_s * max(_LEAST_RATE_HZ, motion.damping_per_s) > 1.001
        if self.idle or self.resting:
            self._engaged = False
            return given
        now = sense(motion)
        if not self._engaged or motion.airborne_s < 0.5:
            self._engaged, self._path_rad, self._bank_rad = True, None, None
            self._pilot.trim = self._trim = given.trim
            self._pilot.pitch_rad = None
            self._guard.reset(given.trim)
        if motion.airborne_s < 0.5:
            return self._on_the_ground(given, now, dt_s)
        self._course_rad = None
        controls = self._roll(self._pitch(given, now, motion, dt_s), now, dt_s)
        piloted = self.aim_rad or self.levelling or self.heading_rad is not None
        if (self.level != "none" or piloted) and abs(given.rudder) < _TOUCH:
            controls = controls.but(rudder=self._pilot.rudder(now, dt_s))
        if self.level == "beginner" or self.aim_rad or self.levelling:
            wanted = controls.trim + controls.elevator
            allowed = self._guard.allow(wanted, now, motion, dt_s)
            self.guarding = "STALL GUARD" if abs(allowed - wanted) > 0.02 else self.guarding
            controls = controls.but(elevator=limit(allowed - controls.trim, 1))
        return controls

    def _pitch(self, given: Controls, now: Senses, motion: Readings, dt_s: float) -> Controls:
        pilot, path_rad = self._pilot, math.asin(limit(now.climb_m_s / now.true_m_s, 1))
        nudge, pilot.trim = given.trim - self._trim, given.trim
        steep = abs(now.pitch_rad) > _STEEPEST_HELD_PITCH_RAD and not (
            self.levelling or self.aim_rad
        )
        by_hand = abs(given.elevator) > _TOUCH or nudge != 0
        if by_hand:
            self.altitude_m = None
            self.aim_rad = self.aim_rad and (self.aim_rad[0], limit(path_rad, 0.6))
        asked = (
            self.level != "none" or self.levelling or self.aim_rad or self.altitude_m is not None
        )
        self._trim = given.trim
        if by_hand or steep or not asked or abs(now.roll_rad) > _STEEPEST_HELD_BANK_RAD:
            pilot.pitch_rad, self._path_rad = now.pitch_rad, None
            self._unsettled_s = 1.0 / pilot.pace
            return given

        self._unsettled_s -= dt_s
        gliding = not (self._aircraft.file.engine and motion.rpm + abs(motion.thrust_n))
        if self._path_rad is None and self._unsettled_s <= 0 and not gliding:
            nearly_level = abs(path_rad) < 0.015 and motion.height_m > 2 * now.true_m_s
            self._path_rad = 0.0 if nearly_level else path_rad
        wanted_rad = self._wanted_path_rad(now, motion)

        # Speed comes first, except in the flare.
        slowest_m_s = self._aircraft.stall_now_m_s(motion)
        slowest_m_s *= min(_SLOWEST_STALLS, 0.8 + motion.height_m / now.true_m_s)
        slowest_m_s /= math.sqrt(math.cos(now.roll_rad))
        spare_rad = 0.3 * pilot.pace * (now.indicated_m_s - slowest_m_s) / GRAVITY_M_S2
        if wanted_rad is None and spare_rad >= 0:
            pitch_rad = now.pitch_rad if pilot.pitch_rad is None else pilot.pitch_rad
            pilot.pitch_rad = pitch_rad
        else:
            error_rad = min(0 if wanted_rad is None else wanted_rad - path_rad, spare_rad)
            pitch_rad = pilot.pitch_for_path(now, error_rad, dt_s)
        elevator = pilot.elevator(now, pitch_rad, dt_s) + pilot.elevator_for_bank(now)
        self._trim = pilot.trim
        return given.but(elevator=limit(elevator - pilot.trim, 1), trim=pilot.trim)

    def _wanted_path_rad(self, now: Senses, motion: Readings) -> float | None:
        """None keeps the nose where it is."""
        if self.levelling:
            self._path_rad = self._path_rad and 0.0
            return 0.0 if self._aircraft.file.engine else -0.04
        if self.altitude_m is not None:
            lack_m = self.altitude_m + float(motion.position_ned_m[2])
            return limit(0.2 * self._pilot.pace * lack_m / now.true_m_s, 0.08)
        return self.aim_rad[1] if self.aim_rad else self._path_rad

    def _roll(self, given: Controls, now: Senses, dt_s: float) -> Controls:
        """Its work goes in the aileron's trim, so the stick centers when it is let go."""
        pilot, beginner = self._pilot, self.level == "beginner"
        guarded = beginner and not self._aircraft.aerobatic
        if abs(given.aileron) > _TOUCH:
            self.heading_rad = self._bank_rad = None
            self.aim_rad = self.aim_rad and (now.track_rad, self.aim_rad[1])
            if not guarded:
                return given
            left, right = (
                pilot.aileron_to_stop_at(now, side * _GUARDED_BANK_RAD) for side in (-1, 1)
            )
            allowed = min(max(given.aileron, left), right)
            self.guarding = (
                "BANK GUARD" if abs(allowed - given.aileron) > 0.3 * abs(given.aileron) else ""
            )
            return given.but(aileron_trim=given.aileron_trim + allowed - given.aileron)
        if self.levelling:
            self._bank_rad = bank_rad = 0.0
            self.heading_rad = None
            self.aim_rad = self.aim_rad and (now.track_rad, 0.0)
        elif self.heading_rad is not None:
            crab_rad = turn_between(now.heading_rad, now.track_rad)
            bank_rad = pilot.roll_for_track(now, self.heading_rad + crab_rad)
        elif self.aim_rad:
            most_rad = 1.2 if self._aircraft.aerobatic else _EASY_BANK_RAD
            bank_rad = pilot.roll_for_track(now, self.aim_rad[0], most_rad, haste=1.5)
        elif beginner and (guarded or max(abs(now.roll_rad), 2 * abs(now.pitch_rad)) < 1.3):
            if self._bank_rad is None:
                coasting_rad = now.roll_rad + 0.15 / pilot.pace * now.p_rad_s
                self._bank_rad = limit(coasting_rad, _EASY_BANK_RAD if guarded else 1.25)
                self._bank_rad *= abs(coasting_rad) > _NEARLY_LEVEL_RAD
            bank_rad = self._bank_rad
        elif self.level == "some" and _cruising(given, now):
            bank_rad = 0.0
        else:
            self._bank_rad = None
            return given
        haste = 3.0 if self.levelling else 2.0 if self.aim_rad else 1.0
        aileron = pilot.aileron(now, bank_rad, dt_s, haste)
        return given.but(aileron_trim=given.aileron_trim + aileron)

    def _on_the_ground(self, given: Controls, now: Senses, dt_s: float) -> Controls:
        """It runs straight with its wings level. Roll steers, as in a car."""
        self.heading_rad = self.altitude_m = None
        if self.level != "beginner" and not self.aim_rad:
            return given
        pilot, stall_m_s = self._pilot, self._aircraft.traits.stall_m_s
        speed = now.indicated_m_s / stall_m_s
        steering = given.rudder + given.aileron / (1 + 4 * speed) * (speed < 1.1)
        coming_rad, steered = now.heading_rad + 0.2 * now.r_rad_s, abs(steering) > _TOUCH
        # A tap against a swing adds to the correction, and doesn't make the swing the new course.
        if (
            self._course_rad is None
            or now.ground_m_s < 1
            or (steered and turn_between(self._course_rad, coming_rad) * steering >= 0)
        ):
            self._course_rad = coming_rad
            self.aim_rad = self.aim_rad and (self._course_rad, self.aim_rad[1])
        else:
            course_rad = (self.aim_rad or (self._course_rad,))[0]
            steering = steering * steered + pilot.rudder_for_heading(now, course_rad, dt_s)
        if self.aim_rad and self.aim_rad[1] > 0.02 and speed > 1.1 and not given.elevator:
            given = given.but(elevator=limit(pilot.elevator(now, 0.16, 0.0) - pilot.trim, 1))
        level = pilot.aileron(now, 0.0, 0.0) * min(speed, 1) - 0.7 * given.aileron
        return given.but(rudder=limit(steering, 1), aileron_trim=given.aileron_trim + level)


def _cruising(given: Controls, now: Senses) -> bool:
    """Nearly level, and not being provoked into a slip or a spin."""
    steady = abs(now.roll_rad) < _NEARLY_LEVEL_RAD and abs(now.pitch_rad) < _STEEPEST_HELD_PITCH_RAD
    return steady and max(abs(given.rudder), abs(given.elevator)) < _TOUCH
