"""The goal of keeping readings and levers within their ranges."""

import math
from collections.abc import Callable

from game.missions.goals.goal import Goal, Moment
from game.missions.tables.goals import HoldTable
from game.physics.readings import Readings
from game.pilots.autopilot import Senses, sense, turn_between
from game.sim.events import FATES, Fate

_Reading = Callable[[Moment, Senses], float]
# Each range's reading, and what it is to be under and over.
_RANGES: dict[str, tuple[_Reading, str, str]] = {
    "altitude_m": (lambda at, _: -at.vehicle.motion.position_ned_m[2], "too low", "too high"),
    "height_m": (lambda at, _: at.vehicle.motion.height_m, "too low", "too high"),
    "airspeed_m_s": (lambda _, now: now.indicated_m_s, "too slow", "too fast"),
    "climb_m_s": (lambda _, now: now.climb_m_s, "sinking too fast", "climbing too fast"),
    "heading_deg": (
        lambda _, now: math.degrees(now.heading_rad),
        "left of the heading",
        "right of the heading",
    ),
    "roll_deg": (
        lambda _, now: math.degrees(now.roll_rad),
        "banked too far left",
        "banked too far right",
    ),
    "throttle": (
        lambda at, _: at.controls.throttle,
        "short of throttle",
        "using too much throttle",
    ),
    "elevator": (lambda at, _: at.controls.elevator, "pushing", "still pulling"),
    "flaps": (lambda at, _: at.controls.flaps, "short of flaps", "using too much flap"),
}
# Each flag's reading, and what is wrong when it should be set, and clear.
_FLAGS: dict[str, tuple[Callable[[Readings], bool], str, str]] = {
    "stall_warning": (
        lambda now: now.stall_warning,
        "too fast for the stall warning",
        "still near the stall",
    ),
    "stalled": (lambda now: now.stalled_share > 0, "not stalled", "still stalled"),
    "on_ground": (lambda now: now.on_ground, "still in the air", "still on the ground"),
    "on_cable": (lambda now: now.on_cable, "off the cable", "still on the cable"),
}


_LOST_CABLE: dict[Fate, str] = {
    "released": "The cable came off too soon.",
    "dropped": "The tug had to let go. Stay level with it, and close behind it in turns.",
    "broke": "The rope's weak link broke. Small corrections keep it from snatching.",
}


def _hold_title(table: HoldTable) -> str:
    """It stays in view while a correction has the hint's place."""
    level, speed = table.altitude_m or table.height_m, table.airspeed_m_s
    if level and level[1] < 9000:
        return f"Stay at {{{level[0]} m}} to {{{level[1]} m}}"
    if level:
        return f"Get above {{{level[0]} m}}"
    if not speed:
        return "Follow the hint"
    least, most = (f"{{{each:.1f} m/s}}" for each in speed)
    if speed[0] <= 0:
        return f"Slow to {most}"
    return f"Fly at {least} to {most}" if speed[1] < 3 * speed[0] else f"Speed up to {least}"


class Hold(Goal):
    def __init__(self, table: HoldTable) -> None:
        self.table, self.held_s, self.fault = table, 0.0, ""
        self.wants_stall = bool(table.stalled or table.stall_warning)
        self.title = _hold_title(table)

    @property
    def share_done(self) -> float:
        return self.held_s / self.table.for_s if self.table.for_s else 0.0

    def watch(self, moment: Moment) -> None:
        self.fault = self._find_fault(moment)
        self.held_s = 0.0 if self.fault else self.held_s + moment.dt_s
        self.done = not self.fault and self.held_s >= self.table.for_s
        if self.table.on_cable and not moment.vehicle.motion.on_cable:  # there is no way back on
            self.failure = _LOST_CABLE[FATES[moment.vehicle.motion.cable_fate]]

    def _find_fault(self, moment: Moment) -> str:
        now = sense(moment.vehicle.motion)
        for key, (read, under, over) in _RANGES.items():
            if ends := getattr(self.table, key):
                middle, value = sum(ends) / 2, read(moment, now)
                if key.endswith("_deg"):
                    value = middle + math.degrees(
                        turn_between(math.radians(middle), math.radians(value))
                    )
                if not ends[0] - 1e-9 <= value <= ends[1] + 1e-9:
                    return under if value < middle else over
        for key, (is_set, unset, still_set) in _FLAGS.items():
            if (wanted := getattr(self.table, key)) not in (None, is_set(moment.vehicle.motion)):
                return unset if wanted else still_set
        return ""

    def lack(self) -> str:
        return f"You were {self.fault or 'nearly there'}."
