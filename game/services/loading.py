"""Getting a flight ready behind a progress screen."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, Generic, TypeVar

import numpy as np
import pygame

from game.services.display import Display
from game.services.first_start import jobs_for, share_out
from game.services.window import Window
from game.sim.scenario import Scenario
from game.ui.progress import draw_progress

if TYPE_CHECKING:
    from game.sim.simulation import Simulation

T = TypeVar("T")
Crew = Callable[["Simulation"], None]  # it seats the pilots, and may add traffic

_FIRST_START_S, _USUAL_S = 12.0, 1.0  # roughly, for the progress bar
_SLOW_AFTER_S = 4.0


class _Loader(threading.Thread, Generic[T]):
    def __init__(self, task: Callable[["_Loader[T]"], T], doing: str) -> None:
        super().__init__(daemon=True)
        self.outcome: Future[T] = Future()
        self.doing, self.expected_s, self._task = doing, _USUAL_S, task

    def run(self) -> None:
        try:
            self.outcome.set_result(self._task(self))
        except Exception as error:  # raised again on the main thread
            self.outcome.set_exception(error)

    def share_after(self, elapsed_s: float) -> float:
        """It is a guess, which slows as it nears the end."""
        return 1 - math.exp(-2.0 * elapsed_s / self.expected_s)


def _ready(scenario: Scenario) -> "Simulation":
    """Each kernel takes a moment on its first call, which would otherwise fall in flight."""
    from game.physics.ground import clearance
    from game.physics.scenery import list_trees
    from game.physics.wind import wind_at
    from game.render.resources.cumulus import Cumulus
    from game.sim.simulation import Simulation  # importing numba takes a while too

    sim = Simulation(scenario)
    sim.player.advance(0.0, 0, 0.0)
    list_trees(sim.environment, 0, 0, 0, np.empty((0, 4)))
    clearance(sim.environment, (0.0, 0.0, 0.0))
    wind_at(sim.environment, (0.0, 0.0, 0.0), 0.0)
    if len(sim.environment.convection):
        clouds = Cumulus(sim.scenario.file.weather, sim.environment)
        clouds.heaps_near(np.zeros(2), 0.0, 1.0)
        clouds.drawn(0.0, np.zeros(2))
    return sim


def still_loading() -> bool:
    return any(isinstance(each, _Loader) for each in threading.enumerate())


def show_progress(window: Window, display: Display, stage: str, share: float, note: str) -> None:
    display.begin(window.size_px)
    draw_progress(display.canvas, stage, share, note)
    display.finish()
    window.show_frame()


def load_flight(
    window: Window,
    display: Display,
    scenario: Scenario,
    quiet_s: float = 0.0,
    crew: Crew | None = None,
    meanwhile: Callable[[], object] = lambda: None,
) -> "Simulation":
    """The progress screen shows only after `quiet_s`. `meanwhile` mustn't call a kernel."""

    def load(loader: _Loader["Simulation"]) -> "Simulation":
        if jobs := jobs_for(scenario.world):
            loader.doing = "Making the world" if "world" in jobs[0] else "Compiling the physics"
            loader.expected_s = _FIRST_START_S
        helpers = share_out(jobs)
        meanwhile()
        for helper in helpers:
            helper.join()
        loader.doing = "Getting ready"
        sim = _ready(scenario)
        if crew:
            crew(sim)
        return sim

    return _watch(window, display, _Loader(load, "Getting ready"), quiet_s)


def wait_for(
    window: Window, display: Display, task: Callable[[], T], doing: str, quiet_s: float
) -> T:
    """Any other task that may be long, and calls no OpenGL."""
    return _watch(window, display, _Loader(lambda _: task(), doing), quiet_s)


def _watch(window: Window, display: Display, loader: _Loader[T], quiet_s: float) -> T:
    start_s = time.perf_counter()
    loader.start()
    loader.join(quiet_s)
    while loader.is_alive():
        # Other events stay queued, so a key that is already held counts in the first frame.
        if pygame.event.get((pygame.QUIT, pygame.WINDOWCLOSE)):
            raise SystemExit(0)
        elapsed_s = time.perf_counter() - start_s
        note = "This is slow only the first time." if elapsed_s > _SLOW_AFTER_S else ""
        show_progress(window, display, loader.doing, loader.share_after(elapsed_s), note)
        loader.join(0.1)
    return loader.outcome.result(0)
