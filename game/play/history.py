"""The instants that a flight can be rewound to."""

import math
from typing import NamedTuple

from game.missions.judge import Judge
from game.sim.simulation import Checkpoint

_EVERY_S, _MOST = 0.1, 800
_MILESTONES = 150  # spread over the whole flight, so that no part of it is out of reach


class Instant(NamedTuple):
    time_s: float
    checkpoint: Checkpoint
    judge: Judge | None


class History(list[Instant]):
    """Older instants are thinned, so it reaches back to the start in bounded memory."""

    def due(self, time_s: float) -> bool:
        return not self or time_s > self[-1].time_s + _EVERY_S - 1e-6

    def add(self, instant: Instant) -> None:
        if len(self) >= _MOST:
            self._thin()
        self.append(instant)

    def _thin(self) -> None:
        # A power of two, so that the next thinning keeps the same milestones or half of them.
        apart_s = 2 ** math.ceil(math.log2((self[-1].time_s - self[0].time_s) / _MILESTONES))
        marks = [each.time_s // apart_s for each in self]
        self[: _MOST // 2] = [
            each
            for at, each in enumerate(self[: _MOST // 2])
            if at % 2 == 0 or marks[at] != marks[at - 1]
        ]
