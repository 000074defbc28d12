"""What to call the actions, keys and buttons on screen."""

import re
from typing import get_args

from game.controls.bindings import Action, AxisRole
from game.controls.device import Control, Device
from game.controls.devices import Devices
from game.controls.sdl import key_label
from game.units import FOOT_M, KNOT_M_S, UNITS

ACTIONS: tuple[Action, ...] = get_args(Action)
# Round a key's name in a sentence, so that it can be drawn as one.
KEY_OPENS, KEY_CLOSES = "\ue000", "\ue001"
_PLAIN_BRACE = "\ue002"

_KEY_SIGNS = {
    "Up": "↑",
    "Down": "↓",
    "Left": "←",
    "Right": "→",
    "Escape": "Esc",
    "Return": "Enter",
    ",": "Comma",
    ".": "Period",
}
_PAD_NAMES = {
    "left_x": "Left stick",
    "left_y": "Left stick",
    "right_x": "Right stick",
    "right_y": "Right stick",
    "left_trigger": "LT",
    "right_trigger": "RT",
    "left_bumper": "LB",
    "right_bumper": "RB",
    "left_stick": "Click left stick",
    "right_stick": "Click right stick",
    "dpad_up": "D-pad ↑",
    "dpad_down": "D-pad ↓",
    "dpad_left": "D-pad ←",
    "dpad_right": "D-pad →",
}
# The axes that can do an action, and whether it is their positive end.
_AXES_OF: dict[Action, tuple[tuple[AxisRole, ...], bool]] = {
    "nose_up": (("elevator",), True),
    "nose_down": (("elevator",), False),
    "roll_left": (("aileron",), False),
    "roll_right": (("aileron",), True),
    "rudder_left": (("rudder",), False),
    "rudder_right": (("rudder",), True),
    "throttle_up": (("throttle_up", "throttle"), True),
    "throttle_down": (("throttle_down", "throttle"), False),
    "brake_left": (("brake_left",), True),
    "brake_right": (("brake_right",), True),
    "flaps_down": (("flaps",), True),
    "flaps_up": (("flaps",), False),
}
# For a numbered axis: what it is, and its negative and positive ends.
_GESTURES = {
    "elevator": ("Stick", "forward", "back"),
    "aileron": ("Stick", "←", "→"),
    "rudder": ("Rudder", "←", "→"),
    "throttle": ("Throttle", "back", "forward"),
}
HELP: tuple[tuple[str, tuple[Action, ...]], ...] = (
    ("Nose up / down", ("nose_up", "nose_down")),
    ("Roll", ("roll_left", "roll_right")),
    ("Rudder", ("rudder_left", "rudder_right")),
    ("Throttle up / down", ("throttle_up", "throttle_down")),
    ("Wings level", ("level",)),
    ("Trim nose up / down", ("trim_up", "trim_down")),
    ("Flaps down / up", ("flaps_down", "flaps_up")),
    ("Airbrake", ("airbrake",)),
    ("Gear / release", ("gear", "release")),
    ("Brakes / parking brake", ("brake", "parking_brake")),
    ("Left / right brake", ("brake_left", "brake_right")),
    ("Hold heading / altitude", ("heading_hold", "altitude_hold")),
    ("Mouse aim", ("mouse_aim",)),
    ("Rewind (hold)", ("rewind",)),
    ("Restart / workshop", ("restart", "workshop")),
    ("Pause and menu", ("pause", "back")),
    ("Camera / next aircraft", ("camera", "follow")),
    ("Look around", ("look_up", "look_left", "look_down", "look_right")),
    ("Map", ("map",)),
    ("Faster / slower time", ("faster", "slow_motion")),
    ("Smoke / feather / water", ("smoke", "feather", "dump")),
    ("Airflow view / one step", ("airflow", "single_step")),
    ("Physics rate down / up", ("rate_down", "rate_up")),
    ("Stepping", ("stepping",)),
    ("See jitter, and its cure", ("jitter",)),
    ("Photo mode / screenshot", ("photo", "screenshot")),
    ("Help / full screen", ("help", "full_screen")),
)
_NAMED: dict[str, Action] = {action: action for action in ACTIONS}


