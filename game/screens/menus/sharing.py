"""Sending a best run to a friend."""

from game.missions.challenge import Challenge
from game.replay.sharing import to_share
from game.screens.screen import Screen
from game.services.archive import Archive
from game.ui.menu import Item


def sharing_items(screen: Screen, archive: Archive, challenge: Challenge) -> list[Item]:
    if (best := archive.runs.best(challenge)) is None or not challenge.file.medals:
        return []

    def share() -> None:
        if run := archive.runs.ghost(challenge):
            name = f"{challenge.name[:28]} {challenge.file.score_words(best)}"
            archive.share(to_share(run, challenge, best), name)
        else:
            screen.notify("That run's ghost is gone from your folder, so there is none to share")

    about = "Saves it as one file. A friend drops that on their window, and races your ghost."
    return [Item("Share your best run", share, about=about)]
