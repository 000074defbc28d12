"""Giving a surface another span, with what stands on its tips."""

import numpy as np

from game.aircraft.description import AircraftFile
from game.design.edits import Edits, edited
from game.workshop.shaping import Panel

_ON_THE_TIP = np.array([1, 0.25, 0.25])  # forward, right and down, in the tip's chords


def with_span(file: AircraftFile, number: int, span_m: float) -> Edits:
    """A surface that starts at its tip, such as a winglet, goes with the tip."""
    panel = Panel(file, number)
    edits = panel.with_span(span_m)
    moves_m = Panel(edited(file, edits), number).edges_m - panel.edges_m
    for other in (Panel(file, at) for at in range(len(file.surface)) if at != number):
        for end in (0, -1) if panel.whole else (-1,):
            gaps_m = np.abs(other.edges_m - panel.edges_m[end])
            if (gaps_m <= _ON_THE_TIP * panel.chords_m[end]).all(axis=1).any():
                edits |= other.moved(moves_m[end])
    return edits
