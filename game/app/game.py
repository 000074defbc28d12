"""The game from start to finish."""

import time
from contextlib import AbstractContextManager, closing
from typing import TYPE_CHECKING, Literal, TextIO

import pygame

from game.app.display import Display
from game.app.loading import load_flight
from game.app.window import Size, Window, open_window
from game.choices import QualityName
from game.controls.bindings import load_bindings
from game.flight.log import CsvLog
from game.flight.scenario import Scenario
from game.render.gl import is_software
from game.render.quality import PRESETS, Governor

if TYPE_CHECKING:
    from game.app.flight_screen import FlightScreen
    from game.app.room import Room

# Vsync stops holding the rate down while a window is covered, so there is a cap with it too.
_FPS_WITH_VSYNC, _FPS_WITHOUT_VSYNC, _FPS_MINIMIZED = 400, 120, 20


def run_game(
    scenario: Scenario,
    size: Size | None,
    quality: QualityName | None,
    log: AbstractContextManager[TextIO | None],
    room: Literal["flight", "lab", "hangar"] = "flight",
) -> None:
    """`log` is opened last, so that a failed start leaves an older log alone."""
    bindings = load_bindings()
    window = open_window(size)
    try:
        # With no choice made, the first guess is corrected as frames are timed.
        governor = None if quality else Governor("low" if is_software() else "high")
        display = Display(PRESETS[governor.name if governor else quality or "low"])
        flight = load_flight(window, display, scenario)
        # These import numba, which the progress screen mustn't wait for.
        from game.app.flight_screen import FlightScreen
        from game.app.hangar import Hangar
        from game.app.lab import Lab
        from game.app.play import Play

        with log as stream:
            if room == "flight":
                play = Play(flight, CsvLog(stream) if stream else None)
                screen: FlightScreen | Room = FlightScreen(window, display, play, bindings)
            else:
                screen = (Lab if room == "lab" else Hangar)(window, display, flight, bindings)
            with closing(screen):
                _loop(window, screen, governor)
    finally:
        window.close()


def _loop(window: Window, screen: "FlightScreen | Room", governor: Governor | None) -> None:
    # The driver compiles its shaders in the first frame, which stays off the flight's clock.
    screen.frame(pygame.event.get(), 0.0)
    window.show_frame()
    most_fps = _FPS_WITH_VSYNC if window.vsync else _FPS_WITHOUT_VSYNC
    limiter, last_s = pygame.Clock(), time.perf_counter()
    while not screen.finished:
        limiter.tick(_FPS_MINIMIZED if screen.minimized else most_fps)
        now_s = time.perf_counter()
        screen.frame(pygame.event.get(), now_s - last_s)
        if not screen.minimized:
            window.show_frame()
            if governor and governor.watch(time.perf_counter() - now_s):
                screen.picture.set_quality(PRESETS[governor.name])
        last_s = now_s
