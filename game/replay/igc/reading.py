"""An IGC file's fixes, its few words, and its declared task."""

import contextlib
import io
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from aerofiles.igc.reader import LowLevelReader

from game.errors import UserError, printable
from game.files.reading import read_text
from game.missions.tasks.task import MOST_POINTS, Shape, Task, Turnpoint, settings_of, shape_of
from game.missions.words import plain_words
from game.physics.records import Floats

DAY_S = 86_400
MOST_FIXES = 200_000
UNKNOWN_DATE = "2000-01-01"
_FIX = re.compile(r"B\d{13}[NS]\d{8}[EW][A-Z][-\d ]{10}", re.ASCII)
# Loggers and scoring programs keep the zones in comments, and the latter a task of their own.
_ZONE = re.compile(r"L(\w{3}|SEEYOU )OZ=(-?\d{1,3}),(.*)", re.ASCII)
_SCORED = "LCU::"


@dataclass(frozen=True)
class Log:
    path: Path
    date: str  # of the first fix, in UTC
    pilot: str
    aircraft: str
    site: str
    task: Task | None
    # A row for each fix, as it was logged.
    clocks_s: Floats  # since midnight, UTC
    degrees: Floats
    pressure_m: Floats
    gnss_m: Floats
    valid: Floats  # 1 for a fix in three dimensions
    damaged: int  # the fixes that couldn't be read


def is_log(name: str | Path) -> bool:
    return str(name).casefold().endswith(".igc")


def read_log(path: Path) -> Log:
    """A line that can't be read is passed over, since loggers all bend the standard somewhere."""
    lines: dict[str, list[str]] = {kind: [] for kind in "BCHL"}
    for line in map(str.strip, io.StringIO(read_text(path))):
        lines.get(line[:1], []).append(line)
    if len(lines["B"]) > MOST_FIXES:
        raise UserError(printable(f"{path}: has over the limit of {MOST_FIXES:,} fixes."))
    fixes = [
        (
            (clock := fix["time"]).hour * 3600 + clock.minute * 60 + clock.second,
            *(fix[key] for key in ("lat", "lon", "pressure_alt", "gps_alt")),
            fix["validity"] == "A",
        )
        for fix in _decoded(list(filter(_FIX.match, lines["B"])))
    ]
    if not fixes:
        example = "which are lines such as B1101355206343N00006198WA0058700558"
        raise UserError(printable(f"{path}: is no IGC log, or holds no fixes, {example}."))
    facts: dict[str, Any] = {}
    # Some put a space between the date's parts, or no colon before it.
    dates = (re.match(r"H.DTE\D*(\d\d)\D?(\d\d)\D?(\d\d)", line) for line in lines["H"][:1000])
    headers = [f"HFDTE{''.join(found.groups())}" for found in dates if found] + lines["H"][:1000]
    for header in _decoded(headers):
        facts |= {key: value for key, value in header.items() if not facts.get(key)}
    pilot, aircraft, site = (_words(facts.get(key)) for key in ("pilot", "glider_model", "site"))
    table = np.array(fixes, float)
    return Log(
        path,
        str(facts.get("utc_date") or UNKNOWN_DATE),
        pilot,
        aircraft,
        site,
        _declared(lines["C"], lines["L"]),
        table[:, 0],
        table[:, 1:3],
        pressure_m=table[:, 3],
        gnss_m=table[:, 4],
        valid=table[:, 5],
        damaged=len(lines["B"]) - len(fixes),
    )


def _decoded(lines: list[str]) -> list[dict[str, Any]]:
    return [record for _, record, error in LowLevelReader(lines) if not error]


def _words(text: str | None) -> str:
    words = plain_words(text or "")
    return (
        ""
        if words.casefold() in ("nkn", "nil", "none", "not set", "unknown", "undefined")
        else words
    )


def _declared(lines: list[str], comments: list[str]) -> Task | None:
    scored = [line.removeprefix(_SCORED) for line in comments if line.startswith(f"{_SCORED}C")]
    name, count, points = "", None, list[Turnpoint]()
    for line in (scored or lines)[: 10 * MOST_POINTS]:
        if head := re.match(r"C\d{22}([-\d]\d)(.*)", line, re.ASCII):  # its dates may be nonsense
            name, count, points = plain_words(head[2]), int(head[1]), []
        for record in _decoded([line] if not head and line[8:9] in "NS" else []):
            # An area's two radii and two bearings come before its name.
            words = plain_words(re.sub(r"^\d{26}", "", record["description"]))
            points.append(Turnpoint(words, (record["latitude"], record["longitude"])))
    if count == len(points) - 4:
        points = points[1:-1]
    else:
        points = [each for each in points if not re.match(r"(?i)take.?off|landing", each.name)]
    shapes = _shapes(comments, bool(scored))
    points = [
        point._replace(name=re.sub(r"^(START|TURN|FINISH) +", "", point.name), shape=shapes.get(at))
        for at, point in enumerate(each for each in points if any(each.degrees))
    ]
    somewhere = len({each.degrees for each in points}) > 1 and len(points) <= MOST_POINTS
    return Task(name, points) if somewhere else None


def _shapes(comments: list[str], scored: bool) -> dict[int, Shape]:
    """By their points' places in the task. Most programs number the start -1, and some 0."""
    by_source: dict[str, dict[int, Shape]] = {}
    for found in filter(None, map(_ZONE.match, comments)):
        with contextlib.suppress(ValueError):
            shape = shape_of(settings_of(found[3].split(",")))
            by_source.setdefault(found[1], {})[int(found[2])] = shape
    shapes = by_source.get("SEEYOU ", {}) if scored else next(iter(by_source.values()), {})
    return {number + (-1 in shapes): shape for number, shape in shapes.items()}
