"""Matching a propeller to its engine and its speed, and adding an engine."""

import math
from collections.abc import Iterator

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.aircraft.description import HEAVIEST_MODEL_KG
from game.aircraft.tunnel import Tunnel
from game.design.anatomy import fuselage, middle_m, stabilizers
from game.design.edits import Edits
from game.design.figures import quick_figures
from game.design.solving import rebuilt, rounded_m
from game.design.wheels import place_wheels, propeller_clearances_m
from game.errors import UserError
from game.files.schema import Keys
from game.physics.air import GRAVITY_M_S2, SEA_LEVEL_DENSITY_KG_M3
from game.units import significant

_HEAVIEST_PISTON_KG, _HEAVIEST_TURBOPROP_KG = 2800.0, 20_000.0
_POWER_PER_BLADE = 0.022  # P/ρn³D⁵; the trainer's and the foamie's are 0.021 and 0.026
_WIDEST_M = 0.62  # times the fourth root of its kilowatts; past that the blades widen instead
_FASTEST_PROPELLER_STALL_M_S = 55.0
_MODEL_TIP_M_S, _ULTRALIGHT_TIP_M_S, _USUAL_TIP_M_S, _FASTEST_TIP_M_S = 130.0, 205.0, 250.0, 285.0
_ADVANCE = 0.96  # a fixed pitch reaches its rated speed at this share of the pitch's speed
# The fleet's turn at 0.82 of their rated speed or more, and turn 0.59 of the power into thrust.
_LEAST_REVS, _LEAST_EFFICIENCY = 0.68, 0.42
_LEAST_CLIMB_EFFICIENCY = 0.42  # the fleet's is 0.58 or more


def propeller_size(power_kw: float, tip_m_s: float, blades: int) -> tuple[float, float]:
    """The diameter and the rpm at which blades of the usual width absorb this power."""
    absorbed = _POWER_PER_BLADE * blades * SEA_LEVEL_DENSITY_KG_M3 * (tip_m_s / math.pi) ** 3
    diameter_m = math.sqrt(1000 * power_kw / absorbed)
    diameter_m = significant(min(diameter_m, _WIDEST_M * power_kw**0.25))
    return diameter_m, significant(60 * tip_m_s / (math.pi * diameter_m), 2)


def _good_tip_m_s(power_kw: float, mass_kg: float) -> float:
    """A slow aircraft does better with a larger propeller that turns more slowly."""
    if mass_kg <= HEAVIEST_MODEL_KG:
        return _MODEL_TIP_M_S
    return _ULTRALIGHT_TIP_M_S if power_kw < 60 else _USUAL_TIP_M_S


def new_engine(power_kw: float, mass_kg: float, speed_m_s: float, blades: int = 2) -> Keys:
    """Of the kind that suits an aircraft of this mass, with a propeller for this top speed."""
    kind = "piston"
    if mass_kg <= HEAVIEST_MODEL_KG:
        kind = "electric"
    elif mass_kg > _HEAVIEST_PISTON_KG:
        kind, blades = "turboprop", max(blades, 4)
    elif power_kw > 170:
        blades = max(blades, 3)
    diameter_m, rpm = propeller_size(power_kw, _good_tip_m_s(power_kw, mass_kg), blades)
    propeller: Keys = {"diameter_m": diameter_m}
    if kind == "electric" or power_kw < 125:
        propeller["pitch_m"] = significant(60 * speed_m_s / (_ADVANCE * rpm))
    if blades != 2:
        propeller["blades"] = blades
    return {
        "kind": kind,
        "power_kw": significant(power_kw),
        "rated_rpm": rpm,
        "propeller": propeller,
    }


