"""The points by which a part is dragged into shape."""

import math
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

import numpy as np

from game.aircraft.description import AircraftFile
from game.aircraft.planform import DOWN, FORWARD, MIRROR, RIGHT, unit
from game.design.edits import Edits, Key
from game.physics.records import Floats
from game.workshop.outlines import chord_points_m, reach_of, wheel_radius_m
from game.workshop.parts import moved, place_m, table_at
from game.workshop.shaping import Hull, Panel


class Handle(NamedTuple):
    name: str
    at_m: Floats
    axes: tuple[Floats, ...]  # along which it may go, the likeliest first
    edits: Callable[[Floats], Edits]  # for a move from where it was
    look: Literal["move", "shape", "small"] = "shape"
    needs_first_axis: bool = False  # it is hidden in a view along that


def handles_of(file: AircraftFile, part: Key) -> list[Handle]:
    """A mirror image has them too."""
    own = list(_handles(file, part))
    return own + [_image(each) for each in own if part and table_at(file, part[:2]).mirror]


def _image(handle: Handle) -> Handle:
    return handle._replace(
        at_m=handle.at_m * MIRROR,
        axes=tuple(axis * MIRROR for axis in handle.axes),
        edits=lambda by_m: handle.edits(by_m * MIRROR),
    )


def _ways(at_m: Floats, flat: bool = False) -> tuple[Floats, ...]:
    """What is on the center line stays there."""
    if not at_m[1]:
        return FORWARD, DOWN
    return (FORWARD, RIGHT, DOWN) if flat else (FORWARD, DOWN, RIGHT)


def _point(name: str, file: AircraftFile, key: Key, flat: bool = False) -> Handle:
    at_m = np.array(table_at(file, key))
    return Handle(name, at_m, _ways(at_m, flat), lambda by_m: {key: (at_m + by_m).tolist()})


def _size(name: str, key: Key, size_m: float, at_m: Floats, way: Floats, gain: float) -> Handle:
    return Handle(name, at_m, (way,), lambda by_m: {key: max(size_m + gain * float(by_m @ way), 0)})


def _handles(file: AircraftFile, part: Key) -> Iterator[Handle]:
    table, at_m = table_at(file, part[:2]), place_m(file, part)
    grip_m, name = at_m, "Move it" if part else "Center of mass"
    match part[:1]:
        case ("surface",) if part[2:3] in (("control",), ("paint",)):
            yield from _of_control(file, part)
            return
        case ("surface",):
            panel = Panel(file, int(part[1]))
            yield from _of_surface(file, part[:2], panel)
        case ("body",):
            hull = Hull(file, int(part[1]))
            yield from _of_body(part, hull)
            grip_m = hull.centers_m[hull.sizes_m.prod(axis=1).argmax()]
        case ("strut",):
            yield from (_point("End", file, (*part, end)) for end in ("from_m", "to_m"))
            grip_m = (at_m + table.to_m) / 2
        case ("engine",) if table.propeller:
            size_m, key = table.propeller.diameter_m, (*part, "propeller", "diameter_m")
            for way in (-DOWN, RIGHT):
                yield _size("Diameter", key, size_m, at_m + way * size_m / 2, way, 2)
        case ("wheel",):
            size_m = wheel_radius_m(file, part)
            yield _size("Radius", (*part, "radius_m"), size_m, at_m - 2 * size_m * DOWN, -DOWN, 0.5)
    ways = _ways(at_m, flat=part[:1] != ("wheel",))
    yield Handle(name, grip_m, ways, lambda by_m: moved(file, part[:2], by_m), "move")


