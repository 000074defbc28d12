"""An imported aircraft's mass, its center and its inertia."""

import math
from typing import NamedTuple

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.aircraft.description import Inertia
from game.analysis.balance import Airframe, Condition
from game.analysis.derivatives import measure_derivatives
from game.exchange.mass_file import MassFile
from game.exchange.notes import Notes
from game.files.schema import Keys
from game.units import significant

# Static margins. Outside the first pair a moment center is no center of mass, and outside the
# second an Xref of 0 was only never set.
_POSSIBLE, _MEANT_AT_ZERO = (-0.3, 0.8), (0.0, 0.22)
_CHOSEN, _LEAST_STEADY = (0.08, 0.25), 0.02
_CRUISE_SHARE = 0.45  # of the lift at the stall
_LEAST_GYRATION = 0.02  # of the span


class Stability(NamedTuple):
    margin: float  # in mean chords
    trimming_margin: float  # the one at which it would cruise with the elevator centered
    chord_m: float


def stability_of(aircraft: Aircraft) -> Stability | None:
    """None if it makes no lift."""
    if not aircraft.traits.stall_m_s or not aircraft.reference:
        return None
    stall_rad = float(aircraft.model.airframe[0]["stall_clean_rad"])
    alpha_rad = stall_rad - (1 - _CRUISE_SHARE) * aircraft.traits.stall_lift_rad
    found = measure_derivatives(Airframe(aircraft, 0), Condition(aircraft.cruise_m_s, alpha_rad))
    margin, lift, moment = found["static_margin"], found["CL"], found["Cm"]
    if margin is None or not lift or moment is None or not math.isfinite(margin + moment):
        return None
    return Stability(margin, margin + moment / lift, aircraft.reference.chord_m)


def can_be_trimmed(aircraft: Aircraft) -> bool:
    level = aircraft.traits.stall_m_s and Airframe(aircraft, 0).level(aircraft.cruise_m_s)
    return bool(level and abs(level.elevator) <= 1)


def is_meant(stability: Stability, xref: float) -> bool:
    """Whether AVL's moment center, about which this was measured, is a center of mass."""
    least, most = _POSSIBLE if xref else _MEANT_AT_ZERO
    return least <= stability.margin <= most


def shift_forward_m(stability: Stability) -> float:
    """To where it trims itself, as far as that leaves it a usual margin."""
    wanted = float(np.clip(stability.trimming_margin, *_CHOSEN))
    return (wanted - stability.margin) * stability.chord_m


def margin_words(margin: float) -> str:
    words = f"Its static margin is {round(100 * margin)}%"
    if margin >= _LEAST_STEADY:
        return f"{words}."
    return f"{words}, so it is {'un' if margin < 0 else 'barely '}stable: move `center_m` forward."


def inertia_of(
    masses: MassFile, mass_kg: float, length_m: float, span_m: float, notes: Notes
) -> Keys:
    """The key for the [mass] table, or nothing if the rows give no real body's inertia."""
    scale = mass_kg / masses.mass * length_m**2
    given = {axes: significant(scale * value, 4) for axes, value in masses.inertia.items()}
    least = min(given["xx"], given["yy"], given["zz"])
    table = {axes: given[axes] for axes in ("xx", "yy", "zz")}
    table |= {"xz": given["xz"]} if abs(given["xz"]) > 1e-4 * least else {}
    try:
        Inertia.model_validate(table)
    except ValueError:
        least = 0
    if least < mass_kg * (_LEAST_GYRATION * span_m) ** 2:
        notes.assume(
            f"The inertia is estimated from the shape, since that of {masses.path.name} is too "
            "small or uneven for a real body."
        )
        return {}
    if max(abs(given["xy"]), abs(given["yz"])) > 0.01 * least:
        notes.leave_out("The products of inertia Ixy and Iyz.")
    return {"inertia_kg_m2": table}
