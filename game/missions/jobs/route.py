"""A route that can be flown: each turn fits, and the land can be cleared on the way.

It is built leg by leg, keeping the lowest and the highest that the aircraft could be by then.
The altitudes are chosen at the end, from the last leg backward.
"""

import cmath
import math
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np

from game.files.schema import Keys
from game.missions.jobs.land import Land, Places
from game.missions.jobs.performance import Performance, true_per_indicated
from game.physics.air import GRAVITY_M_S2

T = TypeVar("T")

_MARGIN_CLEARANCES = 2.4  # over the land, which is a little more than the pilot keeps
_TAPER = 0.025  # of the margin, after a take-off and before a low pass
_COMFORTABLE_CLEARANCES = 7.0


class NoWayError(Exception):
    """This try at a job can't be flown."""


def need(possible: object) -> None:
    if not possible:
        raise NoWayError


def given(value: T | None) -> T:
    if value is None:
        raise NoWayError
    return value


def spot(place_m: complex) -> Keys:
    return {"north_m": round(place_m.real), "east_m": round(place_m.imag)}


class Flying(NamedTuple):
    """The aircraft with its load, in the day's weather."""

    land: Land
    performance: Performance
    bank_rad: float
    wind_m_s: float  # aloft
    climb_used: float
    descent: float
    longest_s: float
    final_m: complex | None = None  # where the last approach begins
    final_s: float = 0.0  # and how long it takes from there

    def climb_slope(self, altitude_m: float) -> float:
        """With the wind behind it, and sinking in the lee of a hill. A glider's is negative."""
        own = self.performance
        if not own.engines:
            return -1.45 * own.glide_slope / max(1 - self.wind_m_s / own.glide_m_s, 0.4)
        blown = self.wind_m_s / own.climb_m_s
        return (self.climb_used * own.climb_slope_at(altitude_m) - 0.03 * blown) / (1 + blown / 2)

    @property
    def turn_m(self) -> float:
        """The radius."""
        speed_m_s = 1.1 * self.performance.slow_m_s + 0.5 * self.wind_m_s
        return speed_m_s**2 / (GRAVITY_M_S2 * math.tan(self.bank_rad))


class Leg(NamedTuple):
    length_m: float
    climb: float
    descent: float
    needs_m: float  # at its start, to clear what lies on it
    low_m: float  # these three at its end
    high_m: float
    liked_m: float
    speed_m_s: float
    lost_s: float  # in turning
    top_m: float  # the highest that it has to be
    goals: tuple[Keys, ...] = ()  # at its end; an `altitude_m` of None is filled in


class Flown(NamedTuple):
    start_m: float
    goals: list[Keys]
    seconds: float
    highest_m: float


