import itertools
import math

import numpy as np
import pytest

from game.aircraft.tunnel import Tunnel
from game.physics.probe import airflow_from_angles
from tests.support.flying import built, energy_j, fly, shipped, surface

BOTH_MODELS = pytest.mark.parametrize("coupled", [True, False])
WINGED = pytest.mark.parametrize("name", ["trainer", "foamie"])


@BOTH_MODELS
def test_a_finer_cut_gives_the_same_lift(coupled):
    def lift_n(strips):
        wing = surface([(0, 0, 0, 1.6), (-0.2, 5, 0, 1)], mirror=True, strips=strips)
        model = built({"mass": {"mass_kg": 100}, "surface": [wing]}, coupled).model
        return Tunnel(model, 1.225).lift_n(40, 0.1)

    assert [lift_n(4), lift_n(8), lift_n(20)] == pytest.approx([lift_n(60)] * 3, rel=0.01)


@WINGED
@BOTH_MODELS
def test_still_air_takes_energy_from_any_motion(name, coupled):
    aircraft, random = shipped(name, coupled), np.random.default_rng(1)
    tunnel = Tunnel(aircraft.model, 1.225)
    for _ in range(3000):
        angles = random.uniform(-math.pi, math.pi), random.uniform(-1.5, 1.5)
        speed_m_s = random.uniform(0, 40)
        rates = random.normal(size=3) * random.uniform(0, 15) / aircraft.shape.radius_m
        force_n, moment_nm = tunnel.loads(speed_m_s, *angles, rates)
        assert force_n @ airflow_from_angles(speed_m_s, *angles) + moment_nm @ rates < 0


@WINGED
@BOTH_MODELS
def test_a_tumbling_aircraft_only_loses_energy(name, coupled):
    start = {"altitude_m": 3000, "airspeed_m_s": 5, "rates_deg_s": [200, -300, 150]}
    flown = fly(name, duration_s=15, start=start | {"engine": False}, physics={"coupled": coupled})
    assert np.diff(energy_j(flown)).max() < 0


@WINGED
@BOTH_MODELS
def test_forces_are_continuous_in_flow_from_the_side_below_or_behind(name, coupled):
    aircraft = shipped(name, coupled)
    tunnel = Tunnel(aircraft.model, 1.225)
    weight_n = 9.8 * aircraft.file.mass.mass_kg
    for alpha, beta in itertools.product(np.radians([-180, -90, 0, 90, 180]), np.radians([0, 90])):
        exact = np.concatenate(tunnel.loads(20, alpha, beta))
        assert np.isfinite(exact).all()
        for up, across in itertools.product((-1e-8, 1e-8), repeat=2):
            near = np.concatenate(tunnel.loads(20, alpha + up, beta + across))
            assert near == pytest.approx(exact, abs=1e-4 * weight_n)


@WINGED
def test_no_airflow_gives_no_force(name):
    tunnel = Tunnel(shipped(name).model, 1.225)
    assert not np.any(tunnel.loads(0))
    assert np.abs(tunnel.loads(1e-9, 1.0, 0.5)).max() < 1e-9


@WINGED
def test_left_and_right_are_alike(name):
    tunnel = Tunnel(shipped(name).model, 1.225)
    right = tunnel.loads(30, 0.4, 0.2, np.array([0.5, 0.2, 0.3]), aileron=0.5, rudder=0.3)
    left = tunnel.loads(30, 0.4, -0.2, np.array([-0.5, 0.2, -0.3]), aileron=-0.5, rudder=-0.3)
    assert left[0] * (1, -1, 1) == pytest.approx(right[0])
    assert left[1] * (-1, 1, -1) == pytest.approx(right[1])
