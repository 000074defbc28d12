"""Rectangles on the ground, and the room between them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.physics.records import Floats


def nearest_repeat(offset_m: Floats, period_m: float) -> Floats:
    return offset_m if period_m == math.inf else offset_m - period_m * np.round(offset_m / period_m)


def repeat_from(
    from_m: Sequence[float], to_m: Sequence[float], period_m: float
) -> tuple[float, float]:
    """North and east to one place's nearest repeat, in plain floats."""
    north_m, east_m = to_m[0] - from_m[0], to_m[1] - from_m[1]
    return math.remainder(north_m, period_m), math.remainder(east_m, period_m)


class Footprint(NamedTuple):
    center_m: Floats  # north and east
    along: Floats
    half_length_m: float
    half_width_m: float

    @property
    def right(self) -> Floats:
        return self.along[::-1] * (-1, 1)

    def grown(self, ends_m: float, sides_m: float | None = None) -> "Footprint":
        return self._replace(
            half_length_m=self.half_length_m + ends_m,
            half_width_m=self.half_width_m + (ends_m if sides_m is None else sides_m),
        )

    def corners_m(self) -> Floats:
        signs = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]])
        sides_m = np.array([self.along * self.half_length_m, self.right * self.half_width_m])
        corners_m: Floats = self.center_m + signs @ sides_m
        return corners_m

    def distances_m(self, places_m: Floats, period_m: float = math.inf) -> Floats:
        """0 inside."""
        offsets_m = nearest_repeat(places_m - self.center_m, period_m)
        distances_m: Floats = np.hypot(
            np.maximum(abs(offsets_m @ self.along) - self.half_length_m, 0),
            np.maximum(abs(offsets_m @ self.right) - self.half_width_m, 0),
        )
        return distances_m

    def overlaps(self, other: "Footprint", period_m: float = math.inf) -> bool:
        """Two rectangles are apart only if an axis of one of them separates them."""
        north_m, east_m = nearest_repeat(other.center_m - self.center_m, period_m).tolist()
        for one, two in ((self, other), (other, self)):
            (north, east), (far_north, far_east) = one.along.tolist(), two.along.tolist()
            cos, sin = (
                abs(north * far_north + east * far_east),
                abs(north * far_east - east * far_north),
            )
            ahead_m = one.half_length_m + cos * two.half_length_m + sin * two.half_width_m
            aside_m = one.half_width_m + sin * two.half_length_m + cos * two.half_width_m
            if (
                abs(north_m * north + east_m * east) > ahead_m
                or abs(east_m * north - north_m * east) > aside_m
            ):
                return False
        return True

    def gap_m(self, other: "Footprint", period_m: float = math.inf) -> float:
        if self.overlaps(other, period_m):
            return 0.0
        pairs = (self, other), (other, self)
        return min(float(one.distances_m(two.corners_m(), period_m).min()) for one, two in pairs)
