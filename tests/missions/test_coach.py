import itertools
import math
import re

import numpy as np
import pytest

from game.controls.labels import ACTIONS
from game.missions.challenge import load_challenge
from game.missions.goals.goal import Goal
from game.missions.instructor.coach import Coach, Urgency, advise
from game.physics.attitude import from_angles
from tests.missions.courses import course, gate, seated
from tests.support.course_pilot import beginner_at

LAND = {"land": {}}


def flying(goal, aircraft="trainer", up_m=0, faster=1, levers=None, **start):
    """A moment into the flight, so that it has been judged, and as if long airborne."""
    start = start or {"altitude_m": 200}
    sim, judge = seated(course(aircraft=aircraft, start=start, goal=[goal]), None)
    motion = sim.player.motion
    motion.position_ned_m[2] -= up_m
    motion.velocity_ned_m_s = faster * motion.velocity_ned_m_s
    sim.run_to(0.05)
    motion.airborne_s = 60.0 * (not motion.on_ground)
    sim.player.controls = sim.player.controls._replace(**levers or {})
    return judge


def said(*arguments, **keys):
    words = advise(flying(*arguments, **keys)).words
    for name in re.findall(r"\{([^}]*)\}", words):
        assert name in ACTIONS or re.fullmatch(r"[\d.]+ m(/s)?", name), words
    return words


@pytest.mark.parametrize(
    ("up_m", "faster", "fault", "key"),
    [
        (40, 1.4, "Fast and high", "{throttle_down}"),
        (-40, 1.4, "Fast and low", "{nose_up}"),
        (40, 0.87, "Slow and high", "{nose_down}"),
        (-40, 0.87, "Slow and low", "{throttle_up}"),
        (40, 1, "High", "{nose_down}"),
        (-40, 1, "Low", "{nose_up}"),
        (0, 1.35, "Fast", "{throttle_down}"),
        (0, 1, "", ""),
    ],
)
def test_an_approach_is_told_its_energy_and_the_one_cure(up_m, faster, fault, key):
    words = said(LAND, up_m=up_m, faster=faster, final=True)
    assert words.partition(":")[0] == fault and key in words


HIGH = {"altitude_m": 200}
FLAPS = {"flaps": 1, "throttle": 1}


@pytest.mark.parametrize(
    ("goal", "keys", "wanted"),
    [
        (gate(900), {}, "^$"),
        (gate(900, 900), {}, "ring is to the right.*roll_right"),
        (gate(900, -900), {}, "ring is to the left.*roll_left"),
        (gate(900, 900), HIGH | {"roll_deg": 30}, "^$"),
        (gate(900), HIGH | {"roll_deg": 30}, "level the wings with {roll_left}"),
        (gate(-900, 10), {}, "behind you"),
        (gate(900, height_m=290), {}, "Low for the ring.*throttle_up"),
        (gate(900, height_m=290), {"levers": {"throttle": 1}}, "under the ring.*nose_up"),
        (gate(900, height_m=110), {}, "over the ring.*nose_down"),
        ({"reach": {"north_m": 3000, "east_m": 3000}}, {}, "beacon is to the right"),
        (gate(900), {"levers": FLAPS}, "flaps_up"),
        (gate(900), {"aircraft": "glider", "levers": {"airbrake": 1}}, "airbrakes are still out"),
        (gate(900), {"aircraft": "twin", "levers": {"fail_engine": 1}}, "Feather"),
        (gate(900), {"levers": {"fail_engine": 1}}, "Speed wastes height.*nose_up"),
        (gate(900), {"faster": 1.9}, "Too fast for the airframe"),
        (gate(5000), {"altitude_m": 60, "pitch_deg": -15}, "Ground ahead"),
        (gate(200, height_m=5), {"altitude_m": 60, "pitch_deg": -15}, "^(?!Ground ahead)"),
        (gate(900), {"runway": ""}, "full throttle"),
        (gate(900), {"runway": "", "levers": {"throttle": 1, "brake": 1}}, "brakes are on"),
        ({"hold": {"altitude_m": [300, 400]}}, {}, r"Below \{300.*throttle_up"),
        ({"hold": {"altitude_m": [50, 100]}}, {}, r"Above \{100.*nose_down"),
        ({"hold": {"airspeed_m_s": [30, 35]}}, {}, r"Faster than \{35.*throttle_down"),
        ({"hold": {"heading_deg": [60, 80]}}, {}, "bank right"),
        ({"hold": {"altitude_m": [150, 250], "for_s": 9}}, {}, "^$"),
        (LAND, {"final": True, "up_m": 200, "aircraft": "glider"}, "High: open the airbrakes"),
    ],
)
def test_a_hint_answers_what_the_aircraft_is_doing(goal, keys, wanted):
    assert re.search(wanted, said(goal, **keys))


@pytest.mark.parametrize(("way", "key"), [(1, "rudder_left"), (-1, "rudder_right")])
def test_a_swinging_taildragger_is_told_the_opposite_rudder(way, key):
    judge = flying(gate(2000), "cub", runway="")
    motion, line_rad = (
        judge.vehicle.motion,
        math.radians(judge.vehicle.world.runways[0].heading_deg),
    )
    motion.velocity_ned_m_s = 12 * np.array([math.cos(line_rad), math.sin(line_rad), 0])
    motion.attitude = from_angles(0, 0.1, line_rad + 0.2 * way)
    assert key in (hint := advise(judge)).words and hint.urgency == Urgency.DANGER


def test_it_points_the_way_to_a_kind_of_goal_that_it_does_not_know():
    judge = flying(gate(900))
    judge.goal = Goal()
    assert advise(judge).words == ""
    judge.goal.place_m = np.array([0, 5000.0, 0])
    assert "to the right" in advise(judge).words


def hints_of(play, until_s):
    coach, changes = Coach(play.judge), [(0, None)]
    while not play.finished and play.sim.time_s < until_s:
        play.run(0.1)
        if (hint := coach.follow(play.judge, True, 0.1)) != changes[-1][1]:
            changes.append((play.sim.time_s, hint))
    return changes[1:]


def test_the_task_comes_first_and_each_hint_stays_long_enough_to_read():
    play = beginner_at(load_challenge("landing", "lesson"))
    play.pilot.change("throttle_up", True, 0)
    for at_s in range(16, 30, 2):
        action = "roll_left" if at_s % 4 else "roll_right"
        play.pilot.change(action, True, at_s)
        play.pilot.change(action, False, at_s + 0.6)
    changes = hints_of(play, 30)
    assert changes[0][1].words == play.challenge.file.goal[0].hint
    assert any(hint.words.startswith("Fast") for _, hint in changes)
    for (from_s, hint), (to_s, following) in itertools.pairwise(changes):
        calm = max(hint.urgency, following.urgency) < Urgency.CUE
        assert to_s - from_s > (1.5 if calm else 0.65)


def test_a_good_approach_gets_no_corrections():
    sim, judge = seated(course(start={"final": True}, goal=[LAND]))
    for time_s in range(1, 40):
        sim.run_to(time_s)
        assert advise(judge).words == ""


def test_the_last_goal_is_not_taken_for_the_one_before_the_first():
    goals = [{"hold": {"altitude_m": [300, 400]}}, {"hold": {"stalled": True}}]
    sim, judge = seated(course(start=HIGH, goal=goals), None)
    sim.run_to(0.05)
    sim.player.motion.stall_warning, sim.player.motion.stalled_share = True, 0.5
    assert judge.hint(sim.player, sim.player.controls, True).startswith("Near the stall")
    assert advise(judge).words.startswith("Stalled")
