"""Holding an aircraft to a design challenge's limits, and entering it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.aircraft.description import AircraftFile, Payload
from game.aircraft.loading import load_aircraft
from game.aircraft.shape import Shape
from game.design.attachment import adrift
from game.design.edits import Edits, Key, edited
from game.design.weights import estimated_mass_kg
from game.errors import UserError, printable
from game.missions.challenge import Challenge, listed, with_aircraft
from game.missions.prices import cost_of
from game.missions.tables.design import DesignTable
from game.units import significant

# For each kind of part, the keys that would claim what its shape has to earn.
_BY_HAND = {
    "surface": (
        *("strips", "lift_slope", "skin_friction", "reynolds", "aspect_ratio", "suction"),
        *("zero_lift_aoa_deg", "zero_lift_moment", "span_efficiency"),
        *("stall_angle_high_deg", "stall_angle_low_deg", "stall_width_deg"),
    ),
    "body": ("drag_area_m2",),
    "strut": ("drag_area_m2",),
    "engine": ("cooling_drag_area_m2", "critical_altitude_m"),
    "wheel": (
        *("drag_area_m2", "static_grip", "kinetic_grip", "rolling_resistance"),
        *("driven", "drive_torque_nm"),
    ),
}
_MASS_SLACK = 0.01  # since an estimate is written with three figures
_ROUNDING = 1e-6  # so that a limit can be met exactly, in any unit


class BudgetLine(NamedTuple):
    label: str
    words: str
    met: bool


def design_challenges() -> list[Challenge]:
    """Those that can be read, in the menu's order."""
    return [each for each in listed("challenge")[0] if each.file.design]


def budget_lines(challenge: Challenge, aircraft: Aircraft) -> list[BudgetLine]:
    """`aircraft` is as its file has it, without the challenge's load."""
    if not (limits := challenge.file.design):
        return []
    lines = [*_sizes(limits, aircraft.shape), *_engines(limits, aircraft.file)]
    if limits.mass_kg:
        lines.append(_at_most("Mass", aircraft.file.mass.mass_kg, limits.mass_kg, "kg"))
    lines.append(_structure(aircraft))
    if load_kg := _load_kg(challenge):
        lines.append(BudgetLine("Load", f"{load_kg:g} kg more, in flight", True))
    if limits.cost:
        cost = cost_of(aircraft)
        lines.append(BudgetLine("Cost", f"${cost:,} of ${limits.cost:,}", cost <= limits.cost))
    if keys := set_by_hand(aircraft.file):
        names = dict.fromkeys(str(key[-1]) for key in keys)
        lines.append(BudgetLine("Set by hand", f"remove {', '.join(names)}", False))
    return lines


def entered(challenge: Challenge, path: Path) -> Challenge:
    """The challenge, flown in the aircraft that this file holds now."""
    if not challenge.file.design:
        raise UserError(
            printable(f"{challenge.name} has no `[design]` table, so it keeps its own aircraft.")
        )
    aircraft = load_aircraft(path)
    lines = [*budget_lines(challenge, aircraft), *_loose_parts(aircraft)]
    if broken := [each for each in lines if not each.met]:
        heading = f"{path.name} breaks the limits of {challenge.name}:"
        problems = (f"  {each.label}: {each.words}." for each in broken)
        raise UserError("\n".join(map(printable, (heading, *problems))))
    flown = _as_judged(aircraft.file, _load_kg(challenge))
    return replace(with_aircraft(challenge, path, flown), entered=True)


def as_flown(challenge: Challenge, file: AircraftFile) -> AircraftFile:
    """With its load aboard, as `entered` would fly it, though it may break any limit."""
    flown = _as_judged(file, _load_kg(challenge))
    return with_aircraft(challenge, challenge.path, flown).scenario.aircraft


def set_by_hand(file: AircraftFile) -> Edits:
    """The edits that remove what no design may set."""
    keys: list[Key] = [("derivatives",)] * bool(file.derivatives)
    keys += [("strength",)] * bool(file.strength.model_dump(exclude_none=True))
    for kind, names in _BY_HAND.items():
        for number, part in enumerate(getattr(file, kind)):
            keys += [(kind, number, name) for name in names if name in part.model_fields_set]
    return dict.fromkeys(keys)


def _load_kg(challenge: Challenge) -> float:
    load = challenge.file.load
    return load.mass_kg if load else 0.0


