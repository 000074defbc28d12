"""The long cases of `tests/analysis`."""

from benchmarks.sweeps.widening import cases, widened
from tests.analysis import test_advice, test_glide_computer
from tests.support.flying import SHIPPED

test_the_fleet_gets_no_warnings = widened(
    test_advice.test_the_fleet_gets_no_warnings, cases("name", SHIPPED)
)


test_a_final_glide_that_says_nothing_to_spare_just_arrives = widened(
    test_glide_computer.test_a_final_glide_that_says_nothing_to_spare_just_arrives,
    cases("case", [("glider", 0, 0), ("racer", 2, 120, 1)]),
)


test_the_marker_points_at_the_true_core_and_its_advice_centers_it = widened(
    test_glide_computer.test_the_marker_points_at_the_true_core_and_its_advice_centers_it,
    cases(("off_m", "wind_m_s", "sun"), [(40, 0, False), (80j, 5, False), (-120, 5, True)]),
)
