"""Which of the pilot's inputs each of AVL's controls is. Its name there means nothing to AVL."""

import dataclasses
import itertools
import re
from collections.abc import Callable
from typing import Literal

from game.exchange.layout import Layout, dihedral_deg, is_slanted, is_upright
from game.exchange.notes import Notes, listed, quoted
from game.exchange.pieces import Hinge, Piece, is_from_xflr5

Motion = Literal["together", "opposite"] | None  # of the two sides
Hinges = dict[Piece, list[Hinge]]

# In order, since a name such as "ruddervator" holds others. They are English, and common ones in
# German, French, Spanish and Portuguese.
_NAMES = (
    ("elevon", r"elevon|taileron"),
    ("ruddervator", r"rudd?ervator|elerudder|v.?tail"),
    ("airbrake", r"spoil|brake|stoer|stör"),
    ("aileron", r"ailer|(?<!t)ail(?!ing)|aler[oó]n|flaperon|roll|quer|^d_?a$"),
    ("elevator", r"ele|pitch|h(oe|ö|o)hen|prof[ou]nd|^d_?e$"),
    ("rudder", r"rud|yaw|seiten|leme|d[eé]rive|direction|tim[oó]n|^d_?r$"),
    ("flaps", r"flap|camber|klappe|volet|^d_?f$"),
)
_USUAL_AILERON = 0.55, 0.95  # of the half span


def with_inputs(pieces: list[Piece], notes: Notes) -> list[Piece]:
    """Each hinge is given its input. Those that it can't be flown without are added."""
    layout = Layout(pieces)
    hinges: Hinges = {piece: [] for piece in pieces}
    readings: dict[tuple[str, ...], list[str]] = {}
    strongest: dict[str, float] = {}
    for hinge in (each for piece in pieces for each in piece.hinges):
        strongest[hinge.name] = max(strongest.get(hinge.name, 0), abs(hinge.gain))
    motions = _motions(layout)
    for piece in pieces:
        for hinge in piece.hinges:
            inputs = _inputs(hinge, piece, layout, motions[hinge.name, piece])
            gain = abs(hinge.gain) / strongest[hinge.name]
            hinges[piece] += [hinge._replace(input=each, gain=gain) for each in inputs]
            if inputs:
                readings.setdefault(inputs, []).append(quoted(hinge.name))
            else:
                notes.leave_out(
                    f"The control {quoted(hinge.name)} on {quoted(piece.part.name)}, a mix that "
                    "no input here can make."
                )
    if readings:
        said = (f"{listed(names)} as {listed(inputs)}" for inputs, names in readings.items())
        notes.assume(f"Controls are read by their names and places: {'; '.join(said)}.")
    _add_missing(hinges, layout, notes)
    return [dataclasses.replace(piece, hinges=tuple(hinges[piece])) for piece in pieces]


def _named(name: str) -> str:
    if is_from_xflr5(name):
        return ""
    return next((kind for kind, pattern in _NAMES if re.search(pattern, name.casefold())), "")


def _motions(layout: Layout) -> dict[tuple[str, Piece], Motion]:
    """By whether the lifts that a control adds to a group's two sides cancel."""
    motions: dict[tuple[str, Piece], Motion] = {}
    for group in layout.groups:
        lifts: dict[str, dict[bool, float]] = {}
        for piece in group.pieces:
            for hinge in piece.hinges:
                right = layout.outboard(piece, (hinge.start + hinge.end) / 2) > 0
                sides = lifts.setdefault(hinge.name, {True: 0.0, False: 0.0})
                up = piece.facing(hinge.start, hinge.end)[2]
                sides[right] += hinge.gain * (hinge.end - hinge.start) * up
        for (name, sides), piece in itertools.product(lifts.items(), group.pieces):
            # XFLR5 makes every flap an aileron.
            product = 0 if is_from_xflr5(name) else sides[True] * sides[False]
            motions[name, piece] = "together" if product > 0 else "opposite" if product else None
    return motions


