"""The shapes that a course's marks are made of, as triangles."""

import math
from collections.abc import Sequence

import numpy as np

from game.physics.records import Floats
from game.sim.frame import Part
from game.view.axes import UP
from game.world.world import World

# Brighter than any paint, so that they glow on their shaded side.
NEXT, LATER, GOOD = np.array([(3.0, 0.75, 0.05), (1.6, 1.7, 1.8), (0.15, 2.2, 0.5)])
SLOPE = np.array([2.2, 0.3, 2.0])  # as unlike the HUD's green marker as can be
NORTH, EAST, _ = np.eye(3)


def tube(spine_m: Floats, first: Floats, second: Floats, radius_m: float, color: Floats) -> Part:
    """`first` and `second` are two directions across it, for each point or for them all."""
    first, second = (np.broadcast_to(each, spine_m.shape)[:, None] for each in (first, second))
    angles = np.linspace(0, math.tau, 5)[:, None]
    rings_m = spine_m[:, None] + radius_m * (np.cos(angles) * first + np.sin(angles) * second)
    return sheet(rings_m, color)


def hoop(
    center_m: Floats, facing: Floats, radius_m: float, thickness: float, color: Floats
) -> Part:
    return ring(center_m, UP, np.cross(facing, UP), radius_m, thickness, color)


def ring(
    center_m: Floats,
    first: Floats,
    second: Floats,
    radius_m: float,
    thickness: float,
    color: Floats,
) -> Part:
    """It lies in the plane of `first` and `second`."""
    angles = np.linspace(0, math.tau, 25)[:, None]
    out, facing = np.cos(angles) * first + np.sin(angles) * second, np.cross(first, second)
    return tube(
        center_m + radius_m * (1 + thickness) * out, out, facing, thickness * radius_m, color
    )


def post(foot_m: Floats, height_m: float, radius_m: float, color: Floats) -> Part:
    return tube(np.array([foot_m, foot_m + height_m * UP]), NORTH, EAST, radius_m, color)


def grounded_m(world: World, places_m: Floats, above_m: float = 0.0) -> Floats:
    """From north and east to north, east and down."""
    return np.concatenate([places_m, -above_m - world.ground_m(places_m)[..., None]], axis=-1)


def sheet(grid_m: Floats, color: Floats) -> Part:
    """Over a grid of points."""
    a, b, c, d = grid_m[:-1, :-1], grid_m[:-1, 1:], grid_m[1:, :-1], grid_m[1:, 1:]
    return painted(np.stack([a, b, c, b, d, c], axis=2), color)


def painted(corners_m: Floats, color: Floats | tuple[float, float, float]) -> Part:
    corners_m = corners_m.reshape(-1, 3, 3)
    return corners_m, np.tile(color, (len(corners_m), 1))


def _ball() -> Floats:
    """An icosahedron."""
    lower, upper = (
        np.column_stack([0.894 * np.cos(angles), 0.894 * np.sin(angles), np.full(5, down)])
        for angles, down in zip(
            np.arange(10).reshape(5, 2).T * math.tau / 10, (0.447, -0.447), strict=True
        )
    )
    next_lower, next_upper, top = np.roll(lower, -1, 0), np.roll(upper, -1, 0), np.tile(UP, (5, 1))
    faces = (
        (lower, next_lower, -top),
        (upper, next_upper, top),
        (lower, next_lower, upper),
        (upper, next_upper, next_lower),
    )
    return np.concatenate([np.stack(each, axis=1) for each in faces])


_BALL = _ball()


def balls(centers_m: Floats, radii_m: Floats, colors: Floats) -> Part:
    corners_m = centers_m[:, None, None] + radii_m[:, None, None, None] * _BALL
    each = np.broadcast_to(colors, (len(centers_m), 3))
    return corners_m.reshape(-1, 3, 3), np.repeat(each, len(_BALL), axis=0)


def joined(parts: Sequence[Part]) -> Part:
    parts = parts or [(np.zeros((0, 3, 3)), np.zeros((0, 3)))]
    return np.concatenate([each[0] for each in parts]), np.concatenate([each[1] for each in parts])
