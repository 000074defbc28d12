"""Lift, drag and moment of one strip, all the way round.

After W. Khan and M. Nahon, "Real-time modeling of agile fixed-wing UAV aerodynamics", ICUAS 2015.
docs/flight-model.md gives the equations and where they depart from it.
"""

import math

from numpy import uint64

from game.physics.air import wave_drag
from game.physics.kernel import Record, inlined, kernel
from game.physics.records import POLAR_FIRST, POLAR_POINTS, POLAR_STEP
from game.physics.vector import Vector, add_scaled, clamp, subtract, wrapped

_LATEST_STALL_RAD = math.radians(85.0)
_NARROWEST_STALL_RAD = math.radians(0.5)
# A slotted flap slides aft, so its lift acts this far behind the quarter chord (NACA TR 664).
_SLOTTED_ARM = 0.25
# Up to here a sealed flap only moves the drag bucket. In XFOIL, with 17% flaps at −10° to +5°, the
# least drags of the FX 62-K-131 and FX 67-K-150 stay within 0.001 of their own.
_FAIRED_RAD = math.radians(10.0)
_PLATE_LEAD = 0.175  # of its length, when it is edge on (Khan and Nahon)
# A load whose center leads so far along the span would rise 6 times as steeply. This is fitted so
# that the light aircraft in docs/accuracy.md come out of a spin in about a turn.
_SLOPE_PER_LEAD = 4.0
_INCOMPRESSIBLE_MACH = 0.35  # below this no shock forms
_HYSTERESIS_SHARE = 0.1  # of the range between the stalls, so about 3°


def finite_lift_slope(section_slope: float, aspect_ratio: float) -> float:
    tip_loss = 2 * (aspect_ratio + 4) / (aspect_ratio + 2)
    return section_slope * aspect_ratio / (aspect_ratio + tip_loss)


def plate_relief(aspect_ratio: float) -> float:
    return 0.41 * (1 - math.exp(-17 / aspect_ratio))


def flap_factors(flap_fraction: float, kind: str = "plain") -> dict[str, float]:
    """The fields of a COVER that follow from the flap's share of the chord."""
    hinge = math.acos(2 * flap_fraction - 1)
    plain = {
        "attachment": 0.8,
        "all_moving": flap_fraction == 1,
        "effectiveness": 1 - (hinge - math.sin(hinge)) / math.pi,
        "stall_share": min(max((flap_fraction - 0.1) / 0.6, 0), 1),
        "drag_factor": 1.7 * flap_fraction**1.38,
        "faired_sine": math.sin(_FAIRED_RAD) if kind == "sealed" else 0.0,
        "moment_factor": -0.5 * math.sin(hinge) * (1 - math.cos(hinge)),
    }
    if kind == "slotted":
        # Air through the slot keeps the flap's flow attached, and so delays the stall too.
        return plain | {
            "attachment": 0.95,
            "stall_share": plain["stall_share"] / 2,
            # McCormick's factor, with Roskam's two fifths more for the tracks and the ends.
            "drag_factor": 1.4 * 0.9 * flap_fraction**1.38,
            "moment_factor": -_SLOTTED_ARM * math.tau * plain["effectiveness"],
        }
    if kind == "spoiler":
        # A plate across the flow, with a separated wake behind it.
        spoiling = {"drag_factor": 2.2 * flap_fraction, "moment_factor": 0.0, "stall_share": 0.0}
        return plain | spoiling | {"attachment": 0.6, "all_moving": False}
    return plain


@kernel
def clear_flaps(flow: Record) -> None:
    flow["turn_rad"] = 0.0
    flow["deflection_rad"] = 0.0
    flow["lift_shift_rad"] = 0.0
    flow["stall_shift_rad"] = 0.0
    flow["flap_drag"] = 0.0
    flow["flap_moment"] = 0.0


