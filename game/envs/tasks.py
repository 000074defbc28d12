"""How each task is sized for an aircraft, how its episodes start, and who its built-in pilot is."""

import math
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.random import Generator

from game.aircraft.aircraft import Aircraft
from game.aircraft.loading import build_aircraft
from game.api.arguments import Design, scenario_from
from game.envs.kernels import COMMON, HOLD, LAND, RATE_HZ, SOAR, TASK
from game.errors import UserError, printable
from game.files.folders import CONFIGS
from game.physics import records
from game.physics.air import GRAVITY_M_S2, SEA_LEVEL_DENSITY_KG_M3, true_per_indicated
from game.physics.environment import Environment
from game.physics.kernel import Record
from game.physics.readings import Readings
from game.physics.records import Floats
from game.physics.step import LIMITS
from game.pilots.circuit import CircuitPilot
from game.pilots.holding import Aims, HoldingPilot
from game.pilots.soaring import ThermalPilot
from game.sim.commands import Controls
from game.sim.pilot import Pilot
from game.sim.scenario import Start
from game.sim.simulation import Simulation
from game.sim.trim import TrimError, find_trim
from game.world.description import Weather
from game.world.runways import GLIDE_SLOPE_RAD
from game.world.weather import thermals_near

_ACTIONS_PER_TIME = 10  # in the time that the aircraft takes to answer


class Placing(NamedTuple):
    north_m: float
    east_m: float
    altitude_m: float
    heading_rad: float
    roll_rad: float = 0.0  # added to the trim's


class Task(ABC):
    """Its simulation never steps. It holds the aircraft, the world and the trimmed start."""

    kind: ClassVar[int]
    usual_aircraft: ClassVar[str] = "trainer"
    actions: ClassVar[int]
    observations: ClassVar[int]

    def __init__(self, design: Design | None) -> None:
        design = self.usual_aircraft if design is None else design
        caller, world = f"{type(self).__name__}-v0", CONFIGS / "worlds" / "flat.toml"
        scenario = scenario_from(caller, aircraft=design, world=world)
        self.aircraft = aircraft = build_aircraft(scenario.aircraft_path, scenario.aircraft)
        if not aircraft.traits.stall_m_s:
            raise UserError(printable(f"{caller}: aircraft: {aircraft.name} has no wing."))
        self.time_s = 1 / aircraft.pace
        self.physics_steps = round(RATE_HZ * self.time_s / _ACTIONS_PER_TIME)
        file = scenario.file.model_copy(update={"start": self._start()})
        # With no path, one that can't be trimmed starts as it is.
        self.sim = Simulation(replace(scenario, file=file, path=None))
        self.speed_m_s = self.sim.player.motion.airspeed_m_s
        self.length_m, self.powered = self.speed_m_s * self.time_s, self.sim.player.powered
        self.records = np.zeros(1, TASK)
        self._note(
            kind=self.kind,
            stepping=_stepping_for(aircraft),
            engine_on=self.powered,
            speed_m_s=self.speed_m_s,
            time_s=self.time_s,
            length_m=self.length_m,
            reach_m=aircraft.model.airframe[0]["span_m"] / 2,
        )

    @abstractmethod
    def _start(self) -> Start: ...

    @abstractmethod
    def weather(self, random: Generator) -> Weather: ...

    @abstractmethod
    def place(self, random: Generator, environment: Environment, episode: Record) -> Placing:
        """It also writes the episode's aims."""

    @abstractmethod
    def pilot(self, environment: Environment, motion: Readings, episode: Record) -> Pilot: ...

    def action_for(self, controls: Controls) -> Floats:
        """As near to these controls as an action can come."""
        start = self.sim.player.initial.controls
        action = (
            controls.elevator + controls.trim - start.trim,
            controls.aileron - start.aileron_trim,
            controls.rudder - start.rudder_trim,
            2 * controls.throttle - 1 if self.powered else -controls.airbrake,
            max(controls.brake, controls.brake_left),
            max(controls.brake, controls.brake_right),
        )
        return np.clip(action[: self.actions], -1, 1)

    def _note(self, **fields: Any) -> None:
        for name, value in fields.items():
            self.records[name] = value

    def _breeze(self, random: Generator, from_deg: float, **more: Any) -> Weather:
        """A wind of up to a fifth of the start's speed, and gusts of up to a fiftieth."""
        return Weather(
            wind_m_s=min(random.uniform(0, 0.2) * self.speed_m_s, 10.0),
            wind_from_deg=from_deg,
            turbulence=min(random.uniform(0, 0.02) * self.speed_m_s / 3, 1.0),
            seed=int(random.integers(2**31)),
            **more,
        )


