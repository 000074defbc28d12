"""The window and its OpenGL context."""

import contextlib
import os
import sys
import time

import pygame

from game.controls import sdl
from game.errors import UserError
from game.render import gl
from game.render.advice import no_opengl
from game.services.drivers import no_display, quiet_drivers, start_video, surviving_x_errors

Size = tuple[int, int]

_USUAL_SIZE = (1280, 720)
_LONGEST_SILENCE_S = 0.1


class Window:
    def __init__(self, size: Size | None, hidden: bool = False) -> None:
        for attribute, value in (
            (pygame.GL_CONTEXT_MAJOR_VERSION, 3),
            (pygame.GL_CONTEXT_MINOR_VERSION, 3),
            (pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE),
            (pygame.GL_CONTEXT_FLAGS, pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG),
            (pygame.GL_DEPTH_SIZE, 0),  # the scene has its own
        ):
            pygame.display.gl_set_attribute(attribute, value)
        try:
            with quiet_drivers(), surviving_x_errors():
                self._window = pygame.Window(
                    "Chandelle",
                    size or _fitting_size(),
                    opengl=True,
                    resizable=True,
                    allow_high_dpi=True,
                    hidden=hidden,
                )
        except pygame.error as error:
            raise no_opengl(error) from None
        try:
            gl.check_version()
        except UserError:
            self._window.destroy()  # or pygame frees it again after SDL has
            raise
        self._answered_s = time.perf_counter()
        gl.start_afresh(self._keep_answering)
        self._window.set_icon(_icon())
        self.vsync = sdl.ask_for_vsync()
        self._full_screen = self._caught = False

    @property
    def size(self) -> Size:
        """In the units of mouse events."""
        return self._window.size

    @property
    def size_px(self) -> Size:
        return sdl.drawable_size()

    @property
    def refresh_s(self) -> float:
        """Of the slowest screen, or 0 if unknown. With vsync no frame is quicker."""
        return max((1 / hz for hz in pygame.display.get_desktop_refresh_rates() if hz), default=0.0)

    def show_frame(self) -> None:
        self._window.flip()
        self._answered_s = time.perf_counter()

    def _keep_answering(self) -> None:
        """In a long frame, or the desktop would call the game hung. Events stay queued."""
        if time.perf_counter() - self._answered_s > _LONGEST_SILENCE_S:
            pygame.event.pump()
            self._answered_s = time.perf_counter()

    def set_full_screen(self, wanted: bool) -> None:
        with contextlib.suppress(pygame.error):
            if wanted and not self._full_screen:
                self._window.set_fullscreen(desktop=True)
            elif self._full_screen and not wanted:
                self._window.set_windowed()
            self._full_screen = wanted

    def catch_mouse(self, wanted: bool) -> None:
        """Hidden, and free to move for ever."""
        if wanted != self._caught:
            self._caught = wanted
            sdl.set_relative_mouse(wanted)

    def close(self) -> None:
        self._window.destroy()
        pygame.quit()


def open_window(size: Size | None) -> Window:
    # Otherwise a stick that is let go while another window has focus stays deflected.
    os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    # Without this, Windows stretches the window on a scaled screen, and the HUD blurs.
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    for system in ("X11", "WAYLAND"):  # pygame would name it after the script that started it
        os.environ[f"SDL_VIDEO_{system}_WMCLASS"] = "chandelle"
    wanted = os.getenv("SDL_VIDEODRIVER")
    try:
        start_video(wanted)
    except pygame.error as error:
        raise no_display(str(error)) from None
    driver = pygame.display.get_driver()
    # SDL falls back on these without a word.
    if driver == "dummy" or (driver == "offscreen" and wanted != driver):
        raise no_display()
    pygame.key.stop_text_input()  # or an input method swallows the letter keys
    return Window(size)


def open_hidden_window(size: Size = (64, 64)) -> Window:
    """Only for its context. On Linux that needs no display."""
    failures = []
    for driver in ("offscreen", None) if sys.platform == "linux" else (None,):
        try:
            start_video(driver)
            return Window(size, hidden=True)
        except (pygame.error, UserError) as error:
            failures.append(error if isinstance(error, UserError) else no_opengl(error))
            pygame.display.quit()
    raise failures[0]


def _icon() -> pygame.Surface:
    """A paper dart."""
    icon = pygame.Surface((256, 256), pygame.SRCALPHA)
    pygame.draw.rect(icon, "#2a6fc9", icon.get_rect(), border_radius=56)
    pygame.draw.polygon(icon, "#b9cfec", [(216, 44), (104, 148), (112, 204)])
    pygame.draw.polygon(icon, "white", [(216, 44), (32, 124), (88, 144)])
    pygame.draw.polygon(icon, "white", [(216, 44), (116, 156), (180, 188)])
    return pygame.transform.smoothscale(icon, (64, 64))


def _fitting_size() -> Size:
    width, height = next(iter(pygame.display.get_desktop_sizes()), _USUAL_SIZE)
    shrink = min(1.0, 0.9 * width / _USUAL_SIZE[0], 0.85 * height / _USUAL_SIZE[1])
    return round(shrink * _USUAL_SIZE[0]), round(shrink * _USUAL_SIZE[1])


def set_typing(typing: bool) -> None:
    """While it is on, keys make text and repeat."""
    if typing:
        pygame.key.start_text_input()
    else:
        pygame.key.stop_text_input()
    pygame.key.set_repeat(*(400, 40) * typing)
