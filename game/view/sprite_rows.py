"""Round spots that face the camera, as the renderer takes them."""

import numpy as np

from game.physics.records import Floats

# A place, a radius, a color with its alpha, the least radius as an angle, and its edge's softness.
Sprite = tuple[float, ...]
NO_SPRITES = np.zeros((0, 10))


def sprite_rows(
    places_m: Floats,
    radii_m: Floats | float,
    colors: Floats,
    least_rad: float = 0.0,
    softness: float = 0.5,
) -> Floats:
    """Colors are red, green, blue and alpha, as they appear on the screen."""
    rows = np.empty((len(places_m), 10))
    rows[:, :3], rows[:, 3], rows[:, 4:8] = places_m, radii_m, colors
    rows[:, 8:] = least_rad, softness
    return rows
