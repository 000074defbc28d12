"""Turning SDL's events from keyboards, gamepads and joysticks into actions and axes."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import pygame
from pygame._sdl2 import controller

from game.controls.bindings import (
    GAMEPAD_AXES,
    GAMEPAD_BUTTONS,
    HAT_DIRECTIONS,
    Action,
    AxisRole,
    Bindings,
)
from game.controls.sdl import key_positions

# Some keyboards and mice pose as joysticks with dozens of stuck axes. No real stick has so many.
_MOST_AXES = 16
_KEYBOARD = -1


class Change(NamedTuple):
    action: Action
    down: bool


class Plug(NamedTuple):
    name: str
    connected: bool


@dataclass
class _Device:
    joystick: pygame.joystick.JoystickType
    pad: controller.Controller | None
    name: str
    # A plain joystick's axis counts only once it has left 0, which until then can be false.
    moved: dict[int, float] = field(default_factory=dict)


class Devices:
    def __init__(self, bindings: Bindings) -> None:
        pygame.joystick.init()
        controller.init()
        self.bindings = bindings
        self._keys = {
            action: [key_positions()[name] for name in names]
            for action, names in bindings.keys.items()
        }
        self._pad_buttons = {
            action: [GAMEPAD_BUTTONS[name] for name in names]
            for action, names in bindings.gamepad.buttons.items()
        }
        self._open: dict[int, _Device] = {}
        self._held: set[tuple[Action, int, Hashable]] = set()
        for index in range(pygame.joystick.get_count()):
            self._connect(index)

    @property
    def has_plain_joystick(self) -> bool:
        return any(device.pad is None for device in self._open.values())

    @property
    def has_gamepad(self) -> bool:
        return any(device.pad for device in self._open.values())

    def translate(self, event: pygame.event.Event) -> list[Change | Plug]:
        before = self._actions_held()
        plugs = self._take(event)
        after = self._actions_held()
        return [*(Change(action, action in after) for action in sorted(before ^ after)), *plugs]

    def axes(self) -> dict[AxisRole, float]:
        """Shaped positions, from −1 to 1. Of several devices, the most deflected one counts."""
        positions: dict[AxisRole, float] = {}
        for device in self._open.values():
            for role, position in self._read(device).items():
                if abs(position) >= abs(positions.get(role, 0)):
                    positions[role] = position
        return positions

    def glance(self) -> tuple[float, float]:
        """Where the look keys point: to the right, and up."""
        held = self._actions_held()
        right = float("look_right" in held) - float("look_left" in held)
        return right, float("look_up" in held) - float("look_down" in held)

    def rumble(self, low: float, high: float, duration_s: float) -> None:
        for device in self._open.values():
            device.joystick.rumble(min(low, 1.0), min(high, 1.0), round(1000 * duration_s))

    def close(self) -> None:
        """pygame keeps pointers to open pads, which dangle once SDL has quit."""
        for instance_id in list(self._open):
            self._disconnect(instance_id)
        controller.quit()

    def _read(self, device: _Device) -> dict[AxisRole, float]:
        if device.pad is None:
            return {
                role: binding.shape(device.moved[binding.axis])
                for role, binding in self.bindings.joystick.axes.items()
                if binding.axis in device.moved
            }
        positions = {}
        for role, binding in self.bindings.gamepad.axes.items():
            position = binding.shape(device.pad.get_axis(GAMEPAD_AXES[binding.axis]) / 32767)
            if role in ("throttle", "brake_left", "brake_right") and binding.axis.endswith(
                "trigger"
            ):
                position = 2 * position + (1 if binding.invert else -1)  # it has half the range
            positions[role] = position
        return positions

    def _actions_held(self) -> set[Action]:
        return {action for action, _, _ in self._held}

    def _take(self, event: pygame.event.Event) -> list[Plug]:
        kind = event.type
        if kind in (pygame.KEYDOWN, pygame.KEYUP):
            self._set(self._keys, _KEYBOARD, event.scancode, kind == pygame.KEYDOWN)
        elif kind == pygame.WINDOWFOCUSLOST:
            self._release(_KEYBOARD)
        elif kind == pygame.JOYDEVICEADDED:
            return self._connect(event.device_index)
        elif kind == pygame.JOYDEVICEREMOVED:
            return self._disconnect(event.instance_id)
        elif device := self._open.get(getattr(event, "instance_id", _KEYBOARD)):
            # A gamepad sends both kinds of event, and only the mapped kind is the same everywhere.
            if device.pad is None:
                self._take_joystick(device, event)
            elif kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                down = kind == pygame.CONTROLLERBUTTONDOWN
                self._set(self._pad_buttons, event.instance_id, event.button, down)
        return []

    def _take_joystick(self, device: _Device, event: pygame.event.Event) -> None:
        buttons = self.bindings.joystick.buttons
        if event.type == pygame.JOYAXISMOTION:
            if event.value or event.axis in device.moved:
                device.moved[event.axis] = event.value
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            self._set(buttons, event.instance_id, event.button, event.type == pygame.JOYBUTTONDOWN)
        elif event.type == pygame.JOYHATMOTION:
            for name, (part, sign) in HAT_DIRECTIONS.items():
                self._set(buttons, event.instance_id, name, event.value[part] == sign)

    def _set(
        self, table: Mapping[Action, Sequence[Hashable]], device: int, button: Hashable, down: bool
    ) -> None:
        uses = {(action, device, button) for action, buttons in table.items() if button in buttons}
        self._held = self._held | uses if down else self._held - uses

    def _release(self, device: int) -> None:
        self._held = {use for use in self._held if use[1] != device}

    def _connect(self, index: int) -> list[Plug]:
        try:
            joystick = pygame.joystick.Joystick(index)
            if joystick.get_instance_id() in self._open or joystick.get_numaxes() > _MOST_AXES:
                return []
            pad = controller.Controller(index) if controller.is_controller(index) else None
        except pygame.error:
            return []  # gone again already
        name = joystick.get_name() or "Controller"
        self._open[joystick.get_instance_id()] = _Device(joystick, pad, name)
        return [Plug(name, True)]

    def _disconnect(self, instance_id: int) -> list[Plug]:
        device = self._open.pop(instance_id, None)
        if device is None:
            return []
        self._release(instance_id)
        if device.pad:
            device.pad.quit()
        device.joystick.quit()
        return [Plug(device.name, False)]
