"""The long cases of `tests/sim`."""

from benchmarks.sweeps.widening import cases, widened
from tests.sim import test_aerotow

test_other_tugs_and_low_rates_tow_too = widened(
    test_aerotow.test_other_tugs_and_low_rates_tow_too,
    cases(("tug", "rate_hz"), [("cub", 120), ("twin", 120), ("tug", 5)]),
)
