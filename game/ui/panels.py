"""Help, notices and other small panels."""

import math
from itertools import pairwise

from game.controls.devices import Device
from game.controls.labels import HELP, Labels
from game.ui import prose
from game.ui.canvas import AMBER, DARK, DIM, FAINT, PANEL, WHITE, Canvas, faded, kept
from game.ui.hud import MARGIN, PANEL_WIDTH
from game.ui.menu import WIDTH, Box, draw_card


def draw_help(canvas: Canvas, area: Box, labels: Labels, device: Device | None) -> None:
    draw_card(canvas, area, area.height)
    each = min((area.height - 44) / len(HELP), 24)
    columns = area.x + 18, area.x + 0.38 * area.width, area.x + 0.67 * area.width
    for x, words in zip(
        columns[1:], ("KEYBOARD", device.name.upper() if device else ""), strict=True
    ):
        canvas.text(x, area.y + 18, prose.shortened(canvas, words, 10, 0.3 * area.width), 10, DIM)
    for index, (meaning, actions) in enumerate(HELP):
        y = area.y + 32 + each * (index + 0.5)
        if index % 2 == 0:
            canvas.box(
                area.x + 10, y - each / 2, area.width - 20, each, faded(FAINT, 0.2), radius=4
            )
        canvas.text(columns[0], y, meaning, 13)
        canvas.text(columns[1], y, labels.on(None, *actions), 13, AMBER)
        if device:
            canvas.text(columns[2], y, labels.on(device, *actions), 13, DIM)


def draw_notice(canvas: Canvas, text: str, strength: float, over_menu: bool) -> None:
    """At the bottom, between the HUD's panels."""
    width = canvas.width - 2 * (MARGIN + PANEL_WIDTH + 8)
    if over_menu:
        prose.draw_plate(
            canvas,
            canvas.height - 96,
            text,
            14,
            canvas.width - WIDTH - 48,
            strength,
            True,
            WIDTH / 2,
        )
    else:
        bottom = canvas.height - MARGIN - canvas.foot_px / canvas.scale
        prose.draw_plate(canvas, bottom, text, 14, width, strength, upward=True)


def draw_problem(canvas: Canvas, title: str, message: str, beside_menu: bool = False) -> None:
    left = WIDTH if beside_menu else 0.0
    width = min(canvas.width - left - 48, 600)
    x, y = (canvas.width + left - width) / 2, 108.0
    lines = prose.lay_out(canvas, message[:1500], 13, width - 28)
    if len(lines) > 8:
        lines = lines[:7] + prose.lay_out(canvas, "… and more", 13, width)
    canvas.box(x, y, width, 42 + 13 * prose.LEADING * len(lines), DARK, radius=10)
    canvas.text(x + 14, y + 18, title, 15, AMBER)
    prose.draw_lines(canvas, x + 14, y + 41, lines, 13)


def draw_corner_button(canvas: Canvas, text: str) -> list[Box]:
    """Returns a box for each key in it, with the words that follow that key."""
    return _draw_button(canvas, canvas.width - MARGIN, MARGIN, text)


@kept
def _draw_button(canvas: Canvas, right: float, y: float, text: str) -> list[Box]:
    line = prose.lay_out(canvas, text, 11, math.inf)[0]
    left = right - prose.width_of(line) - 14
    canvas.box(left, y, right - left, 25, PANEL, radius=6)
    prose.draw_lines(canvas, left + 7, y + 12.5, [line], 11, WHITE)
    keys = [
        left + 4 + prose.width_of(line[:at]) for at, (_, is_key, _) in enumerate(line) if is_key
    ]
    return [Box(start, y, end - start, 25) for start, end in pairwise([left, *keys[1:], right])]
