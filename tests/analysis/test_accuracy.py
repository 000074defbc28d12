import numpy as np
import pytest

from benchmarks import accuracy
from tests.support.flying import fly, shipped


@pytest.mark.parametrize("name", accuracy.COMPARISONS)
def test_published_figures_are_met(name):
    rows = accuracy.COMPARISONS[name][1]()
    assert len(rows) >= 3
    assert [row for row in rows if not row.met] == []


def test_the_trainers_headline_figures_are_within_5_percent_on_average():
    assert np.mean([abs(row.error) for row in accuracy.trainer_headline()]) < 0.05


def period_s(flown):
    late = flown.time_s > 8
    speeds = np.diff(flown.airspeed_m_s[late])
    turns_s = flown.time_s[late][1:-1][speeds[1:] * speeds[:-1] < 0]
    return 2 * (turns_s[3] - turns_s[0]) / 3


@pytest.mark.parametrize("name", ["trainer", "navion", "glider", "jumbo"])
def test_a_flown_phugoid_matches_the_report(name):
    modes = accuracy.report(name).modes
    expected_s = 2 * np.pi / (modes["phugoid_wn_rad_s"] * np.sqrt(1 - modes["phugoid_zeta"] ** 2))
    start = {"altitude_m": 200, "airspeed_m_s": shipped(name).cruise_m_s}
    inputs = [{"at_s": 1, "elevator": 0.02}, {"at_s": 2, "elevator": 0}]
    flown = fly(name, duration_s=3 * expected_s, start=start, input=inputs)
    assert period_s(flown) == pytest.approx(expected_s, rel=0.05)


@pytest.mark.parametrize("name", ["trainer", "cub"])
def test_a_flown_climb_matches_the_report(name):
    found = accuracy.report(name, altitude_m=200).performance
    start = {"altitude_m": 100, "airspeed_m_s": found["best_climb_speed_m_s"]}
    flown = fly(name, duration_s=60, start=start, input=[{"throttle": 1}])
    energy_m = flown.altitude_m + flown.airspeed_m_s**2 / (2 * 9.80665)
    assert (energy_m[-1] - energy_m[600]) / 55 == pytest.approx(found["best_climb_m_s"], rel=0.05)
