"""Cars and boats. Each goes round a loop for ever, so its place follows from the time alone."""

import math

import numpy as np
from numpy.typing import NDArray

from game.physics.records import Floats
from game.render.resources.houses import chances
from game.render.resources.landmarks import bridge_deck
from game.render.resources.planting import WIDTHS, Kind, off_airfields
from game.render.resources.vehicles import CAR_PAINTS
from game.world.runways import nearest_repeat
from game.world.world import World

_STEP_M = 5.0  # between the points of a loop
CAR_M_S, BOAT_M_S, _CARS_APART_M = 16.0, 2.5, 330.0
_BOATS_APART_M, _CRUISE_M, _MOST_BOATS = 320.0, 70.0, 400
_HULLS = np.array([(0.8, 0.79, 0.75), (0.8, 0.79, 0.75), (0.03, 0.08, 0.25), (0.5, 0.06, 0.03)])
_LOOKS_LAST_S, _LOOKS_LAST_M = 3.0, 60.0


def _both_lanes(line_m: Floats, lane_m: float) -> Floats:
    """Out on the right and back on the other side, in even steps."""
    run_m = np.append(0, np.cumsum(np.linalg.norm(np.diff(line_m, axis=0), axis=1)))
    steps_m = np.linspace(0, run_m[-1], 2 + int(run_m[-1] / _STEP_M))
    points_m = np.column_stack([np.interp(steps_m, run_m, axis) for axis in line_m.T])
    ways = np.gradient(points_m[:, :2], axis=0)
    aside_m = np.zeros_like(points_m)
    aside_m[:, :2] = lane_m * ways[:, ::-1] * (-1, 1) / (np.hypot(*ways.T)[:, None] + 1e-9)
    return np.vstack([points_m + aside_m, (points_m - aside_m)[::-1]])


def _drives(world: World) -> list[Floats]:
    loops = []
    for road_m in world.roads_m:
        loop_m = _both_lanes(road_m, 1.7)
        # On a coarse grid a road may stray over a runway, and then it is closed.
        if off_airfields(world, loop_m[::4], 25.0).all():
            loops.append(np.column_stack([loop_m, -world.ground_m(loop_m)]))
    for deck in (bridge_deck(each) for each in world.structures if each.kind == "bridge"):
        loops.append(_both_lanes(np.column_stack([deck["center_m"], -deck["top_m"]]), 3.5))
    return loops


def _cruises(world: World) -> list[Floats]:
    """Circles on open water, within sight of a shore."""
    if world.paved:
        return []
    apart_m = max(_BOATS_APART_M, world.period_m / 128)
    axis_m = np.arange(-world.period_m / 2, world.period_m / 2, apart_m)
    places_m = np.stack(np.meshgrid(axis_m, axis_m), axis=-1).reshape(-1, 2)
    places_m = places_m[chances(places_m, 1)[0] < 0.5]

    def circle(count: int) -> Floats:
        turns = math.tau * np.arange(count) / count
        return np.column_stack([np.cos(turns), np.sin(turns)])

    def afloat(radius_m: float, count: int) -> Floats:
        cells = np.round((places_m[:, None] + radius_m * circle(count)) / world.cell_m).astype(int)
        depths_m = -world.freeboard_m[tuple(np.moveaxis(cells % len(world.cover), -1, 0))]
        return np.asarray(np.mean(depths_m > 1, axis=1))

    places_m = places_m[afloat(0, 1) == 1]
    places_m = places_m[(afloat(_CRUISE_M + world.cell_m, 24) == 1) & (afloat(_CRUISE_M, 24) == 1)]
    places_m = places_m[afloat(700, 8) < 1]
    for each in world.structures:
        if each.kind == "bridge":
            gaps_m = np.linalg.norm(places_m[:, None] - each.solids["center_m"][::4], axis=2)
            places_m = places_m[gaps_m.min(axis=1) > _CRUISE_M + 50]
    places_m = places_m[np.argsort(np.hypot(*places_m.T), kind="stable")[:_MOST_BOATS]]
    ring_m = _CRUISE_M * circle(round(math.tau * _CRUISE_M / _STEP_M))
    return [np.column_stack([at_m + ring_m, -world.ground_m(at_m + ring_m)]) for at_m in places_m]


class Journeys:
    def __init__(self, world: World) -> None:
        drives, cruises = _drives(world), _cruises(world)
        self._period_m = world.period_m
        lengths = np.array([len(each) for each in (*drives, *cruises)], int)
        counts = np.maximum(lengths * _STEP_M // _CARS_APART_M, 1).astype(int)
        counts[len(drives) :] = 1
        loops = np.repeat(np.arange(len(lengths)), counts)
        self._points_m = np.vstack([np.zeros((0, 3)), *drives, *cruises])
        self._firsts, self._lengths = (np.cumsum(lengths) - lengths)[loops], lengths[loops]
        ranks, boats = np.arange(len(loops)), loops >= len(drives)
        lag, paint, model = chances(np.column_stack([ranks, loops]), 3)
        self._starts = (ranks + np.where(boats, lag, 0.85 * lag)) * self._lengths / counts[loops]
        self._rates = np.where(boats, BOAT_M_S, CAR_M_S) / _STEP_M
        self._rows = np.zeros((len(loops), sum(WIDTHS)))
        self._rows[:, [3, 11]] = 1
        hulls, paints = (each[(paint * len(each)).astype(int)] for each in (_HULLS, CAR_PAINTS))
        self._rows[:, 8:11] = np.where(boats[:, None], hulls, paints)
        self._rows[:, 12] = np.where(boats, Kind.YACHT, Kind.CAR) + (model > 0.75)
        self._all, self._boats = ranks, boats
        self._looked: tuple[Floats, float, tuple[float, ...]] = np.zeros(3), math.inf, ()
        self._near = self._all

    def rows(self, camera_m: Floats, time_s: float, reaches_m: tuple[float, ...]) -> Floats:
        """As planting.py makes them, but from the camera. `reaches_m` are for cars and boats."""
        from_m, then_s, within_m = self._looked
        moved_m = math.dist(from_m, camera_m)
        if abs(time_s - then_s) > _LOOKS_LAST_S or moved_m > _LOOKS_LAST_M or reaches_m != within_m:
            self._looked = camera_m.copy(), time_s, reaches_m
            gaps_m = np.linalg.norm(self._at(self._all, camera_m, time_s)[:, :3], axis=1)
            gaps_m -= _LOOKS_LAST_M + _LOOKS_LAST_S * _STEP_M * self._rates
            self._near = self._all[gaps_m < np.where(self._boats, *reaches_m[::-1])]
        return self._at(self._near, camera_m, time_s) if len(self._near) else self._rows[:0]

    def _at(self, chosen: NDArray[np.int64], camera_m: Floats, time_s: float) -> Floats:
        steps, share = np.divmod(self._starts[chosen] + self._rates[chosen] * time_s, 1)
        around = (steps.astype(int) + np.arange(3)[:, None]) % self._lengths[chosen]
        points_m = self._points_m[self._firsts[chosen] + around]
        back_m, front_m = points_m[:2] + share[:, None] * (points_m[1:] - points_m[:2])
        rows, way_m = self._rows[chosen], front_m - back_m
        run_m = np.hypot(way_m[:, :1], way_m[:, 1:2]) + 1e-9
        rows[:, :3], rows[:, 4:6] = (back_m + front_m) / 2 - camera_m, way_m[:, :2] / run_m
        rows[:, :2] = nearest_repeat(rows[:, :2], self._period_m)
        rows[:, 6:8] = -rows[:, 4:6] * way_m[:, 2:] / run_m
        return rows