@kernel
def add_flap(flow: Record, cover: Record, deflection_rad: float) -> None:
    """Give a strip its share of one panel's effect."""
    share = cover["share"]
    if cover["all_moving"]:
        flow["turn_rad"] += share * deflection_rad
        return
    # The flow separates from a flap as it deflects further.
    separation = clamp((math.degrees(abs(deflection_rad)) - 10.0) / 50.0, 0.0, 1.0)
    useful_rad = share * (cover["attachment"] - 0.4 * separation) * deflection_rad
    sine = math.sin(deflection_rad)
    flow["deflection_rad"] += share * deflection_rad
    flow["lift_shift_rad"] += cover["effectiveness"] * useful_rad
    flow["stall_shift_rad"] += cover["stall_share"] * cover["effectiveness"] * useful_rad
    if abs(sine) > cover["faired_sine"]:
        drag = share * cover["drag_factor"]
        flow["flap_drag"] += drag * sine * sine - drag * cover["faired_sine"] ** 2
    flow["flap_moment"] += cover["moment_factor"] * useful_rad


@inlined
def coefficients(strip: Record, flow: Record, air: Record, alpha_rad: float) -> Vector:
    """CL, CD and CM about the quarter chord. Also notes in `flow` whether the strip is stalled."""
    alpha_rad = wrapped(alpha_rad + flow["turn_rad"])
    # Flow that has separated holds off until the angle is well below where it let go.
    range_rad = strip["stall_high_rad"] - strip["stall_low_rad"]
    early_rad = flow["separation"] * _HYSTERESIS_SHARE * range_rad
    early_rad -= strip["outboard"] * air["stall_delay_rad"]
    high_rad = strip["stall_high_rad"] - flow["stall_shift_rad"] - early_rad
    low_rad = strip["stall_low_rad"] - flow["stall_shift_rad"] + early_rad
    high_rad = clamp(high_rad, -_LATEST_STALL_RAD, _LATEST_STALL_RAD)
    low_rad = clamp(low_rad, -_LATEST_STALL_RAD, _LATEST_STALL_RAD)
    if low_rad <= alpha_rad <= high_rad:
        flow["stalled"], flow["separating"] = 0, 0.0
        return _attached(strip, flow, air, alpha_rad)
    side, stall_rad = (1.0, high_rad) if alpha_rad > high_rad else (-1.0, low_rad)
    return _stalled(strip, flow, air, alpha_rad, stall_rad, side)


@inlined
def lift_of(strip: Record, flow: Record, air: Record, alpha_rad: float) -> float:
    """CL alone, which is quick to find well inside the stalls."""
    turned_rad = alpha_rad + flow["turn_rad"]
    inside_rad = min(strip["stall_high_rad"] - turned_rad, turned_rad - strip["stall_low_rad"])
    clear = inside_rad > abs(flow["stall_shift_rad"]) + abs(air["stall_delay_rad"])
    if clear and flow["separation"] < 1e-12 and strip["slender"] == 0.0 and abs(turned_rad) < 1.0:
        return float(
            strip["lift_slope"] * (turned_rad - strip["zero_lift_rad"] + flow["lift_shift_rad"])
        )
    return _any_lift(strip, flow, air, alpha_rad)


@kernel
def _any_lift(strip: Record, flow: Record, air: Record, alpha_rad: float) -> float:
    return coefficients(strip, flow, air, alpha_rad)[0]


@kernel
def _stalled(
    strip: Record, flow: Record, air: Record, alpha_rad: float, stall_rad: float, side: float
) -> Vector:
    flow["stalled"], range_rad = 1, strip["stall_high_rad"] - strip["stall_low_rad"]
    width_rad = strip["stall_width_rad"] - 0.1 * side * flow["deflection_rad"]
    width_rad = clamp(width_rad, _NARROWEST_STALL_RAD, math.pi / 2)
    progress = side * (alpha_rad - stall_rad) / width_rad
    flow["separating"] = min(side * (alpha_rad - stall_rad) / (0.08 * range_rad), 1.0)
    if progress >= 1.0:
        return _separated(strip, flow, air, alpha_rad, stall_rad, side)
    before = _attached(strip, flow, air, stall_rad)
    after = _separated(strip, flow, air, stall_rad + side * width_rad, stall_rad, side)
    return add_scaled(before, subtract(after, before), progress)


