"""The types that traffic flies, and what each needs of a runway and of the weather."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.aircraft.aircraft import Aircraft
from game.aircraft.loading import cached_aircraft
from game.aircraft.reading import read_aircraft
from game.files.folders import CONFIGS
from game.physics.air import SEA_LEVEL_DENSITY_KG_M3, density_at
from game.physics.ground import ground_at
from game.pilots.traffic.lookout import size_of
from game.pilots.traffic.strip import Strip
from game.world.description import Weather

_STEEPEST = 0.025  # along or across a runway


class Type(NamedTuple):
    file: str
    circuit_m_s: float  # indicated
    turn_m: float  # the radius of its circuit's corners
    height_m: float  # of its circuit, over flat land
    # The rest are fitted to its circuits here, with a margin. Runs are on grass at sea level.
    takeoff_m: float
    landing_m: float  # from the aiming point
    wind_m_s: float
    crosswind_m_s: float
    tailwind_m_s: float
    turbulence: float
    thermals_m_s: float

    @property
    def path(self) -> Path:
        return CONFIGS / "aircraft" / f"{self.file}.toml"

    @property
    def aircraft(self) -> Aircraft:
        return _built(self.path)

    @property
    def size(self) -> float:
        return size_of(self.aircraft.shape.radius_m)

    def runs_m(self, strip: Strip) -> tuple[float, float]:
        """To take off and to land. Thin air gives less thrust, and asks for more speed."""
        thinner = SEA_LEVEL_DENSITY_KG_M3 / density_at(strip.altitude_m(0))
        pushed = (1 + max(strip.wind_m_s.real, 0) / self.aircraft.approach_m_s) ** 2
        uphill = 1 + 10 * max(strip.runway.rise, 0)
        return self.takeoff_m * thinner**3 * pushed * uphill, self.landing_m * thinner * pushed

    def suits(self, strip: Strip, weather: Weather) -> bool:
        middle_m, wind_m_s = strip.place_m(strip.length_m / 2), strip.wind_m_s
        north, east, _ = ground_at(strip.environment, middle_m.real, middle_m.imag)[1]
        return (
            weather.wind_m_s <= self.wind_m_s
            and abs(wind_m_s.imag) <= self.crosswind_m_s
            and wind_m_s.real <= self.tailwind_m_s
            and weather.turbulence <= self.turbulence
            and weather.thermals_m_s <= self.thermals_m_s
            and abs(complex(north, east)) <= _STEEPEST
            and strip.runway.table.width_m >= 12 * self.size
            and strip.length_m >= 1.4 * max(self.runs_m(strip))
        )


TRAINER = Type("trainer", 39.0, 420.0, 220.0, 400.0, 280.0, 10.0, 6.5, 2.5, 0.6, 6.0)
CUB = Type("cub", 29.0, 260.0, 140.0, 200.0, 220.0, 6.0, 3.5, 2.1, 0.15, 6.0)
GLIDER = Type("glider", 26.0, 130.0, 0.0, 0.0, 260.0, 6.0, 4.5, 2.1, 0.3, 8.0)
FOAMIE = Type("foamie", 11.0, 28.0, 32.0, 10.0, 30.0, 4.0, 2.5, 1.0, 0.1, 6.0)


@cache
def _built(path: Path) -> Aircraft:
    """An aircraft with no tank never runs dry. The mass in its file includes the fuel."""
    return cached_aircraft(path, read_aircraft(path).model_copy(update={"tank": []}))
