"""An aircraft file's bodies, from AVL's own and from fuselages that are built of flat plates."""

import re
from itertools import pairwise

import numpy as np

from game.aircraft.curves import monotone_cubic
from game.aircraft.sections.coordinates import MOST_POINTS
from game.clusters import clusters
from game.exchange.avl_file import AvlFile, AvlPart
from game.exchange.finding import last_part, named_file
from game.exchange.lines import Line, Lines
from game.exchange.notes import Notes, listed, quoted
from game.exchange.pieces import Piece, body_axes_m, mirror_plane
from game.files.schema import Keys
from game.physics.records import Floats

_PLACES = (1 - np.cos(np.linspace(0, np.pi, 41))) / 2  # from the nose
_MOST_STATIONS, _CLOSE_ENOUGH = 12, 0.02  # of its greatest breadth
_BODY_NAME = r"fuse|fuz|body|nacel|boom|pod|hull|rumpf"


def is_plate(piece: Piece, pieces: list[Piece]) -> bool:
    """Whether it stands for a body. AVL's own samples don't mark all those NOWAKE."""
    if "NOWAKE" in piece.part.flags:
        return True
    chord_m, ring = piece.ribs[:, 3].max(), np.allclose(piece.ribs[0, :3], piece.ribs[-1, :3])
    long = chord_m > (np.ptp(piece.ribs[:, 1]) if ring else 3 * piece.length_m)
    if piece.hinges or not (long and _is_named_a_body(piece)):
        return False
    # The middle of a blended wing may be called its body, but the rest carries on from it.
    ends = [each.ribs[end] for each in pieces if not _is_named_a_body(each) for end in (0, -1)]
    return not any(
        np.abs(own - its)[:4].max() < 0.1 * own[3] for own in piece.ribs[[0, -1]] for its in ends
    )


def _is_named_a_body(piece: Piece) -> bool:
    return bool(re.search(_BODY_NAME, piece.part.name.casefold()))


def bodies_of(
    file: AvlFile, plates: list[Piece], length_m: float, decimals: int, notes: Notes
) -> list[tuple[Line, Keys]]:
    shapes: list[tuple[AvlPart, Floats]] = []
    for part in file.parts:
        if part.outline_file and (path := named_file(part.outline_file)):
            shapes.append((part, rings := _from_outline(part, Lines(path), length_m)))
            plane = mirror_plane(file, part)
            if plane is not None and not np.allclose(rings[:, 1], plane * length_m):
                shapes.append((part, rings * (1, -1, 1, 1, 1) + (0, 2 * plane * length_m, 0, 0, 0)))
        elif part.outline_file:
            notes.leave_out(
                f"The body {quoted(part.name)}, since its file "
                f"{quoted(last_part(part.outline_file))} is missing."
            )
    for cluster in clusters(plates, _touch):
        names, rings = listed(quoted(each.part.name) for each in cluster), _from_plates(cluster)
        if np.ptp(rings[:, 0]) < rings[:, 3:].max():
            notes.leave_out(f"{names}, which makes no lift and is too short for a body.")
        else:
            notes.assume(f"A body takes the place of the plates of {names}.")
            shapes.append((cluster[0].part, rings))
    bodies = []
    while shapes:
        part, rings = shapes.pop(0)
        image, slack_m = rings * (1, -1, 1, 1, 1), 0.01 * rings[:, 3:].max()
        twins = [at for at, each in enumerate(shapes) if np.allclose(each[1], image, 0, slack_m)]
        table: Keys = {"name": part.name[:200]}
        if twins:
            del shapes[twins[0]]
            table["mirror"], rings = True, rings if rings[0, 1] > 0 else image
        bodies.append((part.line, table | {"stations": _stations(rings, decimals)}))
    return bodies


