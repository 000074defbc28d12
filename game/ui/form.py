"""Rows and buttons that are laid out anew each frame, and worked by mouse, keys or gamepad."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from game.controls.navigation import Move
from game.ui.canvas import Canvas, Color
from game.ui.form_looks import ARROW, ROW, Row, draw_row, draw_scroll_bar, value_box
from game.ui.menu import Box, MenuSound, Point

_SCRUB = 5.0  # of the pointer's travel, for one step
_POPUP_WIDTH = 210.0
_POPUP: Color = (0.13, 0.18, 0.25, 1.0)
_LONGEST_ENTRY = 500


class Spot(NamedTuple):
    group: str
    row: Row
    box: Box | None  # None while it is scrolled out of sight


@dataclass
class Entry:
    """Text that is being typed into a row."""

    name: Hashable
    text: str
    take: Callable[[str], bool]  # returns whether it was accepted
    fresh: bool = True  # the first letter replaces it all

    def write(self, letters: str) -> None:
        kept = "" if self.fresh else self.text
        self.text, self.fresh = (kept + " ".join(letters.splitlines()))[:_LONGEST_ENTRY], False

    def rub_out(self) -> None:
        self.text, self.fresh = "" if self.fresh else self.text[:-1], False


class Form:
    def __init__(self, sound: Callable[[MenuSound], None]) -> None:
        self._sound = sound
        self.spots: list[Spot] = []
        self.pointer: Point = -1.0, -1.0
        self.focus: Hashable = None
        self.by_keys = False  # the focus shows only then
        self.entry: Entry | None = None
        self.popup: tuple[Box, list[Row], Hashable] | None = None  # and the focus to go back to
        self._covers: list[tuple[str, Box]] = []
        self._firsts: dict[str, int] = {}
        self._held: tuple[Spot, float, bool] | None = None  # from where, and whether it has moved
        self._drawn: list[Spot] = []

    def begin(self) -> None:
        self._drawn, self._covers = [], []

    def cover(self, box: Box, group: str = "") -> None:
        """A panel, through which no click goes."""
        self._covers.append((group, box))

    def button(self, canvas: Canvas, box: Box, group: str, row: Row) -> None:
        self._drawn.append(spot := Spot(group, row, box))
        entry = self.entry if self.entry and self.entry.name == row.name else None
        pointed = self._reachable(spot) and not self.by_keys and box.holds(self.pointer)
        focused = self.by_keys and self.focus == row.name
        draw_row(canvas, box, row, pointed, focused, (entry.text, entry.fresh) if entry else None)

    def rows(self, canvas: Canvas, area: Box, group: str, rows: Sequence[Row]) -> None:
        """A list that scrolls."""
        self.cover(area, group)
        room, first = max(int(area.height / ROW), 1), self._firsts.get(group, 0)
        names = [row.name for row in rows]
        if self.by_keys and self.focus in names:
            first = min(max(first, names.index(self.focus) + 1 - room), names.index(self.focus))
        self._firsts[group] = first = max(min(first, len(rows) - room), 0)
        for at, row in enumerate(rows):
            if first <= at < first + room:
                box = Box(area.x, area.y + ROW * (at - first), area.width, ROW)
                self.button(canvas, box, group, row)
            else:
                self._drawn.append(Spot(group, row, None))
        if len(rows) > room:
            draw_scroll_bar(canvas, area, first / len(rows), room / len(rows))

    def reveal(self, group: str, row: int) -> None:
        self._firsts[group] = max(row - 4, 0)

    def end(self, canvas: Canvas) -> None:
        if self.popup:
            anchor, rows, _ = self.popup
            height = ROW * min(len(rows), int((canvas.height - 70) / ROW))
            x = max(min(anchor.x, canvas.width - _POPUP_WIDTH - 12), 12)
            under = anchor.y + anchor.height + 6
            y = anchor.y - height - 6 if anchor.y > 0.7 * canvas.height else under
            y = max(min(y, canvas.height - height - 14), 14)
            canvas.box(x - 8, y - 6, _POPUP_WIDTH + 16, height + 16, (0, 0, 0, 0.35), 10)
            canvas.box(x - 6, y - 6, _POPUP_WIDTH + 12, height + 12, _POPUP, 8)
            self.rows(canvas, Box(x, y, _POPUP_WIDTH, height), "popup", rows)
        self.spots = self._drawn

    def open_popup(self, rows: list[Row]) -> None:
        """Under the row that was just chosen."""
        anchor = next((each.box for each in self.spots if each.row.name == self.focus), None)
        self.popup = anchor or Box(*self.pointer, 0, 0), rows, self.focus
        at = next((at for at, row in enumerate(rows) if row.chosen), 0)
        self.focus = rows[at].name
        self.reveal("popup", at)

    def close_popup(self) -> None:
        if self.popup:
            self.focus, self.popup = self.popup[2], None

    def finish_entry(self) -> bool:
        entry, self.entry = self.entry, None
        if entry and not entry.fresh and not entry.take(entry.text):
            self.entry, entry.fresh = entry, True
        return not self.entry

    @property
    def attended(self) -> Row | None:
        """The row under the pointer, or with the focus."""
        spot = self._focused() if self.by_keys else self._at(self.pointer)
        return spot and spot.row

    @property
    def scrubbing(self) -> bool:
        return bool(self._held and self._held[2])

    def covers(self, point: Point) -> bool:
        return bool(self.popup or self._at(point)) or any(b.holds(point) for _, b in self._covers)

    def point(self, point: Point) -> None:
        self.pointer, self.by_keys = point, False
        if self._held:
            spot, start, moved = self._held
            if spot.row.scrub and (moved or abs(point[0] - start) > _SCRUB):
                self._held = spot, start, True
                spot.row.scrub(round((point[0] - start) / _SCRUB))

    def press(self, point: Point) -> bool:
        """Returns whether it was on the form."""
        self.pointer, self.by_keys, spot = point, False, self._at(point)
        if self.entry and not (spot and spot.row.name == self.entry.name):
            self.finish_entry()
            self.entry = None
        if self.popup and not spot:
            self.close_popup()
            return True
        if spot and spot.box and spot.row.enabled and not self.entry:
            self.focus, inner = spot.row.name, value_box(spot.box)
            inside = point[0] - inner.x
            if spot.row.change and inside >= 0 and not ARROW < inside < inner.width - ARROW:
                self._change(spot.row, 1 if inside > ARROW else -1)
            elif spot.row.scrub:
                self._held = spot, point[0], False
            else:
                self._choose(spot)
            return True
        return self.covers(point)

    def let_go(self) -> None:
        held, self._held = self._held, None
        if held and not held[2]:
            self._choose(held[0])

    def scroll(self, notches: float) -> bool:
        groups = [group for group, box in self._covers if box.holds(self.pointer)]
        if group := "popup" if self.popup else groups[-1] if groups else "":
            self._firsts[group], self.by_keys = (
                self._firsts.get(group, 0) - 2 * round(notches),
                False,
            )
        return self.covers(self.pointer)

    def move(self, move: Move) -> None:
        spot, was_by_keys, self.by_keys = self._focused(), self.by_keys, True
        if move == "back":
            self.close_popup()
        elif not spot:
            self.next_group(0)
        elif move == "choose":
            self._choose(spot)
        elif not was_by_keys:
            return  # the first press only shows where the focus is
        elif move in ("left", "right") and spot.row.change:
            self._change(spot.row, 1 if move == "right" else -1)
        elif move in ("left", "right") and spot.row.look != "button":
            self.next_group(1 if move == "right" else -1)
        else:
            self.next_row(1 if move in ("down", "right") else -1)

    def next_row(self, step: int) -> None:
        if spot := self._focused():
            group = [each for each in self._usable() if each.group == spot.group]
            self.focus = group[(group.index(spot) + step) % len(group)].row.name
            self._sound("move")

    def next_group(self, step: int) -> None:
        self.by_keys, spot = True, self._focused()
        if groups := list(dict.fromkeys(each.group for each in self._usable())):
            group = groups[(groups.index(spot.group) + step) % len(groups) if spot else 0]
            rows = [each.row for each in self._usable() if each.group == group]
            self.focus = next((row for row in reversed(rows) if row.chosen), rows[0]).name
            self._sound("move")

    def _choose(self, spot: Spot) -> None:
        if spot.group == "popup":
            self.close_popup()
        if spot.row.choose and spot.row.enabled:
            self._sound("choose")
            spot.row.choose()

    def _change(self, row: Row, step: Literal[-1, 1]) -> None:
        if row.change:
            self._sound("move")
            row.change(step)

    def _reachable(self, spot: Spot) -> bool:
        return (spot.group == "popup") == bool(self.popup)

    def _usable(self) -> list[Spot]:
        return [each for each in self.spots if self._reachable(each) and each.row.look != "heading"]

    def _focused(self) -> Spot | None:
        return next((each for each in self._usable() if each.row.name == self.focus), None)

    def _at(self, point: Point) -> Spot | None:
        return next((each for each in self._usable() if each.box and each.box.holds(point)), None)
