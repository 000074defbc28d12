"""Taking off from a strip and landing on one, and so which strips an aircraft can use."""

import cmath
import contextlib
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.errors import UserError
from game.missions.approach import USUAL_SLOPE, needed_slope
from game.missions.demonstration.hands import EASY_BANK_RAD
from game.missions.demonstration.navigator import DESCENT_SLOPE
from game.missions.jobs.land import Land, as_place
from game.missions.jobs.levels import LEVELS, Level
from game.missions.jobs.performance import Performance
from game.missions.jobs.route import Flying, NoWayError, Route, need
from game.missions.words import plain_name
from game.sim.start import LINED_UP_M
from game.world.runways import Runway

_STRAIGHT_OUT_S = 25.0
_FAST_M_S = 55.0  # an aircraft that approaches faster can't slow down on a steep slope


class End(NamedTuple):
    """One direction of a strip."""

    runway: Runway
    title: str  # the strip's
    altitude_m: float  # at the aiming point
    slope: float  # of the approach

    @property
    def name(self) -> str:
        return plain_name(self.title if self.runway.table.name else f"runway {self.title}")

    @property
    def heading_rad(self) -> float:
        return math.radians(self.runway.heading_deg)

    @property
    def middle_m(self) -> complex:
        return as_place(self.runway.center_m)

    def before_m(self, distance_m: float, right_m: float = 0.0) -> complex:
        """A place so far before the aiming point."""
        return as_place(self.runway.place_m(self.runway.aiming_m - distance_m, right_m))

    def ground(self, headwind_m_s: float) -> tuple[float, bool, float, float]:
        return self.altitude_m, self.runway.table.surface == "grass", self.runway.rise, headwind_m_s

    def spare_length(self, own: Performance, headwind_m_s: float = 0.0) -> float:
        """The runway past the aiming point, over what a landing needs."""
        left_m = self.runway.table.length_m - self.runway.aiming_m
        steep_m = 25 * own.approach_m_s * (self.slope - USUAL_SLOPE)
        return left_m / (own.landing_run_m(*self.ground(headwind_m_s)) + steep_m)

    def landing_s(self, own: Performance, final_m: float) -> float:
        """From so far out to a stop."""
        return (0.88 * final_m + 2 * own.landing_run_m(*self.ground(0.0))) / own.approach_m_s

    def suits(self, own: Performance, level: Level, headwind_m_s: float = 0.0) -> bool:
        """For a landing."""
        table = self.runway.table
        spans = level.width_spans * (1 if own.engines else 0.7)
        return (
            self.spare_length(own, headwind_m_s) >= level.spare_length
            and table.width_m >= spans * 2 * own.radius_m
            and self.slope <= min(level.steepest_approach, 0.8 * dead_stick_slope(own))
            and (own.approach_m_s < _FAST_M_S or self.slope < 1.05 * USUAL_SLOPE)
            and abs(table.slope_deg) <= (1.5, 4, 20)[level.number - 1]
        )


def dead_stick_slope(own: Performance) -> float:
    """Of a final approach with no power, which leaves some drag to put out and some to take in."""
    drag = 1.3 if own.has_flaps or own.has_airbrake else 1.1
    return max(drag * own.glide_slope + 0.03 * own.has_airbrake, 0.067)


def calm(land: Land, own: Performance, level: Level) -> Flying:
    descent = DESCENT_SLOPE if own.engines else max(2 * own.glide_slope, 0.06 * own.has_airbrake)
    longest_s = min(level.longest_s, 0.6 * own.endurance_s)
    return Flying(land, own, EASY_BANK_RAD, 0.0, level.climb_used, descent, longest_s)


def take_off(flying: Flying, end: End, headwind_m_s: float, ahead_m: float = 0.0) -> Route:
    """To where it is high enough to turn. It can also go straight on for a while."""
    own, runway = flying.performance, end.runway
    run_m = own.takeoff_run_m(*end.ground(headwind_m_s))
    lift_off_m = min(LINED_UP_M + own.radius_m, runway.aiming_m) + ahead_m + run_m
    need(lift_off_m < 0.92 * runway.table.length_m and runway.table.width_m > 1.5 * own.radius_m)
    place_m = as_place(runway.place_m(lift_off_m))
    altitude_m, seconds = flying.land.ground_at_m(place_m), 3 + 1.7 * run_m / own.stall_m_s
    rolling = Route(flying, place_m, end.heading_rad, altitude_m, altitude_m, -1.0)
    rolling = rolling.then(place_m, end.heading_rad, altitude_m, seconds)
    need((climb := flying.climb_slope(altitude_m)) > max(0.02, runway.rise + 0.01))
    rolling.to(rolling.ahead_m(_STRAIGHT_OUT_S * own.climb_m_s))
    straight_m = own.clearance_m * flying.climb_used / climb + 2 * own.climb_m_s
    return rolling.to(rolling.ahead_m(straight_m), speed_m_s=0.9 * own.climb_m_s)


