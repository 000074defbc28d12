"""The long cases of `tests/exchange`."""

from benchmarks.sweeps.widening import cases, widened
from tests.exchange import test_import_command

test_damaged_designs_are_read_or_refused = widened(
    test_import_command.test_damaged_designs_are_read_or_refused, cases("seeds", [range(15, 60)])
)
