"""Choosing the terrain's levels of detail.

The ground is a quadtree of square patches, each the same grid of cells. A patch is split while
the camera is within SPLIT_SIZES of its size. Toward the end of its range a patch's odd vertices
slide onto even ones, so it meets the next level with no crack and changes with no pop.
"""

import math

import numpy as np
from numpy.typing import NDArray

from game.physics.records import Floats

SPLIT_SIZES = 2.0
SLACK_SIZES = 0.1  # a choice holds until the camera has moved by this share of the finest patch
# In patch sizes. A finer neighbor reaches at most a diagonal past the split distance.
MORPH_SIZES = (SPLIT_SIZES + math.sqrt(2) + SLACK_SIZES / 2, 2 * SPLIT_SIZES - SLACK_SIZES)
REACH_M = 58_000.0

_SMALLEST_PATCH = 8
_AROUND = math.ceil(2 * SPLIT_SIZES) + 2
_OFFSETS = np.mgrid[-_AROUND : _AROUND + 1, -_AROUND : _AROUND + 1].reshape(2, 1, -1)


def choose_patches(
    north_m: float, east_m: float, height_m: float, finest_m: float
) -> NDArray[np.int64]:
    """Rows of (level, north, east), nearest first. Places count patches of that level."""
    top_level = max(math.ceil(math.log2(REACH_M / (2 * SPLIT_SIZES * finest_m))), 0)
    sizes_m = finest_m * 2.0 ** np.arange(top_level + 1)[:, None]
    camera = np.array([north_m, east_m])[:, None, None] / sizes_m
    places = np.floor(camera).astype(np.int64) + _OFFSETS
    height = height_m / sizes_m

    def distance(corner: NDArray[np.int64], size: int) -> Floats:
        gap = np.maximum(np.abs(corner + size / 2 - camera) - size / 2, 0)
        return np.sqrt(gap[0] ** 2 + gap[1] ** 2 + height**2)  # type: ignore[no-any-return]

    own = distance(places, 1)
    split = own < SPLIT_SIZES
    split[0] = False
    parent_split = distance(places & ~1, 2) < 2 * SPLIT_SIZES
    parent_split[-1] = True
    levels, slots = np.nonzero(parent_split & ~split)
    distances_m = (own * sizes_m)[levels, slots]
    order = np.argsort(distances_m, kind="stable")[: np.sum(distances_m < REACH_M + height_m)]
    return np.column_stack([levels, *places[:, levels, slots]])[order]


class Bounds:
    """The lowest and the highest ground in any patch."""

    def __init__(self, elevation_m: NDArray[np.float32]) -> None:
        block = min(_SMALLEST_PATCH, len(elevation_m))
        size = len(elevation_m) // block
        blocks = elevation_m.reshape(size, block, -1)
        pair = (
            np.stack([-blocks.min(axis=1), blocks.max(axis=1)])
            .reshape(2, size, size, block)
            .max(axis=3)
        )
        for axis in (1, 2):  # a patch reaches the first point of the next
            pair = np.maximum(pair, np.roll(pair, -1, axis))
        levels = [pair]
        while size > 1:
            size //= 2
            levels.append(levels[-1].reshape(2, size, 2, size, 2).max(axis=(2, 4)))
        self._sizes = np.array([level.shape[1] for level in levels])
        self._starts = np.cumsum(self._sizes**2) - self._sizes**2
        self._values = np.hstack([level.reshape(2, -1) for level in levels])

    def of(self, chosen: NDArray[np.int64], patch_cells: int) -> tuple[Floats, Floats]:
        levels = chosen[:, 0] + (patch_cells // _SMALLEST_PATCH).bit_length() - 1
        levels = np.minimum(levels, len(self._sizes) - 1)
        sizes = self._sizes[levels]
        deepest, highest = self._values[
            :, self._starts[levels] + chosen[:, 1] % sizes * sizes + chosen[:, 2] % sizes
        ]
        return -deepest, highest
