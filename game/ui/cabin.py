"""The passengers on the HUD: their faces, their comfort, and the bank that they put up with."""

import itertools
import math

from game.missions.comfort import Comfort
from game.ui import prose
from game.ui.canvas import AMBER, DARK, DIM, FAINT, GREEN, PANEL, RED, WHITE, Canvas, Color

_HEIGHT = 50.0
_MOST_FACES, _FACE = 3, 10.0
_UPSET_BY_POINTS = 40.0


def draw_cabin(
    canvas: Canvas, x: float, y: float, width: float, comfort: Comfort, bank_deg: float
) -> None:
    table, left, right = comfort.table, x + 10, x + width - 10
    canvas.box(x, y, width, _HEIGHT, PANEL, radius=8)
    mood = -1.0 if comfort.complaint else max(1 - 2 * (100 - comfort.points) / _UPSET_BY_POINTS, -1)
    faces = min(max(len(table.names), 1), _MOST_FACES)
    for seat in range(faces):
        _face(canvas, left + _FACE + 22 * seat, y + 15, mood)
    words, after = f"Comfort {comfort.points:.0f}", left + 22 * faces + 4
    canvas.text(right, y + 15, words, 14, WHITE, "right")
    room = right - after - canvas.text_width(words, 14) - 6
    canvas.text(after, y + 15, prose.shortened(canvas, ", ".join(table.names), 12, room), 12, DIM)

    share = abs(bank_deg) / table.bank_deg
    ink = RED if share > 1 else AMBER if share > 0.8 else GREEN
    canvas.text(left, y + 38, "BANK", 10, DIM)
    words = f"{abs(bank_deg):.0f}° of {table.bank_deg:.0f}°"
    canvas.text(right, y + 38, words, 12, WHITE if ink is GREEN else ink, "right")
    reach = (width - 130) / 2
    middle = left + 38 + reach
    canvas.box(middle - reach, y + 36, 2 * reach, 4, FAINT, radius=2)
    for side in (-1, 1):
        canvas.box(middle + side * 0.8 * reach - 1, y + 32, 2, 12, DIM)
    canvas.circle(middle + math.copysign(min(0.8 * share, 1), bank_deg) * reach, y + 38, 5, ink)


def _face(canvas: Canvas, x: float, y: float, mood: float) -> None:
    """`mood` runs from -1, a frown, to 1, a smile."""
    skin: Color = GREEN if mood > 0.3 else AMBER if mood > -0.5 else RED
    canvas.circle(x, y, _FACE, skin)
    for side in (-1, 1):
        canvas.circle(x + 3.6 * side, y - 2.8, 1.5, DARK)
    mouth = [(x + 5 * at, y + 4 + 3 * mood * (0.5 - at * at)) for at in (-1, -0.5, 0, 0.5, 1)]
    for start, end in itertools.pairwise(mouth):
        canvas.line(*start, *end, DARK, 1.5)
