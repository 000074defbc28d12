"""Choosing the next climb among thermals that follow the sun, as a pilot reads their clouds."""

import cmath
import math
from typing import NamedTuple

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.physics.air import GRAVITY_M_S2
from game.physics.convection import DEPTH, FADES_M, by_day
from game.physics.environment import Environment
from game.physics.ground import clear_share, ground_altitude
from game.physics.readings import Readings
from game.physics.records import Floats
from game.physics.wind import WIND_ALOFT
from game.sim.pilot import Rewindable
from game.sim.trim import steady_climb_m_s
from game.world.weather import sun_thermals, thermal_drift_m_s

BANK_RAD = math.radians(35)
CIRCLING_STALLS, CRUISING_STALLS = 1.42, 1.8
# The rest are fitted to tasks over the White Mountains and the hills.
_THINKS_EVERY_S = 2.0
_FORECASTS_S = np.array([0.0, 40.0, 150.0, 320.0, 560.0])
_SINK_MARGIN = 1.3  # for the air between thermals
_LEAST_CLIMB_M_S, _USUAL_GAIN_M, _LOYALTY_M = 0.15, 400.0, 80.0
_PLUME_CIRCLE_M = 20.0  # the widest that fits in one
_USUAL_GLIDE_SLOPE = 0.1


class Aim(NamedTuple):
    place_m: complex  # north + east × i
    name: float | None = None  # of the thermal there, if there is one


class _Offers(NamedTuple):
    """An item for each thermal in sight."""

    names: Floats
    cores_m: np.ndarray
    radii_m: Floats
    tops_m: Floats
    glides_s: Floats
    climbs_m_s: Floats  # on arriving
    later_m_s: Floats  # some circles after that


