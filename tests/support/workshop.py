"""The workshop, worked with the events of a mouse and a keyboard."""

import time

import numpy as np
import pygame

from game.controls.sdl import key_positions
from game.screens.destinations import ToWorkshop
from tests.support.screen import OffscreenGame


class Designer(OffscreenGame):
    def open(self, aircraft="", **more):
        self.go(ToWorkshop(str(aircraft), **more))
        self.settle()

    @property
    def work(self):
        return self.screen.work

    @property
    def file(self):
        return self.work.draft.file

    def settle(self):
        """Until all that is worked out aside has come, and the view is at rest."""
        calm = 0
        while calm < 4:
            self.run(0.25, fps=4)
            calm = 0 if self.screen.busy else calm + 1
            time.sleep(0.15 * self.screen.busy)

    def _px(self, point):
        sizes = zip(point, self.window.size, self.screen.canvas_size, strict=True)
        return tuple(at * most / side for at, most, side in sizes)

    def motion(self, point):
        fields = {"pos": self._px(point), "rel": (0, 0), "buttons": (0, 0, 0)}
        return pygame.event.Event(pygame.MOUSEMOTION, fields)

    def move(self, point):
        self.app.frame([self.motion(point)], 0.0)

    def button(self, point, down, button=1):
        kind = pygame.MOUSEBUTTONDOWN if down else pygame.MOUSEBUTTONUP
        self.post(kind, pos=self._px(point), button=button)

    def drag(self, start, end, button=1):
        self.move(start)
        self.button(start, True, button)
        for share in (0.5, 1):
            self.move(np.add(start, share * np.subtract(end, start)))
        self.button(end, False, button)

    def box_of(self, label):
        """It scrolls to the row with the wheel, if it must."""
        form = self.screen.form
        for _ in range(60):
            spots = [each for each in form.spots if (each.group == "popup") == bool(form.popup)]
            named = (each for each in spots if each.row.label.startswith(label))
            spot = min(
                named, key=lambda each: (each.row.look == "heading", each.row.label != label)
            )
            if spot.box:
                return spot.box
            seen = next(each for each in spots if each.group == spot.group and each.box)
            self.move((seen.box.x + 9, seen.box.y + 9))
            self.post(pygame.MOUSEWHEEL, y=1 if spots.index(spot) < spots.index(seen) else -1)
        raise AssertionError(f"{label} never came into sight")

    def click(self, *labels):
        for label in labels:
            box = self.box_of(label)
            self.click_at((box.x + 12, box.y + box.height / 2))

    def click_at(self, point):
        self.move(point)
        at = {"pos": self._px(point), "button": 1}
        self.post(pygame.MOUSEBUTTONDOWN, **at)
        self.post(pygame.MOUSEBUTTONUP, **at)

    def stroke(self, name, mod=0):
        key, code = pygame.key.key_code(name), key_positions()[name]
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            self.post(kind, key=key, scancode=code, mod=mod)

    def type_in(self, label, text):
        self.click(label)
        self.post(pygame.TEXTINPUT, text=text)
        self.stroke("Return")

    def place_of(self, at_m):
        return tuple(self.work.view.project(np.array(at_m, float))[:2])

    def drag_handle(self, name, by_m):
        at_m = next(each.at_m for each in self.screen.viewport.handles() if name in each.name)
        self.drag(self.place_of(at_m), self.place_of(at_m + by_m))

    def value(self, label):
        return next(each.row.value for each in self.screen.form.spots if each.row.label == label)
