"""Relief for a map that pans and zooms, in tiles that are made a few at a time."""

import itertools
import math

import numpy as np

from game.ui.canvas import Canvas
from game.ui.map_marks import Sheet
from game.ui.relief import Pixels, Relief

_TILE_PX, _MOST_TILES = 192, 256
_MOST_ACROSS_PX = 1500  # a larger window gets no finer tiles
_COARSER = 2  # halvings of the scale, for what stands in until a tile is made
_Key = tuple[int, int, int]  # the scale's power of two, then the tile's place north and east


class Atlas:
    def __init__(self, relief: Relief) -> None:
        self._relief, self._tiles = relief, dict[_Key, Pixels]()

    def draw(self, canvas: Canvas, sheet: Sheet, allowance: int = 2) -> None:
        """It makes `allowance` tiles at most, from the middle outward, but for the coarse ones."""
        across_px = min(max(sheet.area[2:]) * canvas.scale, _MOST_ACROSS_PX)
        level = round(math.log2(max(sheet.area[2:]) * sheet.unit_m / across_px) + 0.2)
        wanted = _covering(sheet, level)
        missing = [key for key in wanted if key not in self._tiles]
        if waiting := missing[allowance:]:
            under = {(level + _COARSER, n >> _COARSER, e >> _COARSER) for _, n, e in waiting}
            # Those of the last scale look better than the coarse ones, while a zoom goes on.
            near = [key for by in (1, -1) for key in _covering(sheet, level + by)]
            wanted = [
                *sorted(under),
                *(key for key in near if key in self._tiles),
                *(key for key in wanted if key not in waiting),
            ]
        for key in wanted:
            self._draw_tile(canvas, sheet, key)
        while len(self._tiles) > max(_MOST_TILES, len(wanted)):
            del self._tiles[next(iter(self._tiles))]

    def _draw_tile(self, canvas: Canvas, sheet: Sheet, key: _Key) -> None:
        span_m, corner = _TILE_PX * 2.0 ** key[0], np.array(key[1:])
        if (pixels := self._tiles.pop(key, None)) is None:
            pixels = self._relief.picture((corner + 0.5) * span_m, span_m, _TILE_PX)
        self._tiles[key] = pixels
        # Neighbors must round their common edge to the same pixel.
        left, bottom, right, top = (
            round(at * canvas.scale) / canvas.scale
            for step in (0, 1)
            for at in sheet.spot((corner + step) * span_m)
        )
        canvas.picture(left, top, right - left, bottom - top, pixels, radius=0)


def _covering(sheet: Sheet, level: int) -> list[_Key]:
    """The nearest to its middle first."""
    span_m = _TILE_PX * 2.0**level
    north, east = (sheet.center_m / span_m).tolist()
    rows, columns = (
        range(math.floor(at - half), math.floor(at + half) + 1)
        for at, half in (
            (north, sheet.area.height * sheet.unit_m / span_m / 2),
            (east, sheet.area.width * sheet.unit_m / span_m / 2),
        )
    )
    tiles = sorted(
        itertools.product(rows, columns),
        key=lambda tile: math.hypot(tile[0] + 0.5 - north, tile[1] + 0.5 - east),
    )
    return [(level, *tile) for tile in tiles]
