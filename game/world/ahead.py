"""Generating a world in a process of its own, while the game's compiles the physics."""

import contextlib
import subprocess
import sys

from game.files.cache import is_cached
from game.world.description import WorldFile


def land_key(file: WorldFile) -> tuple[str, str, object]:
    """What generated land is cached under."""
    return "land", __file__, (file.terrain.seed, file.terrain.relief_m, file.island, file.valley)


def generate_ahead(file: WorldFile) -> subprocess.Popen[bytes] | None:
    """It only fills the cache, so nothing is lost if it fails. None if there is nothing to do."""
    if not file.terrain.invented or is_cached(*land_key(file)):
        return None
    with contextlib.suppress(OSError):
        # -P keeps a folder named `game`, where the player happens to stand, from being run.
        helper = subprocess.Popen(
            [sys.executable, "-P", "-m", "game.world.fill_cache"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        assert helper.stdin
        with helper.stdin as pipe:
            pipe.write(file.model_dump_json(exclude_unset=True).encode())
        return helper
    return None
