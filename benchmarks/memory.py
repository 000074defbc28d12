"""Memory over an hour of career jobs, in the game itself on `low`. For Linux.

xvfb-run ./chandelle --dev python -m benchmarks.memory [MINUTES]

The built-in pilot flies each job from the board, and the career changes aircraft and worlds between
them. Most frames are stepped but not drawn, so that it takes minutes.
"""

import gc
import itertools
import os
import sys
import tempfile
from pathlib import Path

from game.app import game
from game.app.memory import peak_rss_mb
from game.career.licences import LICENCES
from game.missions.demonstration.pilot import DemonstrationPilot
from game.render.gl import GL
from game.screens.destinations import ToTitle
from game.sim.free_flight import title_scenario

FRAME_S, DRAWN_EVERY_S = 0.25, 5.0
WORLDS = "hills", "hills", "islands", "islands"
FLEET = "trainer", "cub", "twin"


def show(app, frames=1):
    for _ in range(frames):
        app.frame([], FRAME_S)
        app.stage.window.show_frame()


def pick(app, is_wanted, number=0):
    """Of the menu's items that are wanted, counting round and round."""
    items = [each for each in app.router.screen.menu.items() if is_wanted(each)]
    items[number % len(items)].choose()
    del items  # they hold the screen
    app.router.follow()
    show(app, 3)


def fly_a_job(app, number):
    """From the title, and back. Returns the job's name, whether it was done, and its seconds."""
    world, aircraft = WORLDS[number % len(WORLDS)], FLEET[number % len(FLEET)]
    app.archive.career.choose(world=world, aircraft=aircraft)
    app.router.open(ToTitle("jobs"))
    show(app, 3)
    pick(app, lambda item: item.card, number)
    pick(app, lambda item: item.label == "Fly")
    play = app.router.screen.play
    play.sim.player.seat(DemonstrationPilot(play.challenge, play.sim, play.sim.player))
    while not play.finished:
        for _ in range(round(DRAWN_EVERY_S / FRAME_S)):
            play.run(FRAME_S)
        show(app)
    show(app, 12)
    done = play.judge.outcome and not play.judge.outcome.failure
    return f"{aircraft}, {world}: {play.challenge.name}", done, play.sim.time_s


def resident_mb():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def gl_objects():
    """Drivers give out low names, and use them again or count on from the last."""
    kinds = GL.glIsBuffer, GL.glIsVertexArray, GL.glIsTexture, GL.glIsFramebuffer, GL.glIsProgram
    return sum(bool(is_one(name)) for is_one in kinds for name in range(1, 20_000))


def fly_jobs(app, until_s):
    passed = {f"lessons/{each.check_ride}": "passed" for each in LICENCES.values()}
    app.archive.career.choose(result=passed, owned=list(FLEET))
    print("Minute     MB   Peak  Python's objects  OpenGL's")
    flown_s, numbers = 0.0, itertools.count()
    while flown_s < until_s:
        name, done, taken_s = fly_a_job(app, next(numbers))
        flown_s += taken_s
        app.archive.wait()
        objects = len(gc.get_objects()) + gc.get_freeze_count()
        figures = f"{resident_mb():6.0f} {peak_rss_mb():6.0f} {objects:17,} {gl_objects():9}"
        print(f"{flown_s / 60:6.0f} {figures}  {name}{'' if done else ' (failed)'}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["CHANDELLE_HOME"] = home
        with game.opened(title_scenario(), (960, 540), "low") as app:
            app.router.open(ToTitle())
            fly_jobs(app, 60 * float(sys.argv[1] if sys.argv[1:] else 60))
