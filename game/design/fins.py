"""Sizing the fin, or adding one."""

import math
from typing import Any

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.aircraft.planform import Half
from game.analysis.balance import stability_axes
from game.analysis.engine_out import holds_straight
from game.design.anatomy import fins, fuselage, is_vee, stabilizers
from game.design.edits import Edits
from game.design.figures import cruising
from game.design.solving import rebuilt, rounded_m, secant_root
from game.errors import UserError
from game.physics.records import Floats

# Cn_beta at an aspect ratio of 7.5, from the fleet. A longer wing makes the same fin read less.
_TAILED_STIFFNESS, _TAILLESS_STIFFNESS, _USUAL_ASPECT = 0.072, 0.028, 7.5
_CONTROL_STALLS = 1.17  # with an engine out; the flight test allows 1.2
_SCALES = 0.25, 16.0
_STUB_ASPECT = 0.5  # a fin as low as this needs height, and no more chord


def yaw_stiffness(aircraft: Aircraft) -> float:
    """Cn_beta in cruise."""
    assert aircraft.reference
    airframe, (speed_m_s, alpha_rad, elevator) = cruising(aircraft)
    slip_rad, (area_m2, span_m, _) = 1e-3, aircraft.reference
    left, right = (
        airframe.tunnel.loads(speed_m_s, alpha_rad, side, elevator=elevator)[1]
        for side in (-slip_rad, slip_rad)
    )
    size_nm = 0.5 * airframe.tunnel.density_kg_m3 * speed_m_s**2 * area_m2 * span_m
    return float(stability_axes(alpha_rad)[2] @ (right - left) / (2 * slip_rad * size_nm))


def good_stiffness(aircraft: Aircraft) -> float:
    assert aircraft.reference
    usual = _TAILED_STIFFNESS if stabilizers(aircraft.shape) else _TAILLESS_STIFFNESS
    aspect_ratio = aircraft.reference.span_m**2 / aircraft.reference.area_m2
    return usual * math.pow(min(_USUAL_ASPECT / aspect_ratio, 1.3), 0.7)


def size_fin(aircraft: Aircraft) -> Edits:
    """To the usual stiffness in yaw, or larger if an engine's failure needs that."""
    added: Edits = {}
    if not fins(aircraft.shape):
        added = {("surface", len(aircraft.file.surface)): _new_fin(aircraft)}
        aircraft = rebuilt(aircraft, added)
    if not fins(aircraft.shape):
        raise UserError("It has nothing behind its center of mass to stand a fin on.")
    wanted = good_stiffness(aircraft)

    def miss(growth: float) -> float:
        return yaw_stiffness(rebuilt(aircraft, _scaled(aircraft, math.exp(growth)))) - wanted

    start, limits = yaw_stiffness(aircraft) - wanted, np.log(_SCALES).tolist()
    growth = secant_root(
        miss, (0.0, start), 2.5 * wanted + 2 * max(start, 0), 0.04 * wanted, limits
    )
    if growth is None:
        raise UserError(
            "No size of fin will do where it stands. Move it aft, or the center of mass forward."
        )
    scales = [math.exp(growth) * 1.12**step for step in range(6)]
    enough = (s for s in scales if _holds_engine_out(rebuilt(aircraft, _scaled(aircraft, s))))
    scale = next(enough, scales[0]) if len(aircraft.model.engines) > 1 else scales[0]
    edits = _scaled(aircraft, scale)
    if added:
        return dict.fromkeys(
            added, rebuilt(aircraft, edits).file.surface[-1].model_dump(exclude_unset=True)
        )
    return edits


def _holds_engine_out(aircraft: Aircraft) -> bool:
    return holds_straight(aircraft, _CONTROL_STALLS * aircraft.traits.stall_m_s)


