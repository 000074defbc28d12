"""Menus: a stack of pages, each a list at the left with a card beside it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

from game.controls.devices import Press
from game.controls.labels import KEY_CLOSES, KEY_OPENS, Labels
from game.controls.navigation import Move
from game.ui import prose
from game.ui.canvas import AMBER, DARK, DIM, FAINT, WHITE, Canvas, Color, faded

T = TypeVar("T")
Point = tuple[float, float]
MenuSound = Literal["move", "choose", "back"]

WIDTH = 350.0
_EDGE, _ROW, _TALL_ROW = 24.0, 30.0, 46.0
_LOCKED: Color = (0.56, 0.62, 0.7, 1.0)
_BACKDROP: Color = (0.03, 0.06, 0.1, 0.86)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.x <= self.width and 0 <= point[1] - self.y <= self.height


Card = Callable[[Canvas, Box], None]


class Item(NamedTuple):
    label: str
    choose: Callable[[], object] | None = None
    value: str = ""
    about: str = ""
    change: Callable[[int], object] | None = None  # by a step to the left or right
    card: Card | None = None
    tint: Color = DIM  # of the value
    note: str = ""  # a second line, in a tall row
    emblem: Card | None = None  # drawn at the left of a tall row
    badge: Card | None = None  # drawn at the right
    locked: bool = False


def choice(
    label: str,
    options: Sequence[tuple[T, str]],
    now: T,
    take: Callable[[T], object],
    about: str = "",
) -> Item:
    """One of several values, each with its words."""
    index = next((index for index, (value, _) in enumerate(options) if value == now), 0)

    def change(step: int) -> None:
        take(options[(index + step) % len(options)][0])

    return Item(label, lambda: change(1), options[index][1], about, change)


def switch(label: str, now: bool, take: Callable[[bool], object], about: str = "") -> Item:
    return choice(label, ((False, "Off"), (True, "On")), now, take, about)


def slider(
    label: str,
    now: float,
    limits: tuple[float, float, float],
    words: str,
    take: Callable[[float], object],
    about: str = "",
) -> Item:
    """`limits` are the least, the most and the step."""

    def change(step: int) -> None:
        take(round(min(max(now + step * limits[2], limits[0]), limits[1]), 6))

    return Item(label, None, words, about, change)


@dataclass
class Page:
    title: str
    items: Callable[[], list[Item]]
    words: str = ""
    card: Card | None = None
    closable: bool = True
    # While it waits for a control to be moved. It takes each press, and returns whether it used it.
    listen: Callable[[Press], bool] | None = None
    tick: Callable[[float], None] | None = None
    focus: int = 0
    first: int = 0  # the row at the top of a long list
    title_size: float = 28.0
    tall: bool = False  # its rows


class Menu:
    def __init__(self, sound: Callable[[MenuSound], None]) -> None:
        self._sound = sound
        self.pages: list[Page] = []
        self.boxes: dict[int, Box] = {}  # of the rows in sight

    def __bool__(self) -> bool:
        return bool(self.pages)

    def open(self, page: Page) -> None:
        self.pages.append(page)
        self.boxes = {}

    def back(self) -> None:
        if self.pages and self.pages[-1].closable:
            self._sound("back")
            self.pages.pop()
            self.boxes = {}

    def close(self) -> None:
        self.pages, self.boxes = [], {}

    def items(self) -> list[Item]:
        page = self.pages[-1]
        last = [Item("Back", self.back)] if page.closable and len(self.pages) > 1 else []
        items = page.items() + last
        page.focus = min(page.focus, len(items) - 1)
        return items

    def move(self, move: Move) -> None:
        page, items = self.pages[-1], self.items()
        item = items[page.focus]
        if move in ("up", "down"):
            self._focus((page.focus + (1 if move == "down" else -1)) % len(items))
        elif move == "back":
            self.back()
        elif move == "choose" and item.choose:
            if item.choose != self.back:  # which has its own
                self._sound("choose")
            item.choose()
        elif move != "choose" and item.change:
            item.change(1 if move == "right" else -1)
            self._sound("move")  # afterward, so that a new volume is heard

    def _focus(self, row: int) -> None:
        if row != self.pages[-1].focus:
            self.pages[-1].focus = row
            self._sound("move")

    def point(self, point: Point, click: bool) -> None:
        for index, box in list(self.boxes.items()):
            if box.holds(point):
                self._focus(index)
                if click and self.items()[self.pages[-1].focus].change:
                    self.move("left" if point[0] < box.x + box.width - 88 else "right")
                elif click:
                    self.move("choose")
                return

    def scroll(self, rows: int) -> None:
        self._focus(min(max(self.pages[-1].focus + rows, 0), len(self.items()) - 1))

    def draw(self, canvas: Canvas, labels: Labels) -> None:
        page, items, inner = self.pages[-1], self.items(), WIDTH - 2 * _EDGE
        canvas.box(0, 0, WIDTH, canvas.height + 1, _BACKDROP)
        size = page.title_size
        canvas.text(_EDGE, 16 + size, prose.shortened(canvas, page.title, size, inner), size)
        canvas.box(_EDGE, 22 + 1.6 * size, 44, 3, AMBER, radius=1.5)
        top = 38 + 1.6 * size
        if page.words:
            lines = prose.lay_out(canvas, labels.fill(page.words), 14, inner)[:11]
            top = prose.draw_lines(canvas, _EDGE, top + 8, lines, 14, DIM)
        self._draw_rows(canvas, page, items, top)

        item, (choose, back) = items[page.focus], labels.menu_keys()
        keys = ([(choose, "choose")] if item.choose else []) + (
            [("← →", "change")] if item.change else []
        )
        foot = "   ".join(
            f"{KEY_OPENS}{key}{KEY_CLOSES} {does}"
            for key, does in keys + ([(back, "back")] if page.closable else [])
        )
        prose.draw_lines(
            canvas, _EDGE, canvas.height - 20, prose.lay_out(canvas, foot, 11, 999), 11, DIM
        )

        area = Box(
            WIDTH + _EDGE,
            _EDGE,
            min(canvas.width - WIDTH - 2 * _EDGE, 620),
            canvas.height - 2 * _EDGE,
        )
        if item.about:
            lines = prose.lay_out(canvas, labels.fill(item.about), 15, area.width - 36)[:9]
            height = 15 * prose.LEADING * len(lines) + 22
            area = area._replace(height=area.height - height - 12)
            canvas.box(
                area.x, canvas.height - _EDGE - height, area.width, height, _BACKDROP, radius=10
            )
            prose.draw_lines(canvas, area.x + 18, canvas.height - _EDGE - height + 22, lines, 15)
        if card := item.card or page.card:
            card(canvas, area)

    def _draw_rows(self, canvas: Canvas, page: Page, items: list[Item], top: float) -> None:
        row = _TALL_ROW if page.tall else _ROW
        room = max(int((canvas.height - 40 - top) / row), 1)
        page.first = min(
            max(page.first, page.focus + 1 - room), page.focus, max(len(items) - room, 0)
        )
        shown = range(page.first, min(page.first + room, len(items)))
        self.boxes = {
            index: Box(_EDGE - 10, top + row * (index - page.first), WIDTH - 2 * _EDGE + 20, row)
            for index in shown
        }
        for index, box in self.boxes.items():
            _draw_row(canvas, box, items[index], index == page.focus)
        if len(items) > room:
            each = room * row / len(items)
            canvas.box(WIDTH - 9, top, 3, room * row, faded(FAINT, 0.5), radius=1.5)
            canvas.box(WIDTH - 9, top + each * page.first, 3, each * room, DIM, radius=1.5)


def _draw_row(canvas: Canvas, box: Box, item: Item, focused: bool) -> None:
    left, right, y = _EDGE, WIDTH - _EDGE, box.y + box.height / 2
    ink, tint = (
        (DARK, DARK) if focused else (_LOCKED, _LOCKED) if item.locked else (WHITE, item.tint)
    )
    if focused:
        canvas.box(box.x, box.y + 1, box.width, box.height - 2, WHITE, radius=6)
    if item.emblem:
        item.emblem(canvas, Box(box.x + 4, box.y + 5, 60, box.height - 10))
        left = box.x + 74
    if item.badge:
        item.badge(canvas, Box(right - 22, y - 11, 22, 22))
        right -= 28
    if item.note:
        note, dim = (
            prose.shortened(canvas, item.note, 12, right - left),
            _LOCKED if item.locked else DIM,
        )
        canvas.text(left, y + 10, note, 12, faded(DARK, 0.8) if focused else dim)
        y -= 8
    if item.change:
        for x, sign in ((right - 156, "‹"), (right - 2, "›")):
            canvas.text(x, y - 2, sign, 22, ink if focused else FAINT, "center")
        canvas.text(right - 79, y, prose.shortened(canvas, item.value, 14, 140), 14, tint, "center")
        right -= 170
    elif item.value:
        value = prose.shortened(canvas, item.value, 13, 150)
        canvas.text(right, y, value, 13, tint, "right")
        right -= canvas.text_width(value, 13) + 8
    canvas.text(left, y, prose.shortened(canvas, item.label, 16, right - left), 16, ink)


def draw_card(canvas: Canvas, area: Box, height: float) -> None:
    canvas.box(area.x, area.y, area.width, height, _BACKDROP, radius=10)
