"""Cutting surfaces into strips."""

import math
from dataclasses import dataclass

import numpy as np

from game.aircraft.planform import BREAK_FRACTION, FORWARD, Half, twisted_axes
from game.physics.air import KINEMATIC_VISCOSITY_M2_S, REYNOLDS_POWER, plate_friction
from game.physics.airfoil import finite_lift_slope, plate_relief
from game.physics.records import STRIP, Floats, Records

MOST_STRIPS = 1000
_ROUGHNESS = 1.1  # hinge gaps, rivets and dirt
_DRAG_PER_LIFT_SQUARED = 0.007  # of an ordinary section, besides the induced drag


@dataclass(frozen=True)
class Cut:
    """Where a strip lies, in fractions of its half."""

    half: Half
    start: float
    middle: float  # half way in the spacing formula, which is where a lattice converges best
    end: float

    @property
    def area_m2(self) -> float:
        return self.half.area_m2(self.start, self.end)


def cut_strips(halves: list[Half]) -> list[Cut]:
    """Strips get narrower toward free tips, where the load changes fastest."""
    longest_m = max((half.length_m for half in halves), default=0.0)
    cuts = []
    for half in halves:
        count = half.surface.strips or _usual_count(half, longest_m)
        steps = np.linspace(0, 1, 2 * count + 1)
        places = np.sin(steps * np.pi / 2) if half.joined else (1 - np.cos(steps * np.pi)) / 2
        cuts += [Cut(half, *places[2 * index : 2 * index + 3]) for index in range(count)]
    return cuts


def _usual_count(half: Half, longest_m: float) -> int:
    if half.surface_index > 0 and half.length_m < 0.6 * longest_m:
        return 3
    return 8 if half.surface.mirror else 16


def strip_records(cuts: list[Cut], halves: list[Half], speed_m_s: float) -> Records:
    """`speed_m_s` is the cruising speed, at which a file's skin friction holds."""
    strips = np.zeros(len(cuts), STRIP)
    for strip, cut in zip(strips, cuts, strict=True):
        half, surface = cut.half, cut.half.surface
        center = (cut.start + cut.end) / 2
        normal = half.normal(cut.start, cut.end)
        strip["forward"], strip["normal"] = twisted_axes(normal, half.twist_rad(center))
        strip["quarter_chord_m"] = half.point_m(center, 0.25)
        strip["control_point_m"] = _control_point_m(cut)
        strip["area_m2"] = cut.area_m2
        strip["piece"] = halves.index(half) if center > BREAK_FRACTION else -1
        strip["chord_m"] = cut.area_m2 / (half.length_m * (cut.end - cut.start))
        strip["aspect_ratio"] = half.aspect_ratio
        strip["section_slope"] = surface.lift_slope
        strip["lift_slope"] = finite_lift_slope(surface.lift_slope, half.aspect_ratio)
        strip["plate_relief"] = plate_relief(half.aspect_ratio)
        strip["zero_lift_rad"] = math.radians(surface.zero_lift_aoa_deg)
        strip["stall_high_rad"] = math.radians(surface.stall_angle_high_deg)
        strip["stall_low_rad"] = math.radians(surface.stall_angle_low_deg)
        strip["stall_width_rad"] = math.radians(surface.stall_width_deg)
        strip["suction"], strip["zero_lift_moment"] = surface.suction, surface.zero_lift_moment
        strip["skin_friction"] = _skin_friction(half, float(strip["chord_m"]), speed_m_s)
        viscous = _DRAG_PER_LIFT_SQUARED * math.pi * half.aspect_ratio
        strip["span_efficiency"] = surface.span_efficiency or 1 / (1 + viscous)
        sides_m = [each.leading_edges_m[:, 1] for each in halves if each.surface is surface]
        least_m, most_m = np.min(sides_m), np.max(sides_m)
        place = (2 * strip["quarter_chord_m"][1] - least_m - most_m) / max(most_m - least_m, 1e-9)
        strip["outboard"] = np.sign(place) * abs(place) ** 0.5 * normal[2] ** 2
        line_m = half.point_m(cut.end, 0.25) - half.point_m(cut.start, 0.25)
        strip["sweep"] = line_m[0] / (line_m @ np.cross(normal, FORWARD))
    surfaces = np.array([cut.half.surface_index for cut in cuts])
    strips["own_strips"] = np.column_stack(
        [np.searchsorted(surfaces, surfaces, side) for side in ("left", "right")]
    )
    forward_m = strips["quarter_chord_m"][:, 0]
    if len(cuts):
        wing_m = np.average(forward_m[surfaces == 0], weights=strips["area_m2"][surfaces == 0])
        strips["wake_m"] = np.where(surfaces == 0, forward_m.max(), wing_m) - forward_m
        strips["wake_m"] = np.maximum(strips["wake_m"], 0)
    return strips


def _skin_friction(half: Half, chord_m: float, speed_m_s: float) -> float:
    """The section's drag with no lift, scaled to a speed of 1 m/s."""
    surface, mean_chord_m = half.surface, half.area_m2(0, 1) / half.length_m
    if surface.skin_friction is None:
        form = 1 + 2 * surface.thickness + 60 * surface.thickness**4  # Hoerner's
        return 2 * _ROUGHNESS * form * plate_friction(1.0, chord_m)
    reynolds = surface.reynolds or speed_m_s * mean_chord_m / KINEMATIC_VISCOSITY_M2_S
    ratio = chord_m / KINEMATIC_VISCOSITY_M2_S / reynolds
    return float(surface.skin_friction * ratio**REYNOLDS_POWER)


def _control_point_m(cut: Cut) -> Floats:
    """At three quarters of the chord for a section that lifts as thin-airfoil theory says."""
    chord_share = 0.25 + 0.5 * cut.half.surface.lift_slope / math.tau
    # Between the strip's own edges, so that a kink inside it can't move the point off the strip.
    start_m, end_m = (cut.half.point_m(edge, chord_share) for edge in (cut.start, cut.end))
    return start_m + (end_m - start_m) * (cut.middle - cut.start) / (cut.end - cut.start)
