"""What the latest landing was like."""

import math
from typing import NamedTuple

from game.physics.contact import LANDED_AFTER_S
from game.physics.kernel import Record
from game.physics.records import FLYING
from game.world.runways import VERGE_M, Runway
from game.world.world import World


class Landing(NamedTuple):
    sink_m_s: float
    bounces: int
    runway: Runway | None  # that it landed on or beside
    past_threshold_m: float = 0.0
    right_m: float = 0.0

    @property
    def verdict(self) -> str:
        for most_m_s, word in ((0.5, "Smooth"), (1.2, "Good"), (2.2, "Firm")):
            if self.sink_m_s < most_m_s:
                return f"{'Bouncy' if self.bounces > 1 else word} landing"
        return "Hard landing"

    @property
    def offset(self) -> str:
        if self.runway is None:
            return "off the field"
        return f"{abs(self.right_m):.1f} m {'right' if self.right_m > 0 else 'left'}"


def latest_landing(motion: Record, world: World) -> Landing | None:
    """Once it has stayed down."""
    settled = motion["grounded_s"] >= LANDED_AFTER_S and motion["outcome"] == FLYING
    if not motion["landings"] or not settled:
        return None
    facts = float(motion["touchdown_sink_m_s"]), int(motion["bounces"])
    found = []
    for runway in world.runways:
        past_m, right_m = runway.locate(motion["touchdown_ned_m"], world.period_m)
        beside = abs(right_m) < runway.table.width_m / 2 + VERGE_M
        along = -VERGE_M < past_m < runway.table.length_m + VERGE_M
        if beside and along and runway.along @ motion["touchdown_nose_ned"][:2] >= 0:
            found.append(Landing(*facts, runway, past_m, right_m))
    return min(found, key=lambda each: math.fabs(each.right_m), default=Landing(*facts, None))
