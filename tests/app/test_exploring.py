import pygame
import pytest

from tests.app.test_menus import Gamepad

WORLD = """
name = "Yard"
place = [{ name = "Cairn {map}", north_m = 420, radius_m = 20 }, { name = "Tor", east_m = 5000 }]
landmark = [{ kind = "barn" }]
"""


@pytest.fixture
def running(game, tmp_path):
    (tmp_path / "yard.toml").write_text(WORLD)
    start = {"north_m": -40, "altitude_m": 5, "heading_deg": 0}
    return game((172, 108), world=str(tmp_path / "yard.toml"), start=start)


def hold(running, key, duration_s):
    running.key(key, True)
    running.run(duration_s)
    running.key(key, False)


def test_a_stunt_gets_a_banner_and_is_logged_unless_it_was_restarted(running):
    running.run(1.5, fps=4)
    running.tap("R")
    running.run(2.5, fps=4)
    assert running.screen.journal.found(running.sim.world) == set()
    running.run(1, fps=4)
    assert "Through the barn 1 of 1 stunt" in running.words
    assert running.screen.journal.found(running.sim.world) == {"stunt:through the barn"}


def test_a_stunt_that_is_rewound_at_once_must_be_flown_again(running):
    running.run(1.5, fps=4)
    running.screen.rewind(1000)
    running.run(2.5, fps=4)
    assert running.screen.explorer.found == set()
    running.run(1, fps=4)
    assert running.screen.explorer.found == {"stunt:through the barn"}


def test_keys_choose_a_destination_which_clears_on_arrival(running):
    running.tap("M", "M")
    before = running.sim.time_s, running.controls
    hold(running, "W", 0.3)
    running.tap("F", "F", "Space", "Backspace", "Return", "Space", "R", "Escape")
    assert (running.sim.time_s, running.controls) == before
    running.run(0.1)
    assert running.screen.flying and running.controls.flaps == before[1].flaps
    assert "Cairn {map}  ·  45" in running.words
    running.run(5, fps=4)
    assert running.screen.explorer.destination is None
    assert "Arrived: Cairn {map}" in running.words


def test_the_mouse_drags_zooms_about_itself_and_sets_and_clears_any_point(running):
    running.tap("M", "M")
    full, scale = running.screen.full_map, running.display.canvas.scale

    def click(start, end):
        running.post(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
        running.post(pygame.MOUSEMOTION, pos=end, rel=(0, 0), buttons=(1, 0, 0))
        running.post(pygame.MOUSEBUTTONUP, pos=end, button=1)

    held_m = full.sheet.place_m((50 / scale, 30 / scale))
    click((50, 30), (70, 40))
    running.post(pygame.MOUSEWHEEL, y=3)
    assert running.screen.explorer.destination is None
    assert full.span_m < 15_000
    click((70, 40), (70, 40))
    assert running.screen.explorer.destination.place_m == pytest.approx(held_m)
    click((70, 40), (70, 40))
    assert running.screen.explorer.destination is None


def test_a_gamepad_alone_works_the_map_from_the_pause_menu(running):
    hands = Gamepad(running)
    hands.pause()
    hands.pick("Map")
    full = running.screen.full_map
    hands.pad.axis(pygame.CONTROLLER_AXIS_LEFTX, 1)
    for _ in range(60):
        running.run(0.05, fps=20)
        if "Not yet visited" in running.words and full.center_m[1] > 3000:
            break
    hands.pad.axis(pygame.CONTROLLER_AXIS_LEFTX, 0)
    hands.choose()
    assert running.screen.explorer.destination.name == "Tor"
    hands.back()
    assert running.page == "Paused"


def test_leaving_the_window_does_not_set_the_flight_going_under_the_map(running):
    running.tap("M", "M")
    running.post(pygame.WINDOWMINIMIZED)
    assert running.page == "Paused"
