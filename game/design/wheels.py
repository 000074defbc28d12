"""Placing an undercarriage, by the usual angles round the center of mass."""

import math

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.aircraft.undercarriage import resting_plane
from game.analysis.advice import wheel_advice
from game.design.anatomy import fuselage
from game.design.edits import Edits
from game.design.solving import rebuilt, rounded_m
from game.errors import UserError
from game.files.schema import Keys
from game.physics.records import Floats
from game.units import significant

# The main wheels' angle from under the center of mass, and how far the nose can rise.
_TIP_BACK, _TAILDRAGGER_LEAD, _ROTATION, _SITTING = np.tan(np.radians([15, 20, 11, 10])).tolist()
_PROPELLER_ROTATION, _WING_DROP = np.tan(np.radians([15, 5])).tolist()
_PROPELLER_CLEARANCE = 0.16  # of its diameter, with the legs unloaded
_TRACK_PER_HEIGHT, _NOSE_LOAD = 0.9, 0.17


def propeller_clearances_m(aircraft: Aircraft) -> dict[int, float]:
    """By the engine's place in the file: the least, parked and with the tail up, on sagged legs."""
    wheels, found = aircraft.model.wheels, dict[int, float]()
    if not len(wheels):
        return found
    down, depth_m = resting_plane(wheels["bottom_m"])
    main = wheels[wheels["spring_n_m"].argmax()]
    grounds = [(down, depth_m)]
    if aircraft.on_tailwheel:
        grounds.append((np.array([0.0, 0, 1]), float(main["bottom_m"][2])))
    sag_m = min(main["travel_m"] / 4, 0.05 * abs(depth_m))
    for engine, hub_m, axes, *_ in aircraft.shape.engines:
        if not engine.propeller:
            continue
        index = aircraft.file.index_of(engine)
        for down, depth_m in grounds:
            reach_m = engine.propeller.diameter_m / 2 * math.hypot(*axes[1:] @ down)
            gap_m = depth_m - sag_m - float(hub_m @ down) - reach_m
            found[index] = min(found.get(index, math.inf), gap_m)
    return found


def place_wheels(aircraft: Aircraft) -> Edits:
    """Those that it has are moved if that will do, and otherwise replaced."""
    wheels = aircraft.file.wheel
    if wheels and _stands_well(rebuilt(aircraft, moved := _moved(aircraft))):
        return moved
    new = undercarriage(aircraft)
    edits: Edits = {("wheel", at): None for at in reversed(range(len(new), len(wheels)))}
    edits |= {("wheel", at): wheel for at, wheel in enumerate(new)}
    if not _stands_well(rebuilt(aircraft, edits)):
        raise UserError("No undercarriage fits under it. Is the center of mass inside it?")
    return edits


def _stands_well(aircraft: Aircraft) -> bool:
    return not wheel_advice(aircraft) and all(
        gap_m > 0 for gap_m in propeller_clearances_m(aircraft).values()
    )


def _moved(aircraft: Aircraft) -> Edits:
    """Only what is out of the usual range changes."""
    shape, wheels = aircraft.shape, aircraft.file.wheel
    places_m = np.array([wheel.position_m for wheel in wheels]) - shape.center_m
    rolling = [at for at, wheel in enumerate(wheels) if not wheel.skid] or list(range(len(wheels)))
    chief = max(
        rolling, key=lambda at: (wheels[at].brake, wheels[at].mirror, -abs(places_m[at, 0]))
    )
    aside_m = places_m[:, 0] - places_m[chief, 0]
    mains = [at for at in rolling if abs(aside_m[at]) <= 0.12 * np.ptp(places_m[:, 0])]
    tricycle = any(aside_m[at] > 0 for at in rolling if at not in mains)
    new_m = places_m.copy()

    wanted_m = [
        _PROPELLER_CLEARANCE / 2 * propeller.diameter_m - gap_m
        for at, gap_m in propeller_clearances_m(aircraft).items()
        if (propeller := aircraft.file.engine[at].propeller) and gap_m < 0.03 * propeller.diameter_m
    ]
    belly_m = aircraft.model.hull["position_m"][:, 2].max()
    if places_m[chief, 2] < belly_m:
        wanted_m.append(belly_m + 0.03 * shape.radius_m - places_m[chief, 2])
    new_m[:, 2] += max(wanted_m, default=0.0)

    height_m, forward_m = new_m[chief, 2], float(new_m[mains, 0].mean())
    lead = -_TIP_BACK if tricycle else _TAILDRAGGER_LEAD
    if not 0.6 < forward_m / (lead * height_m) < 1.7:
        new_m[mains, 0] += lead * height_m - forward_m
    if np.abs(new_m[mains, 1]).max() < 0.55 * height_m:
        for at in mains:
            if wheels[at].mirror:
                new_m[at, 1] = _TRACK_PER_HEIGHT * height_m
    return {
        ("wheel", at, "position_m", axis): rounded_m(
            new_m[at, axis] + shape.center_m[axis], shape.radius_m / 2
        )
        for at, axis in np.argwhere(new_m != places_m).tolist()
    }


