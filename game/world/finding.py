"""Reading a world's file. A bare tile or GeoTIFF stands for a world too."""

import codecs
import contextlib
from pathlib import Path, PureWindowsPath
from typing import TypeVar

from game.errors import UserError, printable
from game.files import checking
from game.world.description import ELEVATION_ADVICE, TerrainTable, WorldFile, elevation_kind

W = TypeVar("W", bound=WorldFile)

_TEXT_GRIDS = (".asc", ".dem", ".xyz", ".vrt")


def read_world(path: Path) -> WorldFile:
    kind = elevation_kind(path.name)
    if kind == "png":
        advice = 'name it in a world file: [terrain] kind = "heightmap", `file` and `width_m`.'
        raise checking.file_error(path, [f"a PNG doesn't say how large it is; {advice}"])
    if kind:
        return WorldFile(terrain=TerrainTable(kind="heightmap", file=path.name))
    if path.suffix.casefold() in _TEXT_GRIDS or _is_binary(path):
        raise UserError(printable(f"{path}: is not a world file. {ELEVATION_ADVICE}."))
    return checking.load_shared(path, WorldFile)


def world_name(path: Path, file: WorldFile) -> str:
    stem = path.stem
    return file.name or (stem[:-4] if stem.casefold().endswith(".hgt") else stem)


def elevation_path(world_path: Path, terrain: TerrainTable) -> Path:
    return world_path.parent / terrain.file.replace("\\", "/")


def with_elevation(world: W, file: str) -> W:
    return world.model_copy(update={"terrain": world.terrain.model_copy(update={"file": file})})


def bare_name(file: str) -> str:
    """Without its folders, whichever system wrote them."""
    return PureWindowsPath(file).name


def _is_binary(path: Path) -> bool:
    with contextlib.suppress(OSError), path.open("rb") as file:  # the reader says why not
        start = file.read(1024)
        return b"\0" in start and not start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return False
