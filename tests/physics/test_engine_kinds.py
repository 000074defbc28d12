"""Gears, superchargers and turbines, and engines that stop."""

import numpy as np
import pytest

from benchmarks import accuracy
from game.aircraft.tunnel import Tunnel
from game.analysis.advice import shape_advice
from game.api import Flight
from game.errors import UserError
from game.physics.air import density_at
from tests.support.flying import built, data_of, fly, shipped

PISTON = {"kind": "piston", "power_kw": 119, "rated_rpm": 2700, "propeller": {"diameter_m": 1.9}}


def stand(engine):
    return built({"mass": {"mass_kg": 1e5}, "engine": [engine]})


def thrust_n(engine, airspeed_m_s, altitude_m=0, **levers):
    tunnel = Tunnel(stand(engine).model, density_at(altitude_m))
    return tunnel.loads(airspeed_m_s, throttle=1, ignition=1, **levers)[0][0]


def test_a_coarse_propeller_still_pulls_at_rest():
    """By the rule of thumb it gives about 2.5 lbf for each horsepower, and a fine one about 3.2."""
    coarse, fine = (
        thrust_n(PISTON | {"propeller": {"diameter_in": 70, "pitch_in": pitch}}, 0)
        for pitch in (79, 55)
    )
    assert 0.65 * fine < coarse < fine
    assert coarse / 4.448 / 160 > 2


@pytest.mark.parametrize("ratio", [0.5, 2])
def test_a_geared_engine_turns_its_propeller_slowly_and_shows_its_own_rpm(ratio):
    geared = PISTON | {"rated_rpm": 5400, "propeller": {"diameter_m": 1.9, "gear_ratio": ratio}}
    assert thrust_n(geared, 40) == pytest.approx(thrust_n(PISTON, 40))
    data = data_of("twin") | {"engine": [geared]}
    assert fly(data, duration_s=4, input=[{"throttle": 1}]).rpm[-1] == pytest.approx(5400, rel=0.02)
    assert shape_advice(stand(geared)) == []


def test_a_forgotten_gear_is_pointed_out():
    assert "gear_ratio" in shape_advice(stand(PISTON | {"rated_rpm": 5400}))[0].warning


def test_a_supercharger_holds_the_power_up_to_its_critical_altitude():
    blown = PISTON | {"critical_altitude_m": 4000}
    low, critical, high = (thrust_n(blown, 80, altitude_m) for altitude_m in (0, 4000, 7000))
    assert low == pytest.approx(thrust_n(PISTON, 80))
    assert critical == pytest.approx(low, rel=0.06)
    assert thrust_n(PISTON, 80, 4000) < 0.7 * critical
    assert high < 0.75 * critical


def test_a_turboprop_lags_its_throttle_and_keeps_more_power_aloft():
    turbine = PISTON | {"kind": "turboprop"}
    kept = [thrust_n(each, 70, 5000) / thrust_n(each, 70) for each in (turbine, PISTON)]
    assert kept[0] > kept[1] + 0.08
    inputs = [{"throttle": 0}, {"at_s": 5, "throttle": 1}]
    flown = fly("bush", duration_s=11, input=inputs, start={"altitude_m": 500})
    soon_n, late_n = np.interp([5.3, 11], flown.time_s, flown.thrust_n)
    assert soon_n < 0.5 * late_n


@pytest.mark.parametrize(("engine", "side"), [(1, 1), (2, -1)])
def test_a_twin_yaws_and_rolls_toward_its_dead_engine(engine, side):
    inputs = [{"throttle": 1}, {"at_s": 1, "fail_engine": engine}]
    flown = fly("twin", duration_s=4, start={"airspeed_m_s": 48}, input=inputs)
    assert side * flown.r_deg_s[240] > 3 and side * flown.roll_deg[-1] > 10
    assert flown.fail_engine[[0, -1]].tolist() == [0, engine]


def test_a_stopped_propeller_windmills_until_it_is_feathered_and_can_be_restarted():
    flight = Flight("twin", altitude_m=2000, airspeed_m_s=55)
    flight.fly(0.5, feather=1)
    assert flight.state["rpm"] > 1500  # a running one is left alone
    flight.fly(3, fail_engine=1, feather=0, throttle=0)
    assert flight.state["rpm"] > 600
    flight.fly(8, feather=1)
    assert flight.state["rpm"] < 200
    flight.fly(8, fail_engine=0, throttle=1)
    assert flight.state["rpm"] == pytest.approx(2700, rel=0.03)


def test_feathering_takes_most_of_the_drag_away_unless_the_pitch_is_fixed():
    windmilling_n = thrust_n(PISTON, 50, fail_engine=1)
    assert windmilling_n < -150
    assert 0.3 * windmilling_n < thrust_n(PISTON, 50, fail_engine=1, feather=1) < 0
    fixed = PISTON | {"propeller": {"diameter_m": 1.9, "pitch_m": 1.5}}
    assert thrust_n(fixed, 50, fail_engine=1, feather=1) == thrust_n(fixed, 50, fail_engine=1)


def test_on_one_engine_a_twin_climbs_at_a_small_share_of_its_rate():
    found = accuracy.report("twin").performance
    assert 0.1 < found["single_engine_climb_m_s"] / found["best_climb_m_s"] < 0.3
    assert accuracy.report("trainer").performance["single_engine_climb_m_s"] is None


def test_below_the_minimum_control_speed_full_rudder_does_not_hold_it():
    data = data_of("twin")
    data["surface"][2]["control"][0]["max_deg"] = 12
    aircraft = built(data)
    slowest_m_s = accuracy.flight_test(aircraft).performance["minimum_control_m_s"]
    assert slowest_m_s > accuracy.report("twin").performance["minimum_control_m_s"]
    tunnel, levers = Tunnel(aircraft.model, 1.225), {"ignition": 1, "throttle": 1, "rudder": 1}
    slow_nm, fast_nm = (
        tunnel.loads(share * slowest_m_s, 0.1, fail_engine=2, **levers)[1][2]
        for share in (0.85, 1.5)
    )
    assert slow_nm < 0 < fast_nm


@pytest.mark.parametrize("name", ["jumbo", "car"])
def test_jets_and_cars_fail_too(name):
    count, start = shipped(name).file.engine_count, {} if name == "car" else {"altitude_m": 900}
    whole, failed = (
        fly(
            name,
            duration_s=8,
            start=start,
            input=[{"throttle": 1, "fail_engine": number, "brake": 0}],
        )
        for number in (0, count)
    )
    assert failed.ground_speed_m_s[-1] < whole.ground_speed_m_s[-1] - 0.5


def test_an_engine_that_is_not_there_cannot_fail():
    with pytest.raises(UserError, match="fail_engine: is 3, but the aircraft has 2 engines"):
        Flight("twin").fly(1, fail_engine=3)
