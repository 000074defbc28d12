"""The aircraft file's format. docs/aircraft.md explains each key."""

import math
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, ValidationInfo, field_validator, model_validator

from game.aircraft.derivative_table import Derivatives
from game.aircraft.sections import coordinates, names
from game.aircraft.values import (
    SMALLEST_M,
    Area,
    Color,
    Coordinate,
    Extent,
    Grip,
    Kilograms,
    Length,
    Moment,
    Position,
    Stretch,
    Torque,
    Travel,
)
from game.files.schema import AnyCase, Document, FileName, Name, Share, Table, Whole, numbers

HEAVIEST_MODEL_KG = 25.0  # the FAI's and the FAA's limit for a model aircraft
# Published estimates break the triangle inequality a little; a slipped digit breaks it by far.
_INERTIA_SLACK = 1.3


def _known_airfoil(name: str) -> str:
    if not names.names_a_file(name):
        names.identify(name)
    return name


Airfoil = Annotated[FileName, AfterValidator(_known_airfoil)]
Outline = Annotated[
    list[Annotated[list[Annotated[float, Field(ge=-1e6, le=1e6)]], numbers("x", "y")]],
    AfterValidator(coordinates.checked),
]
FinishName = Annotated[Literal["smooth", "riveted", "fabric", "foam"], AnyCase]


class Inertia(Table):
    xx: Moment
    yy: Moment
    zz: Moment
    xz: Annotated[float, Field(ge=-1e13, le=1e13)] = 0.0

    @model_validator(mode="after")
    def _possible(self) -> Self:
        limit = 0.99 * math.sqrt(self.xx * self.zz)
        if abs(self.xz) > limit:
            raise ValueError(f"no body has this xz; keep it between {-limit:.4g} and {limit:.4g}")
        least, middle, most = sorted((self.xx, self.yy, self.zz))
        if most > _INERTIA_SLACK * (least + middle):
            raise ValueError(
                "no body has these: each of xx, yy and zz is at most the sum of the other two, "
                f"so {most:g} should be {least + middle:g} or less"
            )
        return self


class Mass(Table):
    mass_kg: Kilograms
    center_m: Position = Field(default=[0.0, 0.0, 0.0])
    inertia_kg_m2: Inertia | None = None
    ballast: Share = 0.0

    @field_validator("mass_kg")
    @classmethod
    def _weighable(cls, mass_kg: float) -> float:
        if mass_kg < 1e-4:
            raise ValueError(f"is {mass_kg:g}, but must be at least 0.0001")
        return mass_kg


class Section(Table):
    leading_edge_m: Position
    chord_m: Extent
    twist_deg: Annotated[float, Field(ge=-90, le=90)] = 0.0
    airfoil: Airfoil | None = None


class Control(Table):
    input: Annotated[Literal["elevator", "aileron", "rudder", "flaps", "airbrake"], AnyCase]
    span: Stretch = Field(default=[0.0, 1.0])
    flap_fraction: Annotated[float, Field(gt=0, le=1)] = 0.25
    max_deg: Travel = 20.0
    max_down_deg: Travel | None = None
    reflex_deg: Travel = 0.0
    rate_deg_s: Annotated[float, Field(gt=0, le=1e9)] | None = None
    slotted: bool = False
    color: Color | None = None

    @model_validator(mode="after")
    def _reflexes_flaps(self) -> Self:
        if self.reflex_deg and self.input != "flaps":
            raise ValueError('`reflex_deg` is for input = "flaps"; remove it')
        return self


class SurfacePaint(Table):
    span: Stretch
    color: Color


