"""The long cases of `tests/world`."""

from benchmarks.sweeps.widening import cases, widened
from tests.world import test_hills

test_the_trainer_flies_a_circuit_there = widened(
    test_hills.test_the_trainer_flies_a_circuit_there, cases("name", ["Lakeside", "Meadow"])
)
