"""SDL's virtual gamepads and joysticks, which take the same path as real ones."""

import ctypes

from game.controls.sdl import library

GAMEPAD, FLIGHT_STICK = 1, 4
TRIGGERS = (4, 5)


class _Description(ctypes.Structure):
    """SDL_VirtualJoystickDesc."""

    _fields_ = (
        *(
            (name, ctypes.c_uint16)
            for name in (
                "version",
                "kind",
                "axes",
                "buttons",
                "hats",
                "vendor",
                "product",
                "padding",
            )
        ),
        ("masks", ctypes.c_uint32 * 2),
        ("name", ctypes.c_char_p),
        ("callbacks", ctypes.c_void_p * 7),
    )


class VirtualDevice:
    def __init__(self, kind=GAMEPAD, axes=6, buttons=15, hats=0, resting=None, name="Virtual"):
        sdl = self._sdl = library()
        sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        index = sdl.SDL_JoystickAttachVirtualEx(
            ctypes.byref(_Description(1, kind, axes, buttons, hats, name=name.encode()))
        )
        assert index >= 0
        self._handle = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
        self.instance_id = sdl.SDL_JoystickInstanceID(self._handle)
        if resting is None:
            resting = dict.fromkeys(TRIGGERS, -1) if kind == GAMEPAD else {}
        for axis, position in resting.items():
            self.axis(axis, position)

    @property
    def index(self):
        count = self._sdl.SDL_NumJoysticks()
        ids = [self._sdl.SDL_JoystickGetDeviceInstanceID(index) for index in range(count)]
        return ids.index(self.instance_id)

    def axis(self, axis, position):
        raw = max(min(round(position * 32768), 32767), -32768)
        self._sdl.SDL_JoystickSetVirtualAxis(self._handle, int(axis), ctypes.c_int16(raw))

    def button(self, button, down):
        self._sdl.SDL_JoystickSetVirtualButton(self._handle, int(button), int(down))

    def hat(self, value):
        self._sdl.SDL_JoystickSetVirtualHat(self._handle, 0, value)

    def unplug(self):
        self._sdl.SDL_JoystickDetachVirtual(self.index)
