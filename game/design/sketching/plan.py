"""A sketch's main sizes, from loadings that are usual for its size and purpose."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from game.errors import UserError
from game.physics.air import GRAVITY_M_S2, SEA_LEVEL_DENSITY_KG_M3
from game.units import significant


class Cabin(NamedTuple):
    width_m: float
    height_m: float
    length_m: float  # of its full section


class _Size(NamedTuple):
    span_m: float | None  # a model is known by its span, and the rest by their mass
    mass_kg: float | None
    loading_kg_m2: float
    aspect_ratio: float
    aspect_power: float  # a small wing can't stretch far before its chord is too short to lift well
    power: float  # over the purpose's usual


class Purpose(NamedTuple):
    stretch: float  # of the aspect ratio
    loading: float
    power_w_kg: float
    taper: float
    airfoil: str
    model_airfoil: str
    finish: str


class Livery(NamedTuple):
    ground: str
    trim: str
    dark: str


# Round figures, near those of the fleet's aircraft of each kind.
_SIZES = {
    "model-1m": _Size(1, None, 2.7, 5.6, 0.45, 1.5),
    "model-2m": _Size(2, None, 4.4, 6.4, 0.65, 1.4),
    "ultralight": _Size(None, 280, 25, 6.6, 0.75, 1.15),
    "two-seater": _Size(None, 660, 52, 7.2, 1, 1),
    "four-seater": _Size(None, 1150, 72, 7.3, 0.9, 1),
    "transport": _Size(None, 5400, 135, 9.5, 0.6, 1.3),
}
_CABINS = {  # the usual one, and a slim one for soaring
    "model-1m": (Cabin(0.07, 0.095, 0.14), Cabin(0.04, 0.05, 0.08)),
    "model-2m": (Cabin(0.13, 0.18, 0.28), Cabin(0.055, 0.07, 0.14)),
    "ultralight": (Cabin(0.66, 1.05, 0.9), Cabin(0.6, 0.85, 0.7)),
    "two-seater": (Cabin(1.08, 1.2, 1.1), Cabin(0.7, 1.0, 1.6)),
    "four-seater": (Cabin(1.16, 1.36, 1.8), Cabin(1.1, 1.15, 1.8)),
    "transport": (Cabin(1.8, 1.95, 5.4), Cabin(1.7, 1.85, 5.4)),
}
_PURPOSES = {
    "trainer": Purpose(1, 0.95, 120, 0.72, "NACA 2412", "Clark Y", "riveted"),
    "touring": Purpose(1.12, 1.2, 135, 0.6, "NACA 2415", "E205", "smooth"),
    "aerobatic": Purpose(0.8, 1.15, 200, 0.58, "NACA 0014", "NACA 0012", "smooth"),
    "soaring": Purpose(2.8, 0.66, 70, 0.45, "FX 61-163", "SD7037", "smooth"),
    "cargo": Purpose(1.08, 0.92, 150, 0.85, "NACA 4415", "Clark Y", "riveted"),
}
_LIVERIES = {
    "trainer": Livery("#f4f1e6", "#e0a010", "#27415f"),
    "touring": Livery("#f2f4f6", "#1f6fb5", "#16283f"),
    "aerobatic": Livery("#cf2b27", "#f6f4ea", "#20252e"),
    "soaring": Livery("#f6f6f2", "#f2541b", "#21426b"),
    "cargo": Livery("#f5cf45", "#24513c", "#2b2f33"),
}
# Shares of the usual loading. With no tail a wing lifts less, and two wings spoil each other.
_LAYOUT_LOADINGS = {"flying-wing": 0.66, "biplane": 0.8, "canard": 0.95}
_LIGHTEST_CREWED_KG_M2 = 23.0  # a larger wing would weigh more than it gave
_SPAN_RANGE = 0.5, 2.0  # of the usual


@dataclass(frozen=True)
class Plan:
    layout: str
    size: str
    power: str
    purpose: str
    style: Purpose
    span_m: float
    area_m2: float  # of one wing
    mass_kg: float
    cabin: Cabin
    power_kw: float  # in all

    @property
    def model(self) -> bool:
        return self.size.startswith("model")

    @property
    def livery(self) -> Livery:
        return _LIVERIES[self.purpose]

    @property
    def soaring(self) -> bool:
        return self.purpose == "soaring"

    @property
    def tailless(self) -> bool:
        return self.layout in ("canard", "flying-wing")

    @property
    def pod(self) -> bool:
        """Whether its fuselage ends at the wing."""
        return self.tailless or self.layout == "twin-boom"

    @property
    def chord_m(self) -> float:
        return self.area_m2 / self.span_m

    @property
    def lifting_m2(self) -> float:
        return self.area_m2 * (2 if self.layout == "biplane" else 1)

    @property
    def unit_lift_m_s(self) -> float:
        loading_pa = self.mass_kg * GRAVITY_M_S2 / self.lifting_m2
        return math.sqrt(2 * loading_pa / SEA_LEVEL_DENSITY_KG_M3)

    def rounded(self, length_m: float) -> float:
        return round(length_m, 3 if self.span_m < 4.5 else 2) + 0.0

    def at(self, *place_m: float) -> list[float]:
        return [self.rounded(each) for each in place_m]


def plan_for(layout: str, size: str, power: str, purpose: str, span_m: float | None) -> Plan:
    usual, style = _SIZES[size], _PURPOSES[purpose]
    aspect_ratio = usual.aspect_ratio * style.stretch**usual.aspect_power
    if layout in ("flying-wing", "canard", "biplane"):
        aspect_ratio = 6.5 * (aspect_ratio / 7) ** 0.75
    loading = max(usual.loading_kg_m2 * style.loading, _LIGHTEST_CREWED_KG_M2 * bool(usual.mass_kg))
    loading *= _LAYOUT_LOADINGS.get(layout, 1)
    loading *= {"none": 0.88, "jet": 1.1, "twin": 1.1}.get(power, 1)
    wings = 2 if layout == "biplane" else 1
    if usual.mass_kg:
        mass_kg = usual.mass_kg * {"none": 0.76, "twin": 1.15}.get(power, 1)
        mass_kg *= 1.15 if purpose == "cargo" else 1
        usual_m = math.sqrt(aspect_ratio * mass_kg / (loading * wings))
    else:
        usual_m = usual.span_m or 1.0
        mass_kg = loading * wings * usual_m**2 / aspect_ratio

    scale = 1.0
    if span_m is not None:
        least_m, most_m = (share * usual_m for share in _SPAN_RANGE)
        if not least_m <= span_m <= most_m:
            raise UserError(
                f"A span of {span_m:g} m doesn't suit that size: give between "
                f"{math.ceil(10 * least_m) / 10:g} and {math.floor(10 * most_m) / 10:g} m, or "
                "choose another size."
            )
        # People don't scale, so their wing first stretches. A model scales whole.
        stretched = aspect_ratio * (span_m / usual_m) ** 2 if usual.mass_kg else aspect_ratio
        stretched = min(max(stretched, 0.8 * aspect_ratio), 1.5 * aspect_ratio)
        scale = span_m / usual_m * math.sqrt(aspect_ratio / stretched)
        mass_kg, aspect_ratio = mass_kg * scale**2.5, stretched
    else:
        span_m = round(usual_m, 1)

    cabin = _CABINS[size][purpose == "soaring"]
    if purpose == "aerobatic" and size == "two-seater":
        cabin = Cabin(0.85, 1.1, 1.6)
    cabin = Cabin(*(each * scale for each in cabin))
    mass_kg = significant(mass_kg, 2 if mass_kg < 1000 else 3)
    power_w_kg = style.power_w_kg * usual.power
    if power == "twin":  # the rudder must hold one engine alone
        most_w_kg = {"flying-wing": 85, "canard": 115, "twin-boom": 130}.get(layout, 150)
        power_w_kg = min(power_w_kg, most_w_kg * (1.15 if size in ("model-1m", "model-2m") else 1))
    power_kw = power_w_kg * mass_kg / 1000
    area_m2 = span_m**2 / aspect_ratio
    return Plan(layout, size, power, purpose, style, span_m, area_m2, mass_kg, cabin, power_kw)
