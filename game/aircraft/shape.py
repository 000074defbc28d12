"""An aircraft's parts, placed about its center of mass."""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.aircraft.description import AircraftFile, Engine, FinishName, Wheel
from game.aircraft.fuselage import Shell, shells_of
from game.aircraft.joints import Joint, Sheet, carry_throughs, joints_of, sheets_of
from game.aircraft.planform import MIRROR, RIGHT, Half, halves_of, placed
from game.physics.records import Floats


class Reference(NamedTuple):
    area_m2: float
    span_m: float
    chord_m: float


class Mount(NamedTuple):
    """One engine, or its mirror image, in its place."""

    engine: Engine
    position_m: Floats
    axes: Floats  # rows: along its shaft, and across it toward the right and down
    spin: int  # 1 if its propeller turns clockwise from behind, else −1
    number: int  # from 1, in the file's order


@dataclass(frozen=True, eq=False)
class Shape:
    center_m: Floats  # the center of mass, from the file's datum
    halves: list[Half]
    shells: list[Shell]
    engines: list[Mount]
    wheels: list[tuple[Wheel, Floats]]
    finish: FinishName | None  # of every part that has none

    @cached_property
    def carry_throughs(self) -> list[Half]:
        return carry_throughs(self.halves, self.shells)

    @cached_property
    def joints(self) -> list[Joint]:
        return joints_of(self.halves + self.carry_throughs, self.shells)

    @cached_property
    def wake_joints(self) -> list[Joint]:
        """Those at which surfaces share their trailing vortices."""
        return [
            (one, other)
            for one, other in self.joints
            if (one.half.surface.joined and other.half.surface.joined)
            or self.sheet_of[one.half] is self.sheet_of[other.half]
        ]

    @cached_property
    def sheet_of(self) -> dict[Half, Sheet]:
        return {half: sheet for sheet in self.sheets for half in sheet.halves}

    @cached_property
    def sheets(self) -> list[Sheet]:
        return sheets_of(self.halves + self.carry_throughs)

    @cached_property
    def wing(self) -> list[Half]:
        """The first surface, and all that follow on from it."""
        sheets = [each.halves for each in self.sheets]
        own = {half for each in sheets if any(h.surface_index == 0 for h in each) for half in each}
        return [half for half in self.halves + self.carry_throughs if half in own]

    @cached_property
    def reference(self) -> Reference | None:
        """The wing's area and span as seen from above, and its mean aerodynamic chord."""
        if not self.wing:
            return None
        widths_m = np.abs(
            np.concatenate([np.diff(half.leading_edges_m[:, 1]) for half in self.wing])
        )
        span_m = np.ptp(np.concatenate([half.leading_edges_m[:, 1] for half in self.wing]))
        if widths_m.sum() < 0.1 * sum(half.length_m for half in self.wing):  # it is a fin
            span_m = self.wing[0].length_m
            widths_m = np.concatenate(
                [np.diff(half.fractions) * half.length_m for half in self.wing]
            )
        inner_m = np.concatenate([half.chords_m[:-1] for half in self.wing])
        outer_m = np.concatenate([half.chords_m[1:] for half in self.wing])
        area_m2 = widths_m @ (inner_m + outer_m) / 2
        chord_m = widths_m @ (inner_m**2 + inner_m * outer_m + outer_m**2) / (3 * area_m2)
        return Reference(float(area_m2), float(span_m), float(chord_m))

    @cached_property
    def extremes_m(self) -> Floats:
        """The outermost points of every part, and the center of mass."""
        points = [np.zeros(3), *(position for _, position in self.wheels)]
        for half in self.halves:
            points += [half.point_m(place, share) for place in half.fractions for share in (0, 1)]
        for shell in self.shells:
            rings = shell.skin_m(shell.centers_m[:, 0], np.arange(4) * np.pi / 2)
            points += list(rings.reshape(-1, 3))
        for engine, position, axes, *_ in self.engines:
            if engine.propeller:
                tips = np.vstack([axes[1:], -axes[1:]])
                points += list(position + tips * engine.propeller.diameter_m / 2)
        return np.unique(np.array(points), axis=0)

    @cached_property
    def skin_m(self) -> Floats:
        """Points all over its bodies and surfaces."""
        points = [shell.skin_patches()[0] for shell in self.shells]
        for half in self.halves:
            places = itertools.product(np.linspace(0, 1, 17).tolist(), (0.1, 0.5, 0.9))
            points.append(np.array([half.point_m(*place) for place in places]))
        return np.concatenate(points)

    @cached_property
    def radius_m(self) -> float:
        return float(np.linalg.norm(self.extremes_m, axis=1).max())


def shape_of(file: AircraftFile) -> Shape:
    center_m = np.array(file.mass.center_m)
    return Shape(
        center_m,
        [
            half
            for index, surface in enumerate(file.surface)
            for half in halves_of(surface, index, center_m, file.coordinates)
        ],
        [shell for body in file.body for shell in shells_of(body, center_m)],
        [
            mount
            for number, each in numbered_engines(file)
            if not each.drives_wheels
            for mount in _mounts(each, number, file)
        ],
        [
            (wheel, position)
            for wheel in file.wheel
            for position in placed(wheel.position_m, wheel.mirror, center_m)
        ],
        file.finish,
    )


def numbered_engines(file: AircraftFile) -> list[tuple[int, Engine]]:
    """A mirror image has the number after its original's."""
    firsts = itertools.accumulate((1 + engine.mirror for engine in file.engine), initial=1)
    return list(zip(firsts, file.engine, strict=False))


def _mounts(engine: Engine, number: int, file: AircraftFile) -> list[Mount]:
    down_rad, right_rad = map(math.radians, (engine.down_thrust_deg, engine.right_thrust_deg))
    tilted = np.array([math.cos(down_rad), 0, math.sin(down_rad)])
    shaft = math.cos(right_rad) * tilted + math.sin(right_rad) * RIGHT
    below = np.cross(tilted, RIGHT)
    spin = -1 if engine.propeller and not engine.propeller.clockwise else 1
    center_m = file.mass.center_m
    places_m = placed(engine.position_m or center_m, engine.mirror, np.array(center_m))
    return [
        Mount(engine, place_m, np.array([along, np.cross(below, along), below]), way, own)
        for place_m, along, way, own in zip(
            places_m, (shaft, shaft * MIRROR), (spin, -spin), (number, number + 1), strict=False
        )
    ]
