"""Races and formations."""

import math
import re
from types import SimpleNamespace

import numpy as np
import pytest

from game.errors import UserError
from game.missions.challenge import MEDALS, ChallengeFile, challenge_of, load_challenge
from game.missions.goals.places import Gate
from game.missions.judge import Judge
from game.pilots.autopilot import sense
from game.sim.frame import frame_of
from game.sim.snapshot import interpolate
from game.ui.canvas import Canvas
from game.ui.guidance import draw_goal_panel
from game.view.course_marks import moving_marks
from tests.missions.courses import Gaps, attempt, course, gate, seated


def traffic(name="Other", aircraft="trainer", north_m=0, east_m=0, start=(), **keys):
    start = {"north_m": north_m, "east_m": east_m, "altitude_m": 200, **dict(start)}
    return {"name": name, "aircraft": aircraft, "start": start, **keys}


def test_the_rivals_finish_near_the_medals_times_keep_apart_and_fly_on():
    challenge = load_challenge("race")
    sim, judge = seated(challenge)
    rivals = [Judge(challenge, sim, each) for each in sim.vehicles[1:]]
    sim.listeners += [*rivals, gaps := Gaps()]
    sim.run_to(140)
    assert judge.place_words == "1st of 4"
    for rival, medal in zip(rivals, MEDALS, strict=True):
        assert rival.outcome.score == pytest.approx(getattr(challenge.file.medals, medal), abs=1)
    assert gaps.least_m > 5
    assert all(each.motion.height_m > 100 and not each.ending for each in sim.vehicles)


def test_the_place_follows_the_race_and_stands_at_the_finish():
    rivals = [
        traffic("Quick", "aerobat", -150, -60, rival={"pace": 1}),
        traffic("Slow", "cub", 100, 60, rival={}),
        traffic("Not racing", "aerobat", 300, 200),
    ]
    goal = [gate(500, radius_m=60), gate(1000, radius_m=60)]
    sim, judge = seated(course(start={"altitude_m": 200}, traffic=rivals, goal=goal), None)
    places, early = [], judge.copy()
    for time_s in range(1, 30):
        sim.run_to(time_s)
        places += [judge.place_words] * (judge.place_words not in places[-1:])
    assert places == ["2nd of 3", "3rd of 3", "2nd of 3"]
    assert judge.outcome.failure == ""
    assert [each.passed_s for each in early.rivals] == [(), ()]


def test_the_place_and_the_points_are_on_screen():
    def words(name, time_s):
        canvas, judge = Canvas(), attempt(load_challenge(name), until_s=time_s)
        draw_goal_panel(canvas, judge, SimpleNamespace(fill=str), None, True)
        return canvas.words

    assert any(re.fullmatch(r"\d\w\w of 4", each) for each in words("race", 0.5))
    assert any(re.fullmatch(r"\d+ points", each) for each in words("formation", 12))
    assert "Well done" in words("aerobatics", 10)


def test_there_is_no_place_without_rivals_or_after_a_failure():
    keys = {"start": {"altitude_m": 200}, "goal": [gate(900)], "time_limit_s": 1}
    assert attempt(course(**keys), until_s=0.5).place_words == ""
    raced = course(**keys, traffic=[traffic(east_m=90, rival={})])
    assert attempt(raced, until_s=0.5).place_words.endswith("of 2")
    assert attempt(raced).place_words == ""


@pytest.mark.parametrize(("north_m", "heading_deg"), [(250, 0), (1400, 180)])
def test_a_rival_makes_way_for_a_player_who_is_in_its_lane(north_m, heading_deg):
    # A gate this small has one lane.
    start = {"north_m": north_m, "altitude_m": 200, "heading_deg": heading_deg}
    keys = {"traffic": [traffic(aircraft="aerobat", rival={})], "start": start}
    sim, judge = seated(course(**keys, goal=[gate(2000, radius_m=6, heading_deg=0)]), None)
    sim.listeners.append(gaps := Gaps())
    sim.run_to(28)
    assert 3 < gaps.least_m < 30
    assert judge.rivals[0].outcome.failure == ""


def test_cars_race_too():
    rival = {"aircraft": "car", "start": {"east_m": 14}, "rival": {"pace": 0.7}}
    goal = [gate(120, height_m=0, radius_m=20), gate(220, 60, height_m=0, radius_m=20)]
    sim, judge = seated(course(aircraft="car", traffic=[rival], goal=goal))
    sim.listeners += [gaps := Gaps(), other := Judge(judge.challenge, sim, sim.vehicles[1])]
    sim.run_to(45)
    assert (judge.outcome.failure, other.outcome.failure, judge.place_words) == ("", "", "1st of 2")
    assert gaps.least_m > 0
    assert all(sense(each.motion).ground_m_s < 0.5 for each in sim.vehicles)


def test_the_leader_turns_gently_and_is_never_touched():
    sim, judge = seated(load_challenge("formation"))
    sim.listeners.append(gaps := Gaps())
    seen = []
    while not judge.outcome:
        sim.run_to(sim.time_s + 0.5)
        seen.append(sense(sim.vehicles[1].motion))
    rolls_deg = np.degrees([each.roll_rad for each in seen])
    assert -18 < rolls_deg.min() < -10 < 10 < rolls_deg.max() < 18
    assert np.abs(np.diff(rolls_deg)).max() < 4
    assert np.ptp([each.indicated_m_s for each in seen]) < 2
    assert gaps.least_m > 20
    assert judge.outcome.medal == "gold"


