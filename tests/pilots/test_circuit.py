import numpy as np
import pytest

from game.errors import UserError
from game.sim.landing import latest_landing
from game.world.runways import papi_whites
from tests.support.flying import fly, simulation_of

RATES = pytest.mark.parametrize("rate_hz", [30, 60, 120])


@pytest.mark.parametrize(("rate_hz", "wind_m_s", "wind_from_deg"), [(60, 5.14, 90)])
def test_the_autopilot_flies_a_circuit_and_stops_on_the_runway(rate_hz, wind_m_s, wind_from_deg):
    flown = fly(
        duration_s=380,
        autopilot="circuit",
        start={"runway": "36"},
        physics={"rate_hz": rate_hz},
        weather={"wind_m_s": wind_m_s, "wind_from_deg": wind_from_deg},
    )
    assert flown.height_m.max() > 120
    assert np.diff(np.unwrap(np.radians(flown.heading_deg))).sum() == pytest.approx(
        -2 * np.pi, abs=0.3
    )
    assert not flown.crashed.any()
    assert not flown.damage.any()
    assert flown.ground_speed_m_s[-1] < 0.01
    rolling = flown.on_ground == 1
    assert np.abs(flown.east_m[rolling]).max() < 6
    assert 200 < flown.north_m[rolling].min() < flown.north_m[rolling].max() < 1400
    landing = latest_landing(flown.sim.player.motion, flown.sim.world)
    assert landing.runway.number == "36"
    assert landing.sink_m_s < 1


@RATES
def test_the_cub_lifts_its_tail_before_it_flies(rate_hz):
    physics = {"rate_hz": rate_hz}
    flown = fly("cub", duration_s=20, autopilot="circuit", start={"runway": ""}, physics=physics)
    assert flown.pitch_deg[0] > 10
    assert flown.pitch_deg[flown.on_ground == 1].min() < 4
    assert flown.height_m[-1] > 5
    assert not flown.damage.any()


@RATES
def test_a_neglected_cub_ground_loops_where_the_trainer_runs_straight(rate_hz):
    def swing_deg(name):
        start = {"on_ground": True, "engine": False}
        sim = simulation_of(name, start=start, physics={"rate_hz": rate_hz})
        sim.player.motion.velocity_ned_m_s[0] = 15
        sim.player.motion.rates_body_rad_s[2] = 0.25
        log = sim.advance(sim.player.initial.controls._replace(brake=0), 12 * rate_hz)
        return np.degrees(log["rates_body_rad_s"][:, 2].sum() / rate_hz)

    assert swing_deg("cub") > 90
    assert abs(swing_deg("trainer")) < 10


def test_the_propeller_blows_over_the_tail_at_a_standstill():
    def tail_load_n(elevator):
        inputs = [{"throttle": 0.7, "elevator": elevator}]
        sim = fly("cub", duration_s=3, start={"on_ground": True}, input=inputs).sim
        return sim.player.state.contacts["load_n"][2]

    assert tail_load_n(1) > tail_load_n(0) + 100


def test_a_start_on_final_is_on_the_glide_slope_and_stays_on_it():
    weather = {"wind_m_s": 2, "wind_from_deg": 80}
    flown = fly(world="hills", duration_s=15, start={"final": True}, weather=weather)
    runway = flown.sim.world.runway("")
    field_m = fly(world="hills", duration_s=0, start={"runway": ""}).altitude_m[0] - 1.2
    for row in flown.log[[0, -1]]:
        past_m, right_m = runway.locate(row["position_ned_m"])
        assert abs(right_m) < 5
        whites = papi_whites(past_m, -row["position_ned_m"][2] - field_m, runway)
        assert whites.tolist() == [False, False, True, True]
    assert papi_whites(-1000, 100, runway).all()
    assert not papi_whites(-1000, 40, runway).any()


def test_a_runway_is_found_by_name_or_number():
    heading_deg = lambda name: fly(world="hills", duration_s=0, start={"runway": name}).heading_deg  # noqa: E731
    assert [heading_deg(name)[0] for name in ("lakeside", "2", "Lakeside 20")] == pytest.approx(
        [20, 20, 200], abs=0.05
    )
    with pytest.raises(UserError, match="Lakeside 02, Lakeside 20"):
        heading_deg("09")


def test_a_landing_is_measured():
    start = {"north_m": 500, "east_m": -4, "altitude_m": 1.3 + 0.5, "airspeed_m_s": 0}
    sim = fly(duration_s=5, start=start | {"trim": False, "engine": False}).sim
    landing = latest_landing(sim.player.motion, sim.world)
    assert landing.sink_m_s == pytest.approx(np.sqrt(2 * 9.81 * 0.45), rel=0.08)
    assert (landing.offset, landing.verdict) == ("4.0 m left", "Hard landing")

    bouncy = {"mass": {"mass_kg": 9}, "wheel": []}
    for forward in (0.5, -0.5):
        wheel = {"position_m": [forward, 0.5, 0.5], "mirror": True, "damping_ratio": 0.1}
        bouncy["wheel"].append(wheel | {"travel_m": 0.3})
    flown = fly(bouncy, duration_s=9, start={"altitude_m": 1.2, "airspeed_m_s": 0})
    assert latest_landing(flown.sim.player.motion, flown.sim.world).bounces >= 2


@pytest.mark.parametrize("name", ["jumbo"])
def test_the_rest_of_the_fleet_takes_off_and_lands_unharmed(name):
    leaving = fly(name, duration_s=60, autopilot="circuit", start={"runway": "", "trim": True})
    arriving = fly(name, duration_s=110, autopilot="circuit", start={"final": True})
    assert leaving.height_m[-1] > 50
    assert arriving.ground_speed_m_s[-1] < 0.1
    assert (leaving.damage[-1], arriving.damage[-1], arriving.crashed[-1]) == (0, 0, 0)