class Surface(Table):
    name: Name = ""
    mirror: bool = False
    sections: Annotated[list[Section], Field(min_length=2, max_length=200)]
    airfoil: Airfoil | None = None
    finish: FinishName | None = None
    strips: Annotated[Whole, Field(ge=1, le=200)] | None = None
    joined: bool = True
    lift_slope: Annotated[float, Field(ge=0.1, le=12)] = math.tau
    skin_friction: Annotated[float, Field(ge=0, le=2)] | None = None
    reynolds: Annotated[float, Field(ge=1e3, le=1e9)] | None = None
    zero_lift_aoa_deg: Annotated[float, Field(ge=-20, le=20)] = 0.0
    stall_angle_high_deg: Annotated[float, Field(gt=0, le=60)] = 15.0
    stall_angle_low_deg: Annotated[float, Field(ge=-60, lt=0)] = -15.0
    stall_width_deg: Annotated[float, Field(ge=1, le=40)] = 10.0
    aspect_ratio: Annotated[float, Field(ge=0.05, le=1000)] | None = None
    suction: Share = 1.0
    span_efficiency: Annotated[float, Field(ge=0.1, le=1)] | None = None
    zero_lift_moment: Annotated[float, Field(ge=-1, le=1)] = 0.0
    control: Annotated[list[Control], Field(max_length=20)] = Field(default=[])
    thickness: Annotated[float, Field(ge=0.005, le=0.5)] = 0.12
    color: Color | None = None
    paint: Annotated[list[SurfacePaint], Field(max_length=50)] = Field(default=[])

    @field_validator("sections")
    @classmethod
    def _has_area(cls, sections: list[Section], info: ValidationInfo) -> list[Section]:
        for number, (inner, outer) in enumerate(pairwise(sections), start=1):
            pair = f"sections {number} and {number + 1}"
            if math.dist(inner.leading_edge_m[1:], outer.leading_edge_m[1:]) < SMALLEST_M:
                raise ValueError(
                    f"{pair} have no span between them, so zero area; "
                    "move one's `leading_edge_m` to the right, up or down"
                )
            if max(inner.chord_m, outer.chord_m) < SMALLEST_M:
                raise ValueError(f"{pair} have zero area; make `chord_m` more than 0")
        sides = [section.leading_edge_m[1] for section in sections]
        if info.data.get("mirror") and (min(sides) * max(sides) < 0 or not any(sides)):
            raise ValueError(
                "would overlap their mirror image; give the right half only, or set mirror = false"
            )
        return sections

    @property
    def airfoils(self) -> list[str]:
        """The names that it and its sections give."""
        return list(filter(None, (self.airfoil, *(section.airfoil for section in self.sections))))

    @model_validator(mode="after")
    def _lifts_before_stalling(self) -> Self:
        if not self.stall_angle_low_deg < self.zero_lift_aoa_deg < self.stall_angle_high_deg:
            raise ValueError(
                "`zero_lift_aoa_deg` must lie between `stall_angle_low_deg` and "
                "`stall_angle_high_deg`"
            )
        return self


class Station(Table):
    center_m: Position
    width_m: Extent
    height_m: Extent


class BodyPaint(Table):
    """A patch of a body's skin, on both sides."""

    forward_m: Annotated[list[Coordinate], numbers("one end", "the other")] = Field(
        default=[-1000.0, 1000.0]
    )
    height: Stretch = Field(default=[0.0, 1.0])
    color: Color | None = None


class Body(Table):
    name: Name = ""
    mirror: bool = False
    stations: Annotated[list[Station], Field(min_length=2, max_length=200)]
    squareness: Share = 0.0
    finish: FinishName | None = None
    drag_area_m2: Area | None = None
    color: Color | None = None
    paint: Annotated[list[BodyPaint], Field(max_length=50)] = Field(default=[])
    window: Annotated[list[BodyPaint], Field(max_length=50)] = Field(default=[])

    @field_validator("stations")
    @classmethod
    def _nose_to_tail(cls, stations: list[Station]) -> list[Station]:
        for number, (front, back) in enumerate(pairwise(stations), start=1):
            if front.center_m[0] - back.center_m[0] < SMALLEST_M:
                raise ValueError(
                    f"station {number + 1} is not behind station {number}; list them nose to tail"
                )
        if all(min(station.width_m, station.height_m) < SMALLEST_M for station in stations):
            raise ValueError("enclose nothing; give one a `width_m` and a `height_m` over 0")
        return stations


