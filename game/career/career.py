"""The player's career, in one file: medals, money, aircraft, and where they are."""

import dataclasses
import os
from collections.abc import Callable, MutableMapping
from typing import Annotated, Any, Literal

from pydantic import Field

from game.career.catalog import everything, shipped_key
from game.career.licences import LICENCES, Licence
from game.career.market import FIRST_AIRCRAFT, in_livery
from game.career.records import Records
from game.files.folders import CONFIGS, user_folder
from game.files.saving import Store
from game.files.schema import AnyCase, Document, Name, Table, Whole
from game.missions.challenge import MEDALS, Challenge, JobKind, Medal

Result = Literal["passed", "bronze", "silver", "gold"]
Data = MutableMapping[str, Any]
Count = Annotated[Whole, Field(ge=0, le=10**15)]
Names = Annotated[list[Name], Field(max_length=10_000)]

_PRIZES: dict[Result | None, int] = {
    None: 0,
    "passed": 50,
    "bronze": 150,
    "silver": 250,
    "gold": 400,
}
_PAY_SHARES: dict[Medal | None, float] = {None: 0.6, "bronze": 1.0, "silver": 1.25, "gold": 1.5}
_PAYMENTS_KEPT = 50
FIRST_WORLD = "hills"


class Payment(Table):
    course: Name
    paid: Count


class CareerFile(Document):
    money: Count = 0
    jobs_done: Count = 0
    job_medals: dict[Medal, Count] = Field(default={})
    board: Count = 1  # the seed of the jobs on offer
    world: Annotated[Name, AnyCase] = FIRST_WORLD
    aircraft: Annotated[Name, AnyCase] = FIRST_AIRCRAFT
    owned: Names = Field(default=[])
    liveries: Names = Field(default=[])
    strip: Annotated[dict[str, Name], Field(max_length=1000)] = Field(default={})  # by world
    livery: Annotated[dict[str, Name], Field(max_length=10_000)] = Field(default={})  # by aircraft
    # By shipped file, so that it outlasts a change to the course.
    result: Annotated[dict[str, Annotated[Result, AnyCase]], Field(max_length=1000)] = Field(
        default={}
    )
    found: Annotated[dict[str, Names], Field(max_length=1000)] = Field(default={})  # by world
    # The latest, so that flying a job again pays only for a better medal.
    payment: Annotated[list[Payment], Field(max_length=1000)] = Field(default=[])


def pay_for(challenge: Challenge, medal: Medal | None) -> int:
    return round(_PAY_SHARES[medal] * challenge.file.job.pay) if challenge.file.job else 0


