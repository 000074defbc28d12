import numpy as np
import pytest

from game.pilots.crew import seat_pilots
from game.sim.landing import latest_landing
from tests.support.flying import fly, shipped, simulation_of


@pytest.mark.parametrize(("crosswind", "name"), [(0.3, "cub"), (-0.2, "glider"), (0, "twin")])
def test_every_aircraft_stops_straight_on_the_runway(name, crosswind):
    wind_m_s = min(abs(crosswind) * shipped(name).traits.stall_flaps_m_s, 10)
    weather = {"wind_m_s": wind_m_s, "wind_from_deg": 20 + 90 * float(np.sign(crosswind))}
    start = {"runway": "Lakeside", "final": True}
    flown = fly(name, "hills", duration_s=110, autopilot="circuit", start=start, weather=weather)
    runway, rolling = flown.sim.world.runway("Lakeside"), flown.on_ground == 1
    past_m, right_m = np.transpose(
        [runway.locate(at) for at in flown.log["position_ned_m"][rolling]]
    )
    assert 0 < past_m.min() < past_m.max() < 2000
    assert np.abs(right_m).max() < 7
    assert np.abs(flown.heading_deg[rolling] - 20).max() < 10
    assert flown.ground_speed_m_s[-1] < 0.05
    assert not (flown.damage[-1] and flown.sim.player.aircraft.file.wheel)
    landing = latest_landing(flown.sim.player.motion, flown.sim.world)
    assert (landing.fault, landing.rolling) == ("", False)


def test_the_biplane_takes_off_straight_in_a_crosswind():
    weather = {"wind_m_s": 6, "wind_from_deg": 270}
    flown = fly(
        "biplane", duration_s=25, autopilot="circuit", start={"runway": ""}, weather=weather
    )
    assert flown.height_m[-1] > 10
    assert np.abs(flown.east_m[flown.on_ground == 1]).max() < 8


def landed(name, **runway):
    """Just after a good touchdown, with the pilot's hands off."""
    world = {"runway": [runway]}
    sim = simulation_of(name, world, autopilot="circuit", start={"final": True})
    seat_pilots(sim)
    while sim.player.motion.grounded_s < 1:
        sim.run_to(sim.time_s + 0.2)
    return sim


def verdict(sim, seconds, **controls):
    neutral = sim.player.initial.controls._replace(throttle=0, trim=0, flaps=0, rudder_trim=0)
    sim.advance(neutral._replace(**controls), 120 * seconds)
    return latest_landing(sim.player.motion, sim.world).verdict


def test_a_landing_is_not_good_until_it_has_stopped():
    sim = landed("trainer")
    assert verdict(sim, 2) == "Good touchdown"
    assert verdict(sim, 20, brake=0.6) == "Good landing"


def test_an_overrun_is_never_a_good_landing():
    sim = landed("glider", length_m=400)
    verdict(sim, 15)
    assert verdict(sim, 30, brake=1) == "Overran the runway"


def test_running_off_the_side_is_told_from_taxiing_off():
    assert verdict(landed("trainer"), 12, rudder=0.3) == "Ran off the runway"
    sim = landed("trainer")
    while sim.player.motion.airspeed_m_s > 5:
        sim.advance(sim.player.initial.controls._replace(throttle=0, trim=0, brake=0.6))
    verdict(sim, 3, rudder=1, throttle=0.2)
    assert verdict(sim, 20, throttle=0.3) == "Good landing"
    assert abs(sim.player.motion.position_ned_m[1]) > 20


def test_a_ground_loop_is_named():
    sim = landed("cub", width_m=500)
    verdict(sim, 2, rudder=1)
    assert verdict(sim, 15, rudder=1, brake=1) == "Ground loop"