def _as_judged(file: AircraftFile, load_kg: float) -> AircraftFile:
    """It weighs no less than the structure that can carry the load.

    The inertia comes from the shape. So does the cruising speed, which would otherwise set the
    Reynolds numbers of its drag and the air loads that it is built for. It flies dry, since water
    would be mass past the limit.
    """
    ignored: list[Key] = [("cruise_m_s",), ("mass", "inertia_kg_m2"), ("mass", "ballast")]
    file = edited(file, dict.fromkeys(ignored))
    aboard = [*file.payload, Payload(mass_kg=load_kg)] if load_kg else file.payload
    least_kg = estimated_mass_kg(file.model_copy(update={"payload": aboard})) - load_kg
    return edited(file, {("mass", "mass_kg"): max(file.mass.mass_kg, least_kg)})


@lru_cache(maxsize=4)
def _structure(aircraft: Aircraft) -> BudgetLine:
    if not aircraft.shape.reference:
        return BudgetLine("Structure", "it has no wing", False)
    least_kg, mass_kg = estimated_mass_kg(aircraft.file), aircraft.file.mass.mass_kg
    least, own = (f"{significant(each):g}" for each in (least_kg, mass_kg))
    if mass_kg >= least_kg * (1 - _MASS_SLACK):
        return BudgetLine("Structure", f"{least} of its {own} kg", True)
    return BudgetLine("Structure", f"needs a mass of {least} kg, not {own}", False)


def _loose_parts(aircraft: Aircraft) -> Iterator[BudgetLine]:
    """Too slow a search for `budget_lines`. A part that floats would need nothing to hold it."""
    for kind, number in adrift(aircraft):
        name = getattr(getattr(aircraft.file, str(kind))[number], "name", "")
        part = f"{kind} {int(number) + 1}" + f" ({name})" * bool(name)
        yield BudgetLine("In one piece", f"nothing holds {part}", False)


def _at_most(label: str, value: float, most: float, unit: str) -> BudgetLine:
    met = value <= most * (1 + _ROUNDING)
    return BudgetLine(label, f"{_beside(value, most, met)} of {most:g} {unit}", met)


def _beside(value: float, limit: float, met: bool) -> str:
    """With enough digits that a miss never reads as its limit."""
    roundings = (significant(value, digits) for digits in range(3 + (value >= 1000), 10))
    fair = (
        each
        for each in roundings
        if (each - limit) * (value - limit) > 0 or (met and each == limit)
    )
    return f"{next(fair, value):.9g}"


def _sizes(limits: DesignTable, shape: Shape) -> Iterator[BudgetLine]:
    length_m, span_m, height_m = np.ptp(shape.extremes_m, axis=0).tolist()
    for label, size_m, most_m in (
        ("Span", span_m, limits.span_m),
        ("Length", length_m, limits.length_m),
        ("Height", height_m, limits.height_m),
    ):
        if most_m:
            yield _at_most(label, size_m, most_m, "m")
    if limits.cabin_m:
        least_m, wide_m, high_m = limits.cabin_m
        long_m = _cabin_length_m(shape, wide_m, high_m)
        met = long_m >= least_m * (1 - _ROUNDING)
        holds = f"holds {least_m:g} × {wide_m:g} × {high_m:g} m"
        room = f"{_beside(long_m, least_m, met)} of {least_m:g} m"
        lacks = f"only {room} is {wide_m:g} m wide and {high_m:g} m high"
        yield BudgetLine("Cabin", holds if met else lacks, met)


def _cabin_length_m(shape: Shape, wide_m: float, high_m: float) -> float:
    """The longest stretch of one body that is at least this wide and high."""
    longest_m = 0.0
    for shell in shape.shells:
        stations_m = shell.centers_m[:, 0]
        forward_m = np.union1d(np.linspace(stations_m[-1], stations_m[0], 400), stations_m)
        sizes_m = np.ptp(shell.skin_m(forward_m, np.arange(4) * np.pi / 2), axis=1)[:, 1:]
        roomy = (sizes_m * (1 + _ROUNDING) >= (wide_m, high_m)).all(axis=1)
        starts, ends = np.flatnonzero(np.diff([0, *roomy, 0])).reshape(-1, 2).T
        longest_m = float((forward_m[ends - 1] - forward_m[starts]).max(initial=longest_m))
    return longest_m


def _engines(limits: DesignTable, file: AircraftFile) -> Iterator[BudgetLine]:
    kinds = list(dict.fromkeys(each.kind for each in file.engine))
    if (allowed := limits.engines) is not None:
        words, met = " and ".join(kinds) or "none", set(kinds) <= set(allowed)
        rule = f"only {' or '.join(allowed)}" if allowed else "none is allowed"
        yield BudgetLine("Engine", words if met else f"{words}, but {rule}", met)
    if limits.power_kw and "jet" in kinds:
        yield BudgetLine("Power", f"a jet has none to hold to {limits.power_kw:g} kW", False)
    elif limits.power_kw:
        power_kw = sum((1 + each.mirror) * (each.power_kw or 0) for each in file.engine)
        yield _at_most("Power", power_kw, limits.power_kw, "kW")
