"""Keeping records, the career, replays and screenshots, without holding up a frame."""

import contextlib
import io
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.career.career import Career
from game.career.logbook import Entry, Logbook
from game.career.records import Records
from game.career.work import Work
from game.controls.labels import literal
from game.files.folders import user_folder
from game.files.saving import safe_stem, write_numbered
from game.replay.file import Replay, pack
from game.services.dates import file_stamp
from game.services.notices import Notices
from game.services.runs import Runs
from game.services.writer import Writer

RECENT_KEPT = 20


def _dated(title: str) -> str:
    return f"{file_stamp()}-{safe_stem(title).lower()}".strip("-")


def _files_in(folders: Iterable[Path], *suffixes: str) -> list[Path]:
    """The newest first."""
    found = []
    for folder in folders:
        with contextlib.suppress(OSError):
            for path in (each for each in folder.iterdir() if each.suffix.lower() in suffixes):
                with contextlib.suppress(OSError):
                    found += [(path.stat().st_mtime_ns, path)] if path.stat().st_size > 0 else []
    return [path for _, path in sorted(found, reverse=True)]


def _replays_in(folder: Path) -> list[Path]:
    return _files_in([folder], ".replay")


class Archive:
    def __init__(self, notices: Notices) -> None:
        self._notify, self._writer = notices.notify, Writer(notices.tell)
        self.records = Records(notices.tell)
        self.career, self.logbook = Career(self.records, notices.tell), Logbook()
        self.work = Work(self.career)
        self.runs = Runs(self.records, self._writer, self.work.is_passing)
        self.saved, self.recent = user_folder() / "replays", user_folder() / "replays" / "recent"
        self.logs = user_folder() / "logs"

    def replays(self) -> list[Path]:
        self.wait()
        return _replays_in(self.recent) + _replays_in(self.saved)

    def logs_and_tasks(self) -> list[Path]:
        """Also where a player might as well have put them."""
        self.wait()
        others = self.saved, user_folder(), user_folder() / "challenges"
        return _files_in((self.logs, *others), ".igc", ".cup")

    def keep_recent(self, replay: Replay) -> None:
        """The oldest of these make way."""

        def work() -> None:
            write_numbered(self.recent, _dated(replay.heading.title), ".replay", pack(replay))
            for old in _replays_in(self.recent)[RECENT_KEPT:]:
                old.unlink(missing_ok=True)

        self._writer.later(self.recent, work)

    def keep(self, replay: Replay) -> None:
        def work() -> None:
            path = write_numbered(self.saved, _dated(replay.heading.title), ".replay", pack(replay))
            self._notify(f"Saved {path}")

        self._writer.later(self.saved, work)

    def share(self, replay: Replay, name: str) -> None:
        def work() -> None:
            path = write_numbered(folder, safe_stem(name) or "run", ".replay", pack(replay))
            self._notify(f"Saved {literal(str(path))}\nA friend drops it on their window", 10)

        self._writer.later(folder := user_folder() / "shared", work)

    def export(self, replay: Replay, kind: str) -> None:
        """`kind` is one of the WRITERS."""
        from game.replay.export import WRITERS  # slow to import

        def work() -> None:
            WRITERS[kind](replay, text := io.StringIO(newline=""))
            name, content = _dated(replay.heading.title), text.getvalue().encode()
            path = write_numbered(self.logs, name, f".{kind}", content)
            self._notify(f"Saved {literal(str(path))}", 10)

        self._writer.later(self.logs, work)

    def log(self, key: str, entry: Entry) -> None:
        self.logbook.enter(key, entry)
        self._writer.later(self.logbook.folder, lambda: self.logbook.save(key))

    def keep_screenshot(self, pixels: NDArray[np.uint8]) -> None:
        def work() -> None:
            Image.fromarray(pixels).save(png := io.BytesIO(), "PNG")
            self._notify(f"Saved {write_numbered(folder, _dated(''), '.png', png.getvalue())}")

        self._writer.later(folder := user_folder() / "screenshots", work)

    def wait(self) -> None:
        self._writer.wait()

    def close(self) -> None:
        self._writer.close()
