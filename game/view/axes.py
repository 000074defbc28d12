"""Quick arithmetic on single directions, in world axes.

What runs in every frame uses pygame's vectors, which are ten times as quick as small arrays.
"""

import math
from typing import TypeVar

import numpy as np
from pygame import Vector3

from game.physics.records import Floats

UP, UPWARD = np.array([0.0, 0.0, -1.0]), Vector3(0, 0, -1)
Matrix = tuple[float, ...]  # four rows of four, for row vectors
Direction = TypeVar("Direction", Floats, Vector3)


def vector(values: Floats) -> Vector3:
    return Vector3(values.tolist())


def array(direction: Vector3) -> Floats:
    return np.array((direction.x, direction.y, direction.z))


def columns(to_world: Floats) -> tuple[Vector3, Vector3, Vector3]:
    """Of a body's axes: its nose, its right wing and its floor."""
    nose, wing, floor = to_world.T.tolist()
    return Vector3(nose), Vector3(wing), Vector3(floor)


def unit(direction: Direction) -> Direction:
    return direction * (1 / max(math.sqrt(direction.dot(direction)), 1e-300))


def orthonormal(forward: Direction, up: Direction) -> tuple[Direction, Direction]:
    """Unit vectors at right angles, keeping the first one's direction."""
    forward = unit(forward)
    return forward, unit(up - forward * float(up.dot(forward)))


def cross(a: Direction, b: Direction) -> Direction:
    return a.cross(b) if isinstance(a, Vector3) else array(vector(a).cross(vector(b)))


def rolled(forward: Direction, up: Direction, right_rad: float) -> Direction:
    """The new up."""
    return up * math.cos(right_rad) + cross(forward, up) * math.sin(right_rad)


def onto_cube(x: Vector3, y: Vector3, z: Vector3, center_m: Vector3) -> Matrix:
    """Into the cube round that center, whose axes are each divided by its reach."""
    shift = -center_m.dot(x), -center_m.dot(y), -center_m.dot(z)
    return x.x, y.x, z.x, 0.0, x.y, y.y, z.y, 0.0, x.z, y.z, z.z, 0.0, *shift, 1.0
