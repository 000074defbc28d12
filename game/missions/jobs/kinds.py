"""The kinds of job, and the aircraft that each suits."""

from collections.abc import Callable
from typing import NamedTuple

from game.missions.challenge import JobKind
from game.missions.jobs import airmanship, carrying, low_work
from game.missions.jobs.days import ANY, FAIR, NOON, Day
from game.missions.jobs.order import Draft, Order
from game.missions.jobs.performance import Performance

_LAME_SLOPE = 0.03  # a twin that climbs less on one engine can't hold an approach with flaps down


class Kind(NamedTuple):
    words: str
    draft: Callable[[Order], Draft]
    suits: Callable[[Performance], object]
    pay: float = 1.0
    days: tuple[Day, ...] = ANY


def _works(own: Performance, fastest_stall_m_s: float = 200.0) -> bool:
    return bool(own.engines) and not own.is_model and own.stall_m_s < fastest_stall_m_s


KINDS: dict[JobKind, Kind] = {
    "cargo": Kind("Cargo", carrying.cargo, _works),
    "passengers": Kind("Passengers", carrying.passengers, lambda own: own.mass_kg > 300),
    "sightseeing": Kind("Sightseeing", carrying.sightseeing, lambda own: own.engines, 1.0, FAIR),
    "search": Kind("Search", low_work.search, lambda own: own.engines and own.stall_m_s < 48, 1.1),
    "failure": Kind(
        "Rough engine",
        airmanship.failure,
        lambda own: _works(own, 48) and (own.engines == 1 or own.one_engine_slope > _LAME_SLOPE),
        1.25,
    ),
    "drop": Kind("Supply drop", low_work.drop, lambda own: _works(own, 48), 1.1),
    "spray": Kind("Crop spraying", low_work.spray, lambda own: _works(own, 36), 1.25, FAIR),
    "fire": Kind("Fire bombing", low_work.fire, lambda own: _works(own, 48), 1.25, FAIR),
    "soaring": Kind("Soaring", airmanship.soaring, lambda own: not own.engines, 1.1, (NOON,)),
    "tow": Kind(
        "Glider tow",
        airmanship.tow,
        lambda own: _works(own, 31) and 500 < own.mass_kg < 2500,
        1.1,
        FAIR,
    ),
    "race": Kind("Race", airmanship.race, lambda own: own.mass_kg < 20_000, 1.2),
    "medical": Kind("Medical flight", carrying.medical, _works, 1.3, (NOON,)),
}
