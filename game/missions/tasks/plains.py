"""A level plain anywhere on the Earth, for a log or a task whose own land the player lacks."""

import re
from pathlib import Path

import numpy as np

from game.errors import UserError
from game.files.folders import user_folder
from game.files.saving import cannot_save, write_whole
from game.world.description import TerrainTable, WorldFile

_WIDTH_M, _SIDE = 16_000.0, 512  # after which it repeats
_ALTITUDES_M = -400, 6000
_PICTURE = re.compile(r"level-plain-(-?[0-9]{1,4})m\.png")


def plain_at(middle_deg: tuple[float, float], altitude_m: float) -> tuple[Path, WorldFile]:
    """Its folder is one that the menus don't list. Nothing is written yet."""
    level_m = round(min(max(altitude_m, _ALTITUDES_M[0]), _ALTITUDES_M[1]))
    latitude_deg, longitude_deg = (round(each, 4) + 0.0 for each in middle_deg)
    terrain = TerrainTable(
        kind="place",
        file=f"level-plain-{level_m}m.png",
        width_m=_WIDTH_M,
        latitude_deg=latitude_deg,
        longitude_deg=longitude_deg,
        tree_line_m=level_m + 1000.0,
        snow_line_m=level_m + 2000.0,
    )
    name = f"plain_{latitude_deg}_{longitude_deg}_{level_m}m.toml"
    return _folder() / name, WorldFile(name="A plain", terrain=terrain)


def plain_altitude_m(world: WorldFile) -> float | None:
    """None for any other world."""
    found = _PICTURE.fullmatch(world.terrain.file)
    return float(found[1]) if found and world.terrain.kind == "place" else None


def plain_picture(world: WorldFile) -> Path:
    """Its name says all that it holds, so it is made wherever it is needed."""
    from game.world.place_map import picture_of

    if not (path := _folder() / world.terrain.file).is_file():
        heights_m = np.full((_SIDE, _SIDE), plain_altitude_m(world), np.float32)
        _save(path, picture_of(heights_m, np.zeros(heights_m.shape, bool)))
    return path


def saved_plain(world: WorldFile) -> Path | None:
    """As a file for a challenge to name. None for any other world."""
    import tomlkit

    if (level_m := plain_altitude_m(world)) is None:
        return None
    path, own = plain_at((world.terrain.latitude_deg, world.terrain.longitude_deg), level_m)
    plain_picture(own)
    if not path.is_file():
        _save(path, tomlkit.dumps(own.model_dump(exclude_unset=True)).encode())
    return path


def _folder() -> Path:
    return user_folder() / "worlds" / "plains"


def _save(path: Path, content: bytes) -> None:
    try:
        write_whole(path, content)
    except OSError as error:
        raise UserError(cannot_save(path, error)) from None
