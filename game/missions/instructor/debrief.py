"""After a flight: the one thing that cost most, its cure, and where to try again from."""

import itertools
import math
import statistics
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from game.missions.best_glide import best_glide
from game.missions.goals.aloft import Aloft
from game.missions.goals.hold import Hold
from game.missions.goals.landing import Land
from game.missions.goals.laps import Laps
from game.missions.goals.places import Gate
from game.missions.grading import Grade, Mark
from game.missions.instructor import debrief_words as say
from game.missions.instructor.debrief_models import aloft_fault, lap_fault
from game.missions.instructor.on_final import Approach
from game.missions.instructor.trail import Sample, Trail
from game.missions.judge import Judge
from game.pilots.autopilot import Senses, turn_between
from game.units import distance_words

_LEAD_S, _LANDING_LEAD_S = 10.0, 18.0  # before a fault, for a light aircraft
_STALL_MEMORY_S, _LASTING_S = 8.0, 3.0
_LEAST_POINTS, _LEAST_S, _LEAST_IN_A_LESSON_S = 2.0, 1.0, 15.0  # that are worth a word

_RECOVERY_S = 5.0  # the height that a stall may take, in seconds at the stall speed
_ASKEW_RAD = 0.12
_LEAST_DETOUR, _GLIDE_SPEED_SLACK = 0.02, 0.2
_DIVE_SLOPE = 0.1  # steeper than the approach
_SET_ON_APPROACH = "Touchdown zone", "Speed", "Center line"
# For the marks that a whole flight earns, what is greatest at its worst moment.
_WORST_AT: dict[str, Callable[[Senses], float]] = {
    "Bank": lambda now: abs(now.roll_rad),
    "Pulling and pushing": lambda now: abs(now.q_rad_s) * now.true_m_s,
    "Descent": lambda now: -now.climb_m_s,
}


class Verdict(NamedTuple):
    fault: str
    cure: str
    goal: int  # the index of the one that it is about
    at_s: float | None = None  # None when there is nothing to mend
    cost: str = ""
    retry_s: float = 0.0


