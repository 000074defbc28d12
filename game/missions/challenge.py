"""The file of a challenge or a lesson: a start, goals in order, and medals."""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from game.aircraft.description import AircraftFile
from game.choices import LONGEST_FLIGHT_S, AssistLevel
from game.errors import UserError
from game.files import checking
from game.files.folders import CONFIGS, Kind, find, named_files
from game.files.schema import AnyCase, Document, FileName, Name, Table, Whole
from game.missions.cargo import with_load
from game.missions.tables.common import Length, Spot
from game.missions.tables.design import DesignTable
from game.missions.tables.goals import EARNING, GoalTable
from game.missions.tables.work import (
    LoadTable,
    PassengersTable,
)
from game.sim.scenario import Scenario, ScenarioFile, Start, TrafficTable, gather
from game.units import clock_words, radar_words
from game.world.description import Distance, Text, Weather

Medal = Literal["gold", "silver", "bronze"]
MEDALS: tuple[Medal, ...] = ("gold", "silver", "bronze")
JobKind = Literal[
    "cargo",
    "passengers",
    "sightseeing",
    "search",
    "failure",
    "drop",
    "spray",
    "fire",
    "soaring",
    "tow",
    "race",
    "medical",
]
_MOST_PAYLOADS = 40  # that an aircraft's file, and so a replay, can hold
Scoring = Annotated[Literal["time", "points", "distance", "speed", "duration"], AnyCase]
_MEASURED_BY = {"distance": "glide", "speed": "laps", "duration": "aloft"}  # the last goal
_BEST = {
    "time": "shortest time",
    "points": "most points",
    "distance": "most metres",
    "speed": "highest speed",
    "duration": "longest time",
}


class RivalTable(Table):
    pace: Annotated[float, Field(ge=0.3, le=1)] = 0.9  # of the speed that it could make


class WaypointTable(Spot):
    altitude_m: Distance | None = None


class RouteTable(Table):
    waypoints: Annotated[list[WaypointTable], Field(max_length=1000)] = Field(default=[])
    airspeed_m_s: Annotated[float, Field(gt=0, le=2000)] | None = None
    bank_deg: Annotated[float, Field(ge=1, le=60)] = 15.0


class ChallengeTrafficTable(TrafficTable):
    rival: RivalTable | None = None
    route: RouteTable | None = None

    @model_validator(mode="after")
    def _has_one_task(self) -> Self:
        given = [
            f"`{key}`" for key in ("rival", "route", "autopilot", "input") if getattr(self, key)
        ]
        if len(given) > 1:
            raise ValueError(f"has both {given[0]} and {given[1]}; remove one")
        if (self.rival or self.route) and self.assists != "none":
            raise ValueError(f"has {given[0]}, whose pilot takes no `assists`; remove them")
        return self


class FailureTable(Table):
    engine: Annotated[Whole, Field(ge=1, le=80)] = 1
    at_s: Annotated[float, Field(ge=0, le=LONGEST_FLIGHT_S)] = 0.0
    after_goal: Annotated[Whole, Field(ge=0, le=1000)] = 0  # `at_s` then counts from that one


class Medals(Table):
    bronze: Length
    silver: Length
    gold: Length


class Scored:
    """What a score means, on a course that has a `score` and `medals`."""

    if TYPE_CHECKING:  # so that each table keeps its own order of keys
        score: Scoring
        medals: Medals | None

    def beats(self, score: float, other: float) -> bool:
        return score < other if self.score == "time" else score > other

    def medal(self, score: float) -> Medal | None:
        earned = (
            each
            for each in MEDALS
            if self.medals and not self.beats(getattr(self.medals, each), score)
        )
        return next(earned, None)

    def score_words(self, score: float) -> str:
        if self.score == "distance":
            return f"{score:,.0f} m"
        if self.score == "speed":
            return radar_words(score)
        return f"{score:g} points" if self.score == "points" else clock_words(score, 1)

    def _check_medals(self) -> None:
        marks = [getattr(self.medals, medal) for medal in MEDALS if self.medals]
        if marks != sorted(marks, reverse=self.score != "time"):
            best = _BEST[self.score]
            raise ValueError(f"`medals` must give gold the {best}, then silver, then bronze")


