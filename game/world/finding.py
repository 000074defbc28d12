"""Reading a world's file, and finding its elevation. A bare tile stands for a world too."""

import contextlib
import hashlib
import os
from pathlib import Path, PureWindowsPath

from game.files import checking
from game.files.folders import cache_folder, user_folder
from game.files.saving import write_whole
from game.world.description import TerrainTable, WorldFile


def read_world(path: Path) -> WorldFile:
    if path.suffix.casefold() == ".hgt":
        return WorldFile(terrain=TerrainTable(kind="heightmap", file=path.name))
    if path.suffix.casefold() == ".png":
        advice = 'name it in a world file: [terrain] kind = "heightmap", `file` and `width_m`.'
        raise checking.file_error(path, [f"a PNG doesn't say how large it is; {advice}"])
    return checking.load(path, WorldFile)


def with_elevation(world: WorldFile, file: str) -> WorldFile:
    return world.model_copy(update={"terrain": world.terrain.model_copy(update={"file": file})})


def bare_name(file: str) -> str:
    """Without its folders, whichever system wrote them."""
    return PureWindowsPath(file).name


def remember_elevation(path: Path) -> None:
    """A replay holds only the name, since a path would tell others about the player's disk."""
    with contextlib.suppress(OSError):
        write_whole(_note_on(path.name), os.fsencode(path.absolute()))


def find_elevation(name: str, beside: Path) -> Path | None:
    """Beside a replay, where it was last flown over, or among the player's worlds."""
    places = [beside / name, user_folder() / "worlds" / name]
    with contextlib.suppress(OSError, ValueError):
        places.insert(1, Path(os.fsdecode(_note_on(name).read_bytes())))
    return next((place.absolute() for place in places if os.path.isfile(place)), None)  # noqa: PTH113


def _note_on(name: str) -> Path:
    return cache_folder() / "elevation" / hashlib.sha256(ascii(name).encode()).hexdigest()[:16]
