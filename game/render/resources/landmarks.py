"""Airfields' buildings, and the landmarks, each built round its solids."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.physics.records import Floats, Records
from game.render.resources import houses
from game.render.resources.barn import build_barn
from game.render.resources.houses import WHITE, kit_for
from game.render.resources.patterns import LETTERS, Pattern
from game.render.resources.sea_rocks import sea_rock
from game.render.resources.shapes import Indexed, Kit, draped
from game.render.resources.vehicles import CAR_PAINTS, park_aircraft
from game.world.runways import Runway
from game.world.structures import Structure
from game.world.world import World

_IRON, _CONCRETE, _RED = (0.05, 0.055, 0.06), (0.46, 0.45, 0.42), (0.55, 0.05, 0.035)
_WARM, _BEACON = np.array([1.0, 0.7, 0.35]), (3.0, 0.08, 0.04)
_INDOORS, _OUTDOORS = -0.9, -0.04  # floodlights, as props.glsl reads them
_BEAM_M, _BEAM_TURN_S = 900.0, 12.0


class Meshes(NamedTuple):
    body: list[Indexed]
    trim: list[Indexed]
    ground: list[Indexed]
    lamps: list[Indexed]
    pools: list[Indexed]  # of their light


def build_landmark(structure: Structure, world: World, meshes: Meshes) -> Iterator[None]:
    """It fills `meshes`, with a pause after each building."""
    if structure.kind == "airfield":
        yield from _airfield(structure, world, meshes)
    else:
        builders = {"bridge": _bridge, "lighthouse": _lighthouse, "turbine": _turbine}
        builders |= {"barn": _barn, "arch": _sea_rock, "stack": _sea_rock}
        builders[structure.kind](structure, world, meshes)
    for each in (*meshes.ground, *meshes.pools):
        draped(each, world, structure.place_m)


def _kits(solid: Records, origin_m: Floats, floor_m: float, count: int) -> list[Kit]:
    return [kit_for(solid, origin_m, floor_m) for _ in range(count)]


def _keep(meshes: Meshes, body: Kit, trim: Kit, lamps: Kit) -> None:
    for kept, kit in ((meshes.body, body), (meshes.trim, trim), (meshes.lamps, lamps)):
        kept.append(kit.mesh())


def _profile_m(drum: Records, floor_m: float) -> list[tuple[float, float]]:
    radius_m = float(drum["half_m"][0])
    top = float(drum["top_m"]) - floor_m, radius_m * float(drum["taper"])
    return [(float(drum["bottom_m"]) - floor_m, radius_m), top]


def _railing(kit: Kit, up_m: float, radius_m: float) -> None:
    for high_m in (0.55, 1.1):
        ring_m = [(up_m + high_m + step, radius_m) for step in (-0.04, 0.04, -0.04)]
        kit.lathe(ring_m, _IRON, 16)
    for post in range(16):
        turned = kit.at(turn_deg=22.5 * (post + 0.5))
        turned.rod((radius_m, 0, up_m), (radius_m, 0, up_m + 1.1), 0.035, _IRON)


def _words(kit: Kit, words: str, high_m: float, color: tuple[float, float, float]) -> None:
    """A board that faces along x, with its bottom's middle at the origin."""
    for index, letter in enumerate(words):
        left_m = 0.62 * high_m * (index - len(words) / 2)
        right_m = left_m + 0.62 * high_m
        corners_m = [(0, left_m, 0), (0, right_m, 0), (0, right_m, high_m), (0, left_m, high_m)]
        kit.face(corners_m, color, Pattern.LETTER + LETTERS.index(letter), ((0.19, 0.81), (0, 1)))


def _airfield(structure: Structure, world: World, meshes: Meshes) -> Iterator[None]:
    solids, origin_m = structure.solids, structure.place_m
    hangars, drums = solids[solids["gable_m"] > 0], solids[solids["round"] > 0]
    for number in range(len(hangars)):
        _hangar(hangars[number : number + 1], number, origin_m, world, meshes)
        yield
    meshes.ground.append(houses.shade_under(np.append(hangars, drums[:1]), origin_m).mesh())
    if len(drums):
        _tower(drums, origin_m, world, meshes)
    if structure.runway:
        _signs(structure.runway, world, meshes)


