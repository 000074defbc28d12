"""Laps for speed, and flights for duration."""

import pytest

from game.errors import UserError
from game.missions.challenge import load_challenge
from game.missions.instructor.debrief import Debrief
from game.missions.instructor.trail import Trail
from tests.missions.courses import attempt, course, seated
from tests.support.model_pilots import LapPilot, ThrowerPilot

LAP = {"north_m": 6870, "east_m": -3680, "radius_m": 95}
CALM = {"wind_m_s": 0}


def verdict(play):
    return Debrief(play.judge, play.trail, Trail(), ()).verdict()


def test_the_lesson_is_passed_on_keys_and_not_with_hands_off():
    lesson = load_challenge("dynamic-soaring", "lesson")
    pilot = LapPilot(lesson, "beginner", 1)
    assert pilot.outcome(pilot.guided_keys).failure == ""
    pilot = LapPilot(course("dynamic-soaring", "lesson", time_limit_s=60), "beginner", 1)
    assert pilot.outcome(pilot.idle).failure


def test_wide_laps_are_blamed_and_a_rewind_takes_back_their_speed():
    short = course("speed-trap", goal=[{"laps": LAP | {"for_s": 28}}])
    pilot = LapPilot(short, "beginner", 1, aim=1.35)
    pilot.eases_in_laps = 0.5
    outcome, play = pilot.outcome(pilot.guided_keys), pilot.play
    fastest_m_s = max(each.now.ground_m_s for each in play.trail)
    assert outcome.score == pytest.approx(fastest_m_s, rel=0.03)
    assert "wider than the hoops" in verdict(play).fault
    play.rewind(play.instants_back_to(2.0))
    play.fly_on()
    assert play.judge.goal.top_m_s < 0.7 * outcome.score


def test_a_clockwise_lap_gains_too_and_rolling_right_tightens_it():
    start = {"north_m": 6775, "east_m": -3610, "altitude_m": 630, "heading_deg": 255}
    goal = [{"laps": LAP | {"clockwise": True, "count": 3}}]
    mirrored = course("speed-trap", start=start, goal=goal)
    assert attempt(mirrored).outcome.score > 60

    def heading_rad(key):
        pilot = LapPilot(mirrored, "beginner", 1)
        pilot.hold(key)
        pilot.fly(pilot.idle, lambda motion: motion.time_s > 2)
        return pilot.play.trail[-1].now.heading_rad

    assert heading_rad("roll_right") > heading_rad("roll_left") + 0.5


def test_the_coach_brings_back_a_strayed_player_who_only_pulls():
    pilot = LapPilot(course("speed-trap"), "beginner", 1)
    play = pilot.play
    pilot.fly(pilot.idle, lambda motion: motion.time_s > 10)
    goal, outs_m = play.judge.goal, []

    def obey(motion, now):
        outs_m.append(goal.lap.locate(motion.position_ned_m)[1])
        pilot.hold("nose_up", "Stop" not in goal.advice(play.sim.player, play.controls))

    pilot.fly(obey, lambda motion: motion.time_s > 40)
    assert max(outs_m[len(outs_m) // 2 :]) < 0.85 * outs_m[0]


def test_a_dive_for_speed_is_no_lap():
    start = {"north_m": 6775, "east_m": -3750, "altitude_m": 1000, "pitch_deg": -80}
    short = course("speed-trap", start=start, goal=[{"laps": LAP | {"for_s": 6}}])
    assert "no whole lap" in attempt(short, None).outcome.failure


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"weather": {"wind_m_s": 7, "wind_from_deg": 180}}, "no shear layer"),
        (
            {"weather": {"wind_m_s": 7, "wind_from_deg": 180, "rotor": True}, "world": "flat"},
            "no shear",
        ),
        ({"goal": [{"laps": LAP | {"radius_m": 2000, "count": 1}}]}, "runs into the ground"),
        ({"goal": [{"laps": LAP}]}, "needs a `count`"),
        ({"aircraft": "car", "start": {"north_m": -1700, "east_m": 300}}, "has no wing"),
        ({"score": "duration"}, "needs an `aloft`"),
        ({"medals": {"bronze": 3, "silver": 2, "gold": 1}}, "gold the highest speed"),
    ],
)
def test_a_course_that_cannot_be_flown_says_why(keys, words):
    with pytest.raises(UserError, match=words):
        seated(course("speed-trap", **keys))


def test_in_still_air_the_time_is_the_height_over_the_sink_and_earns_no_medal():
    judge = attempt(course("hand-launch", weather=CALM))
    assert 55 / 0.5 < judge.outcome.score < 55 / 0.33 and judge.outcome.medal is None
    assert judge.outcome.score == pytest.approx(judge.time_s, abs=0.2)
    file = judge.challenge.file
    assert file.beats(200, 100) and file.score_words(125.5) == "2:05.5"


def test_a_landing_outside_the_ring_fails_and_the_debrief_says_so():
    pilot = ThrowerPilot(course("hand-launch", weather=CALM, world="flat"), "beginner", 1)
    pilot.play.pilot.toggle("airbrake")
    assert "outside the ring" in pilot.outcome(pilot.idle).failure
    assert max(each.height_m for each in pilot.play.trail) > 50  # the throw overrules the airbrake
    assert verdict(pilot.play).fault == "You landed outside the ring"
