"""The one record through which keys, sticks and scenarios fly an aircraft."""

from typing import NamedTuple

import numpy as np

from game.physics.demands import demands_of
from game.physics.records import Floats


class Controls(NamedTuple):
    elevator: float = 0.0  # +1 is nose up
    aileron: float = 0.0  # +1 rolls right
    rudder: float = 0.0  # +1 is nose right
    trim: float = 0.0  # adds to the elevator
    throttle: float = 0.0
    flaps: float = 0.0  # 1 is fully down, and −1 fully up if they can be reflexed
    airbrake: float = 0.0
    brake: float = 0.0
    gear: float = 1.0  # 1 is down
    brake_left: float = 0.0
    brake_right: float = 0.0
    reverse: float = 0.0  # 1 turns driven wheels backward
    release: float = 0.0  # how often it has been pulled: for a winch cable first, then payloads
    smoke: float = 0.0
    fail_engine: float = 0.0  # the number of an engine that has stopped, from 1
    feather: float = 0.0
    # Set by the trim solver, for an aircraft that is lopsided.
    aileron_trim: float = 0.0
    rudder_trim: float = 0.0
    dump: float = 0.0  # 1 opens the valves of the water tanks

    def but(self, **changes: float) -> "Controls":
        """As `_replace`, in a third of the time, for what runs at every step."""
        values = list(self)
        for name, value in changes.items():
            values[_PLACES[name]] = value
        return tuple.__new__(Controls, values)

    def demands(self, engine_on: bool) -> Floats:
        """In the order of physics.records.DEMANDS."""
        return np.array(demands_of(self, engine_on), float)


_PLACES = {name: place for place, name in enumerate(Controls._fields)}
