"""Sending a best run to a friend."""

from game.missions.challenge import Challenge
from game.screens.screen import Screen
from game.services.archive import Archive
from game.ui.menu import Item


def sharing_items(screen: Screen, archive: Archive, challenge: Challenge) -> list[Item]:
    def share() -> None:
        if run := archive.runs.ghost(challenge):
            archive.keep(run)

    if archive.runs.best(challenge) is None or not challenge.file.medals:
        return []
    about = "Saves it as one file. A friend drops that on their window, and races your ghost."
    return [Item("Share your best run", share, about=about)]