class Scout(Rewindable):
    """With a goal, it climbs only as much as the way there needs."""

    def __init__(self, aircraft: Aircraft, environment: Environment) -> None:
        self._environment, stall_m_s = environment, aircraft.traits.stall_m_s
        self._wind_m_s = complex(*environment.site[0]["wind_ned_m_s"][:2]) * WIND_ALOFT
        self._drift_m_s = complex(*thermal_drift_m_s(environment)[:2])
        self.slip_m_s = self._drift_m_s - self._wind_m_s  # of a core, through the air
        self.cruise_m_s = max(CRUISING_STALLS * stall_m_s, 1.5 * abs(self._wind_m_s))
        self.cruise_m_s = min(self.cruise_m_s, 2.4 * stall_m_s)
        circling_m_s = CIRCLING_STALLS * stall_m_s
        slow_m_s, fast_m_s = (
            -(steady_climb_m_s(aircraft, each, 0.0, None) or -_USUAL_GLIDE_SLOPE * each)
            for each in (circling_m_s, self.cruise_m_s)
        )
        self._circling_sink_m_s = slow_m_s / math.cos(BANK_RAD) ** 1.5
        self._sink_m_s = _SINK_MARGIN * fast_m_s
        self._circle_m = 1.15 * circling_m_s**2 / (GRAVITY_M_S2 * math.tan(BANK_RAD))
        self._clearance_m = 0.45 * stall_m_s**2
        self._goal_m: complex | None = None
        self._wanted_m: float | None = None
        self._lowest_m: float | None = None  # at the goal, once it has set out for it
        self._aim: Aim | None = None
        self._thought_s = -math.inf

    def head_for(self, place_m: Floats | None, altitude_m: float | None = None) -> None:
        """With no altitude, it means to arrive high enough to go on."""
        goal_m = None if place_m is None else complex(*place_m[:2])
        if goal_m is None or self._goal_m is None or abs(goal_m - self._goal_m) > 500:
            self._lowest_m = None
        self._goal_m, self._wanted_m = goal_m, altitude_m

    def aim(self, motion: Readings) -> Aim | None:
        """None when it can glide straight to its goal."""
        if motion.time_s >= self._thought_s + _THINKS_EVERY_S:
            self._aim, self._thought_s = self._think(motion), motion.time_s
        if self._aim is None or self._aim.name is None:
            return self._aim
        drifted_m = self._drift_m_s * (motion.time_s - self._thought_s)
        return self._aim._replace(place_m=self._aim.place_m + drifted_m)

    def _think(self, motion: Readings) -> Aim | None:
        north_m, east_m, down_m = motion.position_ned_m.tolist()
        here_m = complex(north_m, east_m)
        altitude_m = -down_m
        family = self._environment.convection[0]
        ground_m = altitude_m - motion.height_m
        depth_m = by_day(family, motion.time_s, DEPTH) * (family["base_m"] - ground_m)
        top_m, goal_m = ground_m + depth_m - FADES_M, self._goal_m
        offers = self._offers(motion, here_m, top_m)
        # MacCready's setting: the higher it is, the better the climb that it holds out for.
        choosy = min(max(2.5 * motion.height_m / max(depth_m, 1) - 0.7, 0), 1)
        good_m_s = float(np.quantile(offers.climbs_m_s, 0.8)) if len(offers.names) else 0.0
        least_m_s = max(0.55 * choosy * good_m_s, _LEAST_CLIMB_M_S)

        kept = offers.names == (self._aim.name if self._aim else None)
        inside = kept & (abs(offers.cores_m - here_m) < 1.3 * offers.radii_m)
        room_m = offers.tops_m - altitude_m + self._sink_m_s * offers.glides_s
        climbing = inside & (offers.climbs_m_s > least_m_s) & ((room_m > 0) | (goal_m is None))
        thermal = self._first_in_reach(motion, offers, np.flatnonzero(climbing))
        # It makes the most of a good climb, unless it has been told how high to arrive.
        if thermal and self._wanted_m is None:
            return thermal
        if goal_m is not None and self._sets_out(motion, goal_m, top_m):
            return None
        if thermal:
            return thermal

        # In metres of height, with time and distance priced by the setting.
        climbs_m_s = np.maximum(np.minimum(offers.climbs_m_s, offers.later_m_s), 0.01)
        gains_m = np.minimum(room_m, _USUAL_GAIN_M) if goal_m is None else _USUAL_GAIN_M
        worth_m = gains_m * (1 - (least_m_s + 0.3) / climbs_m_s) + _LOYALTY_M * kept
        worth_m -= (self._sink_m_s + least_m_s) * offers.glides_s
        worth_m -= 0.5 * np.maximum(room_m - 0.55 * depth_m, 0)  # it fears to arrive low
        if goal_m is not None:
            nearer_m = abs(goal_m - here_m) - abs(goal_m - offers.cores_m)
            worth_m += (
                (1 + 0.4 * choosy) * (self._sink_m_s + least_m_s) * nearer_m / self.cruise_m_s
            )
        useful = (climbs_m_s > _LEAST_CLIMB_M_S) & (room_m > 0.1 * depth_m * ~kept)
        order = np.argsort(-worth_m)
        return self._first_in_reach(motion, offers, order[useful[order]]) or self._way_out(motion)

    def _offers(self, motion: Readings, here_m: complex, top_m: float) -> _Offers:
        place_m, height_m = motion.position_ned_m, motion.height_m
        sights = [(False, min(self.cruise_m_s * height_m / self._sink_m_s, 9000.0), top_m)]
        if self._circle_m < _PLUME_CIRCLE_M:
            plume_m = float(self._environment.convection[-1]["depth_m"])
            sights.append((True, 500.0, plume_m - height_m - float(place_m[2])))
        parts = []
        for plumes, reach_m, its_top_m in sights:
            now, *later = (
                sun_thermals(self._environment, place_m, motion.time_s + each, reach_m, plumes)
                for each in _FORECASTS_S.tolist()
            )
            lifts_m_s = [(now[:, 5:6] == each[:, 5]) @ each[:, 4] for each in (now, *later)]
            parts.append(
                np.column_stack([now[:, [5, 0, 1, 2]], np.full(len(now), its_top_m), *lifts_m_s])
            )
        rows = np.vstack(parts)
        names, cores_m, radii_m, tops_m = rows[:, 0], rows[:, 1] + 1j * rows[:, 2], *rows[:, 3:5].T
        glides_s = self._glides_s(cores_m - here_m, -self.slip_m_s)
        # What is left of a core's lift at its circle, and at the heights where it will be.
        felt = 0.9 * np.exp(-1.7 * (self._circle_m / radii_m) ** 2)
        climbs_m_s = felt[:, None] * rows[:, 5:] - self._circling_sink_m_s
        arriving, staying = (
            _forecast(climbs_m_s, glides_s + wait_s) for wait_s in (0.0, 4 * self.cruise_m_s)
        )
        return _Offers(names, cores_m, radii_m, tops_m, glides_s, arriving, staying)

    def _glides_s(self, legs_m: np.ndarray, wind_m_s: complex) -> Floats:
        along = wind_m_s / np.exp(1j * np.angle(legs_m))
        over_m_s = np.sqrt(np.maximum(self.cruise_m_s**2 - along.imag**2, 0)) + along.real
        return np.asarray(abs(legs_m) / np.maximum(over_m_s, 0.1 * self.cruise_m_s))

    def _first_in_reach(self, motion: Readings, offers: _Offers, order: np.ndarray) -> Aim | None:
        for index in order.tolist():
            core_m, glide_s = complex(offers.cores_m[index]), float(offers.glides_s[index])
            # A little past its arrival, lest the thermal drift into a hill.
            if self._clear(motion, core_m + self._drift_m_s * (glide_s + 15), glide_s) == 1:
                return Aim(core_m, float(offers.names[index]))
        return None

    def _sets_out(self, motion: Readings, goal_m: complex, top_m: float) -> bool:
        """Whether to glide straight there."""
        north_m, east_m, down_m = motion.position_ned_m.tolist()
        glide_s = float(self._glides_s(np.array(goal_m - complex(north_m, east_m)), self._wind_m_s))
        arrival_m = -down_m - self._sink_m_s * glide_s
        ground_m = ground_altitude(self._environment, goal_m.real, goal_m.imag)
        usual_m = min(ground_m + 0.45 * (top_m - ground_m), top_m - 400)
        wanted_m = usual_m if self._wanted_m is None else self._wanted_m
        # From the top of a climb it takes what it can get, as for a goal that is out over water.
        if -down_m > top_m - 20:
            wanted_m = min(wanted_m, ground_m + 0.3 * (top_m - ground_m))
        enough = arrival_m > (wanted_m if self._lowest_m is None else self._lowest_m)
        if not (enough and self._clear(motion, goal_m, glide_s) == 1):
            self._lowest_m = None
        elif self._lowest_m is None:
            self._lowest_m = wanted_m - self._clearance_m * (1 if self._wanted_m is None else 0.4)
        return self._lowest_m is not None

    def _way_out(self, motion: Readings) -> Aim:
        """With no thermal in reach: as nearly on its way as the land allows."""
        here_m = complex(*motion.position_ned_m[:2])
        ahead_m = (
            complex(*motion.velocity_ned_m_s[:2]) if self._goal_m is None else self._goal_m - here_m
        )
        turns_rad = np.radians([0, 30, -30, 60, -60, 100, -100, 140, -140, 180]).tolist()
        ends_m = (
            here_m + cmath.rect(60 * self.cruise_m_s, cmath.phase(ahead_m) + each)
            for each in turns_rad
        )
        return Aim(max(ends_m, key=lambda end_m: self._clear(motion, end_m, 60.0)))

    def _clear(self, motion: Readings, to_m: complex, glide_s: float) -> float:
        """The share of a glide that stays well above the land. Once low, it makes do with less."""
        north_m, east_m, down_m = motion.position_ned_m.tolist()
        down_m += min(self._clearance_m, 0.5 * motion.height_m)
        end_m = to_m.real, to_m.imag, down_m + self._sink_m_s * glide_s
        return clear_share(self._environment, (north_m, east_m, down_m), end_m)


def _forecast(values: Floats, ahead_s: Floats) -> Floats:
    """From each row, at its own time."""
    steps = np.arange(len(_FORECASTS_S))
    weights = np.maximum(1 - abs(np.interp(ahead_s, _FORECASTS_S, steps)[:, None] - steps), 0)
    return np.asarray((weights * values).sum(axis=1))
