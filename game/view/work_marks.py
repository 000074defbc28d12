"""What there is to see of a job's work: a fire, a field, a lost boat, and the aids to each.

All of it follows from a goal as it was laid out and from one snapshot, so a replay shows it too.
"""

import math

import numpy as np

from game.missions.falling import throw_m
from game.missions.goals.fire import Fire
from game.missions.goals.goal import Goal, Line
from game.missions.goals.photo import Photo
from game.missions.goals.places import Drop
from game.missions.goals.search import FLARE, Search
from game.missions.goals.spray import Spray
from game.missions.goals.tow import Tow
from game.physics.records import Floats
from game.sim.frame import Part
from game.sim.snapshot import Snapshot
from game.sim.vehicle import Vehicle
from game.view.axes import UP
from game.view.mark_shapes import (
    EAST,
    GOOD,
    LATER,
    NEXT,
    NORTH,
    balls,
    grounded_m,
    hoop,
    joined,
    painted,
    post,
    ring,
    sheet,
)

_SEEN_FROM_M = 9000.0
_FLAMES = np.array([(5.0, 0.45, 0.02), (7.0, 1.6, 0.05), (8.0, 4.5, 0.5)])  # from outside in
_SOOT, _SMOKE, _STEAM = np.array([(0.12, 0.1, 0.09), (0.62, 0.6, 0.58), (0.9, 0.92, 0.95)])
_ORANGE, _FLARE, _WATER = np.array([(1.6, 0.3, 0.03), (14.0, 0.7, 0.5), (1.0, 1.4, 1.9)])
_CROP, _SPRAYED = np.array([(0.13, 0.24, 0.015), (0.02, 0.11, 0.06)])
_TONGUES, _PUFFS, _DROPLETS = 60, 220, 260
# The same scatter in every frame, from −1 to 1.
_LUCK = np.random.RandomState(1).uniform(-1, 1, (_DROPLETS, 4))


def guides(goal: Goal, vehicle: Vehicle) -> list[Part]:
    """For the goal in hand. They stand still."""
    match goal:
        case Photo():
            middle_m = goal.place_m * (1, 1, 0) + (goal.altitude_m - 30) * UP  # well under it
            height_m = goal.altitude_m + float(goal.place_m[2])
            marker = post(
                goal.place_m + 0.45 * height_m * UP, 0.55 * height_m, goal.best_m / 200, LATER
            )
            return [ring(middle_m, NORTH, EAST, goal.best_m, 0.003, NEXT), marker]
        case Search():
            angles = np.linspace(0, math.tau, 16, endpoint=False)
            edge_m = goal.middle_m[:2] + goal.radius_m * np.column_stack(
                [np.cos(angles), np.sin(angles)]
            )
            feet_m = grounded_m(vehicle.world, edge_m)
            return [post(at_m, 0.25 * goal.sight_m, goal.sight_m / 200, LATER) for at_m in feet_m]
        case Spray():
            return _flags_and_arrows(goal, vehicle)
        case Tow():
            return [post(goal.place_m, 900, 6, NEXT)]
    return []


def _grid_m(line: Line, pasts_m: Floats, rights_m: Floats) -> Floats:
    along_m, across_m = np.outer(pasts_m, line.along), np.outer(rights_m, line.right)
    return np.asarray(line.middle_m[:2] + along_m[:, None] + across_m)


def _flags_and_arrows(goal: Spray, vehicle: Vehicle) -> list[Part]:
    table, world, along = goal.table, vehicle.world, np.append(goal.line.along, 0)
    pasts_m, parts = table.length_m * np.linspace(-0.5, 0.5, 7), []
    edges_m = grounded_m(world, _grid_m(goal.line, pasts_m, table.width_m * np.array([-0.5, 0.5])))
    for foot_m in edges_m.reshape(-1, 3):
        top_m = foot_m + (table.height_m + 2) * UP
        flag_m = np.array([top_m, top_m - 1.6 * UP, top_m - 0.8 * UP + 1.6 * np.cross(along, UP)])
        parts += [post(foot_m, table.height_m + 2, 0.14, LATER), painted(flag_m, NEXT)]
    for past_m in table.length_m * np.linspace(-1.3, 0.45, 15):
        grid_m = _grid_m(goal.line, past_m + np.array([0, 7, 22]), np.array([-3.5, 0, 3.5]))
        points_m = grounded_m(world, grid_m, 0.5).reshape(-1, 3)
        parts.append(painted(points_m[[0, 4, 7, 2, 4, 7]], NEXT))
    return parts


