"""What to call the keys and buttons on screen."""

from game.controls.bindings import Action, AxisRole, Bindings
from game.controls.sdl import key_label

_KEY_SIGNS = {
    "Up": "↑",
    "Down": "↓",
    "Left": "←",
    "Right": "→",
    "Escape": "Esc",
    ",": "Comma",
    ".": "Period",
}
_PAD_NAMES = {
    "left_x": "Left stick ← →",
    "left_y": "Left stick ↓ ↑",
    "right_x": "Right stick ← →",
    "right_y": "Right stick ↓ ↑",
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
_HELP: tuple[tuple[str, tuple[Action, ...], tuple[AxisRole, ...]], ...] = (
    ("Nose up / down", ("nose_up", "nose_down"), ("elevator",)),
    ("Roll left / right", ("roll_left", "roll_right"), ("aileron",)),
    ("Rudder left / right", ("rudder_left", "rudder_right"), ("rudder",)),
    (
        "Throttle up / down",
        ("throttle_up", "throttle_down"),
        ("throttle", "throttle_up", "throttle_down"),
    ),
    ("Trim nose up / down", ("trim_up", "trim_down"), ()),
    ("Flaps down / up", ("flaps_down", "flaps_up"), ()),
    ("Airbrake", ("airbrake",), ()),
    ("Gear / release", ("gear", "release"), ()),
    ("Brakes (add rudder to turn)", ("brake",), ()),
    ("Left / right brake", ("brake_left", "brake_right"), ("brake_left", "brake_right")),
    ("Parking brake", ("parking_brake",), ()),
    ("Camera / smoke", ("camera", "smoke"), ()),
    ("Look around", ("look_up", "look_left", "look_down", "look_right"), ()),
    ("Physics rate down / up", ("rate_down", "rate_up"), ()),
    ("Stepping", ("stepping",), ()),
    ("Airflow / slow motion / step", ("airflow", "slow_motion", "single_step"), ()),
    ("Restart / pause", ("restart", "pause"), ()),
    ("Help", ("help",), ()),
    ("Full screen", ("full_screen",), ()),
    ("Pause, then quit", ("back",), ()),
)


def keys_for(bindings: Bindings, *actions: Action) -> str:
    """The first key of each action, as printed on the player's keyboard."""
    names = [names[0] for action in actions if (names := bindings.keys.get(action))]
    return " / ".join(_KEY_SIGNS.get(label, label) for label in map(key_label, names))


def help_rows(bindings: Bindings, joystick: bool) -> list[tuple[str, str, str]]:
    device = bindings.joystick if joystick else bindings.gamepad
    rows = []
    for meaning, actions, roles in _HELP:
        parts = [_name("Axis", device.axes[role].axis) for role in roles if role in device.axes]
        parts += [_name("Button", ids[0]) for each in actions if (ids := device.buttons.get(each))]
        if actions == ("parking_brake",) and not parts and device.buttons.get("brake"):
            parts = ["Hold the brakes at rest"]
        rows.append((meaning, keys_for(bindings, *actions), " / ".join(dict.fromkeys(parts))))
    return rows


def _name(kind: str, control: int | str) -> str:
    if isinstance(control, int):
        return f"{kind} {control + 1}"  # as printed on the stick
    return _PAD_NAMES.get(control) or control.replace("_", " ").capitalize()
