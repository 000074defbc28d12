"""The long cases of `tests/aircraft`."""

from benchmarks.sweeps.widening import cases, widened
from tests.aircraft import test_cockpit, test_mesh

test_drawn_wheels_stand_on_the_ground_through_a_hard_bump_and_a_turn = widened(
    test_mesh.test_drawn_wheels_stand_on_the_ground_through_a_hard_bump_and_a_turn,
    cases("name", ["trainer", "cub", "car"]),
)


test_any_window_and_any_eye_give_a_sound_model = widened(
    test_cockpit.test_any_window_and_any_eye_give_a_sound_model,
    cases(
        "window",
        [
            {},
            {"forward_m": [0.3, 0.3]},
            {"forward_m": [90, 80]},
            {"forward_m": [0.3, 0.29], "height": [0.999, 1]},
            {"forward_m": [-5.4, -9], "height": [0, 0.1]},
        ],
    ),
    cases("eye_m", [None, [1.66, 0, 0], [-0.4, 0, -9], [-0.4, 0.5, -0.2]]),
)
