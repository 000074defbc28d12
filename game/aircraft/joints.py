"""Where surfaces meet, so that those that touch act as one, however the file divides them."""

import dataclasses
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from game.aircraft.fuselage import Shell
from game.aircraft.planform import Half, unit
from game.physics.records import Floats

_TOUCHING = 0.03  # of the greater chord
_SLIVER = 0.07  # of a half's length
_LEAST_OVERLAP = 0.3  # of the lesser
_SHARPEST_KINK = math.cos(math.radians(50))  # past this, a panel is a winglet
_FLATTEST_BRANCH = math.cos(math.radians(20))
_BRANCH_REACH = 0.25  # of a half's length, through a body to another
_BODY_SLACK = 1.3  # a body's outline is only roughly where a surface leaves it
_WIDEST_BARE_GAP = 0.35  # of a half's span, for a file that leaves its fuselage out


class Place(NamedTuple):
    half: Half
    fraction: float

    @property
    def at_m(self) -> Floats:
        """As seen from ahead: right and down."""
        return np.array(self.half.station(self.fraction)[1:3])

    @property
    def outward(self) -> Floats:
        """Along the span; at an end, away from the half."""
        inner, outer = (min(max(self.fraction + step, 0), 1) for step in (-1e-4, 1e-4))
        along = unit(self.half.point_m(outer, 0)[1:] - self.half.point_m(inner, 0)[1:])
        return -along if self.fraction == 0 else along

    @property
    def is_end(self) -> bool:
        return self.fraction in (0, 1)


Joint = tuple[Place, Place]  # where they don't quite meet, the first is drawn to the second


class Sheet(NamedTuple):
    """Halves that follow on from each other, each with the end at which it is entered."""

    entries: tuple[Place, ...]

    @property
    def halves(self) -> list[Half]:
        return [entry.half for entry in self.entries]

    @property
    def tips(self) -> tuple[Place, Place]:
        last = self.entries[-1]
        return self.entries[0], Place(last.half, 1 - last.fraction)

    @property
    def length_m(self) -> float:
        return sum(half.length_m for half in self.halves)

    @property
    def aspect_ratio(self) -> float:
        return self.length_m**2 / sum(half.area_m2(0, 1) for half in self.halves)


def carry_throughs(halves: Sequence[Half], shells: Sequence[Shell]) -> list[Half]:
    """The hidden parts of surfaces that stop at a body's sides, since it carries their lift on."""
    taken = {place for pair in _end_to_end(halves) for place in pair}
    free = [end for end in _ends(halves) if end not in taken]
    pairs = sorted(
        itertools.combinations(free, 2), key=lambda pair: math.dist(pair[0].at_m, pair[1].at_m)
    )
    hidden = []
    for one, other in pairs:
        way = unit(other.at_m - one.at_m)
        facing = _overlap(one, other) and min(one.outward @ way, -other.outward @ way) > 0.5
        if facing and not taken & {one, other} and _filled_between(one, other, shells):
            taken |= {one, other}
            middle = (_carried_on(one, other) + _carried_on(other, one)) / 2
            hidden += [_stretch_to(middle, end) for end in (one, other)]
    return hidden


def joints_of(halves: Sequence[Half], shells: Sequence[Shell]) -> list[Joint]:
    joints = _end_to_end(halves)
    for end in _ends(halves):
        for other in halves:
            if other is not end.half and _in_reach(end, other):
                place = _nearest(other, end.at_m)
                joints += [(end, place)] if _branches(end, place, shells) else []
    for one, other in itertools.combinations(halves, 2):
        joints += [pair for pair in _crossings(one, other) if _overlap(*pair)]
    return list(map(_without_sliver, joints))


def _without_sliver(joint: Joint) -> Joint:
    """A surface that barely sticks through another ends at it: a sliver would upset the lattice."""
    for place, other in (joint[::-1], joint):
        if not place.is_end and min(place.fraction, 1 - place.fraction) < _SLIVER:
            return Place(place.half, float(round(place.fraction))), other
    return joint


