import cmath
import math

import numpy as np
import pytest

from game.analysis.final_glide import Glide
from game.analysis.glide_computer import GlideComputer, Route
from game.analysis.polar import Polar, measure_polar
from game.physics.air import density_at
from game.pilots.autopilot import sense
from game.sim.commands import Controls
from game.sim.trim import find_trim
from game.world.weather import thermals_near
from tests.support.flying import built, data_of, shipped, simulation_of
from tests.support.gliding import Computed, Glider

A, B, C = 0.002, -0.085, 1.5
SPEEDS_M_S = np.linspace(18, 80, 2000)
PARABOLA = Polar(SPEEDS_M_S, np.polyval((A, B, C), SPEEDS_M_S)[None], (0.0,), 400, 1.225)


@pytest.mark.parametrize(("maccready", "tailwind"), [(0, 0), (1, 0), (4, 0), (0, -10), (2, 8)])
def test_the_speed_to_fly_is_maccreadys_tangent(maccready, tailwind):
    tangent = -tailwind + math.sqrt(tailwind**2 + (C + maccready - B * tailwind) / A)
    speed_m_s, slope = PARABOLA.glide(maccready, tailwind)
    assert speed_m_s == pytest.approx(tangent, rel=0.005)
    assert slope == pytest.approx(np.polyval((A, B, C), tangent) / (tangent + tailwind), rel=0.005)


def test_in_strong_lift_it_is_the_least_sink_and_into_a_gale_there_is_no_way():
    assert PARABOLA.glide(-3)[0] == pytest.approx(-B / (2 * A), rel=0.01)
    assert PARABOLA.glide(0, -90)[1] == PARABOLA.glide(0, 0, 90)[1] == math.inf


def test_the_scaled_polar_is_that_of_a_full_trim_with_water_and_high_up():
    data = data_of("racer")
    data["mass"]["ballast"] = 1
    wet, polar = built(data), measure_polar(shipped("racer")).at(487, density_at(3000.0))
    for speed_m_s, flaps in ((32, 1 / 3), (38, 0), (60, -1)):
        trim = find_trim(wet, speed_m_s, 3000.0, False, Controls(flaps=flaps, gear=0.0))
        assert polar.sink_m_s(speed_m_s, 1, flaps) == pytest.approx(-trim.climb_m_s, rel=0.04)
    assert [polar.better_flaps(each, 1, 0) for each in (28, 38, 60)] == [1, 0, -1]


def final_glide_miss_m(aircraft, maccready_m_s, wind_from_deg, ballast=0):
    """The height over a point 300 m up, for which the computer said +0 from 1100 m."""
    weather = {"wind_m_s": 5 * (wind_from_deg is not None), "wind_from_deg": wind_from_deg or 0}
    start = {"altitude_m": 1100, "ballast": ballast}
    sim = simulation_of(aircraft, weather=weather, start=start, physics={"rate_hz": 60})
    flight, pilot = Computed(sim), Glider(sim.player, sim.player.aircraft.cruise_m_s)
    flight.computer.maccready_m_s, pilot.track_rad, motion = maccready_m_s, 0.0, sim.player.motion
    sim.run_to(25)

    def route(north_m):
        return Route("Goal", [np.array([north_m, motion.position_ned_m[1], -300])])

    near, far = (flight.advice(route(each)).arrival.height_m for each in (5000, 10_000))
    goal = route(goal_m := 5000 + 5000 * near / (near - far))
    assert flight.advice(goal).arrival.height_m == pytest.approx(0, abs=1e-6)
    pilot.speed_m_s, notches = flight.advice(goal).speed_m_s, sim.player.aircraft.flap_notches
    while motion.position_ned_m[0] < goal_m - 300:
        sim.run_to(sim.time_s + 4)
        pilot.flaps = notches[notches.index(pilot.flaps) + flight.advice(goal).flaps]
    sim.run_to(sim.time_s + (goal_m - motion.position_ned_m[0]) / motion.velocity_ned_m_s[0])
    return -motion.position_ned_m[2] - 300


@pytest.mark.parametrize("case", [("racer", 2, 120, 1)])
def test_a_final_glide_that_says_nothing_to_spare_just_arrives(case):
    assert abs(final_glide_miss_m(*case)) < 0.03 * 800


def circling(off_m, wind_m_s, **weather):
    """Right turns that start `off_m` from being round the best core."""
    weather = {"thermals_m_s": 4, "wind_m_s": wind_m_s, "cloud_base_m": 2000} | weather
    environment = simulation_of("racer", "hills", weather=weather).environment
    cores = thermals_near(environment, np.array([0, 0, -900.0]), 0.0, 1)
    north_m, east_m = cores[cores[:, 4].argmax(), :2] + (off_m.real, off_m.imag - 80)
    start = {"altitude_m": 900, "airspeed_m_s": 25, "north_m": north_m, "east_m": east_m}
    sim = simulation_of("racer", "hills", weather=weather, start=start)
    return Computed(sim), Glider(sim.player, 24, math.radians(38), 1 / 3)


