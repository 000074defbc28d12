"""From the mouse to the workshop's parts and handles."""

import itertools
from collections.abc import Sequence

import numpy as np

from game.design.edits import Key
from game.physics.records import Floats
from game.view.drawing_view import DrawingView
from game.workshop.handles import Handle

Point = tuple[float, float]

_GRAB = 9.0  # how near the pointer must be, on the canvas
_EDGE_ON = 0.3  # of its true size, under which a direction is too short to drag along


def part_at(view: DrawingView, skins: Sequence[tuple[Key, Floats]], point: Point) -> Key:
    """The nearest part under the pointer, or else one close by, as a wing seen edge on."""
    found: list[tuple[bool, float, Key]] = []
    for part, skin_m in skins:
        seen = view.project(skin_m) - (*point, 0)
        if (np.abs(np.clip(0, seen.min(axis=(0, 1)), seen.max(axis=(0, 1)))[:2]) > _GRAB).any():
            continue
        corners = np.stack([seen[:-1, :-1], seen[1:, :-1], seen[1:, 1:], seen[:-1, 1:]], axis=2)
        starts, sides = corners[..., :2], np.roll(corners, -1, 2)[..., :2] - corners[..., :2]
        turns = starts[..., 0] * sides[..., 1] - starts[..., 1] * sides[..., 0]
        inside = ((turns >= 0).all(2) | (turns <= 0).all(2)) & (np.abs(turns.sum(2)) > 1)
        along = (-(starts * sides).sum(-1) / np.maximum((sides**2).sum(-1), 1e-9)).clip(0, 1)
        gaps = np.linalg.norm(starts + along[..., None] * sides, axis=-1)
        if inside.any():
            weights = 1 / (np.linalg.norm(starts[inside], axis=-1) + 1e-6)
            depths_m = (corners[inside][..., 2] * weights).sum(1) / weights.sum(1)
            found.append((False, float(depths_m.min()), part))
        elif gaps.min() < _GRAB:
            found.append((True, float(gaps.min()), part))
    return min(found, key=lambda each: each[:2])[2] if found else ()


def axes_in(view: DrawingView, handle: Handle) -> Sequence[Floats]:
    """The one or two of its axes along which it goes in this view; none if it can't be dragged."""
    seen = [(axis, view.axes[:2] @ axis) for axis in handle.axes]
    usable = [each for each in seen if np.linalg.norm(each[1]) > _EDGE_ON]
    if not usable or (handle.needs_first_axis and usable[0] is not seen[0]):
        return ()
    for (one, first), (other, second) in itertools.combinations(usable, 2):
        if abs(first[0] * second[1] - first[1] * second[0]) > _EDGE_ON:
            return one, other
    return (usable[0][0],)


def handle_at(view: DrawingView, handles: Sequence[Handle], point: Point) -> Handle | None:
    """Of several in one place, the nearest to the eye."""
    if not handles:
        return None
    seen = view.project(np.array([each.at_m for each in handles]))
    gaps = np.linalg.norm(seen[:, :2] - point, axis=1)
    best = int(np.lexsort((seen[:, 2], gaps.round(1)))[0])
    return handles[best] if gaps[best] < _GRAB else None


def dragged_m(view: DrawingView, handle: Handle, by: Point, straight: bool) -> Floats:
    """How far a handle goes for a move of the pointer. If `straight`, it keeps to one axis."""
    axes, amounts_m = np.array(axes_in(view, handle)).reshape(-1, 3), np.zeros(2)
    if not len(axes):
        return np.zeros(3)
    goal, nudge_m = view.project(handle.at_m)[:2] + by, 1e-3 / view.scale
    amounts_m = np.zeros(len(axes))
    for _ in range(3):  # perspective bends the answer a little
        at_m = handle.at_m + amounts_m @ axes
        here = view.project(at_m)[:2]
        slopes = (view.project(at_m + nudge_m * axes)[:, :2] - here) / nudge_m
        amounts_m += np.linalg.lstsq(slopes.T, goal - here, rcond=0.02)[0]
    # A hand that means to go along one axis always wanders a little.
    lengths = np.abs(amounts_m) * np.linalg.norm(axes @ view.axes[:2].T, axis=1) * view.scale
    wanders = lengths < (lengths.max() if straight else min(0.15 * lengths.max(), 5))
    moved_m: Floats = (amounts_m * ~wanders) @ axes
    return moved_m
