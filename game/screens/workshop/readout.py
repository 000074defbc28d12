"""The figures under the workshop's picture, each with its change."""

import math
from typing import NamedTuple

from game.screens.workshop.viewport import draw_center_of_mass, draw_neutral_point
from game.ui import prose
from game.ui.canvas import AMBER, DIM, GREEN, RED, WHITE, Canvas, Color, faded
from game.ui.form_looks import MUTED
from game.ui.menu import Box
from game.units import Unit, Units
from game.workshop.quantities import size_of, symbol_of
from game.workshop.spelling import Spelling
from game.workshop.survey import Built, Tested

HEIGHT = 62.0
_SOUND_MARGINS = 0.02, 0.45


class Figure(NamedTuple):
    label: str
    value: float | None  # in its unit
    symbol: str
    decimals: int
    better: int  # 1 if more is, −1 if less is, or 0


def figures_of(built: Built, spelling: Spelling, units: Units) -> list[Figure]:
    quick, mass = built.figures, built.flown.file.mass

    def measured(label: str, value: float | None, unit: Unit, better: int) -> Figure:
        shown = None if value is None else value / unit.size
        decimals = max(unit.decimals, int(abs(shown or 0) < 100))
        return Figure(label, shown, unit.symbol, decimals, better)

    def filed(label: str, value: float | None, own: str, typical: float) -> Figure:
        size = size_of(own, ending := spelling.usual(own))
        decimals = min(max(2 - math.floor(math.log10(typical / size)), 0), 3)
        shown = None if value is None else value / size
        return Figure(label, shown, symbol_of(ending), decimals, 0)

    radius_m = built.aircraft.shape.radius_m
    return [
        filed("Mass", mass.mass_kg, "_kg", mass.mass_kg),
        filed("Balance", mass.center_m[0], "_m", radius_m / 2),
        filed("Neutral", quick.neutral_point_m, "_m", radius_m / 2),
        measured("Margin", quick.static_margin, Unit("%", 0.01), 0),
        measured("Stall", quick.stall_m_s, units.speed, -1),
        measured("Climb", quick.climb_m_s, units.climb, 1),
        measured("Glide", quick.glide_ratio, Unit("to 1", 1), 1),
        measured("Top speed", quick.top_speed_m_s, units.speed, 1),
    ]


def draw_figures(
    canvas: Canvas, area: Box, now: list[Figure], before: list[Figure] | None, stale: bool
) -> None:
    width = area.width / len(now)
    size = min(width / 4.4, 16)
    for at, (label, value, symbol, decimals, better) in enumerate(now):
        x = area.x + width * (at + 0.5)
        marker = {"Balance": draw_center_of_mass, "Neutral": draw_neutral_point}.get(label)
        canvas.text(x + 8 * bool(marker), area.y + 13, label, 11, MUTED, "center")
        if marker:
            marker(canvas, (x - 2 - canvas.text_width(label, 11) / 2, area.y + 13))
        if value is None:
            canvas.text(x, area.y + 32, "–", 16, MUTED, "center")  # noqa: RUF001
            continue
        sound = label != "Margin" or _SOUND_MARGINS[0] <= value / 100 <= _SOUND_MARGINS[1]
        words = f"{round(value, decimals) + 0:.{decimals}f}".replace("-", "−")
        left = x - (canvas.text_width(words, size) + canvas.text_width(symbol, 10) + 3) / 2
        canvas.text(left, area.y + 32, words, size, faded(WHITE if sound else RED, 1 - 0.6 * stale))
        canvas.text(left + canvas.text_width(words, size) + 3, area.y + 34, symbol, 10, MUTED)
        old = before[at].value if before and not stale else None
        if old is not None and (change := round(value - old, decimals)):
            tint = DIM if not better else GREEN if change * better > 0 else AMBER
            words = f"{change:+.{decimals}f}".replace("-", "−")
            canvas.text(x, area.y + 50, words, 12, tint, "center")


def tested_words(tested: Tested, units: Units) -> str:
    """The figures that only the whole flight test gives."""
    found, length = tested.report.performance, units.height
    return "  ·  ".join(
        f"{label} {unit.words(value)}"
        for name, label, unit in (
            ("takeoff_roll_m", "Take-off", length),
            ("landing_roll_m", "Landing", length),
            ("min_sink_m_s", "Least sink", units.climb),
            ("roll_rate_deg_s", "Roll", Unit("°/s", 1)),
            ("ceiling_m", "Ceiling", length),
        )
        if (value := found[name]) is not None
    )


def draw_words(canvas: Canvas, area: Box, words: str, size: float, color: Color) -> None:
    """As many lines as fit, about the area's middle."""
    lines = prose.lay_out(canvas, words[:600], size, area.width)
    room = int(area.height / size / prose.LEADING)
    top = area.y + area.height / 2 - (min(len(lines), room) - 1) * size * prose.LEADING / 2
    prose.draw_lines(canvas, area.x, top, lines[:room], size, color)
