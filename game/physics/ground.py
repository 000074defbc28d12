"""The shape of the ground, and what it is made of."""

import math

from game.physics.environment import Environment
from game.physics.kernel import Record, inlined, kernel
from game.physics.records import WATER
from game.physics.vector import Vector, add_scaled, clamp, length, scale, subtract


@kernel
def ground_at(environment: Environment, north_m: float, east_m: float) -> tuple[float, Vector]:
    """Altitude and upward normal, on the same triangles that the renderer draws nearby."""
    site = environment.site[0]
    relief_m, per_north, per_east = _grid_at(environment, north_m, east_m, False)
    normal = (-per_north - site["rise_north"], -per_east - site["rise_east"], -1.0)
    return relief_m + _plane_m(site, north_m, east_m), scale(normal, 1.0 / length(normal))


@inlined
def _plane_m(site: Record, north_m: float, east_m: float) -> float:
    return float(site["base_m"] + site["rise_north"] * north_m + site["rise_east"] * east_m)


@kernel
def _point_at(environment: Environment, row: int, column: int, sounding: bool) -> float:
    """The height over the sea. When `sounding`, it is negative under water, and only there."""
    wrap = len(environment.elevation_m) - 1
    height_m = float(environment.elevation_m[row & wrap, column & wrap])
    if height_m >= 0.0 and not sounding:
        return height_m
    land = float(environment.cover[row & wrap, column & wrap, 2]) - 128.0
    if environment.site[0]["water_by_cover"]:
        return land if sounding else height_m
    return 0.0 if height_m < 0.0 and (land > 0.0) == sounding else height_m


@kernel
def _grid_at(environment: Environment, north_m: float, east_m: float, sounding: bool) -> Vector:
    """The grid's height and its two slopes."""
    cell_m = environment.site[0]["cell_m"]
    north, east = north_m / cell_m, east_m / cell_m
    row, column = math.floor(north), math.floor(east)
    north, east = north - row, east - column
    upper = 1 if north > east else 0
    near = _point_at(environment, row, column, sounding)
    side = _point_at(environment, row + upper, column + 1 - upper, sounding)
    far = _point_at(environment, row + 1, column + 1, sounding)
    per_north, per_east = (side - near, far - side) if upper else (far - side, side - near)
    return near + north * per_north + east * per_east, per_north / cell_m, per_east / cell_m


@kernel
def ground_altitude(environment: Environment, north_m: float, east_m: float) -> float:
    plane_m = _plane_m(environment.site[0], north_m, east_m)
    if environment.site[0]["period_m"] == math.inf:  # it is asked twenty times a step
        return plane_m
    return _grid_at(environment, north_m, east_m, False)[0] + plane_m


@kernel
def height_above_ground(environment: Environment, point_ned_m: Vector) -> float:
    return -point_ned_m[2] - ground_altitude(environment, point_ned_m[0], point_ned_m[1])


@kernel
def clearance(environment: Environment, point_ned_m: Vector) -> tuple[float, Vector]:
    """The distance to the plane of the ground below, and that plane's normal."""
    altitude_m, normal = ground_at(environment, point_ned_m[0], point_ned_m[1])
    return (point_ned_m[2] + altitude_m) * normal[2], normal


@kernel
def nearest_repeat(offset_m: float, period_m: float) -> float:
    if period_m < math.inf:
        offset_m -= period_m * math.floor(offset_m / period_m + 0.5)
    return offset_m


@kernel
def on_runway_axes(
    runway: Record, period_m: float, north_m: float, east_m: float
) -> tuple[float, float]:
    """Along and to the right, from the center of the runway's nearest repeat."""
    north_m = nearest_repeat(north_m - runway["center_m"][0], period_m)
    east_m = nearest_repeat(east_m - runway["center_m"][1], period_m)
    along = runway["along"]
    return north_m * along[0] + east_m * along[1], east_m * along[0] - north_m * along[1]


@kernel
def runway_at(environment: Environment, north_m: float, east_m: float) -> int:
    """The index of the first one there, or −1."""
    for index in range(len(environment.runways)):
        runway = environment.runways[index]
        along_m, right_m = on_runway_axes(runway, environment.site[0]["period_m"], north_m, east_m)
        if abs(along_m) <= runway["half_length_m"] and abs(right_m) <= runway["half_width_m"]:
            return index
    return -1


@kernel
def surface_at(environment: Environment, north_m: float, east_m: float) -> int:
    index = runway_at(environment, north_m, east_m)
    if index >= 0:
        return int(environment.runways[index]["surface"])
    if _grid_at(environment, north_m, east_m, True)[0] < 0.0:
        return WATER
    return int(environment.site[0]["surface"])


@kernel
def clear_share(environment: Environment, from_ned_m: Vector, to_ned_m: Vector) -> float:
    """How much of a straight move is made before it meets the ground. It can't jump a ridge."""
    path_m = subtract(to_ned_m, from_ned_m)
    looks = int(clamp(8.0 * length(path_m) / environment.site[0]["cell_m"], 0.0, 4000.0)) + 1
    for look in range(1, looks + 1):
        clear, buried = (look - 1) / looks, look / looks
        if height_above_ground(environment, add_scaled(from_ned_m, path_m, buried)) >= 0.0:
            continue
        for _ in range(20):
            middle = 0.5 * (clear + buried)
            if height_above_ground(environment, add_scaled(from_ned_m, path_m, middle)) < 0.0:
                buried = middle
            else:
                clear = middle
        return clear
    return 1.0
