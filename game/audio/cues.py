"""What there is to hear of an aircraft, as a few numbers."""

import math
import operator
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.physics.records import DIVERGED, FLYING, JET, PAVEMENT, PISTON, TURBOPROP, Floats
from game.sim.frame import Thing
from game.sim.snapshot import Snapshot

_SOUND_M_S = 340.0
OTHERS_HEARD, _EARSHOT_M = 2, 2500.0
# Files don't give cylinders, so they go by the most power that each count usually has.
_CYLINDERS_BY_KW = ((5.0, 1), (25.0, 2), (160.0, 4), (330.0, 6), (700.0, 9), (math.inf, 12))


class EngineNote(NamedTuple):
    """An aircraft's engines."""

    engine_hz: float = 0.0  # turns of the shaft
    kind: int = PISTON
    load: float = 0.0
    doppler: float = 1.0
    loudness: float = 0.0
    blade_hz: float = 0.0  # 0 with no propeller
    cylinders: int = 4
    several: bool = False  # are running

    @property
    def bladed(self) -> bool:
        return self.blade_hz > 0


class Cues(NamedTuple):
    """What is to be heard. From `loudness` to `cabin`, each runs from 0 to about 1."""

    doppler: float = 1.0
    vario_m_s: float | None = None
    loudness: float = 0.0
    wind: float = 0.0
    slip: float = 0.0
    drag: float = 0.0  # of flaps and lowered gear
    buffet: float = 0.0
    rolling: float = 0.0
    squeal: float = 0.0
    scrape: float = 0.0
    horn: float = 0.0
    chime: float = 0.0  # a goal has just been met
    thump: float = 0.0  # the strength of a blow since the last cues
    gear_lock: float = 0.0  # since the last cues too
    gear_motor: float = 0.0
    flap_motor: float = 0.0
    rain: float = 0.0
    cabin: float = 0.0  # the ear is inside
    engine: EngineNote = EngineNote()
    others: tuple[EngineNote, ...] = ()


def _carried(
    aircraft: Aircraft, snapshot: Snapshot, ear_m: Floats, ear_m_s: Floats
) -> tuple[float, float]:
    """The Doppler shift, and the loudness."""
    away_m = snapshot.position_ned_m - ear_m
    distance_m = math.hypot(*away_m) + 1e-6
    parting_m_s = float((snapshot.velocity_ned_m_s - ear_m_s) @ away_m) / distance_m
    loudness = min(6 * math.sqrt(aircraft.shape.radius_m) / distance_m**0.75, 1.3)
    return 1 / max(1 + parting_m_s / _SOUND_M_S, 0.4), loudness


class _Engines(NamedTuple):
    kind: int
    gearings: list[float]  # from each one's propeller to what is heard
    blades: int
    cylinders: int


@lru_cache(maxsize=32)
def _engines_of(aircraft: Aircraft) -> _Engines:
    engines, first = aircraft.model.engines, aircraft.file.engine[0]
    kind = int(next(iter(engines["kind"]), PISTON))
    return _Engines(
        kind,
        [1.0] * len(engines) if kind == TURBOPROP else engines["reduction"].tolist(),
        first.propeller.blades if first.propeller else 0,
        next(count for kw, count in _CYLINDERS_BY_KW if (first.power_kw or 0) <= kw),
    )


def _engine_note(aircraft: Aircraft, snapshot: Snapshot) -> EngineNote:
    if not aircraft.file.engine:
        return EngineNote()
    state, flying = snapshot.state, snapshot.readings.outcome == FLYING
    kind, gearings, blades, cylinders = _engines_of(aircraft)
    engine_hz = blade_hz = load = running = 0.0
    if len(state.engines):
        outputs, rev_s = state.engines["output"].tolist(), state.engines["rev_s"].tolist()
        load, running = min(max(*outputs, 0), 1), sum(each > 0.01 for each in outputs)
        jet_hz = (25 * min(load / 0.02, 1) + 35 * math.sqrt(load)) * flying  # it runs down to 0
        engine_hz = jet_hz if kind == JET else max(map(operator.mul, rev_s, gearings))
        blade_hz = max(rev_s) * blades
    elif aircraft.model.wheels["drive_n"].any() and flying:
        # As if through gears, each good for half again the speed of the last.
        tread_m_s = float(
            np.abs(state.legs["spin_rad_s"] * aircraft.model.wheels["radius_m"]).max()
        )
        gear_m_s = 9 * 1.55 ** math.ceil(math.log(max(tread_m_s / 9, 1), 1.55))
        engine_hz, load = 14 + 50 * tread_m_s / gear_m_s, snapshot.controls.throttle
    return EngineNote(engine_hz, kind, load, 1.0, 1.0, blade_hz, cylinders, running > 1)


