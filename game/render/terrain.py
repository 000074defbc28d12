"""Drawing the ground."""

import hashlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.files.cache import cached_array
from game.physics.records import Floats
from game.render import gl, patches, textures
from game.render.airfield import near_runways, painted_runways
from game.render.gl import GL
from game.render.quality import Quality
from game.world.world import World

# Every pattern on the ground repeats within these, so the shader's coordinates can stay small.
_PATTERN_PERIOD_M = 40_960.0
_DETAIL_PERIOD_M = 640.0


class Terrain:
    def __init__(self, world: World, quality: Quality) -> None:
        self._world = world
        self._cells = quality.patch_cells
        self._highest_m = float(world.heights_m.max())
        shaders = "terrain.vert", "paving.frag" if world.paved else "land.frag"
        # Only the patches that hold a runway pay for painting one.
        self._programs = gl.Program(*shaders, "RUNWAYS"), gl.Program(*shaders)
        self._array = gl.VertexArray()
        grid = np.mgrid[: self._cells + 1, : self._cells + 1].reshape(2, -1).T
        gl.fill_buffer(self._array.add_buffer([2]), np.ascontiguousarray(grid, np.float32))
        self._instances = self._array.add_buffer([3], per_instance=True)
        self._array.set_indices(_grid_indices(self._cells))

        pyramid = textures.height_pyramid(world.heights_m)
        self._levels = len(pyramid)
        gl.new_texture(gl.HEIGHTS_UNIT, GL.GL_NEAREST_MIPMAP_NEAREST, GL.GL_NEAREST, GL.GL_REPEAT)
        for level, heights in enumerate(pyramid):
            size = heights.shape
            GL.glTexImage2D(
                GL.GL_TEXTURE_2D, level, GL.GL_R32F, *size, 0, GL.GL_RED, GL.GL_FLOAT, heights
            )
        if not world.paved:
            land = cached_array(
                textures.__file__,
                hashlib.sha256(world.elevation_m[::7].tobytes()).hexdigest(),
                lambda: textures.land_pixels(world.elevation_m, world.cell_m),
            )
            gl.repeating_texture(gl.LAND_UNIT, land, quality.fine_textures)

    def draw(self, camera_m: Floats, height_m: float, shared: dict[str, Any]) -> None:
        world = self._world
        # Counting from the camera's own cell keeps float32 exact, however far it has flown.
        cell = np.floor(camera_m[:2] / world.cell_m).astype(np.int64)
        instances = self._visible(camera_m, height_m, cell, shared["view_projection"])
        widest = 1 << 16  # a multiple of every grid, and of the coarsest cell
        uniforms = dict(
            heights=gl.HEIGHTS_UNIT,
            land=gl.LAND_UNIT,
            top_level=self._levels - 1,
            camera_cell=cell % widest,
            camera_in_cell_m=camera_m[:2] - cell * world.cell_m,
            camera_over_plane_m=float(-camera_m[2] - camera_m[:2] @ world.rise),
            camera_height_m=height_m,
            rise=world.rise,
            cell_m=world.cell_m,
            tile_m=world.cell_m * len(world.heights_m),
            morph_cells=np.multiply(patches.MORPH_SIZES, self._cells),
            pattern_origin_m=camera_m[:2] % _PATTERN_PERIOD_M,
            detail_origin_m=camera_m[:2] % _DETAIL_PERIOD_M,
            **shared,
        )
        painted = painted_runways(world, camera_m)
        half_m = self._cells * 2 ** instances[:, 2:] * world.cell_m / 2
        marked = near_runways(
            instances[:, :2] * world.cell_m + half_m, half_m + world.cell_m, painted
        )
        self._array.bind()
        GL.glEnable(GL.GL_CULL_FACE)
        for program, chosen in zip(self._programs, (marked, ~marked), strict=True):
            if chosen.any():
                program.use(**uniforms, **painted)
                gl.fill_buffer(self._instances, instances[chosen], every_frame=True)
                layout = GL.GL_TRIANGLES, 6 * self._cells**2, GL.GL_UNSIGNED_SHORT, None
                GL.glDrawElementsInstanced(*layout, int(chosen.sum()))
        GL.glDisable(GL.GL_CULL_FACE)

    def _visible(
        self, camera_m: Floats, height_m: float, cell: NDArray[np.int64], view_projection: Floats
    ) -> NDArray[np.float32]:
        """Rows of (north, east, level), with each corner counted in cells from the camera's."""
        world = self._world
        north_m, east_m, _ = camera_m.tolist()
        chosen = patches.choose_patches(north_m, east_m, height_m, self._cells * world.cell_m)
        sizes = self._cells << chosen[:, :1]
        corners = chosen[:, 1:] * sizes
        middles_m = (corners + sizes / 2) * world.cell_m
        half_m = sizes * world.cell_m / 2
        downs_m = -(middles_m @ world.rise + self._highest_m / 2)
        depths_m = self._highest_m / 2 + half_m * np.abs(world.rise).sum()
        seen = patches.in_view(
            np.column_stack([middles_m, downs_m]) - camera_m,
            np.column_stack([half_m, half_m, depths_m]),
            view_projection,
        )
        return np.column_stack([corners - cell, chosen[:, 0]])[seen].astype(np.float32)


def _grid_indices(cells: int) -> NDArray[np.uint16]:
    """Each cell is split along the diagonal that physics.ground uses."""
    row = cells + 1
    first = (np.arange(cells)[:, None] * row + np.arange(cells)).reshape(-1, 1)
    return np.asarray(first + np.array([0, row + 1, row, 0, 1, row + 1]), np.uint16).ravel()
