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
_QUARTERS = np.array([(0, 0), (0, 1), (1, 0), (1, 1)])


class Ground(IntEnum):
    """Each has a program that pays only for what it shows. They are drawn in this order."""

    NEAR_MEADOW = 0
    NEAR_FARMS = 1
    NEAR_WILDS = 2
    NEAR_LAND = 3  # the sum of those two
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

    def only(self, chosen: NDArray[np.int64]) -> "Survey":
        boxes_m = self.middles_m[chosen], self.halves_m[chosen]
        return Survey(*self[:2], self.rows[chosen], *boxes_m, self.kinds[chosen], self.wet[chosen])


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
            tops_m = np.column_stack([middles_m[:, :2], -highest_m - down_m])
            seen_from = camera_m, self.slack_m(quality)
            kept = kept[~behind_hills(world.heights_m, world.cell_m, *seen_from, tops_m, half_m)]
        cell = math.floor(north_m / world.cell_m), math.floor(east_m / world.cell_m)
        rows = np.column_stack([corners - cell, levels]).astype(np.float32)
        wet = (deepest_m < 0) & (not world.paved)
        place_m = north_m, east_m, down_m, height_m
        survey = Survey(place_m, cell, rows, middles_m, halves_m, kinds, wet).only(kept)
        if not (quality.fine or world.paved):
            survey = self._quartered(survey, cells // 2)
        return survey.only(np.argsort(survey.kinds, kind="stable"))

    def cells_of(self, kind: Ground, quality: Quality) -> int:
        """Along the side of such a patch."""
        whole = quality.fine or self._world.paved or kind >= Ground.LAND
        return quality.patch_cells // (1 if whole else 2)

    def _quartered(self, survey: Survey, cells: int) -> Survey:
        """Near patches fill most of a picture, and a smaller one has fewer things to show."""
        copies = np.where(survey.kinds < Ground.LAND, 4, 1)
        survey = survey.only(np.arange(len(copies)).repeat(copies))
        near = np.flatnonzero(survey.kinds < Ground.LAND)
        quarters = np.tile(_QUARTERS, (len(near) // 4, 1))
        survey.rows[near, :2] += cells * quarters
        survey.middles_m[near, :2] += (quarters - 0.5) * (cells * self._world.cell_m)
        survey.halves_m[near, :2] /= 2
        corners = survey.rows[near, :2].astype(int) + survey.cell
        survey.kinds[near] = self._near_kinds(corners, cells)
        return survey

    def _near_kinds(self, corners: NDArray[np.int64], cells: int) -> NDArray[np.int64]:
        """By the bytes at which land.frag begins to show each thing."""
        world = self._world
        lines = (corners[..., None] + np.arange(cells + 1)) % len(world.cover)
        points = lines[:, 0, :, None], lines[:, 1, None, :]
        cover, colors = world.cover[points], world.colors[points]
        least, most = cover.min(axis=(1, 2)).T, cover.max(axis=(1, 2)).T
        roads, sown = least[1] < 30, (most[1] > 120) & (least[0] < 138)  # woods cover fields
        stony = (colors[..., 2] > 0.8 * colors[..., 1] - 16).any(axis=(1, 2))
        land = Ground.NEAR_FARMS * (roads | sown) + Ground.NEAR_WILDS * (stony | (most[0] > 118))
        return np.select(
            [most[2] < 120, least[2] < 130], [Ground.NEAR_WATER, Ground.NEAR_SHORE], land
        )
