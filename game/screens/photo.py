"""Photo mode: one instant of a flight or a replay, from anywhere and at any hour."""

import math

from game.audio.cues import Cues
from game.controls.bindings import Action
from game.controls.devices import Change
from game.screens import destinations as to
from game.screens.screen import Screen
from game.sim.frame import Frame
from game.ui.menu import Item, Page, Point, choice, switch
from game.ui.prose import draw_plate
from game.view.free_camera import FreeCamera
from game.world.weather import hour_at

_HOUR_STEP_H, _FIRST_REPEAT_S, _REPEAT_S = 0.25, 0.4, 0.1
_MOST_STEPS = 4
# A gamepad has no button for the first of each pair, and its d-pad has the second.
_EARLIER: tuple[Action, ...] = ("rate_down", "map")
_LATER: tuple[Action, ...] = ("rate_up", "faster")
_STICK_DEAD_ZONE = 0.15
_KEYS = (
    "{roll_left roll_right nose_down nose_up} circle   "
    "{look_up look_left look_down look_right} turn   "
    "{throttle_up rudder_left throttle_down rudder_right} move   {trim_up trim_down} rise\n"
    "{flaps_down flaps_up} zoom   {brake_left brake_right} tilt   {rate_down rate_up} HOUR   "
    "{brake} take the picture   {back} leave"
)
_STICK_KEYS = (
    "{roll_left roll_right} circle   {rudder_left rudder_right} turn   "
    "{throttle_up throttle_down} move   {trim_down trim_up} rise\n"
    "{flaps_down flaps_up} zoom   {map faster} HOUR   {brake} take the picture   {gear} leave"
)