def _hangar(solid: Records, number: int, origin_m: Floats, world: World, meshes: Meshes) -> None:
    floor_m = float(world.ground_m(solid["center_m"])[0])
    kits = _kits(solid, origin_m, floor_m, 4)
    body, trim, lamps, pool = (
        each.at(turn_deg=180).marked(_OUTDOORS) for each in kits
    )  # x is out of its door
    (x, y), gable_m = solid["half_m"][0].tolist(), float(solid["gable_m"][0])
    high_m, large = float(solid["top_m"][0]) - floor_m, y > 10
    roof = np.array([(0.45, 0.09, 0.055), (0.26, 0.33, 0.37)][number % 3 > 0])
    sheet = np.array((0.74, 0.73, 0.68) if large else (0.42, 0.27, 0.15))
    inside, lintel_m = 0.3 * sheet, 0.85 * high_m
    open_m = y * (0.62, 0.72, 0.0, 0.45)[number] if large else 0.72 * y
    houses.Roof(x, y, high_m, gable_m).cover(body, roof, Pattern.SHEET)
    houses.Roof(x, y, high_m, gable_m).edge(trim, roof)
    for turn_deg, out_m, half_m in ((90, y, x), (180, x, y), (270, y, x)):
        side = body.at(turn_deg=turn_deg)
        heights_m = -5, 0.12 * high_m, 0.62 * high_m, 0.8 * high_m, high_m
        for band, color in enumerate((np.array(_CONCRETE), sheet, sheet, sheet)):
            spans_m = (-half_m, half_m), (heights_m[band], heights_m[band + 1])
            if band == 2 and large:
                side.wall(out_m, *spans_m, color, Pattern.GLAZING, ((0, round(half_m)), (0, 1)))
            else:
                side.wall(out_m, *spans_m, color, Pattern.SHEET)
        side.marked(_INDOORS).wall(
            out_m - 0.3, (half_m, -half_m), (0, high_m), inside, Pattern.SHEET
        )
    for turn_deg in (0, 180):
        gable = [(x, -y, high_m), (x, y, high_m), (x, 0, high_m + gable_m)]
        body.at(turn_deg=turn_deg).face(gable, sheet, Pattern.SHEET)
        body.marked(_INDOORS).at(turn_deg=turn_deg).face(
            [(x - 0.3, at, up) for _, at, up in gable[::-1]], inside
        )
    body.wall(x, (-y, y), (lintel_m, high_m), sheet, Pattern.SHEET)
    body.box((x, x + 0.5), (-y, y), (lintel_m, lintel_m + 0.05 * high_m), roof, faces=6)
    if large:
        floor = trim.marked(_INDOORS)  # from far off, depth could not tell it from the roof
        floor.box((-x + 0.3, x + 0.2), (-y + 0.3, y - 0.3), (-5, 0.08), (0.2, 0.2, 0.19))
    for way in (-1, 1):
        body.wall(
            x,
            (min(0.8 * way, way) * y, max(0.8 * way, way) * y),
            (-5, lintel_m),
            sheet,
            Pattern.SHEET,
        )
        # The leaves of its door slide behind one another.
        edges_m = np.linspace(open_m, 0.84 * y, 3).tolist()
        for leaf in range(2):
            near_m, far_m = sorted(way * at for at in edges_m[leaf : leaf + 2])
            paint = (0.14, 0.24, 0.32) if large else (0.12, 0.2, 0.12)
            body.box(
                (x - 0.3, x + 0.15 + 0.2 * leaf),
                (near_m + 0.04, far_m - 0.04),
                (0, lintel_m),
                paint,
                Pattern.SHEET,
                faces=4,
            )
        lamps.halo((x + 0.8, 0.55 * way * y, lintel_m + 0.8), 0.2 * high_m, 3 * _WARM)
    _words(
        trim.at((x + 0.15, 0, high_m + 0.05 * gable_m)),
        str(number + 1),
        0.55 * gable_m,
        (0.05, 0.09, 0.14),
    )
    spots_m = [(x - 4.5, -5.6), (x - 7, 5.6)] if open_m > 10 else [(x - 4, 0)]
    for index, spot_m in enumerate(spots_m if open_m else ()):
        paint = tuple(CAR_PAINTS[(0, 2, 3)[(number + index) % 3]])
        park_aircraft(
            trim.marked(0.6 * _INDOORS).at((*spot_m, 0.08 * large), 12 * index),
            paint,
            high_wing=not (number + index) % 2,
        )
    pool.patch((x - 1.2 * y, x + 1.8 * y), (-1.4 * y, 1.4 * y), 0, 0.13 * _WARM, Pattern.POOL)
    _keep(meshes, *kits[:3])
    meshes.pools.append(kits[3].mesh())


