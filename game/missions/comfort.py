"""How a flight feels to its passengers."""

import math
from typing import NamedTuple, Self

from game.missions.grading import Grade, grade_of
from game.missions.tables.work import PassengersTable
from game.missions.words import plain_name
from game.physics.readings import Readings
from game.pilots.autopilot import sense

# Each is a label, the most that it can cost, a complaint and its cure.
_GRIEVANCES = (
    ("Bank", 35, "Must we lean over so far?", "Ease off the bank"),
    (
        "Pulling and pushing",
        30,
        "Oh, my stomach!",
        "Be gentler on the stick",
    ),
    ("Descent", 15, "My ears hurt!", "Come down more slowly"),
    ("Arrival", 20, "Ouch!", "That was a hard landing"),
)
_POINTS_PER_S = 3.0  # at twice a limit; a quarter of it just past one
_FELT_IN_S = 0.5  # so that one gust's jolt is forgiven
_GRUMBLE_S = 1.5
_SOFT_M_S, _JOLT_POINTS_S_M = 1.2, 12.0


class Comfort(NamedTuple):
    table: PassengersTable
    lost: tuple[float, ...] = (0.0,) * len(_GRIEVANCES)
    felt_g: float = 1.0
    landings: int = 0
    grievance: int = 0
    grumbling_s: float = 0.0

    @property
    def points(self) -> float:
        return 100 - sum(self.lost)

    @property
    def complaint(self) -> str:
        if self.grumbling_s <= 0:
            return ""
        names, (_, _, cry, cure) = self.table.names or ["A passenger"], _GRIEVANCES[self.grievance]
        return f"{plain_name(names[self.grievance % len(names)])}: “{cry}” {cure}"

    @property
    def grade(self) -> Grade:
        items = []
        for (label, most, *_), lost in zip(_GRIEVANCES, self.lost, strict=True):
            words = "happy" if lost < 0.5 else "uneasy" if lost < most / 2 else "upset"
            items.append((label, words, most, 1 - lost / most))
        return grade_of(*items)

    def after(self, motion: Readings, dt_s: float) -> Self:
        table, now, flying = self.table, sense(motion), not motion.on_ground
        load_g = motion.load_factor if flying else 1.0
        felt_g = self.felt_g + (load_g - self.felt_g) * min(dt_s / _FELT_IN_S, 1)
        shares = (
            abs(math.degrees(now.roll_rad)) / table.bank_deg,
            abs(felt_g - 1) / table.g,
            -now.climb_m_s / table.sink_m_s,
        )
        costs = [
            _POINTS_PER_S * dt_s * min(0.75 * share - 0.5, 2) * (flying and share > 1)
            for share in shares
        ]
        jolt_m_s = max(motion.touchdown_sink_m_s - _SOFT_M_S, 0)
        costs.append(_JOLT_POINTS_S_M * jolt_m_s * (motion.landings > self.landings))
        lost = tuple(
            min(old + cost, most)
            for old, cost, (_, most, *_) in zip(self.lost, costs, _GRIEVANCES, strict=True)
        )
        felt = self._replace(lost=lost, felt_g=felt_g, landings=motion.landings)
        if (worst := max(costs)) > 0:
            return felt._replace(grievance=costs.index(worst), grumbling_s=_GRUMBLE_S)
        return felt._replace(grumbling_s=self.grumbling_s - dt_s)
