"""What the sun's thermals are made from: the ground's warmth, the day's course and their layout."""

import math

import numpy as np
from numpy.typing import NDArray

from game.physics.convection import DEPTH, REACH, STRENGTH, SUN_EAST, SUN_NORTH
from game.physics.environment import DAY_STEPS, FAMILY, Map
from game.physics.kernel import Record
from game.physics.records import Floats, Records
from game.physics.wind import WIND_ALOFT
from game.world.description import Weather
from game.world.grids import Grid, blurred, ease, slopes
from game.world.heavens import sun_ned

# Figures with no source are chosen, so that climbs and clouds are as glider pilots describe them.
_MAP_CELL_M, _MOST_POINTS = 110.0, 1024
# The heat that each gives the air, beside a dry field's. A wood spends more of it on evaporation.
_WILD, _FOREST, _SNOW = 0.9, 0.72, 0.1
_HILLTOP_GAIN, _HILLTOP_M = 0.2, 50.0  # warm air runs up a slope, and leaves from its top
_LAKE_SHARE = 0.25  # of a cell

_LAG_H = 0.5  # of the ground's heat behind the sun
_LEAST_SUN = 0.25  # the sine of the elevation below which the ground loses more than it gains
_HOURS_TO_BASE = 0.9  # of the noon's heat

# In depths of the layer. Kuettner (1971) found streets 2 to 4 depths apart.
_STREETS_APART, _CELL_LENGTH = 2.5, 1.5
_STREET_WINDS_M_S = 3.0, 5.0  # at 10 m, from the first sign of rows to whole streets
_TORN_WINDS_M_S, _TORN = (7.0, 16.0), 0.4  # a strong wind tears thermals, and leaves this share
_DEPTHS_M = 700.0, 3500.0
_BASE_LEVEL = 0.6  # z / z_i at the cloud base: a thermal goes on up into its cloud
_RADIUS = 1.4 * 0.102  # Allen's (2006) is for the mean updraft, and these are the large ones
_LIFE_S, _ROLL = 1800.0, 0.35
_PLUME = {
    "cell_m": 300.0,
    "leeway_m": 55.0,
    "life_s": 330.0,
    "gain": 0.45,
    "radius_m": 50.0,
    "mixed_m": 330.0,
    "depth_m": 200.0,
    "top_m": 260.0,
}


