"""The goal of dynamic soaring: laps through the shear behind a ridge, and the speed they bring."""

import math

import numpy as np

from game.errors import UserError
from game.missions.goals.goal import Goal, Moment
from game.missions.skyline import tops_m
from game.missions.tables.models import LapsTable
from game.physics.readings import Readings
from game.pilots.autopilot import turn_between
from game.pilots.lap import curvature_for, lap_at
from game.sim.commands import Controls
from game.sim.vehicle import Vehicle
from game.units import radar_words

_NEAR_RADII, _NEAR_PLANE_RADII = 2.6, 0.8


class Laps(Goal):
    """Speed is over the ground, as a radar on the crest has it, and counts only near the lap."""

    flown_low = True

    def __init__(self, table: LapsTable, vehicle: Vehicle) -> None:
        lap = lap_at(
            vehicle.environment, table.north_m, table.east_m, table.radius_m, table.clockwise
        )
        if lap is None:
            raise UserError(
                "there is no shear layer over the laps' center. "
                "It needs a wind, `weather.rotor = true`, and a steep crest just upwind."
            )
        path_m = lap.place_m(np.linspace(0, math.tau, 72))
        clear_m = -path_m[:, 2] - tops_m(vehicle.world, path_m[:, :2])
        if clear_m.min() < vehicle.aircraft.shape.radius_m:
            raise UserError("the lap runs into the ground or a wood. Move it, or make it smaller.")
        self.table, self.lap = table, lap
        self.title = "Lap for speed"
        if table.count:
            self.title = f"Fly {table.count} lap{'s' * (table.count > 1)}"
        if table.speed_m_s:
            self.title = f"Reach {radar_words(table.speed_m_s)}"
        self.top_m_s = self.laps = self._flown_s = 0.0

    @property
    def share_done(self) -> float:
        table = self.table
        asked = (
            (self.laps, table.count),
            (self.top_m_s, table.speed_m_s),
            (self._flown_s, table.for_s),
        )
        return max(min(have / wanted for have, wanted in asked if wanted), 0.0)

    @property
    def score(self) -> float:
        return self.top_m_s

    @property
    def score_words(self) -> str:
        return radar_words(self.top_m_s)

    def is_near(self, motion: Readings) -> bool:
        _, out_m, over_m = self.lap.locate(motion.position_ned_m)
        return max(out_m / _NEAR_RADII, abs(over_m) / _NEAR_PLANE_RADII) < self.lap.radius_m

    def watch(self, moment: Moment) -> None:
        vehicle, motion = moment.vehicle, moment.vehicle.motion
        self._flown_s += moment.dt_s
        self.place_m = None if self.is_near(motion) else self.lap.place_m(0.0)
        if self.place_m is None:
            before, after = (
                self.lap.locate(at)[0] for at in (moment.from_m, motion.position_ned_m)
            )
            self.laps = max(self.laps + turn_between(before, after) / math.tau, 0.0)
            self.top_m_s = max(self.top_m_s, math.hypot(*motion.velocity_ned_m_s))
        self.done = self.share_done >= 1 and not vehicle.motion.on_ground
        if self.done and self.laps < 1:
            self.done = False
            if self.table.for_s:
                self.failure = "You flew no whole lap. Follow the hoops round."

    def advice(self, vehicle: Vehicle, controls: Controls) -> str:
        motion, radius_m = vehicle.motion, self.lap.radius_m
        if not self.is_near(motion):
            return "Too far from the shear: fly back to the marker, over the crest"
        _, out_m, over_m = self.lap.locate(motion.position_ned_m)
        if over_m > 0.3 * radius_m:
            return "Above the lap: bank more"
        if over_m < -0.3 * radius_m:
            return "Under the lap: bank less, and pull"
        if out_m <= 1.45 * radius_m:
            return ""
        # A steady pull only makes a small circle in the wrong place.
        if curvature_for(self.lap, motion) * radius_m < 1:
            return "Stop pulling, and run back to the hoops"
        return "Wide of the hoops: pull harder with {nose_up}"

    def lack(self) -> str:
        return f"You flew {self.laps:.1f} laps, and reached {radar_words(self.top_m_s)}."
