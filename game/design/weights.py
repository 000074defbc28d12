"""An aircraft's flying mass, estimated from its parts. docs/workshop.md gives the method."""

import math

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.aircraft.description import AircraftFile, Engine, FinishName
from game.aircraft.fuselage import Shell
from game.aircraft.shape import Shape, shape_of
from game.design.anatomy import fuselage, stabilizers
from game.design.edits import Edits
from game.errors import UserError
from game.physics.air import GRAVITY_M_S2, SEA_LEVEL_DENSITY_KG_M3
from game.units import FOOT_M, POUND_KG, significant

# Raymer's equations for light aircraft ("Aircraft Design", chapter 15) are in pounds and feet.
_PSF_PA = 47.88
_ULTIMATE_G, _CRUISE_LIFT = 5.7, 0.35
# From here on the figures are fitted to the fleet. A finish has a share of Raymer's metal
# structure, and a least mass for each square metre of skin, which sizes a model or a glider.
_BUILDS = {
    "riveted": (1.1, 1.0),
    "smooth": (1.1, 1.15),
    None: (1.1, 1.0),
    "fabric": (1.0, 0.75),
    "foam": (0.9, 0.7),
}
_SKIN_SPANS_M, _SKIN_KG_M2 = (0.5, 1, 2, 4, 8), (0.2, 0.32, 0.65, 1.5, 3.4)
_BODY_SKIN = 1.6  # a body's is heavier, for its frames and floor
_WHEELS, _RETRACTING, _SYSTEMS = 0.05, 0.07, 0.125  # shares of the whole
_RADIO_KG, _MOST_EQUIPMENT_KG = 0.045, 12.0  # the first at a span of a metre
_OCCUPANT_KG = 86.0  # 190 lb, with a bag
_LEAST_CABIN_M, _SEAT_WIDTH_M, _SEAT_PITCH_M = (0.45, 0.6), 0.5, 0.9
_FUEL_H = 2.5  # at full power, if it has no tank
_NOTABLE_GAIN = 0.02


def estimate_mass(aircraft: Aircraft) -> Edits:
    return mass_edits(aircraft.file, estimated_mass_kg(aircraft.file))


def unweighed_kg(file: AircraftFile, weighed: AircraftFile) -> float:
    """What its parts have gained since `weighed`, which had the same `mass_kg`, if that is notable.

    It goes by the estimates' ratio, so that their own error cancels.
    """
    if file is weighed or file.derivatives:
        return 0.0
    try:
        gain = estimated_mass_kg(file) / estimated_mass_kg(weighed) - 1
    except UserError:
        return 0.0
    return gain * file.mass.mass_kg if abs(gain) > _NOTABLE_GAIN else 0.0


def mass_edits(file: AircraftFile, mass_kg: float) -> Edits:
    """A given inertia keeps its proportion to the mass."""
    mass, mass_kg = file.mass, significant(mass_kg)
    edits: Edits = {("mass", "mass_kg"): mass_kg}
    for axis, moment in mass.inertia_kg_m2 or ():
        if moment:
            edits["mass", "inertia_kg_m2", axis] = significant(moment * mass_kg / mass.mass_kg)
    return edits if mass_kg != mass.mass_kg else {}


def estimated_mass_kg(file: AircraftFile) -> float:
    """It takes nothing from the file's own `mass_kg`."""
    return math.fsum(mass_breakdown_kg(file).values())


def mass_breakdown_kg(file: AircraftFile) -> dict[str, float]:
    shape = shape_of(file)
    if not shape.reference:
        raise UserError("It has no wing, so its mass can't be estimated from its structure.")
    occupants = seats(shape)
    tanks_kg = sum(tank.fuel_kg * (1 + tank.mirror) for tank in file.tank)
    fixed = {
        "engines": sum(_engine_kg(each) * (1 + each.mirror) for each in file.engine),
        "fuel": tanks_kg or sum(_store_kg(each) * (1 + each.mirror) for each in file.engine),
        "crew": occupants * _OCCUPANT_KG,
        "payload": sum(load.mass_kg * (1 + load.mirror) for load in file.payload),
    }
    gear = _RETRACTING if any(wheel.retract for wheel in file.wheel) else _WHEELS
    gear *= bool(file.wheel) * (1 if file.engine else 0.5)
    skins_m2 = [float(shell.skin_patches()[1].sum()) for shell in shape.shells]
    equipment_kg = min(_RADIO_KG * shape.reference.span_m**2, _MOST_EQUIPMENT_KG)
    parts, mass_kg = dict[str, float](), shape.reference.area_m2
    # The structure must carry itself too.
    for _ in range(25):
        parts = _structure_kg(file, shape, skins_m2, mass_kg) | fixed
        parts["wheels"] = gear * mass_kg
        parts["systems"] = _SYSTEMS * mass_kg * (1 if file.engine else 0.5) + equipment_kg
        mass_kg = math.fsum(parts.values())
    return parts


