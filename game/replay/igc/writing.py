"""A replay as an IGC log."""

import io
import math
import unicodedata
from importlib.metadata import version
from typing import TextIO

import numpy as np
from aerofiles.igc import Writer

from game.missions.tables.common import Spot
from game.missions.tables.zone import ZoneTable
from game.missions.tasks.task import MOST_POINTS, shape_words
from game.missions.tasks.whereabouts import NOWHERE
from game.physics.records import Floats
from game.replay.file import LONGEST_STEP_S, Heading, Replay
from game.replay.igc.reading import DAY_S, UNKNOWN_DATE

SECONDS_PER_DEGREE = 240.0  # that the sun takes to cross it
_NO_MAKER = "XXX"
_STEPS_PER_DEGREE = 60_000
_ALTITUDES_M = -9999, 99_999
_LAST_DAY = 47_480  # of 2099, counted from 1970
_RUN_IN_M = 1000.0
_RESERVED = str.maketrans(dict.fromkeys("$*!\\^~", " ") | {"ß": "ss"})  # by the standard


def write_igc(replay: Replay, stream: TextIO) -> None:
    """Its first vehicle's, with a fix a second. No logger signed it, so it has no G record."""
    heading, writer = replay.heading, Writer(raw := io.BytesIO())
    globe = heading.globe or NOWHERE
    seconds, places_m = _fixes(replay)
    times = _midnight_utc(heading, globe.origin_deg[1]) + (
        round(3600 * heading.weather.time_of_day_h) + seconds
    ).astype("m8[s]")
    clocks = [each[11:].replace(":", "") for each in np.datetime_as_string(times).tolist()]
    year, month, day = str(times[0])[:10].split("-")
    date = day + month + year[2:]
    writer.write_headers(
        {
            "manufacturer_code": _NO_MAKER,
            "logger_id": "CHA",
            "logger_id_extension": " Chandelle",
            "date": date,
            "fix_accuracy": 2,
            "glider_type": as_ascii(heading.aircraft.name),
            "firmware_version": version("chandelle"),
            "logger_type": "Chandelle,flight simulator",
            "gps_receiver": "Simulated",
            "pressure_sensor": "Simulated",
        }
    )
    writer.write_fr_header("ALG", "GEO", "ALTGPS")
    writer.write_fr_header("ALP", "ISA", "ALTPRESSURE")
    if heading.world.name:
        writer.write_fr_header("SIT", as_ascii(heading.world.name), "SITE")
    degrees = _on_the_grid(globe.degrees(places_m[:, :2]))
    if points := _task(heading, places_m):
        writer.write_task_metadata(
            date + clocks[0], date, 1, len(points) - 2, as_ascii(heading.title)
        )
        spots = _on_the_grid(globe.degrees([(each.north_m, each.east_m) for each in points]))
        named = [(*at, as_ascii(each.name)) for at, each in zip(spots, points, strict=True)]
        writer.write_task_points([(*degrees[0], "TAKEOFF"), *named, (*degrees[-1], "LANDING")])
        for number, point in enumerate(points, start=-1):
            writer.write_comment(_NO_MAKER, f"OZ={number},{shape_words(point)}")
    # The game's air is the standard atmosphere, so the two altitudes are one.
    altitudes_m = np.clip(-places_m[:, 2], *_ALTITUDES_M).round().astype(int).tolist()
    for clock, at, altitude_m in zip(clocks, degrees, altitudes_m, strict=True):
        writer.write_fix(clock, *at, valid=True, pressure_alt=altitude_m, gps_alt=altitude_m)
    stream.write(raw.getvalue().decode())


def _fixes(replay: Replay) -> tuple[Floats, Floats]:
    """Whole seconds, and where it was. The last is no earlier than a finish between two."""
    times_s, places_m = replay.times_s, replay.channels["motion.position_ned_m"]
    times_s = times_s - times_s[0] // DAY_S * DAY_S
    first_s = math.ceil(times_s[0])
    last_s = min(max(math.ceil(times_s[-1] - 0.05), first_s + 1), first_s + DAY_S)
    seconds = np.arange(first_s, last_s + 1, dtype=float)
    if len(times_s) > 1:
        onward_m = (places_m[-1] - places_m[-2]) / max(times_s[-1] - times_s[-2], 1e-3)
        if any(replay.channels.get("motion.outcome", np.zeros((1, 1)))[-1]):
            onward_m *= 0
        times_s = np.append(times_s, times_s[-1] + 2)
        places_m = np.vstack([places_m, places_m[-1] + 2 * onward_m])
        after = np.searchsorted(times_s, seconds).clip(1, len(times_s) - 1)
        recorded = (np.diff(times_s)[after - 1] <= LONGEST_STEP_S) | (times_s[after] == seconds)
        seconds = seconds[recorded | (seconds == first_s)]
    return seconds, np.column_stack([np.interp(seconds, times_s, each) for each in places_m.T])


def _midnight_utc(heading: Heading, longitude_deg: float) -> np.datetime64:
    """When the sun's own day began there, on the day of the flight."""
    try:
        started = np.datetime64(heading.started.removesuffix("Z"))
    except ValueError:
        started = np.datetime64(f"{UNKNOWN_DATE}T12:00:00")
    ahead_s = round(SECONDS_PER_DEGREE * longitude_deg)
    day = min(max((int(started.astype(int)) + ahead_s) // DAY_S, 0), _LAST_DAY)
    return np.datetime64(day * DAY_S - ahead_s, "s")


def _on_the_grid(degrees: Floats) -> list[list[float]]:
    """Rounded first, or 59.9996 minutes would be written as 60."""
    rounded = np.round(degrees * _STEPS_PER_DEGREE) / _STEPS_PER_DEGREE
    return list(np.clip(rounded, (-90, -180), (90, 180)).tolist())


def _task(heading: Heading, places_m: Floats) -> list[ZoneTable]:
    """The start, each goal that lies somewhere, and the finish."""
    if not heading.course:
        return []
    goals, points = heading.course.challenge.goal, list[ZoneTable]()
    for spot in (part for goal in goals for _, part in goal if isinstance(part, Spot)):
        keys = spot.model_dump(include={"name", "north_m", "east_m", "radius_m"})
        if not getattr(spot, "guide", False):
            points.append(spot if isinstance(spot, ZoneTable) else ZoneTable.model_validate(keys))
    if not points:
        return []
    start, finish = (
        ZoneTable.model_construct(name=name, north_m=north_m, east_m=east_m)
        for name, (north_m, east_m, _) in (("START", places_m[0]), ("FINISH", places_m[-1]))
    )
    to_first_m = math.dist(places_m[0, :2], (points[0].north_m, points[0].east_m))
    if not (goals[0].zone and len(points) > 1 and to_first_m < points[0].radius_m + _RUN_IN_M):
        points.insert(0, start)
    if goals[-1].land and len(heading.course.passed_s) == len(goals):
        points.append(finish)
    return points if len(points) <= MOST_POINTS else []


def as_ascii(text: str) -> str:
    """On one line, so that a name can't make a record of its own."""
    letters = unicodedata.normalize("NFKD", text).translate(_RESERVED)
    plain = (
        each if each.isprintable() else " " for each in letters if not unicodedata.combining(each)
    )
    return " ".join("".join(plain).split())[:50]
