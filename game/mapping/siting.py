"""Fitting runways to measured ground, and finding ground for a strip where there are none."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.clusters import clusters
from game.mapping.airfields import Sited
from game.physics.records import Floats
from game.world.description import RunwayTable
from game.world.grading import BLEND_M, levelled
from game.world.grids import Grid, Mask
from game.world.runways import Runway, both_ends

_BELIEVED_M = 25.0  # a listed altitude this near the ground's is taken for the truer
_STEEPEST, _STEEPEST_SHARED = 0.2, 0.025
_FREEBOARD_M, _ONE_WAY_DEG = 1.5, 2.0
_STRIP_M, _APPROACH_M, _APPROACH_SLOPE = 900.0, 3000.0, 0.05
_CANDIDATES = 120  # each way


class Ground(NamedTuple):
    heights_m: Grid  # with the origin at the first point
    waters: Mask
    cell_m: float

    def at(self, places_m: Floats) -> tuple[Floats, Mask]:
        cells = np.round(places_m / self.cell_m).astype(int) % len(self.heights_m)
        index = tuple(np.moveaxis(cells, -1, 0))
        return self.heights_m[index].astype(float), self.waters[index]


def graded(sited: list[Sited], ground: Ground) -> list[RunwayTable]:
    """With altitudes and slopes. Those whose earthworks meet lie in one plane."""
    strips = both_ends([each.table for each in sited], built_up=True)[::2]
    areas = [levelled(each, ground.cell_m) for each in strips]
    tables, places = {}, range(len(strips))
    for members in clusters(places, lambda one, two: areas[one].gap_m(areas[two]) < BLEND_M):
        middle_m, altitude_m, rise = _plane([(strips[at], sited[at]) for at in members], ground)
        for at in members:
            own_m = altitude_m + float((strips[at].center_m - middle_m) @ rise)
            slope_deg = math.degrees(math.atan(strips[at].along @ rise))
            fitted = {
                "altitude_m": round(max(own_m, -500), 2),
                "slope_deg": round(slope_deg, 3) + 0.0,
            }
            tables[at] = _uphill(sited[at].table.model_copy(update=fitted))
    return [tables[at] for at in range(len(strips))]


def _uphill(table: RunwayTable) -> RunwayTable:
    """A strip's own direction is the one that it is landed in."""
    if table.slope_deg > -_ONE_WAY_DEG:
        return table
    turned = {
        "heading_deg": round((table.heading_deg + 180) % 360, 2),
        "slope_deg": -table.slope_deg,
        "numbers": table.numbers and table.numbers[::-1],
    }
    return table.model_copy(update=turned)


def _plane(field: list[tuple[Runway, Sited]], ground: Ground) -> tuple[Floats, float, Floats]:
    """A place, the altitude there, and the rise for each metre north and east."""
    shares = np.linspace(0, 1, 21)
    lines_m = [[strip.place_m(at * strip.table.length_m) for at in shares] for strip, _ in field]
    places_m = np.vstack(lines_m)
    heights_m, wet = ground.at(places_m)
    levels_m = heights_m[wet]
    for line_m, (_, sited) in zip(heights_m.reshape(len(field), -1), field, strict=True):
        start_m, end_m = sited.ends_m
        if start_m is not None and end_m is not None:
            listed_m = start_m + shares * (end_m - start_m)
            if np.median(np.abs(listed_m - line_m)) < _BELIEVED_M:
                line_m[:] = listed_m
    middle_m, altitude_m = places_m.mean(axis=0), float(heights_m.mean())
    # Runways that all but lie in one line say nothing of the tilt across it.
    rise = np.linalg.lstsq(places_m - middle_m, heights_m - altitude_m, rcond=0.15)[0]
    steepest = _STEEPEST if len(field) == 1 else _STEEPEST_SHARED
    rise *= min(steepest / max(math.hypot(*rise), 1e-9), 1)
    if wet.any():  # it was built out since the survey
        lowest_m = altitude_m + ((places_m[wet] - middle_m) @ rise - levels_m).min()
        altitude_m += max(_FREEBOARD_M - float(lowest_m), 0)
    return middle_m, altitude_m, rise


def _cells(ground: Ground, axis_m: Floats, offsets_m: Floats) -> NDArray[np.int_]:
    """[offset, center]: flat indices into the ground, for a square of centers with this axis."""
    size = len(ground.heights_m)
    rows, columns = np.round((offsets_m.T[..., None] + axis_m) / ground.cell_m).astype(int) % size
    cells: NDArray[np.int_] = size * rows[:, None, :] + columns[:, :, None]
    return cells.reshape(len(offsets_m), -1)


def best_strip(ground: Ground, width_m: float, name: str) -> Sited:
    """On dry, even ground with open approaches, and near the middle if that costs little."""
    length_m = min(_STRIP_M, 0.4 * width_m)
    axis_m = np.linspace(-1, 1, _CANDIDATES + 1) * (0.45 * width_m - length_m / 2)
    centers_m = np.stack(np.meshgrid(axis_m, axis_m), axis=-1).reshape(-1, 2)
    along_m = np.linspace(-0.6, 0.6, 13) * length_m
    past_m = np.linspace(200, _APPROACH_M, 15)
    best = math.inf, np.zeros(2), 0.0
    for heading_deg in range(180, 360, 15):  # the usual wind is westerly
        along = np.array([math.cos(math.radians(heading_deg)), math.sin(math.radians(heading_deg))])
        right, line_m = along[::-1] * (-1, 1), along_m[:, None] * along
        cells = _cells(ground, axis_m, np.vstack([line_m + at * right for at in (-70, 0, 70)]))
        heights_m = ground.heights_m.take(cells).astype(float)
        level_m = heights_m.mean(axis=0)
        costs_m = heights_m.std(axis=0) + 300 * ground.waters.take(cells).mean(axis=0)
        for end in (-1, 1):
            cells = _cells(ground, axis_m, end * (length_m / 2 + past_m)[:, None] * along)
            ahead_m = ground.heights_m.take(cells) - _APPROACH_SLOPE * past_m[:, None]
            costs_m += 0.1 * np.maximum(ahead_m.max(axis=0) - level_m, 0)
        costs_m += np.hypot(*centers_m.T) / 2500
        if costs_m.min() < best[0]:
            best = float(costs_m.min()), centers_m[costs_m.argmin()], float(heading_deg)
    table = RunwayTable(
        name=name,
        description="An invented strip, on the best flat ground.",
        north_m=round(best[1][0]),
        east_m=round(best[1][1]),
        heading_deg=best[2],
        length_m=round(length_m),
        width_m=40,
        surface="grass",
    )
    return Sited(table, (None, None), placed=False)
