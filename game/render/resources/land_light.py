"""The key light on the land, with the shadows of its hills, kept in the land's texture."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from game.physics.records import Floats
from game.render import gl
from game.render.gl import GL
from game.render.resources.textures import halved
from game.world.grids import Grid, slopes
from game.world.world import World

_STALE_COSINE = np.cos(np.radians(0.25))
_BAND_ROWS, _SWEEP_ROWS = 16, 48


def sweep_shadows(heights_m: Grid, cell_m: float, sun: Floats, tops_m: Grid) -> Iterator[None]:
    """Fill in the altitude up to which each place lies in the land's shadow, a piece at a time."""
    across = abs(sun[1]) > abs(sun[0])
    toward, aside = (sun[1], sun[0]) if across else (sun[0], sun[1])
    # Turned so that the light comes from row 0, and swept row by row.
    order = slice(None, None, -1 if toward > 0 else 1)
    ground_m, tops_m = ((each.T if across else each)[order] for each in (heights_m, tops_m))
    run = max(abs(toward), 1e-6)
    drift, drop_m = np.float32(abs(aside) / run), np.float32(max(-sun[2], 0.01) * cell_m / run)
    front_m, size = ground_m[0], len(ground_m)
    beside = np.roll(np.arange(size), -1 if aside > 0 else 1)
    for first in range(-size // 4, size, _SWEEP_ROWS):
        rows = np.arange(first, min(first + _SWEEP_ROWS, size))
        band_m = np.ascontiguousarray(ground_m[rows])
        for row_m in band_m:
            shadow_m = front_m + drift * (front_m[beside] - front_m) - drop_m
            front_m = np.maximum(shadow_m, row_m)
            row_m[:] = shadow_m
        if rows[-1] >= 0:  # the rows before only bring shadows round from the far edge
            tops_m[rows[rows >= 0]] = band_m[rows >= 0]
        yield


class LandLight:
    """As the sun moves, it is worked out again a little in each frame."""

    def __init__(self, world: World) -> None:
        self._world, self._sun = world, np.zeros(3)
        self._tops_m = np.empty_like(world.heights_m)
        self._work: Iterator[None] = iter(())
        gl.new_texture(gl.LAND_UNIT, GL.GL_LINEAR_MIPMAP_NEAREST, GL.GL_LINEAR, GL.GL_REPEAT)

    def follow(self, sun: Floats, at_once: bool) -> None:
        stale = sun is not self._sun and sun.dot(self._sun) < _STALE_COSINE
        if not self._sun.any():  # a game mostly starts at the same hour as the last
            self._sun = sun
            self._tops_m, pixels = self._world.cached("light", self._whole, sun.tolist())
            GL.glActiveTexture(GL.GL_TEXTURE0 + gl.LAND_UNIT)
            gl.fill_texture(pixels)
        elif stale and at_once:
            self._sun, self._work = sun, self._piecemeal()
            for _ in self._work:
                pass
        elif next(self._work, True) and stale:
            self._sun, self._work = sun, self._piecemeal()

    def at(self, position_m: Floats) -> float:
        """0 in the shadow of the land, and 1 out of it."""
        if self._world.paved:
            return 1.0
        (north_m, east_m, down_m), cell_m = position_m.tolist(), self._world.cell_m
        size = len(self._tops_m)
        top_m: float = self._tops_m.item(
            round(north_m / cell_m) % size, round(east_m / cell_m) % size
        )
        return float(min(max(1 - (down_m + top_m) / 20, 0.0), 1.0))

    def _sweep(self) -> Iterator[None]:
        return sweep_shadows(self._world.heights_m, self._world.cell_m, self._sun, self._tops_m)

    def _whole(self) -> tuple[Grid, NDArray[np.uint8]]:
        for _ in self._sweep():
            pass
        pixels = np.empty((*self._tops_m.shape, 4), np.uint8)
        for first in range(0, len(pixels), _BAND_ROWS):
            pixels[first : first + _BAND_ROWS] = self._band(first)
        return self._tops_m, pixels

    def _piecemeal(self) -> Iterator[None]:
        yield from self._sweep()
        smallest = []
        for first in range(0, len(self._tops_m), _BAND_ROWS):
            level, pixels = _send_levels(self._band(first), 0, first)
            smallest.append(pixels)
            yield
        _send_levels(np.concatenate(smallest), level, 0)

    def _band(self, first: int) -> NDArray[np.uint8]:
        """The ground's color, and the share of the sun's light that falls on it."""
        world, (x, y, z) = self._world, self._sun.astype(np.float32)
        last = min(first + _BAND_ROWS, len(self._tops_m))
        band_m = world.heights_m.take(range(first - 1, last + 1), axis=0, mode="wrap")
        north, east = (each[1:-1] for each in slopes(band_m, world.cell_m))
        light = np.maximum(-z - north * x - east * y, 0) / np.sqrt(1 + north * north + east * east)
        clear_m = band_m[1:-1] - self._tops_m[first:last]
        light *= np.clip(1.05 + clear_m / (0.8 * world.cell_m), 0, 1)
        return np.dstack([world.colors[first:last], (255 * light).astype(np.uint8)])


def _send_levels(pixels: NDArray[np.uint8], level: int, row: int) -> tuple[int, NDArray[np.uint8]]:
    """These rows and their mipmaps, down to a single row, which is returned with its level."""
    GL.glActiveTexture(GL.GL_TEXTURE0 + gl.LAND_UNIT)
    while True:
        layout = *pixels.shape[1::-1], GL.GL_RGBA, GL.GL_UNSIGNED_BYTE
        GL.glTexSubImage2D(GL.GL_TEXTURE_2D, level, 0, row, *layout, pixels)
        if len(pixels) == 1:
            return level, pixels
        pixels, level, row = halved(pixels), level + 1, row // 2
