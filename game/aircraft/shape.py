"""An aircraft's parts, placed about its center of mass."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.aircraft.description import AircraftFile, Engine, Wheel
from game.aircraft.fuselage import Shell, shells_of
from game.aircraft.planform import Half, halves_of, placed
from game.physics.records import Floats


@dataclass(frozen=True, eq=False)
class Shape:
    center_m: Floats  # the center of mass, from the file's datum
    halves: list[Half]
    shells: list[Shell]
    engines: list[tuple[Engine, Floats]]
    wheels: list[tuple[Wheel, Floats]]

    @property
    def wing(self) -> list[Half]:
        return [half for half in self.halves if half.surface_index == 0]

    @cached_property
    def extremes_m(self) -> Floats:
        """The outermost points of every part, and the center of mass."""
        points = [np.zeros(3), *(position for _, position in self.wheels)]
        for half in self.halves:
            points += [half.point_m(place, share) for place in half.fractions for share in (0, 1)]
        for shell in self.shells:
            rings = shell.skin_m(shell.centers_m[:, 0], np.arange(4) * np.pi / 2)
            points += list(rings.reshape(-1, 3))
        for engine, position in self.engines:
            if engine.propeller:
                tips = np.array([[0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]])
                points += list(position + tips * engine.propeller.diameter_m / 2)
        return np.unique(np.array(points), axis=0)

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
            for half in halves_of(surface, index, center_m)
        ],
        [shell for body in file.body for shell in shells_of(body, center_m)],
        [
            (engine, position)
            for engine in file.engine
            if not engine.drives_wheels
            for position in placed(engine.position_m or file.mass.center_m, engine.mirror, center_m)
        ],
        [
            (wheel, position)
            for wheel in file.wheel
            for position in placed(wheel.position_m, wheel.mirror, center_m)
        ],
    )
