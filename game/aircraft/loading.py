"""Loading an aircraft: TOML, then a checked description, then a frozen model."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from game.aircraft import linkage, powerplant
from game.aircraft.coupling import coupling_matrix
from game.aircraft.description import AircraftFile
from game.aircraft.hull import hull_records
from game.aircraft.inertia import inertia_tensor
from game.aircraft.shape import Shape, shape_of
from game.aircraft.strips import MOST_STRIPS, Cut, cut_strips, strip_records
from game.aircraft.traits import Traits, calibrate
from game.aircraft.undercarriage import wheel_records
from game.files import checking
from game.physics.records import AIRFRAME, BALANCE, FLAPS, Model, Records

MOST_PANELS = 160


@dataclass(frozen=True, eq=False)
class Aircraft:
    path: Path
    file: AircraftFile
    shape: Shape
    panels: list[linkage.Panel]
    model: Model
    traits: Traits

    @property
    def name(self) -> str:
        return self.file.name or self.path.stem

    def has(self, control: str) -> bool:
        if control in ("brake", "gear"):
            return any(
                each.retract if control == "gear" else each.brake for each in self.file.wheel
            )
        return any(given.input == control for part in self.file.surface for given in part.control)

    @property
    def is_car(self) -> bool:
        return bool(self.file.wheel) and not self.traits.stall_m_s

    @cached_property
    def legs_m(self) -> float:
        """How far the lowest wheel hangs under the center of mass."""
        return float(self.model.wheels["bottom_m"][:, 2].max(initial=0))

    @property
    def approach_m_s(self) -> float:
        """Indicated, with full flaps."""
        return 1.3 * self.traits.stall_flaps_m_s

    @property
    def cruise_m_s(self) -> float:
        """The true airspeed at which a flight starts, unless it is told another."""
        return self.file.cruise_m_s or self.traits.stall_m_s * (1.8 if self.file.engine else 1.5)


def load_aircraft(path: Path, coupled: bool = True) -> Aircraft:
    return build_aircraft(path, checking.load(path, AircraftFile), coupled)


def build_aircraft(path: Path, file: AircraftFile, coupled: bool = True) -> Aircraft:
    shape = shape_of(file)
    cuts, panels = cut_strips(shape.halves), linkage.find_panels(shape.halves)
    problems = linkage.powerless_controls(shape.halves) + powerplant.idle_engines(file)
    if len(cuts) > MOST_STRIPS:
        problems.append(f"surface: has {len(cuts)} strips in all; lower `strips` to {MOST_STRIPS}.")
    if len(panels) > MOST_PANELS:
        problems.append(f"surface: has {len(panels)} moving panels; the most is {MOST_PANELS}.")
    if problems:
        raise checking.file_error(path, problems)

    strips, engines = strip_records(cuts, shape.halves), powerplant.engine_records(shape)
    actuators, drives = linkage.actuators_and_drives(panels)
    balance, wheels = _balance(file, shape), wheel_records(shape, file.mass.mass_kg)
    hull = hull_records(shape, balance, wheels)
    model = Model(
        airframe=_airframe(file, shape, cuts, actuators, hull),
        balance=balance,
        strips=strips,
        coupling=coupling_matrix(cuts, strips) if coupled else np.zeros((0, 0)),
        wash=powerplant.wash_matrix(engines, cuts),
        actuators=actuators,
        drives=drives,
        covers=linkage.cover_records(panels, cuts),
        engines=engines,
        wheels=wheels,
        hull=hull,
    )
    traits = calibrate(model)
    _set_strength(model.airframe, file, traits)
    return Aircraft(path, file, shape, panels, model, traits)


def _airframe(
    file: AircraftFile, shape: Shape, cuts: list[Cut], actuators: Records, hull: Records
) -> Records:
    airframe = np.zeros(1, AIRFRAME)
    airframe["drag_area_m2"] = sum(shell.drag_area_m2() for shell in shape.shells)
    airframe["radius_m"] = max(shape.radius_m, np.linalg.norm(hull["position_m"], axis=1).max())
    airframe["wing_strips"] = sum(cut.half.surface_index == 0 for cut in cuts)
    airframe["flap_actuator"] = next(iter(np.flatnonzero(actuators["demand"] == FLAPS)), -1)
    driven = sum(wheel.driven for wheel, _ in shape.wheels)
    airframe["drive_power_w"] = powerplant.drive_power_w(file) / max(driven, 1)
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
