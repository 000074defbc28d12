"""What a flight's menus need of its screen."""

from abc import ABC, abstractmethod

from game.play.play import Play
from game.replay.file import Replay
from game.screens.album import Album
from game.screens.attempt import Attempt
from game.screens.journal import Journal
from game.screens.reloading import Watcher
from game.screens.screen import Screen
from game.services.archive import Archive
from game.services.settings import Preferences
from game.sim.frame import Frame
from game.ui.menu import Box


class Flying(Screen, ABC):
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
    def paid(self) -> bool:
        terms = self.play.challenge and self.archive.work.terms(self.play.challenge)
        return bool(terms and terms.paid)

    @property
    def rewind_cost(self) -> str:
        """To follow "it", if a rewind costs this flight anything."""
        if not (self.play.challenge and self.play.challenge.file.medals):
            return ""
        return "still pays, but no more than bronze" if self.paid else "sets no record"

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
