"""Sentences that wrap, with keys drawn as keys."""

import re

from game.controls.labels import KEY_CLOSES, KEY_OPENS
from game.ui.canvas import AMBER, DARK, WHITE, Align, Canvas, Color, faded

LEADING = 1.45

Line = list[tuple[str, bool, float]]  # words, whether they are a key, and their width


def lay_out(canvas: Canvas, text: str, size: float, width: float) -> list[Line]:
    lines: list[Line] = []
    for paragraph in text.split("\n"):
        line: Line = []
        for word in re.findall(
            rf"{KEY_OPENS}[^{KEY_CLOSES}]*{KEY_CLOSES}|\s?[^\s{KEY_OPENS}]{{1,40}}|\s", paragraph
        ):
            is_key, word = word.startswith(KEY_OPENS), word.strip(KEY_OPENS + KEY_CLOSES)
            needed = canvas.text_width(word, size) + 0.7 * size * is_key
            if line and width_of(line) + needed > width:
                lines.append(line)
                line, word = [], word.lstrip()
            if line and not (is_key or line[-1][1]):
                word = line.pop()[0] + word
            line.append((word, is_key, canvas.text_width(word, size) + 0.7 * size * is_key))
        lines.append(line)
    return lines


def width_of(line: Line) -> float:
    return sum(width for _, _, width in line)


def draw_lines(
    canvas: Canvas,
    x: float,
    y: float,
    lines: list[Line],
    size: float,
    color: Color = WHITE,
    align: Align = "left",
) -> float:
    """`y` is the middle of the first line. Returns the middle of the next."""
    for line in lines:
        left = x - width_of(line) * {"left": 0, "center": 0.5, "right": 1}[align]
        for words, is_key, width in line:
            if is_key:
                canvas.box(
                    left, y - 0.64 * size, width, 1.28 * size, faded(AMBER, color[3]), 0.25 * size
                )
            canvas.text(
                left + 0.35 * size * is_key,
                y,
                words,
                size,
                faded(DARK, color[3]) if is_key else color,
            )
            left += width
        y += LEADING * size
    return y


def draw_plate(
    canvas: Canvas,
    y: float,
    text: str,
    size: float,
    width: float,
    strength: float = 1.0,
    upward: bool = False,
    shift: float = 0.0,
) -> float:
    """Centered, on a dark plate whose top, or bottom, is at `y`. Returns the plate's height."""
    lines = lay_out(canvas, text, size, width - 1.6 * size)[:12]
    wide, high = max(map(width_of, lines)) + 1.6 * size, (LEADING * len(lines) + 0.7) * size
    top = y - high * upward
    canvas.box(
        (canvas.width - wide) / 2 + shift,
        top,
        wide,
        high,
        faded(DARK, 0.9 * min(strength, 1)),
        0.5 * size,
    )
    draw_lines(
        canvas,
        canvas.width / 2 + shift,
        top + 1.07 * size,
        lines,
        size,
        faded(WHITE, strength),
        "center",
    )
    return high


def shortened(canvas: Canvas, text: str, size: float, width: float) -> str:
    text = " ".join(text[:120].split())
    while len(text) > 1 and canvas.text_width(text, size) > width:
        text = text[:-2] + "…"
    return text
