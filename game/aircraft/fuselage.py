"""The geometry of bodies: smooth shapes through their stations."""

from dataclasses import dataclass

import numpy as np

from game.aircraft.description import Body
from game.aircraft.planform import MIRROR
from game.physics.air import plate_friction
from game.physics.records import Floats

_ROUGHNESS = 1.5  # rivets, gaps, a canopy and the junctions with the surfaces


@dataclass(frozen=True, eq=False)
class Shell:
    """One body, or its mirror image."""

    body: Body
    centers_m: Floats  # of its stations, nose to tail, from the center of mass
    sizes_m: Floats  # width and height

    @property
    def roundness(self) -> float:
        """The power that shapes a cross-section: 1 gives an ellipse, near 0 a box."""
        return 1.0 - 0.85 * self.body.squareness

    def skin_m(self, forward_m: Floats, angles_rad: Floats) -> Floats:
        """Points as [ring, angle, xyz]. Angles run from the belly, up the right side."""
        stations = np.hstack([self.centers_m[:, 1:], self.sizes_m / 2])
        rings = _monotone_cubic(-self.centers_m[:, 0], stations, -forward_m)
        right_m, down_m, half_width_m, half_height_m = rings.T[:, :, None]
        sine, cosine = np.sin(angles_rad).round(12), np.cos(angles_rad).round(12)
        right_m = right_m + half_width_m * np.sign(sine) * np.abs(sine) ** self.roundness
        down_m = down_m + half_height_m * np.sign(cosine) * np.abs(cosine) ** self.roundness
        return np.stack([np.broadcast_to(forward_m[:, None], right_m.shape), right_m, down_m], -1)

    def angle_at(self, height_share: float) -> float:
        """The angle at which the skin is this share of the way from belly to top."""
        down = 1 - 2 * height_share
        return float(np.arccos(np.sign(down) * abs(down) ** (1 / self.roundness)))

    def skin_patches(self) -> tuple[Floats, Floats]:
        """The centers and areas of small patches that cover the skin."""
        forward_m = np.linspace(self.centers_m[0, 0], self.centers_m[-1, 0], 25)
        skin = self.skin_m(forward_m, np.linspace(0, 2 * np.pi, 17))
        diagonals = np.cross(skin[1:, 1:] - skin[:-1, :-1], skin[1:, :-1] - skin[:-1, 1:])
        centers = (skin[1:, 1:] + skin[:-1, :-1] + skin[1:, :-1] + skin[:-1, 1:]) / 4
        return centers.reshape(-1, 3), np.linalg.norm(diagonals, axis=-1).ravel() / 2

    def drag_area_m2(self, speed_m_s: float) -> float:
        """The file's, or skin friction with Hoerner's form factor for a streamlined body."""
        if self.body.drag_area_m2 is not None:
            return self.body.drag_area_m2
        length_m = self.centers_m[0, 0] - self.centers_m[-1, 0]
        stoutness = min(np.sqrt(self.sizes_m.prod(axis=1).max()) / length_m, 1.5)
        form = 1 + 1.5 * stoutness**1.5 + 7 * stoutness**3
        return float(
            _ROUGHNESS * plate_friction(speed_m_s, length_m) * form * self.skin_patches()[1].sum()
        )


def shells_of(body: Body, center_m: Floats) -> list[Shell]:
    centers_m = np.array([station.center_m for station in body.stations])
    sizes_m = np.array([(station.width_m, station.height_m) for station in body.stations])
    sides = [centers_m, *([centers_m * MIRROR] if body.mirror else [])]
    return [Shell(body, side - center_m, sizes_m) for side in sides]


def _monotone_cubic(knots: Floats, values: Floats, places: Floats) -> Floats:
    """A smooth curve through the rows of `values` that never bulges past them."""
    steps = np.diff(knots)[:, None]
    slopes = np.diff(values, axis=0) / steps
    before, after = slopes[:-1], slopes[1:]
    agree = before * after > 0
    inner = np.where(agree, 2 * before * after / np.where(agree, before + after, 1), 0)
    tangents = np.vstack([slopes[:1], inner, slopes[-1:]])
    index = np.clip(np.searchsorted(knots, places) - 1, 0, len(knots) - 2)
    t = np.clip((places - knots[index])[:, None] / steps[index], 0, 1)
    blend = t * t * (3 - 2 * t)
    bend = t * (1 - t) * ((1 - t) * tangents[index] - t * tangents[index + 1]) * steps[index]
    curve: Floats = values[index] * (1 - blend) + values[index + 1] * blend + bend
    return curve
