"""Reading a world's file. A bare elevation tile stands for a world too."""

from pathlib import Path

from game.files import checking
from game.world.description import TerrainTable, WorldFile


def read_world(path: Path) -> WorldFile:
    if path.suffix.casefold() == ".hgt":
        return WorldFile(terrain=TerrainTable(kind="heightmap", file=path.name))
    if path.suffix.casefold() == ".png":
        advice = 'name it in a world file: [terrain] kind = "heightmap", `file` and `width_m`.'
        raise checking.file_error(path, [f"a PNG doesn't say how large it is; {advice}"])
    return checking.load(path, WorldFile)
