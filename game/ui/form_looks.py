"""A form's rows, and how each kind is drawn."""

from collections.abc import Callable, Hashable
from typing import Literal, NamedTuple

from game.ui import prose
from game.ui.canvas import AMBER, DARK, DIM, FAINT, WHITE, Canvas, Color, faded
from game.ui.menu import Box

ROW, ARROW = 24.0, 17.0
PLATE: Color = (0.045, 0.07, 0.105, 1.0)
MUTED: Color = (0.56, 0.64, 0.73, 1.0)
_WELL: Color = (1.0, 1.0, 1.0, 0.08)
_VALUE_WIDTH = 112.0


class Row(NamedTuple):
    name: Hashable  # by which it is known from frame to frame
    label: str
    choose: Callable[[], object] | None = None
    look: Literal["item", "field", "button", "heading"] = "item"
    value: str = ""
    about: str = ""
    change: Callable[[int], object] | None = None  # by a step down or up
    scrub: Callable[[int], object] | None = None  # by steps from where a drag began
    chosen: bool = False
    enabled: bool = True
    indent: float = 0.0
    swatch: Color | None = None
    muted: bool = False  # its value


def value_box(box: Box) -> Box:
    return Box(box.x + box.width - _VALUE_WIDTH - 4, box.y + 2, _VALUE_WIDTH, box.height - 4)


def draw_row(
    canvas: Canvas, box: Box, row: Row, pointed: bool, focused: bool, typed: tuple[str, bool] | None
) -> None:
    """`typed` is the text so far, and whether it is all selected."""
    inner, y = Box(box.x + 1, box.y + 1, box.width - 2, box.height - 2), box.y + box.height / 2
    ink, pointed = DARK if row.chosen else WHITE if row.enabled else FAINT, pointed and row.enabled
    if row.chosen:
        canvas.box(*inner, AMBER, 5)
    if row.look == "button" or (pointed and row.look == "item"):
        canvas.box(*inner, faded(WHITE, 0.1 + 0.12 * pointed * (row.look == "button")), 5)
    if row.look == "heading":
        canvas.text(box.x + 8, y + 3, row.label.upper(), 10, MUTED)
    elif row.look == "button":
        label = prose.shortened(canvas, row.label, 13, box.width - 8)
        canvas.text(box.x + box.width / 2, y, label, 13, ink, "center")
    else:
        room = box.width - 16 - row.indent - (_VALUE_WIDTH - 4) * (row.look == "field")
        label = prose.shortened(
            canvas, row.label, 13, room - 14 * bool(row.swatch and not row.value)
        )
        canvas.text(box.x + 8 + row.indent, y, label, 13, DIM if row.look == "field" else ink)
        if row.look == "field":
            _draw_value(canvas, value_box(box), row, pointed or focused, typed)
        elif row.swatch:
            canvas.circle(box.x + box.width - 13, y, 5, row.swatch)
    if focused:
        canvas.box(*box, WHITE, 6, outline=1.5)


def _draw_value(
    canvas: Canvas, box: Box, row: Row, lit: bool, typed: tuple[str, bool] | None
) -> None:
    x, y = box.x + box.width / 2, box.y + box.height / 2
    canvas.box(*box, WHITE if typed else faded(WHITE, 0.17) if lit else _WELL, 4)
    if typed:
        text = typed[0]
        while canvas.text_width(text, 13) > box.width - 12:
            text = text[1:]
        width = canvas.text_width(text, 13)
        if typed[1]:
            canvas.box(box.x + 4, box.y + 2, width + 3, box.height - 4, AMBER, 2)
        canvas.text(box.x + 5, y, text, 13, DARK)
        canvas.box(box.x + 6 + width, box.y + 3, 1, box.height - 6, DARK)
        return
    if row.swatch:
        canvas.box(box.x + 3, box.y + 3, 14, box.height - 6, row.swatch, 3)
    if row.change:
        for at, sign in ((box.x + ARROW / 2, "−"), (box.x + box.width - ARROW / 2, "+")):
            canvas.text(at, y, sign, 14, WHITE if lit else FAINT, "center")
    room = box.width - 2 * (ARROW if row.change or row.swatch else 4)
    words = prose.shortened(canvas, row.value, 13, room)
    canvas.text(x, y, words, 13, MUTED if row.muted else WHITE, "center")


def draw_scroll_bar(canvas: Canvas, area: Box, start: float, share: float) -> None:
    x = area.x + area.width + 1
    canvas.box(x, area.y, 3, area.height, faded(FAINT, 0.4), 1.5)
    canvas.box(x, area.y + start * area.height, 3, share * area.height, MUTED, 1.5)
