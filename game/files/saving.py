"""Writing players' data so that none is ever lost."""

import contextlib
import itertools
import os
import re
import threading
from collections.abc import Callable, Iterator, MutableMapping
from pathlib import Path
from typing import Any, Generic, TypeVar

from game.errors import UserError, printable
from game.files import checking
from game.files.reading import read_text
from game.files.schema import FORMAT, Document

D = TypeVar("D", bound=Document)
Edit = Callable[[MutableMapping[str, Any]], None]

_LOCK_WAIT_S = 3.0
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)  # on Windows


def write_whole(path: Path, content: bytes) -> None:
    """Whenever it is cut off, the file is either the old one or the new."""
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        path.write_bytes(content)
        return
    path = Path(os.path.realpath(path))  # so that a link stays one
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{os.getpid()}-{threading.get_ident()}.part")
    try:
        with unfinished.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        with contextlib.suppress(OSError):
            unfinished.unlink()


def _claim_name(folder: Path, stem: str, suffix: str) -> Path:
    """A new, empty file, which no other copy of the game will pick."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(1):
        path = folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}"
        with contextlib.suppress(FileExistsError):
            path.touch(exist_ok=False)
            break
    return path


def write_numbered(folder: Path, stem: str, suffix: str, content: bytes) -> Path:
    """Under that name if it is free, and else with a number after it."""
    _fill(path := _claim_name(folder, stem, suffix), content)
    return path


def write_new(path: Path, text: str) -> None:
    """Under a name that the player chose, which must be free."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(exist_ok=False)
        _fill(path, text.encode(errors="replace"))
    except OSError as error:
        raise UserError(printable(f"{path}: can't be written: {error.strerror}.")) from None


def _fill(claimed: Path, content: bytes) -> None:
    try:
        write_whole(claimed, content)
    except OSError:
        claimed.unlink()  # or the name would be taken by an empty file
        raise


def safe_stem(name: str) -> str:
    """For a file's name, from anybody's text."""
    return "".join(letter if letter.isalnum() else "-" for letter in name[:40]).strip("-")


def is_stem(name: str) -> bool:
    return bool(re.fullmatch(r"\w[\w -]{0,59}", name)) and not _RESERVED.fullmatch(name)


def check_stem(name: str) -> str:
    """For a name that the player chose, which is kept as it is."""
    if not is_stem(name):
        raise UserError(printable(f"`{name}` can't name a file; use letters, digits, - and _."))
    return name


def cannot_save(path: Path, error: OSError) -> str:
    return printable(f"{path} can't be saved: {error.strerror or 'it is in use'}.")


class Store(Generic[D]):
    """A TOML file that both the game and the player edit.

    An edit is made to what is on disk at that moment, so comments and another copy's edits stay.
    One that can't be saved holds in memory, and is tried again with the next.
    """

    def __init__(self, path: Path, table: type[D], tell: Callable[[str], None]) -> None:
        self.path, self._table, self.tell = path, table, tell
        self._unsaved: list[Edit] = []
        try:
            self.value = self._read()
        except UserError as error:
            self.value = table()
            tell(f"{error}\nThe game goes on without this file, and won't overwrite it.")

    def edit(self, edit: Edit) -> None:
        self._unsaved.append(edit)
        try:
            self._save()
        except OSError as error:
            data = self.value.model_dump(exclude_unset=True)
            edit(data)
            self.value = checking.check(self.path, data, self._table)
            self.tell(f"{cannot_save(self.path, error)} The change holds until you quit.")

    def refresh(self) -> None:
        """Read it again, unless that would lose a change. The next save reports any damage."""
        if not self._unsaved:
            with contextlib.suppress(UserError):
                self.value = self._read()

    def _read(self) -> D:
        return (
            checking.load(self.path, self._table) if os.path.lexists(self.path) else self._table()
        )

    def _save(self) -> None:
        import tomlkit

        with self._locked():
            try:
                self._read()
            except UserError:
                aside = _claim_name(self.path.parent, f"{self.path.stem}-kept", ".toml")
                self.path.replace(aside)
                self.tell(printable(f"{self.path.name} couldn't be read, so it is now {aside}."))
            document = tomlkit.parse(
                read_text(self.path) if self.path.exists() else f"format = {FORMAT}\n"
            )
            for edit in self._unsaved:
                edit(document)
            value = checking.check(self.path, document.unwrap(), self._table)
            write_whole(self.path, tomlkit.dumps(document).encode(errors="replace"))
        self.value, self._unsaved = value, []

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock

        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path.with_name(".lock"), timeout=_LOCK_WAIT_S):
            yield
