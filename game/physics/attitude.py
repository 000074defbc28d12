"""Attitude outside kernels: conversions between quaternions, angles and matrices."""

import math

import numpy as np

from game.physics.records import Floats


def from_angles(roll_rad: float, pitch_rad: float, heading_rad: float) -> Floats:
    cr, cp, ch = (math.cos(angle / 2) for angle in (roll_rad, pitch_rad, heading_rad))
    sr, sp, sh = (math.sin(angle / 2) for angle in (roll_rad, pitch_rad, heading_rad))
    return np.array(
        [
            cr * cp * ch + sr * sp * sh,
            sr * cp * ch - cr * sp * sh,
            cr * sp * ch + sr * cp * sh,
            cr * cp * sh - sr * sp * ch,
        ]
    )


def to_angles(attitudes: Floats) -> tuple[Floats, Floats, Floats]:
    """Roll, pitch and heading (−π to π) of one quaternion, or of rows of them."""
    w, x, y, z = attitudes.T
    # From half-angle sums, which stay consistent with the nose straight up or down.
    total, difference = np.arctan2(z + x, w - y), np.arctan2(z - x, w + y)
    pitch = 2 * np.arctan2(np.hypot(w + y, z - x), np.hypot(w - y, z + x)) - np.pi / 2
    roll, heading = total - difference, total + difference
    return (
        np.arctan2(np.sin(roll), np.cos(roll)),
        pitch,
        np.arctan2(np.sin(heading), np.cos(heading)),
    )


def to_matrix(attitude: Floats) -> Floats:
    """Its columns are the body's forward, right and down axes in world axes."""
    w, x, y, z = attitude.tolist()
    return np.array(
        [
            [1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)],
            [2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)],
            [2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)],
        ]
    )


def between(start: Floats, end: Floats, share: float) -> Floats:
    """Interpolate the short way round."""
    if start @ end < 0:
        end = -end
    blend = start + (end - start) * share
    return blend / math.sqrt(blend @ blend)
