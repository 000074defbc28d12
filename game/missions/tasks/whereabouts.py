"""Finding, among the player's worlds, the one that a log or a task lies in."""

import contextlib
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.choices import PLACE_SIZES_KM
from game.errors import UserError, printable
from game.files.folders import find, named_files, user_folder
from game.missions.tasks.plains import plain_altitude_m, plain_at
from game.physics.records import Floats
from game.world.description import WorldFile, elevation_kind
from game.world.elevation.geotiff import read_geotiff
from game.world.elevation.tile import tile_samples
from game.world.finding import elevation_path, read_world, world_name
from game.world.globe import Equirectangular, Globe, Tangent, globe_of
from game.world.heightmap import reading

if TYPE_CHECKING:
    from game.world.world import World

NOWHERE = Equirectangular((0.0, -30.0))  # the open Atlantic, where exports put an invented world
FURTHEST_M = 2_000_000.0  # from the middle, beyond which no flat map will do
_OPEN_SEA_M = 200_000.0
_MOST_SAMPLES, _MIDDLES_TRIED = 500, 25
_MARGIN_M, _SMALLEST_KM = 3000.0, 10


@dataclass(frozen=True)
class Whereabouts:
    path: Path
    file: WorldFile
    globe: Globe
    mapped_m: tuple[float, float] = (math.inf, math.inf)  # north and east
    real: bool = False  # its land is that of the place, and so are its altitudes
    remark: str = ""  # what the player should know

    @property
    def name(self) -> str:
        return world_name(self.path, self.file)

    @cached_property
    def world(self) -> "World":
        from game.world.loading import build_world  # importing numba takes a while

        return build_world(self.path, self.file)

    def ground_m(self, places_m: Floats) -> Floats:
        if (level_m := plain_altitude_m(self.file)) is not None:
            return np.full(places_m.shape[:-1], level_m)
        return self.world.ground_m(places_m)

    def holds(self, places_m: Floats) -> NDArray[np.bool_]:
        return np.asarray((2 * np.abs(places_m) <= self.mapped_m).all(axis=-1))

    def share_of(self, degrees: Floats) -> float:
        return float(self.holds(self.globe.places_m(degrees)).mean())


def is_nowhere(degrees: ArrayLike) -> bool:
    return bool(np.abs(NOWHERE.places_m(degrees)).max() < _OPEN_SEA_M)


def middle_of(degrees: Floats) -> tuple[float, float]:
    """Of the box round them."""
    middle_deg = degrees[len(degrees) // 2]
    for _ in range(2):
        globe = Tangent((float(middle_deg[0]), float(middle_deg[1])))
        places_m = globe.places_m(degrees)
        middle_deg = globe.degrees((places_m.min(axis=0) + places_m.max(axis=0)) / 2)
    return round(float(middle_deg[0]), 4) + 0.0, round(float(middle_deg[1]), 4) + 0.0


def whereabouts_of(
    source: Path, degrees: Floats, plain_m: float, wanted: str | None, whole: bool = False
) -> Whereabouts:
    """The `wanted` world, or the player's that holds most of these points, or else a plain.

    With `whole`, one of the player's must hold them all.
    """
    ends = np.concatenate([degrees.argmin(axis=0), degrees.argmax(axis=0)])
    degrees = np.concatenate([degrees[:: 1 + len(degrees) // _MOST_SAMPLES], degrees[ends]])
    middle_deg = middle_of(degrees)
    if not np.abs(Tangent(middle_deg).places_m(degrees)).max() <= FURTHEST_M:
        raise UserError(printable(f"{source}: is over {2 * FURTHEST_M / 1000:,.0f} km across."))
    command, most = _place_command(source, degrees, middle_deg)
    advice = f"To make its {'place' if most == 1 else 'largest place'}: {command}"
    if wanted is not None:
        file = read_world(path := find("world", wanted))
        if not (best := _mapped(path, file)):
            return Whereabouts(
                path, file, NOWHERE if is_nowhere(middle_deg) else Tangent(middle_deg)
            )
        if not best.share_of(degrees):
            raise UserError(printable(f"{source}: lies wholly outside {best.name}. {advice}"))
    else:
        found = (each for each in _own_places() if each.share_of(degrees) >= (whole or most / 2))
        best = max(
            found, key=lambda each: (each.share_of(degrees), -each.mapped_m[0]), default=None
        )
    if not best:
        path, file = plain_at(middle_deg, plain_m)
        remark = f"None of your worlds holds it, so it is over a plain. {advice}"
        return Whereabouts(path, file, Tangent(middle_deg), remark=remark)
    if (share := best.share_of(degrees)) == 1:
        return best
    remark = (
        f"{max(1 - share, 0.01):.0%} of it is off the map of {best.name}, over land not its own."
    )
    remark += f" {advice}" * (share < most - 0.02 or most == 1)
    return replace(best, remark=remark)


def _place_command(
    source: Path, degrees: Floats, middle_deg: tuple[float, float]
) -> tuple[str, float]:
    """With the share of the points that its place would hold."""

    def reaches_m(at_deg: tuple[float, float]) -> Floats:
        return np.asarray(np.abs(Tangent(at_deg).places_m(degrees)).max(axis=1))

    largest_km = PLACE_SIZES_KM[1]
    others = degrees[:: 1 + len(degrees) // _MIDDLES_TRIED].round(4).tolist()
    tried = [middle_deg, *map(tuple, others)]
    at_deg = max(tried, key=lambda each: (reaches_m(each) <= 500 * largest_km).sum())
    size_km = 2 * (reaches_m(at_deg).max() + _MARGIN_M) / 1000
    size_km = min(max(math.ceil(size_km), _SMALLEST_KM), largest_km)
    name = re.sub(r"[^a-z0-9]+", "-", source.stem.casefold())[:30].strip("-") or "place"
    while name in named_files("world"):
        name += "-2"
    command = f"chandelle place {name} --at {at_deg[0]:.4f},{at_deg[1]:.4f} --size-km {size_km:g}"
    return command, float((reaches_m(at_deg) <= 500 * size_km).mean())


def _own_places() -> Iterator[Whereabouts]:
    """World files come before bare tiles, since they have the runways."""
    folder, paths = user_folder() / "worlds", list(named_files("world").values())
    with contextlib.suppress(OSError):
        paths += sorted(each for each in folder.iterdir() if elevation_kind(each.name))
    for path in paths:
        with contextlib.suppress(UserError):  # a broken one says so when it is asked for
            if path.parent == folder and (found := _mapped(path, read_world(path))):
                yield found


def _mapped(path: Path, file: WorldFile) -> Whereabouts | None:
    """None for land that is nowhere."""
    terrain, middle_deg = file.terrain, None
    source, size_m = elevation_path(path, terrain), (terrain.width_m or 0.0,) * 2
    if (kind := elevation_kind(terrain.file)) in ("tile", "tiff") or terrain.kind == "place":
        with reading(source):
            if kind == "tile":
                _, size_m, middle_deg = tile_samples(source)
            elif kind == "tiff":
                survey = read_geotiff(source, terrain)
                size_m, middle_deg = survey.size_m, survey.middle_deg
    globe = globe_of(terrain, middle_deg)
    return Whereabouts(path, file, globe, size_m, real=True) if globe else None
