"""A flight being played: the fixed-step loop's work, with no window."""

import math
from collections import deque

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.app.clock import LONGEST_FRAME_S, StepClock
from game.choices import RATE_LADDER_HZ, Stepping
from game.controls.feel import key_reach
from game.controls.pilot import Pilot
from game.flight.flight import Flight
from game.flight.log import CsvLog
from game.flight.snapshot import Snapshot, copy_state, interpolate
from game.ui.rate_panel import TRACE_STEPS

_NEXT_STEPPING: dict[Stepping, Stepping] = {
    "auto": "plain",
    "plain": "averaged",
    "averaged": "auto",
    "adams-bashforth": "averaged",
}


class Play:
    def __init__(self, flight: Flight, log: CsvLog | None = None) -> None:
        self.flight = flight
        self.pilot = Pilot(flight.beginning.controls, flight.aircraft.is_car)
        self.roll_rates_rad_s: deque[float] = deque(maxlen=TRACE_STEPS)
        self.physics_touched = False
        self._log = log
        self._rate_touched = False
        self.restart()

    def restart(self) -> None:
        self.flight.restart()
        self.pilot.restart(self.flight.beginning.controls)
        self.roll_rates_rad_s.clear()
        self._clock = StepClock()
        self._before = copy_state(self.flight.state)
        if self._log:
            self._log.write(self.flight.state.motion, [self.pilot.controls], [self.flight.rate_hz])

    def swap_aircraft(self, aircraft: Aircraft) -> None:
        """The trim moves by as much as the new aircraft needs, so that it stays in balance."""
        flight, was_over, old = self.flight, self.flight.over, self.flight.beginning.controls
        flight.swap_aircraft(aircraft)
        self.pilot.driving = aircraft.is_car
        if was_over:
            self.restart()
            return
        new, held = flight.beginning.controls, self.pilot.controls
        self.pilot.controls = held._replace(
            trim=min(max(held.trim + new.trim - old.trim, -1), 1),
            aileron_trim=new.aileron_trim,
            rudder_trim=new.rudder_trim,
            release=0.0,
        )
        self._before = copy_state(flight.state)

    @property
    def now_s(self) -> float:
        """The present on the pilot's clock, which is part of a step ahead of the physics."""
        return self.pilot.time_s + self._clock.spare_s

    def run(self, frame_s: float) -> None:
        flight, dt_s = self.flight, 1 / self.flight.rate_hz
        rows, commands = [], []
        for to_go in range(self._clock.steps_due(frame_s, dt_s), 0, -1):
            if to_go == 1:
                self._before = copy_state(flight.state)
            if flight.over:
                flight.advance(self.pilot.controls)  # the wreck tumbles on, off the record
                continue
            commands.append(self.pilot.tick(dt_s, key_reach(flight.aircraft, flight.motion)))
            rows.append(flight.advance(commands[-1]))
            self.roll_rates_rad_s.append(float(flight.motion["rates_body_rad_s"][0]))
        if self._log and rows:
            self._log.write(np.concatenate(rows), commands, [flight.rate_hz])

    def single_step(self) -> None:
        """And show its end."""
        self._clock.spare_s = 0.0
        for _ in range(math.ceil(1 / (self.flight.rate_hz * LONGEST_FRAME_S))):
            self.run(min(1 / self.flight.rate_hz, LONGEST_FRAME_S))
        self._before = copy_state(self.flight.state)

    def snapshot(self) -> Snapshot:
        share = self._clock.share(1 / self.flight.rate_hz)
        return interpolate(self._before, copy_state(self.flight.state), share, self.pilot.controls)

    def change_rate(self, up: bool) -> None:
        flight, old_hz = self.flight, self.flight.rate_hz
        # `auto` would hide the jitter that the player is looking for.
        if not self._rate_touched and flight.stepping == "auto":
            flight.stepping = "plain"
        self._rate_touched = self.physics_touched = True
        if up:
            flight.rate_hz = min((hz for hz in RATE_LADDER_HZ if hz > old_hz), default=old_hz)
        else:
            flight.rate_hz = max((hz for hz in RATE_LADDER_HZ if hz < old_hz), default=old_hz)
        self._clock.spare_s *= old_hz / flight.rate_hz  # so that the picture stays where it is

    def next_stepping(self) -> None:
        self.physics_touched = True
        self.flight.stepping = _NEXT_STEPPING[self.flight.stepping]
