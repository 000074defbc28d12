"""A barn that is open at both ends."""

import numpy as np

from game.render.resources.houses import WHITE, Roof, kit_for
from game.render.resources.patterns import Pattern
from game.render.resources.shapes import Kit
from game.world.structures import BARN_DOOR_M, Structure

_BOARDS, _INSIDE, _BEAM = (0.42, 0.05, 0.03), (0.2, 0.12, 0.06), (0.1, 0.06, 0.03)
_STONE, _TIN, _LAMP = (0.36, 0.34, 0.3), (0.3, 0.32, 0.34), (3.0, 2.1, 1.05)
_LIT_INSIDE = -0.9  # a floodlight, as props.glsl reads it


def build_barn(structure: Structure) -> list[Kit]:
    """Its body, its trim and its lamps. Nothing drawn narrows the way through."""
    loft, (wide_m, high_m) = structure.solids[-1:], BARN_DOOR_M
    floor_m = float(loft["bottom_m"][0]) - high_m
    body, trim, lamps = kits = [kit_for(loft, structure.place_m, floor_m) for _ in range(3)]
    (x, y), gable_m = loft["half_m"][0].tolist(), float(loft["gable_m"][0])
    eaves_m, foot_m = float(loft["top_m"][0]) - floor_m, -10.0
    roof, door = Roof(x, y, eaves_m, gable_m), wide_m / 2
    roof.cover(body, _TIN, Pattern.SHEET)
    roof.edge(trim, _TIN)
    body.box((-1.5, 1.5), (-1.2, 1.2), (eaves_m + gable_m - 1, eaves_m + gable_m + 0.9), WHITE)
    body.marked(_LIT_INSIDE).patch((-x, x), (door, -door), high_m, _INSIDE, Pattern.SHEET)
    for turn_deg in (90, 270):
        side, details = body.at(turn_deg=turn_deg), trim.at(turn_deg=turn_deg)
        side.wall(y, (-x, x), (foot_m, 1.4), _STONE, Pattern.ROCK)
        side.wall(y, (-x, x), (1.4, eaves_m), _BOARDS, Pattern.SHEET)
        side.marked(_LIT_INSIDE).wall(door, (x, -x), (foot_m, high_m), _INSIDE, Pattern.SHEET)
        for at_m in np.linspace(1 - x, x - 1, 6).tolist():
            details.box((door - 0.1, door), (at_m - 0.25, at_m + 0.25), (foot_m, high_m), _BEAM)
            details.box(
                (0, door), (at_m - 0.25, at_m + 0.25), (high_m - 0.1, high_m), _BEAM, faces=6
            )
        for at_m in (-0.6 * x, 0.0, 0.6 * x):
            details.box((y, y + 0.06), (at_m - 1.3, at_m + 1.3), (4.3, 6.7), WHITE, faces=6)
            pane = (at_m - 1.1, at_m + 1.1), (4.5, 6.5)
            details.wall(y + 0.1, *pane, WHITE, Pattern.GLAZING, ((0, 2), (0, 1)))
    for turn_deg in (0, 180):
        end, details = body.at(turn_deg=turn_deg), trim.at(turn_deg=turn_deg)
        gable = [(x, -y, eaves_m), (x, y, eaves_m), (x, 0, eaves_m + gable_m)]
        end.face(gable, _BOARDS, Pattern.SHEET)
        # A white frame shows the opening from far off.
        end.wall(x, (-y, y), (high_m, eaves_m), WHITE, Pattern.PLAIN)
        for y_m in ((-y, -door), (door, y)):
            end.wall(x, y_m, (foot_m, high_m), WHITE, Pattern.PLAIN)
        hatch_m = [
            (x + 0.05, 1.8 * at, eaves_m + up) for at, up in ((-1, 0.9), (1, 0.9), (1, 4), (-1, 4))
        ]
        for first, second in ((0, 1), (1, 2), (2, 3), (3, 0), (0, 2), (1, 3)):
            details.rod(hatch_m[first], hatch_m[second], 0.12, WHITE)
        lamps.at(turn_deg=turn_deg).halo((x + 0.6, 0, eaves_m + 0.4), 1.8, _LAMP)
    return kits
