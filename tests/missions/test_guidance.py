"""A newcomer who does as the HUD shows is not led astray."""

import math

import numpy as np
import pytest

from game.career.licences import LICENCES
from game.missions.aim import Aim
from game.missions.challenge import load_challenge
from game.missions.crew import demonstrate
from game.missions.instructor.coach import advise
from game.missions.jobs.board import offer
from game.missions.skyline import tops_m
from tests.missions.courses import course, seated
from tests.support.course_pilot import CoursePilot, beginner_at, fly_by_keys
from tests.support.key_pilot import LOOK_S

JOB = {"kind": "cargo"}


def test_the_first_lessons_gate_comes_to_a_learner_who_has_flown_past_it():
    play = beginner_at(load_challenge("turns", "lesson"))
    fixed_m, pilot = play.judge.goals[-1].place_m, CoursePilot(play, 1)
    while play.sim.player.motion.position_ned_m[0] < fixed_m[0] + 500:
        play.run(0.1)
    while not play.finished:
        pilot.look()
        play.run(LOOK_S)
    assert not play.judge.outcome.failure
    assert np.diff(play.judge.passed_s)[-1] < 35
    play.restart()
    assert play.judge.goals[-1].place_m == pytest.approx(fixed_m)


def test_a_jobs_diamond_leads_over_a_hill_that_hides_the_beacon():
    start = {"north_m": -2600, "east_m": -1000, "altitude_m": 120, "heading_deg": 180}
    beacon = {"reach": {"north_m": -9000, "east_m": -1000, "altitude_m": 120}}
    sim, judge = seated(course(world="hills", job=JOB, start=start, goal=[beacon]), None)
    sim.run_to(5)
    here_m = sim.player.motion.position_ned_m

    def clearance_m(to_m):
        path_m = np.linspace(here_m, to_m, 200)
        return (-path_m[:, 2] - tops_m(sim.world, path_m[:, :2])).min()

    assert clearance_m(judge.goal.place_m) < 0 < 20 < clearance_m(Aim().follow(judge, here_m, 9))
    assert "High ground" in advise(judge).words


def test_a_photographs_diamond_leads_past_the_subject_at_the_best_range_and_height():
    photo = {"photo": {"north_m": 3000, "east_m": 0, "range_m": 800, "side": "left"}}
    sim, judge = seated(course(start={"altitude_m": 200}, goal=[photo]), None)
    north_m, east_m, down_m = Aim().follow(judge, sim.player.motion.position_ned_m, 0.1)
    assert 3000 * math.sin(math.atan2(east_m, north_m)) == pytest.approx(400, abs=2)
    assert math.degrees(math.atan2(-down_m, 400)) == pytest.approx(20, abs=1)


def test_taps_against_a_crosswind_keep_a_braking_beginner_on_the_grass():
    landing = course(
        world="hills",
        start={"runway": "Meadow 04", "final": True},
        weather={"wind_m_s": 2.8, "wind_from_deg": 100},
        goal=[{"land": {"runway": "Meadow 04"}}],
    )
    judge = fly_by_keys(landing, 2).judge
    assert not judge.outcome.failure
    assert abs(judge.goal.runway.locate(judge.vehicle.motion.position_ned_m)[1]) < 10


def test_the_demonstration_stops_the_bush_plane_on_the_eyrie():
    start, land = {"runway": "Eyrie 16", "final": True}, {"land": {"runway": "Eyrie 16"}}
    judge = demonstrate(course(aircraft="bush", world="hills", start=start, goal=[land]))
    assert not judge.outcome.failure


@pytest.mark.parametrize("strip", ["Lakeside", "Meadow"])
def test_a_students_board_varies_in_kind_place_hour_and_weather(strip):
    board = offer("trainer", "hills", 1, 6, strip, LICENCES["student"].kinds, 1, repeats=False)
    jobs = [each.challenge.file for each in board]
    hours = [each.weather.time_of_day_h for each in jobs]
    covers = [each.weather.cloud_cover for each in jobs]
    assert (len(jobs), len({each.job.kind for each in jobs})) == (6, 4)
    assert len({each.name.split()[-1] for each in jobs}) >= 4
    assert (max(hours) - min(hours) > 6, max(covers) - min(covers) > 0.5) == (True, True)


def test_passengers_complain_by_name_and_their_names_are_no_part_of_the_course():
    keys = {"start": {"altitude_m": 500, "roll_deg": 50}, "goal": [{"figure": "loop"}]}
    named = course(passengers={"names": ["Ada {brake}"]}, **keys)
    sim, judge = seated(named, None)
    sim.run_to(0.5)
    assert judge.comfort.complaint.startswith("Ada (brake): ")
    assert named.course == course(passengers={}, **keys).course
