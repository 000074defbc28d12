"""Aircraft as dicts, and their flight test."""

import json
import math
from typing import Annotated, Any

from pydantic import Field

from game import choices
from game.aircraft.loading import build_aircraft, with_mass
from game.analysis.report import flight_test
from game.api.arguments import Design, checked, scenario_from
from game.files.schema import Table


def _within(limits: tuple[float, float]) -> Any:
    return Field(ge=limits[0], le=limits[1])


class _Condition(Table):
    airspeed_m_s: Annotated[float, _within(choices.CHECK_AIRSPEEDS_M_S)] | None
    altitude_m: Annotated[float, _within(choices.CHECK_ALTITUDES_M)] | None
    mass_kg: Annotated[float, _within(choices.MASSES_KG)] | None
    alpha_deg: Annotated[float, _within(choices.CHECK_ALPHAS_DEG)] | None


def read_aircraft(aircraft: Design) -> dict[str, Any]:
    """An aircraft's keys, in SI units, to change and then to pass wherever an aircraft is."""
    found = scenario_from("read_aircraft", aircraft=aircraft)
    name = found.aircraft.name or found.aircraft_path.stem
    return found.aircraft.model_dump(exclude_unset=True) | {"name": name}


def check(
    aircraft: Design,
    *,
    airspeed_m_s: float | None = None,
    altitude_m: float | None = None,
    mass_kg: float | None = None,
    alpha_deg: float | None = None,
) -> dict[str, Any]:
    """What `chandelle check --json` prints."""
    at = checked(
        "check",
        _Condition,
        airspeed_m_s=airspeed_m_s,
        altitude_m=altitude_m,
        mass_kg=mass_kg,
        alpha_deg=alpha_deg,
    )
    found = scenario_from("check", aircraft=aircraft)
    built = build_aircraft(found.aircraft_path, found.aircraft)
    built = with_mass(built, at.mass_kg) if at.mass_kg else built
    alpha_rad = None if at.alpha_deg is None else math.radians(at.alpha_deg)
    report = flight_test(built, at.airspeed_m_s, at.altitude_m, alpha_rad)
    printed: dict[str, Any] = json.loads(json.dumps(report.as_json()))  # no tuples, and no numpy
    return printed
