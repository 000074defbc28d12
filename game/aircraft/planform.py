"""The geometry of lifting surfaces, which the forces and the picture share."""

import math
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from game.aircraft.description import Surface
from game.aircraft.sections.contour import Contour, contour_through
from game.aircraft.sections.coordinates import Points
from game.aircraft.sections.families import named_contour, plain_contour
from game.aircraft.sections.names import names_a_file
from game.physics.records import Floats

FORWARD, RIGHT, DOWN = np.eye(3)
MIRROR = np.array([1.0, -1.0, 1.0])
BREAK_FRACTION = 0.6  # a hard hit tears off what lies outboard of this


def unit(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt(np.add.reduce(vectors * vectors, axis=-1, keepdims=True))
    return vectors / np.maximum(lengths, 1e-300)


def placed(position_m: list[float], mirror: bool, center_m: Floats) -> list[Floats]:
    """A position from the file, and its mirror image if it has one, from the center of mass."""
    given = np.array(position_m)
    return [given - center_m, *([given * MIRROR - center_m] if mirror else [])]


@dataclass(frozen=True, eq=False)
class Half:
    """One side of a mirrored surface, or all of a single one.

    Places along it are fractions of the way from root to tip, as seen from ahead.
    """

    surface: Surface
    surface_index: int
    leading_edges_m: Floats  # of its sections, from the center of mass
    chords_m: Floats
    twists_rad: Floats
    lift_side: float  # +1 if the lift side is span × forward
    contours: tuple[Contour, ...]
    hidden: bool = False  # it is the part that a body carries through, and is never drawn
    # Joints, strips and meshes ask for each of these many times.
    _areas_m2: dict[tuple[float, float], float] = field(
        default_factory=dict, init=False, repr=False
    )
    _stations: dict[float, list[float]] = field(default_factory=dict, init=False, repr=False)

    @property
    def title(self) -> str:
        """Its surface's, for a message about the file."""
        return f"surface {self.surface_index + 1} ({self.surface.name or 'unnamed'})"

    @cached_property
    def _distances_m(self) -> Floats:
        steps_m = np.linalg.norm(np.diff(self.leading_edges_m[:, 1:], axis=0), axis=1)
        return np.concatenate([[0.0], np.cumsum(steps_m)])

    @cached_property
    def length_m(self) -> float:
        return float(self._distances_m[-1])

    @cached_property
    def fractions(self) -> Floats:
        return self._distances_m / self.length_m

    def contours_at(self, fraction: float) -> tuple[Contour, Contour, float]:
        """Those of the sections on either side, and the outer one's share."""
        along = float(np.interp(fraction, self.fractions, np.arange(len(self.contours))))
        inner = min(int(along), len(self.contours) - 2)
        return self.contours[inner], self.contours[inner + 1], along - inner

    def contour(self, fraction: float) -> Contour:
        inner, outer, share = self.contours_at(fraction)
        return inner if inner is outer else inner.toward(outer, share)

    def chord_m(self, fraction: float) -> float:
        return self.station(fraction)[3]

    def twist_rad(self, fraction: float) -> float:
        return float(np.interp(fraction, self.fractions, self.twists_rad))

    def point_m(self, fraction: float, chord_share: float) -> Floats:
        """A point on the untwisted chord, `chord_share` of the way aft."""
        forward_m, right_m, down_m, chord_m = self.station(fraction)
        return np.array([forward_m - chord_share * chord_m, right_m, down_m])

    @cached_property
    def _sections(self) -> tuple[list[float], list[list[float]]]:
        rows = np.column_stack([self.leading_edges_m, self.chords_m])
        return self.fractions.tolist(), rows.tolist()

    def station(self, at: float) -> list[float]:
        """The leading edge and the chord. For one place, lists are much quicker than numpy."""
        if at not in self._stations:
            (fractions, rows), at = self._sections, float(at)
            inner = max(bisect_right(fractions, at) - 1, 0)
            self._stations[at] = rows[inner]
            if 0 < at < 1:
                width, along = fractions[inner + 1] - fractions[inner], at - fractions[inner]
                pairs = zip(rows[inner], rows[inner + 1], strict=True)
                self._stations[at] = [(far - near) / width * along + near for near, far in pairs]
        return self._stations[at]

    def normal(self, start: float, end: float) -> Floats:
        """The lift side between two fractions, before twist."""
        inner, outer = self.station(start), self.station(end)
        right_m, down_m = outer[1] - inner[1], outer[2] - inner[2]
        length_m = max(math.sqrt(down_m * down_m + right_m * right_m), 1e-300)
        normal: Floats = self.lift_side * np.array([0.0, down_m / length_m, -right_m / length_m])
        return normal

    def area_m2(self, start: float, end: float) -> float:
        if (start, end) not in self._areas_m2:
            cuts = [start, *(at for at in self._sections[0] if start < at < end), end]
            mean_m = sum(
                (outer - inner) * (self.chord_m(outer) + self.chord_m(inner)) / 2
                for inner, outer in pairwise(cuts)
            )
            self._areas_m2[start, end] = float(mean_m) * self.length_m
        return self._areas_m2[start, end]


def twisted_axes(normal: Floats, twist_rad: float) -> tuple[Floats, Floats]:
    """Forward and lift side, with the leading edge raised by the twist."""
    cosine, sine = np.cos(twist_rad), np.sin(twist_rad)
    return FORWARD * cosine + normal * sine, normal * cosine - FORWARD * sine


def halves_of(
    surface: Surface, surface_index: int, center_m: Floats, coordinates: Mapping[str, Points]
) -> list[Half]:
    edges_m = np.array([section.leading_edge_m for section in surface.sections])
    chords_m = np.array([section.chord_m for section in surface.sections])
    twists_rad = np.radians([section.twist_deg for section in surface.sections])
    _, across_m, drop_m = edges_m[-1] - edges_m[0]
    # The lift side is up, however the sections are ordered. On a fin it is the left.
    lift_side = float(np.sign(across_m) or np.sign(-drop_m) or 1.0)
    contours = _contours(surface, coordinates)
    sides = [(edges_m, lift_side), *([(edges_m * MIRROR, -lift_side)] if surface.mirror else [])]
    return [
        Half(surface, surface_index, edges - center_m, chords_m, twists_rad, side, contours)
        for edges, side in sides
    ]


def _contours(surface: Surface, coordinates: Mapping[str, Points]) -> tuple[Contour, ...]:
    """A section with no airfoil has the surface's, or else lies between its neighbors'."""
    names = [section.airfoil or surface.airfoil for section in surface.sections]
    if not any(names):
        return (plain_contour(surface.thickness, math.radians(surface.zero_lift_aoa_deg)),) * len(
            names
        )
    known = {}
    for name in filter(None, set(names)):
        points = tuple(map(tuple, coordinates[name])) if names_a_file(name) else ()
        given = "thickness" in surface.model_fields_set
        known[name] = _contour(name, points, surface.thickness if given else None)
    named = [(at, known[name]) for at, name in enumerate(names) if name]
    steps_m = np.diff([section.leading_edge_m[1:] for section in surface.sections], axis=0)
    runs_m = np.concatenate([[0], np.cumsum(np.linalg.norm(steps_m, axis=1))])
    contours = []
    for along in np.interp(runs_m, [runs_m[at] for at, _ in named], np.arange(len(named))).tolist():
        inner, outer = named[math.floor(along)][1], named[math.ceil(along)][1]
        contours.append(inner if inner is outer else inner.toward(outer, along % 1))
    return tuple(contours)


@lru_cache(maxsize=256)
def _contour(name: str, points: tuple[tuple[float, ...], ...], thickness: float | None) -> Contour:
    """The same object each time, since its flow and its drag are kept by its identity."""
    contour = contour_through(np.array(points)) if points else named_contour(name)
    return contour if thickness is None else contour.with_thickness(thickness)
