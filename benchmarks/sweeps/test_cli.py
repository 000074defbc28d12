"""The long cases of `tests/cli`."""

from benchmarks.sweeps.widening import cases, widened
from tests.cli import test_check
from tests.support import SAMPLES
from tests.support.flying import SHIPPED

test_every_report_has_the_same_keys_and_explains_what_is_missing = widened(
    test_check.test_every_report_has_the_same_keys_and_explains_what_is_missing,
    cases("name", [*SHIPPED, SAMPLES / "example.toml"]),
)