class Strut(Table):
    from_m: Position
    to_m: Position
    mirror: bool = False
    width_m: Length = 0.05
    drag_area_m2: Area | None = None
    color: Color | None = None

    @model_validator(mode="after")
    def _has_length(self) -> Self:
        if math.dist(self.from_m, self.to_m) < SMALLEST_M:
            raise ValueError("has no length; move `to_m` away from `from_m`")
        return self


class Propeller(Table):
    diameter_m: Annotated[float, Field(ge=0.01, le=100)]
    pitch_m: Annotated[float, Field(ge=0.005, le=100)] | None = None
    blades: Annotated[Whole, Field(ge=1, le=12)] = 2
    clockwise: bool = True
    gear_ratio: Annotated[float, Field(ge=0.02, le=50)] = 1.0
    feathers: bool | None = None
    spinner_color: Color | None = None

    @property
    def reduction(self) -> float:
        """The engine's turns for each of its own. Makers quote a gear's ratio either way up."""
        return max(self.gear_ratio, 1 / self.gear_ratio)

    @model_validator(mode="after")
    def _can_feather(self) -> Self:
        if self.feathers and self.pitch_m:
            raise ValueError("a fixed pitch can't be feathered; remove `pitch_m` or `feathers`")
        return self


class Engine(Table):
    name: Name = ""
    kind: Annotated[Literal["piston", "turboprop", "electric", "jet"], AnyCase]
    position_m: Position | None = None
    mirror: bool = False
    thrust_n: Annotated[float, Field(gt=0, le=1e8)] | None = None
    power_kw: Annotated[float, Field(gt=0, le=1e6)] | None = None
    rated_rpm: Annotated[float, Field(ge=10, le=200_000)] | None = None
    critical_altitude_m: Annotated[float, Field(ge=0, le=25_000)] | None = None
    cooling_drag_area_m2: Area | None = None
    propeller: Propeller | None = None
    right_thrust_deg: Annotated[float, Field(ge=-90, le=90)] = 0.0
    down_thrust_deg: Annotated[float, Field(ge=-90, le=90)] = 0.0
    spool_s: Annotated[float, Field(ge=0, le=60)] | None = None
    fuel_kg_h: Annotated[float, Field(ge=0, le=1e7)] | None = None

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        needed, foreign = ["power_kw"], ["thrust_n"]
        if self.kind == "jet":
            needed, foreign = foreign, [*needed, "propeller", "critical_altitude_m"]
        elif self.kind == "electric":
            foreign.append("critical_altitude_m")
        elif self.kind == "turboprop":
            needed.append("propeller")
        faults = [f"needs `{key}`" for key in needed if getattr(self, key) is None]
        faults += [f"takes no `{key}`" for key in foreign if getattr(self, key) is not None]
        if faults:
            raise ValueError(f'an engine of kind "{self.kind}" {" and ".join(faults)}')
        return self

    @property
    def drives_wheels(self) -> bool:
        return self.kind != "jet" and self.propeller is None


