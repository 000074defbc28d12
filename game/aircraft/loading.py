"""Loading an aircraft: TOML, then a checked description, then a frozen model."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from game.aircraft import linkage
from game.aircraft.coupling import coupling_matrix
from game.aircraft.description import AircraftFile
from game.aircraft.inertia import inertia_tensor
from game.aircraft.shape import Shape, shape_of
from game.aircraft.strips import MOST_STRIPS, Cut, cut_strips, strip_records
from game.aircraft.traits import Traits, calibrate
from game.files import checking
from game.physics.records import AIRFRAME, ENGINE, ENGINE_CODES, FLAPS, Model, Records

_USUAL_TIP_SPEED_M_S = 250.0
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
        return any(given.input == control for part in self.file.surface for given in part.control)

    @property
    def cruise_m_s(self) -> float:
        """The true airspeed at which a flight starts, unless it is told another."""
        return self.file.cruise_m_s or self.traits.stall_m_s * (1.8 if self.file.engine else 1.5)


def load_aircraft(path: Path, coupled: bool = True) -> Aircraft:
    return build_aircraft(path, checking.load(path, AircraftFile), coupled)


def build_aircraft(path: Path, file: AircraftFile, coupled: bool = True) -> Aircraft:
    shape = shape_of(file)
    cuts, panels = cut_strips(shape.halves), linkage.find_panels(shape.halves)
    problems = linkage.powerless_controls(shape.halves)
    if len(cuts) > MOST_STRIPS:
        problems.append(f"surface: has {len(cuts)} strips in all; lower `strips` to {MOST_STRIPS}.")
    if len(panels) > MOST_PANELS:
        problems.append(f"surface: has {len(panels)} moving panels; the most is {MOST_PANELS}.")
    if problems:
        raise checking.file_error(path, problems)

    strips = strip_records(cuts)
    actuators, drives = linkage.actuators_and_drives(panels)
    model = Model(
        airframe=_airframe(file, shape, cuts, actuators),
        strips=strips,
        coupling=coupling_matrix(cuts, strips) if coupled else np.zeros((0, 0)),
        actuators=actuators,
        drives=drives,
        covers=linkage.cover_records(panels, cuts),
        engines=_engines(shape),
        hull_m=shape.hull_m,
    )
    return Aircraft(path, file, shape, panels, model, calibrate(model))


def _airframe(file: AircraftFile, shape: Shape, cuts: list[Cut], actuators: Records) -> Records:
    airframe = np.zeros(1, AIRFRAME)
    airframe["mass_kg"] = file.mass.mass_kg
    airframe["inertia_kg_m2"] = inertia_tensor(file.mass, shape)
    airframe["drag_area_m2"] = sum(shell.drag_area_m2() for shell in shape.shells)
    airframe["radius_m"] = shape.radius_m
    airframe["wing_strips"] = sum(cut.half.surface_index == 0 for cut in cuts)
    airframe["flap_actuator"] = next(iter(np.flatnonzero(actuators["demand"] == FLAPS)), -1)
    return airframe


def _engines(shape: Shape) -> Records:
    engines = np.zeros(len(shape.engines), ENGINE)
    for record, (engine, position_m) in zip(engines, shape.engines, strict=True):
        record["kind"] = ENGINE_CODES[engine.kind]
        record["position_m"] = position_m
        record["thrust_n"] = engine.thrust_n or 0.0
        if engine.propeller and engine.power_kw:
            diameter_m = engine.propeller.diameter_m
            usual_rpm = 60 * _USUAL_TIP_SPEED_M_S / (math.pi * diameter_m)
            record["power_w"] = 1000 * engine.power_kw
            record["rated_rev_s"] = (engine.rated_rpm or usual_rpm) / 60
            record["disc_area_m2"] = math.pi * diameter_m**2 / 4
            record["pitch_m"] = engine.propeller.pitch_m or 0.0
    return engines