def _tower(drums: Records, origin_m: Floats, world: World, meshes: Meshes) -> None:
    floor_m = float(world.ground_m(drums["center_m"][:1])[0])
    body, trim, lamps = _kits(drums[:1], origin_m, floor_m, 3)
    (foot, (neck_m, neck)), cab, (eaves, top) = (_profile_m(each, floor_m) for each in drums)
    body.lathe([foot, (1.2, 3.6)], _CONCRETE, 16)
    body.lathe(
        [(1.2, 3.45), (neck_m - 2.5, neck), (neck_m - 0.3, 5.3), (neck_m, 5.3), (neck_m, 0)],
        WHITE,
        16,
    )
    body.lathe([(neck_m - 5, neck + 0.13), (neck_m - 3.6, neck + 0.1)], _RED, 16)
    body.lathe([cab[0], (neck_m + 1, 4.75)], WHITE, 10, smooth=False)
    body.lathe([(neck_m + 1, 4.75), cab[1]], (0.12, 0.13, 0.14), 10, Pattern.GLAZING, smooth=False)
    body.lathe([(eaves[0], 0), eaves, (eaves[0] + 0.35, eaves[1])], WHITE, 10, smooth=False)
    body.lathe(
        [(eaves[0] + 0.35, eaves[1]), (top[0], 0.7 * top[1]), (top[0] + 0.2, 0)],
        _RED,
        10,
        smooth=False,
    )
    _railing(trim, neck_m, 5.2)
    for turn_deg in (90, 270):
        side = trim.at(turn_deg=turn_deg)
        side.box((3, 3.75), (-0.6, 0.6), (0, 2.3), (0.14, 0.24, 0.32))
        for up_m in (5.0, 8.5, 12.0):
            side.wall(
                3.55 - 0.028 * up_m,
                (-0.4, 0.4),
                (up_m, up_m + 1.5),
                _IRON,
                Pattern.GLAZING,
                ((0, 1), (0, 1)),
            )
    lamps.halo((0, 0, top[0] + 0.5), 1.2, _BEACON)
    _keep(meshes, body, trim, lamps)


def _signs(runway: Runway, world: World, meshes: Meshes) -> None:
    """Beside each taxiway, where an aircraft holds."""
    far = f"{(int(runway.number) + 17) % 36 + 1:02d}"
    for index, ((first_m, last_m), _) in enumerate(runway.pads_m()[1:]):
        aside_m = runway.apron.side * (runway.table.width_m / 2 + 40)
        place_m = runway.place_m(last_m + 12 if index else first_m - 12, aside_m)
        foot_m = np.append(place_m - runway.center_m, -world.ground_m(place_m))
        kit = Kit(foot_m, runway.apron.side * runway.right)
        kit.box((-0.1, 0.1), (-1.7, 1.7), (0.25, 1.3), _IRON, faces=6)
        for y in (-1.2, 1.2):
            kit.rod((0, y, -0.5), (0, y, 0.3), 0.05, _CONCRETE)
        for turn_deg in (0, 180):
            ends = [runway.number, far][:: runway.apron.side * (-1 if turn_deg else 1)]
            _words(
                kit.at(turn_deg=turn_deg).at((0.13, 0, 0.3)),
                "-".join(ends),
                0.95,
                (1.2, 0.03, 0.02),
            )
        meshes.trim.append(kit.mesh())


def bridge_deck(structure: Structure) -> Records:
    solids = structure.solids
    deck: Records = solids[(solids["top_color"] != solids["color"]).any(axis=1)]
    return deck


