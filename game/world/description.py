"""The world file's format, and the weather's."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.files.schema import AnyCase, Document, Name, Share, Table, Whole

Bearing = Annotated[float, Field(ge=-3600, le=3600)]
Seed = Annotated[Whole, Field(ge=0, le=10**18)]

_KEYS_OF_KIND = {"plane": {"slope_deg", "rising_toward_deg"}, "generated": {"seed", "relief_m"}}


class TerrainTable(Table):
    kind: Annotated[Literal["plane", "generated"], AnyCase] = "plane"
    slope_deg: Annotated[float, Field(ge=-80, le=80)] = 0.0
    rising_toward_deg: Bearing = 0.0
    seed: Seed = 1
    relief_m: Annotated[float, Field(ge=10, le=5000)] = 1500.0

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        foreign = sorted(self.model_fields_set - _KEYS_OF_KIND[self.kind] - {"kind"})
        if foreign:
            keys = " or ".join(f"`{key}`" for key in foreign)
            raise ValueError(f'terrain of kind "{self.kind}" takes no {keys}')
        return self


class WorldFile(Document):
    name: Name = ""
    description: Annotated[str, Field(max_length=2000)] = ""
    terrain: TerrainTable = Field(default_factory=TerrainTable)


class Weather(Table):
    wind_m_s: Annotated[float, Field(ge=0, le=150)] = 0.0
    wind_from_deg: Bearing = 0.0
    turbulence: Share = 0.0
    seed: Seed = 1
    time_of_day_h: Annotated[float, Field(ge=0, le=24)] = 10.0
