"""Getting onto a line over the ground, from anywhere, and following it."""

import cmath
import math

import numpy as np

from game.missions.demonstration.navigator import DESCENT_SLOPE, Navigator
from game.missions.goals.goal import Line
from game.pilots.autopilot import limit, turn_between
from game.sim.commands import Controls
from game.sim.pilot import Rewindable

RUN_IN_S = 22.0  # at its slow speed, for a light aircraft
NEAR_ENOUGH = 0.8  # of the radius of its turns, to turn for the next point


def way_in(here_m: complex, entry_m: complex, heading_rad: float, radius_m: float) -> list[complex]:
    """The points that bring it to the start of a line. Each is north + east·j."""
    along = cmath.rect(1, heading_rad)
    offset_m = (here_m - entry_m) / along
    base_m = radius_m * complex(-0.9, math.copysign(2.4, offset_m.imag))
    if abs(cmath.phase(-offset_m)) < 1.25 or abs(offset_m - base_m) < 1.5 * radius_m:
        return [entry_m]
    return [entry_m + base_m * along, entry_m]


class RunIn(Rewindable):
    def __init__(self, navigator: Navigator, line: Line, past_m: float, altitude_m: float) -> None:
        """It is to be at that altitude, `past_m` along the line."""
        self._navigator, self._line, self._past_m = navigator, line, past_m
        self._altitude_m = altitude_m
        self._points_m: tuple[complex, ...] | None = None

    @property
    def on_line(self) -> bool:
        return self._points_m == ()

    def begin_again(self) -> None:
        self._points_m = None

    def fly(self) -> Controls | None:
        """None once it has come to the start of the line."""
        navigator, hands, line = self._navigator, self._navigator.hands, self._line
        if self.on_line:
            return None
        if leaving := navigator.take_off():
            return leaving
        speed_m_s = hands.envelope.slow_m_s
        radius_m = hands.envelope.turn_radius_m(1.1 * speed_m_s, hands.easy_rad)
        length_m, here_m = RUN_IN_S * speed_m_s / hands.pace, complex(*hands.place_m[:2])
        if self._points_m is None:
            entry_m = complex(*line.place_m(self._past_m - length_m))
            self._points_m = tuple(way_in(here_m, entry_m, line.heading_rad, radius_m))
        point_m, *later = self._points_m
        if (distance_m := abs(point_m - here_m) - NEAR_ENOUGH * radius_m) < 0:
            self._points_m = tuple(later)
            return self.fly()
        place_m = np.array([point_m.real, point_m.imag, -self._altitude_m])
        altitude_m = self._altitude_m + DESCENT_SLOPE * (length_m + radius_m * len(later))
        altitude_m = navigator.altitude_for(place_m, altitude_m, radius_m)
        return navigator.go_to(place_m, altitude_m, navigator.speed_for(distance_m))

    def turn_m_s2(self) -> float:
        """The sideways acceleration that brings it onto the line, and keeps it there."""
        hands, line = self._navigator.hands, self._line
        aside_s = line.locate(hands.place_m)[1] / max(hands.now.ground_m_s, 1)
        track_rad = line.heading_rad - limit(0.2 * hands.pace * aside_s, 0.9)
        return (
            0.65 * hands.pace * hands.now.ground_m_s * turn_between(hands.now.track_rad, track_rad)
        )
