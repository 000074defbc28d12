import pytest

from tests.support.flying import fly


@pytest.mark.parametrize("wind_m_s", [0])
def test_the_glider_gains_300_m_in_a_thermal(wind_m_s):
    keys = {"duration_s": 640, "autopilot": "thermal", "start": {"altitude_m": 600}}
    flown = fly("glider", **keys, weather={"thermals_m_s": 3, "wind_m_s": wind_m_s})
    assert flown.altitude_m[-1] > 600 + 300
    assert flown.vario_m_s[-2400:].mean() == pytest.approx(flown.climb_m_s[-2400:].mean(), abs=0.25)
    assert fly("glider", **keys).altitude_m[-1] < 600 - 400


def test_the_slope_wing_stays_up_ten_minutes_on_the_ridge_but_not_in_calm_air():
    keys = {"duration_s": 600, "autopilot": "ridge", "start": {"ridge": ""}}
    windy = fly("slope-wing", "hills", **keys, weather={"wind_m_s": 6, "wind_from_deg": 280})
    assert windy.time_s[-1] == 600
    assert not windy.on_ground.any()
    assert windy.altitude_m[-1] > windy.altitude_m[0] + 30
    calm = fly("slope-wing", "hills", **keys)
    assert calm.on_ground.any() or calm.crashed.any()


def test_a_winch_launch_reaches_a_usual_height_and_lets_go():
    flown = fly(
        "glider", duration_s=60, autopilot="thermal", start={"runway": "", "launch": "winch"}
    )
    assert 300 < flown.height_m.max() < 550
    assert flown.airspeed_m_s.max() < 150 / 3.6  # the handbook's limit on the cable
    assert flown.log["winch_m_s"][-1] == 0
    assert not flown.damage.any()


def test_the_winch_waits_for_the_brakes_and_the_cable_can_be_dropped():
    inputs = [{"at_s": 3, "brake": 0}, {"at_s": 6, "release": 1}]
    flown = fly("glider", duration_s=8, start={"launch": "winch"}, input=inputs)
    assert flown.ground_speed_m_s[360] < 0.01
    assert 5 < flown.ground_speed_m_s[-1] < flown.ground_speed_m_s[725]


def test_a_hand_launch_glides_away():
    flown = fly("slope-wing", duration_s=3, start={"launch": "hand"})
    assert 2 < flown.height_m[0] < 3.5
    assert flown.north_m[-1] > 25
    assert not flown.on_ground.any()


@pytest.mark.parametrize("wind_m_s", [0, 6])
def test_the_glider_climbs_in_the_suns_thermals_by_day_and_not_by_night(wind_m_s):
    keys = {"autopilot": "thermal", "start": {"altitude_m": 600}, "physics": {"rate_hz": 30}}
    weather = {"thermals_m_s": 4.5, "sun_thermals": True, "wind_m_s": wind_m_s}
    day = fly("glider", **keys, duration_s=480, weather=weather | {"time_of_day_h": 13})
    assert 600 + 400 < day.altitude_m.max() < day.sim.environment.site[0]["cloud_base_m"]
    night = fly("glider", **keys, duration_s=60, weather=weather | {"time_of_day_h": 23})
    assert night.altitude_m[-1] < 600 - 35


def test_a_racer_soars_with_its_wheel_up():
    keys = {"duration_s": 1, "autopilot": "thermal", "start": {"altitude_m": 600}}
    assert [fly(name, **keys).controls[-1].gear for name in ("racer", "glider")] == [0, 1]
