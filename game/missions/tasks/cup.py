"""The tasks in a SeeYou .cup file.

aerofiles' own reader refuses a whole file for one odd frequency or a blank line, so the rows are
gone through here, and only the waypoints that a task uses are looked at.
"""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from game.errors import UserError, closest, printable
from game.files.reading import read_text, separator_of
from game.missions.tasks.task import MOST_POINTS, Task, Turnpoint, length_m, settings_of, shape_of
from game.missions.words import plain_words

MOST_TASKS, MOST_LINES = 1000, 200_000
_USUAL_COLUMNS = {"name": 0, "lat": 3, "lon": 4, "elev": 5}
_OLDER_TITLES = {"title": "name", "latitude": "lat", "longitude": "lon", "elevation": "elev"}
_NO_POINT = ("", "???")
_ANGLE = re.compile(r"(\d{0,3})(\d\d(?:\.\d*)?)\s*([NSEW])", re.ASCII)


class _Row(NamedTuple):
    line: int
    fields: list[str]

    def at(self, column: int) -> str:
        return self.fields[column] if column < len(self.fields) else ""


@dataclass
class _Listing:
    """A task's own row, and those that follow it."""

    row: _Row
    more: list[_Row] = field(default_factory=list)


class Cup:
    def __init__(self, path: Path) -> None:
        self.path, self._columns = path, dict(_USUAL_COLUMNS)
        self._listings: list[_Listing] = []
        waypoints, rows = [], _rows(path)
        for row in rows:
            if "related tasks" in row.fields[0].casefold():
                break
            titles = [_OLDER_TITLES.get(each, each) for each in map(str.casefold, row.fields)]
            if {"name", "lat", "lon"} <= set(titles):
                self._columns = {key: titles.index(key) for key in _USUAL_COLUMNS if key in titles}
            else:
                waypoints.append(row)
        for row in rows:
            if not re.match(r"options$|(obszone|point|starts)\s*=", row.fields[0].casefold()):
                self._listings.append(_Listing(row))
            elif self._listings:
                self._listings[-1].more.append(row)
        # Of two with one name, the first counts.
        self._waypoints = {row.at(self._columns["name"]): row for row in reversed(waypoints)}
        if not self._listings:
            where = "They come after the waypoints, under the line -----Related Tasks-----"
            raise UserError(printable(f"{path}: holds no task. {where}."))
        if len(self._listings) > MOST_TASKS:
            raise UserError(printable(f"{path}: has over the limit of {MOST_TASKS:,} tasks."))

    @property
    def names(self) -> list[str]:
        """One with no description is named for its points."""
        return [self._name(listing) for listing in self._listings]

    def number_of(self, wanted: str) -> int:
        """From 1, by its name, its number, or a part of one name alone."""
        names, given = [name.casefold() for name in self.names], plain_words(wanted).casefold()
        numbers = [str(number) for number in range(1, len(names) + 1)]
        for known in (names, numbers):
            if given in known:
                return known.index(given) + 1
        if len(found := [at for at, name in enumerate(names, start=1) if given in name]) == 1:
            return found[0]
        problem = f"has {len(found) or 'no'} tasks with `{wanted}` in their name"
        raise UserError(printable(f"{self.path}: {problem}. Its tasks: {self.listed()}."))

    def listed(self) -> str:
        shown = [f"{number} {name}" for number, name in enumerate(self.names[:20], start=1)]
        return "; ".join(shown) + "; ..." * (len(self._listings) > len(shown))

    def task(self, number: int) -> Task:
        listing = self._listings[number - 1]
        shapes, own_points, timed = {}, {}, False
        for row in listing.more:
            key, settings = row.fields[0].casefold(), settings_of(row.fields)
            timed |= bool(settings.get("tasktime", "").strip("0:"))
            with self._reading(row):
                if key.startswith("obszone"):
                    shapes[_index(settings.get("obszone", ""))] = shape_of(settings)
                elif key.startswith("point"):
                    own = _Row(row.line, row.fields[1:])
                    own_points[_index(settings.get("point", ""))] = self._point(own)
        names = listing.row.fields[1 : 10 * MOST_POINTS]
        for index, point in own_points.items():
            names += [""] * (index + 1 - len(names))
            names[index] = point.name or "point"
        with self._reading(listing.row):
            flown = _flown(names, max(shapes, default=-1) + 1)
            if not 2 <= len(flown) <= MOST_POINTS:
                raise ValueError(f"a task needs from 2 to {MOST_POINTS} points")
            points = [own_points.get(at) or self._point(self._named(names[at])) for at in flown]
        points = [each._replace(shape=shapes.get(at)) for at, each in enumerate(points)]
        return Task(self._name(listing), points, timed)

    @staticmethod
    def _name(listing: _Listing) -> str:
        name, *points = listing.row.fields[:MOST_POINTS]
        return plain_words(name or " - ".join(points[at] for at in _flown(points, 0))) or "Task"

    def _named(self, name: str) -> _Row:
        if name in self._waypoints:
            return self._waypoints[name]
        guess = closest(name[:80], self._waypoints)
        if guess and guess.casefold() == name.casefold():
            return self._waypoints[guess]
        hint = f"; the nearest name is `{guess}`" if guess else ""
        raise ValueError(f"the task's point `{name[:80]}` is not among the waypoints{hint}")

    def _point(self, row: _Row) -> Turnpoint:
        cells, elevation_m = {key: row.at(at) for key, at in self._columns.items()}, None
        with suppress(ValueError):  # the task can be flown without it
            elevation_m = length_m(cells.get("elev", ""))
        with self._reading(row):
            degrees = _angle(cells["lat"], "NS", 90), _angle(cells["lon"], "EW", 180)
        return Turnpoint(plain_words(cells["name"]), degrees, None, elevation_m)

    @contextmanager
    def _reading(self, row: _Row) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise UserError(printable(f"{self.path}, line {row.line}: {error}."[:600])) from None


