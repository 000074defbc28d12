"""The drag and side force of everything that isn't a lifting surface."""

import math

import numpy as np

from game.aircraft.description import AircraftFile, Engine, Wheel
from game.aircraft.finishes import FINISHES
from game.aircraft.fuselage import Shell
from game.aircraft.planform import placed
from game.aircraft.shape import Shape
from game.physics.air import SEA_LEVEL_DENSITY_KG_M3
from game.physics.records import ELEMENT, Floats, Records

_SEGMENTS = 5
# Drag coefficients, with interference. They began as those of S. F. Hoerner's "Fluid-Dynamic Drag",
# and the wheels' are fitted to the aircraft in view in docs/accuracy.md.
_TIRE, _FAIRED_TIRE, _LEG, _STRUT = 0.37, 0.24, 0.8, 0.17
# Of a round and a square section: in flow from the side, where wing and tail fence its ends, it is
# an endless cylinder's (Jorgensen, NASA TR R-474). From below, the flow slips round them.
_SIDE_CROSSFLOW, _BELLY_CROSSFLOW = (1.2, 2.05), (0.6, 1.3)
_TIRE_FRONT, _LEG_WIDTH = 1.4, 0.25  # by the radius, of an ordinary tire and its leg
_NACELLE = 1.5  # Raymer's interference, for one that sits on a wing
# An air-cooled engine needs about 2.5 lb/s for 160 hp, across 5.5 inches of water. A turbine cools
# only its oil.
_COOLING_KG_KJ, _COOLING_DROP_PA = {"piston": 0.0095, "turboprop": 0.001}, 1400.0
_CLIMB_LIFT = 0.7
# Flow leaves a tapering tail, which so gives back only part of the nose's lift.
_NOSE_SHARE, _TAIL_SHARE = 0.85, 0.2
_SIDEWASH = 0.4
_WING_CARRYOVER = 0.6  # a wing fences the flow round a body, which adds to its side force


def element_records(
    file: AircraftFile, shape: Shape, wheels: Records, unit_lift_m_s: float, speed_m_s: float
) -> tuple[Records, list[str]]:
    """With the name of the part that each belongs to."""
    parts, names = [np.zeros(0, ELEMENT)], []
    for shell in shape.shells:
        parts.append(_segments(shell, _body_drag_m2(shell, shape, speed_m_s), bool(shape.halves)))
        number = file.index_of(shell.body) + 1
        names += [shell.body.name or f"body {number}"] * _SEGMENTS

    def lump(
        name: str, at_m: Floats, given_m2: float | None, usual_m2: float, retracts: bool = False
    ) -> None:
        area_m2 = usual_m2 if given_m2 is None else given_m2
        parts.append(np.array([(at_m, area_m2, (0, 0), (0, 0), retracts, 0)], ELEMENT))
        names.append(name)

    for strut in file.strut:
        ends = (placed(end, strut.mirror, shape.center_m) for end in (strut.from_m, strut.to_m))
        for from_m, to_m in zip(*ends, strict=True):
            frontal_m2 = math.dist(from_m[1:], to_m[1:]) * strut.width_m / 2
            lump("struts", (from_m + to_m) / 2, strut.drag_area_m2, _STRUT * frontal_m2)
    for (wheel, bottom_m), radius_m in zip(shape.wheels, wheels["radius_m"], strict=True):
        # A car's body has it all.
        usual_m2 = _wheel_drag_m2(wheel, bottom_m, radius_m, shape) if shape.halves else 0.0
        lump("wheels", bottom_m - (0, 0, radius_m), wheel.drag_area_m2, usual_m2, wheel.retract)
    for engine, position_m, *_ in shape.engines:
        usual_m2 = _cooling_drag_m2(engine, unit_lift_m_s) if shape.halves else 0.0
        if usual_m2 or engine.cooling_drag_area_m2:
            lump("cooling", position_m, engine.cooling_drag_area_m2, usual_m2)
    return np.concatenate(parts), names


def _body_drag_m2(shell: Shell, shape: Shape, speed_m_s: float) -> float:
    if shell.body.drag_area_m2 is not None:
        return shell.body.drag_area_m2
    finish = shell.body.finish or shape.finish
    area_m2 = shell.drag_area_m2(speed_m_s, FINISHES[finish])
    ends_m = shell.centers_m[[0, -1]]
    reach_m = shell.sizes_m.max()
    engined = any(
        min(math.dist(at_m, end_m) for end_m in ends_m) < reach_m for _, at_m, *_ in shape.engines
    )
    return area_m2 * (_NACELLE if finish and shell.body.mirror and engined else 1)


def _wheel_drag_m2(wheel: Wheel, bottom_m: Floats, radius_m: float, shape: Shape) -> float:
    """Of what stands out in the wind, below the nearest body or surface."""
    clear_m = min(np.linalg.norm(shape.skin_m - bottom_m, axis=1).min(), 10 * radius_m)
    out = min(clear_m / (2 * radius_m), 1)
    tire_m2 = _TIRE_FRONT * radius_m**2 * out * (_FAIRED_TIRE if wheel.fairing else _TIRE)
    stands = out**4  # a wheel that is half sunk in the skin has no leg
    leg_m2 = _LEG * _LEG_WIDTH * radius_m * max(clear_m - 2 * radius_m * stands, 0) * stands
    return float(FINISHES[shape.finish].wheel_drag * (tire_m2 + leg_m2))


