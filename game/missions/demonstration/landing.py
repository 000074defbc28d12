"""Arriving at a runway from anywhere. CircuitPilot flies the end of the approach."""

import math

from game.missions.approach import FINAL_S, USUAL_SLOPE, slope_for
from game.missions.demonstration.lookout import slope_to_clear
from game.missions.demonstration.navigator import Navigator
from game.missions.goals.landing import Land
from game.physics.records import Floats
from game.pilots.autopilot import turn_between
from game.pilots.circuit import CircuitPilot
from game.sim.commands import Controls
from game.sim.pilot import Rewindable

_SHORT_FINAL_S = 14.0  # at approach speed
_DOWNWIND_RADII = 2.2  # from the center line, so that one turn brings it onto final


def approach_altitude_m(
    goal: Land, place_m: Floats, speed_m_s: float, slope: float = USUAL_SLOPE
) -> float:
    """The altitude to have at a place, on the way to a landing."""
    to_go_m = min(math.dist(place_m[:2], goal.place_m[:2]), 1.5 * FINAL_S * speed_m_s)
    return slope * to_go_m - float(goal.place_m[2])


class Landing(Rewindable):
    """With an engine, it makes room on a downwind leg, and goes round if it isn't lined up."""

    def __init__(self, navigator: Navigator, goal: Land) -> None:
        self._navigator, self._goal = navigator, goal
        self._line_rad = math.radians(goal.runway.heading_deg)
        self._slope = slope_for(goal, navigator.hands.vehicle)
        self._final: CircuitPilot | None = None
        self._side = 0.0  # of the runway, while it is on the downwind leg

    def fly(self) -> Controls:
        hands, goal = self._navigator.hands, self._goal
        if not self._final:
            past_m, right_m = goal.runway.locate(hands.place_m, hands.vehicle.world.period_m)
            above_m = hands.altitude_m + float(goal.place_m[2]) - hands.aircraft.legs_m
            place = goal.aiming_m - past_m, right_m, above_m
            if controls := self._navigator.take_off() or self._approach(*place):
                return controls
            where = hands.vehicle.environment, goal.runway, hands.vehicle.motion
            self._final = CircuitPilot(hands.aircraft, *where, hands.handover())
            self._final.aiming_m = goal.aiming_m
            self._final.come_down(self._slope, place[0])
        controls = hands.leave_to(self._final)
        return controls if goal.stops else controls._replace(brake=0, brake_left=0, brake_right=0)

    def _approach(self, to_go_m: float, right_m: float, above_m: float) -> Controls | None:
        """None once it is time to hand over."""
        navigator, hands = self._navigator, self._navigator.hands
        envelope, approach_m_s = hands.envelope, hands.aircraft.approach_m_s
        final_m, short_m = FINAL_S * approach_m_s, _SHORT_FINAL_S * approach_m_s
        over_m, speed_m_s = above_m - self._slope * to_go_m, envelope.slow_m_s
        lined_up = abs(turn_between(self._line_rad, hands.now.track_rad)) < 0.25
        lined_up &= abs(right_m) < 0.08 * to_go_m and abs(over_m) < 0.03 * to_go_m
        if lined_up and (to_go_m < short_m or (to_go_m < final_m and self._is_clear(to_go_m))):
            return None

        radius_m = envelope.turn_radius_m(speed_m_s, hands.easy_rad)
        base_m = 0.6 * final_m + radius_m
        room_m = base_m + max(over_m, 0) / (2 * self._slope)
        if self._side and to_go_m > room_m:
            self._side = 0.0
        elif not self._side and to_go_m < max(short_m, min(abs(right_m), base_m)):
            self._side = math.copysign(1, right_m)
        track_rad = self._track_rad(right_m, radius_m)
        if self._side:
            altitude_m = self._slope * base_m - float(self._goal.place_m[2])
            return navigator.cruise(track_rad, altitude_m, speed_m_s, room_m - to_go_m + radius_m)
        if to_go_m > 1.7 * final_m:
            speed_m_s = max(min(hands.aircraft.cruise_m_s, envelope.top_m_s), speed_m_s)
        altitude_m = approach_altitude_m(self._goal, hands.place_m, approach_m_s, self._slope)
        altitude_m -= self._slope * hands.now.ground_m_s * 5 / hands.pace  # it lags a slope by this
        return navigator.cruise(track_rad, altitude_m, speed_m_s, 0.7 * max(to_go_m - short_m, 1))

    def _is_clear(self, to_go_m: float) -> bool:
        """Whether the glide slope passes over everything."""
        vehicle = self._navigator.hands.vehicle
        by_m = vehicle.aircraft.shape.radius_m
        return slope_to_clear(vehicle, self._line_rad, 0.7 * to_go_m, by_m) < -self._slope

    def _track_rad(self, right_m: float, radius_m: float) -> float:
        """Onto the downwind leg, or else onto the center line."""
        hands = self._navigator.hands
        lead_m = max(radius_m, 6.5 / hands.pace * hands.now.ground_m_s)
        off_rad = math.atan2(right_m - _DOWNWIND_RADII * self._side * radius_m, lead_m)
        return self._line_rad + (math.pi + off_rad if self._side else -off_rad)
