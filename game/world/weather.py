"""Wind, gusts, thermals and cloud."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.physics.convection import list_thermals
from game.physics.environment import FAMILY, GUST, THERMAL, Environment, Map
from game.physics.kernel import Record
from game.physics.records import Floats, Records
from game.physics.thermals import THERMAL_CELL_M, THERMAL_CELLS
from game.physics.wind import WIND_ALOFT
from game.world.description import Weather
from game.world.grids import Grid
from game.world.heating import day_table, thermal_families
from game.world.wave import lee_wave

_CLOUDS_ABOVE_M = 1350.0
_GUST_COUNT = 16
_GUST_WAVELENGTHS_M = np.geomspace(25.0, 1200.0, _GUST_COUNT)
_STRONGEST_GUSTS_M_S = 3.0  # the standard deviation along each axis at turbulence = 1
_CLEAR_VISIBILITY_M = 57_000.0
_NO_MAP = np.zeros((1, 1, 1), np.float32)


class Ground(NamedTuple):
    """The fields of an Environment that no weather changes."""

    runways: Records
    elevation_m: Grid
    cover: NDArray[np.uint8]
    solids: Records


def with_weather(
    site: Records,
    ground: Ground,
    heights_m: Grid,
    weather: Weather,
    warmth_of: Callable[[Record], tuple[Map, float]],
) -> Environment:
    site["wind_ned_m_s"], site["rotor"] = wind_ned_m_s(weather), weather.rotor
    some_m = heights_m[::16, ::16]
    usual_m = round(float(some_m.mean()), -2)
    # Mountains lift the cloud base with them.
    above_m = _CLOUDS_ABOVE_M + weather.sun_thermals * round(float(some_m.std()), -2)
    site["cloud_base_m"] = weather.cloud_base_m or usual_m + above_m
    families, warmth, wave = np.zeros(0, FAMILY), _NO_MAP, _NO_MAP
    if weather.sun_thermals and weather.thermals_m_s:
        warmth, cell_m = warmth_of(site[0])
        day = day_table(float(site["latitude_rad"][0]), cloud_cover(weather) or 0.0)
        families = thermal_families(weather, float(site["cloud_base_m"][0]), usual_m)
        families["map_cell_m"], families["day"] = cell_m, day
    if weather.wave and (found := lee_wave(site[0], heights_m, weather.buoyancy_rad_s)):
        wave, site["wave_cell_m"], site["wave_floor_m"], site["wave_depth_m"] = found
    air = gust_records(weather), thermal_records(weather), families, warmth, wave
    return Environment(site, *air, *ground)


def wind_ned_m_s(weather: Weather) -> Floats:
    from_rad = math.radians(weather.wind_from_deg)
    return np.array([math.cos(from_rad), math.sin(from_rad), 0.0], np.float64) * -weather.wind_m_s


def gust_records(weather: Weather) -> Records:
    """Seeded waves that shear the air without squeezing it, with Kolmogorov's spectrum."""
    gusts = np.zeros(_GUST_COUNT if weather.turbulence > 0 else 0, GUST)
    if not len(gusts):
        return gusts
    random = np.random.RandomState(weather.seed % 2**32)  # the stream that numpy never changes
    wavelengths_m = _GUST_WAVELENGTHS_M
    directions = random.normal(size=(_GUST_COUNT, 3))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    across = np.cross(directions, random.normal(size=(_GUST_COUNT, 3)))
    across *= (np.cbrt(wavelengths_m) / np.linalg.norm(across, axis=1))[:, None]
    deviation = math.sqrt(np.sum(across**2) / 6)
    gusts["amplitude_ned_m_s"] = across * weather.turbulence * _STRONGEST_GUSTS_M_S / deviation
    gusts["wave_ned_rad_m"] = directions * (math.tau / wavelengths_m)[:, None]
    gusts["frequency_rad_s"] = 2.0 * math.tau / wavelengths_m  # eddies turn over at about 2 m/s
    gusts["phase_rad"] = random.uniform(0, math.tau, _GUST_COUNT)
    return gusts


