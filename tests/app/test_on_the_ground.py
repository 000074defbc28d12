import pygame
import pytest

from game.sim.ending import damage_words
from tests.support.flying import data_of
from tests.support.pads import VirtualDevice

ON_RUNWAY = {"size": (64, 40), "start": {"runway": "", "trim": True}}


def held(running, key, duration_s):
    running.key(key, True)
    running.run(duration_s, fps=4)
    words = running.words
    running.key(key, False)
    return words


def speed_m_s(running):
    return running.sim.player.motion.velocity_ned_m_s[0]


def test_throttle_frees_the_parking_brake_and_the_brakes_stop_and_park_it(game):
    running = game(**ON_RUNWAY)
    assert "PARKING BRAKE" in running.words
    held(running, "W", 4)
    assert "PARKING BRAKE" not in running.words
    assert speed_m_s(running) > 3
    held(running, "S", 2)
    assert "LEFT BRAKE" in held(running, ",", 0.5)
    held(running, "Space", 7)
    running.run(2, fps=4)
    assert abs(speed_m_s(running)) < 1e-3
    assert "PARKING BRAKE" in running.words
    running.tap("B")
    running.run(0.2)
    assert running.controls.brake == 0


def test_a_take_off_needs_only_throttle_and_a_pull(game):
    running = game(**ON_RUNWAY)
    held(running, "W", 17)
    held(running, "Down", 0.75)
    running.run(16, fps=4)
    assert running.sim.player.motion.height_m > 10
    assert not running.sim.player.motion.damage


def test_gamepad_buttons_work_brakes_and_gear(game):
    data = data_of("trainer")
    data["wheel"][0] |= {"retract": True, "retract_s": 1}
    running, pad = game(aircraft=data), VirtualDevice()
    running.run(0.1)
    assert "GEAR UP" in running.words
    pad.button(pygame.CONTROLLER_BUTTON_B, True)
    pad.button(pygame.CONTROLLER_BUTTON_A, True)
    pad.axis(2, 1)
    running.run(0.5)
    assert "GEAR MOVING" in running.words
    assert (running.controls.brake_left, running.controls.brake_right) == pytest.approx((0, 1))
    running.run(0.7)
    assert "GEAR DOWN" in running.words


@pytest.mark.parametrize("wheels", [[], [{"position_m": [0, 0, 0.05], "retract": True}]])
def test_a_belly_landing_is_flagged_only_on_an_aircraft_that_has_wheels(game, wheels):
    data = data_of("slope-wing") | {"wheel": wheels}
    running = game(aircraft=data, start={"altitude_m": 1, "airspeed_m_s": 8}, size=(64, 40))
    running.run(6, fps=2)
    assert "Belly scraped" in damage_words(running.sim.player.motion.damage)
    assert ("BELLY SCRAPED" in running.words) == bool(wheels)


def test_the_car_drives_steers_stops_and_reverses_on_the_arrows(game):
    running = game(aircraft="car", size=(64, 40))
    held(running, "Up", 8)
    assert speed_m_s(running) > 20
    held(running, "Right", 1)
    assert 2 < running.sim.player.motion.velocity_ned_m_s[1] < 7
    assert "REVERSE" in held(running, "Down", 8)
    assert speed_m_s(running) < -1
    assert not running.sim.player.over


def test_a_card_follows_a_landing(game):
    start = {"north_m": 600, "east_m": 3, "altitude_m": 1.45, "airspeed_m_s": 0, "trim": False}
    running = game(size=(64, 40), start=start | {"engine": False})
    running.run(4, fps=4)
    assert all(part in running.words for part in ("ft/min", "3.0 m right", "BOUNCES 0", "landing"))


def test_a_tap_starts_the_winch_and_the_keys_fly_the_launch(game):
    running = game(aircraft="glider", size=(64, 40), start={"runway": "", "launch": "winch"})
    running.tap("W")
    running.run(9, fps=4)
    held(running, "Down", 0.75)
    running.run(8, fps=4)
    assert running.sim.player.motion.height_m > 50
    running.tap("Z")
    running.run(0.25, fps=4)
    assert "WINCH" not in running.words
    assert not running.sim.player.motion.damage
