"""The long cases of `tests/design`."""

from benchmarks.sweeps.widening import cases, widened
from tests.design import test_cures, test_sketch
from tests.design.test_sketch import SPREAD

test_a_sketch_needs_no_advice_and_flies_hands_off = widened(
    test_sketch.test_a_sketch_needs_no_advice_and_flies_hands_off, cases("answers", SPREAD)
)


test_balancing = widened(
    test_cures.test_balancing,
    cases(
        ("name", "forward_m", "words"),
        [
            ("trainer", -1.0, "tail-heavy"),
            ("v-tail", 0.1, "nose-heavy"),
            ("canard", -0.25, "tail-heavy"),
            ("slope-wing", -0.26, "tail-heavy"),
        ],
    ),
)


test_setting_the_incidence = widened(
    test_cures.test_setting_the_incidence,
    cases(("name", "by_deg"), [("trainer", 7), ("v-tail", -9), ("canard", -6), ("glider", 5)]),
)


test_sizing_the_fin = widened(
    test_cures.test_sizing_the_fin,
    cases(
        ("name", "surface", "share", "words"),
        [
            ("trainer", 2, 0.12, "too little fin"),
            ("v-tail", 1, 0.2, "too little fin"),
            ("canard", 2, 0.1, "too little fin"),
            ("twin", 2, 0.55, "If an engine stops"),
        ],
    ),
)


test_an_undercarriage_is_added = widened(
    test_cures.test_an_undercarriage_is_added, cases("name", ["twin", "canard"])
)


test_matching_the_propeller = widened(
    test_cures.test_matching_the_propeller,
    cases(
        ("name", "propeller", "engine", "words"),
        [
            ("trainer", {"pitch_m": 0.5}, {}, "too small or too fine"),
            ("trainer", {"pitch_m": 4}, {}, "too coarse"),
            ("trainer", {"diameter_m": 0.8}, {}, "too small or too fine"),
            ("trainer", {}, {"rated_rpm": 5400}, "speed of sound"),
            ("foamie", {"pitch_m": 0.04}, {}, "too small or too fine"),
        ],
    ),
)


test_matching_helps_an_engine_that_gives_no_rpm = widened(
    test_cures.test_matching_helps_an_engine_that_gives_no_rpm,
    cases(("name", "power_kw"), [("slope-wing", 0.1), ("glider", 30), ("cub", 48)]),
)


test_an_added_engine_makes_it_climb = widened(
    test_cures.test_an_added_engine_makes_it_climb,
    cases(
        ("name", "kind", "ahead"),
        [
            ("trainer", "piston", True),
            ("canard", "piston", False),
            ("slope-wing", "electric", False),
        ],
    ),
)


test_missing_controls_are_added = widened(
    test_cures.test_missing_controls_are_added,
    cases(("name", "part"), [("trainer", 1), ("v-tail", 1), ("canard", 1), ("slope-wing", 0)]),
)


test_a_sound_aircraft_gets_no_advice = widened(
    test_cures.test_a_sound_aircraft_gets_no_advice,
    cases("name", ["trainer", "glider", "slope-wing", "warbird", "navion", "car"]),
)
