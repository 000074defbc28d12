import json
import subprocess
import sys
from pkgutil import resolve_name

import pygame
import pytest
from PIL import Image

from game.files.folders import cache_folder, find
from game.physics.compiler import folders
from game.physics.step import advance
from game.render import gl
from game.render.scene import Scene
from game.screens.destinations import ToFreeFlight
from game.services import first_start, window
from game.services.loading import stand_in_for
from game.services.progress import Progress
from game.sim.free_flight import free_flight
from game.sim.simulation import Simulation
from game.world.finding import read_world
from game.world.loading import load_world

DENSITY = "game.physics.air:density_at"


def finish(jobs):
    helpers = first_start.Helpers(jobs)
    helpers.wait_for_the_picture()
    helpers.wait()


def test_what_a_helper_compiles_is_what_the_game_looks_for(monkeypatch, tmp_path):
    folder = tmp_path / "chandelle" / "kernels" / folders.kernels_folder().name
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(folders, "kernels_folder", lambda: folder)
    flat = read_world(find("world", "flat"))
    before = first_start.jobs_for(flat)
    finish([{"kernel": DENSITY}])
    assert [job for job in before if job not in first_start.jobs_for(flat)] == [{"kernel": DENSITY}]


def test_every_kernel_that_is_linked_to_is_listed():
    listed = [resolve_name(name) for name in first_start.KERNELS]
    assert {callee for each in listed for callee in each.callees} <= set(listed)


def test_a_world_generated_by_a_helper_is_the_one_that_the_game_looks_for(monkeypatch):
    hills = read_world(find("world", "hills"))
    load_world(find("world", "hills"))
    assert not [job for job in first_start.jobs_for(hills) if "world" in job]
    monkeypatch.setattr(first_start, "is_generated", lambda _: False)
    before = {path: path.stat().st_mtime_ns for path in cache_folder().glob("made/worlds/*")}
    finish(first_start.jobs_for(hills)[:1])
    after = {path: path.stat().st_mtime_ns for path in cache_folder().glob("made/worlds/*")}
    assert after.keys() == before.keys()
    assert after != before  # reading one marks it as used


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_helper_that_fails_or_cannot_start_is_no_error(monkeypatch):
    finish([{"kernel": "game.physics.air:missing"}])
    monkeypatch.setattr(sys, "executable", "no-such-python")
    finish([{"kernel": DENSITY}])


@pytest.mark.parametrize("cores", [1, 2, 8])
def test_helpers_do_every_job_once_and_the_picture_waits_for_no_step(monkeypatch, tmp_path, cores):
    """Each of these writes its jobs down, and holds the step back until a file appears."""
    notes, go = tmp_path / "notes", tmp_path / "go"
    script = f"""
import os, sys, time
for line in sys.stdin:
    while "advance" in line and not os.path.exists({str(go)!r}):
        time.sleep(0.01)
    with open({str(notes)!r}, "a") as file:
        file.write(line)
    print(flush=True)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, "-S", "-c", script]
    monkeypatch.setattr(first_start, "_start_helper", lambda: subprocess.Popen(command, 0, **pipes))
    monkeypatch.setattr(first_start, "_cores", lambda: cores)

    def done():
        return sorted(json.loads(line)["kernel"] for line in notes.read_text().splitlines())

    helpers = first_start.Helpers([{"kernel": name} for name in first_start.KERNELS])
    helpers.wait_for_the_picture()
    assert helpers.compile_the_step
    assert DENSITY in done() and "game.physics.step:advance" not in done()
    go.touch()
    helpers.wait()
    assert done() == sorted(first_start.KERNELS)


@pytest.mark.parametrize(
    ("aircraft", "where", "sky"), [("glider", "aerotow", "rain"), ("car", "runway", "usual")]
)
def test_a_rehearsal_takes_no_step_and_leaves_the_flight_no_shader_to_compile(
    game, monkeypatch, aircraft, where, sky
):
    running, scenario = game(size=(96, 54)), free_flight(aircraft, where=where, sky=sky)
    running.start_drawing()
    stage = running.app.stage
    with monkeypatch.context() as without_the_step:
        without_the_step.setitem(vars(advance), "linked", None)
        progress = Progress(stage.window, stage.display, "Waiting", 0.0)
        stage.rehearse(stand_in_for(scenario), progress, lambda: True)
    assert "Waiting" in running.words
    compiled = gl.program.cache_info().currsize
    running.go(ToFreeFlight(lambda: scenario))
    running.run(3)
    assert gl.program.cache_info().currsize == compiled


def test_a_stand_in_hangs_over_the_start_however_far_out_that_is(home):
    Image.new("L", (2, 2), 128).save(home / "land.png")
    terrain = 'terrain = { kind = "heightmap", file = "land.png", width_m = 4000 }'
    (path := home / "far.toml").write_text(f"{terrain}\n[[runway]]\nnorth_m = -1e7")
    for where in ("runway", "air"):
        scenario = free_flight("trainer", str(path), where)
        hung_m, real_m = (
            sim.player.motion.position_ned_m[:2]
            for sim in (stand_in_for(scenario), Simulation(scenario))
        )
        assert hung_m == pytest.approx(real_m, abs=1)


def test_the_window_answers_while_a_scene_is_set_up_and_loses_no_event(game, monkeypatch):
    game()
    answers, pump = [], pygame.event.pump
    monkeypatch.setattr(window, "_LONGEST_SILENCE_S", 0.0)
    monkeypatch.setattr(pygame.event, "pump", lambda: answers.append(pump()))
    pygame.event.post(pygame.Event(pygame.QUIT))
    Scene()
    assert answers
    assert pygame.event.get(pygame.QUIT)
