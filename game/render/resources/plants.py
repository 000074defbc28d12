"""Models of trees, bushes, hedges and rocks.

A tree is of unit height. Far off it is only a core. Nearer, boughs unfold from inside that, and
then leaves from inside the boughs, so that no level of detail appears all at once.
"""

import math
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.aircraft.planform import unit
from game.physics.records import Floats
from game.render.resources.patterns import Pattern
from game.render.resources.shapes import WIDTHS, Indexed, Kit, Look, Part, joined

_Z = np.array([0.0, 0.0, 1.0])
_MIDDLE = 0.58 * _Z
_CROWN = np.array([0.37, 0.37, 0.42])  # radii


class Species(NamedTuple):
    width: float  # of its crown, against an oak's
    bark: tuple[float, float, float]
    boughs: int
    bough: tuple[float, float]  # the radii of each, across and up
    narrowing: float  # toward its top


OAK = Species(1.0, (0.1, 0.07, 0.045), 13, (0.15, 0.125), 0.0)
BIRCH = Species(0.78, (0.62, 0.6, 0.52), 13, (0.108, 0.13), 0.25)
POPLAR = Species(0.54, (0.16, 0.13, 0.09), 11, (0.095, 0.17), 0.15)
PINE = Species(0.85, (0.22, 0.09, 0.045), 13, (0.15, 0.07), 0.4)


FRUIT_TREE = Species(1.0, (0.1, 0.07, 0.045), 8, (0.2, 0.17), 0.0)


class Ranges(NamedTuple):
    leaves_m: float
    boughs_m: float
    shade_m: float


def _mesh(
    places: Floats,
    folded: ArrayLike,
    normals: Floats,
    colors: ArrayLike,
    faces: ArrayLike,
    pattern: Pattern = Pattern.FOLIAGE,
    on_pattern: ArrayLike | None = None,
    pattern_m: float = 5.0,
) -> Indexed:
    """From axes with z up. Only bark keeps its own color.

    With no places `on_pattern`, the pattern is cast on it, and repeats every `pattern_m`.
    """
    rows = np.empty((*places.shape[:-1], sum(WIDTHS)), np.float32)
    rows[..., :3], rows[..., 3:6], rows[..., 6:9] = places, folded, unit(normals)
    rows[..., :9] *= np.tile((1, -1, -1), 3)
    rows[..., 9:12], rows[..., 12:14] = colors, 1 / pattern_m if on_pattern is None else on_pattern
    rows[..., 14:] = pattern, pattern != Pattern.BARK
    copies = places.shape[-2] * np.arange(math.prod(places.shape[:-2]))
    return rows.reshape(-1, sum(WIDTHS)), (copies[:, None] + np.ravel(faces)).ravel().astype("u4")


@cache
def _ball() -> tuple[Floats, list[tuple[int, int, int]]]:
    """An icosahedron, with a corner at the top. Its last five faces are at the bottom."""
    turns, ups = math.tau * np.arange(10) / 10, 0.5 * (-1.0) ** np.arange(10)
    points = unit(np.vstack([_Z, np.column_stack([np.cos(turns), np.sin(turns), ups]), -_Z]))
    near = points @ points.T > 0.4
    faces = [
        (a, b, c) if np.linalg.det(points[[a, b, c]]) > 0 else (a, c, b)
        for a, b, c in combinations(range(12), 3)
        if near[a, b] and near[b, c] and near[a, c]
    ]
    return points, sorted(faces, key=lambda face: 11 in face)


def _spread(count: int, lowest: float = -1.0) -> Floats:
    """Directions, evenly from the top down."""
    ups, turns = np.linspace(1, lowest, count), 2.4 * np.arange(count)
    out = np.sqrt(1 - ups**2)
    return np.column_stack([out * np.cos(turns), out * np.sin(turns), ups])


def _leaf_light(in_crown: Floats) -> Floats:
    """Dark and cool deep inside and underneath, and warm on top."""
    depth = np.minimum(np.linalg.norm(in_crown, axis=-1, keepdims=True), 1)
    light = np.clip(0.2 + 0.66 * depth**2 + 0.42 * in_crown[..., 2:], 0.25, 1.3)
    tones: Floats = light ** np.array([1.25, 1, 0.7])
    return tones


