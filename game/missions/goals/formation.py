"""The goal of holding station on a leader, and the calls that help with it."""

import math

import numpy as np

from game.errors import UserError
from game.missions.goals.goal import Goal, Moment
from game.missions.grading import Grade, Mark
from game.missions.tables.goals import FormationTable
from game.physics.attitude import to_matrix
from game.physics.records import Floats
from game.sim.commands import Controls
from game.sim.vehicle import Vehicle
from game.units import distance_words

_USUAL_OFFSET = np.array([-3.0, 2.5, 0.0])  # times the distance at which the two would touch
_USUAL_RADIUS = 3.0  # the same
_CLOSE, _LOST = 0.15, 12.0  # of the radius
_SMOOTHING_S = 0.15
# For forward, right and down: the times in which a call means to take off an error and a drift, the
# most acceleration that it asks for, and the lack of it that it lets pass. They are fitted to a
# model of a keyboard player who does only as the calls say.
_CLOSING_S, _SETTLING_S = np.array([10.0, 10.0, 5.0]), np.array([4.0, 4.0, 2.0])
_MOST_M_S2, _LET_PASS_M_S2 = np.array([0.6, 1.2, 1.0]), np.array([0.2, 0.5, 0.6])
_CALLS = (
    ("Add throttle with {throttle_up}", "Ease off with {throttle_down}"),
    ("Move right with {roll_right}", "Move left with {roll_left}"),
    ("Move down with {nose_down}", "Move up with {nose_up}"),
)
_FAULTS = (("behind", "ahead"), ("to the left", "to the right"), ("high", "low"))


class Formation(Goal):
    """Its clock starts once the station is within `radius_m`, and then runs come what may."""

    def __init__(self, table: FormationTable, vehicle: Vehicle, leader: Vehicle) -> None:
        touching_m = vehicle.aircraft.shape.radius_m + leader.aircraft.shape.radius_m
        self.offset_m = np.array(table.offset_m or _USUAL_OFFSET * touching_m)
        if (apart_m := math.hypot(*self.offset_m)) <= touching_m:
            raise UserError(
                f"`offset_m` is {apart_m:.3g} m from {leader.name}, "
                f"but the two can touch at {touching_m:.3g} m."
            )
        self.leader, self.for_s, self._pace = leader, table.for_s, vehicle.aircraft.pace
        self.radius_m = table.radius_m or _USUAL_RADIUS * touching_m
        self._swing_m = np.cross((0, 0, 1), self.offset_m)  # of the station, as the leader yaws
        self.close_m = _CLOSE * self.radius_m
        self.title, self.place_m = f"Join {leader.name}", None
        self.held_s = self._earned_s = self._miss_m_s = 0.0
        self._error_m_s = np.zeros(3)  # summed over the time
        # From the station, in the leader's axes.
        self._error_m: Floats | None = None
        self._drift_m_s: Floats | None = None
        self._surge_m_s2 = np.zeros(3)

    @property
    def station_m(self) -> Floats:
        motion = self.leader.motion
        arm_m: Floats = to_matrix(motion.attitude) @ self.offset_m
        return motion.position_ned_m + arm_m

    @property
    def share_done(self) -> float:
        return self.held_s / self.for_s

    @property
    def score_words(self) -> str:
        return f"{self._points} points" if self.held_s else ""

    @property
    def _points(self) -> int:
        return round(100 * self._earned_s / self.held_s)

    def watch(self, moment: Moment) -> None:
        if self.leader.ending:
            self.failure = f"Your leader, {self.leader.name}, crashed. {self.leader.ending.message}"
            return
        error_m, dt_s = self._measure(moment), moment.dt_s
        miss_m = math.hypot(*error_m)
        self.place_m = self.station_m if miss_m > self.radius_m else None
        if not self.held_s and miss_m > self.radius_m:
            return
        self.title, self.held_s = f"Stay with {self.leader.name}", self.held_s + dt_s
        closeness = (self.radius_m - miss_m) / (self.radius_m - self.close_m)
        self._earned_s += min(max(closeness, 0), 1) * dt_s
        self._miss_m_s += miss_m * dt_s
        self._error_m_s = self._error_m_s + error_m * dt_s
        if miss_m > _LOST * self.radius_m:
            self.failure = (
                f"You lost {self.leader.name}, {distance_words(miss_m)} from your station. "
                "Make small corrections, and make them early."
            )
        elif self.held_s >= self.for_s:
            self.done, self.grade = True, self._graded()

    def _measure(self, moment: Moment) -> Floats:
        own, leader = moment.vehicle.motion, self.leader.motion
        to_world = to_matrix(leader.attitude)
        error_m: Floats = (own.position_ned_m - leader.position_ned_m) @ to_world - self.offset_m
        drift_m_s = (own.velocity_ned_m_s - leader.velocity_ned_m_s) @ to_world
        drift_m_s -= leader.rates_body_rad_s[2] * self._swing_m
        if self._drift_m_s is not None:
            change_m_s = drift_m_s - self._drift_m_s + _SMOOTHING_S * self._surge_m_s2
            self._surge_m_s2 = change_m_s / (_SMOOTHING_S + moment.dt_s)
        self._error_m, self._drift_m_s = error_m, drift_m_s
        return error_m

    def _graded(self) -> Grade:
        mean_m = self._error_m_s / self.held_s
        axis = int(np.abs(mean_m).argmax())
        fault = f"Mostly {_FAULTS[axis][int(mean_m[axis] > 0)]}"
        mark = Mark("Mean distance", f"{self._miss_m_s / self.held_s:.1f} m", self._points, 100)
        return Grade(self._points, (mark,), fault if abs(mean_m[axis]) > self.close_m else "")

    def advice(self, vehicle: Vehicle, controls: Controls) -> str:
        """By the acceleration that it lacks, so that a correction ends the call at once."""
        if self._error_m is None or self._drift_m_s is None:
            return ""
        error_m = np.clip(self._error_m, -self.radius_m, self.radius_m)
        lack_m_s = -error_m * self._pace / _CLOSING_S - self._drift_m_s
        wanted_m_s2 = np.clip(lack_m_s * self._pace / _SETTLING_S, -_MOST_M_S2, _MOST_M_S2)
        excess_m_s2 = self._surge_m_s2 - wanted_m_s2
        urgency = np.abs(excess_m_s2) / _LET_PASS_M_S2
        urgency[0] *= controls.throttle != (excess_m_s2[0] < 0)  # it may have no more to give
        # One call for each hand.
        axes = [axis for axis in (1 + int(urgency[1:].argmax()), 0) if urgency[axis] > 1]
        if axes:
            return ". ".join(_CALLS[axis][int(excess_m_s2[axis] > 0)] for axis in axes)
        return "Good: hold it there" if math.hypot(*self._error_m) < 2 * self.close_m else ""

    def lack(self) -> str:
        if self.held_s:
            return f"You joined {self.leader.name} too late to stay for {self.for_s:g} s."
        return f"You never came within {distance_words(self.radius_m)} of your station."
