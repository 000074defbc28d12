import re

import pytest

from game.analysis.report import flight_test
from tests.support.flying import built, data_of, shipped


def warnings_of(data):
    return " ".join(flight_test(built(data)).warnings)


@pytest.mark.parametrize("name", ["trainer", "foamie", "car"])
def test_the_fleet_gets_no_warnings(name):
    assert flight_test(shipped(name)).warnings == []


def test_tail_heavy_is_named_and_the_advice_cures_it():
    data = data_of("trainer") | {"wheel": []}
    data["mass"]["center_m"][0] = -1.0
    shift_cm = re.search(
        r"tail-heavy.*behind the neutral point.* (\d+) cm forward", warnings_of(data)
    )[1]
    data["mass"]["center_m"][0] += int(shift_cm) / 100
    assert warnings_of(data) == ""


@pytest.mark.parametrize("max_deg", [0.05, 3])
def test_too_small_an_elevator_is_named(max_deg):
    data = data_of("trainer")
    data["surface"][1]["control"][0] |= {"max_deg": max_deg, "max_down_deg": max_deg}
    assert re.search(r"elevator is too small.*max_deg", warnings_of(data))


@pytest.mark.parametrize(
    ("name", "axis", "place_m", "words"),
    [
        ("trainer", 0, -0.3, r"tips onto its tail: move the rear wheels \d+ cm aft"),
        ("cub", 0, -0.9, r"tips onto its nose: move the front wheels \d+ cm forward"),
        ("trainer", 1, 0.15, "tips sideways"),
    ],
)
def test_wheels_that_let_it_tip_are_named(name, axis, place_m, words):
    data = data_of(name)
    data["wheel"][0]["position_m"][axis] = place_m
    assert re.search(words, warnings_of(data))


def test_no_fin_and_no_power_are_named():
    data = data_of("trainer")
    del data["surface"][2]
    assert "enlarge the fin" in warnings_of(data)
    data = data_of("trainer")
    data["engine"][0]["power_kw"] = 30
    assert "add power" in warnings_of(data)
