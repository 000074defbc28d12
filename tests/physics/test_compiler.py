import numpy as np
import pytest

from game.aircraft.loading import load_aircraft
from game.files.folders import find
from game.physics.compiler.lanes import first_lanes, group, totals
from game.physics.ground import ground_altitude
from game.physics.kernel import kernel
from game.physics.records import LANES
from game.physics.vector import ZERO, add_scaled, scale
from game.sim.scenario import load_scenario
from game.sim.simulation import Simulation


@pytest.mark.parametrize(
    "heights_m", [np.zeros((2, 2)), np.zeros(4, np.float32), np.zeros((4, 4), np.float32)[::2, ::2]]
)
def test_an_array_of_the_wrong_kind_is_refused_and_not_misread(heights_m):
    environment = Simulation(load_scenario("cruise")).environment
    with pytest.raises(TypeError, match=r"Environment\.elevation_m is .*, but must be"):
        ground_altitude(environment._replace(elevation_m=heights_m), 0.0, 0.0)


@kernel
def _first_moments(model):
    moments = scale(ZERO, first_lanes(0))
    for first in range(0, len(model.strips), LANES):
        strips, real = group(model.strips, first), first_lanes(len(model.strips) - first)
        moments = add_scaled(moments, strips["quarter_chord_m"], strips["area_m2"] * real)
    return totals(moments)


@pytest.mark.parametrize("count", range(2 * LANES + 2))
def test_each_record_counts_once_however_many_are_left_for_the_last_group(count):
    model = load_aircraft(find("aircraft", "trainer")).model
    strips = model.strips[:count]
    expected = strips["area_m2"] @ strips["quarter_chord_m"]
    assert _first_moments(model._replace(strips=strips)) == pytest.approx(expected, abs=1e-12)
