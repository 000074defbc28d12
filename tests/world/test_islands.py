import json
import math
from pathlib import Path

import numpy as np
import pytest

from game.career.discoveries import discoveries_of
from game.errors import UserError
from game.files.folders import find
from game.render.resources.planting import hedges, scrub, trees
from game.world.description import Weather
from game.world.finding import read_world
from game.world.loading import load_world
from game.world.structures import barn_lane

SAMPLE = Path(__file__).parents[1] / "samples" / "islands"


@pytest.fixture(scope="module")
def islands():
    return load_world(find("world", "islands"))


def test_a_stored_description_still_gives_its_land():
    """Replays hold only the description."""
    world, then = load_world(SAMPLE / "world.toml"), json.loads((SAMPLE / "land.json").read_text())
    places_m, altitudes_m = np.hsplit(np.array(then["ground_m"]), [2])
    assert world.ground_m(places_m) == pytest.approx(altitudes_m[:, 0], abs=0.05)
    rocks = [each.solids for each in world.structures if each.kind in ("arch", "stack")]
    assert [each["top_m"].mean() for each in rocks] == pytest.approx(then["rocks_m"], abs=0.05)


def test_every_strip_is_even_dry_and_a_short_flight_from_the_next(islands):
    strips = islands.runways[::2]
    assert len(strips) == 12
    for strip in strips:
        along_m, half_m = np.linspace(0, strip.table.length_m, 40), strip.table.width_m / 2
        places_m = np.array(
            [[strip.place_m(at, side) for at in along_m] for side in (-half_m, half_m)]
        )
        ground_m = islands.ground_m(places_m)
        assert np.ptp(ground_m - strip.rise * along_m) < 0.05, strip.name
        assert ground_m.min() > 1 and strip.table.description, strip.name
        gaps_m = sorted(math.dist(strip.center_m, each.center_m) for each in strips)
        assert 4000 < gaps_m[1] < 12_000, strip.name


def test_earthworks_leave_the_sea_beside_a_clifftop_and_a_sandbar(islands):
    for name in ("The Anvil", "The Sandbar"):
        strip = islands.runway(name)
        beside_m = np.array([strip.place_m(180, side) for side in (-260, 260)])
        assert islands.ground_m(beside_m).tolist() == [0, 0], name


@pytest.mark.parametrize("name", ["hills", "islands"])
def test_a_shipped_world_has_stunts_whose_terms_fit_its_land(name):
    world = load_world(find("world", name))
    assert 6 <= sum(each.kind == "stunt" for each in discoveries_of(world)) <= 10
    for stunt in (each for each in world.file.stunt if each.kind == "land"):
        assert world.ground_m(np.array([stunt.north_m, stunt.east_m])) > 1, stunt.name


def test_nothing_grows_in_the_way_through_a_barn():
    world = load_world(find("world", "hills"))
    lane = barn_lane(next(each for each in world.file.landmark if each.kind == "barn"))
    square = lane.center_m - 320, 640.0
    plants = [trees(world, world.environment(Weather()), *square)]
    plants = np.vstack([*plants, hedges(world, *square), scrub(world, *square)])
    assert len(plants) > 50 and lane.distances_m(plants[:, :2]).min() > 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[terrain]\nkind = "islands"', "needs at least one"),
        ("[[island]]", 'only terrain of kind "islands"'),
        ("[[valley]]\npoints_m = [[0, 0], [1, 1]]", "north, east, altitude"),
    ],
)
def test_a_bad_archipelago_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "own.toml").write_text(text)
    with pytest.raises(UserError, match=cause):
        read_world(tmp_path / "own.toml")
