"""Lee wave, by linear theory: the first mode that a stable layer traps over the land."""

import math
from typing import NamedTuple

import numpy as np

from game.physics.environment import Map
from game.physics.kernel import Record
from game.physics.wind import WIND_ALOFT
from game.world.grids import Grid
from game.world.heating import coarse_step, coarsened

_CELL_M, _MOST_POINTS = 250.0, 512
_WINDS_M_S = 6.0, 11.0  # aloft. Pilots look for wave from about 15 knots at the crest.
# These are chosen. The layer's depth gives the mode a vertical wave number of half N / U.
_VERTICAL_SHARE = 0.5
_LASTS_WAVES = 3.0  # in which its air loses all but 1 / e of its motion
_STEEPEST = 0.35  # of its streamlines. Linear theory overstates what high mountains do.
_DEEPEST_M = 12_000.0


class Wave(NamedTuple):
    fields: Map  # as Environment.wave has them
    cell_m: float
    floor_m: float
    depth_m: float


def lee_wave(site: Record, heights_m: Grid, buoyancy_rad_s: float) -> Wave | None:
    """None with too little wind, or on a plane.

    For each of the land's Fourier terms, w'' + m²w = 0 between w = U·∇h at the ground and w = 0
    at the layer's top (Scorer, 1949). This is the part of w that goes as sin(πz / depth).
    """
    north_m_s, east_m_s, _ = (WIND_ALOFT * site["wind_ned_m_s"]).tolist()
    wind_m_s = math.hypot(north_m_s, east_m_s)
    share = float(np.interp(wind_m_s, _WINDS_M_S, (0, 1)))
    if not share or math.isinf(site["period_m"]):
        return None
    step = coarse_step(len(heights_m), site["cell_m"], _CELL_M, _MOST_POINTS)
    cell_m, land_m = step * float(site["cell_m"]), coarsened(heights_m, step)
    scorer_rad_m = buoyancy_rad_s / wind_m_s
    depth_m = min(math.pi / (_VERTICAL_SHARE * scorer_rad_m), _DEEPEST_M)

    north_rad_m = math.tau * np.fft.fftfreq(len(land_m), cell_m)[:, None]
    east_rad_m = math.tau * np.fft.rfftfreq(len(land_m), cell_m)
    squared = north_rad_m**2 + east_rad_m**2
    passing_rad_s = north_m_s * north_rad_m + east_m_s * east_rad_m
    damped_rad_s = passing_rad_s - 1j * buoyancy_rad_s / (math.tau * _LASTS_WAVES)
    vertical = squared * (buoyancy_rad_s**2 / damped_rad_s**2 - 1)  # m²
    response = math.tau / depth_m**2 / ((math.pi / depth_m) ** 2 - vertical)
    climb = share * response * 1j * passing_rad_s * np.fft.rfft2(land_m)
    climb *= np.exp(-squared / (5 * scorer_rad_m) ** 2)  # small hills only ruffle the wind
    climb_m_s, rise_m = (
        np.fft.irfft2(each, land_m.shape) for each in (climb, climb / (1j * damped_rad_s))
    )
    most_m_s = _STEEPEST * wind_m_s
    most_m = _STEEPEST / scorer_rad_m
    fields = most_m_s * np.tanh(climb_m_s / most_m_s), most_m * np.tanh(rise_m / most_m)
    return Wave(np.stack(fields, axis=-1, dtype=np.float32), cell_m, float(land_m.mean()), depth_m)
