"""Loading a world, and joining it with weather into what the physics feels."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.errors import UserError
from game.files import checking
from game.files.cache import cached_array
from game.physics.records import GRASS, PAVEMENT, SITE, Environment
from game.world import generation
from game.world.description import Weather, WorldFile
from game.world.runways import Runway, both_ends, level_ground, runway_records
from game.world.weather import gust_records, wind_ned_m_s


@dataclass(frozen=True, eq=False)
class World:
    """The ground is a plane through the origin plus a grid of heights, which repeats for ever."""

    name: str
    paved: bool
    rise: tuple[float, float]  # of the plane, for each metre north and east
    cell_m: float
    elevation_m: NDArray[np.float32]  # [north, east]; negative under water
    runways: list[Runway]  # each strip, then the same strip the other way

    @property
    def period_m(self) -> float:
        return math.inf if self.paved else self.cell_m * len(self.elevation_m)

    @cached_property
    def heights_m(self) -> NDArray[np.float32]:
        """What there is to hit: the land, or the water over it."""
        return np.maximum(self.elevation_m, np.float32(0))

    def environment(self, weather: Weather) -> Environment:
        site = np.zeros(1, SITE)
        site["wind_ned_m_s"] = wind_ned_m_s(weather)
        site["rise_north"], site["rise_east"] = self.rise
        site["cell_m"], site["period_m"] = self.cell_m, self.period_m
        site["surface"] = PAVEMENT if self.paved else GRASS
        runways = runway_records(self.runways)
        return Environment(site, gust_records(weather), runways, self.elevation_m)

    def runway(self, name: str) -> Runway:
        """By the strip's name, the direction's number, or both. With no name, the first."""
        wanted = " ".join(name.casefold().split())
        for runway in self.runways:
            spellings = "", runway.name, runway.table.name, runway.number, str(int(runway.number))
            if wanted in map(str.casefold, spellings):
                return runway
        known = ", ".join(runway.name for runway in self.runways) or "none"
        raise UserError(f"{self.name} has no runway `{name}`. Its runways: {known}.")


def load_world(path: Path) -> World:
    return build_world(path, checking.load(path, WorldFile))


def build_world(path: Path, file: WorldFile) -> World:
    name, terrain = file.name or path.stem, file.terrain
    runways = both_ends(file.runway)
    if terrain.kind == "generated":
        settings = terrain.seed, terrain.relief_m
        elevation_m = cached_array(
            generation.__file__, settings, lambda: generation.generate_elevation(*settings)
        )
        for runway in runways[::2]:
            level_ground(elevation_m, generation.CELL_M, runway)
        return World(name, False, (0.0, 0.0), generation.CELL_M, elevation_m, runways)
    rise = math.tan(math.radians(terrain.slope_deg))
    toward_rad = math.radians(terrain.rising_toward_deg)
    rises = rise * math.cos(toward_rad), rise * math.sin(toward_rad)
    return World(name, True, rises, generation.CELL_M, np.zeros((2, 2), np.float32), runways)
