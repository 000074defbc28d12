"""The workshop's editor: where its panels are, and what is drawn in them."""

from functools import partial
from pathlib import Path

import pygame

from game.controls.devices import Press
from game.design.edits import Key
from game.screens.workshop import adviser, readout
from game.screens.workshop.adviser import Adviser
from game.screens.workshop.hands import Hands
from game.screens.workshop.menus import notes_page, workshop_page
from game.screens.workshop.room import Room
from game.screens.workshop.rows import FieldRows, part_rows, picture_rows
from game.screens.workshop.viewport import Viewport
from game.screens.workshop.work import PICTURE, STARTS, Work
from game.services.inputs import Inputs
from game.services.picture import Picture
from game.services.stage import Stage
from game.sim.simulation import Simulation
from game.ui import prose
from game.ui.canvas import AMBER, DARK, DIM, FAINT, RED, WHITE, Canvas, faded
from game.ui.form import Form
from game.ui.form_looks import MUTED, PLATE, Row
from game.ui.menu import WIDTH, Box
from game.view.drawing_view import VIEWS
from game.workshop import parts
from game.workshop.additions import Addition, additions, piece_additions
from game.workshop.survey import Built
from game.workshop.tracing import pictures_near

_TOP, _LEFT, _RIGHT, _FOOT, _BUTTON = 44.0, 168.0, 228.0, 24.0, 28.0
_LARGE_WINDOW_ZOOM = 0.84
_HINTS = {
    "3D": "Click a part, and drag its handles. Drag to turn, right-drag to slide, scroll to zoom.",
    "flat": "Click a part, and drag its handles; Shift keeps them straight. Drag to slide.",
    "picture": "Drag the picture until its wing's root lies under the model's, in each flat view.",
    "pad": "LB / RB: panel    A: choose    ← →: change    Y: view    X: undo    Back: redo    "
    "Right stick, LT and RT: look",
    "typing": "Type it, and press Enter. Any unit will do: 36 ft, 1.5 m, 60 hp. Esc leaves it.",
}


