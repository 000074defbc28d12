"""When a beacon that only shows the way has done its job, though it wasn't flown over."""

import itertools
import math
from collections.abc import Sequence

from game.missions.goals.goal import Goal
from game.missions.goals.landing import Land
from game.missions.goals.places import Reach
from game.pilots.autopilot import sense, turn_between
from game.sim.vehicle import Vehicle

_NEAR_RADII = 4.0
_SHORT_FINAL_S, _WELL_AWAY_S = 30.0, 25.0  # at approach speed, and since the take-off
_LINED_UP_RAD, _FINAL_SLOPE = 0.6, 0.15


def _is_guide(goal: Goal) -> bool:
    return isinstance(goal, Reach) and goal.guide


def is_cut(ahead: Sequence[Goal], vehicle: Vehicle) -> bool:
    """Whether the first has been passed to one side, or left out on the way to a landing."""
    goal, motion = ahead[0], vehicle.motion
    if not (isinstance(goal, Reach) and goal.guide) or motion.on_ground:
        return False
    to_go_m = goal.place_m[:2] - motion.position_ned_m[:2]
    behind = to_go_m @ motion.velocity_ned_m_s[:2] < 0
    if behind and math.hypot(*to_go_m) < _NEAR_RADII * goal.radius_m:
        return True
    coming = next(itertools.dropwhile(_is_guide, ahead), None)
    return isinstance(coming, Land) and _is_landing(coming, vehicle)


def _is_landing(goal: Land, vehicle: Vehicle) -> bool:
    motion, runway, now = vehicle.motion, goal.runway, sense(vehicle.motion)
    past_m, right_m = runway.locate(motion.position_ned_m, vehicle.world.period_m)
    final_m = _SHORT_FINAL_S * vehicle.aircraft.approach_m_s
    off_rad = turn_between(now.track_rad, math.radians(runway.heading_deg))
    above_m = float(goal.place_m[2] - motion.position_ned_m[2])
    return (
        motion.airborne_s > _WELL_AWAY_S / vehicle.aircraft.pace
        and -final_m < past_m < runway.table.length_m
        and abs(right_m) < 0.25 * final_m
        and abs(off_rad) < _LINED_UP_RAD
        and now.climb_m_s < 0
        and above_m < _FINAL_SLOPE * final_m
    )