def sheets_of(halves: Sequence[Half]) -> list[Sheet]:
    following: dict[Place, Place] = {}
    for one, other in sorted(
        _end_to_end(halves), key=lambda pair: pair[0].outward @ pair[1].outward
    ):
        twins = one.half.surface is other.half.surface  # as a V-tail's
        if (twins or -one.outward @ other.outward > _SHARPEST_KINK) and not following.keys() & {
            one,
            other,
        }:
            following |= {one: other, other: one}
    sheets, used = [], set[Half]()
    # From a free end, if there is one: a ring has none.
    for start in sorted(_ends(halves), key=lambda end: end in following):
        entries, entry = [], Place(*start)
        while entry.half not in used:
            used.add(entry.half)
            entries.append(entry)
            entry = following.get(Place(entry.half, 1 - entry.fraction), entry)
        sheets += [Sheet(tuple(entries))] if entries else []
    return sheets


def near_misses(sheets: Sequence[Sheet]) -> Iterator[tuple[Place, Place, float]]:
    """Free ends that face each other across less than half a chord, with the gap."""
    tips = [tip for sheet in sheets for tip in sheet.tips]
    for one, other in itertools.combinations(tips, 2):
        gap_m, way = math.dist(one.at_m, other.at_m), unit(other.at_m - one.at_m)
        facing = min(one.outward @ way, -other.outward @ way) > _FLATTEST_BRANCH
        near = gap_m < 0.5 * one.half.chord_m(one.fraction) and not _touch(one, other)
        if facing and near and _overlap(one, other):
            yield one, other, gap_m


def groups_of(halves: Sequence[Half], joints: Sequence[Joint]) -> dict[Half, int]:
    """A number for each half, which it shares with all that it is joined to."""
    groups = {half: number for number, half in enumerate(halves)}
    for one, other in joints:
        old, new = groups[one.half], groups[other.half]
        groups = {half: new if number == old else number for half, number in groups.items()}
    return groups


def _ends(halves: Sequence[Half]) -> list[Place]:
    return [Place(half, fraction) for half in halves for fraction in (0.0, 1.0)]


def _end_to_end(halves: Sequence[Half]) -> list[Joint]:
    return [
        (later, earlier)
        for earlier, later in itertools.combinations(_ends(halves), 2)
        if later.half is not earlier.half
        and _touch(later, earlier)
        and later.outward @ earlier.outward < _FLATTEST_BRANCH
    ]


def _touch(one: Place, other: Place) -> bool:
    chord_m = max(place.half.chord_m(place.fraction) for place in (one, other))
    reach_m = min(_TOUCHING * chord_m, 0.2 * one.half.length_m, 0.2 * other.half.length_m)
    gap_m = math.dist(*(half.station(fraction)[1:3] for half, fraction in (one, other)))
    return gap_m <= reach_m and _overlap(one, other)


def _overlap(one: Place, other: Place) -> bool:
    (front, back), (others_front, others_back) = (
        [half.point_m(fraction, share)[0] for share in (0, 1)] for half, fraction in (one, other)
    )
    shared_m = min(front, others_front) - max(back, others_back)
    return bool(shared_m >= _LEAST_OVERLAP * min(front - back, others_front - others_back))


def _in_reach(end: Place, other: Half) -> bool:
    """A quick test that most pairs fail: by the box round the other, as seen from ahead."""
    reach_m = _BRANCH_REACH * end.half.length_m
    sides = zip(end.at_m.tolist(), other.leading_edges_m.T[1:].tolist(), strict=True)
    return all(min(own_m) - reach_m <= at_m <= max(own_m) + reach_m for at_m, own_m in sides)


def _branches(end: Place, place: Place, shells: Sequence[Shell]) -> bool:
    """Whether it stands on the other, or on a body that the other runs through, as a fin may."""
    if abs(end.outward @ place.outward) > _FLATTEST_BRANCH:
        return False
    if _touch(end, place):
        return not place.is_end
    gap_m = place.at_m - end.at_m
    square = abs(end.outward @ place.outward) < _SHARPEST_KINK
    in_line = end.outward @ unit(gap_m) > _FLATTEST_BRANCH
    near = math.hypot(*gap_m) < _BRANCH_REACH * end.half.length_m
    if not (square and in_line and near and _overlap(end, place)):
        return False
    return any(_is_in(end, shell) and _is_in(place, shell) for shell in shells)


