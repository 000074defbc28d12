"""Sizing each wheel's spring and tire from the load that it carries."""

import itertools
import math

import numpy as np

from game.aircraft.planform import unit
from game.aircraft.shape import Shape
from game.physics.air import GRAVITY_M_S2
from game.physics.records import WHEEL, Floats, Records

_USUAL_SAG_M = 0.062  # which bounces at 2 Hz; a short leg gets less
_TRAVEL_PER_SAG = 4.0
_CORNERING_PER_RAD = 11.0  # side force over load
_RELAXATION_PER_RADIUS = 0.6
# Steered through springs, a caster yields: it corners softly, and swivels before it slides.
_SPRUNG_CORNERING_SHARE, _SPRUNG_SIDE_SHARE, _FREE_SIDE_SHARE = 0.2, 0.55, 0.03
_TOUCHING_SHARE = 0.15  # of the height: a wheel this near the ground touches once the others sag
_USUAL_DRIVE_G = 0.35


def resting_plane(bottoms_m: Floats) -> tuple[Floats, float]:
    """The ground that the wheels stand on: its downward normal, and its depth under the center."""
    if not len(bottoms_m):
        return np.array([0.0, 0.0, 1.0]), 0.0
    middle_m = bottoms_m.mean(axis=0)
    offsets_m = bottoms_m - middle_m
    slopes = np.linalg.lstsq(offsets_m[:, :2], offsets_m[:, 2], rcond=1e-6)[0]
    down = np.append(-slopes, 1.0) / math.sqrt(1 + slopes @ slopes)
    if np.ptp(bottoms_m @ down) < 1e-9 or len(bottoms_m) < 4:
        return down, float(middle_m @ down)
    # They don't all touch, so take the three that leave the center of mass lowest and inside them.
    corners_m = np.array(list(itertools.combinations(bottoms_m, 3)))
    normals = unit(np.cross(corners_m[:, 1] - corners_m[:, 0], corners_m[:, 2] - corners_m[:, 0]))
    normals *= np.sign(normals[:, 2:])
    depths_m = np.sum(normals * corners_m[:, 0], axis=1)
    turns = np.einsum("tij,tj->ti", np.cross(corners_m, np.roll(corners_m, 1, axis=1)), normals)
    fits = (normals[:, 2] > 0.7) & ((normals @ bottoms_m.T).max(axis=1) < depths_m + 1e-9)
    if not fits.any():
        return down, float(middle_m @ down)
    outside = (turns.min(axis=1) < -1e-9) & (turns.max(axis=1) > 1e-9)
    best = np.where(fits, depths_m + 1e4 * outside, np.inf).argmin()
    return normals[best], float(depths_m[best])


def load_shares(bottoms_m: Floats) -> Floats:
    """The most even shares of the weight that balance. A negative one means that it tips."""
    down, depth_m = resting_plane(bottoms_m)
    touching = bottoms_m @ down > depth_m - _TOUCHING_SHARE * abs(depth_m) - 1e-9
    arms_m = np.cross(bottoms_m, down)
    scaled = arms_m / max(np.abs(arms_m).max(), 1e-9)
    equations = np.vstack([np.full(len(bottoms_m), 1e3), scaled.T]) * touching
    shares: Floats = np.linalg.lstsq(equations, np.array([1e3, 0, 0, 0]), rcond=1e-9)[0]
    return shares


def wheel_records(shape: Shape, mass_kg: float) -> Records:
    wheels = np.zeros(len(shape.wheels), WHEEL)
    if not len(wheels):
        return wheels
    bottoms_m = np.array([bottom_m for _, bottom_m in shape.wheels])
    shares = np.clip(load_shares(bottoms_m), 0.15 / len(wheels), 1.0)
    # The two of a pair are alike, whichever one it rests on.
    shares = np.array(
        [max(shares[[each is wheel for each, _ in shape.wheels]]) for wheel, _ in shape.wheels]
    )
    height_m = max(resting_plane(bottoms_m)[1], 0.05 * shape.radius_m, 0.01)
    fixed_m = [at_m[0] for wheel, at_m in shape.wheels if not (wheel.steer_deg or wheel.caster)]
    pivot_m = float(np.mean(fixed_m)) if fixed_m else 0.0
    driven = sum(wheel.driven for wheel, _ in shape.wheels)

    for record, (wheel, bottom_m), share in zip(wheels, shape.wheels, shares, strict=True):
        carried_kg = share * mass_kg
        load_n = carried_kg * GRAVITY_M_S2
        radius_m = wheel.radius_m or 0.18 * height_m * min(0.4 + 3 * share, 1)
        spring_n_m = wheel.spring_n_m or load_n / min(_USUAL_SAG_M, 0.05 * height_m)
        if wheel.frequency_hz:
            spring_n_m = carried_kg * (math.tau * wheel.frequency_hz) ** 2
        record["bottom_m"], record["radius_m"] = bottom_m, radius_m
        record["spring_n_m"] = spring_n_m
        record["damper_n_s_m"] = 2 * wheel.damping_ratio * math.sqrt(spring_n_m * carried_kg)
        record["travel_m"] = wheel.travel_m or _TRAVEL_PER_SAG * load_n / spring_n_m
        record["stowage_m"] = max(bottom_m[2] - radius_m, 2 * radius_m) if wheel.retract else 0.0
        record["strongest_m_s"] = wheel.max_sink_m_s

        # A wheel behind the fixed ones must turn the other way.
        wheelbase_m = bottom_m[0] - pivot_m or shape.radius_m or 1.0
        record["wheelbase_m"] = wheelbase_m
        record["steer_rad"] = math.copysign(math.radians(wheel.steer_deg), wheelbase_m)
        relaxation_m = _RELAXATION_PER_RADIUS * radius_m
        record["tire_n_m"] = _CORNERING_PER_RAD * load_n / relaxation_m
        record["tire_n_s_m"] = math.sqrt(record["tire_n_m"] * carried_kg)
        record["relaxation_m"], record["side_share"] = relaxation_m, 1.0
        if bool(wheel.steer_deg and shape.halves) if wheel.caster is None else wheel.caster:
            record["relaxation_m"] *= _SPRUNG_CORNERING_SHARE
            record["side_share"] = _SPRUNG_SIDE_SHARE if wheel.steer_deg else _FREE_SIDE_SHARE
        record["static_grip"], record["kinetic_grip"] = wheel.grips
        record["rolling_resistance"], record["skid"] = wheel.rolling_resistance, wheel.skid

        if wheel.brake or wheel.skid:
            record["brake_n"] = (wheel.brake_torque_nm or math.inf) / radius_m
        record["left_share"] = 0.5 - 0.5 * np.sign(round(bottom_m[1] + shape.center_m[1], 6))
        if wheel.driven:
            usual_nm = _USUAL_DRIVE_G * GRAVITY_M_S2 * mass_kg * radius_m / driven
            record["drive_n"] = (wheel.drive_torque_nm or usual_nm) / radius_m
    return wheels
