import json
import math

import pytest

from game.aircraft.loading import load_aircraft
from game.cli.main import main
from game.errors import UserError
from game.missions.budget import as_flown, budget_lines, design_challenges, entered
from game.missions.challenge import load_challenge
from game.missions.crew import demonstrate
from game.missions.prices import cost_of
from game.sim.trim import steady_climb_m_s
from tests.missions.courses import attempt, course
from tests.support import SAMPLES
from tests.support.flying import built

NAMES = ["two-metres", "freight", "thirty-kilowatts", "heavy-lift"]


@pytest.fixture
def altered(tmp_path):
    """A challenge's winning design, with some of its text replaced."""

    def write(name, *swaps):
        text = (SAMPLES / f"designs/{name}.toml").read_text("utf-8")
        for old, new in zip(swaps[::2], swaps[1::2], strict=True):
            assert old in text
            text = text.replace(old, new, 1)
        (tmp_path / "mine.toml").write_text(text, "utf-8")
        return tmp_path / "mine.toml"

    return write


def test_the_design_challenges_are_those_with_limits():
    assert [each.path.stem for each in design_challenges()] == NAMES
    bridge = load_challenge("bridge")
    assert budget_lines(bridge, load_aircraft(bridge.scenario.aircraft_path)) == []
    with pytest.raises(UserError, match="keeps its own aircraft"):
        entered(bridge, bridge.scenario.aircraft_path)


@pytest.mark.parametrize("name", ["two-metres"])
def test_the_starter_earns_bronze_and_a_better_design_gold(name, capsys):
    medals = []
    for design in ([], ["--aircraft", str(SAMPLES / f"designs/{name}.toml")]):
        assert main(["challenge", name, *design, "--demo", "--json"]) == 0
        medals.append(json.loads(capsys.readouterr().out)["medal"])
    assert medals == ["bronze", "gold"]


@pytest.mark.parametrize(
    ("name", "swaps", "words"),
    [
        ("two-metres", ("1, -0.09]", "1.002, -0.09]"), "Span: 2.004 of 2 m"),
        ("two-metres", ("0.18, 0]", "1.2, 0]"), "Span: 2.4 of 2 m"),  # the tailplane's
        ("two-metres", ("mass_kg = 1.7", "mass_lb = 5"), "Mass: 2.27 of 2 kg"),
        ("two-metres", ("width_m = 0.042", "width_m = 0.03"), "Cabin"),
        ("two-metres", ("[[body]]", '[[engine]]\nkind = "jet"\nthrust_n = 1\n[[body]]'), "none is"),
        ("two-metres", ("thickness = 0.07", "skin_friction = 0"), "remove skin_friction"),
        ("two-metres", ('"pod"', '"pod"\ndrag_area_ft2 = 0'), "remove drag_area_m2"),
        ("two-metres", ("[mass]", "[strength]\npositive_g = 1.1\n[mass]"), "remove strength"),
        ("two-metres", ("-0.72, 0, 0]", "-0.72, 0, 0.2]", "0.18, 0]", "0.18, 0.2]"), "(tailplane)"),
        ("freight", ("mass_kg = 750", "mass_kg = 600"), "needs a mass of"),
        ("freight", ('"fabric"', '"smooth"'), "of $45,000"),
        ("freight", ("brake = true", "driven = true"), "remove driven"),
        ("thirty-kilowatts", ("power_kw = 30", "power_kw = 30\nmirror = true"), "60 of 30 kW"),
        ("thirty-kilowatts", ('"piston"', '"turboprop"'), "only piston"),
    ],
)
def test_a_broken_limit_is_named(altered, name, swaps, words):
    with pytest.raises(UserError) as caught:
        entered(load_challenge(name), altered(name, *swaps))
    assert words in str(caught.value)


def test_every_broken_limit_is_named_at_once(capsys):
    assert main(["challenge", "two-metres", "--aircraft", "navion", "--demo", "--json"]) == 2
    told = capsys.readouterr().err
    assert all(each in told for each in ("Span", "Length", "Mass", "Engine", "derivatives"))


def test_a_thing_with_no_wing_is_refused_in_words():
    lines = budget_lines(load_challenge("freight"), built({"mass": {"mass_kg": 1}}))
    assert {each.label for each in lines if not each.met} == {"Cabin", "Structure"}


def test_a_claimed_speed_and_inertia_gain_nothing(altered):
    freight = load_challenge("freight")
    honest = entered(freight, altered("freight")).scenario.aircraft
    inertia = "inertia_kg_m2 = { xx = 9, yy = 9, zz = 9 }"
    swaps = "[mass]", f"cruise_m_s = 1\n[mass]\n{inertia}", "mass_kg = 750", "mass_kg = 745"
    assert entered(freight, altered("freight", *swaps)).scenario.aircraft == honest
    assert as_flown(freight, load_aircraft(altered("freight")).file) == honest
    assert honest.mass.mass_kg > 750 + 300  # the load needs more wing spar, and more wheel


def test_a_design_flies_with_no_water(altered):
    tank = "[[ballast]]\nwater_kg = 1\nposition_m = [0, 0, 0]\n[[surface]]"
    wet = altered("two-metres", "[mass]", "[mass]\nballast = 1", "[[surface]]", tank)
    assert entered(load_challenge("two-metres"), wet).scenario.aircraft.mass.ballast == 0


def test_the_price_is_the_stated_one():
    corners = [{"leading_edge_m": [0, right_m, 0], "chord_m": 1} for right_m in (0, 5)]
    engine = {"kind": "piston", "power_kw": 10, "mirror": True, "propeller": {"diameter_m": 1}}
    plank = {"mass": {"mass_kg": 99}, "surface": [{"mirror": True, "sections": corners}]}
    assert cost_of(built(plank)) == 20 * 200
    assert cost_of(built(plank | {"finish": "smooth", "engine": [engine]})) == 20 * 400 + 20 * 300


def test_the_limits_make_the_course_and_the_design_does_not(altered):
    challenge = load_challenge("two-metres")
    assert entered(challenge, altered("two-metres")).course == challenge.course
    courses = {
        course("bridge", aircraft=aircraft, design=design).course
        for aircraft in ("cub", "trainer")
        for design in ({}, {"span_m": 12}, {"engines": []})
    }
    assert len(courses) == 3 and load_challenge("bridge").course not in courses


def test_a_glide_goes_as_far_as_its_height_and_its_glide_ratio_allow():
    start = {"altitude_m": 200, "airspeed_m_s": 25}
    goal = [{"glide": {"altitude_m": 100}}]
    judge = demonstrate(course(aircraft="glider", score="distance", start=start, goal=goal))
    ratio = 25 / -steady_climb_m_s(judge.vehicle.aircraft, 25, 150, None)
    assert judge.outcome.score == pytest.approx(100 * ratio, rel=0.05)
    assert judge.outcome.score == pytest.approx(
        math.hypot(*judge.vehicle.motion.position_ned_m[:2]), abs=3
    )


def test_a_glide_ends_on_the_ground_too():
    start, goal = {"on_ground": True}, [{"glide": {"altitude_m": -50}}]
    judge = attempt(course(aircraft="glider", score="distance", start=start, goal=goal), None)
    assert judge.outcome == ("", 0, None)
    with pytest.raises(UserError, match="needs a `glide`"):
        course("bridge", score="distance", medals={"bronze": 1, "silver": 2, "gold": 3})
