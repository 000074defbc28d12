"""The game, run a frame at a time with no display."""

from contextlib import ExitStack
from unittest.mock import patch

import numpy as np
import pygame

from game.app.app import App
from game.controls.sdl import key_positions, library
from game.errors import UserError
from game.pilots.crew import seat_pilots
from game.play.play import Play
from game.render.gl import GL, not_drawing
from game.render.quality import PRESETS
from game.render.scene import Scene
from game.screens.destinations import ToTitle
from game.screens.flight import FlightScreen
from game.services.display import Display
from game.services.settings import settings_store
from game.services.window import open_window
from game.view.camera import View
from tests.support import missing
from tests.support.flying import simulation_of


class UnseenScene:
    """It stands in for the 3D picture, and notes what that is to show."""

    brightness, hour_shift_h, warming_up = 1.0, 0.0, False

    def show(self, sim, meshes, quality):
        self.shown = sim, meshes

    def set_quality(self, quality):
        pass

    def draw(self, *_):
        pass


class OffscreenGame:
    """In flight with no assists or, with `menu`, as a player finds it.

    Unless it is `drawn`, it draws nothing until a test first looks at its picture.
    """

    def __init__(self, size=(320, 200), quality="low", menu=False, drawn=True, **scenario):
        try:
            self.window = open_window(size)
        except UserError as error:
            missing(f"no OpenGL without a display: {error}")
        self.display, problems = Display(PRESETS[quality], offscreen=True), []
        self.drawn, self._unseen = drawn, ExitStack()
        with patch("game.services.stage.Scene", Scene if drawn else UnseenScene):
            self.app = App(self.window, self.display, settings_store(problems.append), quality)
        for problem in problems:
            self.app.stage.notices.tell(problem)
        if not drawn:
            self._unseen.enter_context(not_drawing())
            self._unseen.enter_context(patch.object(self.display.overlay, "draw", lambda *_: None))
        try:
            if menu:
                self.go(ToTitle())
            else:
                self.app.preferences.assists_override = "none"
                self.fly(simulation_of(**scenario))
            self.run(0)
        except BaseException:
            self.close()  # or its sound's thread would crash a later test
            raise

    @property
    def screen(self):
        return self.app.router.screen

    @property
    def play(self):
        return self.screen.play

    @property
    def sim(self):
        return self.screen.sim

    @property
    def controls(self):
        return self.play.controls

    @property
    def words(self):
        return " ".join(each.strip() for each in self.display.canvas.words)

    @property
    def page(self):
        return self.screen.menu.pages[-1].title if self.screen.menu else None

    def go(self, destination):
        self.app.router.open(destination)

    def fly(self, sim):
        """With only the traffic that its scenario names."""
        seat_pilots(sim)
        app = self.app
        app.router.close()
        app.router.screen = FlightScreen(
            app.stage, app.inputs, app.preferences, app.archive, Play(sim)
        )

    def start_drawing(self):
        if not self.drawn:
            self.drawn, stage, unseen = True, self.app.stage, self.screen.picture.scene
            self._unseen.close()
            self.screen.picture.scene = stage._scene = scene = Scene()
            scene.hour_shift_h = unseen.hour_shift_h
            scene.show(*unseen.shown, self.display.quality)
            self.run(0)

    def pixels(self):
        self.start_drawing()
        return self.display.target.read().astype(int)

    def run(self, duration_s, fps=10):
        for frame_s in [1 / fps] * round(duration_s * fps) or [0.0]:
            self.app.frame(pygame.event.get(), frame_s)
        assert GL.glGetError() == GL.GL_NO_ERROR

    def post(self, kind, **fields):
        self.app.frame([pygame.event.Event(kind, **fields)], 0.0)

    def key(self, name, down):
        self.post(pygame.KEYDOWN if down else pygame.KEYUP, scancode=key_positions()[name])

    def tap(self, *names):
        for name in names:
            code = key_positions()[name]
            self.app.frame(
                [
                    pygame.event.Event(kind, scancode=code)
                    for kind in (pygame.KEYDOWN, pygame.KEYUP)
                ],
                0.0,
            )

    def pick(self, *labels, down=None, choose=None):
        """Walk to each row in turn and choose it, by default with keys and the shorter way."""
        for label in labels:
            menu = self.screen.menu
            rows = [item.label for item in menu.items()]
            wanted = next(index for index, row in enumerate(rows) if label in row)
            below = (wanted - menu.pages[-1].focus) % len(rows)
            if not down and 2 * below > len(rows):
                self.tap(*["Up"] * (len(rows) - below))
            else:
                for _ in range(below):
                    (down or (lambda: self.tap("Down")))()
            assert menu.pages[-1].focus == wanted
            (choose or (lambda: self.tap("Return")))()

    def close(self):
        self._unseen.close()
        if pygame.display.get_init():
            self.app.close()
            self.window.close()
            library().SDL_Quit()  # or virtual devices stay plugged in


def scene_from(running, position_m, forward, fov_deg=50.0, near_m=0.07, size=(320, 200)):
    forward = np.divide(forward, np.linalg.norm(forward))
    up = np.cross(np.cross(forward, (1e-3, 0, -1)), forward)
    view = View(np.array(position_m, float), forward, up / np.linalg.norm(up), fov_deg, near_m)
    running.start_drawing()
    running.display.begin(size)
    running.screen.picture.draw_scene(running.play.frame(), view)
    running.display.finish()
    return running.pixels()
