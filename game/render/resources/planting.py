"""Where trees, hedges, bushes and rocks stand, as rows for drawing each model many times.

A row has a foot and the scale of its height; the way that it faces times the scale of its width,
and the ground's slope; a tint; 1 if it leans with the slope, or else minus the share of its range
that it gives up; and last its kind.
"""

import math
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from game.physics.environment import Environment
from game.physics.records import Floats
from game.physics.scenery import TALLEST_TREE_M, TREE_CELL_M, list_trees
from game.render.resources import plants
from game.render.resources.houses import chances
from game.world.cover import road_range_m
from game.world.grids import Mask
from game.world.runways import VERGE_M, nearest_repeat
from game.world.structures import barn_lane
from game.world.world import World

WIDTHS = (4, 4, 4, 1)


class Kind(IntEnum):
    OAK = 0
    BIRCH = 1
    POPLAR = 2
    PINE = 3
    SPRUCE = 4
    GARDEN_TREE = 5
    BUSH = 6
    ROCK = 7
    HEDGE = 8  # from here on, they lean with the slope
    PARKED_CAR = 9
    CAR = 10
    VAN = 11
    YACHT = 12
    LAUNCH = 13


SPECIES = plants.OAK, plants.BIRCH, plants.POPLAR, plants.PINE
# For each kind of tree, its darkest and its lightest leaves.
_LEAVES = np.array(
    [
        [(0.05, 0.13, 0.022), (0.13, 0.21, 0.03)],
        [(0.11, 0.2, 0.035), (0.19, 0.26, 0.045)],
        [(0.07, 0.16, 0.03), (0.15, 0.23, 0.04)],
        [(0.045, 0.11, 0.04), (0.085, 0.15, 0.045)],
        [(0.028, 0.09, 0.038), (0.07, 0.145, 0.042)],
    ]
)
_AMBER = (0.28, 0.22, 0.035)
# Fields, as fields.glsl lays them out.
_FIELDS_M, _FIELD_GRID = 40_960.0, np.array([(160.0, 64.0), (-48.0, 128.0)])
_FIELD_STAGGER = 0.375


def planted(
    world: World,
    kinds: ArrayLike,
    places_m: Floats,
    heights: Floats | float,
    widths: Floats | float,
    turns_rad: Floats | float,
    tints: ArrayLike,
) -> Floats:
    rows = np.empty((len(places_m), sum(WIDTHS)))
    here_m, *beside_m = world.ground_m(places_m + np.array([(0, 0), (2, 0), (0, 2)])[:, None])
    rows[:, :2], rows[:, 2], rows[:, 3] = places_m, -here_m, heights
    rows[:, 4], rows[:, 5] = widths * np.cos(turns_rad), widths * np.sin(turns_rad)
    rows[:, 6:8], rows[:, 8:11], rows[:, 12] = (beside_m - here_m).T / 2, tints, kinds
    rows[:, 11] = rows[:, 12] >= Kind.HEDGE
    return rows


def leaf_tints(lightness: Floats, kinds: Floats) -> Floats:
    dark, light = np.moveaxis(_LEAVES[kinds.astype(int)], 1, 0)
    tints: Floats = dark + lightness[:, None] * (light - dark)
    return tints


def trees(world: World, environment: Environment, corner_m: Floats, side_m: float) -> Floats:
    """Those that can be hit, in a square."""
    side, (row, column) = round(side_m / TREE_CELL_M), np.round(corner_m / TREE_CELL_M).tolist()
    found = np.empty((side**2, 4))
    found = found[: list_trees(environment, int(row), int(column), side, found)]
    north_m, east_m, altitude_m, height_m = found.T
    family, kind, tint, turn, girth = chances(found, 5)
    # Like grows by like, and conifers take over higher up.
    groves = np.sin(north_m / 190 + 2 * np.sin(east_m / 260))
    stands = np.sin(east_m / 110 + 2 * np.sin(north_m / 150))
    conifers = (family + 0.38 * groves < 0.2 + altitude_m / 520) & (height_m > 13.5)
    kind += 0.25 * stands
    kinds = np.select(
        [conifers & (kind < 0.2), conifers, kind < 0.62, kind < 0.95],
        [Kind.PINE, Kind.SPRUCE, Kind.OAK, Kind.BIRCH],
        Kind.POPLAR,
    )
    tints = leaf_tints(0.75 * tint + 0.125 * (1 + stands), kinds)
    tints[~conifers & (tint > 0.985)] = _AMBER
    widths = np.array([*(each.width for each in SPECIES), 1])[kinds] * (0.96 + 0.2 * girth)
    rows = planted(world, kinds, found[:, :2], height_m, widths * height_m, math.tau * turn, tints)
    # Deep in a wood the shorter ones go first, so that it thins out with distance.
    deep = _cover(world, found[:, :2])[0] > 0.08
    rows[:, 11] = deep * np.maximum(height_m / TALLEST_TREE_M - 1, -0.36)
    return rows


