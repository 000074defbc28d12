"""Drawing the ground."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.render import gl
from game.render.gl import GL, QUICK
from game.render.passes.looks import Outlook, slack_for
from game.render.quality import Quality
from game.render.resources import patches, textures
from game.render.resources.survey import Ground, Survey, Surveyor
from game.world.cover import road_range_m
from game.world.grids import Mask
from game.world.world import World

# Every pattern on the ground repeats within these, so the shader's coordinates can stay small.
_PATTERN_PERIOD_M = 40_960.0
_DETAIL_PERIOD_M = 640.0
_ANY_LAND = "LAND", "FARMED", "WILD"
_FLAGS = {  # of land.frag
    Ground.NEAR_MEADOW: ("NEAR", "LAND"),
    Ground.NEAR_FARMS: ("NEAR", "LAND", "FARMED"),
    Ground.NEAR_WILDS: ("NEAR", "LAND", "WILD"),
    Ground.NEAR_LAND: ("NEAR", *_ANY_LAND),
    Ground.NEAR_SHORE: ("NEAR", *_ANY_LAND, "WATER"),
    Ground.NEAR_WATER: ("NEAR", "WATER"),
    Ground.LAND: _ANY_LAND,
    Ground.SHORE: (*_ANY_LAND, "WATER"),
    Ground.WATER: ("WATER",),
}
_OUT_OF_SIGHT = np.array([(1e7, 0, 0)], np.float32)


class _Patches:
    """Those that one call draws."""

    def __init__(self, cells: int) -> None:
        self._array, self._indices, self.count = gl.VertexArray(), 6 * cells**2, 0
        grid = np.mgrid[: cells + 1, : cells + 1].reshape(2, -1).T
        gl.fill_buffer(self._array.add_buffer([2]), np.ascontiguousarray(grid, np.float32))
        self._buffer = self._array.add_buffer([3], per_instance=True)
        self._array.set_indices(_grid_indices(cells))

    def fill(self, rows: NDArray[np.float32]) -> None:
        self.count = len(rows)
        if self.count:
            gl.fill_buffer(self._buffer, rows)

    def draw(self, program: gl.Program) -> None:
        QUICK.glUseProgram(program.handle)
        self._array.bind()
        layout = GL.GL_TRIANGLES, self._indices, GL.GL_UNSIGNED_INT, None
        QUICK.glDrawElementsInstanced(*layout, self.count)


class Terrain:
    def __init__(self, world: World) -> None:
        self._world, self._surveyor = world, Surveyor(world)
        coarser = world.cached("heights", lambda: textures.height_pyramid(world.heights_m)[1:])
        pyramid = [world.heights_m, *coarser]
        self._levels = len(pyramid)
        gl.new_texture(gl.HEIGHTS_UNIT, GL.GL_NEAREST_MIPMAP_NEAREST, GL.GL_NEAREST, GL.GL_REPEAT)
        for level, heights in enumerate(pyramid):
            size = heights.shape
            GL.glTexImage2D(
                GL.GL_TEXTURE_2D, level, GL.GL_R32F, *size, 0, GL.GL_RED, GL.GL_FLOAT, heights
            )
        gl.repeating_texture(gl.COVER_UNIT, world.cover)

    def set_quality(self, quality: Quality) -> None:
        self._quality, self._slack_m = quality, self._surveyor.slack_m(quality)
        self._survey: Survey | None = None
        self._outlook: Outlook | None = None
        self._mirror_outlook: Outlook | None = None
        kinds = range(Ground.NEAR_LAND, Ground.DISTANT) if quality.fine else Ground
        self._seen = {
            Ground(kind): _Patches(self._surveyor.cells_of(Ground(kind), quality))
            for kind in ([0] if self._world.paved else kinds)
        }
        self._mirrored = _Patches(quality.patch_cells)
        self._programs: dict[tuple[Ground, bool], gl.Program] = {}

    def settings(self) -> dict[str, Any]:
        """The uniforms of air.glsl that hold for a world and a preset."""
        world, cells = self._world, self._quality.patch_cells
        return {
            "cell_m": world.cell_m,
            "road_range_m": road_range_m(world.cell_m),
            "plane_rise": world.rise,
            "top_height_level": self._levels - 1,
            "patch_cells": cells,
            "morph_cells": tuple(cells * size for size in patches.MORPH_SIZES),
        }

    def follow(self, outlook: Outlook, height_m: float) -> dict[str, Any]:
        """It chooses the patches to draw, and returns the uniforms for the camera's place."""
        world, survey, (north_m, east_m, down_m) = self._world, self._survey, outlook.at_m
        if not survey or math.dist((*outlook.at_m, height_m), survey.place_m) > self._slack_m:
            self._survey = survey = self._surveyor.survey(outlook.camera_m, height_m, self._quality)
            self._outlook = self._mirror_outlook = None
        if not (self._outlook and outlook.is_near(self._outlook)):
            self._outlook = outlook.with_slack(*slack_for(self._quality.fine))
            self._choose(survey, _in_view(survey, self._outlook))
        cell_m, widest = world.cell_m, 1 << 16  # a multiple of every grid, and of the coarsest cell
        per_m = 1 / (cell_m * len(world.elevation_m))
        # Counting from the camera's own cell keeps float32 exact, however far it has flown.
        row, column = math.floor(north_m / cell_m), math.floor(east_m / cell_m)
        return {
            "map": ((east_m + cell_m / 2) * per_m % 1, (north_m + cell_m / 2) * per_m % 1, per_m),
            "pattern_origin_m": (north_m % _PATTERN_PERIOD_M, east_m % _PATTERN_PERIOD_M),
            "detail_origin_m": (north_m % _DETAIL_PERIOD_M, east_m % _DETAIL_PERIOD_M),
            "camera_cell": (row % widest, column % widest),
            "moved_cells": (row - survey.cell[0], column - survey.cell[1]),
            "camera_in_cell_m": (north_m - row * cell_m, east_m - column * cell_m),
            "camera_over_plane_m": -down_m - north_m * world.rise[0] - east_m * world.rise[1],
            "camera_height_m": height_m,
        }

    def draw(self, dark: bool) -> None:
        QUICK.glEnable(GL.GL_CULL_FACE)
        for kind, seen in self._seen.items():
            if seen.count:
                seen.draw(self._program(kind, dark))
            if kind in (Ground.NEAR_WATER, Ground.WATER):
                gl.flush()
        QUICK.glDisable(GL.GL_CULL_FACE)

    def warm_up(self, dark: bool) -> Iterator[None]:
        """Each step draws nothing with one more program."""
        unseen = _Patches(self._quality.patch_cells)
        unseen.fill(_OUT_OF_SIGHT)
        for kind in self._seen:
            unseen.draw(self._program(kind, dark))
            yield

    def draw_mirrored(self, outlook: Outlook) -> None:
        assert self._survey
        if not (self._mirror_outlook and outlook.is_near(self._mirror_outlook)):
            outlook = outlook.with_slack(*slack_for(self._quality.fine))
            self._mirror_outlook, kinds = outlook, self._survey.kinds
            standing = (kinds != Ground.NEAR_WATER) & (kinds != Ground.WATER)
            self._mirrored.fill(self._survey.rows[standing & _in_view(self._survey, outlook)])
        QUICK.glEnable(GL.GL_CULL_FACE)
        self._mirrored.draw(self._program(Ground.DISTANT, dark=False))
        QUICK.glDisable(GL.GL_CULL_FACE)

    def _choose(self, survey: Survey, seen: Mask) -> None:
        rows, kinds = survey.rows[seen], survey.kinds[seen]
        starts = kinds.searchsorted([*self._seen, len(Ground)])
        for each, (first, last) in zip(self._seen.values(), pairwise(starts.tolist()), strict=True):
            each.fill(rows[first:last])
        self.shows_water = bool((survey.wet & seen).any())

    def _program(self, kind: Ground, dark: bool) -> gl.Program:
        if (kind, dark) not in self._programs:
            self._programs[kind, dark] = gl.program("terrain.vert", *self._shader(kind, dark))
        return self._programs[kind, dark]

    def _shader(self, kind: Ground, dark: bool) -> Sequence[str]:
        # A landing light doesn't reach far, and each program takes time to compile.
        flags = ["FINE"] * self._quality.fine + ["LAMP"] * (dark and kind < Ground.LAND)
        if self._world.paved:
            return "paving.frag", *flags
        if kind is Ground.DISTANT:
            return "distant_land.frag", "DISTANT"
        return "land.frag", *_FLAGS[kind], *flags


def _in_view(survey: Survey, outlook: Outlook) -> Mask:
    moved_m = outlook.camera_m - survey.place_m[:3]
    return outlook.may_see_boxes(survey.middles_m - moved_m, survey.halves_m)


def _grid_indices(cells: int) -> NDArray[np.uint32]:
    """Each cell is split along the diagonal that physics.ground uses."""
    row = cells + 1
    first = (np.arange(cells)[:, None] * row + np.arange(cells)).reshape(-1, 1)
    return np.asarray(first + np.array([0, row + 1, row, 0, 1, row + 1]), np.uint32).ravel()
