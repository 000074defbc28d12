"""What grows and stands on the land."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.physics.records import Floats, Records
from game.world.description import TerrainTable, WorldFile
from game.world.earthworks import axes_of
from game.world.grids import Grid, Mask, blurred, doubled, ease, noise, slopes, window
from game.world.land import Land
from game.world.runways import VERGE_M, Runway
from game.world.settlement import Settlement, settle
from game.world.structures import barn_lane, bridge_ends_m, houses

SHORE_RANGE_M = 16.0
_VILLAGE_M = 330.0
_BAND, _BLUR_REACH = 32, 7  # rows
_TUNDRA_M = 50.0  # with a tree line below this, a real place has no woods or farms
# Linear colors.
_MEADOW, _DRY_MEADOW, _UPLAND = (0.1, 0.2, 0.04), (0.19, 0.24, 0.055), (0.185, 0.2, 0.075)
_ROCK, _PALE_ROCK, _SNOW = (0.15, 0.135, 0.13), (0.36, 0.31, 0.25), (0.82, 0.84, 0.88)
_SAND, _ROAD = (0.55, 0.46, 0.27), (0.24, 0.23, 0.2)
_INLAND = _MEADOW, _DRY_MEADOW, _UPLAND, _SAND, _ROCK, _PALE_ROCK
# The same six for islands: lush grass, rusty heath, shell sand, and layers of basalt and tuff.
_VOLCANIC = (
    (0.075, 0.22, 0.035),
    (0.2, 0.28, 0.05),
    (0.2, 0.125, 0.06),
    (0.72, 0.61, 0.38),
    (0.085, 0.07, 0.07),
    (0.33, 0.2, 0.14),
)


def to_bytes(signed: NDArray[np.floating]) -> NDArray[np.uint8]:
    """From −1 to 1, with 0 at 128."""
    return np.clip(signed * 127 + 128.5, 0, 255).astype(np.uint8)


class Cover(NamedTuple):
    kinds: NDArray[np.uint8]
    colors: NDArray[np.uint8]
    houses: Records
    settlement: Settlement


class _Maps(NamedTuple):
    """What decides the cover, besides the land's shape."""

    freeboard_m: Grid
    broad: Grid  # three noises
    patchy: Grid
    fine: Grid
    open_land: Mask
    treeless: Grid
    road_m: Grid
    built: Grid


def road_range_m(cell_m: float) -> float:
    """The distance from a road's middle at which the cover's last field is ±1."""
    return 32 * max(cell_m / 20, 1)


