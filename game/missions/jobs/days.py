"""The days on which jobs are flown. A board deals them out, so that its jobs don't look alike."""

from typing import NamedTuple

from game.files.schema import Keys


class Day(NamedTuple):
    hours: tuple[float, float]
    cloud_cover: tuple[float, float]
    weather: Keys = {}  # noqa: RUF012 (it is only read)
    least_wind: float = 0.0  # in stall speeds, whatever the level
    ceiling_m: float = 0.0  # over the route, in place of the level's


NOON = Day((11.0, 14.0), (0.25, 0.5))
FAIR = (
    NOON,
    Day((6.4, 7.2), (0.0, 0.15), {"visibility_m": 12_000}),
    Day((8.0, 10.5), (0.0, 0.05), {"visibility_m": 120_000}),
    Day((14.0, 16.5), (0.5, 0.7), least_wind=0.11),
    Day((17.5, 17.8), (0.15, 0.4)),
)
GRAY = (
    Day((9.0, 15.0), (1.0, 1.0), {"visibility_m": 25_000}, ceiling_m=450),
    Day((10.0, 15.0), (1.0, 1.0), {"visibility_m": 9000, "rain": 0.45}, ceiling_m=350),
)
ANY = FAIR + GRAY
