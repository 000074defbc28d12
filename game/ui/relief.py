"""The land as a map shows it: tints by height, hill shading, contours, woods and shallows."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.physics.records import Floats
from game.world.cover import road_range_m
from game.world.footprints import nearest_repeat
from game.world.world import World

Pixels = NDArray[np.uint8]
_Field = NDArray[np.float32]

# Each has a share of the world's range of heights, or a depth in metres, and then its color.
_TINTS = np.array(
    [
        (0.0, 128, 170, 106),
        (0.1, 158, 184, 116),
        (0.27, 198, 196, 132),
        (0.5, 196, 164, 118),
        (0.75, 172, 146, 130),
        (1.0, 240, 236, 232),
    ]
)
_DEPTHS = np.array([(0, 160, 214, 212), (4, 104, 182, 200), (12, 62, 128, 174), (30, 44, 96, 148)])
_SAND, _WOODS, _ROAD = (232, 218, 170), (62, 122, 78), (246, 238, 214)
_INK, _BUILT, _PLAIN = (70, 54, 36), (128, 52, 44), (128, 134, 138)
_LEAST_RANGE_M = 400.0  # so that low land isn't tinted as mountains are
_FINE_M = 50.0  # on a coarser map slopes flatten out, and woods become a speckle
_SHADES = 256


def _ramp(stops: Floats) -> _Field:
    at = np.linspace(0, stops[-1, 0], _SHADES)
    return np.array([np.interp(at, stops[:, 0], each) for each in stops.T[1:]], np.float32)


def _looked_up(ramp: _Field, share: _Field) -> _Field:
    """Colors are [channel, row, column], which numpy blends several times faster."""
    return ramp.take(np.clip(share * (_SHADES - 1), 0, _SHADES - 1).astype(int), axis=1)


def round_number(least: float) -> float:
    """The next 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(each * power for each in (1, 2, 5, 10) if each * power >= least * (1 - 1e-9))


class Relief:
    def __init__(self, world: World) -> None:
        self._world, self._tints, self._depths = world, _ramp(_TINTS), _ramp(_DEPTHS)

    @cached_property
    def _range_m(self) -> tuple[float, float]:
        heights_m = self._world.heights_m[::4, ::4]
        return float(heights_m.min()), max(float(np.ptp(heights_m)), _LEAST_RANGE_M)

    def picture(self, center_m: Floats, span_m: float, side_px: int) -> Pixels:
        """A square with north up. Neighboring ones of one scale join without a seam."""
        if self._world.paved:
            colors = self._plane(center_m, span_m, side_px)
        else:
            colors = self._land(center_m, span_m, side_px)
        pixels = np.full((side_px, side_px, 4), 255, np.uint8)
        for channel, plane in enumerate(np.clip(colors, 0, 255)):
            pixels[..., channel] = plane
        self._mark_buildings(pixels, center_m, span_m)
        return pixels

    def _plane(self, center_m: Floats, span_m: float, side_px: int) -> _Field:
        """A grid, so that moving over it shows."""
        edges_m = np.linspace(-0.5, 0.5, side_px + 1) * span_m
        rows, columns = (
            np.diff(np.floor(at_m / round_number(48 * span_m / side_px))) != 0
            for at_m in (center_m[0] - edges_m, center_m[1] + edges_m)
        )
        return np.asarray(np.add.outer(_PLAIN, 14 * (rows[:, None] | columns)), np.float32)

    def _land(self, center_m: Floats, span_m: float, side_px: int) -> _Field:
        world, pixel_m = self._world, span_m / side_px
        stride = max(math.ceil(pixel_m / world.cell_m - 0.25), 1)
        step_m = stride * world.cell_m
        # The points of the grid under it, from the north-west, with a margin for the filter.
        corner = (np.array([-center_m[0], center_m[1]]) - span_m / 2) / step_m
        first, steps = np.floor(corner).astype(int) - 5, np.arange(math.ceil(span_m / step_m) + 12)
        size = len(world.heights_m)
        rows, columns = -(first[0] + steps) * stride % size, (first[1] + steps) * stride % size
        cells = rows[:, None] * size + columns
        top, left = (corner - first + 0.5).tolist()
        box = left, top, left + span_m / step_m, top + span_m / step_m

        def fitted(field: NDArray[np.generic], smooth: bool = True) -> _Field:
            how = Image.Resampling.BICUBIC if smooth else Image.Resampling.BILINEAR
            image = Image.fromarray(field.astype(np.float32))
            return np.asarray(image.resize((side_px, side_px), how, box))

        cover, heights_m = world.cover.reshape(-1, 4).take(cells, 0), world.heights_m.take(cells)
        south, east = np.gradient(heights_m, step_m)
        broad = max(step_m / _FINE_M, 1) ** 0.7
        lit, steep = (
            fitted(np.tanh(1.5 * broad * (south + east))),
            fitted(np.sqrt(south**2 + east**2), False),
        )
        altitude_m, (lowest_m, range_m) = fitted(heights_m), self._range_m
        freeboard_m = fitted(np.clip(world.freeboard_m.take(cells), -30, 8), False)
        colors = _looked_up(self._tints, (altitude_m - lowest_m) / range_m)

        def lay(color: tuple[int, ...] | _Field, share: NDArray[np.floating]) -> None:
            share = np.clip(share, 0, 1, dtype=np.float32)
            for plane, own in zip(colors, color, strict=True):
                plane += (own - plane) * share

        lay(_WOODS, 0.42 / broad * np.clip(fitted(cover[..., 0], False) / 12 - 10.2, 0, 1))
        lay(_SAND, (4 - freeboard_m) * (np.abs(altitude_m - world.sea_m) < 5))
        colors *= 1 + 0.3 * lit - 0.14 * np.minimum(steep, 1)
        apart_m = round_number(max(3 * pixel_m, 15))
        off_px = np.abs(altitude_m - apart_m * np.rint(altitude_m / apart_m)) / (
            steep * pixel_m + 1e-3
        )
        lay(_INK, 0.26 * np.clip(1 - off_px, 0, 1) * np.clip(1.5 - steep, 0, 1) * (freeboard_m > 7))
        road_m = (fitted(cover[..., 3], False) - 128) * (road_range_m(world.cell_m) / 127)
        by_road = fitted(cover[..., 1], False) < 50
        lay(_ROAD, 0.8 * by_road * np.clip(1.2 - np.abs(road_m) / max(pixel_m, 6), 0, 1))
        shore = 0.5 - freeboard_m / (0.8 * np.abs(np.gradient(freeboard_m)).sum(axis=0) + 0.02)
        lay(_looked_up(self._depths, -freeboard_m / _DEPTHS[-1, 0]), shore - (freeboard_m == 0))
        return colors

    def _mark_buildings(self, pixels: Pixels, center_m: Floats, span_m: float) -> None:
        solids, side_px = self._world.solids, len(pixels)
        offsets_m = nearest_repeat(solids["center_m"] - center_m, self._world.period_m)
        dot_px = min(max(round(13 * side_px / span_m), 1), 6)
        at = np.floor((0.5 + offsets_m * (-1, 1) / span_m) * side_px - dot_px / 2).astype(int)
        at = at[((at > -dot_px) & (at < side_px)).all(axis=1)]
        at = (at[:, None] + np.mgrid[:dot_px, :dot_px].reshape(2, -1).T).reshape(-1, 2)
        rows, columns = at[((at >= 0) & (at < side_px)).all(axis=1)].T
        pixels[rows, columns, :3] = pixels[rows, columns, :3] // 4 + np.multiply(_BUILT, 3) // 4
