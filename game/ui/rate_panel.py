"""The physics rate, the stepping, and where this aircraft starts to jitter."""

import math
from collections.abc import Sequence
from itertools import pairwise

from game.choices import Stepping
from game.physics.records import STEPPING_CODES
from game.physics.step import AVERAGED_LIMIT, LIMITS
from game.ui.canvas import AMBER, DIM, FAINT, GREEN, PANEL, RED, WHITE, Canvas, Color
from game.ui.hud import MARGIN, PANEL_WIDTH

TRACE_STEPS = 40
_JITTERS_FROM = {"plain": 1.0, "adams-bashforth": 0.67}


def verdict(rate_hz: float, stepping: Stepping, damping_per_s: float) -> tuple[str, Color]:
    z = damping_per_s / rate_hz
    if stepping != "auto" and z > LIMITS[STEPPING_CODES[stepping]]:
        return "unstable", RED
    return ("jitters", AMBER) if z > _JITTERS_FROM.get(stepping, math.inf) else ("smooth", GREEN)


def draw_rate_panel(
    canvas: Canvas,
    rate_hz: float,
    stepping: Stepping,
    damping_per_s: float,
    roll_rates_rad_s: Sequence[float],
) -> None:
    x, y = MARGIN + 10, MARGIN
    canvas.box(MARGIN, MARGIN, PANEL_WIDTH, 102, PANEL, radius=8)
    canvas.text(x, y + 16, f"{rate_hz:g} Hz  {stepping.replace('adams-bashforth', 'Adams')}", 17)
    word, color = verdict(rate_hz, stepping, damping_per_s)
    canvas.text(MARGIN + PANEL_WIDTH - 10, y + 16, word, 14, color, "right")
    canvas.text(x, y + 37, f"At this speed, plain jitters below {damping_per_s:.0f} Hz", 12, DIM)
    failing_hz = damping_per_s / AVERAGED_LIMIT
    canvas.text(x, y + 52, f"and averaged holds down to {math.ceil(failing_hz)} Hz", 12, DIM)

    canvas.text(x, y + 74, "ROLL", 10, DIM)
    canvas.text(x, y + 86, "RATE", 10, DIM)
    left, step = x + 32, (PANEL_WIDTH - 52) / (TRACE_STEPS - 1)
    canvas.line(left, y + 80, left + step * (TRACE_STEPS - 1), y + 80, FAINT, 1)
    zoom = 16 / max([0.1, *map(abs, roll_rates_rad_s)])
    points = [(left + i * step, y + 80 - zoom * rate) for i, rate in enumerate(roll_rates_rad_s)]
    for start, end in pairwise(points):
        canvas.line(*start, *end, WHITE, 1.3)
