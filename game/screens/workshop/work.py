"""One aircraft in the workshop. It outlasts the screen, so that a test flight loses nothing."""

import contextlib
import os
from collections.abc import Callable, Iterator, MutableMapping
from functools import partial
from pathlib import Path
from typing import Any

from game.aircraft.description import AircraftFile
from game.design.edits import Edits, Key
from game.errors import UserError
from game.files.folders import find
from game.missions.budget import entered
from game.screens import destinations as to
from game.screens.reloading import Watcher
from game.sim.free_flight import free_flight
from game.view.drawing_view import DrawingView
from game.workshop import parts
from game.workshop.draft import Draft, causes, is_shipped, unsaved_path
from game.workshop.memory import TracingTable, workshop_store
from game.workshop.outlines import reach_of
from game.workshop.own_files import write_test_copy
from game.workshop.spelling import rounded
from game.workshop.tracing import Tracing

PICTURE: Key = ("picture",)  # which is chosen and dragged as a part is
STARTS = {
    "air": "In the air",
    "runway": "On the runway",
    "final": "On final",
    "ridge": "At the ridge",
}
_SAID_S = 5.0


class Work:
    def __init__(self, wanted: to.ToWorkshop, tell: Callable[[str], None]) -> None:
        self.challenge = wanted.challenge
        self.notes = wanted.notes
        self.store = workshop_store(tell)
        self.draft = Draft(self._path_for(find("aircraft", wanted.aircraft)), tell)
        self.view, self.start, self._part = DrawingView(), "air", tuple[str | int, ...]()
        self.said, self.refused, self._said_s = "", False, 0.0
        self.outside_problem, self.tracing = "", self._remembered_tracing(tell)
        self._path, self._watcher = self.draft.path, Watcher(self.draft.path)
        self._first_of_mass: dict[float, AircraftFile] = {}
        self._remember()
        if self.challenge:
            self.say(self.challenge.file.description)
        if self.draft.recovered:
            self.say("Your unsaved changes are back. Undo gives the saved file.")

    def _path_for(self, path: Path) -> Path:
        """The player's own design for a challenge, or an unsaved copy of a shipped aircraft."""
        file = self.store.value
        if self.challenge:
            own = Path(file.designs.get(self.challenge.name, ""))
            return own if os.path.isfile(own) and path == self._starter else path  # noqa: PTH113
        last = Path(file.last)
        copied = is_shipped(path) and last.stem.startswith(f"my-{path.stem}")
        return last if copied and all(map(os.path.isfile, (last, unsaved_path(last)))) else path

    @property
    def _starter(self) -> Path | None:
        return self.challenge.scenario.aircraft_path if self.challenge else None

    def _remembered_tracing(self, tell: Callable[[str], None]) -> Tracing | None:
        table = self.store.value.tracing.get(str(self.draft.path))
        try:
            return Tracing(table) if table else None
        except UserError as error:
            tell(str(error))
            return None

    @property
    def part(self) -> Key:
        if self._part == PICTURE and self.tracing:
            return PICTURE
        return parts.nearest_part(self.draft.file, self._part)

    @property
    def weighed(self) -> AircraftFile:
        """The aircraft as it was when it was given the mass that it has now."""
        file = self.draft.file
        return self._first_of_mass.setdefault(file.mass.mass_kg, file)

    def choose(self, part: Key) -> None:
        self._part = part

    def say(self, words: str, refused: bool = False) -> None:
        self.said, self.refused, self._said_s = words, refused, _SAID_S + len(words) / 25

    @contextlib.contextmanager
    def trying(self) -> Iterator[None]:
        """A refusal is said, and nothing changes."""
        self.refused = False
        try:
            yield
        except UserError as error:
            self.say(causes(error), refused=True)

    def change(
        self, edits: Callable[[], Edits], grain_m: float = 0.0, then: Key | None = None
    ) -> bool:
        """Returns whether it was made. `then` is the part to choose afterward."""
        with self.trying():
            self.draft.change(parts.with_loads_carried(self.draft.file, edits()), grain_m)
            self._part, self.said = self._part if then is None else then, ""
        return not self.refused

    def dragger(self) -> Callable[[Callable[[], Edits], float], None]:
        """For the edits of one drag, which all start from the file as it is now."""
        file = self.draft.file

        def drag(edits: Callable[[], Edits], grain_m: float) -> None:
            with self.trying():
                self.draft.drag(parts.with_loads_carried(file, edits()), grain_m)
                self.said = ""

        return drag

    @property
    def grain_m(self) -> float:
        """For lengths that nobody typed."""
        return 1e-3 * reach_of(self.draft.file)

    def remove(self) -> None:
        part = self.part
        if part == PICTURE:
            self.trace(None)
        elif parts.can_remove(self.draft.file, part):
            name = parts.name_of(self.draft.file, part)
            if self.change(lambda: {part: None}, self.grain_m, part[:-2]):
                self.say(f"Removed {name}. Undo brings it back.")

    def duplicate(self) -> None:
        edits, new = parts.duplicated(self.draft.file, self.part, reach_of(self.draft.file))
        self.change(lambda: edits, self.grain_m / 10, new)

    def let_go(self) -> None:
        """Rounding may yet make a drag's last shape one that the format refuses."""
        try:
            self.draft.let_go()
        except UserError as error:
            self.say(causes(error), refused=True)

    def undo(self) -> None:
        with self.trying():
            self.draft.undo()
            self.said = ""

    def redo(self) -> None:
        with self.trying():
            self.draft.redo()
            self.said = ""

    def save(self) -> bool:
        with self.trying():
            self.draft.save()
            self.outside_problem = ""
            self.say(f"Saved {self.draft.path}")
        return not self.refused

    def trace(self, picture: Path | None) -> None:
        with self.trying():
            width_m = rounded(3.5 * reach_of(self.draft.file))
            table = TracingTable(picture=str(Path(picture or "").absolute()), width_m=width_m)
            self.tracing, self._part = Tracing(table) if picture else None, PICTURE
            self.keep_tracing()

    def keep_tracing(self) -> None:
        name, table = str(self.draft.path), self.tracing.table() if self.tracing else None

        def edit(data: MutableMapping[str, Any]) -> None:
            if table:
                data.setdefault("tracing", {})[name] = table.model_dump()
            else:
                data.get("tracing", {}).pop(name, None)

        if table != self.store.value.tracing.get(name):
            self.store.edit(edit)

    def test_copy(self) -> Path:
        """Of the draft as it is, saved or not."""
        self.draft.let_go()
        return write_test_copy(self.draft.path.stem, self.draft.standing_alone())

    def flight(self) -> to.Elsewhere:
        path = self.test_copy()
        if self.challenge:
            try:
                return to.ToChallenge(entered(self.challenge, path))
            except UserError as error:
                raise UserError(
                    f"It can't fly until it keeps the limits. {causes(error)}"
                ) from None
        file = self.draft.file
        where = self.start if file.surface or file.derivatives else None
        return to.ToFreeFlight(partial(free_flight, str(path), where=where))

    def tend(self, dt_s: float, dragging: bool) -> None:
        self._said_s -= dt_s
        self.said = self.said if self._said_s > 0 else ""
        if self.draft.path != self._path:  # a shipped aircraft has been copied
            self._path, self._watcher = self.draft.path, Watcher(self.draft.path)
            self.say(f"This is now a copy of your own, {self._path}")
            self._remember()
            if self.tracing:
                self.keep_tracing()
        if not dragging and self._watcher.changed(dt_s):
            try:
                if self.draft.reload():
                    self.say(f"{self._path.name} was changed outside. Undo goes back.")
                self.outside_problem = ""
            except UserError as error:
                self.outside_problem = f"{self._path.name} can't be read now: {causes(error)}"

    def _remember(self) -> None:
        def edit(data: MutableMapping[str, Any]) -> None:
            data["last"] = str(self._path)
            if self.challenge:
                data.setdefault("designs", {})[self.challenge.name] = str(self._path)

        if not is_shipped(self._path):
            self.store.edit(edit)
