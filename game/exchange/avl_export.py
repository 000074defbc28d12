"""An aircraft as AVL's files: its geometry, its mass, and the outlines that those name."""

import math
import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.aircraft.description import Control
from game.aircraft.fuselage import Shell
from game.aircraft.joints import groups_of
from game.aircraft.linkage import direction_of
from game.aircraft.planform import Half
from game.aircraft.sections.contour import Contour
from game.aircraft.sections.families import named_contour
from game.aircraft.sections.names import FourDigit, identify, names_a_file
from game.aircraft.shape import Reference, Shape
from game.errors import UserError, printable
from game.exchange.airfoils import outline_of
from game.exchange.notes import listed
from game.exchange.surfaces import lofting_error_deg
from game.physics.records import Floats

# As `check` has them: positive is trailing edge down, right wing down and trailing edge left.
_SIGNS = {"elevator": -1, "aileron": 1, "rudder": -1, "flaps": 1}
_LONGEST_NAME_BYTES = 28  # AVL keeps 40, and adds to a mirror image's
_NEAREST_SECTIONS, _NEAR_MISS = 0.004, 0.07  # of a half's length
_STRIPS_ON_A_WING, _MOST_STRIPS = 50, 360  # AVL is usually built for 500
# By whether the strips start and end at a tip: even, sine, reversed sine and cosine.
_SPACINGS = {(False, False): 0, (True, False): 2, (False, True): -2, (True, True): 1}


class Lattice(NamedTuple):
    strips_per_m: float
    fewest_strips: int  # between two sections
    all_joined: bool = False  # or only what touches


class AvlExport(NamedTuple):
    geometry: str
    mass: str
    outlines: dict[str, str]  # by the file's name
    left_out: str


def export_avl(
    aircraft: Aircraft,
    stem: str,
    lattice: Lattice | None = None,
    reference: Reference | None = None,
) -> AvlExport:
    """The outlines' names begin with `stem`. The origin is the aircraft file's."""
    shape = aircraft.shape
    if not aircraft.reference or not shape.reference:
        raise UserError(printable(f"{aircraft.path}: has no surfaces, so AVL has nothing to run."))
    reference, halves = reference or aircraft.reference, shape.halves + shape.carry_throughs
    lattice = lattice or Lattice(
        min(
            _STRIPS_ON_A_WING / shape.reference.span_m,
            0.5 * _MOST_STRIPS / sum(half.length_m for half in halves),
        ),
        2,
    )
    writer = _Writer(aircraft, re.sub(r"[^a-zA-Z\d_-]+", "-", stem)[:30].strip("-"), lattice)
    left_out = _left_out(aircraft)
    lines = [
        "# Lengths are in metres, aft, right and up. Controls are in degrees.",
        *[f"# Left out: {left_out}."] * bool(left_out),
        _as_data(aircraft.name, 76) or "aircraft",
        "0  ! Mach",
        "0 0 0  ! iYsym iZsym Zsym",
        f"{_row(reference.area_m2, reference.chord_m, reference.span_m)}  ! Sref Cref Bref",
        f"{_row(*_avl_axes(shape.center_m))}  ! Xref Yref Zref: the center of mass",
    ]
    groups = groups_of(halves, shape.wake_joints)
    numbers = {group: at for at, group in enumerate(dict.fromkeys(groups.values()), start=1)}
    for half in halves:
        twins = [each for each in shape.halves if each.surface is half.surface]
        if half.hidden or half is twins[0]:
            component = 1 if lattice.all_joined else numbers[groups[half]]
            lines += writer.surface(half, [] if half.hidden else twins[1:], component)
    for body in aircraft.file.body:
        lines += writer.body(next(shell for shell in shape.shells if shell.body is body))
    return AvlExport("\n".join(lines) + "\n", _mass_text(aircraft), writer.outlines, left_out)


