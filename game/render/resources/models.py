"""The model of each kind of scattered thing, and how far off a preset draws each of its parts."""

from typing import NamedTuple

import numpy as np

from game.files.cache import made_once
from game.physics.records import Floats
from game.render.resources import planting, plants, shapes, vehicles
from game.render.resources.planting import Kind
from game.render.resources.shapes import Indexed, Look, Part, folding_m

_LEAFY = {*range(Kind.ROCK), Kind.HEDGE}


class Drawn(NamedTuple):
    """Where a part lies in a mesh's indices, and how it is drawn."""

    first: int
    length: int
    look: Look
    reach_m: float
    uniforms: dict[str, float | tuple[float, float]]


class Models(NamedTuple):
    mesh: Indexed
    parts: list[list[Drawn]]  # of each kind
    reaches_m: Floats  # of each kind, but for its lights
    stand_ins: Floats  # the kind that is drawn for each
    cores: tuple[Indexed, Indexed]  # of round trees, and of pointed ones
    core_folds_m: tuple[float, float]


@made_once
def models_for(fine: bool, trees_m: float) -> Models:
    small_m = 200 + 0.22 * trees_m if fine else 200.0
    ranges = (
        plants.Ranges(80 + 0.08 * trees_m, small_m, 400.0)
        if fine
        else plants.Ranges(0.0, 88.0, 100.0)
    )
    garden = plants.Ranges(
        0.6 * ranges.leaves_m, max(0.6 * ranges.boughs_m, 160.0) if fine else 88.0, ranges.shade_m
    )
    garden_core = Part(plants.round_core(fine), Look.SMOOTH, small_m, _core_folds_m(garden))
    models: list[list[Part]] = [
        *(plants.broadleaf(each, ranges, fine) for each in planting.SPECIES),
        plants.spruce(ranges, fine),
        [garden_core, *plants.broadleaf(plants.FRUIT_TREE, garden, fine)],
        *(make(small_m * (1 if fine else 0.65), fine) for make in (plants.bush, plants.rock)),
        plants.hedge(small_m, fine),
        vehicles.car(small_m, van=False, driven=False),
        *(vehicles.car(2 * small_m, van, driven=True) for van in (False, True)),
        *(vehicles.boat(4 * small_m, sails) for sails in (True, False)),
    ]
    reaches_m = np.array(
        [max(at.reach_m for at in each if at.look is not Look.GLOW) for each in models]
    )
    parts: list[list[Drawn]] = [[] for _ in models]
    first = 0
    for kind, model in enumerate(models):
        for (_, indices), look, reach_m, folds_m in model:
            # A garden's tree has no far tile to take over from it, so it shrinks away.
            ends_m = small_m if kind == Kind.GARDEN_TREE else 1e6
            leafy = float(kind in _LEAFY and look is not Look.DECAL)
            own = {
                "folds_m": folds_m or folding_m(reach_m),
                "drawn_m": (0.0, ends_m),
                "leafy": leafy,
            }
            parts[kind].append(Drawn(first, len(indices), look, reach_m, own))  # type: ignore[arg-type]
            first += len(indices)
    stand_ins = np.arange(len(Kind), dtype=float)
    if not fine:
        reaches_m[: Kind.GARDEN_TREE] = 0.94 * trees_m  # by when they have all but shrunk away
        stand_ins[[Kind.POPLAR, Kind.PINE]] = Kind.OAK
    mesh = shapes.joined([part.mesh for each in models for part in each])
    cores = plants.round_core(fine), plants.pointed_core(fine)
    return Models(mesh, parts, reaches_m, stand_ins, cores, _core_folds_m(ranges))


def _core_folds_m(ranges: plants.Ranges) -> tuple[float, float]:
    """It draws in as the boughs come out."""
    return 0.55 * ranges.boughs_m, 0.85 * ranges.boughs_m