def _cooling_drag_m2(engine: Engine, unit_lift_m_s: float) -> float:
    """The momentum that the cooling air loses, with openings that are sized for the climb."""
    climb_m_s = unit_lift_m_s / math.sqrt(_CLIMB_LIFT)
    flow_kg_s = _COOLING_KG_KJ.get(engine.kind, 0) * (engine.power_kw or 0)
    left = 1 - min(_COOLING_DROP_PA / (0.5 * SEA_LEVEL_DENSITY_KG_M3 * climb_m_s**2), 1)
    return 2 * flow_kg_s * (1 - math.sqrt(left)) / (SEA_LEVEL_DENSITY_KG_M3 * climb_m_s)


def _segments(shell: Shell, drag_area_m2: float, has_wing: bool) -> Records:
    nose_m, tail_m = shell.centers_m[[0, -1], 0]
    forward_m = np.linspace(nose_m, tail_m, 4 * _SEGMENTS + 1)
    rings_m = shell.skin_m(forward_m, np.arange(4) * np.pi / 2)
    # Flow from the side meets the height, and flow from below the width.
    breadths_m = np.ptp(rings_m, axis=1)[:, :0:-1]
    growths_m2 = np.diff(np.pi / 4 * breadths_m**2, axis=0)
    growths_m2[0] += np.pi / 4 * breadths_m[0] ** 2
    growths_m2 *= np.where(growths_m2 > 0, _NOSE_SHARE, _TAIL_SHARE)
    areas_m2 = (breadths_m[1:] + breadths_m[:-1]) / 2 * (forward_m[0] - forward_m[1])

    segments = np.zeros(_SEGMENTS, ELEMENT)
    segments["position_m"] = rings_m[2::4].mean(axis=1)
    segments["suction"] = 1 - shell.body.squareness
    segments["growth_m2"] = growths_m2.reshape(_SEGMENTS, 4, 2).sum(axis=1)
    areas_m2 = areas_m2.reshape(_SEGMENTS, 4, 2).sum(axis=1)
    sections = _SIDE_CROSSFLOW if has_wing else _BELLY_CROSSFLOW, _BELLY_CROSSFLOW
    crossflow = np.array([np.interp(shell.body.squareness, (0, 1), each) for each in sections])
    # A section that is broadside on resists more than one that is edge on.
    bluntness = np.clip(areas_m2 / np.maximum(areas_m2[:, ::-1], 1e-12), 0.4, 2.5)
    segments["cross_area_m2"] = crossflow * np.sqrt(bluntness) * areas_m2
    if has_wing:
        middle = np.abs(segments["position_m"][:, 0]).argmin()
        segments["growth_m2"][middle, 0] += _WING_CARRYOVER * growths_m2[:, 0].sum()
    segments["drag_area_m2"] = drag_area_m2 * areas_m2.sum(axis=1) / areas_m2.sum()
    return segments


def body_upwash(shells: list[Shell], strips: Records) -> Floats:
    """Potential flow round each body's section, which gives a high wing its extra dihedral."""
    upwash = np.zeros(len(strips))
    points_m, normals = strips["quarter_chord_m"], strips["normal"]
    for shell in shells:
        rings_m = shell.skin_m(points_m[:, 0], np.arange(4) * np.pi / 2)
        radii_m2 = np.ptp(rings_m, axis=1)[:, 1:].prod(axis=1) / 4
        _, right_m, down_m = (points_m - rings_m.mean(axis=1)).T
        distances_m2 = right_m**2 + down_m**2
        beside = (points_m[:, 0] < shell.centers_m[0, 0]) & (
            points_m[:, 0] > shell.centers_m[-1, 0]
        )
        outside = beside & (distances_m2 > radii_m2)
        sinking = 2 * radii_m2 * right_m * down_m / np.maximum(distances_m2, 1e-12) ** 2
        upwash += outside * sinking * normals[:, 2]
    return upwash + _sidewash(shells, strips)


def _sidewash(shells: list[Shell], strips: Records) -> Floats:
    """In a sideslip, a high wing on a body shields the fin, and a low one helps it (DATCOM)."""
    wing = strips[strips["of_wing"] > 0]
    central = [shell for shell in shells if not shell.body.mirror]
    if not (central and len(wing)):
        return np.zeros(len(strips))
    root_m = wing["quarter_chord_m"][np.abs(wing["quarter_chord_m"][:, 1]).argmin()]
    shell = max(central, key=lambda each: each.frontal_m2)
    belly_m, top_m = shell.skin_m(root_m[:1], np.array([0, np.pi]))[0, :, 2]
    lowness = (root_m[2] - (belly_m + top_m) / 2) / max(belly_m - top_m, 1e-9)
    # A wing that stands clear of the body does neither.
    gain = _SIDEWASH * np.interp(lowness, (-1, -0.6, 0.6, 1), (0, -0.6, 0.6, 0))
    behind = (strips["quarter_chord_m"][:, 0] < root_m[0]) & (strips["of_wing"] == 0)
    near = np.abs(strips["quarter_chord_m"][:, 1]) < belly_m - top_m
    return np.asarray(-gain * strips["normal"][:, 1] * (behind & near))