class EarlierCourse(Scored, Table):
    course: Annotated[str, Field(pattern="^[0-9a-f]{16}$")]
    score: Scoring = "time"
    medals: Medals | None = None

    @model_validator(mode="after")
    def _can_be_scored(self) -> Self:
        self._check_medals()
        return self


class JobTable(Table):
    kind: Annotated[JobKind, AnyCase]
    pay: Annotated[Whole, Field(ge=0, le=1_000_000)] = 0
    level: Annotated[Whole, Field(ge=1, le=3)] = 1
    ends_at: Name = ""


class ChallengeFile(Scored, Document):
    name: Name = ""
    description: Text = ""
    order: float = 1000.0
    aircraft: FileName
    world: FileName = "hills"
    score: Scoring = "time"
    medals: Medals | None = None
    medals_note: Text = ""
    earlier: Annotated[list[EarlierCourse], Field(max_length=20)] = Field(default=[])
    job: JobTable | None = None
    time_limit_s: Annotated[float, Field(gt=0, le=LONGEST_FLIGHT_S)] = 600.0
    floor_m: Distance | None = None
    assists: Annotated[AssistLevel, AnyCase] = "beginner"
    time_acceleration: bool = False
    start: Start = Field(default_factory=Start)
    weather: Weather = Field(default_factory=Weather)
    failure: FailureTable | None = None
    design: DesignTable | None = None
    load: LoadTable | None = None
    passengers: PassengersTable | None = None
    goal: Annotated[list[GoalTable], Field(min_length=1, max_length=1000)]
    traffic: Annotated[list[ChallengeTrafficTable], Field(max_length=100)] = Field(default=[])

    @model_validator(mode="after")
    def _can_be_scored(self) -> Self:
        earning = self.passengers or any(goal.earns_points for goal in self.goal)
        if self.score == "points" and not earning:
            kinds = ", ".join(f"`{key}`" for key in EARNING)
            raise ValueError(
                f'score = "points" needs a goal that earns some ({kinds}), or `passengers`'
            )
        if (last := _MEASURED_BY.get(self.score)) and not getattr(self.goal[-1], last):
            a = "an" if last == "aloft" else "a"
            raise ValueError(f'score = "{self.score}" needs {a} `{last}` as the last goal')
        if self.failure and self.failure.after_goal >= len(self.goal):
            raise ValueError("`failure.after_goal` must name a goal before the last")
        self._check_medals()
        return self

    @model_validator(mode="after")
    def _suits_its_traffic(self) -> Self:
        raced = self.rival_names
        if raced and self.score != "time":
            raise ValueError('a `rival` races for a place, so it needs score = "time"')
        for number, goal in enumerate(self.goal, start=1):
            if goal.formation and raced:
                raise ValueError(f"goal {number} is a `formation`, with no room for a `rival`")
            if goal.formation and self.traffic_number(goal.formation.leader) is None:
                known = ", ".join(self.traffic_names) or "none; add a `[[traffic]]`"
                raise ValueError(
                    f"goal {number} has the leader `{goal.formation.leader}`, "
                    f"but no traffic is named so. The traffic: {known}"
                )
        return self

    @model_validator(mode="after")
    def _can_tow(self) -> Self:
        for number, tow in ((at, goal.tow) for at, goal in enumerate(self.goal, start=1)):
            if not tow:
                continue
            if number > 1 or self.rival_names:
                raise ValueError(f"goal {number} is a `tow`, which comes first and has no `rival`")
            found = self.traffic_number(tow.glider)
            if found is None or self.traffic[found].start.launch != "aerotow":
                raise ValueError(
                    f"goal 1 tows `{tow.glider}`, so it needs a `[[traffic]]` of that name "
                    'whose start has launch = "aerotow"'
                )
            if self.start.model_fields_set:
                raise ValueError("a tug stands ahead of the glider that it tows; remove `start`")
        return self

    @property
    def traffic_names(self) -> list[str]:
        """As their vehicles are named."""
        numbered = enumerate(self.traffic, start=1)
        return [table.name_at(number) for number, table in numbered]

    @property
    def rival_names(self) -> list[str]:
        named = zip(self.traffic_names, self.traffic, strict=True)
        return [name for name, table in named if table.rival]

    def traffic_number(self, name: str) -> int | None:
        folded, wanted = [each.casefold() for each in self.traffic_names], name.strip().casefold()
        return folded.index(wanted) if wanted in folded else None


