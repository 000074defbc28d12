import tomllib
from functools import cache

import pytest

from game.analysis.report import flight_test
from game.design.findings import findings
from game.design.sketch import LAYOUTS, POWERS, PURPOSES, SIZES, Answers, sketch
from game.errors import UserError
from tests.support.designs import flies_hands_off
from tests.support.flying import built, fly

PUSHER = Answers("twin-boom", "two-seater", "pusher", "trainer")
GLIDER = Answers("high-wing", "model-2m", "none", "soaring")
SPREAD = [
    PUSHER,
    GLIDER,
    Answers("low-wing", "four-seater", "front", "aerobatic"),
    Answers("t-tail", "transport", "twin", "cargo"),
    Answers("v-tail", "ultralight", "none", "soaring"),
    Answers("canard", "two-seater", "jet", "touring"),
    Answers("flying-wing", "model-1m", "pusher", "trainer"),
    Answers("biplane", "model-2m", "front", "aerobatic"),
]


@cache
def sketched(answers):
    return tomllib.loads(sketch(answers, "Sketch"))


def test_the_spread_holds_every_answer():
    for question, known in zip(
        ("layout", "size", "power", "purpose"), (LAYOUTS, SIZES, POWERS, PURPOSES), strict=True
    ):
        assert {getattr(answers, question) for answers in SPREAD} == set(known)


@pytest.mark.parametrize("answers", SPREAD[:2], ids=lambda answers: answers.layout)
def test_a_sketch_needs_no_advice_and_flies_hands_off(answers):
    aircraft = built(sketched(answers))
    report = flight_test(aircraft)
    assert findings(aircraft, report) == []
    assert abs(report.condition.elevator) < 0.1
    assert bool(report.performance["takeoff_roll_m"]) == (answers.power != "none")
    assert flies_hands_off(sketched(answers))


def test_the_twin_boom_pusher_takes_off_and_lands_unharmed():
    data = sketched(PUSHER)
    leaving = fly(data, duration_s=30, autopilot="circuit", start={"runway": ""})
    arriving = fly(data, duration_s=110, autopilot="circuit", start={"final": True})
    assert leaving.height_m[-1] > 20
    assert arriving.ground_speed_m_s[-1] < 0.1
    assert (leaving.damage[-1], arriving.damage[-1], arriving.crashed[-1]) == (0, 0, 0)


def test_the_pusher_turns_between_the_booms_behind_the_wing_and_ahead_of_the_tail():
    file = built(sketched(PUSHER)).file
    (engine,), (wing, tailplane, _), (pod, booms) = file.engine, file.surface, file.body
    root, boom = wing.sections[0], booms.stations[2]
    assert tailplane.sections[0].leading_edge_m[0] < engine.position_m[0] < -root.chord_m
    assert engine.position_m[0] < pod.stations[-1].center_m[0]
    assert engine.propeller.diameter_m / 2 < boom.center_m[1] - boom.width_m / 2


def test_the_model_glider_spans_2_m_and_glides_from_a_throw():
    assert built(sketched(GLIDER)).reference.span_m == pytest.approx(2)
    thrown = fly(sketched(GLIDER), duration_s=15, start={"launch": "hand"})
    assert thrown.north_m[-1] - thrown.north_m[0] > 20
    assert not thrown.crashed.any()


def test_a_span_overrides_the_sizes_own():
    aircraft = built(sketched(Answers("low-wing", "two-seater", "front", "touring", span_m=12)))
    assert aircraft.reference.span_m == pytest.approx(12)
    assert flight_test(aircraft).warnings == []


@pytest.mark.parametrize("span_m", [0, -2, 40, float("nan")])
def test_a_span_that_is_far_from_the_sizes_is_refused(span_m):
    with pytest.raises(UserError, match="between 1 and 4 m"):
        sketch(Answers("high-wing", "model-2m", "none", "soaring", span_m), "Sketch")


def test_an_unknown_answer_lists_the_known_ones():
    with pytest.raises(UserError, match=r"triplane.*biplane"):
        sketch(Answers("triplane", "model-2m", "none", "soaring"), "Sketch")


def test_the_name_stays_text_and_the_file_is_short():
    name = 'Éole "2"\n[mass] \\ # \x1b\x7f'
    text = sketch(GLIDER, name)
    assert tomllib.loads(text)["name"] == name
    assert len(text.splitlines()) < 90