class PhotoScreen(Screen):
    """It borrows the picture of the screen beneath, which waits as it was."""

    menu_keys = "{pause}"

    def __init__(self, beneath: Screen, frame: Frame) -> None:
        super().__init__(beneath.stage, beneath.inputs, beneath.sim, beneath.picture)
        self._frame, self._shows_keys, self._drag_circles = frame, True, True
        subject_m = frame.things[self.picture.followed].snapshot.position_ned_m
        self.camera = FreeCamera(self.picture.follow(frame, 0.0), subject_m, self.sim.environment)
        self._own_hour = hour_at(self.sim.scenario.file.weather, frame.snapshot.time_s)
        self._repeat_s = _FIRST_REPEAT_S
        self.notify("")

    @property
    def bare(self) -> bool:
        return self.stage.wants_screenshot

    def close(self) -> None:
        self.picture.scene.hour_shift_h = 0.0

    def pause(self) -> None:
        self.menu.open(Page("Photo mode", self._items))

    def _items(self) -> list[Item]:
        camera, tilt_deg = self.camera, round(math.degrees(self.camera.roll_rad))

        def tilt(step: int) -> None:
            camera.roll_rad = math.remainder(math.radians(5 * round(tilt_deg / 5 + step)), math.tau)

        drags = (True, "Circles"), (False, "Turns")
        return [
            Item("Resume", self.menu.close),
            Item("Take the picture", self._shoot, about="It has no menu and no words in it."),
            Item("Hour", None, self._hour_words(), change=self._step_hour),
            Item("Zoom", None, f"{camera.fov_deg:.0f}°", change=camera.zoom),
            Item("Tilt", None, f"{tilt_deg}°", change=tilt),
            choice(
                "Dragging",
                drags,
                self._drag_circles,
                lambda new: setattr(self, "_drag_circles", new),
                "Circle the aircraft, or turn where you are. Scroll to go nearer or farther.",
            ),
            switch("Show the keys", self._shows_keys, lambda _: self.act("help"), "Also on {help}"),
            Item("Start again", self._reset, about="With the first view, and the flight's hour."),
            self.way_to("Leave photo mode", to.ToScreenBeneath()),
        ]

    def change(self, change: Change) -> None:
        if change == Change("photo", True) or (change == Change("back", True) and not self.menu):
            self.go(to.ToScreenBeneath())

    def act(self, action: Action) -> None:
        match action:
            case "brake":
                self._shoot()
            case "gear" if self.inputs.devices.in_hand:
                self.go(to.ToScreenBeneath())
            case "restart":
                self._reset()
            case "help":
                self._shows_keys ^= True
            case _ if action in _EARLIER + _LATER:
                self._step_hour(1 if action in _LATER else -1)
                self._repeat_s = _FIRST_REPEAT_S

    def move_mouse(self, point: Point, by: Point, dragging: bool) -> None:
        if dragging and self._drag_circles and not self.camera.inside:
            self.camera.circle(-math.pi * by[0], math.pi * by[1])
        elif dragging:
            self.camera.turn(by[0], -by[1])

    def scroll(self, notches: float) -> None:
        notches = min(max(notches, -5), 5)
        if self._drag_circles and not self.camera.inside:
            self.camera.approach(notches)
        else:
            self.camera.move(0.15 * notches, 0, 0)

    def run(self, frame_s: float) -> None:
        if not self.menu:
            self._steer(min(frame_s, 0.25))
            self._repeat_hour(frame_s)
        self.stage.speaker.hear(Cues())
        self.picture.draw_scene(self._frame, self.camera.view())
        if self._shows_keys and not (self.bare or self.menu):
            keys = _STICK_KEYS if self.inputs.devices.in_hand else _KEYS
            words = self.inputs.labels.fill(keys.replace("HOUR", f"hour {self._hour_words()}"))
            # At the top, since the name of a saved picture shows at the bottom.
            draw_plate(self.stage.canvas, 10, words, 12, self.stage.canvas.width - 190)

    def _steer(self, dt_s: float) -> None:
        devices, camera = self.inputs.devices, self.camera
        pushes, push = self.inputs.pushes(), devices.push
        camera.circle(1.2 * dt_s * pushes.roll_right, -0.8 * dt_s * pushes.nose_up)
        up = push("look_down", "look_up") + self._right_stick_up()
        camera.turn(dt_s * pushes.look_right, 0.7 * dt_s * up)
        camera.move(
            dt_s * pushes.throttle_up,
            dt_s * push("rudder_left", "rudder_right") * 0.6,
            # A hat or d-pad is pushed up to trim the nose down.
            dt_s * push("trim_down", "trim_up") * (-0.5 if devices.in_hand else 0.5),
        )
        camera.zoom(6 * dt_s * push("flaps_up", "flaps_down"))
        camera.roll_rad += 0.5 * dt_s * push("brake_left", "brake_right")

    def _repeat_hour(self, frame_s: float) -> None:
        """Several steps in a slow frame, since lighting the land anew can make one."""
        later = round(sum(map(self.inputs.devices.push, _EARLIER, _LATER)))
        self._repeat_s = self._repeat_s - frame_s if later else _FIRST_REPEAT_S
        if self._repeat_s < 0:
            steps = math.ceil(-self._repeat_s / _REPEAT_S)
            self._step_hour(later * min(steps, _MOST_STEPS))
            self._repeat_s += steps * _REPEAT_S

    def _right_stick_up(self) -> float:
        """No control of the aircraft has this axis, unless the player has bound it."""
        pad = self.inputs.devices.in_hand
        if not pad or any(each.axis == "right_y" for each in pad.axes.values()):
            return 0.0
        down = pad.raw().get("right_y", 0.0)
        return -math.copysign(max(abs(down) - _STICK_DEAD_ZONE, 0), down)

    def _step_hour(self, steps: int) -> None:
        """To the next quarter of an hour."""
        scene = self.picture.scene
        quarter = round((self._own_hour + scene.hour_shift_h) / _HOUR_STEP_H) + steps
        scene.hour_shift_h = quarter * _HOUR_STEP_H % 24 - self._own_hour

    def _hour_words(self) -> str:
        minutes = round(60 * (self._own_hour + self.picture.scene.hour_shift_h))
        return f"{minutes // 60 % 24:02d}:{minutes % 60:02d}"

    def _shoot(self) -> None:
        self.stage.wants_screenshot = True

    def _reset(self) -> None:
        self.camera.reset()
        self.picture.scene.hour_shift_h = 0.0
