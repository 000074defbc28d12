"""The instructor in the other seat: one hint at a time, about what the player is doing now."""

import math
from enum import IntEnum
from typing import NamedTuple

from game.missions.aim import rise_m
from game.missions.best_glide import best_glide
from game.missions.goals.hold import Hold
from game.missions.goals.landing import Land
from game.missions.goals.places import Gate, Reach
from game.missions.instructor import airmanship, on_the_way
from game.missions.instructor.on_final import Approach
from game.missions.judge import Judge
from game.pilots.autopilot import Senses, sense
from game.sim.commands import Controls

_LOOK_S = 0.2
_TASK_SHOWN_S = 14.0  # where there are medals; a lesson's stays
_NEAR_S = 45.0  # of flight, within which a goal of another kind is left to its own advice


class Urgency(IntEnum):
    TASK = 0
    CORRECTION = 1
    CUE = 2  # what to do this second, as in a flare or a figure
    DANGER = 3


class Hint(NamedTuple):
    words: str = ""
    urgency: Urgency = Urgency.TASK


def reading_s(words: str) -> float:
    return 1.0 + 0.2 * len(words.split())


class Coach:
    """A hint stays until it can have been read, unless something more urgent comes up."""

    def __init__(self, judge: Judge) -> None:
        vehicle = judge.vehicle
        if judge.challenge.file.failure or not vehicle.powered:
            best_glide(vehicle.aircraft)  # now, so that no frame waits for it
        self.hint, self._wanted, self._index = Hint(), Hint(), -1
        self._shown_s = self._goal_s = self._looked_s = 0.0

    def follow(self, judge: Judge, coaching: bool, frame_s: float, demo: bool = False) -> Hint:
        """Without `coaching`, it gives only what the course and its goals have to say."""
        self._shown_s += frame_s
        self._goal_s += frame_s
        self._looked_s += frame_s
        new_goal = judge.index != self._index
        if new_goal:
            self._index, self._goal_s = judge.index, 0.0
        elif self._looked_s < _LOOK_S:
            return self.hint
        self._looked_s, before = 0.0, self._wanted
        quick = Urgency.CUE if _is_figure(judge) else Urgency.TASK
        wanted = Hint(commentary(judge), quick) if demo else self._choose(judge, coaching)
        self._wanted, pressing = wanted, max(wanted.urgency, self.hint.urgency) >= Urgency.CUE
        stays_s = min(reading_s(self.hint.words), 0.7 if pressing else 2.6) * bool(self.hint.words)
        settled = wanted == before or wanted.urgency >= Urgency.CUE
        if wanted != self.hint and (new_goal or (settled and self._shown_s >= stays_s)):
            self.hint, self._shown_s = wanted, 0.0
        return self.hint

    def _choose(self, judge: Judge, coaching: bool) -> Hint:
        vehicle, file = judge.vehicle, judge.challenge.file
        task, usual = file.goal[judge.index].hint, judge.hint(vehicle, vehicle.controls, coaching)
        if not coaching or not vehicle.aircraft.traits.stall_m_s:
            return Hint(usual, Urgency.CUE if _is_figure(judge) else Urgency.TASK)
        hint = advise(judge, usual if usual != task else "")
        patience_s = 4.0 if isinstance(judge.goal, Hold) else 1.5  # whose hint is its own cure
        unread = bool(task) and self._goal_s < reading_s(task) + patience_s
        if hint.words and (hint.urgency >= Urgency.CUE or hint.words == usual or not unread):
            return hint
        marked = isinstance(judge.goal, Gate | Reach | Land)  # so the HUD goes on showing the way
        return Hint("" if file.medals and marked and self._goal_s > _TASK_SHOWN_S else task)