def aids(goal: Goal, vehicle: Vehicle, snapshot: Snapshot) -> list[Part]:
    """For the goal in hand. They follow the aircraft."""
    here_m, readings = snapshot.position_ned_m, snapshot.readings
    if isinstance(goal, Spray) and goal.sprays(here_m, readings.height_m):
        boom_m = (
            0.7 * vehicle.aircraft.shape.radius_m * np.outer(_LUCK[:, 0], snapshot.to_world[:, 1])
        )
        return [_droplets(here_m + boom_m - 0.5 * UP, snapshot, 0.45, 1.5, 0.09, _STEAM * 1.6)]
    if not isinstance(goal, Drop):
        return []
    if (store := snapshot.state.stores[goal.store])["dropped"]:
        return [_water(store["position_ned_m"], here_m)] * isinstance(goal, Fire)
    if not goal.sight or math.dist(here_m, goal.place_m) > 25 * readings.airspeed_m_s:
        return []
    # Where to let go, at this height and speed. The place where it would land is under the nose.
    at_m = np.append(
        goal.place_m[:2] - throw_m(vehicle, readings, goal.store, goal.place_m), here_m[2]
    )
    facing = (goal.place_m - at_m) * (1, 1, 0)
    facing /= math.hypot(*facing) + 1e-9
    return [hoop(at_m, facing, 2.2 * vehicle.aircraft.shape.radius_m, 0.05, GOOD)]


def _droplets(
    from_m: Floats, snapshot: Snapshot, life_s: float, spread_m: float, size_m: float, color: Floats
) -> Part:
    ages = ((snapshot.time_s / life_s + _LUCK[:, 3] / 2) % 1)[:, None]
    places_m = (
        from_m - life_s * ages * snapshot.velocity_ned_m_s + spread_m * ages * (_LUCK[:, 1:] - UP)
    )
    return painted(places_m[:, None] + size_m * (0.5 + ages[:, None]) * np.eye(3), color)


def _water(load_m: Floats, aircraft_m: Floats) -> Part:
    """A sheet that hangs back from the falling load, and spreads as it goes."""
    fallen_m, backs = min(math.dist(load_m, aircraft_m), 60), (_LUCK[:90, 3:] + 1) / 2
    places_m = load_m + fallen_m * (0.5 * backs * UP + 0.22 * _LUCK[:90, :3] * (1.2 - backs))
    return balls(places_m, (0.25 + 0.045 * fallen_m) * (1.2 - backs[:, 0]), _WATER)


def _plume(
    feet_m: Floats,
    wind_m_s: Floats,
    time_s: float,
    height_m: float,
    width_m: float,
    colors: tuple[Floats, Floats],
) -> Part:
    """Puffs that swell as they rise and drift, and then dwindle away."""
    luck, life_s = _LUCK[: len(feet_m)], 8 + height_m / 9
    ages = ((time_s / life_s + np.arange(len(luck)) * 0.618) % 1)[:, None] ** 1.4
    swirl = np.sin(5 * ages + 9 * luck[:, :3]) * (1, 1, 0.3)
    places_m = feet_m + ages * (
        height_m * UP + 0.8 * life_s * ages * wind_m_s + 2.2 * width_m * swirl
    )
    radii_m = width_m * (0.22 + ages[:, 0]) * (1 - ages[:, 0] ** 2) * (1 + 0.3 * luck[:, 3])
    shades = colors[0] + (colors[1] - colors[0]) * np.minimum(1.6 * ages, 1)
    return balls(places_m, radii_m, shades * (1 + 0.1 * luck[:, :1]))


