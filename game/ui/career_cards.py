"""The career at a glance: licences as wings, medals and money."""

from collections.abc import Sequence

from game.career.career import Career
from game.career.licences import LICENCES, Licence
from game.career.market import money_words
from game.missions.challenge import MEDALS, Medal
from game.ui import prose
from game.ui.canvas import AMBER, DARK, DIM, FAINT, GREEN, WHITE, Canvas, Color
from game.ui.medals import draw_medal
from game.ui.menu import Box, Card, draw_card

CAREER_HEIGHT = 112.0
_UNEARNED: Color = (0.45, 0.52, 0.6, 1.0)
_GOLD: Color = (0.95, 0.68, 0.14, 1.0)


def draw_wings(
    canvas: Canvas, x: float, y: float, half: float, licence: Licence, held: bool
) -> None:
    """`half` is half their span."""
    ink = _GOLD if held else _UNEARNED
    for side in (-1, 1):
        for feather, reach in enumerate((1.0, 0.82, 0.62)):
            root_y = y + half * (0.13 * feather - 0.1)
            tip = x + side * half * reach, root_y - half * 0.2 * reach
            canvas.line(x + side * 0.3 * half, root_y, *tip, ink, 0.09 * half)
    canvas.circle(x, y, 0.36 * half, ink)
    if not held:
        canvas.circle(x, y, 0.3 * half, DARK)
    letter = "B" if licence.key == "bush" else licence.name[0]
    canvas.text(x, y, letter, 0.46 * half, DARK if held else ink, "center")


def wings_emblem(licence: Licence, held: bool) -> Card:
    return lambda canvas, box: draw_wings(
        canvas, box.x + box.width / 2, box.y + box.height / 2, 0.46 * box.width, licence, held
    )


def result_badge(medal: Medal | None) -> Card:
    """With no medal, a tick."""

    def draw(canvas: Canvas, box: Box) -> None:
        x, y = box.x + box.width / 2, box.y + box.height / 2
        if medal:
            draw_medal(canvas, x, y, 10, medal, True)
            return
        canvas.circle(x, y, 9, GREEN)
        canvas.line(x - 4, y, x - 1, y + 3, DARK, 2)
        canvas.line(x - 1, y + 3, x + 4, y - 3.5, DARK, 2)

    return draw


def draw_facts(
    canvas: Canvas, x: float, y: float, width: float, facts: Sequence[tuple[str, str]]
) -> None:
    """In a row, each a small label over its value. They share the width by their needs."""
    needs = [
        max(canvas.text_width(label.upper(), 10), canvas.text_width(value[:60], 17)) + 14
        for label, value in facts
    ]
    for (label, value), need in zip(facts, needs, strict=True):
        room = width * need / sum(needs)
        canvas.text(x, y, label.upper(), 10, DIM)
        canvas.text(x, y + 19, prose.shortened(canvas, value, 17, room - 6), 17)
        x += room


def draw_career(canvas: Canvas, area: Box, career: Career) -> None:
    width = min(area.width, 470)
    area = area._replace(x=canvas.width - 24 - width, width=width)
    draw_card(canvas, area, CAREER_HEIGHT)
    each = (width - 20) / len(LICENCES)
    for index, licence in enumerate(LICENCES.values()):
        x, held = area.x + 10 + each * (index + 0.5), career.holds(licence)
        draw_wings(canvas, x, area.y + 24, 29, licence, held)
        name = "Bush" if licence.key == "bush" else licence.name.split()[0]
        canvas.text(x, area.y + 47, name, 11, WHITE if held else DIM, "center")
        for at, lesson in enumerate(licence.syllabus):
            dot_x = x + 8 * (at - (len(licence.syllabus) - 1) / 2)
            canvas.circle(dot_x, area.y + 61, 2.5, GREEN if career.passed(lesson) else FAINT)
    file, y = career.file, area.y + 91
    canvas.box(area.x + 16, area.y + 73, width - 32, 1, FAINT)
    canvas.text(area.x + 18, y, money_words(file.money), 19, AMBER)
    found = sum(map(len, file.found.values()))
    words = f"{file.jobs_done} job{'s' * (file.jobs_done != 1)}  ·  {found} discovered"
    canvas.text(area.x + 0.43 * width, y, words, 14, DIM, "center")
    for index, medal in enumerate(MEDALS):
        x = area.x + width - 146 + 48 * index
        count = [*file.result.values()].count(medal) + file.job_medals.get(medal, 0)
        draw_medal(canvas, x, y, 9, medal, count > 0)
        canvas.text(x + 14, y, str(count), 15)