class Editor(Room):
    menu_keys = ""  # it has a button of its own

    def __init__(
        self, stage: Stage, inputs: Inputs, sim: Simulation, picture: Picture, work: Work
    ) -> None:
        super().__init__(stage, inputs, sim, picture, work.challenge)
        self.work, self.form, self.viewport = work, Form(stage.speaker.play), Viewport(work)
        self.adviser = Adviser(work, self.survey, self.form)
        self._fields = FieldRows(work, self.form)
        self._hands = Hands(work, self.form, self.viewport, inputs.devices)
        self._listed: Key | None = None
        self._measured: Built | None = None
        self._before: Built | None = None
        if work.notes:
            self.menu.open(notes_page(self, work.notes))
            work.notes = ()

    @property
    def busy(self) -> bool:
        return self.survey.busy or self.adviser.busy

    @property
    def restless(self) -> bool:
        return self.viewport.dragging or self._hands.editing or not self.work.view.at_rest

    @property
    def canvas_size(self) -> tuple[float, float]:
        return self._hands.canvas_size

    def intercept(self, event: pygame.event.Event) -> bool:
        return self._hands.take(event, self.stage.window.size, bool(self.menu))

    def press(self, press: Press) -> bool:
        return self._hands.press(press)

    def visit_workshop(self) -> None:
        self.fly()

    def pause(self) -> None:
        self._hands.let_go()
        self.menu.open(workshop_page(self, self.work, self.fly))

    def close(self) -> None:
        self._hands.let_go()
        super().close()

    def fly(self) -> None:
        self.menu.close()
        with self.work.trying():
            self.go(self.work.flight())

    def run(self, frame_s: float) -> None:
        frame_s, work, canvas = min(frame_s, 0.25), self.work, self.stage.canvas
        work.tend(frame_s, self._hands.editing)
        self._hands.tend(frame_s * (not self.menu))
        self.adviser.tend()
        at_rest = not self._hands.editing
        self.survey.tend(work.draft.path, work.draft.file, frame_s, at_rest, work.weighed)
        with canvas.zoomed(min(max(_LARGE_WINDOW_ZOOM, 1 / canvas.scale), 1)):
            self._hands.canvas_size = canvas.width, canvas.height
            floor = canvas.height - _FOOT - readout.HEIGHT - adviser.HEIGHT
            middle = Box(_LEFT, _TOP, canvas.width - _LEFT - _RIGHT, floor - _TOP)
            # The budget's card has the picture's left side, or as much as can be spared.
            aside = min(adviser.BUDGET_WIDTH, 0.3 * middle.width) * bool(work.challenge)
            picture = middle._replace(x=middle.x + aside, width=middle.width - aside)
            first, work.view.area = work.view.area[2] == 1, picture
            flat = self.viewport.flat_name
            if first:
                self.viewport.fit(at_once=True)
            elif at_rest:
                self.viewport.follow_size()
            if work.part == PICTURE and (self._listed != PICTURE or not flat):
                self.viewport.show(flat or "Top")
            work.view.ease(frame_s)
            if self.menu:
                work.view.area = picture._replace(
                    x=WIDTH + (canvas.width - WIDTH - picture.width) / 2
                )
            self.draw_studio(work.view, self.viewport.sheet())
            if not self.menu:
                self._draw_panels(canvas, middle)

    def _draw_panels(self, canvas: Canvas, middle: Box) -> None:
        form, built, row = self.form, self.survey.built, self.form.attended
        listed = row.name if row and row.look == "item" and isinstance(row.name, tuple) else ()
        listed = listed if parts.nearest_part(self.work.draft.file, listed) == listed else ()
        self.viewport.draw(canvas, listed, built and built.figures.neutral_point_m)
        self.adviser.draw_budget(canvas, middle.x + 10, middle.y + 10)
        form.begin()
        floor, bottom = middle.y + middle.height, canvas.height - _FOOT
        for box in (
            Box(0, 0, canvas.width + 1, _TOP),
            Box(0, _TOP, _LEFT, canvas.height),
            Box(canvas.width - _RIGHT, _TOP, _RIGHT + 1, canvas.height),
            Box(_LEFT - 1, floor, middle.width + 2, canvas.height),
        ):
            canvas.box(*box, PLATE)
            form.cover(box)
        for y in (_TOP - 1, bottom):
            canvas.box(0, y, canvas.width, 1, faded(FAINT, 0.35))
        canvas.box(_LEFT, floor + adviser.HEIGHT, middle.width, 1, faded(FAINT, 0.35))
        self._draw_parts(canvas, Box(6, _TOP + 6, _LEFT - 12, bottom - _TOP - 12))
        right = Box(canvas.width - _RIGHT + 6, _TOP + 6, _RIGHT - 12, bottom - _TOP - 12)
        self._draw_fields(canvas, right)
        units = self.inputs.labels.units
        advice = middle._replace(y=floor, height=adviser.HEIGHT)
        self.adviser.draw(canvas, advice, self.viewport, units)
        self._draw_figures(canvas, middle._replace(y=floor + adviser.HEIGHT))
        self._draw_tools(canvas)
        self._draw_words(canvas, middle)
        form.end(canvas)

    def _draw_parts(self, canvas: Canvas, area: Box) -> None:
        rows = part_rows(self.work, self.adviser.troubled)
        if self._listed != (chosen := self.work.part):
            if not area.holds(self.form.pointer) and not self.form.by_keys:
                self.form.reveal("parts", next(at for at, row in enumerate(rows) if row.chosen))
            self._listed = chosen
            self.form.reveal("fields", 0)
        buttons = [
            Row("add", "Add a part…", lambda: self._offer(additions(self.work.draft.file))),
            Row(
                "mend",
                "Do it for me…",
                self._offer_cures,
                about="Balance it, size its fin, and more.",
            ),
        ]
        self._draw_list(canvas, area, "parts", rows, [[each] for each in buttons])

    def _draw_fields(self, canvas: Canvas, area: Box) -> None:
        work, file, part = self.work, self.work.draft.file, self.work.part
        title = (
            work.tracing.path.name
            if work.tracing and part == PICTURE
            else parts.name_of(file, part)
        )
        canvas.text(
            area.x + 8, area.y + 13, prose.shortened(canvas, title, 16, area.width - 16), 16
        )
        remove = Row("remove", "Remove", work.remove, about="Also on Delete.")
        if part == PICTURE:
            rows = picture_rows(work, self.form, self.viewport.flat_name or "Top")
            buttons = [[remove]]
        else:
            rows, pieces = self._fields.rows(), piece_additions(file, part)
            label = (
                "Add a control or section…"
                if part[:1] == ("surface",)
                else "Add a station or window…"
            )
            buttons = [[Row("piece", label, partial(self._offer, pieces))]] * bool(pieces)
            copy = [Row("copy", "Duplicate", work.duplicate)] * (len(part) == 2)
            buttons += [[*copy, remove._replace(enabled=parts.can_remove(file, part))]] * bool(part)
        under = Box(area.x, area.y + 28, area.width, area.height - 28)
        self._draw_list(canvas, under, "fields", rows, buttons)

    def _draw_list(
        self, canvas: Canvas, area: Box, group: str, rows: list[Row], buttons: list[list[Row]]
    ) -> None:
        """With lines of buttons at its foot."""
        y = area.y + area.height - _BUTTON * len(buttons)
        self.form.rows(canvas, area._replace(height=y - area.y - 2), group, rows)
        for line, each in enumerate(buttons):
            width = area.width / len(each)
            for at, row in enumerate(each):
                box = Box(area.x + at * width, y + line * _BUTTON, width, _BUTTON)
                self.form.button(canvas, box, group, row._replace(look="button"))

    def _offer(self, offers: list[Addition]) -> None:
        def add(each: Addition) -> None:
            self.work.change(lambda: each.edits, self.work.grain_m, each.part)

        self.form.open_popup([Row(each.label, each.label, partial(add, each)) for each in offers])

    def _offer_cures(self) -> None:
        cures = self.adviser.cures()
        rows = [Row(each.label, each.label, partial(self.adviser.cure, each)) for each in cures]
        self.form.open_popup(rows or [Row("none", "Nothing applies to it yet")])

    def _offer_pictures(self) -> None:
        def row(path: Path) -> Row:
            return Row(path, path.name, partial(self.work.trace, path), about=str(path))

        drop = Row("drop", "Drop one on the window, or:", enabled=False)
        rows = [row(each) for each in pictures_near(self.work.draft.path)]
        self.form.open_popup(
            [drop, *rows] if rows else [drop._replace(label="Drop a picture on the window")]
        )

    def _draw_tools(self, canvas: Canvas) -> None:
        work, draft, view = self.work, self.work.draft, self.work.view
        name = prose.shortened(canvas, draft.file.name or draft.path.stem, 16, _LEFT - 36)
        canvas.text(14, _TOP / 2, name, 16)
        if draft.unsaved:
            canvas.circle(24 + canvas.text_width(name, 16), _TOP / 2, 3.5, AMBER)
        key = self.inputs.labels.on(None, "workshop")
        starts = [
            Row(words, words, partial(setattr, work, "start", start), chosen=start == work.start)
            for start, words in STARTS.items()
        ]
        left = [
            Row("undo", "Undo", work.undo, about="Also on Ctrl+Z.", enabled=draft.can_undo),
            Row("redo", "Redo", work.redo, about="Also on Ctrl+Y.", enabled=draft.can_redo),
            Row("save", "Save", work.save, about=f"Also on Ctrl+S. It is {draft.path}"),
        ]
        views = [
            Row(
                each,
                each,
                partial(self.viewport.show, each),
                chosen=each == view.name,
                about=f"Also on {n}.",
            )
            for n, each in enumerate(VIEWS, start=1)
        ]
        views.append(
            Row(
                "trace", "Trace…", self._offer_pictures, about="Put a three-view drawing behind it."
            )
        )
        start = Row(
            "start",
            STARTS[work.start],
            partial(self.form.open_popup, starts),
            about="Where a test flight starts.",
        )
        fly = Row(
            "fly",
            "Fly it" + f"  ·  {key}" * bool(key),
            self.fly,
            chosen=True,
            about="As it is now, saved or not.",
        )
        right = [
            *[start] * (not work.challenge),
            fly,
            Row("menu", "Menu", self.pause, about="Also on Esc."),
        ]
        widths = [
            [canvas.text_width(row.label, 13) + 22 for row in each] for each in (left, views, right)
        ]
        spare = canvas.width - _LEFT - 6 - sum(map(sum, widths))
        x = _LEFT
        for rows, sizes in zip((left, views, right), widths, strict=True):
            for row, width in zip(rows, sizes, strict=True):
                self.form.button(canvas, Box(x, 7, width, 30), "tools", row._replace(look="button"))
                x += width
            x += spare / 2

    def _draw_figures(self, canvas: Canvas, area: Box) -> None:
        draft, built, units = self.work.draft, self.survey.built, self.inputs.labels.units
        if not built:
            return
        if self._measured and self._measured.file is draft.before:
            self._before = self._measured
        self._measured = built
        before = self._before if self._before and self._before.file is draft.before else None
        now, old = (
            each and readout.figures_of(each, draft.spelling, units) for each in (built, before)
        )
        readout.draw_figures(canvas, area, now or [], old, bool(self.survey.problem))

    def _draw_words(self, canvas: Canvas, middle: Box) -> None:
        work, row = self.work, self.form.attended
        hint = "picture" if work.part == PICTURE else "flat" if self.viewport.flat_name else "3D"
        words = (row and row.about) or _HINTS["pad" if self.inputs.devices.in_hand else hint]
        if self.form.entry:
            words = _HINTS["typing"]
        canvas.text(
            14, canvas.height - _FOOT / 2, words[:170], 12, DIM if row and row.about else MUTED
        )
        if work.said:
            lines = prose.lay_out(canvas, work.said[:500], 13, middle.width - 60)[:5]
            width = max(map(prose.width_of, lines)) + 24
            height = 13 * prose.LEADING * len(lines) + 12
            x, y = middle.x + (middle.width - width) / 2, middle.y + middle.height - height - 10
            canvas.box(x, y, width, height, DARK, 7)
            canvas.box(x, y, width, height, RED if work.refused else FAINT, 7, outline=1.2)
            prose.draw_lines(canvas, x + 12, y + 15.5, lines, 13, WHITE)
