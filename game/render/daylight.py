"""The colors of sun and sky, in linear light."""

import math

import numpy as np

from game.physics.records import Floats

# By the sun's height in degrees: its light, the sky's light, the zenith and the horizon.
_PALETTES = {
    -12: ((0, 0, 0), (0.02, 0.028, 0.06), (0.002, 0.004, 0.016), (0.012, 0.018, 0.04)),
    0: ((0.7, 0.22, 0.06), (0.13, 0.13, 0.2), (0.04, 0.08, 0.24), (0.5, 0.3, 0.24)),
    10: ((1.5, 1.0, 0.55), (0.2, 0.25, 0.38), (0.06, 0.17, 0.5), (0.66, 0.6, 0.6)),
    30: ((1.3, 1.17, 0.96), (0.24, 0.32, 0.47), (0.06, 0.21, 0.66), (0.56, 0.7, 0.88)),
}


def daylight(sun: Floats) -> dict[str, Floats]:
    """The uniforms of atmosphere.glsl."""
    height_deg = math.degrees(math.asin(-sun[2]))
    table = np.array(list(_PALETTES.values())).reshape(len(_PALETTES), -1)
    colors = np.array([np.interp(height_deg, list(_PALETTES), column) for column in table.T])
    names = ("sun_color", "ambient_color", "zenith_color", "horizon_color")
    return {"sun": sun, **dict(zip(names, colors.reshape(4, 3), strict=True))}
