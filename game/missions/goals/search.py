"""The goal of finding a lost boat or walker, and flying over them to fix their place."""

import math

import numpy as np

from game.missions.goals.goal import Goal, Moment, on_the_ground_m
from game.missions.grading import grade_of, share_of
from game.missions.tables.work import SearchTable
from game.physics.records import Floats
from game.pilots.autopilot import sense
from game.sim.commands import Controls
from game.sim.vehicle import Vehicle
from game.units import clock_words, distance_words

# In ranges of sight: how near they hear the engine and light a flare, and how near a pass must be.
FLARE, PASS = 1.6, 0.35


class Search(Goal):
    """Its `place_m` is the middle of the area, until they are sighted."""

    place_m: Floats
    any_height = unhurried = True

    def __init__(self, table: SearchTable, vehicle: Vehicle) -> None:
        self.lost, self.title = table.lost, f"Find the {table.lost}"
        self.middle_m = self.place_m = on_the_ground_m(vehicle, table.north_m, table.east_m)
        self.at_m = on_the_ground_m(vehicle, *(self.middle_m[:2] + table.offset_m).tolist())
        self.radius_m, self.sight_m = table.radius_m, table.sight_m
        self.sighted = False
        self._searched_s = self._searched_m = 0.0
        self._nearest_m = math.inf

    def watch(self, moment: Moment) -> None:
        vehicle, here_m = moment.vehicle, moment.vehicle.motion.position_ned_m
        if vehicle.motion.on_ground:
            return
        if not self.sighted:
            if self._searched_s or math.dist(here_m[:2], self.middle_m[:2]) < self.radius_m:
                self._searched_s += moment.dt_s
                self._searched_m += sense(vehicle.motion).ground_m_s * moment.dt_s
            if math.dist(here_m, self.at_m) < self.sight_m:
                self.sighted, self.any_height, self.place_m = True, False, self.at_m
                self.title = f"Fly over the {self.lost}"
            return
        off_m, height_m = math.dist(here_m[:2], self.at_m[:2]), float(self.at_m[2] - here_m[2])
        nearest_m, self._nearest_m = self._nearest_m, off_m
        if not nearest_m < min(off_m, PASS * self.sight_m):
            return
        # An orderly search crosses the area, and then flies round it once.
        thorough_m = self.radius_m + math.tau * max(self.radius_m - self.sight_m, self.sight_m / 2)
        searched = share_of(self._searched_m / thorough_m, 0.4, 2.0)
        self.done = True
        self.grade = grade_of(
            ("Found in", clock_words(self._searched_s), 50, searched),
            (
                "Pass",
                f"{distance_words(off_m)} off",
                30,
                share_of(off_m / self.sight_m, 0.05, PASS),
            ),
            (
                "Height",
                vehicle.units.height.words(height_m),
                20,
                share_of(height_m / self.sight_m, 0.25, 0.9),
            ),
        )

    def advice(self, vehicle: Vehicle, controls: Controls) -> str:
        here_m = vehicle.motion.position_ned_m
        if self.sighted:
            return f"There is the {self.lost}. Fly right over, and low, to fix the place"
        if math.dist(here_m[:2], self.middle_m[:2]) > 1.2 * self.radius_m:
            return ""
        if vehicle.motion.height_m > 0.7 * self.sight_m:
            return f"Too high to make anyone out: come down to {{{0.35 * self.sight_m:.0f} m}}"
        if math.dist(here_m, self.at_m) < FLARE * self.sight_m:
            north_m, east_m, _ = np.subtract(self.at_m, here_m).tolist()
            turns = (math.atan2(east_m, north_m) - sense(vehicle.motion).heading_rad) / math.tau
            where = ("ahead", "to your right", "behind you", "to your left")[round(4 * turns) % 4]
            return f"A flare, {where}!"
        return "Sweep the area inside the posts, and look out for a flare"