class Hold(Task):
    kind, actions, observations = HOLD, 4, COMMON + 3
    _SPEEDS = 0.88, 1.0, 1.12  # of the start's
    _ALTITUDE_M = 1500.0

    def __init__(self, design: Design | None) -> None:
        super().__init__(design)
        speeds_m_s = [share * self.speed_m_s for share in self._SPEEDS]
        best_m_s, braked_m_s = (
            np.array([self._climb_m_s(each, airbrake) for each in speeds_m_s])
            for airbrake in (0.0, float(not self.powered))
        )
        # One that can't stay level follows an altitude that sinks, with some airbrake to spare.
        self._climbs_m_s = np.maximum(1.5 * best_m_s, (best_m_s + braked_m_s) / 2)
        self._braking_m = min(20 * self.time_s * min(self._climbs_m_s - braked_m_s), self.length_m)

    def _climb_m_s(self, speed_m_s: float, airbrake: float) -> float:
        """0 if it can fly level."""
        held = Controls(gear=0.0, airbrake=airbrake)
        try:
            trim = find_trim(self.aircraft, speed_m_s, self._ALTITUDE_M, self.powered, held)
        except TrimError:
            return self._climb_m_s(speed_m_s, 0.0) if airbrake else 0.0
        return min(round(trim.climb_m_s, 6), 0.0)

    def _start(self) -> Start:
        stall_m_s = self.aircraft.traits.stall_m_s * true_per_indicated(self._ALTITUDE_M)
        speed_m_s = min(max(self.aircraft.cruise_m_s, 1.45 * stall_m_s), 1.7 * stall_m_s)
        return Start(altitude_m=self._ALTITUDE_M, airspeed_m_s=speed_m_s)

    def weather(self, random: Generator) -> Weather:
        return self._breeze(random, random.uniform(0, 360))

    def place(self, random: Generator, environment: Environment, episode: Record) -> Placing:
        heading_rad, share = random.uniform(0, math.tau), random.uniform(*self._SPEEDS[::2])
        episode["heading_rad"] = heading_rad + math.radians(random.uniform(-120, 120))
        episode["speed_m_s"] = share * self.speed_m_s
        episode["climb_m_s"] = climb_m_s = np.interp(share, self._SPEEDS, self._climbs_m_s)
        rise = random.uniform(-1, 1)
        rise_m = rise * self.length_m
        if climb_m_s:  # it can only trade speed for height, or brake
            spare_m = (1 - share**2) * self.speed_m_s**2 / (2 * GRAVITY_M_S2)
            rise_m = spare_m - 0.5 * abs(rise) * self._braking_m
        episode["altitude_m"] = self._ALTITUDE_M + rise_m
        roll_rad = math.radians(random.uniform(-20, 20))
        return Placing(0.0, 0.0, self._ALTITUDE_M, heading_rad, roll_rad)

    def pilot(self, environment: Environment, motion: Readings, episode: Record) -> Pilot:
        aims = (float(episode[name]) for name in Aims._fields)
        return HoldingPilot(self.aircraft, self.sim.player.initial.controls, Aims(*aims))


