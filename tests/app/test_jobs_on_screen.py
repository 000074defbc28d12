import numpy as np
import pytest

from game.screens import destinations as to
from tests.missions.courses import course


@pytest.mark.drawn
def test_a_photograph_is_shown_kept_and_lost_in_a_rewind(game):
    running = game(size=(160, 90))
    photo = {"photo": {"name": "The Mill", "north_m": 100, "east_m": 300}}
    keys = {"start": {"altitude_m": 110, "airspeed_m_s": 50}, "passengers": {"names": ["Ada"]}}
    wait = {"hold": {"height_m": [0, 9999], "for_s": 2}}
    running.go(to.ToChallenge(course(goal=[photo, wait], **keys)))
    running.run(3, fps=4)
    (shown,) = running.display.canvas.pictures
    assert all(each in running.words for each in ("The Mill", "Ada", "Comfort 100", "of 30°"))
    sky, ground = shown.pixels[0, :, :3].mean(axis=0), shown.pixels[-1, :, :3].mean(axis=0)
    assert np.argmax(sky) == 2 and np.abs(sky - ground).max() > 30

    running.run(2.5, fps=4)
    running.pick("Your photographs")
    assert running.display.canvas.pictures[0].pixels is shown.pixels
    running.screen.rewind(999)
    running.run(0.5, fps=4)
    assert not running.screen.album.prints


def test_fast_time_ends_before_a_gate(game):
    running = game(size=(96, 54))
    gate = {"gate": {"north_m": 1200, "east_m": 0, "altitude_m": 300}}
    start = {"altitude_m": 300, "airspeed_m_s": 50}
    running.go(to.ToChallenge(course(goal=[gate], start=start, time_acceleration=True)))
    running.screen.pace = 8.0
    running.run(3)
    assert running.screen.pace == 1
    assert 700 < running.sim.player.motion.position_ned_m[0] < 1000
