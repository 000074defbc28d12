"""Shaping the ground for runways and ridges."""

import math

import numpy as np

from game.physics.records import Floats
from game.world.description import Place, RidgeTable
from game.world.grids import Grid, ease, window
from game.world.runways import VERGE_M, Runway

_BLEND_M = 260.0
_RIDGE_FACE, _RIDGE_BACK = 2.9, 5.0  # the run of each side for each metre of height


def axes_of(place: Place) -> tuple[Floats, Floats, Floats]:
    """Its center, and the directions ahead and to the right."""
    north, east = (
        math.cos(math.radians(place.heading_deg)),
        math.sin(math.radians(place.heading_deg)),
    )
    return (
        np.array([place.north_m, place.east_m]),
        np.array([north, east]),
        np.array([-east, north]),
    )


def level_ground(elevation_m: Grid, cell_m: float, runway: Runway) -> None:
    """Cut and fill the grid, so that the runway and its verges lie in one plane."""
    table = runway.table
    # A cell's diagonal more, since a triangle is level only if all its corners are.
    margin_m = VERGE_M + 1.5 * cell_m
    ends_m, sides_m = table.length_m / 2 + margin_m, table.width_m / 2 + margin_m
    sides_m += runway.apron_m
    cells, offsets_m = window(
        len(elevation_m), cell_m, runway.center_m, ends_m + sides_m + _BLEND_M
    )
    along_m, across_m = offsets_m @ runway.along, offsets_m @ runway.right
    beyond_m = np.hypot(
        np.maximum(abs(along_m) - ends_m, 0), np.maximum(abs(across_m) - sides_m, 0)
    )
    ground_m = elevation_m[cells]
    rise = math.tan(math.radians(table.slope_deg))
    lowest_m = 3 + abs(rise) * ends_m
    altitude_m = table.altitude_m or max(round(float(ground_m[beyond_m == 0].mean())), lowest_m)
    plane_m = altitude_m + np.clip(along_m, -ends_m, ends_m) * rise
    elevation_m[cells] = plane_m + (ground_m - plane_m) * ease(beyond_m / _BLEND_M)


def raise_ridge(elevation_m: Grid, cell_m: float, ridge: RidgeTable) -> None:
    center_m, facing, along = axes_of(ridge)
    foot_m = _RIDGE_BACK * ridge.altitude_m
    cells, offsets_m = window(len(elevation_m), cell_m, center_m, ridge.length_m / 2 + 2 * foot_m)
    ahead_m, past_end_m = (
        offsets_m @ facing,
        np.maximum(abs(offsets_m @ along) - ridge.length_m / 2, 0),
    )
    down = np.where(ahead_m > 0, ahead_m / (_RIDGE_FACE * ridge.altitude_m), -ahead_m / foot_m)
    share = ease(1 - np.hypot(down, past_end_m / foot_m))
    elevation_m[cells] += share * (ridge.altitude_m - elevation_m[cells])
