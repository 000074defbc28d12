"""Seeded hills, lakes, mountains and a sea that repeat without a seam."""

import math

import numpy as np
from numpy.typing import NDArray

from game.physics.kernel import kernel
from game.physics.records import Floats
from game.physics.vector import clamp
from game.world.erosion import eroded

CELLS = 2048
CELL_M = 20.0

_LATTICE = 256
_OUT_OF_THE_SEAS_REACH = 0.21  # noise is within ±√½, so `_rolling` is within ±1.39


def generate_elevation(seed: int, relief_m: float) -> NDArray[np.float32]:
    """Metres above the water, as [north, east]. The beds of lakes and the sea are negative."""
    random = np.random.RandomState(seed % 2**32)
    angles = random.uniform(0, math.tau, (_LATTICE, _LATTICE))
    elevation = np.empty((CELLS, CELLS), np.float32)
    _fill(elevation, np.stack([np.cos(angles), np.sin(angles)], axis=-1), float(relief_m))
    return eroded(elevation, random)


@kernel
def _fill(elevation: NDArray[np.float32], gradients: Floats, relief_m: float) -> None:
    for row in range(CELLS):
        for column in range(CELLS):
            elevation[row, column] = relief_m * _land(gradients, row / CELLS, column / CELLS)


@kernel
def _land(gradients: Floats, north: float, east: float) -> float:
    """Height as a share of the relief, at a place given in shares of the tile."""
    # Bending the coordinates hides the noise's grid.
    u = north + 0.022 * _noise(gradients, north + 0.37, east + 0.11, 7)
    v = east + 0.022 * _noise(gradients, north + 0.71, east + 0.53, 7)
    # The sea lies to the south-west of the origin, and the mountains far from the sea.
    inland = 0.5 - 0.25 * (math.cos(math.tau * (u + 0.13)) + math.cos(math.tau * (v + 0.2)))
    mountains = _ease((inland + 0.5 * _noise(gradients, u, v, 4) - 0.36) / 0.42)
    valley = _ease(abs(_noise(gradients, u + 0.13, v + 0.06, 5)) / 0.26)
    hills = 0.55 + _rolling(gradients, u, v)
    height: float = (0.03 + 0.17 * valley) * hills - 0.028 * (1.0 - valley) ** 2.0
    if mountains > 0.0:
        height += mountains * (0.14 + 1.1 * valley) * _ridges(gradients, u, v)
    if inland > _OUT_OF_THE_SEAS_REACH:
        return height
    # High ground meets the sea in cliffs, and low ground in beaches.
    offshore = 0.125 - inland + 0.06 * _rolling(gradients, u + 0.4, v + 0.7)
    width = 0.0016 + 0.05 * _ease(0.5 + 2.5 * _noise(gradients, u + 0.5, v + 0.2, 6))
    return height + (min(height, -0.025) - height) * _ease(offshore / width)


@kernel
def _rolling(gradients: Floats, north: float, east: float) -> float:
    """Octaves that fade in the hollows, where soil gathers."""
    total, amplitude, waves = 0.0, 1.0, 15
    for _ in range(6):
        total += amplitude * _noise(gradients, north, east, waves) * clamp(0.8 + total, 0.35, 1.1)
        amplitude, waves = 0.44 * amplitude, 2 * waves + 1
    return total


@kernel
def _ridges(gradients: Floats, north: float, east: float) -> float:
    """Sharp crests, with the finer ones growing on the coarser."""
    total, weight, amplitude, waves = 0.0, 1.0, 0.5, 9
    for _ in range(7):
        value = _noise(gradients, north + 0.29, east + 0.83, waves)
        crest = (1.0 - 1.3 * math.sqrt(value * value + 0.0004)) ** 2.0
        total += amplitude * weight * crest
        weight = clamp(1.4 * crest * weight, 0.0, 1.0)
        amplitude, waves = 0.46 * amplitude, 2 * waves + 1
    return total


@kernel
def _noise(gradients: Floats, north: float, east: float, waves: int) -> float:
    """Gradient noise with this many cells across the tile."""
    x, y = (north - math.floor(north)) * waves, (east - math.floor(east)) * waves
    row, column = int(x), int(y)
    x, y = x - row, y - column
    next_row = row + 1 if row + 1 < waves else 0
    next_column = column + 1 if column + 1 < waves else 0
    a = _corner(gradients, row + waves, column, x, y)
    b = _corner(gradients, next_row + waves, column, x - 1.0, y)
    c = _corner(gradients, row + waves, next_column, x, y - 1.0)
    d = _corner(gradients, next_row + waves, next_column, x - 1.0, y - 1.0)
    u, v, twist = _ease(x), _ease(y), a - b - c + d
    return a + u * (b - a) + v * (c - a) + u * v * twist


@kernel
def _corner(gradients: Floats, row: int, column: int, x: float, y: float) -> float:
    row, column = row & (_LATTICE - 1), column & (_LATTICE - 1)
    return float(gradients[row, column, 0] * x + gradients[row, column, 1] * y)


@kernel
def _ease(share: float) -> float:
    share = clamp(share, 0.0, 1.0)
    return share * share * share * (share * (6.0 * share - 15.0) + 10.0)