def coarsened(grid: NDArray[np.generic], step: int) -> Grid:
    """The mean of the block round every `step`th point."""
    for _ in range(2):
        blocks = np.roll(grid, step // 2, axis=0).reshape(-1, step, grid.shape[1])
        grid = blocks.mean(axis=1, dtype=np.float32).T
    return np.ascontiguousarray(grid, np.float32)


def coarse_step(size: int, cell_m: float, wanted_m: float, most_points: int) -> int:
    """A power of two."""
    step = 2 ** max(round(math.log2(wanted_m / cell_m)), 0)
    return int(min(max(step, size // most_points), size))


def warmth_map(
    site: Record, heights_m: Grid, cover: NDArray[np.uint8], colors: NDArray[np.uint8]
) -> tuple[Map, float]:
    """With its cell. Ground gives the air its HEAT, and more for a sun to its north or east."""
    if math.isinf(site["period_m"]):
        plane = 1, -site["rise_north"], -site["rise_east"], 1, 1
        return np.array([[plane]], np.float32), _MAP_CELL_M
    step = coarse_step(len(heights_m), site["cell_m"], _MAP_CELL_M, _MOST_POINTS)
    cell_m, land_m = step * float(site["cell_m"]), coarsened(heights_m, step)
    wet = coarsened(cover[..., 2] < 128, step)
    # A sample of the cover will do, since the heat is blurred.
    forest, farmland = np.moveaxis(cover[::step, ::step, :2] > 128, -1, 0)
    heat = np.where(forest, _FOREST, np.where(farmland, 1.0, _WILD)).astype(np.float32)
    heat += (_SNOW - heat) * ease((colors[::step, ::step, 2] - np.float32(150)) / 70)
    heat *= 1 + _HILLTOP_GAIN * np.tanh((land_m - blurred(land_m, 4)) / _HILLTOP_M)
    under_cloud = ease((site["cloud_base_m"] - land_m) / 300)
    heat *= (1 - wet) * under_cloud
    north, east = slopes(land_m, cell_m)
    # The points all round a lake count as wet, so that nothing is left between them and its shore.
    lakes = blurred((wet >= _LAKE_SHARE).astype(np.float32)) > 0
    inland = ease(2.2 * blurred((1 - wet) * under_cloud, 3) - 0.8)
    fields = (blurred(each, 2) for each in (heat, -north * heat, -east * heat))
    return np.stack([*fields, inland, ~lakes], axis=-1, dtype=np.float32), cell_m


def day_table(latitude_rad: float, cloud_cover: float) -> Floats:
    """STRENGTH is 1 at noon at 45°. DEPTH is a share of the way from the ground to the clouds."""
    hours = np.arange(DAY_STEPS) * 24 / DAY_STEPS
    north, east, down = np.transpose([sun_ned(hour - _LAG_H, latitude_rad) for hour in hours])
    sunshine = -down * (1 - 0.75 * cloud_cover**3.4)  # Kasten and Czeplak (1980)
    flux = np.maximum(sunshine - _LEAST_SUN, 0) / (-sun_ned(12)[2] - _LEAST_SUN)
    day = np.empty((DAY_STEPS, 4))
    # The mixed layer deepens as the root of the heat that it has had, and Deardorff's (1970) w*
    # goes as the cube root of the flux times that depth.
    day[:, DEPTH] = np.minimum(np.sqrt(np.cumsum(flux) * hours[1] / _HOURS_TO_BASE), 1)
    day[:, STRENGTH] = np.cbrt(flux * day[:, DEPTH]) * ease(flux / 0.2)
    day[:, SUN_NORTH], day[:, SUN_EAST] = (north, east) / np.maximum(-down, 0.4)
    return day


def street_share(wind_m_s: float) -> float:
    return float(np.interp(wind_m_s, _STREET_WINDS_M_S, (0, 1)))


def thermal_families(weather: Weather, base_m: float, ground_m: float) -> Records:
    """Two of large thermals, which interlock or share streets, and last the plumes."""
    families, wind_m_s = np.zeros(3, FAMILY), weather.wind_m_s
    depth_m = float(np.clip(base_m - ground_m, *_DEPTHS_M))
    streets = street_share(wind_m_s)
    random = np.random.RandomState((weather.seed + 3) % 2**32)
    from_rad = math.radians(weather.wind_from_deg)
    families["downwind"] = -math.cos(from_rad), -math.sin(from_rad)
    families["drift_m_s"], families["base_m"] = wind_m_s, base_m
    families["start_h"], families["salt"] = weather.time_of_day_h, random.randint(2**30, size=3)

    large, cell_m = families[:2], depth_m * np.array([_CELL_LENGTH, _STREETS_APART])
    large["cell_m"], large["life_s"], large["top_m"] = cell_m, _LIFE_S, math.inf
    large["shift_m"] = cell_m * (random.rand(2) + np.array([(0, 0), (0.5, 0.5 - 0.5 * streets)]))
    large["depth_m"], large["mixed_m"] = depth_m, depth_m / _BASE_LEVEL
    large["radius_m"], large["gain"] = _RADIUS * large["mixed_m"], 1.0
    # No ring of sink reaches past its cell. The last factor is the largest of a thermal's sizes.
    widest_m = large["radius_m"][0] * math.cbrt(_BASE_LEVEL) * (1 - 0.25 * _BASE_LEVEL) * 1.15
    large["leeway_m"] = (cell_m / 2 - REACH * widest_m) * (1, 1 - 0.88 * streets)
    # Its air rises through a wind that is faster than its foot.
    large["lean"] = min((WIND_ALOFT - 1) * wind_m_s / weather.thermals_m_s, 1.0)
    for name, value in _PLUME.items():
        families[name][2] = value
    families["shift_m"][2] = _PLUME["cell_m"] * random.rand(2)
    families["gain"] *= np.interp(wind_m_s, _TORN_WINDS_M_S, (1, _TORN))
    families["roll_m_s"][0] = _ROLL * streets**4 * weather.thermals_m_s * families["gain"][0]
    return families
