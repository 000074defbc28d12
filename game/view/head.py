"""The pilot's head: pressed about by g, and moved by a head tracker."""

import math
from typing import NamedTuple

from pygame import Vector3

from game.physics.air import GRAVITY_M_S2
from game.physics.records import FLYING
from game.sim.snapshot import Snapshot
from game.view.axes import vector

# In body axes. The limits keep the eye inside a narrow canopy.
_GIVE_M_PER_G = 0.05, 0.05, 0.011
_MOST_GIVE_M = 0.035, 0.03, 0.045
_MOST_LEAN_M = 0.2, 0.14, 0.08
_NOD_RAD_PER_M = 0.45
_NECK_LAG_S = 0.16
_FULL_SIZE_RADIUS_M = 3.0  # a model's camera moves less
_LONGEST_GAP_S = 0.5  # more is a jump in time


class HeadPose(NamedTuple):
    """From where it rests. The angles are to the right, up, and right ear down."""

    forward_m: float = 0.0
    right_m: float = 0.0
    down_m: float = 0.0
    yaw_rad: float = 0.0
    pitch_rad: float = 0.0
    roll_rad: float = 0.0


class Head:
    def __init__(self) -> None:
        self.tracked = HeadPose()
        self._give_m = Vector3()
        self._last: Snapshot | None = None

    def lose_track(self) -> None:
        self._last = None

    def follow(self, snapshot: Snapshot) -> None:
        """On the flight's clock, so that it holds still in a pause."""
        last, self._last, readings = self._last, snapshot, snapshot.readings
        dt_s = snapshot.time_s - last.time_s if last else math.inf
        if not dt_s:
            return
        forward_g, share = 0.0, 1.0
        if last and 0 < dt_s < _LONGEST_GAP_S:
            gain_m_s2 = vector(snapshot.velocity_ned_m_s - last.velocity_ned_m_s) / dt_s
            forward_g = gain_m_s2.dot(vector(snapshot.to_world[:, 0])) / GRAVITY_M_S2
            share = -math.expm1(-dt_s / _NECK_LAG_S)
        down_g = 0.0 if readings.on_ground else readings.load_factor - 1
        pressed_g = Vector3(-forward_g, -readings.side_m_s2 / GRAVITY_M_S2, down_g)
        wanted_m = _softly_within(pressed_g.elementwise() * Vector3(_GIVE_M_PER_G), _MOST_GIVE_M)
        wanted_m = wanted_m if readings.outcome == FLYING else Vector3()
        self._give_m = self._give_m + (wanted_m - self._give_m) * share

    def pose(self, radius_m: float) -> HeadPose:
        lean_m = _softly_within(Vector3(self.tracked[:3]), _MOST_LEAN_M)
        shift_m = (self._give_m + lean_m) * min(radius_m / _FULL_SIZE_RADIUS_M, 1)
        yaw_rad, pitch_rad, roll_rad = self.tracked[3:]
        nod_rad = _NOD_RAD_PER_M * self._give_m.z
        return HeadPose._make([*shift_m, yaw_rad, pitch_rad - nod_rad, roll_rad])


def _softly_within(shift_m: Vector3, most_m: tuple[float, float, float]) -> Vector3:
    return Vector3([most * math.tanh(shift_m[at] / most) for at, most in enumerate(most_m)])
