"""Which parts float free of the rest."""

import itertools
from typing import NamedTuple

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.aircraft.planform import placed
from game.clusters import clusters
from game.physics.records import Floats

_SLACK = 0.012  # of the aircraft's radius


class _Solid(NamedTuple):
    """A part, as balls that fill it."""

    part: tuple[str, int]
    centers_m: Floats
    radii_m: Floats


def adrift(aircraft: Aircraft) -> list[tuple[str, int]]:
    """The surfaces, bodies, struts and propellers that nothing joins to the wing.

    With no body in the file a fuselage is drawn for it, and wheels always get legs.
    """
    if not (aircraft.file.body and aircraft.shape.halves):
        return []
    solids, slack_m = _solids(aircraft), _SLACK * aircraft.shape.radius_m
    places = range(len(solids))
    groups = clusters(places, lambda one, other: _gap_m(solids[one], solids[other]) < slack_m)
    # The fuselage holds the rest, so it is the wing that floats if they part.
    held = next(group for group in groups if len(aircraft.shape.halves) in group)
    return list(dict.fromkeys(solids[at].part for at in places if at not in held))


def _gap_m(one: _Solid, other: _Solid) -> float:
    apart_m = np.linalg.norm(one.centers_m[:, None] - other.centers_m, axis=-1)
    return float((apart_m - one.radii_m[:, None] - other.radii_m).min())


def _solids(aircraft: Aircraft) -> list[_Solid]:
    shape, file, solids = aircraft.shape, aircraft.file, []
    for half in shape.halves:
        places = list(itertools.product(np.linspace(0, 1, 31).tolist(), np.linspace(0, 1, 9)))
        radii_m = [max(half.length_m / 60, half.chord_m(at) / 16) for at, _ in places]
        points_m = np.array([half.point_m(*place) for place in places])
        solids.append(_Solid(("surface", half.surface_index), points_m, np.array(radii_m)))
    for shell in sorted(shape.shells, key=lambda each: (each.body.mirror, -each.frontal_m2)):
        forward_m = np.linspace(shell.centers_m[0, 0], shell.centers_m[-1, 0], 60)
        rings_m = shell.skin_m(forward_m, np.arange(8) * np.pi / 4)
        middles_m = rings_m.mean(axis=1, keepdims=True)
        inner_m = np.ptp(rings_m, axis=1)[:, 1:].min(axis=1) / 4
        points_m = np.concatenate([0.35 * middles_m + 0.65 * rings_m, middles_m], axis=1)
        part = "body", file.index_of(shell.body)
        radii = np.repeat(np.maximum(inner_m, (forward_m[0] - forward_m[1]) / 2), 9)
        solids.append(_Solid(part, points_m.reshape(-1, 3), radii))
    for at, strut in enumerate(file.strut):
        ends = (placed(end, strut.mirror, shape.center_m) for end in (strut.from_m, strut.to_m))
        for from_m, to_m in zip(*ends, strict=True):
            line_m = np.linspace(from_m, to_m, 30)
            solids.append(_Solid(("strut", at), line_m, np.full(30, strut.width_m / 2)))
    for engine, hub_m, *_ in shape.engines:
        if engine.propeller:
            part = "engine", file.index_of(engine)
            solids.append(_Solid(part, hub_m[None], np.array([0.1 * engine.propeller.diameter_m])))
    return solids