def _is_in(place: Place, shell: Shell) -> bool:
    forward_m = np.array([place.half.point_m(place.fraction, at)[0] for at in (0, 0.25, 0.5, 0.75)])
    rings_m = shell.skin_m(forward_m, np.arange(4) * np.pi / 2)[:, :, 1:]
    within = np.abs(place.at_m - rings_m.mean(axis=1)) <= _BODY_SLACK * np.ptp(rings_m, axis=1) / 2
    beside = (shell.centers_m[-1, 0] <= forward_m) & (forward_m <= shell.centers_m[0, 0])
    return bool((beside & within.all(axis=1)).any())


def _filled_between(one: Place, other: Place, shells: Sequence[Shell]) -> bool:
    if shells:
        return any(_is_in(one, shell) and _is_in(other, shell) for shell in shells)
    mirrored = (
        np.allclose(one.half.leading_edges_m[:, 0], other.half.leading_edges_m[:, 0])
        if one.half.surface is other.half.surface
        else False
    )
    spread_m = np.ptp(one.half.leading_edges_m[:, 1])
    return mirrored and bool(math.dist(one.at_m, other.at_m) <= 2 * _WIDEST_BARE_GAP * spread_m)


def _carried_on(end: Place, other: Place) -> Floats:
    """The leading edge, chord and twist that its outline would have, half way to the other."""
    half, inward = end.half, (0, 1) if end.fraction == 0 else (-1, -2)
    own, next_ = np.column_stack([half.leading_edges_m, half.chords_m, half.twists_rad])[
        list(inward)
    ]
    wanted_m = math.dist(end.at_m, other.at_m) / 2
    ahead = own + (own - next_) * min(wanted_m / math.dist(own[1:3], next_[1:3]), 1)
    ahead[3] = max(ahead[3], own[3] / 2)
    return np.array(ahead)


def _stretch_to(middle: Floats, end: Place) -> Half:
    half, at = end.half, -int(end.fraction)
    order = slice(None, None, -1 if end.fraction else 1)  # so that it runs the half's own way
    return dataclasses.replace(
        half,
        leading_edges_m=np.array([middle[:3], half.leading_edges_m[at]])[order],
        chords_m=np.array([middle[3], half.chords_m[at]])[order],
        twists_rad=np.array([middle[4], half.twists_rad[at]])[order],
        contours=(half.contours[at],) * 2,
        hidden=True,
    )


def _nearest(half: Half, point_m: Floats) -> Place:
    starts_m, steps_m = half.leading_edges_m[:-1, 1:], np.diff(half.leading_edges_m[:, 1:], axis=0)
    shares = np.clip(
        np.sum((point_m - starts_m) * steps_m, axis=1) / np.sum(steps_m**2, axis=1), 0, 1
    )
    at = np.linalg.norm(starts_m + shares[:, None] * steps_m - point_m, axis=1).argmin()
    return _place(half, float(at + shares[at]))


def _crossings(one: Half, other: Half) -> Iterator[Joint]:
    first, second = (
        half.leading_edges_m[:, 1] + 1j * half.leading_edges_m[:, 2] for half in (one, other)
    )
    along, across, between = (
        np.diff(first)[:, None],
        np.diff(second),
        second[:-1] - first[:-1, None],
    )
    skew = (along.conj() * across).imag
    square = np.abs(skew) > 0.3 * np.abs(along * across)
    ours, theirs = (
        (between.conj() * way).imag / np.where(square, skew, 1) for way in (across, along)
    )
    for i, j in np.argwhere(square & (np.abs(ours - 0.5) <= 0.5) & (np.abs(theirs - 0.5) <= 0.5)):
        pair = _place(one, i + ours[i, j]), _place(other, j + theirs[i, j])
        if not (pair[0].is_end or pair[1].is_end):
            yield pair


def _place(half: Half, sections: float) -> Place:
    """So many sections along. A hair from an end is at it."""
    fraction = float(np.interp(sections, np.arange(len(half.fractions)), half.fractions))
    return Place(half, float(round(fraction)) if abs(fraction - 0.5) > 0.495 else fraction)
