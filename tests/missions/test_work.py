"""The keys and goals that jobs are made of, as a user would write them."""

import math

import pytest

from game.errors import UserError
from game.missions.challenge import load_challenge
from game.missions.goals.goal import Moment
from game.missions.goals.spin import Spin
from game.replay.file import pack, read_replay
from game.replay.making import course_of, make_replay
from game.replay.playback import goals_of
from game.replay.tape import Tape
from game.sim.frame import frame_between, poses_of
from game.sim.simulation import Simulation
from game.view.cables import cable_lines
from game.view.course_view import CourseView
from tests.missions.courses import attempt, course, gate, seated
from tests.support import SAMPLES

ALOFT = {"altitude_m": 150, "airspeed_m_s": 42}
TOW = {
    "score": "points",
    "traffic": [
        {
            "name": "glider",
            "aircraft": "glider",
            "autopilot": "thermal",
            "start": {"launch": "aerotow", "release_height_m": 40},
        }
    ],
    "goal": [{"tow": {"glider": "glider", "north_m": 0, "east_m": 0}}],
}


def hands_off(challenge, until_s=math.inf):
    return attempt(challenge, None, until_s)


def frame_of(sim):
    return frame_between(sim.vehicles, poses_of(sim.vehicles), 1.0)


def test_a_load_adds_its_mass_and_the_stall_speed_goes_with_the_root_of_it():
    load = {"cabin_kg": 150, "drops": 2, "drop_kg": 25}
    challenges = [course(goal=[gate(500)], **keys) for keys in ({}, {"load": load})]
    empty, loaded = (Simulation(each.scenario).player.aircraft for each in challenges)
    assert (loaded.mass_kg, loaded.payloads) == (empty.mass_kg + 200, 2)
    ratio = loaded.traits.stall_m_s / empty.traits.stall_m_s
    assert ratio == pytest.approx(math.sqrt(loaded.mass_kg / empty.mass_kg), rel=0.01)
    assert challenges[0].course != challenges[1].course


@pytest.mark.parametrize(("roll_deg", "upset"), [(0, False), (50, True)])
def test_passengers_mind_a_steep_bank_and_say_so(roll_deg, upset):
    start = {"altitude_m": 900, "airspeed_m_s": 50} | ({"roll_deg": roll_deg} if upset else {})
    keys = {"passengers": {}, "score": "points", "start": start}
    judge = hands_off(course(goal=[{"hold": {"for_s": 3}}], **keys))
    assert (judge.outcome.score < 98) == upset
    assert ("A passenger: " in judge.hint(judge.vehicle, judge.vehicle.controls, False)) == upset


@pytest.mark.parametrize(
    ("east_m", "side", "fault"),
    [
        (350, "right", ""),
        (350, "left", "other side"),
        (20, "either", "over it"),
        (900, "either", "far"),
    ],
)
def test_a_photograph_needs_its_subject_off_the_right_wing_and_in_range(east_m, side, fault):
    photo = {"north_m": 200, "east_m": east_m, "side": side}
    judge = hands_off(course(start=ALOFT, score="points", goal=[{"photo": photo}]), 6)
    if fault:
        assert not judge.outcome
        assert fault in judge.goal.advice(judge.vehicle, judge.vehicle.controls)
    else:
        assert judge.outcome.score > 95


def test_a_search_gives_nothing_away_until_they_are_in_sight():
    search = {
        "north_m": 900,
        "east_m": 400,
        "radius_m": 700,
        "offset_m": [-300, -400],
        "sight_m": 400,
    }
    sim, judge = seated(course(start=ALOFT, score="points", goal=[{"search": search}]), None)
    before = judge.copy()
    sim.run_to(4)
    assert judge.goal.place_m[:2].tolist() == [900, 400]
    assert "flare, ahead" in judge.goal.advice(sim.player, sim.player.controls)
    sim.run_to(8)
    assert judge.goal.place_m[:2].tolist() == [600, 0]
    assert before.goal.place_m[:2].tolist() == [900, 400]
    sim.run_to(20, lambda: judge.outcome)
    assert judge.outcome.score > 80


def test_spraying_is_scored_on_height_and_line():
    def score(altitude_m, east_m):
        start = {"altitude_m": altitude_m, "east_m": east_m, "airspeed_m_s": 42}
        spray = {"north_m": 100, "east_m": 0, "length_m": 120}
        outcome = hands_off(course(start=start, score="points", goal=[{"spray": spray}]), 5).outcome
        return outcome and outcome.score

    best = score(4.3, 0)
    assert best > 95
    assert score(9, 0) < best - 10 and score(4.3, 9) < best - 10
    assert score(30, 0) is None


