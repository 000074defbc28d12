"""Helpers for square grids that repeat."""

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[np.float32]
Mask = NDArray[np.bool_]


def blurred(grid: Grid, doublings: int = 1) -> Grid:
    for reach in 2 ** np.arange(doublings):
        for axis in (0, 1):
            grid = 0.5 * grid + 0.25 * (np.roll(grid, reach, axis) + np.roll(grid, -reach, axis))
    return grid


def doubled(grid: Grid) -> Grid:
    """With a point added between every two."""
    taller = np.empty((2 * len(grid), grid.shape[1]), np.float32)
    taller[::2], taller[1::2] = grid, (grid + np.roll(grid, -1, axis=0)) / 2
    both = np.empty((len(taller), 2 * grid.shape[1]), np.float32)
    both[:, ::2], both[:, 1::2] = taller, (taller + np.roll(taller, -1, axis=1)) / 2
    return both


def slopes(grid: Grid, cell_m: float) -> tuple[Grid, Grid]:
    """The rise for each metre north, and east."""
    north, east = (np.roll(grid, -1, axis) - np.roll(grid, 1, axis) for axis in (0, 1))
    return north / np.float32(2 * cell_m), east / np.float32(2 * cell_m)


def noise(random: np.random.RandomState, size: int, longest: float, falloff: float) -> Grid:
    """With a deviation of 1. It is strongest at `longest` waves across the grid, and fewer."""
    counts = np.fft.rfftfreq(size, 1 / size)
    waves = np.hypot(counts[:, None], counts)
    rows = np.minimum(np.arange(size), np.arange(size, 0, -1))  # southward waves mirror the others
    spectrum = np.fft.rfft2(random.normal(size=(size, size)).astype(np.float32))
    spectrum *= ((waves > 0) * (waves**2 + longest**2) ** (-falloff / 2))[rows]
    field = np.fft.irfft2(spectrum * np.exp(-((waves / (0.35 * size)) ** 2))[rows])
    return np.asarray(field / field.std(), np.float32)


def ease(share: NDArray[np.floating]) -> Grid:
    share = np.clip(share, 0, 1)
    return np.asarray(share * share * (3 - 2 * share), np.float32)


def window(
    size: int, cell_m: float, center_m: NDArray[np.float64], reach_m: float
) -> tuple[tuple[NDArray[np.intp], ...], NDArray[np.float64]]:
    """An index for the points round a place, and their offsets from it as [north, east, 2]."""
    reach = min(int(reach_m / cell_m) + 2, size // 2)
    rows, columns = (round(at_m / cell_m) + np.arange(-reach, reach) for at_m in center_m)
    offsets_m = np.stack(np.meshgrid(rows, columns, indexing="ij"), -1) * cell_m - center_m
    return np.ix_(rows % size, columns % size), offsets_m
