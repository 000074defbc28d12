"""Pieces as an aircraft file's surfaces: the wing first, and mirror images written once."""

import math
import re

import numpy as np

from game.exchange.airfoils import Airfoils, Foil
from game.exchange.layout import Layout
from game.exchange.notes import Notes, quoted
from game.exchange.pieces import Hinge, Piece
from game.files.schema import Keys
from game.physics.records import Floats

Rib = tuple[Floats, Foil | None]

USUAL_TRAVEL_DEG, ALL_MOVING_TRAVEL_DEG = 20, 12
_TWIST_SLACK_DEG = 0.25
# In a sideslip its load changes fast at the root, and the usual 3 strips overstate it by 15%.
_V_TAIL_STRIPS = 8
_SIDE = r"(?i)(?<![a-z])(left|right|port|starboard|stbd|lh|rh|l|r)(?![a-z])|^(left|right)"


def surfaces_of(
    pieces: list[Piece], airfoils: Airfoils, decimals: int, notes: Notes
) -> list[tuple[Piece, Keys]]:
    layout = Layout(pieces)
    wing = max(layout.wing.pieces, key=lambda each: round(float(each.areas_m2.sum()), 9))
    left = sorted(
        pieces, key=lambda each: (each.part is not wing.part, each not in layout.wing.pieces)
    )
    surfaces = []
    while left:
        piece = left.pop(0)
        name, twin = piece.part.name, next((e for e in left if _are_twins(piece, e, notes)), None)
        if twin:
            left.remove(twin)
            name = _shared_name(name, twin.part.name)
            piece = max(piece, twin, key=lambda each: float(each.ribs[:, 1].sum()))
        table: Keys = {"name": name[:200]} | ({"mirror": True} if twin else {})
        table |= {"strips": _V_TAIL_STRIPS} if piece in layout.v_tail else {}
        surfaces.append((piece, table | _shape(piece, airfoils, decimals, notes)))
    return surfaces


def lofting_error_deg(inner: Floats, outer: Floats) -> float:
    """Half way between two rows of chord and twist, how much more twist AVL has than the mean.

    It joins the leading edges, and the trailing edges, with straight lines.
    """
    if not inner[0] + outer[0]:
        return 0.0
    lofted_deg = (inner[0] * inner[1] + outer[0] * outer[1]) / (inner[0] + outer[0])
    error_deg = float(lofted_deg - (inner[1] + outer[1]) / 2)
    return error_deg if abs(error_deg) > _TWIST_SLACK_DEG else 0.0


def _are_twins(one: Piece, other: Piece, notes: Notes) -> bool:
    image, rights_m = other.mirrored(), one.ribs[:, 1]
    if not (
        one.lies_on(image)
        and rights_m.min() * rights_m.max() >= 0
        and one.foils == other.foils
        and _controls(one) == _controls(other)
        and _section_keys(one) == _section_keys(other)
    ):
        return False
    same_way_up = one.upper_side == image.upper_side
    plain = not any(foil and np.abs(foil.contour.camber).max() > 1e-4 for foil in one.foils)
    twists_deg = one.ribs[:, 4], other.ribs[:, 4]
    if not same_way_up and plain and np.allclose(twists_deg[0], -twists_deg[1], atol=0.01):
        return True
    if not np.allclose(*twists_deg, atol=0.01):
        return False
    if not same_way_up:
        notes.assume(
            f"{quoted(one.part.name)} and {quoted(other.part.name)} are mirror images. AVL has "
            "one upside down, since their sections run opposite ways."
        )
    return True


def _shared_name(one: str, other: str) -> str:
    if one == other:
        return one
    first, second = (re.sub(_SIDE, "", each).strip(" _-,()") for each in (one, other))
    return first if first and first.casefold() == second.casefold() else f"{one} and {other}"


def _shape(piece: Piece, airfoils: Airfoils, decimals: int, notes: Notes) -> Keys:
    ribs = _plain_ribs(piece, 10.0**-decimals)
    edges_m = [(rib[:3].round(decimals) + 0.0).tolist() for rib, _ in ribs]
    # As halves_of finds the lift side.
    _, across_m, drop_m = np.subtract(edges_m[-1], edges_m[0])
    inverted = piece.upper_side * (np.sign(across_m) or np.sign(-drop_m) or 1) < 0
    names = [foil and airfoils.name_in_file(foil, bool(inverted)) for _, foil in ribs]
    if piece.facing()[2] > 0.7 and any(name and "inverted" in name for name in names):
        notes.assume(
            f"The sections of {quoted(piece.part.name)} run from right to left, so its airfoil "
            "is upside down, as in AVL."
        )
    shared = set(filter(None, names))
    table: Keys = {"airfoil": shared.pop()} if len(shared) == 1 else {}
    table |= _section_keys(piece)
    table["sections"] = []
    for (rib, _), edge_m, name in zip(ribs, edges_m, names, strict=True):
        section = {"leading_edge_m": edge_m, "chord_m": round(float(rib[3]), decimals)}
        if twist_deg := round(float(-rib[4] if inverted else rib[4]), 2):
            section["twist_deg"] = twist_deg
        table["sections"].append(section | ({"airfoil": name} if name and shared else {}))
    return table | ({"control": controls} if (controls := _controls(piece)) else {})


