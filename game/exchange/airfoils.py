"""An imported section's airfoil: a name that the game knows, or else its coordinates."""

import contextlib
import math
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from game.aircraft.sections import coordinates, names
from game.aircraft.sections.contour import STATIONS, Contour, contour_through
from game.aircraft.sections.families import named_contour
from game.exchange.avl_file import AvlAirfoil
from game.exchange.finding import last_part, named_file
from game.exchange.lines import LARGEST_FILE_BYTES, Line, Lines
from game.exchange.notes import Notes, listed, quoted
from game.files.reading import read_text

MOST_AIRFOILS = 100
FLAT = "NACA 0012"  # for a section that has none, beside others that do
# In chords. Published ordinates of one airfoil differ by this much.
_SAME_CAMBER, _SAME_DEPTH = 0.0015, 0.003


@dataclass(frozen=True, eq=False)
class Foil:
    name: str
    contour: Contour
    known: bool  # by that name
    tilt_deg: float = 0.0  # of its chord, if it is only a part of one


def outline_of(contour: Contour, step: int = 1) -> coordinates.Points:
    """In Selig's order."""
    top, bottom = (
        np.column_stack([STATIONS, contour.camber + side * contour.depth])[::step]
        for side in (1, -1)
    )
    points: coordinates.Points = (np.vstack([top[::-1], bottom[1:]]).round(5) + 0.0).tolist()
    return points


class Airfoils:
    """Each is read once. `coordinates` collects those that the aircraft's file must hold."""

    def __init__(self) -> None:
        self.coordinates: dict[str, coordinates.Points] = {}
        self._read: dict[str, Foil | None] = {}
        self._missing: list[str] = []
        self._by_name: list[str] = []

    def foil(self, given: AvlAirfoil) -> Foil | None:
        """None if its file is missing."""
        key = repr((given.kind, given.points or given.line.text, given.chord_range))
        if key not in self._read:
            if len(self._read) == MOST_AIRFOILS:
                raise given.line.fault(f"is over the limit of {MOST_AIRFOILS} airfoils.")
            foil = self._whole(given)
            self._read[key] = foil and _part_of(foil, *given.chord_range)
        return self._read[key]

    def name_in_file(self, foil: Foil, inverted: bool) -> str:
        inverted &= bool(np.abs(foil.contour.camber).max() > 1e-4)
        if foil.known and not inverted:
            return foil.name
        contour = Contour(foil.contour.camber * (-1 if inverted else 1), foil.contour.depth)
        points, stem = outline_of(contour, 2), foil.name[:60] + " inverted" * inverted
        name, number = f"{stem}.dat", 1
        while self.coordinates.setdefault(name, points) != points:
            name = f"{stem} {(number := number + 1)}.dat"
        return name

    def report(self, notes: Notes) -> None:
        if self._by_name:
            notes.assume(
                "Airfoils with no file are the known ones of those names: "
                f"{listed(self._by_name)}. AVL would take them as flat."
            )
        if self._missing:
            notes.assume(
                f"Missing airfoils are symmetric, or like their neighbors: {listed(self._missing)}."
                " Put the files beside the .avl, and import it again."
            )

    def _whole(self, given: AvlAirfoil) -> Foil | None:
        if given.kind == "NACA":
            return _naca(given.line)
        if given.kind == "AIRFOIL":
            text = "\n".join(f"{x:.9f} {y:.9f}" for x, y in given.points)
            return _from_points(text, given.points, "airfoil", given.line, "this AIRFOIL")
        stem = re.sub(r"(?i)\.(dat|txt|cor|air|af)$", "", last_part(given.line))
        if path := named_file(given.line):
            return _from_file(path, stem, given.line)
        if known := _known(stem):
            self._by_name.append(known.name)
        else:
            self._missing.append(quoted(last_part(given.line)))
        return known


def known_foil(name: str) -> Foil:
    return Foil(name, named_contour(name), True)


def _known(name: str) -> Foil | None:
    name = re.sub(r"(?i)^n(?=\d{4})|-il$", "", name[:80].strip())
    with contextlib.suppress(ValueError):
        found = names.identify(name)
        digits = re.sub(r"(?i)^naca[\s_-]*", "", name).replace("_", "-")
        spelt = found if isinstance(found, str) else f"NACA {digits}"
        if spelt.isprintable() and not names.names_a_file(spelt):
            return known_foil(spelt)
    return None


def _naca(line: Line) -> Foil:
    digits = re.match(r"(?:naca[\s-]*)?(\d{1,6})(?!\d)", line.text, re.IGNORECASE | re.ASCII)
    if digits and line.unfinished and len(digits[1]) in (1, 3):
        raise line.fault("the file ends in the middle of a NACA airfoil. It may be cut off.")
    # AVL uses only the camber, so a thickness of 0 does no harm there.
    foil = digits and _known("NACA " + re.sub("00$", "01", f"{int(digits[1]):04}"))
    if not foil:
        raise line.fault("needs the digits of a NACA airfoil up to 50% thick, such as 2412.")
    return foil


def _from_file(path: Path, stem: str, line: Line) -> Foil:
    text, points, lines = read_text(path, LARGEST_FILE_BYTES), coordinates.Points(), Lines(path)
    title = lines.next.text if lines.next and not lines.next.leading_numbers else ""
    while lines.next and len(points) < coordinates.FEWEST_POINTS:
        if len(numbers := lines.take("a point").leading_numbers) == 2:
            points.append(numbers)
    foil = _from_points(
        text, points, stem or "airfoil", line, f"{path.name}, to its line {lines.last.number},"
    )
    for known in filter(None, map(_known, (title, stem))):
        # The two may put the nose at different heights.
        camber = known.contour.camber - foil.contour.camber
        if (
            np.ptp(camber[STATIONS > 0.02]) < 2 * _SAME_CAMBER
            and np.abs(known.contour.depth - foil.contour.depth).max() < _SAME_DEPTH
        ):
            return known
    return foil


def _from_points(text: str, first: coordinates.Points, name: str, line: Line, what: str) -> Foil:
    if 3 <= len(first) < coordinates.FEWEST_POINTS:  # a plate or a wedge, by its corners
        places = np.linspace(0, len(first) - 1, 8 * len(first) - 7)
        x, y = (np.interp(places, range(len(first)), column) for column in np.transpose(first))
        text = "\n".join(f"{aft:.9f} {up:.9f}" for aft, up in zip(x, y, strict=True))
    try:
        return Foil(name, contour_through(np.array(coordinates.points_in(text))), False)
    except ValueError as error:
        raise line.fault(f"{what} {error}.") from None


def _part_of(foil: Foil, start: float, end: float) -> Foil:
    """AVL stretches that part of the camber line over the whole chord."""
    if start < 0.01 and end > 0.99:
        return foil
    camber = foil.contour.height(start + (end - start) * STATIONS, 0) / (end - start)
    rise = float(camber[-1] - camber[0])
    contour = Contour(camber - camber[0] - rise * STATIONS, foil.contour.depth)
    return Foil(f"{foil.name} {start:g} to {end:g}", contour, False, -math.degrees(math.atan(rise)))