def _bridge(structure: Structure, world: World, meshes: Meshes) -> None:
    solids, origin_m, deck = structure.solids, structure.place_m, bridge_deck(structure)
    rest = solids[(solids["top_color"] == solids["color"]).all(axis=1)]
    (x, y), rise = rest["half_m"].T, rest["rise_m"] / (2 * rest["half_m"][:, 0])
    frame = kit_for(rest, origin_m, rest["bottom_m"], 0.4 * _INDOORS)
    high_m, hangers = rest["top_m"] - rest["bottom_m"], x < 0.5
    cables = (y < 1) & ~hangers
    sloped = frame.at(rise=rise)
    wires = kit_for(rest, origin_m, rest["bottom_m"])
    wires.only(hangers).box((-0.25, 0.25), (-0.25, 0.25), (0, high_m), rest["color"], faces=4)
    meshes.trim.append(wires.mesh())
    sloped.only(cables).rod((-x, 0, high_m / 2), (x, 0, high_m / 2), 0.55, rest["color"])
    frame.only(~hangers & ~cables).box(
        (-x, x), (-y, y), (0, high_m), rest["color"], Pattern.ROCK, rest["taper"], 6
    )
    legs = rest["taper"] < 1
    frame.only(legs).box(
        (-0.85 * x, 0.85 * x),
        (-0.85 * y, 0.85 * y),
        (high_m, high_m + 1.2),
        rest["color"],
        taper=0.6,
        faces=6,
    )
    beacons = kit_for(rest, origin_m, rest["top_m"])
    beacons.only(legs).halo((0, 0, 2), 2.5, _BEACON)

    kits = [kit_for(deck, origin_m, deck["top_m"]) for _ in range(3)]
    (x, y), paint = deck["half_m"].T, deck["color"]
    body, trim, lamps = (each.at(rise=deck["rise_m"] / (2 * x)) for each in kits)
    road_m = [(-x, y, 0), (-x, -y, 0), (x, -y, 0), (x, y, 0)]
    body.face(road_m, (0.15, 0.15, 0.15), Pattern.ROAD, ((0, 1), (0, np.ceil(x / 6))))
    body.patch((-x, x), (y, -y), -5, 0.5 * paint, Pattern.PLAIN)
    for way in (-1, 1):
        side_m = [
            (way * x, way * y, -5),
            (-way * x, way * y, -5),
            (-way * x, way * y, 0),
            (way * x, way * y, 0),
        ]
        body.face(side_m, paint, Pattern.TRUSS, ((0, np.ceil(x / 3.5)), (0, 1)))
        trim.box((-x, x), (way * y - 0.2, way * y + 0.2), (0, 1.1), paint)
        trim.rod((0, way * y, 0), (0, way * y, 6.5), 0.1, _IRON)
        trim.rod((0, way * y, 6.5), (0, way * (y - 2), 6.8), 0.1, _IRON)
        lamps.halo((0, way * (y - 2), 6.5), 2.0, 3 * _WARM)
    lamps.patch((-x, x), (-y, y), 0.1, 0.25 * _WARM, Pattern.POOL)
    meshes.body.append(frame.mesh())
    meshes.lamps.append(beacons.mesh())
    _keep(meshes, *kits)


def lantern_m(structure: Structure) -> Floats:
    """A lighthouse's."""
    lantern = structure.solids[structure.solids["round"] > 0][-2]
    return np.append(lantern["center_m"], -(lantern["bottom_m"] + lantern["top_m"]) / 2)