def land_on(route: Route, end: End, level: Level, hint: str = "") -> Route:
    """By beacons that lead onto a straight final."""
    own, turn_m = route.flying.performance, route.flying.turn_m
    for final_s in (level.final_s, 78):
        final_m = max(final_s * own.approach_m_s, 2.6 * turn_m)
        for base_m in _bases_m(route, end, final_m, 0.7 if level.number == 1 else 1.2):
            with contextlib.suppress(NoWayError):
                based = route if base_m is None else route.guide(base_m, "the base turn")
                return _down_the_final(based, end, final_m, hint)
    raise NoWayError


def _bases_m(route: Route, end: End, final_m: float, most_rad: float) -> Iterator[complex | None]:
    """None is straight in."""
    turn_m = route.flying.turn_m
    offset_m = (route.place_m - end.before_m(final_m)) / cmath.rect(1, end.heading_rad)
    if abs(cmath.phase(-offset_m)) < most_rad:
        yield None
    side = math.copysign(turn_m, offset_m.imag)
    for back, out in ((1.7, 2.4) if most_rad < 1 else (1.0, 2.5), (3.0, 4.5), (2.0, -3.0)):
        yield end.before_m(final_m + back * turn_m, out * side)


def _down_the_final(route: Route, end: End, final_m: float, hint: str) -> Route:
    own, turn_m = route.flying.performance, route.flying.turn_m
    slope = end.slope if own.engines else dead_stick_slope(own)
    altitude_m = end.altitude_m + slope * (final_m + 0.5 * turn_m)
    words = f"Slow to {{{own.approach_m_s * 1.15:.0f} m/s}} by the beacon, then turn to the runway"
    route = route.guide(end.before_m(final_m), "the start of final", words, 1.6 * own.clearance_m)
    need(abs(cmath.phase(cmath.rect(1, route.heading_rad - end.heading_rad))) < 1.75)
    route = route.between(altitude_m - 0.008 * final_m, altitude_m + 0.015 * final_m, altitude_m)
    # The turn onto the center line lies outside what the approach's slope allows for.
    turning_m = end.before_m(final_m) + turn_m * np.outer(
        (-0.5, 0, 0.5, 1), cmath.rect(1, end.heading_rad) * np.array([1, 1 + 0.5j, 1 - 0.5j])
    )
    need(
        route.flying.land.tops_m(turning_m).max() + own.clearance_m < route.high_m - slope * turn_m
    )
    seconds = end.landing_s(own, final_m + 0.7 * turn_m)
    landed = route.then(end.before_m(0), end.heading_rad, end.altitude_m, seconds)
    if own.engines and end.slope > 1.15 * USUAL_SLOPE:
        hint = f"High ground makes this a steep approach, of {math.degrees(end.slope):.0f}°"
    return landed.asking(hint or f"Land at {end.name}, and stop", land={"runway": end.runway.name})


def usable_ends(land: Land, own: Performance) -> dict[str, list[End]]:
    """Both ends of each strip that it can land on and leave again, empty and in still air."""
    world, strips, flying = land.world, {}, calm(land, own, LEVELS[3])
    for both in zip(world.runways[::2], world.runways[1::2], strict=True):
        ends = []
        for runway in filter(lambda each: _goes_by_its_name(land, each), both):
            slope = needed_slope(world, runway, runway.aiming_m, own.approach_m_s, own.radius_m)
            altitude_m = land.ground_at_m(as_place(runway.place_m(runway.aiming_m)))
            ends.append(End(runway, both[0].title, altitude_m, round(slope, 3)))
        arrives = any(_can_arrive(flying, each) for each in ends)
        if arrives and (not own.engines or any(_can_leave(flying, each) for each in ends)):
            strips[both[0].title] = ends
    return strips


def _goes_by_its_name(land: Land, runway: Runway) -> bool:
    try:
        return len(runway.name) <= 200 and land.world.runway(runway.name) is runway
    except UserError:
        return False


def _can_arrive(flying: Flying, end: End) -> bool:
    own, level = flying.performance, LEVELS[3]
    final_m = max(level.final_s * own.approach_m_s, 2.6 * flying.turn_m)
    for right_m in (0, -3 * flying.turn_m, 3 * flying.turn_m) * end.suits(own, level):
        with contextlib.suppress(NoWayError):
            place_m = end.before_m(final_m + 3 * flying.turn_m, right_m)
            heading_rad = cmath.phase(end.before_m(final_m) - place_m)
            _down_the_final(Route(flying, place_m, heading_rad, -1e4, 1e5), end, final_m, "")
            return True
    return False


def _can_leave(flying: Flying, end: End) -> bool:
    with contextlib.suppress(NoWayError):
        route = take_off(flying, end, 0.0)
        for right_rad in (0, -0.5, 0.5, -1.2, 1.2, -2.2, 2.2):
            with contextlib.suppress(NoWayError):
                route.to(route.ahead_m(70 * flying.performance.climb_m_s, right_rad))
                return True
    return False
