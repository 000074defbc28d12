"""The goal of one turn of a spin, and the recovery from it."""

import math
from typing import Literal

from game.missions.goals.goal import Goal, Moment
from game.physics.attitude import to_matrix
from game.pilots.autopilot import sense
from game.sim.commands import Controls
from game.sim.vehicle import Vehicle

Stage = Literal["enter", "spin", "recover", "pull out"]

_FLYING_AGAIN_S = 1.0  # the wing of an early spin unstalls for moments
_LEVEL_S = 0.5


class Spin(Goal):
    title = "Spin"
    wants_stall = True

    def __init__(self) -> None:
        self.stage: Stage = "enter"
        self.turned_rad = 0.0  # about the vertical, to the right, since the stall
        self._unstalled_s, self._level_s = math.inf, 0.0

    @property
    def share_done(self) -> float:
        return 0.9 if self.stage == "pull out" else 0.7 * min(abs(self.turned_rad) / math.tau, 1)

    def watch(self, moment: Moment) -> None:
        motion, dt_s = moment.vehicle.motion, moment.dt_s
        stalled = motion.stalled_share > 0 and not motion.on_ground
        self._unstalled_s = 0.0 if stalled else self._unstalled_s + dt_s
        if self.stage in ("enter", "spin"):
            self.turned_rad += dt_s * float(to_matrix(motion.attitude)[2] @ motion.rates_body_rad_s)
            self.turned_rad *= self._unstalled_s < _FLYING_AGAIN_S
            turns = abs(self.turned_rad) / math.tau
            self.stage = "recover" if turns >= 1 else "spin" if turns > 0.1 else "enter"
            return
        self.stage = "pull out" if self._unstalled_s > 0.2 else "recover"
        now = sense(motion)
        level = abs(now.roll_rad) < 0.25 and abs(now.climb_m_s) < 0.2 * now.true_m_s
        self._level_s = self._level_s + dt_s if level and not stalled else 0.0
        self.done = self._level_s > _LEVEL_S

    def advice(self, vehicle: Vehicle, controls: Controls) -> str:
        into, against = ("right", "left") if self.turned_rad > 0 else ("left", "right")
        if self.stage != "pull out" and controls.throttle > 0.05 and vehicle.aircraft.file.engine:
            return "Close the throttle with {throttle_down}"
        match self.stage:
            case "enter" if not vehicle.motion.stall_warning:
                return "Hold the nose up with {nose_up} until the horn sounds"
            case "enter":
                return "Now hold {nose_up} fully back, and {rudder_left} with it"
            case "spin":
                return f"Keep {{nose_up}} and {{rudder_{into}}} held for one whole turn"
            case "recover":
                return f"Recover: opposite rudder with {{rudder_{against}}}, then {{nose_down}}"
        return "Let the rudder go, level the wings, and ease out of the dive with {nose_up}"

    def lack(self) -> str:
        spun = self.stage in ("recover", "pull out")
        return "You hadn't recovered." if spun else "A spin needs a whole turn while stalled."
