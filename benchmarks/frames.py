"""Time the showcase scenes in a real window, as the game draws them.

xvfb-run uv run python benchmarks/frames.py [QUALITY [SCENE...]]
"""

import statistics
import sys
import time

import pygame

from game.app.display import Display
from game.app.flight_screen import FlightScreen
from game.app.play import Play
from game.app.window import open_window
from game.controls.bindings import load_bindings
from game.files.folders import named_files
from game.flight.flight import Flight
from game.flight.scenario import load_scenario
from game.flight.script import Script
from game.render.quality import PRESETS


def frames_ms(name, quality):
    window, flight = open_window((960, 540)), Flight(load_scenario(name))
    play, script = Play(flight), Script(flight)
    list(script.fly_to(flight.scenario.file.view.at_s))
    play.pilot.restart(
        script.controls._replace(trim=script.controls.trim + script.controls.elevator)
    )
    screen = FlightScreen(window, Display(PRESETS[quality]), play, load_bindings())
    if flight.scenario.file.view.camera == "cockpit":
        screen.picture.camera.name = "cockpit"
    times_ms = []
    for _ in range(130):
        start_s = time.perf_counter()
        screen.frame(pygame.event.get(), 1 / 60)
        window.show_frame()
        times_ms.append(1000 * (time.perf_counter() - start_s))
    screen.close()
    window.close()
    return sorted(times_ms[10:])


if __name__ == "__main__":
    quality, *names = sys.argv[1:] or ["low"]
    for name in names or [name for name in named_files("scenario") if name.startswith("show-")]:
        times_ms = frames_ms(name, quality)
        median_ms = statistics.median(times_ms)
        print(
            f"{name:14} {1000 / median_ms:4.0f} fps, {median_ms:5.1f} ms, worst {times_ms[-1]:5.1f}"
        )
