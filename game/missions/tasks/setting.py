"""A task as a challenge: its start, its day, its medals and its goals."""

import cmath
import itertools
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from game.aircraft.reading import read_aircraft
from game.choices import LONGEST_FLIGHT_S
from game.errors import UserError, printable
from game.files import checking
from game.files.folders import find, name_for
from game.files.schema import Keys
from game.missions.challenge import MEDALS, Challenge, ChallengeFile, challenge_of
from game.missions.goals.zone import spot_m
from game.missions.jobs.performance import Performance, performance_of
from game.missions.tables.zone import ZoneTable
from game.missions.tasks.cup import Cup
from game.missions.tasks.plains import saved_plain
from game.missions.tasks.task import Task, zones_of
from game.missions.tasks.whereabouts import Whereabouts, middle_of, whereabouts_of
from game.physics.records import Floats
from game.units import clock_words, distance_words
from game.world.globe import Tangent

USUAL_AIRCRAFT = "glider"
# A task's bests are kept by its course, which a change to its day or its start would make anew.
_DAY: Keys = {"thermals_m_s": 5.0, "wind_m_s": 2.0, "visibility_m": 90_000.0}
_DAY |= {"sun_thermals": True, "wave": True, "rotor": True}
_CLIMB_M_S = 1.8  # that a fair pilot averages in the day's thermals
_BEST_HOUR, _HOURS = 14.0, (10.0, 13.0)  # the middle of the task, and the limits of its start
_SOARING_DAY_S = 7 * 3600.0
_START_HEIGHT_M, _OVER_THE_TOPS_M, _LOOK_M = 1000.0, 300.0, 3000.0
_CLOUDS_OVER_START_M, _CLOUDS_OVER_TOPS_M = 600.0, 700.0
_RUN_IN_M = 400.0
_CRUISE = 1.2  # of the speed for the best glide, and also of that glide's slope
_MEDAL_TIMES = 1.1, 1.4, 2.0  # of the time that is planned
_SHORTEST_M = 200.0


def cup_challenge(
    cup: Cup, number: int, world: str | None = None, aircraft: str | None = None
) -> tuple[Challenge, str]:
    """With what the player should know of its world."""
    task = cup.task(number)
    elevations_m = [each.elevation_m for each in task.points if each.elevation_m]
    where = whereabouts_of(cup.path, _along_deg(task), min(elevations_m, default=100.0), world)
    zones = zones_of(task, where.globe)
    about = "Its areas are flown as a race: touch each, and turn." * task.timed_areas
    start = _start(zones, where)
    return set_task(cup.path, task.name, about, zones, start, where, aircraft), where.remark


def set_task(
    source: Path,
    name: str,
    about: str,
    zones: Sequence[ZoneTable],
    start: Keys,
    where: Whereabouts,
    aircraft: str | None,
    weather: Keys | None = None,
    rival_s: float = 0.0,
) -> Challenge:
    """`weather` is what is known of its day, and `rival_s` the time of a run that it is set by."""
    path = find("aircraft", aircraft or USUAL_AIRCRAFT)
    own = performance_of(path, read_aircraft(path))
    if not own.stall_m_s:
        raise UserError(printable(f"{path}: can't be flown round a task; choose another aircraft."))
    route_m = _route_m(complex(start["north_m"], start["east_m"]), zones)
    length_m = sum(abs(to_m - from_m) for from_m, to_m in itertools.pairwise(route_m))
    if length_m < _SHORTEST_M:
        raise UserError(printable(f"{source}: the zones of `{name}` leave no way to fly."))
    grounds_m = where.ground_m(_along_m(route_m, 2000))
    planned_s = _planned_s(own, length_m, start["altitude_m"] - grounds_m[-1] - _OVER_THE_TOPS_M)
    day = {
        **_DAY,
        "time_of_day_h": round(min(max(_BEST_HOUR - planned_s / 7200, _HOURS[0]), _HOURS[1]), 1),
    } | (weather or {})
    base_m = max(start["altitude_m"] + _CLOUDS_OVER_START_M, grounds_m.max() + _CLOUDS_OVER_TOPS_M)
    day["cloud_base_m"] = min(round(max(base_m, day.get("cloud_base_m", 200)), -1), 12_000)
    marks = [round(min(share * planned_s, LONGEST_FLIGHT_S)) for share in _MEDAL_TIMES]
    if planned_s > _SOARING_DAY_S and not own.engines:
        about += " In this aircraft it may take longer than the thermals last."
    words = f"{distance_words(length_m)} against the clock. {about.strip()}".strip(), where.remark
    keys: Keys = {
        "name": name,
        "description": "\n".join(filter(None, words)),
        "aircraft": name_for("aircraft", path),
        "world": name_for("world", saved_plain(where.file) or where.path),
        "medals": dict(zip(MEDALS, marks, strict=True)),
        "medals_note": (
            f"Planned at {clock_words(planned_s)} from this aircraft's measured speed and glide; "
            "gold, silver and bronze are {:.0%}, {:.0%} and {:.0%} of that.".format(*_MEDAL_TIMES)
        ),
        "time_limit_s": min(round(max(4 * planned_s, 1.5 * rival_s) + 1800, -1), LONGEST_FLIGHT_S),
        "time_acceleration": True,
        "start": start,
        "weather": day,
        "goal": [_goal(zone, soaring=not own.engines and at < 2) for at, zone in enumerate(zones)],
    }
    return challenge_of(checking.check(source, keys, ChallengeFile), source)