def propeller_faults(aircraft: Aircraft) -> dict[int, str]:
    """By the engine's place in the file, from runs at full throttle in a cruise and a climb."""
    stall_m_s, found = aircraft.traits.stall_m_s, dict[int, str]()
    for at, revs, efficiency in _at_full_throttle(
        aircraft, max(aircraft.cruise_m_s, 1.8 * stall_m_s)
    ):
        if revs < _LEAST_REVS:
            found[at] = (
                f"The propeller is too large or too coarse: it holds the engine to {revs:.0%} of "
                "its speed, so it climbs poorly."
            )
        elif efficiency < _LEAST_EFFICIENCY:
            why = "too small or too fine" if revs > 0.97 else "the wrong shape for this speed"
            found[at] = f"The propeller is {why}: most of the engine's power is wasted."
    for at, _, efficiency in _at_full_throttle(aircraft, 1.3 * stall_m_s):
        if efficiency < _LEAST_CLIMB_EFFICIENCY:
            found.setdefault(at, "The propeller is too coarse: its blades stall in a climb.")
    return found


def _at_full_throttle(aircraft: Aircraft, speed_m_s: float) -> Iterator[tuple[int, float, float]]:
    """Each propeller's engine, its share of the rated speed, and its efficiency."""
    tunnel = Tunnel(aircraft.model, SEA_LEVEL_DENSITY_KG_M3)
    tunnel.loads(speed_m_s, throttle=1.0, ignition=1.0)
    for mount, engine, running in zip(
        aircraft.shape.engines, aircraft.model.engines, tunnel.state.engines, strict=True
    ):
        if not mount.engine.propeller:
            continue
        at = aircraft.file.index_of(mount.engine)
        # A strong engine at a low speed can't be efficient, so allow what momentum theory takes.
        loading = engine["power_w"] / (SEA_LEVEL_DENSITY_KG_M3 * speed_m_s**3)
        usual_m = propeller_size(engine["power_w"] / 1000, _USUAL_TIP_M_S, 2)[0]
        ideal = (1 + loading / (math.pi * usual_m**2 / 2)) ** (-1 / 3)
        efficiency = running["thrust_n"] * speed_m_s / (engine["power_w"] * ideal)
        yield at, running["rev_s"] / engine["rated_rev_s"], efficiency


def match_propellers(aircraft: Aircraft) -> Edits:
    """The diameter that absorbs the power, and the pitch that reaches full rpm at top speed."""
    edits = _sized(aircraft)
    speed_m_s = max(1.2 * aircraft.cruise_m_s, 2.2 * aircraft.traits.stall_m_s)
    for _ in range(4):
        pitches = pitched(sized := rebuilt(aircraft, edits), speed_m_s)
        top_m_s = pitches and quick_figures(rebuilt(sized, pitches)).top_speed_m_s
        edits |= pitches
        if not top_m_s or abs(top_m_s / speed_m_s - 1) < 0.02:
            break
        speed_m_s = top_m_s
    for at, engine in enumerate(aircraft.file.engine):
        key, old_m = ("engine", at, "propeller", "pitch_m"), getattr(engine.propeller, "pitch_m", 0)
        if key in edits and abs(edits[key] / old_m - 1) < 0.03:
            del edits[key]
    if not edits and propeller_faults(aircraft):
        raise UserError(
            "No propeller suits this engine at this aircraft's speed. Change its power, or clear "
            "its `rated_rpm`."
        )
    return edits


def _sized(aircraft: Aircraft) -> Edits:
    edits = Edits()
    for at, engine in enumerate(aircraft.file.engine):
        if not (engine.propeller and engine.power_kw):
            continue
        propeller, key = engine.propeller, ("engine", at, "propeller")
        tip_m_s = _good_tip_m_s(engine.power_kw, aircraft.mass_kg)
        diameter_m, rpm = propeller_size(engine.power_kw, tip_m_s, propeller.blades)
        if engine.rated_rpm:
            turning = engine.rated_rpm / propeller.reduction
            direct_m = diameter_m * (rpm / turning) ** 0.6
            if math.pi * direct_m * turning / 60 > 1.1 * _FASTEST_TIP_M_S:
                edits[*key, "gear_ratio"] = significant(engine.rated_rpm / rpm)
            else:
                diameter_m, rpm = direct_m, turning
            diameter_m = min(diameter_m, 60 * _FASTEST_TIP_M_S / (math.pi * rpm))
        elif tip_m_s != _USUAL_TIP_M_S:  # which is what it gets with no `rated_rpm`
            edits["engine", at, "rated_rpm"] = significant(rpm * propeller.reduction)
        if not 0.88 < propeller.diameter_m / diameter_m < 1.12:
            edits[*key, "diameter_m"] = significant(diameter_m)
    return edits


