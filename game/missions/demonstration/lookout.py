"""Seeing the land ahead, and the other aircraft."""

import math
from collections.abc import Iterable

import numpy as np

from game.missions.skyline import tall_solids, tops_m
from game.physics.air import GRAVITY_M_S2
from game.physics.records import Floats
from game.physics.scenery import TALLEST_TREE_M
from game.sim.vehicle import Vehicle
from game.world.footprints import nearest_repeat

_BERTH, _WARNING_S = 2.5, 5.0  # the first is times the distance at which two would touch


def skyline(
    vehicle: Vehicle, bearing_rad: float, reach_m: float, structures: bool = True
) -> tuple[Floats, Floats]:
    """Distances along a bearing, and the altitude of what is there to hit."""
    world, place_m = vehicle.world, vehicle.motion.position_ned_m[:2]
    along = np.array([math.cos(bearing_rad), math.sin(bearing_rad)])
    distances_m = np.linspace(0, reach_m, min(int(reach_m / world.cell_m), 120) + 8)[1:]
    altitudes_m = tops_m(world, place_m + distances_m[:, None] * along)
    if structures and len(solids := tall_solids(world)):
        solids = solids[solids["top_m"] > altitudes_m.min() + TALLEST_TREE_M]
        offsets_m = nearest_repeat(solids["center_m"] - place_m, world.period_m)
        ahead_m, right_m = offsets_m @ along, offsets_m @ (along[::-1] * (-1, 1))
        berth_m = solids["half_m"].max(axis=1, initial=0) + 6 * vehicle.aircraft.shape.radius_m
        near = (ahead_m > 0) & (ahead_m < reach_m) & (np.abs(right_m) < berth_m)
        distances_m = np.append(distances_m, ahead_m[near])
        altitudes_m = np.append(altitudes_m, solids["top_m"][near])
    return distances_m, altitudes_m


def slope_to_clear(
    vehicle: Vehicle, bearing_rad: float, reach_m: float, by_m: float, structures: bool = True
) -> float:
    """The least climb that passes over everything, with a little time to win the margin back."""
    distances_m, altitudes_m = skyline(vehicle, bearing_rad, reach_m, structures)
    motion = vehicle.motion
    lacks_m = altitudes_m + by_m + motion.position_ned_m[2]
    soon_m = 2 * max(motion.airspeed_m_s, 1) / vehicle.aircraft.pace
    return float((lacks_m / np.maximum(distances_m, soon_m)).max())


def dodge_m_s2(vehicle: Vehicle, others: Iterable[Vehicle]) -> tuple[float, float]:
    """The acceleration, right and up, that widens each near miss of the next few seconds."""
    own, pace, right_m_s2, up_m_s2 = vehicle.motion, vehicle.aircraft.pace, 0.0, 0.0
    place_m, velocity_m_s = own.position_ned_m, own.velocity_ned_m_s
    for other in others:
        theirs = other.motion
        offset_m = (place_m - theirs.position_ned_m).tolist()
        closing_m_s = (velocity_m_s - theirs.velocity_ned_m_s).tolist()
        berth_m = _BERTH * (vehicle.aircraft.shape.radius_m + other.aircraft.shape.radius_m)
        if math.hypot(*offset_m) > berth_m + math.hypot(*closing_m_s) * _WARNING_S / pace:
            continue
        nearest_s = -np.dot(offset_m, closing_m_s) / (math.hypot(*closing_m_s) ** 2 + 1e-9)
        nearest_s = min(max(float(nearest_s), 0), _WARNING_S / pace)
        miss_m = np.add(offset_m, np.multiply(nearest_s, closing_m_s))
        if (lack_m := berth_m - math.hypot(*miss_m)) > 0:
            # Only what lies across its path can be steered. Dead in line, it passes on the right.
            track_rad = math.atan2(velocity_m_s[1], velocity_m_s[0])
            right_m = float(miss_m @ (-math.sin(track_rad), math.cos(track_rad), 0))
            away_rad = math.atan2(-miss_m[2], right_m + 0.01 * berth_m)
            size_m_s2 = min(6 * lack_m / max(nearest_s, 1.5 / pace) ** 2, 2 * GRAVITY_M_S2)
            right_m_s2 += size_m_s2 * math.cos(away_rad)
            up_m_s2 += size_m_s2 * math.sin(away_rad)
    low = own.height_m < TALLEST_TREE_M + 2 * vehicle.aircraft.shape.radius_m
    return right_m_s2, max(up_m_s2, 0 if low else -0.5 * GRAVITY_M_S2)
