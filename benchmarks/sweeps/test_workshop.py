"""The long cases of `tests/workshop`."""

from benchmarks.sweeps.widening import cases, widened
from tests.workshop import test_editing

test_every_addition_and_mirror_gives_an_aircraft_that_can_be_built = widened(
    test_editing.test_every_addition_and_mirror_gives_an_aircraft_that_can_be_built,
    cases("name", ["trainer", "foamie", "glider"]),
)
