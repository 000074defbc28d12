"""Engines, and the strips that their propellers blow over."""

import math

import numpy as np

from game.aircraft.description import AircraftFile
from game.aircraft.shape import Shape
from game.aircraft.strips import Cut
from game.physics.records import ENGINE, ENGINE_CODES, Floats, Records

_USUAL_TIP_SPEED_M_S = 250.0
_USUAL_DRIVE_W_KG = 50.0
# Friction on the fuselage and mixing take this share of the wash for each diameter behind it.
_WASH_LOSS_PER_DIAMETER = 0.08


def engine_records(shape: Shape) -> Records:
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


def drive_power_w(file: AircraftFile) -> float:
    """For all the driven wheels together."""
    motors = [engine for engine in file.engine if engine.drives_wheels]
    given_w = sum(1000 * (engine.power_kw or 0) * (1 + engine.mirror) for engine in motors)
    return given_w or _USUAL_DRIVE_W_KG * file.mass.mass_kg


def idle_engines(file: AircraftFile) -> list[str]:
    """Problems with engines that have nothing to turn."""
    return [
        f"engine {number}: has nothing to turn; give it a `propeller`, or a wheel `driven = true`."
        for number, engine in enumerate(file.engine, start=1)
        if engine.drives_wheels and not any(wheel.driven for wheel in file.wheel)
    ]


def wash_matrix(engines: Records, cuts: list[Cut]) -> Floats:
    """[engine, strip]. The stream speeds up behind the disc, to twice its speed there."""
    wash = np.zeros((len(engines), len(cuts)))
    for index, cut in enumerate(cuts):
        ends_m = [cut.half.point_m(edge, 0.5) for edge in (cut.start, cut.end)]
        points_m = np.linspace(ends_m[0], ends_m[1], 17)[1::2]
        for number in np.flatnonzero(engines["disc_area_m2"]):
            radius_m = math.sqrt(engines[number]["disc_area_m2"] / math.pi)
            offsets = (engines[number]["position_m"] - points_m) / radius_m
            behind, aside = offsets[:, 0], np.hypot(offsets[:, 1], offsets[:, 2])
            growth = 1 + behind / np.hypot(behind, 1)
            kept = np.exp(-_WASH_LOSS_PER_DIAMETER * np.abs(behind) / 2)
            wash[number, index] = np.mean(growth * kept * np.clip((1.2 - aside) / 0.5, 0, 1))
    return wash
