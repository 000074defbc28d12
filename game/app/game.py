"""The game from start to finish."""

import os
import time
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from typing import TYPE_CHECKING

import pygame

from game.app.memory import hurry_the_start, settle_after_start
from game.choices import QualityName
from game.render.quality import PRESETS
from game.services.display import Display
from game.services.loading import Loading
from game.services.progress import still_working
from game.services.settings import settings_store
from game.services.window import Size, open_window
from game.sim.scenario import Scenario

if TYPE_CHECKING:
    from game.app.app import App

# Vsync stops holding the rate down while a window is covered, so there is a cap with it too.
_FPS_WITH_VSYNC, _FPS_WITHOUT_VSYNC, _FPS_MINIMIZED = 400, 120, 20


@contextmanager
def _leaving_promptly() -> Iterator[None]:
    """The compiler can't be interrupted, and may crash if Python shuts down around it."""
    try:
        yield
    except (SystemExit, KeyboardInterrupt) as reason:
        if still_working():
            os._exit(130 if isinstance(reason, KeyboardInterrupt) else 0)
        raise


@contextmanager
def opened(scenario: Scenario, size: Size | None, quality: QualityName | None) -> Iterator["App"]:
    """The game with its first flight loaded, waiting for a screen."""
    hurry_the_start()
    problems: list[str] = []
    store = settings_store(problems.append)
    with _leaving_promptly(), closing(open_window(size)) as window:
        window.set_full_screen(store.value.full_screen)
        display = Display(PRESETS["low"])
        loading = Loading(window, display, scenario)
        # It imports numba, which the progress screen mustn't wait for.
        loading.progress.during(lambda: import_module("game.app.app"))
        from game.app.app import App

        with closing(App(window, display, store, quality)) as app:
            for problem in problems:
                app.stage.notices.tell(problem)
            if stand_in := loading.stand_in():
                app.stage.rehearse(stand_in, loading.progress, lambda: loading.helpers.busy)
            del stand_in  # or it would keep its world for the whole game
            app.router.loaded = loading.flight()
            settle_after_start()
            yield app


def run(app: "App") -> None:
    most_fps = _FPS_WITH_VSYNC if app.stage.window.vsync else _FPS_WITHOUT_VSYNC
    limiter, last_s, shown = pygame.Clock(), time.perf_counter(), None
    while not app.router.finished:
        limiter.tick(_FPS_MINIMIZED if app.events.minimized else most_fps)
        # Held weakly, so that a screen that is left in this frame can be swept away.
        now_s, screen = time.perf_counter(), weakref.ref(app.router.screen)
        app.frame(pygame.event.get(), (now_s - last_s) * (screen == shown))
        if not app.events.minimized:
            app.stage.window.show_frame()
            app.time_frame(time.perf_counter() - now_s)
        # A screen's first frame compiles shaders, which stays off the flight's clock.
        last_s, shown = now_s, screen