def advise(judge: Judge, own: str = "") -> Hint:
    """What most needs doing, if anything. `own` is what the judge and the goal have to say."""
    vehicle, goal = judge.vehicle, judge.goal
    controls, motion, now = vehicle.controls, vehicle.motion, sense(vehicle.motion)
    approach = None
    if isinstance(goal, Land):
        approach = Approach(goal, vehicle, vehicle.powered)
    landing = approach.advice(controls, now) if approach else None
    if motion.on_ground:
        if swerving := airmanship.swerve(vehicle, now):
            return Hint(swerving, Urgency.DANGER)
        if landing:
            return Hint(landing, Urgency.CUE)
        return Hint(_on_the_ground(judge, controls, now) or own, Urgency.CORRECTION)
    if approach and landing and approach.is_flaring(motion.position_ned_m, motion.height_m, now):
        return Hint(landing, Urgency.CUE)
    if danger := _danger(judge, controls, now, landing is not None):
        return Hint(danger, Urgency.DANGER)
    if own:
        usual = Urgency.DANGER if motion.stall_warning else Urgency.CORRECTION
        return Hint(own, Urgency.CUE if _is_figure(judge) else usual)
    words = _on_the_way(judge, controls, now, approach) if landing is None else landing
    return Hint(words, Urgency.CORRECTION)


def _is_figure(judge: Judge) -> bool:
    return bool(judge.challenge.file.goal[judge.index].figure)


def _on_the_ground(judge: Judge, controls: Controls, now: Senses) -> str:
    vehicle, goal = judge.vehicle, judge.goal
    if not vehicle.powered:
        return ""
    leaving = not isinstance(goal, Hold) or not judge.challenge.file.goal[judge.index].hint
    leaving &= not (isinstance(goal, Hold) and goal.table.on_ground)
    forgotten = airmanship.levers(vehicle, controls, now, False)
    return forgotten or (airmanship.take_off(vehicle, controls, now) if leaving else "")


def _danger(judge: Judge, controls: Controls, now: Senses, on_final: bool) -> str:
    vehicle, goal, motion = judge.vehicle, judge.goal, judge.vehicle.motion
    recovering = isinstance(goal, Hold) and judge.previous and judge.previous.wants_stall
    if _is_figure(judge) or goal.wants_stall or recovering:
        return airmanship.overspeed(vehicle, controls, now)
    if goal.flown_low:
        return airmanship.upset(vehicle, controls, now) or airmanship.overspeed(
            vehicle, controls, now
        )
    # A goal may be low on purpose, so only the land well before it counts.
    within_m = math.inf
    if goal.place_m is not None and not goal.any_height:
        margin_s = (
            1.0 if isinstance(goal, Gate) else 20.0 if on_final and not vehicle.powered else 12.0
        )
        within_m = (
            math.dist(goal.place_m[:2], motion.position_ned_m[:2]) - margin_s * now.ground_m_s
        )
    if (
        motion.on_cable
        or motion.airborne_s < 4
        or (isinstance(goal, Hold) and goal.table.on_ground)
    ):
        within_m = 0.0
    return (
        airmanship.upset(vehicle, controls, now)
        or airmanship.ground_ahead(vehicle, controls, now, within_m)
        or airmanship.overspeed(vehicle, controls, now)
    )


def _on_the_way(judge: Judge, controls: Controls, now: Senses, approach: Approach | None) -> str:
    vehicle, goal = judge.vehicle, judge.goal
    if goal.flown_low:
        return ""
    if vehicle.motion.on_tow and not (isinstance(goal, Hold) and goal.table.on_cable is False):
        return on_the_way.on_tow(vehicle)
    if isinstance(goal, Hold):
        if vehicle.motion.airborne_s < 4:
            return ""
        told = goal.table.flaps or goal.wants_stall or goal.table.on_ground
        forgotten = "" if told else airmanship.levers(vehicle, controls, now, False)
        return on_the_way.holding(goal, vehicle, controls, now) or forgotten
    powered = vehicle.powered
    arriving = not powered and any(isinstance(each, Land) for each in judge.ahead[:2])
    words = airmanship.speed(vehicle, controls, now) if vehicle.motion.airborne_s > 4 else ""
    words = words or _toward(judge, controls, now, approach)
    return words or airmanship.levers(vehicle, controls, now, arriving)