class Worksite:
    """What stands in the world for one goal, before its turn and after it."""

    def __init__(self, goal: Goal, vehicle: Vehicle) -> None:
        self._goal, world = goal, vehicle.world
        self._wind_m_s = vehicle.environment.site[0]["wind_ned_m_s"]
        self._still: list[Part] = []
        if isinstance(goal, Fire):
            pasts_m = 0.5 * goal.radius_m * _LUCK[:_PUFFS, :1]
            rights_m = 0.05 * goal.radius_m * (_LUCK[:_PUFFS, 1:2] + np.sin(pasts_m / 14))
            places_m = goal.place_m[:2] + pasts_m * goal.line.along + rights_m * goal.line.right
            self._front_m = grounded_m(world, places_m, 8)
        elif isinstance(goal, Spray):
            table, steps = goal.table, np.linspace(-0.5, 0.5, 41)
            grid_m = _grid_m(goal.line, table.length_m * steps, table.width_m * steps[::5])
            self._still = [sheet(grounded_m(world, grid_m, 0.3), _CROP)]
        elif isinstance(goal, Search):
            self._still = [_boat(goal.at_m) if goal.lost == "boat" else _camp(goal.at_m)]
        elif isinstance(goal, Drop) and goal.camp:
            self._still = [_camp(grounded_m(world, goal.place_m[:2] + 0.2 * goal.radius_m))]

    def parts(self, snapshot: Snapshot, turn: int) -> list[Part]:
        """`turn` is 0 for the goal in hand, and negative for one that is done."""
        done = turn < 0
        goal, here_m, time_s = self._goal, snapshot.position_ned_m, snapshot.time_s
        if isinstance(goal, Fire) and math.dist(here_m, goal.place_m) < 2 * _SEEN_FROM_M:
            if done:
                return [_plume(self._front_m[:30], self._wind_m_s, time_s, 70, 8, (_STEAM, _STEAM))]
            smoke = _plume(
                self._front_m + 22 * UP,
                self._wind_m_s + 3 * np.append(goal.line.right, 0),
                time_s,
                300,
                15,
                (_SOOT, _SMOKE),
            )
            return [*self._flames(time_s, here_m), smoke]
        if (
            not self._still
            or goal.place_m is None
            or math.dist(here_m, goal.place_m) > _SEEN_FROM_M
        ):
            return []
        if isinstance(goal, Spray):
            corners_m, colors = self._still[0]
            sprayed = np.full(len(colors), done)
            if not turn and goal.sprays(here_m, snapshot.readings.height_m):
                sprayed |= (corners_m[:, 0, :2] - here_m[:2]) @ goal.line.along < -15
            return [(corners_m, np.where(sprayed[:, None], _SPRAYED, colors))]
        if isinstance(goal, Search) and (
            done or math.dist(here_m, goal.at_m) < FLARE * goal.sight_m
        ):
            return [*self._still, *_signals(goal.at_m, self._wind_m_s, time_s, flare=not done)]
        return self._still

    def _flames(self, time_s: float, seen_from_m: Floats) -> list[Part]:
        """Each tongue is three, one inside another, and they turn to face the aircraft."""
        feet_m, luck = self._front_m[:_TONGUES], _LUCK[:_TONGUES]
        toward = (seen_from_m - feet_m) * (1, 1, 0)
        toward /= np.linalg.norm(toward, axis=1, keepdims=True) + 1e-9
        across, beats = np.cross(toward, UP), time_s * (6 + 2 * luck[:, 2:3]) + 20 * luck[:, 3:]
        heights_m = 27 + 8 * luck[:, 2:3] + 6 * np.sin(beats) + 3 * np.sin(2.3 * beats)
        tips_m = heights_m * UP + 3.5 * np.sin(0.8 * beats) * across + self._wind_m_s
        parts = []
        for layer, (share, color) in enumerate(zip((1, 0.8, 0.58), _FLAMES, strict=True)):
            foot_m, half_m = feet_m + 0.5 * layer * toward, 5 * share**2 * across
            waist_m, tip_m = foot_m + 0.4 * share * heights_m * UP, foot_m + share * tips_m
            left_m, right_m = waist_m - half_m, waist_m + half_m
            parts.append(
                painted(np.stack([foot_m, left_m, right_m, left_m, right_m, tip_m], 1), color)
            )
        return parts


def _signals(at_m: Floats, wind_m_s: Floats, time_s: float, flare: bool) -> list[Part]:
    """Orange smoke, and a red rocket that sinks under its parachute."""
    smoke = _plume(
        np.tile(at_m + 3 * NORTH, (45, 1)),
        wind_m_s,
        time_s,
        45,
        4.5,
        (_ORANGE, 0.5 * _ORANGE + 0.25),
    )
    ages_s = np.maximum(time_s % 9 - 0.12 * np.arange(8), 0)[:, None]
    places_m = at_m + (190 * (1 - np.exp(-1.3 * ages_s)) - 7 * ages_s) * UP + ages_s * wind_m_s
    radii_m = (4.2 + math.sin(31 * time_s)) * 0.72 ** np.arange(8)
    return [smoke, *[balls(places_m, radii_m, _FLARE)] * flare]


def _boat(at_m: Floats) -> Part:
    """A small fishing boat, with a wheelhouse and a mast."""
    alongs_m, beams_m = np.array([(-5, -5, -1, 2.5, 6), (0, 1.6, 1.9, 1.5, 0)])
    keel_m = at_m + np.outer(alongs_m, NORTH)
    sheer_m, half_m = np.outer(1.3 + 0.02 * (alongs_m + 1) ** 2, UP), np.outer(beams_m, EAST)
    rows_m = [
        keel_m + side * half_m * wide + sheer_m * high
        for side, wide, high in ((-1, 0.7, -0.3), (-1, 1, 1), (1, 1, 1), (1, 0.7, -0.3))
    ]
    hull = [sheet(np.array(rows_m[at : at + 2]), _ORANGE) for at in (0, 2)]
    house_m = at_m - 1.5 * NORTH + UP
    roof = sheet(
        house_m + 2.3 * UP + 1.3 * np.array([[(-1, -1, 0), (-1, 1, 0)], [(1, -1, 0), (1, 1, 0)]]),
        _ORANGE,
    )
    deck = sheet(np.array(rows_m[1:3]), 0.8 * _STEAM)
    return joined(
        [*hull, deck, post(house_m, 2.3, 1.4, _STEAM), roof, post(at_m + 2 * NORTH, 8, 0.1, _STEAM)]
    )


def _camp(at_m: Floats) -> Part:
    """A tent, and somebody beside it."""
    rows_m = [[(along, -2.2, 0.3), (along, 0, -2.4), (along, 2.2, 0.3)] for along in (-2.2, 2.2)]
    tent_m, stands_m = at_m + np.array(rows_m), at_m + 5 * EAST
    head = balls(np.array([stands_m + 1.75 * UP]), np.array([0.2]), np.array([0.7, 0.45, 0.35]))
    return joined(
        [
            sheet(tent_m, _ORANGE),
            painted(tent_m, 0.6 * _ORANGE),
            post(stands_m, 1.55, 0.3, _FLARE / 9),
            head,
        ]
    )
