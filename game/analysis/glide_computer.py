"""The glide computer: from a glider's recording, all that its display shows."""

import cmath
import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.aircraft.description import HEAVIEST_MODEL_KG
from game.analysis.climbs import (
    Climb,
    Fixes,
    Recording,
    Thermal,
    climbs_in,
    fixes_of,
    netto_m_s,
    thermal_in,
)
from game.analysis.final_glide import Arrival, Glide
from game.analysis.polar import measure_polar
from game.physics.air import density_at
from game.physics.readings import Readings
from game.physics.records import FLYING, Floats
from game.world.footprints import nearest_repeat
from game.world.world import World

AVERAGE_S = 20.0
CIRCUIT_M = 150.0  # the height to arrive with, for a landing without haste
_EVERY_S, _REACH_EVERY_S = 0.25, 2.0
_REMEMBERED_S, _RECENT_S, _NETTO_S = 1800.0, 70.0, 3.0
_CLIMBS_COUNTED = 3
_ON_COURSE_RAD = math.radians(45)
_FINAL_SHARE = 0.1  # of the height that it has: no further under the glide than this
_MOST_AIRFIELDS = 24  # the nearest
_APPROACH_M = 2500.0
_ROLL_S2_M = 0.4  # a landing roll over the stall speed squared, as the shipped gliders have it


class Route(NamedTuple):
    name: str
    places_ned_m: Sequence[Floats]


def route_through(goals_ned_m: Sequence[Floats]) -> Route | None:
    """What is left of a challenge."""
    return Route("Finish" if goals_ned_m[1:] else "Goal", goals_ned_m) if goals_ned_m else None


class Advice(NamedTuple):
    average_m_s: float
    climb: Climb | None  # the latest
    thermal: Thermal | None  # while it circles
    wind_m_s: complex  # north + i·east
    maccready_m_s: float
    automatic: bool
    speed_m_s: float | None  # to fly, indicated; None near a landing, or for a model
    on_final: bool  # then the speed is that of the arrival
    flaps: int  # +1 if they should go down, and −1 if up
    gear_down: bool  # though it could come up, with no landing near
    arrival: Arrival | None


class Reach(NamedTuple):
    footprint_m: Floats
    airfields: list[Arrival]  # those that it can get to


