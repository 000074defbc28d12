"""The running game: it makes the services, and runs each frame of the present screen."""

from collections.abc import Collection

import pygame

from game.app.events import Events
from game.app.memory import sweep_after_a_flight
from game.app.router import Router
from game.audio.cues import Cues
from game.choices import QualityName
from game.controls.bindings import Action
from game.controls.labels import actions_in
from game.files.saving import Store
from game.render.studio import studio_quality
from game.services.archive import Archive
from game.services.display import Display
from game.services.inputs import Inputs
from game.services.picture import Picture
from game.services.settings import Preferences, Settings
from game.services.stage import Stage
from game.services.window import Window
from game.ui import panels
from game.units import UNITS


class App:
    def __init__(
        self, window: Window, display: Display, store: Store[Settings], quality: QualityName | None
    ) -> None:
        """A `quality` from the command line holds until the player chooses another."""
        self.stage = stage = Stage(window, display, quality or store.value.graphics)
        store.tell = stage.notices.tell
        self.inputs, self.archive = Inputs(stage.notices), Archive(stage.notices)
        self.preferences = Preferences(store, self._apply_settings)
        self.router = Router(stage, self.inputs, self.preferences, self.archive)
        self.events = Events(self.router, stage, self.inputs, self.preferences)
        self._hints_for: object = None
        self._apply_settings(())
        self._shown: Picture | None = None

    def _apply_settings(self, changed: Collection[str]) -> None:
        settings, labels = self.preferences.settings, self.inputs.labels
        self.stage.window.set_full_screen(settings.full_screen)
        self.stage.speaker.volume = settings.volume
        labels.units, labels.inverted = UNITS[settings.units], settings.invert_pitch
        tracker = self.inputs.head_tracker
        tracker.inverted = settings.head_inverted
        tracker.listen(settings.head_tracking_port if settings.head_tracking else None)
        if "graphics" in changed:
            self.stage.set_graphics(settings.graphics)

    def time_frame(self, frame_s: float) -> None:
        """A compositor holds back the frames of a covered window, and doesn't say so."""
        screen = self.router.screen
        if self.events.focused and not (screen.indoors or screen.picture.scene.warming_up):
            self.stage.time_frame(frame_s)

    def frame(self, events: list[pygame.event.Event], frame_s: float) -> None:
        self.events.take(events, frame_s)
        stage, screen = self.stage, self.router.screen
        last, self._shown = self._shown, screen.picture
        if last and last is not screen.picture:
            del last
            sweep_after_a_flight()
        stage.window.catch_mouse(screen.aiming)
        if self.events.minimized:
            stage.speaker.hear(Cues())
            return
        camera = screen.picture.camera
        camera.field_of_view_deg = self.preferences.settings.field_of_view_deg
        camera.head.tracked = self.inputs.head_tracker.poll(frame_s)
        for vehicle in screen.sim.vehicles:
            vehicle.units = self.inputs.labels.units
        stage.display.begin(
            stage.window.size_px, studio_quality(screen.restless) if screen.indoors else None
        )
        screen.run(frame_s)
        if not screen.bare:
            self._draw_over(min(frame_s, 0.25))
        stage.display.finish()
        if stage.wants_screenshot:
            stage.wants_screenshot = False
            stage.speaker.play("shutter")
            self.archive.keep_screenshot(stage.display.target.read())

    def _draw_over(self, frame_s: float) -> None:
        canvas, screen, labels = self.stage.canvas, self.router.screen, self.inputs.labels
        if screen.menu:
            screen.menu.draw(canvas, labels)
            self._hints_for = None  # keys may be bound afresh
        elif not screen.menu_keys:
            self.events.corner = {}
        else:
            words, actions = self._corner_hints()
            boxes = panels.draw_corner_button(canvas, words)
            self.events.corner = dict(zip(actions, boxes, strict=True))
        hud_size = self.preferences.settings.hud_size
        self.stage.notices.draw(canvas, labels, frame_s, hud_size, bool(screen.menu))

    def _corner_hints(self) -> tuple[str, list[Action]]:
        devices = self.inputs.devices
        opener = "{pause}" if devices.in_hand else self.router.screen.menu_keys
        if (key := (opener, devices.in_hand, *devices.connected)) != self._hints_for:
            self._hints_for = key
            self._hints = self.inputs.labels.fill(f"{opener} menu"), actions_in(opener)
        return self._hints

    def close(self) -> None:
        self.router.close()
        self.stage.speaker.close()
        self.inputs.devices.close()
        self.inputs.head_tracker.close()
        self.archive.close()
