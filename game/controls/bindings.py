"""The bindings file: the defaults, overlaid with the user's."""

from typing import Annotated, Any, Literal, TypeVar

import pygame
from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from game.controls.sdl import key_positions
from game.errors import closest
from game.files import checking
from game.files.folders import CONFIGS, user_folder
from game.files.schema import AnyCase, Document, Share, Table, Whole

Action = Literal[
    # These act while held.
    "nose_up",
    "nose_down",
    "roll_left",
    "roll_right",
    "rudder_left",
    "rudder_right",
    "throttle_up",
    "throttle_down",
    "trim_up",
    "trim_down",
    "look_left",
    "look_right",
    "look_up",
    "look_down",
    "brake",
    "brake_left",
    "brake_right",
    # These act once a press.
    "flaps_down",
    "flaps_up",
    "airbrake",
    "gear",
    "release",
    "smoke",
    "airflow",
    "slow_motion",
    "single_step",
    "parking_brake",
    "camera",
    "restart",
    "pause",
    "help",
    "back",
    "rate_down",
    "rate_up",
    "stepping",
    "full_screen",
]
# `throttle` is a lever; `throttle_up` and `throttle_down` move it for as long as they are pressed.
AxisRole = Literal[
    "elevator",
    "aileron",
    "rudder",
    "throttle",
    "throttle_up",
    "throttle_down",
    "brake_left",
    "brake_right",
]

GAMEPAD_AXES = {
    "left_x": pygame.CONTROLLER_AXIS_LEFTX,
    "left_y": pygame.CONTROLLER_AXIS_LEFTY,
    "right_x": pygame.CONTROLLER_AXIS_RIGHTX,
    "right_y": pygame.CONTROLLER_AXIS_RIGHTY,
    "left_trigger": pygame.CONTROLLER_AXIS_TRIGGERLEFT,
    "right_trigger": pygame.CONTROLLER_AXIS_TRIGGERRIGHT,
}
GAMEPAD_BUTTONS = {
    "a": pygame.CONTROLLER_BUTTON_A,
    "b": pygame.CONTROLLER_BUTTON_B,
    "x": pygame.CONTROLLER_BUTTON_X,
    "y": pygame.CONTROLLER_BUTTON_Y,
    "back": pygame.CONTROLLER_BUTTON_BACK,
    "start": pygame.CONTROLLER_BUTTON_START,
    "left_stick": pygame.CONTROLLER_BUTTON_LEFTSTICK,
    "right_stick": pygame.CONTROLLER_BUTTON_RIGHTSTICK,
    "left_bumper": pygame.CONTROLLER_BUTTON_LEFTSHOULDER,
    "right_bumper": pygame.CONTROLLER_BUTTON_RIGHTSHOULDER,
    "dpad_up": pygame.CONTROLLER_BUTTON_DPAD_UP,
    "dpad_down": pygame.CONTROLLER_BUTTON_DPAD_DOWN,
    "dpad_left": pygame.CONTROLLER_BUTTON_DPAD_LEFT,
    "dpad_right": pygame.CONTROLLER_BUTTON_DPAD_RIGHT,
}
# Which part of a hat's (x, y) each direction reads, and its sign.
HAT_DIRECTIONS = {"hat_left": (0, -1), "hat_right": (0, 1), "hat_down": (1, -1), "hat_up": (1, 1)}


def _one_of(given: object, names: list[str], examples: str = "") -> str:
    for name in names:
        if name.casefold() == str(given).casefold():
            return name
    guess = closest(str(given), names)
    advice = f"did you mean `{guess}`?" if guess else f"use {examples or ', '.join(names)}"
    raise ValueError(f'"{given}" is not known here; {advice}')


def _key(given: str) -> str:
    return _one_of(given, list(key_positions()), 'a name such as "W", "Left" or "Page Up"')


def _joystick_button(given: object) -> int | str:
    if type(given) is int and given >= 0:
        return given
    return _one_of(given, list(HAT_DIRECTIONS), 'a number from 0, or a name such as "hat_up"')


def _listed(given: object) -> object:
    return given if isinstance(given, list) else [given]


T = TypeVar("T")
Buttons = dict[Annotated[Action, AnyCase], Annotated[list[T], BeforeValidator(_listed)]]


class Axis(Table):
    dead_zone: Annotated[float, Field(ge=0, le=0.9)] = 0.0
    expo: Share = 0.0
    invert: bool = False

    def shape(self, raw: float) -> float:
        """Nothing inside the dead zone, then a smooth rise to full travel."""
        live = min(max(abs(raw) - self.dead_zone, 0) / (1 - self.dead_zone), 1)
        size = (1 - self.expo) * live + self.expo * live**3
        return size if (raw > 0) != self.invert else -size


class GamepadAxis(Axis):
    axis: Annotated[str, AfterValidator(lambda given: _one_of(given, list(GAMEPAD_AXES)))]


class JoystickAxis(Axis):
    axis: Annotated[Whole, Field(ge=0, le=255)]


class GamepadBindings(Table):
    axes: dict[AxisRole, GamepadAxis] = Field(default={})
    buttons: Buttons[
        Annotated[str, AfterValidator(lambda given: _one_of(given, list(GAMEPAD_BUTTONS)))]
    ] = Field(default={})


class JoystickBindings(Table):
    axes: dict[AxisRole, JoystickAxis] = Field(default={})
    buttons: Buttons[Annotated[int | str, PlainValidator(_joystick_button)]] = Field(default={})


class Bindings(Document):
    keys: Buttons[Annotated[str, AfterValidator(_key)]] = Field(default={})
    gamepad: GamepadBindings = Field(default_factory=GamepadBindings)
    joystick: JoystickBindings = Field(default_factory=JoystickBindings)


def load_bindings() -> Bindings:
    usual = checking.load(CONFIGS / "controls.toml", Bindings)
    path = user_folder() / "controls.toml"
    if not path.exists():
        return usual
    own = checking.load(path, Bindings)
    return Bindings(
        keys=_overlay_buttons(usual.keys, own.keys),
        gamepad=GamepadBindings(
            axes=_overlay_axes(usual.gamepad.axes, own.gamepad.axes),
            buttons=_overlay_buttons(usual.gamepad.buttons, own.gamepad.buttons),
        ),
        joystick=JoystickBindings(
            axes=_overlay_axes(usual.joystick.axes, own.joystick.axes),
            buttons=_overlay_buttons(usual.joystick.buttons, own.joystick.buttons),
        ),
    )


def _overlay_buttons(
    usual: dict[Action, list[T]], own: dict[Action, list[T]]
) -> dict[Action, list[T]]:
    """A button that the user binds stops doing what it did by default."""
    taken = [button for buttons in own.values() for button in buttons]
    return {
        action: [button for button in buttons if button not in taken]
        for action, buttons in usual.items()
    } | own


def _overlay_axes(usual: dict[AxisRole, Any], own: dict[AxisRole, Any]) -> dict[AxisRole, Any]:
    taken = [binding.axis for binding in own.values()]
    return {role: binding for role, binding in usual.items() if binding.axis not in taken} | own
