"""Airfields with more than one runway."""

import tomllib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game.errors import UserError
from game.physics.ground import ground_altitude, surface_at
from game.physics.records import GRASS, PAVEMENT
from game.physics.scenery import list_trees
from game.world.description import Weather, WorldFile
from game.world.footprints import Footprint
from game.world.loading import build_world
from game.world.runways import VERGE_M
from tests.support import SAMPLES
from tests.support.flying import fly

EAST = {"heading_deg": 90}
LAYOUTS = {
    "crossing": [{"length_m": 2000}, {"north_m": -600, "east_m": 450, "length_m": 1500, **EAST}],
    "close parallels": [{}, {"east_m": 70, "north_m": 200}, {"east_m": -130, "surface": "grass"}],
    "wide parallels": [{}, {"east_m": 420}],
    "a V": [{}, {"heading_deg": 20, "east_m": 200}],
    "end to end": [{"north_m": -600}, {"north_m": 630, "heading_deg": 180}],
    "a triangle": [
        {"north_m": -290, **EAST},
        {"north_m": 145, "east_m": -250, "heading_deg": 30},
        {"north_m": 145, "east_m": 250, "heading_deg": 150},
    ],
    "one slope": [{"slope_deg": 2}, {"north_m": 400, "heading_deg": 60}],
    "two slopes": [
        {"slope_deg": 1, "altitude_m": 250},
        {"north_m": 400, "slope_deg": -1.5, **EAST},
    ],
    "two altitudes": [
        {"altitude_m": 250},
        {"north_m": 500, "east_m": 400, "altitude_m": 254, **EAST},
    ],
    "terraces": [{"altitude_m": 240}, {"east_m": 260, "altitude_m": 270}],
    "a slope beside a level": [{"slope_deg": 0}, {"east_m": 300, "slope_deg": 3}],
}


def world_of(runways, terrain=None):
    return build_world(
        Path("w.toml"), WorldFile.model_validate({"terrain": terrain or {}, "runway": runways})
    )


def hilly(folder, width_m=9000):
    north, east = np.mgrid[-1:1:200j, -1:1:200j] * width_m / 2
    heights_m = 300 + 90 * np.sin(north / 500) + 70 * np.cos(east / 330 + north / 900)
    Image.fromarray(heights_m.astype(np.uint16)).save(folder / "hilly.png")
    return {
        "kind": "heightmap",
        "file": str(folder / "hilly.png"),
        "width_m": width_m,
        "villages": 9,
    }


