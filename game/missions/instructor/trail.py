"""A flight as a few samples a second, for its debrief."""

from typing import NamedTuple

from game.missions.judge import Judge
from game.physics.records import Floats
from game.pilots.autopilot import Senses, sense

_EVERY_S, _MOST = 0.25, 4000


class Sample(NamedTuple):
    time_s: float
    goal: int  # the index of the one in hand
    place_m: Floats
    height_m: float
    now: Senses
    on_ground: bool
    stalled: bool  # with no goal that asks for it
    powered: bool
    grades: int  # how many it has been given


class Trail(list[Sample]):
    """When it is full, every other sample goes, so it holds the whole flight."""

    every_s = _EVERY_S

    def note(self, judge: Judge, always: bool = False) -> None:
        vehicle, motion = judge.vehicle, judge.vehicle.motion
        gap_s = motion.time_s - self[-1].time_s if self else self.every_s
        if gap_s <= 0 or (gap_s < self.every_s - 1e-6 and not always):
            return
        if len(self) >= _MOST:
            del self[1::2]
            self.every_s *= 2
        # A wing that was stalled for one goal still is as the next begins.
        meant = judge.goal.wants_stall or bool(judge.previous and judge.previous.wants_stall)
        stalled = motion.stalled_share > 0 and not (meant or motion.on_ground)
        where = motion.position_ned_m.copy(), motion.height_m, sense(motion), motion.on_ground
        how = stalled, vehicle.powered, len(judge.grades)
        self.append(Sample(motion.time_s, judge.index, *where, *how))

    def cut(self, time_s: float) -> None:
        """Forget what came after."""
        self[:] = [each for each in self if each.time_s <= time_s]

    def at(self, time_s: float) -> Sample:
        return min(self, key=lambda each: abs(each.time_s - time_s))

    def leg(self, goal: int) -> list[Sample]:
        """With the sample after it, so that its end is there."""
        found = [at for at, each in enumerate(self) if each.goal == goal]
        return self[found[0] : found[-1] + 2] if found else []
