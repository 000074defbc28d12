"""The goals of getting to a place: through a gate, over a beacon, or with a payload."""

import math

import numpy as np

from game.missions.goals.goal import Goal, Moment, is_far, on_the_ground_m
from game.missions.grading import Grade, Mark
from game.missions.tables.goals import DropTable, ReachTable
from game.physics.records import Floats
from game.sim.commands import Controls
from game.sim.vehicle import Vehicle
from game.units import distance_words


class Gate(Goal):
    title = "Fly through the gate"
    place_m: Floats
    or_ahead_m: float | None = None
    moved = False

    def __init__(self, place_m: Floats, facing: Floats, radius_m: float) -> None:
        self.place_m, self.facing, self.radius_m = place_m, facing, radius_m
        self._missed = False

    def watch(self, moment: Moment) -> None:
        """The whole step's path counts, so that no speed is too high."""
        start_m = moment.from_m - self.place_m
        end_m = moment.vehicle.motion.position_ned_m - self.place_m
        before_m, after_m = float(start_m @ self.facing), float(end_m @ self.facing)
        if before_m < 0 <= after_m:
            aside_m = math.hypot(*(start_m + (end_m - start_m) * before_m / (before_m - after_m)))
            self.done, self._missed = aside_m <= self.radius_m, aside_m < 12 * self.radius_m
        self._missed &= after_m >= 0

    def advice(self, vehicle: Vehicle, controls: Controls) -> str:
        return (
            "Missed the gate. Come round and take it from the front, or hold {rewind}"
            if self._missed
            else ""
        )


class Reach(Goal):
    place_m: Floats

    def __init__(self, table: ReachTable, vehicle: Vehicle) -> None:
        self.title = f"Fly over {table.name or 'the beacon'}"
        self.place_m = on_the_ground_m(vehicle, table.north_m, table.east_m)
        self.radius_m = table.radius_m
        self.foot_m, self.altitude_m, self.guide = self.place_m, table.altitude_m, table.guide
        self.any_height, self.unhurried = table.altitude_m is None, table.altitude_m is not None
        if table.altitude_m is not None:  # so that the marker shows it
            self.place_m = np.array([table.north_m, table.east_m, -table.altitude_m])

    def watch(self, moment: Moment) -> None:
        from_m, to_m, place_m = (
            complex(*each.tolist()[:2])
            for each in (moment.from_m, moment.vehicle.motion.position_ned_m, self.place_m)
        )
        path_m = to_m - from_m
        nearest = min(max(((place_m - from_m) / path_m).real, 0), 1) if abs(path_m) > 1e-9 else 0
        self.done = abs(from_m + nearest * path_m - place_m) <= self.radius_m


class Drop(Goal):
    place_m: Floats

    def __init__(self, table: DropTable, vehicle: Vehicle, store: int) -> None:
        self.title = f"Drop on {table.name or 'the target'}"
        self.place_m = on_the_ground_m(vehicle, table.north_m, table.east_m)
        self.radius_m = table.radius_m
        self.store, self.sight, self.camp = store, table.sight, table.camp

    def watch(self, moment: Moment) -> None:
        carried = moment.vehicle.state.stores[self.store]
        if not carried["landed"]:
            self.unhurried = is_far(moment.vehicle, self.place_m)
            return
        miss_m = math.dist(carried["position_ned_m"][:2], self.place_m[:2])
        if miss_m > self.radius_m:
            self.failure = (
                f"It fell {distance_words(miss_m)} from the target. "
                "It keeps your speed as it falls, so let go early."
            )
            return
        points = round(100 * (1 - miss_m / self.radius_m))
        self.done, self.grade = True, Grade(points, (Mark("Miss", f"{miss_m:.1f} m", points, 100),))

    def advice(self, vehicle: Vehicle, controls: Controls) -> str:
        return (
            "It's away. Keep flying until it lands"
            if vehicle.state.stores[self.store]["dropped"]
            else ""
        )
