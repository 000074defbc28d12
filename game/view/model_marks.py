"""What shows a model's pilot the air: the shear layer, its lap, and thistledown in thermals.

It follows from a goal as it was laid out and from the time, so a replay shows it too.
"""

import math

import numpy as np

from game.missions.goals.aloft import Aloft
from game.missions.goals.laps import Laps
from game.physics.records import Floats
from game.physics.rotor import lee_at
from game.physics.wind import wind_at
from game.sim.frame import Part
from game.sim.snapshot import Snapshot
from game.sim.vehicle import Vehicle
from game.view.axes import UP
from game.view.mark_shapes import GOOD, LATER, NEXT, balls, grounded_m, post, ring, tube
from game.world.weather import thermals_near

_LAYER, _DOWN = np.array([(0.1, 1.1, 3.2), (3.0, 2.9, 2.4)])
_HOOPS, _THREADS, _FLECKS, _SEEDS = 20, 13, 50, 80
_SEEDS_TOP_M, _SEEDS_SEEN_M = 110.0, 350.0
# The same scatter in every frame, from −1 to 1.
_LUCK = np.random.RandomState(2).uniform(-1, 1, (_SEEDS, 3))


def _level_axes(goal: Laps) -> tuple[Floats, Floats]:
    """Downwind, and across."""
    upwind = goal.lap.axes[0] * (1, 1, 0)
    return -upwind / math.hypot(*upwind), goal.lap.axes[1]


def lap_marks(goal: Laps, vehicle: Vehicle) -> list[Part]:
    """Hoops, orange in the wind and white in the shelter, and threads that lie in the layer."""
    lap, parts, (downwind, across) = goal.lap, [], _level_axes(goal)
    for round_rad in (np.arange(_HOOPS) + 0.5) * math.tau / _HOOPS:
        place_m, color = lap.place_m(round_rad), NEXT if math.cos(round_rad) > 0 else LATER
        out = (place_m - lap.center_m) / lap.radius_m
        parts.append(ring(place_m, lap.axes[2], out, 0.1 * lap.radius_m, 0.025, color))
    for aside in np.linspace(-1.5, 1.5, _THREADS):
        ways = aside * across + np.outer(np.linspace(-1.6, 1.4, 25), downwind)
        thread_m = lap.center_m + lap.radius_m * ways
        lees = [lee_at(vehicle.environment, north, east) for north, east, _ in thread_m.tolist()]
        thread_m[:, 2] = [-each.layer_m for each in lees]
        # Only from where it last begins, so that no thread spans a gap.
        first = max((at + 1 for at, each in enumerate(lees[:-8]) if each.strength < 0.5), default=0)
        parts.append(tube(thread_m[first:], across, UP, 0.0015 * lap.radius_m, _LAYER))
    return parts


def flecks(goal: Laps, vehicle: Vehicle, time_s: float) -> list[Part]:
    """They race over the layer and creep back under it, at the wind's speed there."""
    lap, parts, (downwind, across) = goal.lap, [], _level_axes(goal)
    for over in (0.2, -0.25):
        middle_m = lap.center_m + over * lap.radius_m * UP
        north_m, east_m, down_m = middle_m.tolist()
        blown_m = time_s * downwind @ wind_at(vehicle.environment, (north_m, east_m, down_m), 0.0)
        along = (_LUCK[:_FLECKS, 0] + blown_m / (1.3 * lap.radius_m) + 1) % 2 - 1
        ways = 1.3 * np.outer(along, downwind) + _LUCK[:_FLECKS, 1:] @ np.array(
            [1.4 * across, 0.05 * UP]
        )
        radii_m = 0.004 * lap.radius_m * np.minimum(5 * (1 - abs(along)), 1)
        parts.append(balls(middle_m + lap.radius_m * ways, radii_m, _LAYER))
    return parts


def home_marks(goal: Aloft, vehicle: Vehicle) -> list[Part]:
    angles = np.linspace(0, math.tau, 49)
    out = np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
    edge_m = grounded_m(vehicle.world, (goal.home_m + goal.radius_m * out)[:, :2], 0.15)
    size_m = goal.radius_m / 200
    return [tube(edge_m, out, UP, size_m, GOOD)] + [
        post(foot_m, 10 * size_m, 0.4 * size_m, NEXT) for foot_m in edge_m[:-1:4]
    ]


def thistledown(vehicle: Vehicle, snapshot: Snapshot) -> list[Part]:
    """It winds up through each small thermal nearby, and thins as that dies."""
    here_m, time_s, parts = snapshot.position_ned_m, snapshot.time_s, []
    found = thermals_near(vehicle.environment, here_m, time_s, 1, plumes=True)
    for north_m, east_m, radius_m, vigor, *_ in found.tolist():
        if (away_m := math.dist((north_m, east_m), here_m[:2])) > _SEEDS_SEEN_M:
            continue
        up, turn, out = (_LUCK.T + 1) / 2
        up, turn_rad = (up + time_s / _SEEDS_TOP_M) % 1, math.tau * turn + 0.15 * time_s
        around_m = 0.5 * radius_m * out * np.array([np.cos(turn_rad), np.sin(turn_rad)])
        places_m = grounded_m(vehicle.world, around_m.T + np.array([north_m, east_m]))
        places_m[:, 2] -= 5 + up * _SEEDS_TOP_M
        # Far ones are drawn larger, or they would be lost between the pixels.
        sizes_m = 0.03 + 0.0036 * np.linalg.norm(places_m - here_m, axis=1)
        fading = vigor * min(5 * (1 - away_m / _SEEDS_SEEN_M), 1) * np.minimum(8 * (1 - up), 1)
        parts.append(balls(places_m, sizes_m * fading, _DOWN))
    return parts
