"""A log as a replay, over the place where it was flown."""

import cmath
import contextlib
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.aircraft.loading import load_aircraft
from game.errors import UserError, printable
from game.files.folders import Kind, find, named_files
from game.files.reading import read_toml
from game.files.schema import FORMAT
from game.missions.tasks.plains import plain_altitude_m
from game.missions.tasks.setting import USUAL_AIRCRAFT
from game.missions.tasks.whereabouts import NOWHERE, Whereabouts, is_nowhere, whereabouts_of
from game.physics.wind import WIND_ALOFT
from game.replay.file import Heading, Replay
from game.replay.igc import grounding
from game.replay.igc.cleaning import LONGEST_GAP_S, Fixes, believable_fixes
from game.replay.igc.curves import Series, pieces, runs
from game.replay.igc.motion import Stretch, channels_of
from game.replay.igc.path import path_m, profile_m, slow_airspeed_m_s, winds_m_s
from game.replay.igc.reading import DAY_S, Log, read_log
from game.replay.igc.writing import SECONDS_PER_DEGREE, as_ascii
from game.replay.making import land_of, recording_of
from game.replay.tape import EXACT, Channels
from game.world.description import RunwayTable, Weather, WorldFile

_STEP_S, _MOST_FRAMES = 0.25, 150_000
_CLOUDS_OVER_IT_M, _LOWEST_CLOUDS_M = 100.0, 900.0
_CIRCLING_SINK_M_S = 1.0
_TREES_M, _MOST_FIELDS = 25.0, 6


@dataclass(frozen=True, kw_only=True)
class PlayedLog(Replay):
    log: Log
    where: Whereabouts
    aircraft_path: Path


def played_log(
    path: Path, world: str | None = None, aircraft: str | None = None, whole: bool = False
) -> PlayedLog:
    """With `whole`, only a world that holds all of it is chosen."""
    fixes = believable_fixes(log := read_log(path))
    if world is None and is_nowhere(fixes.degrees[0]):  # the game's own, from an invented world
        world = _titled("world", log.site)
    where = whereabouts_of(path, fixes.degrees, grounding.level_m(fixes), world, whole)
    flown = load_aircraft(
        find("aircraft", aircraft or _titled("aircraft", log.aircraft) or USUAL_AIRCRAFT)
    )
    stretches, slow_m_s = _stretches(path, fixes, where, flown)
    parts = [channels_of(stretch, flown, slow_m_s) for stretch in stretches]
    channels = {
        name: np.concatenate([part[name] for part in parts]).astype("f8" if name in EXACT else "f4")
        for name in parts[0]
    }
    channels = {name: values.reshape(len(values), -1) for name, values in channels.items()}
    begun_s = float(channels["motion.time_s"][0, 0])
    channels["motion.time_s"] -= begun_s
    started = np.datetime64(log.date, "s") + np.timedelta64(round(begun_s), "s")
    solar_s = begun_s + round(SECONDS_PER_DEGREE * where.globe.origin_deg[1])
    heading = Heading(
        format=FORMAT,
        title=", ".join(filter(None, [log.pilot, log.aircraft])) or path.stem[:200],
        started=f"{started}Z",
        duration_s=float(channels["motion.time_s"][-1, 0]),
        weather=_weather(channels, stretches, solar_s % DAY_S / 3600),
        **land_of(where.path, _with_fields(where.file, stretches)) | recording_of(flown, channels),
    )
    remarks = _remarks(log, fixes, where)
    return PlayedLog(
        heading, channels, path, log=log, where=where, aircraft_path=flown.path, remarks=remarks
    )


def _titled(kind: Kind, title: str) -> str | None:
    """The file whose `name` a log gives."""
    for name, path in named_files(kind).items() if title else ():
        with contextlib.suppress(UserError):
            if as_ascii(str(read_toml(path).get("name", ""))).casefold() == title.casefold():
                return name
    return None


