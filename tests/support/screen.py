"""The flight screen, run a frame at a time with no display."""

import pygame

from game.app.display import Display
from game.app.flight_screen import FlightScreen
from game.app.play import Play
from game.app.window import open_window
from game.controls.bindings import load_bindings
from game.controls.sdl import key_positions, library
from game.errors import UserError
from game.render.gl import GL
from game.render.quality import PRESETS
from tests.support import missing
from tests.support.flying import flight_of


class OffscreenGame:
    def __init__(self, size=(320, 200), quality="low", **scenario):
        try:
            self.window = open_window(size)
        except UserError as error:
            missing(f"no OpenGL without a display: {error}")
        self.flight = flight_of(**scenario)
        self.display = Display(PRESETS[quality], offscreen=True)
        self.play = Play(self.flight)
        self.screen = FlightScreen(self.window, self.display, self.play, load_bindings())
        self.run(0)

    @property
    def controls(self):
        return self.play.pilot.controls

    @property
    def words(self):
        return " ".join(self.display.canvas.words)

    def pixels(self):
        return self.display.target.read().astype(int)

    def run(self, duration_s, fps=10):
        for frame_s in [1 / fps] * round(duration_s * fps) or [0.0]:
            self.screen.frame(pygame.event.get(), frame_s)
        assert GL.glGetError() == GL.GL_NO_ERROR

    def post(self, kind, **fields):
        self.screen.frame([pygame.event.Event(kind, **fields)], 0.0)

    def key(self, name, down):
        self.post(pygame.KEYDOWN if down else pygame.KEYUP, scancode=key_positions()[name])

    def tap(self, *names):
        for name in names:
            self.key(name, True)
            self.key(name, False)

    def close(self):
        if pygame.display.get_init():
            self.screen.close()
            self.window.close()
            library().SDL_Quit()  # or virtual devices stay plugged in
