"""Control surfaces: which panels move, how fast, and which way."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from game.aircraft.cuts import Cut
from game.aircraft.description import Control
from game.aircraft.planform import Half
from game.physics.airfoil import flap_factors
from game.physics.records import ACTUATOR, COVER, DEMANDS, DRIVE, Records

_USUAL_RATE_DEG_S = {"flaps": 8.0, "airbrake": 60.0}
_STICK_RATE_DEG_S = 120.0
# The body axis that a control turns the aircraft about, and what that motion is called.
_AXES = {"aileron": (0, "roll"), "elevator": (1, "pitch"), "rudder": (2, "yaw")}
_LEAST_ARM_PER_CHORD = 1e-6


@dataclass(frozen=True)
class Panel:
    """A stretch of trailing edge that moves as one. Elevons have two controls."""

    half: Half
    start: float
    end: float
    controls: tuple[int, ...]  # places in the surface's list

    @property
    def flap_fraction(self) -> float:
        return max(self.half.surface.control[index].flap_fraction for index in self.controls)

    @property
    def kind(self) -> str:
        controls = [self.half.surface.control[index] for index in self.controls]
        if all(control.input == "airbrake" for control in controls):
            return "spoiler"
        if any(control.slotted for control in controls):
            return "slotted"
        return "sealed" if any(control.reflex_deg for control in controls) else "plain"


def find_panels(halves: list[Half]) -> list[Panel]:
    panels = []
    for half in halves:
        controls = dict(enumerate(half.surface.control))
        # Camber flaps take up the trailing edge, so an airbrake is a plate ahead of them.
        cambered = any(each.reflex_deg for each in controls.values())
        plates = {i: each for i, each in controls.items() if cambered and each.input == "airbrake"}
        panels += _panels(half, {i: each for i, each in controls.items() if i not in plates})
        panels += _panels(half, plates)
    return panels


def _panels(half: Half, controls: dict[int, Control]) -> list[Panel]:
    panels, spans = [], {index: control.span for index, control in controls.items()}
    for start, end in pairwise(sorted({edge for span in spans.values() for edge in span})):
        if over := tuple(i for i, span in spans.items() if span[0] <= start and end <= span[1]):
            panels.append(Panel(half, start, end, over))
    return panels


def powerless_controls(halves: list[Half]) -> list[str]:
    """Problems with controls that can't turn the aircraft the way their input asks."""
    problems = []
    for half in halves:
        for index, control in enumerate(half.surface.control):
            twins = [other for other in halves if other.surface_index == half.surface_index]
            if not any(direction_of(twin, control) for twin in twins):
                problems.append(
                    f'{half.title}, control {index + 1}, input: "{control.input}" here can\'t '
                    f"{_AXES[control.input][1]} the aircraft; choose another input, or move the "
                    "control to a surface that can."
                )
    return problems


def actuators_and_drives(panels: list[Panel]) -> tuple[Records, Records]:
    actuators: list[tuple[int, float, float]] = []
    places: dict[tuple[int, int], int] = {}
    drives = []
    reflexed = any(each.reflex_deg for panel in panels for each in panel.half.surface.control)
    for panel_index, panel in enumerate(panels):
        for control_index in panel.controls:
            control = panel.half.surface.control[control_index]
            key = (panel.half.surface_index, control_index)
            if key not in places:
                places[key] = len(actuators)
                least = -1.0 * reflexed if control.input == "flaps" else -math.inf
                actuators.append((DEMANDS.index(control.input), _rate_per_s(control), least))
            direction = direction_of(panel.half, control)
            travels = _travel_rad(control, direction), _travel_rad(control, -direction)
            drives.append((places[key], panel_index, *travels))
    return np.array(actuators, ACTUATOR), np.array(drives, DRIVE)


def cover_records(panels: list[Panel], cuts: list[Cut]) -> Records:
    covers = []
    for panel_index, panel in enumerate(panels):
        for strip_index, cut in enumerate(cuts):
            start, end = max(panel.start, cut.start), min(panel.end, cut.end)
            if cut.half is panel.half and start < end:
                share = cut.half.area_m2(start, end) / cut.area_m2
                fields = {"panel": panel_index, "strip": strip_index, "share": share}
                fields |= flap_factors(panel.flap_fraction, panel.kind)
                fields["effectiveness"] = _on_a_short_span(fields["effectiveness"], cut)
                covers.append(tuple(fields[name] for name in COVER.names or ()))
    return np.array(covers, COVER)


def _on_a_short_span(effectiveness: float, cut: Cut) -> float:
    """On a slender surface a flap turns all the flow, however narrow it is. Fitted to AVL."""
    aspect_ratio = cut.half.surface.aspect_ratio or cut.sheet.aspect_ratio
    return effectiveness + (1 - effectiveness) / (1 + 2 * aspect_ratio)


def _rate_per_s(control: Control) -> float:
    rate_deg_s = control.rate_deg_s or _USUAL_RATE_DEG_S.get(control.input, _STICK_RATE_DEG_S)
    return rate_deg_s / max(control.max_deg, control.max_down_deg or 0.0, control.reflex_deg, 1e-3)


def _travel_rad(control: Control, direction: float) -> float:
    down_deg = control.max_deg if control.max_down_deg is None else control.max_down_deg
    up_deg = control.reflex_deg if control.input == "flaps" else control.max_deg
    return direction * math.radians(down_deg if direction > 0 else up_deg)


def direction_of(half: Half, control: Control) -> float:
    """+1 if a positive input lowers the trailing edge, −1 if it raises it, 0 if neither helps."""
    if control.input not in _AXES:
        return 1.0 if control.input == "flaps" else -1.0
    factors = flap_factors(control.flap_fraction)
    # A flap adds its lift behind the quarter chord, by its moment over its lift.
    behind = -factors["moment_factor"] / (factors["effectiveness"] * half.surface.lift_slope)
    pieces = list(pairwise(np.linspace(control.span[0], control.span[1], 9).tolist()))
    areas_m2 = np.array([half.area_m2(*piece) for piece in pieces])
    arms_m = [half.point_m(sum(piece) / 2, 0.25 + behind) for piece in pieces]
    moment_m3 = areas_m2 @ np.cross(arms_m, [half.normal(*piece) for piece in pieces])
    size_m3 = areas_m2 @ [half.chord_m(sum(piece) / 2) for piece in pieces]
    wanted_m3 = moment_m3[_AXES[control.input][0]]
    return float(np.sign(wanted_m3)) if abs(wanted_m3) > _LEAST_ARM_PER_CHORD * size_m3 else 0.0
