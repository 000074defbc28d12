"""The long cases of `tests/sim`."""

from benchmarks.sweeps.widening import cases, widened
from game.files.folders import CONFIGS
from tests.sim import test_aerotow, test_scenario, test_starts
from tests.support.flying import SHIPPED

test_other_tugs_and_low_rates_tow_too = widened(
    test_aerotow.test_other_tugs_and_low_rates_tow_too,
    cases(("tug", "rate_hz"), [("cub", 120), ("twin", 120), ("tug", 5)]),
)

test_every_start_that_the_menus_offer_is_possible = widened(
    test_starts.test_every_start_that_the_menus_offer_is_possible, cases("name", SHIPPED)
)

test_shipped_scenarios_fly_to_their_end = widened(
    test_scenario.test_shipped_scenarios_fly_to_their_end,
    cases("name", sorted(path.stem for path in CONFIGS.glob("scenarios/*.toml"))),
)