def _cover(world: World, places_m: Floats) -> Floats:
    """The fields of cover.py, from −1 to 1, as the ground's shader blends them."""
    cells, wrap = places_m / world.cell_m, len(world.cover) - 1
    (row, column), (north, east) = np.floor(cells).astype(int).T, (cells % 1).T[..., None]
    near, far = (
        world.cover[at & wrap, column & wrap] * (1 - east)
        + world.cover[at & wrap, (column + 1) & wrap] * east
        for at in (row, row + 1)
    )
    fields: Floats = (near + north * (far - near) - 128).T / 127
    return fields


def is_open(world: World, places_m: Floats, road_m: float) -> Mask:
    """Which places are dry, `road_m` from the middle of any road, and off airfields and barns."""
    _, farmland, land, aside = _cover(world, places_m)
    aside_m = np.abs(aside) * road_range_m(world.cell_m)
    clear: Mask = (land > 0.06) & ((farmland > -0.7) | (aside_m >= road_m))
    return clear & off_airfields(world, places_m) & _off_barns(world, places_m)


def _off_barns(world: World, places_m: Floats) -> Mask:
    clear = np.ones(len(places_m), bool)
    for barn in (each for each in world.file.landmark if each.kind == "barn"):
        clear &= barn_lane(barn).distances_m(places_m, world.period_m) > 0
    return clear


def off_airfields(world: World, places_m: Floats, room_m: float = VERGE_M) -> Mask:
    clear = np.ones(len(places_m), bool)
    if not len(places_m):
        return clear
    spread_m = 2 * np.abs(places_m - places_m[0]).max() + 3 * room_m + 200
    for strip in world.runways[::2]:
        gap_m = math.hypot(*nearest_repeat(strip.center_m - places_m[0], world.period_m))
        if gap_m < strip.table.length_m + strip.table.width_m + spread_m:
            for area in (strip.footprint.grown(2 * room_m, 0), *strip.built_up()):
                clear &= area.distances_m(places_m, world.period_m) > room_m
    return clear


def villages_near(world: World, place_m: Floats, half_m: float) -> list[tuple[int, Floats]]:
    """Those that may reach into a square: the index of each, and its offset from the middle."""
    places_m = np.reshape([each.place_m for each in world.structures], (-1, 2))
    offsets_m = nearest_repeat(places_m - place_m, world.period_m)
    near = np.flatnonzero(np.abs(offsets_m).max(axis=1) < half_m + 480).tolist()
    return [(at, offsets_m[at]) for at in near if world.structures[at].kind == "village"]


def _plots(places_m: Floats) -> Floats:
    shares = places_m / _FIELDS_M
    plots: Floats = shares @ _FIELD_GRID + 1.1 * np.sin(math.tau * 9 * shares[..., ::-1])
    return plots