def seats(shape: Shape) -> int:
    """As many as fit behind the windows, in the part of the fuselage that is roomy enough."""
    if not (body := fuselage(shape)):
        return 0
    forward_m, step_m = np.linspace(body.centers_m[-1, 0], body.centers_m[0, 0], 200, retstep=True)
    sizes_m = np.ptp(body.skin_m(forward_m, np.arange(4) * np.pi / 2), axis=1)[:, 1:]
    roomy = (sizes_m >= _LEAST_CABIN_M).all(axis=1)
    if not roomy.any():
        return 0
    roomy &= sizes_m.prod(axis=1) > 0.75 * sizes_m.prod(axis=1).max()
    length_m = float(roomy.sum() * step_m)
    if ends_m := [end for each in body.body.window for end in each.forward_m]:
        length_m = min(length_m, max(ends_m) - min(ends_m))
    rows = max(int(length_m / _SEAT_PITCH_M), 1)
    return rows * max(int(sizes_m[:, 0].max() / _SEAT_WIDTH_M), 1)


def _structure_kg(
    file: AircraftFile, shape: Shape, skins_m2: list[float], mass_kg: float
) -> dict[str, float]:
    assert shape.reference
    load_lb = min(file.strength.positive_g or _ULTIMATE_G, 15) * mass_kg / POUND_KG
    pressure_pa = mass_kg * GRAVITY_M_S2 / (_CRUISE_LIFT * shape.reference.area_m2)
    if file.cruise_m_s:
        pressure_pa = 0.5 * SEA_LEVEL_DENSITY_KG_M3 * file.cruise_m_s**2
    pressure_psf, tails = pressure_pa / _PSF_PA, {h.surface_index for h in stabilizers(shape)}
    sheets = {sheet: sum(h.area_m2(0, 1) for h in sheet.halves) for sheet in shape.sheets}
    wings = [
        sheet
        for sheet, area_m2 in sheets.items()
        if sheet.halves[0] in shape.wing
        or (area_m2 > 0.45 * shape.reference.area_m2 and sheet.halves[0].surface_index not in tails)
    ]
    parts = dict.fromkeys(("wings", "tail", "bodies"), 0.0)
    least_kg_m2 = float(np.interp(shape.reference.span_m, _SKIN_SPANS_M, _SKIN_KG_M2))

    def built_kg(raymer_lb: float, skin_m2: float, finish: FinishName | None) -> float:
        share, skin = _BUILDS[finish or file.finish]
        return max(share * raymer_lb * POUND_KG, skin * least_kg_m2 * skin_m2)

    for sheet, area_m2 in sheets.items():
        half, area_ft2 = sheet.halves[0], area_m2 / FOOT_M**2
        thickness = 100 * half.contour(0.0).thickness
        if sheet in wings:
            carried_lb = load_lb * area_m2 / sum(sheets[each] for each in wings)
            own_lb = 0.036 * area_ft2**0.758 * sheet.aspect_ratio**0.6 * thickness**-0.3
            parts["wings"] += built_kg(own_lb * carried_lb**0.49, 2 * area_m2, half.surface.finish)
        else:
            own_lb = 0.016 * area_ft2**0.896 * pressure_psf**0.168 * thickness**-0.12
            parts["tail"] += built_kg(own_lb * load_lb**0.414, area_m2, half.surface.finish)
    for shell, skin_m2 in zip(shape.shells, skins_m2, strict=True):
        own_lb = _body_lb(shell, skin_m2) * load_lb**0.177 * pressure_psf**0.241
        parts["bodies"] += built_kg(own_lb, _BODY_SKIN * skin_m2, shell.body.finish)
    if not shape.shells and tails:  # something must hold the tail on
        parts["bodies"] = 0.6 * parts["wings"]
    return parts


def _body_lb(shell: Shell, skin_m2: float) -> float:
    length_m = float(np.ptp(shell.centers_m[:, 0]))
    slenderness, arm_ft = length_m / float(shell.sizes_m.max()), 0.55 * length_m / FOOT_M
    return float(0.052 * (skin_m2 / FOOT_M**2) ** 1.086 * arm_ft**-0.051 * slenderness**-0.072)


def _engine_kg(engine: Engine) -> float:
    """Installed, with its propeller. Estimates from makers' usual figures."""
    if engine.kind == "jet":
        return 1.3 * (engine.thrust_n or 0) / (5.5 * GRAVITY_M_S2)
    power_kw = engine.power_kw or 0.0
    if engine.kind == "piston":
        return float(1.3 * power_kw * min((power_kw / 120) ** -0.2, 1))
    return (0.5 if engine.kind == "turboprop" else 0.2) * power_kw


def _store_kg(engine: Engine) -> float:
    """Its fuel, or its battery: at 150 Wh/kg, five minutes for a model and an hour for more."""
    power_kw, thrust_n = engine.power_kw or 0.0, engine.thrust_n or 0.0
    if engine.kind == "jet":
        return 0.07 * thrust_n * (0.25 if thrust_n < 300 else 1.0)
    if engine.kind == "electric":
        return (
            power_kw / 0.15 * float(np.interp(power_kw, (0.2, 0.6, 5, 40), (0.04, 0.08, 0.08, 0.5)))
        )
    return 0.3 * power_kw * (_FUEL_H if power_kw > 10 else 0.3)
