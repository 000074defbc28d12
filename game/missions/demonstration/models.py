"""Lapping a ridge's shear, and keeping a thrown model up."""

import math

import numpy as np

from game.missions.demonstration.navigator import Navigator
from game.missions.demonstration.working import Work
from game.missions.goals.aloft import Aloft
from game.missions.goals.goal import Goal
from game.missions.goals.laps import Laps
from game.physics.air import GRAVITY_M_S2
from game.physics.records import Floats
from game.pilots.autopilot import limit
from game.pilots.lap import lapping
from game.pilots.lift_steering import accelerating
from game.sim.commands import Controls
from game.world.weather import thermals_near

_TIGHTEST = 0.72  # of the marked lap, once it is fast enough to hold that
_CIRCLING_STALLS, _CIRCLING_RAD = 1.4, math.radians(25)
_LOOKS_FOR_LIFT_S, _LANDS_EARLY_S = 1.0, 10.0


class Lapping(Work):
    def fly(self, goal: Goal) -> Controls:
        assert isinstance(goal, Laps)
        navigator, hands, lap = self._navigator, self._navigator.hands, goal.lap
        motion = hands.vehicle.motion
        if not goal.is_near(motion):
            top_m = lap.place_m(0.0)
            return navigator.take_off() or navigator.go_to(
                top_m, -top_m[2], hands.envelope.slow_m_s
            )
        if goal.table.for_s:  # a tighter lap is shorter, and so loses less to drag
            tighter = min(goal.laps / 4, 1) * (1 - _TIGHTEST)
            lap = lap._replace(radius_m=(1 - tighter) * lap.radius_m)
        return lapping(lap, hands.aircraft, motion, Controls(gear=0.0))


class StayingUp(Work):
    """It circles in the best lift that it could get home from, and then spirals down at home."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._homing, self._looked_s = False, -math.inf
        self._lift_m: Floats | None = None

    def fly(self, goal: Goal) -> Controls:
        assert isinstance(goal, Aloft)
        hands, motion = self._navigator.hands, self._navigator.hands.vehicle.motion
        if leaving := self._navigator.take_off():
            return leaving
        spare_m, spare_s = goal.spare(hands.vehicle)
        self._homing |= spare_m < 3 or spare_s < 0
        if motion.time_s > self._looked_s + _LOOKS_FOR_LIFT_S:
            self._looked_s, self._lift_m = motion.time_s, self._best_lift_m(goal, spare_m)
        if self._lift_m is not None and not self._homing:
            return self._circle(self._lift_m, _CIRCLING_STALLS * hands.envelope.stall_m_s)
        if hands.way_to(goal.home_m)[0] > 0.7 * goal.radius_m:
            return self._circle(goal.home_m, goal.homing_m_s(hands.vehicle))
        slow_m_s = _CIRCLING_STALLS * hands.envelope.stall_m_s
        if motion.height_m < hands.aircraft.shape.radius_m:
            return self._glide(0.0, slow_m_s)
        # The airbrakes bring it down with a few seconds to go.
        needed_m_s = motion.height_m / max(goal.time_limit_s - motion.time_s - _LANDS_EARLY_S, 1)
        braking = min(max(3 * (needed_m_s + hands.now.climb_m_s), 0), 1)
        braking = 0.9 * hands.vehicle.controls.airbrake + 0.1 * braking
        return self._circle(goal.home_m, (1 + 0.2 * braking) * slow_m_s)._replace(airbrake=braking)

    def _best_lift_m(self, goal: Aloft, spare_m: float) -> Floats | None:
        hands, vehicle = self._navigator.hands, self._navigator.hands.vehicle
        found = thermals_near(
            vehicle.environment, hands.place_m, vehicle.motion.time_s, 1, plumes=True
        )
        there_m, back_m = (
            np.hypot(*(found[:, :2] - at[:2]).T) for at in (hands.place_m, goal.home_m)
        )
        costs_m = (there_m + back_m - hands.way_to(goal.home_m)[0]) * -hands.envelope.climb_slope
        worth = found[:, 4] - there_m / 150
        usable = (costs_m < spare_m) & (found[:, 4] > -1.5 * hands.envelope.climb_m_s(0))
        return found[usable][worth[usable].argmax(), :2] if usable.any() else None

    def _circle(self, center_m: Floats, speed_m_s: float) -> Controls:
        hands = self._navigator.hands
        turn_m_s2 = GRAVITY_M_S2 * math.tan(_CIRCLING_RAD)
        away_m, bearing_rad = hands.way_to(center_m)
        outside = away_m * turn_m_s2 / speed_m_s**2 - 1
        track_rad = bearing_rad - math.pi / 2 + math.atan(0.8 * outside)
        turn_m_s2 = turn_m_s2 / (1 + max(outside, 0) ** 2) + hands.turn_for(track_rad)
        return self._glide(turn_m_s2, speed_m_s)

    def _glide(self, turn_m_s2: float, speed_m_s: float) -> Controls:
        """The nose holds the speed."""
        hands, now = self._navigator.hands, self._navigator.hands.now
        up_m_s2 = hands.pace * (
            limit(hands.climb_at(speed_m_s), 0.4 * now.true_m_s) - now.climb_m_s
        )
        right_m_s2 = limit(turn_m_s2, 0.7 * GRAVITY_M_S2)
        wanted_m_s2 = np.array(
            [-right_m_s2 * math.sin(now.track_rad), right_m_s2 * math.cos(now.track_rad), -up_m_s2]
        )
        return accelerating(hands.aircraft, Controls(), hands.vehicle.motion, wanted_m_s2)
