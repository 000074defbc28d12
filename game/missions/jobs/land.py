"""A world, as the planner of jobs looks at it. A place is north + east·j, in metres."""

import cmath
import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.missions.skyline import cover_at, tall_solids, tops_m, wooded
from game.missions.words import plain_name
from game.physics.records import Floats
from game.physics.scenery import TREE_CELL_M, list_trees
from game.world.description import Weather
from game.world.places import NamedPlace, named_places
from game.world.world import World

Places = NDArray[np.complexfloating[Any, Any]]
_COMPASS = "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"
_WIDEST_M = 40_000.0  # of the part in which jobs lie, in a world that is larger


def rows_of(places_m: Places | Sequence[complex]) -> Floats:
    return np.ascontiguousarray(places_m, complex).reshape(-1).view(float).reshape(-1, 2)


def as_place(north_and_east_m: Floats) -> complex:
    return complex(*north_and_east_m[:2].tolist())


def disc_m(middle_m: complex, radius_m: float, rings: int = 6) -> Places:
    spokes = np.exp(1j * np.linspace(0, math.tau, 4 * rings, endpoint=False))
    return np.asarray(middle_m + np.outer(np.linspace(0, radius_m, rings + 1), spokes).ravel())


class Land:
    """Altitudes are rounded, so that another processor's last digits make no other job."""

    def __init__(self, world: World) -> None:
        self.world, self.looks = world, 0  # which are the cost of planning
        self.reach_m = min(world.period_m, *world.mapped_m, _WIDEST_M) / 2  # from the origin

    @cached_property
    def places(self) -> list[NamedPlace]:
        return named_places(self.world)

    def ground_m(self, places_m: Places) -> Floats:
        return self.world.ground_m(rows_of(places_m)).round(1).reshape(places_m.shape)

    def ground_at_m(self, place_m: complex) -> float:
        return float(self.ground_m(np.array([place_m]))[0])

    def tops_m(self, places_m: Places, berth_m: float = 0.0, houses: bool = False) -> Floats:
        """Of the ground and the woods; with a berth, of what is taller than a tree too."""
        self.looks += 1
        found_m = tops_m(
            self.world, rows_of(places_m), berth_m, None if houses else tall_solids(self.world)
        )
        return found_m.round().reshape(places_m.shape)

    def wet(self, places_m: Places) -> NDArray[np.bool_]:
        under = cover_at(self.world, rows_of(places_m))[:, 2] < 120
        return under.reshape(places_m.shape) & (not self.world.paved)

    def wooded(self, places_m: Places) -> NDArray[np.bool_]:
        return wooded(self.world, rows_of(places_m)).reshape(places_m.shape)

    def farmed(self, places_m: Places) -> NDArray[np.bool_]:
        farmland = cover_at(self.world, rows_of(places_m))[:, 1] > 128
        return farmland.reshape(places_m.shape) & ~self.wooded(places_m)

    def open(self, places_m: Places) -> NDArray[np.bool_]:
        return ~self.wet(places_m) & ~self.wooded(places_m)

    def off_airfields(self, places_m: Places, by_m: float) -> NDArray[np.bool_]:
        clear = np.ones(len(places_m), bool)
        for strip in self.world.runways[::2]:
            clear &= strip.footprint.distances_m(rows_of(places_m), self.world.period_m) > by_m
        return clear

    def trees(self, middle_m: complex, reach_m: float) -> tuple[Places, Floats]:
        """Each one's place, and the altitude of its top."""
        side = math.ceil(2 * reach_m / TREE_CELL_M)
        corner = (middle_m - complex(reach_m, reach_m)) / TREE_CELL_M
        rows, environment = np.empty((side**2, 4)), self.world.environment(Weather())
        rows = rows[: list_trees(environment, round(corner.real), round(corner.imag), side, rows)]
        return rows[:, 0] + 1j * rows[:, 1], (rows[:, 2] + rows[:, 3]).round()

    def where(self, place_m: complex, from_m: complex, from_name: str) -> str:
        """Such as "near Ashby", or "3 km north of Meadow"."""
        near = [(abs(as_place(each.place_m) - place_m), each.name) for each in self.places]
        if near and min(near)[0] < 1800:
            return f"near {plain_name(min(near)[1])}"
        eighths = round(4 * cmath.phase(place_m - from_m) / math.pi) % 8
        way = _COMPASS[eighths]
        return f"{max(abs(place_m - from_m) / 1000, 1):.0f} km {way} of {from_name}"
