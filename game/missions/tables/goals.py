"""A goal, which is one of many tables, and the plainest of those."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.choices import LONGEST_FLIGHT_S
from game.files.schema import AnyCase, Name, Table, numbers
from game.missions.tables.common import Length, Range, Spot
from game.missions.tables.models import AloftTable, LapsTable
from game.missions.tables.work import (
    FireTable,
    PhotoTable,
    SearchTable,
    SprayTable,
    TowTable,
)
from game.missions.tables.zone import ZoneTable
from game.world.description import Bearing, Distance

FigureName = Literal["loop", "roll", "immelmann", "split-s", "inverted", "spin"]
EARNING = "land", "drop", "formation", "photo", "search", "spray", "fire", "tow"


class GateTable(Spot):
    height_m: Annotated[float, Field(ge=0, le=30_000)] | None = None
    altitude_m: Distance | None = None
    radius_m: Length = 30.0
    heading_deg: Bearing | None = None
    or_ahead_m: Length | None = None  # where it moves to, for a pilot who is badly placed for it

    @model_validator(mode="after")
    def _has_one_level(self) -> Self:
        if (self.height_m is None) == (self.altitude_m is None):
            raise ValueError("needs either `height_m`, above the ground, or `altitude_m`")
        return self


class CircleTable(Spot):
    name: Name = ""
    radius_m: Length = 400.0


class ReachTable(CircleTable):
    altitude_m: Distance | None = None  # only advice
    guide: bool = False  # it only shows the way, so a pilot who knows better may cut it


class DropTable(CircleTable):
    sight: bool = False
    camp: bool = False  # a tent stands by the target


class LandTable(Table):
    runway: Name = ""
    at_m: Annotated[float, Field(ge=0, le=10_000)] | None = None
    zone_m: Length | None = None
    stop: bool = True


class HoldTable(Table):
    for_s: Annotated[float, Field(ge=0, le=LONGEST_FLIGHT_S)] = 0.0
    altitude_m: Range | None = None
    height_m: Range | None = None
    airspeed_m_s: Range | None = None
    climb_m_s: Range | None = None
    heading_deg: Range | None = None
    roll_deg: Range | None = None
    elevator: Range | None = None
    throttle: Range | None = None
    flaps: Range | None = None
    stall_warning: bool | None = None
    stalled: bool | None = None
    on_ground: bool | None = None
    on_cable: bool | None = None


class FormationTable(Table):
    leader: Name
    offset_m: Annotated[list[Distance], numbers("forward", "right", "down")] | None = None
    for_s: Annotated[float, Field(gt=0, le=LONGEST_FLIGHT_S)] = 60.0
    radius_m: Length | None = None


class GlideTable(Table):
    altitude_m: Distance  # at which it ends


class GoalTable(Table):
    hint: Annotated[str, Field(max_length=300)] = ""
    gate: GateTable | None = None
    reach: ReachTable | None = None
    zone: ZoneTable | None = None
    drop: DropTable | None = None
    land: LandTable | None = None
    hold: HoldTable | None = None
    formation: FormationTable | None = None
    figure: Annotated[FigureName, AnyCase] | None = None
    photo: PhotoTable | None = None
    search: SearchTable | None = None
    spray: SprayTable | None = None
    fire: FireTable | None = None
    tow: TowTable | None = None
    glide: GlideTable | None = None
    laps: LapsTable | None = None
    aloft: AloftTable | None = None

    @property
    def earns_points(self) -> bool:
        return any(getattr(self, key) for key in EARNING)

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        kinds = [key for key in type(self).model_fields if key != "hint"]
        if sum(getattr(self, key) is not None for key in kinds) != 1:
            raise ValueError(f"needs exactly one of {', '.join(f'`{key}`' for key in kinds)}")
        return self
