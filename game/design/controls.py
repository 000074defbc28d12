"""Giving an aircraft the elevator, ailerons and rudder that it lacks."""

from collections import Counter
from typing import Any

from game.aircraft.aircraft import Aircraft
from game.aircraft.planform import Half
from game.design.anatomy import fins, stabilizers
from game.design.edits import Edits
from game.design.solving import rebuilt
from game.errors import UserError

_AILERONS, _ELEVONS = (0.55, 0.95), (0.35, 0.95)  # shares of the half span
# Steady pb/2V at full aileron. The usual least is 0.07 (Gilruth and Turner, NACA Report 715).
_GOOD_HELIX = 0.09


def missing_controls(aircraft: Aircraft) -> list[str]:
    """A flying wing can do without a rudder."""
    needs_rudder = bool(fins(aircraft.shape) and stabilizers(aircraft.shape))
    wanted = ["elevator", "aileron", *["rudder"] * needs_rudder]
    return [name for name in wanted if not aircraft.has(name)]


def add_controls(aircraft: Aircraft) -> Edits:
    shape, edits, added = aircraft.shape, Edits(), Counter[int]()
    missing, tails = missing_controls(aircraft), stabilizers(aircraft.shape)

    def add(half: Half, name: str, **keys: Any) -> None:
        place = len(half.surface.control) + added[half.surface_index]
        edits["surface", half.surface_index, "control", place] = {"input": name, **keys}
        added[half.surface_index] += 1

    if "elevator" in missing:
        for half in tails:
            add(half, "elevator", flap_fraction=0.35, max_deg=25)
        for half, span in [] if tails else _outboard(aircraft, _ELEVONS):
            add(half, "elevator", span=span, max_deg=15)
    if "rudder" in missing:
        for half in fins(shape):
            add(half, "rudder", flap_fraction=0.4, max_deg=25)
    if "aileron" in missing:
        for half, span in _outboard(aircraft, _AILERONS if tails else _ELEVONS):
            add(half, "aileron", span=span, max_deg=20)
    if not edits:
        raise UserError("It has no surface that could carry the controls that it lacks.")
    tried = rebuilt(aircraft, edits)
    assert tried.reference
    helix = tried.traits.roll_per_aileron_rad_m * tried.reference.span_m / 2
    for control in edits.values():
        if control["input"] == "aileron" and helix:
            control["max_deg"] = min(max(round(20 * _GOOD_HELIX / helix), 10), 28)
    return edits


def _outboard(aircraft: Aircraft, wanted: tuple[float, float]) -> list[tuple[Half, list[float]]]:
    """The stretches of the wing's surfaces that lie between these shares of its half span."""
    assert aircraft.reference
    shape, found = aircraft.shape, {}
    places = [at / 100 for at in range(101)]
    for half in (half for half in shape.wing if not half.hidden):
        out = [
            2 * (half.point_m(at, 0)[1] + shape.center_m[1]) / aircraft.reference.span_m
            for at in places
        ]
        for side in (1,) if half.surface.mirror else (1, -1):
            shares = (side * each for each in out)
            inside = [
                at for at, s in zip(places, shares, strict=True) if wanted[0] <= s <= wanted[1]
            ]
            if len(inside) > 1:
                found[half.surface_index, side] = half, [inside[0], inside[-1]]
    return list(found.values())
