"""Dialogs, help and notices."""

from collections.abc import Sequence
from typing import NamedTuple

from game.ui.canvas import AMBER, DARK, DIM, FAINT, PANEL, WHITE, Canvas, faded
from game.ui.hud import MARGIN, PANEL_WIDTH

Point = tuple[float, float]


class Choice(NamedTuple):
    action: str
    label: str
    key: str


class Button(NamedTuple):
    action: str
    x: float
    y: float
    width: float
    height: float

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.x <= self.width and 0 <= point[1] - self.y <= self.height


def draw_dialog(
    canvas: Canvas, title: str, message: str, choices: Sequence[Choice], pointer: Point
) -> list[Button]:
    """It sits high, to leave the aircraft in sight."""
    width, gap = 440.0, 8.0
    lines = canvas.wrap(message, 14, width - 40)
    x, y = (canvas.width - width) / 2, 126.0 if canvas.width < 960 else 70.0
    row = y + 50 + 19 * len(lines) + (6 if lines else 0)
    canvas.box(x, y, width, row - y + (46 if choices else 0), DARK, radius=10)
    canvas.text(canvas.width / 2, y + 26, title, 24, WHITE, "center")
    for index, line in enumerate(lines):
        canvas.text(canvas.width / 2, y + 56 + 19 * index, line, 14, DIM, "center")
    each = (width - 28 + gap) / max(len(choices), 1)
    buttons = []
    for index, choice in enumerate(choices):
        button = Button(choice.action, x + 14 + index * each, row, each - gap, 32)
        canvas.box(*button[1:], faded(FAINT, 1 if button.holds(pointer) else 0.4), radius=6)
        text_width = canvas.text_width(f"{choice.key}  {choice.label}", 14)
        left = button.x + (button.width - text_width) / 2
        canvas.text(left, row + 16, choice.key, 14, AMBER)
        canvas.text(left + text_width, row + 16, choice.label, 14, WHITE, "right")
        buttons.append(button)
    return buttons


def draw_help(canvas: Canvas, rows: Sequence[tuple[str, str, str]], device: str, foot: str) -> None:
    """Each row is what it does, its keys, and its place on the device."""
    width, height = 560.0, 100 + 21 * len(rows)
    x, y = (canvas.width - width) / 2, (canvas.height - height) / 2
    canvas.box(x, y, width, height, DARK, radius=10)
    canvas.text(x + 24, y + 30, "Controls", 24)
    canvas.text(x + 236, y + 34, "KEYBOARD", 11, DIM)
    canvas.text(x + 366, y + 34, device.upper(), 11, DIM)
    for index, (meaning, keys, on_device) in enumerate(rows):
        row = y + 64 + 21 * index
        if index % 2 == 0:
            canvas.box(x + 14, row - 10.5, width - 28, 21, faded(FAINT, 0.2), radius=4)
        canvas.text(x + 24, row, meaning, 14)
        canvas.text(x + 236, row, keys, 14, AMBER)
        canvas.text(x + 366, row, on_device, 14, DIM)
    canvas.text(canvas.width / 2, y + height - 24, foot, 13, DIM, "center")


def draw_notice(canvas: Canvas, text: str, strength: float) -> None:
    """At the bottom, between the HUD's panels."""
    lines = canvas.wrap(text, 14, canvas.width - 2 * (MARGIN + PANEL_WIDTH + 18))
    for index, line in enumerate(lines):
        y = canvas.height - MARGIN - 13 - 26 * (len(lines) - 1 - index)
        canvas.pill(
            canvas.width / 2, y, line, 14, faded(WHITE, strength), faded(DARK, 0.8 * strength)
        )


def draw_file_error(canvas: Canvas, message: str) -> None:
    """It stays until the file is mended."""
    width, x, y = 600.0, canvas.width / 2 - 300, 108.0
    lines = [line for part in message.split("\n") for line in canvas.wrap(part, 13, width - 28)]
    lines = [*lines[:6], "… and more; `chandelle check` lists it all"] if len(lines) > 7 else lines
    canvas.box(x, y, width, 42 + 17 * len(lines), DARK, radius=10)
    canvas.text(x + 14, y + 18, "Not reloaded: the old aircraft flies on", 15, AMBER)
    for index, line in enumerate(lines):
        canvas.text(x + 14, y + 41 + 17 * index, line, 13)


def draw_corner_hint(canvas: Canvas, text: str) -> None:
    x = canvas.width - MARGIN - canvas.text_width(text, 12) / 2 - 8.4
    canvas.pill(x, MARGIN + 11, text, 12, WHITE, PANEL)