def alongside(north_m=0, east_m=0, altitude_m=200, leader=(), **keys):
    """The station is at the origin, 200 m up."""
    formation = {"leader": "lead", "offset_m": [-30, 30, 0], "radius_m": 40, "for_s": 2} | keys
    return course(
        score="points",
        time_limit_s=20,
        start={"north_m": north_m, "east_m": east_m, "altitude_m": altitude_m},
        traffic=[traffic("Lead", "trainer", 30, -30, **dict(leader))],
        goal=[{"formation": formation}],
    )


def test_the_closer_the_more_points():
    scores = [attempt(alongside(east_m=each), None).outcome.score for each in (0, 15, 30)]
    assert scores == pytest.approx([100, 74, 29], abs=2)
    assert attempt(alongside(north_m=-20), None).grades[0][1].remark == "Mostly behind"
    assert "never came within 40 m" in attempt(alongside(east_m=45), None).outcome.failure


@pytest.mark.parametrize(
    ("place", "words"),
    [
        ({}, "Good"),
        ({"north_m": -25}, "Add throttle"),
        ({"north_m": 25}, "Ease off"),
        ({"east_m": 30}, "Move left"),
        ({"east_m": -30}, "Move right"),
        ({"altitude_m": 180}, "Move up"),
        ({"altitude_m": 220}, "Move down"),
    ],
)
def test_the_advice_points_to_the_station(place, words):
    judge = attempt(alongside(**place), None, until_s=0.5)
    assert judge.hint(judge.vehicle, judge.vehicle.controls, True).startswith(words)


def test_a_formation_fails_when_the_leader_crashes_or_is_lost():
    diving = alongside(leader={"input": [{"elevator": -0.3}]}, for_s=19, radius_m=200)
    assert "Your leader, Lead, crashed" in attempt(diving, None).outcome.failure
    route = {"waypoints": [{"north_m": 0, "east_m": -9000}]}
    turning = alongside(leader={"route": route}, for_s=19, radius_m=5)
    assert "You lost Lead" in attempt(turning, None).outcome.failure


def test_the_stations_mark_moves_with_the_leader_and_leaves_it_in_view():
    sim, judge = seated(load_challenge("formation"))
    colors = set()
    for time_s in (1, 30):
        sim.run_to(time_s)
        snapshots = [interpolate(v.state, v.state, 0, v.controls) for v in sim.vehicles]
        frame = frame_of(sim.vehicles, snapshots)
        corners_m, painted = moving_marks(judge.goals[0], frame)  # as a replay has it
        colors.add(tuple(painted[0]))
        hoop_m = corners_m[: len(corners_m) // 2].reshape(-1, 3)
        assert math.dist(hoop_m.mean(axis=0), judge.goal.station_m) < 0.5
        leader = sim.vehicles[1]
        apart_m = np.linalg.norm(corners_m - leader.motion.position_ned_m, axis=2)
        assert apart_m.min() > 3 * leader.aircraft.shape.radius_m
    assert len(colors) == 2
    assert moving_marks(Gate(np.zeros(3), np.ones(3), 1), frame) is None
    assert moving_marks(judge.goal, frame_of(sim.vehicles[:1], snapshots[:1])) is None


@pytest.mark.parametrize("name", ["race", "formation"])
def test_a_file_with_traffic_comes_back_from_json(name):
    challenge = load_challenge(name)
    file = ChallengeFile.model_validate_json(challenge.file.model_dump_json(exclude_unset=True))
    assert challenge_of(file, challenge.path).course == challenge.course


FORMATION = [{"formation": {"leader": "Other"}}]
DROP = [{"drop": {"north_m": 0, "east_m": 0}}]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"traffic": [traffic(rival={}, route={})]}, "traffic 1 (Other): has both `rival` and"),
        ({"traffic": [traffic(route={}, autopilot="thermal")]}, "`route` and `autopilot`"),
        ({"traffic": [traffic(rival={}, assists="some")]}, "takes no `assists`"),
        ({"traffic": [traffic(rival={"pace": 90})]}, "rival.pace: is 90, but must be at most 1"),
        ({"traffic": [traffic(route={"airspeed_kt": 20})]}, "safe from a stall"),
        ({"traffic": [{"aircraft": "car", "route": {}}]}, "(traffic 1), route: Airfield truck"),
        ({"traffic": [traffic(aircraft="nothing")]}, "traffic 1, aircraft"),
        ({"traffic": [traffic("A")], "goal": FORMATION}, "no traffic is named so. The traffic: A"),
        ({"traffic": [traffic(rival={})], "goal": FORMATION}, "no room for a `rival`"),
        ({"traffic": [traffic(rival={})], "goal": DROP, "score": "points"}, 'score = "time"'),
        (
            {"aircraft": "cub", "traffic": [traffic(rival={})], "goal": DROP},
            "traffic (Other), goal 1: Trainer has no `[[payload]]`",
        ),
        (
            {
                "traffic": [traffic()],
                "goal": [{"formation": {"leader": "Other", "offset_m": [0, 5, 0]}}],
            },
            "can touch at 12 m",
        ),
    ],
)
def test_faulty_traffic_is_named(keys, words):
    with pytest.raises(UserError) as caught:
        seated(course(**{"goal": [gate(500)]} | keys))
    assert "mine.toml" in str(caught.value)
    assert words in str(caught.value)
