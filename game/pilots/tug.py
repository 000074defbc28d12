"""The pilot of a glider's tug."""

import math
from typing import Literal

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.physics.air import GRAVITY_M_S2
from game.physics.attitude import to_matrix
from game.physics.ground import ground_altitude
from game.physics.readings import Readings
from game.physics.records import Floats
from game.pilots.autopilot import Autopilot, Senses, limit, sense, turn_between
from game.pilots.circuit import CircuitPilot
from game.pilots.runway_pilot import RunwayPilot
from game.sim.commands import Controls
from game.sim.pilot import Pilot
from game.sim.vehicle import Vehicle
from game.world.runways import VERGE_M, Runway

Phase = Literal["slack", "takeoff", "climb", "descend", "land", "vacate", "stop"]

# The gains and limits here are fitted to tows of the shipped gliders, in gusts and crosswinds.
TOW_STALLS, OWN_STALLS = 1.6, 1.35  # of the glider's stall speed, and of the tug's
_CREEP_M_S, _TAXI_M_S, _OPENING_S = 1.0, 4.5, 4.0
_STEEPEST_RAD = 0.11
TURN_RAD, _DESCENT_TURN_RAD = math.radians(11), math.radians(25)
# An upset is this share of its weight lifting its tail, from a rope at this angle to its body.
_UPSET, _UPSET_RAD = 0.07, math.radians(28)
_PATIENCE_M = 150.0  # over the release height


def tow_speed_m_s(tug: Aircraft, glider: Aircraft) -> float:
    return max(TOW_STALLS * glider.traits.stall_m_s, OWN_STALLS * tug.traits.stall_m_s)


