"""Loading an aircraft: TOML, then a checked description, then a frozen model."""

import dataclasses
import math
from pathlib import Path

import numpy as np

from game.aircraft import linkage, powerplant
from game.aircraft.aircraft import Aircraft
from game.aircraft.ballast import filled
from game.aircraft.coupling import coupling_matrix
from game.aircraft.cuts import MOST_STRIPS, Cut, cut_strips, folded_surfaces
from game.aircraft.derivatives import derivative_actuators, derivative_records
from game.aircraft.description import AircraftFile
from game.aircraft.elements import body_upwash, element_records
from game.aircraft.hull import hull_records
from game.aircraft.inertia import inertia_tensor
from game.aircraft.profiles import CRUISE_LIFT
from game.aircraft.reading import read_aircraft
from game.aircraft.sections.names import names_a_file
from game.aircraft.shape import Reference, Shape, shape_of
from game.aircraft.shelter import shelter_table
from game.aircraft.stand_ins import plain_surfaces
from game.aircraft.stores import impossible_stores, store_records
from game.aircraft.strips import strip_records
from game.aircraft.traits import Traits, calibrate
from game.aircraft.undercarriage import wheel_records
from game.files import checking
from game.files.cache import Key, cached
from game.files.schema import facts_of
from game.physics.air import GRAVITY_M_S2, SEA_LEVEL_DENSITY_KG_M3
from game.physics.records import AIRFRAME, BALANCE, DERIVATIVES, FLAPS, Model, Records

MOST_PANELS = 160
_MOST_WATER = 10  # times the dry mass


def load_aircraft(path: Path, coupled: bool = True) -> Aircraft:
    return build_aircraft(path, read_aircraft(path), coupled)


def cached_aircraft(path: Path, file: AircraftFile, coupled: bool = True) -> Aircraft:
    """For one that is likely to be wanted again."""
    key = Key("aircraft", (path, facts_of(file), coupled))
    return cached(key, lambda: build_aircraft(path, file, coupled))


def build_aircraft(path: Path, file: AircraftFile, coupled: bool = True) -> Aircraft:
    given, mass_kg = file.derivatives, file.mass.mass_kg
    if given and not file.surface:
        file = file.model_copy(update={"surface": plain_surfaces(given, file.mass.center_m)})
    if missing := _missing_coordinates(file):
        raise checking.file_error(path, missing)
    shape = shape_of(file)
    reference = (
        Reference(given.wing_area_m2, given.span_m, given.chord_m) if given else shape.reference
    )
    cuts, panels = [] if given else cut_strips(shape), linkage.find_panels(shape.halves)
    balance, stores = _balance(file, shape), store_records(file, shape.center_m)
    problems = linkage.powerless_controls(shape.halves) + powerplant.idle_engines(file)
    problems += impossible_stores(stores, balance) + folded_surfaces(cuts)
    if file.water_kg > _MOST_WATER * mass_kg:
        problems.append(
            f"ballast: holds {file.water_kg:g} kg, which is over {_MOST_WATER} times `mass_kg`; "
            "lower `water_kg`."
        )
    if len(cuts) > MOST_STRIPS:
        problems.append(f"surface: has {len(cuts)} strips in all; lower `strips` to {MOST_STRIPS}.")
    if len(panels) > MOST_PANELS:
        problems.append(f"surface: has {len(panels)} moving panels; the most is {MOST_PANELS}.")
    if problems:
        raise checking.file_error(path, problems)

    unit_lift_m_s = _unit_lift_m_s(file, reference)
    speed_m_s = file.cruise_m_s or unit_lift_m_s / math.sqrt(CRUISE_LIFT)
    strips = strip_records(cuts, shape, unit_lift_m_s, speed_m_s, coupled)
    strips["shelter"] = shelter_table(cuts)
    strips["slip_upwash"] += body_upwash(shape.shells, strips)
    actuators, drives = linkage.actuators_and_drives(panels)
    wheels = wheel_records(shape, mass_kg)
    elements, part_names = element_records(file, shape, wheels, unit_lift_m_s, speed_m_s)
    derivatives = np.zeros(0, DERIVATIVES)
    if given:
        derivatives, elements = derivative_records(given, mass_kg, len(actuators)), elements[:0]
        actuators = np.concatenate([actuators, derivative_actuators()])
    engines, propellers = powerplant.engine_records(shape)
    hull = hull_records(shape, file.strut, balance, wheels)
    model = Model(
        airframe=_airframe(file, shape, actuators, hull),
        balance=balance,
        strips=strips,
        coupling=coupling_matrix(cuts if coupled else [], strips, shape),
        elements=elements,
        derivatives=derivatives,
        wash=powerplant.wash_matrix(engines, cuts, elements),
        propellers=propellers,
        stores=stores,
        actuators=actuators,
        drives=drives,
        covers=linkage.cover_records(panels, cuts),
        engines=engines,
        wheels=wheels,
        hull=hull,
    )
    if reference:
        model.airframe["span_m"] = reference.span_m
        model.airframe["wing_m"] = shape.wing[0].point_m(0.4, 0.25) * (1, 0, 1)
    traits = calibrate(model)
    _set_strength(model.airframe, file, traits)
    if file.mass.ballast and file.ballast:
        wet = filled(model, file, shape.center_m)
        # It keeps the dry airframe's step limits, which are the stricter, for when it has dumped.
        model, traits = wet._replace(airframe=model.airframe), calibrate(wet)
    return Aircraft(
        path,
        file,
        shape,
        panels,
        model,
        traits,
        reference,
        [*map(_surface_name, cuts), *part_names[: len(elements)]],
    )


