"""Streams cutting valleys, by the stream-power law in Braun and Willett's implicit form."""

import math

import numpy as np
from numpy.typing import NDArray

from game.physics.kernel import kernel
from game.world.grids import Grid, blurred, doubled

_ROUNDS = 10
_CUTTING = 0.034
_NOISES = 4099

Cells = NDArray[np.int32]


def eroded(elevation_m: Grid, random: np.random.RandomState) -> Grid:
    before = np.ascontiguousarray(elevation_m[::2, ::2])
    land = before.copy()
    outlets, inflows, catchments, downhill = np.empty((4, land.size), np.int32)
    for _ in range(_ROUNDS):
        # A little chance in where the water turns keeps streams off the grid's axes.
        slope_noise = np.resize(random.uniform(0.55, 1.45, _NOISES), _NOISES + 9).astype(np.float32)
        inflows[:], catchments[:] = 0, 1
        _cut(land.ravel(), len(land), slope_noise, outlets, inflows, catchments, downhill)
        land += 0.22 * (blurred(land) - land)
    worn: Grid = elevation_m + doubled(land - before)
    return worn


@kernel
def _cut(
    land: Grid,
    size: int,
    slope_noise: Grid,
    outlets: Cells,
    inflows: Cells,
    catchments: Cells,
    downhill: Cells,
) -> None:
    """`downhill` is to list every cell after all that drain into it."""
    for row in range(size):
        for column in range(size):
            outlet = cell = row * size + column
            steepest, first_noise = 0.0, 9 * cell % _NOISES
            for way in range(9):
                north, east = way // 3 - 1, way % 3 - 1
                other = ((row + north) & (size - 1)) * size + ((column + east) & (size - 1))
                fall = (land[cell] - land[other]) * (0.707 if north and east else 1.0)
                fall *= slope_noise[first_noise + way]
                if fall > steepest:
                    outlet, steepest = other, fall
            outlets[cell] = outlet
            inflows[outlet] += outlet != cell
    listed = 0
    for cell in range(len(land)):
        while inflows[cell] == 0:
            downhill[listed], inflows[cell], outlet = cell, -1, outlets[cell]
            listed += 1
            if outlet != cell:
                catchments[outlet] += catchments[cell]
                inflows[outlet] -= 1
            cell = outlet
    for index in range(len(land)):
        cell = downhill[len(land) - 1 - index]
        if land[cell] > 2.0:
            power = _CUTTING * math.sqrt(catchments[cell])
            land[cell] = (land[cell] + power * max(land[outlets[cell]], 2.0)) / (1.0 + power)
