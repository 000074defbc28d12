"""The keyboard, controllers and head tracker, as screens see them."""

from typing import NamedTuple

from game.controls.labels import Labels
from game.controls.rebinding import Rebinder
from game.services.head_tracker import HeadTracker
from game.services.notices import Notices


class Pushes(NamedTuple):
    """Keys and sticks together. Each is 1 for a key, or for a stick at its stop."""

    roll_right: float
    nose_up: float
    throttle_up: float
    look_right: float


class Inputs:
    def __init__(self, notices: Notices) -> None:
        self.rebinder = Rebinder(notices.tell)
        self.devices = self.rebinder.devices
        self.labels = Labels(self.devices)
        self.head_tracker = HeadTracker(lambda problem: notices.tell(problem, again=True))
        self.ignore_input_s = 0.0  # so that a pilot's last presses don't work a new menu

    def pushes(self) -> Pushes:
        """For steering a map, a camera or a tunnel by the controls of flight."""
        axes, push = self.devices.axes(), self.devices.push
        triggers = axes.get("throttle_up", 0) - axes.get("throttle_down", 0)
        return Pushes(
            push("roll_left", "roll_right") + axes.get("aileron", 0),
            push("nose_down", "nose_up") + axes.get("elevator", 0),
            push("throttle_down", "throttle_up") + triggers,
            push("look_left", "look_right") + axes.get("rudder", 0),
        )
