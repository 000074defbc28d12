import tomllib
from types import SimpleNamespace

import numpy as np
import pytest

from game.errors import UserError
from game.files.folders import CONFIGS
from game.missions.budget import entered
from game.missions.challenge import load_challenge
from game.missions.crew import demonstrate
from game.missions.demonstration.pilot import DemonstrationPilot
from game.missions.goals.goal import Moment
from game.missions.goals.places import Gate
from game.missions.grading import RollOut, Touchdown, grade_landing
from game.missions.judge import Judge
from game.pilots.assists import Assists
from game.sim.pilot import HeldControls
from game.sim.simulation import Simulation
from game.units import UNITS
from tests.missions.courses import attempt, course

LESSONS, CHALLENGES = (
    sorted(path.stem for path in (CONFIGS / each).iterdir()) for each in ("lessons", "challenges")
)


@pytest.fixture
def written(tmp_path):
    def write(text):
        (tmp_path / "mine.toml").write_text(text, "utf-8")
        return load_challenge(str(tmp_path / "mine.toml"))

    return write


@pytest.mark.parametrize(
    "name", ["aerotow", "check-student", "glider-landing", "spins", "take-off", "turns"]
)
def test_a_pilot_finishes_every_lesson(name):
    lesson = load_challenge(name, "lesson")
    outcome = demonstrate(lesson).outcome
    assert outcome.failure == ""
    assert bool(outcome.medal) == name.startswith("check-")
    assert not outcome.medal or f"pilot earns {outcome.medal}" in lesson.file.medals_note


@pytest.mark.parametrize(
    "name", ["aerobatics", "airfield-run", "bridge", "hand-launch", "spot-landing", "supply-drop"]
)
def test_a_pilot_earns_a_medal_in_every_challenge(name):
    challenge = load_challenge(name)
    if challenge.awaits_design:
        challenge = entered(challenge, challenge.scenario.aircraft_path)
    outcome = demonstrate(challenge).outcome
    assert f"pilot earns {outcome.medal}" in challenge.file.medals_note, outcome


@pytest.mark.parametrize(
    ("level", "kind", "name"),
    [
        ("none", "lesson", "landing"),
        ("beginner", "lesson", "take-off"),
        ("none", "challenge", "bridge"),
        ("none", "challenge", "hand-launch"),
        ("beginner", "challenge", "spot-landing"),
    ],
)
def test_doing_nothing_fails_and_is_told_why(kind, name, level):
    def idler(challenge, sim, vehicle):
        assists = Assists(vehicle.aircraft, vehicle.initial.controls, level)
        assists.steps_to_hold = lambda *_: 4  # it is quicker than at every step
        return assists

    challenge = load_challenge(name, kind)
    if challenge.file.rival_names:  # who only take time here
        challenge = course(name, kind, traffic=[])
    start = challenge.file.start
    parked = start.runway is not None and not (start.final or start.launch)
    judge = attempt(challenge, idler, until_s=20 if parked else 900)
    if challenge.file.score == "distance":  # any glide ends somewhere
        assert judge.outcome.medal in (None, "bronze")
    elif challenge.file.score == "duration":  # and it may come down by the thrower
        assert judge.outcome.medal is None
    else:
        assert judge.outcome.failure if judge.outcome else judge.index == 0


def passes(start_m, end_m):
    gate = Gate(np.zeros(3), np.array([1.0, 0, 0]), 10)
    vehicle = SimpleNamespace(motion=SimpleNamespace(position_ned_m=np.array(end_m, float)))
    gate.watch(Moment(vehicle, None, np.array(start_m, float), 0.1))
    return gate.done


def test_a_gate_counts_only_through_its_ring_and_from_the_front():
    assert passes((-1, 9, 0), (1, 9, 0))
    assert passes((-900, 50, 0), (900, -50, 0))  # one step, at any speed
    assert not passes((1, 0, 0), (-1, 0, 0))
    assert not passes((-1, 8, 8), (1, 8, 8))
    assert not passes((-900, 0, 0), (100, 50, 0))


