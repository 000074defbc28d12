"""Struts, wheels and propellers."""

import numpy as np

from game.aircraft.description import Propeller
from game.aircraft.mesh.builder import BLADE, DISC, MATTE, Builder, Finish, Joint, ellipse, finish
from game.aircraft.planform import FORWARD, unit
from game.physics.records import Floats

_RIGHT, _DOWN = np.array([0.0, 1.0, 0.0]), np.array([0.0, 0.0, 1.0])
_BLADE_COLOR = "#24262b"
# Across a tire: the offset along its axle and the radius there, both in radii.
_TIRE = (
    (-0.28, 0.45),
    (-0.36, 0.7),
    (-0.24, 0.94),
    (0, 1),
    (0.24, 0.94),
    (0.36, 0.7),
    (0.28, 0.45),
)


def add_strut(builder: Builder, from_m: Floats, to_m: Floats, width_m: float, look: Finish) -> None:
    """Streamlined, with its width along the airflow."""
    along = unit(to_m - from_m)
    thin = unit(np.cross(along, FORWARD if abs(along[0]) < 0.95 else _DOWN))
    wide = np.cross(along, thin)
    rings = [ellipse(end, wide * width_m / 2, thin * width_m / 4, 8) for end in (from_m, to_m)]
    builder.solid(np.array(rings), look)


def add_wheel(builder: Builder, axle_m: Floats, radius_m: float) -> None:
    rings = [
        ellipse(axle_m + _RIGHT * side * radius_m, *np.array([FORWARD, _DOWN]) * size * radius_m)
        for side, size in _TIRE
    ]
    builder.loft(np.array(rings), finish("#1c1c1e", MATTE))
    builder.cap(rings[0], -_RIGHT, finish("#b9bcc2"))
    builder.cap(rings[-1], _RIGHT, finish("#b9bcc2"))


def add_propeller(builder: Builder, propeller: Propeller, joint: Joint, usual_color: str) -> None:
    radius_m, hub_m = propeller.diameter_m / 2, joint.pivot_m
    pitch_m = propeller.pitch_m or 0.7 * propeller.diameter_m
    for angle in np.arange(propeller.blades) * 2 * np.pi / propeller.blades:
        outward = np.cos(angle) * _RIGHT + np.sin(angle) * _DOWN
        rings = []
        for reach, width in ((0.08, 0.035), (0.3, 0.07), (0.6, 0.075), (0.9, 0.05), (1, 0.015)):
            twist = np.arctan2(pitch_m, 2 * np.pi * reach * radius_m)
            chord = np.cos(twist) * np.cross(FORWARD, outward) + np.sin(twist) * FORWARD
            axes = np.array([chord, 0.2 * np.cross(outward, chord)]) * width * radius_m
            rings.append(ellipse(hub_m + outward * reach * radius_m, axes[0], axes[1], 6))
        builder.solid(np.array(rings), finish(_BLADE_COLOR, BLADE), joint)

    # The spinner points away from the aircraft, so a pusher's points aft.
    pointing = FORWARD * (1 if hub_m[0] >= 0 else -1)
    cone = [
        ellipse(hub_m + pointing * along * radius_m, *np.array([_RIGHT, _DOWN]) * size * radius_m)
        for along, size in ((-0.08, 0.16), (0.05, 0.15), (0.17, 0.11), (0.26, 0.055), (0.3, 0.005))
    ]
    builder.solid(np.array(cone), finish(propeller.spinner_color or usual_color), joint)


def add_propeller_disc(builder: Builder, propeller: Propeller, joint: Joint) -> None:
    """What is seen in place of turning blades."""
    radius_m = propeller.diameter_m / 2
    rim_m = ellipse(joint.pivot_m, _RIGHT * radius_m, _DOWN * radius_m, 32)
    # The shader finds its place on the disc from these, which stand where a color would.
    builder.cap(rim_m, FORWARD, (radius_m, propeller.blades, 0, DISC), joint)
