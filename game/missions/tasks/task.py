"""A task as pilots' files give it: points on the Earth, each with an observation zone."""

import cmath
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from aerofiles.errors import ParserError
from aerofiles.seeyou import Reader

from game.missions.tables.zone import ZoneTable
from game.units import FOOT_M
from game.world.globe import Globe

MOST_POINTS = 101  # an IGC file can declare 99 between the start and the finish
USUAL_RADIUS_M = 500.0  # the FAI Sporting Code's cylinder
_USUAL_HALF_LINE_M, _RADII_M = 1000.0, (10.0, 100_000.0)
_UNITS_M = {"m": 1.0, "ft": FOOT_M, "km": 1000.0, "nm": 1852.0, "ml": 1609.344}
# SeeYou's styles. A sector opens away from what it is said to face.
FIXED, SYMMETRICAL, TO_NEXT, TO_PREVIOUS, TO_START = range(5)


class Shape(NamedTuple):
    """An observation zone, in SeeYou's terms. A1 and A2 are half angles."""

    style: int = SYMMETRICAL
    r1_m: float = USUAL_RADIUS_M
    a1_deg: float = 180.0
    r2_m: float = 0.0
    a2_deg: float = 0.0
    a12_deg: float = 0.0  # what a fixed one faces
    line: bool = False


class Turnpoint(NamedTuple):
    name: str
    degrees: tuple[float, float]
    shape: Shape | None = None  # where the file gives one
    elevation_m: float | None = None


class Task(NamedTuple):
    name: str
    points: Sequence[Turnpoint]  # the start, the turnpoints and the finish
    timed_areas: bool = False  # it sets a time in which to fly as far as one can


def length_m(text: str) -> float | None:
    """Such as "525ft". With no unit it is in metres, and with no number it is None."""
    try:
        found = Reader().decode_distance(text.strip())
    except ParserError:
        raise ValueError(f"`{text}` is no length, such as 500m or 3km") from None
    if found["value"] is None:
        return None
    return min(float(found["value"]) * _UNITS_M[(found["unit"] or "m").casefold()], 1e9)


def settings_of(fields: Iterable[str]) -> dict[str, str]:
    """From fields such as "R1=500m", by their keys in lower case."""
    pairs = (field.partition("=") for field in fields)
    return {key.strip().casefold(): value.strip() for key, _, value in pairs if value.strip()}


def shape_of(settings: dict[str, str]) -> Shape:
    def number(key: str) -> float:
        try:
            if math.isfinite(value := float(settings.get(key, 0))):
                return value
        except ValueError:
            pass
        raise ValueError(f"`{settings[key]}` is no number for {key.capitalize()}")

    r1_m, r2_m = (max(length_m(settings.get(key, "")) or 0.0, 0.0) for key in ("r1", "r2"))
    return Shape(
        round(number("style")) if "style" in settings else SYMMETRICAL,
        r1_m or USUAL_RADIUS_M,
        number("a1") or 180.0,
        r2_m,
        number("a2"),
        number("a12"),
        settings.get("line", "").casefold() in ("1", "true"),
    )


def shape_words(zone: ZoneTable) -> str:
    """The settings that make this zone again."""
    inner = f",R2={zone.core_m:.0f}m,A2=180" if zone.core_m else ""
    inner = inner or (f",R2={zone.from_m:.0f}m,A2=0" if zone.from_m else "")
    return (
        f"Style={FIXED},R1={zone.radius_m:.0f}m,A1={zone.half_angle_deg:.4g}{inner},"
        f"A12={(zone.toward_deg + 180) % 360:.1f}{',Line=1' * zone.line}"
    )


def zones_of(task: Task, globe: Globe) -> list[ZoneTable]:
    """Where the file gives no shape, the start is a line and the rest are cylinders."""
    degrees = [point.degrees for point in task.points]
    places_m = [complex(*each) for each in (globe.places_m(degrees).round() + 0.0).tolist()]
    zones = []
    for index, (point, here_m) in enumerate(zip(task.points, places_m, strict=True)):
        usual = Shape() if index else Shape(TO_NEXT, _USUAL_HALF_LINE_M, line=True)
        shape = point.shape or usual
        behind, ahead = _away(here_m, places_m[:index][::-1]), _away(here_m, places_m[index + 1 :])
        toward = {
            FIXED: -cmath.rect(1, math.radians(shape.a12_deg)),
            TO_NEXT: ahead,
            TO_PREVIOUS: behind,
            TO_START: _away(here_m, places_m[:1]),
        }.get(shape.style, 0)
        toward = toward or (behind + ahead if abs(behind + ahead) > 1e-6 else 1j * behind) or 1
        if shape.line and ((behind or -ahead) / toward).real < 0:  # it is crossed on the way
            toward = -toward
        keys = {"name": point.name, "north_m": here_m.real, "east_m": here_m.imag}
        zones.append(ZoneTable.model_validate(keys | _sizes(shape, toward)))
    return zones


def _away(here_m: complex, others_m: Sequence[complex]) -> complex:
    """The direction from the first of them that is somewhere else, or 0."""
    way_m = next((here_m - each for each in others_m if each != here_m), 0)
    return way_m / (abs(way_m) or 1)


def _sizes(shape: Shape, toward: complex) -> dict[str, float | bool]:
    parts = [(shape.r1_m, shape.a1_deg), (shape.r2_m, shape.a2_deg)]
    swapped = shape.r2_m > shape.r1_m and shape.a2_deg > 0 and not shape.line
    (radius_m, half_deg), (inner_m, inner_deg) = parts[::-1] if swapped else parts
    radius_m = round(min(max(radius_m, _RADII_M[0]), _RADII_M[1]))
    half_deg = min(abs(half_deg), 180)
    sizes: dict[str, float | bool] = {"radius_m": radius_m}
    if shape.line or half_deg < 180:
        sizes["toward_deg"] = round(math.degrees(cmath.phase(toward)), 1) % 360
        sizes |= {"line": True} if shape.line else {"half_angle_deg": max(half_deg, 1)}
    if 1 <= inner_m < radius_m - 1 and inner_deg != half_deg and not shape.line:
        sizes["core_m" if inner_deg > half_deg else "from_m"] = round(inner_m)
    return sizes