def _tube(spine: Floats, radii: ArrayLike, sides: int, bark: ArrayLike) -> Indexed:
    turns = math.tau * np.arange(sides + 1) / sides
    out = np.column_stack([np.cos(turns), np.sin(turns), 0 * turns])
    places = (spine[:, None] + np.reshape(radii, (-1, 1, 1)) * out).reshape(-1, 3)
    firsts = ((sides + 1) * np.arange(len(spine) - 1)[:, None] + np.arange(sides)).reshape(-1, 1)
    faces = firsts + np.array([0, 1, sides + 2, 0, sides + 2, sides + 1])
    normals, folded = np.tile(out, (len(spine), 1)), places * _Z
    return _mesh(places, folded, normals, bark, faces, Pattern.BARK, pattern_m=2.0)


def _trunk(bark: ArrayLike, fine: bool, girth: float) -> Indexed:
    ups = np.array([-0.06, 0.04, 0.3, 0.75] if fine else [-0.06, 0.6])
    radii = girth * np.interp(ups, (-0.06, 0.04, 0.3, 0.75), (1.9, 1, 0.8, 0.3))
    spine = np.column_stack([0.012 * np.sin(9 * ups), 0 * ups, ups])
    return _tube(spine, radii, 6 if fine else 3, bark)


def _cards(centers: Floats, size: float, homes: Floats, normals: Floats, colors: Floats) -> Indexed:
    """Sprays of leaves, which take the light as the crown round them does."""
    random = np.random.RandomState(len(centers))
    facing = unit(unit(normals) + 0.75 * random.randn(*centers.shape))
    across = unit(np.cross(facing, random.randn(*centers.shape)))
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    outline = 2.0 * square - 1
    places = centers[:, None] + size * outline @ np.stack([across, np.cross(facing, across)], 1)
    colors = colors * random.uniform(0.85, 1.2, (len(centers), 1))
    normals = (unit(normals) + 0.25 * facing)[:, None]
    faces = 0, 1, 2, 0, 2, 3
    return _mesh(places, homes[:, None], normals, colors[:, None], faces, Pattern.LEAVES, square)


def _narrowed(mesh: Indexed, width: float) -> Indexed:
    """So that it has its true shape when it is drawn at the width of its core."""
    mesh[0][:, [0, 1, 3, 4]] /= width
    return mesh


def _shade(half_length: float, half_width: float, height: float, reach_m: float) -> Part:
    kit = Kit(extra=height)
    spans = (-half_length, half_length), (-half_width, half_width)
    kit.patch(*spans, 0.004, (0, 0.004, 0.006), Pattern.ROUND_SHADE)
    return Part(kit.mesh(), Look.DECAL, reach_m)


def _levels(boughs: Indexed, leaves: Indexed, ranges: Ranges) -> list[Part]:
    near_m = ranges.boughs_m
    return [
        Part(boughs, Look.SOLID, near_m, (0.72 * near_m, near_m)),
        Part(leaves, Look.CUTOUT, ranges.leaves_m),
        _shade(0.5, 0.5, 0.25, ranges.shade_m),
    ]


def _plain(boughs: Indexed, look: Look, ranges: Ranges) -> list[Part]:
    return [Part(boughs, look, ranges.boughs_m), _shade(0.34, 0.34, 0.16, ranges.shade_m)]


def _outline(points: Floats, normals: Floats, colors: Floats, faces: ArrayLike) -> Indexed:
    """A tree that faces the camera along x, which has a finer edge than a solid of its cost."""
    trunk = np.array([(-0.02, -0.035, -0.1), (-0.02, 0.035, -0.1), (-0.02, 0, 0.6)])
    crown = np.add(points, (0.07, 0, 0))  # in front of the boughs that fold away behind it
    small_crown, small_trunk = (_MIDDLE + 0.3 * (each - _MIDDLE) for each in (crown, trunk))
    bark, facing = (0.07, 0.05, 0.035), -1e4  # props.vert knows it by this place on the pattern
    return joined(
        [
            _mesh(small_crown, crown, normals, colors, faces, Pattern.FOLIAGE, facing),
            _mesh(small_trunk, trunk, np.array([1.0, 0, 0]), bark, (0, 1, 2), Pattern.BARK, facing),
        ]
    )


