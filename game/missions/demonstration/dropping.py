"""Running in low to a target, and letting go where the payload's fall will end on it."""

import math

import numpy as np

from game.missions.demonstration.hands import EASY_BANK_RAD
from game.missions.demonstration.navigator import Navigator
from game.missions.falling import throw_m
from game.missions.goals.places import Drop
from game.pilots.autopilot import limit, turn_between
from game.sim.commands import Controls
from game.sim.pilot import Rewindable

DROP_CLEARANCES = 2.5  # its height over the target
_GOOD_ENOUGH = 0.4  # of the target's radius


class DropRun(Rewindable):
    def __init__(self, navigator: Navigator, goal: Drop) -> None:
        self._navigator, self._goal = navigator, goal
        self._away_rad: float | None = None  # the track that it leaves on, to come back or for good

    def fly(self) -> Controls:
        navigator, hands, goal = self._navigator, self._navigator.hands, self._goal
        now, envelope, vehicle = hands.now, hands.envelope, hands.vehicle
        if leaving := navigator.take_off():
            return leaving
        speed_m_s = envelope.slow_m_s
        altitude_m = DROP_CLEARANCES * envelope.clearance_m - float(goal.place_m[2])
        distance_m = hands.way_to(goal.place_m)[0]
        room_m = 4 * envelope.turn_radius_m(speed_m_s, EASY_BANK_RAD) + 10 * speed_m_s / hands.pace
        dropped = bool(vehicle.state.stores[goal.store]["dropped"])
        if self._away_rad is not None and (dropped or distance_m < room_m):
            return navigator.cruise(self._away_rad, altitude_m, speed_m_s)
        self._away_rad, thrown_m = None, np.zeros(2)
        if distance_m < room_m:
            thrown_m = throw_m(vehicle, vehicle.motion, goal.store, goal.place_m)
        else:
            speed_m_s = navigator.speed_for(distance_m - room_m)
            altitude_m = navigator.altitude_for(goal.place_m, altitude_m, 10 * envelope.slow_m_s)
        along = np.array([math.cos(now.track_rad), math.sin(now.track_rad)])
        right = along[::-1] * (-1, 1)
        # The wind carries it sideways, so the run is that much to windward.
        _, bearing_rad = hands.way_to(goal.place_m[:2] - right * (thrown_m @ right))
        off_rad = turn_between(now.track_rad, bearing_rad)
        controls = navigator.cruise(
            bearing_rad + limit(off_rad / 2, 0.2) * (abs(off_rad) < 1),
            altitude_m,
            speed_m_s,
            distance_m,
        )
        miss_m = goal.place_m[:2] - hands.place_m[:2] - thrown_m
        if abs(off_rad) < math.pi / 2 and miss_m @ along < now.ground_m_s * hands.dt_s / 2:
            self._away_rad = now.track_rad
            if math.hypot(*miss_m) < max(_GOOD_ENOUGH * goal.radius_m, now.ground_m_s * hands.dt_s):
                return controls._replace(release=vehicle.controls.release + 1)
        elif abs(off_rad) > 1 and distance_m < room_m / 2:
            self._away_rad = now.track_rad
        return controls
