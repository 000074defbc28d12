"""The goal of a photograph, taken from a side window as its subject goes by."""

import math

from game.missions.goals.goal import Goal, Moment, on_the_ground_m
from game.missions.grading import grade_of, share_of
from game.missions.tables.work import PhotoTable
from game.physics.ground import clear_share
from game.physics.records import Floats
from game.pilots.autopilot import sense, turn_between
from game.sim.commands import Controls
from game.sim.vehicle import Vehicle
from game.units import distance_words

BEST_RANGE, BEST_DOWN_RAD = 0.5, math.radians(20)  # the first is a share of the whole range
_STEEPEST_RAD, _MOST_BANK_RAD = math.radians(65), math.radians(35)


class Photo(Goal):
    place_m: Floats
    unhurried = True

    def __init__(self, table: PhotoTable, vehicle: Vehicle) -> None:
        self.name, self.title = table.name, f"Photograph {table.name or 'the sight'}"
        self.place_m = on_the_ground_m(vehicle, table.north_m, table.east_m)
        self.range_m, self.best_m = table.range_m, BEST_RANGE * table.range_m
        self.altitude_m = self.best_m * math.tan(BEST_DOWN_RAD) - float(self.place_m[2])
        self.side = {"left": -1, "either": 0, "right": 1}[table.side]  # of the aircraft
        self._ahead, self._fault = False, ""

    def _view(self, vehicle: Vehicle) -> tuple[float, float, float]:
        """The distance over the ground, and the angles right of the track and below the level."""
        north_m, east_m, down_m = (self.place_m - vehicle.motion.position_ned_m).tolist()
        right_rad = turn_between(sense(vehicle.motion).track_rad, math.atan2(east_m, north_m))
        distance_m = math.hypot(north_m, east_m)
        return distance_m, right_rad, math.atan2(down_m, distance_m)

    def watch(self, moment: Moment) -> None:
        vehicle = moment.vehicle
        distance_m, right_rad, down_rad = self._view(vehicle)
        was_ahead, self._ahead = self._ahead, abs(right_rad) < math.pi / 2
        if abs(right_rad) < 1:
            self._fault = ""
        abeam = was_ahead and not self._ahead and not vehicle.motion.on_ground
        if not abeam or distance_m > 2 * self.range_m:
            return
        bank_rad = abs(sense(vehicle.motion).roll_rad)
        faults = {
            "Too far off for a picture": distance_m > self.range_m,
            "Right over it, the window shows nothing": down_rad > _STEEPEST_RAD,
            "The camera is on the other side": self.side * right_rad < 0,
            "The wing was in the way": bank_rad > _MOST_BANK_RAD,
            "The land was in the way": self._hidden(vehicle),
        }
        self._fault = next((words for words, found in faults.items() if found), "")
        if self._fault:
            return
        off = abs(distance_m / self.best_m - 1)
        tilt_deg, bank_deg = math.degrees(abs(down_rad - BEST_DOWN_RAD)), math.degrees(bank_rad)
        self.done = True
        self.grade = grade_of(
            ("Distance", distance_words(distance_m), 40, share_of(off, 0.1, 1.0)),
            ("Looking down", f"{math.degrees(down_rad):.0f}°", 30, share_of(tilt_deg, 5, 35)),
            ("Wings level", f"{bank_deg:.0f}° of bank", 30, share_of(bank_deg, 4, 30)),
        )

    def _hidden(self, vehicle: Vehicle) -> bool:
        # The picture takes in what stands on the place, and its surroundings.
        top_m = self.place_m - (0, 0, 0.15 * self.range_m)
        ends_m = tuple(vehicle.motion.position_ned_m.tolist()), tuple(top_m.tolist())
        return bool(clear_share(vehicle.environment, *ends_m) < 1)

    def advice(self, vehicle: Vehicle, controls: Controls) -> str:
        if self._fault:
            return f"{self._fault}. Come round, and follow the diamond"
        distance_m, right_rad, _ = self._view(vehicle)
        if distance_m > 3 * self.range_m or abs(right_rad) > math.pi / 2:
            return ""
        side = self.side or (1 if right_rad > 0 else -1)
        window, other = ("right", "left")[::side]
        passing = side * distance_m * math.sin(right_rad) / self.best_m
        if passing < 0.6:
            return f"Steer {other} for the diamond, to pass with it off your {window} wing"
        if passing > 1.5:
            return f"Steer {window} for the diamond: this is too far off"
        return "Wings level: the picture is taken as it passes the wing tip"
