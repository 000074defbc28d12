"""Driving a car as fast as its tires allow."""

import math

import numpy as np

from game.missions.demonstration.gates import bend_m
from game.missions.demonstration.hands import Hands
from game.missions.demonstration.holding import inside
from game.missions.goals.formation import Formation
from game.missions.goals.goal import Goal
from game.missions.goals.hold import Hold
from game.missions.goals.places import Gate
from game.physics.air import GRAVITY_M_S2
from game.physics.records import Floats
from game.pilots.autopilot import limit, sense, turn_between
from game.sim.commands import Controls
from game.sim.pilot import Rewindable

# Shares of the tires' grip, fitted to the truck on pavement and on grass.
_CORNERING, _BRAKING, _STEERING = 0.3, 0.25, 0.65
_SLIDE_RAD = 0.04


class Driver(Rewindable):
    def __init__(self, hands: Hands, pace: float) -> None:
        self._hands, self._pace, wheels = hands, pace, hands.aircraft.model.wheels
        bottoms_m = wheels["bottom_m"]
        tipping_g = np.abs(bottoms_m[:, 1]).max() / max(bottoms_m[:, 2].max(), 1e-3)
        grip = max(float(min(wheels["static_grip"].min(), tipping_g)), 0.1)
        self._grip_m_s2 = grip * GRAVITY_M_S2
        driven_kg = hands.aircraft.mass_kg * float((wheels["drive_n"] > 0).mean())
        spinning_n = driven_kg * self._grip_m_s2
        self._most_throttle = (
            pace * min(spinning_n / wheels["drive_n"].sum(), 1) if driven_kg else pace
        )
        self._wheelbase_m = max(float(np.ptp(bottoms_m[:, 0])), 1e-3)
        steered = wheels[wheels["steer_rad"] != 0]
        curves_per_m = np.abs(np.tan(steered["steer_rad"]) / steered["wheelbase_m"])
        self._lock_per_m = float(curves_per_m.max(initial=1e-3))
        self._backtracking = False

    def drive(self, goal: Goal, place_m: Floats | None, next_m: Floats | None) -> Controls:
        hands, now = self._hands, self._hands.now
        if isinstance(goal, Formation):
            leader, station_m = sense(goal.leader.motion), goal.station_m
            along = np.array([math.cos(leader.heading_rad), math.sin(leader.heading_rad), 0])
            speed_m_s = leader.ground_m_s + 0.3 * float((station_m - hands.place_m) @ along)
            return self._toward(station_m + along * (2 * leader.ground_m_s + 5), speed_m_s)
        if isinstance(goal, Hold):
            table = goal.table
            wanted_rad = math.radians(sum(table.heading_deg or [0]) / 2)
            off_rad = turn_between(now.heading_rad, wanted_rad) * bool(table.heading_deg)
            rolling_m_s = math.sqrt(_CORNERING * self._grip_m_s2 / self._lock_per_m)
            speed_m_s = inside(table.airspeed_m_s, rolling_m_s, rolling_m_s)
            controls = self._steer(off_rad * self._lock_per_m, speed_m_s)
            return controls._replace(throttle=inside(table.throttle, controls.throttle, 0.01))
        if place_m is None:
            return self.park()
        if isinstance(goal, Gate):
            room_m = 4 / self._lock_per_m + goal.radius_m
            before_m = float((place_m - hands.place_m) @ goal.facing)
            self._backtracking = before_m < (room_m if self._backtracking else -1)
            if self._backtracking:
                return self._toward(place_m - 2 * room_m * goal.facing, math.inf, place_m)
        return self._toward(place_m, math.inf, next_m)

    def park(self) -> Controls:
        """It brakes gently, so as to stop well past the finish."""
        return self._steer(0.0, max(self._hands.now.ground_m_s - 1.5, -3.0))

    def _toward(self, place_m: Floats, speed_m_s: float, next_m: Floats | None = None) -> Controls:
        hands, now = self._hands, self._hands.now
        distance_m, bearing_rad = hands.way_to(place_m)
        off_rad = turn_between(now.heading_rad, bearing_rad)
        reach_m = min(
            max(distance_m, 0.8 * now.ground_m_s), 2 * now.ground_m_s + 3 / self._lock_per_m
        )
        curve_per_m = 3 * math.sin(limit(off_rad, 1.5)) / max(reach_m, 1e-3)
        grip_m_s2 = self._grip_m_s2 * self._pace**2
        corner_m2_s2 = _CORNERING * grip_m_s2 * min(bend_m(hands.place_m, place_m, next_m), 1e3)
        speed_m_s = min(
            speed_m_s,
            math.sqrt(0.6 * corner_m2_s2 + 2 * _BRAKING * grip_m_s2 * distance_m),
            math.sqrt(_STEERING * grip_m_s2 / min(abs(curve_per_m) + 1e-4, self._lock_per_m)),
        )
        return self._steer(curve_per_m + hands.dodge_m_s2[0] / (now.ground_m_s**2 + 9), speed_m_s)

    def _steer(self, curve_per_m: float, speed_m_s: float) -> Controls:
        now = self._hands.now
        most_per_m = _STEERING * self._grip_m_s2 / (now.ground_m_s**2 + 1e-3)
        curve_per_m, lack_m_s = limit(curve_per_m, most_per_m), speed_m_s - now.ground_m_s
        # Tires that are cornering have less grip to spare, and in a slide they have none.
        slide_rad = turn_between(now.heading_rad, now.track_rad) * (now.ground_m_s > 2)
        slide_rad -= limit(slide_rad, _SLIDE_RAD + 0.6 * abs(curve_per_m) * self._wheelbase_m)
        spare = (1 - 0.6 * abs(curve_per_m) / most_per_m) * max(1 - abs(slide_rad) / _SLIDE_RAD, 0)
        return Controls(
            rudder=limit((curve_per_m + slide_rad / self._wheelbase_m) / self._lock_per_m, 1),
            throttle=min(max(lack_m_s / 2, 0), spare * self._most_throttle),
            brake=min(max(-lack_m_s / 4, 0), 0.4 * spare),
        )
