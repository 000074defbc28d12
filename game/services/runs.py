"""Best runs and their ghosts: the player's own, and those that friends have sent."""

import contextlib
from collections.abc import Callable
from typing import NamedTuple

from game.career.records import Records, ghost_path
from game.errors import UserError
from game.files.saving import write_whole
from game.missions.challenge import Challenge
from game.replay.file import Replay, pack, read_replay
from game.replay.sharing import score_in
from game.services.dates import today
from game.services.writer import Writer


class Run(NamedTuple):
    replay: Replay
    score: float | None  # None if it didn't finish, or doesn't say


class Runs:
    def __init__(
        self, records: Records, writer: Writer, is_passing: Callable[[Challenge], bool]
    ) -> None:
        """A course that `is_passing` won't be seen again, so its best isn't saved."""
        self._records, self._writer, self._is_passing = records, writer, is_passing
        self._latest: dict[str, Run] = {}  # by course; there is one at a time
        self._rivals: dict[str, Run] = {}

    def best(self, challenge: Challenge) -> float | None:
        if self._is_passing(challenge):
            latest = self._latest.get(challenge.course)
            return latest.score if latest else None
        return self._records.best(challenge)

    def ghost(self, challenge: Challenge) -> Replay | None:
        """Of the player's best."""
        best, latest = self.best(challenge), self._latest.get(challenge.course)
        if best is None or not challenge.file.medals:
            return None
        if latest and latest.score == best:
            return latest.replay
        self._writer.wait()
        with contextlib.suppress(UserError):  # the record stands without it
            return read_replay(ghost_path(challenge, best))
        return None

    def race(self, challenge: Challenge, replay: Replay) -> None:
        """Its ghost takes the place of the player's own, until `race_alone`."""
        self._rivals = {challenge.course: Run(replay, score_in(replay))}

    def race_alone(self) -> None:
        self._rivals = {}

    def rival(self, challenge: Challenge) -> Run | None:
        return self._rivals.get(challenge.course)

    def submit(
        self, challenge: Challenge, score: float, assists: str, replay: Callable[[], Replay]
    ) -> bool:
        """Whether it is a new best."""
        old = self.best(challenge)
        if self._is_passing(challenge):
            if better := old is None or challenge.file.beats(score, old):
                self._latest = {challenge.course: Run(replay(), score)}
            return better
        if not self._records.submit(challenge, score, assists, today()):
            return False
        if challenge.file.medals:
            run, path = replay(), ghost_path(challenge, score)
            self._latest = {challenge.course: Run(run, score)}

            def work() -> None:
                write_whole(path, pack(run))
                if old is not None and ghost_path(challenge, old) != path:
                    ghost_path(challenge, old).unlink(missing_ok=True)

            self._writer.later(path, work)
        return True