class Wheel(Table):
    name: Name = ""
    position_m: Position
    mirror: bool = False
    radius_m: Length | None = None
    frequency_hz: Annotated[float, Field(ge=0.2, le=1000)] | None = None
    spring_n_m: Annotated[float, Field(ge=1e-3, le=1e11)] | None = None
    damping_ratio: Annotated[float, Field(ge=0, le=10)] = 0.6
    travel_m: Length | None = None
    max_sink_m_s: Annotated[float, Field(gt=0, le=1000)] = 5.0
    steer_deg: Annotated[float, Field(ge=-90, le=90)] = 0.0
    caster: bool | None = None
    brake: bool = False
    brake_torque_nm: Torque | None = None
    driven: bool = False
    drive_torque_nm: Torque | None = None
    retract: bool = False
    retract_s: Annotated[float, Field(ge=0.1, le=120)] = 5.0
    skid: bool = False
    fairing: bool = False
    drag_area_m2: Area | None = None
    static_grip: Grip | None = None
    kinetic_grip: Grip | None = None
    rolling_resistance: Share = 0.02

    @property
    def grips(self) -> tuple[float, float]:
        """Static and kinetic. Given one, the other keeps the usual ratio."""
        static, kinetic = self.static_grip, self.kinetic_grip
        if static is None:
            static = (0.45 if self.skid else 0.8) if kinetic is None else kinetic / 0.8
        return static, 0.8 * static if kinetic is None else kinetic

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Self:
        if self.grips[1] > self.grips[0]:
            raise ValueError("a sliding tire grips less; lower `kinetic_grip` to `static_grip`")
        if self.frequency_hz and self.spring_n_m:
            raise ValueError("`frequency_hz` and `spring_n_m` both set the spring; keep one")
        for torque, flag in (("brake_torque_nm", "brake"), ("drive_torque_nm", "driven")):
            if getattr(self, torque) and not getattr(self, flag):
                raise ValueError(f"`{torque}` does nothing without `{flag} = true`")
        return self


class Tank(Table):
    name: Name = ""
    fuel_kg: Kilograms
    position_m: Position | None = None
    mirror: bool = False


class Ballast(Table):
    name: Name = ""
    water_kg: Kilograms
    position_m: Position | None = None
    mirror: bool = False
    length_m: Extent = 0.0
    dump_s: Annotated[float, Field(ge=1, le=3600)] = 120.0


class Payload(Table):
    name: Name = ""
    mass_kg: Kilograms
    position_m: Position | None = None
    mirror: bool = False
    size_m: Length | None = None
    color: Color = "#e8622a"


class Strength(Table):
    positive_g: Annotated[float, Field(gt=1, le=1e6)] | None = None
    negative_g: Annotated[float, Field(ge=-1e6, lt=0)] | None = None
    airspeed_m_s: Annotated[float, Field(gt=0, le=1e5)] | None = None


class AircraftFile(Document):
    name: Name = ""
    description: Annotated[str, Field(max_length=2000)] = ""
    color: Color = "#eeeeea"
    finish: FinishName | None = None
    cruise_m_s: Annotated[float, Field(gt=0, le=1000)] | None = None
    eye_m: Position | None = None
    throwing_peg: bool = False
    mass: Mass
    strength: Strength = Field(default_factory=Strength)
    derivatives: Derivatives | None = None
    surface: Annotated[list[Surface], Field(max_length=60)] = Field(default=[])
    body: Annotated[list[Body], Field(max_length=60)] = Field(default=[])
    strut: Annotated[list[Strut], Field(max_length=200)] = Field(default=[])
    engine: Annotated[list[Engine], Field(max_length=40)] = Field(default=[])
    wheel: Annotated[list[Wheel], Field(max_length=32)] = Field(default=[])
    tank: Annotated[list[Tank], Field(max_length=40)] = Field(default=[])
    ballast: Annotated[list[Ballast], Field(max_length=40)] = Field(default=[])
    payload: Annotated[list[Payload], Field(max_length=40)] = Field(default=[])
    # By the name of each airfoil's file. Reading fills it in, so that a replay needs no other file.
    coordinates: Annotated[dict[str, Outline], Field(max_length=200)] = Field(default={})

    @property
    def engine_count(self) -> int:
        return sum(1 + engine.mirror for engine in self.engine)

    @property
    def water_kg(self) -> float:
        """What its ballast tanks hold when full."""
        return sum(tank.water_kg * (1 + tank.mirror) for tank in self.ballast)

    def index_of(self, part: Body | Engine) -> int:
        """Among those of its kind, even if another is just like it."""
        parts = self.body if isinstance(part, Body) else self.engine
        return [each is part for each in parts].index(True)

    def lacks_engine(self, number: float) -> str:
        """Words for why there is no engine of this number, if there isn't."""
        count = self.engine_count
        has = {0: "no engine", 1: "one engine"}.get(count, f"{count} engines")
        return f"is {number:g}, but the aircraft has {has}." * (number > count)
