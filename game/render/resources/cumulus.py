"""The clouds of thermals that follow the sun. Each one's look tells its thermal's age."""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from game.physics.convection import DEPTH, GROWN, SPENT, TIRING, by_day, sample
from game.physics.environment import Environment, Map
from game.physics.kernel import kernel
from game.physics.records import Floats
from game.render.resources.cloudscape import (
    FEWEST_PUFFS,
    LOWEST_M,
    MAP_PX,
    RANGE_M,
    TEXEL_M,
    Cloudscape,
    Heaps,
    heap_tops,
)
from game.world.description import Weather
from game.world.grids import ease
from game.world.heating import street_share
from game.world.weather import sun_thermals

_SHAPES, _STAMP_PX, _STAMP_REACH = 32, 64, 1.9  # the last is in a heap's sizes
_SIZE_RADII, _LARGEST_M = 2.5, 720.0
_STREET_STRETCH = 0.55
_SKIRT_M, _SKIRT_SLOPE = 480.0, 1.1
_FADED_M = 260.0  # how far under the base its top is when it has gone


class Cumulus(Cloudscape):
    """These don't repeat. The map holds those round the camera, and their raggedness too."""

    def __init__(self, weather: Weather, environment: Environment) -> None:
        super().__init__(weather, environment)
        self.environment, self.repeats = environment, False
        downwind = environment.convection[0]["downwind"]
        stretch = _STREET_STRETCH * street_share(weather.wind_m_s)
        self.spread = (np.eye(2) + 1.3 * stretch * np.outer(downwind, downwind)) / (
            1 + 0.3 * stretch
        )
        axis = np.fft.fftfreq(_STAMP_PX) * 2 * (_STAMP_REACH + 0.1)
        stamps = [heap_tops(each[:FEWEST_PUFFS], axis, axis) for each in self.heaps[:_SHAPES]]
        self._stamps = np.array(stamps, np.float32)[..., None]

    def heaps_near(self, position_m: Floats, time_s: float, reach_m: float) -> Heaps:
        found = sun_thermals(self.environment, position_m[:2], time_s, reach_m)
        _, _, radii_m, _, _, names, ages, warmth, inland = found.T
        # A weak thermal makes none, and nor does one of the morning that stops short of the base.
        depth = by_day(self.environment.convection[0], time_s, DEPTH)
        fed = ease((warmth - 0.2) / 0.4) * ease(np.array((depth - 0.85) / 0.15)) * inland
        grown, spent = ease(ages / (2.6 * GROWN)), ease((ages - TIRING) / (1 - TIRING))
        solid = ease((ages - 0.6 * GROWN) / GROWN) * ease((SPENT - ages) / (SPENT - TIRING))
        sizes_m = _SIZE_RADII * radii_m * (0.5 + 0.5 * warmth) * (0.35 + 0.65 * grown)
        heaps = Heaps(
            places_m=found[:, :2],
            shapes=names.astype(int) % _SHAPES,
            sizes_m=np.minimum(self.scale * sizes_m * (0.6 + 0.4 * fed), _LARGEST_M),
            shown=ease(ages / GROWN) * ease((1 - ages) / 0.15) * ease(2.5 * fed),
            tallness=(0.5 + 0.55 * grown) * (1 - 0.55 * spent),
            ragged=1 - solid * ease(1.6 * fed - 0.3),
        )
        return heaps.only(heaps.shown > 0)

    def drawn(self, time_s: float, camera_m: Floats, wide: bool = False) -> NDArray[np.uint8]:
        tiles = 1 + wide
        pixels = np.zeros((tiles * MAP_PX, tiles * MAP_PX, 2), np.uint8)
        if self.sheet_m:
            pixels[..., 0] = np.tile(self._sheet, (tiles, tiles))
        if self.cover:
            heaps = self.heaps_near(camera_m, time_s, len(pixels) * TEXEL_M / 2 - 1500)
            in_air_m = heaps.places_m - self.drift_m_s[:2] * time_s
            rows = np.column_stack([in_air_m, *heaps[1:]])
            _paint(
                pixels,
                rows,
                self._stamps,
                np.linalg.inv(self.spread).astype(float),
                float(np.linalg.norm(self.spread, 2)),
            )
        return pixels


@kernel
def _paint(
    pixels: Annotated[NDArray[np.uint8], np.uint8, 3],
    heaps: Annotated[Floats, 2],
    stamps: Annotated[Map, 4],
    squeeze: Annotated[Floats, 2],
    longest: float,
) -> None:
    """Each heap is a row of the fields of `Heaps`."""
    wrap, cell = len(pixels) - 1, 2 * (_STAMP_REACH + 0.1) / _STAMP_PX
    for number in range(len(heaps)):
        heap = heaps[number]
        stamp, size_m, sunk_m = stamps[int(heap[2])], heap[3], _FADED_M * (1.0 - heap[4])
        reach = int((1.4 * size_m + _SKIRT_M) * longest / TEXEL_M) + 1
        first_row, first_column = int(heap[0] // TEXEL_M) - reach, int(heap[1] // TEXEL_M) - reach
        for row in range(first_row, first_row + 2 * reach + 1):
            north = ((row + 0.5) * TEXEL_M - heap[0]) / size_m
            for column in range(first_column, first_column + 2 * reach + 1):
                east = ((column + 0.5) * TEXEL_M - heap[1]) / size_m
                x = squeeze[0, 0] * north + squeeze[0, 1] * east
                y = squeeze[1, 0] * north + squeeze[1, 1] * east
                out = math.sqrt(x * x + y * y)
                top = sample(stamp, cell, x, y, 0) if out < _STAMP_REACH else 0.8 * (1.2 - out)
                top_m = size_m * top * (heap[5] * heap[4] if top > 0.0 else _SKIRT_SLOPE / 0.8)
                level = min((top_m - sunk_m - LOWEST_M) * (255.0 / RANGE_M), 255.0)
                if level > pixels[row & wrap, column & wrap, 0]:
                    pixels[row & wrap, column & wrap, 0] = int(level)
                    pixels[row & wrap, column & wrap, 1] = int(255.0 * heap[6])


def cloudscape_of(weather: Weather, environment: Environment) -> Cloudscape:
    return (Cumulus if len(environment.convection) else Cloudscape)(weather, environment)
