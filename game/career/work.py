"""The jobs that are on offer to the player, and which of them the career pays for."""

import dataclasses
from typing import NamedTuple

from game.career.career import Career
from game.career.market import in_livery
from game.missions.challenge import Challenge
from game.missions.jobs import board

_ON_A_BOARD = 6


class Terms(NamedTuple):
    paid: bool
    world: str | None = None  # the career's, if the job moves it
    daily: bool = False


class Work:
    def __init__(self, career: Career) -> None:
        self._career, self._offered = career, dict[str, Terms]()

    def terms(self, challenge: Challenge) -> Terms | None:
        """None for what no board has offered."""
        return self._offered.get(challenge.course)

    def is_passing(self, challenge: Challenge) -> bool:
        terms = self.terms(challenge)
        return bool(terms and not terms.daily)

    def strip(self) -> str:
        """Where the last job landed or, if this aircraft can't use that, the first that it can."""
        file = self._career.file
        usable, last = board.usable_strips(file.aircraft, file.world), file.strip.get(file.world)
        return last if last in usable else next(iter(usable), "")

    def board(self) -> list[Challenge]:
        career, file = self._career, self._career.file
        if not (career.kinds and (at := self.strip())):
            return []
        allowed = career.kinds, career.hardest
        jobs = board.offer(
            file.aircraft, file.world, file.board, _ON_A_BOARD, at, *allowed, repeats=False
        )
        painted = [
            dataclasses.replace(job, scenario=in_livery(job.scenario, career.livery))
            for job, _ in jobs
        ]
        return self._offer(painted, Terms(True, file.world))

    def practice(self, aircraft: str, world: str, seed: int) -> list[Challenge]:
        jobs = board.offer(aircraft, world, seed, _ON_A_BOARD, repeats=False)
        return self._offer([each.challenge for each in jobs], Terms(False))

    def daily(self, date: str) -> Challenge:
        return self._offer([board.daily(date).challenge], Terms(True, daily=True))[0]

    def _offer(self, jobs: list[Challenge], terms: Terms) -> list[Challenge]:
        self._offered = {each.course: terms for each in jobs}
        return jobs