def literal(text: str) -> str:
    """For words with a user's names in them, so that `fill` leaves their braces alone."""
    return text.replace("{", _PLAIN_BRACE)


def actions_in(text: str) -> list[Action]:
    """Those that stand alone in braces, for `fill` to spell out."""
    return [_NAMED[word] for word in re.findall(r"\{(\w+)\}", text) if word in _NAMED]


def control_name(device: Device | None, control: Control) -> str:
    if device is None:
        label = key_label(str(control))
        return _KEY_SIGNS.get(label, label)
    if isinstance(control, int):
        return f"Button {control + 1}"  # as printed on the stick
    if found := re.fullmatch(r"axis(\d+)([+-])", control):
        return f"Axis {int(found[1]) + 1} {found[2]}"
    return _PAD_NAMES.get(control) or control.replace("_", " ").capitalize()


def axis_name(axis: Control) -> str:
    if isinstance(axis, int):
        return f"Axis {axis + 1}"
    return _PAD_NAMES[axis] + {"x": " ← →", "y": " ↑ ↓"}.get(axis[-1], "")


class Labels:
    def __init__(self, devices: Devices) -> None:
        self._devices = devices
        self.inverted, self.units = False, UNITS["aviation"]

    def on(self, device: Device | None, *actions: Action) -> str:
        """Empty if the device does none of them."""
        names = list(dict.fromkeys(filter(None, (self._one(device, each) for each in actions))))
        stems = {name.rpartition(" ")[0] for name in names}
        if len(names) == 2 and len(stems) == 1 and all(stems):
            return f"{names[0]} / {names[1].rpartition(' ')[2]}"
        return " / ".join(names)

    def of(self, *actions: Action) -> str:
        """On the device in hand, or failing that on another."""
        in_hand = self._devices.in_hand
        others = self._devices.connected if in_hand and not in_hand.pad else []
        found = (self.on(each, *actions) for each in (in_hand, *others, None))
        return next(filter(None, found), "no key")

    def menu_keys(self) -> tuple[str, str]:
        """To choose, and to go back."""
        in_hand = self._devices.in_hand
        return (
            ("Enter", "Esc")
            if not in_hand
            else ("A", "B")
            if in_hand.pad
            else ("Button 1", "Button 2")
        )

    def fill(self, text: str) -> str:
        """Spell out {an_action} and {60 kt}. Anything else in braces stays as it is."""

        def spell(found: re.Match[str]) -> str:
            words = found[1].split()
            actions = [_NAMED[word] for word in words if word in _NAMED]
            if words and len(actions) == len(words):
                return f"{KEY_OPENS}{self.of(*actions)}{KEY_CLOSES}"
            if quantity := re.fullmatch(r"(-?\d{1,9}\.?\d*) (kt|m/s|ft|m)", found[1]):
                value = float(quantity[1]) * {"kt": KNOT_M_S, "ft": FOOT_M}.get(quantity[2], 1)
                return (
                    self.units.speed if quantity[2] in ("kt", "m/s") else self.units.height
                ).words(value)
            return found[0]

        return re.sub(r"\{([^{}]*)\}", spell, text).replace(_PLAIN_BRACE, "{")

    def _one(self, device: Device | None, action: Action) -> str:
        if self.inverted and action in ("nose_up", "nose_down"):
            action = "nose_down" if action == "nose_up" else "nose_up"
        if controls := (device.buttons if device else self._devices.bindings.keys).get(action):
            return control_name(device, controls[0])
        roles, positive = _AXES_OF.get(action, ((), True))
        for role in roles:
            if device and (binding := device.axes.get(role)):
                if isinstance(binding.axis, int):
                    gesture = _GESTURES.get(role)
                    return (
                        f"{gesture[0]} {gesture[1 + positive]}"
                        if gesture
                        else axis_name(binding.axis)
                    )
                arrows = {"x": "←→", "y": "↑↓"}.get(binding.axis[-1], "  ")
                return f"{_PAD_NAMES[binding.axis]} {arrows[positive != binding.invert]}".strip()
        return ""
