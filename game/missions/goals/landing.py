"""The goal of landing on a runway."""

import math

from game.missions.goals.goal import Goal, Moment, on_the_ground_m
from game.missions.grading import RollOut, Touchdown, grade_landing
from game.missions.tables.goals import LandTable
from game.physics.landing import STOPPED_M_S
from game.physics.records import Floats
from game.pilots.autopilot import Senses, sense, turn_between
from game.sim.ending import damage_words
from game.sim.vehicle import Vehicle
from game.units import distance_words

_FLOAT_S, _ZONE_S = 1.5, 5.0  # at approach speed
_TOUCH_AND_GO_S = 1.0


class Land(Goal):
    place_m: Floats

    def __init__(self, table: LandTable, vehicle: Vehicle) -> None:
        self.runway = runway = vehicle.world.runway(table.runway)
        self.stops, speed_m_s = table.stop, vehicle.aircraft.approach_m_s
        self.title = f"{'Land' if table.stop else 'Touch and go'} on {runway.name}"
        self.zone_m = table.zone_m or _ZONE_S * speed_m_s
        self.middle_m = runway.aiming_m + _FLOAT_S * speed_m_s if table.at_m is None else table.at_m
        self.aiming_m = self.middle_m - _FLOAT_S * speed_m_s
        self.place_m = on_the_ground_m(vehicle, *runway.place_m(self.aiming_m).tolist())
        self.touch: Touchdown | None = None
        self._landings: int | None = None
        self._extra_bounces, self._roll = 0, RollOut()

    def watch(self, moment: Moment) -> None:
        vehicle, motion = moment.vehicle, moment.vehicle.motion
        landings, self._landings = self._landings, motion.landings
        if not motion.on_ground:
            if motion.height_m > 3 * vehicle.aircraft.shape.radius_m:
                self.touch = None  # gone round
            return
        fresh = landings is not None and landings != self._landings
        self.arrived = bool(fresh or self.touch)
        if not self.arrived:
            return
        now = sense(motion)
        past_m, right_m = self.runway.locate(motion.position_ned_m, vehicle.world.period_m)
        self.failure = self._off_the_runway(past_m, right_m, now)
        sink_m_s = motion.touchdown_sink_m_s
        if self.touch is None:
            drift_rad = turn_between(now.heading_rad, now.track_rad)
            long_m, self._extra_bounces = past_m - self.middle_m, 0
            self.touch = Touchdown(sink_m_s, right_m, long_m, now.indicated_m_s, drift_rad)
            self._roll = RollOut()
        elif fresh:  # after so long a hop that it counted as another landing
            self._extra_bounces = self.touch.bounces + 1
        self.touch = self.touch._replace(
            sink_m_s=max(self.touch.sink_m_s, sink_m_s),
            bounces=self._extra_bounces + motion.bounces,
        )
        table = self.runway.table
        self._roll = RollOut(
            max(self._roll.wander_m, abs(right_m) - abs(self.touch.right_m)),
            max(self._roll.swerve_rad, motion.swerve_rad),
            self._roll.left_runway or abs(right_m) > table.width_m / 2 or past_m > table.length_m,
        )
        settled = motion.grounded_s > _TOUCH_AND_GO_S
        if not self.failure and (now.ground_m_s < STOPPED_M_S if self.stops else settled):
            sizes = vehicle.aircraft.traits.stall_flaps_m_s, table.width_m, self.zone_m
            damage = next(iter(damage_words(motion.damage)), "")
            self.done = True
            self.grade = grade_landing(self.touch, self._roll, *sizes, damage, vehicle.units)

    def _off_the_runway(self, past_m: float, right_m: float, now: Senses) -> str:
        table, side = self.runway.table, "right" if right_m > 0 else "left"
        if self.touch is None:
            if abs(right_m) > max(table.width_m / 2, -past_m):  # or else it is mainly short
                return (
                    f"You touched down {distance_words(abs(right_m))} {side} of the center line. "
                    "Line up early, with small banks."
                )
            if past_m < 0:
                return (
                    f"You touched down {distance_words(-past_m)} short of the runway. "
                    "Stay higher on the approach."
                )
            if (
                abs(turn_between(now.track_rad, math.radians(self.runway.heading_deg)))
                > math.pi / 2
            ):
                return f"You landed the wrong way. The goal is {self.runway.name}."
        if abs(right_m) > table.width_m / 2 + 5:
            return f"You ran off the {side} side. Steer with {{rudder_left}} and {{rudder_right}}."
        if past_m > table.length_m + 10:
            return (
                "You ran off the end. Touch down sooner, "
                "close the throttle with {throttle_down}, and hold {brake}."
            )
        return ""

    def lack(self) -> str:
        return (
            "You didn't stop. Close the throttle and hold {brake}."
            if self.touch
            else super().lack()
        )
