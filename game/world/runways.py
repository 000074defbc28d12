"""Runways: where they lie, the ground that is levelled for them, and their lights."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.physics.records import GRASS, PAVEMENT, RUNWAY, Floats, Records
from game.world.description import RunwayTable

GLIDE_SLOPE_RAD = math.radians(3.0)
# Each light turns from red to white at this angle off the glide slope, from the runway outward.
_PAPI_STEPS_RAD = np.radians([0.5, 1 / 6, -1 / 6, -0.5])
VERGE_M = 45.0  # level ground on every side
_BLEND_M = 260.0


@dataclass(frozen=True, eq=False)
class Runway:
    """One direction of a strip. Positions are north and east."""

    table: RunwayTable
    heading_deg: float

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
    def center_m(self) -> Floats:
        return np.array([self.table.north_m, self.table.east_m])

    @property
    def aiming_m(self) -> float:
        """How far past the threshold the glide slope meets the ground."""
        return min(0.2 * self.table.length_m, 300.0)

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

    def papi_places_m(self) -> list[Floats]:
        edge_m = self.table.width_m / 2 + 15
        return [self.place_m(self.aiming_m, -edge_m - 9 * index) for index in range(4)]


def nearest_repeat(offset_m: Floats, period_m: float) -> Floats:
    return offset_m if period_m == math.inf else offset_m - period_m * np.round(offset_m / period_m)


def papi_whites(past_threshold_m: float, height_m: float, runway: Runway) -> NDArray[np.bool_]:
    """Which of the four lights show white to an eye this high above them."""
    angle_rad = math.atan2(height_m, runway.aiming_m - past_threshold_m)
    return angle_rad > GLIDE_SLOPE_RAD + _PAPI_STEPS_RAD


def both_ends(tables: list[RunwayTable]) -> list[Runway]:
    return [Runway(each, (each.heading_deg + turn) % 360) for each in tables for turn in (0, 180)]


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
    return np.array(rows, RUNWAY)


def level_ground(elevation_m: NDArray[np.float32], cell_m: float, runway: Runway) -> None:
    """Cut and fill the grid, so that the runway and its verges lie in one plane."""
    table = runway.table
    reach = min(
        math.ceil((table.length_m / 2 + VERGE_M + 2 * _BLEND_M) / cell_m), len(elevation_m) // 2
    )
    rows, columns = (round(at_m / cell_m) + np.arange(-reach, reach) for at_m in runway.center_m)
    offsets_m = np.stack(np.meshgrid(rows, columns, indexing="ij"), -1) * cell_m - runway.center_m
    along_m, across_m = offsets_m @ runway.along, offsets_m @ runway.right
    # A cell's diagonal more, since a triangle is level only if all its corners are.
    margin_m = VERGE_M + 1.5 * cell_m
    beyond_m = np.hypot(
        np.maximum(np.abs(along_m) - table.length_m / 2 - margin_m, 0),
        np.maximum(np.abs(across_m) - table.width_m / 2 - margin_m, 0),
    )
    cells = np.ix_(rows % len(elevation_m), columns % len(elevation_m))
    ground_m = elevation_m[cells]
    altitude_m = table.altitude_m or max(round(float(ground_m[beyond_m == 0].mean())), 3)
    ends_m = table.length_m / 2 + margin_m
    plane_m = altitude_m + np.clip(along_m, -ends_m, ends_m) * math.tan(
        math.radians(table.slope_deg)
    )
    share = np.clip(beyond_m / _BLEND_M, 0, 1)
    elevation_m[cells] = plane_m + (ground_m - plane_m) * share * share * (3 - 2 * share)
