"""What an aircraft can do, as far as planning a job needs to know."""

import math
from pathlib import Path
from typing import NamedTuple, Self

from game.aircraft.aircraft import Aircraft
from game.aircraft.description import AircraftFile
from game.aircraft.loading import build_aircraft
from game.analysis.ground_runs import landing_roll_m, takeoff_roll_m
from game.errors import UserError
from game.files.cache import Key, cached
from game.files.schema import facts_of
from game.missions.demonstration.envelope import Abilities
from game.physics import air
from game.physics.air import GRAVITY_M_S2
from game.physics.records import GRASS
from game.physics.wheels import ADDED_RESISTANCE, GRIP_SHARE
from game.sim.trim import engine_out_climb_m_s, steady_climb_m_s
from game.units import significant

_HIGH_M = 2000.0
_MODEL_KG = 100.0
_LEAST_CLEARANCE_M = 12.0  # a route passes over houses and lone trees without knowing of them
_GRASS_DRAG, _GRASS_GRIP = ADDED_RESISTANCE[GRASS], GRIP_SHARE[GRASS]
# The rolls are measured by short-field technique. These turn them into those of an ordinary
# pilot, and are fitted to the demonstration pilot's take-offs and landings of the fleet.
_ORDINARY_TAKEOFF, _ORDINARY_BRAKING, _FLOAT_S = 1.3, 0.9, 4.0


def true_per_indicated(altitude_m: float) -> float:
    return round(air.true_per_indicated(altitude_m), 3)


class Performance(NamedTuple):
    """Speeds are indicated, slopes are through the air, and rolls are on pavement at sea level.

    Each has three digits, so that another processor's last ones make no other job.
    """

    mass_kg: float = 0.0
    radius_m: float = 0.0
    pace: float = 1.0
    engines: float = 0.0
    has_flaps: float = 0.0
    has_airbrake: float = 0.0
    on_tailwheel: float = 0.0
    stall_m_s: float = 0.0  # 0 for what can't fly
    approach_m_s: float = 0.0
    slow_m_s: float = 0.0
    touring_m_s: float = 0.0
    top_m_s: float = 0.0
    climb_m_s: float = 0.0  # the speed to climb at
    climb_slope: float = 0.0
    high_climb_slope: float = 0.0
    one_engine_slope: float = -1.0
    glide_m_s: float = 0.0
    glide_slope: float = 0.0
    takeoff_m: float = math.inf
    landing_m: float = math.inf
    endurance_s: float = math.inf  # at full throttle
    clearance_m: float = 0.0

    @property
    def is_model(self) -> bool:
        return self.mass_kg < _MODEL_KG

    def loaded(self, load_kg: float) -> Self:
        """At one angle of attack, speeds go with the root of the mass, and drag with the mass."""
        ratio = 1 + load_kg / self.mass_kg
        root, drag = math.sqrt(ratio), self.glide_slope
        speeds = ("stall_m_s", "approach_m_s", "slow_m_s", "climb_m_s", "glide_m_s")
        changes = {name: root * getattr(self, name) for name in speeds}
        for name in ("climb_slope", "high_climb_slope", "one_engine_slope") * bool(self.engines):
            changes[name] = (getattr(self, name) + drag) / ratio**1.3 - drag
        return self._replace(
            mass_kg=ratio * self.mass_kg,
            touring_m_s=max(self.touring_m_s, changes["slow_m_s"]),
            takeoff_m=ratio**2.3 * self.takeoff_m,
            landing_m=ratio * self.landing_m,
            **changes,
        )

    def climb_slope_at(self, altitude_m: float) -> float:
        return self.climb_slope + (self.high_climb_slope - self.climb_slope) * altitude_m / _HIGH_M

    def takeoff_run_m(
        self, altitude_m: float, grass: bool, rise: float, headwind_m_s: float
    ) -> float:
        thin, lift_off_m_s = true_per_indicated(altitude_m), 1.15 * self.stall_m_s
        gain_m_s2 = lift_off_m_s**2 / (2 * _ORDINARY_TAKEOFF * self.takeoff_m) / thin**2.6
        gain_m_s2 -= GRAVITY_M_S2 * (0.8 * _GRASS_DRAG * grass + rise)
        ground_m_s = thin * lift_off_m_s - _counted(headwind_m_s)
        return ground_m_s**2 / (2 * gain_m_s2) if gain_m_s2 > 0.2 else math.inf

    def landing_run_m(
        self, altitude_m: float, grass: bool, rise: float, headwind_m_s: float
    ) -> float:
        """From the aiming point to a stop."""
        touch_m_s = 0.9 * self.approach_m_s
        loss_m_s2 = _ORDINARY_BRAKING * touch_m_s**2 / (2 * self.landing_m)
        if grass:
            loss_m_s2 = _GRASS_GRIP * loss_m_s2 + _GRASS_DRAG * GRAVITY_M_S2 * (loss_m_s2 > 0)
        loss_m_s2 += GRAVITY_M_S2 * rise
        ground_m_s = true_per_indicated(altitude_m) * touch_m_s - _counted(headwind_m_s)
        float_m = _FLOAT_S * ground_m_s * min(max(1 - 20 * rise, 0.5), 3)
        stops = loss_m_s2 > 0.2 and self.landing_m < math.inf
        return float_m + ground_m_s**2 / (2 * loss_m_s2) if stops else math.inf


