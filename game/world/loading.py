"""Loading a world, and joining it with weather into what the physics feels."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.files import checking
from game.files.cache import cached_array
from game.physics.records import SITE, Environment
from game.world import generation
from game.world.description import Weather, WorldFile
from game.world.weather import gust_records, wind_ned_m_s


@dataclass(frozen=True, eq=False)
class World:
    """The ground is a plane through the origin plus a grid of heights, which repeats for ever."""

    name: str
    paved: bool
    rise: tuple[float, float]  # of the plane, for each metre north and east
    cell_m: float
    elevation_m: NDArray[np.float32]  # [north, east]; negative under water

    @cached_property
    def heights_m(self) -> NDArray[np.float32]:
        """What there is to hit: the land, or the water over it."""
        return np.maximum(self.elevation_m, np.float32(0))

    def environment(self, weather: Weather) -> Environment:
        site = np.zeros(1, SITE)
        site["wind_ned_m_s"] = wind_ned_m_s(weather)
        site["rise_north"], site["rise_east"] = self.rise
        site["cell_m"] = self.cell_m
        return Environment(site, gust_records(weather), self.heights_m)


def load_world(path: Path) -> World:
    return build_world(path, checking.load(path, WorldFile))


def build_world(path: Path, file: WorldFile) -> World:
    name, terrain = file.name or path.stem, file.terrain
    if terrain.kind == "generated":
        settings = terrain.seed, terrain.relief_m
        elevation_m = cached_array(
            generation.__file__, settings, lambda: generation.generate_elevation(*settings)
        )
        return World(name, False, (0.0, 0.0), generation.CELL_M, elevation_m)
    rise = math.tan(math.radians(terrain.slope_deg))
    toward_rad = math.radians(terrain.rising_toward_deg)
    rises = rise * math.cos(toward_rad), rise * math.sin(toward_rad)
    return World(name, True, rises, generation.CELL_M, np.zeros((2, 2), np.float32))
