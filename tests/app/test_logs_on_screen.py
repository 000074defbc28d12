import math
import shutil
import threading

import pygame
import pytest

from game.errors import UserError
from game.replay.file import read_replay
from game.replay.igc.reading import read_log
from game.replay.sharing import challenge_in
from game.screens import destinations as to
from game.world import loading
from tests.support import SAMPLES
from tests.support.logs import fix_lines, soaring_flight, write_log, write_place

LOGS = SAMPLES / "logs"


def test_a_dropped_log_plays_over_a_plain_and_is_exported_and_raced(game, home):
    running = game(size=(96, 54))
    lines = fix_lines(soaring_flight(), (47.0, 8.0), 4)
    del lines[200:230]
    running.post(pygame.DROPFILE, file=str(write_log(home / "{rewind}.IGC", lines)))
    running.run(0.5, fps=4)
    screen = running.screen
    assert "chandelle place rewind --at 47.0" in running.words
    assert screen.sim.world.ground_m(screen.frame().snapshot.position_ned_m[:2]) == 500
    here_m = screen.frame().snapshot.position_ned_m
    assert abs(screen.sim.world.runways[0].locate(here_m, math.inf)[1]) < 60  # and not in a wood
    before_s = screen.replay.times_s[
        (screen.replay.times_s[1:] - screen.replay.times_s[:-1]).argmax()
    ]
    screen.time_s = before_s - 0.1
    running.run(0.5, fps=4)
    assert screen.time_s == pytest.approx(before_s + 124.25) and "Skipped 2:04" in running.words

    running.tap("Escape")
    running.pick("Export", "IGC log", "Tacview")
    running.app.archive.wait()
    assert sorted(each.suffix for each in (home / "logs").iterdir()) == [".acmi", ".igc"]
    assert read_log(next((home / "logs").glob("*.igc"))).degrees[0] == pytest.approx(
        screen.replay.log.degrees[0], abs=2e-5
    )
    running.tap("Escape")
    running.pick("Race this log")
    running.run(3, fps=1)
    player, ghost = (each.snapshot for each in running.screen.frame().things)
    assert 0 < abs(ghost.position_ned_m - player.position_ned_m).max() < 30
    assert "to beat" in running.words
    # A friend who is sent the run gets the same course, with none of these files.
    challenge, run = running.play.challenge, running.screen.replay()
    shutil.rmtree(home / "worlds")
    assert challenge_in(run).course == challenge.course


def test_tasks_and_logs_are_reached_from_the_menus(game, home):
    write_place(home / "worlds", "here", (47.0, 8.0))
    shutil.copytree(LOGS, home / "logs")
    (home / "logs" / "empty.cup").write_text("name,code")
    running = game(size=(96, 54), menu=True)
    running.pick("Challenges", "Logs and tasks", "empty")
    assert "empty.cup: holds no task" in running.app.stage.notices.problem
    running.pick("quirks")
    assert [item.label for item in running.screen.menu.items()] == ["Watch", "Race it", "Back"]
    running.tap("Escape")
    running.pick("tasks", "Areas", "Fly")
    assert (running.play.challenge.name, running.sim.world.name) == ("Areas", "here")

    running.post(pygame.DROPFILE, file=str(LOGS / "tasks.cup"))
    running.run(1, fps=2)
    assert "Heimfeld 1 of 4" in running.words
    running.tap("Escape")
    running.pick("This file's tasks", "Heimfeld - Mühle")
    assert len(running.play.judge.goals) == 2


def test_a_stored_run_over_a_plain_goes_on_being_watched(game):
    running = game(size=(96, 54))
    running.go(to.ToReplay(lambda: read_replay(LOGS / "plain.replay")))
    running.run(1, fps=2)
    assert running.sim.world.globe.origin_deg == pytest.approx((47.0125, 8.0183), abs=1e-4)
    assert running.sim.world.heights_m == pytest.approx(500)
    assert running.screen.frame().marks[0].size


@pytest.mark.parametrize("name", ["a.igc", "a.cup"])
def test_progress_shows_while_the_place_of_a_dropped_file_is_built(game, home, monkeypatch, name):
    write_place(home / "worlds", "here", (47.0, 8.0))
    write_log(home / "a.igc", fix_lines(soaring_flight(), (47.0, 8.0), 4))
    shutil.copy(LOGS / "tasks.cup", home / "a.cup")
    running, shown = game(size=(96, 54)), threading.Event()

    def build(*_):
        raise UserError("shown" if shown.wait(20) else "frozen")

    monkeypatch.setattr("game.services.progress.show_progress", lambda *_: shown.set())
    monkeypatch.setattr(loading, "build_world", build)
    running.post(pygame.DROPFILE, file=str(home / name))
    assert running.app.stage.notices.problem == "shown"
