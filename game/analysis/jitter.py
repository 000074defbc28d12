"""Showing a low physics rate jitter, and averaging cure it, in any aircraft."""

import math

import numpy as np

from game.analysis.step_limit import StepLimit, find_step_limit
from game.errors import UserError
from game.physics import attitude
from game.physics.probe import airflow_from_angles
from game.physics.records import Floats
from game.pilots.steadying import Steadier
from game.sim.commands import Controls
from game.sim.simulation import Simulation
from game.units import significant

# These are fitted, so that the whole fleet shakes plainly and flies on.
_SHARE_OF_STALL = 0.95  # of the angle to spare, that the shake swings the airflow through
_LEAST_SWING_RAD, _MOST_SWING_RAD = 0.05, 0.16
_PLAINLY_SEEN_RAD = math.radians(7)  # from side to side
_GROWTH_PER_STEP = 0.2  # for a swing that is e times too small
_LEARNING = 0.008  # of what the linear model has wrong about that growth
_STALLED_LACK = -0.3
_STEPS_OVER_LIMIT = 1 / 3, 2.0  # the shortest and the longest
_FIRST_BUMP = 0.6  # of the full swing
_AVERAGED_HOLDS_TO = 1.6  # times plain stepping's limit; in theory 2
_NEW_LIMIT_AFTER = 0.1  # a change of airspeed, as a share
_GROUND_AHEAD_S = 4.0


class Jitter:
    """It chooses only the physics rate. The shake is the plain step's own instability.

    A step that stays past its limit makes the shake grow without bound, and one under it lets the
    shake die. So the rate follows the limit: a little past it while the shake is small, and a
    little under it while the shake is large.
    """

    def __init__(self, sim: Simulation) -> None:
        """Raises UserError, with words for the screen, where there is none to show."""
        aircraft, motion = sim.player.aircraft, sim.player.motion
        self.cured, self._sim = False, sim
        if not aircraft.traits.stall_m_s:
            raise UserError(f"Jitter comes from the air on a wing, and {aircraft.name} has none")
        if sim.player.over or motion.on_cable or self.too_low:
            raise UserError("Jitter needs room to shake: climb first, then press {jitter} again")
        if (limit := self._find_limit()) is None:
            raise UserError(f"{aircraft.name} is unstable by itself, which would hide the jitter")
        self._limit, self._growth = limit, 0.0
        self.forget()
        # In calm air nothing else would start it. At the usual rate such a bump dies at once.
        bump = _FIRST_BUMP * self._wanted_rad() * limit.bump
        motion.velocity_ned_m_s += attitude.to_matrix(motion.attitude) @ bump[:3]
        motion.rates_body_rad_s += bump[3:]
        sim.stepping, sim.rate_hz = "plain", significant(1 / limit.longest_s)

    def forget(self) -> None:
        """After the flight has jumped to another instant."""
        self._last: Floats | None = None
        self._pilot = Steadier(self._sim.player.aircraft, self._sim.environment)

    def cure(self) -> None:
        self.cured, self._sim.stepping = True, "averaged"

    @property
    def too_low(self) -> bool:
        motion, size_m = self._sim.player.motion, self._sim.player.aircraft.shape.radius_m
        falling_m = _GROUND_AHEAD_S * max(motion.velocity_ned_m_s[2], 0)
        return bool(motion.height_m < 2 * size_m + falling_m)

    def set_rate(self) -> None:
        """Before each step."""
        sim, motion = self._sim, self._sim.player.motion
        faster = self._airspeed_m_s() / self._limit.airspeed_m_s
        if abs(faster - 1) > _NEW_LIMIT_AFTER and (fresh := self._find_limit()):
            self._limit, faster = fresh, 1.0
        angles_rad = motion.alpha_rad, motion.beta_rad
        flow_m_s = airflow_from_angles(motion.airspeed_m_s, *angles_rad)
        limit, now = self._limit, np.array([*flow_m_s, *motion.rates_body_rad_s])
        last, self._last = self._last, now
        if self.cured:  # the rate stays, unless a dive would outrun averaging too
            least_hz = faster / (_AVERAGED_HOLDS_TO * limit.longest_s)
            sim.rate_hz = max(sim.rate_hz, significant(least_hz))
        elif last is not None:
            swing_rad = limit.swing_rad((now - last) / faster, faster / sim.rate_hz)
            lack = min(math.log(self._wanted_rad() / max(swing_rad, 1e-9)), 1)
            lack = min(lack, _STALLED_LACK) if motion.stalled_share else lack
            learnt = self._growth + _LEARNING * max(lack, -1)
            self._growth = float(np.clip(learnt, -2 * _GROWTH_PER_STEP, 0))
            growth_per_s = (self._growth + _GROWTH_PER_STEP * lack) / limit.longest_s
            over = limit.step_for(growth_per_s) / limit.longest_s
            over = float(np.clip(over, *_STEPS_OVER_LIMIT))
            sim.rate_hz = significant(faster / (over * limit.longest_s))

    def steadied(self, given: Controls) -> Controls:
        """The same help with either stepping, so that the cure is averaging's alone."""
        controls = self._pilot.steadied(given, self._sim.player.motion, 1 / self._sim.rate_hz)
        damping = 0.0 if self._last is None else float(self._limit.yaw_damper @ self._last)
        return controls._replace(rudder_trim=controls.rudder_trim + damping)

    def _find_limit(self) -> StepLimit | None:
        altitude_m = -float(self._sim.player.motion.position_ned_m[2])
        return find_step_limit(self._sim.player.aircraft, self._airspeed_m_s(), altitude_m)

    def _airspeed_m_s(self) -> float:
        """Never so slow that it has no modes."""
        sim = self._sim
        return max(sim.player.motion.airspeed_m_s, 1.15 * sim.player.aircraft.traits.stall_m_s)

    def _wanted_rad(self) -> float:
        """Enough to see, and short of stalling the tips, which would end in a spin."""
        traits, limit = self._sim.player.aircraft.traits, self._limit
        spare_rad = traits.stall_lift_rad * (1 - (traits.stall_m_s / limit.airspeed_m_s) ** 2)
        seen_per_rad = max(np.abs(limit.bump[3:]).max() * limit.longest_s / 2, 1e-9)
        wanted_rad = min(_PLAINLY_SEEN_RAD / seen_per_rad, _SHARE_OF_STALL * spare_rad)
        return float(np.clip(wanted_rad, _LEAST_SWING_RAD, _MOST_SWING_RAD))