class Land(Task):
    kind, actions, observations = LAND, 6, COMMON + 8
    _FINAL_LENGTHS = 30.0

    def __init__(self, design: Design | None) -> None:
        super().__init__(design)
        self._runway = runway = self.sim.world.runway("")
        self._final_m, self._slope = self._FINAL_LENGTHS * self.length_m, math.tan(GLIDE_SLOPE_RAD)
        if not self.powered:  # it can't stretch its glide into a wind
            sink_m_s = float(self.sim.player.motion.velocity_ned_m_s[2])
            self._slope = max(self._slope, 1.4 * sink_m_s / self.speed_m_s)
        self._aim_m = float(runway.place_m(runway.aiming_m)[0])
        # With no wheels, a propeller can't be spared.
        broken = records.LEG_COLLAPSE | records.PANEL_LOSS
        self._note(
            aim_m=self._aim_m,
            final_m=self._final_m,
            slope=self._slope,
            end_m=runway.place_m(runway.table.length_m)[0],
            legs_m=self.aircraft.legs_m,
            ruinous=broken | records.PROPELLER_STRIKE * bool(self.aircraft.file.wheel),
        )

    def _start(self) -> Start:
        return Start(final=True)

    def weather(self, random: Generator) -> Weather:
        return self._breeze(random, random.uniform(-90, 90) % 360)

    def place(self, random: Generator, environment: Environment, episode: Record) -> Placing:
        height_m = self._slope * self._final_m * random.uniform(0.85, 1.15) + self.aircraft.legs_m
        east_m, off_deg = random.uniform(-1, 1) * self.length_m, random.uniform(-10, 10)
        crab_rad = -environment.site[0]["wind_ned_m_s"][1] / self.speed_m_s
        return Placing(
            self._aim_m - self._final_m, east_m, height_m, crab_rad + math.radians(off_deg)
        )

    def pilot(self, environment: Environment, motion: Readings, episode: Record) -> Pilot:
        controls = self.sim.player.initial.controls
        pilot = CircuitPilot(self.aircraft, environment, self._runway, motion, controls)
        pilot.come_down(self._slope, 2 * self._final_m)
        return pilot


class Soar(Task):
    kind, usual_aircraft, actions, observations = SOAR, "glider", 3, COMMON + 5
    _ALTITUDE_M = 500.0

    def _start(self) -> Start:
        speed_m_s = 1.42 * self.aircraft.traits.stall_m_s * true_per_indicated(self._ALTITUDE_M)
        return Start(altitude_m=self._ALTITUDE_M, airspeed_m_s=speed_m_s, engine=False)

    def weather(self, random: Generator) -> Weather:
        thermals = {"thermals_m_s": random.uniform(3, 5), "cloud_base_m": 2000.0}
        return self._breeze(random, random.uniform(0, 360), time_of_day_h=13.0, **thermals)

    def place(self, random: Generator, environment: Environment, episode: Record) -> Placing:
        """At the edge of a thermal that will last, and heading to pass its core on either side."""
        here_m = np.array([0.0, 0.0, -self._ALTITUDE_M])
        thermals = thermals_near(environment, here_m, 0.0, 2)
        north_m, east_m, radius_m = thermals[thermals[:, 4].argmax(), :3].tolist()
        inward_rad = random.uniform(0, math.tau)
        north_m -= radius_m * math.cos(inward_rad)
        east_m -= radius_m * math.sin(inward_rad)
        heading_rad = inward_rad + math.radians(random.uniform(-45, 45))
        return Placing(north_m, east_m, self._ALTITUDE_M, heading_rad)

    def pilot(self, environment: Environment, motion: Readings, episode: Record) -> Pilot:
        return ThermalPilot(self.aircraft, environment, self.sim.player.initial.controls)


def _stepping_for(aircraft: Aircraft) -> int:
    """Adams and Bashforth's is no less accurate than `auto`, and finds the forces half as often.

    It is taken if it keeps within half of its limit, up to the speed that breaks the aircraft.
    """
    airframe = aircraft.model.airframe[0]
    per_m = max(airframe["damping_m2_kg"] * SEA_LEVEL_DENSITY_KG_M3, airframe["swing_per_m"])
    z = per_m * airframe["strongest_m_s"] / RATE_HZ
    return records.ADAMS if z < LIMITS[records.ADAMS] / 2 else records.AUTO


TASKS: dict[str, type[Task]] = {"Hold": Hold, "Land": Land, "Soar": Soar}
