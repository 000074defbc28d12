"""A start is possible, and steady from its first row."""

import re

import numpy as np
import pytest

from game.errors import UserError
from game.physics.scenery import list_trees
from game.sim.free_flight import free_flight, hangar_scenario
from game.sim.simulation import Simulation
from tests.support.flying import SHIPPED, data_of, fly, simulation_of

WINGED = [name for name in SHIPPED if name != "car"]
LIGHTHOUSE = {"north_m": -1850, "east_m": -2900}


def test_inside_a_structure_is_refused_and_over_it_is_not():
    with pytest.raises(UserError, match=r"start: at -1850 m north .* is inside a structure"):
        simulation_of(world="hills", start=LIGHTHOUSE | {"on_ground": True})
    over = fly(world="hills", duration_s=0, start=LIGHTHOUSE | {"altitude_m": 500})
    foot_m = float(over.altitude_m[0] - over.height_m[0])
    with pytest.raises(UserError, match="is inside a structure"):
        simulation_of(world="hills", start=LIGHTHOUSE | {"altitude_m": foot_m + 25})


def test_inside_a_tree_is_refused():
    trees = np.empty((200 * 200, 4))
    assert list_trees(simulation_of(world="hills").environment, 0, 0, 200, trees)
    north_m, east_m, foot_m, height_m = trees[0].tolist()
    place = {"north_m": north_m, "east_m": east_m}
    for start in ({"on_ground": True}, {"altitude_m": foot_m + height_m / 2}):
        with pytest.raises(UserError, match="is inside a tree"):
            simulation_of(world="hills", start=place | start)


def test_what_falls_over_is_refused():
    tall = {"mass": {"mass_kg": 100}, "wheel": [{"position_m": [0.5, 0.1, 3]}]}
    with pytest.raises(UserError, match="can't stand"):
        simulation_of(tall, start={"on_ground": True})


@pytest.mark.parametrize(
    ("name", "world", "start"),
    [
        ("trainer", "flat", {"altitude_m": 0}),
        ("trainer", "flat", {"altitude_m": -30}),
        ("trainer", "flat", {"altitude_m": 1.0}),
        ("trainer", "flat", {"altitude_m": 3, "roll_deg": 80}),
        ("trainer", "flat", {"altitude_m": 2, "pitch_deg": 30}),
        ("trainer", "ramp", {"altitude_m": 0.5, "heading_deg": 90}),
        ("navion", "flat", {"altitude_m": 0.8}),  # only the propeller is too low
        ("jumbo", "flat", {"altitude_m": 2}),
        ("foamie", "flat", {"altitude_m": 0.05}),
    ],
)
def test_in_the_ground_is_refused_with_the_lowest_altitude_that_is_clear(name, world, start):
    with pytest.raises(UserError, match=r"start\.altitude_m") as refusal:
        simulation_of(name, world, start=start)
    clear_m = float(re.search(r"clear of it from ([\d.]+) m", str(refusal.value))[1])
    flown = fly(name, world, duration_s=1 / 120, start=start | {"altitude_m": clear_m})
    assert (flown.damage[-1], flown.on_ground[-1]) == (0, 0)
    with pytest.raises(UserError):
        simulation_of(name, world, start=start | {"altitude_m": 0.7 * clear_m})


def test_it_may_start_rolling_on_its_springs():
    parked_m = float(fly(duration_s=0, start={"on_ground": True}).altitude_m[0])
    flown = fly(duration_s=2, start={"altitude_m": parked_m, "airspeed_m_s": 10, "trim": False})
    assert (flown.on_ground[-1], flown.damage[-1]) == (1, 0)


@pytest.mark.parametrize("name", ["trainer", "glider", "foamie", "jumbo", "car"])
def test_every_start_that_the_menus_offer_is_possible(name):
    assert not Simulation(hangar_scenario(name)).player.over
    for where in ("air", "runway", "final", "ridge")[: 2 if name == "car" else 4]:
        assert not Simulation(free_flight(name, where=where)).player.over


@pytest.mark.parametrize(
    ("name", "altitude_m"), [("trainer", 2), ("trainer", 6), ("twin", 3), ("navion", 2), ("cub", 2)]
)
def test_a_trim_near_the_ground_holds_its_height(name, altitude_m):
    data = data_of(name) | {"tank": []}
    airspeed_m_s = 38 if name == "cub" else 40  # which is past the cub's top speed
    flown = fly(data, duration_s=10, start={"altitude_m": altitude_m, "airspeed_m_s": airspeed_m_s})
    assert np.ptp(flown.altitude_m) < 0.01


@pytest.mark.parametrize("start", [{}, {"engine": False}, {"final": True}], ids=str)
@pytest.mark.parametrize("name", WINGED)
def test_in_the_air_the_instruments_start_at_their_steady_readings(name, start):
    flown = fly(name, duration_s=1, start=start)
    assert flown.vario_m_s[0] == pytest.approx(flown.climb_m_s[0], abs=1e-6)
    assert np.ptp(flown.vario_m_s) < 0.01 + 0.002 * abs(flown.vario_m_s[0])
    assert np.ptp(flown.rpm) <= 0.002 * flown.rpm[0]
    assert np.ptp(flown.log["strain_g"]) < 0.01


def test_the_variometer_starts_with_the_lift_that_it_is_in():
    flown = fly("glider", "ramp", duration_s=0.1, weather={"wind_m_s": 10, "wind_from_deg": 180})
    assert flown.climb_m_s[0] > fly("glider", duration_s=0).climb_m_s[0] + 0.2
    assert flown.vario_m_s[0] == pytest.approx(flown.climb_m_s[0], abs=1e-6)


@pytest.mark.parametrize("start", [{"on_ground": True}, {"runway": "", "launch": "winch"}], ids=str)
@pytest.mark.parametrize("name", ["trainer", "cub", "glider", "skyhawk", "jumbo", "slope-wing"])
def test_on_the_ground_it_starts_at_rest_idling_in_the_wind(name, start):
    flown = fly(name, duration_s=2, start=start, weather={"wind_m_s": 5, "wind_from_deg": 20})
    assert max(np.ptp(flown.pitch_deg), np.ptp(flown.roll_deg)) < 0.05
    assert np.ptp(flown.rpm) < 1
    assert flown.load_factor == pytest.approx(flown.load_factor[0], abs=0.005)
    assert flown.mass_kg[0] == flown.sim.player.aircraft.mass_kg
    assert not flown.damage.any()


def test_a_model_starts_on_the_glide_slope_too():
    flown = fly("foamie", duration_s=0, start={"final": True})
    to_aim_m = 500 - flown.north_m[0]
    assert np.degrees(np.arctan2(flown.altitude_m[0], to_aim_m)) == pytest.approx(3, abs=0.05)
