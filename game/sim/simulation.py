"""One world and one clock, with the vehicles and ropes in it. Every flight runs on its loop."""

import copy
import math
from collections.abc import Callable
from typing import NamedTuple, Protocol, Self

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.choices import Stepping
from game.errors import UserError, printable
from game.physics.records import Records
from game.sim.ceiling import fitted_to_land
from game.sim.collisions import Collisions, touching
from game.sim.commands import Controls
from game.sim.entry import build_fleet, initial_state
from game.sim.events import Event
from game.sim.pilot import FOR_EVER
from game.sim.rope import Rope, ropes_of
from game.sim.scenario import Scenario
from game.sim.swapping import carried_over
from game.sim.vehicle import SavedVehicle, Vehicle
from game.world.loading import build_world

_MOST_STEPS_AT_ONCE = 2048
_LEAST_HZ = 30.0  # for pilots to fly well at, and ropes to stay steady


class Listener(Protocol):
    """A judge or a recorder."""

    longest_s: float = math.inf  # that it can go without looking

    def watch(self, sim: "Simulation", events: list[Event]) -> None:
        """After each run of steps, which each vehicle holds in its `log`."""
        ...


class Checkpoint(NamedTuple):
    """All that a simulation needs to go on from one instant, packed small."""

    vehicles: tuple[SavedVehicle, ...]
    rate_hz: float
    epoch_s: float
    steps: int


