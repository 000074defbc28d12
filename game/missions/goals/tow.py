"""The goal of towing a glider up to its height, with the player in the tug."""

import math

from game.missions.goals.goal import Goal, Moment, on_the_ground_m
from game.missions.grading import grade_of, share_of
from game.missions.tables.work import TowTable
from game.physics.records import Floats
from game.pilots.autopilot import sense
from game.pilots.tug import tow_speed_m_s
from game.sim.commands import Controls
from game.sim.events import FATES, Fate
from game.sim.vehicle import Vehicle
from game.units import distance_words

_SPEED_BAND, _GENTLE_RAD = 0.12, math.radians(22)
_ALOFT_M = 15.0
_LOST: dict[Fate, str] = {
    "released": "The glider let go too soon.",
    "dropped": "The glider was cast off too soon. Its pilot lets go, at the height.",
    "broke": "The rope's weak link broke. Climb steadily, and turn gently.",
}


class Tow(Goal):
    place_m: Floats
    any_height = True

    def __init__(self, table: TowTable, vehicle: Vehicle, glider: Vehicle) -> None:
        self.glider, self.radius_m = glider, table.radius_m
        self.place_m = on_the_ground_m(vehicle, table.north_m, table.east_m)
        self.speed_m_s = tow_speed_m_s(vehicle.aircraft, glider.aircraft)
        self._from_m = -float(glider.motion.position_ned_m[2])
        self._to_m, self._climbed = glider.motion.release_altitude_m, 0.0
        self.title = f"Tow up to {{{self._to_m:.0f} m}}"
        self._aloft_s = self._on_speed_s = self._gentle_s = 0.0

    @property
    def share_done(self) -> float:
        return min(max(self._climbed, 0), 1)

    def watch(self, moment: Moment) -> None:
        towed, motion = self.glider.motion, moment.vehicle.motion
        self._climbed = (-float(towed.position_ned_m[2]) - self._from_m) / (
            self._to_m - self._from_m
        )
        if motion.height_m > _ALOFT_M:
            now, dt_s = sense(motion), moment.dt_s
            self._aloft_s += dt_s
            self._on_speed_s += dt_s * (abs(now.indicated_m_s / self.speed_m_s - 1) < _SPEED_BAND)
            self._gentle_s += dt_s * (abs(now.roll_rad) < _GENTLE_RAD)
        if towed.rope_m:
            return
        if self.glider.over or self._climbed < 0.97:
            crashed = "The glider crashed on your rope." * self.glider.over
            self.failure = crashed or _LOST[FATES[towed.cable_fate]]
            return
        on_speed, gentle = (
            each / max(self._aloft_s, 1e-9) for each in (self._on_speed_s, self._gentle_s)
        )
        off_m = math.dist(towed.position_ned_m[:2], self.place_m[:2])
        self.done = True
        self.grade = grade_of(
            ("On speed", f"{on_speed:.0%} of it", 40, share_of(on_speed, 0.97, 0.2)),
            ("Gentle turns", f"{gentle:.0%} of it", 25, share_of(gentle, 0.99, 0.6)),
            (
                "From the beacon",
                distance_words(off_m),
                35,
                share_of(off_m / self.radius_m, 1, 4),
            ),
        )

    def advice(self, vehicle: Vehicle, controls: Controls) -> str:
        now, wanted = sense(vehicle.motion), f"{{{self.speed_m_s:.0f} m/s}}"
        if vehicle.motion.height_m < _ALOFT_M:
            return f"Open the throttle gently with {{throttle_up}}, and lift off near {wanted}"
        if abs(now.roll_rad) > _GENTLE_RAD:
            return "Less bank: the glider can't follow a tight turn"
        if abs(off := now.indicated_m_s / self.speed_m_s - 1) > 0.8 * _SPEED_BAND:
            return (
                f"Too fast: raise the nose for {wanted}" if off > 0 else f"Too slow: hold {wanted}"
            )
        return ""
