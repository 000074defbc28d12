"""Collecting colored triangles."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from game.aircraft.planform import unit
from game.physics.records import Floats

# Materials, as aircraft.frag knows them.
PAINT, GLASS, MATTE, BLADE, DISC, CABIN = range(6)

VERTEX = np.dtype(
    [
        ("position_m", "f4", 3),
        ("normal", "f4", 3),
        ("finish", "f4", 4),
        ("joints", "f4", 2),  # the one that moves it, and the one that hides it if it breaks off
    ]
)

Finish = tuple[float, float, float, float]  # linear red, green and blue, and the material


class Joint(NamedTuple):
    """A hinge. rig.py numbers them; joint 0 never moves."""

    number: int
    pivot_m: Floats
    axis: Floats


FIXED = Joint(0, np.zeros(3), np.array([1.0, 0.0, 0.0]))


def finish(color: str, material: int = PAINT) -> Finish:
    red, green, blue = ((min(part, 255) / 255) ** 2.2 for part in ImageColor.getrgb(color)[:3])
    return red, green, blue, material


class Builder:
    def __init__(self) -> None:
        self.piece = 0  # the joint that hides what is added from now on
        self.joints = {0: FIXED}
        self._parts = [np.zeros(0, VERTEX)]

    def vertices(self) -> NDArray[np.void]:
        return np.concatenate(self._parts)

    def loft(self, rings_m: Floats, finishes: Finish | Floats, joint: Joint = FIXED) -> None:
        """Skin rings of points, [ring, point, xyz], smoothly. `finishes` may be one a face."""
        faces = np.cross(rings_m[1:, 1:] - rings_m[:-1, :-1], rings_m[:-1, 1:] - rings_m[1:, :-1])
        outward = rings_m - rings_m.mean(axis=1, keepdims=True)
        inside_out = np.sum(faces * (outward[1:, 1:] + outward[:-1, :-1])) < 0
        normals = np.zeros_like(rings_m)
        near, far = slice(None, -1), slice(1, None)
        corners = [(near, near), (far, near), (far, far), (near, near), (far, far), (near, far)]
        for corner in corners[:3] + corners[-1:]:
            normals[corner] += unit(faces)
        if np.allclose(rings_m[:, 0], rings_m[:, -1]):
            seam = normals[:, 0] + normals[:, -1]
            # A round seam is smoothed over. A trailing edge stays sharp.
            smooth = np.sum(normals[:, 0] * normals[:, -1], axis=-1) > 0
            normals[smooth, 0] = normals[smooth, -1] = seam[smooth]
        if inside_out:
            normals, corners = -normals, corners[::-1]
        self._add(
            np.stack([rings_m[corner] for corner in corners], axis=2),
            np.stack([normals[corner] for corner in corners], axis=2),
            np.broadcast_to(finishes, (*faces.shape[:2], 4))[:, :, None],
            joint,
        )

    def cap(self, ring_m: Floats, facing: Floats, look: Finish, joint: Joint = FIXED) -> None:
        """Close a ring with a flat fan."""
        center_m = np.broadcast_to(ring_m.mean(axis=0), ring_m.shape)
        following_m = np.roll(ring_m, -1, axis=0)
        if np.cross(ring_m - center_m, following_m - center_m).sum(axis=0) @ facing < 0:
            ring_m, following_m = following_m, ring_m
        self._add(np.stack([center_m, ring_m, following_m], axis=1), facing, np.array(look), joint)

    def solid(self, rings_m: Floats, look: Finish, joint: Joint = FIXED) -> None:
        """A loft with both ends closed."""
        self.loft(rings_m, look, joint)
        along = rings_m[-1].mean(axis=0) - rings_m[0].mean(axis=0)
        self.cap(rings_m[0], -along, look, joint)
        self.cap(rings_m[-1], along, look, joint)

    def _add(self, positions_m: Floats, normals: Floats, finishes: Floats, joint: Joint) -> None:
        part = np.zeros(positions_m.shape[:-1], VERTEX)
        part["position_m"], part["normal"], part["finish"] = positions_m, unit(normals), finishes
        part["joints"] = joint.number, self.piece
        self.joints[joint.number] = joint
        self._parts.append(part.ravel())

    def append(self, vertices: NDArray[np.void]) -> None:
        self._parts.append(vertices)


def ellipse(center_m: Floats, axes_m: Floats, sides: int = 14) -> Floats:
    angles = np.linspace(0, 2 * np.pi, sides + 1)[:, None]
    ring: Floats = center_m + np.cos(angles) * axes_m[0] + np.sin(angles) * axes_m[1]
    return ring
