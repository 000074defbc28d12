"""The debrief: what cost most, and the path against the ideal one."""

import itertools

import numpy as np

from game.controls.labels import Labels
from game.missions.instructor.debrief import Verdict
from game.missions.instructor.debrief_views import Plot, Views
from game.physics.records import Floats
from game.ui import prose
from game.ui.canvas import AMBER, DARK, DIM, GREEN, RED, WHITE, Canvas, Color, faded
from game.ui.menu import Box, draw_card
from game.units import Unit, distance_words

_PAD, _LEAST_PLOTS, _USUAL_PLOTS = 18.0, 84.0, 270.0
_PAPER: Color = (0.09, 0.13, 0.18, 1.0)
_IDEAL: Color = (0.42, 0.76, 1.0, 1.0)
_LAND: Color = (0.22, 0.3, 0.22, 1.0)
_RUNWAY: Color = (0.5, 0.54, 0.6, 1.0)
_LEAST_SPAN_M = 40.0


def draw_debrief(
    canvas: Canvas, area: Box, labels: Labels, verdict: Verdict, views: Views, age_s: float
) -> None:
    """The plots take the room that the words leave."""
    x, inner, mends = area.x + _PAD, area.width - 2 * _PAD, verdict.at_s is not None
    fault = prose.lay_out(canvas, labels.fill(verdict.fault), 18, inner)[:2]
    cure = prose.lay_out(canvas, labels.fill(verdict.cure), 14, inner)[:3]
    words = 32 + prose.LEADING * (18 * len(fault) + 14 * len(cure))
    plots = min(area.height - words - 30, max(0.4 * area.height, _USUAL_PLOTS))
    plots *= plots >= _LEAST_PLOTS
    draw_card(canvas, area, words + (plots + 30 if plots else 6))
    heading = "DEBRIEF" + (
        f"  ·  THIS COST YOU {verdict.cost.upper().replace(' S', ' s')}" if verdict.cost else ""
    )
    canvas.text(x, area.y + 18, heading, 11, AMBER if mends else GREEN)
    y = prose.draw_lines(canvas, x, area.y + 41, fault, 18)
    prose.draw_lines(canvas, x, y - 2, cure, 14, DIM)
    if not plots:
        return
    top = area.y + words + 2
    if views.approach:
        side, above = (
            Box(x, top, inner, 0.6 * plots - 4),
            Box(x, top + 0.6 * plots, inner, 0.4 * plots),
        )
    else:
        wide = min(1.2 * plots, 0.45 * inner)
        above, side = Box(x, top, wide, plots), Box(x + wide + 4, top, inner - wide - 4, plots)
    _draw_plot(canvas, above, views.above, "FROM ABOVE", None, not views.approach, age_s)
    _draw_plot(canvas, side, views.side, "FROM THE SIDE", labels.units.height, False, age_s)
    y = top + plots + 14
    for name, color in (
        ("You", AMBER),
        (views.ideal_name, _IDEAL),
        *[("Zone", GREEN)] * views.approach,
    ):
        canvas.line(x, y, x + 14, y, color, 2.5)
        canvas.text(x + 20, y, name, 11, DIM)
        x += 36 + canvas.text_width(name, 11)
    if mends:
        canvas.circle(x + 6, y, 6, RED, outline=2)
        canvas.text(x + 18, y, "Where it happened", 11, DIM)


def _draw_plot(
    canvas: Canvas,
    box: Box,
    plot: Plot,
    title: str,
    unit: Unit | None,
    to_scale: bool,
    age_s: float,
) -> None:
    """With a `unit`, it is a profile, and its height is given in that."""
    canvas.box(*box, _PAPER, radius=5)
    framed = np.vstack(
        [plot.own, plot.ideal, plot.goals, plot.zone, *plot.runways[: len(plot.zone)]]
    )
    least, most = framed.min(axis=0), framed.max(axis=0)
    if len(plot.ground):  # unless it is so far below that the path would be a flat line
        least[1] = min(least[1], max(plot.ground[:, 1].min(), 3 * least[1] - 2 * most[1]))
    room = np.array([box.width - 20, box.height - 26])
    scales = room / np.maximum(most - least, _LEAST_SPAN_M)
    scales = np.full(2, scales.min()) if to_scale else scales
    middle = np.array([box.x + box.width / 2, box.y + box.height / 2 + 5])
    edges = (box.x + 3, box.y + 3), (box.x + box.width - 3, box.y + box.height - 3)

    def spots(rows: Floats) -> Floats:
        return np.asarray(middle + (rows - (least + most) / 2) * scales * (1, -1))

    def stroke(rows: Floats, color: Color, width: float) -> None:
        for (x0, y0), (x1, y1) in itertools.pairwise(spots(rows).tolist()):
            canvas.line(x0, y0, x1, y1, color, width)

    if len(plot.ground):
        ground = np.clip(spots(plot.ground), *edges)
        columns = np.arange(ground[0, 0], ground[-1, 0], 3.0)
        for left, top in zip(columns.tolist(), np.interp(columns, *ground.T).tolist(), strict=True):
            canvas.box(left, top, 3.6, edges[1][1] - top, _LAND)
    for ends in plot.runways:
        line = np.linspace(ends[0], ends[1], 40)
        seen = line[(np.clip(spots(line), *edges) == spots(line)).all(axis=1)]
        stroke(seen[[0, -1]] if len(seen) else seen, _RUNWAY, 3 if unit else 6)
    stroke(plot.zone, GREEN, 4 if unit else 7)
    stroke(plot.ideal, _IDEAL, 1.6)
    for x, y in spots(plot.goals).tolist():
        canvas.circle(x, y, 4.5, WHITE, outline=1.4)
    stroke(plot.own, AMBER, 2.2)
    x, y = spots(plot.own[0]).tolist()
    canvas.circle(x, y, 3.2, AMBER)
    for x, y in spots(plot.fault).tolist():
        canvas.circle(x, y, 9, DARK, outline=4.5)
        canvas.circle(x, y, 8, RED, outline=2.5)
        canvas.circle(x, y, 9 + 7 * (age_s % 1.4), faded(RED, 1 - age_s % 1.4), outline=1.5)
    across_m, up_m = (room / scales).tolist()
    span = (
        f"{unit.words(up_m)} high"
        if unit
        else f"{distance_words(across_m if to_scale else up_m)} across"
    )
    canvas.text(box.x + box.width - 7, box.y + 10, f"{title}  ·  {span}", 9, DIM, "right")
