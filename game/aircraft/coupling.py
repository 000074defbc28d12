"""The matrices through which strips feel each other's wakes, from one horseshoe vortex a strip."""

import numpy as np

from game.aircraft.cuts import Cut
from game.aircraft.joints import groups_of
from game.aircraft.planform import FORWARD, unit
from game.aircraft.shape import Shape
from game.physics.records import COUPLING, LANES, Floats, Records

_ACROSS = np.array([0.0, 1, 1])
_SMEARS = 4  # vortices on each side of one that is smeared
# What a round and a square body add to 1/e, for each share of the wing's area in their frontal
# area. The form is Wood's, in Roskam and Lan; the sizes are fitted to the aircraft in view.
_BODY_SPOILING = 1.15, 2.8


def coupling_matrix(cuts: list[Cut], strips: Records, shape: Shape) -> Records:
    """See Model.coupling. G turns the strips' own angles of attack into those that lift."""
    if not cuts:
        return np.zeros((0, 0), COUPLING)
    numbers = groups_of([*shape.halves, *shape.carry_throughs], shape.wake_joints)
    groups = np.array([numbers[cut.half] for cut in cuts])
    joined = groups[:, None] == groups
    near, far = _downwash_matrices(cuts, strips, shape, joined)
    # By Munk's reciprocity a wing loses to a tail's wake what the tail does to the wing's. The
    # wing's strips are too wide to feel a short surface's, so it is found the other way round.
    widths_m = strips["area_m2"] / strips["chord_m"]
    lengths_m = joined @ widths_m
    longer = lengths_m[:, None] > 1.001 * lengths_m
    far = np.where(longer, far.T * widths_m / widths_m[:, None], far)
    circulation = np.linalg.pinv(near, rcond=1e-9)
    gain = (2 / (strips["chord_m"] * strips["lift_slope"]))[:, None] * circulation
    gain -= np.eye(len(cuts))
    tilts = strips["suction"] * (strips["induced_drag"] == 0)
    tilts /= np.where(strips["of_wing"], _fuselage_efficiency(shape), 1)
    felt = [gain * joined, gain * ~joined, tilts[:, None] * far @ circulation]
    return _in_groups(np.array(felt))


def _in_groups(felt: Floats) -> Records:
    """From [effect, strip, source]. A group is filled up with the last strip, as kernels do."""
    count = felt.shape[1]
    felt = np.pad(felt, [(0, 0), (0, -count % LANES), (0, 0)], "edge")
    groups = np.zeros((felt.shape[1] // LANES, count), COUPLING)
    for name, effect in zip(("joined", "apart", "downwash"), felt, strict=True):
        groups[name] = effect.reshape(len(groups), LANES, -1).swapaxes(1, 2)
    return groups


def _fuselage_efficiency(shape: Shape) -> float:
    """Bodies spoil the wing's loading, the more if they are square."""
    assert shape.reference
    spoiling_m2 = sum(
        np.interp(shell.body.squareness, (0, 1), _BODY_SPOILING) * shell.frontal_m2
        for shell in shape.shells
    )
    return float(1 / (1 + min(spoiling_m2 / shape.reference.area_m2, 0.5)))


def _downwash_matrices(
    cuts: list[Cut], strips: Records, shape: Shape, joined: Floats
) -> tuple[Floats, Floats]:
    """[i, j] is the downwash at strip i when strip j has unit circulation. The second is half of
    that far behind, in the Trefftz plane, which tilts the lift back into induced drag.
    """
    starts_m, ends_m = (
        np.array([_corner_m(cut, getattr(cut, edge), shape) for cut in cuts])
        for edge in ("start", "end")
    )
    normals = np.array([cut.half.normal(cut.start, cut.end) for cut in cuts])
    sides = np.array([cut.half.lift_side for cut in cuts])

    points_m, along = strips["control_point_m"], unit(ends_m - starts_m)
    widths_m = strips["area_m2"] / strips["chord_m"]
    slight_m2 = (0.01 * np.minimum(widths_m, strips["chord_m"])[:, None]) ** 2
    core_m2 = np.where(joined, slight_m2, (widths_m / _SMEARS) ** 2)

    def downwash(offsets_m: Floats, directions: Floats) -> Floats:
        velocity = _ray(offsets_m, directions, core_m2)
        return np.asarray(-np.einsum("ijk,ik->ij", velocity, normals))

    def legs(flattening: Floats) -> Floats:
        """Joined strips lie between each other's trailing vortices. A tail can lie anywhere in a
        wing's, so for it each is smeared out into the sheet that it stands for.
        """
        corners_m, middles_m = np.vstack([starts_m, ends_m]), (starts_m + ends_m) / 2

        def legs_at(share: float) -> Floats:
            roots_m = (each + share * (middles_m - each) for each in (starts_m, ends_m))
            offsets_m = ((points_m[:, None] - each) * flattening for each in roots_m)
            return np.hstack([downwash(each, -FORWARD) for each in offsets_m])

        apart_m = np.linalg.norm(corners_m[:, None, 1:] - corners_m[:, 1:], axis=-1)
        meeting = np.tile(joined, (2, 2)) & (apart_m < 1e-3 * widths_m.min())
        meeting &= np.abs(corners_m[:, None, 0] - corners_m[:, 0]) < np.tile(strips["chord_m"], 2)
        weights = meeting * np.tile(widths_m, 2)[:, None]
        smeared = sum(legs_at((at + 0.5) / _SMEARS) for at in range(_SMEARS)) / _SMEARS
        each = np.where(np.tile(joined, 2), legs_at(0), smeared @ (weights / weights.sum(axis=0)))
        return np.asarray(each[:, len(cuts) :] - each[:, : len(cuts)])

    bound = downwash(points_m[:, None] - starts_m, along) - downwash(
        points_m[:, None] - ends_m, along
    )
    return (bound + legs(np.ones(3))) * sides, legs(_ACROSS) * sides


def _corner_m(cut: Cut, fraction: float, shape: Shape) -> Floats:
    """Where its vortex turns aft. At a joint that is in line with its neighbor's."""
    corner_m = cut.half.point_m(fraction, 0.25)
    for own, other in shape.wake_joints:
        if own.half is cut.half and own.fraction == fraction:
            corner_m[1:] = other.at_m
    return corner_m


def _ray(offsets_m: Floats, directions: Floats, core_m2: Floats) -> Floats:
    """Biot and Savart's velocity from unit vortices that run from a point to infinity."""
    swirl = np.cross(directions, offsets_m)
    reach = 1 + np.sum(directions * unit(offsets_m), axis=-1)
    strength = reach / (4 * np.pi * (np.sum(swirl * swirl, axis=-1) + core_m2))
    velocity: Floats = swirl * strength[..., None]
    return velocity