def _toward(judge: Judge, controls: Controls, now: Senses, approach: Approach | None) -> str:
    vehicle, goal, motion = judge.vehicle, judge.goal, judge.vehicle.motion
    place_m, speed_m_s = goal.place_m, max(now.ground_m_s, 1)
    if place_m is None:
        return ""
    powered, stall_m_s = vehicle.powered, vehicle.aircraft.traits.stall_m_s
    if powered and motion.airborne_s < 30 and motion.height_m < stall_m_s:  # too low to turn
        return (
            "Keep climbing, with a touch of {nose_up}" if now.climb_m_s < 0.03 * stall_m_s else ""
        )
    if not powered and not vehicle.aircraft.file.engine and motion.vario_m_s > 0:
        return ""  # it may be circling in lift
    if approach:
        to_go_m, right_m, above_m = approach.locate(motion.position_ned_m)
        if not powered and above_m / approach.slope > 1.6 * math.hypot(to_go_m, right_m):
            return ""  # it has height to use up
        out_m = (45 if powered else 0.5 * above_m / approach.slope / speed_m_s) * approach.speed_m_s
        if to_go_m > 0.8 * out_m:  # there is room to join
            out_m = (
                min(out_m, to_go_m - 1.5 * abs(right_m)) if abs(right_m) < 0.3 * to_go_m else out_m
            )
        fix_m = approach.goal.runway.place_m(approach.goal.aiming_m - out_m)
        if math.dist(fix_m, motion.position_ned_m[:2]) < 20 * speed_m_s:
            return on_the_way.steering(vehicle, now, place_m, 0.4 * out_m, "the runway")
        return on_the_way.steering(vehicle, now, fix_m, 0.5 * out_m, "the approach")
    if isinstance(goal, Gate | Reach):
        name = "the ring" if isinstance(goal, Gate) else "the beacon"
        turn = on_the_way.steering(vehicle, now, place_m, goal.radius_m, name)
        if turn or goal.any_height:
            return turn
        if over_m := rise_m(judge, place_m):
            return on_the_way.clearing(vehicle, controls, now, place_m - (0, 0, over_m))
        return on_the_way.leveling(vehicle, controls, now, place_m, goal.radius_m, name)
    far = math.dist(place_m[:2], motion.position_ned_m[:2]) > _NEAR_S * speed_m_s
    return on_the_way.steering(vehicle, now, place_m, 15 * speed_m_s, "the marker") if far else ""


def commentary(judge: Judge) -> str:
    """On the demonstration pilot's flight: what it is doing, or what the course says to do."""
    vehicle, goal = judge.vehicle, judge.goal
    controls, motion, now = vehicle.controls, vehicle.motion, sense(vehicle.motion)
    task = judge.challenge.file.goal[judge.index].hint
    powered = vehicle.powered
    if isinstance(goal, Land):
        approach = Approach(goal, vehicle, powered)
        if goal.touch:
            return "Down. Rudder keeps it straight" + (
                ", and {brake} stops it" if goal.stops else ""
            )
        if not motion.on_ground and approach.is_on_final(motion.position_ned_m, now):
            if (
                approach.is_flaring(motion.position_ned_m, motion.height_m, now)
                and now.climb_m_s < 0
            ):
                return (
                    "The flare: "
                    + ("power off, and " if powered else "")
                    + "the nose comes up with {nose_up}"
                )
            if not task or judge.time_s - max(judge.passed_s, default=0.0) > _TASK_SHOWN_S:
                how = (
                    "The nose holds the slope, and the throttle"
                    if powered
                    else "Drag sets the slope, and the nose"
                )
                return f"{how} holds {{{approach.speed_m_s:.1f} m/s}}"
    if words := goal.advice(vehicle, controls) or task:
        return words
    if motion.on_ground:
        return (
            "Full throttle, and rudder to keep straight"
            if powered and not vehicle.aircraft.is_car
            else ""
        )
    if abs(now.roll_rad) > 0.25:
        side = "right" if now.roll_rad > 0 else "left"
        return f"Banking {side} with {{roll_{side}}}. The bank does the turning"
    return "Wings level, with the green marker on where it wants to go"
