import numpy as np
import pygame
import pytest

from game.choices import CAMERAS
from game.services.window import Window

HELD_KEYS = [
    ("Down", "elevator", 1),
    ("Up", "elevator", -1),
    ("Right", "aileron", 1),
    ("Left", "aileron", -1),
    ("D", "rudder", 1),
    ("A", "rudder", -1),
    ("W", "throttle", 1),
    ("S", "throttle", -1),
    ("E", "trim", 1),
    ("Q", "trim", -1),
    ("F", "flaps", 1),
]


def test_every_key_works_from_every_camera_and_after_a_restart(game):
    running = game(size=(64, 40))
    for _ in CAMERAS:
        running.tap("C")
        for key, control, sign in HELD_KEYS:
            running.tap("R")
            before = getattr(running.controls, control)
            running.key(key, True)
            running.run(0.2)
            assert sign * (getattr(running.controls, control) - before) > 0.005, key
            running.key(key, False)
            running.run(0.1)


def test_a_key_held_as_focus_is_lost_does_not_stick(game):
    running = game()
    running.key("Left", True)
    running.run(0.3)
    running.post(pygame.WINDOWFOCUSLOST)
    running.run(0.3)
    assert running.controls.aileron == 0


def test_pause_and_help_stop_time(game):
    running = game()
    for key, word in (("P", "Paused"), ("H", "Nose up / down")):
        running.tap(key)
        time_s = running.sim.player.motion.time_s
        running.run(0.3)
        assert word in running.words
        assert running.sim.player.motion.time_s == time_s
        running.tap(key)
        running.run(0.1)
        assert running.sim.player.motion.time_s == pytest.approx(time_s + 0.1)


def test_the_rate_keys_bring_on_jitter_and_t_cures_it(game):
    running = game(aircraft="foamie")
    assert "Hz" not in running.words
    running.tap("[", "[")
    assert "30 Hz  plain jitter" in running.words
    assert "plain jitters below" in running.words
    running.tap("T")
    assert "30 Hz  averaged smooth" in running.words
    rates = []
    for key in "[[[[]]]]]]]":
        running.tap(key)
        rates.append(running.sim.rate_hz)
    assert rates == [15, 10, 5, 5, 10, 15, 30, 60, 120, 240, 240]


def test_a_rate_too_low_to_survive_says_so(game):
    running = game(aircraft="foamie")
    running.tap(*"[[[[[")
    running.key("Left", True)
    running.run(3)
    assert "5 Hz is too low" in running.words
    running.tap("]", "]", "]", "]", "R")
    running.run(1)
    assert not running.sim.player.over


def test_the_hud_shows_the_flight(game):
    running = game(start={"altitude_m": 304.8, "airspeed_m_s": 51.44, "heading_deg": 75})
    words = running.display.canvas.words
    alpha_deg = np.degrees(running.sim.player.motion.alpha_rad)
    assert {"100", "1000", "075°", "1.0 g", f"{alpha_deg:.1f}°", "FLAPS", "TRIM"} <= set(words)


def test_the_warning_shows_and_sounds_before_the_stall(game):
    running = game(size=(64, 40), start={"altitude_m": 900, "airspeed_m_s": 33})
    running.key("S", True)
    running.key("E", True)
    seen = []
    while "STALL" not in running.display.canvas.words and len(seen) < 300:
        seen.append(("STALL WARNING" in running.words, bool(running.app.stage.speaker.cues.horn)))
        running.run(0.1)
    assert 0 < len(seen) < 300
    assert seen[0] == (False, False)
    assert seen[-1] == (True, True)
    assert pygame.mixer.get_busy()


def test_picture_hud_and_mouse_agree_on_a_dense_screen(game, monkeypatch):
    running = game(size=(430, 270))
    for size in ((430, 270), (300, 400)):
        monkeypatch.setattr(Window, "size", size)
        monkeypatch.setattr(Window, "size_px", (2 * size[0], 2 * size[1]))
        running.tap("P")
        pixels, scale = running.pixels(), running.display.canvas.scale
        assert pixels.shape == (2 * size[1], 2 * size[0], 3)
        restart = running.screen.menu.boxes[1]
        x_px, y_px = round((restart.x + 6) * scale), round((restart.y + 8) * scale)
        running.post(pygame.MOUSEMOTION, pos=(x_px / 2, y_px / 2), rel=(0, 0), buttons=(0, 0, 0))
        assert running.pixels()[y_px, x_px].sum() > pixels[y_px, x_px].sum() + 40
        running.post(pygame.MOUSEBUTTONDOWN, pos=(x_px / 2, y_px / 2), button=1)
        assert running.screen.flying


def test_minimizing_pauses_and_the_picture_returns(game, monkeypatch):
    running = game()
    with monkeypatch.context() as patch:
        patch.setattr(Window, "size_px", (0, 0))
        running.run(0.1)
        running.post(pygame.WINDOWMINIMIZED)
    running.post(pygame.WINDOWRESTORED)
    assert "Paused" in running.words
    assert running.pixels().shape == (200, 320, 3)


def test_a_beginner_who_tries_to_stall_is_told_why_it_wont(game):
    running = game(size=(64, 40), start={"altitude_m": 900})
    running.app.preferences.assists_override = "beginner"
    running.key("S", True)
    running.key("Down", True)
    told = []
    for _ in range(12):
        running.run(1, fps=4)
        told.append("won't let it stall" in running.words)
    assert not told[0]
    assert any(told)


def test_in_a_replay_from_the_cockpit_the_bar_is_clear_of_the_dials(game):
    running = game(size=(640, 360))
    running.run(0.5)
    running.tap("P")
    running.pick("Watch the replay")
    running.tap("C")
    canvas, bar = running.display.canvas, running.screen.bar
    assert "cockpit camera" in running.words
    assert bar.y + bar.height < canvas.height / 4


def test_faster_time_ends_as_the_ground_comes_up(game):
    running = game(size=(64, 40), start={"altitude_m": 70, "airspeed_m_s": 35, "engine": False})
    running.tap("=", "=")
    running.run(0.2)
    assert running.screen.pace == 4
    running.run(3)
    assert (running.screen.pace, running.screen.flying) == (1, True)
