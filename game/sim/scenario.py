"""The scenario file: an aircraft, a world, a start and timed inputs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, Self, TypeVar

from pydantic import Field, model_validator

from game.aircraft.description import AircraftFile
from game.aircraft.reading import read_aircraft
from game.choices import (
    DEFAULT_RATE_HZ,
    HIGHEST_RATE_HZ,
    LONGEST_FLIGHT_S,
    LOWEST_RATE_HZ,
    AssistLevel,
    CameraName,
    Stepping,
)
from game.errors import UserError, printable
from game.files import checking
from game.files.folders import Kind, find
from game.files.schema import (
    AnyCase,
    Document,
    FileName,
    Name,
    Share,
    SignedShare,
    Table,
    Whole,
    numbers,
)
from game.world.description import Bearing, Distance, Latitude, Longitude, Weather, WorldFile
from game.world.finding import read_world

D = TypeVar("D", bound=Document)
Rate = Annotated[float, Field(ge=-36_000, le=36_000)]


class Physics(Table):
    rate_hz: Annotated[float, Field(ge=LOWEST_RATE_HZ, le=HIGHEST_RATE_HZ)] = DEFAULT_RATE_HZ
    stepping: Annotated[Stepping, AnyCase] = "auto"
    coupled: bool = True


class Start(Table):
    north_m: Distance = 0.0
    east_m: Distance = 0.0
    latitude_deg: Latitude | None = None
    longitude_deg: Longitude | None = None
    altitude_m: Annotated[float, Field(ge=-1e7, le=1e7)] | None = None
    airspeed_m_s: Annotated[float, Field(ge=0, le=2000)] | None = None
    heading_deg: Bearing = 0.0
    on_ground: bool | None = None
    runway: Name | None = None
    final: bool = False
    ridge: Name | None = None
    launch: Annotated[Literal["winch", "aerotow", "hand", "discus"], AnyCase] | None = None
    tug: FileName = "tug"
    release_height_m: Annotated[float, Field(gt=0, le=10_000)] = 500.0
    engine: bool = True
    ballast: Share | None = None  # how full the water tanks are
    trim: bool | None = None
    pitch_deg: Annotated[float, Field(ge=-360, le=360)] = 0.0
    roll_deg: Annotated[float, Field(ge=-360, le=360)] = 0.0
    rates_deg_s: Annotated[list[Rate], numbers("p", "q", "r")] = Field(default=[0.0, 0.0, 0.0])

    @property
    def posed(self) -> bool:
        return bool(self.model_fields_set & {"pitch_deg", "roll_deg", "rates_deg_s"})

    def _gives(self, key: str) -> bool:
        """The equator and Greenwich are places too."""
        return bool(getattr(self, key)) or (key == "latitude_deg" and self.latitude_deg is not None)

    @model_validator(mode="after")
    def _in_one_place(self) -> Self:
        if (self.latitude_deg is None) != (self.longitude_deg is None):
            raise ValueError("needs both `latitude_deg` and `longitude_deg`, or neither")
        placed = ("north_m", "east_m", "latitude_deg", "longitude_deg", "heading_deg")
        flying = ("altitude_m", "airspeed_m_s", "pitch_deg", "roll_deg")
        for key, chosen, others in (
            ("latitude_deg", self.latitude_deg is not None, ("north_m", "east_m")),
            ("runway", self.runway is not None, placed),
            ("ridge", self.ridge is not None, (*placed, "runway", "final")),
            ("launch", self.launch, (*flying, "final")),
            ("launch", self.launch == "aerotow", (*placed, "ridge")),
            ("on_ground", self.on_ground, (*flying, "final")),
            ("final", self.final, (*placed, "altitude_m")),
        ):
            clashes = [f"`{other}`" for other in others if self._gives(other)]
            if chosen and clashes:
                raise ValueError(f"`{key}` leaves no room for {' or '.join(clashes)}; remove one")
        return self

    @model_validator(mode="after")
    def _towed_if_it_has_a_tug(self) -> Self:
        for key in sorted(self.model_fields_set & {"tug", "release_height_m"}):
            if self.launch != "aerotow":
                raise ValueError(f'`{key}` is for an aerotow; add launch = "aerotow", or remove it')
        return self

    @model_validator(mode="after")
    def _trimmed_or_posed(self) -> Self:
        if self.trim and (self.pitch_deg or self.roll_deg or any(self.rates_deg_s)):
            raise ValueError(
                "trim = true finds the attitude itself; set trim = false to use `pitch_deg`, "
                "`roll_deg` or `rates_deg_s`"
            )
        return self


class Input(Table):
    at_s: Annotated[float, Field(ge=0, le=LONGEST_FLIGHT_S)] = 0.0
    elevator: SignedShare | None = None
    aileron: SignedShare | None = None
    rudder: SignedShare | None = None
    trim: SignedShare | None = None
    throttle: Share | None = None
    flaps: SignedShare | None = None
    airbrake: Share | None = None
    brake: Share | None = None
    gear: Share | None = None
    brake_left: Share | None = None
    brake_right: Share | None = None
    reverse: Share | None = None
    smoke: Share | None = None
    release: Annotated[float, Field(ge=0, le=1000)] | None = None
    fail_engine: Annotated[Whole, Field(ge=0, le=80)] | None = None
    feather: Share | None = None
    dump: Share | None = None

    def changes(self) -> dict[str, float]:
        return self.model_dump(exclude={"at_s"}, exclude_none=True)


class ViewTable(Table):
    """How `shot` frames it, unless told otherwise."""

    camera: Annotated[CameraName, AnyCase] = "chase"
    at_s: Annotated[float, Field(ge=0, le=LONGEST_FLIGHT_S)] = 0.0
    bearing_deg: Bearing = 140.0
    elevation_deg: Annotated[float, Field(ge=-85, le=85)] = 12.0
    distance: Annotated[float, Field(ge=0.6, le=8)] = 1.0
    hud: bool = True
    airflow: bool = False


class FlightPlan(Table):
    """An aircraft, where it starts, and who flies it."""

    aircraft: FileName
    autopilot: Annotated[Literal["circuit", "thermal", "ridge"], AnyCase] | None = None
    assists: Annotated[AssistLevel, AnyCase] = "none"
    start: Start = Field(default_factory=Start)
    input: Annotated[list[Input], Field(max_length=200_000)] = Field(default=[])

    @model_validator(mode="after")
    def _has_one_pilot(self) -> Self:
        if self.autopilot and self.input:
            raise ValueError("has both `autopilot` and `input`; remove one")
        if self.start.launch == "aerotow" and self.autopilot not in (None, "thermal"):
            raise ValueError(f'autopilot = "{self.autopilot}" can\'t fly a tow; use "thermal"')
        return self


class TrafficTable(FlightPlan):
    name: Name = ""

    def name_at(self, number: int) -> str:
        """Its vehicle's, where it has this place in the file, from 1."""
        return self.name.strip() or f"traffic {number}"


