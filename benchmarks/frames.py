"""Frames on `low` at 960x540, over the route of `chandelle bench`.

xvfb-run ./chandelle --dev python benchmarks/frames.py [PYTHON]

PYTHON is that of an environment with another version of the game. The two fly each leg by turns.
ROUNDS=1 in the environment makes it shorter.
"""

import contextlib
import json
import os
import subprocess
import sys
import tempfile

import numpy as np

LEGS = ("final", "cockpit", "forest", "bridge")
ROUNDS = int(os.getenv("ROUNDS", "3"))

# It flies each leg that it is told, and answers with each frame's time by the clock and the
# processors' time for all of them. Every version has these names.
CHILD = """
import json, sys, time
from game.app import bench

with bench.bare_app((960, 540), "low") as (app, _):
    simulation, frame, busy_s = type(bench.cruising_trainer()), app.frame, []
    app.frame = lambda *given: busy_s.append(time.process_time()) or frame(*given)
    for leg in sys.stdin:
        path = bench.CONFIGS / "scenarios" / f"show-{leg.strip()}.toml"
        times_ms = bench._fly(app, simulation(bench.load_scenario(str(path))), True)
        busy_ms = 1000 * (time.process_time() - busy_s[-len(times_ms)])
        print(json.dumps([times_ms, busy_ms]), flush=True)
"""


def fly(game, leg):
    print(leg, file=game.stdin, flush=True)
    return json.loads(game.stdout.readline())


def figures(flights):
    """The median frame, the 99th percentile, and the processors' mean time for a frame."""
    times_ms = np.concatenate([times_ms for times_ms, _ in flights])
    busy_ms = sum(busy_ms for _, busy_ms in flights) / len(times_ms)
    return np.median(times_ms), np.percentile(times_ms, 99), busy_ms


def main():
    pythons = [sys.executable, *sys.argv[1:]]
    flown = [{leg: [] for leg in LEGS} for _ in pythons]
    with contextlib.ExitStack() as stack:
        games = []
        for python in pythons:
            home = stack.enter_context(tempfile.TemporaryDirectory())
            variables = os.environ | {"CHANDELLE_HOME": home, "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            game = subprocess.Popen([python, "-P", "-c", CHILD], env=variables, **pipes)
            games.append(stack.enter_context(game))
            fly(game, LEGS[0])  # so that none is still loading while another is timed
        for leg in LEGS * ROUNDS:
            for game, flights in zip(games, flown, strict=True):
                flights[leg].append(fly(game, leg))
    medians_ms = []
    for python, flights in zip(pythons, flown, strict=True):
        print(python)
        route = [flight for each in flights.values() for flight in each]
        for name, each in (*flights.items(), ("the route", route)):
            median_ms, slow_ms, busy_ms = figures(each)
            print(
                f"  {name:10}{1000 / median_ms:5.1f} fps, 99th percentile "
                f"{slow_ms / median_ms:.2f} times the median, {busy_ms:.1f} ms of processor time"
            )
        medians_ms.append(median_ms)
    for python, median_ms in zip(pythons[1:], medians_ms[1:], strict=True):
        print(f"{median_ms / medians_ms[0]:.2f} times the frame rate of {python}")


if __name__ == "__main__":
    main()