class Career:
    """Each change is made to what is on disk, so that two copies of the game can share it."""

    def __init__(self, records: Records, tell: Callable[[str], None]) -> None:
        self._records = records
        self._store = Store(user_folder() / "career.toml", CareerFile, tell)

    @property
    def file(self) -> CareerFile:
        return self._store.value

    @property
    def begun(self) -> bool:
        return os.path.lexists(self._store.path)

    @property
    def livery(self) -> str:
        return self.file.livery.get(self.file.aircraft, "")

    def painted(self, challenge: Challenge) -> Challenge:
        """A shipped course wears the livery that the player has given its aircraft."""
        scenario = challenge.scenario
        shipped = shipped_key(challenge) and scenario.aircraft_path.is_relative_to(CONFIGS)
        if not (shipped and (livery := self.file.livery.get(scenario.aircraft_path.stem))):
            return challenge
        return dataclasses.replace(challenge, scenario=in_livery(scenario, livery))

    def refresh(self) -> None:
        """Take in what another copy of the game has done."""
        self._records.refresh()
        self._store.refresh()

    def passed(self, lesson: str) -> bool:
        return f"lessons/{lesson}" in self.file.result

    def holds(self, licence: Licence) -> bool:
        return self.passed(licence.check_ride)

    def may_try_for(self, licence: Licence) -> bool:
        return not licence.needs or self.holds(LICENCES[licence.needs])

    @property
    def licences(self) -> list[Licence]:
        return [each for each in LICENCES.values() if self.holds(each)]

    @property
    def kinds(self) -> list[JobKind]:
        return [kind for each in self.licences for kind in each.kinds]

    @property
    def hardest(self) -> int:
        return max((each.hardest for each in self.licences), default=1)

    def owns(self, aircraft: str) -> bool:
        return aircraft in (FIRST_AIRCRAFT, *self.file.owned)

    def results_due(self, challenges: list[Challenge] | None = None) -> dict[str, Result]:
        """What the records show, on earlier courses too, and the career doesn't yet."""
        due: dict[str, Result] = {}
        if challenges is None:
            challenges = everything() if self._records.bests else []
        for challenge in challenges:
            result: Result | None = self._records.medal(challenge)
            if not challenge.file.medals and self._records.standings(challenge):
                result = "passed"
            key = shipped_key(challenge) if result else ""
            if key and result and _PRIZES[result] > _PRIZES[self.file.result.get(key)]:
                due[key] = result
        return due

    def catch_up(self, challenges: list[Challenge] | None = None) -> int:
        """Enter those results. Returns their prize money."""
        if not (due := self.results_due(challenges)):
            return 0

        def enter(data: Data) -> int:
            known, prize = data.setdefault("result", {}), 0
            before = CareerFile.model_validate({"result": dict(known)}).result
            for key, result in due.items():
                if (more := _PRIZES[result] - _PRIZES[before.get(key)]) > 0:
                    known[key], prize = result, prize + more
            return prize

        return self._earn(enter)

    def pay(self, job: Challenge, medal: Medal | None, world: str | None) -> int:
        """Returns what it adds to earlier runs' pay. It moves the career within `world`, if any."""
        due, course = pay_for(job, medal), job.course

        def enter(data: Data) -> int:
            paid = {each["course"]: int(each["paid"]) for each in data.get("payment", [])}
            if course not in paid:
                data["jobs_done"] = data.get("jobs_done", 0) + 1
            if course not in paid and world:
                data["board"] = data.get("board", 1) + 1
                if job.file.job and job.file.job.ends_at:
                    data.setdefault("strip", {})[world] = job.file.job.ends_at
            more = max(due - paid.get(course, 0), 0)
            if more and medal:
                won = data.setdefault("job_medals", {})
                won[medal] = won.get(medal, 0) + 1
                for lesser in (each for each in MEDALS if pay_for(job, each) == paid.get(course)):
                    won[lesser] = max(won.get(lesser, 0) - 1, 0)
            paid[course] = paid.pop(course, 0) + more
            rows = [{"course": key, "paid": amount} for key, amount in paid.items()]
            data["payment"] = rows[-_PAYMENTS_KEPT:]
            return more

        return self._earn(enter)

    def discover(self, world: str, key: str, prize: int) -> int:
        def enter(data: Data) -> int:
            found = data.setdefault("found", {}).setdefault(world, [])
            if key in found:
                return 0
            found.append(key)
            return prize

        return self._earn(enter)

    def buy(self, what: Literal["owned", "liveries"], name: str, price: int) -> bool:
        """Whether the player has it now. Another copy of the game may have spent the money."""

        def enter(data: Data) -> None:
            if name not in data.get(what, []) and data.get("money", 0) >= price:
                data["money"] = data.get("money", 0) - price
                data[what] = [*data.get(what, []), name]

        self._store.edit(enter)
        return name in getattr(self.file, what)

    def choose(self, **changes: str | int) -> None:
        self._store.edit(lambda data: data.update(changes))

    def paint(self, livery: str) -> None:
        aircraft = self.file.aircraft
        self._store.edit(lambda data: data.setdefault("livery", {}).update({aircraft: livery}))

    def _earn(self, enter: Callable[[Data], int]) -> int:
        """What is entered and its money are saved together, or not at all."""
        earned = 0

        def edit(data: Data) -> None:
            nonlocal earned
            earned = enter(data)
            data["money"] = data.get("money", 0) + earned

        self._store.edit(edit)
        return earned
