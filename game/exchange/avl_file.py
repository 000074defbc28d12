"""Reading an .avl file as it is written: in its own unit, and in axes aft, right and up."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from game.aircraft.sections.coordinates import MOST_POINTS
from game.exchange.lines import Line, Lines
from game.exchange.notes import quoted

MOST_PARTS = 120
_MOST = {"SECTION": 1000, "CONTROL": 500}
_KEYWORDS = (
    *("SURFACE", "BODY", "COMPONENT", "INDEX", "YDUPLICATE", "SCALE", "TRANSLATE", "ANGLE", "AINC"),
    *("NOWAKE", "NOALBE", "NOLOAD", "SECTION", "NACA", "AFILE", "AIRFOIL", "CLAF", "CDCL"),
    *("CONTROL", "DESIGN", "CORE", "BFILE"),
)
_BY_FOUR_LETTERS = {keyword[:4]: keyword for keyword in _KEYWORDS}
_CONTROL_DEFAULTS = 1.0, 0.0, 0.0, 0.0, 0.0, 1.0


class AvlAirfoil(NamedTuple):
    kind: Literal["NACA", "AFILE", "AIRFOIL"]
    line: Line  # of its digits or its file's name, or the keyword's before its points
    points: list[list[float]]
    chord_range: tuple[float, float]  # the part of it that is used


class AvlControl(NamedTuple):
    name: str
    gain: float
    hinge: float  # along the chord; negative for a leading-edge flap
    axis: list[float]
    mirror_sign: float


@dataclass
class AvlSection:
    line: Line
    leading_edge: list[float]
    chord: float
    incidence_deg: float
    airfoil: AvlAirfoil | None = None
    lift_slope_factor: float = 1.0
    least_drag: float = 0.0
    controls: list[AvlControl] = field(default_factory=list)


@dataclass
class AvlPart:
    """A SURFACE or a BODY."""

    name: str
    line: Line
    is_body: bool
    component: float | None = None
    mirror_y: float | None = None
    scale: list[float] = field(default_factory=lambda: [1.0, 1.0, 1.0])
    shift: list[float] = field(default_factory=lambda: [0.0, 0.0, 0.0])
    angle_deg: float = 0.0
    least_drag: float = 0.0
    flags: set[str] = field(default_factory=set)
    sections: list[AvlSection] = field(default_factory=list)
    outline_file: Line | None = None

    def placed(self, point: list[float]) -> list[float]:
        return [at * by + add for at, by, add in zip(point, self.scale, self.shift, strict=True)]


@dataclass
class AvlFile:
    title: str
    mach: float
    half_given: bool
    ground_plane: bool
    center: list[float]  # of moments
    center_line: Line
    comments: list[str]
    profile_drag: float = 0.0
    parts: list[AvlPart] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)  # the numbers of unknown lines
    unfinished: bool = False  # its last line has no end

    @property
    def surfaces(self) -> list[AvlPart]:
        return [part for part in self.parts if not part.is_body]


def read_avl(path: Path) -> AvlFile:
    lines = Lines(path)
    file, counts = _header(lines), Counter[str | None]()
    while lines.next:
        line = lines.take("a keyword")
        keyword = _BY_FOUR_LETTERS.get(line.text[:4].upper())
        counts[keyword] += 1
        if keyword in _MOST and counts[keyword] > _MOST[keyword]:
            raise line.fault(f"is over the limit of {_MOST[keyword]} {keyword.lower()}s.")
        if keyword in ("SURFACE", "BODY"):
            if len(file.parts) == MOST_PARTS:
                raise line.fault(f"is over the limit of {MOST_PARTS} surfaces and bodies.")
            name = lines.take(f"the name of this {keyword}")
            lines.numbers("Nbody Bspace" if keyword == "BODY" else "Nchord Cspace")
            file.parts.append(AvlPart(name.text, name, keyword == "BODY"))
        elif keyword in ("DESIGN", "CORE"):
            lines.take(f"the data of this {keyword}")
        elif keyword and file.parts:
            _read_into_part(file.parts[-1], keyword, line, lines)
        elif keyword:
            raise line.fault(f"{keyword} must follow a SURFACE or a BODY.")
        elif not lines.next and any(each.startswith(line.text.upper()) for each in _KEYWORDS):
            raise line.fault("the file ends in the middle of a keyword. It may be cut off.")
        else:
            file.skipped.append(line.number)
    _check_whole(file, lines.last)
    file.unfinished = lines.last.unfinished
    return file


def _header(lines: Lines) -> AvlFile:
    title = lines.take("its title").text
    (mach,) = lines.numbers("Mach")
    y_symmetry, z_symmetry, _ = lines.numbers("iYsym iZsym Zsym")
    lines.numbers("Sref Cref Bref")  # often wrong, and the wing has its own
    center_line = lines.take("Xref Yref Zref")
    center = center_line.numbers("Xref Yref Zref")
    file = AvlFile(
        title, mach, bool(y_symmetry), bool(z_symmetry), center, center_line, lines.comments
    )
    if lines.next and lines.next.leading_numbers:
        (file.profile_drag,) = lines.numbers("CDp")
    return file


def _read_into_part(part: AvlPart, keyword: str, line: Line, lines: Lines) -> None:
    match keyword:
        case "COMPONENT" | "INDEX":
            (part.component,) = lines.numbers("Lcomp")
        case "YDUPLICATE":
            (part.mirror_y,) = lines.numbers("Ydupl")
        case "SCALE":
            part.scale = lines.numbers("Xscale Yscale Zscale")
        case "TRANSLATE":
            part.shift = lines.numbers("dX dY dZ")
        case "ANGLE" | "AINC":
            (part.angle_deg,) = lines.numbers("dAinc")
        case "NOWAKE" | "NOALBE" | "NOLOAD":
            part.flags.add(keyword)
        case "BFILE" if part.is_body:
            part.outline_file = lines.take("the name of the body's file")
        case _ if part.is_body or keyword == "BFILE":
            raise line.fault(f"{keyword} must follow a {'SURFACE' if part.is_body else 'BODY'}.")
        case "SECTION":
            data = lines.take("the numbers of this SECTION")
            *edge, chord, incidence_deg = data.numbers("Xle Yle Zle Chord Ainc")
            part.sections.append(AvlSection(data, edge, chord, incidence_deg))
        case "CDCL":
            holder = part.sections[-1] if part.sections else part
            holder.least_drag = min(lines.numbers("CL1 CD1 CL2 CD2 CL3 CD3")[1::2])
        case _ if not part.sections:
            raise line.fault(f"{keyword} must follow a SECTION.")
        case "CLAF":
            (factor,) = lines.numbers("CLaf")
            # As in AVL, one that would put its control point off the panel counts as 1.
            part.sections[-1].lift_slope_factor = factor if 0 < factor < 2 else 1.0
        case "CONTROL":
            part.sections[-1].controls.append(_control(lines.take("the data of this CONTROL")))
        case _:
            part.sections[-1].airfoil = _airfoil(keyword, line, lines)


def _control(line: Line) -> AvlControl:
    name, *rest = re.split(r"[\s,]+", line.text, maxsplit=1)
    given = line._replace(text="".join(rest)).numbers("", len(_CONTROL_DEFAULTS))
    if line.unfinished and len(given) not in (2, 5, 6):
        raise line.fault("the file ends in the middle of a CONTROL. It may be cut off.")
    gain, hinge, *axis, mirror_sign = *given, *_CONTROL_DEFAULTS[len(given) :]
    if abs(hinge) > 1:
        raise line.fault(f"Xhinge is {hinge:g}, but must be a share of the chord, from -1 to 1.")
    return AvlControl(name, gain, hinge, axis, -1.0 if mirror_sign < 0 else 1.0)


def _airfoil(keyword: str, line: Line, lines: Lines) -> AvlAirfoil:
    after = line._replace(text=re.sub(r"^[a-zA-Z]+\s*", "", line.text))
    given = after.leading_numbers
    start, end = given[:2] if len(given) >= 2 else (0.0, 1.0)
    if not 0 <= start < end - 0.01 <= 0.99:
        raise line.fault("the range of x/c must rise, from 0 to 1 at most.")
    if keyword == "AFILE":
        return AvlAirfoil("AFILE", lines.take("the name of the airfoil's file"), [], (start, end))
    if keyword == "NACA":
        on_its_line = len(given) == 1 and not (lines.next and lines.next.leading_numbers)
        digits = after if on_its_line else lines.take("the digits of this NACA airfoil")
        return AvlAirfoil("NACA", digits, [], (start, end))
    points: list[list[float]] = []
    while lines.next and lines.next.leading_numbers:
        if len(points) == MOST_POINTS:
            raise line.fault(f"this AIRFOIL is over the limit of {MOST_POINTS} points.")
        points.append(lines.numbers("x y"))
    return AvlAirfoil("AIRFOIL", line, points, (start, end))


def _check_whole(file: AvlFile, last: Line) -> None:
    if not file.surfaces:
        raise last.fault("the file ends here, with no SURFACE. It may be cut off.")
    airfoils = (each.airfoil for part in file.parts for each in part.sections)
    names = [airfoil.line for airfoil in airfoils if airfoil]
    begun = re.compile(rf"{re.escape(last.text)}[\w.]")
    if last.unfinished and last in names and any(begun.match(each.text) for each in names):
        raise last.fault("the file ends in the middle of an airfoil's name. It may be cut off.")
    for part in file.parts:
        cut = f" The file ends at line {last.number}, and may be cut off." * (
            part is file.parts[-1]
        )
        if part.is_body and not part.outline_file:
            raise part.line.fault(f"the BODY {quoted(part.name)} has no BFILE.{cut}")
        if not part.is_body and len(part.sections) < 2:
            raise part.line.fault(f"the SURFACE {quoted(part.name)} needs two SECTIONs.{cut}")
