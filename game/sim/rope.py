"""A tow rope between two vehicles' hooks."""

import math
from collections.abc import Sequence

import numpy as np

from game.physics import attitude
from game.physics.air import GRAVITY_M_S2
from game.physics.readings import Readings
from game.physics.records import BROKE, DROPPED, RELEASED, Floats
from game.sim.scenario import tug_name
from game.sim.vehicle import Vehicle

_WEAK_LINK = 1.3  # of the glider's weight; 14 CFR 91.309 asks for 0.8 to 2
# These two are estimates for laid polypropylene.
_STRETCH_AT_WEAK_LINK = 0.08
_LOSS_S_M = 0.5  # the share of tension added by each m/s of stretching, as in Hunt and Crossley


class Rope:
    """All that changes is kept in its two vehicles' states, so a rewind needs nothing of it."""

    def __init__(self, glider: Vehicle, tug: Vehicle) -> None:
        self.glider, self.tug = glider, tug

    @property
    def hooked(self) -> bool:
        return self.glider.motion.rope_m > 0

    @property
    def weak_link_n(self) -> float:
        return _WEAK_LINK * self.glider.aircraft.mass_kg * GRAVITY_M_S2

    @property
    def stiffness_n_m(self) -> float:
        return self.weak_link_n / (_STRETCH_AT_WEAK_LINK * self.glider.motion.rope_m)

    def pull(self, dt_s: float) -> None:
        """Set the equal and opposite forces for the next step, or come off."""
        ends = self.glider, self.tug
        if any(each.controls.release > 0 or each.over for each in ends):
            self._come_off(DROPPED)
            return
        glider, tug = self.glider.motion, self.tug.motion
        (near_m, near_m_s), (far_m, far_m_s) = hook_of(glider), hook_of(tug)
        glider.tug_ned_m, glider.tug_ned_m_s = far_m, tug.velocity_ned_m_s
        line_m, change_m = far_m - near_m, (far_m_s - near_m_s) * dt_s
        first_m, last_m = (
            math.hypot(*at_m) - glider.rope_m for at_m in (line_m, line_m + change_m)
        )
        tension_n = self.stiffness_n_m * _mean_stretch_m(first_m, last_m)
        tension_n *= max(1 + _LOSS_S_M * (last_m - first_m) / dt_s, 0)
        if tension_n > self.weak_link_n:
            self._come_off(BROKE)
            return
        middle_m = line_m + change_m / 2
        glider.rope_ned_n = middle_m * (tension_n / (math.hypot(*middle_m) + 1e-12))
        tug.rope_ned_n = -glider.rope_ned_n

    def _come_off(self, fate: int) -> None:
        for vehicle in (self.glider, self.tug):
            motion, own_hand = vehicle.motion, vehicle.controls.release > 0
            motion.rope_m = motion.cable_n = motion.runner_m_s = 0.0
            motion.cable_releases, motion.cable_fate = (
                float(own_hand),
                RELEASED if own_hand else fate,
            )


def ropes_of(vehicles: Sequence[Vehicle]) -> list[Rope]:
    """A glider with no tug of its own is towed by the player."""
    named = {each.name: each for each in vehicles}
    towed = (each for each in vehicles if each.motion.on_tow)
    return [Rope(each, named.get(tug_name(each.name), vehicles[0])) for each in towed]


def hook_of(motion: Readings) -> tuple[Floats, Floats]:
    """Its place and its velocity, in world axes."""
    to_world, (x, y, z) = attitude.to_matrix(motion.attitude), motion.hook_m.tolist()
    p, q, r = motion.rates_body_rad_s.tolist()
    swing_m_s = to_world @ np.array([q * z - r * y, r * x - p * z, p * y - q * x])
    return motion.position_ned_m + to_world @ motion.hook_m, motion.velocity_ned_m_s + swing_m_s


def _mean_stretch_m(first_m: float, last_m: float) -> float:
    """Over a step, counting slack as none, so that the work done is the energy stored."""
    least_m, most_m = sorted((first_m, last_m))
    if least_m >= 0:
        return (least_m + most_m) / 2
    return most_m**2 / (2 * (most_m - least_m)) if most_m > 0 else 0.0
