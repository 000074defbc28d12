import numpy as np
import pytest

from game.missions.challenge import load_challenge
from game.pilots.autopilot import sense
from game.pilots.crew import crewed
from game.play.play import Play
from game.sim.landing import latest_landing
from tests.support.flying import simulation_of
from tests.support.key_pilot import KeyPilot

CROSSWIND = {"wind_m_s": 5.14, "wind_from_deg": 290}


def seated(seed, level, **scenario):
    play = Play(simulation_of(world="hills", **scenario))
    play.set_assists(level)
    return play, KeyPilot(play, seed, play.sim.world.runway(""))


def lands(seed, level, weather):
    """From up to 60 m aside of the approach, and 15 m over or under it."""
    play, pilot = seated(seed, level, start={"final": True}, weather=weather | {"seed": seed})
    play.sim.player.motion.position_ned_m += pilot.random.uniform(-1, 1, 3) * (60, 60, 15)
    pilot.fly(pilot.land, lambda motion: sense(motion).ground_m_s < 1 or motion.time_s > 150)
    landing, motion = latest_landing(play.sim.player.motion, play.sim.world), play.sim.player.motion
    stopped_on_it = abs(pilot.runway.locate(motion.position_ned_m)[1]) < 22
    return bool(
        landing
        and landing.runway
        and abs(landing.right_m) < 22
        and stopped_on_it
        and not motion.damage
    )


@pytest.mark.parametrize("level", ["beginner"])
def test_take_off_and_landing_in_a_ten_knot_crosswind(level):
    assert lands(1, level, CROSSWIND)
    play, pilot = seated(1, level, start={"runway": "", "trim": True}, weather=CROSSWIND)
    aside_m = []

    def climbed(motion):
        aside_m.append(motion.on_ground * pilot.runway.locate(motion.position_ned_m)[1])
        return motion.height_m > 40 or motion.time_s > 90

    pilot.fly(pilot.take_off, climbed)
    assert play.sim.player.motion.height_m > 40
    assert not play.sim.player.motion.damage
    assert np.abs(aside_m).max() < 15


@pytest.mark.parametrize("level", ["beginner", "some"])
def test_a_climb_set_with_the_keys_holds_and_roll_input_centers(level):
    play, _ = seated(0, level, start={"altitude_m": 600, "airspeed_m_s": 45})
    for action, from_s, to_s in (
        ("throttle_up", 0, 2),
        ("nose_up", 2, 2.3),
        ("roll_left", 2, 2.06),
    ):
        play.pilot.change(action, True, from_s)
        play.pilot.change(action, False, to_s)
    climbs_m_s = []
    for _ in range(4 * 35):
        play.run(0.25)
        climbs_m_s.append(sense(play.sim.player.motion).climb_m_s)
    assert climbs_m_s[20] > 1
    assert climbs_m_s[20:] == pytest.approx([climbs_m_s[20]] * 120, rel=0.25)
    assert play.controls.aileron == 0


def test_the_truck_does_not_spin_when_braking_and_steering_at_once():
    play = Play(simulation_of("car"))
    for action, down, at_s in (
        ("nose_down", True, 0),
        ("nose_down", False, 5),
        ("nose_up", True, 5),
        ("roll_left", True, 5),
    ):
        play.pilot.change(action, down, at_s)
    for _ in range(32):
        play.run(0.25)
        assert abs(play.sim.player.motion.beta_rad) < 0.2 or play.sim.player.motion.airspeed_m_s < 5


@pytest.mark.parametrize("seed", [0])
def test_a_slow_pilot_passes_the_aerotow_lesson(seed):
    lesson = load_challenge("aerotow", "lesson")
    play = Play(crewed(lesson.scenario), challenge=lesson)
    play.set_assists("beginner")
    pilot = KeyPilot(play, seed, None)
    pilot.fly(pilot.follow_the_tug, lambda _: False)
    assert play.judge.outcome.failure == ""


def test_losing_the_rope_ends_the_aerotow_lesson_at_once():
    lesson = load_challenge("aerotow", "lesson")
    play = Play(crewed(lesson.scenario), challenge=lesson)
    play.pilot.release()
    play.run(0.1)
    assert "came off too soon" in play.judge.outcome.failure
