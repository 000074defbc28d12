"""The workshop's camera: from the top, side or front with no perspective, or from anywhere."""

import math
from typing import Literal

import numpy as np

from game.physics.records import Floats

ViewName = Literal["3D", "Top", "Side", "Front"]
Area = tuple[float, float, float, float]  # left, top, width and height on the canvas

VIEWS: tuple[ViewName, ...] = ("3D", "Top", "Side", "Front")
# Where it looks: degrees right of the nose, and degrees down; and how much perspective it has.
_POSES = {"3D": (128, 24, 1), "Top": (0, 90, 0), "Side": (90, 0, 0), "Front": (180, 0, 0)}
_EYE_REACHES, _DEPTH_REACHES = 5.0, 4.0
_EASING_PER_S = 14.0
_ZOOMS = 0.25, 40.0


class DrawingView:
    """In body axes, from the file's datum."""

    def __init__(self) -> None:
        self.name: ViewName = "3D"
        self.area: Area = 0.0, 0.0, 1.0, 1.0
        # Bearing, elevation and perspective; the point in the middle; the log of the scale.
        self._wanted = np.array([*_POSES["3D"], 0, 0, 0, 0], float)
        self._now, self._reach_m = self._wanted.copy(), 1.0

    def show(self, name: ViewName) -> None:
        self.name, self._wanted[:3] = name, _POSES[name]
        self._now[0] = self._wanted[0] + (self._now[0] - self._wanted[0] + 180) % 360 - 180

    def fit(self, points_m: Floats, margin: float, at_once: bool = False) -> None:
        middle_m = (points_m.min(axis=0) + points_m.max(axis=0)) / 2
        self._reach_m = max(float(np.linalg.norm(points_m - middle_m, axis=1).max()), 1e-3)
        axes = _axes(self._wanted)
        seen_m = (points_m - middle_m) @ axes.T
        flat_m = seen_m[:, :2] / (1 + self._wanted[2] * seen_m[:, 2:] / self._eye_m)
        middle_m = middle_m + (flat_m.min(axis=0) + flat_m.max(axis=0)) / 2 @ axes[:2]
        size_m = np.maximum(margin * np.ptp(flat_m, axis=0), 0.3 * self._reach_m)
        self._wanted[3:] = *middle_m, math.log(min(np.divide(self.area[2:], size_m)) / self._side)
        if at_once:
            self._now = self._wanted.copy()

    def ease(self, dt_s: float) -> None:
        gaps = self._wanted - self._now
        near = np.abs(gaps) < (0.05, 0.05, 0.002, *[3e-4 * self._reach_m] * 3, 5e-4)
        eased = self._now - gaps * math.expm1(-_EASING_PER_S * dt_s)
        self._now = self._wanted.copy() if near.all() else eased

    def turn(self, right_deg: float, down_deg: float) -> None:
        self.name, self._wanted[2] = "3D", 1
        self._wanted[:2] = self._now[0] + right_deg, min(max(self._now[1] + down_deg, -89), 89)
        self._now[:2] = self._wanted[:2]

    def pan(self, right: float, down: float) -> None:
        shift_m = self.across_m(right, down)
        self._wanted[3:6] -= shift_m
        self._now[3:6] -= shift_m

    def zoom(self, notches: float, about: tuple[float, float] | None = None) -> None:
        least, most = (math.log(each / (2 * self._reach_m)) for each in _ZOOMS)
        change = min(max(self._wanted[6] + 0.18 * notches, least), most) - self._wanted[6]
        if about:
            away_m = self.across_m(*np.subtract(about, self._middle))
            self._wanted[3:6] -= (
                away_m * math.exp(self._now[6] - self._wanted[6]) * math.expm1(-change)
            )
        self._wanted[6] += change

    @property
    def axes(self) -> Floats:
        """Rows: to the picture's right, down it, and into it."""
        return _axes(self._now)

    @property
    def at_rest(self) -> bool:
        return bool((self._now == self._wanted).all())

    @property
    def flat(self) -> bool:
        """It has come to rest in a view with no perspective."""
        return not self._now[2]

    @property
    def scale(self) -> float:
        """Units of the canvas to a metre, in the middle."""
        return math.exp(self._now[6]) * self._side

    @property
    def middle_m(self) -> Floats:
        return self._now[3:6]

    def across_m(self, right: float, down: float) -> Floats:
        moved_m: Floats = np.array([right, down]) @ self.axes[:2] / self.scale
        return moved_m

    def project(self, points_m: Floats) -> Floats:
        """Their places on the canvas, and their depths."""
        seen: Floats = (points_m - self.middle_m) @ self.axes.T
        farness = np.maximum(1 + self._now[2] * seen[..., 2:] / self._eye_m, 0.05)
        seen[..., :2] = self._middle + self.scale * seen[..., :2] / farness
        return seen

    def matrix(self, width: float, height: float) -> Floats:
        """To OpenGL's clip space, for row vectors and a canvas of this size."""
        to_view = np.eye(4)
        to_view[:3, :3], to_view[3, :3] = self.axes.T, -self.middle_m @ self.axes.T
        across, up = 2 * self._middle[0] / width - 1, 1 - 2 * self._middle[1] / height
        bend, lens = self._now[2] / self._eye_m, np.zeros((4, 4))
        lens[0, 0], lens[1, 1] = 2 * self.scale / width, -2 * self.scale / height
        lens[2] = across * bend, up * bend, 1 / (_DEPTH_REACHES * self._reach_m), bend
        lens[3] = across, up, 0, 1
        return to_view @ lens

    @property
    def _eye_m(self) -> float:
        return _EYE_REACHES * self._reach_m

    @property
    def _side(self) -> float:
        return min(self.area[2:])

    @property
    def _middle(self) -> tuple[float, float]:
        left, top, width, height = self.area
        return left + width / 2, top + height / 2


def axes_of(name: ViewName) -> Floats:
    return _axes(np.array(_POSES[name]))


def _axes(pose: Floats) -> Floats:
    bearing_rad, down_rad = math.radians(pose[0]), math.radians(pose[1])
    ahead, right = math.cos(bearing_rad), math.sin(bearing_rad)
    level, steep = math.cos(down_rad), math.sin(down_rad)
    rows = (-right, ahead, 0), (-steep * ahead, -steep * right, level)
    return np.round([*rows, (level * ahead, level * right, steep)], 12)
