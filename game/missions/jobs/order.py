"""One try at a job: its level, its luck, its strips and its weather."""

import cmath
import contextlib
import math
import random
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.files.schema import Keys
from game.missions.jobs.days import Day
from game.missions.jobs.land import Land, Places, disc_m
from game.missions.jobs.levels import Level
from game.missions.jobs.performance import Performance, true_per_indicated
from game.missions.jobs.route import Flying, NoWayError, Route, given, need, spot
from game.missions.jobs.strips import End, calm, land_on, take_off
from game.physics.wind import WIND_ALOFT

T = TypeVar("T")
Step = Callable[[Route], Route]

_SITES = 160
_PATTERN_S = 150.0  # roughly, for a take-off and a landing with their turns


class Setting(NamedTuple):
    """What all the jobs of a board share."""

    land: Land
    performance: Performance
    strips: dict[str, list[End]]
    at: str
    visits: Counter[str]  # how many of the board's jobs go to each strip and sight


class Draft(NamedTuple):
    name: str
    brief: tuple[str, str]
    route: Route
    keys: Keys = {}  # noqa: RUF012 (it is only read)
    timed: bool = False
    sights: Sequence[str] = ()


class Order:
    def __init__(self, setting: Setting, level: Level, day: Day, luck: random.Random) -> None:
        self.setting, self.land, self.level, self._luck = setting, setting.land, level, luck
        self.own, self.day = setting.performance, day
        self.origin: End | None = None
        self.goal: End | None = None
        self.weather: Keys = {}
        self.start: Keys = {}
        self.start_low_m, self.from_m = 0.0, 0j
        self._wind_m_s = 0j  # toward where it comes from

    def between(self, least: float, most: float) -> float:
        """Only `random` is used, since Python promises to keep its stream."""
        return least + (most - least) * self._luck.random()

    def one_of(self, choices: Sequence[T]) -> T:
        need(choices)
        return choices[int(self.between(0, len(choices)))]

    def by_level(self, *choices: T) -> T:
        return choices[self.level.number - 1]

    @property
    def from_name(self) -> str:
        return self.origin.name if self.origin else "the start"

    @property
    def to_m(self) -> complex:
        """Roughly where the flying ends."""
        return self.goal.before_m(40 * self.own.approach_m_s) if self.goal else self.from_m

    @property
    def ending(self) -> str:
        """The last words of a brief."""
        if not self.goal:
            return "."
        return f", then land {'back ' * self.returns}at {self.goal.name}."

    @property
    def returns(self) -> bool:
        return bool(self.origin and self.goal and self.origin.title == self.goal.title)

    def headwind_m_s(self, end: End) -> float:
        return (self._wind_m_s / cmath.rect(1, end.heading_rad)).real

    def begin(
        self,
        load_kg: float = 0.0,
        work_s: float = 0.0,
        elsewhere: bool = False,
        windiness: float = 1.0,
        bank_rad: float | None = None,
    ) -> Route:
        """Choose the strips and the weather, and get into the air."""
        self.own = self.setting.performance.loaded(load_kg)
        flying = self.choose(work_s, elsewhere, windiness)
        flying = flying._replace(bank_rad=bank_rad or flying.bank_rad)
        if self.origin and self.own.engines:
            return self.depart(flying)
        return self._in_the_air(flying, elsewhere)

    def choose(self, work_s: float, elsewhere: bool, windiness: float) -> Flying:
        own, level, strips = self.own, self.level, self.setting.strips
        flying = calm(self.land, own, level)
        need(not own.engines or flying.climb_slope(0) > 0.025)
        if strips:
            self.origin = self.one_of(strips[self.setting.at or self.one_of(list(strips))])
            reach_m = max(flying.longest_s - _PATTERN_S / 2 - work_s, 0) * own.touring_m_s
            self._choose_goal(self.origin, reach_m, elsewhere)
        stall_m_s = self.setting.performance.stall_m_s
        wind = max(self.between(*level.wind), self.day.least_wind)
        wind_m_s = round(windiness * min(stall_m_s, 30) * wind, 1)
        off_deg = self.between(-1, 1) * level.crosswind_deg * (0.6 if own.on_tailwheel else 1)
        from_deg = round(
            self.goal.runway.heading_deg + off_deg if self.goal else self.between(0, 360)
        )
        self._wind_m_s = cmath.rect(wind_m_s, math.radians(from_deg))
        self.weather = {
            "wind_m_s": wind_m_s,
            "wind_from_deg": from_deg % 360,
            "turbulence": round(level.turbulence * windiness * min(stall_m_s / 25, 1), 2),
            "time_of_day_h": round(self.between(*self.day.hours), 1),
            "cloud_cover": round(self.between(*self.day.cloud_cover), 2),
            "seed": int(self.between(1, 1e6)),
            **self.day.weather,
        }
        if self.goal:
            final_m = level.final_s * own.approach_m_s
            final_s = self.goal.landing_s(own, final_m + 0.7 * flying.turn_m)
            flying = flying._replace(final_m=self.goal.before_m(final_m), final_s=final_s)
        return flying._replace(wind_m_s=WIND_ALOFT * wind_m_s)

    def _choose_goal(self, origin: End, reach_m: float, elsewhere: bool) -> None:
        """The least visited, by and large. The hardest level likes a short one."""
        ends = [end for both in self.setting.strips.values() for end in both]
        ends = [end for end in ends if end.suits(self.own, self.level)]
        near = [end for end in ends if abs(end.middle_m - origin.middle_m) <= reach_m]
        if elsewhere:
            near = [end for end in near if abs(end.middle_m - origin.middle_m) > 1500]
            if not (near or self.setting.at):  # it is already on its way
                near, self.origin = ends, None
        need(near)

        def dullness(end: End) -> float:
            easy = min(end.spare_length(self.own), 2) * (self.level.number == 3)
            stays = 0.5 * (end.title == origin.title)
            return 0.5 * min(self.setting.visits[end.title], 4) + easy + stays + self.between(0, 3)

        self.goal = min(near, key=dullness)

    def depart(self, flying: Flying, ahead_m: float = 0.0) -> Route:
        """From the end that faces the wind, unless that is light."""
        assert self.origin
        ends = self.setting.strips[self.origin.title]
        for end in sorted(ends, key=lambda each: self.between(0, 3) - self.headwind_m_s(each)):
            if self.headwind_m_s(end) > -0.1 * self.own.stall_m_s:
                with contextlib.suppress(NoWayError):
                    route = take_off(flying, end, self.headwind_m_s(end), ahead_m)
                    self.origin, self.start = end, {"runway": end.runway.name}
                    self.start_low_m, self.from_m = end.altitude_m, end.middle_m
                    return route
        raise NoWayError

    def _in_the_air(self, flying: Flying, inbound: bool) -> Route:
        own, heading_rad = self.own, math.radians(round(self.between(0, 360)))
        if self.origin:
            place_m = self.origin.middle_m
        elif self.goal and inbound:
            away_m = self.between(120, flying.longest_s - 90) * own.touring_m_s
            place_m = self.goal.middle_m - cmath.rect(away_m, heading_rad)
        else:
            place_m = 0.6 * self.land.reach_m * complex(self.between(-1, 1), self.between(-1, 1))
        self.from_m = place_m = complex(*spot(place_m).values())
        top_m = float(self.land.tops_m(disc_m(place_m, flying.turn_m, 3), own.clearance_m).max())
        self.start_low_m = low_m = top_m + 6 * own.clearance_m
        speed_m_s = (1.1 * own.slow_m_s if own.engines else own.glide_m_s) * true_per_indicated(
            low_m
        )
        self.start = spot(place_m) | {
            "altitude_m": None,
            "heading_deg": round(math.degrees(heading_rad)),
            "airspeed_m_s": round(speed_m_s, 1),
        }
        route = Route(flying, place_m, heading_rad, low_m, low_m + (300 if own.engines else 1200))
        return route.to(route.ahead_m(4 * own.slow_m_s))

    def onward(self, route: Route, toward_m: complex, step: Step) -> Route:
        """Take the step directly, or else after a climb straight out, or by a way round."""
        own = route.flying.performance
        just_off = own.engines and "runway" in self.start and len(route.legs) == 2
        starts = [route]
        if just_off:
            hint = f"Take off, and climb straight ahead at {{{own.climb_m_s:.0f} m/s}}"
            out_m = route.ahead_m(0.8 * route.flying.turn_m + 12 * own.climb_m_s)
            with contextlib.suppress(NoWayError):
                climbed = route.guide(out_m, "the first beacon", hint)
                straight = abs(route.turn_to_rad(toward_m)) < (
                    0.4 if self.level.number == 1 else 1.2
                )
                starts = [route, climbed] if straight else [climbed]
        for start in starts:
            with contextlib.suppress(NoWayError):
                return step(start)
        for place_m in self._ways_round_m(last := starts[-1], toward_m):
            with contextlib.suppress(NoWayError):
                return step(last.guide(place_m, "the turning point"))
        raise NoWayError

    def _ways_round_m(self, route: Route, toward_m: complex) -> list[complex]:
        """The likeliest turning points: short ways, over land that it can outclimb."""
        way_m, turn_m = toward_m - route.place_m, route.flying.turn_m
        reach_m = max(0.6 * abs(way_m), 9 * turn_m)
        places_m = np.array(
            [
                cmath.rect(self.between(3 * turn_m, reach_m), self.between(0, math.tau))
                for _ in range(36)
            ]
        )
        places_m = (places_m + route.place_m).round(-1)
        out_m, on_m = places_m - route.place_m, toward_m - places_m
        shares = np.linspace(0.05, 1, 16)
        turns_rad = np.angle(out_m / cmath.rect(1, route.heading_rad))
        paths_m = np.hstack(
            [
                route.place_m + np.outer(out_m, shares),
                places_m[:, None] + np.outer(on_m, 0.85 * shares),
            ]
        )
        runs_m = np.hstack(
            [np.outer(abs(out_m), shares), abs(out_m)[:, None] + np.outer(abs(on_m), 0.85 * shares)]
        )
        reached_m = route.high_m + route.flying.climb_slope(route.high_m) * (
            runs_m + turn_m * abs(turns_rad)[:, None]
        )
        lacks_m = (self.land.tops_m(paths_m, 0.4 * turn_m) - reached_m).max(axis=1)
        costs_m = abs(out_m) + abs(on_m) + turn_m * abs(turns_rad)
        costs_m += 200 * np.maximum(lacks_m + 2.5 * self.own.clearance_m, 0)
        # The direct way has been tried.
        costs_m += 10 * reach_m * (abs(np.angle(out_m * np.conj(way_m))) < 0.15)
        return list(places_m[np.argsort(costs_m.round(), kind="stable")[:3]].tolist())

    def home(self, route: Route, hint: str = "") -> Route:
        if not (goal := self.goal):
            return route
        need(goal.suits(route.flying.performance, self.level, self.headwind_m_s(goal)))
        need(
            self._sink_on_final_m_s(goal)
            < 0.8 + 0.25 * max(self.own.climb_slope, 0) * self.own.climb_m_s
        )
        return self.onward(route, self.to_m, lambda each: land_on(each, goal, self.level, hint))

    def _sink_on_final_m_s(self, end: End) -> float:
        """Of the air, where the wind blows down a slope under the approach."""
        if not self._wind_m_s:
            return 0.0
        path_m = np.linspace(end.before_m(0), end.before_m(25 * self.own.approach_m_s), 9)
        upwind_m = 100 * self._wind_m_s / abs(self._wind_m_s)
        falls = (
            self.land.ground_m(path_m + upwind_m) - self.land.ground_m(path_m - upwind_m)
        ) / 200
        return abs(self._wind_m_s) * min(float(falls.max()), 1)

    def range_m(self, route: Route, work_s: float) -> float:
        """How far there is still time to go, besides that work and the landing."""
        left_s = route.flying.longest_s - route.seconds - work_s - 1.35 * route.flying.final_s
        own = self.own
        return left_s * ((own.touring_m_s + own.slow_m_s) / 2 if own.engines else own.glide_m_s)

    def in_range(self, route: Route, places_m: Places, work_s: float) -> NDArray[np.bool_]:
        onward_m = np.abs(places_m - self.to_m) * bool(self.goal)
        return np.asarray(np.abs(places_m - route.place_m) + onward_m < self.range_m(route, work_s))

    @property
    def edge_m(self) -> float:
        """From the origin to the land's edge. A small world leaves room round the start too."""
        return max(self.land.reach_m, abs(self.from_m.real) + 3000, abs(self.from_m.imag) + 3000)

    def sites_m(
        self,
        route: Route,
        work_s: float,
        fits: Callable[[Places], NDArray[np.bool_]],
        within_m: float = math.inf,
        count: int = _SITES,
    ) -> Places:
        """Places that fit, are off the airfields and leave time for the rest, in any order."""
        range_m, turn_m = self.range_m(route, work_s), route.flying.turn_m
        middle_m, reach_m = (route.place_m + self.to_m) / 2, range_m / 2
        if within_m < math.inf or not self.goal:
            middle_m, reach_m = route.place_m, min(within_m, range_m)
        need(reach_m > 0)
        shares = np.random.RandomState(int(self.between(0, 2**31))).uniform(-1, 1, (count, 2))
        places_m: Places = (middle_m + reach_m * (shares @ (1, 1j))).round(-1)
        kept = self.in_range(route, places_m, work_s) & (
            np.abs(places_m - route.place_m) > 4 * turn_m
        )
        kept &= np.maximum(abs(places_m.real), abs(places_m.imag)) < self.edge_m
        places_m = places_m[kept]
        places_m = places_m[self.land.off_airfields(places_m, 500)]
        places_m = places_m[fits(places_m)] if len(places_m) else places_m
        need(len(places_m))
        return np.asarray(places_m)

    def attempt(self, choices: Sequence[T], plan: Callable[[T], Route]) -> tuple[Route, T] | None:
        """The first choice that can be flown, with its route."""
        for choice in choices:
            with contextlib.suppress(NoWayError):
                return plan(choice), choice
        return None

    def first_of(self, choices: Sequence[T], plan: Callable[[T], Route]) -> tuple[Route, T]:
        return given(self.attempt(choices, plan))

    def where(self, place_m: complex) -> str:
        return self.land.where(place_m, self.from_m, self.from_name)