@dataclass(frozen=True)
class Challenge:
    path: Path
    file: ChallengeFile
    scenario: Scenario
    entered: bool = False  # its aircraft has been held to the limits of its `design`

    @property
    def name(self) -> str:
        return self.file.name or self.path.stem

    @property
    def awaits_design(self) -> bool:
        """Its aircraft is only the one to start designing from."""
        return bool(self.file.design) and not self.entered

    @cached_property
    def course(self) -> str:
        """A fingerprint of what decides a score, so that bests on different courses stay apart."""
        file, scenario = self.file, self.scenario
        deciding = {"score", "start", "weather", "failure", "design", "load", "passengers"}
        facts = file.model_dump(include=deciding, exclude_defaults=True)
        facts.get("passengers", {}).pop("names", None)
        facts["goal"] = [
            goal.model_dump(exclude={"hint"}, exclude_defaults=True) for goal in file.goal
        ]
        for formation in (goal["formation"] for goal in facts["goal"] if "formation" in goal):
            formation["leader"] = file.traffic_number(formation["leader"])  # so it can be renamed
        if not file.design:  # there the aircraft is the player's answer, and no part of the course
            facts["aircraft"] = _identity(scenario.aircraft_path, scenario.aircraft)
        facts["world"] = _identity(scenario.world_path, scenario.world)
        if tugs := [each for each in scenario.traffic if each.tows is not None]:
            facts["tugs"] = [_identity(each.aircraft_path, each.aircraft) for each in tugs]
        if named := [each for each in scenario.traffic if each.tows is None]:
            facts["traffic"] = [
                table.model_dump(exclude={"name"}, exclude_defaults=True)
                | {"aircraft": _identity(entry.aircraft_path, entry.aircraft)}
                for table, entry in zip(file.traffic, named, strict=True)
            ]
        return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def _identity(path: Path, file: Document) -> str | dict[str, Any]:
    """A shipped file counts by its name, so that a new version of the game keeps the bests."""
    return path.stem if path.is_relative_to(CONFIGS) else file.model_dump(exclude_defaults=True)


def load_challenge(name: str, kind: Kind = "challenge") -> Challenge:
    path = find(kind, name)
    return challenge_of(checking.load_shared(path, ChallengeFile), path)


def listed(kind: Kind) -> tuple[list[Challenge], dict[str, str]]:
    """In order, and why each of the rest can't be used."""
    found, broken = [], {}
    for name in sorted(named_files(kind)):
        try:
            found.append(load_challenge(name, kind))
        except UserError as error:
            broken[name] = str(error)
    return sorted(found, key=lambda each: each.file.order), broken


def challenge_of(file: ChallengeFile, path: Path, carried: Scenario | None = None) -> Challenge:
    """What a replay has `carried` has its load aboard already."""
    keys = "aircraft", "world", "start", "weather", "traffic"
    parts = {key: getattr(file, key) for key in keys}
    scenario = gather(ScenarioFile.model_construct(**parts), path, carried)
    aircraft = _made_ready(scenario.aircraft, file, path, loaded=bool(carried))
    scenario = replace(scenario, aircraft=aircraft)
    if (tow := file.goal[0].tow) and (number := file.traffic_number(tow.glider)) is not None:
        scenario = scenario.towing(file.traffic_names[number])
    return Challenge(path, file, scenario, entered=bool(carried and file.design))


def with_aircraft(challenge: Challenge, path: Path, aircraft: AircraftFile) -> Challenge:
    """The same course in another aircraft, which gets its load."""
    aircraft = _made_ready(aircraft, challenge.file, challenge.path, loaded=False)
    scenario = replace(challenge.scenario, aircraft_path=path, aircraft=aircraft)
    return replace(challenge, scenario=scenario)


def _made_ready(
    aircraft: AircraftFile, file: ChallengeFile, path: Path, loaded: bool
) -> AircraftFile:
    if file.failure and (fault := aircraft.lacks_engine(file.failure.engine)):
        raise checking.file_error(path, [f"failure.engine: {fault}"])
    if file.load and not loaded:
        aircraft = with_load(aircraft, file.load)
        if len(aircraft.payload) > _MOST_PAYLOADS:
            problem = f"load.drops: the aircraft would have over {_MOST_PAYLOADS} payloads."
            raise checking.file_error(path, [problem])
    return aircraft
