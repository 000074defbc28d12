import numpy as np
import pytest

from game.physics import attitude
from tests.support.flying import fly, to_world

# NASA/TM-2015-218675, atmospheric check case 2: time, p q r, and roll, pitch and yaw.
BRICK = {
    "mass_kg": 2.267962,
    "inertia_kg_m2": {"xx": 0.00256821747, "yy": 0.00842101104, "zz": 0.00975465594},
}
CASE_2 = [
    (5, (-16.939485, 9.631939, 33.406628), (43.8792, 2.2244, -177.7863)),
    (10, (-2.418902, -23.55257, 28.128593), (-66.019, 3.7413, -4.3213)),
    (20, (-5.422735, 22.715931, 28.608282), (4.1383, 4.0598, -6.3697)),
    (30, (12.618391, -17.397475, 31.119589), (-56.1513, -3.8197, -4.2894)),
]


def tumble(mass, rates_deg_s, **physics):
    start = {"altitude_m": 9144, "airspeed_m_s": 0, "trim": False, "rates_deg_s": rates_deg_s}
    return fly({"mass": mass}, duration_s=30, start=start, physics=physics)


@pytest.mark.parametrize("stepping", ["plain", "averaged", "auto"])
def test_nasa_tumbling_brick(stepping):
    flown = tumble(BRICK, [10, 20, 30], stepping=stepping)
    for time_s, rates, (roll, pitch, yaw) in CASE_2:
        row = 120 * time_s
        assert np.degrees(flown.log["rates_body_rad_s"][row]) == pytest.approx(rates, abs=0.05)
        angles = flown.roll_deg[row], flown.pitch_deg[row], flown.heading_deg[row]
        assert angles == pytest.approx((roll, pitch, yaw % 360), abs=0.2)  # NASA's earth turns
    assert flown.altitude_m[-1] == pytest.approx(9144 - 9.80665 * 30**2 / 2)


@pytest.mark.parametrize("rate_hz", [5, 120])
def test_a_lopsided_body_tumbles_with_constant_energy(rate_hz):
    mass = {"mass_kg": 1, "inertia_kg_m2": {"xx": 1, "yy": 2, "zz": 2.6, "xz": 0.4}}
    rates = tumble(mass, [200, 300, -100], rate_hz=rate_hz).log["rates_body_rad_s"]
    inertia = np.array([[1, 0, -0.4], [0, 2, 0], [-0.4, 0, 2.6]])
    energy = np.einsum("ti,ij,tj->t", rates, inertia, rates)
    assert energy == pytest.approx(energy[0], rel=1e-9)


def test_angular_momentum_keeps_its_direction_in_space():
    mass = {"mass_kg": 1, "inertia_kg_m2": {"xx": 1, "yy": 2, "zz": 2.6, "xz": 0.4}}
    inertia = np.array([[1, 0, -0.4], [0, 2, 0], [-0.4, 0, 2.6]])
    first, last = (
        to_world(row) @ inertia @ row["rates_body_rad_s"]
        for row in tumble(mass, [60, 90, -30]).log[[0, -1]]
    )
    assert last == pytest.approx(first, abs=2e-3)


@pytest.mark.parametrize("pitch_deg", [-90, -30, 0, 89.999, 90])
def test_angles_describe_the_same_attitude_even_straight_up(pitch_deg):
    given = attitude.from_angles(0.7, np.radians(pitch_deg), -2.0)
    again = attitude.from_angles(*attitude.to_angles(given))
    assert attitude.to_matrix(again) == pytest.approx(attitude.to_matrix(given), abs=1e-7)
