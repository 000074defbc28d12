"""What there is to hit, at many places at once."""

from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from game.physics.records import Floats, Records
from game.physics.scenery import TALLEST_TREE_M
from game.world.footprints import nearest_repeat
from game.world.world import World

_tall = WeakKeyDictionary[World, Records]()


def tops_m(
    world: World, places_m: Floats, berth_m: float = 0.0, solids: Records | None = None
) -> Floats:
    """The altitude of the ground at each place, or of the treetops in a wood.

    With a `berth_m`, it is that of any structure which is so near, of all or of `solids`.
    """
    cells, wrap = places_m / world.cell_m, len(world.heights_m) - 1
    rows, columns = np.floor(cells).astype(int).T
    north, east = (cells % 1).T
    tops: Floats = places_m @ world.rise
    for row, share in ((rows & wrap, 1 - north), ((rows + 1) & wrap, north)):
        west_m, east_m = (world.heights_m[row, each & wrap] for each in (columns, columns + 1))
        tops += share * (west_m + east * (east_m - west_m))
    tops += TALLEST_TREE_M * wooded(world, places_m)
    if berth_m:
        _raise_to_roofs(tops, places_m, world.solids if solids is None else solids, berth_m, world)
    return tops


def tall_solids(world: World) -> Records:
    """Those that reach higher than a tree would there."""
    if world not in _tall:
        grounds_m = world.ground_m(world.solids["center_m"])
        _tall[world] = world.solids[world.solids["top_m"] > grounds_m + TALLEST_TREE_M]
    return _tall[world]


def cover_at(world: World, places_m: Floats) -> NDArray[np.uint8]:
    """Rows of the four fields that world/cover.py makes."""
    rows, columns = np.round(places_m / world.cell_m).astype(int).T & (len(world.cover) - 1)
    found: NDArray[np.uint8] = world.cover[rows, columns]
    return found


def wooded(world: World, places_m: Floats) -> NDArray[np.bool_]:
    return cover_at(world, places_m)[:, 0] > 128


def _raise_to_roofs(
    tops: Floats, places_m: Floats, solids: Records, berth_m: float, world: World
) -> None:
    norths_m, easts_m = places_m.T
    least_m, most_m = np.array([(norths_m.min(), easts_m.min()), (norths_m.max(), easts_m.max())])
    middle_m = (least_m + most_m) / 2
    offsets_m = nearest_repeat(solids["center_m"] - middle_m, world.period_m)
    reaches_m, roofs_m = np.maximum(*solids["half_m"].T) + berth_m, solids["top_m"]
    near = np.maximum(*(np.abs(offsets_m) - (most_m - middle_m)).T) < reaches_m
    if (near := near & (roofs_m > tops.min())).any():
        north_m, east_m = (offsets_m[near] + middle_m).T[:, :, None]
        under = (north_m - norths_m) ** 2 + (east_m - easts_m) ** 2 < reaches_m[near, None] ** 2
        solid, place = np.nonzero(under)
        np.maximum.at(tops, place, roofs_m[near][solid])
