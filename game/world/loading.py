"""Building a world from its file."""

import dataclasses
import hashlib
import math
from pathlib import Path

import numpy as np

from game.files.cache import cached_arrays
from game.physics.ground import ground_altitude
from game.physics.records import SOLID, Floats, Records
from game.world import generation, structures
from game.world.ahead import land_key
from game.world.cover import make_cover
from game.world.description import Weather, WorldFile
from game.world.earthworks import level_ground, raise_ridge
from game.world.finding import read_world, remember_elevation
from game.world.grids import Grid
from game.world.heightmap import load_heightmap
from game.world.runways import both_ends, nearest_repeat
from game.world.world import World

_last: list[World] = []


def load_world(path: Path) -> World:
    return build_world(path, read_world(path))


def build_world(path: Path, file: WorldFile) -> World:
    """The last generated one is kept, since a game flies over it again and again."""
    if file.terrain.kind != "generated":
        return _build(path, file)
    if not _last or (_last[0].file, _last[0].name) != (file, file.name or path.stem):
        _last[:] = [_build(path, file)]
    return _last[0]


def _build(path: Path, file: WorldFile) -> World:
    name, terrain = file.name or path.stem, file.terrain
    runways = both_ends(file.runway, terrain.kind != "plane")
    if terrain.kind == "plane":
        rise, toward_rad = (
            math.tan(math.radians(terrain.slope_deg)),
            math.radians(terrain.rising_toward_deg),
        )
        rises = rise * math.cos(toward_rad), rise * math.sin(toward_rad)
        bare = (
            np.zeros((2, 2), np.float32),
            np.zeros((2, 2, 4), np.uint8),
            np.zeros((2, 2, 3), np.uint8),
        )
        return _furnished(
            World(name, file, rises, generation.CELL_M, *bare, runways, structures.joined([]))
        )

    elevation_m, cell_m = _natural_ground(path, file)
    for ridge in file.ridge:
        raise_ridge(elevation_m, cell_m, ridge)
    for runway in runways[::2]:
        level_ground(elevation_m, cell_m, runway)
    settings = file.model_dump(exclude={"name", "description", "weather"}), cell_m
    digest = hashlib.sha256(elevation_m[::3, ::3].tobytes()).hexdigest()
    made = cached_arrays(
        "cover",
        __file__,
        (settings, digest),
        lambda: make_cover(file, elevation_m, cell_m, runways),
    )
    land = elevation_m, made["cover"], made["colors"]
    return _furnished(
        World(name, file, (0.0, 0.0), cell_m, *land, runways, made["houses"].astype(SOLID))
    )


def _natural_ground(path: Path, file: WorldFile) -> tuple[Grid, float]:
    terrain = file.terrain
    if terrain.kind == "heightmap":
        source = path.parent / terrain.file.replace("\\", "/")
        ground = load_heightmap(source, terrain)
        remember_elevation(source)
        return ground
    made = cached_arrays(
        *land_key(terrain),
        lambda: {"elevation": generation.generate_elevation(terrain.seed, terrain.relief_m)},
    )
    return made["elevation"], generation.CELL_M


def _furnished(world: World) -> World:
    """With its airfields' buildings and its landmarks, which stand on the finished ground."""
    environment = world.environment(Weather())

    def ground(place_m: Floats) -> float:
        return ground_altitude(environment, float(place_m[0]), float(place_m[1]))

    parts: list[Records] = [structures.airfield(runway, ground) for runway in world.runways[::2]]
    parts += [structures.landmark(mark, ground) for mark in world.file.landmark]
    solids = structures.joined([world.solids, *parts])
    solids["center_m"] = nearest_repeat(solids["center_m"], world.period_m)
    return dataclasses.replace(
        world, solids=solids[np.argsort(solids["center_m"][:, 0], kind="stable")]
    )
