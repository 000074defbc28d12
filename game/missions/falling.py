"""Where a payload would land."""

import math

import numpy as np

from game.physics.air import GRAVITY_M_S2, density_at
from game.physics.readings import Readings
from game.physics.records import Floats
from game.physics.wind import wind_at
from game.sim.vehicle import Vehicle

_FALL_STEPS = 12


def throw_m(vehicle: Vehicle, motion: Readings, number: int, target_m: Floats) -> Floats:
    """How far over the ground that store would travel to the target's level, if let go now."""
    store = vehicle.aircraft.model.stores[number]
    north_m, east_m, down_m = motion.position_ned_m.tolist()
    drag_per_m = 0.5 * density_at(-down_m) * store["drag_area_m2"] / store["mass_kg"]
    depth_m = max(float(target_m[2]) - down_m, 0.1)
    wind_m_s = wind_at(vehicle.environment, (north_m, east_m, down_m + depth_m / 3), motion.time_s)
    dt_s = math.sqrt(2 * depth_m / GRAVITY_M_S2) / _FALL_STEPS
    fallen_m, flow_m_s = np.zeros(3), motion.velocity_ned_m_s - wind_m_s
    for _ in range(20 * _FALL_STEPS):
        after_m_s = flow_m_s + np.array([0, 0, GRAVITY_M_S2 * dt_s])
        after_m_s /= 1 + drag_per_m * math.hypot(*flow_m_s) * dt_s
        step_m, flow_m_s = ((flow_m_s + after_m_s) / 2 + wind_m_s) * dt_s, after_m_s
        if fallen_m[2] + step_m[2] > depth_m:
            fallen_m += step_m * (depth_m - fallen_m[2]) / step_m[2]
            break
        fallen_m += step_m
    return fallen_m[:2]
