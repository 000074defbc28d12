"""What worlds are cached under. Asking doesn't import numba, which takes a while."""

from game.files.cache import Key, is_cached
from game.world.description import WorldFile

_LEAVE_NO_MARK = {"name", "description", "credit", "weather", "place", "stunt"}


def land_key(file: WorldFile) -> Key:
    """Of invented land, before anything is built on it."""
    facts = file.terrain.kind, file.terrain.seed, file.terrain.relief_m, file.island, file.valley
    return Key("land", facts, ("world",))


def world_key(file: WorldFile, land_digest: str = "") -> Key:
    """Of the finished world. A slope of 0 that is given differs from one that is not."""
    given = [sorted(each.model_fields_set) for each in file.runway]
    facts = type(file), file.model_dump(exclude=_LEAVE_NO_MARK), given, land_digest
    return Key("worlds", facts, ("world", "physics"))


def is_generated(file: WorldFile) -> bool:
    return is_cached(world_key(file))