def make_cover(file: WorldFile, land: Land, runways: list[Runway], wide_clearings: bool) -> Cover:
    """`kinds` has four fields that change at 0: forest, farmland, land, and the side of a road.

    Farmland is −1 only along roads, which is where the last field counts. `colors` is the bare
    ground's, with a gamma of 2. `wide_clearings` allow for a tree's distance from its grid point.
    """
    elevation_m, freeboard_m, cell_m = land.elevation_m, land.freeboard_m(), land.cell_m
    terrain, size = file.terrain, len(elevation_m)
    random = np.random.RandomState(terrain.seed % 2**32)
    span_km = size * cell_m / 1000
    broad, patchy = (noise(random, size // 2, span_km * each, 1.9) for each in (0.2, 0.9))
    fine = noise(random, size, size / 16, 1.0)

    slack_m = max(cell_m / math.sqrt(2) - 20, 0) * wide_clearings
    open_land, treeless = _clearings(file, size, cell_m, runways, slack_m)
    stops_m = [runway.place_m(runway.table.length_m / 2, 420) for runway in runways[::2]]
    stops_m += [
        end for mark in file.landmark if mark.kind == "bridge" for end in bridge_ends_m(mark)
    ]
    count = round(min(span_km**2 / 42, 90)) if terrain.villages is None else terrain.villages
    habitable = (freeboard_m > 2) & open_land
    if terrain.kind == "islands":  # not on a sandbank, nor in a crater
        habitable &= (freeboard_m > 4) & (freeboard_m < 0.6 * _tree_line_m(terrain))
    settlement = settle(elevation_m, cell_m, habitable, count, stops_m, random)
    road_m = _road_distances_m(settlement.roads_m, size, cell_m)
    built = np.zeros((size, size), np.float32)
    for village_m in settlement.villages_m:
        cells, offsets_m = window(size, cell_m, village_m, 1.3 * _VILLAGE_M)
        built[cells] = ease(5 * (1.1 - np.linalg.norm(offsets_m, axis=-1) / _VILLAGE_M))

    noises = doubled(broad), doubled(patchy), fine
    maps = _Maps(freeboard_m, *noises, open_land, treeless, road_m, built)
    cover, colors = np.empty((size, size, 4), np.uint8), np.empty((size, size, 3), np.uint8)
    for first in range(0, size, _BAND):
        rows = slice(first, min(first + _BAND, size))
        band = _Band(terrain, land, maps, rows)
        np.stack(band.cover(), axis=-1, out=cover[rows])
        np.stack(band.colors(), axis=-1, out=colors[rows])
    dry_and_open = (freeboard_m >= 3) & open_land
    built_up = houses(settlement, _VILLAGE_M, elevation_m, cell_m, dry_and_open, random)
    return Cover(cover, colors, built_up, settlement)


def _tree_line_m(terrain: TerrainTable) -> float:
    usual_m = {"generated": 0.42 * terrain.relief_m, "islands": 480}.get(terrain.kind, 1400)
    return terrain.tree_line_m or usual_m


class _Band:
    """A few rows of the land. They fit in the processor's cache, which saves memory and time."""

    def __init__(self, terrain: TerrainTable, land: Land, maps: _Maps, rows: slice) -> None:
        self._terrain, self._tree_line_m, self._cell_m = terrain, _tree_line_m(terrain), land.cell_m
        self._maps = maps = _Maps._make(each[rows] for each in maps)
        wider = range(rows.start - _BLUR_REACH, rows.stop + _BLUR_REACH)
        ground_m, own = (
            land.elevation_m.take(wider, 0, mode="wrap"),
            np.s_[_BLUR_REACH:-_BLUR_REACH],
        )
        steepness = np.hypot(*slopes(ground_m, land.cell_m))
        self._steepness, self._steepness_around = steepness[own], blurred(steepness)[own]
        self._proud = np.tanh((ground_m - blurred(ground_m, 3))[own] / (0.8 * land.cell_m))
        self._ragged_m = ground_m[own] + 45 * maps.patchy + 14 * maps.fine
        shore = ease(2.2 - maps.freeboard_m / 2.2 + 0.35 * maps.patchy)
        self._beach = shore * ease(3 - self._steepness / 0.1)
        bare = 0.3 * ease((self._ragged_m - self._tree_line_m) / 400)
        self._rock = ease((self._steepness - 0.62 + 0.05 * maps.fine + bare) / 0.16)

    def cover(self) -> list[NDArray[np.uint8]]:
        shore = self._maps.freeboard_m / SHORE_RANGE_M
        road = self._maps.road_m / road_range_m(self._cell_m)
        return [to_bytes(each) for each in (2 * self._forest(), self._farmland(), shore, road)]

    def _forest(self) -> Grid:
        freeboard_m, broad, patchy, fine, _, treeless, road_m, built = self._maps
        sloping = 1.7 * np.minimum(self._steepness, 0.3)
        forest: Grid = 0.2 * broad + 0.13 * patchy + 0.025 * fine + sloping - 0.3
        forest += (
            (0 if self._terrain.invented else 0.35)
            - 0.12 * self._proud
            - np.maximum(self._ragged_m - self._tree_line_m + 90, 0) / 260
        )
        forest = np.minimum(forest, np.minimum(np.abs(road_m) / 60 - 0.25, (freeboard_m - 5) / 20))
        forest = np.minimum(forest, 0.5 - np.maximum(np.maximum(self._rock, built), treeless))
        if self._terrain.kind == "place" and self._tree_line_m < _TUNDRA_M:
            forest[:] = -1
        return forest

    def _farmland(self) -> Grid:
        freeboard_m, broad, _, _, open_land, _, road_m, built = self._maps
        ragged_m, line_m = self._ragged_m, self._tree_line_m
        farmland = 9 * (0.17 - self._steepness_around - ragged_m / (9 * line_m) + 0.012 * broad)
        farmland = np.minimum(
            farmland, 0.5 - np.maximum(np.maximum(self._beach, built), ~open_land)
        )
        if self._terrain.kind == "place":  # nothing is sown in a lake, nor on tundra
            farmland = np.minimum(farmland, np.minimum(freeboard_m, (line_m - _TUNDRA_M) / 100))
        if self._terrain.kind == "islands":  # the heights are left wild
            farmland = np.minimum(farmland, (0.35 * line_m - ragged_m) / 100)
        by_road = (np.abs(road_m) < 1.45 * self._cell_m) & (freeboard_m > 1)
        return np.where(by_road, -1, np.clip(farmland, -0.3, 0.5))

    def colors(self) -> list[NDArray[np.uint8]]:
        """Red, green and blue."""
        terrain, maps, high_m, proud = self._terrain, self._maps, self._ragged_m, self._proud
        palette = _VOLCANIC if terrain.kind == "islands" else _INLAND
        meadow, dry_meadow, upland, sand, dark_rock, pale_rock = palette
        usual_m = 0.62 * terrain.relief_m if terrain.kind == "generated" else 2600
        snow = ease((high_m - (terrain.snow_line_m or usual_m) - 70 * proud) / 60 + 0.5)
        snow *= ease((1.25 - self._steepness) / 0.3)
        layers = np.sin(high_m / 9) * 0.2 + 0.12 * maps.fine + 0.2 * maps.broad + 0.45
        channels = [np.full(high_m.shape, each, np.float32) for each in meadow]
        for color, share in (
            (dry_meadow, ease(0.4 + 0.2 * maps.patchy + 0.1 * maps.fine + 0.4 * proud)),
            (upland, ease((high_m - 0.6 * self._tree_line_m) / (0.6 * self._tree_line_m))),
            (_ROAD, 0.3 * ease(1.3 - np.abs(maps.road_m) / self._cell_m)),
            (sand, self._beach),
            (dark_rock, self._rock),
            (pale_rock, self._rock * ease(layers)),
            (_SNOW, snow),
        ):
            for channel, level in zip(channels, color, strict=True):
                channel += (level - channel) * share
        sky = 1 + 0.2 * proud * (1 - snow)  # hollows see less of it
        for channel in channels:
            channel *= sky
        return [np.clip(255 * np.sqrt(each), 0, 255).astype(np.uint8) for each in channels]


def _clearings(
    file: WorldFile, size: int, cell_m: float, runways: list[Runway], slack_m: float
) -> tuple[Mask, Grid]:
    """Where things may be built; and where the second is 1, no tree stands."""
    open_land, treeless = np.ones((size, size), bool), np.zeros((size, size), np.float32)
    for runway in runways[::2]:
        half_m, side_m = (
            runway.table.length_m / 2,
            runway.table.width_m / 2 + VERGE_M + runway.apron_m,
        )
        cells, offsets_m = window(size, cell_m, runway.center_m, half_m + 900 + slack_m)
        past_m, aside_m = (
            abs(offsets_m @ runway.along) - half_m,
            abs(offsets_m @ runway.right) - side_m,
        )
        open_land[cells] &= np.maximum(past_m - 100, aside_m) > 30
        approach_m = np.maximum(past_m - 650, aside_m - 0.1 * np.maximum(past_m, 0)) - slack_m
        treeless[cells] = np.maximum(treeless[cells], ease(1 - approach_m / 120))
    for ridge in file.ridge:
        center_m, facing, along = axes_of(ridge)
        cells, offsets_m = window(size, cell_m, center_m, ridge.length_m / 2 + 900)
        past_m = np.maximum(
            abs(offsets_m @ along) - ridge.length_m / 2, abs(offsets_m @ facing - 120) - 330
        )
        open_land[cells] &= past_m > 0
        treeless[cells] = np.maximum(treeless[cells], ease(1 - past_m / 200))
    for mark in file.landmark:
        cells, offsets_m = window(size, cell_m, axes_of(mark)[0], 120)
        treeless[cells] = np.maximum(treeless[cells], np.linalg.norm(offsets_m, axis=-1) < 60)
        if mark.kind == "barn":
            lane = barn_lane(mark)
            cells, offsets_m = window(size, cell_m, lane.center_m, lane.half_length_m + 100)
            gaps_m = lane.distances_m(lane.center_m + offsets_m)
            treeless[cells] = np.maximum(treeless[cells], ease(1.5 - gaps_m / 30))
    return open_land, treeless


def _road_distances_m(roads_m: list[Floats], size: int, cell_m: float) -> Grid:
    """Signed, so that a thin road survives interpolation between far-apart points."""
    distances_m = np.full((size, size), 1e3, np.float32)
    if not roads_m:
        return distances_m
    lines = []
    for road_m in roads_m:
        run_m = np.append(0, np.cumsum(np.linalg.norm(np.diff(road_m, axis=0), axis=1)))
        places_m = np.arange(0, run_m[-1] + cell_m, cell_m / 2)
        points_m = np.column_stack([np.interp(places_m, run_m, axis) for axis in road_m.T])
        lines.append(np.hstack([points_m[:-2], points_m[1:-1] - points_m[:-2]]))
    points_m, ahead = np.hsplit(np.vstack(lines)[:, None, :].reshape(-1, 4), 2)
    ahead /= np.maximum(np.linalg.norm(ahead, axis=1, keepdims=True), 1e-9)
    cells = np.round(points_m / cell_m).astype(int)[:, None] + np.mgrid[-2:3, -2:3].reshape(2, -1).T
    offsets_m = cells * cell_m - points_m[:, None]
    sides_m = offsets_m[..., 1] * ahead[:, :1] - offsets_m[..., 0] * ahead[:, 1:]
    gaps_m = np.linalg.norm(offsets_m, axis=-1)
    sides_m = np.where(gaps_m > abs(sides_m) + 0.3 * cell_m, np.copysign(gaps_m, sides_m), sides_m)
    nearest_last = np.argsort(-gaps_m, axis=None)
    rows, columns = (cells % size).reshape(-1, 2)[nearest_last].T
    distances_m[rows, columns] = sides_m.ravel()[nearest_last]
    return distances_m
