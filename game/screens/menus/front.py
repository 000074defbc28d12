"""The main menu, and its smaller pages."""

import contextlib
from functools import cache, partial
from pathlib import Path

from game.errors import UserError
from game.replay.file import read_heading, read_replay
from game.screens import destinations as to
from game.screens.menus.challenges import challenges_page
from game.screens.menus.free_flight import Feature, aircraft_entries, free_flight_page
from game.screens.menus.settings import settings_page
from game.screens.screen import Screen
from game.services.archive import RECENT_KEPT, Archive
from game.services.dates import local_words
from game.services.settings import Preferences
from game.sim.free_flight import free_flight
from game.ui.menu import Item, Page
from game.units import clock_words

_MOST_REPLAYS = 200
USUAL_SCENE = {"world": "", "time_of_day_h": None, "sky": "usual"}


def front_page(
    screen: Screen, preferences: Preferences, archive: Archive, feature: Feature
) -> Page:
    menu = screen.menu
    items = [
        Item(
            "Fly now",
            partial(screen.go, to.ToFreeFlight(partial(free_flight, "trainer"))),
            about="Straight into the air. New to flying? School has you landing in ten minutes.",
        ),
        Item(
            "Free flight",
            lambda: menu.open(free_flight_page(screen, preferences, feature)),
            about="Choose the aircraft, the place, the time, the sky and the wind.",
        ),
        Item(
            "School",
            lambda: menu.open(challenges_page(screen, archive.records, "lesson")),
            about="Seven short lessons, from your first turn to soaring.",
        ),
        Item(
            "Challenges",
            lambda: menu.open(challenges_page(screen, archive.records, "challenge")),
            about="Races, landings and more. Win medals, then race your own ghost.",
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
    return Page(
        "Chandelle",
        lambda: items,
        "A small flight game with real aerodynamics",
        closable=False,
        title_size=54,
        tick=lambda _: feature(**USUAL_SCENE),
    )


def _hangar_page(screen: Screen, feature: Feature) -> Page:
    entries = aircraft_entries()
    items = [screen.way_to(title, to.ToHangar(name), about) for name, title, about in entries]
    page = Page("Hangar", lambda: items, "Make your own with: chandelle new NAME")
    page.tick = lambda _: feature(aircraft=entries[min(page.focus, len(entries) - 1)][0])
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
    return Page("Replays", lambda: [item(path) for path in paths], words)
