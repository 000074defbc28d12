"""The inertia tensor: the file's, or an estimate from the shape."""

from itertools import pairwise

import numpy as np

from game.aircraft.description import Mass
from game.aircraft.shape import Shape
from game.physics.records import Floats

# In a light aircraft about a third of the mass is structure, spread like the skin. The rest sits
# near the center of mass.
_SKIN_SHARE = 0.35
_CORE_GYRATION_PER_RADIUS = 0.07
_SOLID_DENSITY_KG_M3 = 500.0


def inertia_tensor(mass: Mass, shape: Shape) -> Floats:
    given = mass.inertia_kg_m2
    if given:
        return np.array([[given.xx, 0, -given.xz], [0, given.yy, 0], [-given.xz, 0, given.zz]])
    if shape.halves or shape.shells:
        core_m2 = np.eye(3) * (_CORE_GYRATION_PER_RADIUS * shape.radius_m) ** 2
        spread_m2 = _SKIN_SHARE * _skin_spread_m2(shape) + (1 - _SKIN_SHARE) * core_m2
    else:
        cube_m = (mass.mass_kg / _SOLID_DENSITY_KG_M3) ** (1 / 3)
        spread_m2 = np.diag(np.maximum(np.ptp(shape.extremes_m, axis=0), cube_m) ** 2 / 12)
    tensor: Floats = mass.mass_kg * (np.trace(spread_m2) * np.eye(3) - spread_m2)
    return tensor


def _skin_spread_m2(shape: Shape) -> Floats:
    """The mean of r·rᵀ over the skin."""
    points, areas = [], []
    for half in shape.halves:
        for start, end in pairwise(np.linspace(0, 1, 13)):
            points.append(half.point_m((start + end) / 2, 0.4))
            # A wing is built heavier toward the root, where it bends most.
            areas.append(2 * half.area_m2(start, end) * (1.5 - 0.65 * (start + end)))
    for shell in shape.shells:
        centers_m, areas_m2 = shell.skin_patches()
        points += list(centers_m)
        areas += list(areas_m2)
    weights = np.array(areas) / sum(areas)
    spread: Floats = np.einsum("p,pi,pj->ij", weights, points, points)
    return spread
