import itertools

import numpy as np
import pygame
import pytest
from PIL import Image

from game.screens.destinations import ToDesktop
from tests.app.test_menus import Gamepad, Keys, Mouse


def photos(running, home):
    running.app.archive.wait()
    paths = sorted((home / "screenshots").iterdir(), key=lambda path: path.stat().st_mtime_ns)
    return [np.asarray(Image.open(path)).astype(int) for path in paths]


def hold(running, key, duration_s):
    running.key(key, True)
    running.run(duration_s)
    running.key(key, False)


def test_it_pauses_frees_the_camera_and_leaves_the_flight_as_it_was(game):
    running = game(size=(96, 54))
    running.key("Left", True)
    running.run(0.5)
    flight, seen = running.screen, running.screen.picture.follow(running.play.frame(), 0)
    running.tap("6")
    running.key("Left", False)
    camera, held = running.screen.camera, flight.play.controls
    first = camera.view()
    assert np.array([first.position_m, first.forward, first.up]) == pytest.approx(
        np.array([seen.position_m, seen.forward, seen.up])
    )
    hold(running, "S", 0.5)
    assert (camera.view().position_m - seen.position_m) @ seen.forward < -5
    hold(running, "Q", 30)
    assert -camera.view().position_m[2] == pytest.approx(0.3)
    running.tap("F", "]", "6")
    assert (running.screen, flight.picture.scene.hour_shift_h) == (flight, 0)
    assert (running.sim.time_s, running.controls) == (pytest.approx(0.5), held)
    running.run(0.5)
    assert (running.controls.aileron, running.controls.flaps) == (0, 0)


@pytest.mark.drawn
def test_the_picture_has_no_words_and_has_the_chosen_hour(game, home):
    running = game(weather={"time_of_day_h": 17})
    running.tap("6", "H")
    assert running.words == "P menu"
    running.tap("H")
    assert "hour 17:00" in running.words
    running.tap("Space")
    assert not running.words
    running.key("]", True)
    running.run(2.67, fps=3)
    running.key("]", False)
    assert "hour 23:00" in running.words
    running.tap("F12")
    day, night = photos(running, home)
    assert (day.shape, night.mean() < 0.5 * day.mean()) == ((200, 320, 3), True)


@pytest.mark.parametrize("hands", [Keys, Gamepad, Mouse])
def test_any_hands_take_a_picture_in_a_flight_and_in_its_replay(game, home, hands):
    running = game(size=(96, 54))
    hands = hands(running)
    running.run(0.3)
    hands.pause()
    for page in ("Paused", "Trainer"):
        hands.pick("Photo mode")
        running.tap("P") if isinstance(hands, Keys) else hands.pause()
        hands.pick("Take the picture", "Leave photo mode")
        assert running.page.startswith(page)
        if page == "Paused":
            hands.pick("Watch the replay")
            hands.pause()
    assert len(photos(running, home)) == 2


def test_a_drag_or_a_stick_circles_the_aircraft_and_b_leaves_without_dropping_the_rope(game):
    running = game(size=(96, 54), aircraft="glider", start={"runway": "", "launch": "aerotow"})
    pad, aircraft_m = Gamepad(running), running.sim.player.motion.position_ned_m
    running.tap("6")
    views = [running.screen.camera.view()]
    running.post(pygame.MOUSEMOTION, pos=(0, 0), rel=(20, 0), buttons=(1, 0, 0))
    views.append(running.screen.camera.view())
    running.post(pygame.MOUSEWHEEL, y=-4)
    views.append(running.screen.camera.view())
    pad.pad.axis(pygame.CONTROLLER_AXIS_LEFTX, -1)
    running.run(0.5)
    views.append(running.screen.camera.view())
    pad.pad.axis(pygame.CONTROLLER_AXIS_LEFTX, 0)
    for before, view in itertools.pairwise(views):
        assert np.linalg.norm(view.position_m - before.position_m) > 10
        assert view.project(aircraft_m - view.position_m, 1, 1) == pytest.approx(
            before.project(aircraft_m - before.position_m, 1, 1), abs=0.01
        )
    pad.press(pygame.CONTROLLER_BUTTON_DPAD_RIGHT)
    assert "hour 10:15" in running.words
    pad.back()
    running.run(0.2)
    assert (running.screen.flying, running.sim.player.motion.on_tow) == (True, True)


def test_a_flight_is_kept_if_the_window_closes_in_photo_mode(game):
    running = game(menu=True, size=(64, 40))
    running.tap("Return")
    running.run(3.5, fps=4)
    running.tap("6")
    running.go(ToDesktop())
    running.app.router.close()
    assert len(running.app.archive.replays()) == 1
