"""Marks for a landing."""

import math
from typing import NamedTuple

from game.sim.landing import GROUND_LOOP_RAD
from game.units import Units

_ROLL_OUT_POINTS = 20


class Touchdown(NamedTuple):
    sink_m_s: float
    right_m: float
    long_m: float  # past the middle of the zone
    speed_m_s: float
    drift_rad: float  # between the nose and the track
    bounces: int = 0


class RollOut(NamedTuple):
    wander_m: float = 0.0  # how much farther from the center line it got than it touched down
    swerve_rad: float = 0.0
    left_runway: bool = False


class Mark(NamedTuple):
    """Where `most` is negative it is a deduction, and the best `points` are none."""

    label: str
    words: str
    points: float
    most: float


class Grade(NamedTuple):
    points: float
    marks: tuple[Mark, ...]
    remark: str = ""


def share_of(value: float, best: float, worst: float) -> float:
    """1 at `best` and beyond, falling ever faster to 0 at `worst`."""
    return 1 - math.pow(min(max((value - best) / (worst - best), 0), 1), 1.5)


def grade_of(*items: tuple[str, str, float, float]) -> Grade:
    """From each mark's label, its words, the most that it gives, and the share that is earned."""
    marks = tuple(
        Mark(label, words, round(most * share), most) for label, words, most, share in items
    )
    return Grade(sum(mark.points for mark in marks), marks)


def grade_landing(
    touch: Touchdown,
    roll: RollOut,
    stall_m_s: float,
    width_m: float,
    zone_m: float,
    damage: str,
    units: Units,
) -> Grade:
    """Out of 100. A mark of nothing halves it, so no item can be traded for the others.

    The roll-out can only take points away, so a straight one scores what its touchdown does.
    """
    # A fast aircraft is landed more firmly.
    firm = max(math.sqrt(stall_m_s / 24), 1.0)
    side, end = "right" if touch.right_m > 0 else "left", "long" if touch.long_m > 0 else "short"
    right_m, long_m, drift_deg = map(
        abs, (touch.right_m, touch.long_m, math.degrees(touch.drift_rad))
    )
    items = (
        (
            "Sink rate",
            units.climb.words(touch.sink_m_s),
            25,
            share_of(touch.sink_m_s / firm, 0.3, 2.8),
        ),
        ("Center line", f"{right_m:.1f} m {side}", 15, share_of(right_m, 0.5, width_m / 2)),
        ("Touchdown zone", f"{long_m:.0f} m {end}", 25, share_of(long_m / zone_m, 0.05, 1.2)),
        (
            "Speed",
            units.speed.words(touch.speed_m_s),
            15,
            share_of(touch.speed_m_s / stall_m_s, 1.15, 1.8),
        ),
        ("Drift", f"{drift_deg:.0f}°", 10, share_of(drift_deg, 1.0, 15.0)),
        ("Bounces", str(touch.bounces), 10, max(1 - touch.bounces / 3, 0)),
    )
    marks = grade_of(*items).marks
    faults = [damage.lower()] if damage else []
    faults += [f"no points for {mark.label.lower()}" for mark in marks if not mark.points]
    faults += ["left the runway"] * roll.left_runway
    faults += ["ground loop"] * (roll.swerve_rad > GROUND_LOOP_RAD)
    marks += (_roll_out_mark(roll, width_m),)
    points = max(sum(mark.points for mark in marks), 0)
    return Grade(points // 2, marks, f"Halved: {faults[0]}") if faults else Grade(points, marks)


def _roll_out_mark(roll: RollOut, width_m: float) -> Mark:
    wandered = share_of(roll.wander_m, 0.1 * width_m, width_m / 2)
    swerved = share_of(roll.swerve_rad, math.radians(5), GROUND_LOOP_RAD)
    lost = round(_ROLL_OUT_POINTS * (1 - min(wandered, swerved)))
    words = (
        f"{roll.wander_m:.0f} m wide"
        if wandered < swerved
        else f"{math.degrees(roll.swerve_rad):.0f}° swerve"
    )
    return Mark("Roll-out", words if lost else "straight", -lost, -_ROLL_OUT_POINTS)