def off_center_m(flight):
    """The marker and the true core, from the middle of the circle."""
    motion, thermal = flight.sim.player.motion, flight.advice().thermal
    cores = thermals_near(flight.sim.environment, motion.position_ned_m, motion.time_s, 1)
    middle_m = thermal.trail_m.mean()
    return thermal.core_m - middle_m, min(cores[:, :2] @ (1, 1j) - middle_m, key=abs)


@pytest.mark.parametrize(("off_m", "wind_m_s", "sun"), [(-120, 5, True)])
def test_the_marker_points_at_the_true_core_and_its_advice_centers_it(off_m, wind_m_s, sun):
    flight, pilot = circling(off_m, wind_m_s, sun_thermals=sun, time_of_day_h=13)
    flight.sim.run_to(45)
    marked_m, true_m = off_center_m(flight)
    assert abs(cmath.phase(marked_m / true_m)) < math.radians(10)
    assert abs(true_m) > 80
    while flight.sim.time_s < 160:
        flight.sim.run_to(flight.sim.time_s + 1)
        heading = cmath.rect(1, sense(flight.sim.player.motion).heading_rad)
        pilot.bank_rad = math.radians(25 if flight.advice().thermal.widen(heading) else 38)
    assert abs(off_center_m(flight)[1]) < 0.5 * abs(true_m)


def test_gusts_in_weak_lift_are_not_taken_for_a_core():
    flight, _ = circling(-110, 3, thermals_m_s=0.8, turbulence=0.3)
    unmarked = 0
    for time_s in range(24, 70, 4):
        flight.sim.run_to(time_s)
        if (thermal := flight.advice().thermal).core_m is None:
            unmarked += thermal.lifts
        else:
            marked_m, true_m = off_center_m(flight)
            assert abs(cmath.phase(marked_m / true_m)) < math.radians(60)
    assert unmarked


def test_it_averages_a_climb_and_takes_it_for_maccready_and_a_rewind_forgets_it():
    flight, pilot = circling(0j, 0)
    sim, motion = flight.sim, flight.sim.player.motion
    sim.run_to(5)
    early, checkpoint = flight.advice(), sim.checkpoint()
    assert not (early.thermal or early.climb or early.maccready_m_s)
    sim.run_to(60)
    before_m = motion.position_ned_m[2]
    sim.run_to(80)
    advice = flight.advice()
    assert advice.average_m_s == pytest.approx((before_m - motion.position_ned_m[2]) / 20, abs=0.1)
    assert advice.climb.mean_m_s == pytest.approx((-motion.position_ned_m[2] - 900) / 80, abs=0.15)
    pilot.bank_rad = 0.0
    sim.run_to(110)
    advice = flight.advice()
    assert not advice.thermal
    assert advice.climb.end_s == pytest.approx(80, abs=3)
    assert advice.maccready_m_s == advice.climb.mean_m_s > 1
    assert advice.speed_m_s > 33

    again = GlideComputer(sim.player.aircraft, sim.world)
    assert again.advice(motion, flight.tape.tracks[0].channels(), None)[:2] == advice[:2]
    sim.restore(checkpoint)
    flight.tape.cut(5)
    assert flight.advice()[:3] == early[:3]


def test_the_footprint_is_a_circle_that_the_wind_shifts():
    world = simulation_of().world
    speed_m_s, slope = map(float, PARABOLA.glide(0))
    still, windy = (
        Glide(world, PARABOLA, np.array([0, 0, -500.0]), speed_m_s, wind).footprint_m(0.0)
        for wind in (0j, 5j)
    )
    assert np.hypot(*still.T) == pytest.approx(500 / slope, rel=0.005)
    drift_m = 5 * 500 / (slope * speed_m_s)
    assert (windy[:, 1].max() + windy[:, 1].min()) / 2 == pytest.approx(drift_m, rel=0.1)


def test_the_footprint_stops_at_hills_and_what_lies_behind_one_is_blocked():
    world = simulation_of(world="hills").world
    glide = Glide(world, PARABOLA, np.array([0, 0, -700.0]), 27.4, 0j)
    edge_m, slope = glide.footprint_m(0.0), float(PARABOLA.glide(0)[1])
    reach_m = np.hypot(*edge_m.T)
    assert np.median(np.abs(700 - slope * reach_m - world.ground_m(edge_m))) < 3
    beyond_m = edge_m * (0.8 * 700 / slope / reach_m)[:, None]
    places_m = np.column_stack([beyond_m, -world.ground_m(beyond_m)])
    arrivals = glide.to_each([""] * len(places_m), places_m)
    inside = reach_m > 0.8 * 700 / slope
    assert any(each.blocked for each in arrivals)
    assert [each.height_m > 0 and not each.blocked for each in arrivals] == inside.tolist()


def test_it_is_silent_where_its_advice_would_be_wrong():
    assert Computed(simulation_of("trainer")).advice() is None
    parked = Computed(simulation_of("glider", start={"runway": "", "launch": "winch"}))
    assert parked.advice() is parked.reach() is None
    approach = Computed(simulation_of("glider", "hills", start={"final": True})).advice()
    assert (approach.speed_m_s, approach.arrival.name) == (None, "Lakeside")
    model = Computed(simulation_of("slope-wing")).advice()
    assert model.speed_m_s is model.arrival is None
