"""Gliding as far as can be, down to a set altitude."""

import math

from game.missions.goals.goal import Goal, Moment
from game.missions.tables.goals import GlideTable
from game.physics.records import Floats


class Glide(Goal):
    """The distance is a straight line over the ground, from where the goal began."""

    def __init__(self, table: GlideTable) -> None:
        self.title = f"Glide far, down to {{{table.altitude_m} m}}"
        self.altitude_m, self.distance_m = table.altitude_m, 0.0
        self._start_m: Floats | None = None

    @property
    def score(self) -> float:
        return round(self.distance_m)

    @property
    def score_words(self) -> str:
        return f"{self.distance_m:,.0f} m"

    def watch(self, moment: Moment) -> None:
        motion, from_m = moment.vehicle.motion, moment.from_m
        if self._start_m is None:
            self._start_m = from_m
        to_m = motion.position_ned_m
        over_m, under_m = -from_m[2] - self.altitude_m, to_m[2] + self.altitude_m
        if over_m > 0 <= under_m:  # so that the rate of looks is no part of the score
            to_m = from_m + (to_m - from_m) * over_m / (over_m + under_m)
        self.distance_m = math.dist(self._start_m[:2], to_m[:2])
        self.done = bool(under_m >= 0 or motion.on_ground)

    def lack(self) -> str:
        return f"You were still above {{{self.altitude_m} m}}."