def _from_outline(part: AvlPart, lines: Lines, length_m: float) -> Floats:
    """Rows of forward, right, down, width and height."""
    points: list[list[float]] = []
    while lines.next:
        line = lines.take("a point")
        if len(points) > MOST_POINTS:
            raise line.fault(f"is over the limit of {MOST_POINTS} points.")
        if points and line.leading_numbers:
            points.append(line.numbers("x y"))
        elif len(line.leading_numbers) == 2:
            points.append(line.leading_numbers)
    aft, up = np.reshape(points, (-1, 2)).T
    if len(points) < 4 or min(aft[0], aft[-1]) - aft.min() <= 0.8 * np.ptp(aft):
        raise lines.last.fault(
            "a body's outline must run from the tail round the nose and back. It may be cut off."
        )
    # A blunt nose has two foremost points.
    first, last = np.flatnonzero(aft == aft.min())[[0, -1]]
    places = aft.min() + np.ptp(aft) * _PLACES
    one, other = (
        np.interp(places, np.maximum.accumulate(aft[side]), up[side])
        for side in (slice(first, None, -1), slice(last, None))
    )
    centers_m = [
        body_axes_m(part.placed([x, 0, z]), length_m, part.line)
        for x, z in zip(places.tolist(), ((one + other) / 2).tolist(), strict=True)
    ]
    sizes_m = np.abs(np.outer(one - other, part.scale[1:])) * length_m
    return np.hstack([centers_m, sizes_m])[:: 1 if part.scale[0] > 0 else -1]


def _touch(one: Piece, other: Piece) -> bool:
    """Whether the boxes round two plates do."""
    (least_m, most_m), (others_least_m, others_most_m) = _box_m(one), _box_m(other)
    return bool((np.minimum(most_m, others_most_m) >= np.maximum(least_m, others_least_m)).all())


def _box_m(plate: Piece) -> tuple[Floats, Floats]:
    fronts_m, slack_m = plate.ribs[:, :3], 0.1 * plate.length_m
    corners_m = np.vstack([fronts_m, fronts_m - plate.ribs[:, 3:4] * (1, 0, 0)])
    return corners_m.min(axis=0) - slack_m, corners_m.max(axis=0) + slack_m


def _from_plates(plates: list[Piece]) -> Floats:
    """At each place the body reaches as far as they do. Across a lone plate, it is half as deep."""
    ribs = np.vstack(
        [np.linspace(*pair, 33) for plate in plates for pair in pairwise(plate.ribs[:, :4])]
    )
    fronts_m, backs_m = ribs[:, 0], ribs[:, 0] - ribs[:, 3]
    reach_m = np.ptp(ribs[:, 1:3], axis=0)
    rings = []
    for forward_m in fronts_m.max() + (backs_m.min() - fronts_m.max()) * _PLACES:
        outside_m = np.maximum(np.maximum(forward_m - fronts_m, backs_m - forward_m), 0)
        across_m = ribs[outside_m <= outside_m.min() + 1e-9, 1:3]
        sizes_m = np.ptp(across_m, axis=0)
        sizes_m[reach_m < 0.2 * reach_m.max()] = sizes_m.max() / 2
        rings.append([forward_m, *(across_m.min(axis=0) + across_m.max(axis=0)) / 2, *sizes_m])
    return np.array(rings)


def _stations(rings: Floats, decimals: int) -> list[Keys]:
    """The few through which the game's smooth curve passes near them all."""
    rings = rings.round(decimals) + 0.0
    rings = rings[np.diff(rings[:, 0], prepend=np.inf) < -1.5 * 10.0**-decimals]
    kept = sorted({0, int(rings[:, 3:].prod(axis=1).argmax()), len(rings) - 1})
    while 1 < len(kept) < _MOST_STATIONS:
        curve = monotone_cubic(-rings[kept, 0], rings[kept, 1:], -rings[:, 0])
        errors_m = np.abs(curve - rings[:, 1:]).max(axis=1)
        if errors_m.max() <= _CLOSE_ENOUGH * rings[:, 3:].max() + 1e-9:
            break
        kept = sorted({*kept, int(errors_m.argmax())})
    return [
        {"center_m": center_m, "width_m": width_m, "height_m": height_m}
        for *center_m, width_m, height_m in rings[kept].tolist()
    ]