def test_an_aircraft_with_no_payload_can_bomb_a_fire_and_its_replay_shows_it(tmp_path):
    fire = {"fire": {"north_m": 1150, "east_m": 0, "sight": True}}
    keys = {"load": {"drops": 1, "drop_kg": 120}, "score": "points", "goal": [fire]}
    sim, judge = seated(course(start=ALOFT | {"altitude_m": 110}, **keys))
    sim.listeners.append(tape := Tape(sim))
    full_kg = sim.player.motion.mass_kg
    sim.run_to(60, lambda: judge.outcome)
    assert judge.outcome.score > 90
    assert sim.player.motion.mass_kg == pytest.approx(full_kg - 120, abs=1)

    replay = make_replay(sim, tape, "", "2000-01-01T12:00:00Z", course_of(judge, False))
    (path := tmp_path / "fire.replay").write_bytes(pack(replay))
    again = Simulation((replay := read_replay(path)).scenario())
    assert again.player.aircraft.mass_kg == full_kg
    marked = CourseView(again.player).marked(frame_of(sim), goals_of(replay, again), False)
    corners_m, colors = marked.marks
    flames_m = corners_m[colors[:, 0] > 4]
    assert flames_m[..., :2].mean(axis=(0, 1)) == pytest.approx((1150, 0), abs=15)


def test_the_player_can_be_the_tug():
    sim, judge = seated(course(aircraft="tug", **TOW))
    assert [each.name for each in sim.vehicles] == ["", "glider"]
    sim.run_to(12)
    assert sim.player.motion.rope_ned_n == pytest.approx(-sim.vehicles[1].motion.rope_ned_n)
    assert math.hypot(*sim.player.motion.rope_ned_n) > 100
    marked = CourseView(sim.player).marked(frame_of(sim), judge.ahead, False)
    assert len(cable_lines(marked, sim.environment)) == 1
    early, checkpoint = judge.copy(), sim.checkpoint()
    sim.run_to(60, lambda: judge.outcome)
    assert judge.outcome.failure == ""

    sim.restore(checkpoint)
    sim.listeners[:] = [early]
    sim.advance(sim.player.controls._replace(release=1.0), 10)
    assert "cast off too soon" in early.outcome.failure


def test_an_engine_can_fail_after_a_goal_and_a_restart_mends_it():
    goals = [gate(150, height_m=150), gate(5000)]
    sim, judge = seated(course(start=ALOFT, goal=goals, failure={"after_goal": 1, "at_s": 1}))
    fresh = judge.copy()
    sim.run_to(4)
    assert judge.index == 1 and sim.player.powered
    sim.run_to(5)
    assert not sim.player.powered

    sim.restart()
    sim.player.motion.position_ned_m += (0, 500, 0)  # wide of the gate
    sim.listeners[:] = [fresh]
    sim.run_to(6)
    assert sim.player.powered


@pytest.mark.parametrize("aircraft", ["cub", "aerobat"])
def test_a_spin_is_a_whole_stalled_turn_and_a_recovery(aircraft):
    start = {"altitude_m": 1200, "airspeed_m_s": 36}
    judge = attempt(course(aircraft=aircraft, start=start, goal=[{"figure": "spin"}]), until_s=60)
    assert judge.outcome.failure == ""
    assert abs(judge.goal.turned_rad) >= math.tau
    assert not judge.vehicle.motion.stalled_share


def test_a_turn_with_no_stall_is_no_spin():
    sim, spin = Simulation(course(start=ALOFT, goal=[gate(9)]).scenario), Spin()
    sim.player.motion.rates_body_rad_s = 0, 0, 1
    for _ in range(100):
        spin.watch(Moment(sim.player, sim.player.controls, sim.player.motion.position_ned_m, 0.1))
    assert spin.stage == "enter"


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"goal": [{"search": {"north_m": 0, "east_m": 0, "offset_m": [5000, 0]}}]}, "outside"),
        ({"goal": [gate(9)], "failure": {"after_goal": 1}}, "before the last"),
        (TOW | {"traffic": []}, "needs a `[[traffic]]`"),
        (TOW | {"start": ALOFT}, "remove `start`"),
        (TOW | {"goal": [gate(9), *TOW["goal"]]}, "comes first"),
        ({"goal": [gate(9)], "earlier": [{"course": "xyz"}]}, "course"),
    ],
)
def test_a_faulty_key_is_named(keys, words):
    with pytest.raises(UserError) as caught:
        course(**keys)
    assert words in str(caught.value)


def test_a_jobs_facts_and_earlier_courses_leave_the_fingerprint_alone():
    earlier = {
        "course": "0" * 16,
        "score": "points",
        "medals": {"bronze": 1, "silver": 5, "gold": 9},
    }
    keys = {"job": {"kind": "race", "pay": 9}, "medals_note": "By guess.", "earlier": [earlier]}
    challenge = course(goal=[gate(9)], **keys)
    assert challenge.course == course(goal=[gate(9)]).course
    [old] = challenge.file.earlier
    assert (old.medal(6), old.score_words(6)) == ("silver", "6 points")


def test_the_sample_with_every_key_keeps_its_fingerprint():
    assert load_challenge(str(SAMPLES / "job.toml")).course == "f9547511db2ee776"
