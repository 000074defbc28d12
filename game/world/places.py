"""The places that have names: those that the world file gives, and those found in the land."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from game.physics.records import Floats
from game.world.description import PlaceKind
from game.world.footprints import nearest_repeat
from game.world.grids import blurred
from game.world.world import World

_ENOUGH = 12  # a file that names this many gets no more
_VILLAGES, _PEAKS = 10, 8
_BLOCKS = 128  # across the world, in the search for peaks
_LEAST_RELIEF_M = 40.0  # of a peak, over the land round it
_STEMS = "Ash Birch Brack Elder Fern Glen Har Kings Lang Mar Nor Oak Raven Stan Thorn Wren Yar"
_VILLAGE_ENDS = "bourne by combe den field ford gate ley mere port ton wick"
_PEAK_ENDS = "Crag Fell Head Horn Knott Pike Tor"


class NamedPlace(NamedTuple):
    name: str  # no other place of the world has it
    kind: PlaceKind
    place_m: Floats  # north and east
    radius_m: float
    about: str


_known = WeakKeyDictionary[World, list[NamedPlace]]()


def named_places(world: World) -> list[NamedPlace]:
    if world not in _known:
        places = list(_in_the_file(world))
        if len(places) < _ENOUGH and not world.paved:
            found = [*_villages(world), *_peaks(world)]
            places += [each for each in found if not _has_a_name(each, places, world.period_m)]
        names = told_apart([each.name for each in places])
        _known[world] = [each._replace(name=name) for each, name in zip(places, names, strict=True)]
    return list(_known[world])


def told_apart(names: list[str]) -> list[str]:
    """A name that has been used gets a number."""
    taken: dict[str, str] = {}
    for name in names:
        numbered = (f"{name} ({number})" for number in itertools.count(2))
        free = next(at for at in itertools.chain([name], numbered) if at.casefold() not in taken)
        taken[free.casefold()] = free
    return list(taken.values())


def _in_the_file(world: World) -> Iterator[NamedPlace]:
    file = world.file
    for own in file.place:
        place_m = np.array([own.north_m, own.east_m])
        yield NamedPlace(own.name, own.kind, place_m, own.radius_m, own.description)
    for ridge in (each for each in file.ridge if each.name.strip()):
        place_m, radius_m = np.array([ridge.north_m, ridge.east_m]), max(ridge.length_m / 2, 300)
        yield NamedPlace(ridge.name, "ridge", place_m, radius_m, ridge.description)
    for isle in (each for each in file.island if each.name.strip()):
        place_m, radius_m = (
            np.array([isle.north_m, isle.east_m]),
            min(isle.length_m, isle.width_m) / 2,
        )
        yield NamedPlace(isle.name, "island", place_m, max(radius_m, 300), isle.description)
    for mark in (each for each in file.landmark if each.name.strip()):
        place_m = np.array([mark.north_m, mark.east_m])
        radius_m = max(mark.length_m / 2 * (mark.kind == "bridge"), 300)
        yield NamedPlace(mark.name, "landmark", place_m, radius_m, mark.description)


def _has_a_name(found: NamedPlace, named: list[NamedPlace], period_m: float) -> bool:
    return any(
        math.hypot(*nearest_repeat(found.place_m - each.place_m, period_m)) < 2 * found.radius_m
        for each in named
    )


def _invented(world: World, ends: str, joint: str) -> list[str]:
    """Players' logbooks hold these, so a seed must go on giving the same ones."""
    random = np.random.RandomState((world.file.terrain.seed + len(joint)) % 2**32)
    endings = itertools.cycle(random.permutation(ends.split()))
    return [f"{stem}{joint}{next(endings)}" for stem in random.permutation(_STEMS.split())]


def _villages(world: World) -> Iterator[NamedPlace]:
    """Those nearest the middle of the world, where its runways are likely to be."""
    villages = [each for each in world.structures if each.kind == "village"]
    villages.sort(key=lambda each: math.hypot(*each.place_m))
    for village, name in zip(
        villages[:_VILLAGES], _invented(world, _VILLAGE_ENDS, ""), strict=False
    ):
        houses = int((village.solids["gable_m"] > 0).sum())
        about = f"A church and {houses - 1} houses." if houses > 2 else "A lonely church."
        yield NamedPlace(name, "village", village.place_m.astype(float), 400.0, about)


def _peaks(world: World) -> Iterator[NamedPlace]:
    """Real mountains have names of their own, so on a heightmap each goes by its height."""
    invented = world.file.terrain.invented
    names = _invented(world, _PEAK_ENDS, " ")
    for rank, (place_m, altitude_m) in enumerate(itertools.islice(_summits(world), _PEAKS)):
        name = names[rank] if invented else f"Peak {altitude_m:.0f} m"
        about = "The highest summit." if altitude_m >= world.heights_m.max() else "A summit."
        yield NamedPlace(name, "peak", place_m, 400.0, about)


def _summits(world: World) -> Iterator[tuple[Floats, float]]:
    """The highest first, then by how far each stands over the land round it."""
    heights_m, count = world.heights_m, min(_BLOCKS, len(world.heights_m))
    side = len(heights_m) // count
    blocks_m = heights_m.reshape(count, side, count, side)
    tops_m = around_m = blocks_m.max(axis=1).max(axis=2)
    for axis in (0, 1):
        around_m = np.max([np.roll(around_m, by, axis) for by in range(-5, 6)], axis=0)
    relief_m = tops_m - blurred(blocks_m[:, 0, :, 0], 3)
    summits = []
    for row, column in np.argwhere((tops_m == around_m) & (relief_m > _LEAST_RELIEF_M)).tolist():
        within = np.unravel_index(blocks_m[row, :, column].argmax(), (side, side))
        cell = side * np.array([row, column]) + within
        place_m = nearest_repeat(cell * world.cell_m, world.period_m)
        if (2 * np.abs(place_m) < world.mapped_m).all():  # past its edges is a mirror image
            summits.append((place_m, float(tops_m[row, column]), float(relief_m[row, column])))
    highest_m = max((each[1] for each in summits), default=0.0)
    summits.sort(key=lambda each: (each[1] < highest_m, -each[2]))
    return ((place_m, altitude_m) for place_m, altitude_m, _ in summits)