def _section_keys(piece: Piece) -> Keys:
    sections, table = piece.part.sections, {}
    chords = [each.chord + 1e-12 for each in sections]
    factor = np.average([each.lift_slope_factor for each in sections], weights=chords)
    if abs(factor - 1) > 0.002:
        table["lift_slope"] = min(max(round(math.tau * float(factor), 2), 0.1), 12)
    drags = [each.least_drag or piece.part.least_drag for each in sections]
    if min(drags) > 0 and not any(piece.foils):
        table["skin_friction"] = min(round(float(np.average(drags, weights=chords)), 5), 2)
    return table


def _plain_ribs(piece: Piece, grain_m: float) -> list[Rib]:
    """With no section that says nothing new, and none on top of another."""
    ribs: list[Rib] = []
    for at, (rib, foil) in enumerate(zip(piece.ribs.copy(), piece.foils, strict=True)):
        rib[3] = max(rib[3], 2 * grain_m) if at < len(piece.ribs) - 1 else rib[3]
        gap_m = math.dist(rib[1:3], ribs[-1][0][1:3]) if ribs else math.nan
        if gap_m < 3 * grain_m:
            step = np.abs(rib - ribs[-1][0])[[0, 3, 4]] > (grain_m, grain_m, 0.01)
            if len(ribs) == 1:
                ribs.pop()
            elif piece.fractions[at] > 0.999 or not (step.any() or foil is not ribs[-1][1]):
                continue
            else:  # a step in the chord or the airfoil, which needs a little span here
                ahead = piece.rib_at(piece.fractions[at] + 4 * grain_m / piece.length_m)
                rib[1:3] = ahead[1:3]
        elif gap_m > 0.05 * piece.length_m and (
            error_deg := lofting_error_deg(ribs[-1][0][3:], rib[3:])
        ):
            middle = (ribs[-1][0] + rib) / 2 + (0, 0, 0, 0, error_deg)
            ribs.append((middle, foil if foil is ribs[-1][1] else None))
        ribs.append((rib, foil))
    kept = [0]
    for at in range(1, len(ribs) - 1):
        between = ribs[kept[-1] + 1 : at + 1]
        if not all(_lies_between(ribs[kept[-1]], each, ribs[at + 1], grain_m) for each in between):
            kept.append(at)
    return [ribs[at] for at in (*kept, -1)]


def _lies_between(inner: Rib, middle: Rib, outer: Rib, grain_m: float) -> bool:
    if not inner[1] is middle[1] is outer[1]:
        return False
    before_m, after_m = (math.dist(middle[0][1:3], each[0][1:3]) for each in (inner, outer))
    straight = inner[0] + (outer[0] - inner[0]) * before_m / max(before_m + after_m, 1e-12)
    return bool((np.abs(middle[0] - straight) <= (*[grain_m] * 4, 0.02)).all())


def _controls(piece: Piece) -> list[Keys]:
    controls: list[Keys] = []
    for hinge in sorted(piece.hinges, key=lambda each: (each.input, each.start)):
        new, last = _control(hinge), controls[-1] if controls else {}
        start, end = new["span"]
        if start >= end:
            continue
        if new | {"span": None} == last | {"span": None} and start <= last["span"][1]:
            last["span"][1] = max(last["span"][1], end)
        else:
            controls.append(new)
    return [{key: value for key, value in e.items() if value != [0, 1]} for e in controls]


def _control(hinge: Hinge) -> Keys:
    table = {"input": hinge.input, "span": [round(hinge.start, 3), round(hinge.end, 3)]}
    flap_fraction = round(hinge.flap_fraction, 2)
    full_deg = ALL_MOVING_TRAVEL_DEG if flap_fraction > 0.9 else USUAL_TRAVEL_DEG
    travel_deg = 60 if hinge.input == "airbrake" else round(full_deg * hinge.gain, 1)
    return (
        table
        | {"flap_fraction": flap_fraction}
        | ({} if travel_deg == USUAL_TRAVEL_DEG else {"max_deg": travel_deg})
    )