def with_mass(aircraft: Aircraft, mass_kg: float) -> Aircraft:
    """The same airframe, loaded evenly to another mass."""
    model = aircraft.model
    model = model._replace(
        airframe=model.airframe.copy(), balance=model.balance.copy(), stores=model.stores.copy()
    )
    ratio = mass_kg / aircraft.mass_kg
    model.stores["mass_kg"] *= ratio
    for name, power in (("mass_kg", 1), ("inertia_kg_m2", 1), ("inverse_inertia", -1)):
        model.balance[name] *= ratio**power
    return dataclasses.replace(aircraft, model=model, traits=calibrate(model))


def _missing_coordinates(file: AircraftFile) -> list[str]:
    """`read_aircraft` leaves none, but a damaged replay may."""
    names = {name for each in file.surface for name in each.airfoils}
    return [
        f"coordinates: has none for {name}."
        for name in sorted(names)
        if names_a_file(name) and name not in file.coordinates
    ]


def _surface_name(cut: Cut) -> str:
    return cut.half.surface.name or f"surface {cut.half.surface_index + 1}"


def _unit_lift_m_s(file: AircraftFile, reference: Reference | None) -> float:
    """For Reynolds numbers: the speed of level flight at a lift coefficient of 1."""
    if not reference:
        return 30.0 * math.sqrt(CRUISE_LIFT)
    loading_pa = file.mass.mass_kg * GRAVITY_M_S2 / reference.area_m2
    return math.sqrt(2 * loading_pa / SEA_LEVEL_DENSITY_KG_M3)


def _airframe(file: AircraftFile, shape: Shape, actuators: Records, hull: Records) -> Records:
    airframe = np.zeros(1, AIRFRAME)
    airframe["radius_m"] = max(shape.radius_m, np.linalg.norm(hull["position_m"], axis=1).max())
    airframe["flap_actuator"] = np.flatnonzero(actuators["demand"] == FLAPS).max(initial=-1)
    driven = sum(wheel.driven for wheel, _ in shape.wheels)
    airframe["drive_power_w"] = powerplant.drive_power_w(file) / max(driven, 1)
    airframe["drive_fuel_kg_s"] = powerplant.drive_fuel_kg_s(file)
    airframe["drive_numbers"] = powerplant.drive_numbers(file)
    retracting = [1 / wheel.retract_s for wheel in file.wheel if wheel.retract]
    airframe["gear_per_s"] = min(retracting, default=0.0)
    return airframe


def _balance(file: AircraftFile, shape: Shape) -> Records:
    balance, inertia = np.zeros(1, BALANCE), inertia_tensor(file.mass, shape)
    balance["mass_kg"] = file.mass.mass_kg
    balance["inertia_kg_m2"], balance["inverse_inertia"] = inertia, np.linalg.inv(inertia)
    return balance


def _set_strength(airframe: Records, file: AircraftFile, traits: Traits) -> None:
    """By default generous, and more so for a small aircraft, by the square-cube law."""
    usual_g = usual_m_s = math.inf
    if traits.stall_m_s:
        usual_g = 12 * max(500 / file.mass.mass_kg, 1) ** (1 / 3)
        usual_m_s = max(6 * traits.stall_m_s, 120)
    airframe["strongest_g"] = file.strength.positive_g or usual_g
    airframe["strongest_negative_g"] = file.strength.negative_g or -0.7 * airframe["strongest_g"]
    airframe["strongest_m_s"] = file.strength.airspeed_m_s or usual_m_s
