"""Islands of several shapes in an open sea, and the valleys and sounds that cut through them.

Replays store only a world's description, so what this makes of one must never change.
"""

import itertools
from typing import NamedTuple

import numpy as np

from game.physics.records import Floats
from game.world.description import IslandTable, ValleyTable, WorldFile
from game.world.earthworks import axes_of
from game.world.erosion import eroded
from game.world.generation import CELL_M, CELLS
from game.world.grading import BLEND_M, in_use, levelled
from game.world.grids import Grid, blurred, doubled, ease, noise, slopes, window
from game.world.runways import Runway
from game.world.settlement import smoothed

_DEEP_M = 30.0
_CLIFF_M = 50.0  # from its foot to its brink
_CRATER = 0.17  # of a volcano's radius
_WALL = 1.5  # a valley side's rise for each metre


class _Noises(NamedTuple):
    """Each has a deviation of 1."""

    bays: Grid  # kilometres long
    sweeps: Grid  # too
    coves: Grid  # hundreds of metres
    crags: Grid  # tens of metres
    rolling: Grid
    crests: Grid

    def at(self, cells: tuple[np.ndarray, ...]) -> "_Noises":
        return _Noises(*(each[cells] for each in self))


def island_elevation(file: WorldFile) -> Grid:
    """Metres above the water, as [north, east]. The sea's bed is negative."""
    random = np.random.RandomState(file.terrain.seed % 2**32)
    bays, sweeps, coves, rolling, crests = (
        doubled(noise(random, CELLS // 2, longest, falloff))
        for longest, falloff in ((16, 3.6), (14, 4.0), (60, 3.0), (22, 2.7), (20, 3.0))
    )
    noises = _Noises(bays, sweeps, coves, noise(random, CELLS, 220, 2.2), rolling, crests)
    upland_m, ashore = np.zeros((2, CELLS, CELLS), np.float32)
    shore_m = np.full((CELLS, CELLS), -_DEEP_M, np.float32)
    for island in file.island:
        reach_m = 0.65 * max(island.length_m, island.width_m) + 1800
        cells, offsets_m = window(CELLS, CELL_M, axes_of(island)[0], reach_m)
        own = noises.at(cells)
        inland_m, inward, ahead = _outline(island, _bent_m(offsets_m, own), own)
        risen = ease(inland_m / _CLIFF_M)
        high_m = _upland_m(island, inland_m, inward, ahead, own) * ease(2 + inland_m / 100)
        upland_m[cells] = np.maximum(upland_m[cells], high_m)
        ashore[cells] = np.maximum(ashore[cells], risen)
        edge = ease((reach_m - np.hypot(*offsets_m.T).T) / 600)
        own_shore_m = (_shore_m(island, inland_m, own) + _DEEP_M) * edge - _DEEP_M
        shore_m[cells] = np.maximum(shore_m[cells], own_shore_m)
    # Streams cut the high ground, and the sea then cuts its cliffs, which so stay sheer.
    worn_m = eroded(upland_m, random)
    upland_m += (np.maximum(worn_m, 0) - upland_m) * (0.25 + 0.75 * ease((upland_m - 110) / 150))
    shore_m += (
        (blurred(shore_m, 3) - shore_m)
        * ease(-(shore_m + 2) / 3)
        * ease(1 - 9 * blurred(ashore, 3))
    )
    elevation_m = shore_m + ashore * upland_m
    for valley in file.valley:
        _cut_valley(elevation_m, valley, noises)
    return elevation_m


def _bent_m(offsets_m: Floats, noises: _Noises) -> Grid:
    """So that no island is an ellipse, though each keeps its middle."""
    bends = np.stack([noises.bays, noises.sweeps], axis=-1)
    middle = np.unravel_index(np.abs(offsets_m).sum(axis=-1).argmin(), noises.bays.shape)
    return np.asarray(offsets_m + 190 * (bends - bends[middle]), np.float32)


def _outline(island: IslandTable, offsets_m: Grid, noises: _Noises) -> tuple[Grid, Grid, Grid]:
    """How far inland; from 0 at the coast to 1 in the middle; and from −1 to 1 along it."""
    _, along, right = (each.astype(np.float32) for each in axes_of(island))
    half_length_m, half_width_m = island.length_m / 2, island.width_m / 2
    ahead, aside = offsets_m @ along / half_length_m, offsets_m @ right / half_width_m
    out = np.hypot(ahead, aside) + 1e-6
    # The distance to an ellipse, to first order.
    radius_m = out / (np.hypot(ahead / half_length_m, aside / half_width_m) + 1e-9)
    least_m = min(half_length_m, half_width_m)
    smooth = island.shape == "sand"
    ragged_m = min(0.13 * least_m, 260) * noises.rolling
    ragged_m += min(0.09 * least_m, 25 if smooth else 85) * noises.coves
    ragged_m += 0 if smooth else 7 * noises.crags
    inland_m = (1 - out) * np.maximum(radius_m, least_m) + ragged_m
    return inland_m, np.clip(1 - out + ragged_m / least_m * np.minimum(out, 1), 0, 1), ahead


def _shore_m(island: IslandTable, inland_m: Grid, noises: _Noises) -> Grid:
    """Its beach, and the bed round it."""
    offshore_m = np.maximum(-inland_m, 0)
    if island.shape in ("cliffs", "peaks"):
        return np.clip(inland_m / 9, -_DEEP_M, 3)
    sandy = island.shape == "sand"
    shelf_m = np.maximum((750 if sandy else 230) + 130 * noises.rolling + 50 * noises.coves, 60)
    banks_m = np.maximum(3.3 + 1.0 * noises.coves + 0.25 * noises.crags, 0.8)
    depth_m = banks_m * np.tanh(offshore_m / 110) + _DEEP_M * ease((offshore_m - shelf_m) / 700)
    beach_m = (min(island.altitude_m, 2.2) if sandy else 5) * np.tanh(
        inland_m / (45 if sandy else 130)
    )
    return np.where(inland_m > 0, beach_m, -np.minimum(depth_m, _DEEP_M))


def _upland_m(
    island: IslandTable, inland_m: Grid, inward: Grid, ahead: Grid, noises: _Noises
) -> Grid:
    """Its height over its beach, before the sea has cut it."""
    behind_beach = ease((inland_m - 70) / 420)
    match island.shape:
        case "sand":
            share = ease((inland_m - 130) / 200) * np.clip(0.7 + 0.3 * noises.coves, 0, 1)
        case "hills":
            headland = ease(1.5 * noises.crests - 0.2)
            share = (0.1 + 0.9 * ease(inward)) * (0.75 + 0.22 * np.tanh(noises.rolling))
            share = np.maximum(behind_beach * share, 0.2 * headland)
            share *= 1 + 0.06 * noises.coves
        case "cliffs":
            share = 0.86 + 0.1 * ahead + 0.04 * noises.rolling + 0.008 * noises.coves
        case "peaks":
            crest = (1 - np.tanh(0.75 * np.abs(noises.crests))) ** 1.5
            share = 0.06 + inward**0.75 * (0.45 + 0.6 * crest + 0.05 * noises.coves)
            share *= 1 + 0.008 * noises.crags
        case "volcano":
            cone = np.minimum(inward / (1 - _CRATER), 1)
            share = 0.25 * cone + 0.75 * cone**2.8
            share *= behind_beach * (1 + 0.025 * noises.coves + 0.003 * noises.crags)
            pit = ease((inward - 1 + _CRATER) / (0.45 * _CRATER))
            share += (0.62 - share) * pit
    return np.asarray(island.altitude_m * np.maximum(share, 0), np.float32)


def _cut_valley(elevation_m: Grid, valley: ValleyTable, noises: _Noises) -> None:
    points_m = smoothed(np.array(valley.points_m), 2).astype(np.float32)
    least_m, most_m = points_m[:, :2].min(axis=0), points_m[:, :2].max(axis=0)
    middle_m = ((least_m + most_m) / 2).astype(float)
    reach_m = (
        float((most_m - least_m).max()) / 2 + valley.width_m + float(elevation_m.max()) / _WALL
    )
    cells, offsets_m = window(CELLS, CELL_M, middle_m, reach_m + 300)
    places_m, own, land_m = (
        (offsets_m + middle_m).astype(np.float32),
        noises.at(cells),
        elevation_m[cells],
    )
    aside_m, floor_m = _along_a_line(places_m, points_m)
    beyond_m = np.maximum(aside_m - valley.width_m / 2, 0)
    # Buttresses and gullies grow with the wall, so that the floor keeps its width.
    run_m = beyond_m + np.tanh(beyond_m / 110) * (48 * own.coves + 13 * own.crags)
    cut_m = floor_m + _WALL * (np.hypot(np.maximum(run_m, 0), 25) - 25)
    filled = ease(1 - beyond_m / 160) * ease(land_m / 15)
    elevation_m[cells] = np.minimum(land_m + filled * np.maximum(floor_m - land_m, 0), cut_m)


def _along_a_line(places_m: Grid, points_m: Grid) -> tuple[Grid, Grid]:
    """The distance from it, and its altitude nearby, which has no step inside a bend."""
    aside_m = np.full(places_m.shape[:2], np.inf, np.float32)
    total, weights = np.zeros((2, *aside_m.shape), np.float32)
    for start_m, end_m in itertools.pairwise(points_m):
        run_m, from_m = (end_m - start_m)[:2], places_m - start_m[:2]
        share = np.clip(from_m @ run_m / max(float(run_m @ run_m), 1.0), 0, 1)
        gap_m = np.hypot(from_m[..., 0] - share * run_m[0], from_m[..., 1] - share * run_m[1])
        weight = (100 / (gap_m + 20)) ** 4
        total += weight * (start_m[2] + share * (end_m[2] - start_m[2]))
        aside_m, weights = np.minimum(aside_m, gap_m), weights + weight
    return aside_m, np.asarray(total / weights, np.float32)


def spare_coasts(elevation_m: Grid, natural_m: Grid, strips: list[Runway]) -> None:
    """Undo earthworks on shores and cliffs, so that a strip can end at a brink or fill a bar."""
    for strip in strips:
        area = levelled(strip, CELL_M)
        reach_m = area.half_length_m + area.half_width_m + BLEND_M
        cells, offsets_m = window(CELLS, CELL_M, strip.center_m, reach_m + 200)
        was_m, places_m = natural_m[cells], strip.center_m + offsets_m
        wild = (was_m < 0) | (np.hypot(*slopes(was_m, CELL_M)) > 0.7)
        spared = ease(5 * blurred(wild.astype(np.float32), 3))
        spared *= ease(_from_use_m(places_m, strips) / 40)
        elevation_m[cells] += spared * (was_m - elevation_m[cells])


def _from_use_m(places_m: Floats, strips: list[Runway]) -> Floats:
    areas = [
        area.grown(0, 25 * strip.has_papi) for strip in strips for area in in_use(strip, CELL_M)
    ]
    middle_m, period_m = places_m.mean(axis=(0, 1)), CELLS * CELL_M
    near = [each for each in areas if each.distances_m(middle_m, period_m) < CELL_M * len(places_m)]
    gaps_m: Floats = np.min([each.distances_m(places_m, period_m) for each in near], axis=0)
    return gaps_m
