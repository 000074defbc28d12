import numpy as np
import pytest

from game.physics.air import atmosphere
from game.physics.wind import wind_at
from tests.support.flying import flight_of, fly


# US Standard Atmosphere 1976 (NOAA-S/T 76-1562), by geometric altitude.
@pytest.mark.parametrize(
    ("altitude_m", "expected"),
    [
        (0, (288.15, 101325.0, 1.225)),
        (1000, (281.651, 89876.0, 1.1117)),
        (3000, (268.659, 70121.0, 0.90925)),
        (5000, (255.676, 54048.0, 0.73643)),
        (11000, (216.774, 22699.0, 0.3648)),
        (15000, (216.65, 12111.0, 0.19476)),
        (20000, (216.65, 5529.3, 0.08891)),
    ],
)
def test_standard_atmosphere(altitude_m, expected):
    assert atmosphere(float(altitude_m)) == pytest.approx(expected, rel=1e-4)


def test_a_steady_wind_only_carries_the_aircraft():
    keys = {"duration_s": 10, "start": {"altitude_m": 1000}, "input": [{"aileron": 0.1}]}
    calm, windy = fly(**keys), fly(**keys, weather={"wind_m_s": 10, "wind_from_deg": 270})
    assert windy.airspeed_m_s == pytest.approx(calm.airspeed_m_s, abs=1e-6)
    assert windy.east_m - calm.east_m == pytest.approx(10 * calm.time_s, abs=1e-5)
    assert windy.north_m == pytest.approx(calm.north_m, abs=1e-5)


def test_gusts_follow_their_seed_and_strength():
    def sample(**weather):
        environment = flight_of(weather=weather).environment
        return np.array(
            [wind_at(environment, (50.0 * t, 0.0, -900.0), t) for t in np.arange(900.0)]
        )

    full = sample(turbulence=1, seed=4)
    assert np.array_equal(full, sample(turbulence=1, seed=4))
    assert not np.allclose(full, sample(turbulence=1, seed=5))
    assert sample(turbulence=0.5, seed=4) == pytest.approx(full / 2)
    assert full.std() == pytest.approx(3, rel=0.25)
