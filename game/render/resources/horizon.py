"""Which patches of the ground lie behind hills."""

import math

import numpy as np

from game.physics.records import Floats
from game.world.grids import Grid, Mask

_BEARINGS = 160
_BEARINGS_RAD = np.arange(_BEARINGS) * math.tau / _BEARINGS
_OUT_CELLS = np.geomspace(8, 1600, 36)
_SPOTS = np.rint(
    _OUT_CELLS[:, None] * np.array([np.cos(_BEARINGS_RAD), np.sin(_BEARINGS_RAD)])[:, None]
).astype(np.int32)
_ACROSS = np.linspace(-1, 1, 15)  # as close as the bearings, over the widest patch
_ROUNDED_RAD = 0.014  # by which a coarse mesh may lower a crest


def behind_hills(
    heights_m: Grid, cell_m: float, camera_m: Floats, slack_m: float, tops_m: Floats, half_m: Floats
) -> Mask:
    """From anywhere within `slack_m` of the camera. `tops_m` are their tops' middles, from it."""
    size, (row, column) = len(heights_m), np.rint(camera_m[:2] / cell_m).tolist()
    rows, columns = _SPOTS[0] + int(row % size), _SPOTS[1] + int(column % size)
    ups_m = heights_m.ravel().take((rows & (size - 1)) * size + (columns & (size - 1)))
    outs_m = _OUT_CELLS * cell_m
    skylines = np.full((len(outs_m) + 1, _BEARINGS), -math.inf)  # slopes, out to each distance
    rises = (ups_m + (camera_m[2] - 1.5 * slack_m - 0.5 * cell_m)) / outs_m[:, None]
    np.maximum.accumulate(rises, out=skylines[1:])

    north_m, east_m, down_m = tops_m.T
    middle_m, corner_m = np.hypot(north_m, east_m), math.sqrt(2) * half_m + slack_m
    nearest_m, up_m = np.maximum(middle_m - corner_m, 1), slack_m - down_m
    steepest = up_m / np.where(up_m > 0, nearest_m, middle_m + corner_m)
    spread_rad = np.arcsin(corner_m / np.maximum(middle_m, corner_m))
    bearings_rad = np.arctan2(east_m, north_m) + _ACROSS[:, None] * spread_rad
    bearings = (bearings_rad * (_BEARINGS / math.tau) + _BEARINGS + 0.5).astype(int) % _BEARINGS
    lowest = skylines.take(outs_m.searchsorted(nearest_m) * _BEARINGS + bearings).min(axis=0)
    return np.asarray(steepest + _ROUNDED_RAD < lowest)