class _Writer:
    def __init__(self, aircraft: Aircraft, stem: str, lattice: Lattice) -> None:
        self._aircraft, self._stem, self._lattice = aircraft, stem, lattice
        self._names: set[str] = set()
        self.outlines: dict[str, str] = {}
        controls = [each for surface in aircraft.file.surface for each in surface.control]
        self._travels_deg = {
            name: max((_travel_deg(each) for each in controls if each.input == name), default=0)
            for name in _SIGNS
        }

    def surface(self, half: Half, images: list[Half], component: int) -> list[str]:
        surface = half.surface
        name = surface.name or f"surface {half.surface_index + 1}"
        lines = ["#" + "=" * 79, "SURFACE", self._name("root of " * half.hidden + name)]
        lines += ["8 1  ! Nchord Cspace", "COMPONENT", str(component)]
        lines += ["YDUPLICATE", "0"] * len(images)
        controls = [
            each
            for each in surface.control
            if self._travels_deg.get(each.input) and _travel_deg(each) and not half.hidden
        ]
        # AVL takes the upper side from the way that the sections run.
        shape = self._aircraft.shape
        joints = [at for pair in shape.wake_joints for own, at in pair if own is half]
        places = _places(half, controls, joints)[:: int(half.lift_side)]
        for place, after in zip(places, places[1:] + places[-1:], strict=True):
            edge_m = _avl_axes(_leading_edge_m(half, place, shape) + shape.center_m)
            numbers = _row(*edge_m, half.chord_m(place), math.degrees(half.twist_rad(place)))
            numbers += f" {self._strips(half, place, after)}"
            lines += ["#", "SECTION", f"{numbers}  ! Xle Yle Zle Chord Ainc Nspan Sspace"]
            lines += self._airfoil(half, place)
            if surface.lift_slope != math.tau:
                lines += ["CLAF", _row(surface.lift_slope / math.tau)]
            here = {each.input: each for each in controls if _covers(each, place)}
            for control in here.values():
                lines += ["CONTROL", self._control(control, half, images)]
        return lines

    def body(self, shell: Shell) -> list[str]:
        """AVL's are round, so this one has the same areas, and is scaled to the mean proportion."""
        nose_m, tail_m = shell.centers_m[[0, -1], 0]
        forward_m = nose_m + (tail_m - nose_m) * (1 - np.cos(np.linspace(0, np.pi, 31))) / 2
        rings_m = shell.skin_m(forward_m, np.arange(4) * np.pi / 2)
        widths_m, heights_m = np.ptp(rings_m, axis=1)[:, 1:].T
        widening = math.sqrt(widths_m.sum() / heights_m.sum())
        aft_m, right_m, up_m = _avl_axes(rings_m.mean(axis=1) + self._aircraft.shape.center_m).T
        radii_m = np.sqrt(widths_m * heights_m) / 2
        radii_m[0] = 0  # or AVL can't find the nose
        top, bottom = (np.column_stack([aft_m, up_m * widening + s * radii_m]) for s in (1, -1))
        name = self._name(shell.body.name or "body")
        return [
            *("#" + "=" * 79, "BODY", name, "20 1  ! Nbody Bspace"),
            *["YDUPLICATE", "0"] * shell.body.mirror,
            *("SCALE", _row(1, widening, 1 / widening), "TRANSLATE", _row(0, right_m.mean(), 0)),
            *("BFILE", self._outline(name, np.vstack([top[::-1], bottom[1:]]).tolist())),
        ]

    def _strips(self, half: Half, place: float, after: float) -> str:
        """Nspan and Sspace. Between components a vortex's core goes by its strip's width, so a
        tail feels a false downwash behind uneven strips. They narrow only toward a tip.
        """
        lattice, tips = self._lattice, {tip for e in self._aircraft.shape.sheets for tip in e.tips}
        count, spacing = lattice.strips_per_m * abs(after - place) * half.length_m, 1
        if not lattice.all_joined:
            spacing = _SPACINGS[(half, place) in tips, (half, after) in tips]
            count *= math.pi / 2 if spacing else 1  # so that its widest match their neighbors
        return f"{max(round(count), lattice.fewest_strips)} {spacing}"

    def _airfoil(self, half: Half, place: float) -> list[str]:
        inner, outer, share = half.contours_at(place)
        contour = inner if share < 1e-6 else outer if share > 1 - 1e-6 else half.contour(place)
        if not half.surface.airfoils and not contour.camber.any():
            return []
        name = _name_of(contour, half.surface.airfoils)
        digits = re.fullmatch(r"\D*(\d{4})", name)
        if digits and isinstance(identify(name), FourDigit):
            return ["NACA", digits[1]]
        return ["AFILE", self._outline(name or "airfoil", outline_of(contour))]

    def _control(self, control: Control, half: Half, images: list[Half]) -> str:
        own, *others = (direction_of(each, control) or 1 for each in (half, *images))
        gain = own * _SIGNS[control.input] * _travel_deg(control) / self._travels_deg[control.input]
        numbers = _row(gain, 1 - control.flap_fraction, 0, 0, 0, own * others[0] if others else 1)
        return f"{control.input.removesuffix('s')} {numbers}  ! name gain Xhinge XYZhvec SgnDup"

    def _name(self, wanted: str) -> str:
        stem = _as_data(wanted, _LONGEST_NAME_BYTES) or "part"
        name, number = stem, 1
        while name in self._names:
            name = f"{stem} {(number := number + 1)}"
        self._names.add(name)
        return name

    def _outline(self, title: str, points: list[list[float]]) -> str:
        """The name of the file that holds it."""
        # AVL takes a title that begins with numbers for a point.
        title = re.sub(r"^(?=[\W\d])", "section ", _as_data(title, 40))
        text = "\n".join([title, *(_row(*point) for point in points)]) + "\n"
        stem = f"{self._stem}-{re.sub(r'[^a-z0-9]+', '-', title.casefold())}".strip("-")
        name, number = f"{stem}.dat", 1
        while self.outlines.setdefault(name, text) != text:
            name = f"{stem}-{(number := number + 1)}.dat"
        return name


