"""Buildings and landmarks, as the simple solids that are both drawn and hit."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from game.physics.environment import SOLID
from game.physics.records import Floats, Records
from game.world.description import LandmarkKind, LandmarkTable
from game.world.earthworks import axes_of
from game.world.footprints import Footprint
from game.world.grids import Grid, Mask
from game.world.runways import Runway
from game.world.settlement import Settlement

Ground = Callable[[Floats], float]
Color = tuple[float, float, float]

TURBINE_HUB_M = 84.0
BARN_DOOR_M, ARCH_OPENING_M = (22.0, 9.0), (46.0, 38.0)  # wide and high
_BARN_LENGTH_M, _ROCK_SLICE_M = 30.0, 2.0
PLOT_M = 28.0  # a village is a grid of square plots
_BY_A_ROAD = 0.5  # added to a plot's chance of a house
_WHITE, _RED, _GLASS = (0.8, 0.79, 0.74), (0.55, 0.05, 0.035), (0.03, 0.07, 0.1)
_CONCRETE, _STEEL, _ASPHALT = (0.46, 0.45, 0.42), (0.3, 0.35, 0.38), (0.1, 0.1, 0.105)
_WALLS = (_WHITE, _WHITE, (0.75, 0.62, 0.4), (0.7, 0.5, 0.36), (0.62, 0.65, 0.66))
_ROOFS = ((0.42, 0.11, 0.05), (0.5, 0.17, 0.07), (0.3, 0.08, 0.05), (0.1, 0.105, 0.125))
_FOOTING_M = 5.0  # how far walls reach into the ground, which hides its slope


class Structure(NamedTuple):
    """Solids that make one thing, in the order in which they were built."""

    kind: Literal["village", "airfield"] | LandmarkKind
    place_m: Floats  # north and east
    solids: Records
    runway: Runway | None = None  # an airfield's


def solid(
    place_m: Floats,
    along: Floats,
    size_m: tuple[float, float],
    heights_m: tuple[float, float],
    color: Color,
    **shape: float | Color,
) -> Records:
    """`heights_m` are the altitudes of its bottom and top."""
    record = np.zeros(1, SOLID)
    record["center_m"], record["along"], record["half_m"] = place_m, along, np.divide(size_m, 2)
    record["bottom_m"], record["top_m"] = heights_m
    record["color"], record["top_color"], record["taper"] = color, color, 1.0
    for name, value in shape.items():
        record[name] = value
    return record


def joined(solids: list[Records]) -> Records:
    """As bytes, since numpy joins records a field at a time."""
    return np.frombuffer(bytearray(b"".join(each.tobytes() for each in solids)), SOLID)


def houses(
    settlement: Settlement,
    radius_m: float,
    elevation_m: Grid,
    cell_m: float,
    open_land: Mask,
    random: np.random.RandomState,
) -> Records:
    roads_m = np.vstack([np.full((2, 2), 1e9), *settlement.roads_m])
    grid = np.mgrid[-11:12, -11:12].reshape(2, -1).T
    plots, built = grid[np.argsort(np.hypot(*grid.T), kind="stable")].tolist(), []
    for village_m in settlement.villages_m:
        near_m = roads_m[np.abs(roads_m - village_m).max(axis=1) < 2 * radius_m]
        lines_m = (
            np.linspace(near_m[:-1], near_m[1:], 6).reshape(-1, 2) if len(near_m) else roads_m[:1]
        )
        turn_rad, reach = random.uniform(0, math.pi), random.uniform(0.6, 1.0)
        axes = np.array(
            [[math.cos(turn_rad), math.sin(turn_rad)], [-math.sin(turn_rad), math.cos(turn_rad)]]
        )
        norths_m, easts_m = lines_m.T.copy()
        church = True
        for plot in plots:
            shift_m, luck = random.uniform(-4, 4, 2), random.rand()
            chance = 1.05 - math.hypot(*plot) * PLOT_M / (reach * radius_m)
            if luck > chance + _BY_A_ROAD:
                continue
            place_m = village_m + (np.multiply(PLOT_M, plot) + shift_m) @ axes
            north_m, east_m = place_m.tolist()
            road_m = math.sqrt(((norths_m - north_m) ** 2 + (easts_m - east_m) ** 2).min())
            cell = tuple(round(at_m / cell_m) % len(elevation_m) for at_m in (north_m, east_m))
            if luck > chance + _BY_A_ROAD * (road_m < 45) or road_m < 15 or not open_land[cell]:
                continue
            floor_m, along = float(elevation_m[cell]), axes[random.randint(2)]
            wall, roof = (colors[random.randint(len(colors))] for colors in (_WALLS, _ROOFS))
            size_m, eaves_m = (
                (random.uniform(12, 19), random.uniform(8, 10.5)),
                random.uniform(4.5, 8),
            )
            heights_m = floor_m - _FOOTING_M, floor_m + eaves_m
            built.append(
                solid(place_m, along, size_m, heights_m, wall, gable_m=3.8, top_color=roof)
            )
            if church:
                tower_m = place_m + along * size_m[0] / 2
                built.append(solid(tower_m, along, (7, 7), (heights_m[0], floor_m + 22), _WHITE))
                built.append(
                    solid(tower_m, along, (8, 8), (floor_m + 22, floor_m + 37), _ROOFS[3], taper=0)
                )
                church = False
    return joined(built)


def villages(houses: Records, middles_m: Floats) -> list[Structure]:
    if not len(houses):
        return []
    offsets_m = houses["center_m"][:, None] - middles_m
    nearest = np.linalg.norm(offsets_m, axis=2).argmin(axis=1)
    return [Structure("village", middles_m[at], houses[nearest == at]) for at in np.unique(nearest)]


def airfield(runway: Runway, ground: Ground) -> Records:
    """Hangars, each followed by its door, and by a paved runway a control tower."""
    if not runway.apron_m:
        return joined([])
    paved = runway.table.surface == "paved"
    parts, away = [], runway.apron.side * runway.right
    back_m = runway.apron.side * (runway.table.width_m / 2 + runway.apron_m + 22)
    for index in range(4 if paved else 2):
        length_m, depth_m, high_m = (38, 34, 8) if paved else (16, 14, 4)
        place_m = runway.place_m(runway.apron_start_m + 1.35 * length_m * (index + 0.5), back_m)
        floor_m, roof = ground(place_m), _STEEL if index % 3 else _RED
        heights_m = floor_m - _FOOTING_M, floor_m + high_m
        shape = {"gable_m": 0.5 * high_m, "top_color": roof}
        parts.append(solid(place_m, away, (depth_m, length_m), heights_m, _WHITE, **shape))  # type: ignore[arg-type]
        door_m, door_heights_m = (
            place_m - away * depth_m / 2,
            (floor_m - 1, floor_m + 0.85 * high_m),
        )
        parts.append(solid(door_m, away, (0.6, 0.8 * length_m), door_heights_m, _STEEL))
    if paved:
        place_m = runway.tower_m
        floor_m = ground(place_m)
        for width_m, low_m, high_m, color, taper in (
            (7, -_FOOTING_M, 20, _WHITE, 0.85),
            (9, 20, 24, _GLASS, 1.25),
            (12.5, 24, 25, _RED, 0.8),
        ):
            heights_m = floor_m + low_m, floor_m + high_m
            parts.append(
                solid(place_m, runway.along, (width_m,) * 2, heights_m, color, taper=taper, round=1)
            )
    return joined(parts)


def bridge_ends_m(mark: LandmarkTable) -> list[Floats]:
    center_m, along, _ = axes_of(mark)
    return [center_m + side * along * mark.length_m / 2 for side in (-1, 1)]


def landmark(mark: LandmarkTable, ground: Ground, sea_m: float) -> Records:
    center_m, along, _ = axes_of(mark)
    floor_m = ground(center_m)
    if mark.kind == "bridge":
        return _bridge(mark, ground, min(sea_m, floor_m) + 25.0)
    if mark.kind == "barn":
        return _barn(center_m, along, floor_m)
    if mark.kind in ("arch", "stack"):
        return _sea_rock(mark, floor_m)

    def drum(width_m: float, low_m: float, high_m: float, color: Color, taper: float) -> Records:
        heights_m = floor_m + low_m, floor_m + high_m
        return solid(center_m, along, (width_m,) * 2, heights_m, color, taper=taper, round=1)

    if mark.kind == "turbine":
        return joined(
            [
                drum(5.5, -_FOOTING_M, TURBINE_HUB_M - 2, _WHITE, 0.55),
                drum(6, TURBINE_HUB_M - 2, TURBINE_HUB_M + 2, _WHITE, 0.8),
            ]
        )
    bands = [
        drum(
            12 - band,
            8 * band - 6,
            8 * band + 2,
            _RED if band % 2 else _WHITE,
            (11 - band) / (12 - band),
        )
        for band in range(6)
    ]
    top = [
        drum(9, 42, 43, _ASPHALT, 1),
        drum(5, 43, 47.5, (0.9, 0.8, 0.4), 1),
        drum(6.5, 47.5, 51, _RED, 0),
    ]
    keeper = solid(
        center_m + 16 * along,
        along,
        (14, 8),
        (floor_m - _FOOTING_M, floor_m + 4),
        _WHITE,
        gable_m=3,
        top_color=_RED,
    )
    return joined([*bands, *top, keeper])


def barn_lane(mark: LandmarkTable) -> Footprint:
    """The way through it, where nothing grows."""
    center_m, along, _ = axes_of(mark)
    return Footprint(center_m, along, 260.0, 25.0)


def _barn(center_m: Floats, along: Floats, floor_m: float) -> Records:
    """Two walls, and the loft that they carry."""
    (wide_m, high_m), right = BARN_DOOR_M, along[::-1] * (-1, 1)
    eaves_m, heights_m = floor_m + high_m + 0.6, (floor_m - 2 * _FOOTING_M, floor_m + high_m)
    walls = [
        solid(
            center_m + side * (wide_m + 1) / 2 * right, along, (_BARN_LENGTH_M, 1), heights_m, _RED
        )
        for side in (-1, 1)
    ]
    size_m = _BARN_LENGTH_M, wide_m + 2
    loft = solid(center_m, along, size_m, (floor_m + high_m, eaves_m), _RED, gable_m=7)
    return joined([*walls, loft])


def _sea_rock(mark: LandmarkTable, floor_m: float) -> Records:
    """Upright slices, from left to right. An arch's opening faces along its heading."""
    center_m, along, right = axes_of(mark)
    random = np.random.RandomState(round(abs(mark.north_m) + 7 * abs(mark.east_m)))
    arch, (wide_m, high_m) = mark.kind == "arch", ARCH_OPENING_M
    half_m, tall_m = (68.0, 58.0) if arch else (random.uniform(17, 26), random.uniform(35, 75))
    across_m = np.arange(-half_m, half_m + 1, _ROCK_SLICE_M)
    out, knots = across_m / (half_m + 1), np.linspace(-1, 1, 9)
    tops_m = (
        tall_m
        * (1 - np.abs(out) ** (4.5 if arch else 2.4)) ** 0.75
        * np.interp(out, knots, random.uniform(0.94, 1.04, 9))
    )
    tops_m *= 1 + 0.18 * out + 0.05 * np.sign(np.sin(across_m / 5 + random.uniform(0, 6)))
    depths_m = 30 * (1 - out**4) ** 0.5 * np.interp(out, knots, random.uniform(0.8, 1.1, 9))
    vault = 1 - np.abs(2 * across_m / wide_m) ** 2.6
    bottoms_m = np.where(arch & (vault > 0), high_m * np.abs(vault) ** 0.5, -4 * _FOOTING_M)
    depths_m *= np.where(arch, 1 - 0.4 * np.exp(-((across_m / 28) ** 2)), 1)
    return joined(
        [
            solid(
                center_m + at_m * right,
                along,
                (depth_m, _ROCK_SLICE_M),
                (floor_m + low_m, floor_m + top_m),
                _CONCRETE,
            )
            for at_m, depth_m, low_m, top_m in zip(
                across_m, depths_m, bottoms_m, tops_m, strict=True
            )
        ]
    )


