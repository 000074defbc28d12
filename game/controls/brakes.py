"""Toe brakes and the parking brake."""

from dataclasses import dataclass
from typing import NamedTuple

from game.sim.commands import Controls

_SQUEEZE_PER_S, _RELEASE_PER_S = 3.0, 10.0
_PARKS_AFTER_S = 1.0
_RELEASING_THROTTLE = 0.15


class Pedals(NamedTuple):
    both: float
    left: float
    right: float


@dataclass
class Brakes:
    """A gamepad has no button to spare, so holding the brakes at rest and at idle also parks.

    Opening the throttle, or a fresh press of the brakes, lets go.
    """

    parked: bool = False
    _left: float = 0.0
    _right: float = 0.0
    _held_s: float = 0.0
    _was_pressed: bool = False
    _was_idle: bool = True

    def apply(
        self,
        controls: Controls,
        pedals: Pedals,
        rolling_m_s: float,
        dt_s: float,
        steers: bool = True,
    ) -> Controls:
        """If it `steers`, rudder eases the outer brake, for a tighter turn."""
        idle, pressed = controls.throttle < _RELEASING_THROTTLE, pedals.both > 0
        if (self._was_idle and not idle) or (pressed and not self._was_pressed):
            self.parked = False
        self._was_idle, self._was_pressed = idle, pressed
        self._held_s = self._held_s + dt_s if pressed and idle and abs(rolling_m_s) < 0.1 else 0.0
        self.parked |= self._held_s > _PARKS_AFTER_S

        turn = controls.rudder * steers
        left = max(pedals.left, pedals.both * min(1 - turn, 1))
        right = max(pedals.right, pedals.both * min(1 + turn, 1))
        self._left, self._right = _eased(self._left, left, dt_s), _eased(self._right, right, dt_s)
        both = 1.0 if self.parked else min(self._left, self._right)
        if (both, self._left, self._right) == (
            controls.brake,
            controls.brake_left,
            controls.brake_right,
        ):
            return controls
        return controls.but(brake=both, brake_left=self._left, brake_right=self._right)


def _eased(position: float, wanted: float, dt_s: float) -> float:
    return min(max(wanted, position - _RELEASE_PER_S * dt_s), position + _SQUEEZE_PER_S * dt_s)
