import itertools

import numpy as np
import pytest

from game.files.folders import find
from game.ui.canvas import QUAD_FLOATS, RED, Canvas
from game.ui.chart import Chart
from game.ui.map_marks import label_place
from game.ui.menu import Box
from game.ui.relief import Relief
from game.world.loading import load_world


@pytest.fixture(scope="module")
def hills():
    return load_world(find("world", "hills"))


def test_labels_of_neighbors_clear_each_other_or_are_left_out():
    area, taken = Box(0, 0, 140, 140), [Box(60, 62, 20, 20)]
    for near in [(82, 50), (68, 42)] * 6:
        if label := label_place(near, 56, 15, area, taken):
            assert area.holds(label[:2]) and area.holds((label.x + 56, label.y + 15))
            taken.append(label)
    assert 3 <= len(taken) < 13
    for one, two in itertools.combinations(taken, 2):
        aside = one.x + one.width <= two.x or two.x + two.width <= one.x
        assert aside or one.y + one.height <= two.y or two.y + two.height <= one.y


def test_a_track_is_framed_and_drawn_in_its_color_with_no_aircraft(hills):
    canvas, track_m = Canvas(), np.linspace((-3000, 20_000), (9000, 26_000), 5000)
    tracks_m = [(track_m, RED), (np.zeros((0, 2)), RED)]
    Chart(hills).draw(canvas, Box(100, 50, 200, 200), None, 0, [], 400, tracks_m=tracks_m)
    quads = np.frombuffer(canvas.quads, np.float32).reshape(-1, QUAD_FLOATS)
    x, y = quads[np.isclose(quads[:, 6:10], RED).all(axis=1), :2].T
    assert x.min() > 100 and x.max() < 300 and y.min() > 50 and y.max() < 250
    assert (y[0] - y[-1]) / (x[-1] - x[0]) == pytest.approx(2)  # north is up
    assert y[0] - y[-1] > 120


def test_relief_is_blue_just_where_there_is_water_and_its_squares_join(hills):
    relief, middle_m = Relief(hills), np.array([1000.0, -2000.0])
    whole = relief.picture(middle_m, 8000, 200).astype(int)
    steps_m = (np.arange(200) - 99.5) * 40
    places_m = middle_m + np.stack(np.meshgrid(-steps_m, steps_m, indexing="ij"), axis=-1)
    blue = whole[..., 2] > whole[..., 0] + 35
    assert np.mean(blue == (hills.ground_m(places_m) == 0)) > 0.97
    quarter = relief.picture(middle_m + 2000, 4000, 100)
    assert np.abs(quarter - whole[:100, 100:]).mean() < 0.3