def _round_outline() -> Indexed:
    turns = np.radians([5, 32, 47, 76, 104, 122, 152, 171, 205, 246, 272, 300, 338])
    lobes = np.array([1.06, 1, 0.84, 1.02, 1, 0.84, 1.04, 0.9, 1.08, 0.94, 0.74, 0.96, 0.9])
    rim = np.column_stack([0 * turns, np.cos(turns), np.sin(turns)]) * lobes[:, None]
    ball = np.vstack([rim, (0.6, 0, 0.2)])
    light = 0.92 * _leaf_light(ball / np.linalg.norm(ball, axis=1, keepdims=True))
    light[:-1] *= lobes[:, None] ** 1.5
    faces = [(len(rim), at, (at + 1) % len(rim)) for at in range(len(rim))]
    return _outline(_MIDDLE + ball * _CROWN * (1, 1, 0.95), ball + 0.3, light, faces)


def _pointed_outline() -> Indexed:
    tiers = np.array([(0.62, 0.15, 1.0), (0.36, 0.24, 0.8), (0.08, 0.32, 0.56)])
    points = np.array(
        [
            [(0.12 * low + 0.05, -radius, low), (0.12 * low + 0.05, radius, low), (0, 0, high)]
            for low, radius, high in tiers
        ]
    )
    normals = np.array([(0.6, -0.8, 0.5), (0.6, 0.8, 0.5), (0.6, 0, 0.6)])
    light = np.array([(1.0, 1.0, 1.1), (0.85, 0.85, 0.25), (0.7, 0.7, 0.15)])[..., None]
    return _outline(points, normals, light ** np.array([1.2, 1, 0.8]), (0, 1, 2))


def round_core(fine: bool) -> Indexed:
    """Its lowest corner reaches down in place of a trunk."""
    if not fine:
        return _round_outline()
    points, faces = _ball()
    lumpy = points * (1 + 0.07 * np.sin(5.0 * np.arange(12)))[:, None]
    full = _MIDDLE + lumpy * _CROWN * (1.06, 1.06, 1)
    full[0, 2], full[1:11:2, 2], full[2:11:2, 2], full[11, 2] = 0.97, 0.76, 0.33, 0.0
    inner = _MIDDLE + 0.45 * (full - _MIDDLE)
    return _mesh(inner, full, points + 0.25 * _Z, 0.92 * _leaf_light(points), faces)


def broadleaf(species: Species, ranges: Ranges, fine: bool) -> list[Part]:
    count = species.boughs if fine else (species.boughs + 1) // 2
    random, (ball, faces) = np.random.RandomState(count), _ball()
    crown = _CROWN * (species.width, species.width, 1)
    sizes = np.array(species.bough)[[0, 0, 1]] * random.uniform(0.85, 1.2, (count, 1))
    sizes *= 1 if fine else 1.38
    ways = _spread(count, -0.8)
    centers = ways * (crown - 0.75 * sizes) * random.uniform(0.92, 1.08, (count, 1))
    centers[:, :2] *= 1 - species.narrowing * ways[:, 2:]
    turns = np.linalg.qr(random.randn(count, 3, 3))[0]
    balls = ball @ (turns * np.linalg.det(turns)[:, None, None])
    places = centers[:, None] + balls * sizes[:, None]
    tones = random.uniform(0.86, 1.1, (count, 1, 1))
    colors = _leaf_light(places / crown) * tones * (0.9 + 0.16 * balls[..., 2:])
    normals = 0.6 * balls + 0.6 * places / crown + 0.2 * _Z
    boughs = [_mesh(_MIDDLE + places, _MIDDLE + 0.5 * places, normals, colors, faces)]
    boughs.append(_trunk(species.bark, fine, (0.028 if fine else 0.022) * species.width))
    for center in centers[-4:] if fine else ():
        spine = np.array([0.17 * _Z, _MIDDLE + center * (0.6, 0.6, 1.15), _MIDDLE + center * 0.9])
        boughs.append(_tube(spine, (0.013, 0.009, 0.005), 3, species.bark))

    if not fine:
        return _plain(_narrowed(joined(boughs), species.width), Look.FACETED, ranges)
    outs = unit(_spread(34) + 0.2 * random.randn(count, 1, 3))
    tips = centers[:, None] + 0.92 * outs * sizes[:, None]
    gaps = np.linalg.norm((tips[:, :, None] - centers) / sizes, axis=-1)
    open_air = gaps.min(axis=2) > 0.72
    colors = _leaf_light(tips / crown) * tones * (1 + 0.16 * outs[..., 2:])
    homes = _MIDDLE + tips - 0.4 * outs * sizes[:, None]
    normals = 0.6 * outs + 0.6 * tips / crown + 0.2 * _Z
    leaves = _cards(
        _MIDDLE + tips[open_air], 0.07, homes[open_air], normals[open_air], colors[open_air]
    )
    return _levels(
        _narrowed(joined(boughs), species.width), _narrowed(leaves, species.width), ranges
    )


