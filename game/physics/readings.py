"""A vehicle's motion and instruments, as the code above the kernels reads them."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from game.physics.kernel import Record
from game.physics.records import Floats, State

T = TypeVar("T")


class _Field(Generic[T]):
    def __init__(self, convert: Callable[[Any], T]) -> None:
        self._convert = convert

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, readings: "Readings", owner: type | None = None) -> T:
        return self._convert(readings.record[self._name])

    def __set__(self, readings: "Readings", value: T) -> None:
        readings.record[self._name] = value


class _Vector(_Field[Floats]):
    def __init__(self) -> None:
        super().__init__(lambda view: view)

    def __set__(self, readings: "Readings", value: Floats | tuple[float, ...]) -> None:
        readings.record[self._name] = value


class Readings:
    """A typed view of one MOTION record, whose fields records.py explains.

    It is live: it changes with the next step, and so does a vector that was read from it.
    """

    __slots__ = ("record",)

    def __init__(self, record: Record) -> None:
        self.record = record

    time_s = _Field(float)
    position_ned_m = _Vector()
    velocity_ned_m_s = _Vector()
    attitude = _Vector()
    rates_body_rad_s = _Vector()
    outcome = _Field(int)
    unstable_s = _Field(float)
    gear = _Field(float)
    strain_g = _Field(float)
    damage = _Field(int)
    ending_value = _Field(float)
    on_ground = _Field(bool)
    ground_force_n = _Vector()
    airborne_s = _Field(float)
    grounded_s = _Field(float)
    hook_m = _Vector()
    cable_n = _Field(float)
    runner_m_s = _Field(float)
    rope_m = _Field(float)
    rope_ned_n = _Vector()
    tug_ned_m = _Vector()
    tug_ned_m_s = _Vector()
    release_altitude_m = _Field(float)
    cable_fate = _Field(int)
    winch_ned_m = _Vector()
    winch_m_s = _Field(float)
    winch_s = _Field(float)
    cable_releases = _Field(float)
    landings = _Field(int)
    bounces = _Field(int)
    touchdown_sink_m_s = _Field(float)
    touchdown_ned_m = _Vector()
    touchdown_nose_ned = _Vector()
    rolling_out = _Field(bool)
    rollout_ned_m = _Vector()
    rollout_s = _Field(float)
    swerve_rad = _Field(float)
    left_runway = _Field(bool)
    height_m = _Field(float)
    airspeed_m_s = _Field(float)
    alpha_rad = _Field(float)
    beta_rad = _Field(float)
    load_factor = _Field(float)
    side_m_s2 = _Field(float)
    vario_m_s = _Field(float)
    flaps = _Field(float)
    mass_kg = _Field(float)
    fuel_kg = _Field(float)
    ballast_kg = _Field(float)
    thrust_n = _Field(float)
    rpm = _Field(float)
    stall_alpha_rad = _Field(float)
    stall_warning = _Field(bool)
    stalled_share = _Field(float)
    damping_per_s = _Field(float)

    @property
    def on_tow(self) -> bool:
        """At the glider's end of a rope."""
        return bool(self.record["rope_m"] and self.record["runner_m_s"])

    @property
    def on_cable(self) -> bool:
        return bool(self.record["winch_m_s"] or self.record["rope_m"])


def readings_of(state: State) -> Readings:
    return Readings(state.motion[0])
