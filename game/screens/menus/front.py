"""The main menu, and its smaller pages."""

import contextlib
from functools import cache, lru_cache, partial
from pathlib import Path

from game.errors import UserError
from game.replay.file import read_heading, read_replay
from game.screens import destinations as to
from game.screens.menus.career import open_career
from game.screens.menus.challenges import challenges_page
from game.screens.menus.entries import aircraft_entries
from game.screens.menus.free_flight import free_flight_page
from game.screens.menus.jobs import open_daily
from game.screens.menus.logs import logs_item
from game.screens.menus.school import school_page
from game.screens.menus.settings import settings_page
from game.screens.screen import Feature, Screen
from game.screens.steps import next_step
from game.services.archive import RECENT_KEPT, Archive
from game.services.dates import local_words
from game.services.settings import Preferences
from game.sim.free_flight import free_flight
from game.ui.canvas import AMBER
from game.ui.career_cards import draw_career
from game.ui.menu import Item, Page
from game.ui.postcards import aircraft_postcard, thumbnail
from game.units import clock_words

_MOST_REPLAYS = 200


def front_page(
    screen: Screen, preferences: Preferences, archive: Archive, feature: Feature
) -> Page:
    menu, career = screen.menu, archive.career
    items = [
        Item(
            "Career",
            partial(open_career, screen, archive, feature),
            about="Jobs, aircraft and liveries to buy, and your logbook.",
        ),
        Item(
            "Daily job",
            partial(open_daily, screen, archive, feature),
            about="A new one each day, the same for everybody. Share your best run, and compare.",
        ),
        Item(
            "Fly now",
            partial(screen.go, to.ToFreeFlight(partial(free_flight, "trainer"))),
            about="Straight into the air, with places and stunts to find.",
        ),
        Item(
            "Free flight",
            lambda: menu.open(free_flight_page(screen, preferences, feature)),
            about="Choose the aircraft, the time and the weather, and any place on Earth.",
        ),
        Item(
            "School",
            lambda: menu.open(school_page(screen, archive, feature)),
            about="Six licences, each a few short lessons and a check ride.",
        ),
        Item(
            "Challenges",
            lambda: menu.open(challenges_page(screen, preferences, archive, feature)),
            about="Races, landings and more. Win medals, then race your own ghost.",
        ),
        screen.way_to(
            "Workshop", to.ToWorkshop(), "Build an aircraft of your own, or change one, and fly it."
        ),
        Item(
            "Hangar",
            lambda: menu.open(_hangar_page(screen, feature)),
            about="Look an aircraft over, read its report, and put it in a wind tunnel.",
        ),
        Item(
            "Lab",
            partial(screen.go, to.ToLab()),
            about="Make the physics shake, side by side with the cure.",
        ),
        Item(
            "Replays",
            lambda: menu.open(_replays_page(screen, archive)),
            about="Every flight is recorded. Watch it from any camera.",
        ),
        Item(
            "Settings",
            lambda: menu.open(settings_page(screen, preferences)),
            about="Assists, controllers, units, picture and sound.",
        ),
        screen.way_to("Quit", to.ToDesktop()),
    ]

    @lru_cache(1)
    def first(_: str) -> Item:
        """Again whenever the career has changed."""
        step = next_step(career)
        page = step.destination.page if isinstance(step.destination, to.ToTitle) else ""
        item = screen.way_to(step.label, step.destination, step.about)
        if page:
            item = item._replace(choose=partial(open_career, screen, archive, feature, page))
        return item._replace(value="Next", tint=AMBER)

    return Page(
        "Chandelle",
        lambda: [first(repr(career.file)), *items],
        card=lambda canvas, area: draw_career(canvas, area, career),
        closable=False,
        title_size=44,
        tick=lambda _: feature(),
    )


def _hangar_page(screen: Screen, feature: Feature) -> Page:
    entries = aircraft_entries()
    items = [
        screen.way_to(title, to.ToHangar(name), about)._replace(
            emblem=thumbnail(aircraft_postcard(name))
        )
        for name, title, about in entries
    ]
    page = Page("Hangar", lambda: items, "Make your own in the Workshop.", tall=True)
    page.tick = lambda _: feature(aircraft=entries[min(page.focus, len(entries) - 1)].name)
    return page


def _replays_page(screen: Screen, archive: Archive) -> Page:
    @cache
    def item(path: Path) -> Item:
        label, length, kept = path.stem, "", path.parent == archive.saved
        about = path.name
        with contextlib.suppress(UserError):  # choosing it says why
            heading = read_heading(path)
            label, length = heading.title or label, clock_words(heading.duration_s)
            about = f"{heading.aircraft.name}, {local_words(heading.started)}\n{about}"
        return Item(
            label,
            lambda: screen.go(to.ToReplay(partial(read_replay, path))),
            ("Kept  ·  " if kept else "") + length,
            about,
        )

    paths = archive.replays()[:_MOST_REPLAYS]
    words = (
        f"Your last {RECENT_KEPT} flights, and those you kept."
        if paths
        else "Fly first: every flight is recorded."
    )
    return Page("Replays", lambda: [*map(item, paths), logs_item(screen, archive)], words)