def _scaled(aircraft: Aircraft, scale: float) -> Edits:
    """Each grows from its root's trailing edge; a V or a stub only rises. A T-tail rides along."""
    shape, edits = aircraft.shape, Edits()
    assert shape.reference
    if scale == 1:
        return edits
    size_m = shape.reference.chord_m

    def move(half: Half, shifts_m: Floats, chord_scale: float = 1.0) -> None:
        for at, (section, shift_m) in enumerate(zip(half.surface.sections, shifts_m, strict=True)):
            key = "surface", half.surface_index, "sections", at
            for axis in np.flatnonzero(np.abs(shift_m) > 1e-9).tolist():
                place_m = section.leading_edge_m[axis] + shift_m[axis]
                edits[*key, "leading_edge_m", axis] = rounded_m(place_m, size_m)
            if chord_scale != 1:
                edits[*key, "chord_m"] = rounded_m(section.chord_m * chord_scale, size_m)

    tails = {half.surface_index: half for half in stabilizers(shape)}
    every = fins(shape)
    joints = [*shape.joints, *(joint[::-1] for joint in shape.joints)]
    # A fin that is written in panels grows as one, from its root.
    for sheet in shape.sheets:
        if not (panels := [half for half in every if half in sheet.halves]):
            continue
        root_m = _root_m(aircraft, panels)
        for fin in panels:
            if is_vee(fin) or (scale > 1 and sheet.aspect_ratio < _STUB_ASPECT):
                move(fin, (fin.leading_edges_m - root_m) * (0, 0, scale - 1))
                continue
            move(fin, (fin.leading_edges_m - root_m) * (scale - 1), scale)
            for own, other in joints:
                tail = tails.get(other.half.surface_index)
                shift_m = (fin.point_m(own.fraction, 0.5) - root_m) * (scale - 1) * (1, 0, 1)
                if own.half is fin and tail and own.fraction > 0.3 and abs(shift_m[2]) > 1e-9:
                    move(tail, np.tile(shift_m, (len(tail.chords_m), 1)))
    return edits


def _root_m(aircraft: Aircraft, panels: list[Half]) -> Floats:
    """The trailing edge where it meets the wing, or else at its widest chord."""
    shape = aircraft.shape
    for joint in shape.joints:
        for own, other in (joint, joint[::-1]):
            if own.half in panels and other.half in shape.wing:
                return own.half.point_m(own.fraction, 1)
    half = max(panels, key=lambda each: each.chords_m.max())
    return half.point_m(float(half.fractions[half.chords_m.argmax()]), 1)


def _new_fin(aircraft: Aircraft) -> dict[str, Any]:
    """At the tail, or as winglets if the wing's tips reach further aft."""
    shape = aircraft.shape
    assert shape.reference
    area_m2, span_m, chord_m = shape.reference
    ends_m = [half.point_m(0, 1) * (1, 0, 1) for half in stabilizers(shape) or shape.wing[:1]]
    if body := fuselage(shape):
        ends_m.append(body.centers_m[-1])
    root_m = min(ends_m, key=lambda end_m: end_m[0])
    outer = max(shape.wing, key=lambda half: half.leading_edges_m[-1, 1])
    tip_m = outer.point_m(1, 1)
    paired = bool(tip_m[0] < root_m[0] and outer.surface.mirror)
    root_m = tip_m if paired else root_m
    each_m2 = min(0.03 * span_m / max(-root_m[0], chord_m), 0.15) * area_m2 / (1 + paired)
    height_m = math.sqrt(1.5 * each_m2)
    sections = []
    for up_m, aft_m, own_m in ((0, 0, 0.85 * height_m), (height_m, 0.1 * height_m, 0.5 * height_m)):
        edge_m = root_m + shape.center_m + (own_m - aft_m, 0, -up_m)
        sections.append(
            {
                "leading_edge_m": [rounded_m(each, chord_m) for each in edge_m],
                "chord_m": rounded_m(own_m, chord_m),
            }
        )
    fin = {"name": "winglets", "mirror": True} if paired else {"name": "fin"}
    rudder = {"input": "rudder", "flap_fraction": 0.4, "max_deg": 25}
    return {**fin, "sections": sections, "control": [rudder]}