def _inputs(hinge: Hinge, piece: Piece, layout: Layout, motion: Motion) -> tuple[str, ...]:
    named, group = _named(hinge.name), layout.group_of(piece)
    if named == "airbrake":
        return ("airbrake",)
    stretch = piece, hinge.start, hinge.end
    if is_upright(*stretch):
        mixed = named != "rudder" and _is_on_a_wing(hinge.name, layout)
        return () if mixed else ("rudder",)
    if group in layout.wings:
        if named == "rudder":
            return ("rudder",) * is_slanted(*stretch)
        return _on_a_wing(named, motion, _is_outer(hinge, piece, layout), bool(layout.tailplane))
    if named == "flaps" and _is_on_a_wing(hinge.name, layout):
        return ("flaps",) * (group.area_m2 > 0.5 * layout.wing.area_m2)  # a tandem's
    if named in ("elevator", "aileron") or (named == "rudder" and dihedral_deg(*stretch) > 5):
        return (named,)
    if is_slanted(*stretch):
        return _by_motion(motion, "elevator", "rudder")
    return ("aileron",) if motion == "opposite" and named != "flaps" else ("elevator",)


def _on_a_wing(named: str, motion: Motion, outer: bool, has_tailplane: bool) -> tuple[str, ...]:
    if named in ("elevator", "aileron"):
        return (named,)
    if named == "flaps":
        return ("aileron",) if motion == "opposite" else ("flaps",)
    if named == "elevon" or not has_tailplane:
        return _by_motion(motion, "elevator", "aileron") if motion or outer else ("elevator",)
    return ("aileron",) if motion == "opposite" or (not motion and outer) else ("flaps",)


def _by_motion(motion: Motion, together: str, opposite: str) -> tuple[str, ...]:
    return {"together": (together,), "opposite": (opposite,), None: (together, opposite)}[motion]


def _is_on_a_wing(name: str, layout: Layout) -> bool:
    return any(
        hinge.name == name and not is_upright(piece, hinge.start, hinge.end)
        for wing in layout.wings
        for piece in wing.pieces
        for hinge in piece.hinges
    )


def _is_outer(hinge: Hinge, piece: Piece, layout: Layout) -> bool:
    def reach(own: Piece, each: Hinge) -> float:
        return abs(layout.outboard(own, (each.start + each.end) / 2))

    farthest = max(reach(own, each) for own in layout.group_of(piece).pieces for each in own.hinges)
    return reach(piece, hinge) >= min(max(farthest - 0.01, 0.4), 0.55)


def _add_missing(hinges: Hinges, layout: Layout, notes: Notes) -> None:
    had = {hinge.input for own in hinges.values() for hinge in own}
    wing, tail = layout.wing.pieces, layout.tailplane.pieces if layout.tailplane else []
    fins = [piece for piece in hinges if is_upright(piece) and piece not in wing]

    def existing(pieces: list[Piece], wanted: Callable[[Hinge], bool]) -> Hinges:
        found = {piece: list(filter(wanted, hinges[piece])) for piece in pieces}
        return {piece: own for piece, own in found.items() if own}

    def whole(pieces: list[Piece]) -> Hinges:
        return {piece: [Hinge("", 0, 1, 0.3, 1)] for piece in pieces}

    def add(missing: str, places: Hinges) -> None:
        for piece, own in places.items():
            hinges[piece] += [each._replace(name="", input=missing) for each in own]
        if places:
            where = listed(quoted(piece.part.name) for piece in places)
            notes.assume(f"It has no {missing} of its own, so one is added on {where}.")

    if "elevator" not in had:
        add(
            "elevator",
            existing(tail, lambda each: each.input != "airbrake")
            or whole(tail)
            or existing(wing, lambda each: each.input == "aileron")
            or _outer_wing(layout),
        )
    if "aileron" not in had:
        elevons = existing(wing, lambda each: each.input == "elevator")
        # A rudder and dihedral are enough to turn with.
        add("aileron", elevons or ({} if "rudder" in had else _outer_wing(layout)))
    if "rudder" not in had:
        ruddervators = existing(layout.v_tail, lambda each: _named(each.name) == "ruddervator")
        add("rudder", ruddervators or ({} if had else whole(fins or layout.v_tail)))


def _outer_wing(layout: Layout) -> Hinges:
    places: Hinges = {}
    inner, outer = _USUAL_AILERON
    for piece in layout.wing.pieces:
        reaches = {at / 100: round(abs(layout.outboard(piece, at / 100)), 6) for at in range(101)}
        for within, run in itertools.groupby(reaches.items(), lambda at: inner <= at[1] <= outer):
            start, *rest = dict(run)
            if within and len(rest) > 2 and not is_upright(piece, start, rest[-1]):
                places.setdefault(piece, []).append(Hinge("", start, rest[-1], 0.25, 1))
    return places