def _bridge(mark: LandmarkTable, ground: Ground, lowest_m: float) -> Records:
    """A suspension bridge, in pieces short enough for the search for collisions."""
    center_m, along, right = axes_of(mark)
    half_m, pieces = mark.length_m / 2, 8 * math.ceil(mark.length_m / 320)
    ends_m = [max(ground(end), lowest_m) for end in bridge_ends_m(mark)]
    piece_m, tower_m = mark.length_m / pieces, 0.055 * mark.length_m

    def deck_m(at: float) -> float:
        return float(np.interp(at, (-1, 1), ends_m)) + 0.008 * mark.length_m * (1 - at * at)

    def cable_m(at: float) -> float:
        sag = (2 * at) ** 2 if abs(at) < 0.5 else (2 - 2 * abs(at)) ** 1.4
        return deck_m(at) + 2 + tower_m * sag

    parts = []
    for start in np.linspace(-1, 1, pieces + 1)[:-1].tolist():
        end = start + 2 / pieces
        middle_m, joint_m = (center_m + along * half_m * at for at in ((start + end) / 2, start))
        level_m, rise_m = (deck_m(start) + deck_m(end)) / 2, deck_m(end) - deck_m(start)
        parts.append(
            solid(
                middle_m,
                along,
                (piece_m, 20),
                (level_m - 5, level_m),
                _RED,
                rise_m=rise_m,
                top_color=_ASPHALT,
            )
        )
        high_m, rise_m = (cable_m(start) + cable_m(end)) / 2, cable_m(end) - cable_m(start)
        for side_m in (-10.5 * right, 10.5 * right):
            parts.append(
                solid(
                    middle_m + side_m,
                    along,
                    (piece_m, 1.4),
                    (high_m - 0.9, high_m + 0.9),
                    _RED,
                    rise_m=rise_m,
                )
            )
            parts.append(
                solid(joint_m + side_m, along, (0.7, 0.7), (deck_m(start), cable_m(start)), _RED)
            )
    for at in (-0.5, 0.5):
        place_m, top_m = center_m + along * half_m * at, cable_m(at) + 3
        foot_m = ground(place_m) - _FOOTING_M
        parts.append(solid(place_m, along, (18, 40), (foot_m, foot_m + 12), _CONCRETE))
        parts += [
            solid(place_m + side * right, along, (8, 5.5), (foot_m, top_m), _RED, taper=0.7)
            for side in (-12, 12)
        ]
        for share in (0.35, 0.68, 0.97):
            beam_m = deck_m(at) + share * tower_m
            parts.append(solid(place_m, along, (4, 24), (beam_m - 3, beam_m + 3), _RED))
    return joined(parts)