def _skirts(tiers: Floats, sides: int, notch: float, closed: bool) -> tuple[Floats, ...]:
    """Cones from rows of a rim's height and radius and a tip's height: places, normals, light."""
    turns = math.tau * np.arange(sides) / sides + 1.3 * np.arange(len(tiers))[:, None]
    out = np.stack([np.cos(turns), np.sin(turns), 0 * turns], axis=-1)
    ragged = 0.4 * notch * np.sin(7 * turns)
    reach = (1 - notch * (np.arange(sides) % 2) + ragged)[..., None]
    low, radius, high = tiers.T[..., None, None]
    rims = out * radius * reach + _Z * (low + 0.5 * radius * (1 - reach))
    places = np.concatenate([rims, high * _Z, *[(0.6 * low + 0.4 * high) * _Z] * closed], axis=1)
    normals, light = np.zeros_like(places), np.full((*places.shape[:2], 1), 0.3)
    normals[:, :sides], normals[:, sides:] = out + 0.6 * _Z, _Z
    light[:, :sides], light[:, sides], light[-1, sides] = 1.15 * reach**2, 0.3, 1.2
    light *= 0.68 + 0.55 * places[..., 2:]
    faces = [(sides, at, (at + 1) % sides) for at in range(sides)]
    faces += [(second, first, sides + 1) for _, first, second in faces] * closed
    return places, normals, light ** np.array([1.2, 1, 0.8]), np.array(faces)


def pointed_core(fine: bool) -> Indexed:
    if not fine:
        return _pointed_outline()
    places, normals, light, faces = _skirts(
        np.array([(0.1, 0.3, 0.78), (0.48, 0.19, 1)]), 6, 0, False
    )
    light[:, :-1] *= 0.6  # a whole tree is darker below, as one of its skirts is not
    inner = places * (0.42, 0.42, 0.8) + 0.1 * _Z
    return _mesh(inner, places, normals, 1.05 * light, faces)


def spruce(ranges: Ranges, fine: bool) -> list[Part]:
    count = 7 if fine else 4
    lows = np.linspace(0.12, 0.83 if fine else 0.72, count)
    tiers = np.column_stack(
        [lows, 0.335 * (1.03 - lows), np.minimum(lows + (0.27 if fine else 0.4), 1)]
    )
    places, normals, light, faces = _skirts(tiers, 14 if fine else 10, 0.27 if fine else 0.2, fine)
    skirts = _mesh(places, places * (0.45, 0.45, 0.95), normals, light, faces, pattern_m=2.5)
    boughs = joined([skirts, _trunk((0.08, 0.05, 0.035), fine, 0.02)])

    if not fine:
        return _plain(boughs, Look.SMOOTH, ranges)
    random = np.random.RandomState(5)
    ups = 0.16 + 0.8 * np.linspace(0, 1, 130)[:, None, None] ** 1.35
    turns = 2.4 * np.arange(len(ups))[:, None]
    out = np.stack([np.cos(turns), np.sin(turns), 0 * turns], axis=-1)
    length = 0.39 * (1.05 - ups) * random.uniform(0.85, 1.1, ups.shape)
    side = np.cross(_Z, out) + 0.45 * random.randn(*ups.shape) * _Z
    square = np.array([(1, 0), (1, 1), (0, 1), (0, 0)])
    across, along = square[:, :1] - 0.5, 0.3 + 0.7 * square[:, 1:]
    sprays = (ups + length * (0.42 - 0.6 * along)) * _Z + length * along * out
    sprays -= side * across * (0.04 + 0.45 * length)
    tones = (0.68 + 0.55 * ups) * (0.35 + 0.95 * along**2) * random.uniform(0.85, 1.15, ups.shape)
    leaves = _mesh(
        sprays,
        ups * _Z + 0.3 * length * out,
        out + 0.7 * _Z + 0.5 * side * across,
        tones ** np.array([1.2, 1, 0.8]),
        (0, 1, 2, 0, 2, 3),
        Pattern.NEEDLES,
        square,
    )
    return _levels(boughs, leaves, ranges)