class Simulation:
    def __init__(self, scenario: Scenario) -> None:
        """Every vehicle holds its controls until it is given a pilot, as `pilots.crew` does."""
        self.scenario, physics = scenario, scenario.file.physics
        fleet = build_fleet(scenario)
        self.world = build_world(scenario.world_path, scenario.world)
        self.scenario = scenario = fitted_to_land(scenario, self.world)
        self.environment = self.world.environment(scenario.file.weather)
        self.vehicles: list[Vehicle] = []
        self.listeners: list[Listener] = []
        self._rate_hz, self._epoch_s, self._steps = physics.rate_hz, 0.0, 0
        place = self.world, self.environment
        for entry, aircraft in zip(scenario.entries, fleet.values(), strict=True):
            towing = None if entry.tows is None else fleet[entry.tows]
            initial = initial_state(scenario, entry, aircraft, *place, towing)
            self.add(Vehicle(entry.name, aircraft, initial, *place, physics.stepping))
        self.ropes = ropes_of(self.vehicles)
        if not scenario.display_only and (pair := touching(self.vehicles)):
            where = scenario.where(scenario.entries[self.vehicles.index(pair[1])])
            raise UserError(
                printable(f"{where}start: it touches {pair[0].title}; move one of them.")
            )

    def __copy__(self) -> Self:
        """At its start. The pilots are shared, so it is for `advance`."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), vehicles=list(map(copy.copy, self.vehicles)), listeners=[])
        twin.restart()
        twin.ropes = ropes_of(twin.vehicles)
        return twin

    def add(self, vehicle: Vehicle) -> None:
        """Before the first step."""
        self.vehicles.append(vehicle)
        self._collisions = Collisions()

    @property
    def player(self) -> Vehicle:
        """The scenario's own aircraft. The rest are traffic."""
        return self.vehicles[0]

    @property
    def time_s(self) -> float:
        # Counted rather than summed, so that step 120 at 120 Hz is at exactly one second.
        return self._epoch_s + self._steps / self._rate_hz

    @property
    def rate_hz(self) -> float:
        return self._rate_hz

    @rate_hz.setter
    def rate_hz(self, rate_hz: float) -> None:
        self._epoch_s, self._steps, self._rate_hz = self.time_s, 0, rate_hz
        for vehicle in self.vehicles:
            vehicle.steps_to_hold = 0

    @property
    def stepping(self) -> Stepping:
        """The player's."""
        return self.player.stepping

    @stepping.setter
    def stepping(self, stepping: Stepping) -> None:
        self.player.stepping = stepping

    def step(self, most_steps: int = 1) -> list[Event]:
        """Pilots, physics, and then listeners: for as many steps as none of them needs to look."""
        steps, rate_hz = min(most_steps, self.ask_pilots(), _MOST_STEPS_AT_ONCE), self._rate_hz
        for listener in self.listeners:
            if steps > 1 and listener.longest_s < math.inf:
                steps = min(steps, max(round(listener.longest_s * rate_hz), 1))
        if len(self.vehicles) == 1:
            self._move(self.vehicles, steps)
        else:
            self._move_together(steps)
        events = []
        for vehicle in self.vehicles:
            events += vehicle.events(rate_hz)
        for listener in self.listeners:
            listener.watch(self, events)
        return events

    def ask_pilots(self) -> int:
        """Set the controls that are in force from now. Returns how many steps they stand for."""
        time_s, rate_hz, steps = self.time_s, self._rate_hz, FOR_EVER
        for vehicle in self.vehicles:
            if rate_hz >= _LEAST_HZ or not self._needs_substeps(vehicle) or vehicle is self.player:
                steps = min(steps, vehicle.ask_pilot(time_s, rate_hz))
        return steps

    def _needs_substeps(self, vehicle: Vehicle) -> bool:
        """Whether it divides a long step. A rate that the player has lowered is theirs alone."""
        lowered = self._rate_hz < self.scenario.file.physics.rate_hz and vehicle is not self.player
        return lowered or vehicle.background or vehicle.motion.rope_m > 0

    def _move_together(self, steps: int) -> None:
        vehicles, ropes = self.vehicles, [each for each in self.ropes if each.hooked]
        steps = min(steps, self._collisions.safe_steps(vehicles, self.time_s, self._rate_hz))
        divided = [*filter(self._needs_substeps, vehicles)] if self._rate_hz < _LEAST_HZ else []
        if divided:
            self._move_in_substeps(divided, ropes)
            vehicles = [each for each in vehicles if each not in divided]
        else:
            for rope in ropes:
                rope.pull(1.0 / self._rate_hz)
        self._move(vehicles, 1 if ropes or divided else steps)
        self._collisions.wreck_those_that_met()

    def _move_in_substeps(self, vehicles: list[Vehicle], ropes: list[Rope]) -> None:
        parts = math.ceil(_LEAST_HZ / self._rate_hz)
        end_s, dt_s = self._epoch_s + (self._steps + 1) / self._rate_hz, 1 / (parts * self._rate_hz)
        for left in range(parts, 0, -1):
            for vehicle in vehicles:
                if vehicle is not self.player:
                    vehicle.steps_to_hold = 0
                    vehicle.ask_pilot(end_s - left * dt_s, 1 / dt_s, most_steps=1)
            for rope in ropes:
                if rope.hooked:
                    rope.pull(dt_s)
            for vehicle in vehicles:
                vehicle.advance(end_s - (left - 1) * dt_s, 1, dt_s)
        for vehicle in vehicles:
            vehicle.log = vehicle.state.motion.copy()
            vehicle.steps_to_hold -= 1

    def _move(self, vehicles: list[Vehicle], steps: int) -> None:
        """It stops at the player's crash, so that a flight's log ends there."""
        dt_s, counts = 1.0 / self._rate_hz, self._steps + 1 + (np.arange(steps) if steps > 1 else 0)
        times_s = self._epoch_s + counts / self._rate_hz
        for vehicle in vehicles:
            vehicle.advance(times_s, steps, dt_s)
            if 0 < len(log := vehicle.log) < steps:
                assert isinstance(times_s, np.ndarray)
                if vehicle is self.player:
                    steps, times_s = len(log), times_s[: len(log)]
                else:
                    vehicle.advance(times_s[len(log) :], steps - len(log), dt_s)
                    vehicle.log = log
            vehicle.steps_to_hold -= steps
        self._steps += steps

    def run_to(self, time_s: float, done: Callable[[], object] | None = None) -> list[Event]:
        """To the first step at or after this time, or until `done`, or else the player's crash."""
        # The allowance keeps 0.1 × 30 from rounding up to step 4.
        last = math.ceil((time_s - self._epoch_s) * self._rate_hz - 1e-6)
        events = []
        while self._steps < last and not (done() if done else self.player.ending):
            events += self.step(last - self._steps)
        return events

    def advance(self, controls: Controls, steps: int = 1) -> Records:
        """Hold the player's controls. Returns its motion after each step, up to a crash."""
        player, last, logs = self.player, self._steps + steps, []
        player.controls, ending = controls, player.ending
        while self._steps < last and player.ending is ending:
            player.steps_to_hold = FOR_EVER
            self.step(last - self._steps)
            logs.append(player.log)
        player.steps_to_hold = 0
        if len(logs) == 1:
            return logs[0]
        # As bytes, since numpy joins records a field at a time.
        return np.frombuffer(bytearray(b"".join(log.tobytes() for log in logs)), player.log.dtype)

    def count_step(self) -> float:
        """For whoever moves a lone vehicle in its place. Returns the time that the step ends at."""
        self._steps += 1
        return self._epoch_s + self._steps / self._rate_hz

    def restart(self) -> None:
        """Go back to the start, keeping the present rate and stepping."""
        self._epoch_s, self._steps, self._collisions = 0.0, 0, Collisions()
        for vehicle in self.vehicles:
            vehicle.restart()

    def checkpoint(self) -> Checkpoint:
        saved = tuple(each.save() for each in self.vehicles)
        return Checkpoint(saved, self._rate_hz, self._epoch_s, self._steps)

    def restore(self, checkpoint: Checkpoint) -> None:
        """Restore a checkpoint, keeping the present physics rate."""
        rate_hz, self._collisions = self._rate_hz, Collisions()
        vehicles, self._rate_hz, self._epoch_s, self._steps = checkpoint
        for vehicle, saved in zip(self.vehicles, vehicles, strict=True):
            vehicle.restore(saved)
        if rate_hz != self._rate_hz:
            self.rate_hz = rate_hz

    def swap_aircraft(self, aircraft: Aircraft) -> None:
        """The player flies on in another, undamaged, from the same place, or else starts again."""
        player, place = self.player, (self.world, self.environment)
        towed = (each.aircraft for each in self.vehicles if each.name == self.scenario.tows)
        own = self.scenario.entries[0]
        initial = initial_state(self.scenario, own, aircraft, *place, next(towed, None))
        for entry, tug in zip(self.scenario.entries, self.vehicles, strict=False):
            if entry.tows == player.name:  # where it stands depends on its glider
                tug.initial = initial_state(self.scenario, entry, tug.aircraft, *place, aircraft)
        player.aircraft, player.initial, self._collisions = aircraft, initial, Collisions()
        if player.over:
            self.restart()
        else:
            player.put(carried_over(player.motion, initial.state, aircraft, self.environment))
