"""A soaring task's start, turnpoint or finish."""

import cmath
import math

import numpy as np
from numpy.typing import NDArray

from game.missions.goals.goal import Moment, on_the_ground_m
from game.missions.goals.places import Reach
from game.missions.tables.goals import ReachTable
from game.missions.tables.zone import ZoneTable
from game.physics.records import Floats
from game.sim.vehicle import Vehicle

_INSIDE_M = 250.0  # how far into a sector, or past a line, its beacon stands


def _along_and_across_m(table: ZoneTable, places_m: Floats) -> NDArray[np.complex128]:
    offsets_m = places_m[..., 0] - table.north_m + 1j * (places_m[..., 1] - table.east_m)
    return np.asarray(offsets_m * cmath.rect(1, -math.radians(table.toward_deg)))


def meets(table: ZoneTable, from_m: Floats, to_m: Floats) -> NDArray[np.bool_]:
    """Whether each short step ends in the zone, or crosses its line the right way."""
    after_m = _along_and_across_m(table, to_m)
    if table.line:
        crossing = (_along_and_across_m(table, from_m).real < 0) & (after_m.real >= 0)
        return np.asarray(crossing & (np.abs(after_m.imag) <= table.radius_m))
    away_m = np.abs(after_m)
    within = np.abs(np.angle(after_m, deg=True)) <= table.half_angle_deg
    within &= ((table.from_m or 0) <= away_m) & (away_m <= table.radius_m)
    return np.asarray(within | (away_m < (table.core_m or 0)))


def spot_m(table: ZoneTable, along_m: float) -> Floats:
    """North and east of a point on its axis."""
    offset_m = cmath.rect(along_m, math.radians(table.toward_deg))
    return np.array([table.north_m + offset_m.real, table.east_m + offset_m.imag])


def _beacon(table: ZoneTable) -> tuple[float, float]:
    """How far along its axis to fly to, and a radius about there that is all within it."""
    if table.line:
        return min(_INSIDE_M, table.radius_m), min(_INSIDE_M, table.radius_m) / 5
    if table.core_m or (table.half_angle_deg == 180 and not table.from_m):
        return 0.0, table.core_m or table.radius_m
    depth_m = min(_INSIDE_M, (table.radius_m - (table.from_m or 0)) / 2)
    narrowing = math.sin(math.radians(min(table.half_angle_deg, 90)))
    return (table.from_m or 0) + depth_m, depth_m * narrowing / 2


class Zone(Reach):
    """Whoever flies to its beacon passes through it."""

    def __init__(self, table: ZoneTable, vehicle: Vehicle) -> None:
        self.table, (self._along_m, radius_m) = table, _beacon(table)
        north_m, east_m = spot_m(table, self._along_m).tolist()
        beacon = ReachTable.model_construct(north_m=north_m, east_m=east_m, radius_m=radius_m)
        super().__init__(beacon, vehicle)
        self.title = table.name or ("The line" if table.line else "The turnpoint")
        self.unhurried, self._beyond = True, False

    def lack(self) -> str:
        return f"Still to {'cross' if self.table.line else 'reach'}: {self.title}."

    def watch(self, moment: Moment) -> None:
        here_m = moment.vehicle.motion.position_ned_m
        self.done = bool(meets(self.table, moment.from_m, here_m))
        beyond = self.table.line and bool(_along_and_across_m(self.table, here_m).real >= 0)
        if beyond != self._beyond:  # the beacon leads back to the side to cross from
            place_m = spot_m(self.table, -self._along_m if beyond else self._along_m)
            self._beyond, self.place_m = beyond, on_the_ground_m(moment.vehicle, *place_m.tolist())
