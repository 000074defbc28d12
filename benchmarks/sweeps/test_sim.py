"""The long cases of `tests/sim`."""

from benchmarks.sweeps.widening import cases, widened
from tests.sim import test_aerotow, test_starts
from tests.support.flying import SHIPPED

test_other_tugs_and_low_rates_tow_too = widened(
    test_aerotow.test_other_tugs_and_low_rates_tow_too,
    cases(("tug", "rate_hz"), [("cub", 120), ("twin", 120), ("tug", 5)]),
)

test_every_start_that_the_menus_offer_is_possible = widened(
    test_starts.test_every_start_that_the_menus_offer_is_possible, cases("name", SHIPPED)
)
