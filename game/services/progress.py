"""Waiting behind the progress screen."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

import pygame

from game.services.display import Display
from game.services.window import Window
from game.ui.progress import draw_progress

T = TypeVar("T")

_SLOW_AFTER_S = 4.0
_FRAME_S = 0.2  # with no GPU, each takes time from the work


class _Worker(threading.Thread, Generic[T]):
    def __init__(self, task: Callable[[], T]) -> None:
        super().__init__(daemon=True)
        self.outcome: Future[T] = Future()
        self._task = task

    def run(self) -> None:
        try:
            self.outcome.set_result(self._task())
        except Exception as error:  # raised again on the main thread
            self.outcome.set_exception(error)


def still_working() -> bool:
    return any(isinstance(each, _Worker) for each in threading.enumerate())


def show_progress(window: Window, display: Display, doing: str, share: float, note: str) -> None:
    display.begin(window.size_px)
    draw_progress(display.canvas, doing, share, note)
    display.finish()
    window.show_frame()


class Progress:
    """One bar, through any number of tasks. It shows only after `quiet_s`."""

    def __init__(self, window: Window, display: Display, doing: str, quiet_s: float) -> None:
        self._window, self._display, self._quiet_s = window, display, quiet_s
        self.doing, self.expected_s = doing, 1.0  # a task may change these
        self._start_s = time.perf_counter()

    def during(self, task: Callable[[], T]) -> T:
        """The task has a thread of its own, so it may call no OpenGL."""
        worker = _Worker(task)
        worker.start()
        worker.join(self._start_s + self._quiet_s - time.perf_counter())
        while worker.is_alive():
            self.show()
            worker.join(_FRAME_S)
        return worker.outcome.result(0)

    def show(self) -> None:
        # Other events stay queued, so a key that is already held counts in the first frame.
        if pygame.event.get((pygame.QUIT, pygame.WINDOWCLOSE)):
            raise SystemExit(0)
        elapsed_s = time.perf_counter() - self._start_s
        share = 1 - math.exp(-2.0 * elapsed_s / self.expected_s)  # a guess, which slows at the end
        note = "This is slow only the first time." if elapsed_s > _SLOW_AFTER_S else ""
        show_progress(self._window, self._display, self.doing, share, note)
