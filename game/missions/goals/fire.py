"""The goal of laying a load of water along a fire's front."""

import math

from game.missions.goals.goal import Line, Moment
from game.missions.goals.places import Drop
from game.missions.grading import grade_of, share_of
from game.missions.tables.goals import DropTable
from game.missions.tables.work import FireTable
from game.pilots.autopilot import sense, turn_between
from game.sim.commands import Controls
from game.sim.vehicle import Vehicle

_LOW_M, _TOO_HIGH_M = 60.0, 180.0  # from higher, the water comes down as mist


class Fire(Drop):
    """The front is as long as the target's radius, and can be flown either way."""

    def __init__(self, table: FireTable, vehicle: Vehicle, store: int) -> None:
        target = table.model_dump(exclude={"heading_deg"})
        super().__init__(DropTable(**target), vehicle, store)
        self.title = "Put out the fire"
        self.line = Line(self.place_m, math.radians(table.heading_deg))
        self._release: tuple[float, float] | None = None  # the height, and the angle to the front

    def watch(self, moment: Moment) -> None:
        vehicle = moment.vehicle
        carried, motion = vehicle.state.stores[self.store], vehicle.motion
        if carried["dropped"] and not self._release:
            off_rad = turn_between(2 * self.line.heading_rad, 2 * sense(motion).track_rad) / 2
            self._release = float(self.place_m[2] - motion.position_ned_m[2]), abs(off_rad)
        super().watch(moment)
        if self.done and self._release:
            (height_m, off_rad), at_m = self._release, carried["position_ned_m"]
            miss_m, off_deg = math.dist(at_m[:2], self.place_m[:2]), math.degrees(off_rad)
            height = vehicle.units.height.words(height_m)
            self.grade = grade_of(
                ("Miss", f"{miss_m:.0f} m", 50, share_of(miss_m / self.radius_m, 0.08, 0.8)),
                ("Along the front", f"{off_deg:.0f}° off", 25, share_of(off_deg, 5, 50)),
                ("Height", height, 25, share_of(height_m, _LOW_M, _TOO_HIGH_M)),
            )

    def advice(self, vehicle: Vehicle, controls: Controls) -> str:
        if vehicle.state.stores[self.store]["dropped"]:
            return "It's away, and you are lighter. Climb clear of the smoke"
        here_m = vehicle.motion.position_ned_m
        near = math.dist(here_m[:2], self.place_m[:2]) < 15 * vehicle.motion.airspeed_m_s
        high = self.place_m[2] - here_m[2] > (_LOW_M + _TOO_HIGH_M) / 2
        return "Lower, or the water will blow away" * bool(near and high)
