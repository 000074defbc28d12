"""Pointing and dragging in the workshop's picture, and the marks that are drawn over it."""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from game.aircraft.description import AircraftFile
from game.design.edits import Key
from game.physics.records import Floats
from game.render.studio import Sheet, square_m
from game.screens.workshop.room import extent_m
from game.screens.workshop.work import PICTURE, Work
from game.ui.canvas import AMBER, DARK, WHITE, Canvas, Color, faded
from game.ui.form_looks import MUTED
from game.ui.menu import Point
from game.view import pointing
from game.view.drawing_view import ViewName, axes_of
from game.workshop.handles import Handle, handles_of
from game.workshop.memory import FlatView
from game.workshop.outlines import outlines_of, reach_of, skins_of
from game.workshop.parts import name_of
from game.workshop.quantities import words_for

NEUTRAL: Color = (0.4, 0.8, 1.0, 1.0)
_DRAG, _DEG_PER_UNIT = 4.0, 0.45
Drag = Callable[[Point, Point, bool], None]  # by how far in all, and since the last; with Shift


class Viewport:
    def __init__(self, work: Work) -> None:
        self._work, self.view = work, work.view
        self.pointer: Point | None = None  # while it is over the picture
        self.held: Handle | None = None
        self._drag: Drag | None = None
        self._from = self._last = self._latest = (0.0, 0.0)
        self._moved = self._selects = self._straight = False
        self._skins: tuple[AircraftFile | None, list[tuple[Key, Floats]]] = None, []
        self._under: tuple[object, Key] = None, ()
        self._sized = work.draft.file, reach_of(work.draft.file)

    @property
    def dragging(self) -> bool:
        return self._drag is not None

    @property
    def flat_name(self) -> FlatView | None:
        return None if self.view.name == "3D" else self.view.name

    def show(self, name: ViewName) -> None:
        self.view.show(name)
        self.fit()

    def fit(self, at_once: bool = False) -> None:
        work, name, points_m = self._work, self.flat_name, extent_m(self._work.draft.file)
        if work.tracing and name and work.part == PICTURE:
            middle_m, *sides_m = work.tracing.sheet_m(name) @ axes_of(name)[:2]
            points_m = np.vstack([points_m, middle_m + sides_m, middle_m - sides_m])
        self.view.fit(points_m, 1.1 if work.part == PICTURE else 1.3, at_once)
        self._sized = work.draft.file, reach_of(work.draft.file)

    def follow_size(self) -> None:
        """Fit it in again once it is much larger or smaller, unless it lies over a drawing."""
        work, (file, fitted_m) = self._work, self._sized
        if work.draft.file is not file and not work.tracing:
            self._sized = work.draft.file, fitted_m
            if not 0.6 < reach_of(work.draft.file) / fitted_m < 1.3:
                self.fit()

    def sheet(self) -> Sheet | None:
        tracing, name = self._work.tracing, self.flat_name
        if not (tracing and name and self.view.flat):
            return None
        return Sheet(tracing.pixels, tracing.sheet_m(name) @ self.view.axes[:2])

    def handles(self) -> list[Handle]:
        work, name = self._work, self.flat_name
        if work.part != PICTURE:
            every = handles_of(work.draft.file, work.part)
            return [each for each in every if pointing.axes_in(self.view, each)]
        if not (work.tracing and name and self.view.flat):
            return []
        axes = self.view.axes[:2]
        marks_m = work.tracing.marks_m(name) @ axes
        return [
            Handle(f"Mark {n}", at_m, (*axes,), lambda _: {}) for n, at_m in enumerate(marks_m, 1)
        ]

    def press(self, point: Point, pans: bool) -> None:
        self._from = self._last = self._latest = point
        self.held = None if pans else pointing.handle_at(self.view, self.handles(), point)
        self._moved, self._selects = False, not (pans or self.held)
        view, tracing, name = self.view, self._work.tracing, self.flat_name
        if self._work.part == PICTURE and tracing and name and not pans:
            held, self._selects = self.held, False

            def place(_: Point, by: Point, __: bool) -> None:
                by_m = np.divide(by, view.scale)
                if held:
                    tracing.move_mark(name, int(held.name[-1]) - 1, by_m)
                else:
                    tracing.move(name, by_m)

            self._drag = place
        elif self.held:
            self._drag = self._reshaping(self.held)
        elif pans or name:
            self._drag = lambda _, by, __: view.pan(*by)
        else:
            self._drag = lambda _, by, __: view.turn(*np.multiply(by, _DEG_PER_UNIT).tolist())

    def _reshaping(self, handle: Handle) -> Drag:
        drag = self._work.dragger()

        def reshape(by: Point, _: Point, straight: bool) -> None:
            by_m = pointing.dragged_m(self.view, handle, by, straight)
            drag(lambda: handle.edits(by_m), 0.8 / self.view.scale)

        return reshape

    def point(self, point: Point, straight: bool) -> None:
        self._latest, self._straight = point, straight

    def follow_pointer(self) -> None:
        """Once a frame, however many times the mouse has spoken."""
        (x, y), start, last = self._latest, self._from, self._last
        self._moved |= math.dist((x, y), start) > (_DRAG if self._selects else 1)
        if self._drag and self._moved and (x, y) != last:
            self._drag((x - start[0], y - start[1]), (x - last[0], y - last[1]), self._straight)
            self._last = x, y

    def let_go(self) -> None:
        if not self._drag:
            return
        self.follow_pointer()
        self._drag = self.held = None
        if self._selects and not self._moved:
            self._work.choose(self._part_at(self._from))
        elif self._work.part == PICTURE:
            self._work.keep_tracing()

    def _part_at(self, point: Point) -> Key:
        if self._skins[0] is not (file := self._work.draft.file):
            self._skins, self._under = (file, skins_of(file)), (None, ())
        if (asked := (point, self.view.matrix(1, 1).tobytes())) != self._under[0]:
            self._under = asked, pointing.part_at(self.view, self._skins[1], point)
        return self._under[1]

    def draw(self, canvas: Canvas, listed: Key, neutral_m: float | None) -> None:
        """`listed` is the part that the pointer is on in the list."""
        work, handles = self._work, self.handles()
        file, idle = work.draft.file, self.pointer if not self._drag else None
        near = idle and pointing.handle_at(self.view, handles, idle)
        under = self._part_at(idle) if idle and not near and work.part != PICTURE else ()
        if (hovered := listed or under) and hovered != work.part:
            self.outline(canvas, hovered, faded(WHITE, 0.8))
        self.outline(canvas, work.part, AMBER)
        self._draw_balance(canvas, np.array(file.mass.center_m), neutral_m)
        if work.part == PICTURE and handles:
            canvas.line(*self._place(handles[0].at_m), *self._place(handles[1].at_m), AMBER)
        for handle in handles:
            lit = handle is near or bool(self.held and self.held.name == handle.name)
            _draw_handle(canvas, self._place(handle.at_m), handle, lit)
        if idle and (words := near.name if near else name_of(file, under) if under else ""):
            canvas.pill(idle[0], idle[1] - 22, words[:40], 12, WHITE, DARK)
        self._draw_scale(canvas)

    def outline(self, canvas: Canvas, part: Key, color: Color) -> Point:
        """Returns a point on the part, to point at."""
        file = self._work.draft.file
        outlines = outlines_of(file, part) if part != PICTURE else []
        for line_m in (line_m for each in outlines for line_m in each.lines):
            for start, end in pairwise(self.view.project(line_m)[:, :2].tolist()):
                canvas.line(start[0], start[1], end[0], end[1], color, 1.4)
        middles_m = [each.skin.mean(axis=(0, 1)) for each in outlines]
        return max(
            map(self._place, middles_m or [np.array(file.mass.center_m)]), key=lambda at: at[1]
        )

    def _place(self, at_m: Floats) -> Point:
        x, y, _ = self.view.project(at_m).tolist()
        return x, y

    def _draw_balance(self, canvas: Canvas, center_m: Floats, neutral_m: float | None) -> None:
        if neutral_m is not None:
            draw_neutral_point(canvas, self._place(np.array([neutral_m, *center_m[1:]])))
        draw_center_of_mass(canvas, self._place(center_m))

    def _draw_scale(self, canvas: Canvas) -> None:
        left, top, _, height = self.view.area
        if self.view.flat:
            length_m, y = square_m(self.view), top + height - 12
            end = left + 14 + length_m * self.view.scale
            canvas.line(left + 14, y, end, y, MUTED, 2)
            words = words_for(length_m, "_m", self._work.draft.spelling.usual("_m"))
            canvas.text(end + 7, y, words, 11, MUTED)


def draw_center_of_mass(canvas: Canvas, at: Point) -> None:
    """The quartered disc of engineering drawings."""
    canvas.circle(*at, 7, DARK)
    canvas.circle(*at, 6, WHITE)
    for corner in (-4.4, 0):
        canvas.box(at[0] + corner, at[1] + corner, 4.4, 4.4, DARK, 1)


def draw_neutral_point(canvas: Canvas, at: Point) -> None:
    canvas.circle(*at, 6.5, DARK)
    canvas.circle(*at, 5.5, NEUTRAL, outline=2.2)


def _draw_handle(canvas: Canvas, at: Point, handle: Handle, lit: bool) -> None:
    size = {"move": 7.0, "shape": 5.5, "small": 3.6}[handle.look] + 1.5 * lit
    color = WHITE if lit else AMBER
    if handle.name == "Center of mass":
        canvas.circle(*at, size + 4, color, outline=2)
        return
    canvas.circle(*at, size + 1.3, DARK)
    canvas.circle(*at, size, color)
    if handle.look == "move":
        canvas.line(at[0] - 3.5, at[1], at[0] + 3.5, at[1], DARK)
        canvas.line(at[0], at[1] - 3.5, at[0], at[1] + 3.5, DARK)
