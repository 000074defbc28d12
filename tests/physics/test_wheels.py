import math

import numpy as np
import pytest

from game.physics.air import GRAVITY_M_S2
from game.physics.ground import ground_at
from game.sim.commands import Controls
from tests.support.flying import data_of, energy_j, fly, shipped, simulation_of, tabulate, to_world

VEHICLES = pytest.mark.parametrize("name", ["trainer", "cub", "car"])
RATES = pytest.mark.parametrize("rate_hz", [30, 60, 120])
BRAKED = Controls(brake=1)


def slope(degrees):
    return {"terrain": {"kind": "plane", "slope_deg": degrees}}


def parked(name, rate_hz, world="ramp", heading_deg=0, **weather):
    start = {
        "on_ground": True,
        "heading_deg": heading_deg,
        "engine": name not in ("trainer", "cub"),
    }
    return simulation_of(name, world, start=start, physics={"rate_hz": rate_hz}, weather=weather)


def run(sim, controls, duration_s):
    return tabulate(sim, [(sim.advance(controls, round(duration_s * sim.rate_hz)), controls)])


def worst_slip_m(sim, duration_s):
    """How far any tread moves over the ground. An unbraked wheel may roll as the body rocks."""
    first_m, worst_m = sim.player.state.legs["anchor_ned_m"].copy(), 0.0
    free = sim.player.aircraft.model.wheels["brake_n"] == 0
    for _ in range(duration_s // 5):
        sim.advance(BRAKED, round(5 * sim.rate_hz))
        up = np.array(ground_at(sim.environment, 0.0, 0.0)[1])
        across = to_world(sim.player.motion)[:, 1]
        moved_m = sim.player.state.legs["anchor_ned_m"] - first_m
        moved_m -= np.outer(moved_m @ up, up)
        slips_m = np.where(free, np.abs(moved_m @ across), np.linalg.norm(moved_m, axis=1))
        worst_m = max(worst_m, slips_m.max())
    assert not sim.player.over
    assert not sim.player.motion.damage
    return worst_m


@pytest.mark.parametrize(
    ("name", "rate_hz", "heading_deg"), [("trainer", 120, 45), ("cub", 30, 250), ("car", 60, 180)]
)
def test_braked_on_a_slope_it_stays_for_ten_minutes(name, rate_hz, heading_deg):
    sim = parked(name, rate_hz, heading_deg=heading_deg)
    start_m = sim.player.motion.position_ned_m.copy()
    assert worst_slip_m(sim, 600) < 1e-3
    assert np.linalg.norm(sim.player.motion.position_ned_m - start_m) < 1e-3
    assert np.abs(sim.player.motion.velocity_ned_m_s).max() < 1e-8


@pytest.mark.parametrize(("name", "rate_hz"), [("trainer", 30), ("cub", 120), ("car", 60)])
def test_after_a_nudge_it_stops_again(name, rate_hz):
    sim = parked(name, rate_hz, heading_deg=120)
    sim.player.motion.velocity_ned_m_s += (-0.5, 0.3, 0)
    run(sim, BRAKED, 15)
    assert worst_slip_m(sim, 120) < 1e-5


@pytest.mark.parametrize(
    ("rate_hz", "name", "heading_deg", "wind_from_deg"),
    [(30, "trainer", 0, 90), (60, "car", 90, 225)],
)
def test_gusts_rock_it_but_no_tire_slips(name, rate_hz, heading_deg, wind_from_deg):
    # Reported 10 m up, this is 9.4 m/s at the trainer's own height. At 10 it truly skids.
    weather = {"wind_m_s": 14.5, "wind_from_deg": wind_from_deg, "turbulence": 0.5}
    sim = parked(name, rate_hz, heading_deg=heading_deg, **weather)
    assert 0 < np.abs(run(sim, BRAKED, 10).p_deg_s).max() < 5
    assert worst_slip_m(sim, 600) < 1e-3


@VEHICLES
@RATES
def test_with_brakes_off_it_rolls_down_as_theory_says(name, rate_hz):
    sim = parked(name, rate_hz, heading_deg=180)
    speeds = np.linalg.norm(run(sim, Controls(), 2).log["velocity_ned_m_s"], axis=1)
    resistance, angle = sim.player.aircraft.file.wheel[0].rolling_resistance, math.radians(10)
    expected = GRAVITY_M_S2 * (math.sin(angle) - resistance * math.cos(angle))
    assert speeds[-1] - speeds[rate_hz - 1] == pytest.approx(expected, rel=0.02)


@RATES
def test_across_the_slope_with_brakes_off_the_car_does_not_slide(rate_hz):
    flown = run(parked("car", rate_hz, heading_deg=90), Controls(), 120)
    assert np.ptp(flown.north_m) < 1e-3


@RATES
@pytest.mark.parametrize("heading_deg", [0, 180])
def test_locked_wheels_hold_under_kinetic_grip_and_slide_over_static(rate_hz, heading_deg):
    static, kinetic = shipped("car").file.wheel[0].grips
    gentle, steep = math.degrees(math.atan(kinetic)) - 1, math.degrees(math.atan(static)) + 1
    held = run(parked("car", rate_hz, slope(gentle), heading_deg), BRAKED, 30)
    assert np.ptp(held.north_m[held.time_s > 5]) < 1e-4
    assert np.ptp(held.north_m) < 0.01
    slid = run(parked("car", rate_hz, slope(steep), heading_deg), BRAKED, 3)
    speeds, angle = np.linalg.norm(slid.log["velocity_ned_m_s"], axis=1), math.radians(steep)
    expected = GRAVITY_M_S2 * (math.sin(angle) - kinetic * math.cos(angle))
    assert speeds[-1] - speeds[-1 - rate_hz] == pytest.approx(expected, rel=0.02)


def loads_n(sim):
    return sim.player.state.contacts["load_n"][: len(sim.player.state.legs)].copy()


@VEHICLES
@RATES
@pytest.mark.parametrize(("degrees", "heading_deg"), [(0, 0), (10, 0), (10, 90), (10, 200)])
def test_wheel_loads_balance_the_weight_and_its_moment(name, rate_hz, degrees, heading_deg):
    sim = parked(name, rate_hz, slope(degrees), heading_deg)
    run(sim, BRAKED, 5)
    loads, weight_n = loads_n(sim), sim.player.aircraft.file.mass.mass_kg * GRAVITY_M_S2
    assert loads.sum() == pytest.approx(weight_n * math.cos(math.radians(degrees)), rel=1e-3)
    # The loads' center lies straight under the center of mass.
    wheels, axes = sim.player.aircraft.model.wheels, to_world(sim.player.motion)
    hubs_m = wheels["bottom_m"] - np.outer(
        wheels["radius_m"] + sim.player.state.legs["rise_m"], (0, 0, 1)
    )
    up = np.array(ground_at(sim.environment, 0.0, 0.0)[1])
    treads_m = hubs_m @ axes.T - np.outer(wheels["radius_m"], up)
    wheelbase_m = np.ptp(wheels["bottom_m"][:, 0])
    assert np.linalg.norm(loads @ treads_m[:, :2] / loads.sum()) < 0.01 * wheelbase_m


@RATES
def test_under_power_the_load_moves_aft(rate_hz):
    sim = parked("car", rate_hz, "flat")
    resting_n = loads_n(sim)[2:].sum()
    flown = run(sim, Controls(throttle=0.6), 2)
    acceleration = (flown.ground_speed_m_s[-1] - flown.ground_speed_m_s[-2]) * rate_hz
    assert acceleration > 2
    expected_n = 1700 * acceleration * flown.height_m[-1] / 3.0
    assert loads_n(sim)[2:].sum() - resting_n == pytest.approx(expected_n, rel=0.05)


@RATES
def test_too_much_torque_spins_the_wheels(rate_hz):
    data = data_of("car")
    data["wheel"][1]["drive_torque_nm"] = 4000
    sim = parked(data, rate_hz, "flat")
    flown = run(sim, Controls(throttle=1), 1.5)
    front_m_s, _, rear_m_s, _ = sim.player.state.legs["spin_rad_s"] * 0.38
    assert front_m_s == pytest.approx(flown.ground_speed_m_s[-1], rel=0.02)
    assert rear_m_s > front_m_s + 3
    acceleration = (flown.ground_speed_m_s[-1] - flown.ground_speed_m_s[-2]) * rate_hz
    assert acceleration == pytest.approx(0.7 * loads_n(sim)[2:].sum() / 1700, rel=0.05)


@VEHICLES
@RATES
@pytest.mark.parametrize("brake", [0.3, 1])
def test_driving_against_the_brakes_is_steady(name, rate_hz, brake):
    sim = simulation_of(name, start={"on_ground": True}, physics={"rate_hz": rate_hz})
    flown = run(sim, Controls(throttle=0.8, brake=brake, elevator=1 if name == "cub" else 0), 8)
    late = flown.time_s > 5
    assert np.ptp(np.diff(flown.ground_speed_m_s[late]) * rate_hz) < 0.3
    assert np.abs(flown.q_deg_s[late]).max() < 0.2
    if brake == 1:
        assert np.ptp(flown.north_m[late]) < 1e-4


@VEHICLES
@RATES
def test_dropped_it_settles_on_its_springs_and_gains_no_energy(name, rate_hz):
    sim = parked(name, rate_hz, "flat")
    resting_m = sim.player.motion.height_m
    sim.player.motion.position_ned_m[2] -= 0.4 + sim.player.state.legs["rise_m"].max()
    flown = run(sim, BRAKED, 10)
    energy = energy_j(flown)
    assert energy.max() <= energy[0] * (1 + 1e-9)
    assert flown.height_m[flown.on_ground.argmax() :].max() < resting_m + 0.2
    assert flown.height_m[-1] == pytest.approx(resting_m, abs=2e-3)
    assert np.abs(flown.climb_m_s[-1]) < 1e-4
    assert not flown.damage.any()


@VEHICLES
def test_right_rudder_steers_right(name):
    inputs = [{"brake": 0, "throttle": 0.35}, {"at_s": 3, "rudder": 0.5}]
    assert (
        5 < fly(name, duration_s=6, start={"on_ground": True}, input=inputs).heading_deg[-1] < 180
    )


def test_the_car_turns_on_the_circle_of_its_geometry_and_reverses():
    inputs = [{"brake": 0, "throttle": 0.2, "rudder": 0.5, "reverse": 1}]
    flown = fly("car", duration_s=3, input=inputs)
    radius_m = flown.ground_speed_m_s[-1] / np.radians(flown.r_deg_s[-1])
    assert -radius_m == pytest.approx(math.hypot(3 / math.tan(math.radians(15)), 1.62), rel=0.03)


def test_one_brake_swings_the_nose_its_way():
    inputs = [{"brake": 0, "throttle": 0.4}, {"at_s": 4, "brake_left": 0.6}]
    assert fly(duration_s=6, start={"on_ground": True}, input=inputs).r_deg_s[-1] < -3


def test_a_free_caster_lets_it_pivot_on_one_brake():
    data = data_of("cub")
    data["wheel"][1]["steer_deg"] = 0
    inputs = [{"brake": 0, "throttle": 0.5, "brake_right": 1}]
    flown = fly(data, duration_s=8, start={"on_ground": True}, input=inputs)
    assert np.unwrap(np.radians(flown.heading_deg))[-1] > math.pi / 2
    assert np.hypot(flown.north_m, flown.east_m).max() < 4


def test_grass_drags_more_and_grips_less_than_pavement():
    def stopping_m(surface, brake):
        sim = parked("car", 60, {"runway": [{"surface": surface, "length_m": 5000}]})
        sim.player.motion.velocity_ned_m_s[0] = 8
        return run(sim, Controls(brake=brake), 60).north_m[-1]

    assert stopping_m("grass", 0) < 0.5 * stopping_m("paved", 0)
    assert stopping_m("grass", 1) > 1.4 * stopping_m("paved", 1)
    assert stopping_m("paved", 1) == pytest.approx(8**2 / (2 * 0.7 * GRAVITY_M_S2), rel=0.08)
