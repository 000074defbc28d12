"""A world's ground, with its ridges raised and its runways laid out and levelled."""

import math
from pathlib import Path

import numpy as np

from game.errors import UserError, printable
from game.files.cache import cached
from game.world import generation
from game.world.airfields import laid_out
from game.world.description import FirstEditionWorld, WorldFile
from game.world.earthworks import level_ground, raise_ridge, reclaim
from game.world.finding import elevation_path
from game.world.grading import grades_of, grid_margin_m, own_grade
from game.world.grids import Grid
from game.world.islands import island_elevation, spare_coasts
from game.world.land import Land, sea_bed_m
from game.world.land_cache import land_key
from game.world.runways import Runway, both_ends


def runways_on_a_plane(file: WorldFile) -> list[Runway]:
    runways = both_ends(file.runway)
    return runways if isinstance(file, FirstEditionWorld) else laid_out(runways, math.inf, 0.0)


def shaped_land(path: Path, file: WorldFile) -> tuple[Land, list[Runway]]:
    land, runways = _natural_land(path, file), both_ends(file.runway, built_up=True)
    surfaces_m = None if land.waters is None else land.elevation_m.copy()
    for ridge in file.ridge:
        raise_ridge(land.elevation_m, land.cell_m, ridge)
    if land.waters is not None:
        land.waters[land.elevation_m != surfaces_m] = False
    if isinstance(file, FirstEditionWorld):  # no runway took notice of another, or of the sea
        for strip in runways[::2]:
            level_ground(land, [own_grade(strip)])
            land.sheltered[:] = False
        return land, runways
    runways = laid_out(runways, land.period_m, grid_margin_m(land.cell_m))
    natural_m = land.elevation_m.copy() if file.island else None
    try:
        level_ground(land, grades_of(runways[::2], land.cell_m, land.period_m))
    except UserError as error:
        raise UserError(printable(f"{path}: {error}")) from None
    if natural_m is not None:
        spare_coasts(land.elevation_m, natural_m, runways[::2])
    if surfaces_m is not None:
        reclaim(land, surfaces_m, runways[::2])
    return land, runways


def _invented_elevation(file: WorldFile) -> Grid:
    if file.terrain.kind == "islands":
        return island_elevation(file)
    return generation.generate_elevation(file.terrain.seed, file.terrain.relief_m)


def _natural_land(path: Path, file: WorldFile) -> Land:
    terrain = file.terrain
    if terrain.invented:
        elevation_m = cached(land_key(file), lambda: _invented_elevation(file))
        return Land.open_to_the_sea(elevation_m, generation.CELL_M)
    # The readers of files are slow to import.
    from game.world.first_edition import first_edition_land
    from game.world.heightmap import load_heightmap
    from game.world.place_map import place_land

    if terrain.kind == "place":
        return place_land(elevation_path(path, terrain), terrain)
    if isinstance(file, FirstEditionWorld):
        return first_edition_land(elevation_path(path, terrain), terrain)
    grid, cell_m = load_heightmap(elevation_path(path, terrain), terrain)
    if (sea_m := terrain.sea_m) is None:
        return Land(grid, cell_m, 0.0, np.ones(grid.shape, bool))
    dry = grid != sea_bed_m(sea_m)
    return Land(grid, cell_m, sea_m, dry & (grid[dry] <= sea_m).any())
