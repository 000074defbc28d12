"""What cost most in laps for speed, and in a flight for duration."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from game.missions.goals.aloft import Aloft
from game.missions.goals.laps import Laps
from game.missions.instructor.trail import Sample
from game.physics.environment import Environment
from game.physics.rotor import lee_at

_CLIMB_WORTH_M = 5.0


class Fault(NamedTuple):
    words: str
    cure: str
    at: Sample


def lap_fault(goal: Laps, leg: Sequence[Sample], environment: Environment) -> Fault:
    """Of the later laps, since the first are slow however they are flown."""
    late = leg[len(leg) // 2 :]
    outs_m = [goal.lap.locate(each.place_m)[1] for each in late]
    sides = [_side_of_the_layer(each, environment) for each in late]
    if sides.count(-1) < 0.15 * len(late):
        cure = "Dive well under the blue layer on the side far from the crest."
        return Fault("Your laps missed the shelter", cure, late[0])
    if sides.count(1) < 0.15 * len(late):
        cure = "Climb well over the blue layer on the side near the crest."
        return Fault("Your laps missed the wind", cure, late[0])
    widest = late[outs_m.index(max(outs_m))]
    if (wide := statistics.mean(outs_m) / goal.lap.radius_m - 1) > 0.1:
        cure = "Hold {nose_up} for longer. Drag takes its toll on every metre of the lap."
        return Fault(f"Your laps were {wide:.0%} wider than the hoops", cure, widest)
    cure = "Once it is fast, cut inside the hoops: the same gain, with less way for drag to take."
    return Fault("There is speed in a tighter lap", cure, widest)


def _side_of_the_layer(sample: Sample, environment: Environment) -> int:
    """1 in the wind, −1 in the shelter, and 0 between them."""
    north_m, east_m, down_m = sample.place_m.tolist()
    lee = lee_at(environment, north_m, east_m)
    over_m = -down_m - lee.layer_m
    return 1 if lee.strength < 0.5 or over_m > 0.5 * lee.half_m else -(over_m < -0.5 * lee.half_m)


def aloft_fault(goal: Aloft, leg: Sequence[Sample], thrown_s: float) -> Fault:
    glide = [each for each in leg if each.time_s >= thrown_s] or leg
    if goal.failure:
        farthest = max(glide, key=lambda each: math.dist(each.place_m[:2], goal.home_m[:2]))
        cure = "Head home while you have height to spare, and sooner from downwind."
        return Fault("You landed outside the ring", cure, farthest)
    lowest_m, climbed_m, top = math.inf, 0.0, glide[0]
    for each in glide:
        lowest_m = min(lowest_m, -each.place_m[2])
        if -each.place_m[2] - lowest_m > climbed_m:
            climbed_m, top = -each.place_m[2] - lowest_m, each
    if climbed_m < _CLIMB_WORTH_M:
        cure = "Fly to the rising thistledown, and circle in it while the beeps last."
        return Fault("You never climbed", cure, glide[0])
    cure = "Circle slowly in its middle, drift with it, and leave only when it fades."
    return Fault(f"Your best climb gave out after {{{climbed_m:.0f} m}}", cure, top)
