"""Three-vectors as tuples, which compile to registers."""

import math
from typing import Any

from game.physics.kernel import inlined, kernel

Vector = tuple[float, float, float]
ZERO: Vector = (0.0, 0.0, 0.0)


@kernel
def vector(array: Any) -> Vector:
    return (array[0], array[1], array[2])


@kernel
def store(array: Any, values: tuple[float, ...]) -> None:
    for index in range(len(values)):
        array[index] = values[index]


@kernel
def add(a: Vector, b: Vector) -> Vector:
    return (a[0] + b[0], a[1] + b[1], a[2] + b[2])


@kernel
def subtract(a: Vector, b: Vector) -> Vector:
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


@kernel
def scale(a: Vector, factor: float) -> Vector:
    return (a[0] * factor, a[1] * factor, a[2] * factor)


@kernel
def add_scaled(a: Vector, b: Vector, factor: float) -> Vector:
    return (a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor)


@kernel
def mean(a: Vector, b: Vector) -> Vector:
    return scale(add(a, b), 0.5)


@kernel
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel
def cross(a: Vector, b: Vector) -> Vector:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


@kernel
def length(a: Vector) -> float:
    return math.sqrt(dot(a, a))


@kernel
def unit(a: Vector, fallback: Vector) -> Vector:
    size = length(a)
    return scale(a, 1.0 / size) if size > 1e-9 else fallback


@kernel
def transform(matrix: Any, a: Vector) -> Vector:
    return (
        matrix[0, 0] * a[0] + matrix[0, 1] * a[1] + matrix[0, 2] * a[2],
        matrix[1, 0] * a[0] + matrix[1, 1] * a[1] + matrix[1, 2] * a[2],
        matrix[2, 0] * a[0] + matrix[2, 1] * a[1] + matrix[2, 2] * a[2],
    )


@kernel
def solve(rows: tuple[Vector, Vector, Vector], right_side: Vector) -> Vector:
    """The x for which rows · x = right_side, by Cramer's rule."""
    first, second, third = rows
    cofactors = cross(second, third)
    total = scale(cofactors, right_side[0])
    total = add_scaled(total, cross(third, first), right_side[1])
    total = add_scaled(total, cross(first, second), right_side[2])
    return scale(total, 1.0 / dot(first, cofactors))


@kernel
def clamp(value: float, lowest: float, highest: float) -> float:
    return lowest if value < lowest else highest if value > highest else value


@inlined
def angle_of(x: float, y: float) -> float:
    """atan2(y, x)."""
    return small_angle(y / x) if is_small_angle(x, y) else math.atan2(y, x)


@inlined
def is_small_angle(x: float, y: float) -> bool:
    return abs(y) < 0.3 * x


@inlined
def small_angle(tangent: float) -> float:
    """Up to 17°, this series is good to 1e-12 rad, and several times as fast as atan."""
    t2 = tangent * tangent
    t4 = t2 * t2
    t8 = t4 * t4
    low = 1.0 - t2 / 3.0 + t4 * (1 / 5 - t2 / 7.0)
    middle = 1 / 9 - t2 / 11.0 + t4 * (1 / 13 - t2 / 15.0)
    return tangent * (low + t8 * (middle + t8 * (1 / 17 - t2 / 19.0)))


@inlined
def wrapped(angle_rad: float) -> float:
    """Into −π to π, from within a turn of that."""
    if angle_rad > math.pi:
        return angle_rad - math.tau
    return angle_rad + math.tau if angle_rad < -math.pi else angle_rad


@kernel
def ease(share: float) -> float:
    share = clamp(share, 0.0, 1.0)
    return share * share * (3.0 - 2.0 * share)