def _lighthouse(structure: Structure, world: World, meshes: Meshes) -> None:
    solids, origin_m = structure.solids, structure.place_m
    floor_m, cottage = float(world.ground_m(origin_m)), solids[solids["gable_m"] > 0]
    body, trim, lamps = _kits(solids[:1], origin_m, floor_m, 3)
    *bands, gallery, lantern, cap = solids[solids["round"] > 0]
    for band in bands:
        _, (up_m, radius_m) = profile_m = _profile_m(band, floor_m)
        body.lathe(profile_m, band["color"], 20)
        for turn_deg in (90, 270) if up_m > 5 else ():
            window = trim.at(turn_deg=turn_deg).at((radius_m + 0.36, 0, up_m - 4.8))
            corners_m = [(0, -0.55, 0), (0, 0.55, 0), (-0.1, 0.55, 1.8), (-0.1, -0.55, 1.8)]
            window.face(corners_m, WHITE, Pattern.GLAZING, ((0, 1), (0, 1)))
    (deck_m, wide_m), (sill_m, _) = _profile_m(gallery, floor_m)
    body.lathe(
        [(deck_m - 1.6, 3), (deck_m + 0.5, wide_m), (sill_m, wide_m), (sill_m, 0)], WHITE, 20
    )
    _railing(trim, sill_m, wide_m - 0.1)
    (_, glass_m), (eaves_m, _) = _profile_m(lantern, floor_m)
    body.lathe([(sill_m, glass_m), (sill_m + 1.2, glass_m)], _RED, 10, smooth=False)
    body.lathe(
        [(sill_m + 1.2, glass_m), (eaves_m, glass_m)], WHITE, 10, Pattern.GLAZING, smooth=False
    )
    (_, brim_m), (tip_m, _) = _profile_m(cap, floor_m)
    dome_m = [
        (0, 0),
        (0, brim_m),
        (0.5, 2.4),
        (1.5, 1.8),
        (2.2, 0.4),
        (2.7, 0.3),
        (tip_m - eaves_m, 0),
    ]
    body.lathe([(eaves_m + up_m, radius_m) for up_m, radius_m in dome_m], _RED, 20)
    lamps.halo((0, 0, (sill_m + eaves_m) / 2), 9.0, (3.0, 2.6, 1.7))
    _keep(meshes, body, trim, lamps)
    keepers = houses.Houses(cottage, world, origin_m, *np.zeros((2, 1), bool))
    meshes.body.append(keepers.bodies())
    meshes.trim.append(keepers.trim(fine=True))
    meshes.ground.append(houses.shade_under(np.append(solids[:1], cottage), origin_m).mesh())


def beams(lantern_m: Floats, time_s: float) -> Indexed:
    """Two of them, as ribbons that face the camera, from which `lantern_m` is measured."""
    kit, turn_rad = Kit(), math.tau * time_s / _BEAM_TURN_S
    lamp_m, color = lantern_m * (1, -1, -1), np.array([1.0, 0.9, 0.62])
    for sign in (1, -1):
        way = sign * np.array([math.cos(turn_rad), math.sin(turn_rad), 0.015 * sign])
        aside = np.cross(way, lamp_m)
        aside /= np.linalg.norm(aside) + 1e-9
        shares = np.linspace(0, 1, 13)[:, None] ** 2
        spine_m, half_m = lamp_m + _BEAM_M * shares * way, (1.5 + 55 * shares) * aside
        edges_m = np.stack([spine_m - half_m, spine_m + half_m], axis=1)
        ahead = 0.5 + 0.5 * shares**0.6
        on_pattern = np.stack([np.hstack([0 * ahead + at, ahead]) for at in (0, 1)], axis=1)
        corners_m, places = (np.hstack([at[:-1], at[1:, ::-1]]) for at in (edges_m, on_pattern))
        kit.add(corners_m[None], 0.1 * color, Pattern.POOL, places)
        dazzle = max(-float(way @ lamp_m) / (math.hypot(*lamp_m) + 1e-9), 0) ** 60
        kit.halo(tuple(lamp_m), 10 + 0.03 * math.hypot(*lamp_m), 4 * dazzle * color)
    return kit.mesh()


def _barn(structure: Structure, world: World, meshes: Meshes) -> None:
    kits = build_barn(structure)
    _keep(meshes, *kits)
    meshes.ground.append(houses.shade_under(structure.solids[-1:], structure.place_m, 6).mesh())


def _sea_rock(structure: Structure, world: World, meshes: Meshes) -> None:
    meshes.body.append(sea_rock(structure, world))


def _turbine(structure: Structure, world: World, meshes: Meshes) -> None:
    """movers.py draws its head, which turns to the wind."""
    floor_m = float(world.ground_m(structure.place_m))
    body, trim, lamps = _kits(structure.solids[:1], structure.place_m, floor_m, 3)
    foot, top = _profile_m(structure.solids[0], floor_m)
    body.lathe([foot, (top[0] + 1, top[1])], (0.82, 0.82, 0.8), 12)
    trim.lathe([(-4, 4.5), (0.4, 4.5), (0.6, 0)], _CONCRETE, 12)
    trim.box((2.3, 2.85), (-0.5, 0.5), (0.6, 2.8), (0.2, 0.24, 0.26))
    lamps.halo((0, 0, top[0] + 5), 2.5, _BEACON)
    _keep(meshes, body, trim, lamps)
    meshes.ground.append(houses.shade_under(structure.solids[:1], structure.place_m).mesh())
