import numpy as np
import pytest

from game.aircraft.mesh.assembly import build_mesh
from game.aircraft.tunnel import Tunnel
from tests.support.flying import built, data_of, fly, shipped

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
    assert flown.thrust_n[-1] == pytest.approx(500 - (500 - flown.thrust_n[0]) / np.e, rel=0.02)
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


@pytest.mark.parametrize("name", ["jumbo", "skyhawk"])
def test_a_jet_idles_at_a_few_percent_on_a_tenth_of_its_fuel(name):
    """ICAO's engine emissions databank has idle at 7% of the thrust, and about 10% of the fuel."""

    def running(throttle, engine=True):
        start = {"on_ground": True, "engine": engine}
        flown = fly(name, duration_s=20, start=start, input=[{"throttle": throttle}])
        return np.array([flown.thrust_n[-1], flown.mass_kg[-121] - flown.mass_kg[-1]])

    thrust, fuel = running(0) / running(1)
    assert 0.03 < thrust < 0.07
    assert fuel == pytest.approx(0.1, abs=0.01)
    assert running(1, engine=False).tolist() == [0, 0]


def tilted(down_deg=0, right_deg=0, position_m=(0, 0, 0), **parts):
    angles = {"down_thrust_deg": down_deg, "right_thrust_deg": right_deg}
    engine = {"kind": "piston", "power_kw": 10, "propeller": {"diameter_m": 2, "pitch_m": 1}}
    mass = {"mass_kg": 100, "inertia_kg_m2": {"xx": 30, "yy": 30, "zz": 50}}
    return {"mass": mass, "engine": [engine | angles | {"position_m": list(position_m)}], **parts}


@pytest.mark.parametrize(("down_deg", "right_deg"), [(-90, 0), (0, 90), (30, -50)])
def test_a_turned_propeller_in_turned_air_gives_turned_loads(down_deg, right_deg):
    def loads(aircraft, flow_m_s, rates_rad_s):
        u, v, w = flow_m_s
        angles = np.arctan2(w, u), np.arctan2(v, np.hypot(u, w))
        tunnel = Tunnel(aircraft.model, 1.225)
        return tunnel.loads(np.linalg.norm(flow_m_s), *angles, rates_rad_s, throttle=1, ignition=1)

    turned, flow_m_s = built(tilted(down_deg, right_deg)), np.array([12.0, 3, -5])
    axes, rates_rad_s = turned.shape.engines[0].axes, np.array([0.3, -0.5, 0.4])
    down_rad, right_rad = np.radians([down_deg, right_deg])
    assert axes[0, 1:] == pytest.approx([np.sin(right_rad), np.cos(right_rad) * np.sin(down_rad)])
    straight = np.array(loads(built(tilted()), flow_m_s, rates_rad_s))
    assert np.array(loads(turned, flow_m_s @ axes, rates_rad_s @ axes)) == pytest.approx(
        straight @ axes
    )


def test_the_wash_blows_along_the_shaft():
    def washed_m_s(down_deg):
        edges = [{"leading_edge_m": [-3, side, 0], "chord_m": 0.3} for side in (-0.3, 0.3)]
        lower = [{"leading_edge_m": [0.15, side, 3], "chord_m": 0.3} for side in (-0.3, 0.3)]
        surfaces = [{"sections": each, "strips": 1} for each in (edges, lower)]
        tunnel = Tunnel(built(tilted(down_deg, surface=surfaces)).model, 1.225)
        tunnel.loads(0, throttle=1, ignition=1)
        return tunnel.state.flow["wash_m_s"]

    (behind, below), (behind_a_rotor, below_a_rotor) = washed_m_s(0), washed_m_s(-90)
    assert behind[0] > 5
    assert below_a_rotor == pytest.approx([0, 0, -behind[0]], rel=0.02, abs=1e-9)
    assert not below.any()
    assert not behind_a_rotor.any()


@pytest.mark.parametrize(
    ("down_deg", "strikes"), [(-90, False), (-60, False), (-30, True), (0, True)]
)
def test_a_disc_strikes_the_ground_only_if_it_reaches_it_as_it_is_drawn(down_deg, strikes):
    wheels = [{"position_m": [forward, 1, 0.55], "mirror": True} for forward in (1, -1)]
    aircraft = tilted(down_deg, position_m=(0, 0, -0.2), wheel=wheels)
    flown = fly(aircraft, duration_s=1, start={"on_ground": True})
    assert (flown.damage[-1], flown.rpm[-1] == 0) == (8 * strikes, strikes)
    lowest_m = build_mesh(flown.sim.player.aircraft).translucent["position_m"][:, 2].max()
    assert lowest_m == pytest.approx(np.cos(np.radians(down_deg)) - 0.2, abs=1e-6)


def test_a_car_burns_its_fuel_and_then_stops_pulling():
    car = data_of("car") | {"tank": [{"fuel_kg": 0.02}]}
    flown = fly(car, duration_s=12, input=[{"throttle": 0.5, "brake": 0}])
    assert flown.mass_kg[0] - flown.mass_kg[-1] == pytest.approx(0.02)
    assert flown.ground_speed_m_s[-1] < flown.ground_speed_m_s[-120] > 3


def test_a_motor_that_the_air_turns_shows_no_power():
    tunnel = Tunnel(shipped("foamie").model, 1.225)
    tunnel.loads(20.0, throttle=0.0, ignition=1)
    assert tunnel.state.engines["rev_s"][0] > 10
    assert tunnel.state.engines["output"][0] == 0
