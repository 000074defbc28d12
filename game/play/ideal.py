"""The demonstration pilot's flight of a course, worked out bit by bit beside the player's."""

import copy
import time

from game.errors import UserError
from game.missions.challenge import Challenge
from game.missions.crew import seat_crew
from game.missions.demonstration.pilot import DemonstrationPilot
from game.missions.instructor.trail import Trail
from game.missions.judge import Judge
from game.sim.simulation import Simulation

_STEPS_AT_ONCE = 8


class IdealFlight:
    def __init__(self, challenge: Challenge, sim: Simulation) -> None:
        """`sim` must be at its start. It shares its world and aircraft, and is left as it is."""
        self._challenge, self._sim = challenge, copy.copy(sim)
        self.trail, self.over = Trail(), False
        self._judge: Judge | None = None

    @property
    def passed_s(self) -> tuple[float, ...]:
        return self._judge.passed_s if self._judge else ()

    @property
    def failed(self) -> bool:
        return self.over and len(self.passed_s) < len(self._challenge.file.goal)

    def work(self, budget_s: float) -> None:
        """For about this much real time. The first call takes longer, so make it while loading."""
        until_s, sim = time.perf_counter() + budget_s, self._sim
        try:
            if not (self._judge or self.over):
                self._judge = Judge(self._challenge, sim)
                sim.listeners.append(self._judge)
                seat_crew(sim, self._challenge)
                sim.player.seat(DemonstrationPilot(self._challenge, sim, sim.player))
            while self._judge and not self.over and time.perf_counter() < until_s:
                self.trail.note(self._judge)
                sim.step(_STEPS_AT_ONCE)
                if self._judge.outcome:
                    self.trail.note(self._judge, always=True)
                    self.over = True
        except (ArithmeticError, AssertionError, UserError, ValueError):
            self.over = True  # a course that the pilot can't cope with is still the player's to fly
