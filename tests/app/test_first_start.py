import sys
from pkgutil import resolve_name

import pygame
import pytest

from game.files.folders import cache_folder, find
from game.physics.compiler import folders
from game.render.scene import Scene
from game.services import first_start, window
from game.world.finding import read_world
from game.world.loading import load_world

DENSITY = "game.physics.air:density_at"


def finish(jobs):
    for thread in first_start.share_out(jobs):
        thread.join()


def test_what_a_helper_compiles_is_what_the_game_looks_for(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    folder = tmp_path / "chandelle" / "kernels" / folders.kernels_folder().name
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


def test_the_window_answers_while_a_scene_is_set_up_and_loses_no_event(game, monkeypatch):
    game()
    answers, pump = [], pygame.event.pump
    monkeypatch.setattr(window, "_LONGEST_SILENCE_S", 0.0)
    monkeypatch.setattr(pygame.event, "pump", lambda: answers.append(pump()))
    pygame.event.post(pygame.Event(pygame.QUIT))
    Scene()
    assert answers
    assert pygame.event.get(pygame.QUIT)
