"""Cutting surfaces into strips."""

import math
from dataclasses import dataclass

import numpy as np

from game.aircraft.planform import BREAK_FRACTION, Half, twisted_axes
from game.physics.airfoil import finite_lift_slope, plate_relief
from game.physics.records import STRIP, Floats, Records

MOST_STRIPS = 1000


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


def strip_records(cuts: list[Cut], halves: list[Half]) -> Records:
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
        for name in ("skin_friction", "suction", "span_efficiency", "zero_lift_moment"):
            strip[name] = getattr(surface, name)
    return strips


def _control_point_m(cut: Cut) -> Floats:
    """At three quarters of the chord for a section that lifts as thin-airfoil theory says."""
    chord_share = 0.25 + 0.5 * cut.half.surface.lift_slope / math.tau
    # Between the strip's own edges, so that a kink inside it can't move the point off the strip.
    start_m, end_m = (cut.half.point_m(edge, chord_share) for edge in (cut.start, cut.end))
    return start_m + (end_m - start_m) * (cut.middle - cut.start) / (cut.end - cut.start)
