"""The lessons and challenges that have a name."""

from game.career.licences import LICENCES, Licence
from game.files.folders import CONFIGS, FOLDER_NAMES, Kind, named_files
from game.missions.challenge import Challenge, listed

KINDS: tuple[Kind, ...] = ("lesson", "challenge")


def everything() -> list[Challenge]:
    return [each for kind in KINDS for each in listed(kind)[0]]


def following(challenge: Challenge) -> Challenge | None:
    """After the last lesson comes the first challenge."""
    in_order = everything()
    paths = [each.path for each in in_order]
    later = in_order[paths.index(challenge.path) + 1 :] if challenge.path in paths else []
    return next(iter(later), None)


def shipped_key(challenge: Challenge) -> str:
    """Such as "lessons/stall", also for a player's file that hides that one. Or else empty."""
    folder, name = challenge.path.parent.name, challenge.path.stem.casefold()
    for kind in KINDS:
        named = FOLDER_NAMES[kind] == folder and named_files(kind).get(name) == challenge.path
        if named and (CONFIGS / folder / f"{name}.toml").exists():
            return f"{folder}/{name}"
    return ""


def licence_examined_by(challenge: Challenge) -> Licence | None:
    key = shipped_key(challenge)
    return next((each for each in LICENCES.values() if key == f"lessons/{each.check_ride}"), None)
