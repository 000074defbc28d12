"""How far a held key moves each control, so that it asks for about the same at any speed."""

import math
from typing import NamedTuple

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.physics.attitude import to_matrix
from game.physics.readings import Readings

# For a light aircraft, which cruises near twice its stall speed. A nimbler one gets more.
_PULL_G = 2.5
_USUAL_SPEED_RANGE = 1.9
_FULL_TRAVEL_BELOW_STALLS = 1.5
_FASTEST_ROLL_RAD_S = math.radians(170)
# Of the lift that is to spare, so that a held key stalls it only once the speed has gone.
_SAFE_PULL = 0.7
_LEAST_PULL = 0.48  # of the lift curve
_HARDEST_CORNER_M_S2 = 5.0


class Reach(NamedTuple):
    elevator: float = 1.0
    aileron: float = 1.0
    rudder: float = 1.0
    rolling_m_s: float = math.inf  # forward over the ground; infinite in the air


def key_reach(aircraft: Aircraft, motion: Readings) -> Reach:
    reach = _in_the_air(aircraft, motion.airspeed_m_s)
    size_m = aircraft.model.airframe["radius_m"].item(0)
    # At lift-off speed a full pull would strike the tail.
    low = max(1 - (motion.height_m - aircraft.legs_m) / size_m, 0)
    if low:
        fast = min(motion.airspeed_m_s / (aircraft.traits.stall_m_s or 1), 1)
        reach = reach._replace(elevator=reach.elevator * (1 - 0.55 * min(low, 1) * fast))
    if not motion.on_ground and not aircraft.is_car:
        return reach
    rolling_m_s = float(to_matrix(motion.attitude)[:, 0] @ motion.velocity_ned_m_s)
    if not aircraft.is_car:
        return reach._replace(rolling_m_s=rolling_m_s)
    wheels = aircraft.model.wheels
    curve_per_m = np.abs(np.tan(wheels["steer_rad"]) / wheels["wheelbase_m"]).max()
    steering = _HARDEST_CORNER_M_S2 / max(curve_per_m * rolling_m_s**2, _HARDEST_CORNER_M_S2)
    return reach._replace(rudder=float(steering), rolling_m_s=rolling_m_s)


def _in_the_air(aircraft: Aircraft, airspeed_m_s: float) -> Reach:
    traits = aircraft.traits
    if not traits.stall_m_s:
        return Reach()
    agility = max(aircraft.cruise_m_s / (_USUAL_SPEED_RANGE * traits.stall_m_s), 1.0)
    slowness = traits.stall_m_s / max(airspeed_m_s, 1e-3)
    easing = min(_FULL_TRAVEL_BELOW_STALLS * agility * slowness, 1.0)

    spare = max(_SAFE_PULL * (1 - slowness**2), _LEAST_PULL)
    pull_rad = traits.stall_lift_rad * agility * min(_PULL_G * slowness**2, spare)
    elevator = pull_rad / traits.alpha_per_elevator_rad if traits.alpha_per_elevator_rad else easing
    # Near the stall speed the elevator has little air to work with, and needs all its travel.
    elevator = max(elevator, slowness**4)
    full_roll_rad_s = traits.roll_per_aileron_rad_m * airspeed_m_s
    aileron = min(easing, _FASTEST_ROLL_RAD_S / max(full_roll_rad_s, 1e-9))
    return Reach(min(elevator, 1.0), aileron, easing)