def _places(half: Half, controls: list[Control], joints: list[float]) -> list[float]:
    """Its sections, and those that AVL needs to join another, end a control or follow a twist."""
    places: list[float] = [0.0, *half.fractions[1:-1].tolist(), 1.0]
    wanted = joints + [edge for each in controls for edge in each.span]
    for (inner, outer), rows in zip(
        pairwise(half.fractions.tolist()),
        pairwise(np.column_stack([half.chords_m, np.degrees(half.twists_rad)])),
        strict=True,
    ):
        wanted += [(inner + outer) / 2] * bool(lofting_error_deg(*rows))
    # AVL would bridge a gap between two of one name.
    wanted += [
        (one.span[1] + other.span[0]) / 2
        for one in controls
        for other in controls
        if one.input == other.input and one.span[1] < other.span[0]
    ]
    for place in wanted:
        if min(abs(place - each) for each in places) > _NEAREST_SECTIONS:
            places.append(place)
    return sorted(places)


def _leading_edge_m(half: Half, place: float, shape: Shape) -> Floats:
    """An end that all but meets another surface is drawn to it, or AVL would leak there."""
    edge_m = half.point_m(place, 0)
    for own, other in shape.wake_joints:
        if own == (half, place) and math.dist(own.at_m, other.at_m) < _NEAR_MISS * half.length_m:
            edge_m[1:] = other.at_m
    return edge_m


def _covers(control: Control, place: float) -> bool:
    return control.span[0] - _NEAREST_SECTIONS <= place <= control.span[1] + _NEAREST_SECTIONS


def _travel_deg(control: Control) -> float:
    down_deg = control.max_deg if control.max_down_deg is None else control.max_down_deg
    return (control.max_deg + down_deg) / 2


def _name_of(contour: Contour, names: list[str]) -> str:
    """The known airfoil that it is, if any."""
    for name in names:
        known = None if names_a_file(name) else named_contour(name)
        if known and np.allclose([known.camber, known.depth], [contour.camber, contour.depth]):
            return name
    return ""


def _mass_text(aircraft: Aircraft) -> str:
    tensor = aircraft.model.balance[0]["inertia_kg_m2"]
    products = tensor[0, 1], -tensor[0, 2], tensor[1, 2]  # as integrals, with x and z turned round
    row = _row(aircraft.mass_kg, *_avl_axes(aircraft.shape.center_m), *np.diag(tensor), *products)
    lines = ["Lunit = 1 m", "Munit = 1 kg", "Tunit = 1 s", "g = 9.81", "rho = 1.225"]
    return "\n".join([*lines, "# mass x y z Ixx Iyy Izz Ixy Ixz Iyz", row]) + "\n"


def _left_out(aircraft: Aircraft) -> str:
    file = aircraft.file
    overrides = {"zero_lift_aoa_deg", "zero_lift_moment"}
    kinds = {
        "[derivatives], by which it flies here": file.derivatives,
        "engines": file.engine,
        "wheels": file.wheel,
        "struts": file.strut,
        "airbrakes": aircraft.has("airbrake"),
        "zero-lift figures that override an airfoil's": any(
            each.model_fields_set & (overrides if each.airfoils else {"zero_lift_moment"})
            for each in file.surface
        ),
    }
    return listed(kind for kind, present in kinds.items() if present)


def _as_data(text: str, most_bytes: int) -> str:
    """Anybody's text as one line that AVL reads whole."""
    line = re.sub(r"[!|]|^[\s#%!|]+", " ", printable(text)).strip()
    return line.encode()[:most_bytes].decode(errors="ignore").strip()


def _avl_axes(point_m: Floats) -> Floats:
    return point_m * (-1, 1, -1)


def _row(*numbers: float) -> str:
    return " ".join(f"{round(float(each), 10) + 0.0:.7g}" for each in numbers)
