from typing import get_args

import numpy as np
import pytest

from game.physics.ground import ground_altitude, surface_at
from game.physics.records import GRASS, PAVEMENT
from game.physics.scenery import LARGEST_SOLID_M, list_trees
from game.world.description import LandmarkKind, LandmarkTable
from game.world.grids import slopes
from game.world.structures import joined, landmark
from tests.support.flying import fly, simulation_of


@pytest.fixture(scope="module")
def hills():
    return simulation_of(world="hills")


def test_it_is_40_km_across_with_every_kind_of_land_and_no_seam(hills):
    world = hills.world
    assert world.period_m > 40_000
    forest, farmland, land = ((world.cover[..., field] > 128).mean() for field in range(3))
    assert min(forest, farmland, 1 - land) > 0.08
    assert (world.colors.min(axis=-1) > 215).mean() > 0.01  # snow
    steepness = np.hypot(*slopes(world.heights_m, world.cell_m))
    assert np.sum((steepness > 0.8) & (world.heights_m < 60)) > 100  # sea cliffs
    steps_m = np.abs(world.elevation_m - np.roll(world.elevation_m, 1, axis=0)).mean(axis=1)
    assert steps_m[0] < 1.2 * steps_m[1:10].mean()
    assert np.sum(world.solids["gable_m"] > 0) > 1000


def test_no_solid_is_larger_than_the_search_for_collisions_allows(hills):
    marks = [
        landmark(LandmarkTable(kind=kind, length_m=length_m), lambda _: 0.0, 0.0)
        for kind in get_args(LandmarkKind)
        for length_m in (50, 320, 5000)
    ]
    assert np.hypot(*joined([hills.world.solids, *marks])["half_m"].T).max() < LARGEST_SOLID_M


def test_every_runway_is_a_plane_of_its_surface_with_a_clear_approach(hills):
    for runway in hills.world.runways[::2]:
        places_m = [
            runway.place_m(past_m, 5) for past_m in np.linspace(1, runway.table.length_m - 1, 40)
        ]
        altitudes_m = [ground_altitude(hills.environment, *at) for at in places_m]
        assert np.abs(np.diff(altitudes_m, 2)).max() < 1e-3
        expected = PAVEMENT if runway.table.surface == "paved" else GRASS
        assert {surface_at(hills.environment, *at) for at in places_m} == {expected}
        for out_m in range(150, round(4 * runway.table.length_m), 50):
            rise_m = ground_altitude(hills.environment, *runway.place_m(-out_m)) - altitudes_m[0]
            assert rise_m < 0.052 * out_m, runway.name


@pytest.mark.parametrize("name", ["Meadow"])
def test_the_trainer_flies_a_circuit_there(name):
    flown = fly(world="hills", duration_s=400, autopilot="circuit", start={"runway": name})
    assert flown.height_m.max() > 100
    assert not flown.crashed.any()
    assert flown.ground_speed_m_s[-1] < 0.01


def passing(place_m, altitude_m, heading_deg=0, rate_hz=120):
    ahead = np.array([np.cos(np.radians(heading_deg)), np.sin(np.radians(heading_deg))])
    north_m, east_m = place_m - 40 * ahead
    start = {
        "north_m": north_m,
        "east_m": east_m,
        "altitude_m": altitude_m,
        "heading_deg": heading_deg,
    }
    return fly(
        world="hills", duration_s=1.6, start=start, physics={"rate_hz": rate_hz}
    ).sim.player.ending


@pytest.mark.parametrize("rate_hz", [5, 120])
def test_trees_and_structures_can_be_hit_and_missed(hills, rate_hz):
    trees = np.empty((64, 4))
    assert list_trees(hills.environment, -90, 260, 8, trees) > 30
    assert "a tree" in passing(trees[0, :2], trees[0, 2] + 8, rate_hz=rate_hz).message
    assert passing(trees[0, :2], trees[0, 2] + 45, rate_hz=rate_hz) is None
    lighthouse_m = np.array([-1850.0, -2900.0])
    assert "a structure" in passing(lighthouse_m + np.array([0, 6]), 35, rate_hz=rate_hz).message
    assert passing(lighthouse_m + np.array([0, 16]), 35, rate_hz=rate_hz) is None


def test_the_bridge_can_be_flown_under_but_not_through(hills):
    middle_m = np.array([3500.0, -2250.0])
    decks = hills.world.solids[
        np.linalg.norm(hills.world.solids["center_m"] - middle_m, axis=1) < 30
    ]
    assert passing(middle_m, 25) is None
    assert "a structure" in passing(middle_m, decks["bottom_m"].min() + 2).message