def _field_edges(corner_m: Floats, side_m: float) -> tuple[Floats, Floats, Floats]:
    """Places along them in a square, the way that each runs, and a name for its edge."""
    corners = _plots(corner_m + side_m * np.mgrid[:3, :3].reshape(2, -1).T / 2)
    (first, low), (last, high) = np.floor(corners.min(axis=0)), np.ceil(corners.max(axis=0))
    column, row = np.mgrid[first:last, low - 1 : high].reshape(2, -1, 1)
    row = row + -_FIELD_STAGGER * column % 1
    # Each field has the hedge on one side and on one end.
    steps = [(np.arange(count) + 0.5) / count for count in (46, 38)]
    across, along = np.append(0 * steps[0], steps[1]), np.append(steps[0], 0 * steps[1])
    wanted = np.stack([column + across, row + along], axis=-1).reshape(-1, 2)
    ends = np.tile(across > 0, len(column))
    names = (np.stack([column, row], axis=-1) % 16 + (across > 0)[:, None] / 3).reshape(-1, 2)
    near = ((wanted > corners.min(axis=0) - 0.1) & (wanted < corners.max(axis=0) + 0.1)).all(axis=1)
    wanted, ends, names = wanted[near], ends[near], names[near]

    middle_m = corner_m + side_m / 2
    inverse = np.linalg.inv(_plots(middle_m + np.eye(2)) - _plots(middle_m))
    places_m = np.tile(middle_m, (len(wanted), 1))
    for _ in range(4):
        places_m += (wanted - _plots(places_m)) @ inverse
    inside = ((places_m >= corner_m) & (places_m < corner_m + side_m)).all(axis=1)
    places_m, axes = places_m[inside], ends[inside].astype(int)
    here = _plots(places_m)
    north, east = (
        (_plots(places_m + step) - here)[np.arange(len(axes)), axes] for step in np.eye(2)
    )
    return places_m, np.arctan2(north, -east), names[inside]


def hedges(world: World, corner_m: Floats, side_m: float) -> Floats:
    places_m, turns_rad, names = _field_edges(corner_m, side_m)
    forest, farmland, *_ = _cover(world, places_m)
    (kept, lightness), (gap, size, flip) = chances(names, 2), chances(np.round(places_m), 3)
    chosen = (farmland > 0.05) & (forest < 0) & (kept < 0.95) & (gap > 0.04)
    chosen &= off_airfields(world, places_m) & _off_barns(world, places_m)
    tints = 0.8 * leaf_tints(0.5 * lightness + 0.3 * size, 0 * size)
    turns_rad += math.pi * (flip < 0.5)
    rows = planted(world, Kind.HEDGE, places_m, 0.8 + 0.5 * size**2, 1.15, turns_rad, tints)
    return rows[np.flatnonzero(chosen)]


def scrub(world: World, corner_m: Floats, side_m: float) -> Floats:
    """Bushes at the edges of woods and on rough grass, and rocks on slopes and shores."""
    step_m = 16.0
    cells_m = corner_m + np.mgrid[:side_m:step_m, :side_m:step_m].reshape(2, -1).T
    north, east, luck, size, turn = chances(cells_m, 5)
    places_m = cells_m + step_m * np.column_stack([north, east])
    luck, size, turn, places_m = (each[luck < 0.45] for each in (luck, size, turn, places_m))
    forest, farmland, land, _ = _cover(world, places_m)
    cells = np.round(places_m / world.cell_m).astype(int) % len(world.colors)
    _, green, blue = world.colors[cells[:, 0], cells[:, 1]].T / 255
    stony, snowy = blue > 0.72 * green, blue > 0.7
    clumps = np.sin(places_m[:, 0] / 47 + 2 * np.sin(places_m[:, 1] / 61)) > 0.5
    rocks = luck < np.where(stony | (land < 0.2), 0.1 + 0.2 * clumps, 0.012)
    bushes = (
        ~stony
        & (land > 0.25)
        & (luck < np.where(np.abs(forest + 0.05) < 0.12, 0.45, 0.02 + 0.12 * clumps))
    )
    chosen = (
        (rocks | bushes) & ~snowy & (farmland < 0) & (forest < 0.15) & is_open(world, places_m, 9)
    )
    for _, offset_m in villages_near(world, corner_m + side_m / 2, side_m / 2):
        chosen &= np.hypot(*(places_m - corner_m - side_m / 2 - offset_m).T) > 370
    rocks, size, turn, places_m = (each[chosen] for each in (rocks, size, turn, places_m))
    grays = np.outer(0.8 + 0.5 * turn, (0.3, 0.28, 0.25))
    tints = np.where(rocks[:, None], grays, leaf_tints(turn, 0 * turn))
    heights_m = np.where(rocks, 0.5 + 1.4 * size**2, 1.2 + 1.4 * size)
    kinds = np.where(rocks, Kind.ROCK, Kind.BUSH)
    return planted(world, kinds, places_m, heights_m, 1.2 * heights_m, 40 * turn, tints)
