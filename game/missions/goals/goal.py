"""What every goal has. A goal changes nothing in place, so a shallow copy is whole."""

import math
from typing import NamedTuple

import numpy as np

from game.missions.grading import Grade
from game.physics.ground import ground_altitude
from game.physics.records import Floats
from game.sim.commands import Controls
from game.sim.vehicle import Vehicle


class Moment(NamedTuple):
    """One step of a flight."""

    vehicle: Vehicle
    controls: Controls
    from_m: Floats
    dt_s: float


class Goal:
    """Hints may name an action or a quantity in braces: {nose_up}, {60 kt}."""

    title = ""
    place_m: Floats | None = None
    done = False
    failure = ""
    grade: Grade | None = None
    wants_stall = any_height = arrived = False
    flown_low = False  # on purpose, so it needs no warning of the ground, and gives its own advice
    unhurried = False  # it can be judged and flown with fewer looks

    @property
    def share_done(self) -> float:
        """Of a goal that takes a set time."""
        return 0.0

    @property
    def score(self) -> float:
        """Of a last goal that is scored by a measure of its own."""
        raise NotImplementedError

    @property
    def score_words(self) -> str:
        """Of a goal that earns its points as it goes."""
        return ""

    def watch(self, moment: Moment) -> None:
        """Set `done` or `failure`, when it is time."""
        raise NotImplementedError

    def advice(self, vehicle: Vehicle, controls: Controls) -> str:
        """What is more pressing than the file's own hint."""
        return ""

    def lack(self) -> str:
        """What was still missing when time ran out."""
        return f"Still to do: {self.title[:1].lower()}{self.title[1:]}."


def on_the_ground_m(vehicle: Vehicle, north_m: float, east_m: float) -> Floats:
    return np.array([north_m, east_m, -ground_altitude(vehicle.environment, north_m, east_m)])


def is_far(vehicle: Vehicle, place_m: Floats) -> bool:
    return math.dist(vehicle.motion.position_ned_m, place_m) > 15 * vehicle.motion.airspeed_m_s


class Line(NamedTuple):
    """A straight line over the ground, with a direction."""

    middle_m: Floats
    heading_rad: float

    @property
    def along(self) -> Floats:
        return np.array([math.cos(self.heading_rad), math.sin(self.heading_rad)])

    @property
    def right(self) -> Floats:
        return self.along[::-1] * (-1, 1)

    def place_m(self, past_m: float, right_m: float = 0.0) -> Floats:
        return self.middle_m[:2] + past_m * self.along + right_m * self.right

    def locate(self, place_m: Floats) -> tuple[float, float]:
        """How far a place is past the middle, and to the right."""
        offset_m = place_m[:2] - self.middle_m[:2]
        return float(offset_m @ self.along), float(offset_m @ self.right)