def _rows(path: Path) -> Iterator[_Row]:
    """Each line is read by itself, so that one stray quote can't swallow the rest."""
    text = read_text(path)
    if text.count("\n") > MOST_LINES:
        raise UserError(printable(f"{path}: has over the limit of {MOST_LINES:,} lines."))
    separator = separator_of(text)
    for number, line in enumerate(io.StringIO(text), start=1):
        try:
            fields = next(csv.reader([line.rstrip()], delimiter=separator, skipinitialspace=True))
        except csv.Error:
            raise UserError(
                printable(f"{path}, line {number}: is no row of a .cup file.")
            ) from None
        if any(fields := [each.strip() for each in fields]) and not line.startswith("*"):
            yield _Row(number, fields)


def _flown(names: list[str], zones: int) -> list[int]:
    """The places in a task's row of its start, turnpoints and finish.

    The format puts a take-off before them and a landing after, but programs leave those out.
    """
    given = [at for at, name in enumerate(names) if name not in _NO_POINT]
    after = [at for at in given if at]
    if zones in (len(given), len(after)):
        return given if zones == len(given) else after
    closed = bool(given) and ("???" in names[given[-1] :] or given[0] > 0)
    between = after if closed and given[-1] < len(names) - 1 else after[:-1]
    return between if len({names[at] for at in between}) > 1 else given


def _index(text: str) -> int:
    if not (text.isdecimal() and len(text) < 4):
        raise ValueError(f"`{text}` is not the number of a point")
    return int(text)


def _angle(text: str, hemispheres: str, most_deg: float) -> float:
    found = _ANGLE.fullmatch(text.upper())
    if found and found[3] in hemispheres and float(found[2]) <= 60:
        degrees = int(found[1] or 0) + float(found[2]) / 60
        if degrees <= most_deg:
            return degrees if found[3] == hemispheres[0] else -degrees
    kind = "latitude, such as 5147.809N" if most_deg == 90 else "longitude, such as 00405.003W"
    raise ValueError(f"`{text[:40]}` is no {kind}")
