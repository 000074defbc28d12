"""A log as a run to race: over its declared task, or else round the corners of its track."""

import math
from collections.abc import Sequence

import numpy as np

from game.errors import UserError, printable
from game.missions.challenge import Challenge
from game.missions.goals.zone import meets
from game.missions.tables.zone import ZoneTable
from game.missions.tasks.setting import set_task, start_keys
from game.missions.tasks.task import USUAL_RADIUS_M, Task, zones_of
from game.missions.tasks.whereabouts import FURTHEST_M
from game.physics import attitude
from game.physics.records import Floats
from game.replay.file import CourseTable, Replay
from game.replay.igc.curves import Series
from game.replay.igc.playing import PlayedLog

# For a point whose zone the log doesn't give, the least of these that the flight entered.
_RADII_M = USUAL_RADIUS_M, 1000.0, 2000.0, 3000.0, 5000.0
_RELEASE_M = 400.0  # the height at which a race begins, if the flight got well above it
_MOST_TURNS, _WORTH_A_TURN = 4, 0.08  # the share of the distance that another must add
_SAMPLES, _SHORTEST_M = 400, 300.0
_MOST_WIND_M_S = 6.0


def race_of(played: PlayedLog) -> tuple[Challenge, Replay]:
    """The challenge, and its ghost, whose clock starts with the player's."""
    places_m, heights_m = (
        played.channels[f"motion.{key}"] for key in ("position_ned_m", "height_m")
    )
    high = np.flatnonzero(heights_m >= min(_RELEASE_M, heights_m.max() / 2))
    if played.channels["motion.on_ground"].all():
        raise UserError(printable(f"{played.path}: never leaves the ground, so it makes no race."))
    task = played.log.task
    first, zones = _declared(task, played, int(high[0])) if task else (0, [])
    about = "The log's declared task."
    if not zones:
        first, zones = int(high[0]), _corners(places_m[high[0] : high[-1] + 1])
        about = "Round the corners of the log's track" + ", since it didn't fly its task" * bool(
            task
        )
        about += "."
    if not zones:
        raise UserError(printable(f"{played.path}: stays in one spot, so it makes no race."))
    passes = _passes(zones, places_m, first)
    times_s = played.times_s - played.times_s[first]
    if len(passes) < len(zones):
        about += " Its pilot didn't finish."
    north_m, east_m, down_m = places_m[first].tolist()
    heading_rad = attitude.to_angles(played.channels["motion.attitude"][first])[2]
    start = start_keys(complex(north_m, east_m), -down_m, float(heading_rad))
    day = played.heading.weather.model_dump(include={"wind_m_s", "wind_from_deg", "cloud_base_m"})
    day["wind_m_s"] = min(day["wind_m_s"], _MOST_WIND_M_S)
    challenge = set_task(
        played.path,
        played.heading.title,
        about,
        zones,
        start,
        played.where,
        str(played.aircraft_path),
        day,
        rival_s=float(times_s[passes[-1]]) if passes else 0.0,
    )
    finished = len(passes) == len(zones)
    frames = np.s_[first : passes[-1] + 1 if finished else None]
    channels = {name: values[frames] for name, values in played.channels.items()}
    channels["motion.time_s"] = times_s[frames, None]
    course = CourseTable(
        challenge=challenge.file,
        passed_s=times_s[passes].tolist(),
        hoops=False,
        fingerprint=challenge.course,
    )
    facts = {"course": course, "frames": len(times_s[frames]), "duration_s": times_s[frames][-1]}
    return challenge, Replay(played.heading.model_copy(update=facts), channels, played.path)


def _hits(zone: ZoneTable, places_m: Floats) -> Series:
    """The frames at which it is met."""
    return np.flatnonzero(meets(zone, places_m[:-1], places_m[1:])) + 1


def _passes(zones: Sequence[ZoneTable], places_m: Floats, after: int) -> list[int]:
    """The frame at which each is met in its turn, as far as the flight gets."""
    passes = [after]
    for zone in zones:
        if not len(hits := _hits(zone, places_m[passes[-1] :])):
            break
        passes.append(passes[-1] + int(hits[0]))
    return passes[1:]


def _declared(task: Task, played: PlayedLog, released: int) -> tuple[int, list[ZoneTable]]:
    """The frame of its last start, and the zones after that: none if it never began the task."""
    places_m = played.channels["motion.position_ned_m"]
    if (
        np.abs(played.where.globe.places_m([each.degrees for each in task.points])).max()
        > FURTHEST_M
    ):
        return 0, []  # a logger keeps its last declaration, wherever it is taken
    choices = [
        [zone] if point.shape else [_cylinder(zone, radius_m) for radius_m in _RADII_M]
        for point, zone in zip(task.points, zones_of(task, played.where.globe), strict=True)
    ]
    # Each must be met in time for the rest, at their widest.
    flown = len(_passes([each[-1] for each in choices], places_m, 0))
    latest = [len(places_m)]
    for each in reversed(choices[:flown]):
        latest.append(int(_hits(each[-1], places_m[: latest[-1]])[-1]))
    zones, last = [each[0] for each in choices], 0
    for index, limit in enumerate(latest[:0:-1]):
        met = ((zone, _hits(zone, places_m[last : limit + 1])) for zone in choices[index])
        zones[index], hits = next(each for each in met if len(each[1]))
        last += int(hits[0])
    passes = _passes(zones, places_m, 0)
    if len(passes) < 2:
        return 0, []
    first = max(int(_hits(zones[0], places_m[: passes[1]])[-1]), released)
    # Those that it had met by then, or is still within, are behind it.
    ahead = [zone for zone, at in zip(zones, passes, strict=False) if at > first + 1]
    return (first, ahead + zones[len(passes) :]) if ahead else (0, [])


def _cylinder(zone: ZoneTable, radius_m: float) -> ZoneTable:
    return ZoneTable(name=zone.name, north_m=zone.north_m, east_m=zone.east_m, radius_m=radius_m)


def _corners(places_m: Floats) -> list[ZoneTable]:
    """The few points that make its way longest, as a free distance is scored."""
    samples = np.linspace(0, len(places_m) - 1, _SAMPLES).round().astype(int)
    points_m = places_m[samples, :2] @ (1, 1j)
    onward = np.triu(np.ones((_SAMPLES, _SAMPLES), bool))
    legs_m = np.where(onward, np.abs(points_m[:, None] - points_m), -math.inf)
    longest_m, befores = legs_m[0], []
    for _ in range(_MOST_TURNS):
        ways_m = longest_m[:, None] + legs_m
        if ways_m[:, -1].max() < (1 + _WORTH_A_TURN) * longest_m[-1]:
            break
        longest_m = ways_m.max(axis=0)
        befores.append(ways_m.argmax(axis=0))
    if longest_m[-1] < _SHORTEST_M:
        return []
    corners = [_SAMPLES - 1]
    for before in reversed(befores):
        corners.insert(0, int(before[corners[0]]))
    shortest_m = np.abs(np.diff(points_m[[0, *corners]])).min()
    radius_m = min(max(round(shortest_m / 10, -1), 50.0), USUAL_RADIUS_M)
    names = [f"Turnpoint {number}" for number in range(1, len(corners))] + ["Finish"]
    return [
        ZoneTable(
            name=name, north_m=round(at.real), east_m=round(at.imag), radius_m=float(radius_m)
        )
        for name, at in zip(names, points_m[corners].tolist(), strict=True)
    ]