class Route(NamedTuple):
    flying: Flying
    place_m: complex
    heading_rad: float
    low_m: float
    high_m: float
    margin_m: float = math.inf  # over the land, while it is still low
    legs: tuple[Leg, ...] = ()
    seconds: float = 0.0  # with no time for climbs

    def ahead_m(self, distance_m: float, right_rad: float = 0.0) -> complex:
        return self.place_m + cmath.rect(distance_m, self.heading_rad + right_rad)

    def turn_to_rad(self, place_m: complex) -> float:
        return cmath.phase((place_m - self.place_m) / cmath.rect(1, self.heading_rad))

    def to(
        self,
        target_m: complex,
        near_m: float = 0.0,
        last_margin_m: float = math.inf,
        turn_m: float = 0.0,
        speed_m_s: float = 0.0,
    ) -> Self:
        """By a turn and then a straight line, until it is this near."""
        radius_m, side = turn_m or self.flying.turn_m, math.copysign(1, self.turn_to_rad(target_m))
        center_m = self.ahead_m(radius_m, side * math.pi / 2)
        need(abs(target_m - center_m) > radius_m and abs(target_m - self.place_m) > 1.2 * near_m)
        heading_rad = cmath.phase(target_m - center_m)
        heading_rad += side * math.asin(radius_m / abs(target_m - center_m))
        turn_rad = (side * (heading_rad - self.heading_rad) + 1e-6) % math.tau
        straight_m = math.sqrt(abs(target_m - center_m) ** 2 - radius_m**2)
        length_m = max(radius_m * turn_rad + straight_m - near_m, 1.0)
        self._check_time(target_m, length_m - near_m, speed_m_s, turn_rad)
        steps = min(round(length_m / max(1.5 * self.flying.land.world.cell_m, 30)), 250) + 6
        runs_m = np.linspace(0, length_m, steps)
        turned_rad = np.minimum(runs_m / radius_m, turn_rad)
        ways = np.exp(1j * (self.heading_rad + side * turned_rad))
        path_m = center_m + ways * (runs_m - radius_m * turned_rad - side * radius_m * 1j)
        return self.along(path_m, ways, length_m, last_margin_m, speed_m_s, turn_rad)

    def _check_time(
        self, target_m: complex, length_m: float, speed_m_s: float, turn_rad: float
    ) -> None:
        """With the shortest way home from there, before the cost of a look at the land."""
        flying, own = self.flying, self.flying.performance
        if flying.final_m is not None:
            length_m += max(abs(flying.final_m - target_m) - flying.turn_m, 0)
        speed_m_s = max(speed_m_s, own.touring_m_s if own.engines else 1.08 * own.glide_m_s)
        turning_s = flying.turn_m * turn_rad * max(1 / own.slow_m_s - 1 / speed_m_s, 0)
        need(self.seconds + length_m / speed_m_s + turning_s + flying.final_s < flying.longest_s)

    def along(
        self,
        path_m: Places,
        ways: Places,
        length_m: float,
        last_margin_m: float = math.inf,
        speed_m_s: float = 0.0,
        turn_rad: float = 0.0,
    ) -> Self:
        """Through evenly spaced places, with the direction at each."""
        flying, own, lost_s = self.flying, self.flying.performance, 0.0
        if not speed_m_s:
            speed_m_s = own.touring_m_s if own.engines else 1.08 * own.glide_m_s
            slow_m = flying.turn_m * turn_rad + (speed_m_s**2 - own.slow_m_s**2) * (turn_rad > 0.6)
            lost_s = min(slow_m, length_m) * max(1 / own.slow_m_s - 1 / speed_m_s, 0)
        seconds = self.seconds + length_m / speed_m_s + lost_s
        need(seconds < flying.longest_s)
        runs_m, full_m = np.linspace(0, length_m, len(path_m)), _MARGIN_CLEARANCES * own.clearance_m
        margins_m = np.minimum(
            self.margin_m + _TAPER * runs_m, last_margin_m + _TAPER * runs_m[::-1]
        )
        margins_m = np.minimum(margins_m, full_m)
        # It strays less where it is low, since it is then on a line.
        aside_m = 1j * ways * (own.radius_m + 0.25 * flying.turn_m * margins_m / full_m)
        tops_m = flying.land.tops_m(path_m + np.outer((-1, 0, 1), aside_m), 3 * own.clearance_m)
        floors_m = tops_m.max(axis=0) + margins_m
        floors_m[0] = min(floors_m[0], self.high_m)
        climb = flying.climb_slope(top_m := float(floors_m.max()))
        needs_m = float((floors_m - climb * runs_m).max())
        need(needs_m <= self.high_m + 0.5)
        low_m = float((floors_m - flying.descent * runs_m[::-1]).max())
        low_m = max(low_m, max(self.low_m, needs_m) - flying.descent * length_m)
        high_m = max(self.high_m + climb * length_m, low_m)
        liked_m = (
            float(tops_m[1, len(path_m) // 2 :].max()) + _COMFORTABLE_CLEARANCES * own.clearance_m
        )
        leg = Leg(
            length_m,
            climb,
            flying.descent,
            needs_m,
            low_m,
            high_m,
            liked_m,
            speed_m_s,
            lost_s,
            top_m,
        )
        pose = complex(path_m[-1]), cmath.phase(ways[-1])
        return type(self)(
            flying, *pose, low_m, high_m, float(margins_m[-1]), (*self.legs, leg), seconds
        )

    def between(self, low_m: float, high_m: float, liked_m: float | None = None) -> Self:
        """It has to be between these altitudes here."""
        liked_m = low_m if liked_m is None else liked_m
        low_m, high_m = max(low_m, self.low_m), min(high_m, self.high_m)
        need(low_m <= high_m)
        last = self.legs[-1]._replace(low_m=low_m, high_m=high_m, liked_m=liked_m)
        return self._replace(low_m=low_m, high_m=high_m, legs=(*self.legs[:-1], last))

    def then(self, place_m: complex, heading_rad: float, altitude_m: float, seconds: float) -> Self:
        """After a piece of flying that has been checked some other way."""
        need(self.seconds + seconds < self.flying.longest_s)
        level_m = altitude_m, altitude_m, altitude_m
        leg = Leg(1.0, math.inf, math.inf, -math.inf, *level_m, math.inf, seconds, altitude_m)
        more = self.margin_m, (*self.legs, leg), self.seconds + seconds
        return type(self)(self.flying, place_m, heading_rad, altitude_m, altitude_m, *more)

    def asking(self, hint: str = "", **goal: Keys) -> Self:
        """With a goal that is met here."""
        goals = (*self.legs[-1].goals, goal | ({"hint": hint} if hint else {}))
        return self._replace(legs=(*self.legs[:-1], self.legs[-1]._replace(goals=goals)))

    def beacon(
        self,
        place_m: complex,
        name: str = "",
        hint: str = "",
        last_margin_m: float = math.inf,
        **more: bool,
    ) -> Self:
        near_m = round(max(0.8 * self.flying.turn_m, 40), -1)
        keys: Keys = {"name": name} if name else {}
        keys |= spot(place_m) | {"radius_m": near_m, "altitude_m": None} | more
        return self.to(place_m, near_m, last_margin_m).asking(hint, reach=keys)

    def guide(
        self, place_m: complex, name: str, hint: str = "", last_margin_m: float = math.inf
    ) -> Self:
        """A beacon that is no part of the work."""
        return self.beacon(place_m, name, hint, last_margin_m, guide=True)

    def changing(self, **changes: Any) -> Self:
        return self._replace(flying=self.flying._replace(**changes))

    def flown(self, start_low_m: float) -> Flown:
        own, goals = self.flying.performance, list[Keys]()
        least_m, most_m, ends_m = -math.inf, math.inf, []
        for leg in reversed(self.legs):
            altitude_m = min(max(leg.liked_m, least_m, leg.low_m), most_m, leg.high_m)
            ends_m.append(altitude_m := max(altitude_m, leg.low_m))
            least_m = max(leg.needs_m, altitude_m - leg.climb * leg.length_m)
            most_m = max(altitude_m + leg.descent * leg.length_m, least_m)
        start_m = altitude_m = highest_m = max(least_m, start_low_m)
        seconds = 0.0
        for leg, end_m in zip(self.legs, reversed(ends_m), strict=True):
            thin, top_m = true_per_indicated((altitude_m + end_m) / 2), max(end_m, leg.top_m)
            seconds += leg.lost_s + leg.length_m / (leg.speed_m_s * math.sqrt(thin))
            if own.engines and top_m > altitude_m and leg.climb < math.inf:
                climbing_m = (top_m - altitude_m) / max(own.climb_slope_at(top_m), 0.01)
                slower = max(1 / own.climb_m_s - 1 / leg.speed_m_s, 0)
                seconds += min(climbing_m, leg.length_m) * slower
            altitude_m, highest_m = end_m, max(highest_m, top_m)
            goals += [_at_altitude(goal, end_m) for goal in leg.goals]
        return Flown(start_m, goals, seconds, highest_m)


def _at_altitude(goal: Keys, altitude_m: float) -> Keys:
    return {
        kind: keys | {"altitude_m": round(altitude_m)}
        if isinstance(keys, dict) and keys.get("altitude_m", 0) is None
        else keys
        for kind, keys in goal.items()
    }
