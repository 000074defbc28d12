"""A world, ready to fly over."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from game.errors import UserError
from game.files.cache import Key, cached
from game.physics.environment import SITE, Environment, Map
from game.physics.kernel import Record
from game.physics.records import GRASS, PAVEMENT, Floats, Records
from game.world.cover import SHORE_RANGE_M
from game.world.description import RidgeTable, Weather, WorldFile
from game.world.footprints import nearest_repeat
from game.world.globe import Globe
from game.world.grids import Grid
from game.world.heating import warmth_map
from game.world.heavens import USUAL_LATITUDE_RAD
from game.world.runways import Runway, runway_records, spelt
from game.world.structures import Structure
from game.world.weather import Ground, with_weather

T = TypeVar("T")

_BEACH_M = 2.6  # up to which cover.py lays only sand


@dataclass(frozen=True, eq=False)
class World:
    """The ground is a plane through the origin plus a grid of heights, which repeats for ever."""

    name: str
    file: WorldFile
    rise: tuple[float, float]  # of the plane, for each metre north and east
    cell_m: float
    elevation_m: Grid  # [north, east]; under water it is the bed's
    cover: NDArray[np.uint8]  # these two as cover.py makes them
    colors: NDArray[np.uint8]
    runways: list[Runway]  # each strip, then the same strip the other way
    solids: Records  # from south to north
    sea_m: float = 0.0  # the altitude of all water, but for a real place's
    structures: tuple[Structure, ...] = ()  # the same solids, by what they make
    roads_m: tuple[Floats, ...] = ()  # each a line of points
    mapped_m: tuple[float, float] = (math.inf, math.inf)  # a heightmap's size, north and east
    globe: Globe | None = None  # of a real place
    stamp: str = ""  # the same only for the same world; none while it is being built

    def cached(self, kind: str, make: Callable[[], T], *facts: object, shared: object = None) -> T:
        """What follows from this world and the `facts` alone. It mustn't hold the world."""
        if self.paved or not self.stamp:
            return make()
        return cached(Key(kind, (self.stamp, facts)), make, shared)

    @property
    def paved(self) -> bool:
        return self.file.terrain.kind == "plane"

    @property
    def water_by_cover(self) -> bool:
        """Each water has its own level, which the elevation holds in place of its bed."""
        return self.file.terrain.kind == "place"

    @property
    def period_m(self) -> float:
        return math.inf if self.paved else self.cell_m * len(self.elevation_m)

    @property
    def latitude_rad(self) -> float:
        return math.radians(self.globe.origin_deg[0]) if self.globe else USUAL_LATITUDE_RAD

    @cached_property
    def heights_m(self) -> Grid:
        """What there is to hit: the land, or the water over it."""
        if self.water_by_cover:
            return self.elevation_m
        if self.freeboard_m is self._from_sea_m:
            return np.maximum(self.elevation_m, np.float32(self.sea_m))
        return np.where(self.freeboard_m < 0, np.float32(self.sea_m), self.elevation_m)

    @cached_property
    def freeboard_m(self) -> Grid:
        """The height over the water, which is negative only where there is some."""
        if self.water_by_cover:
            return (self.cover[..., 2] - np.float32(128)) * np.float32(SHORE_RANGE_M / 127)
        low, land = self._from_sea_m < 0, self.cover[..., 2]
        if land[low].max(initial=0) <= 128:
            return self._from_sea_m
        return self._from_sea_m * ~(low & (land > 128))  # hollows that are dry

    @cached_property
    def _from_sea_m(self) -> Grid:
        return self.elevation_m - np.float32(self.sea_m) if self.sea_m else self.elevation_m

    def ground_m(self, places_m: Floats) -> Floats:
        """The altitudes that physics.ground gives, for many places at once."""
        cells = places_m / self.cell_m
        corners = np.floor(cells)
        north, east = np.moveaxis(cells - corners, -1, 0)
        row, column = np.moveaxis(corners.astype(int), -1, 0)
        upper, wrap = north > east, len(self.heights_m) - 1
        near, side, far = (
            self.heights_m[(row + down) & wrap, (column + across) & wrap]
            for down, across in ((0, 0), (upper, ~upper), (1, 1))
        )
        relief_m = np.maximum(north, east) * (side - near) + np.minimum(north, east) * (far - side)
        altitudes_m: Floats = near + relief_m + places_m @ self.rise
        return altitudes_m

    def is_water(self, place_m: Floats) -> bool:
        row, column = np.round(place_m[:2] / self.cell_m).astype(int) % len(self.cover)
        return bool(self.freeboard_m[row, column] < 0)

    def water_level_m(self, near_m: Floats) -> float:
        """Of the water nearest to a position."""
        if not self.water_by_cover:
            return self.sea_m
        places_m, levels_m = self._open_water_m
        if not len(levels_m):
            return self.sea_m
        squares_m2 = np.square(nearest_repeat(places_m - near_m[:2], self.period_m)).sum(axis=1)
        return float(levels_m[squares_m2.argmin()])

    @cached_property
    def _open_water_m(self) -> tuple[Floats, Floats]:
        """A few thousand places on it at most, and its level at each."""
        stride = max(round(math.sqrt(np.count_nonzero(self.freeboard_m < 0) / 3000)), 1)
        cells = stride * np.argwhere(self.freeboard_m[::stride, ::stride] < 0)
        return np.multiply(cells, self.cell_m, dtype=float), self.elevation_m[
            tuple(cells.T)
        ].astype(float)

    def is_on_sand(self, runway: Runway) -> bool:
        """An unpaved strip on an island's beach is the beach, though it rolls as grass does."""
        low = float(self.ground_m(runway.center_m)) < _BEACH_M
        return low and runway.table.surface == "grass" and bool(self.file.island)

    def environment(self, weather: Weather) -> Environment:
        site = np.zeros(1, SITE)
        site["rise_north"], site["rise_east"] = self.rise
        site["cell_m"], site["period_m"] = self.cell_m, self.period_m
        site["base_m"], site["latitude_rad"] = self.sea_m, self.latitude_rad
        site["surface"] = PAVEMENT if self.paved else GRASS
        site["water_by_cover"] = self.water_by_cover
        ground = Ground(runway_records(self.runways), self._from_sea_m, self.cover, self.solids)
        return with_weather(site, ground, self.heights_m, weather, self._warmth)

    def _warmth(self, site: Record) -> tuple[Map, float]:
        make = partial(warmth_map, site, self.heights_m, self.cover, self.colors)
        return self.cached("warmth", make, float(site["cloud_base_m"]))

    def runway(self, name: str) -> Runway:
        """By the strip's name, the direction's number, or both. With no name, the first."""
        wanted = spelt(name)
        for runway in self.runways:
            own, number = runway.table.name, runway.number
            spellings = "", f"{own} {number}".strip(), own, number, str(int(number))
            if wanted in map(str.casefold, spellings):
                return runway
        # Only now with letters, since a strip may be called "09L" wherever it lies.
        for runway in self.runways:
            parts = (
                ("", runway.table.name),
                (runway.number, int(runway.number)),
                (runway.letter, ""),
            )
            if wanted in (spelt("{} {}{}".format(*each)) for each in itertools.product(*parts)):
                return runway
        known = ", ".join(runway.name for runway in self.runways) or "none"
        raise UserError(f"{self.name} has no runway `{name}`. Its runways: {known}.")

    def ridge(self, name: str) -> RidgeTable:
        for ridge in self.file.ridge:
            if name.casefold() in ("", ridge.name.casefold()):
                return ridge
        known = ", ".join(ridge.name for ridge in self.file.ridge) or "none"
        raise UserError(f"{self.name} has no ridge `{name}`. Its ridges: {known}.")
