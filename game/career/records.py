"""The player's best scores, and their ghosts."""

from collections.abc import Callable, MutableMapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from game.files.folders import user_folder
from game.files.saving import Store, safe_stem
from game.files.schema import Document, Name, Table
from game.missions.challenge import MEDALS, Challenge, Medal, Scored


class Best(Table):
    challenge: Name
    score: float
    assists: Name = ""
    date: Name = ""


class RecordsFile(Document):
    # By course, so that editing a challenge leaves its old best alone.
    best: Annotated[dict[str, Best], Field(max_length=100_000)] = Field(default={})


class Standing(NamedTuple):
    course: str
    best: Best
    words: str
    medal: Medal | None
    earlier: bool  # the challenge has changed since


class Records:
    def __init__(self, tell: Callable[[str], None]) -> None:
        self._store = Store(user_folder() / "records.toml", RecordsFile, tell)

    @property
    def bests(self) -> dict[str, Best]:
        return self._store.value.best

    def refresh(self) -> None:
        self._store.refresh()

    def standings(self, challenge: Challenge) -> list[Standing]:
        """On its present course, if there is a best, and then on each that it used to have."""
        file = challenge.file
        courses: list[tuple[str, Scored]] = [(challenge.course, file)]
        courses += [(each.course, each) for each in file.earlier]
        return [
            Standing(course, best, scored.score_words(best.score), scored.medal(best.score), at > 0)
            for at, (course, scored) in enumerate(courses)
            if (best := self.bests.get(course))
        ]

    def all_standings(self, challenges: list[Challenge]) -> list[Standing]:
        """Those of these challenges, and then every other best, of which less is known."""
        known = {each.course: each for one in challenges for each in self.standings(one)}
        names = {each.name for each in challenges}
        return [*known.values()] + [
            Standing(course, best, f"{best.score:g}", None, best.challenge in names)
            for course, best in self.bests.items()
            if course not in known
        ]

    def medal(self, challenge: Challenge) -> Medal | None:
        """The best that it has ever earned."""
        earned = {each.medal for each in self.standings(challenge)}
        return next((each for each in MEDALS if each in earned), None)

    def best(self, challenge: Challenge) -> float | None:
        found = self.bests.get(challenge.course)
        return found.score if found else None

    def submit(self, challenge: Challenge, score: float, assists: str, date: str) -> bool:
        """Whether it is a new best. Another copy of the game may have set one meanwhile."""
        course, old = challenge.course, self.best(challenge)
        if old is not None and not challenge.file.beats(score, old):
            return False

        def edit(data: MutableMapping[str, Any]) -> None:
            bests = data.setdefault("best", {})
            if course not in bests or challenge.file.beats(score, bests[course]["score"]):
                bests[course] = {
                    "challenge": challenge.name[:200],  # a file's own name may be longer
                    "score": score,
                    "assists": assists,
                    "date": date,
                }

        self._store.edit(edit)
        return self.best(challenge) == score


def ghost_path(challenge: Challenge, score: float) -> Path:
    """Named for its score, so that it can never belong to another run than the record."""
    return user_folder() / "ghosts" / f"{challenge.course}-{safe_stem(f'{score:.1f}')}.replay"
