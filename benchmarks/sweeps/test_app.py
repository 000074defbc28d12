"""The long cases of `tests/app`."""

from benchmarks.sweeps.widening import cases, widened
from tests.app import test_jitter, test_menus, test_real_window, test_with_keys_alone, test_workshop
from tests.app.test_jitter import FLEET, OWN
from tests.app.test_menus import Gamepad, Keys, Mouse
from tests.app.test_with_keys_alone import lands

test_it_shakes_plainly_for_as_long_as_it = widened(
    test_jitter.test_it_shakes_plainly_for_as_long_as_it_is_watched_and_averaging_cures_it,
    cases("aircraft", FLEET + OWN),
)


test_it_keeps_clear_of_the_hills_in_rough_air_from_a_turn = widened(
    test_jitter.test_it_keeps_clear_of_the_hills_in_rough_air_from_a_turn,
    cases("name", ["trainer", "foamie"]),
)


test_every_screen_can_be_reached_and_left = widened(
    test_menus.test_every_screen_can_be_reached_and_left, cases("hands", [Keys, Gamepad, Mouse])
)


display = test_real_window.display
start = test_real_window.start
test_it_starts_under_a_wayland_session_on_x11_with_no_sound_device = widened(
    test_real_window.test_it_starts_under_a_wayland_session_on_x11_with_no_sound_device,
    cases("driver", ["x11", "", None]),
)


test_keys_go_by_position_and_help_shows_the_printed_letter = widened(
    test_real_window.test_keys_go_by_position_and_help_shows_the_printed_letter,
    cases(("layout", "labels"), [("fr", "Z / S"), ("ru", "Ц / Ы")]),
)


test_opengl_2_gets_one_clear_message = widened(
    test_real_window.test_opengl_2_gets_one_clear_message,
    cases("command", ["menu", "fly", "hangar", "lab", "bench", "shot"]),
)


test_a_missing_library_gets_the_name_of_its_package = widened(
    test_real_window.test_a_missing_library_gets_the_name_of_its_package,
    cases(
        ("libraries", "package"),
        [
            (("GL", "OpenGL", "EGL", "GLX", "GLESv2", "GLESv1_CM"), "libgl1"),
            (("GLX_mesa", "EGL_mesa", "GLX_indirect"), "libgl1"),
            (("X11",), "libx11-6"),
            (("Xext",), "libxext6"),
        ],
    ),
)


test_pyopengl_failing_to_load_gets_one_clear_message = widened(
    test_real_window.test_pyopengl_failing_to_load_gets_one_clear_message,
    cases("platform", ["osmesa", "darwin"]),
)


test_take_off_and_landing_in_a_ten_knot_crosswind = widened(
    test_with_keys_alone.test_take_off_and_landing_in_a_ten_knot_crosswind,
    cases("level", ["beginner", "some"]),
)


test_a_slow_pilot_passes_the_aerotow_lesson = widened(
    test_with_keys_alone.test_a_slow_pilot_passes_the_aerotow_lesson, cases("seed", range(3))
)


def test_a_slow_pilot_lands_nine_times_in_ten_on_beginner_assists():
    weather = {"wind_m_s": 2, "wind_from_deg": 350, "turbulence": 0.1}
    assert sum(lands(seed, "beginner", weather) for seed in range(10)) >= 9


shop = test_workshop.shop
test_four_questions_from_the_title_give_an_aircraft_that_flies = widened(
    test_workshop.test_four_questions_from_the_title_give_an_aircraft_that_flies,
    cases(
        "answers",
        [
            ("Layout", "Twin boom", "Power", "Pusher"),
            ("Size", "2 m model", "Power", "None", "Purpose", "Soaring"),
        ],
    ),
)
