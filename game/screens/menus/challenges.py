"""The list of challenges."""

from game.missions.challenge import listed
from game.screens.menus.briefing import broken_items, course_item
from game.screens.menus.jobs import practice_page
from game.screens.menus.logs import logs_item
from game.screens.screen import Feature, Screen
from game.services.archive import Archive
from game.services.settings import Preferences
from game.ui.menu import Item, Page


def challenges_page(
    screen: Screen, preferences: Preferences, archive: Archive, feature: Feature
) -> Page:
    found, broken = listed("challenge")
    archive.career.catch_up(found)
    practice = Item(
        "Jobs for any aircraft",
        lambda: screen.menu.open(practice_page(screen, preferences, archive, feature)),
        about="In any world, with no licence and no pay.",
        note="Without end",
    )
    items = [course_item(screen, archive, feature, each) for each in found]
    items += [practice, logs_item(screen, archive, feature), *broken_items(screen, broken)]
    won = [archive.records.medal(each) is not None for each in found]
    words = f"{sum(won)} of {len(won)} with a medal"
    return Page(
        "Challenges", lambda: items, words, focus=won.index(False) if False in won else 0, tall=True
    )
