import itertools
import math

import numpy as np
import pytest

from game.career.discoveries import SURVIVE_S, Spotter, discoveries_of, tally
from game.files.folders import find
from game.physics.readings import Readings
from game.physics.records import FLYING, HIT_STRUCTURE, MOTION
from game.world.loading import load_world
from tests.support.flying import simulation_of

UPRIGHT, INVERTED = (1, 0, 0, 0), (0, 1, 0, 0)
OWN = """
runway = [{ name = "Home", east_m = -2000 }]
place = [{ name = "Cairn", north_m = 9000, radius_m = 100 }]
landmark = [{ kind = "barn" }, { kind = "arch", east_m = 1000 }]
stunt = [
  { name = "Bat", kind = "gate", east_m = 2000, width_m = 60, height_m = 20, inverted = true },
  { name = "Low", kind = "skim", east_m = 4000, radius_m = 900, height_m = 5, length_m = 700 },
  { name = "Ring", kind = "circle", east_m = 6000, radius_m = 300, height_m = 100 },
]
"""


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own.toml").write_text(OWN)
    return tmp_path / "own.toml"


@pytest.fixture(scope="module")
def hills():
    return load_world(find("world", "hills"))


class Flight:
    """A point that moves along straight legs of north, east and altitude."""

    def __init__(self, world):
        self.world, self.spotter, self.time_s = world, Spotter(world), 0.0
        self.motion = Readings(np.zeros(1, MOTION)[0])

    def along(self, *points_m, speed_m_s=50, rate_hz=40, attitude=UPRIGHT):
        motion = self.motion
        for start_m, end_m in itertools.pairwise(np.array(points_m, float)):
            steps = math.ceil(math.dist(start_m, end_m) / speed_m_s * rate_hz)
            motion.velocity_ned_m_s = (end_m - start_m) * (1, 1, -1) * rate_hz / steps
            for at_m in np.linspace(start_m, end_m, steps, endpoint=False):
                motion.position_ned_m, motion.attitude = at_m * (1, 1, -1), attitude
                motion.height_m = at_m[2] - self.world.ground_m(at_m[:2])
                self.time_s += 1 / rate_hz
                self.spotter.look(motion, self.time_s)
        return self

    def stunts(self):
        return [each.name for each in self.spotter.take() if each.kind == "stunt"]


def test_strips_barns_and_arches_are_discoveries_with_no_authoring(own):
    world = load_world(own)
    names = [each.name for each in discoveries_of(world)]
    assert names[:3] == ["Home", "Through the barn", "Through the arch"]
    assert tally(world, "stunt", {"stunt:low", "strip:home", "gone"}) == "1 of 5 stunts"


@pytest.mark.parametrize(("speed_m_s", "rate_hz"), [(15, 120), (300, 120), (300, 4)])
@pytest.mark.parametrize("repeat", [0, -2])
def test_the_bridge_counts_under_its_deck_only(hills, speed_m_s, rate_hz, repeat):
    def passing(east_m, altitude_m):
        middle_m = np.array([3500 + repeat * hills.period_m, east_m, altitude_m])
        ends_m = middle_m + speed_m_s * np.array([(-0.6, 0, 0), (3, 0, 0)])
        return Flight(hills).along(*ends_m, speed_m_s=speed_m_s, rate_hz=rate_hz).stunts()

    assert passing(-2250, 12) == ["Under the Red Bridge"]
    assert passing(-2250, 90) == []
    assert passing(-3300, 12) == []


def test_a_crash_just_after_takes_a_stunt_back_and_it_can_be_flown_again(own):
    flight = Flight(load_world(own)).along((-50, 0, 4), (0.8 * 50 * SURVIVE_S, 0, 4))
    flight.motion.outcome = HIT_STRUCTURE
    assert flight.along((80, 0, 0), (300, 0, 0)).spotter.take(finished=True) == []
    flight.motion.outcome = FLYING
    assert flight.along((50, 0, 4), (-150, 0, 4)).stunts() == ["Through the barn"]
    assert flight.along((-150, 0, 4), (150, 0, 4)).stunts() == []


@pytest.mark.parametrize("jump_s", [0.0, -30.0])
def test_a_jump_through_the_barn_is_no_stunt(own, jump_s):
    flight = Flight(load_world(own)).along((-100, 0, 4), (-20, 0, 4))
    flight.time_s += jump_s
    assert flight.along((20, 0, 4), (200, 0, 4)).stunts() == []


def test_each_kind_of_stunt_asks_for_its_own_flying(own):
    def flown(*points_m, **how):
        return Flight(load_world(own)).along(*points_m, **how).stunts()

    assert flown((-50, 1000, 25), (150, 1000, 25)) == ["Through the arch"]
    assert flown((-50, 1000, 80), (150, 1000, 80)) == []
    assert flown((-50, 2000, 15), (150, 2000, 15), attitude=INVERTED) == ["Bat"]
    assert flown((-50, 2000, 15), (150, 2000, 15)) == []
    assert flown((-50, 2040, 15), (150, 2040, 15), attitude=INVERTED) == []
    assert flown((-450, 4000, 3), (450, 4000, 3)) == ["Low"]
    assert flown((-450, 4000, 3), (0, 4000, 6), (450, 4000, 3)) == []
    assert flown((0, 4000, 3), (500, 4000, 3), (0, 4000, 3)) == []
    ring_m = [(200 * math.cos(at), 6000 + 200 * math.sin(at), 60) for at in np.arange(0, 7.5, 0.5)]
    assert flown(*ring_m) == ["Ring"]
    assert flown(*ring_m[:9], *ring_m[7::-1]) == []


def test_a_place_is_found_from_low_down_only(own):
    for altitude_m, names in ((200, ["Cairn"]), (2000, [])):
        flight = Flight(load_world(own)).along((8850, 0, altitude_m), (9000, 0, altitude_m))
        assert [each.name for each in flight.spotter.take()] == names


@pytest.mark.parametrize(
    ("east_m", "whole"), [(0, True), (4, True), (9, False), (992, True), (1022, False)]
)
def test_the_trainer_fits_through_a_barn_and_an_arch_but_not_their_walls(own, east_m, whole):
    start = {"north_m": -60, "east_m": east_m, "altitude_m": 5, "heading_deg": 0}
    sim = simulation_of(aircraft="trainer", world=str(own), start=start)
    sim.listeners.append(spotter := Spotter(sim.world))
    while sim.time_s < 4:
        sim.step()
    assert sim.player.over != whole
    assert len(spotter.take()) == whole


def test_standing_on_a_strip_is_no_landing_but_stopping_on_it_is(own):
    flight = Flight(load_world(own))
    motion, roll_m = flight.motion, ((0, -2000, 1), (1, -2000, 1))
    motion.on_ground = True
    assert flight.along(*roll_m, speed_m_s=1).spotter.take() == []
    motion.landings, motion.touchdown_ned_m = 1, (-300, -2200, 0)  # and it taxied here
    assert flight.along(*roll_m, speed_m_s=1).spotter.take() == []
    motion.touchdown_ned_m = -300, -2000, 0
    assert flight.along(*roll_m, speed_m_s=10).spotter.take() == []
    assert [each.key for each in flight.along(*roll_m, speed_m_s=1).spotter.take()] == [
        "strip:home"
    ]
