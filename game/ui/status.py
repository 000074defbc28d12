"""The HUD's marks for gear, brakes, strain and damage, and the card after a landing."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from game.aircraft.aircraft import Aircraft
from game.physics.air import SEA_LEVEL_DENSITY_KG_M3, density_at
from game.physics.records import BELLY_SCRAPE, FLYING, TAIL_STRIKE
from game.sim.ending import damage_words
from game.sim.landing import Landing
from game.sim.snapshot import Snapshot
from game.ui.canvas import AMBER, DARK, DIM, GREEN, RED, WHITE, Canvas, Color, kept
from game.units import Units

PARKED = "PARKING BRAKE"

_OVER_G_SHARE = 1 / 1.5  # of what breaks it; handbooks leave about this margin
_PULL_UP_S, _STEEP_SINK_M_S = 8.0, 14.0
_LANDING_M = 300.0


class Limits(NamedTuple):
    warning_margin_rad: float
    strongest_negative_g: float
    strongest_g: float
    fuel_kg: float


@lru_cache(maxsize=8)
def limits_of(aircraft: Aircraft) -> Limits:
    """Records are slow to read in every frame."""
    airframe, stores = aircraft.model.airframe[0], aircraft.model.stores
    values = [
        *(airframe[name] for name in Limits._fields[:-1]),
        stores["mass_kg"] @ stores["is_fuel"],
    ]
    return Limits._make(map(float, values))


def draw_marks(
    canvas: Canvas,
    right: float,
    y: float,
    aircraft: Aircraft,
    snapshot: Snapshot,
    others: Sequence[str],
    gauged: bool = False,
) -> None:
    """In a row that grows leftward. `others` are what the state can't show.

    When the cockpit's dials are in sight, what they have `gauged` is left out.
    """
    marks = _marks(aircraft, snapshot, PARKED in others)
    marks += [(each, WHITE) for each in others if each != PARKED]
    _draw_row(canvas, right, y, [each for each in marks if not (gauged and each[1] is DIM)])


@kept
def _draw_row(canvas: Canvas, right: float, y: float, marks: list[tuple[str, Color]]) -> None:
    for text, color in marks:
        width = canvas.text_width(text, 11) + 15.4
        canvas.pill(right - width / 2, y, text, 11, DARK, color)
        right -= width + 4


def _marks(aircraft: Aircraft, snapshot: Snapshot, parked: bool) -> list[tuple[str, Color]]:
    controls, readings = snapshot.controls, snapshot.readings
    marks = []
    if aircraft.has("gear"):
        words = {0.0: ("GEAR UP", DIM), 1.0: ("GEAR DOWN", GREEN)}
        marks.append(words.get(readings.gear, ("GEAR MOVING", AMBER)))
    left, right = (
        max(controls.brake, side) for side in (controls.brake_left, controls.brake_right)
    )
    if aircraft.has("brake") and parked:
        marks.append((PARKED, AMBER))
    elif aircraft.has("brake") and max(left, right) > 0.05:
        side = "LEFT " if left > right + 0.3 else "RIGHT " if right > left + 0.3 else ""
        marks.append((f"{side}BRAKE", WHITE))
    if readings.fuel_kg < math.inf:
        left = readings.fuel_kg / limits_of(aircraft).fuel_kg
        marks.append((f"FUEL {left:.0%}", DIM if left > 0.1 else RED))
    if readings.ballast_kg > 0:
        water = f"{readings.ballast_kg:.{0 if aircraft.ballast_kg > 10 else 2}f} kg"
        marks.append((f"DUMPING {water}", AMBER) if controls.dump else (f"WATER {water}", DIM))
    marks += _engine_marks(aircraft, snapshot)
    if readings.winch_m_s:
        marks.append(("ON THE WINCH", GREEN))
    if readings.rope_m and not readings.on_tow:
        marks.append(("TOWING", GREEN))
    elif readings.rope_m:
        due = -snapshot.position_ned_m[2] > readings.release_altitude_m
        marks.append(("RELEASE NOW", AMBER) if due else ("ON TOW", GREEN))
    if controls.reverse:
        marks.append(("REVERSE", WHITE))
    expected = 0 if aircraft.file.wheel else BELLY_SCRAPE | TAIL_STRIKE  # it lands on its belly
    return marks + [(words.upper(), RED) for words in damage_words(readings.damage & ~expected)[:2]]


def _engine_marks(aircraft: Aircraft, snapshot: Snapshot) -> list[tuple[str, Color]]:
    failed, marks = round(snapshot.controls.fail_engine), []
    engines, rpm = aircraft.model.engines, snapshot.readings.rpm
    if failed and len(engines) > 1:  # of one that still runs
        live = int((engines["number"] != failed).argmax())
        rpm = 60 * snapshot.engines_rev_s[live] * engines[live]["reduction"]
    if rpm > 0:
        marks.append((f"{round(rpm, -1):.0f} RPM", DIM))
    if failed:
        marks.append((f"ENGINE {failed} OUT" if len(engines) > 1 else "ENGINE OUT", RED))
    if snapshot.controls.feather and snapshot.state.engines["feathered"].any():
        marks.append(("FEATHERED", GREEN))
    return marks


def draw_warning(canvas: Canvas, aircraft: Aircraft, snapshot: Snapshot) -> None:
    readings, limits = snapshot.readings, limits_of(aircraft)
    if readings.outcome != FLYING:
        return
    density_ratio = density_at(-float(snapshot.position_ned_m[2])) / SEA_LEVEL_DENSITY_KG_M3
    strain_g = readings.strain_g / _OVER_G_SHARE
    x, y, sink_m_s = canvas.width / 2, 84, snapshot.velocity_ned_m_s.item(2)
    landing = snapshot.controls.airbrake and readings.height_m < _LANDING_M
    if readings.stall_warning and readings.stalled_share > 0:
        canvas.pill(x, y, "STALL", 24, WHITE, (0.82, 0.13, 0.1, 0.95))
    elif readings.stall_warning:
        canvas.pill(x, y, "STALL WARNING", 19, DARK, AMBER)
    elif readings.height_m < _PULL_UP_S * sink_m_s and sink_m_s > _STEEP_SINK_M_S:
        canvas.pill(x, y, "PULL UP", 24, WHITE, (0.82, 0.13, 0.1, 0.95))
    elif not limits.strongest_negative_g < strain_g < limits.strongest_g:
        canvas.pill(x, y, "TOO MUCH G", 19, DARK, AMBER)
    elif readings.airspeed_m_s * density_ratio**0.5 > aircraft.never_exceed_m_s:
        canvas.pill(x, y, "OVERSPEED", 19, DARK, AMBER)
    elif aircraft.is_glider and landing and not readings.gear:
        canvas.pill(x, y, "LOWER THE WHEEL", 19, DARK, AMBER)


def draw_landing(canvas: Canvas, landing: Landing, units: Units) -> None:
    facts = {
        "SINK RATE": units.climb.words(landing.sink_m_s),
        "CENTER LINE": landing.offset,
        "BOUNCES": str(landing.bounces),
        "ROLL-OUT": f"{landing.rollout_m:.0f} m",
    }
    x, y, each = canvas.width / 2, 58.0, 96.0
    canvas.box(x - 2 * each - 6, y, 4 * each + 12, 88, DARK, radius=10)
    canvas.text(x, y + 22, landing.verdict, 20, AMBER if landing.fault else WHITE, "center")
    for column, (label, value) in enumerate(facts.items()):
        canvas.text(x + (column - 1.5) * each, y + 50, label, 10, DIM, "center")
        canvas.text(x + (column - 1.5) * each, y + 68, value, 16, WHITE, "center")
