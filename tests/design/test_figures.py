import math
from dataclasses import astuple

import pytest

from game.analysis.report import flight_test
from game.design.figures import QuickFigures, quick_figures
from tests.support.flying import built, data_of, shipped


@pytest.mark.parametrize("name", ["trainer", "glider", "canard", "slope-wing", "foamie", "jumbo"])
def test_they_agree_with_the_flight_test(name):
    report, quick = flight_test(shipped(name)), quick_figures(shipped(name))
    names = "stall_clean_m_s", "best_climb_m_s", "best_glide_ratio", "max_level_speed_m_s"
    tested = report.derivatives["static_margin"], *(report.performance[each] for each in names)
    close = tuple(each and pytest.approx(each, rel=0.01) for each in tested)  # or None
    assert astuple(quick)[1:] == close


def test_it_has_no_stability_with_its_center_of_mass_on_the_neutral_point():
    data = data_of("glider")
    data["mass"]["center_m"][0] = quick_figures(shipped("glider")).neutral_point_m
    assert quick_figures(built(data)).static_margin == pytest.approx(0, abs=0.015)


def test_a_car_has_none():
    assert quick_figures(shipped("car")) == QuickFigures()


@pytest.mark.parametrize(
    "change",
    [
        {"mass": {"mass_kg": 1e6}, "tank": []},
        {"mass": {"mass_kg": 1089, "center_m": [-30, 0, 0]}, "tank": []},
        {"surface": data_of("trainer")["surface"][:1]},
        {"surface": data_of("trainer")["surface"][2:]},
    ],
    ids=["leaden", "unbalanced", "tailless", "a fin alone"],
)
def test_what_cant_fly_gets_only_finite_figures(change):
    found = quick_figures(built(data_of("trainer") | change))
    assert all(each is None or math.isfinite(each) for each in astuple(found))
    assert not found.top_speed_m_s