def passing(things: Iterable[Thing], ear_m: Floats, ear_m_s: Floats) -> tuple[EngineNote, ...]:
    """The loudest few, in their own order, so that each keeps its voices."""
    heard = []
    for _, aircraft, snapshot, _ in things:
        nearness = 1 - math.dist(snapshot.position_ned_m.tolist(), ear_m.tolist()) / _EARSHOT_M
        if nearness > 0 and aircraft.file.engine:
            doppler, loudness = _carried(aircraft, snapshot, ear_m, ear_m_s)
            note = _engine_note(aircraft, snapshot)
            heard.append(note._replace(doppler=doppler, loudness=loudness * nearness))
    loudest = sorted(heard, key=lambda each: -each.loudness)[:OTHERS_HEARD]
    return tuple(each for each in heard if each in loudest)


def _on_the_ground(snapshot: Snapshot) -> tuple[float, float, float]:
    """How loudly it rolls, squeals and scrapes."""
    contacts, wheels = snapshot.state.contacts, len(snapshot.state.legs)
    if not any(contacts["load_n"].tolist()):
        return 0.0, 0.0, 0.0
    touching, speed_m_s = contacts["load_n"] > 0, math.hypot(*snapshot.velocity_ned_m_s)
    tires = contacts[:wheels][touching[:wheels]]
    paved, spinning_up = tires["surface"] == PAVEMENT, snapshot.readings.grounded_s < 0.2
    skidding_m_s = tires["sliding_m_s"] * paved * (tires["sliding"] | spinning_up)
    return (
        min(speed_m_s / 25, 1) * (0.5 if paved.all() else 1.0) * bool(len(tires)),
        min(float(skidding_m_s.max(initial=0)) / 8, 1),
        min(speed_m_s / 8, 1) * bool(touching[wheels:].any()),
    )


def cues_of(
    aircraft: Aircraft, snapshot: Snapshot, last: Snapshot, listener_m: Floats | None
) -> Cues:
    """With no `listener_m`, the ear travels with the aircraft."""
    readings = snapshot.readings
    flying = readings.outcome == FLYING
    doppler, loudness = (
        (1.0, 1.0) if listener_m is None else _carried(aircraft, snapshot, listener_m, np.zeros(3))
    )
    rolling, squeal, scrape = _on_the_ground(snapshot)
    thump = 0.0
    if readings.on_ground and last.readings.airborne_s > 0.15:
        thump = min(0.15 + max(last.velocity_ned_m_s[2], 0) / 4, 1)
    if last.readings.outcome == FLYING and readings.outcome not in (FLYING, DIVERGED):
        thump = 2.0
    wind = readings.airspeed_m_s / (3 * aircraft.traits.stall_m_s or 45)
    soaring = (
        flying and aircraft.traits.stall_m_s and not aircraft.file.engine and not readings.on_ground
    )
    return Cues(
        doppler,
        readings.vario_m_s if soaring else None,
        loudness,
        wind=min(wind, 1.6),
        slip=min(3 * abs(math.sin(readings.beta_rad)) + snapshot.controls.airbrake / 2, 1),
        drag=0.5 * max(readings.flaps, 0) + 0.6 * readings.gear * aircraft.has("gear"),
        buffet=min(2 * readings.stalled_share + 0.15 * readings.stall_warning, 1)
        * min(3 * wind, 1)
        * flying,
        rolling=rolling,
        squeal=squeal,
        scrape=scrape,
        horn=float(flying and readings.stall_warning),
        thump=thump,
        engine=_engine_note(aircraft, snapshot),
    )
