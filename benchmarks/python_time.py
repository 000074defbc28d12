"""Python's time in a frame on `high`: what would hold a GPU back. It needs Mesa.

./chandelle --dev python benchmarks/python_time.py [PYTHON]

PYTHON is that of an environment with another version of the game, which is measured by turns.

The game flies the bench's route on Mesa's no-op driver, which takes every call as a GPU's driver
would and then draws nothing. So nothing in the game is left out, and no shading is counted.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from itertools import pairwise

LEGS = ("final", "cockpit", "forest", "bridge")
ROUNDS = 8

# It flies each leg that it is sent, and answers with the processor's times at each frame's start.
CHILD = """
import json, sys, time
from game.app import bench
from game.files.folders import CONFIGS
from game.render import gl

with bench.bare_app((960, 540), "high") as (app, _):
    assert gl.renderer() == "NOOP", "this needs Mesa's no-op driver"
    frame, clocks = app.frame, []
    app.frame = lambda *given: (
        clocks.append((time.thread_time(), time.process_time())), frame(*given)
    )
    flight = type(bench.cruising_trainer())
    for leg in sys.stdin:
        path = CONFIGS / "scenarios" / f"show-{leg.strip()}.toml"
        bench._fly(app, flight(bench.load_scenario(str(path))), drawn=True)
        print(json.dumps(clocks[bench._WARM_UP_FRAMES :]), flush=True)
        clocks.clear()
"""


def start(python, home):
    # With a display, each frame would also count a wait for the X server.
    variables = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    variables |= {"GALLIUM_NOOP": "1", "LIBGL_ALWAYS_SOFTWARE": "1", "CHANDELLE_HOME": home}
    variables["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([python, "-c", CHILD], cwd=home, env=variables, **pipes)


def fly(child, leg):
    """Each frame's milliseconds on the main thread, and on all threads."""
    print(leg, file=child.stdin, flush=True)
    clocks = json.loads(child.stdout.readline())
    return [
        (1000 * (after[0] - before[0]), 1000 * (after[1] - before[1]))
        for before, after in pairwise(clocks)
    ]


def figures(frames):
    main_ms, all_ms = zip(*frames, strict=True)
    return [
        statistics.median(main_ms),
        statistics.mean(main_ms),
        statistics.quantiles(main_ms, n=100)[-1],
        statistics.mean(all_ms),
    ]


def main():
    pythons = [sys.executable, *sys.argv[1:2]]
    frames = [{leg: [] for leg in LEGS} for _ in pythons]
    with tempfile.TemporaryDirectory() as home:
        children = [start(python, tempfile.mkdtemp(dir=home)) for python in pythons]
        for child in children:
            fly(child, LEGS[0])  # it waits until both have started
        for leg in LEGS * ROUNDS:
            for child, own in zip(children, frames, strict=True):
                own[leg] += fly(child, leg)
        for child in children:
            child.communicate()
    titles = "median", "mean", "99th centile", "all threads"
    print(f"{'ms a frame':12}" + "".join(f"{title:>22}" for title in titles))
    for name, legs in (*((leg, [leg]) for leg in LEGS), ("the route", LEGS)):
        versions = [figures([each for leg in legs for each in own[leg]]) for own in frames]
        cells = [
            f"{ours:.2f}" + "".join(f" / {other:.2f} = {ours / other:.2f}" for other in others)
            for ours, *others in zip(*versions, strict=True)
        ]
        print(f"{name:12}" + "".join(f"{cell:>22}" for cell in cells))


if __name__ == "__main__":
    main()