def pitched(aircraft: Aircraft, speed_m_s: float) -> Edits:
    edits = Edits()
    for mount, record in zip(aircraft.shape.engines, aircraft.model.engines, strict=True):
        if mount.engine.propeller and mount.engine.propeller.pitch_m:
            at = aircraft.file.index_of(mount.engine)
            pitch_m = speed_m_s / (_ADVANCE * record["rated_rev_s"])
            edits["engine", at, "propeller", "pitch_m"] = significant(pitch_m)
    return edits


def add_engine(aircraft: Aircraft) -> Edits:
    """In the nose, or as a pusher if it has no tail behind. Its wheels are made to suit."""
    glide_ratio = quick_figures(aircraft).glide_ratio or 10.0
    mass_kg, stall_m_s = aircraft.mass_kg, aircraft.traits.stall_m_s
    gradient = 0.35 if mass_kg <= HEAVIEST_MODEL_KG else 0.12  # of its best climb
    thrust_n = mass_kg * GRAVITY_M_S2 * (gradient + 1 / glide_ratio)
    wanted_m_s, size = gradient * 1.4 * stall_m_s, 1.0
    top_m_s = max(2.8 * stall_m_s, 1.2 * aircraft.cruise_m_s)
    for _ in range(4):
        if mass_kg > _HEAVIEST_TURBOPROP_KG or stall_m_s > _FASTEST_PROPELLER_STALL_M_S:
            engine = {"kind": "jet", "thrust_n": significant(size * thrust_n)}
        else:
            power_kw = size * thrust_n * 1.4 * stall_m_s / 520
            engine = new_engine(power_kw, mass_kg, top_m_s)
        edits: Edits = {("engine", 0): engine | {"position_m": _mount_m(aircraft)}}
        found = quick_figures(powered := rebuilt(aircraft, edits))
        if (climb_m_s := found.climb_m_s) is None:
            break
        pitch_suits = abs((found.top_speed_m_s or top_m_s) / top_m_s - 1) < 0.03
        top_m_s = found.top_speed_m_s or top_m_s
        if climb_m_s < 0.9 * wanted_m_s:
            size *= min(1 + 0.8 * (1 - climb_m_s / wanted_m_s), 2)
        elif pitch_suits:
            break
    if climb_m_s is not None and climb_m_s <= 0:
        raise UserError("It has too much drag for any engine of a usual size.")
    if any(gap_m <= 0 for gap_m in propeller_clearances_m(powered).values()):
        edits |= place_wheels(powered)
    return edits


def _mount_m(aircraft: Aircraft) -> list[float]:
    shape = aircraft.shape
    assert shape.reference
    chord_m, body = shape.reference.chord_m, fuselage(shape)
    puller = any(middle_m(half)[0] < 0 for half in stabilizers(shape))
    if body:
        place_m = body.centers_m[0 if puller else -1] + (0.03 * chord_m * (2 * puller - 1), 0, 0)
    else:
        root = min(shape.wing, key=lambda half: abs(half.leading_edges_m[0, 1]))
        ahead_m = root.point_m(0, 0)[0] + chord_m
        place_m = np.array([ahead_m if puller else root.point_m(0, 1)[0] - 0.15 * chord_m, 0, 0])
    return [rounded_m(each, chord_m) for each in (place_m + shape.center_m) * (1, 0, 1)]
