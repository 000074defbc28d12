"""The colors of sun and sky, in linear light."""

import math

import numpy as np

from game.physics.records import Floats

# By the sun's height in degrees: its light, the sky's light, the zenith and the horizon.
_PALETTES = {
    -12: ((0, 0, 0), (0.045, 0.065, 0.13), (0.002, 0.004, 0.016), (0.012, 0.018, 0.04)),
    0: ((1.5, 0.4, 0.1), (0.16, 0.15, 0.26), (0.05, 0.09, 0.3), (0.8, 0.36, 0.2)),
    6: ((2.3, 1.05, 0.38), (0.22, 0.23, 0.37), (0.06, 0.15, 0.45), (0.85, 0.53, 0.36)),
    16: ((1.8, 1.35, 0.8), (0.24, 0.3, 0.45), (0.06, 0.2, 0.6), (0.66, 0.7, 0.8)),
    30: ((1.42, 1.24, 0.96), (0.24, 0.32, 0.47), (0.06, 0.21, 0.66), (0.56, 0.7, 0.88)),
}


def daylight(sun: Floats) -> dict[str, Floats]:
    """The uniforms of atmosphere.glsl."""
    height_deg = math.degrees(math.asin(-sun[2]))
    table = np.array(list(_PALETTES.values())).reshape(len(_PALETTES), -1)
    colors = np.array([np.interp(height_deg, list(_PALETTES), column) for column in table.T])
    names = ("sun_color", "ambient_color", "zenith_color", "horizon_color")
    return {"sun": sun, **dict(zip(names, colors.reshape(4, 3), strict=True))}
