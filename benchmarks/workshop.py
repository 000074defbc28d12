"""How soon the workshop answers a drag, in a window with no display.

./chandelle --dev python -m benchmarks.workshop [AIRCRAFT...]
"""

import os
import sys
import tempfile
import time

import numpy as np
import pygame

from game.render import gl
from tests.support.workshop import Designer

FRAME_S, DRAG_S = 1 / 60, 4.0


def frame(shop, frames_s):
    start_s = time.perf_counter()
    shop.app.frame(pygame.event.get(), frames_s[-1] if frames_s else FRAME_S)
    gl.finish()
    frames_s.append(time.perf_counter() - start_s)
    time.sleep(max(FRAME_S - frames_s[-1], 0))


def measure(shop, aircraft):
    """The wing's tip is dragged without a pause. A figure's lag is from the move that it is for."""
    shop.open(aircraft)
    shop.click("Wing")
    survey, moves, lags_s, dragging_s, testing_s = shop.screen.survey, [], [], [], []
    tip = shop.place_of(shop.screen.viewport.handles()[0].at_m)
    shop.button(tip, True)
    start_s, shown = time.perf_counter(), survey.built
    while (now_s := time.perf_counter()) < start_s + DRAG_S:
        pointer = np.add(tip, np.multiply((-15, -8), now_s - start_s))
        pygame.event.post(shop.motion(pointer))
        frame(shop, dragging_s)
        moves.append((shop.file, now_s))
        if survey.built is not shown:
            shown = survey.built
            lags_s.append(time.perf_counter() - next(s for f, s in moves if f is shown.file))
    shop.button(pointer, False)
    start_s = time.perf_counter()
    while shop.screen.busy:
        frame(shop, testing_s)
    print(f"{aircraft}: {len(lags_s) / DRAG_S:.0f} sets of figures a second, ", end="")
    print(f"advice {time.perf_counter() - start_s:.1f} s after letting go")
    for name, times_s in (("lag", lags_s), ("frame, dragging", dragging_s), ("testing", testing_s)):
        print(f"  {name}: {1000 * np.median(times_s):.0f} ms, at most {1000 * max(times_s):.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(CHANDELLE_HOME=home, SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")
        shop = Designer((1280, 720))
        for name in sys.argv[1:] or ["trainer", "glider", "twin", "jumbo"]:
            measure(shop, name)
        shop.close()
