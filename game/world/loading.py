"""Building a world from its file."""

import contextlib
import dataclasses
import hashlib
import math
from pathlib import Path

import numpy as np

from game.files.cache import cached
from game.physics.ground import ground_altitude
from game.physics.records import Floats
from game.world import generation, structures
from game.world.airfields import clear_houses
from game.world.cover import make_cover
from game.world.description import FirstEditionWorld, Weather, WorldFile
from game.world.earthworks import axes_of
from game.world.finding import elevation_path, read_world, world_name
from game.world.globe import globe_of
from game.world.land import Land
from game.world.land_cache import world_key
from game.world.runways import Runway, nearest_repeat
from game.world.shaping import runways_on_a_plane, shaped_land
from game.world.sources import source_as_read
from game.world.structures import Structure
from game.world.world import World

_last: dict[str, World] = {}


def load_world(path: Path) -> World:
    return build_world(path, read_world(path))


def build_world(path: Path, file: WorldFile) -> World:
    """The last one with land is kept, since a game flies over it again and again."""
    if file.terrain.kind == "plane":
        return _build(path, file)
    world = _last.get(facts := _facts(path, file))
    if world is None:
        _last.clear()
        _last[facts] = world = _build(path, file)
    return world


def store_world(file: WorldFile) -> None:
    """Only in the cache on the disk, for another process."""
    _build(Path("world"), file)


def _facts(path: Path, file: WorldFile) -> str:
    """A slope of 0 that is given differs from one that is not."""
    facts = [file, world_name(path, file), [sorted(each.model_fields_set) for each in file.runway]]
    if file.terrain.file:
        source = elevation_path(path, file.terrain).absolute()
        with contextlib.suppress(OSError):  # the reader says why
            facts += [source, (status := source.stat()).st_mtime_ns, status.st_size]
    return repr(facts)


def _build(path: Path, file: WorldFile) -> World:
    terrain, digest = file.terrain, ""
    if terrain.kind == "plane":
        world = _furnished(_plane(file))
    elif terrain.invented:
        world = cached(world_key(file), lambda: _covered(file, *shaped_land(path, file)))
    else:
        land, runways = shaped_land(path, file)
        digest = _digest(land)
        world = cached(world_key(file, digest), lambda: _covered(file, land, runways))
        if source := source_as_read(elevation_path(path, terrain)):
            globe = globe_of(terrain, source.middle_deg)
            world = dataclasses.replace(world, mapped_m=source.size_m, globe=globe)
    stamp = hashlib.sha256(f"{_facts(path, file)} {digest}".encode(errors="replace")).hexdigest()
    return dataclasses.replace(world, name=world_name(path, file), file=file, stamp=stamp)


def _digest(land: Land) -> str:
    """A file can change in a single pixel."""
    digest = hashlib.sha256(repr((land.cell_m, land.sea_m, land.sheltered.any())).encode())
    for grid in (land.elevation_m, land.waters):
        digest.update(b"" if grid is None else np.ascontiguousarray(grid).data)
    return digest.hexdigest()


def _plane(file: WorldFile) -> World:
    rise = math.tan(math.radians(file.terrain.slope_deg))
    toward_rad = math.radians(file.terrain.rising_toward_deg)
    rises = rise * math.cos(toward_rad), rise * math.sin(toward_rad)
    bare = (
        np.zeros((2, 2), np.float32),
        np.zeros((2, 2, 4), np.uint8),
        np.zeros((2, 2, 3), np.uint8),
    )
    runways, solids = runways_on_a_plane(file), structures.joined([])
    return World("", file, rises, generation.CELL_M, *bare, runways, solids)


def _covered(file: WorldFile, land: Land, runways: list[Runway]) -> World:
    crowded = len(file.runway) > 1 and not isinstance(file, FirstEditionWorld)
    cover = make_cover(file, land, runways, crowded)
    houses = clear_houses(cover.houses, runways, land.period_m) if crowded else cover.houses
    grids = land.elevation_m, cover.kinds, cover.colors
    villages = tuple(structures.villages(houses, cover.settlement.villages_m))
    world = World("", file, (0.0, 0.0), land.cell_m, *grids, runways, houses, land.sea_m, villages)
    return _furnished(dataclasses.replace(world, roads_m=tuple(cover.settlement.roads_m)))


def _furnished(world: World) -> World:
    """With its airfields' buildings and its landmarks, which stand on the finished ground."""
    environment = world.environment(Weather())

    def ground(place_m: Floats) -> float:
        return ground_altitude(environment, float(place_m[0]), float(place_m[1]))

    parts = [
        Structure("airfield", runway.center_m, structures.airfield(runway, ground), runway)
        for runway in world.runways[::2]
        if runway.apron_m
    ]
    parts += [
        Structure(
            mark.kind,
            axes_of(mark)[0],
            structures.landmark(mark, ground, world.water_level_m(axes_of(mark)[0])),
        )
        for mark in world.file.landmark
    ]
    solids = structures.joined([world.solids, *(part.solids for part in parts)])
    solids["center_m"] = nearest_repeat(solids["center_m"], world.period_m)
    return dataclasses.replace(
        world,
        solids=solids[np.argsort(solids["center_m"][:, 0], kind="stable")],
        structures=(*world.structures, *parts),
    )
