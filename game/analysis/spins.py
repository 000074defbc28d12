"""Spins, entered from a level stall at idle, and recovered from by the book."""

import math
from typing import NamedTuple

from game.aircraft.aircraft import Aircraft
from game.analysis.field import TICK_S, Field
from game.physics import attitude
from game.physics.air import true_per_indicated
from game.physics.readings import Readings
from game.pilots.autopilot import Senses
from game.sim.commands import Controls
from game.sim.scenario import Start
from game.sim.start import begin
from game.sim.trim import TrimError

_ALTITUDE_M, _ROOM_M = 1500.0, 20_000.0  # the ground is put out of the way
_ENTRY_STALLS = 1.2
_LONGEST_SPIN_S, _MOST_TURNS = 60.0, 10.0
_RUDDER_FIRST_S = 0.3
_SPIRAL_STALLS = 2.2  # a spin is slow, so it is a spiral dive that gathers this speed


class Spin(NamedTuple):
    turns: float  # before the recovery began
    alpha_rad: float  # then
    rate_rad_s: float  # about the vertical, to the right
    stalled: bool
    recovery_turns: float  # infinite if it never recovers


def fly_spin(aircraft: Aircraft, side: int, turns: float = 6.0) -> Spin | None:
    """`side` is 1 for the right. None if it can't be trimmed to begin with."""
    field = Field(aircraft, -_ROOM_M)
    stall_m_s = aircraft.traits.stall_m_s
    entry_m_s = _ENTRY_STALLS * stall_m_s * true_per_indicated(_ALTITUDE_M)
    start = Start(altitude_m=_ALTITUDE_M, airspeed_m_s=entry_m_s, trim=True)
    try:
        begun = begin(aircraft, field.world, field.environment, start, Controls(gear=0.0))
    except TrimError:
        return None
    turned = time_s = since_s = 0.0
    spin: Spin | None = None
    recovered = False

    def fly(now: Senses, motion: Readings) -> Controls | None:
        nonlocal turned, spin, time_s, since_s, recovered
        rate_rad_s = float(attitude.to_matrix(motion.attitude)[2] @ motion.rates_body_rad_s)
        turned, time_s = turned + abs(rate_rad_s) * TICK_S / math.tau, time_s + TICK_S
        stalled = motion.alpha_rad > motion.stall_alpha_rad
        if spin is None:
            diving = now.indicated_m_s > _SPIRAL_STALLS * stall_m_s and not stalled
            if turned < turns and time_s < _LONGEST_SPIN_S and not diving:
                return Controls(elevator=1.0, rudder=side, gear=0.0)
            spin = Spin(turned, motion.alpha_rad, rate_rad_s, stalled, math.inf)
        since_s, recovered = since_s + TICK_S, not stalled
        if recovered or turned > spin.turns + _MOST_TURNS:
            return None
        forward = since_s * aircraft.pace > _RUDDER_FIRST_S
        against = -math.copysign(1, spin.rate_rad_s)
        return Controls(elevator=-1.0 if forward else 1.0, rudder=against, gear=0.0)

    field.fly(begun.state, fly)
    if spin and recovered:
        return spin._replace(recovery_turns=turned - spin.turns)
    return spin
