"""Runways: where they lie, the ground that is levelled for them, and their lights."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.physics.records import GRASS, PAVEMENT, RUNWAY, Floats, Records
from game.world.description import RunwayTable

Span = tuple[float, float]

GLIDE_SLOPE_RAD = math.radians(3.0)
# Each light turns from red to white at this angle off the glide slope, from the runway outward.
_PAPI_STEPS_RAD = np.radians([0.5, 1 / 6, -1 / 6, -0.5])
VERGE_M = 45.0  # level ground on every side


@dataclass(frozen=True, eq=False)
class Runway:
    """One direction of a strip. Positions are north and east."""

    table: RunwayTable
    heading_deg: float
    apron_m: float = 0.0  # the width of level ground for buildings; 0 with none

    @property
    def number(self) -> str:
        return f"{round(self.heading_deg / 10) % 36 or 36:02d}"

    @property
    def name(self) -> str:
        return f"{self.table.name} {self.number}".strip()

    @property
    def along(self) -> Floats:
        heading_rad = math.radians(self.heading_deg)
        return np.array([math.cos(heading_rad), math.sin(heading_rad)])

    @property
    def right(self) -> Floats:
        return self.along[::-1] * (-1, 1)

    @property
    def rise(self) -> float:
        """For each metre along it."""
        way = math.cos(math.radians(self.heading_deg - self.table.heading_deg))
        return way * math.tan(math.radians(self.table.slope_deg))

    @property
    def center_m(self) -> Floats:
        return np.array([self.table.north_m, self.table.east_m])

    @property
    def aiming_m(self) -> float:
        """How far past the threshold the glide slope meets the ground."""
        return min(0.2 * self.table.length_m, 300.0)

    @property
    def apron_start_m(self) -> float:
        return 0.12 * self.table.length_m

    @property
    def tower_m(self) -> Floats:
        return self.place_m(self.apron_start_m + 270, self.table.width_m / 2 + self.apron_m + 10)

    @property
    def windsock_m(self) -> Floats:
        return self.place_m(0.55 * self.aiming_m, -self.table.width_m / 2 - 22)

    @property
    def has_papi(self) -> bool:
        return self.table.surface == "paved" if self.table.papi is None else self.table.papi

    def place_m(self, past_threshold_m: float, right_m: float = 0.0) -> Floats:
        along_m = past_threshold_m - self.table.length_m / 2
        return self.center_m + self.along * along_m + self.right * right_m

    def locate(self, place_m: Floats, period_m: float = math.inf) -> tuple[float, float]:
        """How far a place is past the threshold, and right of the center line."""
        offset_m = nearest_repeat(place_m[:2] - self.center_m, period_m)
        return float(offset_m @ self.along) + self.table.length_m / 2, float(offset_m @ self.right)

    def pads_m(self) -> list[tuple[Span, Span]]:
        """An apron and two taxiways, each by how far along and how far right it runs."""
        if not self.apron_m or self.table.surface != "paved":
            return []
        start_m, edge_m = self.apron_start_m, self.table.width_m / 2
        taxiways = [
            ((start_m + at_m, start_m + at_m + 20), (edge_m, edge_m + 55)) for at_m in (0, 230)
        ]
        return [((start_m, start_m + 250), (edge_m + 55, edge_m + self.apron_m + 6)), *taxiways]

    def papi_places_m(self) -> list[Floats]:
        edge_m = self.table.width_m / 2 + 15
        return [self.place_m(self.aiming_m, -edge_m - 9 * index) for index in range(4)]


def nearest_repeat(offset_m: Floats, period_m: float) -> Floats:
    return offset_m if period_m == math.inf else offset_m - period_m * np.round(offset_m / period_m)


def papi_whites(past_threshold_m: float, height_m: float, runway: Runway) -> NDArray[np.bool_]:
    """Which of the four lights show white to an eye this high above them."""
    angle_rad = math.atan2(height_m, runway.aiming_m - past_threshold_m)
    return angle_rad > GLIDE_SLOPE_RAD + _PAPI_STEPS_RAD


def both_ends(tables: list[RunwayTable], built_up: bool = False) -> list[Runway]:
    runways = []
    for table in tables:
        usual = built_up and table.length_m >= 250
        apron_m = 0.0
        if usual if table.buildings is None else table.buildings:
            apron_m = 110.0 if table.surface == "paved" else 12.0
        runways += [Runway(table, (table.heading_deg + turn) % 360, apron_m) for turn in (0, 180)]
    return runways


def runway_records(runways: list[Runway]) -> Records:
    rows = [
        (
            runway.center_m,
            runway.along,
            runway.table.length_m / 2,
            runway.table.width_m / 2,
            PAVEMENT if runway.table.surface == "paved" else GRASS,
        )
        for runway in runways[::2]
    ]
    for runway in runways[::2]:
        for along_m, across_m in runway.pads_m():
            middle_m = runway.place_m(sum(along_m) / 2, sum(across_m) / 2)
            sizes_m = (along_m[1] - along_m[0]) / 2, (across_m[1] - across_m[0]) / 2
            rows.append((middle_m, runway.along, *sizes_m, PAVEMENT))
    return np.array(rows, RUNWAY)
