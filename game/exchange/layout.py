"""Which pieces are the wing, and which way each runs from its root."""

import dataclasses
import itertools
import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.clusters import clusters
from game.exchange.pieces import Piece

_TOUCHING = 0.15  # of the greater chord


@dataclass(frozen=True, eq=False)
class Group:
    """Pieces that follow on from each other, with their mirror images."""

    pieces: list[Piece]

    @cached_property
    def _from_above(self) -> tuple[float, float, float]:
        inner = np.vstack([piece.ribs[:-1] for piece in self.pieces])
        outer = np.vstack([piece.ribs[1:] for piece in self.pieces])
        middle = (inner + outer) / 2
        areas_m2 = np.abs(outer - inner)[:, 1] * middle[:, 3] + 1e-15
        forward_m, chord_m = (
            float(np.average(each, weights=areas_m2))
            for each in (middle[:, 0] - middle[:, 3] / 4, middle[:, 3])
        )
        return float(areas_m2.sum()), forward_m, chord_m

    @property
    def area_m2(self) -> float:
        """As seen from above."""
        return self._from_above[0]

    @property
    def forward_m(self) -> float:
        """Of its mean quarter chord."""
        return self._from_above[1]

    @property
    def chord_m(self) -> float:
        return self._from_above[2]

    @property
    def sides_m(self) -> tuple[float, float]:
        rights_m = np.concatenate([piece.ribs[:, 1] for piece in self.pieces])
        return float(rights_m.min()), float(rights_m.max())

    @property
    def span_m(self) -> float:
        return self.sides_m[1] - self.sides_m[0]


class Layout:
    def __init__(self, pieces: list[Piece]) -> None:
        self.groups = [Group(each) for each in clusters(pieces, _follow_on)]
        self.wing = wing = max(self.groups, key=lambda each: each.area_m2 * each.span_m)
        self.middle_m, self.half_span_m = sum(wing.sides_m) / 2, max(wing.span_m / 2, 1e-6)
        # A biplane has two.
        self.wings = [
            group
            for group in self.groups
            if group.area_m2 > 0.25 * wing.area_m2
            and abs(group.forward_m - wing.forward_m) < wing.chord_m
        ]
        level = [
            group
            for group in self.groups
            if group not in self.wings and not all(map(is_upright, group.pieces))
        ]
        # It may be a canard.
        self.tailplane = max(
            level,
            key=lambda each: each.area_m2 * abs(each.forward_m - wing.forward_m),
            default=None,
        )

    def group_of(self, piece: Piece) -> Group:
        return next(group for group in self.groups if piece in group.pieces)

    @property
    def v_tail(self) -> list[Piece]:
        return list(filter(is_slanted, self.tailplane.pieces)) if self.tailplane else []

    def outboard(self, piece: Piece, fraction: float) -> float:
        """From −1 at the wing's left tip to 1 at its right."""
        return float(piece.rib_at(fraction)[1] - self.middle_m) / self.half_span_m


def dihedral_deg(piece: Piece, start: float = 0.0, end: float = 1.0) -> float:
    return math.degrees(math.asin(min(abs(piece.facing(start, end)[1]), 1)))


def is_upright(piece: Piece, start: float = 0.0, end: float = 1.0) -> bool:
    return dihedral_deg(piece, start, end) > 65


def is_slanted(piece: Piece, start: float = 0.0, end: float = 1.0) -> bool:
    """As half of a V-tail is, or more."""
    return dihedral_deg(piece, start, end) > 20


def root_to_tip(pieces: list[Piece]) -> list[Piece]:
    """One that runs from tip to tip is cut into its halves."""
    ribs = np.vstack([piece.ribs for piece in pieces])
    middle_m = (ribs[:, 1].min() + ribs[:, 1].max()) / 2
    level_m = np.average(ribs[:, 2], weights=ribs[:, 3])

    def rootedness(piece: Piece, end: int) -> tuple[float, ...]:
        _, right_m, down_m, chord_m, _ = piece.ribs[end].round(6).tolist()
        if is_upright(piece):
            return chord_m, -abs(down_m - level_m)
        return (-round(abs(right_m - middle_m), 5),)

    halves = [half for piece in pieces for half in _halves(piece)]
    return [
        half.reversed() if rootedness(half, -1) > rootedness(half, 0) else half for half in halves
    ]


def _halves(piece: Piece) -> list[Piece]:
    if is_upright(piece) or not piece.lies_on(piece.mirrored().reversed()):
        return [piece]
    return [_first_half(piece), _first_half(piece.reversed())]


def _first_half(piece: Piece) -> Piece:
    count = len(piece.ribs) // 2
    middle = (piece.ribs[count] + piece.ribs[-count - 1]) / 2 * (1, 0, 1, 1, 1)
    hinges = (
        each._replace(start=2 * each.start, end=min(2 * each.end, 1))
        for each in piece.hinges
        if each.start < 0.499
    )
    return dataclasses.replace(
        piece,
        ribs=np.vstack([piece.ribs[:count], middle]),
        foils=piece.foils[: count + 1],
        hinges=tuple(hinges),
    )


def _follow_on(one: Piece, other: Piece) -> bool:
    if one.part is other.part or one.lies_on(other.mirrored()):
        return True
    for own, its in itertools.product(one.ribs[[0, -1]].tolist(), other.ribs[[0, -1]].tolist()):
        shared_m = min(own[0], its[0]) - max(own[0] - own[3], its[0] - its[3])
        near = math.dist(own[1:3], its[1:3]) <= _TOUCHING * max(own[3], its[3])
        if near and shared_m > 0.3 * min(own[3], its[3]):
            return is_upright(one) == is_upright(other)
    return False
