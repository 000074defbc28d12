"""Flying the player's vehicle from a script, with as little Python in each step as can be."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from game.physics.kernel import pinned
from game.physics.records import DEMANDS, MOTION, STEPPING_CODES
from game.physics.rows import fill_rows, step_to_row
from game.sim.columns import ROW, Row, Table, columns_of, row_in, rows_in
from game.sim.commands import Controls
from game.sim.simulation import Simulation
from game.sim.snapshot import copy_state

_SLOTS = {name: place for place, name in enumerate(ROW.names or ())}
_CRASHED = _SLOTS["crashed"]


class Stepper:
    """It keeps the controls and the latest readings in one ROW, which the kernel works on.

    It is for a simulation whose vehicles, listeners, rate and stepping no longer change.
    """

    def __init__(self, sim: Simulation) -> None:
        self._sim, self._globe, player = sim, sim.world.globe, sim.player
        self._alone = len(sim.vehicles) == 1 and not sim.listeners
        self._memory = bytearray(ROW.itemsize)
        self._rows, self._numbers = rows_in(self._memory), memoryview(self._memory).cast("d")
        self._demands, self._log = np.zeros(len(DEMANDS)), np.zeros(1, MOTION)
        self._model, self._engine_on = player.aircraft.model, player.initial.engine_on
        self._stepping = STEPPING_CODES[sim.stepping]
        self.set({"rate_hz": sim.rate_hz})

        trial = self._model, copy_state(player.state), sim.environment
        how = self._engine_on, self._stepping, 0.0, self._rows, self._demands, self._log
        self._step_to_row = pinned(step_to_row, *trial, *how)
        self._fill_rows = pinned(fill_rows, self._rows, self._log)
        self.take_over()

    def __reduce__(self) -> tuple[Any, ...]:
        """Kernels' addresses belong to their process."""
        return Stepper, (self._sim,), self.hand_back()._asdict()

    def __setstate__(self, controls: Mapping[str, float]) -> None:
        self.set(controls)

    def take_over(self) -> None:
        """After the simulation has been put elsewhere."""
        self.set(self._sim.player.controls._asdict())
        self._fill_rows(self._rows, self._sim.player.state.motion)

    def hand_back(self) -> Controls:
        """Before anything else reads the vehicle, which hasn't been told of its controls."""
        numbers = self._numbers
        controls = Controls._make([numbers[_SLOTS[name]] for name in Controls._fields])
        self._sim.player.controls = controls
        return controls

    def set(self, controls: Mapping[str, float]) -> None:
        numbers = self._numbers
        for name, value in controls.items():
            numbers[_SLOTS[name]] = value + 0.0  # which turns −0.0 into 0.0

    @property
    def row(self) -> Row:
        return row_in(self._memory, self._globe)

    def step(self) -> Row:
        """Once the flight is over, it stays as it is."""
        sim = self._sim
        player = sim.vehicles[0]
        if player.ending:
            pass
        elif self._alone:
            self._step_to_row(
                self._model,
                player.state,
                sim.environment,
                self._engine_on,
                self._stepping,
                sim.count_step(),
                self._rows,
                self._demands,
                self._log,
            )
            if self._numbers[_CRASHED]:
                player.log = self._log.copy()
                player.events(sim.rate_hz)
        else:
            self._fill_rows(self._rows, sim.advance(self.hand_back()))
        return row_in(self._memory, self._globe)

    def advance(self, steps: int) -> Table:
        """The columns after each step, up to a crash."""
        if steps == 1 and not self._sim.player.ending:
            self.step()
            return columns_of(self._rows, self._globe)
        log = self._sim.advance(self.hand_back(), 0 if self._sim.player.ending else steps)
        self._fill_rows(rows := rows_in(self._memory * len(log)), log)
        self._fill_rows(self._rows, self._sim.player.state.motion)
        return columns_of(rows, self._globe)
