"""Which low ground is sea, and that everything agrees on it."""

import numpy as np
import pytest
from PIL import Image

from game.errors import UserError
from game.physics.ground import ground_altitude, surface_at
from game.physics.records import GRASS, PAVEMENT, WATER
from game.physics.scenery import list_trees
from game.world.elevation.patches import Patches
from tests.support.flying import fly, simulation_of

BASIN_M, SEA_M, LAGOON_M = (0.0, 0.0), (0.0, -3500.0), (3200.0, 3200.0)


def coast(folder, **keys):
    """8 km of land at 200 m, with a deep sea in the west, a basin at −80 m and a lagoon."""
    heights_m = np.full((81, 81), 200)
    heights_m[:, :12], heights_m[22:59, 22:59], heights_m[4:13, 68:77] = -2000, -80, 0
    counts = heights_m + 32768
    pixels = np.dstack([counts // 256, counts % 256, 0 * counts]).astype(np.uint8)
    Image.fromarray(pixels).save(folder / "coast.png")
    terrain = {"kind": "heightmap", "file": str(folder / "coast.png"), "width_m": 8000}
    return {"terrain": {**terrain, "encoding": "terrarium", "villages": 2, **keys}}


def ground(sim, place_m):
    altitude_m = ground_altitude(sim.environment, *place_m)
    return round(altitude_m, 2), surface_at(sim.environment, *place_m)


SEA_LEVELS = [
    ({}, (-80, GRASS), (0, WATER), (0, WATER)),
    ({"sea_level_m": 0}, (0, WATER), (0, WATER), (0, WATER)),
    ({"sea_level_m": 50}, (50, WATER), (50, WATER), (50, WATER)),
    ({"sea_level_m": -430}, (-80, GRASS), (-430, WATER), (0, GRASS)),
    ({"sea_level_m": False}, (-80, GRASS), (-2000, GRASS), (0, GRASS)),
]


@pytest.mark.parametrize(("keys", "basin", "sea", "lagoon"), SEA_LEVELS[:2])
def test_the_physics_the_map_and_the_cover_agree_on_the_water(tmp_path, keys, basin, sea, lagoon):
    sim = simulation_of(world=coast(tmp_path, **keys))
    world = sim.world
    for place_m, expected in ((BASIN_M, basin), (SEA_M, sea), (LAGOON_M, lagoon)):
        assert ground(sim, place_m) == expected
        cell, wet = tuple(round(at_m / world.cell_m) for at_m in place_m), expected[1] == WATER
        assert world.heights_m[cell] == pytest.approx(expected[0], abs=0.01)
        assert (world.freeboard_m[cell] < 0, world.cover[cell][2] < 128) == (wet, wet)
    assert ground(sim, (-3000.0, 0.0)) == (200, GRASS)


def test_a_dry_basin_has_trees_houses_and_a_runway_to_leave_from(tmp_path):
    world = coast(tmp_path) | {"runway": [{"east_m": 900}]}
    flown = fly(world=world, duration_s=40, autopilot="circuit", start={"runway": ""})
    assert ground(flown.sim, (0.0, 900.0)) == (-80, PAVEMENT)
    assert not flown.crashed.any()
    assert flown.height_m[-1] > 20
    trees = np.empty((180**2, 4))
    count = list_trees(flown.sim.environment, -90, -90, 180, trees)
    assert count > 20
    assert trees[:count, 2] == pytest.approx(-80, abs=0.01)
    assert np.sum(flown.sim.world.solids["top_m"] < -60) > 30


def test_a_tile_has_real_depths_as_sea_and_a_basin_to_park_in(tmp_path):
    heights_m = np.full((1201, 1201), 600, ">i2")
    heights_m[:, :300], heights_m[400:800, 400:800] = -2000, -80
    heights_m.tofile(tmp_path / "N36W117.hgt")
    world = {"terrain": {"kind": "heightmap", "file": str(tmp_path / "N36W117.hgt"), "villages": 0}}
    flown = fly(world=world, duration_s=1, start={"on_ground": True})
    assert flown.altitude_m[-1] - flown.height_m[-1] == pytest.approx(-80)
    assert flown.on_ground[-1] and not flown.crashed[-1]
    assert ground(flown.sim, (0.0, -30_000.0)) == (0, WATER)
    assert ground(flown.sim, (0.0, 30_000.0)) == (600, GRASS)


def test_a_hollow_painted_in_gray_is_a_lake_unless_there_is_no_sea(tmp_path):
    Image.fromarray(np.pad(np.zeros((5, 5), np.uint8), 3, constant_values=255)).save(
        tmp_path / "a.png"
    )
    terrain = {"kind": "heightmap", "file": str(tmp_path / "a.png"), "width_m": 900, "black_m": -80}
    assert ground(simulation_of(world={"terrain": terrain}), BASIN_M) == (0, WATER)
    dry = simulation_of(world={"terrain": terrain | {"sea_level_m": False}})
    assert ground(dry, BASIN_M) == (-80, GRASS)


def test_a_runway_can_be_below_sea_level_but_not_under_the_sea(tmp_path):
    world = coast(tmp_path) | {"runway": [{"altitude_m": -90}]}
    sim = simulation_of(world=world)
    assert [ground(sim, (0.0, east_m)) for east_m in (0.0, -40.0)] == [
        (-90, PAVEMENT),
        (-90, GRASS),
    ]
    with pytest.raises(UserError, match="under the sea"):
        simulation_of(world=world | {"runway": [{"altitude_m": -5, "east_m": -3500}]})


@pytest.mark.parametrize("value", [True, "none", 1e6])
def test_a_bad_sea_level_gets_one_complaint(tmp_path, value):
    with pytest.raises(UserError, match=r"(?s)1 problem.*sea_level_m: must be an altitude"):
        simulation_of(world=coast(tmp_path, sea_level_m=value))


def test_patches_are_those_of_a_flood_fill():
    mask = np.random.default_rng(2).random((30, 40)) < 0.42
    labels = Patches(mask).labels
    assert np.array_equal(labels > 0, mask)
    for label in np.unique(labels[mask]):
        flooded = np.arange(mask.size).reshape(mask.shape) == np.argmax(labels == label)
        for _ in range(200):
            near = np.lib.stride_tricks.sliding_window_view(np.pad(flooded, 1), (3, 3))
            flooded = near.any(axis=(2, 3)) & mask
        assert np.array_equal(flooded, labels == label)
