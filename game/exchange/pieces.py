"""AVL's surfaces in metres and body axes, with each mirror image as a piece of its own."""

import dataclasses
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from game.aircraft.planform import unit
from game.exchange.airfoils import FLAT, Airfoils, Foil, known_foil
from game.exchange.avl_file import AvlControl, AvlFile, AvlPart, AvlSection
from game.exchange.lines import Line
from game.exchange.notes import Notes, quoted
from game.physics.records import Floats

_FARTHEST_M, _SHORTEST_M = 1000.0, 0.002
_ALIKE = 1e-3  # of a piece's length
_SAME_HINGE = 0.2  # of the chord, and of the gain


class Hinge(NamedTuple):
    """A stretch of trailing edge that one of AVL's controls moves."""

    name: str
    start: float  # in fractions of the piece
    end: float
    flap_fraction: float
    gain: float  # positive toward the lower side
    mirror_sign: float = 1.0
    input: str = ""  # once that is known


@dataclass(frozen=True, eq=False)
class Piece:
    part: AvlPart
    ribs: Floats  # a row a section: forward, right, down, chord and twist in degrees
    foils: tuple[Foil | None, ...]
    hinges: tuple[Hinge, ...] = ()
    upper_side: int = 1  # +1 if the airfoils' upper side is span × forward, as AVL has it

    @cached_property
    def steps_m(self) -> Floats:
        steps_m: Floats = np.linalg.norm(np.diff(self.ribs[:, 1:3], axis=0), axis=1)
        return steps_m

    @property
    def length_m(self) -> float:
        return float(self.steps_m.sum())

    @cached_property
    def fractions(self) -> Floats:
        return np.array([0.0, *np.cumsum(self.steps_m) / self.length_m])

    @cached_property
    def areas_m2(self) -> Floats:
        """Between each section and the next."""
        return self.steps_m * (self.ribs[1:, 3] + self.ribs[:-1, 3]) / 2

    def rib_at(self, fraction: float) -> Floats:
        return np.array([np.interp(fraction, self.fractions, each) for each in self.ribs.T])

    def facing(self, start: float = 0.0, end: float = 1.0) -> Floats:
        """Its upper side between two fractions."""
        _, right_m, down_m = (self.rib_at(end) - self.rib_at(start))[:3]
        return self.upper_side * unit(np.array([0.0, down_m, -right_m]))

    def reversed(self) -> Self:
        hinges = [each._replace(start=1 - each.end, end=1 - each.start) for each in self.hinges]
        return dataclasses.replace(
            self,
            ribs=self.ribs[::-1],
            foils=self.foils[::-1],
            hinges=tuple(hinges[::-1]),
            upper_side=-self.upper_side,
        )

    def mirrored(self, plane_m: float = 0.0) -> Self:
        return dataclasses.replace(
            self,
            ribs=self.ribs * (1, -1, 1, 1, 1) + (0, 2 * plane_m, 0, 0, 0),
            hinges=tuple(each._replace(gain=each.gain * each.mirror_sign) for each in self.hinges),
            upper_side=-self.upper_side,
        )

    def lies_on(self, other: "Piece") -> bool:
        """Whether their sections are the same, in the same order."""
        return self.ribs.shape == other.ribs.shape and bool(
            np.abs(self.ribs - other.ribs)[:, :4].max() <= _ALIKE * self.length_m
        )

    def covers(self, other: "Piece") -> bool:
        return self.lies_on(other) or self.lies_on(other.reversed())


def body_axes_m(point: list[float], length_m: float, line: Line) -> Floats:
    """From AVL's, which are aft, right and up."""
    point_m: Floats = np.array(point) * (-length_m, length_m, -length_m) + 0.0
    if np.abs(point_m).max() > _FARTHEST_M:
        raise line.fault(f"lies over {_FARTHEST_M:g} m from the origin. Check it, or give --unit.")
    return point_m


def mirror_plane(file: AvlFile, part: AvlPart) -> float | None:
    return 0.0 if file.half_given and part.mirror_y is None else part.mirror_y


def pieces_of(file: AvlFile, length_m: float, airfoils: Airfoils, notes: Notes) -> list[Piece]:
    pieces: list[Piece] = []
    for part in file.surfaces:
        if flags := part.flags & {"NOLOAD", "NOALBE"}:
            notes.leave_out(
                f"{quoted(part.name)}, which is {max(flags)}, and so no part of the aircraft."
            )
            continue
        own = [_piece(part, length_m, airfoils, notes)]
        if (plane := mirror_plane(file, part)) is not None:
            plane_m = body_axes_m([0, plane, 0], length_m, part.line)[1]
            near = np.abs(own[0].ribs[:, 1] - plane_m) < _ALIKE * own[0].length_m
            own[0].ribs[near, 1] = plane_m
            own.append(own[0].mirrored(plane_m))
        for piece in own:
            if not any(piece.covers(other) for other in pieces):
                pieces.append(piece)
            elif not file.half_given:
                notes.leave_out(f"A second {quoted(part.name)}, which would lie on the first.")
    return pieces