Traffic = Annotated[list[TrafficTable], Field(max_length=100)]


class ScenarioFile(FlightPlan, Document):
    name: Name = ""
    description: Annotated[str, Field(max_length=2000)] = ""
    world: FileName = "flat"
    duration_s: Annotated[float, Field(ge=0, le=LONGEST_FLIGHT_S)] = 60.0
    view: ViewTable = Field(default_factory=ViewTable)
    physics: Physics = Field(default_factory=Physics)
    weather: Weather = Field(default_factory=Weather)
    traffic: Traffic = Field(default=[])


class Entry(NamedTuple):
    """One of a scenario's vehicles, with its aircraft's file read."""

    name: str  # empty for the scenario's own
    plan: FlightPlan
    aircraft_path: Path
    aircraft: AircraftFile
    tows: str | None = None  # a tug's glider, by name


@dataclass(frozen=True)
class Scenario:
    """A scenario with the files that it names, all checked. Nothing slow has happened yet."""

    path: Path | None  # None when it comes from the command line
    file: ScenarioFile
    aircraft_path: Path
    aircraft: AircraftFile
    world_path: Path
    world: WorldFile
    traffic: tuple[Entry, ...] = ()
    display_only: bool = False  # it is only looked at, so it needn't be able to fly from there
    ceiling_m: float | None = None  # sets the cloud base, this far above the start's airfield
    tows: str | None = None  # the glider that its own aircraft is the tug of
    in_wave: bool = False  # moves a start in the air to the best of the wave

    @property
    def entries(self) -> tuple[Entry, ...]:
        return Entry("", self.file, self.aircraft_path, self.aircraft, self.tows), *self.traffic

    def towing(self, glider: str) -> Self:
        """With its own aircraft in the place of that glider's tug."""
        start = next(each.plan.start for each in self.traffic if each.tows == glider)
        traffic = tuple(each for each in self.traffic if each.tows != glider)
        file = self.file.model_copy(update={"start": start})
        return replace(self, file=file, traffic=traffic, tows=glider)

    def where(self, entry: Entry) -> str:
        """To begin a message about it."""
        file, traffic = (
            f"{self.path}: " * bool(self.path),
            f"traffic ({entry.tows or entry.name}), ",
        )
        return file + traffic * bool(entry.name if entry.tows is None else entry.tows)


