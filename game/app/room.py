"""What the lab and the hangar share."""

import pygame

from game.app.display import Display
from game.app.picture import Picture
from game.app.window import Window
from game.controls.bindings import Action, Bindings
from game.controls.devices import Change, Devices
from game.controls.labels import keys_for
from game.flight.flight import Flight
from game.ui.canvas import DARK, WHITE


class Room:
    def __init__(
        self, window: Window, display: Display, flight: Flight, bindings: Bindings
    ) -> None:
        self.flight, self.picture, self.devices = (
            flight,
            Picture(display, flight),
            Devices(bindings),
        )
        self.finished = self.minimized = False
        self.held: set[Action] = set()
        self._window, self._display = window, display

    def frame(self, events: list[pygame.event.Event], frame_s: float) -> None:
        for event in events:
            self.finished |= event.type in (pygame.QUIT, pygame.WINDOWCLOSE)
            if event.type == pygame.MOUSEMOTION and any(event.buttons):
                height = max(self._window.size[1], 1)
                self.picture.camera.drag(event.rel[0] / height, event.rel[1] / height)
            elif event.type == pygame.MOUSEWHEEL:
                self.picture.camera.zoom(event.y)
            for change in self.devices.translate(event):
                if isinstance(change, Change):
                    (self.held.add if change.down else self.held.discard)(change.action)
                    self.finished |= change == Change("back", True)
                    if change == Change("full_screen", True):
                        self._window.toggle_full_screen()
                    elif change.down:
                        self.act(change.action)
        self._display.begin(self._window.size_px)
        self.run(min(frame_s, 0.25))
        self._display.finish()

    def push(self, less: Action, more: Action) -> float:
        return float(more in self.held) - float(less in self.held)

    def hint(self, *parts: tuple[str, tuple[Action, ...]]) -> None:
        canvas = self._display.canvas
        words = [
            f"{keys_for(self.devices.bindings, *actions)} {meaning}" for meaning, actions in parts
        ]
        canvas.pill(canvas.width / 2, canvas.height - 20, "  ·  ".join(words), 12, WHITE, DARK)

    def close(self) -> None:
        self.devices.close()

    def act(self, action: Action) -> None:
        raise NotImplementedError

    def run(self, frame_s: float) -> None:
        """Move on, and draw."""
        raise NotImplementedError