class TugPilot(Pilot):
    """Takes up the slack, climbs in a wide circle by the airfield, and lands after the release."""

    def __init__(self, tug: Vehicle, glider: Vehicle, runway: Runway, vacates: bool) -> None:
        """One that `vacates` parks on the verge after landing, to free the runway."""
        self._vacates = vacates
        self.circles_m: Floats | None = None  # a place to circle, other than one of its own choice
        self.phase: Phase = "slack"
        self._tug, self._glider, self._runway = tug, glider, runway
        self._pilot = Autopilot(tug.aircraft, tug.initial.controls.trim)
        self._on_runway = RunwayPilot(tug.aircraft, self._pilot, runway)
        self._circuit: CircuitPilot | None = None
        self._stall_m_s = tug.aircraft.traits.stall_m_s
        self._field_m = ground_altitude(tug.environment, *runway.center_m.tolist())
        self._ground_m = self._field_m  # the highest under its circle
        self._line_rad = math.radians(runway.heading_deg)
        self._center_m: Floats | None = None  # of its circle
        self._side, self._bank_rad, self._throttle, self._let_go = -1, 0.0, 0.0, False

    @property
    def _tow_m_s(self) -> float:
        """The glider's file may be edited in flight."""
        return tow_speed_m_s(self._tug.aircraft, self._glider.aircraft)

    @property
    def _radius_m(self) -> float:
        return self._tow_m_s**2 / (GRAVITY_M_S2 * math.tan(TURN_RAD))

    def fly(self, motion: Readings, dt_s: float) -> Controls:
        now = sense(motion)
        past_m, right_m = self._runway.locate(motion.position_ned_m)
        self._let_go |= bool(motion.rope_m) and self._must_let_go(motion, now, past_m)
        self.phase = self._next_phase(motion, now)
        match self.phase:
            case "slack":
                controls = self._take_up_slack(now, right_m, dt_s)
            case "takeoff":
                controls = self._take_off(motion, now, right_m, dt_s)
            case "climb":
                controls = self._climb(motion, now, right_m, dt_s)
            case "descend":
                controls = self._descend(motion, now, dt_s)
            case "land":
                assert self._circuit
                controls = self._circuit.fly(motion, dt_s)
            case "vacate":
                controls = self._vacate(now, past_m, right_m, dt_s)
            case "stop":
                controls = self._stop(now, past_m, right_m, dt_s)
        return controls._replace(release=float(self._let_go))

    def _must_let_go(self, motion: Readings, now: Senses, past_m: float) -> bool:
        """For an upset, for lack of runway, or because the glider won't."""
        forward_n, aside_n, down_n = (motion.rope_ned_n @ to_matrix(motion.attitude)).tolist()
        upsetting_n = max(-down_n, abs(aside_n) / 1.5)
        hard = upsetting_n > _UPSET * motion.mass_kg * GRAVITY_M_S2
        if hard and math.atan2(upsetting_n, -forward_n) > _UPSET_RAD:
            return True
        if motion.on_ground:
            stopping_m = now.ground_m_s**2 / (0.5 * GRAVITY_M_S2)
            slow = now.indicated_m_s < self._stall_m_s
            return slow and past_m + stopping_m > self._runway.table.length_m
        over_m = -float(motion.position_ned_m[2]) - self._glider.motion.release_altitude_m
        return over_m > min(_PATIENCE_M, 2.5 * motion.rope_m)

    def _next_phase(self, motion: Readings, now: Senses) -> Phase:
        rolling = self.phase in ("slack", "takeoff")
        if rolling and not motion.rope_m and now.indicated_m_s < self._stall_m_s:
            return "stop"
        # On a slope the glider may roll after it, and then there is no time to lose.
        moving = motion.cable_n or sense(self._glider.motion).ground_m_s > _CREEP_M_S
        if self.phase == "slack" and self._glider.controls.brake < 0.5 and moving:
            return "takeoff"
        if self.phase == "takeoff" and motion.airborne_s > 1.0:
            return "climb"
        if self.phase == "climb" and not motion.rope_m and motion.height_m > 3 * self._stall_m_s:
            self._center_m = self._center_m if self._center_m is not None else self._circle(motion)
            return "descend"
        above_m = -float(motion.position_ned_m[2]) - self._field_m
        downwind = abs(turn_between(now.track_rad, self._line_rad + math.pi)) < 0.5
        if self.phase == "descend" and above_m < self._joining_m() + 40 and downwind:
            held = Controls(trim=self._pilot.trim, throttle=self._pilot.throttle)
            place = self._tug.environment, self._runway
            self._circuit = CircuitPilot(self._tug.aircraft, *place, motion, held)
            self._circuit.phase = "downwind"
            return "land"
        if self.phase == "land" and self._vacates and motion.on_ground and now.ground_m_s < 2:
            return "vacate"
        return self.phase

    def _take_up_slack(self, now: Senses, right_m: float, dt_s: float) -> Controls:
        """At a walk. The glider's brake is the signal to wait."""
        lack_m_s = _CREEP_M_S * (self._glider.controls.brake < 0.5) - now.ground_m_s
        self._throttle = min(max(self._throttle + 0.05 * lack_m_s * dt_s, 0), 0.5)
        brake = 1.0 if self._glider.controls.brake >= 0.5 else min(max(-lack_m_s, 0), 0.5)
        throttle = max(self._throttle + 0.15 * lack_m_s, 0) * (brake < 1)
        return self._on_runway.steer(now, right_m, dt_s, brake)._replace(throttle=throttle)

    def _take_off(self, motion: Readings, now: Senses, right_m: float, dt_s: float) -> Controls:
        pilot, lifting = self._pilot, now.indicated_m_s > 0.88 * self._tow_m_s
        self._throttle = min(self._throttle + dt_s / _OPENING_S, 1)
        pitch_rad = self._runway.rise + (0.13 if lifting else 0.03)
        flies = now.indicated_m_s > 0.6 * self._stall_m_s
        pilot.pitch_rad = now.pitch_rad
        return self._on_runway.steer(now, right_m, dt_s)._replace(
            elevator=pilot.elevator(now, pitch_rad, dt_s * lifting) if flies else 0.0,
            throttle=self._throttle,
        )

    def _climb(self, motion: Readings, now: Senses, right_m: float, dt_s: float) -> Controls:
        """Speed is held by the nose, and a tug with power to spare eases its throttle."""
        pilot = self._pilot
        if self._center_m is None and motion.height_m > 2 * self._tow_m_s:
            self._center_m = self._circle(motion)
        if self._center_m is None:
            roll_rad = pilot.roll_for_track(now, pilot.track_for_line(now, self._line_rad, right_m))
        else:
            roll_rad = self._circling_rad(motion, now)
        most_rad = min(1.5 * TURN_RAD, 0.05 + motion.height_m / 100)
        self._bank_rad += limit(
            limit(roll_rad, most_rad) - self._bank_rad, 0.04 * pilot.pace * dt_s
        )
        path_rad = now.climb_m_s / now.true_m_s
        self._throttle = min(max(self._throttle + (_STEEPEST_RAD - path_rad) * dt_s, 0.4), 1)
        excess_m_s = now.indicated_m_s - self._tow_m_s
        error_rad = 0.15 * pilot.pace * excess_m_s / GRAVITY_M_S2
        if motion.height_m < 0.5 * self._tow_m_s:  # whatever the speed, don't sink back
            error_rad = max(error_rad, 0.02 + self._runway.rise - path_rad)
        pitch_rad = pilot.pitch_for_path(now, error_rad, dt_s, learning=0.15)
        return self._flying(now, self._bank_rad, pitch_rad, self._throttle, dt_s)

    def _descend(self, motion: Readings, now: Senses, dt_s: float) -> Controls:
        """Round a tighter circle, which takes it out of the glider's way."""
        pilot, above_m = self._pilot, -float(motion.position_ned_m[2]) - self._field_m
        climb_m_s = limit(0.15 * (self._joining_m() - above_m), 0.13 * now.true_m_s)
        pitch_rad = pilot.pitch_for_climb(now, climb_m_s, dt_s)
        throttle = pilot.throttle_for_speed(now, 1.7 * self._stall_m_s, dt_s)
        roll_rad = limit(self._circling_rad(motion, now, 0.7), _DESCENT_TURN_RAD)
        return self._flying(now, roll_rad, pitch_rad, throttle, dt_s)

    def _stop(self, now: Senses, past_m: float, right_m: float, dt_s: float) -> Controls:
        """It moves over to the left, and keeps ahead of the glider until it has."""
        wings_m = sum(each.aircraft.shape.radius_m for each in (self._tug, self._glider))
        right_m, glider_m_s = right_m + 1.3 * wings_m, sense(self._glider.motion).ground_m_s
        if glider_m_s > 1 and right_m > 0.3 * wings_m:
            throttle = min(max(0.2 * (glider_m_s - now.ground_m_s), 0), 0.5)
            return self._on_runway.steer(now, right_m, dt_s)._replace(throttle=throttle)
        return self._on_runway.roll_out(now, past_m, right_m, dt_s)

    def _vacate(self, now: Senses, past_m: float, right_m: float, dt_s: float) -> Controls:
        """To the side away from the apron."""
        runway, side = self._runway, -self._runway.apron.side
        lack_m = runway.table.width_m / 2 + 0.7 * VERGE_M - side * right_m
        if lack_m < 0 or past_m > runway.table.length_m:
            return Controls(brake=0.6, elevator=1.0)
        off_rad = turn_between(now.heading_rad, self._line_rad + side * 0.6)
        lack_m_s = _TAXI_M_S - now.ground_m_s
        throttle, brake = (min(max(way * 0.25 * lack_m_s, 0), 0.5) for way in (1, -1))
        rudder = limit(2 * off_rad - 1.5 * now.r_rad_s, 1)
        return Controls(elevator=0.5, rudder=rudder, throttle=throttle, brake=brake)

    def _flying(
        self, now: Senses, roll_rad: float, pitch_rad: float, throttle: float, dt_s: float
    ) -> Controls:
        pilot = self._pilot
        return Controls(
            elevator=pilot.elevator(now, pitch_rad, dt_s),
            aileron=pilot.aileron(now, roll_rad, dt_s),
            rudder=pilot.rudder(now, dt_s),
            throttle=throttle,
        )

    def _circle(self, motion: Readings) -> Floats:
        """It turns left, unless the ground is much lower to the right."""
        if self.circles_m is not None:
            self._side = 1 if self._runway.locate(self.circles_m)[1] > 0 else -1
            return self.circles_m
        places_m = [
            motion.position_ned_m[:2] + side * self._radius_m * self._runway.right
            for side in (-1, 1)
        ]
        left_m, right_m = map(self._highest_m, places_m)
        self._side = 1 if right_m < left_m - self._tow_m_s else -1
        center_m: Floats = places_m[self._side > 0]
        self._ground_m = right_m if self._side > 0 else left_m
        return center_m

    def _highest_m(self, center_m: Floats) -> float:
        angles = np.linspace(0, math.tau, 16, endpoint=False)
        ring_m = self._radius_m * np.column_stack([np.cos(angles), np.sin(angles)])
        places_m = np.concatenate([center_m + share * ring_m for share in (0.7, 1.1)]).tolist()
        return max(ground_altitude(self._tug.environment, *at) for at in places_m)

    def _joining_m(self) -> float:
        """Over the airfield."""
        return max(5.5 * self._stall_m_s, self._ground_m - self._field_m + 3 * self._stall_m_s)

    def _circling_rad(self, motion: Readings, now: Senses, share: float = 1.0) -> float:
        assert self._center_m is not None
        north_m, east_m = (self._center_m - motion.position_ned_m[:2]).tolist()
        radius_m = share * self._radius_m
        outside = math.hypot(north_m, east_m) / radius_m - 1
        track_rad = math.atan2(east_m, north_m) - self._side * (
            math.pi / 2 - math.atan(2 * outside)
        )
        steady_rad = math.atan(now.ground_m_s**2 / (GRAVITY_M_S2 * radius_m))
        return self._side * steady_rad + self._pilot.roll_for_track(now, track_rad, haste=0.4)
