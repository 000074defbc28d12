"""Cutting surfaces into strips, narrower toward the tips, where the load changes fastest."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from game.aircraft.joints import Place, Sheet
from game.aircraft.planform import Half
from game.aircraft.shape import Shape

MOST_STRIPS = 1000
_ON_A_WING, _ON_A_TAIL_HALF = 16, 3


@dataclass(frozen=True)
class Cut:
    """Where a strip lies, in fractions of its half."""

    sheet: Sheet
    half: Half
    start: float
    middle: float  # half way in the spacing formula, which is where a lattice converges best
    end: float

    @property
    def area_m2(self) -> float:
        return self.half.area_m2(self.start, self.end)

    @property
    def is_folded(self) -> bool:
        """Seen from ahead, it ends where it began, and so faces no way."""
        across_m = math.dist(*(self.half.station(at)[1:3] for at in (self.start, self.end)))
        return across_m <= 1e-9 * self.half.length_m * (self.end - self.start)


def cut_strips(shape: Shape) -> list[Cut]:
    """In the order of the file, each half from its root."""
    longest_m = max((sheet.length_m / _sides(sheet) for sheet in shape.sheets), default=0.0)
    cuts: dict[Half, list[Cut]] = {}
    for sheet in shape.sheets:
        sides, run_m = _sides(sheet), 0.0
        count = _ON_A_TAIL_HALF * sides
        if sheet.halves[0] in shape.wing or sheet.length_m / sides >= 0.6 * longest_m:
            count = _ON_A_WING // (2 if sides == 1 and sheet.halves[0].surface.mirror else 1)
        spread = _spread(sheet, shape)
        for entry in sheet.entries:
            # A strip must end where another surface branches off, for their wakes to meet.
            branches = {
                at for joint in shape.wake_joints for half, at in joint if half is entry.half
            }
            cuts[entry.half] = sorted(
                _cut_half(sheet, entry, run_m, count, spread, branches), key=lambda cut: cut.start
            )
            run_m += entry.half.length_m
    return [cut for half in (*shape.halves, *shape.carry_throughs) for cut in cuts[half]]


def folded_surfaces(cuts: list[Cut]) -> list[str]:
    return [
        f"{title}, sections: seen from ahead, it folds back along itself; "
        "move a `leading_edge_m`, or make it two surfaces."
        for title in dict.fromkeys(cut.half.title for cut in cuts if cut.is_folded)
    ]


def _sides(sheet: Sheet) -> int:
    """2 if it reaches out to both sides, as a wing does, and otherwise 1."""
    ends_m = [tip.at_m for tip in sheet.tips]
    across_m, drop_m = np.abs(ends_m[0] - ends_m[1])
    return 2 if across_m > 10 * drop_m and ends_m[0][0] * ends_m[1][0] < 0 else 1


def _spread(sheet: Sheet, shape: Shape) -> tuple[float, float]:
    """The stretch of a cosine's range that it covers. An end that stands on the middle of another
    surface is no tip, and narrow strips there would not meet that one's wide ones.
    """
    tips = {tip for each in shape.sheets for tip in each.tips}
    joints = [*shape.wake_joints, *(joint[::-1] for joint in shape.wake_joints)]
    rooted = {own for own, other in joints if other not in tips}
    first, last = (0.1 if tip in rooted else 1.0 for tip in sheet.tips)
    return first, -last


def _cut_half(
    sheet: Sheet,
    entry: Place,
    run_m: float,
    count: int,
    spread: tuple[float, float],
    branches: set[float],
) -> Iterator[Cut]:
    """`count` strips would cover the whole sheet, on which this half begins after `run_m`."""
    half, length_m = entry.half, sheet.length_m

    def angle(fraction: float) -> float:
        along_m = run_m + abs(fraction - entry.fraction) * half.length_m
        return math.acos(np.interp(along_m, (0, length_m), spread))

    per_rad = count / (math.acos(spread[1]) - math.acos(spread[0]))
    if half.surface.strips and not half.hidden:
        per_rad = half.surface.strips / abs(angle(1) - angle(0))
    for inner, outer in pairwise(sorted({0.0, 1.0, *(round(at, 3) for at in branches)})):
        strips = max(round(per_rad * abs(angle(outer) - angle(inner)) + 1e-6), 1)
        spaced = np.cos(np.linspace(angle(inner), angle(outer), 2 * strips + 1))
        places = np.interp((spaced - spaced[0]) / (spaced[-1] - spaced[0]), (0, 1), (inner, outer))
        yield from (Cut(sheet, half, *places[2 * at : 2 * at + 3]) for at in range(strips))