class GlideComputer:
    def __init__(self, aircraft: Aircraft, world: World, thrown_s: float = 0.0) -> None:
        """The drag of a throw, which lasts `thrown_s`, is no part of any average."""
        self._aircraft, self._world, self._thrown_s = aircraft, world, thrown_s
        self._polar = measure_polar(aircraft) if aircraft.is_glider else None
        self.maccready_m_s: float | None = None  # None follows the latest climbs
        self._advice: tuple[object, Advice | None] = None, None
        self._reach: tuple[object, Reach | None] = None, None

    def advice(self, motion: Readings, recording: Recording, route: Route | None) -> Advice | None:
        """None unless it is gliding. It is worked out a few times a second of the flight."""
        goals = route and np.array(route.places_ned_m).tobytes()
        if (key := (motion.time_s // _EVERY_S, self.maccready_m_s, goals)) != self._advice[0]:
            self._advice = key, self._advise(motion, recording, route)
        return self._advice[1] if self._glides(motion) else None

    def reach(self, motion: Readings, recording: Recording) -> Reach | None:
        if (key := motion.time_s // _REACH_EVERY_S) != self._reach[0] or not self._reach[1]:
            self._reach = key, None
            if found := self._glide(motion, recording):
                airfields = self._airfields(glide := found[0])
                open_to_it = [each for each in airfields if each.height_m > 0 and not each.blocked]
                self._reach = key, Reach(glide.footprint_m(self._lowest_m), open_to_it)
        return self._reach[1] if self._glides(motion) else None

    def _glides(self, motion: Readings) -> bool:
        return motion.outcome == FLYING and not (motion.on_ground or motion.on_cable)

    @cached_property
    def _lowest_m(self) -> float:
        return float(self._world.heights_m.min())

    @cached_property
    def _strips(self) -> tuple[list[str], Floats]:
        """Those that it could stop on."""
        least_m = _ROLL_S2_M * self._aircraft.traits.stall_flaps_m_s**2
        strips = [each for each in self._world.runways[::2] if each.table.length_m >= least_m]
        places_m = np.reshape([each.center_m for each in strips], (-1, 2))
        names = [each.title for each in strips]
        return names, np.column_stack([places_m, -self._world.ground_m(places_m)])

    def _glide(self, motion: Readings, recording: Recording) -> tuple[Glide, Fixes] | None:
        if not (self._polar and self._glides(motion)):
            return None
        if not (recent := fixes_of(recording, motion.time_s, _RECENT_S, _EVERY_S)):
            return None
        density_kg_m3 = density_at(-float(motion.position_ned_m[2]))
        polar = self._polar.at(motion.mass_kg or self._polar.mass_kg, density_kg_m3)
        wind_m_s = complex(recent.since(motion.time_s - AVERAGE_S).wind_m_s.mean())
        here = motion.position_ned_m.copy(), motion.airspeed_m_s
        return Glide(self._world, polar, *here, wind_m_s), recent

    def _airfields(self, glide: Glide) -> list[Arrival]:
        names, places_m = self._strips
        here_m = glide.position_ned_m[:2]
        offsets_m = nearest_repeat(places_m[:, :2] - here_m, self._world.period_m)
        nearest = np.argsort(np.hypot(*offsets_m.T))[:_MOST_AIRFIELDS]
        places_m = np.column_stack([here_m + offsets_m, places_m[:, 2]])[nearest]
        return glide.to_each([names[at] for at in nearest], places_m)

    def _advise(self, motion: Readings, recording: Recording, route: Route | None) -> Advice | None:
        if not (found := self._glide(motion, recording)):
            return None
        (glide, recent), now_s = found, motion.time_s
        whole = fixes_of(recording, now_s, _REMEMBERED_S, 1.0)
        climbs, polar = climbs_in(whole) if whole else [], glide.polar
        circling = bool(climbs) and climbs[-1].end_s == recent.time_s[-1]
        thermal = thermal_in(recent, polar, motion.flaps) if circling else None
        maccready_m_s = (
            _mean_climb_m_s(climbs) if self.maccready_m_s is None else self.maccready_m_s
        )

        is_model, arrival, on_final = self._aircraft.mass_kg < HEAVIEST_MODEL_KG, None, False
        if route:
            arrival = glide.along(*route, maccready_m_s)
            on_final = arrival.height_m > -_FINAL_SHARE * motion.height_m
        elif not is_model and (airfields := self._airfields(glide)):
            arrival = max(airfields, key=lambda each: (not each.blocked, each.height_m))
            on_final = arrival.height_m < CIRCUIT_M
        on_final = on_final and bool(arrival and _heads_for(motion, arrival))
        flown = recent.since(float(recent.time_s[~recent.free].max(initial=-np.inf)) + _EVERY_S)
        flown = flown.since(self._thrown_s)
        felt = flown.since(now_s - _NETTO_S)
        rising_m_s = netto_m_s(felt, polar, motion.flaps, glide.wind_m_s)
        setting_m_s = 0.0 if on_final and not route else maccready_m_s
        # Faster through sinking air, and slower through lift.
        speed_m_s = float(polar.glide(setting_m_s - rising_m_s.sum() / max(len(rising_m_s), 1))[0])
        if arrival and on_final:  # which adds what the wind asks for
            speed_m_s += arrival.speed_m_s - float(polar.glide(setting_m_s)[0])
        speed_m_s = max(speed_m_s, polar.speeds_m_s[0]) / polar.true_per_indicated
        load = float(felt.load.mean())
        # An approach needs more speed than the best glide's, so it must not ask for less.
        landing = bool(
            arrival and arrival.distance_m < _APPROACH_M and motion.height_m < 2 * CIRCUIT_M
        )
        quiet = landing or (is_model and not route)
        return Advice(
            flown.since(now_s - AVERAGE_S).climb_m_s,
            climbs[-1] if climbs else None,
            thermal,
            glide.wind_m_s,
            maccready_m_s,
            self.maccready_m_s is None,
            None if quiet else min(speed_m_s, polar.fastest_m_s),
            on_final,
            0 if landing else polar.better_flaps(motion.airspeed_m_s, load, motion.flaps),
            self._aircraft.has("gear") and motion.gear == 1 and motion.height_m > 2 * CIRCUIT_M,
            arrival,
        )


def _mean_climb_m_s(climbs: list[Climb]) -> float:
    counted = [each for each in climbs if each.gain_m > 0][-_CLIMBS_COUNTED:]
    duration_s = sum(each.end_s - each.start_s for each in counted)
    return sum(each.gain_m for each in counted) / duration_s if counted else 0.0


def _heads_for(motion: Readings, arrival: Arrival) -> bool:
    way_m = complex(*(arrival.place_m - motion.position_ned_m[:2]))
    off = way_m * complex(*motion.velocity_ned_m_s[:2]).conjugate()
    return abs(cmath.phase(off)) < _ON_COURSE_RAD
