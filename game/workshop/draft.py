"""An aircraft's file with its unsaved changes, which are kept on disk beside it."""

import contextlib
import hashlib
import os
import tomllib
from collections.abc import Callable
from pathlib import Path

from game.aircraft.description import AircraftFile
from game.aircraft.reading import read_aircraft, with_airfoils
from game.design.edits import Edits, edited_data
from game.errors import UserError, printable
from game.files import checking
from game.files.folders import CONFIGS, user_folder
from game.files.reading import read_text
from game.files.saving import (
    cannot_save,
    safe_stem,
    write_numbered,
    write_whole,
)
from game.workshop.own_files import self_contained, write_new_aircraft
from game.workshop.rewriting import rewritten
from game.workshop.spelling import Spelling


def unsaved_path(path: Path) -> Path:
    digest = hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()
    return user_folder() / "drafts" / f"{safe_stem(path.stem)}-{digest[:8]}.toml"


def is_shipped(path: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(CONFIGS))


def causes(error: UserError) -> str:
    """Without the heading that names the file."""
    return " ".join(line.strip() for line in str(error).split("\n")[1:]) or str(error)


class Draft:
    """Its text is always a valid file, though that may describe what can't be built."""

    def __init__(self, path: Path, tell: Callable[[str], None]) -> None:
        self.path, self._tell = path.absolute(), tell
        self.file, self.text = read_aircraft(path), read_text(path)
        self.spelling = Spelling(tomllib.loads(self.text))
        self.before = self.file  # as it was before the latest step
        self._saved = self._kept = self.text
        self._undone, self._done = list[str](), list[str]()
        self._dragged: tuple[Edits, float] | None = None
        self.recovered = self._recover()

    @property
    def unsaved(self) -> bool:
        return self.text != self._saved

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def change(self, edits: Edits, grain_m: float = 0.0) -> None:
        """One step to undo. If the format doesn't allow it, UserError says why."""
        self.let_go()
        if (text := rewritten(self.text, edits, grain_m)) != self.text:
            if is_shipped(self.path) and not self.unsaved and ("name",) not in edits:
                text = rewritten(text, self._new_name())
            self._become(text)

    def drag(self, edits: Edits, grain_m: float = 0.0) -> None:
        """Each takes the place of the one before. Text is slow, so it waits for `let_go`."""
        start = self.before if self._dragged else self.file
        self.file = checking.check(self.path, edited_data(start, edits), AircraftFile)
        self.before, self._dragged = start, (edits, grain_m)

    def let_go(self) -> None:
        if dragged := self._dragged:
            self.file, self._dragged = self.before, None
            self.change(*dragged)

    def undo(self) -> None:
        self._step(self._done, self._undone)

    def redo(self) -> None:
        self._step(self._undone, self._done)

    def revert(self) -> None:
        """To the saved file, as a step that can be undone."""
        self._become(self._saved)

    def save(self) -> None:
        self.let_go()
        try:
            self._leave_shipped_file()
            present = self.path.is_file()
            if present and (theirs := read_text(self.path)) not in (self._saved, self.text):
                self._set_aside(theirs, "kept", "What was changed outside the workshop is now in")
            newline = "\r\n" if present and b"\r\n" in self.path.read_bytes() else "\n"
            write_whole(self.path, self.text.replace("\n", newline).encode())
        except OSError as error:
            raise UserError(cannot_save(self.path, error)) from None
        self._saved = self.text
        self._keep()

    def reload(self) -> bool:
        """Take in a change that another program made. Returns whether the text changed."""
        self.let_go()
        read_aircraft(self.path)
        theirs, own = read_text(self.path), self.text
        if theirs == self._saved:
            self._show(own)  # an airfoil's file may be new
            return False
        if self.unsaved and theirs != own:
            self._rescue(own)
        self._saved = theirs
        self._become(theirs)
        self._keep()
        return theirs != own

    def standing_alone(self) -> str:
        """Its text with its airfoils' coordinates in it, for a copy in another folder."""
        return self_contained(self.text, self.file)

    def _step(self, source: list[str], sink: list[str]) -> None:
        self.let_go()
        if source:
            text, file = self.text, self.file
            self._show(source[-1])
            source.pop()
            sink.append(text)
            self.before = file
            self._keep()

    def _become(self, text: str) -> None:
        self.let_go()
        if text != self.text:
            self._step([text], self._done)
            self._undone.clear()

    def _show(self, text: str) -> None:
        data = tomllib.loads(text)
        self.file = with_airfoils(self.path, checking.check(self.path, data, AircraftFile))
        self.text, self.spelling = text, Spelling(data)

    def _new_name(self) -> Edits:
        return {("name",): f"My {read_aircraft(self.path).name}"}

    def _leave_shipped_file(self) -> None:
        if is_shipped(self.path):
            copy = rewritten(self._saved, self._new_name())
            self.path = write_new_aircraft(f"my-{self.path.stem}", copy)
            if not self.unsaved:
                self._show(copy)
            # So that undoing every change leaves none unsaved.
            self._done = [copy if each == self._saved else each for each in self._done]
            self._saved = copy

    def _keep(self) -> None:
        try:
            if self.unsaved and (self.text != self._kept or is_shipped(self.path)):
                self._leave_shipped_file()
                write_whole(unsaved_path(self.path), self.text.encode())
            elif not self.unsaved:
                unsaved_path(self.path).unlink(missing_ok=True)
            self._kept = self.text
        except OSError as error:
            self._tell(f"{cannot_save(user_folder(), error)} The changes hold until you quit.")

    def _recover(self) -> bool:
        kept = unsaved_path(self.path)
        if not os.path.isfile(kept) or (text := read_text(kept)) == self.text:  # noqa: PTH113
            return False
        if kept.stat().st_mtime_ns >= self.path.stat().st_mtime_ns:
            with contextlib.suppress(UserError, ValueError):
                self._kept = text
                self._become(text)
                return True
        self._rescue(text)
        self._keep()
        return False

    def _rescue(self, text: str) -> None:
        words = f"{self.path.name} was changed outside the workshop. Your unsaved version is now"
        try:
            self._set_aside(text, "unsaved", words)
        except OSError as error:
            raise UserError(cannot_save(self.path.parent, error)) from None

    def _set_aside(self, text: str, ending: str, words: str) -> None:
        aside = write_numbered(
            self.path.parent, f"{self.path.stem}-{ending}", ".toml", text.encode()
        )
        self._tell(printable(f"{words} {aside}."))
