"""Squares of the land round the camera, each made when it is first wanted."""

import math
from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np

from game.physics.records import Floats
from game.render.passes.looks import Outlook
from game.world.world import World

Key = tuple[int, ...]  # north and east, in tiles
Made = TypeVar("Made")

_SURVEYS_APART_M = 100.0
_BOX = np.array([0.53, 0.53, 0.45])  # half of what a tile's contents fill, in its sides


class Tiles(Generic[Made]):
    def __init__(
        self, world: World, side_m: float, reach_m: float, make: Callable[[Floats], Made]
    ) -> None:
        """`make` is given a tile's south-west corner."""
        self._world, self._side_m, self._reach_m, self._make = world, side_m, reach_m, make
        self.made: dict[Key, Made] = {}
        reach = math.ceil((reach_m + _SURVEYS_APART_M) / side_m)
        self._around = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
        self._surveyed_m = [math.inf] * 3

    def make(self, key: Key) -> None:
        self.made[key] = self._make(np.array(key) * self._side_m)

    def seen(self, outlook: Outlook, reach_m: float = math.inf) -> list[Key]:
        """Nearest first."""
        self._survey(outlook.at_m)
        centers_m = self._centers_m - outlook.camera_m
        seen = self._gaps_m(centers_m) < min(reach_m, self._reach_m)
        seen &= outlook.may_see_boxes(centers_m, _BOX * self._side_m)
        return [self._keys[at] for at in np.flatnonzero(seen).tolist()]

    def next_wanted(self, camera_m: list[float]) -> Key | None:
        """The nearest that is within reach, and not yet made."""
        self._survey(camera_m)
        while self._wanted and self._wanted[-1] in self.made:
            self._wanted.pop()
        return self._wanted[-1] if self._wanted else None

    def _gaps_m(self, centers_m: Floats) -> Floats:
        outside_m = np.maximum(np.abs(centers_m) - _BOX * self._side_m, 0)
        return np.asarray(np.sqrt(np.einsum("ij,ij->i", outside_m, outside_m)))

    def _survey(self, at_m: list[float]) -> None:
        """It lists those that may come within reach before the next survey, and forgets others."""
        if math.dist(at_m, self._surveyed_m) < _SURVEYS_APART_M:
            return
        self._surveyed_m, camera_m, world = at_m, np.array(at_m), self._world
        tiles = (self._around + camera_m[:2] // self._side_m).astype(int)
        middles_m = (tiles + 0.5) * self._side_m
        centers_m = np.column_stack([middles_m, -world.ground_m(middles_m)])
        gaps_m = self._gaps_m(centers_m - camera_m)
        order = np.argsort(gaps_m, kind="stable")
        near = order[gaps_m[order] < (self._reach_m + _SURVEYS_APART_M) * (self._reach_m > 0)]
        self._keys: list[Key] = list(map(tuple, tiles[near].tolist()))
        self._centers_m, self._wanted = centers_m[near], self._keys[::-1]
        around = set(map(tuple, tiles.tolist()))
        self.made = {key: each for key, each in self.made.items() if key in around}
