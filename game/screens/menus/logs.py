"""The IGC logs and .cup tasks in the player's folder. Their readers are slow to import."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.controls.labels import literal
from game.errors import UserError
from game.missions.challenge import Challenge
from game.screens import destinations as to
from game.screens.menus.briefing import briefing_page
from game.screens.screen import Feature, Screen
from game.services.archive import Archive
from game.ui.menu import Item, Page

RACE_WORDS = "Fly its task, or round the corners of its track, with it as a ghost."
_MOST_FILES = 500


def logs_item(screen: Screen, archive: Archive, feature: Feature | None = None) -> Item:
    """With a `feature`, a task has its briefing first."""

    def begin(challenge: Challenge) -> None:
        if feature:
            screen.menu.open(briefing_page(screen, archive, feature, challenge))
        else:
            screen.go(to.ToChallenge(challenge))

    def item(path: Path) -> Item:
        from game.replay.igc.reading import is_log

        page = (
            partial(_log_page, screen, path)
            if is_log(path)
            else partial(_tasks_page, screen, path, begin)
        )
        choose = _telling(screen, lambda: screen.menu.open(page()))
        return Item(path.stem, choose, "Log" if is_log(path) else "Tasks", literal(str(path)))

    def open_page() -> None:
        items = [item(path) for path in archive.logs_and_tasks()[:_MOST_FILES]]
        words = literal(f"Drop an .igc or .cup file on the window, or put it in {archive.logs}")
        screen.menu.open(Page("Logs and tasks", lambda: items, words))

    about = "Watch or race a real flight's IGC log, or fly a .cup task."
    return Item("Logs and tasks", open_page, about=about, note="From your own files")


def other_tasks_items(screen: Screen, challenge: Challenge | None) -> list[Item]:
    """For one that came from a .cup file."""
    if not challenge or challenge.path.suffix.casefold() != ".cup":
        return []

    def open_page() -> None:
        screen.menu.open(
            _tasks_page(
                screen,
                challenge.path,
                lambda new: screen.go(to.ToChallenge(new)),
                challenge.file.aircraft,
            )
        )

    return [Item("This file's tasks", _telling(screen, open_page), about="Choose another.")]


def _telling(screen: Screen, choose: Callable[[], object]) -> Callable[[], None]:
    def guarded() -> None:
        try:
            choose()
        except UserError as error:
            screen.stage.notices.tell(str(error), again=True)

    return guarded


def _log_page(screen: Screen, path: Path) -> Page:
    from game.replay.igc.playing import played_log
    from game.replay.igc.racing import race_of

    items = [
        screen.way_to(
            "Watch",
            to.ToReplay(partial(played_log, path)),
            "Over its place, if you have made that.",
        ),
        screen.way_to("Race it", to.ToRace(lambda: race_of(played_log(path))[1]), RACE_WORDS),
    ]
    return Page(path.stem, lambda: items, title_size=21)


def _tasks_page(
    screen: Screen, path: Path, begin: Callable[[Challenge], object], aircraft: str | None = None
) -> Page:
    from game.missions.tasks.cup import Cup
    from game.missions.tasks.setting import cup_challenge

    cup = Cup(path)

    def choose(number: int) -> None:
        task = partial(cup_challenge, cup, number, aircraft=aircraft)
        begin(screen.stage.wait_for(task, "Setting the task")[0])

    items = [
        Item(name, _telling(screen, partial(choose, number)))
        for number, name in enumerate(cup.names, start=1)
    ]
    return Page(path.stem, lambda: items, title_size=21)
