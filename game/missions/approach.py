"""The slope that a runway's approach needs."""

import math
from weakref import WeakKeyDictionary

import numpy as np

from game.missions.goals.landing import Land
from game.missions.skyline import tops_m
from game.sim.vehicle import Vehicle
from game.world.runways import GLIDE_SLOPE_RAD, Runway
from game.world.world import World

USUAL_SLOPE, STEEPEST_SLOPE = math.tan(GLIDE_SLOPE_RAD), 0.12
FINAL_S = 55.0  # at approach speed

_slopes = WeakKeyDictionary[Vehicle, dict[tuple[Runway, float, float, float], float]]()


def needed_slope(
    world: World, runway: Runway, aiming_m: float, speed_m_s: float, radius_m: float
) -> float:
    """The least, from the usual one up, that passes over all that lies before the threshold."""
    before_m = np.linspace(2 * speed_m_s, FINAL_S * speed_m_s, 80)
    line_m = runway.place_m(0) - before_m[:, None] * runway.along
    aside_m = (1.5 * radius_m + 0.03 * before_m)[:, None] * runway.right
    places_m = np.concatenate([line_m - aside_m, line_m, line_m + aside_m])
    highest_m = tops_m(world, places_m, 2 * radius_m + 10).reshape(3, -1).max(axis=0)
    above_m = highest_m - float(world.ground_m(runway.place_m(aiming_m)))
    margin_m = np.minimum(0.012 * before_m + 0.3 * radius_m, 2.5 * radius_m)
    return max(float(((above_m + margin_m) / (before_m + aiming_m)).max()), USUAL_SLOPE)


def slope_for(goal: Land, vehicle: Vehicle) -> float:
    """The usual one, where none that can be flown would do."""
    aircraft, known = vehicle.aircraft, _slopes.setdefault(vehicle, {})
    facts = goal.runway, goal.aiming_m, aircraft.approach_m_s, aircraft.shape.radius_m
    if facts not in known:  # it looks over the land, and is wanted at each hint
        known[facts] = needed_slope(vehicle.world, *facts)
    return known[facts] if known[facts] <= STEEPEST_SLOPE else USUAL_SLOPE
