"""Nothing of a flight stays once it has been left."""

import gc
import weakref

import pytest

from game.app.memory import settle_after_start
from game.screens import destinations as to
from game.sim.free_flight import free_flight
from tests.missions.courses import course


@pytest.fixture
def settled():
    """As in the game, where what the start made is frozen."""
    usual = gc.get_threshold()
    yield settle_after_start
    gc.unfreeze()
    gc.set_threshold(*usual)


def test_a_flight_and_its_world_go_when_another_is_shown(game, settled):
    running = game(size=(96, 54))
    running.go(to.ToChallenge(course(goal=[{"land": {}}], start={"final": True})))
    running.app.stage.chart_of(running.screen.sim.world)
    running.run(0.3)
    left = [weakref.ref(each) for each in (running.screen.sim, running.screen.sim.world)]
    settled()
    running.go(to.ToFreeFlight(lambda: free_flight("trainer", "ramp")))
    running.run(0.1)
    assert [each() for each in left] == [None, None]
