"""What the menus of a flight share."""

from abc import ABC, abstractmethod
from functools import partial

from game.play.play import Play
from game.replay.file import Replay
from game.screens import destinations as to
from game.screens.album import Album
from game.screens.attempt import Attempt
from game.screens.journal import Journal
from game.screens.reloading import Watcher
from game.screens.screen import Screen
from game.services.archive import Archive
from game.services.settings import Preferences
from game.sim.frame import Frame
from game.ui.menu import Box, Item

_JUMP_BACK_INSTANTS = 80


class Flying(Screen, ABC):
    """What these menus need of the flight's screen."""

    play: Play
    preferences: Preferences
    archive: Archive
    attempt: Attempt | None
    journal: Journal
    album: Album
    watcher: Watcher
    pace: float
    shows_map: bool

    @property
    @abstractmethod
    def paces(self) -> tuple[float, ...]: ...

    @abstractmethod
    def replay(self) -> Replay: ...

    @abstractmethod
    def frame(self) -> Frame: ...

    @abstractmethod
    def restart(self) -> None: ...

    @abstractmethod
    def rewind(self, instants: float) -> None: ...

    @abstractmethod
    def draw_map(self, area: Box) -> None: ...

    @abstractmethod
    def open_map(self) -> None: ...


def replay_item(screen: Flying) -> Item:
    return screen.way_to(
        "Watch the replay",
        to.ToReplay(screen.replay, to.ToPausedFlight(screen.play, screen.watcher)),
    )


def demo_items(screen: Flying) -> list[Item]:
    challenge, demo = screen.play.challenge, screen.play.demo
    label = "Fly it yourself" if demo else "Show me"
    about = "" if demo else "The built-in pilot shows one way to do it."
    return [screen.way_to(label, to.ToChallenge(challenge, not demo), about)] if challenge else []


def rewind_item(screen: Flying) -> Item:
    about = "Or hold {rewind} at any time. A run that was rewound sets no record."
    return Item(
        "Rewind a little",
        partial(screen.rewind, _JUMP_BACK_INSTANTS),
        screen.inputs.labels.of("rewind"),
        about,
    )
