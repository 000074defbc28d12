from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game.errors import UserError
from game.files.folders import find
from game.world.loading import load_world
from game.world.places import named_places


def world_from(folder: Path, text: str):
    (folder / "own.toml").write_text(text)
    return load_world(folder / "own.toml")


def test_a_heightmaps_peaks_go_by_their_heights_and_stand_where_they_are(tmp_path):
    south, east = np.mgrid[:201, :201] * 25.0 - 2500
    cones = [
        high - np.hypot(south + n, east - e) / 3
        for high, n, e in ((250, 1500, 0), (200, -1000, 1000))
    ]
    Image.fromarray(np.maximum(np.max(cones, axis=0), 5).astype(np.uint8)).save(tmp_path / "a.png")
    world = world_from(tmp_path, '[terrain]\nkind = "heightmap"\nfile = "a.png"\nwidth_m = 5000')
    first, second = (each for each in named_places(world) if each.kind == "peak")
    assert first.name == "Peak 250 m"
    assert first.place_m == pytest.approx((1500, 0), abs=30)
    assert second.place_m == pytest.approx((-1000, 1000), abs=30)


def test_a_files_places_and_named_landmarks_get_names_of_their_own(tmp_path):
    world = world_from(
        tmp_path,
        '[[place]]\nname = "Point"\nnorth_m = 70\n[[place]]\nname = "point"\n'
        '[[landmark]]\nkind = "lighthouse"\nname = "Point"\n[[landmark]]\nkind = "turbine"',
    )
    places = named_places(world)
    assert [each.name for each in places] == ["Point", "point (2)", "Point (3)"]
    assert places[0].place_m.tolist() == [70, 0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[place]]\nname = " "', "is blank"),
        ('[[stunt]]\nname = "A"\nkind = "land"\nwidth_m = 5', "takes no `width_m`"),
    ],
)
def test_a_bad_place_or_stunt_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(UserError, match=cause):
        world_from(tmp_path, text)


@pytest.mark.parametrize("name", ["hills", "islands"])
def test_shipped_places_are_what_they_are_called(name):
    world = load_world(find("world", name))
    villages_m = np.array([each.place_m for each in world.structures if each.kind == "village"])
    around_m = 150 * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
    assert 15 <= len(named_places(world)) <= 25
    for place in named_places(world):
        ground_m = world.ground_m(place.place_m)
        assert place.about, place.name
        if place.kind == "village":
            assert np.linalg.norm(villages_m - place.place_m, axis=1).min() < 100, place.name
        elif place.kind in ("lake", "bay"):
            assert ground_m == world.sea_m, place.name
        elif place.kind == "peak":
            assert ground_m > world.ground_m(place.place_m + around_m).max(), place.name
