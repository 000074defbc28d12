"""The demonstration pilot's controls, large, with the keys that would do the same."""

import math
from collections import deque

from game.aircraft.aircraft import Aircraft
from game.controls.bindings import Action
from game.controls.labels import Labels
from game.pilots.autopilot import limit, sense
from game.sim.snapshot import Snapshot
from game.ui import prose
from game.ui.canvas import AMBER, DARK, DIM, FAINT, WHITE, Canvas, faded
from game.ui.hud import MARGIN

_WIDTH, _HEIGHT, _CAPTION, _REACH = 340.0, 142.0, 36.0, 38.0
_GLOW_S, _TRACE_S = 0.45, 0.6
_LEVERS: tuple[tuple[str, Action, Action], ...] = (
    ("throttle", "throttle_down", "throttle_up"),
    ("flaps", "flaps_up", "flaps_down"),
    ("airbrake", "airbrake", "airbrake"),
    ("gear", "gear", "gear"),
    ("release", "release", "release"),
    ("feather", "feather", "feather"),
)
_CALLED: dict[Action, str] = {
    "flaps_down": "Flaps",
    "flaps_up": "Flaps",
    "airbrake": "Airbrake",
    "gear": "Gear",
    "release": "Release",
    "feather": "Feather",
    "brake": "Brake",
}


def _magnified(position: float) -> float:
    """Good flying takes small movements, which would not be seen at their true size."""
    return math.copysign(abs(limit(position, 1)) ** 0.6, position)


class DemoControls:
    def __init__(self) -> None:
        self.glow_s: dict[Action, float] = {}  # of the keys that a player would be pressing
        self._levers: dict[str, float] = {}
        self._trace: deque[tuple[float, float, float]] = deque(maxlen=40)

    def follow(self, aircraft: Aircraft, snapshot: Snapshot, frame_s: float) -> None:
        """A key starts a roll or a pull, which the assists then hold, so keys go by the rates."""
        controls, now, pace = snapshot.controls, sense(snapshot.readings), aircraft.pace
        nose_rad_s = now.q_rad_s
        if abs(now.roll_rad) < 1.3:  # not the pull that a level turn takes
            nose_rad_s = now.q_rad_s * math.cos(now.roll_rad) - now.r_rad_s * math.sin(now.roll_rad)
        pushes: list[tuple[float, Action, Action]] = [
            (nose_rad_s / (0.02 * pace) + controls.elevator / 0.9, "nose_down", "nose_up"),
            (now.p_rad_s / (0.06 * pace), "roll_left", "roll_right"),
            (
                controls.rudder / (0.1 if snapshot.readings.on_ground else 0.3),
                "rudder_left",
                "rudder_right",
            ),
            (controls.brake / 0.2, "brake", "brake"),
        ]
        for lever, less, more in _LEVERS:
            position = getattr(controls, lever)
            moved = (position - self._levers.setdefault(lever, position)) / 0.08
            self._levers[lever] += 0.08 * moved * (abs(moved) > 1)
            pushes.append((moved * (lever != "gear" or aircraft.has("gear")), less, more))
        self.glow_s = {
            key: left_s - frame_s for key, left_s in self.glow_s.items() if left_s > frame_s
        }
        for push, less, more in pushes:
            if abs(push) > 1:
                self.glow_s.pop(less if push > 0 else more, None)
                self.glow_s[more if push > 0 else less] = _GLOW_S * (3 if more in _CALLED else 1)
        stick = _magnified(controls.aileron), _magnified(controls.elevator + controls.trim)
        self._trace.append((snapshot.time_s, *stick))

    def draw(self, canvas: Canvas, labels: Labels, aircraft: Aircraft, snapshot: Snapshot) -> None:
        left, top = MARGIN, canvas.height - MARGIN - _HEIGHT
        controls, y = snapshot.controls, top + _HEIGHT / 2

        def key(x: float, y: float, action: Action) -> None:
            name = labels.of(action).removeprefix("Left stick ").removeprefix("Right stick ")
            name, lit = prose.shortened(canvas, name, 11, 40), action in self.glow_s
            width = max(canvas.text_width(name, 11) + 8, 20)
            canvas.box(
                x - width / 2, y - 10, width, 20, AMBER if lit else FAINT, 4, 0 if lit else 1
            )
            canvas.text(x, y, name, 11, DARK if lit else DIM, "center")

        canvas.box(left, top - _CAPTION, _WIDTH, _HEIGHT + _CAPTION, (*DARK[:3], 1.0), radius=8)
        words = labels.fill("The built-in pilot's controls.  {restart} Fly it yourself")
        caption = prose.lay_out(canvas, words, 13, _WIDTH - 12)[:1]
        prose.draw_lines(canvas, left + _WIDTH / 2, top - 16, caption, 13, WHITE, "center")
        x = left + 34
        powered = bool(aircraft.file.engine) or aircraft.is_car
        lever = controls.throttle if powered else controls.airbrake
        canvas.box(x - 7, y - _REACH, 14, 2 * _REACH, FAINT, radius=5)
        canvas.box(x - 7, y + _REACH * (1 - 2 * lever), 14, 2 * _REACH * lever, AMBER, radius=5)
        canvas.box(x - 14, y + _REACH * (1 - 2 * lever) - 4, 28, 8, WHITE, radius=3)
        key(x, y - _REACH - 19, "throttle_up" if powered else "airbrake")
        if powered:
            key(x, y + _REACH + 19, "throttle_down")
        canvas.text(x + 19, y + _REACH + 19, "POWER" if powered else "AIRBRAKE", 9, DIM)

        x = left + 150
        canvas.box(x - _REACH - 3, y - _REACH - 3, 2 * _REACH + 6, 2 * _REACH + 6, FAINT, 8, 1.2)
        canvas.line(x - _REACH, y, x + _REACH, y, FAINT, 1)
        canvas.line(x, y - _REACH, x, y + _REACH, FAINT, 1)
        for time_s, right, back in self._trace:
            fresh = 1 - abs(snapshot.time_s - time_s) / _TRACE_S
            canvas.circle(
                x + (_REACH - 6) * right, y + (_REACH - 6) * back, 4, faded(AMBER, 0.4 * fresh)
            )
        knob = x + (_REACH - 6) * self._trace[-1][1], y + (_REACH - 6) * self._trace[-1][2]
        canvas.line(x, y, *knob, DIM, 5)
        canvas.circle(*knob, 9, WHITE)
        key(x, y - _REACH - 19, "nose_down")
        key(x, y + _REACH + 19, "nose_up")
        key(x - _REACH - 19, y, "roll_left")
        key(x + _REACH + 19, y, "roll_right")
        canvas.text(x + 19, y + _REACH + 19, "STICK", 9, DIM)

        x, y = left + 280, y + 22
        canvas.box(x - 42, y - 2, 84, 4, FAINT, radius=2)
        canvas.box(x + 38 * _magnified(controls.rudder) - 4, y - 11, 8, 22, WHITE, radius=3)
        key(x - 38, y + 35, "rudder_left")
        key(x + 38, y + 35, "rudder_right")
        canvas.text(x, y + 35, "RUDDER", 9, DIM, "center")
        for row, action in enumerate([each for each in _CALLED if each in self.glow_s][:2]):
            key(x - 28, top + 20 + 25 * row, action)
            canvas.text(x, top + 20 + 25 * row, _CALLED[action], 12)