def test_gates_cannot_be_skipped(written):
    gates = ", ".join(
        f"{{ gate = {{ north_m = {north}, east_m = {east}, height_m = 100, heading_deg = 0 }} }}"
        for north, east in ((100, 80), (200, 0))
    )
    challenge = written(
        f'aircraft = "trainer"\nworld = "flat"\ntime_limit_s = 9\n'
        f"start = {{ altitude_m = 100 }}\ngoal = [{gates}]"
    )
    judge = attempt(challenge, None)
    assert judge.index == 0
    assert "Time ran out" in judge.outcome.failure


def test_floating_down_the_runway_does_not_win():
    def points(**changes):
        touch = Touchdown(0.2, 0, 0, 26, 0)._replace(**changes)
        return grade_landing(touch, RollOut(), 24, 45, 150, "", UNITS["metric"]).points

    assert points() == 100
    assert points(long_m=400) < 40 < 80 < points(sink_m_s=1.5)
    for change in (
        {"right_m": 9},
        {"speed_m_s": 36},
        {"drift_rad": 0.1},
        {"bounces": 1},
        {"long_m": -60},
    ):
        assert 80 < points(**change) < 100


def test_the_roll_out_counts():
    def points(**roll):
        touch = Touchdown(0.2, 0, 0, 26, 0)
        return grade_landing(touch, RollOut(**roll), 24, 45, 150, "", UNITS["metric"]).points

    assert points(wander_m=2, swerve_rad=0.05) == 100
    assert 80 < points(wander_m=18) < points(wander_m=10) < 100
    assert 80 < points(swerve_rad=0.5) < 100
    assert max(points(swerve_rad=2), points(left_runway=True)) <= 50


def test_a_swerve_after_a_good_touchdown_costs_points():
    class Weaving(DemonstrationPilot):
        def fly(self, motion, dt_s):
            controls = super().fly(motion, dt_s)
            kicked = 2 < motion.grounded_s < 4
            return controls._replace(rudder=1, brake_left=0, brake_right=0) if kicked else controls

    pilots = DemonstrationPilot, Weaving
    straight, swerved = (attempt(load_challenge("landing", "lesson"), each) for each in pilots)
    assert straight.grades[0][1].marks[:-1] == swerved.grades[0][1].marks[:-1]
    assert straight.grades[0][1].marks[-1].words == "straight"
    assert swerved.outcome.score < straight.outcome.score - 2


def test_a_failed_landing_says_what_went_wrong():
    def gliding(elevator):
        return lambda challenge, sim, vehicle: HeldControls(
            vehicle.initial.controls._replace(throttle=0, elevator=elevator)
        )

    lesson = load_challenge("landing", "lesson")
    assert "too steeply" in attempt(lesson, gliding(-0.3)).outcome.failure
    assert "had stalled" in attempt(lesson, gliding(1)).outcome.failure


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ("{}", "exactly one of"),
        ("{ gate = { north_m = 0, east_m = 0 } }", "either `height_m`"),
        ("{ gate = { north_m = 0, east_m = 0, altitude_m = -99 } }", "under the ground"),
        ('{ land = { runway = "Nowhere" } }', "no runway `Nowhere`"),
        ("{ drop = { north_m = 0, east_m = 0 } }", "no `[[payload]]`"),
        ("{ hold = { height_m = [9, 1] } }", "least to the most"),
        ('{ figure = "lop" }', "`loop`"),
    ],
)
def test_a_faulty_goal_is_named(written, goal, words):
    with pytest.raises(UserError) as caught:
        challenge = written(f'aircraft = "trainer"\nworld = "flat"\ngoal = [{goal}]')
        Judge(challenge, Simulation(challenge.scenario))
    assert all(part in str(caught.value) for part in ("mine.toml", "goal 1", words))


def test_the_challenges_span_the_fleet():
    files = [tomllib.loads(path.read_text("utf-8")) for path in (CONFIGS / "challenges").iterdir()]
    assert len(files) >= 12
    assert len({each["aircraft"] for each in files}) >= 8
