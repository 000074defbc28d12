"""The geometry of bodies: smooth shapes through their stations."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.aircraft.curves import monotone_cubic
from game.aircraft.description import Body
from game.aircraft.finishes import Finish
from game.aircraft.planform import MIRROR
from game.physics.air import KINEMATIC_VISCOSITY_M2_S, plate_friction
from game.physics.records import Floats

_LAMINAR_SAVING = 0.7  # of turbulent friction, by Blasius and Prandtl at a Reynolds number of 10⁶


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

    @property
    def frontal_m2(self) -> float:
        filled = np.interp(self.body.squareness, (0, 1), (np.pi / 4, 1))
        return float(filled * self.sizes_m.prod(axis=1).max())

    def skin_m(self, forward_m: Floats, angles_rad: Floats) -> Floats:
        """Points as [ring, angle, xyz]. Angles run from the belly, up the right side."""
        stations = np.hstack([self.centers_m[:, 1:], self.sizes_m / 2])
        rings = monotone_cubic(-self.centers_m[:, 0], stations, -forward_m)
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
        return self._patches

    @cached_property
    def _patches(self) -> tuple[Floats, Floats]:
        forward_m = np.linspace(self.centers_m[0, 0], self.centers_m[-1, 0], 25)
        skin = self.skin_m(forward_m, np.linspace(0, 2 * np.pi, 17))
        diagonals = np.cross(skin[1:, 1:] - skin[:-1, :-1], skin[1:, :-1] - skin[:-1, 1:])
        centers = (skin[1:, 1:] + skin[:-1, :-1] + skin[1:, :-1] + skin[:-1, 1:]) / 4
        return centers.reshape(-1, 3), np.linalg.norm(diagonals, axis=-1).ravel() / 2

    def drag_area_m2(self, speed_m_s: float, finish: Finish) -> float:
        """Skin friction, with Hoerner's form factor for a streamlined body."""
        length_m = self.centers_m[0, 0] - self.centers_m[-1, 0]
        stoutness = min(np.sqrt(self.sizes_m.prod(axis=1).max()) / length_m, 1.5)
        form = 1 + 1.5 * stoutness**1.5 + 7 * stoutness**3
        centers_m, areas_m2 = self.skin_patches()
        # A nose is laminar until its run is too long, or the body stops growing.
        widest_m = self.centers_m[0, 0] - self.centers_m[self.sizes_m.prod(axis=1).argmax(), 0]
        laminar_m = min(finish.laminar_reynolds * KINEMATIC_VISCOSITY_M2_S / speed_m_s, widest_m)
        laminar_m2 = areas_m2[centers_m[:, 0] > self.centers_m[0, 0] - laminar_m].sum()
        wetted_m2 = areas_m2.sum() - _LAMINAR_SAVING * laminar_m2
        return float(finish.body_drag * plate_friction(speed_m_s, length_m) * form * wetted_m2)


def shells_of(body: Body, center_m: Floats) -> list[Shell]:
    centers_m = np.array([station.center_m for station in body.stations])
    sizes_m = np.array([(station.width_m, station.height_m) for station in body.stations])
    sides = [centers_m, *([centers_m * MIRROR] if body.mirror else [])]
    return [Shell(body, side - center_m, sizes_m) for side in sides]
