"""How large and how heavy a design is, since an .avl file has no units."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from game.exchange.avl_file import AvlFile
from game.exchange.lines import Line
from game.exchange.mass_file import MassFile
from game.exchange.notes import Notes
from game.exchange.pieces import mirror_plane
from game.files.other_units import OTHER_UNITS
from game.units import FOOT_M


class Unit(NamedTuple):
    plural: str
    size: float  # in metres or kilograms
    spelling: str  # a pattern


LENGTHS = {
    "m": Unit("metres", 1.0, r"m|met(?:re|er)s?"),
    "mm": Unit("millimetres", 0.001, r"mm|millimet(?:re|er)s?"),
    "cm": Unit("centimetres", 0.01, r"cm|centimet(?:re|er)s?"),
    "in": Unit("inches", OTHER_UNITS["_m"]["_in"], r"in|inch(?:es)?"),
    "ft": Unit("feet", FOOT_M, r"ft|feet|foot"),
}
_MASSES = {
    "kg": Unit("kilograms", 1.0, r"kgs?|kilogram(?:me)?s?"),
    "g": Unit("grams", 0.001, r"g|gram(?:me)?s?"),
    "lb": Unit("pounds", OTHER_UNITS["_kg"]["_lb"], r"lb[sm]?|pounds?"),
    "oz": Unit("ounces", OTHER_UNITS["_kg"]["_oz"], r"oz|ounces?"),
    "slug": Unit("slugs", OTHER_UNITS["_kg_m2"]["_slug_ft2"] / FOOT_M**2, r"slugs?|sl"),
}
_MASSES_USED_WITH = {"ft": ("slug", "lb"), "in": ("lb", "oz", "g")}
_ODD_MASS_RATIO = 15.0  # few aircraft are this many times lighter or heavier than is usual


class Sizes(NamedTuple):
    length_m: float  # of the files' unit
    mass_kg: float | None  # of the whole aircraft, if that is known


class _Said(NamedTuple):
    """A unit that is given, and the words for where."""

    size: float
    words: str


def usual_mass_kg(wing_area_m2: float) -> float:
    """Fitted to the shipped aircraft: all but the fast jet are within a factor of three."""
    return float(6 * wing_area_m2**1.75)


def sizes_of(
    file: AvlFile, masses: MassFile | None, unit: str | None, mass_kg: float | None, notes: Notes
) -> Sizes:
    span, area = _span_and_area(file)
    weight = None
    if masses and not mass_kg:
        weight = _said(masses, masses.mass_unit, _MASSES, "Munit")
        mass_kg = weight and weight.size * masses.mass
    if unit:
        length = _Said(LENGTHS[unit].size, f"{LENGTHS[unit].plural}, as --unit says")
    else:
        length = (
            (masses and _said(masses, masses.length_unit, LENGTHS, "Lunit"))
            or _in_comments(file.comments, LENGTHS, "a comment")
            or _by_size(span, area, file.mach, mass_kg)
        )
    change = "" if unit else " If that is wrong, import it with --unit m, mm, in or ft."
    notes.assume(
        f"Lengths are in {length.words}, so the span is {span * length.size:.3g} m.{change}"
    )
    if masses and not mass_kg:
        weight = _by_loading(masses.mass, area, length.size)
        mass_kg = weight.size * masses.mass
    if weight:
        notes.assume(f"Masses are in {weight.words}.")
    return Sizes(length.size, mass_kg)


def _span_and_area(file: AvlFile) -> tuple[float, float]:
    """Roughly: the span of the whole, and the area of its largest surface from above."""
    sides, area = list[float](), 0.0
    for part in [each for each in file.surfaces if "NOLOAD" not in each.flags] or file.surfaces:
        own = [part.placed(section.leading_edge)[1] for section in part.sections]
        chord = part.scale[0] * sum(each.chord for each in part.sections) / len(part.sections)
        plane = mirror_plane(file, part)
        own += [] if plane is None else [2 * plane - side for side in own]
        sides, area = sides + own, max(area, (max(own) - min(own)) * chord)
    return max(sides) - min(sides), max(area, 1e-12)


def _said(file: MassFile, line: Line | None, units: Mapping[str, Unit], key: str) -> _Said | None:
    if line:
        spaced = line._replace(text=re.sub(r"(?<=[\d.])(?=[a-zA-Z]+\b(?![-+]))", " ", line.text))
        (size,), name = spaced.numbers(key), "".join(spaced.words[1:2]).strip("()[].")
        if not 1e-9 < size < 1e9:
            raise line.fault(f"{key} is {size:g}, but must be a size over 0.")
        where = f"as {key} in {file.path.name} says"
        named = [each for each in units.values() if re.fullmatch(each.spelling, name.casefold())]
        if name and not named and name.casefold() != key.casefold():
            raise line.fault(f"{key}'s unit must be one of {', '.join(units)}.")
        if named or size != 1:
            size *= named[0].size if named else 1
            whole = [each for each in units.values() if math.isclose(each.size, size, rel_tol=1e-3)]
            words = whole[0].plural if whole else f"units of {size:g} {next(iter(units))}"
            return _Said(size, f"{words}, {where}")
    return _in_comments(file.comments, units, f"a comment in {file.path.name}")


def _in_comments(comments: list[str], units: Mapping[str, Unit], where: str) -> _Said | None:
    """As in "Units: slugs, feet" or "all dimensions in mm". Comments that differ say nothing."""
    found = set()
    for comment in comments:
        # AVL's own samples have this remark, which is copied along with them.
        about = "given above" not in comment and re.search(
            r"\b(?:units?|dimensions|lengths?|masses|si used)\b(.*)", comment.casefold()
        )
        # Before another word, "in" is no unit.
        rest = re.sub(r"\bin\s+(?=[\w(\[])", "", about[1]) if about else ""
        words = re.findall(r"(?<![\w/.'])[a-z]+(?![\w/^'])", rest)
        found |= {u for u in units.values() for word in words if re.fullmatch(u.spelling, word)}
    if len(found) != 1:
        return None
    (unit,) = found
    return _Said(unit.size, f"{unit.plural}, as {where} says")


def _by_size(span: float, area: float, mach: float, mass_kg: float | None) -> _Said:
    """Spans from 30 to 250 are models' in inches, unless they are flown fast."""
    fast = mach > 0.25
    if span < (85 if fast else 30):
        unit = LENGTHS["m"]
    else:
        unit = LENGTHS["mm" if span >= 250 else "ft" if fast else "in"]
    if mass_kg and _oddness(mass_kg, area * unit.size**2) > math.log(_ODD_MASS_RATIO):
        others = (each for name, each in LENGTHS.items() if name != "cm")
        unit = min(others, key=lambda each: _oddness(mass_kg, area * each.size**2))
        return _Said(unit.size, f"{unit.plural}, guessed from its size and mass")
    return _Said(unit.size, f"{unit.plural}, guessed from its size")


def _by_loading(mass: float, area: float, length_m: float) -> _Said:
    length = next((name for name, each in LENGTHS.items() if each.size == length_m), "m")
    units = (_MASSES[name] for name in _MASSES_USED_WITH.get(length, ("kg", "g")))
    unit = min(units, key=lambda each: _oddness(mass * each.size, area * length_m**2))
    return _Said(unit.size, f"{unit.plural}, guessed from the wing's area")


def _oddness(mass_kg: float, area_m2: float) -> float:
    return abs(math.log(mass_kg / usual_mass_kg(area_m2)))
