"""What the workshop's two side panels list: the parts, and the chosen part's fields."""

from collections.abc import Callable
from functools import partial

from PIL import ImageColor

from game.design.edits import Edits, Key
from game.screens.workshop.work import PICTURE, Work
from game.ui.canvas import AMBER, Color
from game.ui.form import Entry, Form
from game.ui.form_looks import Row
from game.workshop import parts
from game.workshop.fields import Field
from game.workshop.forms import form_of
from game.workshop.memory import FlatView
from game.workshop.quantities import value_in, words_for

_GROUPS = {"surface": "Surfaces", "body": "Bodies", "engine": "Engines", "wheel": "Wheels"}
_PAINTS = {
    **{"White": "#f3f2ec", "Silver": "#b9bec6", "Black": "#24262b", "Red": "#c8342b"},
    **{"Orange": "#e8622a", "Yellow": "#f2c230", "Cream": "#ecdcb0", "Lime": "#8cc63f"},
    **{"Green": "#2e7d4f", "Olive": "#6b7042", "Teal": "#1f9c9c", "Sky": "#5fb4ea"},
    **{"Blue": "#2a6fc9", "Navy": "#1d3557", "Purple": "#7448a8", "Pink": "#e8749f"},
}


def part_rows(work: Work, troubled: set[Key]) -> list[Row]:
    """The chosen part is unfolded."""
    file, chosen = work.draft.file, work.part

    def row(part: Key, indent: float = 0.0) -> Row:
        name = "Picture to trace" if part == PICTURE else parts.name_of(file, part)
        mark = AMBER if part in troubled and part != chosen else None
        choose = partial(work.choose, part)
        return Row(part, name, choose, chosen=part == chosen, indent=indent, swatch=mark)

    rows, group = [row(()), *([row(PICTURE)] if work.tracing else [])], ""
    for part in parts.parts_of(file):
        if group != (group := _GROUPS.get(str(part[0]), "Struts and loads")):
            rows.append(Row(group, group, look="heading"))
        rows.append(row(part))
        rows += [row(piece, 14) for piece in parts.pieces_of(file, part) if part == chosen[:2]]
    return rows


class FieldRows:
    def __init__(self, work: Work, form: Form) -> None:
        self._work, self._form, self.shows_all = work, form, False
        self._made: tuple[object, list[Row]] = None, []

    def rows(self) -> list[Row]:
        draft, part = self._work.draft, self._work.part
        if (asked := (draft.file, part, self.shows_all)) != self._made[0]:
            usual, others = form_of(draft.file, draft.spelling, part)
            label = "Fewer settings" if self.shows_all else "More settings…"
            more = Row("more", label, self._unfold, about="All that its file can say.")
            rows = [*map(self._row, usual), *[more] * bool(others)]
            self._made = asked, rows + [self._row(each) for each in others * self.shows_all]
        return self._made[1]

    def _unfold(self) -> None:
        self.shows_all ^= True

    def _row(self, field: Field) -> Row:
        work, name = self._work, ("field", field.label)
        row = Row(
            name, field.label, None, "field", field.words, field.about, muted=field.value is None
        )

        def step(steps: int) -> None:
            work.change(partial(field.stepped, steps), field.grain_m)

        def type_in() -> None:
            def take(text: str) -> bool:
                return work.change(partial(field.typed, text), field.grain_m)

            self._form.entry = Entry(name, "" if field.value is None else field.words, take)

        if field.kind == "text":
            return row._replace(choose=type_in)
        if field.kind == "switch":
            return row._replace(choose=partial(step, 1))
        if field.kind in ("number", "whole"):
            drag = work.dragger()

            def scrub(steps: int) -> None:
                drag(partial(field.stepped, steps), field.grain_m)

            how = "Click to type it in any unit, or drag sideways."
            return row._replace(choose=type_in, change=step, scrub=scrub, about=field.about or how)
        swatch = _color(field.value) if field.kind == "color" and field.value else None
        return row._replace(choose=partial(self._offer, field, type_in), swatch=swatch)

    def _offer(self, field: Field, type_in: Callable[[], None]) -> None:
        painted = field.kind == "color"
        options: dict[str, str | None] = {"Default": None} if field.optional else {}
        options |= _PAINTS if painted else {each: each for each in field.options}

        def edits(value: str | None) -> Edits:
            return field.edits(value)

        rows = [
            Row(
                ("option", label),
                label,
                partial(self._work.change, partial(edits, value)),
                chosen=value == field.value,
                swatch=_color(value) if painted and value else None,
            )
            for label, value in options.items()
        ]
        self._form.open_popup(
            [Row("other", "Type another…", type_in)] * (field.kind != "choice") + rows
        )


def picture_rows(work: Work, form: Form, view: FlatView) -> list[Row]:
    tracing, unit = work.tracing, work.draft.spelling.usual("_m")
    assert tracing

    def then_keep(act: Callable[..., object], *given: object) -> bool:
        with work.trying():
            act(*given)
            work.keep_tracing()
        return not work.refused

    def measure(text: str) -> bool:
        return then_keep(lambda: tracing.measure(value_in(text, "_m", unit)))

    def grow(step: int) -> None:
        then_keep(tracing.measure, tracing.between_marks_m * 1.01**step)

    def type_in() -> None:
        form.entry = Entry("marks", apart, measure)

    apart, placing = words_for(tracing.between_marks_m, "_m", unit), tracing.placing(view)
    about = (
        "Drag the two marks onto points of the picture, such as the wing tips. Type how far apart."
    )
    turn, flip = partial(then_keep, tracing.turn, view), partial(then_keep, tracing.flip, view)
    turned = f"{90 * placing.quarter_turns}°"
    return [
        Row("marks", "Marks apart", type_in, "field", apart, about, grow),
        Row("turn", "Turned", partial(turn, 1), "field", turned, "In this view alone.", turn),
        Row("flip", "Flipped", flip, "field", "Yes" if placing.flipped else "No"),
    ]


def _color(name: str) -> Color:
    red, green, blue = (min(part, 255) / 255 for part in ImageColor.getrgb(name)[:3])
    return red, green, blue, 1.0
