"""Trees and buildings: where they stand, and hitting them."""

import math
from typing import Annotated

from game.physics.environment import Environment
from game.physics.ground import ground_altitude, height_above_ground, nearest_repeat
from game.physics.kernel import Record, kernel
from game.physics.quaternion import quaternion, to_world
from game.physics.records import FLYING, HIT_STRUCTURE, HIT_TREE, Floats, Model
from game.physics.vector import Vector, add, add_scaled, clamp, length, subtract, vector

TREE_CELL_M = 16.0
TALLEST_TREE_M = 22.0
CROWN_PER_HEIGHT = 0.3
_LONE_TREES = 0.006  # the share of a farm's cells that have one
LARGEST_SOLID_M = 30.0  # from its center


@kernel
def _chance(row: int, column: int, salt: int) -> float:
    mixed = (row * 374_761_393 + column * 668_265_263 + salt * 1_442_695_041) & 0x7FFF_FFFF
    mixed = ((mixed ^ (mixed >> 13)) * 1_274_126_177) & 0x7FFF_FFFF
    return ((mixed ^ (mixed >> 16)) & 0xFFFF) / 65_536.0


@kernel
def tree_in(environment: Environment, row: int, column: int) -> Vector:
    """North, east and height of the tree in a cell. With none, the height is 0."""
    north_m = (row + 0.15 + 0.7 * _chance(row, column, 1)) * TREE_CELL_M
    east_m = (column + 0.15 + 0.7 * _chance(row, column, 2)) * TREE_CELL_M
    cell_m, wrap = environment.site[0]["cell_m"], len(environment.cover) - 1
    cover = environment.cover[round(north_m / cell_m) & wrap, round(east_m / cell_m) & wrap]
    size = _chance(row, column, 3)
    if cover[0] > 128:
        return north_m, east_m, TALLEST_TREE_M * (0.62 + 0.38 * size)
    lone = cover[0] > 20 and cover[1] > 128 and size < _LONE_TREES
    return north_m, east_m, TALLEST_TREE_M * (0.45 + 0.25 * size / _LONE_TREES) if lone else 0.0


@kernel
def list_trees(
    environment: Environment, row: int, column: int, side: int, trees: Annotated[Floats, 2]
) -> int:
    """Write north, east, altitude and height for a square of cells, and return the count."""
    count = 0
    for index in range(side * side):
        north_m, east_m, height_m = tree_in(environment, row + index // side, column + index % side)
        if height_m > 0.0:
            trees[count, 0], trees[count, 1], trees[count, 3] = north_m, east_m, height_m
            trees[count, 2] = ground_altitude(environment, north_m, east_m)
            count += 1
    return count


@kernel
def scenery_hit(model: Model, environment: Environment, motion: Record, from_ned_m: Vector) -> int:
    """What the last move ran into, as an outcome."""
    radius_m = model.airframe[0]["radius_m"]
    path_m = subtract(vector(motion["position_ned_m"]), from_ned_m)
    looks = int(clamp(length(path_m) / 1.5, 0.0, 300.0)) + 1
    for look in range(1, looks + 1):
        place_m = add_scaled(from_ned_m, path_m, look / looks)
        height_m = height_above_ground(environment, place_m)
        if height_m < 2.0 * (TALLEST_TREE_M + radius_m) and _hits_tree(
            model, environment, motion, place_m
        ):
            return HIT_TREE
        if height_m < 400.0 and _hits_solid(model, environment, motion, place_m):
            return HIT_STRUCTURE
    return FLYING


@kernel
def _hull_point(model: Model, motion: Record, place_m: Vector, index: int) -> Vector:
    """Each hull point and the place half way to it, so that a pole can't slip between them."""
    point_m = to_world(quaternion(motion["attitude"]), vector(model.hull[index // 2]["position_m"]))
    return add(place_m, point_m) if index % 2 else add_scaled(place_m, point_m, 0.5)


@kernel
def _hits_tree(model: Model, environment: Environment, motion: Record, place_m: Vector) -> bool:
    if environment.site[0]["period_m"] == math.inf:  # none grow on a plane
        return False
    reach_m = model.airframe[0]["radius_m"] + CROWN_PER_HEIGHT * TALLEST_TREE_M
    first_row, first_column = (
        math.floor((place_m[0] - reach_m) / TREE_CELL_M),
        math.floor((place_m[1] - reach_m) / TREE_CELL_M),
    )
    side = int(2.0 * reach_m / TREE_CELL_M) + 2
    for cell in range(side * side):
        north_m, east_m, height_m = tree_in(
            environment, first_row + cell // side, first_column + cell % side
        )
        if height_m == 0.0 or math.hypot(north_m - place_m[0], east_m - place_m[1]) > reach_m:
            continue
        foot_m = ground_altitude(environment, north_m, east_m)
        for index in range(2 * len(model.hull)):
            point_m = _hull_point(model, motion, place_m, index)
            up = (-point_m[2] - foot_m) / height_m
            # A cone on a trunk, which lies inside the crown of either kind that is drawn.
            crown_m = CROWN_PER_HEIGHT * height_m * min(1.0 - up, 0.6) if up > 0.2 else 0.6
            if math.hypot(point_m[0] - north_m, point_m[1] - east_m) < crown_m:
                return True
    return False


@kernel
def _hits_solid(model: Model, environment: Environment, motion: Record, place_m: Vector) -> bool:
    period_m, solids = environment.site[0]["period_m"], environment.solids
    north_m, east_m = nearest_repeat(place_m[0], period_m), nearest_repeat(place_m[1], period_m)
    down_m = place_m[2]
    radius_m = model.airframe[0]["radius_m"]
    reach_m = radius_m + LARGEST_SOLID_M
    first, last = 0, len(solids)
    while first < last:
        middle = (first + last) // 2
        if solids[middle]["center_m"][0] < north_m - reach_m:
            first = middle + 1
        else:
            last = middle
    for number in range(first, len(solids)):
        solid = solids[number]
        if solid["center_m"][0] > north_m + reach_m:
            break
        if _inside(solid, (north_m, east_m, down_m), radius_m):
            for index in range(2 * len(model.hull)):
                point_m = _hull_point(model, motion, (north_m, east_m, down_m), index)
                if _inside(solid, point_m, 0.05 * radius_m):
                    return True
    return False


@kernel
def _inside(solid: Record, point_ned_m: Vector, margin_m: float) -> bool:
    north_m, east_m = point_ned_m[0] - solid["center_m"][0], point_ned_m[1] - solid["center_m"][1]
    along_m = north_m * solid["along"][0] + east_m * solid["along"][1]
    across_m = east_m * solid["along"][0] - north_m * solid["along"][1]
    up_m = -point_ned_m[2] - solid["rise_m"] * clamp(
        along_m / (2.0 * solid["half_m"][0]), -0.5, 0.5
    )
    roof_m = solid["gable_m"] * max(1.0 - abs(across_m) / solid["half_m"][1], 0.0)
    if not solid["bottom_m"] - margin_m < up_m < solid["top_m"] + roof_m + margin_m:
        return False
    up = clamp((up_m - solid["bottom_m"]) / (solid["top_m"] - solid["bottom_m"] + 1e-9), 0.0, 1.0)
    size = 1.0 + up * (solid["taper"] - 1.0)
    return bool(
        abs(along_m) < size * solid["half_m"][0] + margin_m
        and abs(across_m) < size * solid["half_m"][1] + margin_m
    )
