"""Cures in pitch: where the center of mass lies, and at what angle the tail is set."""

import math

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.analysis.balance import Airframe, Condition
from game.analysis.report import usual_speed_m_s
from game.design.anatomy import middle_m, stabilizers
from game.design.edits import Edits
from game.design.figures import static_margin
from game.design.solving import rebuilt, rounded_m, secant_root
from game.errors import UserError

# The middles of the fleet's. A flying wing or a canard pays for more with its stalling speed.
_TAILED_MARGIN, _CANARD_MARGIN, _TAILLESS_MARGIN = 0.15, 0.11, 0.08
_MOST_TWIST_DEG = 12.0


def good_margin(aircraft: Aircraft) -> float:
    if not (tails := stabilizers(aircraft.shape)):
        return _TAILLESS_MARGIN
    canard = middle_m(tails[0])[0] > middle_m(aircraft.shape.wing[0])[0]
    return _CANARD_MARGIN if canard else _TAILED_MARGIN


def balance(aircraft: Aircraft, more_margin: float = 0.0) -> Edits:
    """To the usual margin, or to less if its elevator then couldn't reach the stall."""
    edits, balanced = _balanced(aircraft, wanted := good_margin(aircraft) + more_margin)
    if _runs_out_of_elevator(balanced):
        lighter, balanced = _balanced(aircraft, 0.65 * wanted)
        return edits if _runs_out_of_elevator(balanced) else lighter
    return edits


def _runs_out_of_elevator(aircraft: Aircraft) -> bool:
    return bool(aircraft.traits.stall_m_s) and Airframe(aircraft, 0.0).stall_m_s(0.0)[1]


def _balanced(aircraft: Aircraft, wanted: float) -> tuple[Edits, Aircraft]:
    assert aircraft.reference
    mass, chord_m, last = aircraft.file.mass, aircraft.reference.chord_m, aircraft

    def moved(forward_m: float) -> Edits:
        forward_m = rounded_m(forward_m, chord_m)
        if "center_m" in mass.model_fields_set:
            return {("mass", "center_m", 0): forward_m}
        return {("mass", "center_m"): [forward_m, 0.0, 0.0]}

    def miss(tried: Aircraft) -> float:
        nonlocal last
        if (margin := static_margin(last := tried)) is None:
            raise UserError("Its wing gives no lift, so there is nothing to balance it on.")
        return margin - wanted

    start = mass.center_m[0], miss(aircraft)
    found_m = secant_root(
        lambda at_m: miss(rebuilt(aircraft, moved(at_m))), start, 1 / chord_m, 0.008, (-1e3, 1e3)
    )
    if found_m is None:
        raise UserError("No place for the center of mass steadies it. Try a larger tail.")
    return {} if found_m == start[0] else moved(found_m), last


def set_incidence(aircraft: Aircraft) -> Edits:
    """So that it cruises with the elevator centered. A flying wing's tips are twisted instead."""
    shape, reference = aircraft.shape, aircraft.reference
    assert reference
    tails = stabilizers(shape)
    halves = tails or list({h.surface_index: h for h in shape.wing if not h.hidden}.values())
    # How much of the change each section takes.
    shares = [
        np.abs(half.leading_edges_m[:, 1] + shape.center_m[1]) / (reference.span_m / 2)
        if not tails
        else np.ones(len(half.chords_m))
        for half in halves
    ]

    def turned(by_deg: float) -> Edits:
        edits: Edits = {}
        for half, own in zip(halves, shares, strict=True):
            for at, section in enumerate(half.surface.sections):
                if change_deg := round(by_deg * float(own[at]), 2):
                    key = "surface", half.surface_index, "sections", at, "twist_deg"
                    edits[key] = round(section.twist_deg + change_deg, 2) + 0.0
        return edits

    arm_m3 = sum(
        (1 + half.surface.mirror)
        * half.area_m2(0, 1)
        * float(middle_m(half)[0] if tails else 0.25 * half.point_m(0.75, 0.25)[0])
        for half in halves
    )
    slope = math.radians(3.8) * arm_m3 / (reference.area_m2 * reference.chord_m) or -1e-3
    twist_deg = halves[0].surface.sections[-1].twist_deg
    by_deg = secant_root(
        lambda by_deg: _pitching(rebuilt(aircraft, turned(by_deg))),
        (0.0, _pitching(aircraft)),
        slope,
        0.1 * abs(slope),
        (-_MOST_TWIST_DEG - twist_deg, _MOST_TWIST_DEG - twist_deg),
    )
    if by_deg is None and tails:
        raise UserError("No angle of the tail trims it. Balance it first, or enlarge the tail.")
    if by_deg is None:
        raise UserError(
            "Twisting the wing can't trim it. Balance it first, sweep the wing back, or give it "
            "a reflexed airfoil such as MH 45."
        )
    return turned(by_deg)


def _pitching(aircraft: Aircraft) -> float:
    """The moment coefficient in level cruise, with the elevator centered."""
    assert aircraft.reference
    airframe, alpha_rad, nudge = Airframe(aircraft, 0.0), 0.0, 1e-4
    speed_m_s = usual_speed_m_s(airframe)
    for _ in range(5):
        lift_n, pitch_nm = airframe.lift_and_pitch(Condition(speed_m_s, alpha_rad))
        gain_n = airframe.lift_and_pitch(Condition(speed_m_s, alpha_rad + nudge))[0] - lift_n
        if gain_n <= 0:
            break
        alpha_rad += min(max((airframe.weight_n - lift_n) * nudge / gain_n, -0.1), 0.1)
    area_m2, _, chord_m = aircraft.reference
    return pitch_nm / (0.5 * airframe.tunnel.density_kg_m3 * speed_m_s**2 * area_m2 * chord_m)