def _of_surface(file: AircraftFile, part: Key, panel: Panel) -> Iterator[Handle]:
    tip_m, last = panel.edges_m[-1], len(panel.edges_m) - 1
    yield Handle(
        "Tip: span, sweep and dihedral",
        tip_m,
        _ways(tip_m, not panel.upright),
        panel.with_tip_moved,
    )
    for tip, at in ((False, panel.root), (True, last)):
        chord_m = float(panel.chords_m[at])
        yield Handle(
            "Tip chord" if tip else "Root chord",
            panel.edges_m[at] - chord_m * FORWARD,
            (FORWARD,),
            lambda by_m, tip=tip, was_m=chord_m: panel.with_chord(tip, max(was_m - by_m[0], 0)),  # type: ignore[misc]
        )
    for at in range(1, last):
        if at != panel.root:
            key, chord_m = (*part, "sections", at), float(panel.chords_m[at])
            edge = _point(f"Section {at + 1}", file, (*key, "leading_edge_m"), not panel.upright)
            trailing_m = edge.at_m - chord_m * FORWARD
            chord = _size(f"Chord {at + 1}", (*key, "chord_m"), chord_m, trailing_m, -FORWARD, 1)
            yield from (each._replace(look="small") for each in (edge, chord))
    if not panel.upright:
        arm_m = float(panel.chords_m[-1]) + 0.1 * reach_of(file)
        rise = math.sin(math.radians(panel.twists_deg[-1]))

        def twist(by_m: Floats) -> Edits:
            turn_deg = math.degrees(math.atan2(by_m[2], arm_m))
            return panel.with_twist(round(panel.twist_deg + turn_deg, 1))

        yield Handle("Twist", tip_m + arm_m * (rise * DOWN - FORWARD), (DOWN,), twist, "small")


def _of_control(file: AircraftFile, part: Key) -> Iterator[Handle]:
    panel, piece = Panel(file, int(part[1])), table_at(file, part)
    outward = unit(panel.edges_m[-1] - panel.edges_m[0])
    ends_m = chord_points_m(panel, np.array(piece.span), 1)
    length_m = panel.runs_m[-1] / max(math.hypot(*outward[1:]), 0.05)

    def slide(end: int) -> Callable[[Floats], Edits]:
        def edits(by_m: Floats) -> Edits:
            share = piece.span[end] + float(by_m @ outward) / length_m
            return {(*part, "span", end): round(min(max(share, 0.0), 1.0), 2)}

        return edits

    for end, name in enumerate(("Inner end", "Outer end")):
        yield Handle(name, ends_m[end], (outward,), slide(end))
    if part[2] == "control":
        middle = np.array([sum(piece.span) / 2])
        front_m, hinge_m, back_m = (
            chord_points_m(panel, middle, share)[0] for share in (0, 1 - piece.flap_fraction, 1)
        )

        def hinge(by_m: Floats) -> Edits:
            share = piece.flap_fraction + by_m[0] / max(front_m[0] - back_m[0], 1e-9)
            return {(*part, "flap_fraction"): round(min(max(float(share), 0.05), 1.0), 2)}

        yield Handle("Hinge", hinge_m, (FORWARD,), hinge)


def _of_body(part: Key, hull: Hull) -> Iterator[Handle]:
    def edge(at: int, name: str, way: Floats, size: str, size_m: float) -> Handle:
        key, center_m = (*part[:2], "stations", at), hull.centers_m[at]

        def edits(by_m: Floats) -> Edits:
            """The roof and the belly move alone, and the two sides together."""
            grown_m = max(float(by_m @ way) * (2 if way[1] else 1), -size_m)
            shift_m = by_m[0] * FORWARD + way[2] * grown_m / 2 * DOWN
            return {
                (*key, "center_m"): (center_m + shift_m).tolist(),
                (*key, size): size_m + grown_m,
            }

        at_m = center_m + way * size_m / 2
        return Handle(f"Station {at + 1}: {name}", at_m, (way, FORWARD), edits, "small", True)

    for at, (width_m, height_m) in enumerate(hull.sizes_m.tolist()):
        if part[2:] in ((), ("stations", at)):
            yield edge(at, "roof", -DOWN, "height_m", height_m)
            yield edge(at, "belly", DOWN, "height_m", height_m)
            yield edge(at, "width", -RIGHT, "width_m", width_m)
    if not part[2:]:
        tail_m = hull.centers_m[-1] - 0.04 * hull.length_m * FORWARD
        yield Handle(
            "Length", tail_m, (FORWARD,), lambda by_m: hull.with_length(hull.length_m - by_m[0])
        )
