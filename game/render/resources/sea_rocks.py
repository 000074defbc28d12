"""Arches and stacks, as a rough skin over the slices that can be hit."""

import numpy as np

from game.physics.records import Floats
from game.render.resources.shapes import Indexed, flat_mesh
from game.world.structures import Structure
from game.world.world import World

_DARK, _PALE, _WET = np.array([(0.12, 0.095, 0.085), (0.34, 0.21, 0.15), (0.045, 0.045, 0.04)])
_TURF = np.array((0.11, 0.21, 0.04))
_LEDGES = 12  # up each face


def sea_rock(structure: Structure, world: World) -> Indexed:
    slices, random = structure.solids, np.random.RandomState(len(structure.solids))
    floor_m = float(world.ground_m(structure.place_m))
    # Each ring goes up the front, over the top, down the back and underneath.
    up = np.linspace(0, 1, _LEDGES)
    shares = np.concatenate([up, [1], up[::-1], [0]])
    sides = np.concatenate([np.ones(_LEDGES), [0], -np.ones(_LEDGES), [0]])
    bottoms_m, tops_m = slices["bottom_m"][:, None], slices["top_m"][:, None]
    altitudes_m = bottoms_m + shares * (tops_m - bottoms_m)
    altitudes_m += (sides == 0) * shares * 2.5 + random.uniform(-0.7, 0.7, altitudes_m.shape)
    strata = _strata(altitudes_m - floor_m)
    gullies = np.abs(np.sin(np.cumsum(random.uniform(0.1, 0.9, len(slices)))))[:, None]
    bulges_m = np.sin(np.pi * shares) ** 0.5 * (0.5 + 1.3 * strata + 1.6 * gullies)
    ahead_m = sides * (slices["half_m"][:, :1] + bulges_m + random.uniform(-0.4, 0.4, strata.shape))
    places_m = (slices["center_m"] - structure.place_m)[:, None] + ahead_m[..., None] * slices[
        "along"
    ][0]
    rings_m = np.dstack([places_m, -altitudes_m])
    ends_m = [np.broadcast_to(rings_m[at].mean(axis=0), rings_m[at].shape)[None] for at in (0, -1)]
    rings_m = np.concatenate([ends_m[0], rings_m, ends_m[1]])

    on_m = np.roll(rings_m, -1, axis=1)
    corners_m = np.concatenate(
        [
            np.stack(corners, axis=2).reshape(-1, 3, 3)
            for corners in (
                (rings_m[:-1], rings_m[1:], on_m[:-1]),
                (on_m[:-1], rings_m[1:], on_m[1:]),
            )
        ]
    )
    normals = np.cross(*(corners_m[:, at] - corners_m[:, 0] for at in (1, 2)))
    areas = np.linalg.norm(normals, axis=1)
    corners_m, level = corners_m[areas > 1e-6], -normals[areas > 1e-6, 2] / areas[areas > 1e-6]
    heights_m = -corners_m[..., 2].mean(axis=1) - floor_m
    colors = _DARK + (_PALE - _DARK) * _strata(heights_m)[:, None]
    colors[heights_m < 3] = _WET
    colors[(level > 0.75) & (heights_m > 20)] = _TURF
    return flat_mesh(corners_m, colors * random.uniform(0.88, 1.12, (len(colors), 1)))


def _strata(heights_m: Floats) -> Floats:
    """1 in the hard, pale layers, which stand out."""
    return 0.5 + 0.3 * np.sin(heights_m / 2.6) + 0.2 * np.sin(heights_m / 1.1 + 1)
