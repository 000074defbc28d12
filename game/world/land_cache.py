"""What generated land is cached under. Asking doesn't import numba, which takes a while."""

from game.files.cache import is_cached
from game.world.description import WorldFile


def land_key(file: WorldFile) -> tuple[str, str, object]:
    return "land", __file__, (file.terrain.seed, file.terrain.relief_m, file.island, file.valley)


def is_generated(file: WorldFile) -> bool:
    return is_cached(*land_key(file))
