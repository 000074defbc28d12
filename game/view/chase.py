"""How the chase camera trails an aircraft, and shows its speed and g."""

import math
from typing import NamedTuple

from pygame import Vector3

from game.physics.air import GRAVITY_M_S2
from game.physics.records import FLYING
from game.sim.snapshot import Snapshot
from game.view.axes import UPWARD, columns, cross, orthonormal, rolled, unit, vector

_TURN_LAG_S = 0.28
_LAGS_S = 1.3, 0.35, 0.3, 1.2  # of speed, g, shake and landing, in that order
# Speed is judged by the Froude number, V / √(g × radius), so a model and an airliner feel alike.
# Most aircraft land at under 4, and cruise at 6 to 12.
_SLOW_FROUDE, _FAST_FROUDE = 3.5, 13.0
_MOST_WIDENING = 0.32  # of the picture's height, at a given distance
# Behind and above, in sizes. To land it climbs, so that the runway shows over the wing.
_BEHIND, _ABOVE, _LANDING_ABOVE = 2.75, 0.62, 1.0
_LANDING_HEIGHTS = 20.0, 45.0  # in radii: all of that climb, and none


class Framing(NamedTuple):
    """The camera and what it looks at, both from the aircraft in world axes."""

    offset_m: Vector3
    target_m: Vector3
    fov_deg: float


class Chase:
    def __init__(self) -> None:
        self.forward, self.up = Vector3(1, 0, 0), UPWARD
        self._lagged: list[float] | None = None
        self._surge = 0.0  # how far the Froude number has run ahead of the camera's

    def lose_track(self) -> None:
        self._lagged = None

    def follow(self, snapshot: Snapshot, radius_m: float, dt_s: float) -> None:
        readings, lost = snapshot.readings, self._lagged is None
        (nose, _, floor), velocity = columns(snapshot.to_world), vector(snapshot.velocity_ned_m_s)
        flying, speed_m_s, on_ground = (
            readings.outcome == FLYING,
            velocity.length(),
            readings.on_ground,
        )
        froude = min(speed_m_s / math.sqrt(GRAVITY_M_S2 * radius_m), 40)
        extra_g = min(max(readings.load_factor - 1, -3), 6) if flying else 0.0
        shake = max(readings.stalled_share * _ramp(froude, 1, 3), _ramp(extra_g, 2, 6))
        landing = (
            _ramp(readings.height_m / radius_m, *_LANDING_HEIGHTS[::-1])
            * _ramp(froude, 8, 6)
            * _ramp(floor.z, 0.6, 0.85)  # not in aerobatics
            * (_ramp(froude, 0.5, 2.5) if on_ground else 1)
        )
        now = [froude, extra_g * (not on_ground), shake * flying, landing]
        self._lagged = [
            last - (wanted - last) * math.expm1(-dt_s / lag_s)
            for wanted, last, lag_s in zip(now, self._lagged or now, _LAGS_S, strict=True)
        ]
        surge = min(max(froude - self._lagged[0], -1), 1) * flying
        self._surge = 0.0 if lost else surge + (self._surge - surge) * math.exp(-dt_s / 0.3)
        # To land it follows the path, or a raised nose would swing it down behind the tail.
        aim = unit(nose + velocity * ((0.6 + 3 * self._lagged[3]) / (speed_m_s + 3.0)))
        if lost:
            upright = UPWARD - 0.25 * floor + 1e-6 * cross(floor, nose)
            self.forward, self.up = orthonormal(aim, upright)
        self._turn(aim, -floor, dt_s)

    def framing(self, time_s: float, size_m: float, zoom: float, fov_deg: float) -> Framing:
        """At speed the lens widens and comes closer, so the land rushes and the aircraft stays."""
        assert self._lagged is not None
        froude, extra_g, shake, landing = self._lagged
        widening = 1 + _MOST_WIDENING * _ramp(froude, _SLOW_FROUDE, _FAST_FROUDE)
        rise = math.tan(math.radians(fov_deg) / 2) * widening
        behind = (_BEHIND + 0.4 * self._surge + 0.09 * abs(extra_g)) / widening**0.6
        above = _ABOVE + (_LANDING_ABOVE - _ABOVE) * landing
        # How far down the picture the aircraft is, where 1 is the edge. A pull presses the camera
        # down, so that the aircraft rides up.
        drop = 0.3 + 0.14 * landing - 0.06 * extra_g
        drop += 0.012 * shake * (math.sin(53 * time_s) + math.sin(83 * time_s))
        sway = 0.01 * shake * math.sin(67 * time_s) * rise
        down_rad = math.atan2(above, behind) - math.atan(drop * rise)
        offset_m = (above * self.up - behind * self.forward) * size_m * zoom
        sight = self.forward - math.tan(down_rad) * self.up + sway * cross(self.forward, self.up)
        target_m = offset_m + behind * size_m * zoom * sight
        return Framing(offset_m, target_m, math.degrees(2 * math.atan(rise)))

    def _turn(self, aim: Vector3, roof: Vector3, dt_s: float) -> None:
        """Lag behind the nose, and keep the horizon nearly level without flipping in a loop."""
        forward, up = self.forward, self.up
        share = 1 - math.exp(-dt_s / _TURN_LAG_S)
        forward, up = orthonormal(forward + (aim - forward) * min(share, 0.99), up)
        wanted = UPWARD * (1 - forward[2] ** 2) + 0.25 * roof
        roll_rad = share * math.atan2(wanted.dot(cross(forward, up)), wanted.dot(up))
        self.forward, self.up = forward, rolled(forward, up, roll_rad)


def _ramp(value: float, none_at: float, all_at: float) -> float:
    share = (value - none_at) / (all_at - none_at)
    return 0.0 if share < 0 else 1.0 if share > 1 else share
