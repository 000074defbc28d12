"""The licences, and their lessons."""

from functools import partial

from game.career.licences import LICENCES, Licence, licence_with
from game.missions.challenge import Challenge, listed
from game.screens.menus.briefing import broken_items, course_item
from game.screens.screen import Feature, Screen
from game.services.archive import Archive
from game.ui import prose
from game.ui.canvas import DIM, GREEN, Canvas
from game.ui.career_cards import draw_wings, result_badge, wings_emblem
from game.ui.menu import Box, Item, Page, draw_card
from game.ui.postcards import course_postcard, draw_postcard


def school_page(screen: Screen, archive: Archive, feature: Feature) -> Page:
    (found, broken), career = listed("lesson"), archive.career
    career.catch_up(found)
    lessons = {each.path.stem.casefold(): each for each in found}

    def item(licence: Licence) -> Item:
        own = {name: lessons[name] for name in licence.syllabus if name in lessons}
        passed, held = sum(map(career.passed, licence.lessons)), career.holds(licence)
        return Item(
            licence.name,
            lambda: screen.menu.open(_licence_page(screen, archive, feature, licence, own)),
            "Held" * held,
            f"It opens: {licence.opens[0].lower()}{licence.opens[1:]}",
            card=partial(_draw_licence, archive, licence, own),
            tint=GREEN,
            note=f"{passed} of {len(licence.lessons)} lessons passed",
            emblem=wings_emblem(licence, held),
        )

    items = [item(each) for each in LICENCES.values()]
    items += [
        course_item(screen, archive, feature, lesson)
        for name, lesson in lessons.items()
        if not licence_with(name)
    ]
    items += broken_items(screen, broken)
    lacking = (at for at, each in enumerate(LICENCES.values()) if not career.holds(each))
    return Page("School", lambda: items, focus=next(lacking, 0), tall=True)


def _licence_page(
    screen: Screen,
    archive: Archive,
    feature: Feature,
    licence: Licence,
    lessons: dict[str, Challenge],
) -> Page:
    career, items = archive.career, []
    for number, (name, lesson) in enumerate(lessons.items(), start=1):
        examined = name == licence.check_ride
        note = "Bronze earns the licence" if examined else f"Lesson {number}"
        item = course_item(screen, archive, feature, lesson, note)
        if examined and not career.may_try_for(licence):
            needs = f"Needs the {LICENCES[licence.needs].name.lower()} licence"
            item = item._replace(choose=None, note=needs, locked=True)
        items.append(item)
    untried = (at for at, name in enumerate(lessons) if not career.passed(name))
    words = "Take the lessons in any order, or go straight to the check ride."
    return Page(licence.name, lambda: items, words, focus=next(untried, 0), tall=True)


def _draw_licence(
    archive: Archive, licence: Licence, lessons: dict[str, Challenge], canvas: Canvas, area: Box
) -> None:
    career, columns = archive.career, 3 if len(lessons) != 4 else 2
    rows = -(-len(lessons) // columns)
    width = (area.width - 10) / columns - 10
    high = min(0.56 * width, (area.height - 84) / max(rows, 1) - 32)
    draw_card(canvas, area, 80 + rows * (high + 32))
    draw_wings(canvas, area.x + 66, area.y + 38, 48, licence, career.holds(licence))
    canvas.text(area.x + 130, area.y + 35, f"{licence.name} licence", 22)
    for index, (name, lesson) in enumerate(lessons.items()):
        row, column = divmod(index, columns)
        box = Box(area.x + 10 + column * (width + 10), area.y + 74 + row * (high + 32), width, high)
        draw_postcard(canvas, box, course_postcard(lesson), 6)
        words = prose.shortened(canvas, lesson.name, 13, width)
        canvas.text(box.x + 2, box.y + high + 14, words, 13, DIM)
        if career.passed(name):
            badge = result_badge(archive.records.medal(lesson))
            badge(canvas, Box(box.x + width - 28, box.y + 6, 22, 22))
