"""Drawing the ground."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.physics.records import Floats
from game.render import gl
from game.render.gl import GL
from game.render.quality import Quality
from game.render.resources import patches, textures
from game.render.resources.horizon import behind_hills
from game.world.cover import ROAD_RANGE_M
from game.world.world import World

# Every pattern on the ground repeats within these, so the shader's coordinates can stay small.
_PATTERN_PERIOD_M = 40_960.0
_DETAIL_PERIOD_M = 640.0
_DISTANT_M = 2000.0
_NEAR_M = 260.0  # past this, the finest detail has faded to its mean
# The flags of land.frag for each kind of patch, in the order that they are drawn.
_KINDS = [
    ("NEAR", "LAND"),
    ("NEAR", "LAND", "FARMED"),
    ("NEAR", "LAND", "WILD"),
    ("NEAR", "LAND", "FARMED", "WILD"),
    ("NEAR", "LAND", "FARMED", "WILD", "WATER"),
    ("NEAR", "WATER"),
    ("LAND", "FARMED", "WILD"),
    ("LAND", "FARMED", "WILD", "WATER"),
    ("WATER",),
]
_FARMED, _WILD, _NEAR_LAND, _FAR_LAND, _OPEN_WATER = 1, 2, 3, 6, (5, 8)
_DISTANT = "distant_land.frag", "DISTANT"


class _Survey(NamedTuple):
    """The patches all round the camera that no hill hides, by kind and then nearest first."""

    place_m: tuple[float, ...]  # the camera's, and its height over the ground
    cell: tuple[int, int]
    rows: NDArray[np.float32]  # as terrain.vert takes them, but from that cell
    boxes_m: Floats
    kinds: NDArray[np.int64]
    wet: NDArray[np.bool_]


class Terrain:
    def __init__(self, world: World) -> None:
        self._world = world
        coarser = world.cached("heights", lambda: textures.height_pyramid(world.heights_m)[1:])
        pyramid = [world.heights_m, *coarser]
        self._levels = len(pyramid)
        gl.new_texture(gl.HEIGHTS_UNIT, GL.GL_NEAREST_MIPMAP_NEAREST, GL.GL_NEAREST, GL.GL_REPEAT)
        for level, heights in enumerate(pyramid):
            size = heights.shape
            GL.glTexImage2D(
                GL.GL_TEXTURE_2D, level, GL.GL_R32F, *size, 0, GL.GL_RED, GL.GL_FLOAT, heights
            )
        self._bounds, self._shores = map(patches.Bounds, (world.heights_m, world.freeboard_m))
        gl.repeating_texture(gl.COVER_UNIT, world.cover)

    def set_quality(self, quality: Quality) -> None:
        self._cells, self._distant_m = quality.patch_cells, math.inf if quality.fine else _DISTANT_M
        self._fine, self._array = quality.fine, gl.VertexArray()
        self._slack_m = patches.SLACK_SIZES * self._cells * self._world.cell_m
        self._survey: _Survey | None = None
        grid = np.mgrid[: self._cells + 1, : self._cells + 1].reshape(2, -1).T
        gl.fill_buffer(self._array.add_buffer([2]), np.ascontiguousarray(grid, np.float32))
        self._instances = self._array.add_buffer([3], per_instance=True)
        self._array.set_indices(_grid_indices(self._cells))
        self._morph_cells = tuple(self._cells * size for size in patches.MORPH_SIZES)

    def places(self, camera_m: Floats) -> dict[str, Any]:
        """Uniforms for the camera's place on the land's grid and textures, and in its patterns."""
        world, (north_m, east_m, down_m) = self._world, camera_m.tolist()
        cell_m, widest = world.cell_m, 1 << 16  # a multiple of every grid, and of the coarsest cell
        per_m = 1 / (cell_m * len(world.elevation_m))
        # Counting from the camera's own cell keeps float32 exact, however far it has flown.
        self._cell = row, column = math.floor(north_m / cell_m), math.floor(east_m / cell_m)
        return {
            "map": ((east_m + cell_m / 2) * per_m % 1, (north_m + cell_m / 2) * per_m % 1, per_m),
            "pattern_origin_m": (north_m % _PATTERN_PERIOD_M, east_m % _PATTERN_PERIOD_M),
            "detail_origin_m": (north_m % _DETAIL_PERIOD_M, east_m % _DETAIL_PERIOD_M),
            "camera_cell": (row % widest, column % widest),
            "camera_in_cell_m": (north_m - row * cell_m, east_m - column * cell_m),
            "camera_over_plane_m": -down_m - north_m * world.rise[0] - east_m * world.rise[1],
            "cell_m": cell_m,
            "road_range_m": ROAD_RANGE_M * max(cell_m / 20, 1),
        }

    def choose(self, camera_m: Floats, height_m: float, view_projection: Floats) -> None:
        """The patches that the draws of this frame pick from."""
        place_m, survey = (*camera_m.tolist(), height_m), self._survey
        if not survey or math.dist(place_m, survey.place_m) > self._slack_m:
            self._survey = survey = self._surveyed(camera_m, height_m)
        self._moved_m = camera_m - survey.place_m[:3]
        self._own = {
            "top_level": self._levels - 1,
            "camera_height_m": height_m,
            "rise": self._world.rise,
            "morph_cells": self._morph_cells,
            "moved_cells": (self._cell[0] - survey.cell[0], self._cell[1] - survey.cell[1]),
        }
        self._seen = patches.in_view(survey.boxes_m, self._moved_m, view_projection).nonzero()[0]
        self.shows_water = bool(survey.wet[self._seen].any())

    def draw(self, flags: Sequence[str], shared: dict[str, Any], every_kind: bool = False) -> None:
        """A driver may compile a shader only when it first draws, so `every_kind` warms it up."""
        assert self._survey
        rows, kinds = self._survey.rows[self._seen], self._survey.kinds[self._seen]
        starts = kinds.searchsorted(range(len(_KINDS) + 2)).tolist()
        GL.glEnable(GL.GL_CULL_FACE)
        for kind, (first, last) in enumerate(pairwise(starts)):
            if every_kind and self._may_need(kind):
                self._draw(self._program_of(kind, flags), self._survey.rows[-1:], shared)
            elif last > first:
                self._draw(self._program_of(kind, flags), rows[first:last], shared)
        GL.glDisable(GL.GL_CULL_FACE)

    def draw_mirrored(self, shared: dict[str, Any]) -> None:
        assert self._survey
        rows, boxes_m, kinds = self._survey.rows, self._survey.boxes_m, self._survey.kinds
        seen = patches.in_view(boxes_m, self._moved_m, shared["view_projection"])
        seen &= (kinds != _OPEN_WATER[0]) & (kinds != _OPEN_WATER[1])
        GL.glEnable(GL.GL_CULL_FACE)
        self._draw(_DISTANT, rows[seen], shared)
        GL.glDisable(GL.GL_CULL_FACE)

    def _surveyed(self, camera_m: Floats, height_m: float) -> _Survey:
        world, (north_m, east_m, down_m) = self._world, camera_m.tolist()
        chosen = patches.choose_patches(north_m, east_m, height_m, self._cells * world.cell_m)
        levels, sizes = chosen[:, 0], self._cells << chosen[:, 0]
        corners, half_m = chosen[:, 1:] * sizes[:, None], sizes * (world.cell_m / 2)
        middles_m = corners * world.cell_m + half_m[:, None]
        lowest_m, highest_m = self._bounds.of(chosen, self._cells)
        deepest_m, driest_m = self._shores.of(chosen, self._cells)
        boxes_m = np.empty((6, len(chosen)))
        boxes_m[:2] = (middles_m - camera_m[:2]).T
        boxes_m[2] = -(middles_m @ world.rise + (lowest_m + highest_m) / 2) - down_m
        # Coarse levels are smoothed, so they stray a little past what lies under them.
        boxes_m[5] = (highest_m - lowest_m) / 2 + half_m * (0.1 + sum(map(abs, world.rise)))
        boxes_m[3:5] = half_m
        kinds, kept = np.zeros(len(chosen), int), np.arange(len(chosen))
        if not world.paved:
            gaps_m = np.linalg.norm(np.maximum(np.abs(boxes_m[:3]) - boxes_m[3:], 0), axis=0)
            kinds += np.where((gaps_m > _NEAR_M) | (levels > 0), _FAR_LAND, _NEAR_LAND)
            kinds += np.where(driest_m < -1, 2, deepest_m < 0)
            # From higher up, the fields show for farther.
            kinds[gaps_m > self._distant_m + 8 * height_m] = len(_KINDS)
            if not self._fine:
                near = kinds == _NEAR_LAND
                kinds[near] = self._kinds_of_land(corners[near])
            tops_m = np.column_stack([*boxes_m[:2], -highest_m - down_m])
            grid = world.heights_m, world.cell_m
            kept = kept[~behind_hills(*grid, camera_m, self._slack_m, tops_m, half_m)]
            kept = kept[np.argsort(kinds[kept], kind="stable")]
        return _Survey(
            (north_m, east_m, down_m, height_m),
            self._cell,
            np.column_stack([corners - self._cell, levels])[kept].astype(np.float32),
            boxes_m[:, kept],
            kinds[kept],
            (deepest_m[kept] < 0) & (not world.paved),
        )

    def _kinds_of_land(self, corners: NDArray[np.int64]) -> NDArray[np.int64]:
        """For patches of the finest level, by where land.frag would begin to show each thing."""
        world = self._world
        lines = (corners[..., None] + np.arange(self._cells + 1)) % len(world.cover)
        points = lines[:, 0, :, None], lines[:, 1, None, :]
        cover, colors = world.cover[points], world.colors[points]
        farmed = (cover[..., 1] > 120) | (cover[..., 1] < 30)  # the lowest marks a road
        wild = (cover[..., 0] > 118) | (colors[..., 2] > 0.8 * colors[..., 1] - 16)
        return np.asarray(_FARMED * farmed.any(axis=(1, 2)) + _WILD * wild.any(axis=(1, 2)))

    def _may_need(self, kind: int) -> bool:
        if self._world.paved:
            return kind == 0
        return not self._fine or kind >= _NEAR_LAND

    def _program_of(self, kind: int, flags: Sequence[str]) -> tuple[str, ...]:
        if self._world.paved:
            return "paving.frag", *flags
        if kind == len(_KINDS):
            return _DISTANT
        # A landing light doesn't reach far, and each program takes time to compile.
        wanted = (each for each in flags if each != "LAMP" or kind < _FAR_LAND)
        return "land.frag", *_KINDS[kind], *wanted

    def _draw(
        self, names: Sequence[str], rows: NDArray[np.float32], shared: dict[str, Any]
    ) -> None:
        gl.program("terrain.vert", *names).use(**self._own, **shared)
        self._array.bind()
        gl.fill_buffer(self._instances, rows, every_frame=True)
        layout = GL.GL_TRIANGLES, 6 * self._cells**2, GL.GL_UNSIGNED_INT, None
        GL.glDrawElementsInstanced(*layout, len(rows))


def _grid_indices(cells: int) -> NDArray[np.uint32]:
    """Each cell is split along the diagonal that physics.ground uses."""
    row = cells + 1
    first = (np.arange(cells)[:, None] * row + np.arange(cells)).reshape(-1, 1)
    return np.asarray(first + np.array([0, row + 1, row, 0, 1, row + 1]), np.uint32).ravel()
