"""The screen on which the player flies: what each action does, and what is shown."""

from typing import cast

import pygame

from game.aircraft.loading import load_aircraft
from game.app.display import Display
from game.app.picture import Picture
from game.app.play import Play
from game.app.reloading import Watcher
from game.app.window import Window, quiet_drivers
from game.audio.mix import Cues, Mix, cues_of
from game.audio.speaker import Speaker
from game.controls.bindings import Action, Bindings
from game.controls.devices import Change, Devices, Plug
from game.controls.labels import help_rows, keys_for
from game.errors import UserError
from game.flight.snapshot import Snapshot
from game.ui import panels
from game.ui.camera import View
from game.units import KNOT_M_S

_NOTICE_S = 3.0
_WELCOME_S = 10.0
_NEXT_PACE = {1.0: 0.25, 0.25: 0.05, 0.05: 1.0}


class FlightScreen:
    def __init__(self, window: Window, display: Display, play: Play, bindings: Bindings) -> None:
        self.play = play
        self.picture = Picture(display, play.flight)
        self.devices = Devices(bindings)
        with quiet_drivers():
            self.speaker = Speaker(Mix(play.flight.aircraft))
        self._heard = play.snapshot()
        self.paused = self.helping = self.minimized = self.finished = False
        self.buttons: list[panels.Button] = []
        self._window = window
        self._display = display
        self._pointer = (-1.0, -1.0)
        self._pace, self._stepping = 1.0, False
        self._watcher, self._file_error = Watcher(play.flight.aircraft.path), ""
        self._notify(play.flight.beginning.remark or self._welcome(), _WELCOME_S)

    @property
    def flying(self) -> bool:
        return not (self.paused or self.helping or self.play.flight.over)

    def frame(self, events: list[pygame.event.Event], frame_s: float) -> None:
        for event in events:
            self._handle(event)
        if self._watcher.changed(frame_s):
            self._reload()
        self.play.pilot.axes = self.devices.axes()
        if not (self.paused or self.helping or self._stepping):
            self.play.run(frame_s * self._pace)
        if not self.flying:
            self.play.pilot.catch_up()
        snapshot, camera = self.play.snapshot(), self.picture.camera
        camera.glance(*self.devices.glance(), frame_s)
        view = camera.follow(snapshot, frame_s)
        self.picture.effects.follow(snapshot)
        self._sound(snapshot, view)
        self._notice_s -= min(frame_s, 0.25)
        if not self.minimized:
            self._draw(snapshot, view)

    def _reload(self) -> None:
        flight = self.play.flight
        try:
            coupled = flight.scenario.file.physics.coupled
            self.play.swap_aircraft(load_aircraft(flight.aircraft.path, coupled))
        except UserError as error:
            self._file_error = str(error).replace(
                str(flight.aircraft.path), flight.aircraft.path.name
            )
            return
        self.picture.swap_aircraft(flight)
        self.speaker.mix, self._file_error = Mix(flight.aircraft), ""
        self._notify(flight.beginning.remark or f"Reloaded {flight.aircraft.path.name}")

    def close(self) -> None:
        self.speaker.close()
        self.devices.close()

    def _sound(self, snapshot: Snapshot, view: View) -> None:
        listener_m = view.position_m if view.standing else None
        cues = cues_of(self.play.flight.aircraft, snapshot, self._heard, listener_m)
        cues, self._heard = (
            Cues() if self.paused or self.helping or self._stepping else cues,
            snapshot,
        )
        self.speaker.hear(cues)
        if cues.thump or cues.buffet:
            self.devices.rumble(
                max(cues.thump, 0.3 * cues.buffet), 0.5 * cues.buffet, 0.2 if cues.thump else 0.1
            )

    def _handle(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.finished = True
        elif event.type == pygame.WINDOWMINIMIZED:
            self.minimized = self.paused = True
        elif event.type in (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWEXPOSED):
            self.minimized = False
        elif event.type == pygame.MOUSEWHEEL:
            self.picture.camera.zoom(event.y)
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._handle_mouse(event)
        for signal in self.devices.translate(event):
            if isinstance(signal, Plug):
                self.paused |= not signal.connected
                self._notify(f"{signal.name} {'connected' if signal.connected else 'unplugged'}")
            else:
                self._handle_change(signal)

    def _handle_mouse(self, event: pygame.event.Event) -> None:
        canvas = self._display.canvas
        width, height = (max(side, 1) for side in self._window.size)
        self._pointer = event.pos[0] / width * canvas.width, event.pos[1] / height * canvas.height
        if event.type == pygame.MOUSEMOTION:
            if any(event.buttons):
                self.picture.camera.drag(event.rel[0] / height, event.rel[1] / height)
        elif event.button == pygame.BUTTON_LEFT:
            for button in self.buttons:
                if button.holds(self._pointer):
                    self._act(cast(Action, button.action))

    def _handle_change(self, change: Change) -> None:
        self.play.pilot.change(change.action, change.down, self.play.now_s)
        if change.down:
            self._act(change.action)

    def _act(self, action: Action) -> None:
        play, aircraft = self.play, self.play.flight.aircraft
        match action:
            case "flaps_down" | "flaps_up" if self._fitted("flaps"):
                play.pilot.move_flaps(1 if action == "flaps_down" else -1)
            case "throttle_up" if play.flight.motion["winch_m_s"]:
                play.pilot.brakes.parked = False
            case "release" if play.flight.motion["winch_m_s"]:
                play.pilot.release()
            case "gear" if play.flight.motion["winch_m_s"]:
                pass
            case "smoke":
                play.pilot.toggle(action)
            case "release" if aircraft.has("payload"):
                play.pilot.release()
                self._notify("Payload dropped" if self._carrying() else "Nothing is left to drop")
            case "gear" if aircraft.has("payload") and not aircraft.has("gear"):
                pass  # one gamepad button does both
            case "airbrake" | "gear" if self._fitted(action):
                play.pilot.toggle(action)
            case "parking_brake" if self._fitted("brake"):
                play.pilot.brakes.parked ^= True
            case "airflow":
                self.picture.shows_airflow ^= True
            case "slow_motion":
                self._pace, self._stepping = _NEXT_PACE[self._pace], False
                self._notify(f"Time runs at {self._pace:.0%}")
            case "single_step":
                self._stepping, self.paused = True, False
                play.single_step()
                self._notify(f"One step at a time; {self._keys('pause')} runs on")
            case "pause" if self._stepping:
                self._stepping = False
            case "camera":
                self.picture.camera.cycle()
                self._notify(f"{self.picture.camera.name.capitalize()} camera", 1.5)
            case "rate_down" | "rate_up":
                play.change_rate(up=action == "rate_up")
            case "stepping":
                play.next_stepping()
            case "restart":
                play.restart()
                self.picture.reset()
                self.paused = self.helping = self._stepping = False
            case "pause":
                self.paused, self.helping = self.flying, False
            case "help":
                self.helping = not self.helping
            case "back" if self.helping:
                self.helping = False
            case "back":
                self.finished, self.paused = not self.flying, True
            case "full_screen":
                self._window.toggle_full_screen()

    def _carrying(self) -> bool:
        flight = self.play.flight
        return bool(
            (flight.state.stores["dropped"] + flight.aircraft.model.stores["is_fuel"] == 0).any()
        )

    def _fitted(self, control: str) -> bool:
        aircraft = self.play.flight.aircraft
        if not aircraft.has(control):
            self._notify(f"{aircraft.name} has no {control.replace('gear', 'gear to raise')}")
        return aircraft.has(control)

    def _notify(self, text: str, duration_s: float = _NOTICE_S) -> None:
        self._notice, self._notice_s = text, duration_s

    def _keys(self, *actions: Action) -> str:
        return keys_for(self.devices.bindings, *actions)

    def _welcome(self) -> str:
        if self.play.pilot.driving:
            return (
                f"{self._keys('nose_down')} drive  ·  {self._keys('nose_up')} brake, reverse  ·  "
                f"{self._keys('roll_left', 'roll_right')} steer"
            )
        if self.play.flight.motion["winch_m_s"]:
            return (
                f"{self._keys('throttle_up')} starts the winch  ·  "
                f"{self._keys('nose_up')} to climb  ·  "
                f"{self._keys('release')} drops the cable"
            )
        if self.play.flight.motion["on_ground"]:
            lift_off_kt = 1.15 * self.play.flight.aircraft.traits.stall_m_s / KNOT_M_S
            return (
                f"{self._keys('throttle_up')} for full throttle  ·  "
                f"{self._keys('rudder_left', 'rudder_right')} steer  ·  "
                f"{self._keys('nose_up')} at {lift_off_kt:.0f} kt to lift off"
            )
        throttle = f"{self._keys('throttle_up', 'throttle_down')} throttle  ·  "
        return (
            f"{self._keys('nose_up', 'nose_down')} pitch  ·  "
            f"{self._keys('roll_left', 'roll_right')} roll  ·  "
            f"{throttle * bool(self.play.flight.aircraft.file.engine)}"
            f"{self._keys('camera')} camera"
        )

    def _draw(self, snapshot: Snapshot, view: View) -> None:
        play, canvas = self.play, self._display.canvas
        self._display.begin(self._window.size_px)
        self.picture.draw_scene(snapshot, view)
        self.picture.draw_hud(
            snapshot, view, play.roll_rates_rad_s, play.physics_touched, play.pilot.brakes.parked
        )
        panels.draw_corner_hint(canvas, f"{self._keys('help')}  help")
        if self._notice_s > 0:
            panels.draw_notice(canvas, self._notice, 2 * self._notice_s)
        if self._file_error:
            panels.draw_file_error(canvas, self._file_error)
        self.buttons = []
        if self.helping:
            self._draw_help()
        elif not self.flying:
            self._draw_dialog()
        self._display.finish()

    def _draw_help(self) -> None:
        joystick = self.devices.has_plain_joystick and not self.devices.has_gamepad
        panels.draw_help(
            self._display.canvas,
            help_rows(self.devices.bindings, joystick),
            "joystick" if joystick else "gamepad",
            f"Drag to look around; scroll to zoom. {self._keys('help')} closes this.",
        )

    def _draw_dialog(self) -> None:
        flight = self.play.flight
        labels: dict[Action, str] = {"restart": "Restart", "help": "Help", "back": "Quit"}
        if flight.ending is None:
            title, message, labels = "Paused", "", {"pause": "Resume", **labels}
        else:
            title, message = flight.ending.title, flight.ending.message
            if flight.ending.by_rate:
                message += (
                    f" Press {self._keys('rate_up')} for a higher rate or "
                    f"{self._keys('stepping')} for better stepping, then restart."
                )
        choices = [
            panels.Choice(action, text, self._keys(action)) for action, text in labels.items()
        ]
        self.buttons = panels.draw_dialog(
            self._display.canvas, title, message, choices, self._pointer
        )
