"""The matrix through which strips feel each other's wakes, from one horseshoe vortex a strip."""

import numpy as np

from game.aircraft.planform import FORWARD, unit
from game.aircraft.strips import Cut
from game.physics.records import Floats, Records


def coupling_matrix(cuts: list[Cut], strips: Records) -> Floats:
    """G − I, where G turns the strips' own angles of attack into those that give their lift."""
    if not cuts:
        return np.zeros((0, 0))
    circulation = np.linalg.pinv(_downwash_matrix(cuts, strips), rcond=1e-9)
    gain: Floats = (2 / (strips["chord_m"] * strips["lift_slope"]))[:, None] * circulation
    return np.ascontiguousarray(gain - np.eye(len(cuts)))


def _downwash_matrix(cuts: list[Cut], strips: Records) -> Floats:
    """[i, j] is the downwash at strip i when strip j has unit circulation."""
    starts_m = np.array([cut.half.point_m(cut.start, 0.25) for cut in cuts])
    ends_m = np.array([cut.half.point_m(cut.end, 0.25) for cut in cuts])
    normals = np.array([cut.half.normal(cut.start, cut.end) for cut in cuts])
    sides = np.array([cut.half.lift_side for cut in cuts])
    surfaces = np.array([cut.half.surface_index for cut in cuts])

    # A core keeps a tail that sits in a wing's trailing vortex from feeling a singularity.
    widths_m = strips["area_m2"] / strips["chord_m"]
    core_m = np.maximum(strips["chord_m"] / 4, widths_m / 2)
    core_m2 = np.where(surfaces[:, None] == surfaces, 1e-6 * widths_m, core_m) ** 2

    from_start = strips["control_point_m"][:, None] - starts_m
    from_end = strips["control_point_m"][:, None] - ends_m
    along = unit(ends_m - starts_m)
    aft = np.broadcast_to(-FORWARD, along.shape)
    velocity = (
        _ray(from_start, along, core_m2)
        - _ray(from_end, along, core_m2)
        + _ray(from_end, aft, core_m2)
        - _ray(from_start, aft, core_m2)
    )
    downwash: Floats = -np.einsum("ijk,ik->ij", velocity, normals) * sides
    return downwash


def _ray(offsets_m: Floats, directions: Floats, core_m2: Floats) -> Floats:
    """Biot and Savart's velocity from unit vortices that run from a point to infinity."""
    swirl = np.cross(directions, offsets_m)
    reach = 1 + np.sum(directions * unit(offsets_m), axis=-1)
    strength = reach / (4 * np.pi * (np.sum(swirl * swirl, axis=-1) + core_m2))
    velocity: Floats = swirl * strength[..., None]
    return velocity