def undercarriage(
    aircraft: Aircraft, tailwheel: bool = False, tire: float = 1.0, **keys: bool
) -> list[Keys]:
    """Two main wheels and a steered one. `tire` scales them, and `keys` go to the large ones."""
    shape, mass_kg = aircraft.shape, aircraft.mass_kg
    # Tires grow as about the 0.3 power of their load, from a model's 2 cm to a trainer's 22.
    radius_m = tire * 0.027 * mass_kg**0.3
    points_m = aircraft.model.hull["position_m"].copy()
    points_m[:, 2] += 0.3 * radius_m
    tips_m = np.reshape(
        [
            hub_m + np.array([0, 0, (0.5 + _PROPELLER_CLEARANCE) * engine.propeller.diameter_m])
            for engine, hub_m, *_ in shape.engines
            if engine.propeller
        ],
        (-1, 3),
    )
    belly_m = max(float(points_m[:, 2].max()), 0.0)
    height_m = max(belly_m + (1.7 if shape.engines else 1.0) * radius_m, *tips_m[:, 2], 0)
    for _ in range(8):
        track_m = max(_TRACK_PER_HEIGHT * height_m, 0.16 * shape.radius_m)
        main_m = height_m * (_TAILDRAGGER_LEAD if tailwheel else -_TIP_BACK)
        needs_m = [points_m[:, 2] + (np.abs(points_m[:, 1]) - track_m) * _WING_DROP]
        if not tailwheel:
            needs_m.append(points_m[:, 2] + (main_m - points_m[:, 0]) * _ROTATION)
            needs_m.append(tips_m[:, 2] + (main_m - tips_m[:, 0]) * _PROPELLER_ROTATION)
        height_m = max(height_m, float(np.concatenate(needs_m).max()))

    central_m = _keel_m(aircraft)
    if tailwheel:
        end_m = central_m[central_m[:, 0] < 0.9 * central_m[:, 0].min()]
        aft_m, down_m = 0.95 * float(end_m[:, 0].min()), float(end_m[:, 2].max()) + 0.9 * radius_m
        height_m = max(height_m, down_m + (main_m - aft_m) * _SITTING)
        main_m, track_m = height_m * _TAILDRAGGER_LEAD, max(track_m, _TRACK_PER_HEIGHT * height_m)
        third = "tail", (aft_m, 0, down_m), 0.4 * radius_m / tire
    else:
        nose_m = min(0.72 * float(central_m[:, 0].max()), -1.6 * main_m / _NOSE_LOAD)
        # Its leg is a little longer, so that it stands level once it has sagged.
        third = "nose", (max(nose_m, -3 * main_m), 0, 1.03 * height_m), 0.82 * radius_m

    def wheel(name: str, at_m: tuple[float, float, float], own_m: float) -> Keys:
        place_m = np.add(at_m, shape.center_m * (1, 0, 1))
        return {
            "name": name,
            "position_m": [rounded_m(each, shape.radius_m / 2) for each in place_m],
            "radius_m": significant(own_m, 2),
        }

    return [
        wheel("main", (main_m, track_m, height_m), radius_m)
        | {"mirror": True, "brake": True, **keys},
        wheel(*third) | ({"steer_deg": 25} if tailwheel else {"steer_deg": 15, **keys}),
    ]


def _keel_m(aircraft: Aircraft) -> Floats:
    """Points along the bottom of the fuselage, or of whatever lies in the middle."""
    if body := fuselage(aircraft.shape):
        return body.skin_m(body.centers_m[:, 0], np.zeros(1))[:, 0]
    points_m = aircraft.model.hull["position_m"]
    out_m = np.abs(points_m[:, 1])
    keel_m: Floats = points_m[out_m <= out_m.min() + 0.1 * aircraft.shape.radius_m]
    return keel_m
