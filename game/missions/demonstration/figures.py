"""Flying an aerobatic figure, once there is the speed and the height for it."""

import math

from game.missions.demonstration.envelope import USABLE_LIFT
from game.missions.demonstration.hands import Hands
from game.missions.goals.figure import Figure
from game.physics.air import GRAVITY_M_S2
from game.physics.attitude import to_matrix
from game.pilots.autopilot import limit, turn_between
from game.sim.commands import Controls
from game.sim.pilot import Rewindable

# The speed to begin at, in stall speeds, and the height that it may cost, in stall speeds squared
# over g. They are fitted to the fleet's aerobatic aircraft.
_ENTRIES = {
    "loop": (2.7, 1.5),
    "immelmann": (2.8, 0.5),
    "roll": (1.8, 1.0),
    "inverted": (1.9, 1.5),
    "split-s": (1.4, 4.5),
}
_FASTEST_ROLL_RAD_S = 3.0


class Aerobatics(Rewindable):
    def __init__(self, hands: Hands, floor_m: float | None) -> None:
        self._hands, self._floor_m = hands, -math.inf if floor_m is None else floor_m
        self._begun = self._diving = False
        self._stage = 0

    def fly(self, figure: Figure) -> Controls:
        if figure.stage < self._stage:  # it fell out, and must begin again
            self._begun = self._diving = False
        self._stage = figure.stage
        return (None if self._begun else self._prepare(figure)) or self._perform(figure)

    def _prepare(self, figure: Figure) -> Controls | None:
        hands, now, envelope = self._hands, self._hands.now, self._hands.envelope
        stalls, depths = _ENTRIES[figure.name]
        speed_m_s = min(stalls * envelope.stall_m_s, 0.95 * envelope.safe_m_s)
        room_m = min(hands.vehicle.motion.height_m, hands.altitude_m - self._floor_m)
        room_m -= envelope.clearance_m + depths * envelope.stall_m_s**2 / GRAVITY_M_S2
        # A dive turns only about half of its height into speed.
        dive_m = max(speed_m_s**2 - now.indicated_m_s**2, 0) / GRAVITY_M_S2
        self._diving = room_m > (0 if self._diving else dive_m) or not envelope.powered
        fast = figure.name == "split-s" and now.indicated_m_s > 2.4 * envelope.stall_m_s
        if not self._diving or fast:
            slope = 0.3
        elif dive_m and figure.wanted == "up":
            slope = -0.35
        else:
            slope = -0.15 if now.indicated_m_s < speed_m_s else 0.12
            settled = abs(now.roll_rad) < 0.15 and abs(now.p_rad_s) < 0.4 * hands.pace
            rising = figure.wanted == "up" or now.climb_m_s > 0.04 * now.true_m_s
            self._begun = settled and rising and now.indicated_m_s > 0.9 * speed_m_s
        if self._begun:
            return None
        controls = hands.fly(0.0, slope * now.true_m_s, 0.0, haste=6)
        return controls._replace(throttle=float(not fast))

    def _perform(self, figure: Figure) -> Controls:
        hands, now, envelope = self._hands, self._hands.now, self._hands.envelope
        nose, wing, floor = to_matrix(hands.vehicle.motion.attitude)[2].tolist()
        name, wanted = figure.name, figure.wanted
        full_rad_s = max(hands.aircraft.traits.roll_per_aileron_rad_m * now.true_m_s, 0.05)
        rolling = wanted == "edge" or name in ("roll", "inverted")
        rolling |= (name, wanted) in (("immelmann", "level"), ("split-s", "inverted"))
        over_the_top = name != "immelmann" or wanted == "level" or nose > -0.25 or floor > -0.85
        if rolling and over_the_top:
            rate_rad_s = -_FASTEST_ROLL_RAD_S
            if wanted == "level" or (wanted == "inverted" and name != "roll" and floor < 0):
                left_rad = turn_between(now.roll_rad, math.pi * (wanted == "inverted"))
                rate_rad_s = limit(3 * left_rad, _FASTEST_ROLL_RAD_S)
            # Whichever way up it is, the lift that points at the sky holds the path level.
            load_g = floor * (1 - limit(0.7 * hands.pace * now.climb_m_s / GRAVITY_M_S2, 0.8))
        else:
            rate_rad_s = limit(-4 * wing * floor, 1.5)
            load_g = USABLE_LIFT * (now.indicated_m_s / envelope.stall_m_s) ** 2
        return Controls(
            elevator=hands.pull(load_g),
            aileron=limit(rate_rad_s / full_rad_s, 1),
            rudder=limit(2 * now.beta_rad, 1),
            throttle=float(nose < 0.2 or now.indicated_m_s < 2 * envelope.stall_m_s),
            gear=0.0,
        )
