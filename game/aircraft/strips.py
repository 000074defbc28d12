"""The strips' records."""

import math

import numpy as np

from game.aircraft.cuts import Cut
from game.aircraft.finishes import FINISHES
from game.aircraft.joints import Sheet
from game.aircraft.planform import BREAK_FRACTION, FORWARD, twisted_axes
from game.aircraft.profiles import set_drag, set_stall
from game.aircraft.shape import Shape
from game.physics.airfoil import finite_lift_slope, plate_relief
from game.physics.kernel import Record
from game.physics.records import STRIP, Floats, Records

# Between these a leading edge's sweep, or a small aspect ratio, brings in vortex lift. Estimates.
_SLENDER_SWEEP_DEG, _SLENDER_ASPECT = (50, 60), (0.6, 1.0)
_VORTEX_ONSET_RAD = math.radians(45)  # times the thickness; an estimate
# In chords from the nose, the line whose sweep counts for camber: thin-airfoil theory, for an arc.
_CAMBER_LINE = 1.25
_KORN_FACTOR = 0.87  # Korn's, for sections that are not supercritical
_DRAG_RISE_MACH = 0.108  # from the critical Mach number to divergence, by Lock's law


def strip_records(
    cuts: list[Cut], shape: Shape, unit_lift_m_s: float, cruise_m_s: float, coupled: bool
) -> Records:
    """`unit_lift_m_s` is the speed of level flight at a lift coefficient of 1."""
    strips = np.zeros(len(cuts), STRIP)
    slender = {sheet: _slenderness(sheet) for sheet in shape.sheets}
    aspects = {sheet: sheet.aspect_ratio for sheet in shape.sheets}
    sectioned = any(half.surface.airfoils for half in shape.halves)
    for strip, cut in zip(strips, cuts, strict=True):
        half, surface, center = cut.half, cut.half.surface, (cut.start + cut.end) / 2
        _place(strip, cut)
        outer = center > BREAK_FRACTION and not half.hidden
        strip["piece"] = shape.halves.index(half) if outer else -1
        strip["of_wing"], strip["slender"] = half in shape.wing, slender[cut.sheet]
        strip["aspect_ratio"] = aspect_ratio = surface.aspect_ratio or aspects[cut.sheet]
        strip["lift_slope"] = slope = finite_lift_slope(surface.lift_slope, aspect_ratio)
        strip["slope_share"], strip["rad_per_lift"] = slope / surface.lift_slope, 1 / slope
        strip["plate_relief"] = plate_relief(aspect_ratio)
        given = "suction" in surface.model_fields_set
        strip["suction"] = surface.suction if given else 1 - strip["slender"]
        finish = FINISHES[surface.finish or shape.finish]
        set_stall(strip, half, center, finish, unit_lift_m_s, sectioned)
        strip["slip_upwash"] = _slip_upwash(strip, half.twist_rad(center))
        set_drag(strip, half, center, finish, unit_lift_m_s, cruise_m_s)
        if surface.span_efficiency or surface.aspect_ratio or not coupled:
            strip["induced_drag"] = strip["suction"] / (math.pi * aspect_ratio)
        strip["drag_per_lift_squared"] = (
            strip["induced_drag"] * (1 / surface.span_efficiency - 1)
            if surface.span_efficiency
            else strip["suction"] * finish.drag_per_lift_squared
        )
        thickness = half.contour(center).thickness
        strip["vortex_onset_rad"] = _VORTEX_ONSET_RAD * thickness
        _set_mach_effects(strip, thickness)
    forward_m, wing = strips["quarter_chord_m"][:, 0], strips["of_wing"] > 0
    if len(cuts):
        wing_m = np.average(forward_m[wing], weights=strips["area_m2"][wing])
        strips["wake_m"] = np.maximum(np.where(wing, forward_m.max(), wing_m) - forward_m, 0)
    return strips


def _place(strip: Record, cut: Cut) -> None:
    half, center = cut.half, (cut.start + cut.end) / 2
    normal = half.normal(cut.start, cut.end)
    strip["forward"], strip["normal"] = twisted_axes(normal, half.twist_rad(center))
    strip["quarter_chord_m"] = half.point_m(center, 0.25)
    strip["control_point_m"] = _control_point_m(cut)
    strip["area_m2"] = cut.area_m2
    strip["chord_m"] = cut.area_m2 / (half.length_m * (cut.end - cut.start))
    sides_m = np.concatenate([each.leading_edges_m[:, 1] for each in cut.sheet.halves])
    offset_m = 2 * strip["quarter_chord_m"][1] - sides_m.min() - sides_m.max()
    strip["outboard"] = offset_m / max(np.ptp(sides_m), 1e-9) * normal[2] ** 2
    line_m = half.point_m(cut.end, 0.25) - half.point_m(cut.start, 0.25)
    across_m = line_m @ np.cross(normal, FORWARD)
    strip["sweep"] = line_m[0] / across_m
    strip["taper"] = (half.chord_m(cut.end) - half.chord_m(cut.start)) / across_m


def _slip_upwash(strip: Record, twist_rad: float) -> float:
    """Twist and camber slope a swept or tapered surface along its span too, as dihedral does."""
    twist_sweep, camber_sweep = (
        strip["sweep"] - (share - 0.25) * strip["taper"] for share in (0, _CAMBER_LINE)
    )
    rightward = np.cross(strip["normal"], strip["forward"])[1]
    return float(rightward * (strip["zero_lift_rad"] * camber_sweep - twist_rad * twist_sweep))


def _slenderness(sheet: Sheet) -> float:
    """From 0 to 1: how far its leading edges shed vortices that lift."""
    swept_m3 = area_m2 = 0.0
    for half in sheet.halves:
        areas_m = (half.chords_m[1:] + half.chords_m[:-1]) / 2
        swept_m3 += float(np.abs(np.diff(half.leading_edges_m[:, 0])) @ areas_m)
        area_m2 += half.area_m2(0, 1)
    by_sweep = np.interp(math.degrees(math.atan2(swept_m3, area_m2)), _SLENDER_SWEEP_DEG, (0, 1))
    return float(max(by_sweep, np.interp(sheet.aspect_ratio, _SLENDER_ASPECT, (1, 0))))


def _set_mach_effects(strip: Record, thickness: float) -> None:
    aspect_ratio, cosine = strip["aspect_ratio"], 1 / math.hypot(1, strip["sweep"])
    # How much of Prandtl and Glauert's gain a finite wing has, by DATCOM's lift slope at Mach 0.6.
    slow, fast = (2 + math.hypot(2, aspect_ratio * math.sqrt(cosine**-2 - m2)) for m2 in (0, 0.36))
    strip["compressible"] = (slow / fast - 1) / 0.25
    strip["critical_mach"] = _KORN_FACTOR / cosine - thickness / cosine**2 - _DRAG_RISE_MACH
    strip["mach_per_lift"] = 0.1 / cosine**3


def _control_point_m(cut: Cut) -> Floats:
    """At three quarters of the chord for a section that lifts as thin-airfoil theory says."""
    chord_share = 0.25 + 0.5 * cut.half.surface.lift_slope / math.tau
    # Between the strip's own edges, so that a kink inside it can't move the point off the strip.
    start_m, end_m = (cut.half.point_m(edge, chord_share) for edge in (cut.start, cut.end))
    return start_m + (end_m - start_m) * (cut.middle - cut.start) / (cut.end - cut.start)
