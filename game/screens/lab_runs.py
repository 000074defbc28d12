"""Copies of one flight, each stepped in its own way."""

import copy
import dataclasses
import time
from collections import deque

from game.choices import Stepping
from game.play.clock import StepClock
from game.sim.commands import Controls
from game.sim.simulation import Simulation
from game.sim.snapshot import Snapshot, copy_state, interpolate

TRACE_S = 2.0


class Run:
    def __init__(self, title: str, sim: Simulation, rate_hz: float, stepping: Stepping) -> None:
        self.title, self.sim = title, copy.copy(sim)
        self.sim.restart()
        self.sim.rate_hz, self.sim.stepping = rate_hz, stepping
        start_s = time.perf_counter()
        steps = len(self.sim.advance(sim.player.initial.controls, 200))
        self.step_us = 1e6 * (time.perf_counter() - start_s) / max(steps, 1)
        self.sim.restart()
        # Time, roll rate, pitch rate and speed over the ground.
        self.trace: deque[tuple[float, ...]] = deque(maxlen=round(TRACE_S * min(rate_hz, 120)) + 1)
        self.blow_ups = 0
        self._clock = StepClock()
        self._before = copy_state(self.sim.player.state)
        self._time_s = 0.0

    def with_friction_that_only_cancels_forces(self) -> None:
        model = self.sim.player.aircraft.model
        wheels = model.wheels.copy()
        wheels["forces_only"] = 1
        self.sim.player.aircraft = dataclasses.replace(
            self.sim.player.aircraft, model=model._replace(wheels=wheels)
        )

    def match(self, other: "Run") -> None:
        self.sim.restore(other.sim.checkpoint())
        self._before = copy_state(self.sim.player.state)

    def run(self, frame_s: float, controls: Controls) -> None:
        sim = self.sim
        steps = self._clock.steps_due(frame_s, 1 / sim.rate_hz)
        batch = max(int(sim.rate_hz / 120), 1)
        while steps > 0 and not sim.player.over:
            self._before, taken = copy_state(sim.player.state), min(batch, steps)
            sim.advance(controls, taken)
            steps, self._time_s = steps - taken, self._time_s + taken / sim.rate_hz
            p, q, _ = sim.player.motion.rates_body_rad_s.tolist()
            self.trace.append(
                (self._time_s, p, q, float(sum(sim.player.motion.velocity_ned_m_s**2)) ** 0.5)
            )
        self._time_s += steps / sim.rate_hz

    def snapshot(self, controls: Controls) -> Snapshot:
        share = self._clock.share(1 / self.sim.rate_hz) if self.sim.rate_hz <= 120 else 1.0
        return interpolate(self._before, self.sim.player.state, share, controls)