def _goal(zone: ZoneTable, soaring: bool) -> Keys:
    hints = {
        "Cross the line between the two tall posts": zone.line,
        "Fly past the tall post, into the sector behind it": zone.half_angle_deg < 180
        and not zone.core_m,
        "Climb under the clouds, and hurry between them. {faster} speeds up time": soaring,
    }
    hint = next((words for words, fits in hints.items() if fits), "")
    return ({"hint": hint} if hint else {}) | {"zone": zone.model_dump(exclude_defaults=True)}


def _planned_s(own: Performance, length_m: float, spare_m: float) -> float:
    """MacCready's sum: the glides, and the climbs that win back the height that they cost."""
    if own.engines:
        return 10 + length_m / own.touring_m_s
    climbs_m = max(length_m * _CRUISE * own.glide_slope - spare_m, 0)
    return 10 + length_m / (_CRUISE * own.glide_m_s) + climbs_m / _CLIMB_M_S


def _route_m(start_m: complex, zones: Sequence[ZoneTable]) -> list[complex]:
    """By the near edge of each cylinder, and the point of any other zone."""
    route_m = [start_m]
    for zone in zones:
        way_m = complex(zone.north_m, zone.east_m) - route_m[-1]
        round_m = zone.radius_m if zone.half_angle_deg == 180 and not zone.line else zone.core_m
        route_m.append(route_m[-1] + way_m * max(1 - (round_m or 0) / (abs(way_m) or 1), 0))
    return route_m


def _along_m(route_m: Sequence[complex], count: int) -> Floats:
    """Evenly along a route, and at each of its corners."""
    corners_m = np.append(0, np.cumsum(np.abs(np.diff(route_m))))
    ways_m = np.sort(np.append(np.linspace(0, corners_m[-1], count), corners_m))
    places_m = np.interp(ways_m, corners_m, route_m)
    return np.column_stack([places_m.real, places_m.imag])


def _along_deg(task: Task) -> Floats:
    degrees = np.array([point.degrees for point in task.points])
    globe = Tangent(middle_of(degrees))
    return globe.degrees(_along_m([complex(*each) for each in globe.places_m(degrees)], 200))


def _start(zones: Sequence[ZoneTable], where: Whereabouts) -> Keys:
    """Just short of a start line, or at the edge of a start cylinder that is nearest the way."""
    first, middle_m = zones[0], complex(zones[0].north_m, zones[0].east_m)
    others_m = (complex(zone.north_m, zone.east_m) - middle_m for zone in zones[1:])
    way_m = next(filter(None, others_m), 1)
    if first.line:
        place_m = complex(*spot_m(first, -_RUN_IN_M))
        way_m = cmath.rect(1, math.radians(first.toward_deg))
    elif first.half_angle_deg == 180 and not first.from_m:
        place_m = middle_m + min(0.9 * first.radius_m / abs(way_m), 0.5) * way_m
    else:
        depth_m = min(_RUN_IN_M, (first.radius_m - (first.from_m or 0)) / 2)
        place_m = complex(*spot_m(first, (first.from_m or 0) + depth_m))
    grounds_m = where.ground_m(_along_m([place_m, place_m + _LOOK_M * way_m / abs(way_m)], 100))
    altitude_m = max(grounds_m[0] + _START_HEIGHT_M, grounds_m.max() + _OVER_THE_TOPS_M)
    return start_keys(place_m, round(altitude_m, -1), cmath.phase(way_m))


def start_keys(place_m: complex, altitude_m: float, heading_rad: float) -> Keys:
    return {
        "north_m": round(place_m.real),
        "east_m": round(place_m.imag),
        "altitude_m": round(altitude_m),
        "heading_deg": round(math.degrees(heading_rad)) % 360,
    }
