"""Following an attempt at a challenge, goal by goal."""

import copy
import math
import statistics
from typing import NamedTuple, Self

from game.missions.challenge import Challenge, Medal
from game.missions.comfort import Comfort
from game.missions.course import lay_out, placed, traffic_named
from game.missions.goals.goal import Goal, Moment
from game.missions.goals.hold import Hold
from game.missions.goals.landing import Land
from game.missions.grading import Grade
from game.missions.shortcuts import is_cut
from game.physics.readings import readings_of
from game.pilots.autopilot import sense
from game.sim.commands import Controls
from game.sim.events import Event
from game.sim.simulation import Listener, Simulation
from game.sim.vehicle import Vehicle

_STRANDED_AFTER_S = 3.0
_STALL_MEMORY_S = 4.0
_WELL_UP_M = 25.0


class Outcome(NamedTuple):
    failure: str = ""
    score: float = 0.0
    medal: Medal | None = None


class Judge(Listener):
    longest_s = 1 / 30

    def __init__(
        self, challenge: Challenge, sim: Simulation, vehicle: Vehicle | None = None
    ) -> None:
        """With no `vehicle` it judges the player, and follows the rivals too."""
        rival_names = [] if vehicle else challenge.file.rival_names
        self._in_charge = vehicle is None
        self.vehicle = vehicle = vehicle or sim.player
        self.challenge, self.goals = challenge, lay_out(challenge, sim, vehicle)
        self.rivals = tuple(Judge(challenge, sim, traffic_named(sim, each)) for each in rival_names)
        self.index, self.goal = 0, copy.copy(self.goals[0])
        self.grades: tuple[tuple[str, Grade], ...] = ()
        self.outcome: Outcome | None = None
        self.comfort = Comfort(aboard) if (aboard := challenge.file.passengers) else None
        self.time_s = 0.0
        self.passed_s: tuple[float, ...] = ()  # when each goal was met
        self._from_m = readings_of(vehicle.initial.state).position_ned_m.copy()
        self._stalled_s, self._sink_m_s = -math.inf, 0.0

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.goal, twin.rivals = copy.copy(self.goal), tuple(each.copy() for each in self.rivals)
        return twin

    @property
    def ahead(self) -> list[Goal]:
        """The goal in hand, and those after it."""
        finished = self.outcome and not self.outcome.failure
        return [] if finished else [self.goal, *self.goals[self.index + 1 :]]

    @property
    def previous(self) -> Goal | None:
        """The goal before the one in hand."""
        return self.goals[self.index - 1] if self.index else None

    @property
    def place_words(self) -> str:
        """Such as "2nd of 4". It is empty with no rivals, and after a failure."""
        if not self.rivals or (self.outcome and self.outcome.failure):
            return ""
        place = 1 + sum(each._standing() < self._standing() for each in self.rivals)
        ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < place % 100 < 14 else place % 10, "th")
        return f"{place}{ending} of {1 + len(self.rivals)}"

    def _standing(self) -> tuple[float, float]:
        """The least is first: by the goals left, and then by the way to the next, or the time."""
        if self.outcome and self.outcome.failure:
            return math.inf, 0.0
        if self.outcome or self.goal.place_m is None:
            return len(self.ahead), max(self.passed_s, default=0.0)
        return len(self.ahead), math.dist(self._from_m[:2], self.goal.place_m[:2])

    def watch(self, sim: Simulation, events: list[Event]) -> None:
        if self.outcome:
            return
        for rival in self.rivals:
            rival.watch(sim, events)
        vehicle, controls = self.vehicle, self.vehicle.controls
        motion, time_s = vehicle.motion, vehicle.motion.time_s
        if vehicle.ending:
            self.outcome = Outcome(f"{vehicle.ending.message} {self._cause(time_s)}".strip())
            return
        long_way = self.challenge.file.job and motion.height_m > _WELL_UP_M
        self.longest_s = 1 / (10 if self.goal.unhurried else 15 if long_way else 30)
        self.goal.watch(Moment(vehicle, controls, self._from_m, time_s - self.time_s))
        if self.comfort:
            self.comfort = self.comfort.after(motion, time_s - self.time_s)
        self.time_s, self._from_m = time_s, motion.position_ned_m.copy()
        if not motion.on_ground:
            self._sink_m_s = float(motion.velocity_ned_m_s[2])
            self._stalled_s = time_s if motion.stalled_share else self._stalled_s
        if self.goal.done or (self._in_charge and is_cut(self.ahead, vehicle)):
            self._next_goal()
        elif failure := self.goal.failure or self._broken_rule(vehicle):
            self.outcome = Outcome(failure)
        self._arm_failure()

    def _arm_failure(self) -> None:
        """At each look, so that a rewind undoes it."""
        failure = self.challenge.file.failure
        if self._in_charge and failure and failure.after_goal:
            for each in (self, *self.rivals):
                met_s = next(iter(each.passed_s[failure.after_goal - 1 :]), math.inf)
                each.vehicle.failure = met_s + failure.at_s, failure.engine

    def hint(self, vehicle: Vehicle, controls: Controls, coaching: bool) -> str:
        """The one thing to do now. Landings and stalls get advice only with `coaching`."""
        if coaching and vehicle.motion.stall_warning and not self.goal.wants_stall:
            flaring = isinstance(self.goal, Land) and vehicle.motion.height_m < 5
            if not flaring and not isinstance(self.previous, Hold):
                return "Near the stall: lower the nose with {nose_down}"
        if self.comfort and self.comfort.complaint:
            return self.comfort.complaint
        advised = coaching or not isinstance(self.goal, Land)
        advice = self.goal.advice(vehicle, controls) if advised else ""
        return advice or self.challenge.file.goal[self.index].hint

    def _next_goal(self) -> None:
        file, self.passed_s = self.challenge.file, (*self.passed_s, self.time_s)
        if self.goal.grade:
            self.grades += ((self.goal.title, self.goal.grade),)
        if self.index + 1 < len(self.goals):
            self.index += 1
            self.goals = placed(self.goals, self.index, self.vehicle.world, self.vehicle.motion)
            self.goal = copy.copy(self.goals[self.index])
            return
        score = self.time_s
        if self.comfort:
            self.grades += (("Passengers", self.comfort.grade),)
            score += 100 - self.comfort.grade.points  # a second for each point
        if file.score == "points":
            score = statistics.mean(grade.points for _, grade in self.grades)
        elif file.score != "time":
            score = self.goal.score
        self.outcome = Outcome("", round(score, 1), file.medal(round(score, 1)))

    def _broken_rule(self, vehicle: Vehicle) -> str:
        file, motion = self.challenge.file, vehicle.motion
        if self.time_s > file.time_limit_s:
            return f"Time ran out. {self.goal.lack()}"
        if file.floor_m is not None and -motion.position_ned_m[2] < file.floor_m:
            return f"You sank below {{{file.floor_m} m}}. {self._cause(self.time_s)}".strip()
        down = motion.landings and motion.on_ground and motion.grounded_s > _STRANDED_AFTER_S
        if (
            down
            and not (vehicle.powered or vehicle.aircraft.is_car)
            and sense(motion).ground_m_s < 0.5
        ):
            return f"You are down, with no engine to go on. {self.goal.lack()}"
        return ""

    def _cause(self, time_s: float) -> str:
        if time_s - self._stalled_s < _STALL_MEMORY_S:
            return "The wing had stalled: lower the nose with {nose_down} at the first warning."
        if isinstance(self.goal, Land) and self._sink_m_s > 3:
            return "You came down too steeply: ease the nose up with {nose_up} before the ground."
        return ""
