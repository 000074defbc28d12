"""Entering a spin from a level stall, and recovering by the book."""

import math

from game.missions.demonstration.hands import Hands
from game.missions.goals.spin import Spin
from game.physics.air import GRAVITY_M_S2
from game.pilots.autopilot import limit
from game.sim.commands import Controls
from game.sim.pilot import Rewindable

# The height that it may cost, in stall speeds squared over g and in metres, fitted to the fleet.
_DEPTHS, _DEPTH_M = 4.0, 150.0
_ENTRY_STALLS, _SPIRAL_STALLS = 1.2, 2.2
_RUDDER_FIRST_S = 0.3


class Spinning(Rewindable):
    def __init__(self, hands: Hands, floor_m: float | None) -> None:
        self._hands, self._floor_m = hands, -math.inf if floor_m is None else floor_m
        self._slowing = self._entered = False
        self._recovering_s = 0.0

    def fly(self, spin: Spin) -> Controls:
        hands, now, stall_m_s = self._hands, self._hands.now, self._hands.envelope.stall_m_s
        if spin.stage == "recover":
            self._recovering_s += hands.dt_s
            forward = self._recovering_s * hands.pace > _RUDDER_FIRST_S
            elevator = -0.6 if forward else 1.0
            return Controls(elevator=elevator, rudder=-math.copysign(1, spin.turned_rad), gear=0.0)
        if spin.stage == "pull out":
            return self._pull_out()
        spiralling = spin.stage == "enter" and now.indicated_m_s > _SPIRAL_STALLS * stall_m_s
        if self._entered and spiralling:
            self._slowing = self._entered = False
        if self._entered:
            return Controls(elevator=1.0, rudder=-1.0, gear=0.0)
        room_m = min(hands.vehicle.motion.height_m, hands.altitude_m - self._floor_m)
        needed_m = _DEPTHS * stall_m_s**2 / GRAVITY_M_S2 + _DEPTH_M / hands.pace**2
        self._slowing |= room_m > needed_m or not hands.envelope.powered
        if not self._slowing:
            return hands.fly(0.0, now.true_m_s, 0.0)._replace(throttle=1.0)
        self._entered = now.indicated_m_s < _ENTRY_STALLS * stall_m_s and abs(now.roll_rad) < 0.3
        controls = hands.fly(0.0, 0.05 * now.true_m_s, 0.0, slowest_m_s=0.8 * stall_m_s)
        return controls._replace(throttle=0.0)

    def _pull_out(self) -> Controls:
        hands, now = self._hands, self._hands.now
        speed = now.indicated_m_s / hands.envelope.stall_m_s
        most_g = min(0.55 * speed**2, 3.0) * max(math.cos(now.roll_rad), 0.2)
        load_g = min(1 - limit(8 * now.climb_m_s / now.true_m_s, 3), most_g)
        return Controls(
            elevator=hands.pull(load_g),
            aileron=hands.autopilot.aileron(now, 0.0, 0.0, haste=4),
            rudder=limit(2 * now.beta_rad, 1),
            gear=0.0,
        )
