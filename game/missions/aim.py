"""Where the HUD's diamond stands: a pilot who flies at it should arrive, and hit nothing."""

import cmath
import math

import numpy as np

from game.missions.demonstration.lookout import skyline
from game.missions.goals.goal import Goal
from game.missions.goals.laps import Laps
from game.missions.goals.photo import Photo
from game.missions.goals.places import Drop, Reach
from game.missions.goals.search import Search
from game.missions.judge import Judge
from game.physics.records import Floats
from game.pilots.autopilot import sense, turn_between
from game.sim.vehicle import Vehicle

_CLEAR_S, _DROP_S = 2.0, 1.6  # heights, in seconds at the stall speed
_ARRIVING_S, _PULL_UP_S = 12.0, 6.0
_ROUND_THE_LAP_RAD = 0.55
_LOOK_S, _EASING_S, _STEEPEST = 0.5, 0.7, 0.1


def _raised(place_m: Floats, by_m: float) -> Floats:
    return np.append(place_m[:2], place_m[2] - by_m)


def aim_m(goal: Goal, vehicle: Vehicle, here_m: Floats) -> Floats | None:
    """With no thought for the land on the way."""
    if isinstance(goal, Laps) and goal.place_m is None:
        return goal.lap.place_m(goal.lap.locate(here_m)[0] + _ROUND_THE_LAP_RAD)
    if (place_m := goal.place_m) is None:
        return None
    if isinstance(goal, Photo):
        way_m = complex(*(place_m - here_m)[:2])
        off_rad = turn_between(sense(vehicle.motion).track_rad, cmath.phase(way_m))
        side = goal.side or math.copysign(1, off_rad)
        edge_rad = math.asin(goal.best_m / max(abs(way_m), goal.best_m))
        reach_m = max(abs(way_m) * math.cos(edge_rad), 0.6 * goal.best_m)
        edge_m = cmath.rect(reach_m, cmath.phase(way_m) - side * edge_rad)
        return np.array([here_m[0] + edge_m.real, here_m[1] + edge_m.imag, -goal.altitude_m])
    if (isinstance(goal, Drop) and goal.sight) or (isinstance(goal, Search) and goal.sighted):
        return _raised(place_m, _DROP_S * vehicle.aircraft.traits.stall_m_s)
    return np.append(place_m[:2], here_m[2]) if goal.any_height else place_m


def rise_m(judge: Judge, place_m: Floats) -> float:
    """How far over a job's next place to aim, so as to clear the land on the way.

    The last of the way is left out, since a goal may be low on purpose.
    """
    vehicle, here_m = judge.vehicle, judge.vehicle.motion.position_ned_m
    way_m, stall_m_s = complex(*(place_m - here_m)[:2]), vehicle.aircraft.traits.stall_m_s
    routed = judge.challenge.file.job and isinstance(judge.goal, Reach | Photo | Drop | Search)
    reach_m = abs(way_m) - _ARRIVING_S * stall_m_s
    if not (routed and vehicle.powered and stall_m_s) or vehicle.motion.on_ground or reach_m <= 0:
        return 0.0
    ahead_m, tops_m = skyline(vehicle, cmath.phase(way_m), reach_m)
    # One that has just taken off wins its margin bit by bit.
    margins_m = np.minimum(vehicle.motion.height_m + 0.02 * ahead_m, _CLEAR_S * stall_m_s)
    lacks_m = tops_m + margins_m + here_m[2]
    slope = min(float((lacks_m / np.maximum(ahead_m, _PULL_UP_S * stall_m_s)).max()), _STEEPEST)
    return max(slope * abs(way_m) - float(here_m[2] - place_m[2]), 0.0)


class Aim:
    """It rises and sinks smoothly, and looks at the land only now and then."""

    def __init__(self) -> None:
        self._looked_s, self._wanted, self._slope = -math.inf, 0.0, 0.0

    def follow(self, judge: Judge, here_m: Floats, frame_s: float) -> Floats | None:
        if (place_m := aim_m(judge.goal, judge.vehicle, here_m)) is None:
            return None
        away_m = max(math.dist(place_m[:2], here_m[:2]), 1.0)
        if abs(judge.time_s - self._looked_s) > _LOOK_S:
            self._looked_s, self._wanted = judge.time_s, rise_m(judge, place_m) / away_m
        self._slope += (self._wanted - self._slope) * min(frame_s / _EASING_S, 1)
        return _raised(place_m, self._slope * away_m)
