"""Knowing an elevation file again, with no path in the replay to tell of the player's disk."""

import contextlib
import hashlib
import os
from pathlib import Path
from typing import NamedTuple

from game.files.folders import cache_folder, user_folder
from game.files.saving import write_whole


class Source(NamedTuple):
    sha256: str
    middle_deg: tuple[float, float] | None  # latitude and longitude
    size_m: tuple[float, float]  # north and east


_read: dict[Path, Source] = {}


def remember_source(
    path: Path, middle_deg: tuple[float, float] | None, size_m: tuple[float, float]
) -> None:
    path = path.absolute()
    _read[path], place = Source(digest_of(path), middle_deg, size_m), os.fsencode(path)
    with contextlib.suppress(OSError):
        write_whole(_notes() / f"{_hash(ascii(path.name).encode())}-{_hash(place)}", place)


def source_as_read(path: Path) -> Source | None:
    """When a world was last made from it. The file may have changed since."""
    return _read.get(path.absolute())


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def files_named(name: str, beside: Path) -> list[Path]:
    """Beside a replay, wherever one was flown over, latest first, and among the player's worlds."""
    noted = []
    with contextlib.suppress(OSError):
        for note in _notes().glob(f"{_hash(ascii(name).encode())}*"):
            noted.append((note.stat().st_mtime_ns, Path(os.fsdecode(note.read_bytes()))))
    flown = [path for _, path in sorted(noted, reverse=True)]
    places = [beside / name, *flown, user_folder() / "worlds" / name]
    return list(dict.fromkeys(place.absolute() for place in filter(os.path.isfile, places)))


def _notes() -> Path:
    return cache_folder() / "elevation"


def _hash(raw: bytes) -> str:
    return hashlib.sha256(raw).hexdigest()[:16]
