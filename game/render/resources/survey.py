"""The patches of ground round a place, and what there is to show on each."""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.physics.records import Floats
from game.render.quality import Quality
from game.render.resources import patches
from game.render.resources.horizon import behind_hills
from game.world.grids import Mask
from game.world.world import World

_DISTANT_M = 2000.0
_NEAR_M = 260.0  # past this, the finest detail has faded to its mean


class Ground(IntEnum):
    """Each has a program that pays only for what it shows. They are drawn in this order."""

    NEAR_MEADOW = 0
    NEAR_FARMS = 1
    NEAR_WILDS = 2
    NEAR_LAND = 3
    NEAR_SHORE = 4
    NEAR_WATER = 5
    LAND = 6
    SHORE = 7
    WATER = 8
    DISTANT = 9


class Survey(NamedTuple):
    """The patches that no hill hides, by their kinds and then nearest first."""

    place_m: tuple[float, ...]  # the camera's, and its height over the ground
    cell: tuple[int, int]  # that it is over
    rows: NDArray[np.float32]  # a corner, in cells from that one, and a level
    middles_m: Floats  # from the camera
    halves_m: Floats
    kinds: NDArray[np.int64]
    wet: Mask


class Surveyor:
    def __init__(self, world: World) -> None:
        self._world = world
        self._bounds, self._shores = world.cached(
            "bounds", lambda: [*map(patches.Bounds, (world.heights_m, world.freeboard_m))]
        )

    def slack_m(self, quality: Quality) -> float:
        """How far the camera may go from where a survey was made."""
        return patches.SLACK_SIZES * quality.patch_cells * self._world.cell_m

    def survey(self, camera_m: Floats, height_m: float, quality: Quality) -> Survey:
        world, cells = self._world, quality.patch_cells
        north_m, east_m, down_m = camera_m.tolist()
        chosen = patches.choose_patches(north_m, east_m, height_m, cells * world.cell_m)
        levels, sizes = chosen[:, 0], cells << chosen[:, 0]
        corners, half_m = chosen[:, 1:] * sizes[:, None], sizes * (world.cell_m / 2)
        places_m = corners * world.cell_m + half_m[:, None]
        lowest_m, highest_m = self._bounds.of(chosen, cells)
        deepest_m, driest_m = self._shores.of(chosen, cells)
        downs_m = -(places_m @ world.rise + (lowest_m + highest_m) / 2)
        middles_m = np.column_stack([places_m, downs_m]) - camera_m
        # Coarse levels are smoothed, so they stray a little past what lies under them.
        depths_m = (highest_m - lowest_m) / 2 + half_m * (0.1 + sum(map(abs, world.rise)))
        halves_m = np.column_stack([half_m, half_m, depths_m])
        kinds, kept = np.zeros(len(chosen), int), np.arange(len(chosen))
        if not world.paved:
            gaps_m = np.linalg.norm(np.maximum(np.abs(middles_m) - halves_m, 0), axis=1)
            kinds += np.where((gaps_m > _NEAR_M) | (levels > 0), Ground.LAND, Ground.NEAR_LAND)
            kinds += np.where(driest_m < -1, 2, deepest_m < 0)  # to its shore, or its water
            if not quality.fine:
                # From higher up, the fields show for farther.
                kinds[gaps_m > _DISTANT_M + 8 * height_m] = Ground.DISTANT
                near = kinds == Ground.NEAR_LAND
                kinds[near] = self._kinds_of_land(corners[near], cells)
            tops_m = np.column_stack([middles_m[:, :2], -highest_m - down_m])
            seen_from = camera_m, self.slack_m(quality)
            kept = kept[~behind_hills(world.heights_m, world.cell_m, *seen_from, tops_m, half_m)]
            kept = kept[np.argsort(kinds[kept], kind="stable")]
        cell = math.floor(north_m / world.cell_m), math.floor(east_m / world.cell_m)
        rows = np.column_stack([corners - cell, levels]).astype(np.float32)
        wet = (deepest_m[kept] < 0) & (not world.paved)
        place_m = north_m, east_m, down_m, height_m
        return Survey(place_m, cell, rows[kept], middles_m[kept], halves_m[kept], kinds[kept], wet)

    def _kinds_of_land(self, corners: NDArray[np.int64], cells: int) -> NDArray[np.int64]:
        """For patches of the finest level, by where land.frag begins to show each thing."""
        world = self._world
        lines = (corners[..., None] + np.arange(cells + 1)) % len(world.cover)
        points = lines[:, 0, :, None], lines[:, 1, None, :]
        cover, colors = world.cover[points], world.colors[points]
        farmed = (cover[..., 1] > 120) | (cover[..., 1] < 30)  # the lowest marks a road
        wild = (cover[..., 0] > 118) | (colors[..., 2] > 0.8 * colors[..., 1] - 16)
        farms, wilds = (each.any(axis=(1, 2)) for each in (farmed, wild))
        return np.asarray(Ground.NEAR_FARMS * farms + Ground.NEAR_WILDS * wilds)  # both: NEAR_LAND
