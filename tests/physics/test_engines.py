import numpy as np
import pytest

from game.aircraft.tunnel import Tunnel
from tests.support.flying import built, fly

PISTON = {"kind": "piston", "power_kw": 119, "rated_rpm": 2700}


def thrust_n(engine, airspeed_m_s, throttle=1.0, density=1.225):
    model = built({"mass": {"mass_kg": 1000}, "engine": [engine]}).model
    return Tunnel(model, density).loads(airspeed_m_s, throttle=throttle, ignition=1)[0][0]


def test_a_jet_gives_its_thrust():
    assert thrust_n({"kind": "jet", "thrust_n": 500}, 0, throttle=0.5) == pytest.approx(250)


@pytest.mark.parametrize("propeller", [{"diameter_m": 1.9, "pitch_m": 1.45}, {"diameter_m": 1.9}])
def test_a_propeller_never_beats_momentum_theory(propeller):
    for airspeed_m_s in range(0, 120, 5):
        pull_n = max(thrust_n(PISTON | {"propeller": propeller}, airspeed_m_s), 0)
        wake_m_s = np.sqrt(airspeed_m_s**2 + 2 * pull_n / (1.225 * np.pi * 0.95**2))
        assert pull_n * (airspeed_m_s + wake_m_s) / 2 < 119_000
    assert thrust_n(PISTON | {"propeller": propeller}, 50) * 50 > 0.65 * 119_000


def test_a_piston_engine_weakens_with_height():
    engine = PISTON | {"propeller": {"diameter_m": 1.9}}
    assert 0.6 < thrust_n(engine, 50, density=0.9) / thrust_n(engine, 50) < 0.75


def test_thrust_off_the_center_turns_the_aircraft():
    engine = {"kind": "jet", "thrust_n": 10, "position_m": [0, 1, 0]}
    mass = {"mass_kg": 10, "inertia_kg_m2": {"xx": 100, "yy": 100, "zz": 100}}
    start = {"altitude_m": 1000, "airspeed_m_s": 0}
    flown = fly(
        {"mass": mass, "engine": [engine]}, duration_s=9, start=start, input=[{"throttle": 1}]
    )
    yaw_rad_s2 = np.radians(np.diff(flown.r_deg_s[-2:])) * 120
    assert yaw_rad_s2 == pytest.approx(-10 * 1 / 100, rel=0.01)
