"""The goal of spraying one swath of a field, low and straight."""

import math

from game.missions.goals.goal import Goal, Line, Moment, is_far, on_the_ground_m
from game.missions.grading import grade_of, share_of
from game.missions.tables.work import SprayTable
from game.physics.records import Floats
from game.pilots.autopilot import sense, turn_between
from game.sim.commands import Controls
from game.sim.vehicle import Vehicle

_ENOUGH = 0.5  # of its length
_HIGHEST = 5.0  # times the height that is wanted; from higher, the spray blows away


class Spray(Goal):
    """Its `place_m` is the near end, and the far one during the run."""

    place_m: Floats

    def __init__(self, table: SprayTable, vehicle: Vehicle) -> None:
        self.title, self.table = "Spray the swath", table
        middle_m = on_the_ground_m(vehicle, table.north_m, table.east_m)
        self.line = Line(middle_m, math.radians(table.heading_deg))
        self._legs_m = vehicle.aircraft.legs_m
        self.ends_m = [
            on_the_ground_m(vehicle, *self.line.place_m(end * table.length_m / 2).tolist())
            - (0, 0, table.height_m + self._legs_m)
            for end in (-1, 1)
        ]
        self.place_m, self._missed = self.ends_m[0], False
        self._begin_again()

    def _begin_again(self) -> None:
        self._sprayed_m = self._height_m2 = self._off_height_m2 = self._off_line_m2 = 0.0

    @property
    def share_done(self) -> float:
        return min(self._sprayed_m / self.table.length_m, 1)

    def sprays(self, place_m: Floats, height_m: float) -> bool:
        """The nozzles open by themselves, low over the swath."""
        past_m, right_m = self.line.locate(place_m)
        over = abs(past_m) <= self.table.length_m / 2 and abs(right_m) <= self.table.width_m
        return over and height_m - self._legs_m <= _HIGHEST * self.table.height_m

    def watch(self, moment: Moment) -> None:
        table, motion = self.table, moment.vehicle.motion
        past_m, right_m = self.line.locate(motion.position_ned_m)
        before_m = self.line.locate(moment.from_m)[0]
        run_m, clear_m = past_m - before_m, motion.height_m - self._legs_m
        if (
            run_m > 0
            and not motion.on_ground
            and self.sprays(motion.position_ned_m, motion.height_m)
        ):
            self._sprayed_m += run_m
            self._height_m2 += clear_m * run_m
            self._off_height_m2 += abs(clear_m - table.height_m) * run_m
            self._off_line_m2 += abs(right_m) * run_m
            self._missed = False
        if before_m <= table.length_m / 2 < past_m:
            if self.share_done >= _ENOUGH:
                self._finish(moment.vehicle)
                return
            self._missed = abs(right_m) < 5 * table.width_m
            self._begin_again()
        self.place_m = self.ends_m[self._sprayed_m > 0]
        self.unhurried = is_far(moment.vehicle, self.place_m)

    def _finish(self, vehicle: Vehicle) -> None:
        table, run_m, covered = self.table, self._sprayed_m, self.share_done
        off_line_m = self._off_line_m2 / run_m
        off_height = self._off_height_m2 / run_m / table.height_m
        height = vehicle.units.height.words(self._height_m2 / run_m)
        self.done = True
        self.grade = grade_of(
            ("Height", height, 40, share_of(off_height, 0.2, 2.5)),
            (
                "Line",
                f"{off_line_m:.1f} m off",
                40,
                share_of(off_line_m / table.width_m, 0.04, 0.6),
            ),
            ("Covered", f"{covered:.0%}", 20, share_of(covered, 0.98, _ENOUGH)),
        )

    def advice(self, vehicle: Vehicle, controls: Controls) -> str:
        table, motion, now = self.table, vehicle.motion, sense(vehicle.motion)
        past_m, right_m = self.line.locate(motion.position_ned_m)
        off_rad = turn_between(self.line.heading_rad, now.track_rad)
        to_go_m = -past_m - table.length_m / 2
        if past_m > table.length_m / 2 or abs(off_rad) > 0.5 or to_go_m > 8 * now.true_m_s:
            again = "Too little was covered. Come round and run in lower, along the arrows"
            return again * self._missed
        if abs(aside_m := right_m + 2 * now.ground_m_s * math.sin(off_rad)) > 0.3 * table.width_m:
            return f"A little {'left' if aside_m > 0 else 'right'}"
        wanted_m, clear_m = table.height_m + 0.05 * max(to_go_m, 0), motion.height_m - self._legs_m
        if clear_m + min(now.climb_m_s, 0) < 0.5 * table.height_m:
            return "Too low: ease up"
        return "Lower" if clear_m > 1.8 * wanted_m else "Hold that"
