"""What a flight adds to the logbook and the career."""

from typing import NamedTuple, Protocol

from game.play.play import Play
from game.screens import destinations as to
from game.screens.menus.challenges import following
from game.services.archive import Archive
from game.world.world import World


class Step(NamedTuple):
    """The next thing to do."""

    label: str
    about: str
    destination: to.Destination
    first: bool = False  # it comes before trying again


class Reward(NamedTuple):
    lines: tuple[tuple[str, str], ...] = ()  # such as ("Pay", "$420"); plain text
    licence: str = ""  # the name of one that this flight has earned
    opens: str = ""  # what that licence allows
    step: Step | None = None


class Found(Protocol):
    @property
    def key(self) -> str: ...


class Journal:
    def __init__(self, archive: Archive, play: Play) -> None:
        self._archive, self._play, self.reward = archive, play, Reward()
        self._found: set[str] = set()

    def tend(self) -> None:
        """Each frame."""

    def write(self) -> None:
        """Enter the flight in the logbook, as it stands."""

    def settle(self) -> None:
        """At a flight's end, after its record is kept."""
        challenge = self._play.challenge
        if coming := challenge and following(challenge):
            step = Step(f"Next: {coming.name}", coming.file.description, to.ToChallenge(coming))
            self.reward = Reward(step=step)

    def found(self, world: World) -> set[str]:
        """The keys of what has been discovered there."""
        return self._found

    def discover(self, world: World, discovery: Found) -> str:
        """Returns words about its reward, if it has one."""
        self._found.add(discovery.key)
        return ""
