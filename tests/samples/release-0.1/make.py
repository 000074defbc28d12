"""Writes home.zip. It needs version 0.1, whose checkout must be the present folder."""

import contextlib
import io
import json
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE, HOME = Path(__file__).resolve().parent, Path(tempfile.mkdtemp())
os.environ.update(CHANDELLE_HOME=str(HOME), SDL_VIDEODRIVER="offscreen", SDL_AUDIODRIVER="dummy")
sys.path.insert(0, str(Path.cwd()))

SPRINT = """aircraft = "old-trainer"
world = "old-flat"
medals = { bronze = 9, silver = 4.5, gold = 1 }
start = { altitude_m = 100, airspeed_m_s = 50 }
goal = [{ gate = { north_m = 200, east_m = 0, altitude_m = 100 } }]
"""
DASH = """aircraft = "mine"
duration_s = 0.5
input = [{ at_s = 0.25, throttle = 1 }]
"""


def printed(run, *arguments):
    with contextlib.redirect_stdout(text := io.StringIO()):
        run(*arguments)
    return text.getvalue()


def copy_the_shipped_files(main):
    main(["new", "mine"])
    for path in sorted(Path("configs").glob("*/*.toml")):
        if path.parent.name == "aircraft":
            main(["new", f"old-{path.stem}", "--from", path.stem])
            continue
        text = re.sub(r'(?m)^(aircraft|world) = "', r'\1 = "old-', path.read_text("utf-8"))
        (HOME / path.parent.name).mkdir(exist_ok=True)
        (HOME / path.parent.name / f"old-{path.name}").write_text(text, "utf-8")
    shutil.copy("configs/controls.toml", HOME / "shipped-controls.toml")
    (HOME / "challenges/sprint.toml").write_text(SPRINT, "utf-8")
    (HOME / "scenarios/dash.toml").write_text(DASH, "utf-8")


def play():
    from game.play.challenge import load_challenge

    from game.controls.devices import Press
    from game.files.folders import named_files
    from tests.support.pads import FLIGHT_STICK, VirtualDevice
    from tests.support.screen import OffscreenGame

    running = OffscreenGame((64, 40))
    app = running.app
    app.attempt(load_challenge("sprint"))
    running.run(5, fps=4)
    app.shelf.keep(running.screen.replay())
    app.shelf.wait()
    next((HOME / "replays").glob("*.replay")).rename(HOME / "replays/sprint.replay")
    VirtualDevice(name="Pad"), VirtualDevice(FLIGHT_STICK, axes=8, name="Stick")
    running.run(0)
    pad, stick = app.devices.connected
    for action, device, control in (
        ("smoke", None, "7"),
        ("camera", None, "F2"),
        ("gear", None, "Z"),
        ("smoke", pad, "a"),
        ("gear", stick, 9),
    ):
        app.rebinder.bind_button(action, Press(device, control, True))
    app.rebinder.set_axis(stick, "rudder", axis=5, invert=True, low=-0.8, center=0.1, high=0.9)
    app.rebinder.set_axis(pad, "elevator", expo=0.2)
    app.set(**app.settings.model_dump() | {"units": "metric", "aircraft": "mine", "volume": 0.1})
    courses = {}
    for kind in ("challenge", "lesson"):
        for name in sorted(named_files(kind)):
            challenge = load_challenge(name, kind)
            medals = challenge.file.medals
            app.records.submit(challenge, medals.silver if medals else 60.0, "some", "2026-12-25")
            courses[f"{kind} {name}"] = app.records.best(challenge)
    bindings = {
        "keys": dict(app.devices.bindings.keys),
        "buttons": [dict(each.buttons) for each in (pad, stick)],
        "axes": [
            {role: it.model_dump() for role, it in each.axes.items()} for each in (pad, stick)
        ],
    }
    running.close()
    return {"bests": courses, "bindings": bindings}


def commit_in_use():
    import game

    ask = ["git", "describe", "--always", "--dirty", "--abbrev=7"]
    return subprocess.check_output(ask, cwd=Path(game.__file__).parent, text=True).strip()


def make():
    from game.cli.main import _parser, main

    printed(copy_the_shipped_files, main)
    said = play() | {"script": json.loads(printed(runpy.run_path, str(HERE / "script.py")))}
    said |= {"commit": commit_in_use(), "options": {}, "printed": {}}
    for line in (HERE / "commands.txt").read_text("utf-8").splitlines():
        words = shlex.split(line)
        if not line.startswith("--"):
            said["options"][line] = vars(_parser().parse_args(words))
        piped = words[0] in ("sim", "export") and not {"-o", "--output"} & set(words)
        if piped or words[0] == "schema" or "--json" in words:
            said["printed"][line] = printed(main, words)
            os.environ["CHANDELLE_HOME"] = str(HOME)  # which `bench` moves
    (HOME / "said.json").write_text(json.dumps(said), "utf-8")
    (HOME / ".lock").unlink(missing_ok=True)
    shutil.make_archive(str(HERE / "home"), "zip", HOME)


make()
