"""Finding the attitude and controls for steady, straight flight."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.aircraft.tunnel import Tunnel, demands_from
from game.errors import UserError
from game.physics.air import GRAVITY_M_S2, SEA_LEVEL_DENSITY_KG_M3, density_at
from game.physics.probe import airflow_from_angles
from game.physics.records import DEMANDS, Floats
from game.physics.vector import Vector
from game.sim.commands import Controls

_TOLERANCE = 1e-10
_NUDGE = 1e-6
_LONGEST_STEP = 0.2
_GOOD_STEP = 0.1  # slopes that leave less than this share of the error serve for another step


class TrimError(UserError):
    """No steady flight exists. The message says why."""


class _Unknowns(NamedTuple):
    alpha_rad: float = 0.0
    beta_rad: float = 0.0
    roll_rad: float = 0.0
    pitch_rad: float = 0.0
    elevator: float = 0.0
    aileron: float = 0.0
    rudder: float = 0.0
    throttle: float = 0.0

    @property
    def down(self) -> Vector:
        """In body axes."""
        level = math.cos(self.pitch_rad)
        right, down = level * math.sin(self.roll_rad), level * math.cos(self.roll_rad)
        return -math.sin(self.pitch_rad), right, down

    @property
    def climb_sine(self) -> float:
        return -_dot(self.down, airflow_from_angles(1.0, self.alpha_rad, self.beta_rad))


_STICKS = np.array([DEMANDS.index(name) for name in _Unknowns._fields[4:]])


def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@dataclass(frozen=True)
class Trim:
    alpha_rad: float
    beta_rad: float
    roll_rad: float
    pitch_rad: float
    climb_m_s: float  # not 0 in a glide, or when the throttle can't hold the height
    controls: Controls


def find_trim(
    aircraft: Aircraft,
    airspeed_m_s: float,
    altitude_m: float,
    engine_on: bool,
    held: Controls,
    climb_m_s: float = 0.0,
    height_m: float = math.inf,
) -> Trim:
    """Flight at this rate of climb if the throttle allows, with the flaps and airbrake of `held`.

    It is found relative to the air, so heading and wind play no part. The ground, `height_m`
    below the center of mass, does.
    """
    if not aircraft.traits.stall_m_s:
        raise TrimError("it has no wing to carry it")
    balance = _Balance(aircraft, airspeed_m_s, altitude_m, engine_on, held, height_m)
    found = balance.solve(climb_m_s / airspeed_m_s) if airspeed_m_s > 0 else None
    if found is None or balance.tunnel.wing_is_stalled():
        raise TrimError(balance.explain_failure())
    for name in ("elevator", "aileron", "rudder"):
        needed = abs(getattr(found, name))
        if needed > 1:
            raise TrimError(
                f"at {airspeed_m_s:g} m/s it needs {needed:.0%} of the {name}'s travel; "
                f"give the {name} more `max_deg`, or move `center_m`"
            )
    controls = held._replace(
        trim=found.elevator,
        aileron_trim=found.aileron,
        rudder_trim=found.rudder,
        throttle=found.throttle,
    )
    climb_m_s = airspeed_m_s * found.climb_sine
    angles = found.alpha_rad, found.beta_rad, found.roll_rad, found.pitch_rad
    return Trim(*angles, climb_m_s, controls)


def steady_climb_m_s(
    aircraft: Aircraft, airspeed_m_s: float, altitude_m: float, throttle: float | None
) -> float | None:
    """With flaps and gear up. With no throttle, the engines are off."""
    balance = _Balance(aircraft, airspeed_m_s, altitude_m, throttle is not None, Controls(gear=0.0))
    found = balance.newton(_Unknowns(throttle=throttle or 0.0), level=False)
    if found and abs(found.elevator) <= 1 and not balance.tunnel.wing_is_stalled():
        return airspeed_m_s * found.climb_sine
    force_n, _ = balance.tunnel.loads(airspeed_m_s, throttle=throttle or 0.0, **balance.levers)
    return airspeed_m_s if force_n[0] > balance.weight_n else None  # straight up


def engine_out_climb_m_s(
    aircraft: Aircraft, airspeed_m_s: float, altitude_m: float, engine: int
) -> float | None:
    """With that one feathered, the rest at full throttle, the gear up and no sideslip."""
    balance = _Balance(aircraft, airspeed_m_s, altitude_m, True, Controls(gear=0.0))
    balance.levers |= {"fail_engine": engine, "feather": 1.0}
    balance.held_angle = "beta_rad", 0.0
    found = balance.within_travel()
    return found and airspeed_m_s * found.climb_sine


def engine_out_travel(
    aircraft: Aircraft, airspeed_m_s: float, altitude_m: float, engine: int, roll_rad: float
) -> float | None:
    """The share of the rudder's or the ailerons' travel that holds it straight at this bank, with
    that engine windmilling and the rest at full throttle. None if nothing does.
    """
    balance = _Balance(aircraft, airspeed_m_s, altitude_m, True, Controls(gear=0.0))
    balance.levers["fail_engine"], balance.held_angle = engine, ("roll_rad", roll_rad)
    found = balance.within_travel()
    return found and max(abs(found.rudder), abs(found.aileron))


class _Balance:
    """The equations of steady flight at one speed and height."""

    def __init__(
        self,
        aircraft: Aircraft,
        airspeed_m_s: float,
        altitude_m: float,
        engine_on: bool,
        held: Controls,
        height_m: float = math.inf,
    ) -> None:
        self.aircraft, self.height_m = aircraft, height_m
        self.airspeed_m_s = float(airspeed_m_s)
        self.tunnel = Tunnel(aircraft.model, density_at(float(altitude_m)))
        self.powered = engine_on and len(aircraft.model.engines) > 0
        self.levers = {name: getattr(held, name) for name in ("flaps", "airbrake", "gear")}
        self.levers["ignition"] = float(engine_on)
        self.wanted_sine, self.wing_m = 0.0, aircraft.model.airframe[0]["wing_m"].tolist()
        self.weight_n = aircraft.mass_kg * GRAVITY_M_S2
        self.held_angle: tuple[str, float] | None = None  # else slip and bank are both least

    def within_travel(self) -> _Unknowns | None:
        """At full throttle, if the controls can hold it and the wing hasn't stalled."""
        found = self.newton(_Unknowns(throttle=1.0), level=False)
        if not found or self.tunnel.wing_is_stalled():
            return None
        return found if max(map(abs, (found.elevator, found.aileron, found.rudder))) <= 1 else None

    def solve(self, climb_sine: float) -> _Unknowns | None:
        self.wanted_sine = climb_sine
        if not self.powered:
            return self.newton(_Unknowns(), level=False)
        return (
            self.newton(_Unknowns(throttle=0.7), level=True)
            or self._unlevel(throttle=1.0, sense=-1)
            or self._unlevel(throttle=0.0, sense=1)
        )

    def _unlevel(self, throttle: float, sense: int) -> _Unknowns | None:
        """Descending at full throttle, or climbing at idle."""
        found = self.newton(_Unknowns(throttle=throttle), level=False)
        return found if found and sense * (found.climb_sine - self.wanted_sine) >= 0 else None

    def _residuals(self, values: list[float], level: bool) -> list[float]:
        """In plain floats: a flight test comes here ten thousand times."""
        guess = _Unknowns(*values)
        down = guess.down
        self.tunnel.wing_height_m = self.height_m - _dot(down, self.wing_m)
        self._demands[_STICKS] = values[4:]
        airflow_m_s = airflow_from_angles(self.airspeed_m_s, guess.alpha_rad, guess.beta_rad)
        (x, y, z), (roll, pitch, yaw) = self.tunnel.measure(self._demands, airflow_m_s)
        per_n, per_nm = 1 / self.weight_n, 1 / (self.weight_n * self.aircraft.shape.radius_m)
        if level:
            off = guess.climb_sine - self.wanted_sine
        else:
            off = getattr(guess, self.held_angle[0]) - self.held_angle[1] if self.held_angle else 0
        forces = x * per_n + down[0], y * per_n + down[1], z * per_n + down[2]
        return [*forces, roll * per_nm, pitch * per_nm, yaw * per_nm, off]

    def _slopes(self, values: Floats, level: bool) -> Floats:
        """[residual, unknown]. Central differences keep a symmetric aircraft's answer symmetric."""
        # The throttle is the last unknown, and is free only for holding the height.
        nudges = _NUDGE * np.eye(len(values))[: None if level else -1]
        above, below = (
            [self._residuals(each, level) for each in (values + sign * nudges).tolist()]
            for sign in (1, -1)
        )
        slopes: Floats = np.subtract(above, below).T / (2 * _NUDGE)
        return slopes

    def newton(self, start: _Unknowns, level: bool) -> _Unknowns | None:
        """Least-squares steps, so that an aircraft may lack a control that it doesn't need."""
        self._demands = demands_from(self.levers)
        values, last_error = np.array(start), 0.0
        inverse: Floats = np.zeros(0)
        for _ in range(30):
            residuals = np.array(self._residuals(values.tolist(), level))
            if (error := np.abs(residuals).max()) < _TOLERANCE:
                found = _Unknowns(*np.where(np.abs(values) < 1e-9, 0.0, values).tolist())
                return found if abs(found.pitch_rad) < math.pi / 2 else None
            if not error < _GOOD_STEP * last_error:
                inverse = np.asarray(np.linalg.pinv(self._slopes(values, level), 1e-9), float)
            step, last_error = -inverse @ residuals, error
            values[: len(step)] += step * min(1.0, _LONGEST_STEP / max(np.abs(step).max(), 1e-300))
            values[-1] = min(max(values[-1], _NUDGE), 1.0) if level else start.throttle
        return None

    def explain_failure(self) -> str:
        true_per_indicated = math.sqrt(SEA_LEVEL_DENSITY_KG_M3 / self.tunnel.density_kg_m3)
        stall_m_s = self.aircraft.traits.stall_m_s * true_per_indicated
        speed = f"{self.airspeed_m_s:g} m/s"
        if self.airspeed_m_s < 1.1 * stall_m_s:
            return f"{speed} is too slow; at this height it stalls near {stall_m_s:.3g} m/s"
        if not self.aircraft.has("elevator"):
            return "it has no elevator to hold its nose"
        force_n, _ = self.tunnel.loads(self.airspeed_m_s, 0, 0, None, throttle=1.0, **self.levers)
        if -force_n[0] > 0.8 * self.weight_n:
            return f"{speed} is faster than it can dive"
        return (
            f"at {speed} it needs more than the elevator's travel; "
            "give the elevator more `max_deg`, or move `center_m`"
        )