class Debrief:
    def __init__(self, judge: Judge, trail: Trail, ideal: Trail, ideal_s: Sequence[float]) -> None:
        """`ideal_s` is when the ideal flight met each goal, as far as that is known."""
        self._judge, self._trail, self._ideal, self._ideal_s = judge, trail, ideal, ideal_s
        self._pace = judge.vehicle.aircraft.pace

    def verdict(self) -> Verdict:
        judge = self._judge
        found: Verdict | None
        if not judge.outcome or judge.outcome.failure:
            found = self._failure()._replace(cost="the flight")
        elif judge.challenge.file.score == "distance":
            found = self._wasted_height()
        elif judge.challenge.file.score in ("speed", "duration"):
            found = None if judge.outcome.medal == "gold" else self._energy_missed()
        else:
            by_points = judge.challenge.file.score == "points"
            found = (
                self._worst_mark() if by_points else self._long_recovery() or self._slowest_leg()
            )
        if found and judge.vehicle.aircraft.is_car:
            return found._replace(cure=say.DRIVING, cost=found.cost.replace("flight", "run"))
        if (
            not found
            and judge.challenge.file.design
            and judge.outcome
            and judge.outcome.medal != "gold"
        ):
            return Verdict("Well flown", "The rest is in the design.", judge.index)
        return found or Verdict("Nothing to mend", "That is how it's done.", judge.index)

    def _blame(self, fault: str, cure: str, at: Sample, lead_s: float = _LEAD_S) -> Verdict:
        """The retry begins well before, and when the aircraft was in no trouble."""
        early = (
            each for each in reversed(self._trail) if each.time_s <= at.time_s - lead_s / self._pace
        )
        retry_s = next((each.time_s for each in early if _is_sound(each, at)), 0.0)
        return Verdict(fault, cure, at.goal, at.time_s, retry_s=retry_s)

    def _failure(self) -> Verdict:
        judge, last = self._judge, self._trail[-1]
        goal, ending = judge.goal, judge.vehicle.ending
        if isinstance(goal, Aloft) and goal.failure:
            return self._energy_missed()
        if stall := self._stall(last.time_s):
            return self._blame("The wing stalled", say.STALL, stall)
        if judge.time_s > judge.challenge.file.time_limit_s and not ending:
            if isinstance(goal, Aloft):
                return self._blame("You were still up when time ran out", say.COME_DOWN, last, 90)
            if isinstance(goal, Laps):
                return self._energy_missed()
            return self._missed_gate(judge.index) or self._slowest_leg() or self._unmet()
        if isinstance(goal, Land) and (found := self._failed_landing(goal)):
            return found
        if found := self._missed_gate(judge.index):
            return found
        if not ending:
            return self._unmet()
        now = self._trail.at(last.time_s - 0.7).now
        if self._trail.at(last.time_s - 1.5).on_ground:
            return self._blame("It got away on the ground", say.ON_THE_GROUND, last)
        if judge.vehicle.struck or last.height_m > 3 * now.true_m_s:
            return self._blame(ending.title, "Fly it more gently, and leave more room.", last)
        if abs(now.roll_rad) > 0.8:
            return self._blame("Banked too steeply, too low", say.SPIRAL, last)
        if now.climb_m_s < -0.04 * now.true_m_s:
            return self._blame("You came down too fast", say.DIVE, last)
        return self._blame("Too low for what was ahead", say.RISING_LAND, last, 3 * _LEAD_S)

    def _unmet(self) -> Verdict:
        """Of any kind of goal. One that drags on is retried from its start."""
        judge, last = self._judge, self._trail[-1]
        task, title = judge.challenge.file.goal[judge.index].hint, judge.goal.title
        what = "This step" if isinstance(judge.goal, Hold) else title
        timed_out = judge.time_s > judge.challenge.file.time_limit_s
        at = self._trail.leg(judge.index)[0] if timed_out and last.goal == judge.index else last
        lead_s = 0.0 if timed_out else 1.5 * _LEAD_S
        return self._blame(f"{what}: not done", f"{task}." if task else say.WATCH, at, lead_s)

    def _stall(self, before_s: float) -> Sample | None:
        """The start of one that was under way just before, other than in a flare."""
        stalls = [
            each for each in self._trail if each.stalled and each.height_m > 0.2 * each.now.true_m_s
        ]
        start = None
        for each in reversed(stalls):
            if before_s - each.time_s > _STALL_MEMORY_S:
                break
            start, before_s = each, each.time_s
        return start

    def _long_recovery(self) -> Verdict | None:
        """From a stall that was asked for, by the height that it took."""
        asked = [isinstance(each, Hold) and each.table.stalled for each in self._judge.goals]
        if not any(asked):
            return None
        first = asked.index(True)
        after = list(
            itertools.takewhile(
                lambda each: isinstance(self._judge.goals[each.goal], Hold),
                (each for each in self._trail if each.goal > first),
            )
        )
        lost_m = max((each.place_m[2] - after[0].place_m[2] for each in after), default=0.0)
        if lost_m < _RECOVERY_S * self._judge.vehicle.aircraft.traits.stall_m_s:
            return None
        found = self._blame("A long way down after the stall", say.RECOVERY, after[0])
        return found._replace(cost=self._judge.vehicle.units.height.words(lost_m))

    def _missed_gate(self, index: int) -> Verdict | None:
        gate = self._judge.goals[index]
        if not isinstance(gate, Gate):
            return None
        for before, after in itertools.pairwise(self._trail.leg(index)):
            start_m, end_m = before.place_m - gate.place_m, after.place_m - gate.place_m
            from_m, to_m = float(start_m @ gate.facing), float(end_m @ gate.facing)
            if not from_m < 0 <= to_m or after.goal != index:
                continue
            miss_m = start_m + (end_m - start_m) * from_m / (from_m - to_m)
            right_m, down_m = float(np.cross(gate.facing, miss_m)[2]), float(miss_m[2])
            if gate.radius_m < (off_m := math.hypot(right_m, down_m)) < 12 * gate.radius_m:
                ways = (right_m, "to the left", "to the right"), (down_m, "too high", "too low")
                size_m, *ends = max(ways, key=lambda each: abs(each[0]))
                number = sum(isinstance(each, Gate) for each in self._judge.goals[: index + 1])
                how = f"{distance_words(off_m - gate.radius_m)} {ends[size_m > 0]}"
                return self._blame(
                    f"You missed ring {number}: {how}", say.RING, before, 1.3 * _LEAD_S
                )
        return None

    def _final(self, index: int) -> tuple[Approach, list[Sample], Sample]:
        """The last approach, down to the flare, and the touchdown or the end."""
        goal, leg = self._judge.goals[index], self._trail.leg(index) or self._trail[-1:]
        assert isinstance(goal, Land)
        approach = Approach(goal, self._judge.vehicle, leg[-1].powered)
        flying = [
            at
            for at, each in enumerate(leg)
            if each.height_m > 0.3 * each.now.true_m_s and not each.on_ground
        ]
        before, after = leg[: max(flying, default=-1) + 1], leg[max(flying, default=0) :]
        final = itertools.takewhile(
            lambda at: approach.is_on_final(at.place_m, at.now), before[::-1]
        )
        return (
            approach,
            list(final)[::-1],
            next((each for each in after if each.on_ground), leg[-1]),
        )

    def _unstable(self, index: int) -> Verdict | None:
        """From the moment that the approach went wrong, if it was still wrong at its end."""
        approach, final, touch = self._final(index)
        standings = [approach.standing(each.place_m, each.now) for each in final]
        wrong = len(list(itertools.takewhile(lambda each: each.worst > 1, standings[::-1])))
        if not wrong or final[-1].time_s - final[-wrong].time_s < _LASTING_S / self._pace:
            return None
        # What went wrong first is the cause of the rest.
        start, worst = final[-wrong], standings[-wrong + wrong // 4]
        words = worst.words
        if abs(worst.right) == worst.worst:
            words = worst._replace(high=0, fast=0).words
        cure = say.APPROACHES.get(words, say.LINING_UP)
        if not approach.powered and words in say.APPROACHES and words != "slow":
            cure = say.GLIDING_SHORT if "low" in words.split() else say.GLIDING_LONG
        out = distance_words(max(approach.locate(start.place_m)[0], 0))
        lead_s = max(0.8 * _LEAD_S, _LANDING_LEAD_S - (touch.time_s - start.time_s) * self._pace)
        lead_s *= 3 if wrong == len(final) else 1  # it came onto final that way
        return self._blame(f"The approach was {words}, from {out} out", cure, start, lead_s)

    def _failed_landing(self, goal: Land) -> Verdict | None:
        index, last = self._judge.index, self._trail[-1]
        approach, final, touch = self._final(index)
        table, right_m = goal.runway.table, approach.locate(last.place_m)[1]
        if goal.touch and abs(goal.touch.long_m) < goal.zone_m and abs(right_m) > table.width_m / 2:
            off_rad = turn_between(math.radians(goal.runway.heading_deg), touch.now.track_rad)
            if abs(off_rad) > _ASKEW_RAD:  # so its height and speed weren't the trouble
                fault = "You touched down heading off the runway"
                return self._blame(fault, say.LINING_UP, touch, _LANDING_LEAD_S)
        if found := self._unstable(index):
            return found
        if not last.powered and not goal.touch and not final:
            return self._blame("You ran out of height", say.GLIDING_SHORT, last, 6 * _LEAD_S)
        if not final:
            return None
        before = (each for each in reversed(self._trail) if each.time_s < touch.time_s - 0.5)
        steep = -approach.slope - _DIVE_SLOPE
        dive = [*itertools.takewhile(lambda at: at.now.climb_m_s < steep * at.now.true_m_s, before)]
        if dive:
            return self._blame("You dived at the ground", say.DIVE, dive[-1])
        if last.time_s - touch.time_s > 2:
            return self._blame("It got away after touchdown", say.ON_THE_GROUND, last, 2 * _LEAD_S)
        standing = approach.standing(touch.place_m, touch.now)
        if abs(standing.right) > 1.5:
            return self._blame("You drifted off the line", say.LINING_UP, touch, _LANDING_LEAD_S)
        if approach.locate(touch.place_m)[0] > goal.aiming_m:
            return self._blame("You came down short", say.APPROACHES["low"], touch, _LANDING_LEAD_S)
        return self._blame("The flare went wrong", say.FLARE, touch, _LANDING_LEAD_S)

    def _worst_mark(self) -> Verdict | None:
        judge = self._judge
        losses = [
            (_loss(mark, grade) / len(judge.grades), number, mark)
            for number, (_, grade) in enumerate(judge.grades)
            for mark in grade.marks
        ]
        if not losses or max(losses)[0] < _LEAST_POINTS:
            return None
        loss, number, mark = max(losses)
        title, grade = judge.grades[number]
        unknown = f"{title}, {mark.label.lower()}", grade.remark or say.WATCH
        key = f"{mark.label} {mark.words.rpartition(' ')[2]}"
        fault, cure = say.MARKS.get(key) or say.MARKS.get(mark.label, unknown)
        earned = next(
            (each for each in reversed(self._trail) if each.grades <= number), self._trail[0]
        )
        found = self._trace(mark.label, f"{fault}: {mark.words}", cure, earned)
        return found._replace(cost=f"{loss:.0f} points")

    def _trace(self, label: str, fault: str, cure: str, earned: Sample) -> Verdict:
        """From where a mark was given, back to where its points were lost."""
        if measure := _WORST_AT.get(label):
            return self._blame(fault, cure, max(self._trail, key=lambda each: measure(each.now)))
        if not isinstance(self._judge.goals[earned.goal], Land):
            return self._blame(fault, cure, earned, 2.5 * _LEAD_S)
        if label in _SET_ON_APPROACH and (cause := self._unstable(earned.goal)):
            return cause._replace(fault=fault, cure=f"{cause.fault}. {cause.cure}")
        return self._blame(fault, cure, self._final(earned.goal)[2], _LANDING_LEAD_S)

    def _energy_missed(self) -> Verdict:
        """Where the score comes from the shear or from lift."""
        judge, vehicle = self._judge, self._judge.vehicle
        leg = self._trail.leg(judge.index) or self._trail[-1:]
        if isinstance(judge.goal, Laps):
            return self._blame(*lap_fault(judge.goal, leg, vehicle.environment))
        assert isinstance(judge.goal, Aloft)
        return self._blame(*aloft_fault(judge.goal, leg, vehicle.initial.thrown_s))

    def _wasted_height(self) -> Verdict | None:
        """In a glide for distance."""
        judge, leg = self._judge, self._trail.leg(self._judge.index)
        if len(leg) < 2:
            return None
        detour_m = _length_m(leg) - math.dist(leg[0].place_m, leg[-1].place_m)
        speed_m_s = statistics.mean(each.now.indicated_m_s for each in leg)
        best_m_s = best_glide(judge.vehicle.aircraft).speed_m_s
        if stall := self._stall(leg[-1].time_s):
            return self._blame("The wing stalled", say.STALL, stall)
        if detour_m > _LEAST_DETOUR * _length_m(leg):
            turning = max(leg, key=lambda each: abs(each.now.roll_rad))
            found = self._blame("You wandered", "Only the straight line counts.", turning)
            return found._replace(cost=distance_words(detour_m))
        if abs(speed_m_s / best_m_s - 1) > _GLIDE_SPEED_SLACK:
            fault = f"You glided too {'fast' if speed_m_s > best_m_s else 'slowly'}"
            return self._blame(fault, f"Hold about {{{best_m_s:.1f} m/s}}.", leg[0])
        return None

    def _slowest_leg(self) -> Verdict | None:
        """Against the ideal flight. Without that, a missed gate is all that can be told."""
        judge = self._judge
        own_s = np.diff([0, *judge.passed_s, judge.time_s][: len(judge.goals) + 1])
        ideal_s = np.diff([0, *self._ideal_s])
        losses_s = [float(own - ideal) for own, ideal in zip(own_s, ideal_s, strict=False)]
        least_s = _LEAST_S if judge.challenge.file.medals else _LEAST_IN_A_LESSON_S
        if max(losses_s, default=0.0) < least_s:
            unknown = range(len(losses_s), len(own_s))
            return next(filter(None, map(self._missed_gate, unknown)), None)
        index = losses_s.index(max(losses_s))
        cost = f"{losses_s[index]:.1f} s"
        leg = self._trail.leg(index)
        ideal = self._ideal.leg(index)
        if found := self._missed_gate(index):
            return found._replace(cost=cost)
        if not leg:
            return None
        goal, task = judge.goals[index], judge.challenge.file.goal[index].hint
        farther_m = _length_m(leg) - _length_m(ideal)
        name = f"Leg {index + 1}"
        if goal.place_m is None:
            name = f"Step {index + 1}" if isinstance(goal, Hold) else goal.title
            fault, cure = f"{name} took {own_s[index]:.0f} s", f"{task}." if task else say.WATCH
        elif farther_m / max(_length_m(leg), 1) > 0.5 * losses_s[index] / own_s[index]:
            fault, cure = f"{name}: {distance_words(farther_m)} out of your way", say.LONG_WAY
        else:
            slower = 1 - (_length_m(leg) / own_s[index]) / (_length_m(ideal) / ideal_s[index] or 1)
            fault = f"{name}: {slower:.0%} slower than it can be done"
            cure = say.SLOW if leg[0].powered else say.SLOW_GLIDE
        middle = leg[len(leg) // 2]._replace(goal=index)
        found = self._blame(fault, cure, leg[0], 0.4 * _LEAD_S)
        return found._replace(at_s=middle.time_s, cost=cost)


def _loss(mark: Mark, grade: Grade) -> float:
    """A mark of nothing is blamed for the halving that it causes."""
    halved = grade.remark.lower().endswith(f"no points for {mark.label.lower()}")
    return max(mark.most, 0) - mark.points + grade.points * halved


def _is_sound(sample: Sample, fault: Sample) -> bool:
    """On the ground, only a standstill is, or a take-off run that ends in the fault itself."""
    now = sample.now
    if sample.on_ground:
        return (
            now.ground_m_s < 1 or sample.goal < fault.goal or now.ground_m_s < fault.now.ground_m_s
        )
    steady = abs(now.roll_rad) < 0.9 and abs(now.pitch_rad) < 0.35
    return steady and not sample.stalled and sample.height_m > -10 * now.climb_m_s


def _length_m(samples: Sequence[Sample]) -> float:
    return sum(math.dist(a.place_m, b.place_m) for a, b in itertools.pairwise(samples))
