"""Real elevation, from an SRTM tile or a grayscale PNG, as a grid that repeats without an edge."""

import math
import re
import stat
from pathlib import Path

import numpy as np
from PIL import Image

from game.errors import UserError, printable
from game.world.description import TerrainTable
from game.world.grids import Grid, ease

MOST_CELLS = 2048
_METRES_PER_DEGREE = 111_195.0
_TILE_SAMPLES = (1201, 3601)
_VOID = -32768
_MOST_PIXELS = 8193**2
_FILLED_SHARE = 0.88  # of the grid; the rest joins one edge to the other
_SMALLEST_CELL_M, _SEA_BED_M = 5.0, -12.0


def load_heightmap(path: Path, terrain: TerrainTable) -> tuple[Grid, float]:
    """The grid and its cell. The origin is within half a cell of the map's middle."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):  # a pipe or a device would be read for ever
            raise ValueError("is not an ordinary file")
        if path.suffix.casefold() == ".hgt":
            samples_m, size_m = _read_tile(path)
        elif path.suffix.casefold() == ".png":
            samples_m, size_m = _read_png(path, terrain)
        else:
            raise ValueError("must be an SRTM tile (.hgt, unzipped) or a PNG")
    except (ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise UserError(printable(f"{path}: {error}.")) from None
    except OSError as error:
        raise UserError(printable(f"{path}: can't be read: {error.strerror or error}.")) from None
    grid, cell_m = _resampled(samples_m[::-1], size_m)
    grid[grid <= 0] = _SEA_BED_M
    return grid, cell_m


def _read_tile(path: Path) -> tuple[Grid, tuple[float, float]]:
    size = path.stat().st_size
    side = next((side for side in _TILE_SAMPLES if size == 2 * side**2), None)
    if side is None:
        sizes = " or ".join(f"{2 * side**2:,}" for side in _TILE_SAMPLES)
        raise ValueError(f"has {size:,} bytes, but a tile has {sizes}; it may be cut off or zipped")
    named = re.search(r"([NS])(\d\d)[EW]\d{3}", path.stem.upper())
    if not named or int(named[2]) > 85:
        raise ValueError("needs its south-west corner in its name, as in N44W072.hgt")
    latitude_deg = int(named[2]) * (1 if named[1] == "N" else -1) + 0.5
    samples = np.fromfile(path, ">i2").reshape(side, side)
    known = (samples != _VOID) & (samples > -500) & (samples < 9000)
    if not known.any():
        raise ValueError("holds no heights at all")
    width_m = _METRES_PER_DEGREE * math.cos(math.radians(latitude_deg))
    return _filled(samples.astype(np.float32), known.astype(np.float32)), (
        _METRES_PER_DEGREE,
        width_m,
    )


def _read_png(path: Path, terrain: TerrainTable) -> tuple[Grid, tuple[float, float]]:
    with Image.open(path, formats=["PNG"]) as image:
        if not 2 <= min(image.size) <= image.width * image.height <= _MOST_PIXELS:
            raise ValueError(f"is {image.width}x{image.height}; it can be 2x2 up to 8193x8193")
        deep = image.mode.startswith("I")
        values = np.asarray(image if deep else image.convert("L"), np.float32)
    white = 65_535 if deep else 255
    white_m = terrain.black_m + white if terrain.white_m is None else terrain.white_m
    samples_m = terrain.black_m + values * ((white_m - terrain.black_m) / white)
    if samples_m.max() > 12_000:
        raise ValueError(
            f"would reach {samples_m.max():.0f} m; give the height of white as `white_m`"
        )
    width_m = terrain.width_m or 0.0
    return samples_m, (width_m * (len(values) - 1) / (values.shape[1] - 1), width_m)


def _filled(samples_m: Grid, known: Grid) -> Grid:
    """Voids take the mean of ever larger neighborhoods, and are then smoothed into their rims."""
    if known.all():
        return samples_m
    padding = [(0, side % 2) for side in samples_m.shape]
    sums, counts = (
        np.pad(grid, padding).reshape(-1, 2, (samples_m.shape[1] + 1) // 2, 2).sum(axis=(1, 3))
        for grid in (samples_m * known, known)
    )
    coarse = _filled(sums / np.maximum(counts, 1), np.sign(counts))
    guess = coarse.repeat(2, 0).repeat(2, 1)[: len(samples_m), : samples_m.shape[1]]
    for _ in range(6):
        edged = np.pad(np.where(known, samples_m, guess), 1, "edge")
        guess = (edged[2:, 1:-1] + edged[:-2, 1:-1] + edged[1:-1, 2:] + edged[1:-1, :-2]) / 4
    return np.where(known, samples_m, guess)


def _resampled(samples_m: Grid, size_m: tuple[float, float]) -> tuple[Grid, float]:
    spacings_m = np.divide(size_m, np.subtract(samples_m.shape, 1))
    cell_m = max(max(size_m) / (_FILLED_SHARE * MOST_CELLS), _SMALLEST_CELL_M)
    cells = 1 << max(math.ceil(math.log2(max(size_m) / (_FILLED_SHARE * cell_m)) - 1e-9), 7)
    summit = np.unravel_index(samples_m.argmax(), samples_m.shape)
    grid = samples_m
    for axis in (0, 1):
        last, step = len(grid) - 1, cell_m / spacings_m[axis]
        # A grid point falls on the summit, so that it keeps its height.
        first = summit[axis] - step * math.floor(summit[axis] / step)
        places = first + step * np.arange(cells)
        # Past its edge the map runs back in mirror image, and fades into its other edge's.
        across = ease((places - last) / (step * cells - last))[:, None]
        grid = (1 - across) * _mirrored(grid, places) + across * _mirrored(
            grid, places - step * cells
        )
        grid = np.roll(grid, -round((last / 2 - first) / step), axis=0).T
    return np.ascontiguousarray(grid, np.float32), cell_m


def _mirrored(grid: Grid, places: np.ndarray) -> Grid:
    last = len(grid) - 1
    places = last - np.abs(np.abs(places) % (2 * last) - last)
    rows = np.minimum(places.astype(int), last - 1)
    share = (places - rows).astype(np.float32)[:, None]
    return np.asarray(grid[rows] * (1 - share) + grid[rows + 1] * share, np.float32)
