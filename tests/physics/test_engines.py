import numpy as np
import pytest

from game.aircraft.tunnel import Tunnel
from tests.support.flying import built, fly, shipped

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
    start = {"altitude_m": 50, "airspeed_m_s": 0}
    flown = fly(
        {"mass": mass, "engine": [engine]}, duration_s=2.5, start=start, input=[{"throttle": 1}]
    )
    yaw_rad_s2 = np.radians(np.diff(flown.r_deg_s[-2:])) * 120
    assert yaw_rad_s2 == pytest.approx(-10 * 1 / 100, rel=0.01)


def test_a_jet_spools_and_weakens_with_height():
    jet = {"kind": "jet", "thrust_n": 500, "spool_s": 2}
    flown = fly({"mass": {"mass_kg": 1e4}, "engine": [jet]}, duration_s=2, input=[{"throttle": 1}])
    assert flown.thrust_n[-1] == pytest.approx(500 * (1 - 1 / np.e), rel=0.02)
    assert 200 < thrust_n(jet, 0, density=0.6) < 350


def test_a_fixed_pitch_propeller_turns_as_the_certificate_says_and_windmills():
    tunnel = Tunnel(shipped("trainer").model, 1.225)

    def running(airspeed_m_s, **levers):
        tunnel.loads(airspeed_m_s, **levers)
        return 60 * tunnel.state.engines[0]["rev_s"], tunnel.state.engines[0]["thrust_n"]

    assert 2250 < running(0, throttle=1, ignition=1)[0] < 2450
    assert 500 < running(0, ignition=1)[0] < 800
    assert running(63, throttle=1, ignition=1)[0] == pytest.approx(2700, rel=0.02)
    assert running(0) == (0, 0)
    rpm, pull_n = running(40)
    assert rpm > 500
    assert pull_n < -100


def test_a_governor_holds_the_rated_speed_through_a_dive():
    flown = fly("aerobat", duration_s=8, start={"altitude_m": 2000}, input=[{"elevator": -0.1}])
    assert np.ptp(flown.airspeed_m_s) > 15
    assert flown.rpm == pytest.approx(2700, rel=0.01)


@pytest.mark.parametrize(("clockwise", "side"), [(True, -1), (False, 1)])
def test_torque_rolls_and_p_factor_yaws_against_the_propeller(clockwise, side):
    engine = PISTON | {"propeller": {"diameter_m": 1.9, "clockwise": clockwise}}
    tunnel = Tunnel(built({"mass": {"mass_kg": 1000}, "engine": [engine]}).model, 1.225)
    roll_nm, _, yaw_nm = tunnel.loads(35, 0.2, throttle=1, ignition=1)[1]
    assert roll_nm == pytest.approx(side * 119_000 / (2 * np.pi * 45), rel=0.01)
    assert side * yaw_nm > 30


def test_a_mirrored_pair_turns_opposite_ways():
    engine = PISTON | {"propeller": {"diameter_m": 1.9}, "position_m": [1, 2, 0], "mirror": True}
    tunnel = Tunnel(built({"mass": {"mass_kg": 2000}, "engine": [engine]}).model, 1.225)
    assert tunnel.loads(35, 0.2, throttle=1, ignition=1)[1][::2] == pytest.approx(0, abs=1e-6)
