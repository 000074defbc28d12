"""A flight and its ideal as lines to plot, from above and from the side."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.missions.goals.landing import Land
from game.missions.goals.places import Gate
from game.missions.instructor.debrief import Verdict
from game.missions.instructor.on_final import Approach
from game.missions.instructor.trail import Sample, Trail
from game.missions.judge import Judge
from game.physics.records import Floats

_MOST_POINTS = 120
_NOTHING = np.zeros((0, 2))


class Plot(NamedTuple):
    """Rows of x to the right and y upward, in metres."""

    own: Floats
    ideal: Floats
    fault: Floats  # one row, or none
    goals: Floats = _NOTHING
    runways: Sequence[Floats] = ()  # each by its two ends
    zone: Floats = _NOTHING  # its two ends
    ground: Floats = _NOTHING


class Views(NamedTuple):
    above: Plot
    side: Plot
    approach: bool  # along a runway's line. Or else it is the whole flight, with north up
    ideal_name: str


def views_of(judge: Judge, trail: Trail, ideal: Trail | None, verdict: Verdict) -> Views:
    """With no `ideal`, the straight line from goal to goal stands in for it."""
    goal, leg = judge.goals[verdict.goal], trail.leg(verdict.goal)
    if isinstance(goal, Land) and leg:
        approach = Approach(goal, judge.vehicle, leg[-1].powered)
        near = [each for each in leg if _is_near(approach, each)]
        if len(near) > 4 and near[-1] is leg[-1]:
            return _approach_views(judge, approach, leg, verdict)
    return _course_views(judge, trail, ideal, verdict)


def _is_near(approach: Approach, sample: Sample) -> bool:
    to_go_m, right_m, _ = approach.locate(sample.place_m)
    return math.hypot(max(to_go_m, 0), right_m) < 60 * approach.speed_m_s


def _thinned(rows: Floats) -> Floats:
    return rows.take(np.linspace(0, len(rows) - 1, min(len(rows), _MOST_POINTS)).astype(int), 0)


def _marked(samples: Sequence[Sample], rows: Floats, verdict: Verdict) -> Floats:
    if verdict.at_s is None:
        return _NOTHING
    return rows[[int(np.abs([each.time_s - verdict.at_s for each in samples]).argmin())]]


def _approach_views(judge: Judge, approach: Approach, leg: list[Sample], verdict: Verdict) -> Views:
    goal, world = approach.goal, judge.vehicle.world
    leg = leg[max((at for at, each in enumerate(leg) if not _is_near(approach, each)), default=0) :]
    if approach.powered:  # what came before final would only squash it
        turning = [
            at
            for at, each in enumerate(leg)
            if not (each.on_ground or approach.is_on_final(each.place_m, each.now))
        ]
        start = max(turning, default=0)
        leg = (
            leg[start:]
            if start < len(leg) - 20 and leg[start].time_s <= (verdict.at_s or math.inf)
            else leg
        )
    rows = np.array([approach.locate(each.place_m) for each in leg]) * (-1, -1, 1)
    first_m = min(float(rows[:, 0].min()), -goal.zone_m)
    zone_m = goal.middle_m - goal.aiming_m + np.array([-0.5, 0.5]) * goal.zone_m
    last_m = max(float(rows[:, 0].max()), float(zone_m[1])) + 0.05 * -first_m
    ends_m = np.clip(np.array([0, goal.runway.table.length_m]) - goal.aiming_m, first_m, last_m)
    along_m = np.linspace(first_m, last_m, _MOST_POINTS)
    places_m = goal.runway.place_m(goal.aiming_m) + along_m[:, None] * goal.runway.along
    ground = np.column_stack([along_m, world.ground_m(places_m) + goal.place_m[2]])

    def plot(column: int, slope: float, rise: float, ground: Floats) -> Plot:
        own = rows[:, [0, column]]
        runway = np.outer(ends_m, (1, rise))
        zone = np.outer(zone_m, (1, rise))
        line = np.array([[first_m, -first_m * slope], [0, 0]])
        return Plot(
            _thinned(own), line, _marked(leg, own, verdict), _NOTHING, [runway], zone, ground
        )

    side = plot(2, approach.slope, goal.runway.rise, ground)
    return Views(plot(1, 0, 0, _NOTHING), side, True, "Glide slope")


def _course_views(judge: Judge, trail: Trail, ideal: Trail | None, verdict: Verdict) -> Views:
    reached = range(min(judge.index + 1, len(judge.goals)))
    own_m = np.array([each.place_m for each in trail])
    goals = [(at, goal) for at in reached if (goal := judge.goals[at]).place_m is not None]
    goals_m = np.array([goal.place_m for _, goal in goals]).reshape(-1, 3)
    flown = [each for each in ideal or () if each.goal in reached]
    ideal_m = (
        np.array([each.place_m for each in flown]) if flown else np.vstack([own_m[:1], goals_m])
    )

    # From the side, each leg takes the same room in both flights, so that they meet at the goals.
    own_along_m = _along_m(own_m)
    own_ends_m = _leg_ends_m(trail, own_along_m, len(reached))
    if not flown and goals and goals[-1][0] == judge.index:  # it may have stopped short of that
        own_ends_m[-1] += math.dist(own_m[-1, :2], goals_m[-1, :2])
    ideal_along_m = np.array([0, *(own_ends_m[at + 1] for at, _ in goals)])
    if flown:
        ideal_ends_m = _leg_ends_m(flown, _along_m(ideal_m), len(reached))
        if not judge.outcome or judge.outcome.failure:  # the last leg was cut short
            own_ends_m[-1] = own_ends_m[-2] + ideal_ends_m[-1] - ideal_ends_m[-2]
        ideal_along_m = np.interp(_along_m(ideal_m), ideal_ends_m, own_ends_m)
    rings = [(own_ends_m[at + 1], -goal.place_m[2]) for at, goal in goals if isinstance(goal, Gate)]
    profile = np.column_stack([own_along_m, -own_m[:, 2]])
    ground = profile - [(0, each.height_m) for each in trail]
    lines = _thinned(profile), _thinned(np.column_stack([ideal_along_m, -ideal_m[:, 2]]))
    side = Plot(
        *lines,
        _marked(trail, profile, verdict),
        np.reshape(rings, (-1, 2)),
        ground=_thinned(ground),
    )

    runways = [
        np.array([each.place_m(0), each.place_m(each.table.length_m)])[:, ::-1]
        for each in judge.vehicle.world.runways[::2]
    ]
    lines = _thinned(own_m[:, 1::-1]), _thinned(ideal_m[:, 1::-1])
    above = Plot(*lines, _marked(trail, own_m[:, 1::-1], verdict), goals_m[:, 1::-1], runways)
    return Views(above, side, False, "Built-in pilot" if flown else "Straight line")


def _along_m(places_m: Floats) -> Floats:
    return np.append(0, np.cumsum(np.hypot(*np.diff(places_m[:, :2], axis=0).T)))


def _leg_ends_m(samples: Sequence[Sample], along_m: Floats, legs: int) -> Floats:
    starts = np.searchsorted([each.goal for each in samples], np.arange(legs + 1))
    return along_m[np.minimum(starts, len(samples) - 1)]