def _stretches(
    path: Path, fixes: Fixes, where: Whereabouts, aircraft: Aircraft
) -> tuple[list[Stretch], float]:
    """Those between its gaps and its waits, with the airspeed at which it circles."""
    times_s, pairs_m = fixes.times_s, where.globe.places_m(fixes.degrees)
    places_m = pairs_m @ (1, 1j)
    grounds_m = where.ground_m(pairs_m) + aircraft.legs_m
    if plain_altitude_m(where.file) is not None:  # its level was taken from the log
        known = np.abs(fixes.altitudes_m - grounds_m) < grounding.STANDING_M
    else:
        known = where.holds(pairs_m)
    invented = where.globe != NOWHERE and not where.real and plain_altitude_m(where.file) is None
    altitudes_m = fixes.altitudes_m - grounding.errors_m(fixes, grounds_m, known, invented)
    winds = winds_m_s(times_s, places_m)
    slow_m_s = slow_airspeed_m_s(times_s, places_m, winds)
    spans = [
        each for each in pieces(np.diff(times_s) > LONGEST_GAP_S) if each.stop > each.start + 1
    ]
    if not spans:
        problem = f"its fixes are all over {LONGEST_GAP_S:g} s apart, which is too few to fly by"
        raise UserError(printable(f"{path}: {problem}."))
    step_s = _STEP_S * 2 ** max(math.ceil(math.log2(np.ptp(times_s) / _STEP_S / _MOST_FRAMES)), 0)
    stretches = []
    for span in spans:
        fixed_s = times_s[span]
        frames_s = np.arange(fixed_s[0], fixed_s[-1] + step_s / 2, step_s)
        flown_m = path_m(fixed_s, places_m[span], winds[span], slow_m_s, frames_s)
        under_m = where.ground_m(np.column_stack([flown_m.real, flown_m.imag])) + aircraft.legs_m
        heights_m = profile_m(fixed_s, altitudes_m[span], fixes.by_pressure, frames_s) - under_m
        still = np.interp(frames_s, fixed_s, fixes.still[span]) > 0.5
        heights_m = grounding.settled_m(frames_s, heights_m, still)
        blowing = np.interp(frames_s, fixed_s, winds[span])
        stretches.append(Stretch(frames_s, flown_m, under_m + heights_m, heights_m, blowing))
    return stretches, slow_m_s


def _with_fields(world: WorldFile, stretches: list[Stretch]) -> WorldFile:
    """A plain gets a strip of grass wherever the flight is low, or it would roll through woods."""
    if plain_altitude_m(world) is None:
        return world
    lows_m = [each.places_m[low] for each in stretches for low in runs(each.heights_m < _TREES_M)]
    strips = [
        RunwayTable(
            name="Field",
            north_m=round((middle_m := (low_m[0] + low_m[-1]) / 2).real),
            east_m=round(middle_m.imag),
            heading_deg=round(math.degrees(cmath.phase(low_m[-1] - low_m[0]))) % 360,
            length_m=round(min(abs(low_m[-1] - low_m[0]) + 200, 3000)),
            width_m=120,
            surface="grass",
            buildings=False,
        )
        for low_m in lows_m[:_MOST_FIELDS]
    ]
    return world.model_copy(update={"runway": strips})


def _weather(channels: Channels, stretches: list[Stretch], hour: float) -> Weather:
    """Its mean wind, thermals as strong as its better climbs, and clouds above it."""
    wind_m_s: Series = np.concatenate([each.winds_m_s for each in stretches]).mean()
    altitudes_m = -channels["motion.position_ned_m"][:, 2]
    base_m = max(altitudes_m.max() + _CLOUDS_OVER_IT_M, altitudes_m.min() + _LOWEST_CLOUDS_M)
    climb_m_s = float(np.percentile(channels["motion.vario_m_s"], 95))
    return Weather(
        wind_m_s=round(min(float(abs(wind_m_s)) / WIND_ALOFT, 150), 1),
        wind_from_deg=round(math.degrees(cmath.phase(-wind_m_s))) % 360 * bool(wind_m_s),
        thermals_m_s=round(min(climb_m_s + _CIRCLING_SINK_M_S, 15), 1) * (climb_m_s > 0.5),
        cloud_base_m=float(np.clip(round(base_m, -1), 200, 12_000)),
        time_of_day_h=hour,
    )


def _remarks(log: Log, fixes: Fixes, where: Whereabouts) -> tuple[str, ...]:
    left_out = log.damaged + fixes.glitches
    remarks = {
        where.remark: bool(where.remark),
        f"{left_out:,} of its fixes can't be read or believed, and are left out.": left_out > 0,
        "It has no altitudes, so it is shown on the ground.": not fixes.altitudes_m.any(),
    }
    return tuple(words for words, true in remarks.items() if true)