def _piece(part: AvlPart, length_m: float, airfoils: Airfoils, notes: Notes) -> Piece:
    foils = [each.airfoil and airfoils.foil(each.airfoil) for each in part.sections]
    if any(foils):
        given = zip(foils, part.sections, strict=True)
        foils = [foil if section.airfoil else known_foil(FLAT) for foil, section in given]
    ribs = []
    for section, foil in zip(part.sections, foils, strict=True):
        edge_m = body_axes_m(part.placed(section.leading_edge), length_m, section.line)
        chord_m = section.chord * part.scale[0] * length_m
        twist_deg = section.incidence_deg + part.angle_deg + (foil.tilt_deg if foil else 0)
        if not 0 <= chord_m <= _FARTHEST_M:
            raise section.line.fault(
                f"its chord comes to {chord_m:g} m, but must be from 0 to {_FARTHEST_M:g}."
            )
        if abs(twist_deg) > 90:
            raise section.line.fault(f"its incidence comes to {twist_deg:g}°; the most is 90°.")
        ribs.append([*edge_m, chord_m, twist_deg])
    piece = Piece(part, np.array(ribs), tuple(foils))
    if piece.length_m < _SHORTEST_M or piece.areas_m2.sum() < _SHORTEST_M**2:
        raise part.line.fault(
            f"the SURFACE {quoted(part.name)} has next to no area. Check its SECTIONs and its "
            "SCALE, or give --unit."
        )
    return dataclasses.replace(piece, hinges=_hinges(piece, notes))


def _hinges(piece: Piece, notes: Notes) -> tuple[Hinge, ...]:
    hinges: list[Hinge] = []
    sections, used = piece.part.sections, set()
    for at, (inner, outer) in enumerate(pairwise(sections)):
        start, end = piece.fractions[at : at + 2].tolist()
        for own, other in _shared_controls(inner, outer, sections):
            gain = (own.gain + other.gain) / 2
            flap_fraction = 1 - (own.hinge + other.hinge) / 2
            if min(own.hinge, other.hinge) < 0:
                used.add(own.name)
                notes.leave_out(f"The control {quoted(own.name)} on a leading edge.")
            elif gain and flap_fraction > 0.01 and end - start > _ALIKE and piece.areas_m2[at]:
                used.add(own.name)
                run = np.diff(piece.ribs[at : at + 2, :3], axis=0)[0] * (-1, 1, -1)
                gain *= math.copysign(1, np.multiply(own.axis, piece.part.scale) @ run + 0.0)
                _add(hinges, Hinge(own.name, start, end, flap_fraction, gain, own.mirror_sign))
    for name in dict.fromkeys(each.name for section in sections for each in section.controls):
        if name not in used:
            notes.leave_out(
                f"The control {quoted(name)} on {quoted(piece.part.name)}, where it moves "
                "nothing: it needs two neighboring sections, a gain and a share of the chord."
            )
    return tuple(hinges)


def is_from_xflr5(name: str) -> bool:
    stem, _, number = name.rpartition("_")
    return stem.endswith("_Flap") and number.isdigit()


def _shared_controls(
    inner: AvlSection, outer: AvlSection, sections: list[AvlSection]
) -> Iterator[tuple[AvlControl, AvlControl]]:
    outers = {each.name: each for each in outer.controls}
    for name, own in {each.name: each for each in inner.controls}.items():
        if name in outers:
            yield own, outers[name]
        # Some versions of XFLR5 name a flap only at its first section.
        elif is_from_xflr5(name) and all(
            each.name != name for other in sections if other is not inner for each in other.controls
        ):
            yield own, own


def _add(hinges: list[Hinge], new: Hinge) -> None:
    """One that carries on from another much like it makes that one longer."""
    for at, old in enumerate(hinges):
        if (
            old.name == new.name
            and abs(old.end - new.start) <= _ALIKE
            and abs(old.flap_fraction - new.flap_fraction) < _SAME_HINGE
            and abs(new.gain / old.gain - 1) < _SAME_HINGE
        ):
            share = (new.end - new.start) / (new.end - old.start)
            mean = old.flap_fraction + share * (new.flap_fraction - old.flap_fraction)
            hinges[at] = old._replace(end=new.end, flap_fraction=mean)
            return
    hinges.append(new)
