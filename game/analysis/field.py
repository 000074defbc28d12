"""Flat, paved ground in still air, over which tests are flown."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from game.aircraft.aircraft import Aircraft
from game.physics.kernel import pinned
from game.physics.readings import Readings, readings_of
from game.physics.records import AUTO, FLYING, LEG_COLLAPSE, MOTION, PROPELLER_STRIKE, State
from game.physics.step import advance
from game.pilots.autopilot import Senses, sense
from game.sim.commands import Controls
from game.world.description import Weather, WorldFile
from game.world.loading import build_world

TICK_S, _STEPS_A_TICK, _LONGEST_S = 1 / 30, 4, 100.0


class Field:
    def __init__(self, aircraft: Aircraft, altitude_m: float) -> None:
        self.aircraft, self.altitude_m = aircraft, altitude_m
        self.world = build_world(Path("field"), WorldFile())
        self.environment = self.world.environment(Weather())
        self.environment.site["base_m"] = altitude_m

    def fly(self, state: State, pilot: Callable[[Senses, Readings], Controls | None]) -> bool:
        """Until the pilot is done. False if it breaks, or never ends."""
        motion, log = readings_of(state), np.zeros(_STEPS_A_TICK, MOTION)
        flown, dt_s = (self.aircraft.model, state, self.environment), TICK_S / _STEPS_A_TICK
        step = pinned(advance, *flown, Controls().demands(engine_on=True), AUTO, dt_s, log[:0])
        for _ in range(round(_LONGEST_S / TICK_S)):
            if motion.outcome != FLYING or motion.damage & (LEG_COLLAPSE | PROPELLER_STRIKE):
                return False
            if (controls := pilot(sense(motion), motion)) is None:
                return True
            step(*flown, controls.demands(engine_on=True), AUTO, dt_s, log)
        return False
