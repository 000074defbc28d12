"""Keys that make a design act as it does in AVL, where the game would assume otherwise."""

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.exchange.avl_file import AvlPart
from game.exchange.notes import Notes, listed, quoted
from game.files.schema import Keys

_SLENDER = 0.3
_ROUND_NOSED = 0.08  # the thickness of a slender surface that keeps its suction; an estimate


def keep_components_apart(
    aircraft: Aircraft, parts: list[AvlPart], tables: list[Keys], notes: Notes
) -> None:
    """Panels that follow on from each other stay joined: no designer means those to leak."""
    sheets = aircraft.shape.sheet_of
    apart = []
    for (one, _), (other, _) in aircraft.shape.joints:
        own, its = parts[one.surface_index], parts[other.surface_index]
        together = own is its or (own.component is not None and own.component == its.component)
        if not together and sheets[one] is not sheets[other]:
            table = tables[min(one, other, key=lambda half: sheets[half].length_m).surface_index]
            table["joined"] = False
            apart.append(quoted(table["name"]))
    if apart:
        notes.assume(
            "As in AVL, surfaces that touch don't help each other unless they share a COMPONENT. "
            f"Real ones do: for that, remove `joined = false` from {listed(apart)}."
        )


def keep_suction(aircraft: Aircraft, tables: list[Keys], notes: Notes) -> None:
    """The game takes a slender surface's leading edge for a sharp one."""
    strips = aircraft.model.strips
    if not np.any(strips["slender"][strips["of_wing"] > 0] > _SLENDER):
        return
    wing = aircraft.shape.wing
    if all(half.surface.airfoils and half.contour(0.5).thickness > _ROUND_NOSED for half in wing):
        for half in wing:
            tables[half.surface_index]["suction"] = 1
        notes.assume(
            "The wing is slender, so it gains vortex lift, which AVL doesn't have. Its airfoil is "
            "thick, so it keeps its leading edge's `suction`."
        )
    else:
        notes.assume(
            "The wing is slender, so it gains vortex lift and loses its leading edge's suction. "
            "AVL has neither effect; `suction = 1` on the wing gives AVL's lower drag."
        )
