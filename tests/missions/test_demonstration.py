import json
import re

import pytest

from game.cli.main import main
from game.missions.challenge import load_challenge
from game.missions.crew import demonstrate
from tests.missions.courses import course, gate, seated
from tests.support import chandelle
from tests.support.flying import data_of

# The power of the scale that each unit goes with, for a model that flies like the original.
FROUDE = {"_kg_m2": 5, "_n_m": 2, "_m_s": 0.5, "_deg_s": -0.5, "_m2": 2, "_m": 1, "_kg": 3}
FROUDE |= {"_kw": 3.5, "_nm": 4, "_rpm": -0.5, "_hz": -0.5}


def changed(data, factor, key=""):
    """With each number multiplied by `factor(its key)`."""
    if isinstance(data, dict):
        # The moments of inertia take their unit from their table's key.
        return {k: changed(v, factor, key if "inertia" in key else k) for k, v in data.items()}
    if isinstance(data, list):
        return [changed(each, factor, key) for each in data]
    return data * factor(key) if type(data) in (int, float) and factor(key) != 1 else data


def scaled(name, scale):
    def factor(key):
        return scale ** next((power for end, power in FROUDE.items() if key.endswith(end)), 0)

    return changed(data_of(name), factor)


def altered(name, **factors):
    return changed(data_of(name), lambda key: factors.get(key, 1))


OTHERS = [
    ("aerobatics", "biplane"),
    ("crosswind", "twin"),
    ("engine-out", "cub"),
    ("soaring", "slope-wing"),
    ("formation", "v-tail"),
    ("aerobatics", scaled("aerobat", 0.3)),
    ("pylons", scaled("aerobat", 0.12)),
    ("bridge", scaled("aerobat", 1.6)),
    ("jumbo", scaled("trainer", 2.5)),
    ("engine-out", scaled("trainer", 0.5)),
    ("supply-drop", scaled("cub", 2)),
    ("airfield-run", scaled("car", 0.5)),
    ("airfield-run", altered("car", static_grip=0.6, kinetic_grip=0.6)),
    ("bridge", altered("aerobat", mass_kg=1.4, power_kw=0.6, max_deg=0.6)),
    ("ridge", altered("glider", mass_kg=1.3)),
]


@pytest.mark.parametrize(("name", "aircraft"), [OTHERS[0], OTHERS[7], OTHERS[11]])
def test_it_finishes_a_shipped_course_in_another_aircraft(name, aircraft):
    kind = "lesson" if name == "soaring" else "challenge"
    outcome = demonstrate(course(name, kind, aircraft=aircraft, time_limit_s=400)).outcome
    assert outcome.failure == ""
    assert load_challenge(name, kind).file.score == "time" or outcome.medal, outcome


LAND = {"land": {}}
OWN_COURSES = {
    "a gate that faces away, and stands in the ground": {
        "start": {"altitude_m": 100},
        "weather": {"wind_m_s": 5, "turbulence": 0.2},
        "goal": [gate(300, height_m=0, heading_deg=180)],
    },
    "a take-off from no runway, and a landing": {
        "aircraft": "cub",
        "start": {"on_ground": True, "east_m": 400, "heading_deg": 170},
        "goal": [{"hold": {"height_m": [40, 200]}}, LAND],
    },
    "a glide from overhead": {
        "start": {"north_m": 900, "altitude_m": 450, "heading_deg": 90, "engine": False},
        "goal": [LAND],
    },
    "holds of every range": {
        "start": {"altitude_m": 500},
        "goal": [
            {"hold": {"heading_deg": [80, 100], "altitude_m": [530, 560], "for_s": 3}},
            {"hold": {"airspeed_m_s": [36, 39], "flaps": [0.3, 0.4], "for_s": 3}},
            {"hold": {"climb_m_s": [-4, -3], "roll_deg": [-50, -40], "for_s": 3}},
        ],
    },
    "a drop that it has already passed": {
        "aircraft": "cub",
        "start": {"altitude_m": 100},
        "weather": {"wind_m_s": 7, "wind_from_deg": 90},
        "goal": [{"drop": {"north_m": -50, "east_m": 0, "radius_m": 15}}],
    },
    "a car's gate that faces away": {
        "aircraft": "car",
        "goal": [gate(50, height_m=0, heading_deg=180, radius_m=6)],
    },
}


