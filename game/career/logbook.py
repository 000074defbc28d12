"""The logbook: one small file a flight, so that no two copies of the game ever write to one."""

import contextlib
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field, ValidationError

from game.errors import UserError
from game.files.folders import user_folder
from game.files.reading import read_text
from game.files.saving import write_whole
from game.files.schema import Document, FileName, Name
from game.physics.records import Floats

_MOST_POINTS, _LARGEST_BYTES = 400, 100_000
Amount = Annotated[float, Field(ge=0, le=1e12)]
Metres = Annotated[list[Annotated[int, Field(ge=-(10**12), le=10**12)]], Field(max_length=2000)]


class Entry(Document):
    started: Name  # in UTC
    title: Name
    aircraft: Name
    world: FileName  # as `find` takes it
    world_name: Name
    duration_s: Amount
    landings: Annotated[int, Field(ge=0, le=10**9)] = 0
    departed: Name = ""
    arrived: Name = ""
    ending: Name = ""
    north_m: Metres = Field(default=[])
    east_m: Metres = Field(default=[])

    @property
    def track_m(self) -> Floats:
        return np.array(list(zip(self.north_m, self.east_m, strict=False)), float).reshape(-1, 2)

    @property
    def distance_m(self) -> float:
        return float(np.linalg.norm(np.diff(self.track_m, axis=0), axis=1).sum())


def thinned(track_m: Floats) -> tuple[list[int], list[int]]:
    """North and east, at few enough points to keep."""
    rows = np.linspace(0, len(track_m) - 1, min(len(track_m), _MOST_POINTS)).round().astype(int)
    north_m, east_m = np.clip(np.nan_to_num(track_m[rows, :2]), -1e12, 1e12).round().astype(int).T
    return north_m.tolist(), east_m.tolist()


class Totals(NamedTuple):
    hours: float
    flights: int
    landings: int


def totals_of(entries: list[Entry]) -> Totals:
    seconds = sum(each.duration_s for each in entries)
    return Totals(seconds / 3600, len(entries), sum(each.landings for each in entries))


class Logbook:
    def __init__(self) -> None:
        self.folder = user_folder() / "logbook"
        self._own: dict[str, Entry] = {}  # these hold on a full disk too

    def enter(self, key: str, entry: Entry) -> None:
        """In place of what the same flight had so far."""
        self._own[key] = entry

    def save(self, key: str) -> None:
        write_whole(self.folder / f"{key}.json", self._own[key].model_dump_json().encode())

    def read(self) -> tuple[list[Entry], list[Path]]:
        """The latest first, and the files that can't be read, which are left alone."""
        entries, damaged, paths = dict[str, Entry](), [], []
        with contextlib.suppress(OSError):
            paths = sorted(self.folder.glob("[!.]*.json"))
        for path in paths:
            try:
                entries[path.stem] = Entry.model_validate_json(read_text(path, _LARGEST_BYTES))
            except (UserError, ValidationError):
                damaged.append(path)
        in_order = sorted(
            (entries | self._own).items(), key=lambda each: (each[1].started, each[0])
        )
        return [entry for _, entry in reversed(in_order)], damaged
