"""What a career can buy: any aircraft that could do a job, and liveries that fit them all."""

import colorsys
import dataclasses
from typing import Any, NamedTuple, TypeVar

from PIL import ImageColor
from pydantic import BaseModel

from game.aircraft.description import HEAVIEST_MODEL_KG, AircraftFile, Surface, SurfacePaint
from game.aircraft.reading import read_aircraft
from game.career.licences import LICENCES, Licence
from game.errors import UserError
from game.files.folders import named_files
from game.sim.scenario import Scenario

T = TypeVar("T")

FIRST_AIRCRAFT = "trainer"
_HEAVIEST_KG = 20_000.0
_AEROBATIC_G = 9.0  # at which it breaks: one and a half times an aerobatic limit of 6
_JET_M_S = 100.0  # at which thrust is counted as power


class ForSale(NamedTuple):
    name: str  # as `find` takes it
    file: AircraftFile
    price: int
    licence: Licence

    @property
    def title(self) -> str:
        return self.file.name or self.name


class Livery(NamedTuple):
    name: str
    price: int
    base: str
    accent: str
    dark: str


LIVERIES = {
    "lagoon": Livery("Lagoon", 400, "#14a3a0", "#f6f2e4", "#0b3c49"),
    "rescue": Livery("Rescue", 600, "#f26a1b", "#f7f4ec", "#1d2a3a"),
    "racing": Livery("Racing green", 900, "#14573a", "#f1cf3c", "#0d1c16"),
    "flamingo": Livery("Flamingo", 1200, "#f48fb1", "#fbf7f2", "#5b2a56"),
    "midnight": Livery("Midnight", 2000, "#141c3a", "#41c7f0", "#d9dee8"),
    "gold": Livery("Black and gold", 5000, "#17171a", "#d9ac3c", "#8a6a1e"),
}


def money_words(amount: int) -> str:
    return f"${amount:,}"


def aircraft_for_sale() -> list[ForSale]:
    """The player's own too, the cheapest first. Cars, models and airliners find no work."""
    found = []
    for name, path in named_files("aircraft").items():
        try:
            file = read_aircraft(path)
        except UserError:  # the hangar says why
            continue
        winged = file.surface or file.derivatives
        if winged and file.wheel and HEAVIEST_MODEL_KG <= file.mass.mass_kg <= _HEAVIEST_KG:
            first = name == FIRST_AIRCRAFT
            licence = LICENCES["student" if first else _licence_for(file)]
            found.append(ForSale(name, file, 0 if first else _price(file), licence))
    return sorted(found, key=lambda each: (each.price, each.name))


def _price(file: AircraftFile) -> int:
    """Fitted so that the cub takes about four first jobs, and the warbird a dozen hard ones.

    Water tanks mark a racing sailplane, which costs more than a heavier two-seater.
    """
    power_kw = sum(
        (1 + each.mirror) * (each.power_kw or (each.thrust_n or 0) * _JET_M_S / 1000)
        for each in file.engine
    )
    size_kg = file.mass.mass_kg + 6 * power_kw + 3 * file.water_kg
    return 100 * max(round(0.036 * size_kg**0.93), 1)


def _licence_for(file: AircraftFile) -> str:
    if not file.engine:
        return "glider"
    if file.engine_count > 1 or file.engine[0].kind == "jet":
        return "twin-night"
    if (file.strength.positive_g or 0) >= _AEROBATIC_G:
        return "aerobatic"
    mains = [each for each in file.wheel if each.mirror]
    ahead = mains and all(each.position_m[0] > file.mass.center_m[0] for each in mains)
    return "bush" if ahead else "private"


def in_livery(scenario: Scenario, livery: str) -> Scenario:
    """Its own pattern, in new colors. An unknown livery leaves it as it is."""
    if not (colors := LIVERIES.get(livery)):
        return scenario
    file = scenario.aircraft
    repainted: dict[str, Any] = {"color": colors.base} | {
        parts: _repainted(getattr(file, parts), file.color, colors)
        for parts in ("surface", "body", "strut", "engine")
    }
    repainted["surface"] = [_tipped(each, colors) for each in repainted["surface"]]
    return dataclasses.replace(scenario, aircraft=file.model_copy(update=repainted))


def _tipped(surface: Surface, livery: Livery) -> Surface:
    """One that had no paint gets some, so that all the livery's colors show."""
    bands = (([0.7, 0.76], livery.dark), ([0.8, 1.0], livery.accent))
    paint = surface.paint or [SurfacePaint(span=span, color=color) for span, color in bands]
    return surface.model_copy(update={"paint": paint})


def _repainted(part: T, base: str, livery: Livery) -> Any:
    if isinstance(part, list):
        return [_repainted(each, base, livery) for each in part]
    if not isinstance(part, BaseModel):
        return part
    changes = {
        key: _color_for(value, base, livery)
        if key.endswith("color") and value
        else _repainted(value, base, livery)
        for key in part.model_fields_set
        for value in [getattr(part, key)]
    }
    return part.model_copy(update=changes)


def _color_for(old: str, base: str, livery: Livery) -> str:
    rgb, base_rgb = ([part / 255 for part in ImageColor.getrgb(each)[:3]] for each in (old, base))
    if max(abs(one - two) for one, two in zip(rgb, base_rgb, strict=True)) < 0.15:
        return livery.base
    return livery.dark if colorsys.rgb_to_yiq(*rgb)[0] < 0.22 else livery.accent
