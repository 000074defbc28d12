"""The career's own page, and travel."""

from functools import partial

from game.career.licences import LICENCES, TRAVEL_LICENCE
from game.errors import UserError
from game.files.folders import find
from game.screens.backdrop import career_scene
from game.screens.menus.entries import world_entries
from game.screens.menus.jobs import board_page
from game.screens.menus.logbook import logbook_page
from game.screens.menus.market import aircraft_page, liveries_page
from game.screens.menus.school import school_page
from game.screens.screen import Feature, Screen
from game.services.archive import Archive
from game.ui.canvas import GREEN, Canvas
from game.ui.career_cards import draw_career
from game.ui.menu import Box, Item, Page
from game.ui.postcards import draw_framed, strip_postcard, thumbnail
from game.world.finding import read_world
from game.world.runways import both_ends


def open_career(screen: Screen, archive: Archive, feature: Feature, page: str = "") -> None:
    """And over it one of its own pages, if that is named."""
    career, menu = archive.career, screen.menu
    career.refresh()
    makers = {
        "jobs": board_page,
        "aircraft": aircraft_page,
        "liveries": liveries_page,
        "travel": _travel_page,
        "school": school_page,
        "logbook": logbook_page,
    }

    def open_page(name: str) -> None:
        menu.open(makers[name](screen, archive, feature))

    def way(label: str, name: str, note: str, about: str) -> Item:
        return Item(label, partial(open_page, name), about=about, note=note)

    def items() -> list[Item]:
        file = career.file
        last = file.strip.get(file.world)
        where = f"You last landed at {last}" if last else "From your home field"
        jobs = way("Find a job", "jobs", where, "Each starts where the last one landed.")
        if not career.licences:
            about = "Four short lessons and a check ride earn it."
            jobs = way("Find a job", "school", "Needs the student licence", about)
        held = f"{len(career.licences)} of {len(LICENCES)} held"
        return [
            jobs._replace(locked=not career.licences),
            way("Licences", "school", held, "Each opens aircraft and harder jobs."),
            way("Aircraft", "aircraft", f"You own {1 + len(file.owned)}", "Buy one, or change."),
            way(
                "Liveries", "liveries", f"You own {len(file.liveries)}", "One fits every aircraft."
            ),
            way("Travel", "travel", "To work in another world", "It costs nothing."),
            way("Logbook", "logbook", "Flights, places and bests", "Every flight is in it."),
        ]

    own = Page("Career", items, card=partial(_progress, archive), tall=True)
    own.tick = lambda _: feature(**career_scene(career)._asdict())
    menu.open(own)
    if page:
        open_page(page)


def _progress(archive: Archive, canvas: Canvas, area: Box) -> None:
    draw_career(canvas, area, archive.career)


def _travel_page(screen: Screen, archive: Archive, feature: Feature) -> Page:
    career, items = archive.career, []

    def travel(world: str) -> None:
        career.choose(world=world)
        screen.menu.back()

    for name, title, about in world_entries():
        try:
            file = read_world(find("world", name))
        except UserError:  # free flight says why
            continue
        if file.terrain.kind == "plane" or not file.runway:
            continue
        strip = career.file.strip.get(name) or both_ends(file.runway)[0].title
        here = name == career.file.world
        locked = not (here or career.holds(TRAVEL_LICENCE))
        count = f"{len(file.runway)} strip{'s' * (len(file.runway) > 1)}"
        items.append(
            Item(
                title,
                None if locked else partial(travel, name),
                "You are here" * here,
                about,
                card=partial(draw_framed, path=strip_postcard(name, strip)),
                tint=GREEN,
                note=f"Needs the {TRAVEL_LICENCE.name.lower()} licence" if locked else count,
                emblem=thumbnail(strip_postcard(name, strip), locked),
                locked=locked,
            )
        )
    return Page("Travel", lambda: items, "Free flight is open in all of them.", tall=True)
