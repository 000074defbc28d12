"""From launch to the first flying frame, with an empty cache and warm, on Linux with a display.

xvfb-run ./chandelle --dev python benchmarks/start.py [PYTHON]

PYTHON is that of an environment with another version of the game, which is measured by turns.
"""

import contextlib
import os
import re
import select
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

FIRST_STARTS, WARM_STARTS = 5, 7
FIGURES = "{:.2f} s, {:.0f} MB, {:.0f} with helpers, silent {:.1f} s, then 30 frames in {:.1f} s"

# The real command. It says when it has shown a frame of flight, and after 30 more tells the longest
# time for which its window went without looking at events, and how long those frames took.
CHILD = """
import os, sys, time
from game.cli.main import main

looks_s = []

class Watch:
    def find_spec(self, name, *_):
        if name == "game.app.app":
            sys.modules["game.app.game"].run = first_frames
        elif hasattr(sys.modules.get("pygame"), "event") and not looks_s:
            looks_s.append(None)
            events = sys.modules["pygame"].event
            events.get, events.pump = noting(events.get), noting(events.pump)

def noting(get):
    return lambda *given, **named: looks_s.append(time.perf_counter()) or get(*given, **named)

def first_frames(app):
    from game.app.memory import peak_rss_mb
    for number in range(31):
        app.frame(sys.modules["pygame"].event.get(), 0.02 * bool(number))
        getattr(app, "stage", app).window.show_frame()
        if not number:
            print(flush=True)
            flying_s = time.perf_counter()
    times_s = [*looks_s[1:], time.perf_counter()]
    gaps_s = [after - before for before, after in zip(times_s, times_s[1:])]
    print(peak_rss_mb(), max(gaps_s), times_s[-1] - flying_s, flush=True)
    os._exit(0)

sys.meta_path.insert(0, Watch())
main(["fly", "--size", "960x540"])
"""


def family_mb(pid):
    """The memory of a process and its helpers, with what they share counted once."""
    with contextlib.suppress(OSError, TypeError):  # one has just ended
        own_kb = re.search(r"Pss:\s*(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1]
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        helpers = [helper for each in lists for helper in each.read_text().split()]
        return int(own_kb) * 1024 / 1e6 + sum(map(family_mb, helpers))
    return 0.0


def launch(python, folder, weighed=False):
    """Seconds, the game's peak memory, that with its helpers', its silence and the 30 frames.

    The helpers count only if they are `weighed`, which takes time from them.
    """
    variables = os.environ | {"CHANDELLE_HOME": folder, "XDG_CACHE_HOME": folder}
    variables.pop("PYTHONDONTWRITEBYTECODE", None)
    start_s, together_mb = time.perf_counter(), 0.0
    command = [python, "-P", "-c", CHILD]
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE) as game:
        while not select.select([game.stdout], [], [], 0.5 if weighed else None)[0]:
            together_mb = max(together_mb, family_mb(game.pid))
        taken_s = time.perf_counter() - start_s
        peak_mb, silent_s, frames_s = map(float, game.stdout.read().split())
    return taken_s, peak_mb, max(together_mb, peak_mb), silent_s, frames_s


def first_start(python, weighed=False):
    with tempfile.TemporaryDirectory() as folder:
        return launch(python, folder, weighed)


def medians(launches):
    return list(map(statistics.median, zip(*launches, strict=True)))


def main():
    pythons = [sys.executable, *sys.argv[1:]]
    firsts = [[first_start(each) for each in pythons] for _ in range(FIRST_STARTS)]
    with contextlib.ExitStack() as stack:
        games = [(each, stack.enter_context(tempfile.TemporaryDirectory())) for each in pythons]
        together_mb = [launch(*game, weighed=True)[2] for game in games]
        warms = [[launch(*game) for game in games] for _ in range(WARM_STARTS)]
    for number, python in enumerate(pythons):
        first, warm = (medians(each[number] for each in rounds) for rounds in (firsts, warms))
        first[2] = together_mb[number]
        print(python)
        print("  First:", FIGURES.format(*first))
        print("  Each: ", *(f"{each[number][0]:.1f}" for each in firsts))
        print("  Warm: ", FIGURES.format(*warm))


if __name__ == "__main__":
    main()