def _counted(headwind_m_s: float) -> float:
    """Half a headwind and one and a half of a tailwind, as flight manuals' charts allow."""
    return headwind_m_s * (0.5 if headwind_m_s > 0 else 1.5)


_known: dict[str, Performance] = {}


def performance_of(path: Path, file: AircraftFile) -> Performance:
    facts = repr(facts_of(file))
    if facts not in _known:
        figures = cached(Key("performance", facts), lambda: _measure(build_aircraft(path, file)))
        _known[facts] = Performance(*(significant(float(each), 3) for each in figures))
    return _known[facts]


def _measure(aircraft: Aircraft) -> Performance:
    traits, count = aircraft.traits, aircraft.file.engine_count
    if not (traits.stall_m_s and traits.roll_per_aileron_rad_m and aircraft.has("elevator")):
        return Performance()
    gliding = Abilities(aircraft, False, 0.0, 0.0)
    flying = Abilities(aircraft, True, 0.0, 0.0) if count else gliding
    speed_m_s = flying.climb_speed_m_s
    high_m_s = flying.climb_speed_m_s * true_per_indicated(_HIGH_M)
    high_climb_m_s = steady_climb_m_s(aircraft, high_m_s, _HIGH_M, 1.0 if count else None)
    lame_m_s = engine_out_climb_m_s(aircraft, flying.slow_m_s, 500.0, 1) if count > 1 else None
    fuel_kg = float(aircraft.model.stores["mass_kg"] @ aircraft.model.stores["is_fuel"])
    flow_kg_s = float(aircraft.model.engines["fuel_kg_s"].sum())
    takeoff_m = landing_m = None
    if len(aircraft.model.wheels):
        try:
            landing_m = landing_roll_m(aircraft, 0.0, traits.stall_flaps_m_s)
            takeoff_m = takeoff_roll_m(aircraft, 0.0, traits.stall_speed_m_s) if count else None
        except UserError:  # it can't stand, so its jobs are all in the air
            pass
    return Performance(
        aircraft.mass_kg,
        aircraft.shape.radius_m,
        aircraft.pace,
        count,
        aircraft.has("flaps"),
        aircraft.has("airbrake"),
        aircraft.on_tailwheel,
        traits.stall_m_s,
        aircraft.approach_m_s,
        flying.slow_m_s,
        flying.touring_m_s,
        flying.top_m_s,
        speed_m_s,
        flying.climb_m_s(speed_m_s) / speed_m_s,
        (high_climb_m_s or 0.0) / high_m_s,
        -1.0 if lame_m_s is None else lame_m_s / flying.slow_m_s,
        gliding.glide_m_s(),
        -gliding.climb_slope,
        takeoff_m or math.inf,
        landing_m or math.inf,
        fuel_kg / flow_kg_s if fuel_kg and flow_kg_s else math.inf,
        max(flying.clearance_m, _LEAST_CLEARANCE_M),
    )