def thermal_records(weather: Weather) -> Records:
    """One for each cell of a grid that repeats. The one nearest the origin starts at its best."""
    thermals = np.zeros(THERMAL_CELLS**2 if weather.thermals_m_s > 0 else 0, THERMAL)
    if not len(thermals):
        return thermals
    random, count = np.random.RandomState((weather.seed + 1) % 2**32), len(thermals)
    # Far enough from the cell's edge that the ring of sink has died away there.
    thermals["offset_m"] = random.uniform(0.32, 0.68, (count, 2)) * THERMAL_CELL_M
    thermals["radius_m"] = random.uniform(210, 290, count)
    thermals["strength_m_s"] = weather.thermals_m_s * random.uniform(0.7, 1.25, count)
    thermals["life_s"] = random.uniform(2200, 3400, count)
    thermals["phase_rad"] = random.uniform(0, math.tau, count)
    thermals["phase_rad"][:1] = 0.5
    return thermals


@cache
def _around(reach: int) -> NDArray[np.int64]:
    return np.asarray(np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T)


def thermal_vigor(thermals: Records, time_s: float) -> Floats:
    swell = np.sin(math.tau * time_s / thermals["life_s"] + thermals["phase_rad"])
    return np.asarray(np.clip(0.3 + 1.5 * swell, 0, 1))


def thermal_drift_m_s(environment: Environment) -> Floats:
    """North, east and down. One that follows the sun keeps pace with the wind at its foot."""
    share = 1.0 if len(environment.convection) else WIND_ALOFT
    return np.asarray(environment.site[0]["wind_ned_m_s"] * share)


def sun_thermals(
    environment: Environment, place_m: Floats, time_s: float, reach_m: float, plumes: bool = False
) -> Floats:
    """The rows of `list_thermals`, with spent thermals too, whose clouds are still there."""
    families, found = environment.convection, []
    north_m, east_m, down_m = np.append(place_m, -math.inf)[:3].tolist()
    for number in np.flatnonzero(np.isfinite(families["top_m"]) == plumes).tolist():
        long_m, wide_m = families["cell_m"][number].tolist()
        rows = np.empty((int((2 * reach_m / long_m + 2) * (2 * reach_m / wide_m + 2)), 9))
        air = families, number, environment.thermals, environment.warmth
        where = (north_m, east_m, down_m), float(reach_m), float(time_s)
        found.append(rows[: list_thermals(*air, *where, rows)])
    return np.vstack(found)


def thermals_near(
    environment: Environment, place_m: Floats, time_s: float, reach: int, plumes: bool = False
) -> Floats:
    """Rows of north, east, radius, vigor (0 to 1), lift and identity, within `reach` cells.

    A leaning core is given at the place's altitude, or with none at the cloud base. `plumes` are
    the small ones near the ground, which come only with thermals that follow the sun.
    """
    if len(families := environment.convection):
        cell_m = float(families["cell_m"][-1, 0]) if plumes else THERMAL_CELL_M
        rows = sun_thermals(environment, place_m, time_s, (reach + 0.75) * cell_m, plumes)
        return np.asarray(rows[rows[:, 3] > 0, :6])
    if plumes or not len(environment.thermals):
        return np.zeros((0, 6))
    drift_m = thermal_drift_m_s(environment)[:2] * time_s
    cells = np.floor((place_m[:2] - drift_m) / THERMAL_CELL_M).astype(int) + _around(reach)
    numbers = (cells % THERMAL_CELLS) @ (THERMAL_CELLS, 1)
    found = environment.thermals[numbers]
    vigor = thermal_vigor(found, time_s)
    places_m = cells * THERMAL_CELL_M + found["offset_m"] + drift_m
    rows = np.column_stack(
        [places_m, found["radius_m"], vigor, vigor * found["strength_m_s"], numbers]
    )
    return np.asarray(rows[vigor > 0])


def cloud_cover(weather: Weather) -> float | None:
    """None where it follows the thermals. Rain falls from an overcast, unless that is set too."""
    return 1.0 if weather.cloud_cover is None and weather.rain else weather.cloud_cover


def visibility_m(weather: Weather) -> float:
    usual_m = _CLEAR_VISIBILITY_M / (1 + 10 * weather.rain)
    return usual_m if weather.visibility_m is None else weather.visibility_m


def hour_at(weather: Weather, time_s: float) -> float:
    return (weather.time_of_day_h + time_s / 3600) % 24
