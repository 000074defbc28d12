"""The height of the ground, and the aircraft meeting it."""

import math

from game.physics.kernel import Record, kernel
from game.physics.quaternion import quaternion, to_world
from game.physics.records import HIT_GROUND, Environment, Model
from game.physics.vector import Vector, add, add_scaled, clamp, length, store, subtract, vector

# Farther above the ground than this many radii, no slope can reach the hull.
_CLEAR_RADII = 4.0


@kernel
def ground_altitude(environment: Environment, north_m: float, east_m: float) -> float:
    """On the same triangles that the renderer draws nearby."""
    site, heights = environment.site[0], environment.heights_m
    north, east = north_m / site["cell_m"], east_m / site["cell_m"]
    row, column = math.floor(north), math.floor(east)
    north, east = north - row, east - column
    wrap = len(heights) - 1
    near = float(heights[row & wrap, column & wrap])
    far = float(heights[(row + 1) & wrap, (column + 1) & wrap])
    if north > east:
        side = float(heights[(row + 1) & wrap, column & wrap])
        relief_m = near + north * (side - near) + east * (far - side)
    else:
        side = float(heights[row & wrap, (column + 1) & wrap])
        relief_m = near + east * (side - near) + north * (far - side)
    return float(relief_m + site["rise_north"] * north_m + site["rise_east"] * east_m)


@kernel
def height_above_ground(environment: Environment, point_ned_m: Vector) -> float:
    return -point_ned_m[2] - ground_altitude(environment, point_ned_m[0], point_ned_m[1])


@kernel
def touches_ground(
    model: Model, environment: Environment, motion: Record, position_ned_m: Vector
) -> bool:
    """Whether the hull, in its present attitude, would touch at this position."""
    reach_m = _CLEAR_RADII * model.airframe[0]["radius_m"]
    if height_above_ground(environment, position_ned_m) > reach_m:
        return False
    attitude = quaternion(motion["attitude"])
    for index in range(len(model.hull_m)):
        point_m = (model.hull_m[index, 0], model.hull_m[index, 1], model.hull_m[index, 2])
        if height_above_ground(environment, add(position_ned_m, to_world(attitude, point_m))) <= 0:
            return True
    return False


@kernel
def stop_at_ground(
    model: Model, environment: Environment, motion: Record, from_ned_m: Vector
) -> None:
    """End the flight where the last move first touched. A long move can't jump a ridge."""
    path_m = subtract(vector(motion["position_ned_m"]), from_ned_m)
    looks = int(clamp(4.0 * length(path_m) / environment.site[0]["cell_m"], 0.0, 1000.0)) + 1
    for look in range(1, looks + 1):
        clear, touching = (look - 1) / looks, look / looks
        if not touches_ground(model, environment, motion, add_scaled(from_ned_m, path_m, touching)):
            continue
        for _ in range(20):
            middle = 0.5 * (clear + touching)
            if touches_ground(model, environment, motion, add_scaled(from_ned_m, path_m, middle)):
                touching = middle
            else:
                clear = middle
        store(motion["position_ned_m"], add_scaled(from_ned_m, path_m, touching))
        motion["outcome"] = HIT_GROUND
        return