@inlined
def _attached(strip: Record, flow: Record, air: Record, alpha_rad: float) -> Vector:
    lifting_rad = alpha_rad - strip["zero_lift_rad"] + flow["lift_shift_rad"]
    lift = strip["lift_slope"] * (lifting_rad + flow["load_rad"])
    # A flap carries the drag bucket with it.
    unflapped = lift - strip["lift_slope"] * flow["lift_shift_rad"]
    drag = _profile_drag(strip, unflapped) * air["friction"] + flow["flap_drag"]
    if strip["slender"] > 0.0:
        lift += strip["slender"] * (_slender_lift(strip, lift, lifting_rad) - lift)
    induced = (flow["downwash_rad"] + strip["induced_drag"] * lift) * air["free_air"]
    drag += lift * (induced + strip["drag_per_lift_squared"] * lift)
    if strip["suction"] < 1.0:
        drag += (1.0 - strip["suction"]) * lift * math.tan(clamp(lifting_rad, -1.4, 1.4))
    if air["mach"] > _INCOMPRESSIBLE_MACH:
        drag += wave_drag(air["mach"] + strip["mach_per_lift"] * abs(lift) - strip["critical_mach"])
    return lift, drag, strip["zero_lift_moment"] + flow["flap_moment"] * strip["slope_share"]


@inlined
def _profile_drag(strip: Record, lift: float) -> float:
    place = (lift - POLAR_FIRST) / POLAR_STEP
    place = min(place, POLAR_POINTS - 1.000001) if place > 0.0 else 0.0  # so for NaN too
    slot = uint64(place)
    before, after = strip["profile_drag"][slot], strip["profile_drag"][slot + uint64(1)]
    return float(before + (after - before) * (place - slot))


@kernel
def _slender_lift(strip: Record, linear: float, lifting_rad: float) -> float:
    """Polhamus's suction analogy (NASA TN D-3767), whose vortex factor is near π for any delta."""
    sine, cosine = math.sin(lifting_rad), math.cos(lifting_rad)
    shortening = sine / lifting_rad if abs(lifting_rad) > 1e-9 else 1.0
    shed = max(abs(sine) - strip["vortex_onset_rad"], 0.0)
    return float((linear * shortening * cosine + math.pi * sine * shed) * cosine)


@kernel
def _separated(
    strip: Record, flow: Record, air: Record, alpha_rad: float, stall_rad: float, side: float
) -> Vector:
    zero_lift_rad = strip["zero_lift_rad"] - flow["lift_shift_rad"]
    broadside_rad = side * math.pi / 2
    fading = clamp((broadside_rad - alpha_rad) / (broadside_rad - stall_rad), 0.0, 1.0)
    stall_lift = strip["lift_slope"] * (stall_rad - zero_lift_rad)
    induced_rad = fading * stall_lift / (math.pi * strip["aspect_ratio"])
    effective_rad = wrapped(alpha_rad - zero_lift_rad - induced_rad)
    sine, cosine = math.sin(effective_rad), math.cos(effective_rad)

    # A flap bent toward the wind cups the flow.
    cupping_rad = flow["deflection_rad"] if effective_rad > 0.0 else -flow["deflection_rad"]
    plate_drag = 1.98 + 0.21 * cupping_rad - 0.0426 * cupping_rad * cupping_rad
    normal = plate_drag * sine * (1.0 / (0.56 + 0.44 * abs(sine)) - strip["plate_relief"])
    # The wind side's flow stays attached, so a flap keeps about half of its effect, as it does in
    # Newton's impact theory. The shift of the zero-lift angle alone would leave it a quarter.
    normal += 2.0 * flow["lift_shift_rad"] * sine * sine * max(cosine, 0.0)
    # A plate's load lies ahead of its middle, toward the wind: in a sideslip, along the span too.
    lead = _PLATE_LEAD * abs(1.0 - 2.0 * abs(effective_rad) / math.pi)
    normal *= max(1.0 + _SLOPE_PER_LEAD * lead * flow["windward"], 0.0)
    tangential = 0.5 * strip["skin_friction"] * air["friction"] * cosine
    return (
        normal * cosine - tangential * sine,
        normal * sine + tangential * cosine,
        -normal * (0.075 + 0.35 * abs(effective_rad) / math.pi),
    )
