"""Gates, beacons, landing marks and the station in a formation, as triangles in the world."""

import math
from collections.abc import Sequence

import numpy as np

from game.missions.approach import slope_for
from game.missions.goals.aloft import Aloft
from game.missions.goals.fire import Fire
from game.missions.goals.formation import Formation
from game.missions.goals.goal import Goal, on_the_ground_m
from game.missions.goals.landing import Land
from game.missions.goals.laps import Laps
from game.missions.goals.places import Drop, Gate, Reach
from game.missions.goals.zone import Zone
from game.sim.frame import Frame, Part
from game.sim.vehicle import Vehicle
from game.view.axes import UP
from game.view.mark_shapes import (
    EAST,
    GOOD,
    LATER,
    NEXT,
    NORTH,
    SLOPE,
    hoop,
    joined,
    post,
    ring,
    tube,
)
from game.view.model_marks import flecks, home_marks, lap_marks, thistledown
from game.view.work_marks import guides
from game.view.zone_marks import zone_marks

_GATES_SHOWN = 3


def _landing(goal: Land, vehicle: Vehicle, hoops: bool) -> list[Part]:
    runway, size_m = goal.runway, max(vehicle.aircraft.shape.radius_m, 1)
    parts = [
        post(
            on_the_ground_m(
                vehicle,
                *runway.place_m(
                    goal.middle_m + along * goal.zone_m, side * (runway.table.width_m / 2 + 2)
                ).tolist(),
            ),
            1.5 * size_m**0.7,
            0.2 * size_m**0.5,
            GOOD,
        )
        for along in (-0.5, 0, 0.5)
        for side in (-1, 1)
    ]
    facing, speed_m_s = np.array([*runway.along, 0]), vehicle.aircraft.approach_m_s
    slope = slope_for(goal, vehicle) if hoops else 0.0
    for before_s in range(7, 50, 7) if hoops else ():
        away_m = before_s * speed_m_s * (slope * UP - facing)
        parts.append(
            hoop(
                goal.place_m + away_m + 0.2 * size_m * UP,
                facing,
                size_m * (1.5 + before_s / 25),
                0.03,
                SLOPE,
            )
        )
    return parts


def course_marks(ahead: Sequence[Goal], vehicle: Vehicle, hoops: bool) -> Part:
    """For the goal in hand, and the next few gates, which are thinner as well as paler."""
    parts = []
    for index, goal in enumerate(ahead[:_GATES_SHOWN]):
        if isinstance(goal, Gate) and not (index and goal.or_ahead_m):
            style = (0.03, LATER) if index else (0.075, NEXT)
            parts.append(hoop(goal.place_m, goal.facing, goal.radius_m, *style))
        elif index:
            break
        elif isinstance(goal, Zone):
            parts += zone_marks(goal, vehicle.world)
        elif isinstance(goal, Reach) and goal.altitude_m is not None:
            height_m = goal.altitude_m + float(goal.foot_m[2])
            parts.append(post(goal.foot_m, height_m, goal.radius_m / 60, NEXT))
            parts.append(ring(goal.place_m, NORTH, EAST, 0.3 * goal.radius_m, 0.04, NEXT))
        elif isinstance(goal, Reach):
            parts.append(post(goal.place_m, 1500, 1 + goal.radius_m / 40, NEXT))
        elif isinstance(goal, Drop) and not isinstance(goal, Fire):
            parts.append(post(goal.place_m, 12, 0.5, NEXT))
            angles = np.linspace(0, math.tau, 25)
            out = np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
            for share in (0.15, 0.5, 1):
                spine_m = [
                    on_the_ground_m(vehicle, *at[:2].tolist()) + UP
                    for at in goal.place_m + share * goal.radius_m * out
                ]
                parts.append(tube(np.array(spine_m), out, UP, 0.9, LATER if share == 0.5 else NEXT))
        elif isinstance(goal, Land):
            parts += _landing(goal, vehicle, hoops)
        elif isinstance(goal, Laps):
            parts += lap_marks(goal, vehicle)
        elif isinstance(goal, Aloft):
            parts += home_marks(goal, vehicle)
        else:
            parts += guides(goal, vehicle)
    return joined(parts)


def drifting_marks(goal: Goal, vehicle: Vehicle, frame: Frame) -> list[Part]:
    if isinstance(goal, Laps):
        return flecks(goal, vehicle, frame.snapshot.time_s)
    return thistledown(vehicle, frame.snapshot) if isinstance(goal, Aloft) else []


def moving_marks(goal: Goal, frame: Frame) -> Part | None:
    """A thin hoop round the station, which turns green when it is held, and a sight beyond it.

    The hoop can't be seen from inside it, so the sight shows the line to keep.
    """
    if not isinstance(goal, Formation):
        return None
    leader = next((each for each in frame.things[1:] if each.name == goal.leader.name), None)
    if leader is None:
        return None
    to_world, size_m = leader.snapshot.to_world, frame.things[0].aircraft.shape.radius_m
    station_m = leader.snapshot.position_ned_m + to_world @ goal.offset_m
    held = math.dist(station_m, frame.snapshot.position_ned_m) <= goal.close_m
    facing, color = to_world[:, 0], GOOD if held else NEXT
    across = to_world[:, 1], to_world[:, 2]
    return joined(
        [
            ring(station_m, *across, 1.15 * size_m, 0.02, color),
            ring(station_m + 8 * size_m * facing, *across, 0.3 * size_m, 0.08, color),
        ]
    )
