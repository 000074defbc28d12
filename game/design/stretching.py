"""Giving a surface another span."""

import numpy as np

from game.aircraft.description import AircraftFile
from game.design.edits import Edits
from game.errors import UserError


def with_span(file: AircraftFile, number: int, span_m: float) -> Edits:
    """From tip to tip, or of a fin, from root to tip. Its chords, sweep and dihedral stay.

    A surface that starts at its tip, such as a winglet, goes with the tip.
    """
    surface = file.surface[number]
    edges_m = np.array([each.leading_edge_m for each in surface.sections])
    sides_m, root_m = edges_m[:, 1], edges_m[0]
    if whole := sides_m[0] * sides_m[-1] < 0:  # its root is where it crosses the middle
        order = sides_m.argsort()
        root_m = np.array([np.interp(0, sides_m[order], each[order]) for each in edges_m.T])
    _, across_m, up_m = np.abs(edges_m - root_m).max(axis=0)
    if whole:
        ratio = span_m / np.ptp(sides_m)
    elif surface.mirror and across_m > 0.5 * up_m:
        ratio = 1 + (span_m / 2 - np.abs(sides_m).max()) / across_m
    else:
        ratio = span_m / np.hypot(across_m, up_m)
    if ratio <= 0:
        raise UserError("that span leaves nothing between its root and its tip.")
    moves_m = (ratio - 1) * (edges_m - root_m)
    placed = {number: edges_m + moves_m}
    for at, other in enumerate(file.surface):
        own_m = np.array([each.leading_edge_m for each in other.sections])
        for end in (0, -1) if whole else (-1,):
            gaps_m, chord_m = np.abs(own_m - edges_m[end]), surface.sections[end].chord_m
            if at != number and (gaps_m <= np.array([1, 0.25, 0.25]) * chord_m).all(axis=1).any():
                placed[at] = own_m + moves_m[end]
    return {
        ("surface", at, "sections", section, "leading_edge_m"): edge_m
        for at, rows_m in placed.items()
        for section, edge_m in enumerate(rows_m.tolist())
    }
