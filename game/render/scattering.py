"""Sunlight scattered by a round Earth's air, as shares of the sun's irradiance in space.

Light is followed through shells of air, and scattered once by molecules and by dust. The mean of
that sky is then scattered again, evenly. Coefficients are those in Hillaire, "A Scalable and
Production Ready Sky and Atmosphere Rendering Technique" (2020), with more dust and ozone.
"""

import math

import numpy as np

from game.files.cache import made_once
from game.physics.records import Floats

ROWS, COLUMNS = 32, 24
# As sky_map_color in atmosphere.glsl reads them: crowded toward the horizon and the sun.
SINES = np.linspace(0, 1, ROWS) ** 2
_BEARING_COSINES = 1 - 2 * np.linspace(0, 1, COLUMNS) ** 2

_EARTH_M = 6.36e6
_SHELLS_M = 400 + 70_000 * np.linspace(0, 1, 25) ** 3
_RAYLEIGH_PER_M, _RAYLEIGH_HEIGHT_M = np.array([5.802e-6, 13.558e-6, 33.1e-6]), 8000.0
_MIE_PER_M, _MIE_HEIGHT_M, _MIE_FORWARD = 9e-6, 1200.0, 0.76
_OZONE_PER_M = 1.8 * np.array([0.65e-6, 1.881e-6, 0.085e-6])
_SUN_SINES = np.sinh(np.linspace(-2.6, 4, 96)) / math.sinh(4)


def _air_per_m(altitudes_m: Floats) -> tuple[Floats, Floats, Floats]:
    """Scattering by molecules, by dust, and all extinction, with a last axis for the color."""
    altitudes_m = altitudes_m[..., None]
    rayleigh = _RAYLEIGH_PER_M * np.exp(-altitudes_m / _RAYLEIGH_HEIGHT_M)
    mie = _MIE_PER_M * np.exp(-altitudes_m / _MIE_HEIGHT_M)
    ozone = _OZONE_PER_M * np.maximum(1 - np.abs(altitudes_m - 25_000) / 15_000, 0)
    return rayleigh, mie, rayleigh + 1.1 * mie + ozone


@made_once
def _depths() -> Floats:
    """The optical depth toward the sun, by [shell, sun's height, color]."""
    cuts_m = 1.2e6 * np.linspace(0, 1, 33) ** 2.5
    along_m, radii_m = (cuts_m[1:] + cuts_m[:-1]) / 2, _EARTH_M + _SHELLS_M[:, None, None]
    out_m = np.sqrt(radii_m**2 + along_m**2 + 2 * radii_m * along_m * _SUN_SINES[:, None])
    extinction = _air_per_m(np.maximum(out_m - _EARTH_M, -4000))[2]  # the ground is very thick air
    return np.asarray(np.diff(cuts_m) @ extinction)


def _reaching(shells: Floats, sun_sines: Floats) -> Floats:
    steps = shells * len(_SUN_SINES) + np.interp(sun_sines, _SUN_SINES, np.arange(len(_SUN_SINES)))
    table = _depths().reshape(-1, 3)
    depths = [np.interp(steps, np.arange(len(table)), color) for color in table.T]
    return np.asarray(np.exp(-np.stack(depths, axis=-1)))


def sunlight(altitude_m: float, sun_sine: float) -> Floats:
    shell = np.abs(_SHELLS_M - altitude_m).argmin()
    return _reaching(np.array(float(shell)), np.array(sun_sine))


def sky_radiance(sun_sine: float) -> Floats:
    """By [row, column, color], for each steradian."""
    sines, radii_m = SINES[:, None], _EARTH_M + _SHELLS_M
    cuts_m = np.sqrt(radii_m**2 - radii_m[0] ** 2 * (1 - sines**2)) - radii_m[0] * sines
    rayleigh, mie, extinction = _air_per_m((_SHELLS_M[1:] + _SHELLS_M[:-1]) / 2)
    through = np.exp(-np.cumsum(np.diff(cuts_m)[..., None] * extinction, axis=1))
    seen_m = -np.diff(through, axis=1, prepend=1.0) / extinction  # [row, shell, color]

    cosines = sines * sun_sine + np.sqrt((1 - sines**2) * (1 - sun_sine**2)) * _BEARING_COSINES
    along_m = (cuts_m[:, None, 1:] + cuts_m[:, None, :-1]) / 2
    local_sines = (radii_m[0] * sun_sine + along_m * cosines[..., None]) / radii_m[1:]
    lit_m = _reaching(np.arange(1.0, len(radii_m)), local_sines) * seen_m[:, None]
    g, cosines = _MIE_FORWARD, cosines[..., None]
    once = 3 / (16 * math.pi) * (1 + cosines**2) * (lit_m * rayleigh).sum(axis=2)
    once += (
        (1 - g * g) / (4 * math.pi * (1 + g * g - 2 * g * cosines) ** 1.5) * (lit_m * mie).sum(2)
    )
    again = 2 * mean_of(once[ROWS // 2 :], ROWS // 2)  # the ground sends up as much
    return np.asarray(once + again * (seen_m * (rayleigh + mie)).sum(axis=1)[:, None])


def mean_of(sky: Floats, first_row: int = 0) -> Floats:
    """Over the sphere above that row."""
    solid = np.outer(np.gradient(SINES)[first_row:], np.gradient(np.arccos(_BEARING_COSINES)))
    return np.asarray(np.tensordot(solid, sky, 2) / solid.sum())