def _clump(centers: Floats, radii: Floats, reach_m: float, card: float, fine: bool) -> list[Part]:
    """Balls of leaves that stand on the ground."""
    ball, faces = _ball()
    places, top = centers[:, None] + ball[:11] * radii[:, None], (centers + radii)[:, 2].max()

    def light(at: Floats) -> Floats:
        tones: Floats = (0.4 + 0.75 * np.maximum(at[..., 2:], 0) / top) ** np.array([1.25, 1, 0.7])
        return tones

    normals = np.broadcast_to(ball[:11] + 0.5 * _Z, places.shape)
    body = _mesh(places, places * (1, 1, 0), normals, light(places), faces[:15], pattern_m=2.5)
    if not fine:
        return [Part(body, Look.FACETED, reach_m)]
    outs = _spread(26, -0.3)
    tips = (centers[:, None] + 0.85 * outs * radii[:, None]).reshape(-1, 3)
    normals = np.tile(outs + 0.5 * _Z, (len(centers), 1))
    leaves = _cards(tips, card, tips * (1, 1, 0.5), normals, 1.1 * light(tips))
    return [Part(body, Look.SOLID, reach_m), Part(leaves, Look.CUTOUT, 0.14 * reach_m)]


def bush(reach_m: float, fine: bool) -> list[Part]:
    """Of unit height."""
    centers = np.array([(0, 0, 0.35), (0.5, 0.2, 0.2), (-0.3, -0.45, 0.15)])[: 3 if fine else 1]
    radii = np.array([0.7, 0.5, 0.45])[: len(centers), None] * (1.1, 1.1, 0.95)
    return [*_clump(centers, radii, reach_m, 0.26, fine), _shade(1.4, 1.4, 0.3, 0.35 * reach_m)]


def hedge(reach_m: float, fine: bool) -> list[Part]:
    """In metres, and about 8 long."""
    if not fine:
        return _clump(np.array([(0, 0, 0.6)]), np.array([(6.0, 1.1, 1.2)]), reach_m, 0.6, fine)
    centers = np.array([(-2.7, 0.1, 0.7), (0, -0.15, 0.85), (2.7, 0.05, 0.65)])
    radii = np.array([(2.5, 1.05, 1.05), (2.5, 1.15, 1.15), (2.5, 1.0, 1.1)])
    return [*_clump(centers, radii, reach_m, 0.6, fine), _shade(6.5, 2.6, 0.5, 0.3 * reach_m)]


def rock(reach_m: float, fine: bool) -> list[Part]:
    """Of unit height, with a smaller one beside it."""
    random, (ball, faces) = np.random.RandomState(4), _ball()
    meshes = []
    for center, size in [((0, 0, 0.3), 1.0), ((1.2, 0.6, 0.1), 0.45)][: 1 + fine]:
        points = center + size * (ball + 0.17 * random.randn(12, 3)) * (1.2, 0.9, 0.7)
        places = points[np.array(faces[:15])]
        normals = np.cross(places[:, 1] - places[:, 0], places[:, 2] - places[:, 0])[:, None]
        light = 0.65 + 0.45 * places[..., 2:]
        meshes.append(
            _mesh(
                places, places * (1, 1, 0), normals, light, (0, 1, 2), Pattern.ROCK, pattern_m=4.0
            )
        )
    body = Part(joined(meshes), Look.SOLID if fine else Look.FACETED, reach_m)
    return [body, _shade(2.1, 1.7, 0.25, 0.4 * reach_m)]
