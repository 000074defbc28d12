"""Finding the elevation file that a replay was flown over."""

import contextlib
from pathlib import Path

import numpy as np

from game.errors import UserError, printable
from game.files.folders import user_folder
from game.missions.tasks.plains import plain_altitude_m, plain_picture
from game.replay.tape import Channels
from game.world.description import WorldFile
from game.world.finding import bare_name, with_elevation
from game.world.sources import digest_of, files_named

_FRAMES_CHECKED, _TOLERANCE_M = 100, 0.25


def with_its_elevation(
    world: WorldFile, sha256: str | None, channels: Channels, replay_path: Path
) -> WorldFile:
    if not (name := bare_name(world.terrain.file)):
        return world
    if plain_altitude_m(world) is not None:
        return with_elevation(world, str(plain_picture(world)))
    paths = files_named(name, replay_path.parent)
    for path in paths:
        found = with_elevation(world, str(path))
        with contextlib.suppress(OSError, UserError):  # so it is not the one that was flown over
            if digest_of(path) == sha256 if sha256 else _lies_under(found, channels):
                return found
    problem = f"needs the elevation in {name}. Put it"
    if paths:
        problem = f"{paths[0]} differs from the {name} that it was flown over. Put that one"
    places = f"beside the replay, or in {user_folder() / 'worlds'}"
    raise UserError(printable(f"{replay_path}: {problem} {places}."))


def _lies_under(world: WorldFile, channels: Channels) -> bool:
    """A replay with no checksum still knows how high over the ground it was."""
    from game.world.shaping import shaped_land  # importing numba takes a while

    land = shaped_land(Path(), world)[0]
    heights_m = channels.get("motion.height_m")
    if heights_m is None or heights_m.shape[1] != 1:
        return True
    frames = np.s_[:: max(len(heights_m) // _FRAMES_CHECKED, 1)]
    places_m = channels["motion.position_ned_m"][frames]
    ground_m = -places_m[:, 2] - heights_m[frames, 0]
    lowest_m, highest_m = land.bounds_m(places_m[:, :2])
    fits = (lowest_m - _TOLERANCE_M < ground_m) & (ground_m < highest_m + _TOLERANCE_M)
    return bool(fits.mean() >= 0.9)  # the last frames may be of a crash