@pytest.mark.parametrize("name", OWN_COURSES)
def test_it_flies_a_players_own_course(name):
    assert demonstrate(course(**OWN_COURSES[name])).outcome.failure == ""


def test_it_climbs_over_a_mountain_that_is_in_the_way():
    start = {"north_m": 700, "east_m": 9300, "altitude_m": 200, "heading_deg": 330}
    goal = [{"reach": {"north_m": 3200, "east_m": 8900}}]
    judge = demonstrate(course(aircraft="biplane", world="hills", start=start, goal=goal))
    assert judge.outcome.failure == ""
    assert -judge.vehicle.motion.position_ned_m[2] > 600


def test_it_rides_a_cable_and_the_goals_know_when_it_is_off():
    goal = [{"hold": {"on_cable": True, "height_m": [100, 999]}}, {"hold": {"on_cable": False}}]
    start = {"runway": "", "launch": "winch"}
    judge = demonstrate(course(aircraft="glider", start=start, goal=goal))
    assert judge.outcome.failure == ""
    assert judge.passed_s[1] > judge.passed_s[0] + 5
    never = demonstrate(course(goal=[{"hold": {"on_cable": True}}], time_limit_s=1))
    assert "cable came off too soon" in never.outcome.failure


def test_it_keeps_in_step_with_a_judge_who_looks_more_often():
    sim, judge = seated(load_challenge("stall", "lesson"))
    while not judge.outcome:
        sim.step(1)
    assert judge.outcome.failure == ""


@pytest.mark.parametrize(
    ("name", "from_s", "to_s"),
    [("race", 12, 17), ("formation", 7, 12), ("aerobatics", 8, 16), ("engine-out", 50, 66)],
)
def test_a_rewind_or_a_restart_gives_the_same_flight(name, from_s, to_s):
    def ending():
        sim.run_to(to_s)
        return [(each.state.motion.tobytes(), each.controls) for each in sim.vehicles]

    sim, _ = seated(load_challenge(name))
    sim.listeners.clear()
    sim.run_to(from_s)
    checkpoint, first = sim.checkpoint(), ending()
    for _ in range(2):
        sim.restore(checkpoint)
        assert ending() == first
    sim.restart()
    assert ending() == first


def test_the_command_reports_a_demonstration_with_no_window_and_sets_no_record(home):
    done = chandelle("challenge", "aerobatics", "--demo", "--json", PYTHONPROFILEIMPORTTIME="1")
    result = json.loads(done.stdout)
    assert 0 < result.pop("score") <= 40
    assert result == {"finished": True, "medal": "gold", "failure": None}
    assert "game.missions.judge" in done.stderr
    assert "pygame" not in done.stderr
    assert not list(home.iterdir())


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("floor_m = 150\nstart = { altitude_m = 100 }", r"You sank below 150 m\."),
        ("time_limit_s = 1\nstart = { final = true }", r"Time ran out\. Still to do"),
        (
            "start = { altitude_m = 30, pitch_deg = -80 }",
            r"Trainer hit the ground.* with the nose-(up|down) control",
        ),
    ],
)
def test_a_failure_is_reported_in_plain_words(keys, words, tmp_path, capsys):
    path = tmp_path / "mine.toml"
    path.write_text(f'aircraft = "trainer"\nworld = "flat"\n{keys}\n[[goal]]\nland = {{}}', "utf-8")
    assert main(["challenge", str(path), "--demo", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert re.match(words, failure := result.pop("failure"))
    assert not set("{}") & set(failure)
    assert result == {"finished": False, "score": None, "medal": None}


def test_json_needs_demo(capsys):
    assert main(["challenge", "bridge", "--json"]) == 2
    assert "needs --demo" in capsys.readouterr().err
