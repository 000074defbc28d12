"""Tests of screens that put something of their own in the picture, again with each frame drawn."""

from tests.app.test_design_challenges import (  # noqa: F401
    hop,
    test_a_best_outlives_its_design_and_a_save_changes_no_flight,
)
from tests.app.test_rooms import (  # noqa: F401
    test_one_nudged_car_drifts_for_ever_and_the_other_stops,
    test_the_airflow_view_works_with_slow_motion_and_single_steps,
    test_the_hangar_reports_stalls_in_its_tunnel_and_reloads,
)
from tests.app.test_traffic_on_screen import (  # noqa: F401
    test_a_collision_ends_the_flight_and_can_be_rewound,
    test_the_menu_starts_an_aerotow_and_the_release_key_ends_it,
)
from tests.app.test_workshop import (  # noqa: F401
    mine,
    shop,
    test_parts_are_added_mirrored_painted_and_removed,
)