def assert_sound(world):
    environment, strips = world.environment(Weather()), world.runways[::2]
    for strip in strips:
        table = strip.table
        for area in (strip.footprint, *strip.pads()):
            shares = np.mgrid[-1:1:60j, -1:1:5j].reshape(2, -1).T
            offsets_m = shares * (area.half_length_m, area.half_width_m)
            places_m = area.center_m + offsets_m @ np.array([area.along, area.right])
            altitudes_m = np.array([ground_altitude(environment, *at) for at in places_m])
            terms = np.column_stack([offsets_m, np.ones(len(offsets_m))])
            along, _, middle_m = plane = np.linalg.lstsq(terms, altitudes_m)[0]
            assert np.abs(terms @ plane - altitudes_m).max() < 0.002
            if "slope_deg" in table.model_fields_set:
                assert along == pytest.approx(strip.rise, abs=1 / table.length_m)
            if table.altitude_m and np.array_equal(area.center_m, strip.center_m):
                assert middle_m == pytest.approx(table.altitude_m, abs=0.5)

        for solid in world.solids[strip.footprint.distances_m(world.solids["center_m"]) < 200]:
            plan = Footprint(solid["center_m"], solid["along"], *solid["half_m"])
            own = any(each.distances_m(plan.center_m) == 0 for each in strip.built_up())
            assert own or not plan.overlaps(strip.footprint.grown(VERGE_M))
        for other in world.runways:
            if other.table is not table:
                for at_m in (*other.windsock_places_m(), *other.papi_places_m()):
                    assert strip.footprint.distances_m(at_m) > VERGE_M
        trees = np.empty((160**2, 4))
        count = list_trees(environment, *(strip.center_m // 16 - 80).astype(int), 160, trees)
        assert (strip.footprint.grown(500, VERGE_M).distances_m(trees[:count, :2]) > 0).all()


@pytest.mark.parametrize(
    ("layout", "width_m"), [("a triangle", 4000), ("two slopes", 4000), ("terraces", 4000)]
)
def test_every_runway_is_one_plane_with_nothing_on_it(tmp_path, layout, width_m):
    assert_sound(world_of(LAYOUTS[layout], hilly(tmp_path, width_m)))


def test_so_it_is_on_generated_land():
    runways = [each | {"east_m": each.get("east_m", 0) + 6000} for each in LAYOUTS["a triangle"]]
    assert_sound(world_of(runways, {"kind": "generated"}))


def test_near_runways_are_on_one_level_and_keep_their_buildings(tmp_path):
    world = world_of(LAYOUTS["wide parallels"], hilly(tmp_path, 4000))
    environment = world.environment(Weather())
    assert np.ptp([ground_altitude(environment, 0.0, at) for at in np.arange(0.0, 420, 10)]) < 15
    assert len({round(ground_altitude(environment, 0.0, at), 2) for at in (0.0, 420.0)}) == 1
    assert all(strip.apron_m for strip in world.runways)


@pytest.mark.parametrize(
    "runways",
    [
        [{"altitude_m": 100}, {"altitude_m": 130, **EAST}],
        [{"altitude_m": 100}, {"altitude_m": 120, "east_m": 40}],
        [{"slope_deg": 2, "north_m": -600}, {"slope_deg": -2, "north_m": 600}],
        [
            each | {"slope_deg": slope}
            for each, slope in zip(LAYOUTS["a triangle"], (-1, 1, 1), strict=True)
        ],
    ],
)
def test_altitudes_and_slopes_that_contradict_each_other_are_refused(tmp_path, runways):
    with pytest.raises(UserError, match=r"w\.toml: runways .*(altitude_m|slope_deg) = .* meet"):
        world_of(runways, hilly(tmp_path, 4000))


def test_the_trainer_takes_off_across_another_runways_apron():
    world = tomllib.loads((SAMPLES / "two-runways-world.toml").read_text())
    flown = fly(world=world, duration_s=30, autopilot="circuit", start={"runway": "Main"})
    assert not flown.crashed.any()
    assert flown.height_m[-1] > 10
    assert np.sum(flown.sim.world.solids["gable_m"] > 0) == 4
    assert_sound(flown.sim.world)


def test_no_hangar_stands_under_an_approach():
    world = world_of([{"buildings": True}, {"north_m": -350, "east_m": 1100, **EAST}])
    assert len(world.solids)
    assert np.abs(world.solids["center_m"][:, 0] + 350).min() > 60


def test_pavement_lies_over_grass_whichever_is_written_first():
    environment = world_of([{"surface": "grass"}, EAST]).environment(Weather())
    assert [surface_at(environment, at, 0.0) for at in (0.0, 100.0)] == [PAVEMENT, GRASS]


@pytest.mark.parametrize(
    ("name", "north_m", "heading_deg"),
    [
        ("09L", 400, 90),
        ("9l", 400, 90),
        ("Home 09L", 400, 90),
        ("home  9R", 0, 90),
        ("27L", 0, 270),
        ("27R", 400, 270),
        ("Home", 0, 90),
        ("09", 0, 90),
        ("Home 27", 0, 270),
    ],
)
def test_parallel_runways_are_picked_by_their_letters(name, north_m, heading_deg):
    world = world_of(
        [{"name": "Home", **EAST}, {"name": "Home", "north_m": 400, "heading_deg": 270}]
    )
    runway = world.runway(name)
    assert (runway.table.north_m, runway.heading_deg) == (north_m, heading_deg)


@pytest.mark.parametrize(
    ("count", "names"),
    [(1, ["36"]), (3, ["36L", "36C", "36R"]), (4, ["36L", "36C", "36C2", "36R"])],
)
def test_every_runway_has_a_name_that_picks_it(count, names):
    world = world_of([{"east_m": 300 * index} for index in range(count)])
    assert [strip.title for strip in world.runways[::2]] == names
    assert all(world.runway(each.name) is each for each in world.runways)


def test_a_strips_own_name_comes_before_a_letter():
    world = world_of([{"name": "09L", **EAST}, {"name": "North", "north_m": 400, **EAST}])
    assert [world.runway(name).table.north_m for name in ("09L", "North 09L")] == [0, 400]
    assert [strip.name for strip in world.runways[::2]] == ["09L 09", "North 09"]
