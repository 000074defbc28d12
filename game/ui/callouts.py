"""Labels for points in the picture, which keep clear of each other and of every panel."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.physics.records import Floats
from game.ui.canvas import PANEL, QUAD_FLOATS, Canvas, Color, faded

_SIZE, _GAP = 10.0, 2.0
_HEIGHT = 1.8 * _SIZE  # of a pill
_HAIRLINE = 2.0  # half the thickness of what is only a line, which a label may cover
# The places to try about the wanted one, nearest first. A step sideways is the less noticed.
_STEPS = np.mgrid[-156:157:12, -99:100:11].reshape(2, -1).T
_STEPS = _STEPS[np.argsort(np.hypot(*(_STEPS * (0.8, 1)).T), kind="stable")]


class Callout(NamedTuple):
    words: str
    color: Color
    point: tuple[float, float]  # that it is about
    below: float  # how far under that it would like to stand; negative for over


def draw_callouts(
    canvas: Canvas, callouts: Sequence[Callout], since: int, spared: Sequence[tuple[float, float]]
) -> None:
    """Call it last: it keeps off all that was drawn after the first `since` bytes of quads.

    It keeps off the `spared` points too. The first callouts get the best places, and one with no
    room near its point is left out.
    """
    dots = np.reshape([(x, y, 6.0, 6.0) for x, y in spared], (-1, 4))
    taken, placed = np.vstack([_plates(canvas, since), dots]), []
    for callout in callouts:
        half = np.array([canvas.text_width(callout.words, _SIZE) + 1.4 * _SIZE, _HEIGHT]) / 2
        wanted = np.add(callout.point, (0, callout.below))
        if (spot := _free_spot(canvas, wanted, half, taken)) is None:
            continue
        taken = np.vstack([taken, [*spot, *half]])
        placed.append((callout, float(spot[0]), float(spot[1])))
        if math.dist(spot, wanted) > _HEIGHT / 2:
            edge = np.clip(callout.point, spot - half, spot + half).tolist()
            canvas.line(*callout.point, edge[0], edge[1], faded(callout.color, 0.7), 1)
    for callout, x, y in placed:  # after every line, so that none strikes one through
        canvas.pill(x, y, callout.words, _SIZE, callout.color, PANEL)


def _plates(canvas: Canvas, since: int) -> Floats:
    """The middles and half sizes of the upright boxes and letters, in the canvas's units."""
    quads = np.frombuffer(bytes(canvas.quads[since:]), np.float32).reshape(-1, QUAD_FLOATS)
    boxes = quads[quads[:, 5] == 0, :4].astype(float) / canvas.scale
    return np.asarray(boxes[boxes[:, 2:].min(axis=1) > _HAIRLINE])


def _free_spot(canvas: Canvas, wanted: Floats, half: Floats, taken: Floats) -> Floats | None:
    size = np.array([canvas.width, canvas.height])
    if ((wanted < -_HEIGHT) | (wanted > size + _HEIGHT)).any():
        return None
    reach = taken[:, 2:] + half + _GAP + 1 / canvas.scale  # edges are rounded to a pixel
    near = (np.abs(taken[:, :2] - wanted) < reach + _STEPS.max(axis=0)).all(axis=1)
    for steps in np.split(_STEPS, (1, 60)):  # most find room at once
        spots = wanted + steps
        inside = ((spots >= half) & (spots <= size - half)).all(axis=1)
        hits = (np.abs(spots[:, None] - taken[near, :2]) < reach[near]).all(axis=2).any(axis=1)
        if (free := inside & ~hits).any():
            return np.asarray(spots[free.argmax()])
    return None