def tug_name(glider: str) -> str:
    return f"{glider} tug".strip()


def load_scenario(name: str) -> Scenario:
    path = find("scenario", name)
    return gather(checking.load(path, ScenarioFile), path)


def gather(
    file: ScenarioFile,
    path: Path | None = None,
    carried: Scenario | None = None,
    designs: Mapping[str, AircraftFile] | None = None,
) -> Scenario:
    """A replay has `carried` its world and each vehicle's aircraft, and then no file is read.

    `designs` are aircraft that have no file, by the names that the scenario gives them.
    """
    problems: list[str] = []
    here = f"{path}: " if path else ""

    def follow(kind: Kind, name: str, read: Callable[[Path], D], key: str) -> tuple[Path, D] | None:
        found = None
        try:
            found = find(kind, name, path.parent if path else Path())
            return found, read(found)
        except UserError as error:
            problems.append(f"{here}{key}: {error}" if path and not found else str(error))
            return None

    def aircraft_named(name: str, key: str, vehicle: str = "") -> tuple[Path, AircraftFile] | None:
        if designs and name in designs:
            return Path(name), designs[name]
        if carried:
            own = (each for each in carried.traffic if each.name == vehicle)
            return carried.aircraft_path, next(own, carried).aircraft
        return follow("aircraft", name, read_aircraft, key)

    def check_failures(plan: FlightPlan, flown: AircraftFile, key: str) -> None:
        for number, given in enumerate(plan.input, start=1):
            if given.fail_engine and (fault := flown.lacks_engine(given.fail_engine)):
                problems.append(f"{here}{key}input {number}, fail_engine: {fault}")
                return

    if aircraft := aircraft_named(file.aircraft, "aircraft"):
        check_failures(file, aircraft[1], "")
    world = (carried.world_path, carried.world) if carried else None
    world = world or follow("world", file.world, read_world, "world")
    traffic: dict[str, Entry] = {}

    def enter(name: str, plan: FlightPlan, key: str, tows: str | None = None) -> None:
        if name.casefold() in traffic:
            problems.append(printable(f"{here}{key}: two vehicles are named `{name}`; rename one."))
        if found := aircraft_named(plan.aircraft, key + ", aircraft" * (tows is None), name):
            traffic[name.casefold()] = Entry(name, plan, *found, tows)
            check_failures(plan, found[1], f"{key}, ")

    def enter_tug(glider: str, start: Start, key: str) -> None:
        if start.launch == "aerotow":
            plan = FlightPlan.model_construct(aircraft=start.tug, start=start)
            enter(tug_name(glider), plan, f"{key}start.tug", glider)

    enter_tug("", file.start, "")
    for number, table in enumerate(file.traffic, start=1):
        enter(name := table.name_at(number), table, f"traffic {number}")
        enter_tug(name, table.start, f"traffic {number}, ")
    if aircraft is None or world is None or problems:
        raise UserError("\n".join(dict.fromkeys(problems)))
    return Scenario(path, file, *aircraft, *world, tuple(traffic.values()))


def track_number(names: Sequence[str], wanted: str | None) -> int:
    """The place of a vehicle among `names`, whose first is the scenario's own."""
    folded = [name.casefold() for name in names]
    if (name := (wanted or "").strip().casefold()) not in folded:
        known = f"The traffic is: {', '.join(names[1:])}." if names[1:] else "There is no traffic."
        raise UserError(printable(f"--track: no vehicle is named `{wanted}`. {known}"))
    return folded.index(name)
