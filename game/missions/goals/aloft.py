"""The goal of staying up for as long as can be, and coming down by the thrower."""

import math

from game.missions.best_glide import best_glide
from game.missions.goals.goal import Goal, Moment, on_the_ground_m
from game.missions.tables.models import AloftTable
from game.physics.readings import readings_of
from game.physics.wind import wind_at
from game.sim.commands import Controls
from game.sim.vehicle import Vehicle
from game.units import clock_words, distance_words

_HOMING_STALLS = 1.8
_GLIDE_MARGIN, _SPARE_S = 1.5, 20.0


class Aloft(Goal):
    title = "Stay up, and land in the ring"
    flown_low = any_height = True

    def __init__(self, table: AloftTable, vehicle: Vehicle, time_limit_s: float) -> None:
        north_m, east_m, _ = readings_of(vehicle.initial.state).position_ned_m.tolist()
        self.place_m = self.home_m = on_the_ground_m(vehicle, north_m, east_m)
        self.radius_m, self.time_limit_s = table.radius_m, time_limit_s
        self.aloft_s, self._flown = 0.0, False

    @property
    def share_done(self) -> float:
        return self.aloft_s / self.time_limit_s

    @property
    def score(self) -> float:
        return self.aloft_s

    @property
    def score_words(self) -> str:
        return clock_words(self.aloft_s)

    def watch(self, moment: Moment) -> None:
        motion = moment.vehicle.motion
        # A touch between two looks ends it too.
        if not (motion.on_ground or motion.airborne_s < moment.dt_s):
            self.aloft_s, self._flown = self.aloft_s + moment.dt_s, True
        elif self._flown:
            out_m = math.dist(motion.position_ned_m[:2], self.home_m[:2]) - self.radius_m
            self.done = out_m <= 0
            if not self.done:
                self.failure = f"You came down {distance_words(out_m)} outside the ring."

    def homing_m_s(self, vehicle: Vehicle) -> float:
        return _HOMING_STALLS * vehicle.aircraft.traits.stall_m_s

    def spare(self, vehicle: Vehicle) -> tuple[float, float]:
        """The height and the time that would be left, after a glide home against the wind."""
        motion, speed_m_s = vehicle.motion, self.homing_m_s(vehicle)
        north_m, east_m, down_m = motion.position_ned_m.tolist()
        way_m = self.home_m[:2] - (north_m, east_m)
        away_m = math.hypot(*way_m)
        wind_m_s = wind_at(vehicle.environment, (north_m, east_m, down_m), motion.time_s)[:2]
        closing_m_s = max(speed_m_s + float(way_m @ wind_m_s) / max(away_m, 1), 0.2 * speed_m_s)
        sink_m_s = _GLIDE_MARGIN * best_glide(vehicle.aircraft).slope * speed_m_s
        home_s, over_m = away_m / closing_m_s, float(self.home_m[2]) - down_m
        spare_m = over_m - sink_m_s * home_s
        # With the airbrakes out it comes down at about a fifth of its speed.
        down_s = home_s + max(spare_m, 0) / (0.2 * speed_m_s)
        return spare_m, self.time_limit_s - motion.time_s - down_s - _SPARE_S

    def advice(self, vehicle: Vehicle, controls: Controls) -> str:
        motion, (spare_m, spare_s) = vehicle.motion, self.spare(vehicle)
        inside = math.dist(motion.position_ned_m[:2], self.home_m[:2]) < self.radius_m
        if self.aloft_s < 6:
            return ""
        if spare_s < 0:
            return "Time is short: come down in the ring, with {airbrake}"
        if spare_m < 4:
            if not inside:
                return "Only just enough height: head for the ring"
            return "Circle gently inside the ring, and level the wings to land"
        return "This is lift: bank about 35°, and circle in it" * (motion.vario_m_s > 0.1)

    def lack(self) -> str:
        return "You hadn't landed." if self._flown else "You never flew."
